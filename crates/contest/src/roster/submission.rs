//! What an entrant handed in for one problem.

use std::path::{Path, PathBuf};

use fewest_files::on_one_line;
use fewest_run::{Language, Languages};
use fewest_task::Escape;

/// What editors and careless renaming add after a source's own extension.
const NEEDLESS_EXTENSIONS: [&str; 2] = ["txt", "text"];

/// What an entrant handed in for one problem.
#[derive(Clone, Debug)]
pub enum Submission {
    /// One source file.
    File(PathBuf),
    /// Nothing.
    Missing,
    /// Something that the organiser must look at: a word for the scoreboard, and the full reason.
    Unclear(&'static str, String),
    /// Nothing that has the right name and place, but something that was probably meant.
    NearMiss(NearMiss),
}

/// The files that were probably meant for a problem which has no submission.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct NearMiss {
    /// Their paths in the entrant's folder. If there are several, they differ and are equally likely.
    pub names: Vec<String>,
    /// The other sources that may have been meant, though less likely.
    pub passed_over: Vec<String>,
    /// The one that is judged all the same, where the contest is lenient and there is only one.
    pub judged: Option<PathBuf>,
}

/// A file that is to be judged.
pub(crate) struct SourceFile {
    pub path: PathBuf,
}

impl SourceFile {
    /// Its language, by its extension or by the one before a needless last one.
    pub fn language<'a>(&self, languages: &'a Languages) -> Option<&'a Language> {
        let extension = self.path.extension()?;
        let is_needless = NEEDLESS_EXTENSIONS.iter().any(|end| extension.eq_ignore_ascii_case(end));
        let shorter = self.path.file_stem().filter(|_| is_needless).map(Path::new);
        languages.of(&self.path).or_else(|| languages.of(shorter?))
    }
}

impl Submission {
    pub(crate) fn file_to_judge(&self) -> Option<SourceFile> {
        match self {
            Self::File(path) | Self::NearMiss(NearMiss { judged: Some(path), .. }) => {
                Some(SourceFile { path: path.clone() })
            }
            _ => None,
        }
    }
}

impl Escape for Submission {
    fn escaped(&self) -> Self {
        match self {
            Self::Unclear(word, reason) => Self::Unclear(word, on_one_line(reason)),
            Self::NearMiss(near_miss) => Self::NearMiss(NearMiss {
                names: near_miss.names.iter().map(on_one_line).collect(),
                passed_over: near_miss.passed_over.iter().map(on_one_line).collect(),
                judged: near_miss.judged.clone(),
            }),
            other => other.clone(),
        }
    }
}
