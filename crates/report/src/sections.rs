//! The sections that a page can have.

use std::collections::BTreeMap;

use askama::Template;
use fewest_check::{Analysis, Counterexample, Frame, Proof};
use fewest_generate::Audit;
use fewest_judge::{SolutionResult, Status, TestResult, Verification};
use fewest_problem::format_bytes;

use crate::Page;

/// Boards that can be stepped through move by move.
#[derive(Template)]
#[template(path = "stepper.html")]
struct Stepper<'a> {
    caption: String,
    frames: &'a [Frame],
}

impl Stepper<'_> {
    fn has_changed(&self, step: usize, row: usize, column: usize) -> bool {
        step > 0 && self.frames[step - 1].rows[row][column] != self.frames[step].rows[row][column]
    }
}

fn steppers<'a>(proof: Option<&'a Proof>, attempt: &'a [Frame]) -> Vec<Stepper<'a>> {
    let mut all = Vec::from_iter(
        (!attempt.is_empty()).then(|| Stepper { caption: "Your moves".into(), frames: attempt }),
    );
    if let Some(proof) = proof {
        let caption = match (&proof.reason, proof.distance) {
            (Some(reason), _) => format!("No solution: {reason}."),
            (_, distance) => format!(
                "A shortest solution: {}",
                fewest_files::counted(distance.unwrap_or(0), "move")
            ),
        };
        all.push(Stepper { caption, frames: &proof.frames });
        all.extend(proof.goal.iter().map(|goal| Stepper {
            caption: "The goal".into(),
            frames: std::slice::from_ref(goal),
        }));
    }
    all
}

fn steppers_of(counterexample: &Counterexample) -> Vec<Stepper<'_>> {
    steppers(counterexample.proof.as_ref(), &counterexample.attempt)
}

/// The start of a long text.
fn head(text: &str) -> String {
    let lines: Vec<_> =
        text.lines().take(31).map(|line| fewest_files::excerpt(line, 200)).collect();
    if lines.len() > 30 { lines[..30].join("\n") + "\n…" } else { lines.join("\n") }
}

#[derive(Template)]
#[template(path = "solutions.html")]
struct Solutions<'a> {
    results: Vec<&'a SolutionResult>,
    /// Every test that any of them ran, by group.
    columns: Vec<(&'a str, Vec<&'a str>)>,
    has_scores: bool,
}

impl<'a> Solutions<'a> {
    fn new(results: Vec<&'a SolutionResult>, has_scores: bool) -> Self {
        let fullest = results.iter().max_by_key(|result| result.tests.len());
        let tests = fullest.map_or(&[][..], |result| &result.tests);
        let group = |run: &'a [TestResult]| {
            (run[0].group.as_str(), run.iter().map(|it| it.name.as_str()).collect())
        };
        Self {
            columns: tests.chunk_by(|a, b| a.group == b.group).map(group).collect(),
            results,
            has_scores,
        }
    }

    fn row(&self, result: &'a SolutionResult) -> Vec<Option<&'a TestResult>> {
        let own: BTreeMap<_, _> =
            result.tests.iter().map(|test| (test.name.as_str(), test)).collect();
        self.columns
            .iter()
            .flat_map(|(_, names)| names)
            .map(|name| own.get(name).copied())
            .collect()
    }

    /// A bar's height, where the limit stands at two thirds.
    fn height(&self, result: &SolutionResult, test: &TestResult) -> String {
        format!(
            "{:.1}",
            (test.cpu_ms as f64 / result.time_limit_ms.max(1) as f64 * 66.7).clamp(1.0, 100.0)
        )
    }

    fn memory(&self, result: &SolutionResult) -> String {
        format_bytes(result.max_memory_kib() << 10)
    }
}

/// A puzzle's boards and some tests' cases, by distance.
#[derive(Template)]
#[template(path = "layers.html")]
pub struct Layers {
    /// Boards at each distance. Empty if there is no table.
    pub boards: Vec<u64>,
    /// Cases at each distance. `None` counts those answered as unreachable.
    pub cases: BTreeMap<Option<u32>, u64>,
}

impl Layers {
    fn rows(&self) -> Vec<(usize, Option<u64>, u64)> {
        let deepest = self
            .cases
            .keys()
            .flatten()
            .max()
            .map_or(0, |&it| it as usize + 1)
            .max(self.boards.len());
        (0..deepest)
            .map(|at| {
                (
                    at,
                    self.boards.get(at).copied(),
                    self.cases.get(&Some(at as u32)).copied().unwrap_or(0),
                )
            })
            .collect()
    }

    /// On a logarithmic scale, since the rare boards are the ones that matter.
    fn width(&self, count: &u64) -> String {
        let most = self.boards.iter().chain(self.cases.values()).copied().max().unwrap_or(1);
        format!("{:.1}", (*count as f64).ln_1p() / (most.max(1) as f64).ln_1p() * 100.0)
    }
}

#[derive(Template)]
#[template(path = "analysis.html")]
struct Facts<'a> {
    analysis: &'a Analysis,
    hardest: Option<&'a Proof>,
}

#[derive(Template)]
#[template(path = "audit.html")]
struct Mutants<'a> {
    audit: &'a Audit,
}

#[derive(Template)]
#[template(path = "verification.html")]
struct Checks<'a> {
    verification: &'a Verification,
}

impl Page {
    /// The verdict grid, each solution's times against the limit, and its first failure.
    pub fn solutions(&mut self, results: &[SolutionResult]) -> &mut Self {
        self.add(Solutions::new(results.iter().collect(), true))
    }

    /// One problem's checks and solutions.
    pub fn verification(&mut self, verification: &Verification) -> &mut Self {
        let results = verification.solutions.iter().map(|it| &it.result).collect();
        self.add(Checks { verification }).add(Solutions::new(results, false))
    }

    /// The layers beside the tests' coverage.
    pub fn layers(&mut self, layers: Layers) -> &mut Self {
        self.add(layers)
    }

    /// How many boards can be solved and why, with the solution of a hardest one.
    pub fn analysis(&mut self, analysis: &Analysis, hardest: Option<&Proof>) -> &mut Self {
        self.add(Facts { analysis, hardest })
    }

    /// The mistakes, and a board that exposes each.
    pub fn audit(&mut self, audit: &Audit) -> &mut Self {
        self.add(Mutants { audit })
    }
}
