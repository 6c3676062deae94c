//! `validate` and `check`

use std::path::{Path, PathBuf};

use anyhow::Result;
use fewest_check::CheckError;
use fewest_files::printable_path;
use fewest_judge::TestResult;
use fewest_problem::Verdict;
use serde_json::json;

use crate::context::{self, Context};
use crate::exit::Exit;
use crate::show::{counted, results};
use crate::terminal::{self, BAD, GOOD, paint};

pub fn validate(context: &Context, problem: &Path, files: &[PathBuf]) -> Result<Exit> {
    let reference = context.reference(&context::definition(problem)?);
    let mut found = Vec::new();
    for file in files {
        let (path, bytes) = context::read_input(Some(file))?;
        let name = printable_path(&path);
        let (line, fields) = match reference.validate(&path, &bytes) {
            Ok(cases) => {
                let line =
                    format!("{} {name}: {}\n", paint(GOOD, "valid"), counted(cases.len(), "case"));
                (line, json!({ "file": name, "valid": true, "cases": cases.len() }))
            }
            Err(CheckError::Invalid(why)) => {
                let (line, column) = why.place();
                let fields = json!({ "file": name, "valid": false, "line": line, "column": column, "message": why.message() });
                (format!("{} {why}\n", paint(BAD, "invalid")), fields)
            }
            Err(other) => return Err(other.into()),
        };
        if !context.json {
            terminal::print(&line);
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
    let reference = context.reference(&context::definition(problem)?);
    let (path, bytes) = context::read_input(Some(input))?;
    let solved = reference.solve(&path, &bytes)?;
    let (name, output) = context::read_input(Some(output))?;
    let mut result = TestResult::new(Verdict::Accepted, String::new());
    if let Err(rejection) = reference.check(&solved, &output) {
        result.reject(&reference, rejection);
    }
    let headline = format!("{}  {}", results::verdict(result.verdict), printable_path(&name));
    if context.json {
        terminal::print_json(
            json!({ "verdict": result.verdict, "message": result.message, "counterexample": result.counterexample }),
        );
    } else if result.verdict == Verdict::Accepted {
        terminal::print(&format!("{headline}  {}\n", counted(solved.cases.len(), "case")));
    } else {
        terminal::print(&format!(
            "{}\n\n{}",
            format!("{headline}  {}", results::place(&result)).trim_end(),
            results::failure(&result)
        ));
    }
    Ok(Exit::of(result.verdict))
}
