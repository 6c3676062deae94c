//! Hydro: one folder, with the statements beside `testdata/config.yaml`.

use std::collections::BTreeMap;

use fewest_files::printable;
use fewest_task::{Convention, Scoring, Streams};
use serde::Serialize;

use super::caveats::{expressible_needs, note_named_files, note_rounded_scores, note_whole_points};
use super::hydro_referee;
use super::programs::add_testlib_checker;
use crate::error::{ExportError, Refusal};
use crate::export::Export;
use crate::images::attach_images;
use crate::markdown::{self, SampleLabels};
use crate::materials::{Materials, Subtask, mebibytes};
use crate::standalone::{Role, StandaloneProgram};
use crate::yaml::{UserText, to_yaml};

// The default caps of Hydro's judge, which an administrator can raise.
const MAX_TESTS: usize = 100;
const MAX_TOTAL_SECONDS: f64 = 60.0;
const MAX_MEBIBYTES: u64 = 512;
/// Hydro shares what is left of this score among the subtasks that have none.
const FULL_SCORE: u64 = 100;
/// The checker of Hydro's that compares words, where its default would compare lines.
const WORD_CHECKER: &str = "wcmp";

/// The contents of `problem.yaml`.
#[derive(Serialize)]
struct About<'a> {
    title: UserText<'a>,
}

/// The contents of `testdata/config.yaml`.
#[derive(Default, Serialize)]
struct Config<'a> {
    time: String,
    memory: String,
    #[serde(rename = "type", skip_serializing_if = "Option::is_none")]
    kind: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    interactor: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    checker_type: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    checker: Option<String>,
    /// The headers of the checker or the interactor.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    judge_extra_files: Vec<String>,
    /// The stem of the named files that solutions use.
    #[serde(skip_serializing_if = "Option::is_none")]
    filename: Option<UserText<'a>>,
    /// By Hydro's ids of languages. Unless it is told otherwise, it gives Java twice the time.
    time_limit_rate: BTreeMap<&'static str, u64>,
    subtasks: Vec<SubtaskConfig>,
}

#[derive(Serialize)]
struct SubtaskConfig {
    id: usize,
    score: u64,
    #[serde(rename = "type")]
    aggregation: &'static str,
    /// The ids of the subtasks that must be passed.
    #[serde(rename = "if", skip_serializing_if = "Vec::is_empty")]
    needs: Vec<usize>,
    cases: Vec<Case>,
}

#[derive(Serialize)]
struct Case {
    input: String,
    output: String,
}

/// Lays out a package for Hydro.
pub(crate) fn export(materials: &Materials<'_>) -> Result<Export, ExportError> {
    let mut export = Export::default();
    add_statements(materials, &mut export)?;

    let task = materials.task;
    let data_dir = format!("{}/testdata/", materials.problem.id);
    let mut config = Config {
        time: format!("{}ms", task.limits.time.as_millis()),
        memory: format!("{}m", mebibytes(task.limits.memory)),
        filename: common_stem(&task.streams).map(UserText),
        time_limit_rate: BTreeMap::from([("java", 1)]),
        ..Config::default()
    };
    add_programs(materials, &data_dir, &mut export, &mut config)?;
    if config.filename.is_none() {
        note_named_files(task, &mut export);
    }
    let subtasks = judged_subtasks(materials, &mut export);
    for (index, subtask) in subtasks.iter().enumerate() {
        // Whether a subtask of type `max` has failed depends on which of its tests were run.
        let can_need = |other: usize| subtasks[other].group.scoring != Scoring::Max;
        let needs = expressible_needs(&subtasks, index, can_need, &mut export);
        let needs = needs.into_iter().map(|other| other + 1).collect();
        config.subtasks.push(SubtaskConfig {
            needs,
            ..add_subtask(index + 1, subtask, &data_dir, &mut export)
        });
    }
    if let Some(validator) = materials.programs.field_validator() {
        export.add(format!("{}/validator.cpp", materials.problem.id), validator);
    }
    export.add(format!("{data_dir}config.yaml"), to_yaml(&config) + &materials.function_comment());

    if let Some(model) = materials.programs.model_solution(&mut export.notes) {
        export.add(format!("{data_dir}std.cpp"), model);
    }
    note_caps(materials, &subtasks, &mut export);
    note_rounded_scores(task, &mut export);
    note_whole_points(materials, &mut export);
    Ok(export)
}

/// Adds the title, and the statement in each language.
fn add_statements(materials: &Materials<'_>, export: &mut Export) -> Result<(), ExportError> {
    let id = &materials.problem.id;
    let about = About { title: UserText(materials.problem.title.get("zh")) };
    export.add(format!("{id}/problem.yaml"), to_yaml(&about));

    for statement in materials.statements {
        let text = markdown::with_samples(statement, materials.task, SampleLabels::Numbered)?;
        let images_dir = format!("{id}/additional_file");
        let text = attach_images(&text, materials.problem, &images_dir, "file://", export);
        export.add(format!("{id}/problem_{}.md", statement.language.replace('-', "_")), text);
    }
    if materials.statements.is_empty() {
        export.note("the problem has no statement");
    }
    Ok(())
}

/// Adds the interactor or the checker, and names it in `config`.
fn add_programs(
    materials: &Materials<'_>,
    data_dir: &str,
    export: &mut Export,
    config: &mut Config<'_>,
) -> Result<(), ExportError> {
    let programs = materials.programs;
    let mut add_setter_program = |role, source| {
        hydro_referee::add(export, data_dir, role, source, programs)
            .map_err(|refusal| materials.refuse(refusal))
    };
    let files = match (programs.interactor(), programs.checker(Convention::Testlib)) {
        (Some(_), Some(_)) => return Err(materials.refuse(Refusal::HydroCheckerAfterInteractor)),
        (Some(source), None) => Some(add_setter_program(Role::Interactor, source)?),
        (None, Some(StandaloneProgram::Testlib(source))) => {
            Some(add_setter_program(Role::Checker, source)?)
        }
        (None, _) => add_testlib_checker(export, data_dir, programs),
    };
    let mut main = WORD_CHECKER.to_owned();
    if let Some(files) = files {
        main = files.main;
        config.judge_extra_files = files.headers.iter().map(printable).collect();
    }
    if materials.is_interactive() {
        config.kind = Some("interactive");
        config.interactor = Some(main);
    } else {
        config.checker_type = Some("testlib");
        config.checker = Some(main);
    }
    Ok(())
}

/// The groups that become subtasks. Hydro takes a score of 0 as unset, so a group that is worth
/// nothing can be kept only if the others leave no points to share.
fn judged_subtasks<'a>(materials: &Materials<'a>, export: &mut Export) -> Vec<Subtask<'a>> {
    let mut subtasks = materials.secret_subtasks();
    let total: u64 = subtasks.iter().map(Subtask::points).sum();
    if total == 0 {
        export.note(format!("no group has a score, so Hydro shares {FULL_SCORE} among them"));
    } else if total < FULL_SCORE {
        for worthless in subtasks.extract_if(.., |subtask| subtask.points() == 0) {
            export.note(format!(
                "group {} is left out: it is worth nothing, but Hydro would give it what is left \
                 of {FULL_SCORE}",
                worthless.group.name
            ));
        }
    }
    subtasks
}

/// The `NAME` of named files `NAME.in` and `NAME.out`, which are the only kind that Hydro has.
fn common_stem(streams: &Streams) -> Option<&str> {
    let input_stem = streams.input.as_ref()?.strip_suffix(".in")?;
    let output_stem = streams.output.as_ref()?.strip_suffix(".out")?;
    (input_stem == output_stem).then_some(input_stem)
}

/// Adds a group's tests, and returns what the configuration must say of it.
fn add_subtask(
    id: usize,
    subtask: &Subtask<'_>,
    data_dir: &str,
    export: &mut Export,
) -> SubtaskConfig {
    let mut cases = Vec::new();
    for test in &subtask.tests {
        // Hydro keeps no folders.
        let name = test.name.replace('/', "-");
        export.add_test(test, &format!("{data_dir}{name}"), "out");
        cases.push(Case { input: format!("{name}.in"), output: format!("{name}.out") });
    }
    let aggregation = match subtask.group.scoring {
        // Hydro does not run a subtask of any other type that is worth nothing.
        _ if subtask.points() == 0 => "sum",
        Scoring::Sum => "sum",
        Scoring::Max => "max",
        _ => "min",
    };
    SubtaskConfig { id, score: subtask.points(), aggregation, needs: Vec::new(), cases }
}

/// Warns of each way in which Hydro, as it is installed, would not judge the package as it stands.
fn note_caps(materials: &Materials<'_>, subtasks: &[Subtask<'_>], export: &mut Export) {
    let limits = materials.task.limits;
    let count: usize = subtasks.iter().map(|subtask| subtask.tests.len()).sum();
    if count > MAX_TESTS {
        export
            .note(format!("{count} tests pass Hydro's default cap of {MAX_TESTS} (testcases_max)"));
    }
    let seconds = count as f64 * limits.time.as_secs_f64();
    if seconds > MAX_TOTAL_SECONDS {
        export.note(format!(
            "the time limits add up to {seconds} s, past Hydro's default cap of \
             {MAX_TOTAL_SECONDS} s (total_time_limit)"
        ));
    }
    let memory = mebibytes(limits.memory);
    if memory > MAX_MEBIBYTES {
        export.note(format!(
            "the memory limit of {memory} MiB passes Hydro's default cap of {MAX_MEBIBYTES} MiB \
             (memoryMax)"
        ));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn named_files_must_share_their_stem() {
        let streams = |input: &str, output: Option<&str>| Streams {
            input: Some(input.into()),
            output: output.map(String::from),
        };
        assert_eq!(common_stem(&streams("a.in", Some("a.out"))), Some("a"));
        assert_eq!(common_stem(&streams("a.in", Some("b.out"))), None);
        assert_eq!(common_stem(&streams("a.in", None)), None);
        assert_eq!(common_stem(&streams("input.txt", Some("output.txt"))), None);
    }
}
