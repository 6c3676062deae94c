//! `analyze`: how many boards of a tile puzzle can be solved, why, and in how many moves.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use fewest_check::{Analysis, Reference, frame};
use fewest_files::excerpt;
use fewest_generate::TileOracle;
use fewest_problem::{ManifestBuilder, Problem};
use fewest_puzzle::{Ends, Puzzle};
use fewest_report::StateCount;
use fewest_task::{DistanceChart, Escape, Frame, Oracle};
use serde::Serialize;

use crate::app::App;
use crate::error::AppError;
use crate::problems::{recorded, resolve};
use crate::{kinds, pages};

/// A longer title is cut where it is shown.
pub(super) const MAX_TITLE_CHARACTERS: usize = 200;

/// What [`analyze`] is to look at.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct AnalyzeRequest {
    /// A problem's directory, or a shipped problem's id.
    pub problem: PathBuf,
}

impl AnalyzeRequest {
    /// Asks about this problem.
    pub fn new(problem: impl Into<PathBuf>) -> Self {
        Self { problem: problem.into() }
    }
}

/// The facts about one puzzle. Counts of boards are decimal strings, since they can be huge.
#[derive(Clone, Serialize)]
pub struct AnalyzeReport {
    /// The problem's id. It is for other programs, so escaping leaves it as it is.
    pub problem: String,
    /// How many legal boards there are.
    pub boards: String,
    /// How many of them the moves connect with the fixed board, if that can be told.
    pub reachable: Option<String>,
    /// What distances are measured to or from, such as `to the goal`.
    pub relation: &'static str,
    /// What the count of reachable boards rests on, in a word.
    pub method: &'static str,
    /// The same, in sentences.
    pub argument: String,
    /// How far the boards lie.
    #[serde(flatten)]
    pub distances: Distances,
    /// The problem's title in English.
    #[serde(skip)]
    pub title: String,
    /// The height of a board.
    #[serde(skip)]
    pub rows: usize,
    /// The width of a board.
    #[serde(skip)]
    pub columns: usize,
    /// How many different moves there are.
    #[serde(skip)]
    pub move_count: usize,
    /// Which end of a solution is the fixed board.
    #[serde(skip)]
    pub direction: Direction,
    #[serde(skip)]
    analyzed: Arc<Analyzed>,
}

/// Which end of a solution a puzzle's definition fixes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// The goal is fixed, and a case gives the start.
    ToGoal,
    /// The start is fixed, and a case gives the goal.
    FromStart,
    /// A case gives both, so the analysis measures to the board that lists the tiles.
    ToTilesBoard,
}

/// The result of searching every board.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub enum Distances {
    /// The search was done.
    Table(DistanceTable),
    /// The puzzle is too large for it.
    Unknown {
        /// What stood in the way. The JSON calls this `no_table`.
        #[serde(rename = "no_table")]
        reason: String,
    },
}

/// How many moves the reachable boards need.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct DistanceTable {
    /// The most moves that any board needs.
    pub max_distance: usize,
    /// How many boards need each number of moves, from 0 to the most.
    pub layers: Vec<u64>,
    /// The first few boards that need the most, as they would be typed.
    pub hardest: Vec<String>,
    /// The same boards, ready to be drawn.
    #[serde(skip)]
    pub hardest_frames: Vec<Frame>,
}

/// What the page is made from. The reference still holds the table that the analysis built.
struct Analyzed {
    app: App,
    problem: Problem,
    reference: Arc<Reference>,
    analysis: Analysis,
}

/// Analyses a tile puzzle, with a search of every board if that is feasible.
pub fn analyze(app: &App, request: AnalyzeRequest) -> Result<AnalyzeReport, AppError> {
    let problem = resolve::definition(app.cache(), &request.problem)?;
    if kinds::has_rules(&problem) {
        return Err(AppError::NoCaseToAnalyze(request.problem));
    }
    let reference = kinds::tile_reference(app, &problem)?;
    let analysis = reference.analyze();
    // A cancelled search must not be reported as a puzzle that is too large.
    app.check_cancel()?;

    let puzzle = reference.rules.puzzle.clone();
    Ok(AnalyzeReport {
        problem: problem.id.clone(),
        boards: analysis.boards.to_string(),
        reachable: analysis.reachable.as_ref().map(ToString::to_string),
        relation: analysis.relation,
        method: analysis.method,
        argument: analysis.argument.clone(),
        distances: distances_of(&puzzle, &analysis),
        title: problem.title.get("en").to_owned(),
        rows: puzzle.shape.rows,
        columns: puzzle.shape.columns,
        move_count: puzzle.moves.len(),
        direction: match puzzle.ends {
            Ends::Goals(_) => Direction::ToGoal,
            Ends::Start(_) => Direction::FromStart,
            Ends::Open(_) => Direction::ToTilesBoard,
        },
        analyzed: Arc::new(Analyzed { app: app.clone(), problem, reference, analysis }),
    })
}

fn distances_of(puzzle: &Puzzle, analysis: &Analysis) -> Distances {
    match &analysis.layers {
        Ok(layers) => Distances::Table(DistanceTable {
            max_distance: layers.len() - 1,
            layers: layers.clone(),
            hardest: analysis.hardest.iter().map(|board| puzzle.spell(board)).collect(),
            hardest_frames: analysis.hardest.iter().map(|board| frame(puzzle, "", board)).collect(),
        }),
        Err(reason) => Distances::Unknown { reason: reason.clone() },
    }
}

impl AnalyzeReport {
    /// Writes the analysis as a page, with the solution of a hardest board and the distances that
    /// the problem's tests cover.
    pub fn write_page(&self, path: &Path) -> Result<(), AppError> {
        let Analyzed { app, problem, reference, analysis } = &*self.analyzed;
        let hardest_proof = analysis.hardest.first().and_then(|board| {
            let case = reference.rules.puzzle.case_of(board.clone());
            reference.prove(&case, None).ok()
        });
        let subtitle = "How many boards can be solved, and in how many moves";
        let mut page = pages::start(problem.title.get(app.locale().code()), subtitle, app.locale());
        page.state_count(&state_count_of(analysis), hardest_proof.as_ref());
        if let Ok(layers) = &analysis.layers {
            let cases = self.analyzed.tested_distances();
            page.distance_chart(&DistanceChart::new(layers.clone(), cases));
        }
        app.check_cancel()?;
        pages::write(path, &page)
    }
}

fn state_count_of(analysis: &Analysis) -> StateCount {
    let mut count = StateCount::new(&analysis.boards, &analysis.argument);
    if let Some(reachable) = &analysis.reachable {
        count = count.with_reachable(reachable, analysis.relation);
    }
    if let Err(reason) = &analysis.layers {
        count = count.without_distances(reason);
    }
    count
}

impl Analyzed {
    /// Counts the cases of the problem's tests by distance. There are none if the test plan cannot
    /// be met: that is for `gen` to report, and the layers are still worth showing.
    fn tested_distances(&self) -> BTreeMap<Option<u32>, u64> {
        let context = self.app.context().clone();
        let oracle = TileOracle::new(self.problem.clone(), self.reference.clone(), context);
        let seed = recorded::seed(self.app.cache(), &self.problem);
        let mut discard = ManifestBuilder::new(&self.problem, seed, |_, _, _| Ok(()));
        oracle.generate(seed, &mut discard).map(|coverage| coverage.distances).unwrap_or_default()
    }
}

impl Escape for AnalyzeReport {
    fn escaped(&self) -> Self {
        let mut report = self.clone();
        report.title = excerpt(&self.title, MAX_TITLE_CHARACTERS);
        if let Distances::Table(table) = &mut report.distances {
            table.hardest = table.hardest.escaped();
            table.hardest_frames = table.hardest_frames.escaped();
        }
        report
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{Fixture, json};

    #[test]
    fn the_report_has_the_layers_after_the_argument() {
        let fixture = Fixture::new();
        let mut report = analyze(&fixture.app, AnalyzeRequest::new(fixture.ring())).unwrap();
        report.argument.clear();
        assert_eq!(
            json(&report),
            concat!(
                r#"{"problem":"ring","boards":"6","reachable":"3","relation":"to the goal","#,
                r#""method":"group","argument":"","max_distance":2,"layers":[1,1,1],"#,
                r#""hardest":["3 1 2"]}"#
            )
        );
    }

    #[test]
    fn without_a_table_the_report_says_why() {
        let distances = Distances::Unknown { reason: "too large".into() };
        assert_eq!(json(&distances), r#"{"no_table":"too large"}"#);
    }
}
