//! `gen`: writing a problem's tests and their manifest.

use std::collections::BTreeMap;
use std::path::PathBuf;

use fewest_problem::{ManifestBuilder, ManifestGroup, ManifestTest, Staging};
use fewest_task::{Escape, Event};
use serde::Serialize;

use crate::app::App;
use crate::error::AppError;
use crate::kinds;
use crate::options::RunOptions;
use crate::problems::{recorded, resolve};
use crate::text::{escaped_path, path_text};

/// What [`generate`] is to make.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GenerateRequest {
    /// A problem's directory, or a shipped problem's id.
    pub problem: PathBuf,
    /// A seed to use in place of the problem's own.
    pub seed: Option<u64>,
    /// A folder to write to in place of `testdata/ID`.
    pub out: Option<PathBuf>,
}

impl GenerateRequest {
    /// Asks for the problem's own tests, in the usual place.
    pub fn new(problem: impl Into<PathBuf>) -> Self {
        Self { problem: problem.into(), seed: None, out: None }
    }
}

/// The tests that were written.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct GenerateReport {
    /// Their folder.
    pub out: String,
    /// The seed that made them.
    pub seed: u64,
    /// The tests, as the manifest lists them.
    pub tests: Vec<ManifestTest>,
    /// How many cases there are at each distance. It is empty if answers are not distances.
    pub distances: BTreeMap<u32, u64>,
    /// How many cases are answered as unreachable.
    pub unreachable: u64,
    /// What the tests cannot promise.
    pub caveats: Vec<String>,
    /// What each test is for, by its name, where that is known.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub purposes: BTreeMap<String, String>,
    /// The groups, as the manifest lists them.
    #[serde(skip)]
    pub groups: Vec<ManifestGroup>,
    /// The greatest distance that any case can have, if it is known.
    #[serde(skip)]
    pub max_distance: Option<u32>,
}

impl Escape for GenerateReport {
    /// The names of groups hold no control codes, and paths in caveats are escaped already.
    fn escaped(&self) -> Self {
        let purposes =
            self.purposes.iter().map(|(name, purpose)| (name.clone(), purpose.escaped()));
        Self { out: escaped_path(&self.out), purposes: purposes.collect(), ..self.clone() }
    }
}

/// Writes the tests, all or none. An earlier set in the folder is replaced, and other files stay.
pub fn generate(app: &App, request: GenerateRequest) -> Result<GenerateReport, AppError> {
    let problem = resolve::definition(app.cache(), &request.problem)?;
    let out = request.out.unwrap_or_else(|| recorded::default_dir(&problem));
    let seed = request.seed.unwrap_or(problem.plan.seed);
    let staging = Staging::new(&out)?;
    let runner = app.runner(&RunOptions::default())?;
    let oracle = kinds::oracle(app, &runner, &problem, &[])?;

    let mut builder = ManifestBuilder::new(&problem, seed, |test, input, answer| {
        app.context().emit(Event::WritingTest { name: &test.name });
        staging.add(test, input, answer)
    });
    let coverage = oracle.generate(seed, &mut builder)?;
    let mut full = builder.finish();
    full.seal(&problem.key_of_tests(oracle.identity(), seed)?);
    problem.require_tests(full.tests.len())?;
    app.check_cancel()?;
    staging.commit_full(&full)?;

    let mut report = GenerateReport {
        out: path_text(&out),
        seed,
        tests: full.manifest.tests,
        distances: BTreeMap::new(),
        unreachable: 0,
        caveats: coverage.caveats,
        purposes: full.purposes,
        groups: full.manifest.groups,
        max_distance: coverage.max_distance,
    };
    for (distance, cases) in coverage.distances {
        if let Some(distance) = distance {
            report.distances.insert(distance, cases);
        } else {
            report.unreachable = cases;
        }
    }
    Ok(report)
}

#[cfg(test)]
mod tests {
    use fewest_task::Blame;

    use super::*;
    use crate::testing::{Fixture, json};

    fn generate_ring(fixture: &Fixture) -> Result<GenerateReport, AppError> {
        let mut request = GenerateRequest::new(fixture.ring());
        request.out = Some(fixture.path("out"));
        generate(&fixture.app, request)
    }

    #[test]
    fn each_test_is_announced_and_every_board_is_counted() {
        let fixture = Fixture::new();
        let mut report = generate_ring(&fixture).unwrap();
        let mut events = fixture.events();
        events.retain(|event| event.starts_with("writing"));
        assert_eq!(events, ["writing test 01", "writing test 02", "writing test 03"]);

        report.out.clear();
        report.tests.clear();
        assert_eq!(
            json(&report),
            concat!(
                r#"{"out":"","seed":7,"tests":[],"distances":{"0":1,"1":1,"2":1},"#,
                r#""unreachable":3,"caveats":[]}"#
            )
        );
    }

    #[test]
    fn cancelling_after_the_first_test_leaves_none() {
        let fixture = Fixture::cancelling_at(|event| matches!(event, Event::WritingTest { .. }));
        assert_eq!(generate_ring(&fixture).unwrap_err().blame(), Blame::Cancelled);
        assert_eq!(fixture.entries(), ["ring", "ring/problem.toml"]);
    }
}
