//! The record of a set of tests: how it was made, and the hash of every file.

use std::path::Path;

use crate::{Problem, ProblemError, Scoring, Streams};
use fewest_files::{hash, read_text};
use serde::{Deserialize, Serialize};

/// The manifest's name in a folder of tests.
pub const MANIFEST_FILE: &str = "manifest.json";

pub(crate) const FORMAT: u32 = 1;
pub(crate) const SAMPLER: u32 = 1;

/// A set of tests.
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

/// A group of tests.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ManifestGroup {
    /// Its name.
    pub name: String,
    /// What it is worth.
    pub score: f64,
    /// How its tests earn that.
    pub scoring: Scoring,
}

/// One test.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ManifestTest {
    /// The stem of its files' names.
    pub name: String,
    /// Its group's name.
    pub group: String,
    /// How many cases it holds.
    pub cases: usize,
    /// `NAME.in`.
    pub input: ManifestFile,
    /// `NAME.ans`.
    pub answer: ManifestFile,
}

/// One file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ManifestFile {
    /// Its size.
    pub bytes: u64,
    /// Its hash.
    pub blake3: String,
}

impl ManifestFile {
    /// The entry for these contents.
    pub fn of(contents: &[u8]) -> Self {
        Self { bytes: contents.len() as u64, blake3: hash(contents) }
    }
}

impl ManifestTest {
    /// The names and entries of its input and its answer.
    pub fn files(&self) -> [(String, &ManifestFile); 2] {
        [(format!("{}.in", self.name), &self.input), (format!("{}.ans", self.name), &self.answer)]
    }
}

impl Manifest {
    /// An empty set.
    pub fn new(problem: &Problem, seed: u64) -> Self {
        Self {
            format: FORMAT,
            problem: problem.id.clone(),
            sampler: SAMPLER,
            seed,
            default_seed: problem.plan.seed,
            groups: Vec::new(),
            tests: Vec::new(),
        }
    }

    /// Reads a manifest, if there is a file at `path`.
    pub fn read(path: &Path) -> Result<Option<Self>, ProblemError> {
        let text = match read_text(path) {
            Err(error) if error.is_missing() => return Ok(None),
            other => other?,
        };
        let refuse = |cause: String| ProblemError::Whole(path.to_owned(), cause);
        let foreign = |error| {
            refuse(format!(
                "not a manifest of fewest's ({error}); move it away, or use another folder"
            ))
        };
        let value: serde_json::Value = serde_json::from_str(&text).map_err(foreign)?;
        if let Some(format) = value["format"].as_u64().filter(|&it| it > FORMAT.into()) {
            return Err(refuse(format!(
                "its format is {format}, and this fewest reads {FORMAT}; upgrade fewest"
            )));
        }
        let manifest: Self = serde_json::from_str(&text).map_err(foreign)?;
        let is_sound = |test: &ManifestTest| {
            Streams::is_plain_name(&test.name)
                && manifest.groups.iter().any(|it| it.name == test.group)
        };
        match manifest.tests.iter().find(|test| !is_sound(test)) {
            Some(test) => Err(refuse(format!(
                "test `{}` has a bad name or group; run `fewest gen` in a new folder",
                test.name
            ))),
            None => Ok(Some(manifest)),
        }
    }

    /// Its text.
    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("a manifest is plain data") + "\n"
    }

    /// The seed to make this set again with: its own, unless the definition's has been changed.
    pub fn seed_for(&self, problem: &Problem) -> u64 {
        if self.default_seed == problem.plan.seed { self.seed } else { problem.plan.seed }
    }
}
