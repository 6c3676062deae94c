//! `validate` and `check`

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use fewest_check::CheckError;
use fewest_files::printable_path;
use fewest_judge::{TaskError, TestResult, Trial};
use fewest_problem::Verdict;
use serde_json::json;

use crate::args::Running;
use crate::context::{self, Context};
use crate::exit::Exit;
use crate::show::results;
use crate::terminal::{self, BAD, GOOD, paint};

pub fn validate(context: &Context, problem: &Path, files: &[PathBuf]) -> Result<Exit> {
    let judge = context.judge(&Running::default())?;
    let mut setter = context.setter(&judge, context::definition(problem)?)?;
    if setter.reference.is_some() && setter.validator.is_none() {
        bail!("{} has no `validator` in [programs]", printable_path(problem));
    }
    let mut found = Vec::new();
    for file in files {
        let (path, bytes) = context::read_input(Some(file))?;
        let (name, outcome) = (printable_path(&path), setter.validate(&path, &bytes)?);
        let mut fields = json!({ "file": name, "valid": outcome.is_ok(), "message": outcome.as_ref().err().map(ToString::to_string) });
        if let Err(TaskError::Input(CheckError::Invalid(why))) = &outcome {
            (fields["line"], fields["column"], fields["message"]) =
                (json!(why.place().0), json!(why.place().1), json!(why.message()));
        }
        if !context.json {
            terminal::print(&outcome.map_or_else(
                |why| format!("{} {why}\n", paint(BAD, "invalid")),
                |()| format!("{} {name}\n", paint(GOOD, "valid")),
            ));
        }
        found.push(fields);
    }
    let valid = found.iter().all(|fields| fields["valid"] == true);
    if context.json {
        terminal::print_json(json!({ "valid": valid, "files": found }));
    }
    Ok(Exit::unless(valid))
}

pub fn check(context: &Context, problem: &Path, input: &Path, output: &Path) -> Result<Exit> {
    let judge = context.judge(&Running::default())?;
    let mut setter = context.setter(&judge, context::definition(problem)?)?;
    if setter.task.checker.general().is_some_and(|it| it.interactor.is_some()) {
        bail!("an interactive problem has no output to check alone; use `fewest run`");
    }
    let (path, written) = context::read_input(Some(input))?;
    let ((input, answer), (name, output)) =
        (setter.answer(&path, &written)?, context::read_input(Some(output))?);
    let mut result = TestResult::new(Verdict::Accepted, String::new());
    judge.referee(&setter.task)?.check(
        Trial { input: &input, answer: &answer, arguments: &[] },
        &output,
        &mut result,
    )?;
    let headline = format!(
        "{}  {}  {}",
        results::verdict(result.verdict),
        printable_path(&name),
        results::place(&result)
    );
    if context.json {
        terminal::print_json(
            json!({ "verdict": result.verdict, "message": result.message, "counterexample": result.counterexample }),
        );
    } else if result.verdict == Verdict::Accepted {
        terminal::print(&format!("{}\n", headline.trim_end()));
    } else {
        terminal::print(&format!("{}\n\n{}", headline.trim_end(), results::failure(&result)));
    }
    Ok(Exit::of(result.verdict))
}
