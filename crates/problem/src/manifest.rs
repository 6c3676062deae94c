//! The record of a set of tests: how it was made, and the hash of every file.

use std::path::Path;

use fewest_files::{hash, read_text};
use fewest_task::{ProblemError, Scoring, Streams, Test, TestData};
use serde::{Deserialize, Serialize};

use crate::model::Problem;

/// The manifest's name in a folder of tests.
pub const MANIFEST_FILE: &str = "manifest.json";

/// The newest version of the manifest's format, which is the one that is written.
const FORMAT: u32 = 1;

/// The record of a set of tests. It is stored as JSON, so its fields' names must not change.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Manifest {
    /// The version of this format.
    pub format: u32,
    /// The problem's id.
    pub problem: String,
    /// The version of the sampler.
    pub sampler: u32,
    /// The seed that made the files.
    pub seed: u64,
    /// The seed in the definition at the time, which `--seed` may have overridden.
    pub default_seed: u64,
    /// The groups, in order.
    pub groups: Vec<ManifestGroup>,
    /// The tests, in order.
    pub tests: Vec<ManifestTest>,
}

/// The stored form of a group of tests.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ManifestGroup {
    /// The name by which its tests refer to it.
    pub name: String,
    /// The points that it is worth.
    pub score: f64,
    /// How its tests earn those points.
    pub scoring: Scoring,
}

/// The stored form of a test.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ManifestTest {
    /// The stem of its files' names.
    pub name: String,
    /// Its group's name.
    pub group: String,
    /// How many cases it holds.
    pub cases: usize,
    /// The file `NAME.in`.
    pub input: ManifestFile,
    /// The file `NAME.ans`.
    pub answer: ManifestFile,
}

/// What a file must hold to count as unchanged.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ManifestFile {
    /// The file's size.
    pub bytes: u64,
    /// The BLAKE3 hash of its contents, in hexadecimal.
    pub blake3: String,
}

impl ManifestFile {
    /// The entry for a file with these contents.
    pub fn of(contents: &[u8]) -> Self {
        Self { bytes: contents.len() as u64, blake3: hash(contents) }
    }
}

impl ManifestTest {
    /// The file name and the entry of its input, and then those of its answer.
    pub fn files(&self) -> [(String, &ManifestFile); 2] {
        [(format!("{}.in", self.name), &self.input), (format!("{}.ans", self.name), &self.answer)]
    }

    /// The test whose files are in `dir`.
    pub(crate) fn to_test(&self, dir: &Path) -> Test {
        let [(input_name, _), (answer_name, _)] = self.files();
        let input_path = dir.join(input_name);
        let input = TestData::from_file(input_path.clone(), self.input.blake3.clone());
        let answer = TestData::from_file(dir.join(answer_name), self.answer.blake3.clone());
        Test::new(&self.name, input_path, input, answer, Vec::new())
    }
}

/// Why a file is not a manifest that can be used.
#[derive(Debug, thiserror::Error)]
enum ManifestError {
    #[error("not a manifest of fewest's ({0}); move it away, or use another folder")]
    Foreign(#[from] serde_json::Error),
    #[error("its format is {0}, and this fewest reads {FORMAT}; upgrade fewest")]
    NewerFormat(u64),
    #[error("test `{0}` has a bad name or group; run `fewest gen` in a new folder")]
    BadTest(String),
}

impl Manifest {
    /// The manifest of a set that has no groups or tests yet.
    pub fn new(problem: &Problem, seed: u64) -> Self {
        Self {
            format: FORMAT,
            problem: problem.id.clone(),
            sampler: problem.sampler,
            seed,
            default_seed: problem.plan.seed,
            groups: Vec::new(),
            tests: Vec::new(),
        }
    }

    /// Reads a manifest, or gives `None` if there is no file at `path`.
    pub fn read(path: &Path) -> Result<Option<Self>, ProblemError> {
        let text = match read_text(path) {
            Ok(text) => text,
            Err(error) if error.is_missing() => return Ok(None),
            Err(error) => return Err(error.into()),
        };
        match Self::parse(&text) {
            Ok(manifest) => Ok(Some(manifest)),
            Err(error) => Err(ProblemError::Whole(path.to_owned(), error.to_string())),
        }
    }

    fn parse(text: &str) -> Result<Self, ManifestError> {
        // The version is read first, since a newer format may have any other shape.
        let json: serde_json::Value = serde_json::from_str(text)?;
        if let Some(format) = json["format"].as_u64()
            && format > u64::from(FORMAT)
        {
            return Err(ManifestError::NewerFormat(format));
        }
        let manifest: Self = serde_json::from_str(text)?;
        for test in &manifest.tests {
            let has_group = manifest.groups.iter().any(|group| group.name == test.group);
            // Files are later replaced and removed by these names, so none may leave the folder.
            if !has_group || !Streams::is_plain_name(&test.name) {
                return Err(ManifestError::BadTest(test.name.clone()));
            }
        }
        Ok(manifest)
    }

    /// The text of its file.
    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("a manifest is plain data") + "\n"
    }

    /// The seed to make this set again with: its own, unless the definition's has been changed.
    pub fn seed_for(&self, problem: &Problem) -> u64 {
        if self.default_seed == problem.plan.seed { self.seed } else { problem.plan.seed }
    }
}

#[cfg(test)]
mod tests {
    use fewest_files::hash_parts;
    use fewest_task::{GeneratedTest, Group, TestSink};

    use super::*;
    use crate::full_manifest::{FullManifest, ManifestBuilder};
    use crate::testing::{SLIDING, parse};

    fn large() -> Group {
        Group::new("large", 70.0, Scoring::All).with_needs(vec!["small".to_owned()])
    }

    /// The manifest, for seed 7, of two groups whose tests come out of order.
    fn manifest() -> FullManifest {
        let mut passed_on = Vec::new();
        let mut builder = ManifestBuilder::new(&parse(SLIDING).unwrap(), 7, |test, input, _| {
            passed_on.push((test.name.clone(), input.to_vec()));
            Ok(())
        });
        builder.begin_group(&Group::new("small", 30.0, Scoring::Sum));
        builder.begin_group(&large());
        builder.add_test(GeneratedTest::new("01", "large", b"x", b"y").with_cases(5)).unwrap();
        builder
            .add_test(GeneratedTest::new("02", "small", b"z", b"").with_purpose(Some("an edge")))
            .unwrap();
        let manifest = builder.finish();
        assert_eq!(passed_on, [("01".into(), b"x".to_vec()), ("02".into(), b"z".to_vec())]);
        manifest
    }

    #[test]
    fn a_manifest_reads_back() {
        assert_eq!(manifest().tests[0].cases, 5);
        let dir = crate::testing::folder(&[(MANIFEST_FILE, &manifest().to_json())]);
        let path = dir.path().join(MANIFEST_FILE);
        assert_eq!(FullManifest::read(&path).unwrap(), Some(manifest()));
        assert_eq!(manifest().purposes["02"], "an edge");
        assert_eq!(Manifest::read(Path::new("no such file")).unwrap(), None);
    }

    #[test]
    fn tests_are_ordered_by_group_and_keyed_by_their_hashes() {
        let set = manifest().test_set(Path::new("dir"));
        let [small, large] = set.all() else { panic!("{set:?}") };
        assert_eq!(small.path, Path::new("dir/02.in"));
        assert_eq!(*set.group_of(large), self::large());
        assert_eq!(large.key(), hash_parts([hash(b"x"), hash(b"y")]));
    }

    #[test]
    fn a_manifest_that_cannot_be_trusted_is_refused() {
        assert!(matches!(Manifest::parse(r#"{"format": 2}"#), Err(ManifestError::NewerFormat(2))));
        assert!(matches!(Manifest::parse(r#"{"name": "app"}"#), Err(ManifestError::Foreign(_))));
        let escaping = manifest().to_json().replace("\"02\"", "\"../02\"");
        assert!(matches!(Manifest::parse(&escaping), Err(ManifestError::BadTest(_))));
    }

    #[test]
    fn a_set_keeps_its_seed_until_the_definition_changes_its_own() {
        assert_eq!(manifest().seed_for(&parse(SLIDING).unwrap()), 7);
        let changed = parse(&format!("{SLIDING}[tests]\nseed = 3")).unwrap();
        assert_eq!(manifest().seed_for(&changed), 3);
    }
}
