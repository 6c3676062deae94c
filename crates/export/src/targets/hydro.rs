//! Hydro: one folder, with the statement beside `testdata/config.yaml`.

use fewest_problem::Scoring;

use super::quoted;
use crate::{Bundle, Export, ExportError};

// The defaults of Hydro's judge, which an administrator can raise.
const MAX_TESTS: usize = 100;
const MAX_TOTAL_SECONDS: f64 = 60.0;
const MAX_MEBIBYTES: u64 = 512;

pub fn export(bundle: &Bundle, export: &mut Export) -> Result<(), ExportError> {
    let (problem, limits) = (bundle.problem, bundle.task.limits);
    let (dir, data) = (format!("{}/", problem.id), format!("{}/testdata/", problem.id));
    export
        .add(format!("{dir}problem.yaml"), format!("title: {}\n", quoted(problem.title.get("zh"))));
    for statement in bundle.statements {
        let markdown = bundle
            .markdown(statement, |number| [format!("input{number}"), format!("output{number}")])?;
        export.add(format!("{dir}problem_{}.md", statement.language.replace('-', "_")), markdown);
    }
    if bundle.statements.is_empty() {
        export.note("the problem has no statement");
    }
    let mebibytes = limits.memory.div_ceil(1 << 20);
    let mut config = format!("time: {}ms\nmemory: {mebibytes}m\n", limits.time.as_millis());
    let (key, files) = match bundle.interactor() {
        Some(_) if bundle.task.checker.general().is_some_and(|it| it.checker.is_some()) => {
            return Err(bundle.refuse(
                "Hydro runs no checker after an interactor; let the interactor decide alone",
            ));
        }
        Some(source) => (
            "type: interactive\ninteractor",
            bundle.add_program(export, &data, "interactor", source),
        ),
        None => ("checker_type: testlib\nchecker", bundle.add_testlib_checker(export, &data)),
    };
    if let [main, headers @ ..] = &files[..] {
        config += &format!("{key}: {main}\n");
        if !headers.is_empty() {
            config += &format!(
                "judge_extra_files: [{}]\n",
                headers.iter().map(|it| quoted(it)).collect::<Vec<_>>().join(", ")
            );
        }
    }
    let (input, output) = (&bundle.task.streams.input, &bundle.task.streams.output);
    match input
        .as_ref()
        .and_then(|it| it.strip_suffix(".in"))
        .filter(|stem| *output == Some(format!("{stem}.out")))
    {
        Some(stem) => config += &format!("filename: {}\n", quoted(stem)),
        None => bundle.note_streams(export),
    }
    config += "subtasks:\n";
    let groups = bundle.secret_groups();
    for (index, (group, tests)) in groups.iter().enumerate() {
        let kind = if group.scoring == Scoring::Sum { "sum" } else { "min" };
        config += &format!(
            "  - id: {}\n    score: {}\n    type: {kind}\n    cases:\n",
            index + 1,
            group.score.round()
        );
        for test in tests {
            export.add_test(
                test,
                format!("{data}{}.in", test.name),
                format!("{data}{}.out", test.name),
            );
            config += &format!("      - input: {0}.in\n        output: {0}.out\n", test.name);
        }
    }
    export.add(format!("{data}config.yaml"), config + &bundle.function_comment());
    if let Some(model) = bundle.model_solution(export) {
        export.add(format!("{data}std.cpp"), model);
    }

    let count: usize = groups.iter().map(|(_, tests)| tests.len()).sum();
    let seconds = count as f64 * limits.time.as_secs_f64();
    let caps = [
        (count > MAX_TESTS, format!("{count} tests pass Hydro's default cap of {MAX_TESTS} (testcases_max)")),
        (seconds > MAX_TOTAL_SECONDS, format!("the time limits add up to {seconds} s, past Hydro's default cap of {MAX_TOTAL_SECONDS} s (total_time_limit)")),
        (mebibytes > MAX_MEBIBYTES, format!("the memory limit of {mebibytes} MiB passes Hydro's default cap of {MAX_MEBIBYTES} MiB (memoryMax)")),
        (groups.iter().any(|it| it.0.score.round() == 0.0), "Hydro takes a score of 0 as unset, and gives such a group a share of what is left of 100".into()),
    ];
    export.notes.extend(caps.into_iter().filter_map(|(is_passed, note)| is_passed.then_some(note)));
    bundle.note_fractions(export);
    Ok(())
}
