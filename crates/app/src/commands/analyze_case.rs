//! `analyze PROBLEM INPUT`: how many states one case of a puzzle with rules has, and how far they lie.

use std::path::{Path, PathBuf};

use fewest_files::{counted, excerpt, grouped};
use fewest_locale::Locale;
use fewest_task::{Escape, Proof};
use serde::Serialize;

use super::analyze::MAX_TITLE_CHARACTERS;
use crate::app::App;
use crate::error::AppError;
use crate::input::Input;
use crate::problems::resolve;
use crate::{kinds, pages};

/// With more distances than this, a chart has a row for each range of them.
const MAX_CHART_ROWS: u64 = 40;

/// What [`analyze_case`] is to look at.
pub struct AnalyzeCaseRequest {
    problem: PathBuf,
    input: Input,
    case: usize,
}

impl AnalyzeCaseRequest {
    /// Asks about the first case of an input, which may be in any spacing or encoding.
    pub fn new(problem: impl Into<PathBuf>, input: Input) -> Self {
        Self { problem: problem.into(), input, case: 1 }
    }

    /// Asks about the case with this number, from 1, instead.
    pub fn with_case(self, case: usize) -> Self {
        Self { case, ..self }
    }
}

/// The facts about one case.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct CaseReport {
    /// The problem's id. It is for other programs, so escaping leaves it as it is.
    pub problem: String,
    /// The case's number, from 1.
    pub case: usize,
    /// How many cases the input has.
    pub cases: usize,
    /// How many states were reached.
    pub states: u64,
    /// Whether those are all that can be reached. If not, the count passed a limit.
    pub complete: bool,
    /// Whether moves from a goal were followed. They are not if they have no end, or fail.
    pub past_goals: bool,
    /// How many of the states are goals.
    pub goals: u64,
    /// Whether the search finished, so that `distance` is known.
    pub solved: bool,
    /// The least total cost, if there is a solution.
    pub distance: Option<u64>,
    /// How `solve` searches the case, in words.
    pub method: String,
    /// Each distance from the start at which there are states, in order.
    pub distances: Vec<u64>,
    /// How many states lie at each of those.
    pub layers: Vec<u64>,
    /// One of the farthest states, by the names of its parts.
    pub farthest: Option<String>,
    /// The problem's title in English.
    #[serde(skip)]
    pub title: String,
    #[serde(skip)]
    locale: Locale,
    #[serde(skip)]
    proof: Option<Proof>,
}

/// Goes through the states of one case, as far as that is feasible.
pub fn analyze_case(app: &App, request: AnalyzeCaseRequest) -> Result<CaseReport, AppError> {
    let problem = resolve::definition(app.cache(), &request.problem)?;
    if !kinds::has_rules(&problem) {
        return Err(AppError::CaseWithoutRules);
    }
    let oracle = kinds::rules_oracle(app, &problem)?;
    let input = request.input.read()?;
    let analyzed = oracle.analyze(&input.bytes, request.case);
    let (analysis, cases) = analyzed.map_err(|error| error.in_file(&input.name))?;

    let (distances, layers): (Vec<_>, Vec<_>) = analysis.layers.into_iter().unzip();
    let (distance, proof) = analysis.solution.unzip();
    Ok(CaseReport {
        problem: problem.id.clone(),
        case: request.case,
        cases,
        states: layers.iter().sum(),
        complete: analysis.is_complete,
        past_goals: analysis.goes_past_goals,
        goals: analysis.goals,
        solved: distance.is_some(),
        distance: distance.flatten(),
        method: analysis.method,
        distances,
        layers,
        farthest: analysis.farthest,
        title: problem.title.get(app.locale().code()).to_owned(),
        locale: app.locale(),
        proof,
    })
}

impl CaseReport {
    /// What was found, in sentences. The first says how many states there are.
    pub fn findings(&self) -> Vec<String> {
        let states = counted(self.states, "state");
        let mut findings = vec![match (self.complete, self.past_goals) {
            (false, _) => format!("More than {states} can be reached; the count stopped there."),
            (true, true) => format!("{states} can be reached."),
            (true, false) => format!("{states} can be reached without going on from a goal."),
        }];
        let goals = match self.goals {
            0 => "None of them is a goal".to_owned(),
            1 => "One of them is a goal".to_owned(),
            goals => format!("{} of them are goals", grouped(goals)),
        };
        findings.push(match self.distance {
            Some(distance) => format!("{goals}. The answer's distance is {}.", grouped(distance)),
            None if self.solved => "There is no solution.".to_owned(),
            None => format!("{goals}, and the case is beyond the search."),
        });
        if let (Some(state), Some(distance)) = (&self.farthest, self.distances.last()) {
            findings.push(format!("One of the farthest, at {}, is {state}.", grouped(distance)));
        }
        findings.push(format!("`solve` uses {}.", self.method));
        findings
    }

    /// The rows of a chart: each distance with its states, or if there are many, ranges of them.
    pub fn chart_rows(&self) -> Vec<(String, u64)> {
        let greatest = self.distances.last().copied().unwrap_or(0);
        let is_few = self.distances.len() as u64 <= MAX_CHART_ROWS;
        let step = if is_few { 1 } else { round_up(greatest / MAX_CHART_ROWS + 1) };
        let layers: Vec<_> = self.distances.iter().zip(&self.layers).collect();
        let row = |range: &[(&u64, &u64)]| {
            let first = range[0].0 / step * step;
            let last = first.saturating_add(step - 1).min(greatest);
            let label = if first == last { first.to_string() } else { format!("{first}-{last}") };
            (label, range.iter().map(|(_, states)| **states).sum())
        };
        layers.chunk_by(|layer, next| layer.0 / step == next.0 / step).map(row).collect()
    }

    /// Writes the analysis as a page, on which the best path can be stepped through.
    pub fn write_page(&self, path: &Path) -> Result<(), AppError> {
        let subtitle = format!("The states of case {} of {}", self.case, self.cases);
        let findings = pages::translated(&self.findings(), self.locale);
        let mut page = pages::start(&self.title, &subtitle, self.locale);
        page.remarks(&findings[0], &findings[1..])
            .case_layers(&self.chart_rows(), self.proof.as_ref());
        pages::write(path, &page)
    }
}

/// The least of 1, 2, 5, 10, 20 and so on that is not below `number`.
fn round_up(number: u64) -> u64 {
    let power = 10_u64.pow(number.ilog10());
    [1, 2, 5]
        .map(|digit| digit * power)
        .into_iter()
        .find(|&round| round >= number)
        .unwrap_or(10 * power)
}

impl Escape for CaseReport {
    fn escaped(&self) -> Self {
        let title = excerpt(&self.title, MAX_TITLE_CHARACTERS);
        Self { title, farthest: self.farthest.escaped(), ..self.clone() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{Fixture, json};

    fn counting_to(most: u64) -> CaseReport {
        let fixture = Fixture::new();
        let rules = "start, target = 0, 1\ndef moves(x):\n    if x < n:\n        yield 'on', x + 1";
        fixture.write("count/rules.py", rules);
        let definition =
            "format = 1\ntitle = 'Count'\npuzzle.rules = 'rules.py'\nfields.n = '1..999'";
        let problem = fixture.write("count/problem.toml", definition);
        let request = AnalyzeCaseRequest::new(problem, Input::bytes("typed", most.to_string()));
        analyze_case(&fixture.app, request).unwrap()
    }

    #[test]
    fn states_beyond_the_goal_are_counted_too() {
        assert_eq!(
            json(&counting_to(2)),
            concat!(
                r#"{"problem":"count","case":1,"cases":1,"states":3,"complete":true,"#,
                r#""past_goals":true,"goals":1,"solved":true,"distance":1,"#,
                r#""method":"breadth-first search","distances":[0,1,2],"layers":[1,1,1],"#,
                r#""farthest":"`x = 2`"}"#
            )
        );
    }

    #[test]
    fn many_distances_are_charted_in_round_ranges() {
        let rows = counting_to(500).chart_rows();
        assert_eq!(
            (rows.len(), &rows[1], &rows[25]),
            (26, &("20-39".into(), 20), &("500".into(), 1))
        );
    }
}
