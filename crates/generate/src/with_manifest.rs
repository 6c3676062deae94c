//! Generating tests together with their manifest.

use fewest_check::Reference;
use fewest_files::FileError;
use fewest_problem::{Manifest, ManifestBuilder, ManifestTest, Problem};
use fewest_task::Coverage;

use crate::error::GenerateError;
use crate::sampler1;

/// Receives each test in order: its entry in the manifest, its input and its answer.
pub type Sink<'a> = &'a mut dyn FnMut(&ManifestTest, &[u8], &[u8]) -> Result<(), FileError>;

/// Makes the tests of the tile puzzle `problem` for `seed`, and passes each to `sink`. Returns
/// their manifest and what they cover. `reference` must have the problem's rules.
pub fn generate(
    problem: &Problem,
    reference: &Reference,
    seed: u64,
    sink: Sink,
) -> Result<(Manifest, Coverage), GenerateError> {
    let mut builder = ManifestBuilder::new(problem, seed, sink);
    let coverage = sampler1::generate(problem, reference, seed, &mut builder, None, None)?;
    Ok((builder.finish().manifest, coverage))
}
