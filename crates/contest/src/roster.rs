//! Who handed in what.

use std::fs::FileType;
use std::path::{Path, PathBuf};

use fewest_files::{FileError, decode, excerpt, natural_order};
use fewest_judge::{Languages, Source};
use fewest_problem::ProblemError;

/// How far below an entrant's folder stray files are looked for.
const MAX_DEPTH: usize = 4;

/// Every entrant, in natural order.
pub struct Roster {
    /// The entrants.
    pub entrants: Vec<Entrant>,
    /// Files that lie in nobody's folder.
    pub strays: Vec<String>,
}

/// One folder of submissions.
pub struct Entrant {
    /// The folder's name, safe to show.
    pub name: String,
    /// What was handed in for each problem.
    pub handed: Vec<Handed>,
    /// Files that are no problem's submission, by their paths in the folder.
    pub strays: Vec<String>,
}

/// What an entrant handed in for one problem.
#[derive(Clone, Debug)]
pub enum Handed {
    /// One source file.
    File(PathBuf),
    /// Nothing.
    Missing,
    /// Something that the organiser must look at: in a word, and in full.
    Unclear(&'static str, String),
}

/// A name from an archive made on Windows may be in GBK.
fn shown(name: &std::ffi::OsStr) -> String {
    excerpt(decode(name.as_encoded_bytes()).as_bytes(), 255)
}

fn entries(dir: &Path) -> Result<Vec<(String, PathBuf, FileType)>, FileError> {
    let mut found = Vec::new();
    for entry in dir.read_dir().map_err(FileError::of("list", dir))? {
        let (kind, entry) =
            entry.and_then(|it| Ok((it.file_type()?, it))).map_err(FileError::of("list", dir))?;
        let name = shown(&entry.file_name());
        if !name.starts_with('.')
            && !["__MACOSX", "Thumbs.db", "desktop.ini"].contains(&name.as_str())
        {
            found.push((name, entry.path(), kind));
        }
    }
    found.sort_by(|a, b| natural_order(&a.0, &b.0).then_with(|| a.1.cmp(&b.1)));
    Ok(found)
}

impl Roster {
    /// Reads `NAME/PROBLEM.ext` and `NAME/PROBLEM/PROBLEM.ext` below `dir`, in any letter case.
    pub fn read(
        dir: &Path,
        problems: &[&str],
        languages: &Languages,
    ) -> Result<Self, ProblemError> {
        let mut roster = Self { entrants: Vec::new(), strays: Vec::new() };
        let mut copies = std::collections::HashMap::new();
        for (name, path, _) in entries(dir)? {
            if path.is_dir() {
                // Two folders may spell one name in different encodings.
                let copy = copies.entry(name.clone()).and_modify(|it| *it += 1).or_insert(1);
                let name = if *copy > 1 { format!("{name} (folder {copy})") } else { name };
                roster.entrants.push(Entrant::read(name, &path, problems, languages));
            } else {
                roster.strays.push(name);
            }
        }
        if roster.entrants.is_empty() {
            return Err(ProblemError::Whole(
                dir.to_owned(),
                "there is no entrant's folder here: expected NAME/PROBLEM.cpp".into(),
            ));
        }
        Ok(roster)
    }
}

impl Entrant {
    fn read(name: String, dir: &Path, problems: &[&str], languages: &Languages) -> Self {
        let (mut candidates, mut strays) = (vec![Vec::new(); problems.len()], Vec::new());
        let mut pending = vec![(Vec::<String>::new(), dir.to_owned())];
        while let Some((above, folder)) = pending.pop() {
            for (own, path, kind) in entries(&folder)
                .unwrap_or_else(|error| (strays.push(error.to_string()), Vec::new()).1)
            {
                let parts = [above.as_slice(), std::slice::from_ref(&own)].concat();
                let stem = own.rsplit_once('.').map_or("", |it| it.0);
                let names = |id: &&str| {
                    [stem]
                        .into_iter()
                        .chain(above.iter().map(String::as_str))
                        .all(|it| it.trim().to_lowercase() == id.to_lowercase())
                };
                // A link could lead to somebody else's solution, or to the answers.
                match problems
                    .iter()
                    .position(names)
                    .filter(|_| above.len() < 2 && kind.is_file() && languages.of(&path).is_some())
                {
                    Some(problem) => candidates[problem].push((parts.join("/"), path)),
                    None if kind.is_dir() && above.len() < MAX_DEPTH => pending.push((parts, path)),
                    None => strays.push(parts.join("/")),
                }
            }
        }
        let mut decide = |mut files: Vec<(String, PathBuf)>| {
            files.sort();
            let read =
                |path: &Path| languages.of(path).map(|language| Source::read(path, language));
            let sources = match files
                .iter()
                .filter_map(|(_, path)| read(path))
                .collect::<Result<Vec<_>, _>>()
            {
                Ok(sources) => sources,
                Err(error) => return Handed::Unclear("unreadable", error.to_string()),
            };
            let Some(first) = sources.first() else { return Handed::Missing };
            if sources.iter().any(|it| {
                (&it.text, &it.language, &it.headers)
                    != (&first.text, &first.language, &first.headers)
            }) {
                let names: Vec<_> = files.iter().map(|(name, _)| name.as_str()).collect();
                return Handed::Unclear(
                    "doubled",
                    format!("{} differ; remove all but one", names.join(" and ")),
                );
            }
            let folder =
                files[0].0.rsplit_once('/').map_or(String::new(), |it| format!("{}/", it.0));
            strays.retain(|stray| {
                stray.strip_prefix(&folder).is_none_or(|header| !first.headers.contains_key(header))
            });
            strays.extend(
                files[1..]
                    .iter()
                    .map(|(name, _)| format!("{name} (doubled, the same as {})", files[0].0)),
            );
            Handed::File(files.swap_remove(0).1)
        };
        let handed = candidates.into_iter().map(&mut decide).collect();
        strays.sort();
        Self { name, handed, strays }
    }
}
