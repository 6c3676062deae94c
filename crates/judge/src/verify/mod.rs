//! The regression check: samples, test data and every solution are what they are said to be.

mod memo;
mod timing;

use std::path::Path;

use fewest_files::{printable, printable_path};
use fewest_generate::{MANIFEST_FILE, Manifest, altered_files};
use fewest_problem::{Fault, Kind, Package, Problem, ProblemError, Solution, Verdict};
use serde::{Deserialize, Serialize};

use crate::{Judge, Setter, SolutionResult, Source, Task, TaskError, Thoroughness};

pub(crate) use memo::CachedResults;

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
    /// Verifies a problem whose manifest and test files, if it has any, are in `recorded`.
    /// Unless `fresh`, only what has changed since an earlier run is made or run again.
    pub fn verify(
        &self,
        setter: &mut Setter,
        recorded: &Path,
        fresh: bool,
    ) -> Result<Verification, TaskError> {
        let problem = setter.problem.clone();
        setter.task.hidden.push(recorded.to_owned());
        let statements = problem.statements().map(|found| {
            let languages: Vec<_> = found.iter().map(|it| printable(&it.language)).collect();
            (!found.is_empty()).then(|| languages.join(", "))
        });
        let mut checks = vec![Check::new("statements", statements, "there are none")];
        let samples = match check_samples(setter) {
            Err(fault @ TaskError::Fault(_)) => return Err(fault),
            samples => samples,
        };
        checks.push(Check::new("samples", samples, "there are none"));

        let manifest = Manifest::read(&recorded.join(MANIFEST_FILE))?;
        let made = setter.add_generated(
            manifest.as_ref().map_or(problem.plan.seed, |it| it.seed_for(&problem)),
            fresh,
        )?;
        let compared = manifest.map(|manifest| compare(recorded, &manifest, &made)).transpose();
        checks.push(Check::new(
            "tests",
            compared,
            "there is no manifest to hold them to; `fewest gen` writes one",
        ));

        let solutions = self.solutions_of(&problem)?;
        check_expectations(&problem, &solutions, &setter.task)?;
        let named = |solution: &Solution| {
            problem.expect.get(&solution.name).map(|(_, groups)| groups.clone()).unwrap_or_default()
        };
        let expected: Vec<_> = solutions.iter().map(|it| (it, named(it))).collect();
        self.conclude(&problem.id, checks, &expected, &setter.task, (fresh, true))
    }

    /// The problem's solutions in known languages, with its reference if it has one.
    pub fn solutions_of(&self, problem: &Problem) -> Result<Vec<Solution>, ProblemError> {
        let mut solutions = problem.solutions(|path| self.languages().of(path).is_some())?;
        if let Kind::Programs(programs) = &problem.kind
            && solutions.iter().all(|it| it.path != programs.reference)
        {
            let name = programs
                .reference
                .strip_prefix(&problem.dir)
                .unwrap_or(&programs.reference)
                .to_string_lossy()
                .into_owned();
            let accepted = vec![Verdict::Accepted];
            solutions.insert(
                0,
                Solution {
                    name,
                    path: programs.reference.clone(),
                    language: None,
                    permitted: accepted.clone(),
                    required: accepted,
                },
            );
        }
        Ok(solutions)
    }

    /// Holds each solution of another system's package to what the package expects of it.
    pub fn verify_package(
        &self,
        package: &Package,
        task: &Task,
        fresh: bool,
    ) -> Result<Verification, TaskError> {
        let found = format!(
            "{} found; the time limit is {}",
            task.tests.len(),
            fewest_problem::format_duration(task.limits.time)
        );
        let mut checks =
            vec![Check { name: "tests".into(), status: Status::Passed, message: found }];
        checks.extend(package.notes.iter().map(|note| Check {
            name: "note".into(),
            status: Status::Skipped,
            message: printable(note),
        }));
        let expected: Vec<_> = package.solutions.iter().map(|it| (it, ByGroup::new())).collect();
        self.conclude(&package.id, checks, &expected, task, (fresh, false))
    }

    fn conclude(
        &self,
        id: &str,
        mut checks: Vec<Check>,
        expected: &[(&Solution, ByGroup)],
        task: &Task,
        (fresh, stops_early): (bool, bool),
    ) -> Result<Verification, TaskError> {
        let (mut known, mut sources) = (Vec::new(), Vec::new());
        for entry @ (solution, _) in expected {
            let name = printable(&solution.name);
            match Source::of_solution(solution, self.languages())? {
                Some(source) => (known.push(entry), sources.push(Source { name, ..source })).0,
                None => checks.push(Check {
                    name,
                    status: Status::Skipped,
                    message: "not in a known language".into(),
                }),
            }
        }
        self.build_ahead(&sources, task);
        let outcome = |((solution, by_group), source): (&(&Solution, ByGroup), &Source)| {
            let memo = CachedResults {
                fresh,
                keeps_time_outs: solution.required.contains(&Verdict::TimeLimit),
            };
            let result = self.judge(
                source,
                task,
                Thoroughness { stops_early, memo: Some(&memo), is_sequential: false },
            );
            let expected = solution
                .required
                .first()
                .or(solution.permitted.first())
                .copied()
                .unwrap_or(Verdict::Accepted);
            Outcome { expected, surprises: surprises(solution, by_group, &result), result }
        };
        let solutions: Vec<_> = known.into_iter().zip(&sources).map(outcome).collect();
        let ok = checks.iter().all(|it| it.status != Status::Failed)
            && solutions.iter().all(|it| it.surprises.is_empty());
        Ok(Verification {
            problem: printable(id),
            ok,
            checks,
            advice: timing::advise(&solutions),
            solutions,
        })
    }
}

/// The verdicts that `[expect]` allows a solution in each group that it names.
type ByGroup = std::collections::BTreeMap<String, Vec<Verdict>>;

fn check_samples(setter: &mut Setter) -> Result<Option<String>, TaskError> {
    setter.add_samples().inspect_err(|_| setter.task.tests.clear())?;
    // What is validated is the clean form, which solutions are given.
    for test in setter.task.tests.clone() {
        setter.validate(&test.path, &test.input.read()?)??;
    }
    let count = setter.task.tests.len();
    Ok((count > 0).then(|| format!("{count} valid, and the solver agrees")))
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

/// A group that `[expect]` names must have a verdict listed there. Any other test must have one
/// that the solution's folder permits, and some test one that it requires.
fn surprises(solution: &Solution, by_group: &ByGroup, result: &SolutionResult) -> Vec<String> {
    let listed = |verdicts: &[Verdict]| {
        let once = verdicts.iter().enumerate().filter(|(at, it)| !verdicts[..*at].contains(it));
        once.map(|(_, it)| it.code()).collect::<Vec<_>>().join(" or ")
    };
    if result.tests.is_empty() || result.verdict == Verdict::JudgeError {
        let is_expected =
            solution.permitted.contains(&result.verdict) && result.verdict != Verdict::Accepted;
        let wanted =
            if solution.required.is_empty() { &solution.permitted } else { &solution.required };
        return Vec::from_iter(
            (!is_expected).then(|| format!("expected {}, got {}", listed(wanted), result.verdict)),
        );
    }
    let mut surprises = Vec::new();
    for group in &result.groups {
        let own =
            result.tests.iter().filter(|test| test.group == group.name).map(|test| test.verdict);
        let (allowed, mut found) = match by_group.get(&group.name) {
            Some(allowed) => (allowed, vec![group.verdict]),
            None => (&solution.permitted, own.collect()),
        };
        found.retain(|verdict| !allowed.contains(verdict));
        surprises.extend(found.first().map(|verdict| {
            format!("group {}: expected {}, got {verdict}", group.name, listed(allowed))
        }));
    }
    let is_shown = |test: &crate::TestResult| {
        solution.required.contains(&test.verdict)
            || (test.verdict != Verdict::Accepted && by_group.contains_key(&test.group))
    };
    if surprises.is_empty() && !solution.required.is_empty() && !result.tests.iter().any(is_shown) {
        let found = if result.verdict == Verdict::Accepted {
            "it passes every test".into()
        } else {
            format!("it gets {}", result.verdict)
        };
        surprises.push(format!("expected {}, but {found}", listed(&solution.required)));
    }
    surprises
}
