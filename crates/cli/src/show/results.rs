//! Verdicts, and what a student needs after a failure.

use anstyle::Style;
use fewest_judge::{SolutionResult, TestResult};
use fewest_problem::{Verdict, format_bytes};

use super::{boards, counted, grouped, indent, table, wrap};
use crate::terminal::{BAD, BOLD, DIM, GOOD, WARM, paint};

/// Groups with more tests than this are summed up, not drawn test by test.
const MAX_MARKS: usize = 40;

fn style(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Accepted => GOOD,
        Verdict::TimeLimit | Verdict::MemoryLimit | Verdict::OutputLimit | Verdict::JudgeError => {
            WARM
        }
        _ => BAD,
    }
}

pub fn verdict(verdict: Verdict) -> String {
    paint(style(verdict), verdict)
}

pub fn usage(cpu_ms: u64, memory_kib: u64) -> [String; 2] {
    [format!("{cpu_ms} ms"), format_bytes(memory_kib << 10)]
}

/// `test 07, case 2 of 100`.
pub fn place(test: &TestResult) -> String {
    let name = match test.name.strip_prefix("sample/") {
        Some(number) => format!("sample {number}"),
        None if test.name.is_empty() => String::new(),
        None => format!("test {}", test.name),
    };
    let case = test.counterexample.as_ref().and_then(|it| it.case).filter(|(_, count)| *count > 1);
    let case =
        case.map(|(number, count)| format!("case {} of {}", grouped(number), grouped(count)));
    [name].into_iter().chain(case).filter(|it| !it.is_empty()).collect::<Vec<_>>().join(", ")
}

/// The message of a failed test, with its boards, its difference and its standard error.
pub fn failure(test: &TestResult) -> String {
    let mut parts = vec![wrap(&test.message, 2)];
    if let Some(counterexample) = &test.counterexample {
        if !counterexample.attempt.is_empty() {
            parts.push(format!(
                "  your moves:\n\n{}",
                boards::frames(&counterexample.attempt, true)
            ));
            parts.push("  a shortest solution:\n".into());
        }
        parts.extend(counterexample.proof.as_ref().map(boards::proof));
    }
    if !test.diff.is_empty() {
        let line = |line: &String| match line.chars().next() {
            Some('-') => paint(GOOD, line),
            Some('+') => paint(BAD, line),
            _ => line.clone(),
        };
        let lines: Vec<_> = test.diff.iter().map(line).collect();
        parts.push(indent(
            &format!("{}\n{}", paint(DIM, "- expected, + printed"), lines.join("\n")),
            2,
        ));
    }
    if !test.stderr.is_empty() {
        parts.push(format!("  {}\n{}", paint(DIM, "standard error:"), indent(&test.stderr, 4)));
    }
    parts.join("\n")
}

/// A solution's headline, its groups, and its first failure.
pub fn solution(result: &SolutionResult, every_test: bool) -> String {
    let failed = result.decisive_test();
    let detail = match failed {
        Some(test) => place(test),
        None if result.tests.is_empty() => result.language.clone(),
        None => usage(result.max_cpu_ms(), result.max_memory_kib()).join(", "),
    };
    let score = paint(BOLD, format!("{}/{}", result.score, result.max_score));
    let mut parts = vec![format!(
        "{}  {}  {detail}  {score}\n",
        verdict(result.verdict),
        paint(BOLD, &result.solution)
    )];
    parts.extend((!result.message.is_empty()).then(|| indent(&result.message, 2)));
    parts.extend(failed.map(failure));
    parts.extend(result.diagnosis.as_ref().map(|it| wrap(it, 2)));
    if every_test && !result.tests.is_empty() {
        let row = |it: &TestResult| {
            [
                vec![it.name.clone(), it.group.clone(), verdict(it.verdict)],
                usage(it.cpu_ms, it.memory_kib).to_vec(),
            ]
            .concat()
        };
        parts.push(indent(&table(&result.tests.iter().map(row).collect::<Vec<_>>(), &[3, 4]), 2));
    }
    if !result.tests.is_empty() {
        parts.push(indent(&groups(result), 2));
    }
    parts.join("\n")
}

fn groups(result: &SolutionResult) -> String {
    let row = |group: &fewest_judge::GroupResult| {
        let own: Vec<_> = result.tests.iter().filter(|test| test.group == group.name).collect();
        let mark = |test: &&TestResult| {
            paint(
                style(test.verdict),
                if test.verdict == Verdict::Accepted { "✓" } else { &test.verdict.code()[..1] },
            )
        };
        let passed = own.iter().filter(|test| test.verdict == Verdict::Accepted).count();
        let mut marks = if own.len() <= MAX_MARKS {
            own.iter().map(mark).collect()
        } else {
            format!("{passed} of {} passed", counted(own.len(), "test"))
        };
        marks.extend(group.blocked_by.as_ref().map(|it| format!("  needs group {it}")));
        let most = |measure: fn(&TestResult) -> u64| {
            own.iter().map(|test| measure(test)).max().unwrap_or(0)
        };
        let score = if group.max_score > 0.0 {
            format!("{}/{}", group.score, group.max_score)
        } else {
            String::new()
        };
        let [time, memory] = usage(most(|it| it.cpu_ms), most(|it| it.memory_kib));
        vec![group.name.clone(), verdict(group.verdict), score, time, memory, marks]
    };
    table(&result.groups.iter().map(row).collect::<Vec<_>>(), &[2, 3, 4])
}
