//! The standings of a contest.

use std::path::Path;

use fewest_contest::Tally;
use fewest_files::{excerpt, on_one_line};
use fewest_report::{Cell, Place, Ranking};
use fewest_task::{Escape, Verdict};
use serde::Serialize;

use crate::text::{escaped_path, path_text};

/// No real file has a longer name, but escaping can make one longer, and it is then cut.
const MAX_NAME_CHARACTERS: usize = 255;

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
    pub(crate) fn new(
        tally: Tally,
        ids: &[&str],
        ranking: &Ranking,
        strays: &[String],
        scoreboard: &Path,
    ) -> Self {
        Self {
            judged: tally.submissions,
            tests_run: tally.tests,
            entrants: ranking.places().iter().map(|place| RankedEntrant::new(place, ids)).collect(),
            strays: strays.to_vec(),
            problems: ids.iter().map(|id| id.to_string()).collect(),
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
    fn new(place: &Place, ids: &[&str]) -> Self {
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

/// The name of a file or folder among the submissions, escaped and on one line.
pub(crate) fn escaped_folder_name(name: &str) -> String {
    excerpt(name, MAX_NAME_CHARACTERS)
}

impl Escape for ContestReport {
    fn escaped(&self) -> Self {
        Self {
            entrants: self.entrants.escaped(),
            strays: self.strays.iter().map(|name| escaped_folder_name(name)).collect(),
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
    use fewest_report::Row;

    use super::*;
    use crate::testing::json;

    fn report_of(cells: Vec<Cell>) -> ContestReport {
        let row = Row::new("new\nline", "page.html").with_cells(cells);
        let ranking = Ranking::new(vec!["z".into(), "a".into()], vec![row]);
        ContestReport::new(Tally::default(), &["z", "a"], &ranking, &[], Path::new("page.html"))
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
                r#""a":{"verdict":"missing","score":null}},"notes":[]}],"strays":[]}"#
            )
        );
    }

    #[test]
    fn one_cell_is_enough_for_a_judge_error() {
        assert!(report_of(vec![Cell::Missing, Cell::JudgeError]).has_judge_error());
    }
}
