//! Connects the search engine to a context: its tables to the cache, and its progress to events.

use std::fs::File;
use std::io::{self, BufReader, BufWriter, Read, Write};
use std::path::PathBuf;
use std::sync::Arc;

use fewest_files::{CachePart, Staged};
use fewest_search::{Method, Options, Progress, TableStore};
use fewest_task::{Context, Event};

/// How puzzles are searched. No choice here changes an answer.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct SearchSettings {
    /// The most bytes that a search may hold. `None` allows half of what is free.
    pub max_memory: Option<u64>,
    /// The algorithm.
    pub method: Method,
}

impl SearchSettings {
    /// The engine's options for a search within `context`.
    pub(crate) fn engine_options(self, context: &Context) -> Options {
        let listener = context.clone();
        Options {
            max_memory: self.max_memory.unwrap_or_else(default_max_memory),
            method: self.method,
            store: Some(Arc::new(CachedTables { context: context.clone() })),
            progress: Arc::new(move |progress| listener.emit(event_of(progress))),
        }
    }
}

fn default_max_memory() -> u64 {
    match fewest_sandbox::available_memory() {
        Some(free) => free / 2,
        None => Options::default().max_memory,
    }
}

fn event_of(progress: Progress) -> Event<'static> {
    match progress {
        Progress::Layer { depth, found, expected } => Event::Searching { depth, found, expected },
        Progress::Patterns => Event::BuildingPatterns,
        Progress::Cases { done, total } => Event::Solving { done, total },
        Progress::Bound { at_least, done, total } => Event::Proving { at_least, done, total },
    }
}

/// Keeps each large table as one file in the cache, renamed into place whole. Two processes may
/// both build one; they write the same bytes, and a reader keeps whichever file it opened.
struct CachedTables {
    context: Context,
}

impl CachedTables {
    fn path_of(&self, key: &str) -> PathBuf {
        self.context.cache().dir(CachePart::Tables).join(key)
    }

    fn try_save(
        &self,
        key: &str,
        write: &dyn Fn(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        let staged = Staged::beside(&self.path_of(key)).map_err(io::Error::other)?;
        let mut file = BufWriter::new(File::create(staged.path())?);
        write(&mut file)?;
        file.flush()?;
        staged.commit()
    }
}

impl TableStore for CachedTables {
    fn load(&self, key: &str) -> Option<Box<dyn Read>> {
        let file = File::open(self.path_of(key)).ok()?;
        Some(Box::new(BufReader::new(file)))
    }

    fn save(&self, key: &str, write: &dyn Fn(&mut dyn Write) -> io::Result<()>) {
        if let Err(error) = self.try_save(key, write) {
            self.context.emit(Event::Warning(&format!("the table was not cached: {error}")));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Fixture;

    #[test]
    fn a_saved_table_is_loaded_from_the_cache() {
        let fixture = Fixture::new();
        let tables = CachedTables { context: fixture.app.context().clone() };
        tables.save("key", &|file| file.write_all(b"table"));
        assert_eq!(io::read_to_string(tables.load("key").unwrap()).unwrap(), "table");
        assert_eq!(fixture.entries(), ["cache", "cache/tables", "cache/tables/key"]);
    }

    #[test]
    fn a_failed_save_is_a_warning_and_leaves_no_part_of_the_table() {
        let fixture = Fixture::new();
        let tables = CachedTables { context: fixture.app.context().clone() };
        tables.save("key", &|file| {
            file.write_all(b"half")?;
            Err(io::Error::other("the disk is full"))
        });
        assert_eq!(fixture.events(), ["the table was not cached: the disk is full"]);
        assert_eq!(fixture.entries(), ["cache", "cache/tables"]);
    }
}
