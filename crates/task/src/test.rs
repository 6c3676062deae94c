//! Tests, and the set of them that a task has.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use fewest_files::{FileError, decode_unicode, hash, hash_parts, read};

use crate::group::{Group, Scoring};
use crate::judgement::Trial;
use crate::limits::{LimitFactors, Limits};

/// DOS marked the end of a text file with this byte, and programs on Windows never see it.
const DOS_END_MARK: u8 = 0x1a;

/// Bytes that are on disk, or that had to be made.
#[derive(Clone, Debug)]
pub enum Contents {
    /// A file, which is read each time that it is needed.
    File(PathBuf),
    /// The bytes themselves.
    Bytes(Arc<[u8]>),
}

impl Contents {
    /// The bytes.
    pub fn read(&self) -> Result<Cow<'_, [u8]>, FileError> {
        match self {
            Self::File(path) => read(path).map(Cow::Owned),
            Self::Bytes(bytes) => Ok(Cow::Borrowed(bytes)),
        }
    }
}

/// A test's input or its answer, with the hash that the test's key is made from.
#[derive(Clone, Debug)]
pub struct TestData {
    contents: Contents,
    hash: String,
}

impl TestData {
    /// Bytes that no file holds.
    pub fn from_bytes(bytes: &[u8]) -> Self {
        Self { contents: Contents::Bytes(bytes.into()), hash: hash(bytes) }
    }

    /// The file at `path`, whose BLAKE3 hash is already known.
    pub fn from_file(path: PathBuf, hash: String) -> Self {
        Self { contents: Contents::File(path), hash }
    }

    /// The `clean` form of the file at `path`, which holds `written`.
    /// It stays in memory only if the two differ.
    pub fn cleaned(path: &Path, written: &[u8], clean: &[u8]) -> Self {
        if written == clean {
            Self::from_file(path.to_owned(), hash(clean))
        } else {
            Self::from_bytes(clean)
        }
    }

    /// Reads the file at `path`, and cleans it with [`clean_test_file`].
    pub fn read(path: &Path) -> Result<Self, FileError> {
        let written = read(path)?;
        Ok(Self::cleaned(path, &written, &clean_test_file(&written)))
    }
}

/// A test file as it would be had it been saved on Unix: with no byte-order mark, not in UTF-16,
/// and with plain line breaks. Other bytes stay as they are, since solutions read bytes.
pub fn clean_test_file(written: &[u8]) -> Cow<'_, [u8]> {
    let text = decode_unicode(written);
    if !text.contains(&b'\r') {
        return text;
    }
    let text = text.strip_suffix(&[DOS_END_MARK]).unwrap_or(&text);
    let mut clean = Vec::with_capacity(text.len());
    for line in text.split_inclusive(|&byte| byte == b'\n') {
        match line.strip_suffix(b"\r\n") {
            Some(content) => {
                clean.extend_from_slice(content);
                clean.push(b'\n');
            }
            None => clean.extend_from_slice(line),
        }
    }
    Cow::Owned(clean)
}

/// One input that a solution is run on, with a right output.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Test {
    /// What results call it.
    pub name: String,
    /// Its group's position in [`TestSet::groups`].
    pub group: usize,
    /// Where a person can find its input.
    pub path: PathBuf,
    /// What the solution is given.
    pub input: Contents,
    /// A right output.
    pub answer: Contents,
    /// Arguments for the checker, or flags for the comparison.
    pub arguments: Vec<String>,
    /// Its own limits, where they are not the task's.
    pub limits: Option<Limits>,
    /// The points that it earns if it is wholly right. By default that is an equal share of its
    /// group's score in a sum, and all of that score in any other group.
    pub worth: Option<f64>,
    /// The points that it earns if it fails outright, where that is not nothing.
    pub points_if_failed: Option<f64>,
    /// What it is for, if its manifest says.
    pub purpose: Option<String>,
    key: Key,
}

/// Where a test's key comes from.
#[derive(Clone, Debug)]
enum Key {
    /// It is worked out from these hashes, and from the test's arguments, limits and worth.
    Derived { input_hash: String, answer_hash: String },
    /// The test was made elsewhere, and came with this key.
    Given(String),
}

impl Test {
    /// A test with the task's limits. [`TestSet::add_group`] puts it in a group.
    pub fn new(
        name: impl Into<String>,
        path: PathBuf,
        input: TestData,
        answer: TestData,
        arguments: Vec<String>,
    ) -> Self {
        Self {
            name: name.into(),
            group: 0,
            path,
            input: input.contents,
            answer: answer.contents,
            arguments,
            limits: None,
            worth: None,
            points_if_failed: None,
            purpose: None,
            key: Key::Derived { input_hash: input.hash, answer_hash: answer.hash },
        }
    }

    /// A test that was made elsewhere, and keeps the `key` that it was given there.
    pub fn restore(
        name: String,
        path: PathBuf,
        input: Contents,
        answer: Contents,
        key: String,
    ) -> Self {
        Self {
            name,
            group: 0,
            path,
            input,
            answer,
            arguments: Vec::new(),
            limits: None,
            worth: None,
            points_if_failed: None,
            purpose: None,
            key: Key::Given(key),
        }
    }

    /// What a checker is told of it. `input` and `answer` are its own, once they have been read.
    pub fn trial<'a>(&'a self, input: &'a [u8], answer: &'a [u8]) -> Trial<'a> {
        Trial::new(input, answer).with_arguments(&self.arguments).with_worth(self.worth)
    }

    /// What its results are kept under: a hash of its input, answer and arguments, and of its own
    /// limits and worth, which a checker may be told.
    /// Contest journals hold it, so it must be the same in every release.
    pub fn key(&self) -> String {
        let hashes = match &self.key {
            Key::Given(key) => return key.clone(),
            Key::Derived { input_hash, answer_hash } => [input_hash, answer_hash],
        };
        let mut key = hash_parts(hashes.into_iter().chain(&self.arguments));
        if let Some(limits) = self.limits {
            key = hash_parts([key, format!("{} {}", limits.time.as_millis(), limits.memory)]);
        }
        if let Some(worth) = self.worth {
            key = hash_parts([key, format!("worth {worth}")]);
        }
        key
    }
}

/// Tests in the order in which they are run, and the groups that they are scored in.
#[derive(Clone, Debug, Default)]
pub struct TestSet {
    groups: Vec<Group>,
    /// Each test's `group` is a position in `groups`.
    tests: Vec<Test>,
    /// How the groups that are in no other make up the problem, where that is not a plain sum.
    whole: Option<Group>,
}

/// A test names a group that the set does not have.
#[derive(Debug, thiserror::Error)]
#[error("test {name} is in no group")]
pub struct UngroupedTest {
    name: String,
}

impl TestSet {
    /// A set of tests that already know their groups' positions.
    ///
    /// # Panics
    /// If a group's parent is not an earlier group.
    pub fn from_parts(groups: Vec<Group>, tests: Vec<Test>) -> Result<Self, UngroupedTest> {
        if let Some(test) = tests.iter().find(|test| test.group >= groups.len()) {
            return Err(UngroupedTest { name: test.name.clone() });
        }
        let mut set = Self { tests, ..Self::default() };
        for group in groups {
            set.push_group(group);
        }
        Ok(set)
    }

    /// Adds a group and its tests after those that are there.
    pub fn add_group(&mut self, group: Group, tests: impl IntoIterator<Item = Test>) {
        let position = self.push_group(group);
        for test in tests {
            self.push_test(position, test);
        }
    }

    /// Adds a group that has no members yet, and gives its position.
    ///
    /// # Panics
    /// If its parent is not in the set.
    pub fn push_group(&mut self, group: Group) -> usize {
        let position = self.groups.len();
        assert!(group.parent.is_none_or(|parent| parent < position), "a parent comes first");
        self.groups.push(group);
        position
    }

    /// Adds a test to the group at position `group`, to be run after all that are there.
    ///
    /// # Panics
    /// If there is no such group.
    pub fn push_test(&mut self, group: usize, test: Test) {
        assert!(group < self.groups.len(), "a group comes before its tests");
        self.tests.push(Test { group, ..test });
    }

    /// Adds the groups and tests of `other` after those that are there. If it has a rule for the
    /// whole problem, that holds for them all.
    pub fn append(&mut self, other: Self) {
        let shift = self.groups.len();
        for group in other.groups {
            self.groups.push(Group { parent: group.parent.map(|parent| parent + shift), ..group });
        }
        for test in other.tests {
            self.tests.push(Test { group: test.group + shift, ..test });
        }
        self.whole = other.whole.or(self.whole.take());
    }

    /// The whole problem as a group, whose members are the groups that are in no other.
    /// Unless it has been set, it is their sum.
    pub fn whole(&self) -> Cow<'_, Group> {
        if let Some(whole) = &self.whole {
            return Cow::Borrowed(whole);
        }
        let members =
            self.groups.iter().filter(|group| group.parent.is_none() && !group.is_ignored);
        Cow::Owned(Group::new("", members.map(|group| group.score).sum(), Scoring::Sum))
    }

    /// Sets the rules and the score of the whole problem. The group's name is not used.
    pub fn set_whole(&mut self, whole: Group) {
        self.whole = Some(whole);
    }

    /// The groups, in order.
    pub fn groups(&self) -> &[Group] {
        &self.groups
    }

    /// The tests, in order.
    pub fn all(&self) -> &[Test] {
        &self.tests
    }

    /// The group of one of this set's tests.
    pub fn group_of(&self, test: &Test) -> &Group {
        &self.groups[test.group]
    }

    /// The tests of the group at `position`.
    pub fn in_group(&self, position: usize) -> impl Iterator<Item = &Test> {
        self.tests.iter().filter(move |test| test.group == position)
    }

    /// A set with the same groups, and only the tests at `positions`.
    /// A position past the last test is ignored.
    pub fn select(&self, positions: &[usize]) -> Self {
        let tests = positions.iter().filter_map(|&position| self.tests.get(position));
        Self {
            groups: self.groups.clone(),
            tests: tests.cloned().collect(),
            whole: self.whole.clone(),
        }
    }

    /// Drops the tests for which `keep` is false. The groups all stay.
    pub fn retain(&mut self, mut keep: impl FnMut(&Test, &Group) -> bool) {
        self.tests.retain(|test| keep(test, &self.groups[test.group]));
    }

    /// The limits of the tests that have their own. Changing them changes those tests' keys.
    pub fn own_limits_mut(&mut self) -> impl Iterator<Item = &mut Limits> {
        self.tests.iter_mut().filter_map(|test| test.limits.as_mut())
    }

    /// Each test's arguments. Changing them changes that test's key.
    pub fn arguments_mut(&mut self) -> impl Iterator<Item = &mut Vec<String>> {
        self.tests.iter_mut().map(|test| &mut test.arguments)
    }

    /// Multiplies the limits of the tests that have their own. Each keeps its key, by which a
    /// journal knows it in every language.
    pub(crate) fn scale_own_limits(&mut self, factors: LimitFactors) {
        for test in &mut self.tests {
            test.key = Key::Given(test.key());
            if let Some(limits) = &mut test.limits {
                factors.apply(limits);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn test(name: &str) -> Test {
        let input = TestData::from_bytes(name.as_bytes());
        Test::new(name, PathBuf::new(), input, TestData::from_bytes(b""), Vec::new())
    }

    fn set(group: &str, names: &[&str]) -> TestSet {
        let mut set = TestSet::default();
        set.add_group(Group::new(group, 1.0, Scoring::Sum), names.iter().map(|name| test(name)));
        set
    }

    #[test]
    fn files_from_windows_are_cleaned_and_other_bytes_are_kept() {
        assert_eq!(&*clean_test_file(b"\xef\xbb\xbf1\r\n2\r3\r\n\x1a"), b"1\n2\r3\n");
        assert_eq!(&*clean_test_file(b"\xff\xfe1\0\r\0\n\0"), b"1\n");
        assert_eq!(&*clean_test_file(b"\xd6\xd0\x1a"), b"\xd6\xd0\x1a");
    }

    #[test]
    fn tests_keep_their_groups_when_sets_are_joined_and_cut() {
        let mut joined = set("first", &["a"]);
        joined.append(set("second", &["b", "c"]));
        let part = joined.select(&[2, 0, 9]);
        let described: Vec<_> =
            part.all().iter().map(|test| (&*test.name, &*part.group_of(test).name)).collect();
        assert_eq!(described, [("c", "second"), ("a", "first")]);
    }

    #[test]
    fn a_test_outside_every_group_is_refused() {
        let error = TestSet::from_parts(Vec::new(), vec![test("a")]).unwrap_err();
        assert_eq!(error.to_string(), "test a is in no group");
    }

    #[test]
    fn the_key_follows_contents_and_own_limits_but_not_the_name() {
        let plain = test("a");
        assert_eq!(Test { name: "other".into(), ..plain.clone() }.key(), plain.key());
        assert_ne!(test("b").key(), plain.key());
        let limited = Test { limits: Some(Limits::default()), ..plain.clone() };
        assert_eq!(limited.key(), hash_parts([plain.key().as_str(), "1000 268435456"]));
        assert_ne!(Test { worth: Some(5.0), ..plain.clone() }.key(), plain.key());
    }
}
