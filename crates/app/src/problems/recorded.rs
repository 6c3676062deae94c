//! Finding the tests that `gen` has written for a problem.

use std::path::{Path, PathBuf};

use fewest_files::Cache;
use fewest_problem::{FullManifest, MANIFEST_FILE, Problem};
use fewest_task::ProblemError;

use crate::problems::shipped;

/// Where `gen` writes unless it is told otherwise: `testdata/ID` in the current directory.
pub(crate) fn default_dir(problem: &Problem) -> PathBuf {
    Path::new("testdata").join(&problem.id)
}

/// The `testdata/ID` that holds the problem's manifest, or else [`default_dir`]. It is looked for
/// in the current directory, in the two above the problem's, and in the problem's own.
pub(crate) fn dir(cache: &Cache, problem: &Problem) -> PathBuf {
    let default = default_dir(problem);
    let mut candidates = Vec::new();
    // A shipped problem has its own manifest, and one here may belong to a user's edited copy.
    if !shipped::is_shipped(cache, problem) {
        candidates.push(default.clone());
    }
    for base in ["../..", "..", "."] {
        candidates.push(problem.dir.join(base).join(&default));
    }
    candidates.into_iter().find(|dir| dir.join(MANIFEST_FILE).is_file()).unwrap_or(default)
}

/// The manifest of the recorded tests, if there is one.
pub(crate) fn manifest(
    cache: &Cache,
    problem: &Problem,
) -> Result<Option<FullManifest>, ProblemError> {
    FullManifest::read(&dir(cache, problem).join(MANIFEST_FILE))
}

/// The seed of the recorded tests, so that every command works on the same ones.
/// Without a readable manifest, it is the seed in the definition.
pub(crate) fn seed(cache: &Cache, problem: &Problem) -> u64 {
    let recorded = manifest(cache, problem).ok().flatten();
    problem.seed_of_tests(recorded.as_ref())
}

#[cfg(test)]
mod tests {
    use fewest_problem::Manifest;

    use super::*;
    use crate::testing::Fixture;

    #[test]
    fn a_manifest_beside_the_problem_gives_the_seed() {
        let fixture = Fixture::new();
        let problem = Problem::load(&fixture.ring()).unwrap();
        assert_eq!(seed(fixture.app.cache(), &problem), 7);

        fixture.write("testdata/ring/manifest.json", &Manifest::new(&problem, 99).to_json());
        assert_eq!(seed(fixture.app.cache(), &problem), 99);
    }
}
