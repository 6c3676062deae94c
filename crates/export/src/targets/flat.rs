//! Luogu and DMOJ, whose packages are one flat folder of tests.

use fewest_problem::{Scoring, format_bytes};

use super::{quoted, whole_shares};
use crate::{Bundle, Export, ExportError};

const LUOGU_ZIPPED_BYTES: u64 = 50_000_000;
const LUOGU_UNZIPPED_BYTES: u64 = 100_000_000;

pub fn luogu(bundle: &Bundle, export: &mut Export) -> Result<(), ExportError> {
    if bundle.interactor().is_some() {
        return Err(bundle.refuse("Luogu's interactive problems work through its own checker and library, not a testlib interactor"));
    }
    if let [checker, headers @ ..] = &bundle.add_testlib_checker(export, "")[..] {
        if checker != "checker.cpp" || headers.iter().any(|it| it != "testlib.h") {
            return Err(bundle.refuse("Luogu takes only a checker that is one .cpp file"));
        }
        export
            .note("give the problem the \"Special Judge\" tag, or Luogu will not use checker.cpp");
    }
    let (limits, mut config) = (bundle.task.limits, String::new());
    for (index, (group, tests)) in bundle.secret_groups().iter().enumerate() {
        for (test, score) in tests.iter().zip(whole_shares(group.score, tests.len())) {
            export.add_test(test, format!("{}.in", test.name), format!("{}.out", test.name));
            // Under "minimum", each test must carry the whole subtask's score.
            let score =
                if group.scoring == Scoring::All { group.score.round() as u64 } else { score };
            let (time, memory) = (limits.time.as_millis(), limits.memory >> 10);
            config += &format!(
                "{}.in:\n  timeLimit: {time}\n  memoryLimit: {memory}\n  score: {score}\n  subtaskId: {index}\n",
                test.name
            );
        }
        if group.scoring == Scoring::All {
            export.note(format!("group {} is all or nothing: on the site, set subtask {index} to score by its minimum", group.name));
        }
    }
    export.add("config.yml", config + &bundle.function_comment());
    let bytes = export
        .files
        .values()
        .map(|(contents, _)| contents.read().map(|it| it.len() as u64))
        .sum::<Result<u64, _>>()?;
    if bytes > LUOGU_UNZIPPED_BYTES {
        export.note(format!(
            "the tests are {}, over Luogu's cap of 100 MB unzipped",
            format_bytes(bytes)
        ));
    }
    export.max_zip_bytes = Some(LUOGU_ZIPPED_BYTES);
    export.note("Luogu's package holds only tests: paste the statement and the samples on the site (`fewest statement --to markdown`)");
    bundle.note_streams(export);
    bundle.note_fractions(export);
    Ok(())
}

pub fn dmoj(bundle: &Bundle, export: &mut Export) -> Result<(), ExportError> {
    let limits = bundle.task.limits;
    let (seconds, kibibytes) = (limits.time.as_secs_f64(), limits.memory >> 10);
    let mut config = format!(
        "time_limit: {seconds}\nmemory_limit: {kibibytes}\noutput_limit_length: {}\n",
        limits.output
    );
    let bridged = |files: &[String], indent: &str| {
        let language = match files[0].rsplit('.').next() {
            Some("py") => "PY3",
            Some("c") => "C",
            Some("cpp" | "cc" | "cxx") => "CPP17",
            _ => {
                return Err(bundle.refuse(
                    "for this target a checker or interactor must be in C, C++ or Python",
                ));
            }
        };
        let names: Vec<_> = files.iter().map(|it| quoted(it)).collect();
        Ok(format!(
            "{indent}files: [{}]\n{indent}lang: {language}\n{indent}type: testlib\n",
            names.join(", ")
        ))
    };
    let checker = bundle.add_testlib_checker(export, "");
    match bundle.interactor() {
        Some(_) if !checker.is_empty() => {
            return Err(bundle.refuse(
                "DMOJ runs no checker after an interactor; let the interactor decide alone",
            ));
        }
        Some(source) => {
            config += &format!(
                "unbuffered: true\ninteractive:\n{}",
                bridged(&bundle.add_program(export, "", "interactor", source), "  ")?
            )
        }
        None if !checker.is_empty() => {
            config += &format!("checker:\n  name: bridged\n  args:\n{}", bridged(&checker, "    ")?)
        }
        None => {}
    }
    config += "test_cases:\n";
    for (group, tests) in bundle.tests_of(|_| true) {
        if group.scoring == Scoring::All {
            config += &format!("- points: {}\n  batched:\n", group.score.round());
        }
        for (index, (test, points)) in
            tests.iter().zip(whole_shares(group.score, tests.len())).enumerate()
        {
            let name = if test.name.contains('/') {
                format!("sample{}", index + 1)
            } else {
                test.name.clone()
            };
            export.add_test(test, format!("{name}.in"), format!("{name}.out"));
            config += &match group.scoring {
                Scoring::All => format!("  - {{in: {name}.in, out: {name}.out}}\n"),
                Scoring::Sum => format!("- {{in: {name}.in, out: {name}.out, points: {points}}}\n"),
            };
        }
    }
    export.add("init.yml", config + &bundle.function_comment());
    for statement in bundle.statements {
        export.add(
            format!("statement.{}.md", statement.language),
            bundle.markdown(statement, |_| Default::default())?,
        );
    }
    if let Some(model) = bundle.model_solution(export) {
        export.add("model.cpp", model);
    }
    export.note(format!("DMOJ keeps limits and statements on its site: enter {seconds} s and {kibibytes} KB there, and paste the statement"));
    bundle.note_streams(export);
    bundle.note_fractions(export);
    Ok(())
}
