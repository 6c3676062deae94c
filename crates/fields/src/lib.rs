//! Declared input: a problem says once what its input looks like, and all else follows.
//!
//! A [`Declaration`] holds the keys of `problem.toml`, and is checked into a [`Format`].
//! [`Format::narrowed`] adds a group's bounds, which gives another format. Any format can:
//!
//! - [validate](Format::validate) an input byte for byte, or [clean](Format::clean) one up;
//! - give the [cases](Format::cases) of an input, with their values;
//! - be drawn from, by a [`Sampler`] and its [`GroupTests`];
//! - have a case [changed](Sampler::change) a little, in a search for hard tests;
//! - [shrink](Format::shrink) an input on which a solution fails;
//! - give its [constraints](Format::constraints) for a statement, a
//!   [validator in C++](Format::to_cpp_validator), and the [call](Format::call) of a bare function.
//!
//! ```
//! use fewest_fields::{Counting, Declaration, Format, Framing, GroupTests, Sampler, Written};
//!
//! let fields: Written = toml::from_str("n = '1..5'\na = { list = 'n', of = '0..9' }").unwrap();
//! let format = Format::declare(&Declaration::new(&fields, Framing::new(Counting::One, 1)))?;
//!
//! let fault = format.validate(b"2\n7 10\n").unwrap_err();
//! assert_eq!(fault.message(), "item 2 of `a` is 10, but must be at most 9");
//! assert_eq!(format.clean(b"2 7\t9").unwrap(), (b"2\n7 9\n".to_vec(), 1));
//!
//! let cancel = Default::default();
//! let sampler = Sampler::new(&format, &cancel).unwrap();
//! let first = GroupTests::new(&sampler, 0, None).next_file().unwrap().unwrap();
//! assert_eq!(first.input, b"1\n0\n");
//! assert_eq!(first.purpose, "least sizes, least values (n = 1)");
//! # Ok::<(), fewest_files::Fault>(())
//! ```

#![forbid(unsafe_code)]

mod call;
mod cases;
mod conform;
mod cpp;
mod declare;
mod describe;
mod draw;
mod env;
mod format;
mod graph;
mod letters;
mod read;
mod shrink;
mod types;
mod value;
mod write;
mod written;

pub use cases::Case;
pub use declare::{Declaration, Narrowing};
pub use draw::{DrawError, Drawn, GroupTests, Made, Random, Sampler, Scale, Ticket};
pub use format::{Counting, Format, Framing};
pub use shrink::Failing;
pub use written::{Quoted, Written};
