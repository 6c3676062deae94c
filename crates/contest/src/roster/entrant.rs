//! One entrant's folder: which file is the submission to which problem.

use std::path::{Path, PathBuf};

use fewest_files::{FileError, on_one_line};
use fewest_run::{Languages, Source};
use fewest_task::Escape;

use super::listing::{Item, list};

/// How many folders deep stray files are looked for.
const MAX_DEPTH: usize = 4;

/// One folder of submissions.
pub struct Entrant {
    /// The folder's name.
    pub name: String,
    /// What was handed in for each problem, in the problems' order.
    pub handed: Vec<Submission>,
    /// The files that are not judged, by their paths in the folder.
    pub strays: Vec<String>,
}

/// What an entrant handed in for one problem.
#[derive(Clone, Debug)]
pub enum Submission {
    /// One source file.
    File(PathBuf),
    /// Nothing.
    Missing,
    /// Something that the organiser must look at: a word for the scoreboard, and the full reason.
    Unclear(&'static str, String),
}

/// A file that is named and placed like a submission.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    /// Its path in the entrant's folder.
    name: String,
    path: PathBuf,
}

/// Divides the files of one entrant's folder into candidates and strays.
struct Classifier<'a> {
    problems: &'a [&'a str],
    languages: &'a Languages,
    /// The candidates for each problem.
    candidates: Vec<Vec<Candidate>>,
    strays: Vec<String>,
}

impl Entrant {
    /// Looks through the folder `dir`. What cannot be read is reported in the result, since one
    /// entrant's folder must not stop a contest.
    pub(super) fn scan(name: String, dir: &Path, problems: &[&str], languages: &Languages) -> Self {
        let candidates = vec![Vec::new(); problems.len()];
        let mut classifier = Classifier { problems, languages, candidates, strays: Vec::new() };
        classifier.classify_folder(dir, &[]);
        let mut handed = Vec::new();
        for candidates in std::mem::take(&mut classifier.candidates) {
            handed.push(classifier.choose(candidates));
        }
        classifier.strays.sort();
        Self { name, handed, strays: classifier.strays }
    }
}

impl Classifier<'_> {
    /// Classifies all that is in `dir`. `folders` are the names that lead to it from the entrant's own.
    fn classify_folder(&mut self, dir: &Path, folders: &[&str]) {
        let items = match list(dir) {
            Ok(items) => items,
            Err(error) => return self.strays.push(error.to_string()),
        };
        for item in items {
            let parts = [folders, &[&item.name]].concat();
            if let Some(problem) = self.problem_of(&item, folders) {
                self.candidates[problem].push(Candidate { name: parts.join("/"), path: item.path });
            } else if item.kind.is_dir() && folders.len() < MAX_DEPTH {
                self.classify_folder(&item.path, &parts);
            } else {
                self.strays.push(parts.join("/"));
            }
        }
    }

    /// The problem that `item` is a submission to: a source file that is named after it, and lies
    /// either in the entrant's folder or in one that is named after it too.
    fn problem_of(&self, item: &Item, folders: &[&str]) -> Option<usize> {
        // A link is no file here, as it could lead to somebody else's solution or to the answers.
        if !item.kind.is_file() || folders.len() > 1 {
            return None;
        }
        let (stem, _) = item.name.rsplit_once('.')?;
        let problem = self.problems.iter().position(|id| {
            // Spaces are trimmed, but a tab is shown as `\t`, and so makes another name.
            let spells_id =
                |name: &str| on_one_line(name).trim().to_lowercase() == id.to_lowercase();
            spells_id(stem) && folders.iter().all(|folder| spells_id(folder))
        })?;
        self.languages.of(&item.path).map(|_| problem)
    }

    /// Decides what was handed in for one problem. Several candidates count only if they are equal.
    fn choose(&mut self, mut candidates: Vec<Candidate>) -> Submission {
        candidates.sort();
        let sources = match self.read_all(&candidates) {
            Ok(sources) => sources,
            Err(error) => return Submission::Unclear("unreadable", error.to_string()),
        };
        let (Some(source), [chosen, copies @ ..]) = (sources.first(), candidates.as_slice()) else {
            return Submission::Missing;
        };
        if sources.iter().any(|other| other.key() != source.key()) {
            let names: Vec<_> = candidates.iter().map(|file| file.name.as_str()).collect();
            let reason = format!("{} differ; remove all but one", names.join(" and "));
            return Submission::Unclear("doubled", reason);
        }
        self.forget_headers(chosen, source);
        for copy in copies {
            self.strays.push(format!("{} (doubled, the same as {})", copy.name, chosen.name));
        }
        Submission::File(chosen.path.clone())
    }

    fn read_all(&self, candidates: &[Candidate]) -> Result<Vec<Source>, FileError> {
        let mut sources = Vec::new();
        for Candidate { path, .. } in candidates {
            if let Some(language) = self.languages.of(path) {
                sources.push(Source::read(path, language)?);
            }
        }
        Ok(sources)
    }

    /// Takes the headers that a submission includes off the list of strays.
    fn forget_headers(&mut self, file: &Candidate, source: &Source) {
        let folder_length = file.name.rfind('/').map_or(0, |slash| slash + 1);
        let folder = &file.name[..folder_length];
        self.strays.retain(|stray| {
            let is_header =
                stray.strip_prefix(folder).is_some_and(|name| source.headers.contains_key(name));
            !is_header
        });
    }
}

impl Escape for Entrant {
    fn escaped(&self) -> Self {
        Self {
            name: on_one_line(&self.name),
            handed: self.handed.escaped(),
            strays: self.strays.iter().map(on_one_line).collect(),
        }
    }
}

impl Escape for Submission {
    fn escaped(&self) -> Self {
        match self {
            Self::Unclear(word, reason) => Self::Unclear(word, on_one_line(reason)),
            other => other.clone(),
        }
    }
}
