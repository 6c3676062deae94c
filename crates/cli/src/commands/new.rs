//! `new` and `list`

use std::path::Path;

use anyhow::{Result, bail};
use fewest_files::{FileError, Scratch, printable, printable_path, shell_quote, write_atomic};
use fewest_problem::nearest;
use serde_json::json;

use crate::context::Context;
use crate::exit::Exit;
use crate::shipped;
use crate::show::{grouped, table};
use crate::terminal::{self, DIM, paint};

macro_rules! template {
    ($($name:literal),*) => { [$(($name, include_bytes!(concat!("../template/", $name)).as_slice())),*] };
}

pub fn new(context: &Context, dir: &Path, from: Option<&str>) -> Result<Exit> {
    let (whole, shown) =
        (std::path::absolute(dir).map_err(FileError::of("create", dir))?, printable_path(dir));
    let id = whole.file_name().unwrap_or_default().to_string_lossy();
    if !fewest_problem::is_id(&id) {
        bail!(
            "{shown}: a problem's directory is named with a-z and 0-9 only, as contest systems insist"
        );
    }
    if whole.symlink_metadata().is_ok()
        && !whole.read_dir().is_ok_and(|mut entries| entries.next().is_none())
    {
        bail!("{shown} exists and is not empty; choose another name");
    }
    let files: Vec<_> = match from {
        Some(id) => shipped::files("problems", id).collect(),
        None => template![
            "problem.toml",
            "statement.en.md",
            "statement.zh.md",
            "samples/1.in",
            "samples/1.ans",
            "solutions/accepted/table.py",
            "solutions/wrong_answer/forward_table.py"
        ]
        .into(),
    };
    if let Some(id) = from.filter(|id| shipped::ids().all(|known| known != *id)) {
        let advice = nearest(id, shipped::ids())
            .map_or("`fewest list` shows them".into(), |it| format!("did you mean `{it}`?"));
        bail!("no shipped problem is called `{}`; {advice}", printable(id));
    }
    let scratch = Scratch::inside(whole.parent().unwrap_or(&whole))?;
    let staged = scratch.path().join("problem");
    files.iter().try_for_each(|(name, contents)| write_atomic(&staged.join(name), contents))?;
    // An empty directory may be someone's current one, so it is filled and not replaced.
    let moved = fewest_files::uninterrupted(|| match whole.exists() {
        true => staged.read_dir()?.try_for_each(|entry| {
            entry.and_then(|it| std::fs::rename(it.path(), whole.join(it.file_name())))
        }),
        false => std::fs::rename(&staged, &whole),
    });
    moved.map_err(FileError::of("create", dir))?;
    if context.json {
        terminal::print_json(
            json!({ "dir": shown, "files": files.iter().map(|it| it.0).collect::<Vec<_>>() }),
        );
    } else {
        let next: String = ["analyze", "verify", "gen"]
            .iter()
            .map(|it| format!("  fewest {it} {}\n", shell_quote(dir)))
            .collect();
        terminal::print(&format!(
            "Made {shown}. Describe your puzzle in {shown}/problem.toml, then:\n\n{next}"
        ));
    }
    Ok(Exit::Fine)
}

pub fn list(context: &Context) -> Result<Exit> {
    let problems = shipped::ids().filter_map(shipped::definition).collect::<Result<Vec<_>, _>>()?;
    if context.json {
        let entry = |it: &fewest_problem::Problem| json!({ "id": it.id, "title": it.title.0, "boards": it.rules().ok().map(|rules| rules.puzzle.boards().to_string()) });
        terminal::print_json(json!({ "problems": problems.iter().map(entry).collect::<Vec<_>>() }));
    } else {
        let mut rows = vec![["id", "title", "", "boards"].map(|it| paint(DIM, it)).to_vec()];
        rows.extend(problems.iter().map(|it| {
            vec![
                it.id.clone(),
                it.title.get("en").into(),
                it.title.get("zh").into(),
                it.rules().map_or("not a puzzle".into(), |rules| grouped(rules.puzzle.boards())),
            ]
        }));
        terminal::print(&table(&rows, &[3]));
    }
    Ok(Exit::Fine)
}
