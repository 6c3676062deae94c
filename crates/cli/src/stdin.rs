//! Reading standard input.

use std::io::{self, IsTerminal, Read};

use fewest_files::MAX_FILE_BYTES;

use crate::{progress, terminal};

/// Why standard input gave no bytes.
#[derive(Debug, thiserror::Error)]
pub enum StdinError {
    #[error("cannot read standard input: {0}")]
    Unreadable(#[from] io::Error),
    #[error("standard input is over the limit of {} MiB", MAX_FILE_BYTES >> 20)]
    TooLarge,
}

/// Reads to the end. A person at a terminal is first told that the command is waiting for them.
pub fn read_all() -> Result<Vec<u8>, StdinError> {
    if io::stdin().is_terminal() {
        terminal::eprint_line("reading standard input; end it with Ctrl-D");
    }
    let _pause = progress::pause();
    let mut bytes = Vec::new();
    io::stdin().lock().take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(StdinError::TooLarge);
    }
    Ok(bytes)
}
