//! Who handed in what.

mod collection;
mod entrant;
mod files;
mod guess;
mod listing;
mod submission;

use std::collections::HashMap;
use std::path::Path;

use fewest_files::on_one_line;
use fewest_problem::Intake;
use fewest_run::Languages;
use fewest_task::{Escape, ProblemError};

pub use collection::{Collection, Wanted};
pub use entrant::Entrant;
use files::{Contents, Handed};
use listing::{Item, list};
pub(crate) use submission::SourceFile;
pub use submission::{NearMiss, Submission};

/// Everyone who takes part in a contest.
pub struct Roster {
    /// The entrants, in the natural order of their names.
    pub entrants: Vec<Entrant>,
    /// The names of files that lie in nobody's folder.
    pub strays: Vec<String>,
}

impl Roster {
    /// Finds `NAME/PROBLEM.ext` and `NAME/PROBLEM/PROBLEM.ext` below `dir`, in any letter case.
    /// `problems` are the problems' ids.
    pub fn scan(
        dir: &Path,
        problems: &[&str],
        languages: &Languages,
    ) -> Result<Self, ProblemError> {
        let intake = Intake::default();
        let problems: Vec<_> = problems.iter().map(|id| Wanted { id, intake: &intake }).collect();
        Self::collect(dir, Collection::new(&problems, languages))
    }

    /// Finds the entrants in `dir`, and what each has handed in. Where the collection is lenient,
    /// a zip archive there is an entrant too, unless a folder has its name.
    pub fn collect(dir: &Path, collection: Collection) -> Result<Self, ProblemError> {
        if dir.is_file() {
            let reason = "this is a file, not a folder of entrants; if it is an archive, unpack it";
            return Err(ProblemError::Whole(dir.to_owned(), reason.to_owned()));
        }
        let mut roster = Self { entrants: Vec::new(), strays: Vec::new() };
        let mut folders_by_name = HashMap::new();
        for item in list(dir)? {
            let entrant = if item.path.is_dir() {
                Entrant::new(item.name, Contents::of(&item.path), collection)
            } else {
                let file = loose_file(item);
                match entrant_in_archive(&file, collection) {
                    Some(entrant) => entrant,
                    None if file.is_litter() => continue,
                    None => {
                        roster.strays.push(file.file_name);
                        continue;
                    }
                }
            };
            // Two folders may spell one name in different encodings, and must not look alike.
            let count = folders_by_name.entry(on_one_line(&entrant.name)).or_insert(0);
            *count += 1;
            let name = if *count == 1 {
                entrant.name
            } else {
                format!("{} (folder {count})", entrant.name)
            };
            roster.entrants.push(Entrant { name, ..entrant });
        }
        if roster.entrants.is_empty() {
            let mut reason =
                "there is no entrant's folder here: expected NAME/PROBLEM.cpp".to_owned();
            if roster.strays.iter().any(|name| name.to_lowercase().ends_with(".zip")) {
                reason += "; --lenient takes NAME.zip too";
            }
            return Err(ProblemError::Whole(dir.to_owned(), reason));
        }
        Ok(roster)
    }
}

fn loose_file(item: Item) -> Handed {
    let is_file = item.kind.is_file();
    Handed { folders: Vec::new(), file_name: item.name, path: item.path, is_file }
}

/// The entrant who handed in `file` in place of a folder, if that is allowed and it has a solution.
fn entrant_in_archive(file: &Handed, collection: Collection) -> Option<Entrant> {
    let has_folder = file.path.with_extension("").is_dir();
    if !collection.is_lenient || !file.has_extension(&["zip"]) || has_folder {
        return None;
    }
    let (name, _) = file.file_name.rsplit_once('.')?;
    let contents = Contents { files: vec![file.clone()], errors: Vec::new() };
    let entrant = Entrant::new(name.to_owned(), contents, collection);
    let has_any = entrant.handed.iter().any(|handed| !matches!(handed, Submission::Missing));
    has_any.then_some(entrant)
}

impl Escape for Roster {
    fn escaped(&self) -> Self {
        Self {
            entrants: self.entrants.escaped(),
            strays: self.strays.iter().map(on_one_line).collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::ffi::OsStr;
    use std::os::unix::ffi::OsStrExt;

    use fewest_files::write_atomic;

    use super::*;

    fn class(files: &[(&str, &str)]) -> tempfile::TempDir {
        let dir = tempfile::tempdir().unwrap();
        for (name, contents) in files {
            write_atomic(&dir.path().join(name), contents.as_bytes()).unwrap();
        }
        dir
    }

    fn scan(dir: &Path) -> Roster {
        Roster::scan(dir, &["maze"], &Languages::load(&dir.join("none")).unwrap()).unwrap()
    }

    /// What the first entrant handed in, and their stray files.
    fn first_entrant(dir: &Path) -> (String, Vec<String>) {
        let entrant = scan(dir).entrants.remove(0);
        let submission = match &entrant.handed[0] {
            Submission::File(path) => path.strip_prefix(dir).unwrap().display().to_string(),
            Submission::Missing => "missing".to_owned(),
            Submission::Unclear(word, reason) => format!("{word}: {reason}"),
            Submission::NearMiss(near_miss) => format!("{}?", near_miss.names.join(" or ")),
        };
        (submission, entrant.strays)
    }

    #[test]
    fn entrants_are_in_natural_order_and_litter_is_left_out() {
        let dir = class(&[
            ("s10/maze.c", ""),
            ("s2/maze.c", ""),
            ("list.txt", ""),
            ("Thumbs.db", ""),
            ("__MACOSX/maze.c", ""),
            (".git/maze.c", ""),
        ]);
        let roster = scan(dir.path());
        let names: Vec<_> = roster.entrants.iter().map(|entrant| entrant.name.as_str()).collect();
        assert_eq!(names, ["s2", "s10"]);
        assert_eq!(roster.strays, ["list.txt"]);
    }

    #[test]
    fn a_file_may_lie_in_the_problems_own_folder_but_in_no_other() {
        let (found, strays) = first_entrant(class(&[("a/MAZE/Maze .CPP", "")]).path());
        assert_eq!((found.as_str(), strays.len()), ("a/MAZE/Maze .CPP", 0));
        for misplaced in ["old/maze.cpp", "maze/maze/maze.cpp", "maze.cpp.txt", "maze2.cpp"] {
            let (found, strays) = first_entrant(class(&[(&format!("a/{misplaced}"), "")]).path());
            assert_eq!((found, strays.len()), (format!("{misplaced}?"), 0));
        }
        let (found, strays) = first_entrant(class(&[("a/maze.txt", "")]).path());
        assert_eq!((found.as_str(), strays), ("missing", vec!["maze.txt".to_owned()]));
    }

    #[test]
    fn what_compiling_and_trying_leave_is_not_listed() {
        let litter = ["a/maze.exe", "a/maze.in", "a/maze/1.OUT", "a/maze.c~", "a/maze.c.bak"];
        let mut files = litter.map(|name| (name, "")).to_vec();
        files.extend([("a/maze.c", ""), ("a/maze/maze", "\x7fELF"), ("a/plan", "text")]);
        assert_eq!(
            first_entrant(class(&files).path()),
            ("a/maze.c".to_owned(), vec!["plan".into()])
        );
    }

    #[test]
    fn leniency_judges_a_near_miss_only_if_it_has_no_rival() {
        let dir = class(&[
            ("a/x/maze.c", "1"),
            ("a/y/maze.c", "1"),
            ("a/T1.c", "2"),
            ("b/x/maze.c", "1"),
            ("b/y/maze.c", "2"),
        ]);
        let languages = Languages::load(&dir.path().join("none")).unwrap();
        let problems = [Wanted { id: "maze", intake: &Intake::default() }];
        let collection = Collection::new(&problems, &languages).with_leniency(true);
        let roster = Roster::collect(dir.path(), collection).unwrap();
        let judged = |entrant: usize| roster.entrants[entrant].handed[0].file_to_judge();
        assert_eq!(judged(0).unwrap().path, dir.path().join("a/x/maze.c"));
        assert!(judged(1).is_none());
    }

    #[test]
    fn two_files_count_only_if_they_are_the_same() {
        let same = class(&[("a/maze.c", "x\r\n"), ("a/maze/maze.c", "x\n")]);
        let (found, strays) = first_entrant(same.path());
        assert_eq!(found, "a/maze.c");
        assert_eq!(strays, ["maze/maze.c (doubled, the same as maze.c)"]);

        let different = class(&[("a/maze.c", "x"), ("a/maze.py", "x")]);
        let (found, _) = first_entrant(different.path());
        assert_eq!(found, "doubled: maze.c and maze.py differ; remove all but one");
    }

    #[test]
    fn an_included_header_is_no_stray() {
        let source = "#include \"used.h\"";
        let dir =
            class(&[("a/maze/maze.c", source), ("a/maze/used.h", ""), ("a/maze/other.h", "")]);
        assert_eq!(first_entrant(dir.path()).1, ["maze/other.h"]);
    }

    #[test]
    fn a_link_is_not_followed() {
        let dir = class(&[("a/notes", ""), ("b/maze.c", "")]);
        std::os::unix::fs::symlink("../b/maze.c", dir.path().join("a/maze.c")).unwrap();
        let (found, strays) = first_entrant(dir.path());
        assert_eq!(found, "missing");
        assert_eq!(strays, ["maze.c", "notes"]);
    }

    #[test]
    fn names_keep_their_text_and_never_look_alike() {
        let dir = class(&[("张三/maze.c", ""), ("x\x1b/maze.c", "")]);
        let in_gbk = OsStr::from_bytes(b"\xd5\xc5\xc8\xfd");
        std::fs::create_dir(dir.path().join(in_gbk)).unwrap();
        let names = |roster: Roster| -> Vec<_> {
            roster.entrants.into_iter().map(|entrant| entrant.name).collect()
        };
        assert_eq!(names(scan(dir.path())), ["x\x1b", "张三", "张三 (folder 2)"]);
        assert_eq!(names(scan(dir.path()).escaped())[0], r"x\x1b");
    }
}
