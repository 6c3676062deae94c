//! Reading and building the solution that a request names.

use std::path::Path;

use fewest_judge::Judge;
use fewest_run::{BuildError, Language, Languages, Program, Source};
use fewest_task::{Escape, Task, Verdict};
use serde::Serialize;
use serde::ser::SerializeStruct;

use crate::error::AppError;
use crate::text::escaped_path;

/// What came of a command that must first build one solution.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub enum Built<T> {
    /// The solution compiled, and this is the rest.
    Compiled(T),
    /// The compiler rejected it.
    Rejected(CompileFailure),
}

impl<T: Escape> Escape for Built<T> {
    fn escaped(&self) -> Self {
        match self {
            Self::Compiled(report) => Self::Compiled(report.escaped()),
            Self::Rejected(failure) => Self::Rejected(failure.escaped()),
        }
    }
}

/// A solution that does not compile.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CompileFailure {
    /// The solution's path.
    pub solution: String,
    /// What the compiler said.
    pub log: String,
    /// Likely causes, each a sentence without its full stop.
    pub hints: Vec<String>,
}

/// The JSON has the fields that readers of `run` and of `stress` look at first.
impl Serialize for CompileFailure {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_struct("CompileFailure", 4)?;
        object.serialize_field("verdict", &Verdict::CompileError)?;
        object.serialize_field("message", &self.log)?;
        object.serialize_field("cases_tried", &0)?;
        object.serialize_field("counterexample", &())?;
        if !self.hints.is_empty() {
            object.serialize_field("hints", &self.hints)?;
        }
        object.end()
    }
}

impl Escape for CompileFailure {
    fn escaped(&self) -> Self {
        Self {
            solution: escaped_path(&self.solution),
            log: self.log.escaped(),
            hints: self.hints.escaped(),
        }
    }
}

/// Reads a solution in the language with the given id, or else in that of its extension.
pub(crate) fn read_source(
    languages: &Languages,
    path: &Path,
    language_id: Option<&str>,
) -> Result<Source, AppError> {
    let language = match language_id {
        Some(id) => languages.find(id)?,
        None => language_by_extension(languages, path)?,
    };
    Ok(Source::read(path, language)?)
}

/// `source` as it is to be judged on `task`. A language that the user named is kept.
pub(crate) fn for_task(
    judge: &Judge,
    source: Source,
    task: &Task,
    language_id: Option<&str>,
) -> Source {
    match language_id {
        Some(_) => source,
        None => judge.runner().in_usual_variant(source, task),
    }
}

fn language_by_extension<'a>(
    languages: &'a Languages,
    path: &Path,
) -> Result<&'a Language, AppError> {
    languages.of(path).ok_or_else(|| {
        let usual = languages.all().iter().filter_map(|language| language.extensions.first());
        let known = usual.map(|extension| format!(".{extension}")).collect();
        AppError::UnknownExtension { path: path.to_owned(), known }
    })
}

/// Builds a solution. That it does not compile is a finding; only a fault of the judge is an error.
pub(crate) fn build(
    judge: &Judge,
    source: &Source,
    task: &Task,
) -> Result<Built<Program>, AppError> {
    match judge.build_solution(source, task) {
        Ok(program) => Ok(Built::Compiled(program)),
        Err(BuildError::Rejected(log)) => {
            let hints = judge.runner().hints_on_rejection(source, task, &log);
            Ok(Built::Rejected(CompileFailure { solution: source.name.clone(), log, hints }))
        }
        Err(BuildError::Fault(fault)) => Err(fault.into()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::json;

    #[test]
    fn a_compile_failure_reads_as_a_stress_test_that_tried_nothing() {
        let failure =
            CompileFailure { solution: "a.c".into(), log: "bad \x1b".into(), hints: Vec::new() };
        assert_eq!(
            json(&Built::<String>::Rejected(failure).escaped()),
            r#"{"verdict":"CE","message":"bad \\x1b","cases_tried":0,"counterexample":null}"#
        );
    }
}
