//! What `verify` found, in the XML that CI systems read.

use std::time::Duration;

use fewest_files::printable;
use fewest_judge::{Check, Outcome, Status, Verification};
use fewest_task::{Escape, Verdict};
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use crate::text::has_mark;

const REPORT_NAME: &str = "fewest verify";
/// A report is known by its name, which is this near its start.
const MARK_WITHIN_BYTES: usize = 256;

/// A JUnit report with a suite for each problem. It holds no dates, so the same results give the
/// same bytes.
#[derive(Clone, Debug, Default)]
pub struct JunitReport {
    verified: Vec<TestSuite>,
    broken: Vec<TestSuite>,
}

/// Whether some version of fewest wrote this report, and so may replace it.
pub fn is_junit(contents: &[u8]) -> bool {
    has_mark(contents, &format!(r#"<testsuites name="{REPORT_NAME}""#), MARK_WITHIN_BYTES)
}

impl JunitReport {
    /// A report on no problems.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a problem's suite, with a case for each of its checks and each of its solutions.
    pub fn add_verification(&mut self, verification: &Verification) -> &mut Self {
        let verification = verification.escaped();
        let checks = verification.checks.iter().map(case_of_check);
        let solutions = verification.solutions.iter().map(case_of_solution);
        self.verified.push(suite(&verification.problem, checks.chain(solutions)));
        self
    }

    /// Adds a problem that could not be verified at all. Such suites come after all the others.
    pub fn add_broken(&mut self, problem: &str, error: &str) -> &mut Self {
        let status = explained(TestCaseStatus::non_success(NonSuccessKind::Error), error);
        self.broken.push(suite(problem, [case("definition", status, Duration::ZERO)]));
        self
    }

    /// The whole file.
    pub fn to_xml(&self) -> String {
        let mut report = Report::new(REPORT_NAME);
        report.add_test_suites(self.verified.iter().chain(&self.broken).cloned());
        report.to_string().expect("writing text to memory cannot fail")
    }
}

/// A problem's suite. CI systems group cases by class, so each gets the problem as its class.
fn suite(problem: &str, cases: impl IntoIterator<Item = TestCase>) -> TestSuite {
    let name = xml_text(problem);
    let mut suite = TestSuite::new(&name);
    for mut case in cases {
        case.set_classname(&name);
        suite.add_test_case(case);
    }
    suite
}

fn case_of_check(check: &Check) -> TestCase {
    let status = match check.status {
        Status::Passed => TestCaseStatus::success(),
        Status::Skipped => explained(TestCaseStatus::skipped(), &check.message),
        Status::Failed => {
            explained(TestCaseStatus::non_success(NonSuccessKind::Failure), &check.message)
        }
    };
    case(&check.name, status, Duration::ZERO)
}

/// A case that passes if the solution did as was expected of it, which may be to fail.
fn case_of_solution(outcome: &Outcome) -> TestCase {
    let result = &outcome.result;
    let time = Duration::from_millis(result.tests.iter().map(|test| test.cpu_ms).sum());
    if outcome.surprises.is_empty() {
        return case(&result.solution, TestCaseStatus::success(), time);
    }
    let kind = match result.verdict {
        Verdict::JudgeError => NonSuccessKind::Error,
        _ => NonSuccessKind::Failure,
    };
    let detail = match result.decisive_test() {
        Some(test) => format!("test {}: {}", test.name, test.message),
        None => result.message.clone(),
    };
    let explanation = format!("{}\n{detail}", outcome.surprises.join("; "));
    case(&result.solution, explained(TestCaseStatus::non_success(kind), &explanation), time)
}

fn case(name: &str, status: TestCaseStatus, time: Duration) -> TestCase {
    let mut case = TestCase::new(xml_text(name), status);
    case.set_time(time);
    case
}

/// Gives `status` the whole `explanation` as its text, and the first line as its message.
fn explained(mut status: TestCaseStatus, explanation: &str) -> TestCaseStatus {
    let explanation = xml_text(explanation);
    status.set_message(explanation.lines().next().unwrap_or_default());
    status.set_description(explanation);
    status
}

/// Text that `quick_junit` will keep whole. It drops control characters, so those are spelled out,
/// and it also drops tabs, so those become spaces.
fn xml_text(text: &str) -> String {
    printable(text).replace('\t', " ")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixtures::failed_verification;

    /// Each element below the root, as its name, the attributes that it has of these, and its text.
    fn outline(report: &JunitReport, attributes: &[&str]) -> Vec<String> {
        let xml = report.to_xml();
        let document = roxmltree::Document::parse(&xml).unwrap();
        let mut lines = Vec::new();
        for element in
            document.root_element().descendants().skip(1).filter(|node| node.is_element())
        {
            let mut parts = vec![element.tag_name().name()];
            parts.extend(attributes.iter().filter_map(|&name| element.attribute(name)));
            parts.extend(element.text().filter(|text| !text.trim().is_empty()));
            lines.push(parts.join("|"));
        }
        lines
    }

    #[test]
    fn checks_and_solutions_are_cases_and_broken_problems_come_last() {
        let mut report = JunitReport::new();
        report.add_broken("q", "no goal\nat line 1").add_verification(&failed_verification("p"));
        let attributes =
            ["classname", "name", "tests", "failures", "errors", "skipped", "time", "message"];
        let expected = [
            "testsuite|p|4|2|0|1",
            "testcase|p|statements|0.000",
            "testcase|p|samples|0.000",
            "skipped|there are none|there are none",
            "testcase|p|tests|0.000",
            "failure|p|p",
            "testcase|p|p|1.500",
            "failure|p|p\ntest p: p",
            "testsuite|q|1|0|1|0",
            "testcase|q|definition|0.000",
            "error|no goal|no goal\nat line 1",
        ];
        assert_eq!(outline(&report, &attributes), expected);
    }

    #[test]
    fn an_expected_failure_passes_and_a_fault_of_the_judge_is_an_error() {
        let mut verification = failed_verification("p");
        verification.checks.clear();
        let mut expected_to_fail = verification.solutions[0].clone();
        expected_to_fail.surprises.clear();
        verification.solutions[0].result.verdict = Verdict::JudgeError;
        verification.solutions.push(expected_to_fail);
        assert_eq!(
            outline(JunitReport::new().add_verification(&verification), &[]),
            ["testsuite", "testcase", "error|p\ntest p: p", "testcase"]
        );
    }

    #[test]
    fn any_text_survives_as_well_formed_xml() {
        let text = "]]><a&\"\u{1b}[31m\t\u{ffff}中";
        let shown = "]]><a&\"\\x1b[31m \\u{ffff}中";
        assert_eq!(
            outline(JunitReport::new().add_broken(text, text), &["classname"]),
            ["testsuite".to_owned(), format!("testcase|{shown}"), format!("error|{shown}")]
        );
    }

    #[test]
    fn its_own_reports_and_those_of_the_first_release_are_recognised() {
        let released = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n\
                        <testsuites name=\"fewest verify\">\n</testsuites>\n";
        assert!(is_junit(released.as_bytes()));
        assert!(is_junit(JunitReport::new().to_xml().as_bytes()));
        assert!(!is_junit(Report::new("nextest-run").to_string().unwrap().as_bytes()));
    }
}
