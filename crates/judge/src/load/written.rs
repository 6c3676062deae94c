//! Tests from files that a person or another tool wrote.
//!
//! A solution is given each input in its clean form, and is held to the reference's answer. An
//! answer file that the reference disagrees with is refused, since one of the two must be wrong.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use fewest_files::read;
use fewest_problem::{FullManifest, MANIFEST_FILE, Manifest, Problem, TestFiles, test_files};
use fewest_task::{
    Answered, Group, Oracle, OracleError, ProblemError, SAMPLE_GROUP, Scoring, Test, TestData,
    TestSet, check_answer_file, clean_test_file, explain_missing_answer,
};

use crate::error::JudgingError;

/// The problem's samples, as one group that is worth nothing. With no samples there is no group.
pub fn samples(problem: &Problem, oracle: &dyn Oracle) -> Result<TestSet, JudgingError> {
    let mut files = problem.samples()?;
    for file in &mut files {
        file.name = format!("{SAMPLE_GROUP}/{}", file.name);
    }
    let mut tests = TestSet::default();
    add_group(
        &mut tests,
        Group::new(SAMPLE_GROUP, 0.0, Scoring::Sum),
        &files,
        &BTreeMap::new(),
        oracle,
    )?;
    Ok(tests)
}

/// The tests in `dir`. A manifest there gives the groups, and files that it does not list are worth
/// nothing. Without a manifest, the tests form one group worth 100.
pub fn folder(dir: &Path, oracle: &dyn Oracle) -> Result<TestSet, JudgingError> {
    let mut files = test_files(dir)?;
    if files.is_empty() {
        let reason = if dir.is_dir() {
            "there are no tests here: expected NAME.in with NAME.ans or NAME.out"
        } else {
            "there is no such folder"
        };
        return Err(ProblemError::Whole(dir.to_owned(), reason.into()).into());
    }
    let mut tests = TestSet::default();
    let Some(manifest) = FullManifest::read(&dir.join(MANIFEST_FILE))? else {
        add_group(
            &mut tests,
            Group::new("tests", 100.0, Scoring::Sum),
            &files,
            &BTreeMap::new(),
            oracle,
        )?;
        return Ok(tests);
    };
    for group in &manifest.groups {
        let listed = take_listed(&mut files, &manifest, &group.name, dir)?;
        add_group(&mut tests, manifest.scored(group), &listed, &manifest.purposes, oracle)?;
    }
    add_group(
        &mut tests,
        Group::new("unlisted", 0.0, Scoring::Sum),
        &files,
        &BTreeMap::new(),
        oracle,
    )?;
    Ok(tests)
}

/// Takes from `files` those that the manifest in `dir` lists for `group`. All must be there.
fn take_listed(
    files: &mut Vec<TestFiles>,
    manifest: &Manifest,
    group: &str,
    dir: &Path,
) -> Result<Vec<TestFiles>, ProblemError> {
    let listed = manifest.tests.iter().filter(|test| test.group == group);
    let mut wanted: BTreeSet<_> = listed.map(|test| &test.name).collect();
    let taken = files.extract_if(.., |file| wanted.remove(&file.name)).collect();
    if let Some(missing) = wanted.first() {
        let reason = "the manifest lists this test, but it is missing; run `fewest gen`";
        return Err(ProblemError::Whole(dir.join(format!("{missing}.in")), reason.into()));
    }
    Ok(taken)
}

/// Adds `group` with a test for each of `files`, unless there are none.
fn add_group(
    tests: &mut TestSet,
    group: Group,
    files: &[TestFiles],
    purposes: &BTreeMap<String, String>,
    oracle: &dyn Oracle,
) -> Result<(), JudgingError> {
    if files.is_empty() {
        return Ok(());
    }
    oracle.prepare()?;
    let loaded: Result<Vec<_>, _> = files.iter().map(|file| read_test(file, oracle)).collect();
    oracle.release();
    let mut loaded = loaded?;
    loaded.iter_mut().for_each(|test| test.purpose = purposes.get(&test.name).cloned());
    tests.add_group(group, loaded);
    Ok(())
}

/// Reads one test, and has the reference answer it.
fn read_test(files: &TestFiles, oracle: &dyn Oracle) -> Result<Test, JudgingError> {
    let written_input = read(&files.input)?;
    let written_answer = files.answer.as_deref().map(read).transpose()?;
    let name_input = |error: OracleError| explain_missing_answer(error).in_file(&files.input);
    let answered = match (oracle.answer(&written_input), &written_answer) {
        // A problem with no reference takes the answers that it is given.
        (Err(OracleError::Unsupported { .. }), Some(answer)) => Answered::new(
            oracle.clean(&written_input).map_err(name_input)?,
            clean_test_file(answer).into_owned(),
        ),
        (answered, _) => answered.map_err(name_input)?,
    };
    let input = TestData::cleaned(&files.input, &written_input, &answered.input);
    let answer = match files.answer.as_ref().zip(written_answer) {
        None => TestData::from_bytes(&answered.answer),
        Some((path, written_answer)) => {
            check_answer_file(path, &written_answer, &answered, oracle)?;
            TestData::cleaned(path, &written_answer, &answered.answer)
        }
    };
    Ok(Test::new(&files.name, files.input.clone(), input, answer, Vec::new()))
}

#[cfg(test)]
mod tests {
    use fewest_files::decode;
    use fewest_task::{
        Coverage, Identity, Judgement, Objection, PortableOracle, TestSink, Tolerance, Trial,
        Validity, compare,
    };

    use super::*;

    /// The oracle of a problem whose answer is twice its input.
    struct Doubling;

    impl Oracle for Doubling {
        fn identity(&self) -> Identity {
            Identity::new("doubling".into())
        }

        fn validate(&self, _: &[u8], _: Option<&str>) -> Result<Validity, OracleError> {
            Ok(Validity::Unchecked)
        }

        fn answer(&self, input: &[u8]) -> Result<Answered, OracleError> {
            let Ok(number) = decode(input).trim().parse::<u32>() else {
                return Err(Objection::Whole("it is no number".into()).into());
            };
            Ok(Answered::new(format!("{number}\n").into(), format!("{}\n", 2 * number).into()))
        }

        fn check(&self, trial: Trial<'_>, output: &[u8]) -> Result<Judgement, OracleError> {
            Ok(compare::by_words(trial, output, Tolerance::default()))
        }

        fn generate(&self, _: u64, _: &mut dyn TestSink) -> Result<Coverage, OracleError> {
            Err(OracleError::Unsupported { action: "generate tests" })
        }

        fn portable(&self) -> PortableOracle {
            PortableOracle::default()
        }
    }

    /// Loads a folder of these files, and gives each test's contents or the error.
    fn load(files: &[(&str, &str)]) -> Result<Vec<String>, String> {
        let dir = tempfile::tempdir().unwrap();
        for (name, contents) in files {
            std::fs::write(dir.path().join(name), contents).unwrap();
        }
        let prefix = format!("{}/", dir.path().display());
        let tests = folder(dir.path(), &Doubling);
        let tests = tests.map_err(|error| error.to_string().replace(&prefix, ""))?;
        let describe = |test: &Test| {
            let input = String::from_utf8(test.input.read().unwrap().to_vec()).unwrap();
            let answer = String::from_utf8(test.answer.read().unwrap().to_vec()).unwrap();
            format!("{} {} {input:?} {answer:?}", tests.group_of(test).name, test.name)
        };
        Ok(tests.all().iter().map(describe).collect())
    }

    #[test]
    fn tests_are_cleaned_answered_and_in_natural_order() {
        let loaded = load(&[("10.in", "5\n"), ("2.in", " 3\r\n"), ("2.out", "\u{a0}6")]);
        assert_eq!(loaded.unwrap(), [r#"tests 2 "3\n" "6\n""#, r#"tests 10 "5\n" "10\n""#]);
    }

    #[test]
    fn a_wrong_answer_file_is_refused() {
        let error = load(&[("1.in", "3\n"), ("1.ans", "7\n")]).unwrap_err();
        let reason = "the solver disagrees with this answer: line 1: it has 7, the answer is 6";
        assert_eq!(error, format!("1.ans: {reason}"));
    }

    #[test]
    fn an_input_with_no_answer_is_named() {
        assert_eq!(load(&[("1.in", "x")]).unwrap_err(), "1.in: it is no number");
    }
}
