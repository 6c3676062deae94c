//! A cheap sign that a problem's files may have changed, so that they need not be read at each poll.

use std::fmt::Write;
use std::fs::Metadata;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use fewest_files::hash;
use fewest_problem::DEFINITION_FILE;
use fewest_run::Runner;
use walkdir::{DirEntry, WalkDir};

use crate::app::App;
use crate::commands::judge::request::JudgeRequest;
use crate::kinds;
use crate::problems::recorded;
use crate::problems::subject::{Located, locate};

/// It differs whenever a file that the request's task is made from does. It may also differ when
/// the task is the same, as after a change to the statement.
#[derive(Clone, Default, PartialEq, Eq)]
pub(super) struct Stamp(String);

impl Stamp {
    pub fn take(app: &App, runner: &Runner, request: &JudgeRequest) -> Self {
        let mut facts = String::new();
        let mut roots: Vec<PathBuf> = request.tests.iter().cloned().collect();
        roots.push(request.problem.clone());
        // An archive is not opened here, since that reads all of it.
        let is_archive = request.problem.is_file() && !request.problem.ends_with(DEFINITION_FILE);
        if !is_archive && let Ok(Located::Own(problem)) = locate(app.cache(), &request.problem) {
            // The manifest with the seed, and the setter's programs, may lie outside the folder.
            facts += &recorded::seed(app.cache(), &problem).to_string();
            if problem.rules().is_err()
                && let Ok(oracle) = kinds::oracle(app, runner, &problem, &[])
            {
                facts += &format!("{:?}", oracle.identity());
            }
            roots.push(problem.dir);
        }
        roots.dedup();
        for root in roots {
            describe_files(&root, app.cache().root(), &mut facts);
        }
        Self(hash(facts.as_bytes()))
    }
}

/// Adds a line for each file at or below `root`, leaving out hidden folders and the cache.
fn describe_files(root: &Path, cache: &Path, facts: &mut String) {
    let inode_of = |metadata: Metadata| (metadata.dev(), metadata.ino());
    let cache_inode = cache.metadata().ok().map(inode_of);
    let is_left_out = |entry: &DirEntry| {
        entry.depth() > 0
            && entry.file_type().is_dir()
            && (entry.file_name().as_encoded_bytes().starts_with(b".")
                || entry.path().metadata().ok().map(inode_of) == cache_inode)
    };
    let walk = WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter();
    // A file that cannot be listed is simply absent, and loading the task reports it.
    for entry in walk.filter_entry(|entry| !is_left_out(entry)).flatten() {
        if let Ok(file) = entry.path().metadata()
            && file.is_file()
        {
            // Unlike the time of modification, the time of change cannot be set back by a copy.
            let version = (file.ino(), file.len(), file.ctime(), file.ctime_nsec());
            writeln!(facts, "{:?} {version:?}", entry.path()).expect("a string takes any text");
        }
    }
}
