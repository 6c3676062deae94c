//! One page, built up from sections.

use std::time::Duration;

use askama::Template;
use fewest_files::{FileError, printable};
use fewest_judge::{SolutionResult, Verification};
use fewest_locale::Locale;
use fewest_problem::{Problem, Statement};
use fewest_task::{Audit, DistanceChart, Proof, TestSet};

use crate::ranking::{Place, Ranking};
use crate::sections::audit::AuditSection;
use crate::sections::distance_chart::ChartSection;
use crate::sections::layers::LayersSection;
use crate::sections::pass_rates::{PassRates, PassRatesSection};
use crate::sections::purposes::PurposesSection;
use crate::sections::ranking::{RankingSection, StandingSection};
use crate::sections::remarks::{Emphasis, RemarksSection};
use crate::sections::solutions::SolutionsSection;
use crate::sections::source::SourceSection;
use crate::sections::state_count::{StateCount, StateCountSection};
use crate::sections::verification::ChecksSection;
use crate::statement::{Sample, StatementSection};
use crate::text::has_mark;

/// What `page.html` has near its start, and how near.
const MARK: &str = r#"<meta name="generator" content="fewest">"#;
const MARK_WITHIN_BYTES: usize = 512;

/// An HTML page that needs no other file, in light and dark. It displays as its HTML.
///
/// Each method that takes `&mut self` adds a section at the end.
#[derive(Template)]
#[template(path = "page.html")]
pub struct Page {
    title: String,
    subtitle: String,
    /// The code of the language that it is written in.
    language: String,
    locale: Locale,
    /// The finished HTML of each section.
    sections: Vec<String>,
}

/// Whether fewest wrote this page, and so may replace it.
pub fn is_page(contents: &[u8]) -> bool {
    has_mark(contents, MARK, MARK_WITHIN_BYTES)
}

impl Page {
    /// A page in English, with no sections yet.
    pub fn new(title: &str, subtitle: &str) -> Self {
        Self {
            title: printable(title),
            subtitle: printable(subtitle),
            language: Locale::English.code().into(),
            locale: Locale::English,
            sections: Vec::new(),
        }
    }

    /// Has the sections that are added from now on speak this language. Titles and lines that
    /// the caller gives are shown as they are.
    pub fn in_locale(self, locale: Locale) -> Self {
        Self { language: locale.code().into(), locale, ..self }
    }

    /// A statement with the problem's limits, and with every test of `samples`.
    pub fn of_statement(
        problem: &Problem,
        statement: &Statement,
        samples: &TestSet,
    ) -> Result<Self, FileError> {
        let mut shown = Vec::new();
        for test in samples.all() {
            shown.push(Sample::new(&test.input.read()?, &test.answer.read()?));
        }
        Ok(Self::of_statement_with(problem, statement, shown))
    }

    /// As [`of_statement`](Self::of_statement), for samples that have been read.
    pub(crate) fn of_statement_with(
        problem: &Problem,
        statement: &Statement,
        samples: Vec<Sample>,
    ) -> Self {
        let language = &statement.language;
        let mut page = Self::new(
            problem.title.get(language),
            &problem.describe_limits(language, str::to_owned),
        );
        page.language.clone_from(language);
        page.add(StatementSection::new(statement, &problem.dir, samples));
        page
    }

    /// A heading with some lines of text.
    pub fn remarks(&mut self, title: &str, lines: &[String]) -> &mut Self {
        self.add(RemarksSection::new(Emphasis::Quiet, title, lines, self.locale))
    }

    /// As [`remarks`](Self::remarks), for what the reader has to act on.
    pub fn attention(&mut self, title: &str, lines: &[String]) -> &mut Self {
        self.add(RemarksSection::new(Emphasis::Urgent, title, lines, self.locale))
    }

    /// The result of the whole page in a few words, and a line for each thing that failed.
    pub fn outcome(&mut self, is_good: bool, result: &str, failures: &[String]) -> &mut Self {
        self.add(RemarksSection::new(Emphasis::Outcome { is_good }, result, failures, self.locale))
    }

    /// The grid of verdicts and scores, then each solution's times and its first failure.
    pub fn solutions(&mut self, results: &[SolutionResult]) -> &mut Self {
        self.add(SolutionsSection::new(results, self.locale).with_scores())
    }

    /// An entrant's result on the problem with this title, with every failure, and the workers that judged it.
    pub fn submission(
        &mut self,
        title: &str,
        result: &SolutionResult,
        judged_by: &[String],
    ) -> &mut Self {
        let credit = |worker| self.locale.say(format!("Judged by {worker}"));
        let credits: Vec<_> = judged_by.iter().map(credit).collect();
        let section =
            SolutionsSection::new([result], self.locale).with_scores().with_every_failure();
        self.remarks(title, &credits).add(section)
    }

    /// The text of a source file, folded.
    pub fn source(&mut self, name: &str, text: &str) -> &mut Self {
        self.add(SourceSection::new(name, text, self.locale))
    }

    /// One problem's checks and solutions. Scores are shown only if they are exact and tell
    /// more than the verdicts.
    pub fn verification(&mut self, verification: &Verification) -> &mut Self {
        let results = verification.solutions.iter().map(|outcome| &outcome.result);
        let section = SolutionsSection::new(results, self.locale);
        self.add(ChecksSection::new(verification, self.locale));
        self.add(if verification.has_informative_scores() {
            section.with_scores()
        } else {
            section
        })
    }

    /// Bars for the problem's states and the tests' cases at each distance.
    pub fn distance_chart(&mut self, chart: &DistanceChart) -> &mut Self {
        self.add(ChartSection::new(chart, self.locale))
    }

    /// How many states can be solved and why, with the solution of a `hardest` one.
    pub fn state_count(&mut self, count: &StateCount, hardest: Option<&Proof>) -> &mut Self {
        self.add(StateCountSection::new(count, hardest, self.locale))
    }

    /// The best path of one case if it is known, and then bars for its states. Each row of those
    /// has a distance, or a range of them, and a count.
    pub fn case_layers(&mut self, rows: &[(String, u64)], proof: Option<&Proof>) -> &mut Self {
        self.add(LayersSection::new(rows, proof, self.locale))
    }

    /// The known mistakes, whether the tests catch each, and a case that exposes it.
    pub fn audit(&mut self, audit: &Audit) -> &mut Self {
        self.add(AuditSection::new(audit, None, self.locale))
    }

    /// As [`audit`](Self::audit), and says whether a plain search would keep to `time_limit`.
    pub fn audit_within(&mut self, audit: &Audit, time_limit: Duration) -> &mut Self {
        self.add(AuditSection::new(audit, Some(time_limit), self.locale))
    }

    /// What each of the tests is for, as far as that is known.
    pub fn purposes(&mut self, tests: &TestSet) -> &mut Self {
        let rows = tests
            .all()
            .iter()
            .map(|test| (&*test.name, &*tests.group_of(test).name, test.purpose.as_deref()));
        self.add(PurposesSection::new(rows, self.locale))
    }

    /// A contest's table of scores.
    pub fn ranking(&mut self, ranking: &Ranking) -> &mut Self {
        self.add(RankingSection::new(ranking, self.locale))
    }

    /// The total, the rank and the scores of the entrant at `place` in `ranking`.
    pub fn standing(&mut self, place: &Place, ranking: &Ranking) -> &mut Self {
        self.add(StandingSection::new(place, ranking, self.locale))
    }

    /// How many of a contest's submissions passed each test.
    pub fn pass_rates(&mut self, problems: &[PassRates]) -> &mut Self {
        self.add(PassRatesSection::new(problems, self.locale))
    }

    fn add(&mut self, section: impl Template) -> &mut Self {
        self.sections.push(section.to_string());
        self
    }
}

#[cfg(test)]
mod tests {
    use fewest_task::{Counterexample, Frame, Mutant};

    use super::*;
    use crate::fixtures::{failed_verification, wrong_solution};
    use crate::ranking::{Cell, Row};

    const HOSTILE: &str = "<q>\u{1b}\u{202e}";
    const SHOWN: &str = "&#60;q&#62;\\x1b\\u{202e}";

    fn hostile_proof() -> Proof {
        let frame = Frame { label: HOSTILE.into(), rows: vec![vec![HOSTILE.into()]] };
        Proof { frames: vec![frame], distance: None, goal: None, reason: Some(HOSTILE.into()) }
    }

    /// Asserts that the page shows the hostile text `times` times, and never as it was written.
    fn assert_shown(page: &Page, times: usize) {
        let html = page.to_string();
        assert_eq!(html.matches(SHOWN).count(), times, "{html}");
        assert!(!html.contains("<q>") && !html.contains(['\u{1b}', '\u{202e}']), "{html}");
    }

    fn blank() -> Page {
        Page::new("", "")
    }

    #[test]
    fn titles_and_remarks_are_escaped() {
        // The title is in the head and in the heading.
        assert_shown(&Page::new(HOSTILE, HOSTILE), 3);
        assert_shown(blank().remarks(HOSTILE, &[HOSTILE.into()]), 2);
    }

    #[test]
    fn results_are_escaped() {
        // The solution's name twice, the test's name three times, and once each its group, its
        // message, its standard error and what it printed.
        assert_shown(blank().solutions(&[wrong_solution(HOSTILE)]), 9);
        // Besides those: the problem, a check's message, and a surprise with the solution's name.
        assert_shown(blank().verification(&failed_verification(HOSTILE)), 13);
    }

    #[test]
    fn proofs_and_audits_are_escaped() {
        let count =
            StateCount::new(2, HOSTILE).with_reachable(1, HOSTILE).without_distances(HOSTILE);
        assert_shown(blank().state_count(&count, Some(&hostile_proof())), 6);

        let mutant = Mutant {
            consequence: None,
            cases_untried: 0,
            name: HOSTILE.into(),
            differs_on: 1,
            caught: true,
            equivalent: false,
            caught_by: vec![HOSTILE.into()],
            witness: Some(Counterexample { proof: Some(hostile_proof()), ..Default::default() }),
        };
        let audit = Audit {
            cases_compared: 1,
            exhaustive: true,
            mutants: vec![mutant],
            plain_search: Vec::new(),
        };
        assert_shown(blank().audit(&audit), 5);
    }

    #[test]
    fn a_ranking_is_escaped() {
        let row = Row::new(HOSTILE, "a.html")
            .with_cells(vec![Cell::Missing])
            .with_notes(vec![HOSTILE.into()]);
        assert_shown(blank().ranking(&Ranking::new(vec![HOSTILE.into()], vec![row])), 4);
    }

    #[test]
    fn a_page_is_known_by_a_mark_near_its_start() {
        let html = blank().to_string();
        assert!(is_page(html.as_bytes()));
        assert!(!is_page(format!("{}{html}", " ".repeat(MARK_WITHIN_BYTES)).as_bytes()));
    }
}
