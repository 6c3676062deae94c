//! `judge` and `run`

use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use fewest_files::{printable, printable_path, shell_quote};
use fewest_judge::{BuildError, Judge, Program, Source, Task, Test, Thoroughness, Trial};
use fewest_problem::Verdict;
use fewest_report::Page;
use serde_json::json;

use crate::args;
use crate::context::{self, Context};
use crate::exit::Exit;
use crate::pages;
use crate::show::{counted, indent, results};
use crate::subject::Subject;
use crate::terminal::{self, DIM, paint};

const WATCH_EVERY: Duration = Duration::from_millis(150);

pub fn judge(context: &Context, arguments: &args::Judge) -> Result<Exit> {
    let judge = context.judge(&arguments.running)?;
    let read = || -> Result<_> {
        let source =
            |path: &std::path::PathBuf| context::source(&judge, path, arguments.lang.as_deref());
        Ok((
            Subject::open(&arguments.problem)?,
            arguments.solutions.iter().map(source).collect::<Result<Vec<_>>>()?,
        ))
    };
    let task_of = |subject: &Subject| {
        subject.task(context, &judge, arguments.tests.as_deref(), &arguments.overrides)
    };
    let (mut subject, mut sources) = read()?;
    let mut task = task_of(&subject)?;
    subject.warn();
    loop {
        let exit = judge_once(context, &judge, arguments, (subject.title(), &task), &sources)?;
        if !arguments.watch {
            return Ok(exit);
        }
        terminal::aside(&paint(DIM, "\nwatching for changes; Ctrl-C ends it\n"));
        // Contents are compared, since editors save in many ways. A file may vanish for a moment,
        // and a change counts once it has been seen twice.
        let mut seen = None;
        let (changed, now) = loop {
            std::thread::sleep(WATCH_EVERY);
            let Ok((changed, now)) = read() else { continue };
            let state = Some((changed.definition().map(str::to_owned), now.clone()));
            if state == seen && (now != sources || changed.definition() != subject.definition()) {
                break (changed, now);
            }
            seen = state;
        };
        if changed.definition() != subject.definition() {
            task = task_of(&changed)
                .inspect_err(|it| terminal::error(&it.to_string()))
                .unwrap_or(task);
        }
        (subject, sources) = (changed, now);
    }
}

fn judge_once(
    context: &Context,
    judge: &Judge,
    arguments: &args::Judge,
    (title, task): (&str, &Task),
    sources: &[Source],
) -> Result<Exit> {
    if sources.len() > 1 {
        judge.build_ahead(sources, task);
    }
    let mut all = Vec::new();
    for (source, path) in sources.iter().zip(&arguments.solutions) {
        let result = judge.judge(source, task, Thoroughness::default());
        if !context.json {
            let mut text = if all.is_empty() { String::new() } else { "\n".to_owned() };
            text += &results::solution(&result, arguments.verbose);
            if let Some(input) = &result.failing_input {
                let command = repeat_command(arguments, path, input);
                text += &format!(
                    "\n  {}  {}\n  {} {command}\n",
                    paint(DIM, "input:"),
                    printable_path(input),
                    paint(DIM, "repeat:")
                );
            }
            terminal::print(&text);
        }
        all.push(result);
    }
    if context.json {
        terminal::print_json(json!({ "results": all }));
    }
    if let Some(path) = &arguments.html {
        let mut page =
            Page::new(title, &format!("Judged on {}", counted(task.tests.len(), "test")));
        pages::add_layers(page.solutions(&all), task)?;
        pages::write(path, &page)?;
    }
    Ok(all.iter().map(|result| Exit::of(result.verdict)).max().unwrap_or(Exit::Fine))
}

fn repeat_command(arguments: &args::Judge, solution: &Path, input: &Path) -> String {
    let args::Judge { problem, lang: language, running, overrides, .. } = arguments;
    let word = |path: &Path| {
        shell_quote(if path.to_string_lossy().starts_with('-') {
            Path::new(".").join(path)
        } else {
            path.to_owned()
        })
    };
    let mut command = format!("fewest run {} {} {}", word(problem), word(solution), word(input));
    command.extend(language.as_ref().map(|id| format!(" --lang {}", shell_quote(id))));
    command.extend(
        (running.time_scale != 1.0).then(|| format!(" --time-scale {}", running.time_scale)),
    );
    command.extend(overrides.time_limit.map(|it| format!(" --time-limit {}ms", it.as_millis())));
    command.extend(overrides.memory_limit.map(|it| format!(" --memory-limit {}KiB", it >> 10)));
    command
}

/// Builds one solution. If it does not compile, that is reported and there is no program.
pub fn build(
    context: &Context,
    judge: &Judge,
    source: &Source,
    task: &Task,
) -> Result<Option<Program>> {
    terminal::progress(|| format!("building {}", source.name), None);
    match judge.build_for(source, task) {
        Ok(program) => return Ok(Some(program)),
        Err(BuildError::Fault(fault)) => return Err(fault.into()),
        Err(BuildError::Rejected(log)) if context.json => {
            terminal::print_json(
                json!({ "verdict": Verdict::CompileError, "message": log, "cases_tried": 0, "counterexample": null }),
            );
        }
        Err(BuildError::Rejected(log)) => {
            terminal::aside(
                format!(
                    "{}  {}\n\n{}",
                    results::verdict(Verdict::CompileError),
                    source.name,
                    indent(&log, 2)
                )
                .trim_end(),
            );
        }
    }
    Ok(None)
}

pub fn run(context: &Context, arguments: &args::Run) -> Result<Exit> {
    let judge = context.judge(&arguments.running)?;
    let (subject, source) = (
        Subject::open(&arguments.problem)?,
        context::source(&judge, &arguments.solution, arguments.lang.as_deref())?,
    );
    let (path, written) = context::read_input(arguments.input.as_deref())?;
    let (task, input, answer, flags) = match &subject {
        Subject::Own(problem) => {
            let mut setter = context.setter(&judge, (**problem).clone())?;
            let (input, answer) = setter.answer(&path, &written)?;
            arguments.overrides.apply(&mut setter.task.limits);
            (setter.task, input, answer, Vec::new())
        }
        Subject::Foreign(_) => {
            let task = subject.task(context, &judge, None, &arguments.overrides)?;
            let is_given =
                |test: &&Test| fewest_files::read(&test.path).is_ok_and(|it| it == written);
            let Some(test) = task.tests.iter().find(is_given).cloned() else {
                anyhow::bail!(
                    "{}: a package has answers only to its own tests, and this is none of them",
                    printable_path(&path)
                );
            };
            (
                Task { limits: test.limits.unwrap_or(task.limits), ..task },
                test.input.read()?.into_owned(),
                test.answer.read()?.into_owned(),
                test.arguments,
            )
        }
    };
    let Some(program) = build(context, &judge, &source, &task)? else { return Ok(Exit::Rejected) };
    let execution = judge.session(&program, &task, task.limits)?.try_input(Trial {
        input: &input,
        answer: &answer,
        arguments: &flags,
    })?;
    let result = &execution.result;
    if context.json {
        let mut fields = json!(result);
        (fields["stdout"], fields["stderr"]) =
            (json!(printable(&execution.output)), json!(printable(&execution.stderr)));
        terminal::print_json(fields);
    } else {
        let is_shown = std::io::IsTerminal::is_terminal(&std::io::stdout());
        terminal::print_raw(&if is_shown {
            printable(&execution.output).into_bytes()
        } else {
            execution.output
        });
        let usage = results::usage(result.cpu_ms, result.memory_kib).join(", ");
        let detail = if result.verdict == Verdict::Accepted {
            String::new()
        } else {
            results::failure(result)
        };
        let headline = format!(
            "{}  {}  {usage}  {}",
            results::verdict(result.verdict),
            source.name,
            results::place(result)
        );
        terminal::aside(
            format!("{}\n{}\n\n{detail}", printable(&execution.stderr), headline.trim_end()).trim(),
        );
    }
    Ok(Exit::of(result.verdict))
}
