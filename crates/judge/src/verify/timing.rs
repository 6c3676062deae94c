//! What solutions' times say: of the time limit, and against an earlier run.

use std::time::Duration;

use fewest_problem::{Verdict, format_duration};

use crate::{Check, Outcome, SolutionResult, Status, Verification};

/// A limit should be this many times the slowest accepted solution, to survive other machines.
const HEADROOM: u64 = 2;
/// A slow-down is real if it passes this ratio and this many milliseconds, and a few more a test.
const SLOWER: f64 = 1.5;
const NOISE_MS: u64 = 100;
const NOISE_PER_TEST_MS: u64 = 3;

fn shown(millis: u64) -> String {
    format_duration(Duration::from_millis(millis))
}

pub(super) fn advise(solutions: &[Outcome]) -> Option<String> {
    let expecting = |verdict| {
        solutions
            .iter()
            .filter(move |it| it.expected == verdict && !it.result.tests.is_empty())
            .map(|it| &it.result)
    };
    let slowest = expecting(Verdict::Accepted).max_by_key(|it| it.max_cpu_ms())?;
    let (needed, limit) = (slowest.max_cpu_ms(), slowest.time_limit_ms);
    let mut round = [100, 200, 500].into_iter().chain((1..).map(|seconds| seconds * 1000));
    let least = round.find(|&it| it >= HEADROOM * needed)?;
    let facts = format!("the slowest accepted solution takes {}", shown(needed));
    let too_slow = expecting(Verdict::TimeLimit)
        .map(SolutionResult::max_cpu_ms)
        .filter(|&it| it > limit / 2 || it > needed)
        .min();
    let (facts, most) = match too_slow {
        Some(millis) => (
            format!("{facts}, and the fastest too-slow one {} or more", shown(millis)),
            Some(millis * 2 / 3 / 100 * 100),
        ),
        None => (facts, None),
    };
    let range = match most {
        Some(most) if most < least => {
            return Some(format!("{facts}: no time limit parts them safely"));
        }
        Some(most) => format!("from {} to {}", shown(least), shown(most)),
        None => format!("of {} or more", shown(least)),
    };
    let fits = limit >= HEADROOM * needed && most.is_none_or(|most| limit <= most);
    Some(format!(
        "{facts}: a time limit {range} suits, and {} {}",
        shown(limit),
        if fits { "is one" } else { "does not" }
    ))
}

impl Verification {
    /// Adds a check that no verdict has changed and nothing is really slower since `earlier`.
    pub fn compare_with(&mut self, earlier: Option<&Self>) {
        let mut changes = Vec::new();
        for now in self.solutions.iter().map(|it| &it.result) {
            let mut before = earlier.iter().flat_map(|it| &it.solutions).map(|it| &it.result);
            changes.extend(
                before
                    .find(|it| it.solution == now.solution)
                    .into_iter()
                    .flat_map(|then| differences(then, now)),
            );
        }
        let (status, message) = match earlier {
            None => (Status::Skipped, "it does not have this problem".to_owned()),
            Some(_) if changes.is_empty() => {
                (Status::Passed, "the same verdicts, and nothing is slower".to_owned())
            }
            Some(_) => (Status::Failed, changes.join("\n")),
        };
        self.ok &= status != Status::Failed;
        self.checks.push(Check { name: "baseline".into(), status, message });
    }
}

fn differences(then: &SolutionResult, now: &SolutionResult) -> Vec<String> {
    let name = &now.solution;
    let changed = |group: &crate::GroupResult| {
        let before =
            then.groups.iter().find(|it| it.name == group.name && it.verdict != group.verdict)?;
        Some(format!(
            "{name}: group {} changed from {} to {}",
            group.name, before.verdict, group.verdict
        ))
    };
    let mut found: Vec<_> = now.groups.iter().filter_map(changed).collect();
    let passed = |result: &SolutionResult| -> std::collections::HashMap<String, u64> {
        result
            .tests
            .iter()
            .filter(|it| it.verdict == Verdict::Accepted)
            .map(|it| (it.name.clone(), it.cpu_ms))
            .collect()
    };
    let earlier = passed(then);
    let pairs: Vec<_> = passed(now)
        .into_iter()
        .filter_map(|(test, millis)| Some((*earlier.get(&test)?, millis)))
        .collect();
    let (before, after) =
        pairs.iter().fold((0u64, 0u64), |sum, it| (sum.0.saturating_add(it.0), sum.1 + it.1));
    if after as f64 > SLOWER * before as f64
        && after > before + NOISE_MS + NOISE_PER_TEST_MS * pairs.len() as u64
    {
        found.push(format!(
            "{name}: slower, from {} to {} over {} tests",
            shown(before),
            shown(after),
            pairs.len()
        ));
    }
    found
}
