//! Luogu: a flat folder of tests, with their limits and scores in `config.yml`.

use fewest_task::{Scoring, format_bytes};
use serde::Serialize;

use super::caveats::{note_named_files, note_rounded_scores};
use super::programs::add_testlib_checker;
use crate::error::{ExportError, Refusal};
use crate::export::Export;
use crate::materials::Materials;
use crate::yaml::{OrderedMap, to_yaml};

const MAX_ZIPPED_BYTES: u64 = 50_000_000;
const MAX_UNZIPPED_BYTES: u64 = 100_000_000;

/// One test's entry in `config.yml`, where the key is the name of its input.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct TestConfig {
    /// In milliseconds.
    time_limit: u64,
    /// In KiB.
    memory_limit: u64,
    score: u64,
    subtask_id: usize,
}

/// Lays out a package for Luogu.
pub(crate) fn export(materials: &Materials<'_>) -> Result<Export, ExportError> {
    if materials.is_interactive() {
        return Err(materials.refuse(Refusal::LuoguInteractor));
    }
    let mut export = Export { max_zip_bytes: Some(MAX_ZIPPED_BYTES), ..Export::default() };
    add_checker(materials, &mut export)?;
    let config = add_tests(materials, &mut export);
    export.add("config.yml", to_yaml(&config) + &materials.function_comment());

    let bytes = export.total_bytes()?;
    if bytes > MAX_UNZIPPED_BYTES {
        let size = format_bytes(bytes);
        export.note(format!("the tests are {size}, over Luogu's cap of 100 MB unzipped"));
    }
    export.note(
        "Luogu's package holds only tests: paste the statement and the samples on the site \
         (`fewest statement --to markdown`)",
    );
    note_named_files(materials.task, &mut export);
    note_rounded_scores(materials.task, &mut export);
    Ok(export)
}

/// Adds the checker, if one is needed. Luogu builds only `checker.cpp`, with its own testlib.
fn add_checker(materials: &Materials<'_>, export: &mut Export) -> Result<(), ExportError> {
    let Some(checker) = add_testlib_checker(export, "", materials.programs) else {
        return Ok(());
    };
    if checker.main != "checker.cpp" || checker.headers.iter().any(|name| name != "testlib.h") {
        return Err(materials.refuse(Refusal::LuoguChecker));
    }
    export.note("give the problem the \"Special Judge\" tag, or Luogu will not use checker.cpp");
    Ok(())
}

/// Adds the secret tests, and returns what `config.yml` must say of them.
fn add_tests(materials: &Materials<'_>, export: &mut Export) -> OrderedMap<String, TestConfig> {
    let limits = materials.task.limits;
    let mut entries = Vec::new();
    for (subtask_id, subtask) in materials.secret_subtasks().iter().enumerate() {
        let is_all_or_nothing = subtask.group.scoring == Scoring::All;
        for (test, share) in subtask.tests.iter().zip(subtask.points_per_test()) {
            export.add_test(test, &test.name, "out");
            let config = TestConfig {
                time_limit: limits.time.as_millis() as u64,
                memory_limit: limits.memory / 1024,
                // A subtask that is scored by its minimum needs its whole score on every test.
                score: if is_all_or_nothing { subtask.points() } else { share },
                subtask_id,
            };
            entries.push((format!("{}.in", test.name), config));
        }
        if is_all_or_nothing {
            export.note(format!(
                "group {} is all or nothing: on the site, set subtask {subtask_id} to score by its \
                 minimum",
                subtask.group.name
            ));
        }
    }
    OrderedMap(entries)
}
