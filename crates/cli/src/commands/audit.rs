//! `audit`

use anyhow::Result;
use fewest_files::excerpt;
use fewest_generate::{Audit, Mutant};
use fewest_problem::{Problem, SAMPLE_GROUP, format_duration};
use fewest_report::Page;
use serde_json::json;

use crate::context::{self, Context};
use crate::exit::Exit;
use crate::show::{boards, counted, grouped, indent, table, wrap};
use crate::terminal::{self, BAD, BOLD, DIM, GOOD, paint};
use crate::{args, pages};

/// Boards a second that a plain search in C++ visits: with hash sets of strings, and with arrays.
const SEARCH_SPEEDS: (f64, f64) = (1e6, 3e7);

pub fn audit(context: &Context, arguments: &args::Audit) -> Result<Exit> {
    let problem = context::problem(&arguments.problem)?;
    problem.rules()?;
    let judge = context.judge(&args::Running::default())?;
    let mut task = context.with_tests(&judge, problem.clone(), arguments.tests.as_deref())?.task;
    // Samples are worth nothing, so what only they catch still gets full marks.
    task.tests.retain(|test| task.groups[test.group].name != SAMPLE_GROUP);
    let reference =
        task.checker.reference().expect("the problem has just been found to be a puzzle");
    let progress = |name: &str| terminal::progress(|| format!("trying: {name}"), None);
    let audit = fewest_generate::audit(reference, task.solved_tests(), &progress)?;
    if context.json {
        terminal::print_json(json!(audit));
    } else {
        terminal::print(&to_text(&problem, &audit));
    }
    if let Some(path) = &arguments.html {
        let mut page = Page::new(
            problem.title.get("en"),
            "Which wrong solutions would get through these tests",
        );
        pages::add_layers(page.audit(&audit), &task)?;
        pages::write(path, &page)?;
    }
    Ok(Exit::unless(!audit.mutants.iter().any(Mutant::survives)))
}

fn to_text(problem: &Problem, audit: &Audit) -> String {
    let mut rows =
        vec![["", "mistake", "differs on", "caught by"].map(|it| paint(DIM, it)).to_vec()];
    for mutant in &audit.mutants {
        let status = match (mutant.caught, mutant.equivalent) {
            (true, _) => paint(GOOD, "caught"),
            (_, true) => paint(DIM, "equivalent"),
            _ => paint(BAD, "SURVIVES"),
        };
        let more = mutant.caught_by.len().saturating_sub(3);
        let catchers = mutant.caught_by[..mutant.caught_by.len() - more].join(" ")
            + &if more > 0 { format!(" and {more} more") } else { String::new() };
        rows.push(vec![status, excerpt(&mutant.name, 40), grouped(mutant.differs_on), catchers]);
    }
    let scope = match audit.exhaustive {
        true => format!("Each mistake was tried on all {}.", counted(audit.cases_compared, "case")),
        false => format!(
            "The cases are too many to try all, so each mistake was tried on {} and on the tests. \
             Counts are lower bounds, and \"equivalent\" means that no difference was found.",
            grouped(audit.cases_compared)
        ),
    };
    let mut text = format!("{}\n{}", wrap(&scope, 0), indent(&table(&rows, &[2]), 2));
    let survivors: Vec<_> = audit.mutants.iter().filter(|it| it.survives()).collect();
    for mutant in survivors.iter().take(5) {
        if let Some(proof) = mutant.witness.as_ref().and_then(|it| it.proof.as_ref()) {
            let ends: Vec<_> = proof.frames[..1].iter().chain(&proof.goal).cloned().collect();
            let input = mutant
                .witness
                .as_ref()
                .map_or(String::new(), |it| excerpt(it.input.trim_end(), 200));
            text += &format!(
                "\nThis case would catch \"{}\": {input}\n\n{}",
                paint(BOLD, &mutant.name),
                boards::frames(&ends, false)
            );
        }
    }
    if !audit.plain_search.is_empty() {
        let limit = problem.limits.time.as_secs_f64();
        let row = |cost: &fewest_generate::SearchCost| {
            let outlook = match cost.states as f64 / limit {
                speed if speed < SEARCH_SPEEDS.0 => "would slip through",
                speed if speed < SEARCH_SPEEDS.1 => "would slip through if well written",
                _ => "would be too slow",
            };
            vec![
                cost.group.clone(),
                format!("test {}", cost.test),
                counted(cost.states, "state"),
                outlook.to_owned(),
            ]
        };
        let rows = table(&audit.plain_search.iter().map(row).collect::<Vec<_>>(), &[2]);
        text += &format!(
            "\nA plain BFS for each case, in each group's hardest test ({} limit):\n\n{}",
            format_duration(problem.limits.time),
            indent(&rows, 2)
        );
    }
    let verdict = if survivors.is_empty() {
        paint(GOOD, "No mistake survives.")
    } else {
        paint(BAD, format!("{} would get through.", counted(survivors.len(), "mistake")))
    };
    format!("{text}\n{verdict}\n")
}
