//! Reading text as people really save it, and writing files without ever losing one.
//!
//! - **In.** [`read_text`] reads a file, and [`decode`] turns bytes in any usual encoding into text.
//!   What is wrong at some place in that text is a [`Fault`], and with its file a [`Diagnostic`].
//! - **Out.** [`write_atomic`] writes one file whole or not at all, and [`Staged`] does the same for
//!   a directory or a large file, by way of a [`Scratch`] directory. A failure is a [`FileError`].
//! - **Shown.** [`printable`] and [`excerpt`] make someone else's text safe for a terminal.
//! - **Kept.** A [`Cache`] is the folder where work is kept between runs. [`write_sealed`] and
//!   [`seal_dir`] make any damage to an entry show.
//!
//! ```
//! use fewest_files::{Scratch, excerpt, read_text, write_atomic};
//!
//! let scratch = Scratch::inside(&std::env::temp_dir())?;
//! let path = scratch.path().join("answer.txt");
//! // A Chinese answer, as Notepad saves it: in GBK, with a Windows line end.
//! write_atomic(&path, b"\xce\xde\xbd\xe2\r\n")?;
//!
//! let text = read_text(&path)?;
//! assert_eq!(text, "无解\n");
//! assert_eq!(excerpt(&text, 20), r"无解\n");
//! # Ok::<(), fewest_files::FileError>(())
//! ```

#![forbid(unsafe_code)]

mod cache;
mod characters;
mod counts;
mod diagnostic;
mod disk;
mod encoding;
mod error;
mod escape;
mod folders;
mod hashing;
mod leftovers;
mod natural;
mod paths;
mod scratch;
mod sealed;
mod staged;
mod toml_errors;

pub use cache::{Cache, CachePart};
pub use characters::{describe_character, is_blank, name_of_lookalike};
pub use counts::{counted, grouped};
pub use diagnostic::{Diagnostic, Fault, Span, TextFile, nearest};
pub use disk::{
    MAX_FILE_BYTES, create_dir, files_under, read, read_limited, read_text, write_atomic, write_own,
};
pub use encoding::{decode, decode_unicode};
pub use error::FileError;
pub use escape::{code_span, excerpt, on_one_line, printable, printable_path, shell_quote};
pub use folders::{cache_dir, config_dir};
pub use hashing::{hash, hash_parts};
pub use natural::natural_order;
pub use paths::real_path;
pub use scratch::{Scratch, remove_all_scratch, uninterrupted};
pub use sealed::{is_sealed_dir, read_sealed, seal_dir, write_sealed};
pub use staged::Staged;
pub use toml_errors::{explain_toml, with_plain_spaces};
