//! What the journal's records of one submission add up to.
//!
//! A submission may have several: one for each time that tests were added, and more if the judge
//! failed or a worker's result was delivered twice.

use std::collections::{BTreeSet, HashMap, HashSet};

use fewest_files::excerpt;
use fewest_judge::{SolutionResult, TestResult};
use fewest_task::{Test, TestSet, Verdict};

use crate::record::Record;

/// How much is shown of a worker's name and its compiler's version together.
const CREDIT_CHARACTERS: usize = 200;

/// An entrant's result on one problem.
pub struct Entry {
    /// The result, scored by the problem's present groups.
    pub result: SolutionResult,
    /// The workers that produced it, each with its compiler.
    pub judged_by: Vec<String>,
}

/// The records of one submission, the oldest first.
pub(crate) struct History(pub Vec<Record>);

/// A test's result, and the record that it comes from.
#[derive(Clone, Copy)]
struct KnownTest<'a> {
    record: &'a Record,
    result: &'a TestResult,
}

impl History {
    /// The positions of the tests that have no result yet, or only a judge's error.
    pub fn missing_tests(&self, tests: &TestSet) -> Vec<usize> {
        if self.compile_error().is_some() {
            return Vec::new();
        }
        let known = self.results_by_test_key();
        let mut missing = Vec::new();
        for (position, test) in tests.all().iter().enumerate() {
            let verdict = known.get(test.key().as_str()).map(|known| known.result.verdict);
            if matches!(verdict, None | Some(Verdict::JudgeError)) {
                missing.push(position);
            }
        }
        missing
    }

    /// Whether `record` says anything new. One that was delivered twice does not.
    pub fn learns_from(&self, record: &Record) -> bool {
        let sound: Vec<_> = self.0.iter().filter(|earlier| !earlier.is_fault()).collect();
        let known_keys: HashSet<_> = sound.iter().flat_map(|earlier| &earlier.tests).collect();
        sound.is_empty()
            || record.is_fault()
            || record.tests.iter().any(|key| !known_keys.contains(key))
    }

    /// The result on `tests` of the solution with this name. It is JE unless every test has a
    /// result or the source does not compile, since part of a score must not pass for the whole.
    pub fn entry(&self, solution: &str, tests: &TestSet) -> Entry {
        if let Some(record) = self.compile_error() {
            return entry_without_tests(record, solution, tests);
        }
        let by_key = self.results_by_test_key();
        let known: Option<Vec<_>> =
            tests.all().iter().map(|test| by_key.get(test.key().as_str()).copied()).collect();
        if let Some(known) = &known
            && let Some(last) = known.last()
        {
            return entry_from_tests(last.record, known, solution, tests);
        }
        if known.is_none()
            && let Some(fault) = self.0.iter().rfind(|record| record.is_fault())
        {
            return entry_without_tests(fault, solution, tests);
        }
        let message = "it has not been judged";
        let result = SolutionResult::not_run(solution, tests, Verdict::JudgeError, message);
        Entry { result, judged_by: Vec::new() }
    }

    /// The record of a compile error. The first sound record decides whether the source compiles.
    fn compile_error(&self) -> Option<&Record> {
        let first_sound = self.0.iter().find(|record| !record.is_fault())?;
        (first_sound.result.verdict == Verdict::CompileError).then_some(first_sound)
    }

    /// The result that counts for each test. The first stands, so that a second delivery changes
    /// nothing; only a judge's error gives way to a later result.
    fn results_by_test_key(&self) -> HashMap<&str, KnownTest<'_>> {
        let mut known = HashMap::<&str, KnownTest>::new();
        for record in &self.0 {
            for (key, result) in record.tests.iter().zip(&record.result.tests) {
                let earlier = known.get(key.as_str()).map(|earlier| earlier.result.verdict);
                if matches!(earlier, None | Some(Verdict::JudgeError)) {
                    known.insert(key, KnownTest { record, result });
                }
            }
        }
        known
    }
}

/// The entry of a submission that `record` says does not compile, or could not be judged.
fn entry_without_tests(record: &Record, solution: &str, tests: &TestSet) -> Entry {
    Entry { result: unscored(record, solution, tests), judged_by: credits([record]) }
}

/// The entry of a submission that has a result in `known` for each of `tests`. The language and
/// the compiler are taken from `last`.
fn entry_from_tests(last: &Record, known: &[KnownTest], solution: &str, tests: &TestSet) -> Entry {
    let mut results = Vec::new();
    for (test, known) in tests.all().iter().zip(known) {
        // The test may have been renamed or moved to another group since it was judged.
        results.push(known.result.clone().named_for(test, tests));
    }
    let mut result = unscored(last, solution, tests);
    result.set_results(tests, results);
    let first_failure = known.iter().find(|known| known.result.verdict != Verdict::Accepted);
    result.hints = first_failure.map(|known| known.record.result.hints.clone()).unwrap_or_default();
    // A diagnosis speaks of every case, so it holds only for the very tests that it saw.
    if !last.tests.iter().cloned().eq(tests.all().iter().map(Test::key)) {
        result.diagnosis = None;
    }
    Entry { result, judged_by: credits(known.iter().map(|known| known.record)) }
}

/// The result in `record`, with the present name and groups, and no points.
fn unscored(record: &Record, solution: &str, tests: &TestSet) -> SolutionResult {
    let blank = SolutionResult::not_run(solution, tests, record.result.verdict, "");
    SolutionResult {
        solution: blank.solution,
        score: blank.score,
        max_score: blank.max_score,
        groups: blank.groups,
        ..record.result.clone()
    }
}

/// The worker and the compiler of each of `records`, sorted and without repeats.
fn credits<'a>(records: impl IntoIterator<Item = &'a Record>) -> Vec<String> {
    let mut credits = BTreeSet::new();
    for record in records {
        let credit = format!("{}, {}", record.worker, record.result.compiler);
        credits.insert(excerpt(credit, CREDIT_CHARACTERS));
    }
    credits.into_iter().collect()
}

#[cfg(test)]
mod tests {
    use fewest_task::{Contents, Group, Scoring};

    use super::*;
    use Verdict::{Accepted, CompileError, JudgeError, WrongAnswer};

    /// One group of 100 points, whose tests have these keys.
    fn tests(keys: &[&str]) -> TestSet {
        let test = |key: &&str| {
            let empty = || Contents::Bytes([].into());
            Test::restore(format!("test {key}"), "".into(), empty(), empty(), key.to_string())
        };
        let mut set = TestSet::default();
        set.add_group(Group::new("all", 100.0, Scoring::Sum), keys.iter().map(test));
        set
    }

    fn record(worker: &str, results: &[(&str, Verdict)]) -> Record {
        Record::example("0", worker, results)
    }

    fn verdict_and_score(history: &History, keys: &[&str]) -> (Verdict, f64) {
        let result = history.entry("a.cpp", &tests(keys)).result;
        (result.verdict, result.score)
    }

    #[test]
    fn the_first_result_stands_unless_it_is_the_judges_fault() {
        let history = History(vec![
            record("one", &[("a", WrongAnswer), ("b", JudgeError)]),
            record("two", &[("a", Accepted), ("b", Accepted)]),
        ]);
        assert_eq!(verdict_and_score(&history, &["a", "b"]), (WrongAnswer, 50.0));
        assert_eq!(history.entry("a.cpp", &tests(&["a", "b"])).judged_by, ["one, ", "two, "]);
    }

    #[test]
    fn new_tests_and_faulty_ones_are_missing() {
        let history = History(vec![record("one", &[("a", WrongAnswer), ("b", JudgeError)])]);
        assert_eq!(history.missing_tests(&tests(&["new", "a", "b"])), [0, 2]);
    }

    #[test]
    fn part_of_the_tests_gives_no_score() {
        let history = History(vec![record("one", &[("a", Accepted)])]);
        assert_eq!(verdict_and_score(&history, &["a"]), (Accepted, 100.0));
        assert_eq!(verdict_and_score(&history, &["a", "new"]), (JudgeError, 0.0));
    }

    #[test]
    fn a_compile_error_answers_for_every_test() {
        let mut rejected = record("one", &[]);
        rejected.result.verdict = CompileError;
        let history = History(vec![Record::fault("zero", "0", "no compiler"), rejected]);
        assert_eq!(history.missing_tests(&tests(&["a"])), [0; 0]);
        assert_eq!(verdict_and_score(&history, &["a"]), (CompileError, 0.0));
    }

    #[test]
    fn a_diagnosis_is_dropped_when_the_tests_change() {
        let mut diagnosed = record("one", &[("a", WrongAnswer), ("b", Accepted)]);
        diagnosed.result.diagnosis = Some("cut off".into());
        let history = History(vec![diagnosed]);
        let diagnosis = |keys| history.entry("a.cpp", &tests(keys)).result.diagnosis;
        assert_eq!(diagnosis(&["a", "b"]).as_deref(), Some("cut off"));
        assert_eq!(diagnosis(&["a"]), None);
    }

    #[test]
    fn a_second_delivery_is_not_news() {
        let first = record("one", &[("a", Accepted)]);
        assert!(History(Vec::new()).learns_from(&first));
        let history = History(vec![first]);
        assert!(!history.learns_from(&record("two", &[("a", WrongAnswer)])));
        assert!(history.learns_from(&record("two", &[("b", Accepted)])));
    }
}
