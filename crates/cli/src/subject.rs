//! What PROBLEM can be for the commands that only judge: one of fewest's own, or a package.

use std::path::Path;

use anyhow::{Result, bail};
use fewest_judge::{Judge, Task};
use fewest_problem::{DEFINITION_FILE, Package, Problem, open_folder};

use crate::args::Overrides;
use crate::context::{self, Context};
use crate::{shipped, terminal};

pub enum Subject {
    Own(Box<Problem>),
    Foreign(Box<Package>),
}

impl Subject {
    pub fn open(argument: &Path) -> Result<Self> {
        let is_own = argument.join(DEFINITION_FILE).exists()
            || argument.ends_with(DEFINITION_FILE)
            || !argument.exists();
        // A student's folder is often named after the shipped problem that it solves.
        let is_shipped =
            shipped::ids().any(|id| argument == Path::new(id)) && !Package::is_marked(argument);
        if is_own || is_shipped {
            return Ok(Self::Own(context::problem(argument)?.into()));
        }
        let dir = open_folder(argument)?;
        Ok(match dir.join(DEFINITION_FILE).exists() {
            true => Self::Own(Problem::load(&dir)?.into()),
            false => Self::Foreign(Package::read(argument, &dir)?.into()),
        })
    }

    pub fn id(&self) -> &str {
        match self {
            Self::Own(problem) => &problem.id,
            Self::Foreign(package) => &package.id,
        }
    }

    pub fn title(&self) -> &str {
        match self {
            Self::Own(problem) => problem.title.get("en"),
            Self::Foreign(package) => &package.title,
        }
    }

    /// The text of its definition, if it is one of fewest's own.
    pub fn definition(&self) -> Option<&str> {
        if let Self::Own(problem) = self { Some(&problem.source.text) } else { None }
    }

    /// Its task with all its tests, or with those in `given`.
    pub fn task(
        &self,
        context: &Context,
        judge: &Judge,
        given: Option<&Path>,
        overrides: &Overrides,
    ) -> Result<Task> {
        let mut task = match self {
            Self::Own(problem) => context.with_tests(judge, (**problem).clone(), given)?.task,
            Self::Foreign(_) if given.is_some() => {
                bail!("--tests is for a problem that has a {DEFINITION_FILE}")
            }
            Self::Foreign(package) => {
                let mut package = package.clone();
                package.change_limits(|limits| overrides.apply(limits));
                judge.package_task(&package)?
            }
        };
        overrides.apply(&mut task.limits);
        let derived = match self {
            Self::Foreign(package) if overrides.time_limit.is_none() => {
                judge.derived_time_limit(package, &task)?
            }
            _ => None,
        };
        task.limits.time = derived.unwrap_or(task.limits.time);
        Ok(task)
    }

    /// Says what of a package was not read.
    pub fn warn(&self) {
        if let Self::Foreign(package) = self {
            package
                .notes
                .iter()
                .filter(|note| !note.starts_with("submissions/"))
                .for_each(|note| terminal::warn(note));
        }
    }
}
