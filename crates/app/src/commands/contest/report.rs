//! The standings of a contest.

use std::path::Path;

use fewest_contest::Tally;
use fewest_files::on_one_line;
use fewest_report::{Cell, PassRates, Place};
use fewest_task::{Escape, Verdict};
use serde::Serialize;

use crate::commands::contest::changes::ScoreChange;
use crate::commands::contest::review::{IdenticalSources, Review};
use crate::text::{escaped_folder_name, escaped_path, path_text};

/// The standings, and how much work this run did for them.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ContestReport {
    /// The submissions that this run judged. The journal had the results of the others.
    pub judged: usize,
    /// The tests that it had to run for them.
    pub tests_run: usize,
    /// The entrants, best first.
    pub entrants: Vec<RankedEntrant>,
    /// The names of files that lie in nobody's folder.
    pub strays: Vec<String>,
    /// The round's title.
    pub title: String,
    /// What the organiser should look into, with what changes the most scores first.
    pub attention: Vec<String>,
    /// How many submissions passed each test of each problem.
    pub pass_rates: Vec<PassRates>,
    /// The entrants who handed in the same source.
    pub identical: Vec<IdenticalSources>,
    /// The scores that differ from those which were in the output folder before this run.
    pub changes: Vec<ScoreChange>,
    /// The problems' ids, in order. They are keys in the JSON, so escaping leaves them as they are.
    #[serde(skip)]
    pub problems: Vec<String>,
    /// The path of the scoreboard's page.
    #[serde(skip)]
    pub scoreboard: String,
}

/// One row of the standings.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct RankedEntrant {
    /// The place, from 1. Equal totals share one.
    pub rank: usize,
    /// The name of the entrant's folder.
    pub name: String,
    /// The sum of the scores.
    pub total: f64,
    /// A result for each problem, in order.
    #[serde(serialize_with = "by_problem_id")]
    pub problems: Vec<ProblemScore>,
    /// What the organiser should know.
    pub notes: Vec<String>,
}

/// What an entrant earned on one problem.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ProblemScore {
    /// The problem's id.
    #[serde(skip)]
    pub id: String,
    /// The code of a verdict, or a word such as `missing` if nothing was judged.
    pub verdict: &'static str,
    /// The points, unless nothing was judged or the judge failed.
    pub score: Option<f64>,
}

fn by_problem_id<S: serde::Serializer>(
    scores: &[ProblemScore],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_map(scores.iter().map(|score| (&score.id, score)))
}

impl ContestReport {
    pub(super) fn new(
        title: String,
        tally: Tally,
        review: Review,
        changes: Vec<ScoreChange>,
        scoreboard: &Path,
    ) -> Self {
        let places = review.ranking.places().iter();
        Self {
            judged: tally.submissions,
            tests_run: tally.tests,
            entrants: places.map(|place| RankedEntrant::new(place, &review.ids)).collect(),
            strays: review.strays,
            title,
            attention: review.attention,
            pass_rates: review.pass_rates,
            identical: review.identical,
            changes,
            problems: review.ids,
            scoreboard: path_text(scoreboard),
        }
    }

    /// Whether the judge failed on some submission, which then has no score.
    pub fn has_judge_error(&self) -> bool {
        let mut scores = self.entrants.iter().flat_map(|entrant| &entrant.problems);
        scores.any(|score| score.verdict == Verdict::JudgeError.code())
    }
}

impl RankedEntrant {
    fn new(place: &Place, ids: &[String]) -> Self {
        let row = &place.row;
        let cells = ids.iter().zip(&row.cells);
        Self {
            rank: place.rank,
            name: row.name.clone(),
            total: row.total(),
            problems: cells.map(|(id, cell)| ProblemScore::new(id, cell)).collect(),
            notes: row.notes.clone(),
        }
    }
}

impl ProblemScore {
    fn new(id: &str, cell: &Cell) -> Self {
        let id = id.to_owned();
        match *cell {
            Cell::Scored { score, verdict } => {
                Self { id, verdict: verdict.code(), score: Some(score) }
            }
            _ => Self { id, verdict: cell.word().unwrap_or_default(), score: None },
        }
    }
}

impl Escape for ContestReport {
    fn escaped(&self) -> Self {
        Self {
            entrants: self.entrants.escaped(),
            strays: self.strays.iter().map(|name| escaped_folder_name(name)).collect(),
            title: on_one_line(&self.title),
            attention: self.attention.iter().map(on_one_line).collect(),
            pass_rates: self.pass_rates.escaped(),
            identical: self.identical.escaped(),
            changes: self.changes.escaped(),
            problems: self.problems.clone(),
            scoreboard: escaped_path(&self.scoreboard),
            ..*self
        }
    }
}

impl Escape for RankedEntrant {
    fn escaped(&self) -> Self {
        Self {
            name: escaped_folder_name(&self.name),
            problems: self.problems.clone(),
            notes: self.notes.iter().map(on_one_line).collect(),
            ..*self
        }
    }
}

#[cfg(test)]
mod tests {
    use fewest_report::{Ranking, Row};

    use super::*;
    use crate::testing::json;

    fn report_of(cells: Vec<Cell>) -> ContestReport {
        let row = Row::new("new\nline", "page.html").with_cells(cells);
        let ranking = Ranking::new(vec!["z".into(), "a".into()], vec![row]);
        let review = Review {
            ids: vec!["z".into(), "a".into()],
            ranking,
            attention: Vec::new(),
            pass_rates: Vec::new(),
            identical: Vec::new(),
            strays: Vec::new(),
        };
        ContestReport::new(
            String::new(),
            Tally::default(),
            review,
            Vec::new(),
            Path::new("page.html"),
        )
    }

    #[test]
    fn scores_are_keyed_by_problem_in_the_order_of_the_contest() {
        let scored = Cell::Scored { score: 40.0, verdict: Verdict::WrongAnswer };
        let report = report_of(vec![scored, Cell::Missing]);
        assert_eq!(report.entrants[0].name, "new\nline");
        assert!(!report.has_judge_error());
        assert_eq!(
            json(&report.escaped()),
            concat!(
                r#"{"judged":0,"tests_run":0,"entrants":[{"rank":1,"name":"new\\nline","#,
                r#""total":40.0,"problems":{"z":{"verdict":"WA","score":40.0},"#,
                r#""a":{"verdict":"missing","score":null}},"notes":[]}],"strays":[],"#,
                r#""title":"","attention":[],"pass_rates":[],"identical":[],"changes":[]}"#
            )
        );
    }

    #[test]
    fn one_cell_is_enough_for_a_judge_error() {
        assert!(report_of(vec![Cell::Missing, Cell::JudgeError]).has_judge_error());
    }
}
