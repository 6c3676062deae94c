//! The input, answer and output validators of a Kattis package.

use fewest_judge::Source;
use fewest_problem::Convention;

use crate::targets::extension;
use crate::{Bundle, Export, ExportError, cpp};

/// Returns whether there is an output validator.
pub(super) fn add_validators(
    bundle: &Bundle,
    export: &mut Export,
    is_legacy: bool,
) -> Result<bool, ExportError> {
    let output_dir = if is_legacy { "output_validators/checker/" } else { "output_validator/" };
    let (tests, mut answer_validator) = (&bundle.task.tests, None);
    let has_validator = if let Some(reference) = bundle.task.checker.reference() {
        let (rules, (validator, gap)) =
            (&reference.rules, cpp::input_validator(&reference.rules, &reference.solver));
        export.add("input_validators/validate.cpp", validator);
        export.notes.extend(gap.map(|it| {
            format!(
                "the puzzle does not fit a table, so the exported validator does not check {it}"
            )
        }));
        answer_validator = Some(cpp::answer_validator(rules));
        (!rules.output.is_unique())
            .then(|| {
                export.add(
                    format!("{output_dir}checker.cpp"),
                    cpp::checker(rules, Convention::Kattis),
                )
            })
            .is_some()
    } else {
        match bundle.validator {
            Some(source) => {
                wrap(bundle, export, "input_validators/validate/", &[("validator", source, "")])?
            }
            None => {
                export.add(
                    "input_validators/unchanged.cpp",
                    cpp::unchanged_validator(tests.iter().map(|it| &it.input))?,
                );
                export.note("the problem has no validator, so the exported one checks only that inputs are unchanged");
            }
        }
        let general = bundle.task.checker.general();
        let interactor = bundle
            .interactor()
            .map(|it| ("interactor", it, r#""$1" "$3/output" "$2" 2>"$3/judgemessage.txt""#));
        let checker = general
            .and_then(|it| it.checker.as_ref())
            .map(|it| ("checker", it, r#""$1" "$3/output" "$2" 2>"$3/judgemessage.txt""#));
        let steps: Vec<_> = interactor.into_iter().chain(checker).collect();
        (!steps.is_empty()).then(|| wrap(bundle, export, output_dir, &steps)).transpose()?.is_some()
    };
    if !is_legacy && bundle.interactor().is_none() {
        let unchanged = || cpp::unchanged_validator(tests.iter().map(|it| &it.answer));
        export.add("answer_validators/validate.cpp", answer_validator.map_or_else(unchanged, Ok)?);
    }
    Ok(has_validator)
}

/// Puts testlib programs behind `build` and `run` scripts that speak the format's exit codes.
fn wrap(
    bundle: &Bundle,
    export: &mut Export,
    dir: &str,
    steps: &[(&str, &Source, &str)],
) -> Result<(), ExportError> {
    let (mut build, mut run) =
        ("#!/bin/sh\nset -e\n".to_owned(), "#!/bin/sh\nhere=$(dirname \"$0\")\n".to_owned());
    if steps[0].0 == "checker" {
        run += "cat >\"$3/output\"\n";
    }
    for (stem, source, arguments) in steps {
        let file = &bundle.add_program(export, dir, stem, source)[0];
        let (compile, command) = match extension(source).to_lowercase().as_str() {
            "cpp" | "cc" | "cxx" => (
                format!("c++ -O2 -std=gnu++2a -I. -o {stem} {file}\n"),
                format!("\"$here/{stem}\""),
            ),
            "c" => (format!("cc -O2 -I. -o {stem} {file} -lm\n"), format!("\"$here/{stem}\"")),
            "py" => (String::new(), format!("python3 \"$here/{file}\"")),
            _ => {
                return Err(bundle
                    .refuse(&format!("for this target the {stem} must be in C, C++ or Python")));
            }
        };
        build += &compile;
        let rejections = if *stem == "validator" {
            "*) exit 43 ;;"
        } else if compile.is_empty() {
            // An uncaught exception exits 1, just as a rejection does.
            r#"1 | 2 | 4 | 8) grep -q '^Traceback' "$3/judgemessage.txt" || exit 43; exit 1 ;; *) exit 1 ;;"#
        } else {
            "1 | 2 | 4 | 8) exit 43 ;; *) exit 1 ;;"
        };
        run += &format!(
            "{}\ncase $? in 0) ;; {rejections} esac\n",
            format!("{command} {arguments}").trim_end()
        );
    }
    export.add_script(format!("{dir}build"), &build);
    export.add_script(format!("{dir}run"), &(run + "exit 42\n"));
    Ok(())
}
