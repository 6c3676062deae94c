//! Reading text as people really save it, and writing files without ever losing one.

mod cache;
mod counts;
mod diagnostic;
mod disk;
mod natural;
mod scratch;
mod staged;
mod text;
mod toml_errors;

pub use cache::{Cache, CachePart};
pub use counts::{counted, grouped};
pub use diagnostic::{Diagnostic, Fault, Span, TextFile, nearest};
pub use disk::{
    FileError, MAX_FILE_BYTES, cache_dir, create_dir, files_under, hash, hash_parts, read,
    read_limited, read_text, write_atomic, write_own,
};
pub use natural::natural_order;
pub use scratch::{Scratch, remove_all_scratch, uninterrupted};
pub use staged::Staged;
pub use text::{
    decode, decode_unicode, excerpt, is_blank, name_of_lookalike, printable, printable_path,
    shell_quote,
};
pub use toml_errors::{explain_toml, with_plain_spaces};
