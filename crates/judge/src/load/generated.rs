//! A problem's generated tests, which are made once and then kept in the cache.

use std::path::Path;

use fewest_files::{CachePart, create_dir, hash, hash_parts, is_sealed_dir, read};
use fewest_problem::{
    FullManifest, MANIFEST_FILE, ManifestBuilder, Problem, Staging, altered_files,
};
use fewest_task::{Context, Event, Oracle, ProblemError, TestSet};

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

/// The tests that `oracle` makes for `problem` from `seed`, with their manifest.
pub fn generated(
    problem: &Problem,
    oracle: &dyn Oracle,
    seed: u64,
    reuse: Reuse,
    context: &Context,
) -> Result<(TestSet, FullManifest), JudgingError> {
    let all_tests = context.cache().dir(CachePart::Tests);
    let dir = all_tests.join(cache_key(problem, oracle, seed)?);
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
            generate_into(&dir, problem, oracle, seed)?
        }
    };
    Ok((manifest.test_set(&dir), manifest))
}

/// A hash of everything that the tests depend on.
fn cache_key(problem: &Problem, oracle: &dyn Oracle, seed: u64) -> Result<String, ProblemError> {
    let identity = oracle.identity();
    let mut parts = vec![
        executable_identity(),
        problem.id.clone(),
        problem.source.text.clone(),
        seed.to_string(),
        identity.checking,
        identity.generation,
    ];
    for saved in problem.saved_tests()? {
        parts.push(hash(&read(&saved.input)?));
    }
    Ok(hash_parts(parts))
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
) -> Result<FullManifest, JudgingError> {
    let staging = Staging::new(dir)?;
    let mut builder =
        ManifestBuilder::new(problem, seed, |test, input, answer| staging.add(test, input, answer));
    oracle.generate(seed, &mut builder)?;
    oracle.release();
    let manifest = builder.finish();
    // Another process may be putting the same files there, and then its copy will do.
    if let Err(error) = staging.commit_sealed(&manifest)
        && !altered_files(dir, &manifest).is_empty()
    {
        return Err(error.into());
    }
    Ok(manifest)
}
