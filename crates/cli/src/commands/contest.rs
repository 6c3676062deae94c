//! `contest` and `worker`

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use fewest_contest::{Connection, Contest, Entrant, Handed, Queue, Roster, Worker, WorkerEvent};
use fewest_files::{excerpt, files_under, hash, printable_path, read, write_atomic, write_own};
use fewest_problem::Verdict;
use fewest_report::{Page, Scoreboard, Standing, is_page};
use serde_json::json;

use crate::args::{self, Server};
use crate::context::Context;
use crate::exit::Exit;
use crate::show::{counted, indent, table};
use crate::subject::Subject;
use crate::terminal::{self, DIM, paint};
use crate::{pages, shipped};

const PAGES: &str = "entrants";
/// The hashes of the scoreboards written here, since a CSV file can carry no mark.
const WRITTEN: &str = ".scoreboards";
const SHOWN_ROWS: usize = 10;

fn connect(url: &str, server: &Server) -> Result<Queue> {
    let identity = server.nats_cert.clone().zip(server.nats_key.clone());
    let connection = Connection {
        url: url.to_owned(),
        credentials: server.nats_creds.clone(),
        authority: server.nats_ca.clone(),
        identity,
    };
    Ok(Queue::connect(&connection, Box::new(terminal::warn))?)
}

/// A folder or an archive of problems, one problem, or a list with commas.
fn subjects(argument: &Path) -> Result<Vec<Subject>> {
    let is_shipped = shipped::ids().any(|id| argument == Path::new(id));
    let paths = match argument.exists() && !is_shipped {
        true => fewest_problem::problems_in(argument)?,
        false => argument.to_string_lossy().split(',').map(PathBuf::from).collect(),
    };
    let (subjects, mut ids) =
        (paths.iter().map(|path| Subject::open(path)).collect::<Result<Vec<_>>>()?, HashSet::new());
    if let Some(twice) = subjects.iter().find(|it| !ids.insert(it.id().to_lowercase())) {
        bail!("two problems are named {}", twice.id());
    }
    Ok(subjects)
}

pub fn contest(context: &Context, arguments: &args::Contest) -> Result<Exit> {
    let (judge, subjects, out) =
        (context.judge(&arguments.running)?, subjects(&arguments.problems)?, &arguments.out);
    let ids: Vec<_> = subjects.iter().map(Subject::id).collect();
    if std::path::absolute(out)?.starts_with(std::path::absolute(&arguments.submissions)?) {
        bail!("--out must lie outside the submissions, where it would be taken for an entrant");
    }
    let roster = Roster::read(&arguments.submissions, &ids, judge.languages())?;
    let queue = arguments.nats.as_deref().map(|url| connect(url, &arguments.server)).transpose()?;
    if queue.is_none() {
        judge.protection()?;
    }
    let mut tasks = Vec::new();
    for subject in &subjects {
        subject.warn();
        let mut task = subject.task(context, &judge, None, &arguments.overrides)?;
        task.hidden.extend([&arguments.problems, &arguments.submissions, out].map(PathBuf::clone));
        tasks.push(task);
    }
    let contest = Contest::open(&judge, &tasks, &roster, out)?;
    terminal::hold_progress();
    let progress = |done, total| {
        terminal::overall_progress(
            format!("{done} of {total} submissions judged"),
            (done as u64, total as u64),
        )
    };
    let tally = match &queue {
        Some(queue) => contest.judge_remotely(queue, &progress)?,
        None => contest.judge_here(&progress)?,
    };

    let mut taken = HashSet::new();
    let standings = roster
        .entrants
        .iter()
        .map(|entrant| write_entrant(&contest, &subjects, entrant, out, &mut taken));
    let scoreboard = Scoreboard::new(
        ids.iter().map(|id| excerpt(id, 100)).collect(),
        standings.collect::<Result<_>>()?,
    );
    write_scoreboard(&scoreboard, &roster, out)?;
    let has_fault = scoreboard
        .rows()
        .iter()
        .any(|(_, it)| it.scores.contains(&Err(Verdict::JudgeError.code())));
    if context.json {
        let entrant = |(rank, it): &(usize, Standing)| {
            let cell = |(id, cell): (&&str, &Result<(f64, Verdict), &str>)| match cell {
                Ok((score, verdict)) => {
                    (id.to_string(), json!({ "verdict": verdict, "score": score }))
                }
                Err(word) => (id.to_string(), json!({ "verdict": word, "score": null })),
            };
            let problems: serde_json::Map<_, _> = ids.iter().zip(&it.scores).map(cell).collect();
            json!({ "rank": rank, "name": it.name, "total": it.total(), "problems": problems, "notes": it.notes })
        };
        let entrants: Vec<_> = scoreboard.rows().iter().map(entrant).collect();
        terminal::print_json(
            json!({ "judged": tally.submissions, "tests_run": tally.tests, "entrants": entrants, "strays": roster.strays }),
        );
    } else {
        let judged = format!(
            "{} judged now, on {}",
            counted(tally.submissions, "submission"),
            counted(tally.tests, "test")
        );
        terminal::print(&format!(
            "{}\n{judged}. The scoreboard is in {}.\n",
            to_text(&ids, &scoreboard, &roster),
            printable_path(&out.join("scoreboard.html"))
        ));
    }
    if has_fault {
        terminal::error(
            "the judge failed on some submissions, which have no score; mend the cause and run this again",
        );
    }
    Ok(if has_fault { Exit::Fault } else { Exit::Fine })
}

/// Writes an entrant's page, and gives their line of the scoreboard.
fn write_entrant(
    contest: &Contest,
    subjects: &[Subject],
    entrant: &Entrant,
    out: &Path,
    taken: &mut HashSet<String>,
) -> Result<Standing> {
    let plain: String = entrant
        .name
        .chars()
        .take(50)
        .map(|it| if it.is_alphanumeric() || it == '-' { it } else { '_' })
        .collect();
    let mut stems =
        (1..).map(|copy| if copy == 1 { plain.clone() } else { format!("{plain}.{copy}") });
    let stem = stems.find(|it| taken.insert(it.to_lowercase())).unwrap_or_default();
    let mut standing = Standing {
        name: entrant.name.clone(),
        page: format!("{PAGES}/{stem}.html"),
        scores: Vec::new(),
        notes: Vec::new(),
    };
    let mut page = Page::new(&entrant.name, "Results");
    for (task, subject) in subjects.iter().enumerate() {
        let (id, entry) = (excerpt(subject.id(), 100), contest.entry(entrant, task)?);
        let (score, why) = match (&entry, &entrant.handed[task]) {
            (Some(entry), _) if entry.result.verdict == Verdict::JudgeError => {
                let cause = entry
                    .result
                    .decisive_test()
                    .map_or(&entry.result.message, |test| &test.message);
                (Err(Verdict::JudgeError.code()), format!(" ({})", excerpt(cause, 200)))
            }
            (Some(entry), _) => (Ok((entry.result.score, entry.result.verdict)), String::new()),
            (None, Handed::Unclear(word, why)) => (Err(*word), format!(" ({why})")),
            (None, _) => (Err("missing"), String::new()),
        };
        let (title, note) = (
            format!("{id}: {}", subject.title()),
            score.err().map(|word| format!("{id}: {word}{why}")),
        );
        match &entry {
            Some(entry) => page.entry(&title, entry),
            None => page.remarks(&title, note.as_slice()),
        };
        standing.notes.extend(note);
        standing.scores.push(score);
    }
    if !entrant.strays.is_empty() {
        page.remarks("Files that were not judged", &entrant.strays);
        standing.notes.push(format!("stray: {}", excerpt(entrant.strays.join(", "), 500)));
    }
    pages::write(&out.join(&standing.page), &page)?;
    Ok(standing)
}

fn write_scoreboard(scoreboard: &Scoreboard, roster: &Roster, out: &Path) -> Result<()> {
    let (csv, mut written) =
        (scoreboard.csv(), fewest_files::read_text(&out.join(WRITTEN)).unwrap_or_default());
    if !written.contains(&hash(&csv)) {
        written += &format!("{}\n", hash(&csv));
        write_atomic(&out.join(WRITTEN), written.as_bytes())?;
    }
    let mut page = Page::new("Scoreboard", &counted(roster.entrants.len(), "entrant"));
    page.scoreboard(scoreboard);
    if !roster.strays.is_empty() {
        page.remarks("Files in nobody's folder", &roster.strays);
    }
    pages::write(&out.join("scoreboard.html"), &page)?;
    let current: HashSet<_> =
        scoreboard.rows().iter().map(|(_, standing)| out.join(&standing.page)).collect();
    for stale in files_under(&out.join(PAGES), 1)?
        .iter()
        .filter(|it| !current.contains(*it) && read(it).is_ok_and(|it| is_page(&it)))
    {
        std::fs::remove_file(stale)?;
    }
    Ok(write_own(&out.join("scoreboard.csv"), &csv, |found| written.contains(&hash(found)))?)
}

fn to_text(ids: &[&str], scoreboard: &Scoreboard, roster: &Roster) -> String {
    let mut rows = vec![
        ["", "name", "total"]
            .iter()
            .chain(ids)
            .map(|it| paint(DIM, excerpt(it, 40)))
            .collect::<Vec<_>>(),
    ];
    for (rank, standing) in scoreboard.rows().iter().take(SHOWN_ROWS) {
        let scores = standing
            .scores
            .iter()
            .map(|cell| cell.map_or_else(|word| paint(DIM, word), |it| it.0.to_string()));
        rows.push(
            [rank.to_string(), excerpt(&standing.name, 40), standing.total().to_string()]
                .into_iter()
                .chain(scores)
                .collect(),
        );
    }
    let mut text = table(&rows, &Vec::from_iter((0..rows[0].len()).filter(|&column| column != 1)));
    text.extend(
        scoreboard
            .rows()
            .len()
            .checked_sub(SHOWN_ROWS)
            .filter(|&more| more > 0)
            .map(|more| format!("and {more} more\n")),
    );
    let notes = scoreboard
        .rows()
        .iter()
        .flat_map(|(_, it)| it.notes.iter().map(|note| format!("{}: {note}\n", it.name)));
    let listed: String = notes
        .chain(roster.strays.iter().map(|name| format!("{name}: stray, in nobody's folder\n")))
        .collect();
    if listed.is_empty() { text } else { format!("{text}\nNot scored:\n{}", indent(&listed, 2)) }
}

pub fn worker(context: &Context, arguments: &args::Worker) -> Result<Exit> {
    let is_required = !arguments.allow_unsandboxed && !arguments.running.no_sandbox;
    let judge = context
        .judge(&args::Running { require_sandbox: is_required, ..arguments.running.clone() })?;
    let advice = |fault| {
        fewest_judge::JudgeFault(format!(
            "{fault}. --allow-unsandboxed runs the worker all the same"
        ))
    };
    let layers = judge.protection().map_err(advice)?;
    let (queue, name) = (
        connect(&arguments.nats, &arguments.server)?,
        arguments.name.clone().unwrap_or_else(fewest_judge::host_name),
    );
    terminal::hold_progress();
    terminal::aside(&format!(
        "worker {} is ready, with {}",
        excerpt(&name, 100),
        layers.names().join(", ")
    ));
    let listener = |event: WorkerEvent| match event {
        WorkerEvent::Took(key) => terminal::aside(&format!("{}: taken", excerpt(key, 32))),
        WorkerEvent::Sent(key, verdict) => {
            terminal::aside(&format!("{}: {verdict}", excerpt(key, 32)))
        }
        WorkerEvent::GaveBack(key, why) => {
            terminal::warn(&format!("{}: given back: {why}", excerpt(key, 32)))
        }
    };
    Worker {
        name,
        judge: &judge,
        queue: &queue,
        options: context.search_options(),
        listener: &listener,
    }
    .serve()?;
    Ok(Exit::Fine)
}
