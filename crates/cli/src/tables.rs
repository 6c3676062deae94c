//! The disk cache of large tables.

use std::fs::File;
use std::io::{self, BufReader, BufWriter, Read, Write};
use std::path::PathBuf;

use fewest_files::{Scratch, cache_dir};
use fewest_search::TableStore;

/// Each table is one file, renamed into place whole. Two processes may both build one; they
/// write the same bytes, and a reader keeps whichever file it opened.
pub struct DiskTables(PathBuf);

impl DiskTables {
    pub fn new() -> Self {
        Self(cache_dir().join("tables"))
    }
}

impl TableStore for DiskTables {
    fn load(&self, key: &str) -> Option<Box<dyn Read>> {
        Some(Box::new(BufReader::new(File::open(self.0.join(key)).ok()?)))
    }

    fn save(&self, key: &str, write: &dyn Fn(&mut dyn Write) -> io::Result<()>) {
        let save = || {
            let scratch = Scratch::inside(&self.0).map_err(io::Error::other)?;
            let mut file = BufWriter::new(File::create(scratch.path().join(key))?);
            write(&mut file)?;
            file.flush()?;
            std::fs::rename(scratch.path().join(key), self.0.join(key))
        };
        if let Err(error) = save() {
            crate::terminal::warn(&format!("the table was not cached: {error}"));
        }
    }
}
