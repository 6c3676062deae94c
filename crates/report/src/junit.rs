//! `verify`'s findings in the XML that CI systems read.

use askama::Template;
use fewest_files::printable;
use fewest_judge::{Status, Verification};
use fewest_problem::Verdict;

const MARK: &str = r#"<testsuites name="fewest verify""#;

#[derive(Template)]
#[template(path = "junit.xml")]
struct Report {
    suites: Vec<Suite>,
}

struct Suite {
    name: String,
    cases: Vec<Case>,
}

struct Case {
    name: String,
    seconds: f64,
    /// `failure`, `error` or `skipped`, and the message.
    outcome: Option<(&'static str, String)>,
}

impl Suite {
    fn count(&self, element: &str) -> usize {
        self.cases
            .iter()
            .filter(|case| case.outcome.as_ref().is_some_and(|it| it.0 == element))
            .count()
    }
}

/// Whether fewest wrote this report, and so may replace it.
pub fn is_junit(contents: &[u8]) -> bool {
    String::from_utf8_lossy(&contents[..contents.len().min(256)]).contains(MARK)
}

/// A suite for each problem, with a case for each check and solution. `broken` names the problems
/// that could not be verified at all, each with its error.
pub fn junit(verifications: &[Verification], broken: &[(String, String)]) -> String {
    // XML cannot hold control characters, even escaped.
    let case = |name: &str, millis: u64, outcome: Option<(&'static str, String)>| Case {
        name: printable(name),
        seconds: millis as f64 / 1000.0,
        outcome: outcome.map(|(element, message)| (element, printable(message))),
    };
    let suite = |verification: &Verification| {
        let checks = verification.checks.iter().map(|check| {
            let element = [(Status::Failed, "failure"), (Status::Skipped, "skipped")]
                .into_iter()
                .find(|it| it.0 == check.status);
            case(&check.name, 0, element.map(|it| (it.1, check.message.clone())))
        });
        let solutions = verification.solutions.iter().map(|it| {
            let detail = it.result.decisive_test().map_or(it.result.message.clone(), |test| {
                format!("test {}: {}", test.name, test.message)
            });
            let element =
                if it.result.verdict == Verdict::JudgeError { "error" } else { "failure" };
            let outcome = (!it.surprises.is_empty())
                .then(|| (element, format!("{}\n{detail}", it.surprises.join("; "))));
            case(&it.result.solution, it.result.tests.iter().map(|test| test.cpu_ms).sum(), outcome)
        });
        Suite { name: printable(&verification.problem), cases: checks.chain(solutions).collect() }
    };
    let unread = |(name, error): &(String, String)| Suite {
        name: printable(name),
        cases: vec![case("definition", 0, Some(("error", error.clone())))],
    };
    Report { suites: verifications.iter().map(suite).chain(broken.iter().map(unread)).collect() }
        .to_string()
        + "\n"
}
