//! A manifest with the keys that [`Manifest`] has no fields for, since callers fill that in.

use std::collections::BTreeMap;
use std::ops::Deref;
use std::path::Path;

use fewest_files::{FileError, hash, hash_parts, read, read_text};
use fewest_task::{GeneratedTest, Group, Identity, ProblemError, RecordedTest, TestSet, TestSink};
use serde::Deserialize;
use serde_json::json;

use crate::manifest::{Manifest, ManifestFile, ManifestGroup, ManifestTest};
use crate::model::Problem;

/// All that a manifest's file holds. It dereferences to the [`Manifest`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct FullManifest {
    /// The groups and the tests.
    pub manifest: Manifest,
    /// What each test is for, by its name, where that is known. It is stored as the test's `purpose`.
    pub purposes: BTreeMap<String, String>,
    /// The groups that each group needs, where it needs any. They are stored as its `needs`.
    pub needs: BTreeMap<String, Vec<String>>,
    /// What makes each test again quickly, by its name, where finding it took long. It is stored as
    /// the test's `recipe`.
    pub recipes: BTreeMap<String, String>,
    /// What [`seal`](Self::seal) has made. It is stored as the `key`, and only beside recipes.
    seal: Option<String>,
}

/// The further keys of a stored manifest.
#[derive(Deserialize)]
struct Stored {
    groups: Vec<StoredEntry>,
    tests: Vec<StoredEntry>,
    key: Option<String>,
}

#[derive(Deserialize)]
struct StoredEntry {
    name: String,
    purpose: Option<String>,
    recipe: Option<String>,
    needs: Option<Vec<String>>,
}

impl From<Manifest> for FullManifest {
    fn from(manifest: Manifest) -> Self {
        Self {
            manifest,
            purposes: BTreeMap::new(),
            needs: BTreeMap::new(),
            recipes: BTreeMap::new(),
            seal: None,
        }
    }
}

impl Deref for FullManifest {
    type Target = Manifest;

    fn deref(&self) -> &Manifest {
        &self.manifest
    }
}

impl FullManifest {
    /// Reads a manifest, or gives `None` if there is no file at `path`.
    pub fn read(path: &Path) -> Result<Option<Self>, ProblemError> {
        let Some(manifest) = Manifest::read(path)? else { return Ok(None) };
        let stored: Stored = serde_json::from_str(&read_text(path)?).map_err(|error| {
            ProblemError::Whole(
                path.to_owned(),
                format!("{error}; run `fewest gen` in a new folder"),
            )
        })?;
        Ok(Some(Self {
            manifest,
            seal: stored.key,
            recipes: stored
                .tests
                .iter()
                .filter_map(|test| Some((test.name.clone(), test.recipe.clone()?)))
                .collect(),
            purposes: stored
                .tests
                .into_iter()
                .filter_map(|test| Some((test.name, test.purpose?)))
                .collect(),
            needs: stored
                .groups
                .into_iter()
                .filter_map(|group| Some((group.name, group.needs?)))
                .collect(),
        }))
    }

    /// The text of its file.
    pub fn to_json(&self) -> String {
        let mut stored = json!(self.manifest);
        for (position, group) in self.groups.iter().enumerate() {
            if let Some(needs) = self.needs.get(&group.name) {
                stored["groups"][position]["needs"] = json!(needs);
            }
        }
        for (position, test) in self.tests.iter().enumerate() {
            if let Some(purpose) = self.purposes.get(&test.name) {
                stored["tests"][position]["purpose"] = json!(purpose);
            }
            if let Some(recipe) = self.recipes.get(&test.name) {
                stored["tests"][position]["recipe"] = json!(recipe);
            }
        }
        if let Some(key) = self.seal.as_ref().filter(|_| !self.recipes.is_empty()) {
            stored["key"] = json!(key);
        }
        format!("{stored:#}\n")
    }

    /// Records that its tests are all those that the problem with this [key](Problem::key_of_tests) has.
    pub fn seal(&mut self, key: &str) {
        self.seal = Some(self.seal_for(key));
    }

    /// Whether it was sealed for this key, and has neither gained nor lost nor changed a test since.
    pub fn is_sealed_for(&self, key: &str) -> bool {
        self.seal == Some(self.seal_for(key))
    }

    fn seal_for(&self, key: &str) -> String {
        hash_parts([key, &json!(self.tests).to_string()])
    }

    /// The tests that have a recipe, in order.
    pub fn recorded_tests(&self) -> Vec<RecordedTest<'_>> {
        let recorded = self.tests.iter().filter_map(|test| {
            let purpose = self.purposes.get(&test.name).map_or("", String::as_str);
            Some(RecordedTest::new(&test.group, purpose, self.recipes.get(&test.name)?))
        });
        recorded.collect()
    }

    /// How one of its groups is scored.
    pub fn scored(&self, group: &ManifestGroup) -> Group {
        let needs = self.needs.get(&group.name).cloned().unwrap_or_default();
        Group::new(&group.name, group.score, group.scoring).with_needs(needs)
    }

    /// The tests that it lists, whose files are in `dir`. The files are trusted to match their
    /// hashes and are not read; [`altered_files`](crate::altered_files) checks them.
    pub fn test_set(&self, dir: &Path) -> TestSet {
        let mut set = TestSet::default();
        for group in &self.groups {
            let listed = self.tests.iter().filter(|test| test.group == group.name);
            let tests = listed.map(|listed| {
                let mut test = listed.to_test(dir);
                test.purpose = self.purposes.get(&test.name).cloned();
                test
            });
            set.add_group(self.scored(group), tests);
        }
        set
    }
}

impl Problem {
    /// The seed of its tests: that of the `recorded` manifest, or without one that of its definition.
    pub fn seed_of_tests(&self, recorded: Option<&FullManifest>) -> u64 {
        recorded.map_or(self.plan.seed, |manifest| manifest.seed_for(self))
    }

    /// A hash of all that its generated tests depend on, given the `identity` of its oracle.
    pub fn key_of_tests(&self, identity: Identity, seed: u64) -> Result<String, ProblemError> {
        // A checkout on Windows may have other line breaks.
        let definition = self.source.text.replace("\r\n", "\n");
        let mut parts = vec![definition, seed.to_string(), identity.checking, identity.generation];
        for saved in self.saved_tests()? {
            parts.push(hash(&read(&saved.input)?));
        }
        Ok(hash_parts(parts))
    }
}

/// A [`TestSink`] that records a set in a [`FullManifest`], and passes each test on to a function.
pub struct ManifestBuilder<F> {
    full: FullManifest,
    on_test: F,
}

impl<F: FnMut(&ManifestTest, &[u8], &[u8]) -> Result<(), FileError>> ManifestBuilder<F> {
    /// Begins the set that `seed` makes. `on_test` is given each test's entry, input and answer.
    pub fn new(problem: &Problem, seed: u64, on_test: F) -> Self {
        Self { full: Manifest::new(problem, seed).into(), on_test }
    }

    /// The manifest of all that has been added.
    pub fn finish(self) -> FullManifest {
        self.full
    }
}

impl<F: FnMut(&ManifestTest, &[u8], &[u8]) -> Result<(), FileError>> TestSink
    for ManifestBuilder<F>
{
    fn begin_group(&mut self, group: &Group) {
        self.full.manifest.groups.push(ManifestGroup {
            name: group.name.clone(),
            score: group.score,
            scoring: group.scoring,
        });
        if !group.needs.is_empty() {
            self.full.needs.insert(group.name.clone(), group.needs.clone());
        }
    }

    fn add_test(&mut self, test: GeneratedTest<'_>) -> Result<(), FileError> {
        let entry = ManifestTest {
            name: test.name.to_owned(),
            group: test.group.to_owned(),
            cases: test.cases,
            input: ManifestFile::of(test.input),
            answer: ManifestFile::of(test.answer),
        };
        (self.on_test)(&entry, test.input, test.answer)?;
        if let Some(purpose) = test.purpose {
            self.full.purposes.insert(entry.name.clone(), purpose.to_owned());
        }
        if let Some(recipe) = test.recipe {
            self.full.recipes.insert(entry.name.clone(), recipe.to_owned());
        }
        self.full.manifest.tests.push(entry);
        Ok(())
    }
}
