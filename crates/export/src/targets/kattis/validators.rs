//! The input, answer and output validators of a Kattis package.
//!
//! The format's validators exit 42 to accept and 43 to reject. Generated programs do that
//! themselves. The setter's follow testlib, so they go behind `build` and `run` scripts.

use fewest_run::Source;
use fewest_task::Convention;

use super::dialect::Dialect;
use crate::cpp::general::unchanged_validator;
use crate::error::{ExportError, Refusal};
use crate::export::Export;
use crate::materials::Materials;
use crate::standalone::{Role, StandaloneProgram};
use crate::targets::programs::{Language, add_source};

/// The format passes the input, the answer and a folder for feedback. A testlib program takes the
/// input, the output and the answer, and explains itself on standard error.
const TESTLIB_ARGUMENTS: &str = r#""$1" "$3/output" "$2" 2>"$3/judgemessage.txt""#;

/// Defines the shell function that reads testlib's partial points.
const SETTLE_POINTS: &str = include_str!("partial_points.sh");
/// The argument by which that function knows that a test's group counts partial points.
pub(super) const PARTIAL_POINTS_FLAG: &str = "partial_points";

// What a `run` script does when a program exits with anything but 0, as arms of a `case`.
/// A validator has only one way to fail.
const ANY_FAILURE_REJECTS: &str = "*) exit 43 ;;";
/// These are testlib's codes for a wrong output. Any other is a fault of the program itself.
const WRONG_ANSWER_REJECTS: &str = "1 | 2 | 4 | 8) exit 43 ;; *) exit 1 ;;";
/// In Python an uncaught exception also exits 1, and only its traceback tells it from a rejection.
const WRONG_ANSWER_WITHOUT_TRACEBACK_REJECTS: &str = r#"1 | 2 | 4 | 8) grep -q '^Traceback' "$3/judgemessage.txt" || exit 43; exit 1 ;; *) exit 1 ;;"#;

/// One of the setter's programs that a `run` script calls.
struct Step<'a> {
    role: Role,
    source: &'a Source,
}

/// Adds every validator that the dialect has a place for.
pub(super) fn add_validators(
    materials: &Materials<'_>,
    dialect: Dialect,
    export: &mut Export,
) -> Result<(), ExportError> {
    add_input_validator(materials, export)?;
    add_output_validator(materials, dialect.output_validator_dir(), export)
        .map_err(|refusal| materials.refuse(refusal))?;
    if dialect != Dialect::Legacy && !materials.is_interactive() {
        let validator = match materials.programs.answer_validator() {
            Some(validator) => validator,
            None => {
                unchanged_validator(materials.task.tests.all().iter().map(|test| &test.answer))?
            }
        };
        export.add("answer_validators/validate.cpp", validator);
    }
    Ok(())
}

/// The format requires an input validator, so a problem that has none gets a stand-in.
fn add_input_validator(materials: &Materials<'_>, export: &mut Export) -> Result<(), ExportError> {
    let field_validator = materials.programs.field_validator();
    if let Some(text) = &field_validator {
        export.add("input_validators/fields.cpp", text);
    }
    match materials.programs.input_validator(&mut export.notes) {
        None if field_validator.is_some() => {}
        Some(StandaloneProgram::Generated(text)) => {
            export.add("input_validators/validate.cpp", text)
        }
        Some(StandaloneProgram::Testlib(source)) => {
            let steps = [Step { role: Role::Validator, source }];
            add_behind_scripts(export, "input_validators/validate/", &steps)
                .map_err(|refusal| materials.refuse(refusal))?;
        }
        None => {
            let inputs = materials.task.tests.all().iter().map(|test| &test.input);
            export.add("input_validators/unchanged.cpp", unchanged_validator(inputs)?);
            export.note(
                "the problem has no validator, so the exported one checks only that inputs are \
                 unchanged",
            );
        }
    }
    Ok(())
}

/// Adds the interactor and the checker, which to the format are one program, if there is either.
fn add_output_validator(
    materials: &Materials<'_>,
    dir: &str,
    export: &mut Export,
) -> Result<(), Refusal> {
    let mut steps = Vec::new();
    if let Some(source) = materials.programs.interactor() {
        steps.push(Step { role: Role::Interactor, source });
    }
    match materials.programs.checker(Convention::Kattis) {
        Some(StandaloneProgram::Generated(text)) => export.add(format!("{dir}checker.cpp"), text),
        Some(StandaloneProgram::Testlib(source)) => {
            steps.push(Step { role: Role::Checker, source })
        }
        None => {}
    }
    if steps.is_empty() {
        return Ok(());
    }
    add_behind_scripts(export, dir, &steps)
}

/// Adds testlib programs to `dir`, with a `build` script, and a `run` script that calls each in
/// turn and accepts if all of them do.
fn add_behind_scripts(export: &mut Export, dir: &str, steps: &[Step<'_>]) -> Result<(), Refusal> {
    let mut build = "#!/bin/sh\nset -e\n".to_owned();
    let mut run = "#!/bin/sh\nhere=$(dirname \"$0\")\n".to_owned();
    if steps.iter().any(|step| step.role != Role::Validator) {
        run += SETTLE_POINTS;
    }
    // The output comes on standard input, unless an interactor has written it to this file.
    if steps.first().is_some_and(|step| step.role == Role::Checker) {
        run += "cat >\"$3/output\"\n";
    }
    for &Step { role, source } in steps {
        let files = add_source(export, dir, role, source);
        let language = files.language().ok_or(Refusal::KattisLanguage(role))?;
        build += &build_lines(role, language, &files.main);
        run += &run_lines(role, language, &files.main);
    }
    run += "exit 42\n";
    export.add_script(format!("{dir}build"), &build);
    export.add_script(format!("{dir}run"), &run);
    Ok(())
}

/// The shell that compiles `file` to a program named for its role.
fn build_lines(role: Role, language: Language, file: &str) -> String {
    match language {
        // Here too it is built as C++20 only if it fails as C++17.
        Language::Cpp => {
            let build_as = |standard| format!("c++ -O2 -std={standard} -I. -o {role} {file}");
            format!("{} || {}\n", build_as("gnu++17"), build_as("gnu++2a"))
        }
        Language::C => format!("cc -O2 -I. -o {role} {file} -lm\n"),
        Language::Python => String::new(),
    }
}

/// The shell that runs a program, and ends the script unless the program accepts.
fn run_lines(role: Role, language: Language, file: &str) -> String {
    let command = match language {
        Language::C | Language::Cpp => format!("\"$here/{role}\""),
        Language::Python => format!("python3 \"$here/{file}\""),
    };
    if role == Role::Validator {
        return format!("{command}\ncase $? in 0) ;; {ANY_FAILURE_REJECTS} esac\n");
    }
    let on_failure = match language {
        Language::Python => WRONG_ANSWER_WITHOUT_TRACEBACK_REJECTS,
        Language::C | Language::Cpp => WRONG_ANSWER_REJECTS,
    };
    format!(
        "{command} {TESTLIB_ARGUMENTS}\ncode=$?\n\
         settle_points $code \"$3\" \"$@\" || case $code in 0) ;; {on_failure} esac\n"
    )
}
