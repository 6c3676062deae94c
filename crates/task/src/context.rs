//! What long work needs from whoever started it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use fewest_files::Cache;

use crate::event::Event;

/// The cache, a way to cancel, and a listener for events. Clones share all three.
#[derive(Clone)]
pub struct Context {
    cache: Cache,
    cancel: Cancel,
    listener: Arc<dyn Fn(Event<'_>) + Send + Sync>,
}

impl Context {
    /// A context that keeps its work in `cache`, and whose events nobody hears.
    pub fn new(cache: Cache) -> Self {
        Self { cache, cancel: Cancel::new(), listener: Arc::new(|_| ()) }
    }

    /// Sends events to `listener`. It is called from any thread, and should return quickly.
    pub fn with_listener(self, listener: impl Fn(Event<'_>) + Send + Sync + 'static) -> Self {
        Self { listener: Arc::new(listener), ..self }
    }

    /// Lets whoever holds a clone of `cancel` stop the work.
    pub fn with_cancel(self, cancel: Cancel) -> Self {
        Self { cancel, ..self }
    }

    /// Where builds, tests and tables are kept between runs.
    pub fn cache(&self) -> &Cache {
        &self.cache
    }

    /// The flag that stops the work.
    pub fn cancel(&self) -> &Cancel {
        &self.cancel
    }

    /// Tells the listener of an event.
    pub fn emit(&self, event: Event<'_>) {
        (self.listener)(event);
    }
}

/// A flag that asks long work to stop. Clones share it, and it is never lowered again.
///
/// Work looks at it between its steps, so a program that is running first ends or reaches its
/// time limit.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// A flag that has not been raised.
    pub fn new() -> Self {
        Self::default()
    }

    /// Asks the work to stop.
    pub fn request(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether the work has been asked to stop.
    #[inline]
    pub fn is_requested(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    /// Gives an error if the work has been asked to stop, for use with `?`.
    #[inline]
    pub fn check(&self) -> Result<(), Cancelled> {
        if self.is_requested() { Err(Cancelled) } else { Ok(()) }
    }
}

/// The work stopped because it was asked to. It gave no result, and kept no partial one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cancelled")]
pub struct Cancelled;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_request_reaches_every_clone_of_the_context() {
        let cancel = Cancel::new();
        let context = Context::new(Cache::at("cache")).with_cancel(cancel.clone());
        let clone = context.clone();
        assert_eq!(clone.cancel().check(), Ok(()));
        cancel.request();
        assert_eq!(clone.cancel().check(), Err(Cancelled));
    }
}
