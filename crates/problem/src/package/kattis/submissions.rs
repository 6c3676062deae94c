//! The Kattis format's `submissions` folder: solutions, and what is expected of each.

use std::path::{Path, PathBuf};

use fewest_task::{ProblemError, Verdict};
use serde::Deserialize;

use crate::folder::Solution;
use crate::package::import::Import;
use crate::package::kattis::pattern::Pattern;
use crate::package::kattis::settings::Version;
use crate::package::locate::{entries, file_name, subfolders};
use crate::package::loose::{Entries, Exactly, Present, Section, Text};
use crate::package::note::Note;
use crate::package::yaml;

/// All of the format's verdicts.
const ANY_VERDICT: &[&str] = &["AC", "WA", "TLE", "RTE"];

/// `submissions.yaml`. Its keys are patterns.
type RulesFile = Entries<Section<RuleSettings>>;

/// What `submissions.yaml` says of the solutions that match one pattern.
#[derive(Default, Deserialize)]
#[serde(default)]
struct RuleSettings {
    language: Text,
    entrypoint: Present,
    permitted: Exactly<Vec<Text>>,
    required: Exactly<Vec<Text>>,
}

/// One entry of `submissions.yaml`.
struct Rule<'a> {
    /// The pattern as it is written.
    key: &'a str,
    pattern: Pattern,
    settings: &'a RuleSettings,
}

/// The verdicts that a solution's tests may get, and those of which it must get one.
struct Expectation {
    permitted: Vec<Verdict>,
    required: Vec<Verdict>,
}

/// Adds the solutions in the folders of `dir`, with a note for each that cannot be judged.
pub(super) fn read(import: &mut Import, version: Version, dir: &Path) -> Result<(), ProblemError> {
    let file: RulesFile = yaml::read(&dir.join("submissions.yaml"))?.settings;
    let mut rules = Vec::new();
    for (key, settings) in file.iter() {
        if let Some(pattern) = Pattern::new(key) {
            rules.push(Rule { key, pattern, settings });
        }
    }
    // Rules for whole folders come first, so that rules for single solutions can refine them.
    rules.sort_by_key(|rule| rule.key.contains('/'));

    for folder in subfolders(dir) {
        for path in entries(&folder) {
            match describe(path, &file_name(&folder), &rules, version) {
                Ok(solution) => import.solutions.push(solution),
                Err(note) => import.notes.push(note),
            }
        }
    }
    Ok(())
}

/// The solution at `path` in the folder called `folder`, or the reason why it is not judged.
fn describe(
    path: PathBuf,
    folder: &str,
    rules: &[Rule],
    version: Version,
) -> Result<Solution, Note> {
    let name = format!("{folder}/{}", file_name(&path));
    let mut expectation = Expectation::of_folder(folder, version);
    let mut language = None;
    for rule in rules {
        if !rule.pattern.matches(folder) && !rule.pattern.matches(&name) {
            continue;
        }
        if rule.settings.entrypoint.is_some() {
            return Err(Note::SolutionHasEntryPoint(name));
        }
        if let Some(id) = rule.settings.language.get() {
            language = Some(id.to_owned());
        }
        expectation.get_or_insert_with(|| Expectation::new(ANY_VERDICT, &[])).apply(rule, folder);
    }
    let Some(Expectation { permitted, required }) = expectation else {
        return Err(Note::SolutionHasNoExpectation(name));
    };
    Ok(Solution { name, path, language, permitted, required })
}

impl Expectation {
    /// Takes the format's names for verdicts.
    fn new(permitted: &[&str], required: &[&str]) -> Self {
        Self {
            permitted: verdicts(permitted.iter().copied()),
            required: verdicts(required.iter().copied()),
        }
    }

    /// What the format expects of the solutions in a folder, if it knows the folder's name.
    fn of_folder(folder: &str, version: Version) -> Option<Self> {
        Some(match (folder, version) {
            ("accepted", _) => Self::new(&["AC"], &["AC"]),
            ("wrong_answer", _) => Self::new(&["AC", "WA"], &["WA"]),
            ("time_limit_exceeded", Version::Legacy) => Self::new(&["AC", "WA", "TLE"], &["TLE"]),
            ("time_limit_exceeded", Version::Current) => Self::new(&["AC", "TLE"], &["TLE"]),
            ("run_time_error", Version::Legacy) => Self::new(ANY_VERDICT, &["RTE"]),
            ("run_time_error", Version::Current) => Self::new(&["AC", "RTE"], &["RTE"]),
            ("rejected" | "partially_accepted", _) => Self::new(ANY_VERDICT, &["WA", "TLE", "RTE"]),
            ("brute_force", _) => Self::new(&["AC", "TLE", "RTE"], &["TLE", "RTE"]),
            _ => return None,
        })
    }

    /// Applies a rule that matches a solution in `folder`. A rule that names exactly that folder
    /// replaces the permitted verdicts; any other can only narrow them.
    fn apply(&mut self, rule: &Rule, folder: &str) {
        if let Some(names) = rule.settings.permitted.get() {
            let mut permitted = verdicts(names.iter().filter_map(Text::get));
            if rule.key != folder {
                permitted.retain(|verdict| self.permitted.contains(verdict));
            }
            self.permitted = permitted;
        }
        if let Some(names) = rule.settings.required.get() {
            self.required = verdicts(names.iter().filter_map(Text::get));
        }
    }
}

/// The verdicts that the format's names stand for. It has no names of its own for passing the
/// limits on memory and output.
fn verdicts<'a>(names: impl Iterator<Item = &'a str>) -> Vec<Verdict> {
    use Verdict::{Accepted, MemoryLimit, OutputLimit, RunTimeError, TimeLimit, WrongAnswer};
    let mut verdicts = Vec::new();
    for name in names {
        verdicts.extend_from_slice(match name {
            "AC" => &[Accepted],
            "WA" => &[WrongAnswer, OutputLimit],
            "TLE" => &[TimeLimit],
            "RTE" => &[RunTimeError, MemoryLimit, OutputLimit],
            _ => &[],
        });
    }
    verdicts
}
