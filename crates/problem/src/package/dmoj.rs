//! DMOJ's format: an `init.yml` that lists tests, singly or in batches.

use std::path::{Path, PathBuf};

use fewest_files::Cache;
use fewest_task::{ProblemError, Scoring};
use serde::Deserialize;

use crate::folder::TestFiles;
use crate::package::archive;
use crate::package::draft::{Dependency, Draft, ScoredTest, from_seconds};
use crate::package::import::Import;
use crate::package::locate::{named_file, named_test};
use crate::package::loose::{Number, Present, Section, Sections, Text, TextOr, Words};
use crate::package::note::Note;
use crate::package::refusal::{Refusal, Unsupported};

const INIT_FILE: &str = "init.yml";
const DEFAULT_POINTS: f64 = 1.0;

/// `init.yml`.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Init {
    /// A zip archive that holds the test files.
    archive: Text,
    test_cases: Sections<Case>,
    /// The points of a case that names none.
    points: Number,
    /// In seconds.
    time_limit: Number,
    /// In KiB.
    memory_limit: Number,
    checker: Option<TextOr<Section<Checker>>>,
    interactive: Option<Section<BridgedProgram>>,

    generator: Present,
    custom_judge: Present,
    signature_grader: Present,
    output_only: Present,
    file_io: Present,
}

/// The long form of `checker`.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Checker {
    args: Section<BridgedProgram>,
}

/// A checker or an interactor that was written for another system.
#[derive(Default, Deserialize)]
#[serde(default)]
struct BridgedProgram {
    /// The system whose convention it follows.
    #[serde(rename = "type")]
    convention: Text,
    /// Its source, and then any headers.
    files: Words,
}

/// An item of `test_cases`: one test, or a batch of tests that is scored all or nothing.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Case {
    #[serde(rename = "in")]
    input: Text,
    #[serde(rename = "out")]
    answer: Text,
    points: Number,
    batched: Option<Sections<Case>>,
    /// The batches that must be passed first. They are numbered from 1, without single tests.
    dependencies: Words,
}

/// Reads the package in `dir`. If it lists no tests, all the test files form one group.
pub(super) fn read(draft: &mut Draft, dir: &Path, cache: &Cache) -> Result<(), ProblemError> {
    let init_path = dir.join(INIT_FILE);
    let init: Init = draft.read_settings(&init_path)?;
    if let Some(key) = init.unsupported_key() {
        return Err(Unsupported::Key(key).about(&init_path));
    }
    if let Some(checker) = &init.checker
        && checker.short.get() != Some("standard")
    {
        draft.import.checker = Some(checker.long.args.source(dir)?);
    }
    if let Some(interactor) = &init.interactive {
        draft.import.interactor = Some(interactor.source(dir)?);
    }
    read_limits(&mut draft.import, &init);

    let tests_dir = match init.archive.get() {
        Some(name) => archive::unpack(&named_file(dir, name)?, cache)?,
        None => dir.to_owned(),
    };
    if init.test_cases.is_empty() {
        return draft.add_folder(&tests_dir);
    }
    read_cases(draft, &init, &init_path, &tests_dir)
}

fn read_limits(import: &mut Import, init: &Init) {
    if let Some(seconds) = init.time_limit.get()
        && let Some(kibibytes) = init.memory_limit.get()
    {
        import.limits.time = from_seconds(seconds);
        import.limits.memory = (kibibytes * 1024.0) as u64;
    } else {
        import.notes.push(Note::DmojLimits);
    }
}

/// Adds a group for each batch and for each run of single tests, numbered from 1.
fn read_cases(
    draft: &mut Draft,
    init: &Init,
    init_path: &Path,
    tests_dir: &Path,
) -> Result<(), ProblemError> {
    let runs =
        init.test_cases.chunk_by(|left, right| left.batched.is_none() && right.batched.is_none());
    let mut batch_names = Vec::new();
    let mut dependencies = Vec::new();
    for (index, run) in runs.enumerate() {
        let name = (index + 1).to_string();
        let first = &run[0];
        for number in first.dependencies.iter() {
            let needs = batch_name(number, &batch_names)
                .ok_or_else(|| Refusal::UnknownBatch(number.clone()).about(init_path))?;
            dependencies.push(Dependency { group: name.clone(), needs });
        }
        if let Some(batch) = &first.batched {
            let tests = batch.iter().map(|case| case.files(tests_dir));
            let tests: Vec<_> = tests.collect::<Result<_, _>>()?;
            draft.add_group(&name, init.points_of(first), Scoring::All, tests);
            batch_names.push(name);
        } else {
            let mut tests = Vec::new();
            for case in run {
                let files = case.files(tests_dir)?;
                tests.push(ScoredTest { files, points: init.points_of(case) });
            }
            draft.add_by_points(&name, &tests);
        }
    }
    draft.link_groups(&dependencies);
    Ok(())
}

/// The name of the group for the batch with this `number`, counted from 1.
fn batch_name(number: &str, batch_names: &[String]) -> Option<String> {
    let index = number.parse::<usize>().ok()?.checked_sub(1)?;
    batch_names.get(index).cloned()
}

impl Init {
    /// The first key that is written, of those that fewest cannot honour.
    fn unsupported_key(&self) -> Option<&'static str> {
        let keys = [
            ("generator", self.generator),
            ("custom_judge", self.custom_judge),
            ("signature_grader", self.signature_grader),
            ("output_only", self.output_only),
            ("file_io", self.file_io),
        ];
        keys.into_iter().find(|(_, value)| value.is_some()).map(|(key, _)| key)
    }

    fn points_of(&self, case: &Case) -> f64 {
        case.points.get().or(self.points.get()).unwrap_or(DEFAULT_POINTS)
    }
}

impl BridgedProgram {
    /// Its source file in the package `dir`. Only a testlib program is accepted.
    fn source(&self, dir: &Path) -> Result<PathBuf, ProblemError> {
        match self.files.first() {
            Some(file) if self.convention.get() == Some("testlib") => named_file(dir, file),
            _ => Err(Unsupported::UnbridgedProgram.about(&dir.join(INIT_FILE))),
        }
    }
}

impl Case {
    fn files(&self, tests_dir: &Path) -> Result<TestFiles, ProblemError> {
        named_test(tests_dir, self.input.get().unwrap_or_default(), self.answer.get())
    }
}
