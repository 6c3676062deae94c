//! One entrant's folder: which file is the submission to which problem.

use std::collections::HashSet;
use std::path::Path;

use fewest_files::{FileError, on_one_line};
use fewest_run::{Language, Source};
use fewest_task::Escape;

use super::collection::Collection;
use super::files::{Contents, Handed};
use super::guess::guess;
use super::submission::{NearMiss, SourceFile, Submission};

/// One folder of submissions.
pub struct Entrant {
    /// The folder's name.
    pub name: String,
    /// What was handed in for each problem, in the problems' order.
    pub handed: Vec<Submission>,
    /// The files that are not judged, by their paths in the folder. Litter is not among them.
    pub strays: Vec<String>,
}

/// Sorts the files of one entrant's folder.
struct Classifier<'a> {
    collection: Collection<'a>,
    /// The files that no problem has claimed yet.
    unclaimed: Vec<Handed>,
    /// Lines for the list of strays that are more than a file's name.
    remarks: Vec<String>,
}

impl Entrant {
    /// Sorts what an entrant handed in. What cannot be read is reported in the result, since one
    /// entrant's folder must not stop a contest.
    pub(super) fn new(name: String, contents: Contents, collection: Collection) -> Self {
        let mut classifier =
            Classifier { collection, unclaimed: contents.files, remarks: contents.errors };
        let problems = 0..collection.problems.len();
        let mut handed: Vec<_> = problems.map(|problem| classifier.claim(problem)).collect();
        if handed.iter().any(|submission| matches!(submission, Submission::Missing)) {
            classifier.find_near_misses(&mut handed);
        }
        let unclaimed = classifier.unclaimed.iter().filter(|file| !file.is_litter());
        let mut strays: Vec<_> = unclaimed.map(Handed::name).chain(classifier.remarks).collect();
        strays.sort();
        Self { name, handed, strays }
    }
}

impl Classifier<'_> {
    /// Takes the files that are named and placed as submissions to `problem`, and decides what was
    /// handed in. Several count only if they are equal.
    fn claim(&mut self, problem: usize) -> Submission {
        let wanted = self.collection.problems[problem];
        let languages = self.collection.languages;
        let is_submission = |file: &mut Handed| {
            file.is_file
                && file.file_name.rsplit_once('.').is_some_and(|(stem, _)| wanted.is_named(stem))
                && wanted.takes_from(&file.folders)
                && languages.of(&file.path).is_some()
        };
        let mut files: Vec<_> = self.unclaimed.extract_if(.., is_submission).collect();
        files.sort_by_key(Handed::name);
        let (files, barred): (Vec<_>, Vec<_>) = files.into_iter().partition(|file| {
            self.language_of(file).is_some_and(|language| wanted.allows(language))
        });
        let Some((chosen, copies)) = files.split_first() else {
            let Some(file) = barred.first() else { return Submission::Missing };
            let reason = format!("{} is in a language that the round does not allow", file.name());
            return Submission::Unclear("barred", reason);
        };
        self.unclaimed.extend(barred);
        let sources: Vec<_> = match files.iter().map(|file| self.read(file)).collect() {
            Ok(sources) => sources,
            Err(error) => return Submission::Unclear("unreadable", error.to_string()),
        };
        if sources.iter().any(|other| other.key() != sources[0].key()) {
            let names: Vec<_> = files.iter().map(Handed::name).collect();
            let reason = format!("{} differ; remove all but one", names.join(" and "));
            return Submission::Unclear("doubled", reason);
        }
        self.forget_headers(chosen, &sources[0]);
        for copy in copies {
            self.remarks.push(format!("{} (doubled, the same as {})", copy.name(), chosen.name()));
        }
        Submission::File(chosen.path.clone())
    }

    /// Puts a near miss in the place of each missing submission that has one.
    fn find_near_misses(&mut self, handed: &mut [Submission]) {
        let Collection { problems, is_lenient, .. } = self.collection;
        let mut guesses = Vec::new();
        for file in self.unclaimed_with_archives() {
            let Some(language) = self.language_of(&file) else { continue };
            let Ok(source) = self.read(&file) else { continue };
            if let Some((problem, clue)) =
                guess(problems, &file.folders, &file.file_name, &source.text)
                && problems[problem].allows(language)
                && matches!(handed[problem], Submission::Missing)
            {
                guesses.push((problem, clue, file, source));
            }
        }
        guesses.sort_by_key(|(problem, clue, ..)| (*problem, *clue));
        for rivals in guesses.chunk_by(|left, right| left.0 == right.0) {
            let (problem, best_clue, best_file, best_source) = &rivals[0];
            let mut seen = HashSet::new();
            let (mut names, mut passed_over) = (Vec::new(), Vec::new());
            for (_, clue, file, _) in rivals.iter().filter(|(.., source)| seen.insert(source.key()))
            {
                let list = if clue == best_clue { &mut names } else { &mut passed_over };
                list.push(file.name());
            }
            // A near miss is named where it is suggested, and an archive through what is in it.
            self.unclaimed.retain(|file| {
                let is_or_holds = |name: &String| Path::new(name).starts_with(file.name());
                !names.iter().any(is_or_holds)
            });
            self.forget_headers(best_file, best_source);
            let judged = (is_lenient && names.len() == 1).then(|| best_file.path.clone());
            handed[*problem] = Submission::NearMiss(NearMiss { names, passed_over, judged });
        }
    }

    /// The unclaimed files, and then those in the archives among them.
    fn unclaimed_with_archives(&mut self) -> Vec<Handed> {
        let mut files = self.unclaimed.clone();
        let Some(cache) = self.collection.cache else { return files };
        self.unclaimed.retain(|archive| {
            if !archive.is_file || !archive.has_extension(&["zip"]) {
                return true;
            }
            match archive.unpack(cache) {
                Ok(contents) => files.extend(contents.files),
                Err(error) => {
                    self.remarks.push(error.to_string());
                    return false;
                }
            }
            true
        });
        files
    }

    fn language_of(&self, file: &Handed) -> Option<&Language> {
        let source_file = SourceFile { path: file.path.clone() };
        source_file.language(self.collection.languages).filter(|_| file.is_file)
    }

    fn read(&self, file: &Handed) -> Result<Source, FileError> {
        Source::read(&file.path, self.language_of(file).expect("only sources are read"))
    }

    /// Takes the headers that a submission includes off the list of strays.
    fn forget_headers(&mut self, file: &Handed, source: &Source) {
        let folder = file.path.parent().unwrap_or(&file.path);
        self.unclaimed.retain(|other| {
            let name = other.path.strip_prefix(folder).ok().and_then(Path::to_str);
            !name.is_some_and(|name| source.headers.contains_key(name))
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
