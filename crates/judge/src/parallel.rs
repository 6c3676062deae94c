//! Running several programs at once.
//!
//! These are plain scoped threads, not rayon's. They spend their time blocked on a sandbox, and a
//! checker that one of them calls may start a search, which needs rayon's threads to be free.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

/// Calls `work` on `threads` threads, one of which is the caller's, and gives what each returns.
/// With 0 threads it is still called once.
pub(crate) fn on_threads<T: Send>(threads: usize, work: impl Fn() -> T + Sync) -> Vec<T> {
    std::thread::scope(|scope| {
        let others: Vec<_> = (1..threads).map(|_| scope.spawn(&work)).collect();
        let mut returned = vec![work()];
        for other in others {
            returned.push(other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        returned
    })
}

/// Calls `work` for each position below `count`, on up to `threads` threads, and gives the values
/// in the order of their positions. Positions are started in order, and none is after an error.
///
/// Each thread has a `State` of its own, in which `work` can keep a sandbox open between calls.
pub(crate) fn map_positions<State: Default, T: Send, E: Send>(
    threads: usize,
    count: usize,
    work: impl Fn(&mut State, usize) -> Result<T, E> + Sync,
) -> Result<Vec<T>, E> {
    let next_position = AtomicUsize::new(0);
    let has_failed = AtomicBool::new(false);
    let by_thread = on_threads(threads.min(count), || {
        let mut state = State::default();
        let mut finished = Vec::new();
        while !has_failed.load(Ordering::Relaxed) {
            let position = next_position.fetch_add(1, Ordering::Relaxed);
            if position >= count {
                break;
            }
            let value = work(&mut state, position);
            has_failed.fetch_or(value.is_err(), Ordering::Relaxed);
            finished.push((position, value));
        }
        finished
    });
    let mut finished: Vec<_> = by_thread.into_iter().flatten().collect();
    finished.sort_by_key(|(position, _)| *position);
    finished.into_iter().map(|(_, value)| value).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_come_back_in_order_on_any_number_of_threads() {
        for threads in [0, 1, 4] {
            let squares = map_positions(threads, 100, |(), position| Ok::<_, ()>(position.pow(2)));
            assert_eq!(squares, Ok((0..100).map(|number| number * number).collect()));
        }
    }

    #[test]
    fn nothing_is_started_after_an_error() {
        let started = AtomicUsize::new(0);
        let outcome = map_positions(1, 100, |(), position| {
            started.fetch_add(1, Ordering::Relaxed);
            if position == 2 { Err("third") } else { Ok(()) }
        });
        assert_eq!(outcome, Err("third"));
        assert_eq!(started.into_inner(), 3);
    }

    #[test]
    fn a_thread_keeps_its_state() {
        let calls = map_positions(1, 3, |calls: &mut u32, _| {
            *calls += 1;
            Ok::<_, ()>(*calls)
        });
        assert_eq!(calls, Ok(vec![1, 2, 3]));
    }
}
