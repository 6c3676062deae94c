//! `stress`

use std::path::PathBuf;

use anyhow::{Result, bail};
use fewest_files::{hash, printable_path, shell_quote, write_own};
use fewest_judge::{Finding, Stressed};
use fewest_problem::{Problem, Verdict};
use serde_json::json;

use crate::args::Stress;
use crate::context::{self, Context};
use crate::exit::Exit;
use crate::show::{counted, grouped, indent, results, wrap};
use crate::terminal::{self, BOLD, DIM, GOOD, paint};

/// An input longer than this is not printed.
const SHOWN_LINES: usize = 40;

pub fn stress(context: &Context, arguments: &Stress) -> Result<Exit> {
    let (judge, problem) =
        (context.judge(&arguments.running)?, context::problem(&arguments.problem)?);
    if arguments.save && crate::shipped::is_unpacked_in(&problem.dir) {
        bail!(
            "--save needs a problem of your own; copy this one with `fewest new DIR --from {}`",
            problem.id
        );
    }
    let source = context::source(&judge, &arguments.solution, arguments.lang.as_deref())?;
    let mut setter = context.setter(&judge, problem.clone())?;
    let Some(program) = super::judge::build(context, &judge, &source, &setter.task)? else {
        return Ok(Exit::Rejected);
    };
    let stressed = judge.stress(&program, &mut setter, arguments.time, arguments.seed)?;
    let finding = stressed.finding.as_ref();
    let saved = finding.filter(|_| arguments.save).map(|it| save(&problem, it)).transpose()?;
    if context.json {
        let mut fields = json!(stressed);
        fields["verdict"] = json!(finding.map_or(Verdict::Accepted, |it| it.result.verdict));
        fields["counterexample"] = json!(finding.map(|it| &it.counterexample));
        fields["message"] = json!(finding.map(|it| &it.result.message));
        fields["diagnosis"] = json!(finding.and_then(|it| it.diagnosis.as_ref()));
        fields["saved"] = json!(saved.as_deref().map(printable_path));
        terminal::print_json(fields);
    } else {
        let is_one_board =
            problem.rules().is_ok_and(|it| !matches!(it.puzzle.ends, fewest_puzzle::Ends::Open(_)));
        let noun = if is_one_board { "board" } else { "case" };
        let mut text = to_text(&source.name, &stressed, noun);
        if let Some(path) = saved {
            text += &format!(
                "\nSaved as {}. `fewest gen {}` adds it to the test data.\n",
                printable_path(&path),
                shell_quote(&arguments.problem)
            );
        }
        terminal::print(&text);
    }
    Ok(Exit::unless(finding.is_none()))
}

/// The name comes from the contents, so that saving twice keeps one copy.
fn save(problem: &Problem, finding: &Finding) -> Result<PathBuf> {
    let input = finding.counterexample.input.as_bytes();
    let path = problem.saved_dir().join(format!("{}.in", &hash(input)[..8]));
    write_own(&path, input, |found| found == input)?;
    Ok(path)
}

fn to_text(solution: &str, stressed: &Stressed, noun: &str) -> String {
    let (name, runs) = (paint(BOLD, solution), counted(stressed.runs, "run"));
    let Some(finding) = &stressed.finding else {
        return match stressed.exhaustive {
            true => format!(
                "{name}: {} ({runs})\n",
                paint(GOOD, format!("right on all {}", counted(stressed.cases_tried, noun)))
            ),
            false => format!(
                "{name}: nothing found in {} ({runs}). That is not all; --time tries longer.\n",
                counted(stressed.cases_tried, noun)
            ),
        };
    };
    let size = if finding.cases > 1 {
        format!(
            ", and it takes {} cases: {}",
            grouped(finding.cases),
            results::place(&finding.result)
        )
    } else {
        String::new()
    };
    let mut text = format!(
        "{}  {name}  found in {runs}{}\n\n{}",
        results::verdict(finding.result.verdict),
        size.trim_end_matches([':', ' ']),
        results::failure(&finding.result)
    );
    text.extend(finding.diagnosis.as_ref().map(|it| format!("\n{}", wrap(it, 2))));
    let input = fewest_files::printable(&finding.counterexample.input);
    if input.lines().count() <= SHOWN_LINES && input.len() < 4000 {
        text + &format!("\n  {}\n{}", paint(DIM, "input:"), indent(&input, 4))
    } else {
        text + "\n  The input is long; --save keeps it, and --json prints it.\n"
    }
}
