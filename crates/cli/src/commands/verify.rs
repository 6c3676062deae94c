//! `verify`

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use fewest_files::{printable_path, write_own};
use fewest_judge::{Judge, Status, Task, Verification};
use fewest_problem::{DEFINITION_FILE, Verdict, find_problems};
use fewest_report::{Page, is_junit, junit};
use serde_json::json;

use crate::args::Verify;
use crate::context::{self, Context};
use crate::exit::Exit;
use crate::pages;
use crate::show::{counted, indent, results, table, wrap};
use crate::subject::Subject;
use crate::terminal::{self, BAD, BOLD, DIM, GOOD, paint};

pub fn verify(context: &Context, arguments: &Verify) -> Result<Exit> {
    let judge = context.judge(&arguments.running)?;
    let (mut verified, mut broken, mut exit) = (Vec::new(), Vec::new(), Exit::Fine);
    let baseline = arguments.baseline.as_deref().map(read_baseline).transpose()?;
    let mut page =
        Page::new("Verification", "Samples, tests and solutions against what they are said to be");
    for argument in problems(&arguments.problems)? {
        match verify_one(context, &judge, &argument, arguments.fresh) {
            Ok((mut verification, task)) => {
                if let Some(earlier) = &baseline {
                    verification
                        .compare_with(earlier.iter().find(|it| it.problem == verification.problem));
                }
                if arguments.html.is_some() {
                    pages::add_layers(page.verification(&verification), &task)?;
                }
                let has_fault = verification
                    .solutions
                    .iter()
                    .any(|it| it.result.verdict == Verdict::JudgeError);
                exit =
                    exit.max(if has_fault { Exit::Fault } else { Exit::unless(verification.ok) });
                if !context.json {
                    terminal::print(&(to_text(&verification) + "\n"));
                }
                verified.push(verification);
            }
            // One broken problem must not hide what is found in the others.
            Err(error) => {
                exit = exit.max(crate::exit::report(&error, false));
                broken.push((printable_path(&argument), error.to_string()));
            }
        }
    }
    if context.json {
        let broken: Vec<_> =
            broken.iter().map(|(name, error)| json!({ "problem": name, "error": error })).collect();
        terminal::print_json(
            json!({ "ok": exit == Exit::Fine, "problems": verified, "broken": broken }),
        );
    } else {
        let (total, passed) =
            (verified.len() + broken.len(), verified.iter().filter(|it| it.ok).count());
        let style = if exit == Exit::Fine { GOOD } else { BAD };
        terminal::print(&format!(
            "{}\n",
            paint(style, format!("{passed} of {} verified", counted(total, "problem")))
        ));
    }
    if let Some(path) = &arguments.junit {
        write_own(path, junit(&verified, &broken).as_bytes(), is_junit)?;
    }
    arguments.html.iter().try_for_each(|path| pages::write(path, &page))?;
    Ok(exit)
}

fn read_baseline(path: &Path) -> Result<Vec<Verification>> {
    #[derive(serde::Deserialize)]
    struct Earlier {
        format: u32,
        problems: Vec<Verification>,
    }
    match serde_json::from_str(&fewest_files::decode(&fewest_files::read(path)?)) {
        Ok(Earlier { format: 1, problems }) => Ok(problems),
        Ok(_) => bail!("{}: a later fewest wrote this; upgrade fewest", printable_path(path)),
        Err(error) => bail!(
            "{}: expected the output of `fewest verify --json` ({error})",
            printable_path(path)
        ),
    }
}

fn problems(arguments: &[PathBuf]) -> Result<Vec<PathBuf>> {
    if arguments.is_empty() {
        let found = find_problems(Path::new("."));
        if found.is_empty() {
            bail!(
                "there is no {DEFINITION_FILE} under the current directory; name a problem, or start one with `fewest new`"
            );
        }
        return Ok(found);
    }
    let expand = |argument: &PathBuf| {
        let is_folder_of_problems = argument.is_dir()
            && !argument.join(DEFINITION_FILE).exists()
            && !fewest_problem::Package::is_marked(argument);
        let found = if is_folder_of_problems { find_problems(argument) } else { Vec::new() };
        if found.is_empty() { vec![argument.clone()] } else { found }
    };
    Ok(arguments.iter().flat_map(expand).collect())
}

fn verify_one(
    context: &Context,
    judge: &Judge,
    argument: &Path,
    fresh: bool,
) -> Result<(Verification, Task)> {
    let subject = Subject::open(argument)?;
    match &subject {
        Subject::Own(problem) => {
            let mut setter = context.setter(judge, (**problem).clone())?;
            Ok((judge.verify(&mut setter, &context::testdata_dir(problem), fresh)?, setter.task))
        }
        Subject::Foreign(package) => {
            let task = subject.task(context, judge, None, &Default::default())?;
            Ok((judge.verify_package(package, &task, fresh)?, task))
        }
    }
}

fn mark(status: Status) -> String {
    match status {
        Status::Passed => paint(GOOD, "✓"),
        Status::Skipped => paint(DIM, "-"),
        Status::Failed => paint(BAD, "✗"),
    }
}

fn to_text(verification: &Verification) -> String {
    let mut text = format!("{}\n", paint(BOLD, &verification.problem));
    for check in &verification.checks {
        text += &indent(&format!("{} {}: {}", mark(check.status), check.name, check.message), 2);
    }
    let Some(first) = verification.solutions.first() else { return text };
    let names = first.result.groups.iter().map(|group| group.name.as_str());
    let mut rows = vec![
        [""].into_iter()
            .chain(names)
            .chain(["time", "memory"])
            .map(|it| paint(DIM, it))
            .collect::<Vec<_>>(),
    ];
    for outcome in &verification.solutions {
        let (result, status) = (
            &outcome.result,
            if outcome.surprises.is_empty() { Status::Passed } else { Status::Failed },
        );
        let mut row = vec![format!("{} {}", mark(status), result.solution)];
        row.extend(result.groups.iter().map(|group| results::verdict(group.verdict)));
        row.extend(results::usage(result.max_cpu_ms(), result.max_memory_kib()));
        rows.push(row);
    }
    let columns = rows[0].len();
    text += &indent(&table(&rows, &[columns - 2, columns - 1]), 2);
    text.extend(verification.advice.as_ref().map(|it| wrap(&format!("Timing: {it}."), 2)));
    for outcome in verification.solutions.iter().filter(|outcome| !outcome.surprises.is_empty()) {
        let result = &outcome.result;
        text += &format!(
            "\n  {} {}: {}\n",
            mark(Status::Failed),
            paint(BOLD, &result.solution),
            outcome.surprises.join("; ")
        );
        text += &indent(&result.message, 4);
        if let Some(test) = result
            .tests
            .iter()
            .find(|it| ![Verdict::Accepted, outcome.expected].contains(&it.verdict))
            .or(result.decisive_test())
        {
            text +=
                &format!("    {}:\n{}", results::place(test), indent(&results::failure(test), 2));
        }
    }
    text
}
