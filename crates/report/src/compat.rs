//! What version 0.1.0 offered, as thin wrappers.

#![allow(deprecated)]

use std::collections::BTreeMap;

use askama::Template;
use fewest_check::Analysis;
use fewest_contest::Entry;
use fewest_judge::Verification;
use fewest_locale::Locale;
use fewest_problem::{Problem, Statement};
use fewest_task::{DistanceChart, Proof, Verdict};

use crate::junit::JunitReport;
use crate::page::Page;
use crate::ranking::{Cell, Ranking, Row};
use crate::sections::distance_chart::ChartSection;
use crate::sections::ranking::RankingSection;
use crate::sections::state_count::StateCount;
use crate::statement::Sample;

/// A suite for each problem, with a case for each check and solution. `broken` names the problems
/// that could not be verified at all, each with its error.
#[deprecated(note = "use `JunitReport`")]
pub fn junit(verifications: &[Verification], broken: &[(String, String)]) -> String {
    let mut report = JunitReport::new();
    for verification in verifications {
        report.add_verification(verification);
    }
    for (problem, error) in broken {
        report.add_broken(problem, error);
    }
    report.to_xml()
}

/// One entrant's line.
#[deprecated(note = "use `Row`")]
pub struct Standing {
    /// The entrant.
    pub name: String,
    /// The path of their page, from the scoreboard's.
    pub page: String,
    /// For each problem, the score and verdict, or in a word why there are none.
    pub scores: Vec<Result<(f64, Verdict), &'static str>>,
    /// What the organiser should know.
    pub notes: Vec<String>,
}

impl Standing {
    /// The sum of the scores.
    pub fn total(&self) -> f64 {
        self.to_row().total()
    }

    fn to_row(&self) -> Row {
        let cells = self.scores.iter().map(|&entry| match entry {
            Ok((score, verdict)) => Cell::Scored { score, verdict },
            Err(word) => Cell::Unclear(word),
        });
        Row::new(&self.name, &self.page).with_cells(cells.collect()).with_notes(self.notes.clone())
    }

    fn from_row(row: Row) -> Self {
        let scores = row.cells.iter().map(|&cell| match cell {
            Cell::Scored { score, verdict } => Ok((score, verdict)),
            _ => Err(cell.word().unwrap_or_default()),
        });
        Self { scores: scores.collect(), name: row.name, page: row.page, notes: row.notes }
    }
}

/// Every entrant's scores. It displays as an HTML table.
#[deprecated(note = "use `Ranking`")]
#[derive(Template)]
#[template(ext = "html", source = "{{ RankingSection::new(ranking, Locale::English)|safe }}")]
pub struct Scoreboard {
    ranking: Ranking,
    rows: Vec<(usize, Standing)>,
}

impl Scoreboard {
    /// Ranks the entrants. Equal totals share a rank, and keep their order.
    pub fn new(problems: Vec<String>, standings: Vec<Standing>) -> Self {
        let ranking = Ranking::new(problems, standings.iter().map(Standing::to_row).collect());
        let mut rows = Vec::new();
        for place in ranking.places() {
            rows.push((place.rank, Standing::from_row(place.row.clone())));
        }
        Self { ranking, rows }
    }

    /// Each entrant with their rank.
    pub fn rows(&self) -> &[(usize, Standing)] {
        &self.rows
    }

    /// The table as CSV.
    pub fn csv(&self) -> Vec<u8> {
        self.ranking.csv()
    }
}

/// A puzzle's boards and some tests' cases, by distance. It displays as an HTML chart.
#[deprecated(note = "use `fewest_task::DistanceChart`")]
#[derive(Template)]
#[template(ext = "html", source = "{{ self.to_section()|safe }}")]
pub struct Layers {
    /// Boards at each distance. Empty if there is no table.
    pub boards: Vec<u64>,
    /// Cases at each distance. `None` counts those answered as unreachable.
    pub cases: BTreeMap<Option<u32>, u64>,
}

impl Layers {
    fn to_section(&self) -> ChartSection {
        ChartSection::new(
            &DistanceChart::new(self.boards.clone(), self.cases.clone()),
            Locale::English,
        )
    }
}

impl Page {
    /// The table of scores.
    #[deprecated(note = "use `ranking`")]
    pub fn scoreboard(&mut self, scoreboard: &Scoreboard) -> &mut Self {
        self.ranking(&scoreboard.ranking)
    }

    /// An entrant's result on the problem with this title.
    #[deprecated(note = "use `submission`")]
    pub fn entry(&mut self, title: &str, entry: &Entry) -> &mut Self {
        self.submission(title, &entry.result, &entry.judged_by)
    }

    /// The layers beside the tests' coverage.
    #[deprecated(note = "use `distance_chart`")]
    pub fn layers(&mut self, layers: Layers) -> &mut Self {
        self.distance_chart(&DistanceChart::new(layers.boards, layers.cases))
    }

    /// How many boards can be solved and why, with the solution of a hardest one.
    #[deprecated(note = "use `state_count`")]
    pub fn analysis(&mut self, analysis: &Analysis, hardest: Option<&Proof>) -> &mut Self {
        let mut count = StateCount::new(&analysis.boards, &analysis.argument);
        if let Some(reachable) = &analysis.reachable {
            count = count.with_reachable(reachable, analysis.relation);
        }
        if let Err(why) = &analysis.layers {
            count = count.without_distances(why);
        }
        self.state_count(&count, hardest)
    }

    /// A statement with its limits and its `samples`, each an input and an output.
    #[deprecated(note = "use `of_statement`")]
    pub fn statement(
        problem: &Problem,
        statement: &Statement,
        samples: &[(String, String)],
    ) -> Self {
        let samples =
            samples.iter().map(|(input, output)| Sample::new(input.as_bytes(), output.as_bytes()));
        Self::of_statement_with(problem, statement, samples.collect())
    }
}
