//! A problem's generated tests, which are made once and then kept in the cache.

use std::path::Path;

use fewest_files::{CachePart, create_dir, hash_parts, is_sealed_dir};
use fewest_problem::{
    FullManifest, MANIFEST_FILE, ManifestBuilder, Problem, Staging, altered_files,
};
use fewest_task::{Context, Event, Oracle, OracleError, TestSet, TestSink};

use crate::error::JudgingError;
use crate::executable::executable_identity;

/// Whether work that the cache holds is used again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reuse {
    /// It is, unless it is damaged.
    Cached,
    /// It is all done again.
    Fresh,
}

/// The tests that `oracle` makes for `problem` from `seed`, with their manifest. If the `recorded`
/// manifest is of the same problem and seed, its recipes save the search for them, unless all is to
/// be done afresh.
pub fn generated(
    problem: &Problem,
    oracle: &dyn Oracle,
    seed: u64,
    recorded: Option<&FullManifest>,
    reuse: Reuse,
    context: &Context,
) -> Result<(TestSet, FullManifest), JudgingError> {
    let key = problem.key_of_tests(oracle.identity(), seed)?;
    let all_tests = context.cache().dir(CachePart::Tests);
    let dir = all_tests.join(hash_parts([&executable_identity(), &problem.id, &key]));
    // This is asked first, since another process may put a sound set there at any moment.
    let was_there = dir.exists();
    let cached = intact_manifest(&dir);
    if cached.is_none() && was_there {
        // If the damaged set cannot be removed, writing the new one reports that.
        let _ = std::fs::remove_dir_all(&dir);
    }
    let manifest = match cached {
        Some(manifest) if reuse == Reuse::Cached => manifest,
        _ => {
            context.emit(Event::MakingTests { problem: &problem.id });
            create_dir(&all_tests)?;
            let recorded =
                recorded.filter(|recorded| reuse == Reuse::Cached && recorded.is_sealed_for(&key));
            generate_into(&dir, problem, oracle, seed, recorded)?
        }
    };
    Ok((manifest.test_set(&dir), manifest))
}

/// The manifest in `dir`, if there is one and neither it nor any test is damaged.
fn intact_manifest(dir: &Path) -> Option<FullManifest> {
    if !is_sealed_dir(dir) {
        return None;
    }
    FullManifest::read(&dir.join(MANIFEST_FILE)).ok()?
}

/// Makes the tests, and puts them in `dir` all at once.
fn generate_into(
    dir: &Path,
    problem: &Problem,
    oracle: &dyn Oracle,
    seed: u64,
    recorded: Option<&FullManifest>,
) -> Result<FullManifest, JudgingError> {
    let again = recorded.map(|recorded| {
        let make =
            |sink: &mut dyn TestSink| oracle.generate_again(seed, &recorded.recorded_tests(), sink);
        // Recipes that lead to an error or to other tests are of no use, and do no harm.
        let staged = stage(dir, problem, seed, make).ok();
        staged.filter(|(_, manifest)| manifest.tests == recorded.tests)
    });
    let (staging, manifest) = match again.flatten() {
        Some(staged) => staged,
        None => stage(dir, problem, seed, |sink| oracle.generate(seed, sink))?,
    };
    oracle.release();
    // Another process may be putting the same files there, and then its copy will do.
    if let Err(error) = staging.commit_sealed(&manifest)
        && !altered_files(dir, &manifest).is_empty()
    {
        return Err(error.into());
    }
    Ok(manifest)
}

/// Writes the tests that `make` gives out of sight.
fn stage<T>(
    dir: &Path,
    problem: &Problem,
    seed: u64,
    make: impl FnOnce(&mut dyn TestSink) -> Result<T, OracleError>,
) -> Result<(Staging, FullManifest), JudgingError> {
    let staging = Staging::new(dir)?;
    let mut builder =
        ManifestBuilder::new(problem, seed, |test, input, answer| staging.add(test, input, answer));
    make(&mut builder)?;
    let manifest = builder.finish();
    Ok((staging, manifest))
}
