//! The files around a definition: samples, solutions and tests.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use fewest_files::files_under;

use crate::{DEFINITION_FILE, Problem, ProblemError, Verdict, nearest};

/// How far below a folder problems and tests are looked for.
const MAX_DEPTH: usize = 8;

/// An input file, and its answer if it has one.
#[derive(Clone, Debug)]
pub struct TestFiles {
    /// Its path below the folder, without the extension.
    pub name: String,
    /// The `.in` file.
    pub input: PathBuf,
    /// The `.ans` or `.out` file.
    pub answer: Option<PathBuf>,
}

/// A file under `solutions/`.
#[derive(Clone, Debug)]
pub struct Solution {
    /// Its path below `solutions/`.
    pub name: String,
    /// Its path.
    pub path: PathBuf,
    /// The id of its language, where its package names one.
    pub language: Option<String>,
    /// The verdicts that any of its tests may get.
    pub permitted: Vec<Verdict>,
    /// One of these must be among them, if any are listed.
    pub required: Vec<Verdict>,
}

/// Whether contest systems accept `name` as a problem's id.
pub fn is_id(name: &str) -> bool {
    !name.is_empty() && name.bytes().all(|it| it.is_ascii_lowercase() || it.is_ascii_digit())
}

fn relative(path: &Path, dir: &Path) -> String {
    path.strip_prefix(dir).unwrap_or(path).to_string_lossy().into_owned()
}

/// The tests below `dir`, in natural order.
pub fn test_files(dir: &Path) -> Result<Vec<TestFiles>, ProblemError> {
    let files = files_under(dir, MAX_DEPTH)?;
    let having = |extension: &'static str| {
        let has = move |path: &&PathBuf| {
            path.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension))
        };
        files.iter().filter(has).map(|path| (path.with_extension(""), path))
    };
    let answers: BTreeMap<_, _> = having("out").chain(having("ans")).collect();
    let test = |(stem, input): (PathBuf, &PathBuf)| TestFiles {
        name: relative(&stem, dir),
        input: input.clone(),
        answer: answers.get(&stem).map(|&path| path.clone()),
    };
    Ok(having("in").map(test).collect())
}

/// The problem directories at or below `dir`, in natural order. Build output is passed over,
/// and so is a folder that holds a `.fewestignore`.
pub fn find_problems(dir: &Path) -> Vec<PathBuf> {
    let is_searched = |entry: &walkdir::DirEntry| {
        let skipped = entry.file_name().as_encoded_bytes().starts_with(b".")
            || entry.file_name() == "node_modules"
            || entry.path().join(".fewestignore").exists()
            || entry.path().join("CACHEDIR.TAG").exists();
        entry.depth() == 0 || (entry.file_type().is_dir() && !skipped)
    };
    let walk = walkdir::WalkDir::new(dir).max_depth(MAX_DEPTH).sort_by(|a, b| {
        fewest_files::natural_order(
            &a.file_name().to_string_lossy(),
            &b.file_name().to_string_lossy(),
        )
    });
    let folders =
        walk.into_iter().filter_entry(is_searched).flatten().map(|entry| entry.into_path());
    folders.filter(|folder| folder.join(DEFINITION_FILE).is_file()).collect()
}

impl Problem {
    /// The tests under `samples/`.
    pub fn samples(&self) -> Result<Vec<TestFiles>, ProblemError> {
        test_files(&self.dir.join("samples"))
    }

    /// Where `stress --save` keeps counterexamples.
    pub fn saved_dir(&self) -> PathBuf {
        self.dir.join("saved")
    }

    /// The tests kept there, each of which joins the last group that it fits.
    pub fn saved_tests(&self) -> Result<Vec<TestFiles>, ProblemError> {
        test_files(&self.saved_dir())
    }

    /// The files under `solutions/` for which `is_source` holds.
    pub fn solutions(
        &self,
        is_source: impl Fn(&Path) -> bool,
    ) -> Result<Vec<Solution>, ProblemError> {
        let dir = self.dir.join("solutions");
        let solution = |path: PathBuf| {
            let name = relative(&path, &dir);
            let folder = name.split('/').next().unwrap_or_default();
            let Some(expected) = Verdict::expectable().find(|it| it.folder() == folder) else {
                let meant = nearest(folder, Verdict::expectable().map(Verdict::folder));
                let advice = format!("move it to solutions/{}/", meant.unwrap_or("accepted"));
                return Err(ProblemError::Whole(
                    path,
                    format!("its folder names no verdict; {advice}"),
                ));
            };
            let mut permitted = vec![expected, Verdict::Accepted];
            permitted.dedup();
            Ok(Solution { name, path, language: None, permitted, required: vec![expected] })
        };
        let mut found: Vec<_> = (files_under(&dir, MAX_DEPTH)?.into_iter())
            .filter(|path| is_source(path))
            .map(solution)
            .collect::<Result<_, _>>()?;
        found.sort_by_key(|solution| solution.required[0]);
        Ok(found)
    }
}
