//! A task as plain data, for another machine.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use fewest_check::Reference;
use fewest_problem::{Limits, Problem, Streams};
use serde::{Deserialize, Serialize};

use super::{Checker, Contents, General, Task, TaskGroup, Test};
use crate::{JudgeFault, SearchOptions, Signature};

/// A [`Task`] whose test files are named by their hashes.
#[derive(Serialize, Deserialize)]
pub struct PortableTask {
    limits: Limits,
    streams: Streams,
    function: Option<Signature>,
    groups: Vec<TaskGroup>,
    tests: Vec<PortableTest>,
    definition: Option<String>,
    /// `None` for a puzzle, whose definition says how it is checked.
    general: Option<General>,
}

#[derive(Serialize, Deserialize)]
struct PortableTest {
    name: String,
    group: usize,
    arguments: Vec<String>,
    limits: Option<Limits>,
    key: String,
    files: [String; 2],
}

impl PortableTask {
    /// `store` keeps a file somewhere, and gives the name to fetch it by.
    pub fn new<E: From<fewest_files::FileError>>(
        task: &Task,
        mut store: impl FnMut(&[u8]) -> Result<String, E>,
    ) -> Result<Self, E> {
        let mut tests = Vec::new();
        for test in &task.tests {
            let files = [store(&test.input.read()?)?, store(&test.answer.read()?)?];
            tests.push(PortableTest {
                name: test.name.clone(),
                group: test.group,
                arguments: test.arguments.clone(),
                limits: test.limits,
                key: test.key.clone(),
                files,
            });
        }
        Ok(Self {
            limits: task.limits,
            streams: task.streams.clone(),
            function: task.function.clone(),
            groups: task.groups.clone(),
            tests,
            definition: task.definition.clone(),
            general: task.checker.general().cloned(),
        })
    }

    /// `fetch` puts the file of that name on this machine.
    pub fn into_task(
        self,
        options: SearchOptions,
        fetch: impl Fn(&str) -> Result<PathBuf, JudgeFault>,
    ) -> Result<Task, JudgeFault> {
        let checker = match &self.general {
            None => {
                let definition = self.definition.clone().unwrap_or_default();
                let problem = Problem::parse("contest", Path::new(""), definition)
                    .map_err(JudgeFault::new)?;
                Checker::Puzzle(Arc::new(Reference::new(
                    problem.rules().map_err(JudgeFault::new)?.clone(),
                    options,
                )))
            }
            Some(general) => Checker::General(Arc::new(general.clone())),
        };
        let test = |PortableTest { name, group, arguments, limits, key, files }| {
            if group >= self.groups.len() {
                return Err(JudgeFault(format!("test {name} is in no group")));
            }
            let (path, answer) = (fetch(&files[0])?, Contents::File(fetch(&files[1])?));
            Ok(Test {
                name,
                group,
                input: Contents::File(path.clone()),
                path,
                answer,
                arguments,
                limits,
                key,
            })
        };
        let tests = self.tests.into_iter().map(test).collect::<Result<_, _>>()?;
        let Self { limits, streams, function, groups, definition, .. } = self;
        Ok(Task {
            limits,
            streams,
            function,
            groups,
            tests,
            checker,
            definition,
            hidden: Vec::new(),
        })
    }
}
