//! LemonLime: a `.cdf` file for a round of one task, its `data` folder, and solutions as entrants.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;

use fewest_problem::LEMON_DEPENDENCY_MARK;
use fewest_task::{Convention, Scoring, Test};
use serde::Serialize;

use super::caveats::{expressible_needs, note_rounded_scores, note_whole_points};
use super::programs::{Language, VERDICT_IN_WORDS, add_testlib_checker};
use crate::error::{ExportError, Refusal};
use crate::export::Export;
use crate::materials::{Materials, Subtask, mebibytes};
use crate::standalone::StandaloneProgram;

// The values of `comparisonMode`.
const IGNORE_SPACES: u32 = 1;
const TESTLIB_JUDGE: u32 = 5;
/// The wizard's names for compilers. LemonLime needs a setting for each that a machine has, and
/// only `default` is sure to be there.
const COMPILERS: [&str; 6] = ["fbc", "fpc", "g++", "gcc", "jdk", "python"];

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Round<'a> {
    version: &'a str,
    contest_title: &'a str,
    /// LemonLime fills this in from the folder `source`.
    contestants: [(); 0],
    tasks: [Task<'a>; 1],
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Task<'a> {
    problem_title: &'a str,
    source_file_name: &'a str,
    input_file_name: String,
    output_file_name: String,
    standard_input_check: bool,
    standard_output_check: bool,
    task_type: u32,
    sub_folder_check: bool,
    comparison_mode: u32,
    special_judge: String,
    compiler_configuration: BTreeMap<&'a str, &'a str>,
    test_cases: Vec<Case>,
    // These three matter only to other kinds of task, but LemonLime always writes them.
    diff_arguments: &'a str,
    real_precision: u32,
    answer_file_extension: &'a str,
}

/// One or more tests, which earn the lowest score that any of them gets.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Case {
    full_score: u64,
    /// In milliseconds.
    time_limit: u64,
    /// In MiB.
    memory_limit: u64,
    input_files: Vec<String>,
    output_files: Vec<String>,
}

/// Lays out a round for LemonLime.
pub(crate) fn export(materials: &Materials<'_>) -> Result<Export, ExportError> {
    if materials.is_interactive() {
        return Err(materials.refuse(Refusal::LemonInteractor));
    }
    let mut export = Export::default();
    let id = materials.problem.id.as_str();
    let title = materials.problem.title.get("zh");
    let streams = &materials.task.streams;
    let has_checker = add_checker(materials, &mut export)?;
    let task = Task {
        problem_title: title,
        source_file_name: id,
        input_file_name: streams.input.clone().unwrap_or(format!("{id}.in")),
        output_file_name: streams.output.clone().unwrap_or(format!("{id}.out")),
        standard_input_check: streams.input.is_none(),
        standard_output_check: streams.output.is_none(),
        task_type: 0,
        sub_folder_check: false,
        comparison_mode: if has_checker { TESTLIB_JUDGE } else { IGNORE_SPACES },
        special_judge: if has_checker { format!("{id}/checker.exe") } else { String::new() },
        compiler_configuration: COMPILERS.map(|compiler| (compiler, "default")).into(),
        test_cases: add_cases(materials, &mut export)?,
        diff_arguments: "--ignore-space-change --text --brief",
        real_precision: 3,
        answer_file_extension: "out",
    };
    let round = Round { version: "1.0", contest_title: title, contestants: [], tasks: [task] };
    export.add(format!("{id}.cdf"), serde_json::to_vec_pretty(&round).expect("it is plain data"));
    add_entrants(materials, &mut export);
    export.note(
        "in LemonLime, choose a compiler setting with O2 for the task, as its default has none",
    );
    export
        .note("LemonLime holds no statement or samples: `fewest statement` makes a page with both");
    note_rounded_scores(materials.task, &mut export);
    note_whole_points(materials, &mut export);
    Ok(export)
}

/// Adds the checker's source, and says whether the problem needs one.
fn add_checker(materials: &Materials<'_>, export: &mut Export) -> Result<bool, ExportError> {
    let dir = format!("data/{}/", materials.problem.id);
    let Some(files) = add_testlib_checker(export, &dir, materials.programs) else {
        export.note("LemonLime compares lines, so there the line breaks must be the answer's");
        return Ok(false);
    };
    if !matches!(files.language(), Some(Language::C | Language::Cpp)) {
        return Err(materials.refuse(Refusal::LemonChecker));
    }
    if let Some(StandaloneProgram::Testlib(source)) =
        materials.programs.checker(Convention::Testlib)
    {
        // LemonLime has no testlib of its own.
        if let Some(testlib) = source.carrying_testlib().headers.get("testlib.h") {
            export.add(format!("{dir}testlib.h"), testlib);
        } else {
            export.add(format!("{dir}{}", files.main), [VERDICT_IN_WORDS, &source.text].concat());
            export.note("the checker builds only on Linux; for Windows, write it with testlib");
        }
    }
    export.note(format!(
        "LemonLime runs a built checker: in {dir}, run `{} -O2 -o checker.exe {}`, on Linux too",
        if files.language() == Some(Language::C) { "gcc" } else { "g++ -std=gnu++20" },
        files.main
    ));
    Ok(true)
}

/// Adds the secret tests. Each test of a sum is a case, and any other group is one case.
fn add_cases(materials: &Materials<'_>, export: &mut Export) -> Result<Vec<Case>, ExportError> {
    let subtasks = materials.secret_subtasks();
    let mut cases = Vec::new();
    let mut tests_added = 0;
    // For each subtask so far, the numbers of its cases, from 1.
    let mut numbers: Vec<Range<usize>> = Vec::new();
    for (position, subtask) in subtasks.iter().enumerate() {
        let needs = expressible_needs(&subtasks, position, |_| true, export);
        let needed_cases = needs.iter().flat_map(|&needed| numbers[needed].clone());
        let marks: Vec<_> =
            needed_cases.map(|number| format!("{number}{LEMON_DEPENDENCY_MARK}")).collect();
        let first = cases.len() + 1;
        for (full_score, tests) in split(materials, subtask)? {
            let limits =
                tests.first().map_or(materials.task.limits, |test| materials.task.limits_of(test));
            let mut case = Case {
                full_score,
                time_limit: limits.time.as_millis() as u64,
                memory_limit: mebibytes(limits.memory),
                input_files: Vec::new(),
                output_files: Vec::new(),
            };
            for test in tests {
                tests_added += 1;
                let stem = format!("{}/{tests_added}", materials.problem.id);
                export.add_test(test, &format!("data/{stem}"), "ans");
                case.input_files.push(format!("{stem}.in"));
                case.output_files.push(format!("{stem}.ans"));
            }
            case.input_files.extend_from_slice(&marks);
            cases.push(case);
        }
        numbers.push(first..cases.len() + 1);
    }
    Ok(cases)
}

/// The score and the tests of each case that a subtask becomes.
fn split<'a>(
    materials: &Materials<'_>,
    subtask: &Subtask<'a>,
) -> Result<Vec<(u64, Vec<&'a Test>)>, ExportError> {
    match subtask.group.scoring {
        _ if subtask.tests.is_empty() => Ok(Vec::new()),
        Scoring::Max => Err(materials.refuse(Refusal::LemonMaximum)),
        Scoring::Sum => {
            let alone = subtask.tests.iter().map(|&test| vec![test]);
            Ok(subtask.points_per_test().into_iter().zip(alone).collect())
        }
        _ => Ok(vec![(subtask.points(), subtask.tests.clone())]),
    }
}

/// Adds each solution of one file as an entrant, so that the round can be tried at once.
fn add_entrants(materials: &Materials<'_>, export: &mut Export) {
    for solution in materials.solutions {
        let Some([(_, text)]) = solution.files.as_deref() else { continue };
        let Some(extension) = Path::new(&solution.name).extension() else { continue };
        let entrant = solution.name.replace(['/', '.'], "-");
        let id = &materials.problem.id;
        export.add(format!("source/{entrant}/{id}.{}", extension.display()), text);
    }
}
