//! What an oracle hands over while it generates tests.

use std::collections::BTreeMap;

use fewest_files::FileError;

use crate::group::Group;

/// Receives tests as they are made, so that a large set is never all in memory.
pub trait TestSink {
    /// Announces a group, before any of its tests.
    fn begin_group(&mut self, group: &Group);

    /// Takes the next test. Its group may be any that has been announced.
    fn add_test(&mut self, test: GeneratedTest<'_>) -> Result<(), FileError>;
}

/// One test, fresh from a generator.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct GeneratedTest<'a> {
    /// The stem of its files' names, such as `07`.
    pub name: &'a str,
    /// The name of its group.
    pub group: &'a str,
    /// How many cases its input holds.
    pub cases: usize,
    /// A valid input.
    pub input: &'a [u8],
    /// A right output for it.
    pub answer: &'a [u8],
    /// What it is meant to catch, or where it came from.
    pub purpose: Option<&'a str>,
    /// What lets its oracle make it again quickly, if finding it took long.
    pub recipe: Option<&'a str>,
}

/// A test that had a recipe when it was generated.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct RecordedTest<'a> {
    /// The name of its group.
    pub group: &'a str,
    /// What it is for.
    pub purpose: &'a str,
    /// Its recipe, which only its oracle can read.
    pub recipe: &'a str,
}

impl<'a> RecordedTest<'a> {
    /// Gathers the three parts.
    pub fn new(group: &'a str, purpose: &'a str, recipe: &'a str) -> Self {
        Self { group, purpose, recipe }
    }
}

impl<'a> GeneratedTest<'a> {
    /// A test of one case.
    pub fn new(name: &'a str, group: &'a str, input: &'a [u8], answer: &'a [u8]) -> Self {
        Self { name, group, cases: 1, input, answer, purpose: None, recipe: None }
    }

    /// Says how many cases the input holds.
    pub fn with_cases(self, cases: usize) -> Self {
        Self { cases, ..self }
    }

    /// Says what it is for.
    pub fn with_purpose(self, purpose: Option<&'a str>) -> Self {
        Self { purpose, ..self }
    }

    /// Says how it can be made again.
    pub fn with_recipe(self, recipe: Option<&'a str>) -> Self {
        Self { recipe, ..self }
    }
}

/// What a generated set of tests covers.
#[derive(Clone, Debug, Default)]
pub struct Coverage {
    /// How many cases there are at each distance. `None` counts those answered as unreachable.
    /// It is empty where answers are not distances.
    pub distances: BTreeMap<Option<u32>, u64>,
    /// The greatest distance that any case can have, if it is known.
    pub max_distance: Option<u32>,
    /// What the set cannot promise, each as a sentence.
    pub caveats: Vec<String>,
}
