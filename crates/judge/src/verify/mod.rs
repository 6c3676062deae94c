//! The regression check: samples, test data and every solution are what they are said to be.

mod memo;
mod timing;

use std::path::Path;
use std::sync::Arc;

use fewest_check::Reference;
use fewest_files::{printable, printable_path};
use fewest_generate::{MANIFEST_FILE, Manifest, altered_files};
use fewest_problem::{Fault, Problem, ProblemError, Solution, Verdict};
use serde::{Deserialize, Serialize};

use crate::{Event, Judge, SolutionResult, Source, Task, TaskError, Thoroughness, cached_tests};

use memo::CachedResults;

/// How a check came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// As it should be.
    Passed,
    /// There was nothing to check.
    Skipped,
    /// A surprise.
    Failed,
}

/// One thing that was checked besides the solutions.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Check {
    /// What it is.
    pub name: String,
    /// How it came out.
    pub status: Status,
    /// What was found.
    pub message: String,
}

/// A solution's result beside what was expected of it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Outcome {
    /// The verdict that its folder stands for.
    pub expected: Verdict,
    /// Each way in which the result differs from what was expected.
    pub surprises: Vec<String>,
    /// The result. A group ends at its first failure, so the score is a lower bound.
    #[serde(flatten)]
    pub result: SolutionResult,
}

/// What `verify` found for one problem.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Verification {
    /// The problem's id.
    pub problem: String,
    /// Whether there was no surprise.
    pub ok: bool,
    /// The checks besides the solutions.
    pub checks: Vec<Check>,
    /// The solutions.
    pub solutions: Vec<Outcome>,
    /// What the solutions' times say of the time limit.
    pub advice: Option<String>,
}

impl Check {
    fn new(name: &str, outcome: Result<Option<String>, impl ToString>, if_none: &str) -> Self {
        let (status, message) = match outcome {
            Ok(Some(message)) => (Status::Passed, message),
            Ok(None) => (Status::Skipped, if_none.to_owned()),
            Err(error) => (Status::Failed, error.to_string()),
        };
        Self { name: name.to_owned(), status, message }
    }
}

impl Judge {
    /// Verifies `problem`, whose manifest and test files, if it has any, are in `recorded`.
    /// Unless `fresh`, only what has changed since an earlier run is made or run again.
    pub fn verify(
        &self,
        problem: &Problem,
        reference: &Arc<Reference>,
        recorded: &Path,
        fresh: bool,
    ) -> Result<(Verification, Task), TaskError> {
        self.tell(Event::Step(&format!("making the tests of {}", printable(&problem.id))));
        let mut task = Task::empty(problem, reference);
        task.hidden.push(recorded.to_owned());
        let statements = problem.statements().map(|found| {
            let languages: Vec<_> = found.iter().map(|it| printable(&it.language)).collect();
            (!found.is_empty()).then(|| languages.join(", "))
        });
        let mut checks = vec![Check::new("statements", statements, "there are none")];
        let samples = check_samples(problem, reference, &mut task);
        checks.push(Check::new("samples", samples, "there are none"));

        let manifest = Manifest::read(&recorded.join(MANIFEST_FILE))?;
        let seed = manifest.as_ref().map_or(problem.plan.seed, |it| it.seed_for(problem));
        let (dir, made) = cached_tests(problem, reference, seed, fresh)?;
        task.add_generated(&dir, &made);
        let compared = manifest.map(|manifest| compare(recorded, &manifest, &made)).transpose();
        checks.push(Check::new(
            "tests",
            compared,
            "there is no manifest to hold them to; `fewest gen` writes one",
        ));

        let solutions = problem.solutions(|path| self.languages().of(path).is_some())?;
        check_expectations(problem, &solutions, &task)?;
        let mut sources = Vec::new();
        for solution in &solutions {
            let language =
                self.languages().of(&solution.path).expect("only known languages were listed");
            sources.push(Source {
                name: printable(&solution.name),
                ..Source::read(&solution.path, language)?
            });
        }
        self.build_ahead(&sources, &task);
        let outcome = |(solution, source): (&Solution, &Source)| {
            let memo =
                CachedResults { fresh, keeps_time_outs: solution.expected == Verdict::TimeLimit };
            let result =
                self.judge(source, &task, Thoroughness { stops_early: true, memo: Some(&memo) });
            Outcome {
                expected: solution.expected,
                surprises: surprises(problem, solution, &result),
                result,
            }
        };
        let solutions: Vec<_> = solutions.iter().zip(&sources).map(outcome).collect();
        let ok = checks.iter().all(|it| it.status != Status::Failed)
            && solutions.iter().all(|it| it.surprises.is_empty());
        let advice = timing::advise(&solutions);
        Ok((Verification { problem: printable(&problem.id), ok, checks, solutions, advice }, task))
    }
}

fn check_samples(
    problem: &Problem,
    reference: &Reference,
    task: &mut Task,
) -> Result<Option<String>, TaskError> {
    if let Err(error) = task.add_samples(problem) {
        task.tests.clear();
        return Err(error);
    }
    // What is validated is the clean form, which solutions are given.
    for test in &task.tests {
        reference.validate(&test.path, &test.input.read()?)?;
    }
    Ok((!task.tests.is_empty())
        .then(|| format!("{} valid, and the solver agrees", task.tests.len())))
}

fn compare(dir: &Path, recorded: &Manifest, made: &Manifest) -> Result<String, String> {
    let path = printable_path(&dir.join(MANIFEST_FILE));
    let listing = |names: Vec<String>| fewest_files::excerpt(names.join(", "), 80);
    let changed = made
        .tests
        .iter()
        .zip(&recorded.tests)
        .filter(|(now, then)| now != then)
        .map(|(now, _)| now.name.clone());
    let difference = match changed.collect::<Vec<_>>() {
        _ if made.tests.len() != recorded.tests.len() => {
            format!("there are now {} tests, not {}", made.tests.len(), recorded.tests.len())
        }
        changed if !changed.is_empty() => {
            format!("these tests now come out differently: {}", listing(changed))
        }
        _ if made.groups != recorded.groups => "the groups' scores have changed".to_owned(),
        _ => {
            let edited: Vec<_> =
                altered_files(dir, recorded).into_iter().filter(|it| it.1).map(|it| it.0).collect();
            if edited.is_empty() {
                return Ok(format!("{} regenerate to the manifest's hashes", made.tests.len()));
            }
            return Err(format!(
                "these files differ from {path}: {}; remove them and run `fewest gen`",
                listing(edited)
            ));
        }
    };
    Err(format!("against {path}, {difference}; if that is meant, run `fewest gen`"))
}

/// An expectation that names nothing would pass for ever.
fn check_expectations(
    problem: &Problem,
    solutions: &[Solution],
    task: &Task,
) -> Result<(), ProblemError> {
    for (name, (span, groups)) in &problem.expect {
        let unknown =
            groups.keys().find(|name| task.groups.iter().all(|group| group.name != **name));
        let message = match unknown.filter(|name| *name != fewest_problem::SAMPLE_GROUP) {
            _ if solutions.iter().all(|it| it.name != *name) => {
                format!("there is no solution solutions/{name}")
            }
            Some(group) => format!("there is no group `{group}`"),
            None => continue,
        };
        return Err(problem.source.locate(Fault::new(span.clone(), message)).into());
    }
    Ok(())
}

/// A group with no expectation of its own may have the folder's verdict or AC, and some group
/// must have the folder's.
fn surprises(problem: &Problem, solution: &Solution, result: &SolutionResult) -> Vec<String> {
    let expected = solution.expected;
    if result.tests.is_empty() || result.verdict == Verdict::JudgeError {
        return Vec::from_iter(
            (result.verdict != expected)
                .then(|| format!("expected {expected}, got {}", result.verdict)),
        );
    }
    let named = |group: &String| {
        problem.expect.get(&solution.name).and_then(|(_, groups)| groups.get(group))
    };
    let mut surprises = Vec::new();
    for group in &result.groups {
        let mut allowed =
            named(&group.name).cloned().unwrap_or_else(|| vec![expected, Verdict::Accepted]);
        allowed.dedup();
        if !allowed.contains(&group.verdict) {
            let allowed: Vec<_> = allowed.iter().map(|it| it.code()).collect();
            surprises.push(format!(
                "group {}: expected {}, got {}",
                group.name,
                allowed.join(" or "),
                group.verdict
            ));
        }
    }
    let is_shown = |group: &crate::GroupResult| {
        group.verdict == expected
            || (group.verdict != Verdict::Accepted && named(&group.name).is_some())
    };
    if surprises.is_empty() && !result.groups.iter().any(is_shown) {
        surprises.push(format!("expected {expected}, but it passes every test"));
    }
    surprises
}
