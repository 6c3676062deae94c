//! The tests of one problem that the submissions cast doubt on.

use std::collections::{HashMap, HashSet};

use fewest_files::{counted, excerpt};
use fewest_judge::SolutionResult;
use fewest_report::{PassRate, PassRates};
use fewest_task::{TestSet, Verdict};

/// So many different sources must give one wrong output before it is suspected of being right.
const LEAST_ALIKE: usize = 3;
const LISTED_CHARACTERS: usize = 80;

/// How the submissions to one problem did on each of its tests.
pub(super) struct TestTally {
    tests: Vec<Counts>,
}

#[derive(Default)]
struct Counts {
    rate: PassRate,
    /// For the hash of each wrong output, the hash of each entrant's source that gave it.
    sources_by_output: HashMap<String, Vec<String>>,
}

impl TestTally {
    pub fn new(tests: &TestSet) -> Self {
        let mut counts = Vec::new();
        for test in tests.all() {
            let mut rate = PassRate::default();
            rate.name.clone_from(&test.name);
            counts.push(Counts { rate, ..Counts::default() });
        }
        Self { tests: counts }
    }

    /// Counts the result of the source with this hash.
    pub fn add(&mut self, result: &SolutionResult, source_hash: &str) {
        let outputs = || result.tests.iter().filter_map(|test| test.output_hash.as_ref());
        // Many entrants print one guess, such as the sample's answer, whatever the input is.
        let is_one_guess =
            outputs().nth(1).is_some() && outputs().collect::<HashSet<_>>().len() == 1;
        for (counts, test) in self.tests.iter_mut().zip(&result.tests) {
            counts.rate.tried += usize::from(test.verdict != Verdict::JudgeError);
            counts.rate.passed += usize::from(test.verdict == Verdict::Accepted);
            if let Some(output) = test.output_hash.clone().filter(|_| !is_one_guess) {
                counts.sources_by_output.entry(output).or_default().push(source_hash.to_owned());
            }
        }
    }

    /// The pass rates, with a flag where more sources agree on a wrong output than on the answer.
    pub fn finish(self, problem: &str) -> PassRates {
        let mut tests = Vec::new();
        for Counts { mut rate, sources_by_output } in self.tests {
            let is_suspect = |sources: &&Vec<String>| {
                let different = sources.iter().collect::<HashSet<_>>().len();
                different >= LEAST_ALIKE && different > rate.passed
            };
            rate.answered_alike = sources_by_output.values().filter(is_suspect).map(Vec::len).max();
            tests.push(rate);
        }
        PassRates { problem: problem.to_owned(), tests }
    }
}

/// A line for each kind of doubt about the tests of one problem.
pub(super) fn doubts(PassRates { problem, tests }: &PassRates) -> Vec<String> {
    let names_of = |has_flag: fn(&PassRate) -> bool| {
        let names: Vec<_> =
            tests.iter().filter(|test| has_flag(test)).map(|test| &*test.name).collect();
        let noun = if names.len() == 1 { "test" } else { "tests" };
        (!names.is_empty())
            .then(|| format!("{noun} {}", excerpt(names.join(", "), LISTED_CHARACTERS)))
    };
    let mut doubts = Vec::new();
    if let Some(most) = tests.iter().filter_map(|test| test.answered_alike).max()
        && let Some(names) = names_of(|test| test.answered_alike.is_some())
    {
        let entrants = counted(most, "entrant");
        doubts.push(format!(
            "{problem}: up to {entrants} give the same wrong answer on {names}; check the answer"
        ));
    }
    if tests.len() > 1 && tests.iter().all(PassRate::is_passed_by_nobody) {
        doubts.push(format!("{problem}: nobody passes any test; check its files and its data"));
    } else if let Some(names) =
        names_of(|test| test.is_passed_by_nobody() && test.answered_alike.is_none())
    {
        doubts.push(format!("{problem}: nobody passes {names}"));
    }
    doubts
}

#[cfg(test)]
mod tests {
    use fewest_judge::TestResult;
    use fewest_task::{Group, Scoring, Test, TestData};

    use super::*;

    /// The doubts after each source has given its outputs on three tests. A dot is the answer.
    fn doubts_after(sources: &[(&str, &str)]) -> Vec<String> {
        let empty = || TestData::from_bytes(b"");
        let test = |name: &str| Test::new(name, name.into(), empty(), empty(), Vec::new());
        let mut tests = TestSet::default();
        tests.add_group(Group::new("all", 100.0, Scoring::Sum), ["1", "2", "3"].map(test));
        let mut tally = TestTally::new(&tests);
        for (source, outputs) in sources {
            let mut result = SolutionResult::not_run("", &tests, Verdict::WrongAnswer, "");
            for output in outputs.chars() {
                let verdict = if output == '.' { Verdict::Accepted } else { Verdict::WrongAnswer };
                let mut test = TestResult::new(verdict, String::new());
                test.output_hash = (output != '.').then(|| output.to_string());
                result.tests.push(test);
            }
            tally.add(&result, source);
        }
        doubts(&tally.finish("sum"))
    }

    #[test]
    fn a_wrong_answer_that_different_sources_share_is_flagged() {
        assert_eq!(
            doubts_after(&[("a", ".x."), ("b", ".x."), ("b", ".x."), ("c", ".xy"), ("d", "...")]),
            ["sum: up to 4 entrants give the same wrong answer on test 2; check the answer"]
        );
    }

    #[test]
    fn copies_and_constant_guesses_prove_nothing() {
        let unpassed = ["sum: nobody passes test 2"];
        assert_eq!(doubts_after(&[("a", ".x."), ("a", ".x."), ("a", ".x.")]), unpassed);
        assert_eq!(
            doubts_after(&[("a", "xxx"), ("b", "xxx"), ("c", "xxx"), ("d", ".y.")]),
            unpassed
        );
        assert_eq!(doubts_after(&[("a", "xyz")]), [""; 0]);
    }
}
