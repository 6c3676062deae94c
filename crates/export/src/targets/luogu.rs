//! Luogu: a flat folder of tests, with their limits and scores in `config.yml`.

use fewest_problem::SUBTASK_COMMENT;
use fewest_run::Source;
use fewest_task::compare::words;
use fewest_task::{Convention, Scoring, format_bytes};
use serde::Serialize;

use super::caveats::{expressible_needs, note_named_files, note_rounded_scores, note_whole_points};
use super::programs::{Language, add_source, add_testlib_checker};
use crate::cpp::general::word_checker;
use crate::error::{ExportError, Refusal};
use crate::export::Export;
use crate::materials::{Materials, Subtask};
use crate::standalone::{Role, StandaloneProgram};
use crate::yaml::{OrderedMap, to_yaml};

const MAX_ZIPPED_BYTES: u64 = 50_000_000;
const MAX_UNZIPPED_BYTES: u64 = 100_000_000;
/// The one program that Luogu builds, whether it checks outputs or talks with the solution.
const CHECKER: &str = "checker.cpp";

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
    let mut export = Export { max_zip_bytes: Some(MAX_ZIPPED_BYTES), ..Export::default() };
    let subtasks = materials.secret_subtasks();
    add_programs(materials, &subtasks, &mut export)?;
    let mut config = to_yaml(&add_tests(materials, &subtasks, &mut export));
    for (id, subtask) in subtasks.iter().enumerate() {
        config += &record_scoring(id, subtask, &mut export);
        expressible_needs(&subtasks, id, |_| false, &mut export);
    }
    export.add("config.yml", config + &materials.function_comment());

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
    note_whole_points(materials, &mut export);
    Ok(export)
}

/// Adds the interactor or the checker, if one is needed.
fn add_programs(
    materials: &Materials<'_>,
    subtasks: &[Subtask<'_>],
    export: &mut Export,
) -> Result<(), ExportError> {
    let programs = materials.programs;
    let checker = programs.checker(Convention::Testlib);
    if let Some(interactor) = programs.interactor() {
        if checker.is_some() {
            return Err(materials.refuse(Refusal::LuoguInteractor));
        }
        add_setter_program(materials, Role::Interactor, interactor, export)?;
        export.add("interactive_lib.cpp", "");
        export.note(
            "give the problem the \"交互题\" and \"Special Judge\" tags, or Luogu will not run the \
             interactor, which is checker.cpp",
        );
        return Ok(());
    }
    if let Some(StandaloneProgram::Testlib(source)) = checker {
        add_setter_program(materials, Role::Checker, source, export)?;
    } else if add_testlib_checker(export, "", programs).is_none() {
        // A checker slows judging and needs a tag, which one word on each line is not worth.
        if !has_several_words_on_a_line(subtasks)? {
            export.note("Luogu compares lines, so there each answer must be alone on its line");
            return Ok(());
        }
        export.add(CHECKER, word_checker());
    }
    export.note("give the problem the \"Special Judge\" tag, or Luogu will not use checker.cpp");
    Ok(())
}

/// Adds one of the setter's programs. Luogu builds one file, as C++14 and with its own testlib.
fn add_setter_program(
    materials: &Materials<'_>,
    role: Role,
    source: &Source,
    export: &mut Export,
) -> Result<(), ExportError> {
    let files = add_source(export, "", role, source);
    let has_own_headers = files.headers.iter().any(|name| name != "testlib.h");
    if files.language() != Some(Language::Cpp) || has_own_headers {
        return Err(materials.refuse(Refusal::LuoguChecker));
    }
    export.remove(&files.main);
    export.add(CHECKER, &source.text);
    if !materials.programs.builds_as(source, "cpp14") {
        export.note(format!("the {role} does not build as C++14, which Luogu uses; rewrite it"));
    }
    if !source.text.contains("testlib.h") && !source.text.contains("\"ok") {
        export.note(format!(
            "Luogu expects a testlib {role}: to be safe, have it print \"ok \" or \
             \"wrong answer \" on standard error"
        ));
    }
    Ok(())
}

fn has_several_words_on_a_line(subtasks: &[Subtask<'_>]) -> Result<bool, ExportError> {
    for test in subtasks.iter().flat_map(|subtask| &subtask.tests) {
        let answer = test.answer.read()?;
        if answer.split(|&byte| byte == b'\n').any(|line| words(line).nth(1).is_some()) {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Adds the secret tests, and returns what `config.yml` must say of them.
fn add_tests(
    materials: &Materials<'_>,
    subtasks: &[Subtask<'_>],
    export: &mut Export,
) -> OrderedMap<String, TestConfig> {
    // Luogu wants exactly one number in each name.
    let mut tests = subtasks.iter().flat_map(|subtask| &subtask.tests);
    let keeps_names = tests.all(|test| test.name.bytes().all(|byte| byte.is_ascii_digit()));
    let mut entries = Vec::new();
    for (subtask_id, subtask) in subtasks.iter().enumerate() {
        let is_sum = subtask.group.scoring == Scoring::Sum;
        for (test, share) in subtask.tests.iter().zip(subtask.points_per_test()) {
            let stem =
                if keeps_names { test.name.clone() } else { (entries.len() + 1).to_string() };
            export.add_test(test, &stem, "out");
            let limits = materials.task.limits_of(test);
            let config = TestConfig {
                time_limit: limits.time.as_millis() as u64,
                memory_limit: limits.memory / 1024,
                // A subtask that is scored by one of its tests needs its whole score on each.
                score: if is_sum { share } else { subtask.points() },
                subtask_id,
            };
            entries.push((format!("{stem}.in"), config));
        }
    }
    OrderedMap(entries)
}

/// Notes how the subtask must be set on the site, since `config.yml` cannot say. It returns a
/// comment for that file, from which fewest reads the setting back.
fn record_scoring(id: usize, subtask: &Subtask<'_>, export: &mut Export) -> String {
    let name = &subtask.group.name;
    let (rule, how, setting) = match subtask.group.scoring {
        Scoring::Sum => return format!("{SUBTASK_COMMENT}{id} sum\n"),
        Scoring::Max => ("max", "earns its best test's share", "maximum"),
        Scoring::All => ("min", "is all or nothing", "minimum"),
        _ => ("min", "earns its worst test's share", "minimum"),
    };
    export.note(format!(
        "group {name} {how}: on the site, set subtask {id} to score by its {setting}"
    ));
    format!("{SUBTASK_COMMENT}{id} {rule}\n")
}
