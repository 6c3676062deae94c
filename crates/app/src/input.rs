//! Where a command gets an input or an output that it is to read.

use std::error::Error;
use std::path::PathBuf;

use crate::error::AppError;

type Supply = Box<dyn FnOnce() -> Result<Vec<u8>, AppError> + Send>;

/// Bytes with a name for messages. They are fetched only when the command needs them, so that a
/// misspelled problem is reported before anyone is asked to type an input.
pub struct Input {
    name: PathBuf,
    supply: Supply,
}

/// An [`Input`] that has been read.
pub(crate) struct NamedBytes {
    pub name: PathBuf,
    pub bytes: Vec<u8>,
}

impl Input {
    /// The contents of a file.
    pub fn file(path: impl Into<PathBuf>) -> Self {
        let path = path.into();
        Self { name: path.clone(), supply: Box::new(move || Ok(fewest_files::read(&path)?)) }
    }

    /// Bytes that the front end already has.
    pub fn bytes(name: impl Into<PathBuf>, bytes: impl Into<Vec<u8>>) -> Self {
        let bytes = bytes.into();
        Self { name: name.into(), supply: Box::new(move || Ok(bytes)) }
    }

    /// Bytes that `fetch` gives when they are needed. Its error becomes [`AppError::Input`].
    pub fn deferred<E: Error + Send + Sync + 'static>(
        name: impl Into<PathBuf>,
        fetch: impl FnOnce() -> Result<Vec<u8>, E> + Send + 'static,
    ) -> Self {
        let supply = move || fetch().map_err(|error| AppError::Input(Box::new(error)));
        Self { name: name.into(), supply: Box::new(supply) }
    }

    pub(crate) fn read(self) -> Result<NamedBytes, AppError> {
        Ok(NamedBytes { name: self.name, bytes: (self.supply)()? })
    }
}
