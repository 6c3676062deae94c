//! `export` and `statement`

use anyhow::{Result, bail};
use fewest_export::{Bundle, Export, Submission, Target};
use fewest_files::{printable, printable_path, write_own};
use fewest_judge::{Judge, Setter, Source};
use fewest_report::Page;
use serde_json::json;

use crate::args::{self, Rendering, System};
use crate::context::{self, Context};
use crate::exit::Exit;
use crate::show::{counted, wrap};
use crate::{pages, terminal};

fn submissions(judge: &Judge, setter: &Setter) -> Result<Vec<Submission>> {
    let mut all = Vec::new();
    for solution in judge.solutions_of(&setter.problem)? {
        let Some(language) = judge.languages().of(&solution.path) else { continue };
        let files = Source::read(&solution.path, language)?
            .standalone(language, setter.task.function.as_ref());
        all.push(Submission { name: solution.name, expected: solution.required[0], files });
    }
    Ok(all)
}

pub fn export(context: &Context, arguments: &args::Export) -> Result<Exit> {
    let target = match arguments.to {
        System::Kattis => Target::Kattis { scoring: arguments.scoring },
        _ if arguments.scoring => bail!("--scoring is for --to kattis"),
        System::Domjudge => Target::Domjudge,
        System::Hydro => Target::Hydro,
        System::Luogu => Target::Luogu,
        System::Dmoj => Target::Dmoj,
    };
    let judge = context.judge(&arguments.running)?;
    let setter = context.with_tests(&judge, context::problem(&arguments.problem)?, None)?;
    let (problem, task, validator) = (&setter.problem, &setter.task, setter.validator.as_ref());
    let bundle = Bundle {
        problem,
        task,
        validator,
        statements: &problem.statements()?,
        solutions: &submissions(&judge, &setter)?,
    };
    let mut export = Export::new(&bundle, target)?;
    export.write(&arguments.out)?;
    let out = printable_path(&arguments.out);
    if context.json {
        terminal::print_json(
            json!({ "out": out, "files": export.file_count(), "notes": export.notes }),
        );
    } else {
        let notes: String = export
            .notes
            .iter()
            .map(|note| wrap(&format!("Note: {}.", printable(note)), 0))
            .collect();
        terminal::print(&format!(
            "Wrote {} to {out}.\n{notes}",
            counted(export.file_count(), "file")
        ));
    }
    Ok(Exit::Fine)
}

pub fn statement(context: &Context, arguments: &args::Statement) -> Result<Exit> {
    let judge = context.judge(&args::Running::default())?;
    let mut setter = context.setter(&judge, context::problem(&arguments.problem)?)?;
    let statements = setter.problem.statements()?;
    let wanted = arguments.lang.as_deref();
    let found = statements
        .iter()
        .find(|it| it.language == wanted.unwrap_or("en"))
        .or(statements.first().filter(|_| wanted.is_none()));
    let Some(statement) = found else {
        bail!(
            "{} has no statement.{}.md",
            printable_path(&arguments.problem),
            wanted.unwrap_or("en")
        );
    };
    setter.add_samples()?;
    let (problem, task) = (&setter.problem, &setter.task);
    let bundle = Bundle { problem, task, validator: None, statements: &statements, solutions: &[] };
    let text = match arguments.to {
        Rendering::Latex => bundle.latex(statement),
        Rendering::Markdown => bundle.plain_markdown(statement)?,
        Rendering::Html => {
            let shown = |contents: &fewest_judge::Contents| contents.read().map(printable);
            let samples: Vec<_> = task
                .tests
                .iter()
                .map(|it| Ok((shown(&it.input)?, shown(&it.answer)?)))
                .collect::<Result<_>>()?;
            let page = Page::statement(problem, statement, &samples);
            if let Some(path) = &arguments.out {
                return pages::write(path, &page).map(|()| Exit::Fine);
            }
            page.to_string() + "\n"
        }
    };
    match &arguments.out {
        // Such a file carries no mark, so only an equal one is known to be ours.
        Some(path) => write_own(path, text.as_bytes(), |found| found == text.as_bytes())?,
        None if context.json => {
            terminal::print_json(json!({ "language": statement.language, "text": text }))
        }
        None => terminal::print_raw(printable(text).as_bytes()),
    }
    Ok(Exit::Fine)
}
