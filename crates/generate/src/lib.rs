//! The oracle of tile puzzles: their seeded tests, and the mistakes that those must expose.
//!
//! [`TileOracle`] is what a judge holds. It implements [`fewest_task::Oracle`] by putting these
//! parts together with the puzzle's [`fewest_check::Reference`]:
//!
//! - [`sampler1`] makes the tests. It is frozen: a problem and a seed give the same bytes in every
//!   release. It also lists the mistakes that a definition invites, such as reversing the moves.
//!   A problem may ask for sampler 2, which knows one more, and draws Lights Out and its like
//!   at any size.
//! - [`audit()`] tries those mistakes on a set of tests, and reports any that would get through.
//! - [`Diagnosis`] finds the mistake that accounts for a solution's wrong answers.
//! - [`Hunt`] supplies the cases of a stress test, the rarest first.
//!
//! [`generate`] runs the sampler and returns the [`Manifest`] of what it made:
//!
//! ```
//! use std::path::Path;
//!
//! use fewest_check::Reference;
//! use fewest_problem::Problem;
//!
//! let definition = r#"
//!     format = 1
//!     title = "Three pancakes"
//!
//!     [puzzle]
//!     goal = "1 2 3"
//!     moves = [{ reverse = "prefixes" }]
//!
//!     [[tests.group]]
//!     name = "hardest"
//!     pick = "deepest"
//!     files = 1
//! "#;
//! let problem = Problem::parse("pancakes", Path::new("pancakes"), definition.to_owned())?;
//! let reference = Reference::new(problem.rules()?.clone(), Default::default());
//!
//! let mut files = Vec::new();
//! let (manifest, coverage) =
//!     fewest_generate::generate(&problem, &reference, 0, &mut |_test, input, answer| {
//!         files.push((input.to_vec(), answer.to_vec()));
//!         Ok(())
//!     })?;
//! assert_eq!(files, [(b"1 3 2\n".to_vec(), b"3\n".to_vec())]);
//! assert_eq!(manifest.tests[0].name, "01");
//! assert_eq!(coverage.max_distance, Some(3));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![forbid(unsafe_code)]

mod audit;
mod case_list;
mod compat;
mod diagnosis;
mod distances;
mod error;
mod group_bounds;
mod hunt;
mod oracle;
pub mod sampler1;
mod sampler2;
mod shrink;
mod stress;
#[cfg(test)]
mod testing;
mod with_manifest;

pub use audit::{AuditedTest, audit};
pub use compat::{
    Audit, Coverage, MANIFEST_FILE, Manifest, ManifestFile, ManifestGroup, ManifestTest, Mutant,
    SearchCost, Staging, altered_files,
};
pub use diagnosis::Diagnosis;
pub use distances::count_distances;
pub use error::GenerateError;
pub use hunt::Hunt;
pub use oracle::TileOracle;
pub use sampler1::Stream;
pub use with_manifest::{Sink, generate};
