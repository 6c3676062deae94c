//! Every public item of `fewest_files`.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::error::Error;
use std::ffi::OsStr;
use std::fmt::Debug;
use std::io;
use std::path::{Path, PathBuf};

use fewest_files::{
    FileError, MAX_FILE_BYTES, Scratch, cache_dir, counted, create_dir, decode, decode_unicode,
    excerpt, files_under, grouped, hash, hash_parts, is_blank, name_of_lookalike, natural_order,
    printable, printable_path, read, read_limited, read_text, remove_all_scratch, shell_quote,
    uninterrupted, write_atomic, write_own,
};

use super::any;

fn functions_and_constants() {
    let _: fn(&Path, u64) -> Result<Vec<u8>, FileError> = read_limited;
    let _: fn(&Path) -> Result<Vec<u8>, FileError> = read;
    let _: fn(&Path) -> Result<String, FileError> = read_text;
    let _: fn(&Path) -> Result<(), FileError> = create_dir;
    let _: fn(&Path, &[u8]) -> Result<(), FileError> = write_atomic;
    let _: fn(&Path, usize) -> Result<Vec<PathBuf>, FileError> = files_under;
    let _: fn() -> PathBuf = cache_dir;
    let _: fn(&[u8]) -> String = hash;
    let _: u64 = MAX_FILE_BYTES;
    let _: fn(&str, &str) -> Ordering = natural_order;
    let _: fn() = remove_all_scratch;
    let _: fn(&[u8]) -> Cow<'_, [u8]> = decode_unicode;
    let _: fn(&[u8]) -> Cow<'_, str> = decode;
    let _: fn(char) -> bool = is_blank;
    let _: fn(char) -> Option<(&'static str, char)> = name_of_lookalike;
    let _: fn(&Path) -> String = printable_path;
}

fn file_error_type() {
    implements!(FileError: Debug + Error + Send + Sync);
    let _: fn(&FileError) -> bool = FileError::is_missing;
}

fn scratch_type() {
    implements!(Scratch: Debug + Send + Sync);
    let _: fn(&Path) -> Result<Scratch, FileError> = Scratch::inside;
    let _: fn(&Scratch) -> &Path = Scratch::path;
}

fn generic_functions<T, P: AsRef<[u8]>>(
    step: impl FnOnce() -> T,
    parts: impl IntoIterator<Item = P>,
    is_ours: impl FnOnce(&[u8]) -> bool,
) {
    let _: T = uninterrupted(step);
    let _: String = hash_parts::<P>(parts);
    let _: Result<(), FileError> = write_own(any::<&Path>(), any::<&[u8]>(), is_ours);
    let _: FileError = FileError::of(any::<&'static str>(), any::<&Path>())(any::<io::Error>());
}

fn generic_text_functions<N: ToString, T: AsRef<[u8]>, W: AsRef<OsStr>>() {
    let _: fn(N) -> String = grouped;
    let _: fn(N, &str) -> String = counted;
    let _: fn(T) -> String = printable;
    let _: fn(T, usize) -> String = excerpt;
    let _: fn(W) -> String = shell_quote;
}
