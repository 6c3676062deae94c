//! Verdicts, and what a student needs to see after a failure.

use std::collections::HashMap;

use anstyle::Style;
use fewest_app::{CompileFailure, GroupResult, SolutionResult, TestResult};
use fewest_files::{counted, grouped, printable};
use fewest_task::{Counterexample, Fraction, Frame, Verdict, format_bytes};

use crate::show::boards;
use crate::show::layout::{MARGIN, indent, wrap};
use crate::show::style::{BAD, BOLD, DIM, GOOD, WARNING, paint};
use crate::show::table::Table;
use crate::wording::say;

/// A group with more tests than this is summed up, and not drawn test by test.
const MAX_MARKS: usize = 40;
/// An input is quoted only if it has at most this many lines.
pub const MAX_INPUT_LINES: usize = 40;
/// It must also be shorter than this many bytes.
const INPUT_BYTES_LIMIT: usize = 4000;

fn style_of(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Accepted => GOOD,
        Verdict::TimeLimit | Verdict::MemoryLimit | Verdict::OutputLimit | Verdict::JudgeError => {
            WARNING
        }
        _ => BAD,
    }
}

/// The verdict's code in its colour.
pub fn verdict(verdict: Verdict) -> String {
    paint(style_of(verdict), verdict)
}

/// A CPU time, as in `12 ms`.
pub fn time(cpu_ms: u64) -> String {
    format!("{cpu_ms} ms")
}

/// An amount of memory, in a unit that suits it.
pub fn memory(memory_kib: u64) -> String {
    format_bytes(memory_kib << 10)
}

/// Where a test went wrong, as in `test 07, case 2 of 100`.
/// It is empty for a test that has no name and only one case.
pub fn place(test: &TestResult) -> String {
    let mut parts = Vec::new();
    if let Some(number) = test.name.strip_prefix("sample/") {
        parts.push(say(format!("sample {number}")));
    } else if !test.name.is_empty() {
        parts.push(say(format!("test {}", test.name)));
    }
    if let Some(counterexample) = &test.counterexample
        && let Some((number, count)) = counterexample.case
        && count > 1
    {
        parts.push(say(format!("case {} of {}", grouped(number), grouped(count))));
    }
    parts.join(", ")
}

/// The message of a failed test, with its boards, its difference and its standard error. A board
/// of tiles is its own input, but a case with rules is more than its state, so that is quoted too.
pub fn failure(test: &TestResult) -> String {
    let is_drawn_as_text = |example: &&Counterexample| {
        example.proof.as_ref().is_some_and(|proof| proof.frames.iter().all(Frame::is_text))
    };
    let example = test.counterexample.as_ref().filter(is_drawn_as_text);
    failure_with(test, example.and_then(|example| short_input(&example.input)))
}

/// As [`failure`], for a caller that quotes the input itself.
pub fn failure_without_input(test: &TestResult) -> String {
    failure_with(test, None)
}

/// An input under a heading, unless it is too long to be read. It is escaped here.
pub fn short_input(input: &str) -> Option<String> {
    let input = printable(input);
    let is_short = input.lines().count() <= MAX_INPUT_LINES && input.len() < INPUT_BYTES_LIMIT;
    (is_short && !input.is_empty())
        .then(|| format!("  {}\n{}", paint(DIM, say("input:")), indent(&input, 2 * MARGIN)))
}

fn failure_with(test: &TestResult, input: Option<String>) -> String {
    // A message of several lines holds a compiler's log, whose lines must stay as they are.
    let lay_out = if test.message.contains('\n') { indent } else { wrap };
    let mut paragraphs = vec![lay_out(&say(&test.message), MARGIN)];
    if let Some(earned) = test.partial_score() {
        paragraphs.push(wrap(&say(format!("this test earns {earned}")), MARGIN));
    }
    paragraphs.extend(input);
    if let Some(counterexample) = &test.counterexample {
        if !counterexample.attempt.is_empty() {
            let attempt = boards::sequence(&counterexample.attempt);
            paragraphs.push(format!("  {}\n\n{attempt}", say("your moves:")));
        }
        if let Some(proof) = &counterexample.proof {
            if !counterexample.attempt.is_empty() {
                paragraphs.push(indent(&say("a shortest solution:"), MARGIN));
            }
            paragraphs.push(boards::proof(proof));
        }
    }
    if !test.diff.is_empty() {
        paragraphs.push(diff(&test.diff));
    }
    if !test.stderr.is_empty() {
        let heading = paint(DIM, say("standard error:"));
        paragraphs.push(format!("  {heading}\n{}", indent(&test.stderr, 2 * MARGIN)));
    }
    paragraphs.join("\n")
}

/// The lines of a difference under a legend, with the expected ones in green.
fn diff(lines: &[String]) -> String {
    let mut painted = vec![paint(DIM, say("- expected, + printed"))];
    for line in lines {
        painted.push(match line.chars().next() {
            Some('-') => paint(GOOD, line),
            Some('+') => paint(BAD, line),
            _ => line.clone(),
        });
    }
    indent(&painted.join("\n"), MARGIN)
}

/// The verdict CE and the compiler's log, with no line break at the end.
pub fn compile_failure(failure: &CompileFailure) -> String {
    let verdict = verdict(Verdict::CompileError);
    let mut paragraphs =
        vec![format!("{verdict}  {}\n", failure.solution), indent(&say(&failure.log), MARGIN)];
    paragraphs.extend(hints(&failure.hints));
    paragraphs.join("\n").trim_end().to_owned()
}

/// A paragraph for each hint.
fn hints(hints: &[String]) -> impl Iterator<Item = String> {
    hints.iter().map(|hint| wrap(&say(format!("Hint: {hint}.")), MARGIN))
}

/// How much of a solution's result is shown.
#[derive(Clone, Copy, Default)]
pub struct Detail {
    pub lists_every_test: bool,
    /// Whether its first failure is on the screen already.
    pub is_explained: bool,
}

/// A solution's first failure, from a result that has only that test.
pub fn early_failure(result: &SolutionResult) -> String {
    let Some(test) = result.tests.first() else { return String::new() };
    let name = paint(BOLD, &result.solution);
    let remark = paint(DIM, say("first failure"));
    let mut paragraphs =
        vec![format!("{}  {name}  {}  {remark}\n", verdict(test.verdict), place(test))];
    paragraphs.push(failure(test));
    paragraphs.extend(hints(&result.hints));
    paragraphs.push(format!(
        "  {}\n",
        paint(DIM, say("judging goes on; with --fail-fast, no later test is started"))
    ));
    paragraphs.join("\n")
}

/// A solution's headline, its first failure, and its groups.
pub fn solution(result: &SolutionResult, detail: Detail) -> String {
    let mut paragraphs = vec![headline(result)];
    if !result.message.is_empty() {
        paragraphs.push(indent(&say(&result.message), MARGIN));
    }
    paragraphs.extend(result.test_to_explain().filter(|_| !detail.is_explained).map(failure));
    paragraphs.extend(hints(&result.hints));
    if let Some(debug) = &result.debug {
        let code = debug.code().map(|code| indent(&paint(BOLD, code), 2 * MARGIN));
        paragraphs.push(indent(&say(debug.summary()), MARGIN) + &code.unwrap_or_default());
    }
    if let Some(diagnosis) = &result.diagnosis {
        paragraphs.push(wrap(&say(diagnosis), MARGIN));
    }
    if !result.tests.is_empty() {
        if detail.lists_every_test {
            paragraphs.push(indent(&test_table(&result.tests), MARGIN));
        }
        paragraphs.push(indent(&group_table(result), MARGIN));
    }
    paragraphs.join("\n")
}

fn headline(result: &SolutionResult) -> String {
    let detail = match result.test_to_explain() {
        Some(test) => place(test),
        None if result.tests.is_empty() => result.language.clone(),
        None => format!("{}, {}", time(result.max_cpu_ms()), memory(result.max_memory_kib())),
    };
    let name = paint(BOLD, &result.solution);
    // The points of some tests would pass for a score.
    let score = match result.tests_not_run {
        0 => paint(BOLD, format!("{}/{}", result.score, result.max_score)),
        left_out => paint(DIM, say(format!("{} not run", counted(left_out, "test")))),
    };
    format!("{}  {name}  {detail}  {score}\n", verdict(result.verdict))
}

fn test_table(tests: &[TestResult]) -> String {
    let mut table = Table::default().align_right([3, 4]);
    for test in tests {
        table.add_row([
            test.name.clone(),
            test.group.clone(),
            verdict(test.verdict),
            time(test.cpu_ms),
            memory(test.memory_kib),
            test.partial_score().map(say).unwrap_or_default(),
        ]);
    }
    table.render()
}

/// A row for each group, with a subgroup's name indented below that of its parent.
fn group_table(result: &SolutionResult) -> String {
    let mut table = Table::default().align_right([2, 3, 4]);
    let mut tests_by_group = HashMap::<&str, Vec<_>>::new();
    for test in &result.tests {
        tests_by_group.entry(&test.group).or_default().push(test);
    }
    for (group, depth) in result.groups_with_depths() {
        let tests = tests_by_group.remove(group.name.as_str()).unwrap_or_default();
        let slowest = tests.iter().map(|test| test.cpu_ms).max();
        let largest = tests.iter().map(|test| test.memory_kib).max();
        let mut outcome = marks(&tests);
        if let Some(remark) = group.remark().map(say) {
            outcome = format!("{outcome}  {remark}").trim_start().to_owned();
        }
        table.add_row([
            format!("{}{}", "  ".repeat(depth), group.name),
            verdict(group.verdict),
            if result.tests_not_run == 0 { group_score(group) } else { String::new() },
            slowest.map(time).unwrap_or_default(),
            largest.map(memory).unwrap_or_default(),
            outcome,
        ]);
    }
    table.render()
}

/// The points earned out of those possible, or nothing for a group that is worth none.
fn group_score(group: &GroupResult) -> String {
    if group.max_score != 0.0 || group.score != 0.0 {
        format!("{}/{}", group.score, group.max_score)
    } else {
        String::new()
    }
}

/// The mark of each test, or a count of those that passed if there are too many.
fn marks(tests: &[&TestResult]) -> String {
    if tests.len() > MAX_MARKS {
        let passed = tests.iter().filter(|test| test.verdict == Verdict::Accepted).count();
        return say(format!("{passed} of {} passed", counted(tests.len(), "test")));
    }
    let mut marks = String::new();
    for test in tests {
        let style = if test.fraction() < Fraction::FULL && test.is_partly_scored() {
            WARNING
        } else {
            style_of(test.verdict)
        };
        marks += &paint(style, test.symbol());
    }
    marks
}

#[cfg(test)]
mod tests {
    use console::strip_ansi_codes;
    use fewest_task::Judgement;

    use super::*;

    fn wrong_in(name: &str, case: (usize, usize)) -> TestResult {
        let counterexample = Counterexample { case: Some(case), ..Counterexample::default() };
        let judgement = Judgement::wrong("no").with_counterexample(counterexample);
        let mut test = TestResult::from_judgement(judgement);
        test.name = name.into();
        test
    }

    #[test]
    fn a_place_names_the_case_only_if_there_are_several() {
        assert_eq!(place(&wrong_in("07", (2, 1000))), "test 07, case 2 of 1,000");
        assert_eq!(place(&wrong_in("sample/1", (1, 1))), "sample 1");
        assert_eq!(place(&wrong_in("", (3, 4))), "case 3 of 4");
    }

    #[test]
    fn a_large_group_is_summed_up() {
        let right = TestResult::from_judgement(Judgement::accepted());
        let wrong = wrong_in("02", (1, 1));
        assert_eq!(strip_ansi_codes(&marks(&[&right, &wrong])), "✓W");
        let half = TestResult::from_judgement(Judgement::partial(Fraction::new(0.5).unwrap(), ""));
        assert_eq!(strip_ansi_codes(&marks(&[&half])), "P");
        let mut many = vec![&right; MAX_MARKS];
        many.push(&wrong);
        assert_eq!(marks(&many), "40 of 41 tests passed");
    }
}
