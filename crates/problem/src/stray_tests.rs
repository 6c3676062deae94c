//! Tests that a problem with a definition lacks, or has where they are not read.

use std::collections::HashSet;
use std::path::Path;

use fewest_task::ProblemError;

use crate::definition::DEFINITION_FILE;
use crate::folder::{Listing, TestFolder, has_extension};
use crate::layout::{Layout, listed};
use crate::manifest::MANIFEST_FILE;
use crate::model::Problem;

/// How far below a definition stray tests are looked for. `data/secret/1.in` is within reach.
const MAX_DEPTH: usize = 3;
/// The folders beside a definition whose files are read in other ways.
const KNOWN_FOLDERS: [&str; 3] = ["samples", "saved", "solutions"];
/// A folder that holds one of these was written by fewest or by a build, or is another problem.
const MARKS: [&str; 4] = [MANIFEST_FILE, DEFINITION_FILE, "fewest-export.txt", "CACHEDIR.TAG"];

impl Problem {
    /// Whether it has nothing that makes tests, so that those in its folder are judged as they are.
    pub fn is_folder_of_tests(&self) -> bool {
        self.programs().is_some_and(|programs| programs.reference().is_none())
            && self.plan.groups.is_empty()
    }

    /// Refuses a problem that has no samples and for which `generated_count` is zero, since every
    /// solution would pass it.
    pub fn require_tests(&self, generated_count: usize) -> Result<(), ProblemError> {
        if generated_count > 0 || !self.samples()?.is_empty() {
            return Ok(());
        }
        if self.is_folder_of_tests() {
            let reason = "it only gives settings to the tests in its folder, and makes none; add a \
                          `reference`, or a [[tests.group]] with `inputs`";
            return Err(ProblemError::Whole(self.source.path.clone(), reason.to_owned()));
        }
        let mut reason =
            "the problem has no tests; give a group a `generator`, or put tests in samples/"
                .to_owned();
        if let Some(warning) = self.stray_tests_warning() {
            reason = format!("{reason}; {warning}");
        }
        Err(ProblemError::Whole(self.source.path.clone(), reason))
    }

    /// Sentences that name the files around the definition which look like tests but are not judged.
    pub fn unread_tests(&self) -> Result<Vec<String>, ProblemError> {
        let of_samples = TestFolder::read(&self.dir.join("samples"))?.warnings;
        let of_samples = of_samples.into_iter().map(|warning| format!("samples: {warning}"));
        Ok(of_samples.chain(self.stray_tests_warning()).collect())
    }

    fn stray_tests_warning(&self) -> Option<String> {
        // A folder that cannot be listed is no reason not to judge.
        let mut names = Listing::of(&self.dir, MAX_DEPTH).ok()?.names;
        let mut accounted_for: HashSet<_> = KNOWN_FOLDERS.map(str::to_owned).into();
        for (folder, file) in names.iter().filter_map(|name| name.rsplit_once('/')) {
            if MARKS.contains(&file) {
                accounted_for.insert(folder.to_owned());
            }
        }
        names.retain(|name| {
            let mut folders = Path::new(name).ancestors().filter_map(Path::to_str);
            !folders.any(|folder| accounted_for.contains(folder))
        });

        let given =
            self.subtasks.iter().flat_map(|subtask| self.given_tests(subtask).unwrap_or_default());
        let given: HashSet<_> = given.map(|test| test.name).collect();
        let mut strays = Vec::new();
        for pair in Layout::of(&names).pairs {
            let name = &names[pair.input];
            let is_test = pair.answer.is_some() || has_extension(Path::new(name), "in");
            // A generator may be told to copy a test that was written by hand.
            if is_test && !given.contains(name) && !self.source.text.contains(name) {
                strays.push(name.clone());
            }
        }
        (!strays.is_empty()).then(|| {
            format!(
                "not judged, since a problem with a {DEFINITION_FILE} makes its own tests: {}; \
                 move them to samples/ or saved/, or name their folder with --tests",
                listed(&strays)
            )
        })
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::{folder, parse};

    #[test]
    fn only_tests_that_nothing_reads_are_named() {
        let files = [
            "1.in",
            "tests/input2.txt",
            "tests/output2.txt",
            "input.txt",
            "hand/3.in",
            "saved/4.in",
            "samples/5.out",
            "made/manifest.json",
            "made/all/6.in",
        ];
        let dir = folder(&files.map(|name| (name, "")));
        let mut problem = parse("[programs]\nreference = 'main.py' # hand/3.in").unwrap();
        problem.dir = dir.path().to_owned();
        let warnings = problem.unread_tests().unwrap();
        assert!(warnings[0].ends_with("no input was found for these answers: 5.out"));
        assert!(warnings[1].contains("its own tests: 1.in, tests/input2.txt;"));
        assert!(problem.require_tests(0).unwrap_err().to_string().contains("has no tests"));
        problem.require_tests(1).unwrap();
    }
}
