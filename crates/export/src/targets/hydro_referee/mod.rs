//! A setter's checker or interactor, made to work on Hydro as it does here.
//!
//! Here its exit code decides, while Hydro reads only the first words on its standard error. A
//! prelude in front of the program turns the one into the other.

use fewest_run::Source;

use super::programs::{Language, ProgramFiles, VERDICT_IN_WORDS, add_source};
use crate::error::Refusal;
use crate::export::Export;
use crate::standalone::{Role, StandalonePrograms};

/// Adds the program, and the files that Hydro must put beside it. `dir` ends with a slash.
pub(super) fn add(
    export: &mut Export,
    dir: &str,
    role: Role,
    source: &Source,
    programs: &dyn StandalonePrograms,
) -> Result<ProgramFiles, Refusal> {
    if source.headers.keys().any(|name| name.contains('/')) {
        return Err(Refusal::HydroHeaderInFolder(role));
    }
    let mut files = add_source(export, dir, role, source);
    let Some(language) = files.language() else {
        export.note(format!(
            "Hydro does not read the {role}'s exit code, so to accept an output it must begin \
             standard error with \"ok \"; in Java, its class must be named Main"
        ));
        return Ok(files);
    };
    export.remove(&format!("{dir}{}", files.main));
    if language == Language::Cpp {
        files.main = cpp_name(export, role, source, programs);
    }
    let text = match language {
        Language::C | Language::Cpp => [VERDICT_IN_WORDS, &source.text].concat(),
        Language::Python => with_python_prelude(&source.text),
    };
    export.add(format!("{dir}{}", files.main), text);
    Ok(files)
}

/// A name that makes Hydro build `source` with a standard that suits it. Hydro takes a checker's
/// language from its name alone, and `.cpp` means C++14.
fn cpp_name(
    export: &mut Export,
    role: Role,
    source: &Source,
    programs: &dyn StandalonePrograms,
) -> String {
    if programs.builds_as(source, "cpp14") {
        return format!("{role}.cpp");
    }
    let standard = if programs.builds_as(source, "cpp17") { 17 } else { 20 };
    export.note(format!(
        "the {role} needs C++{standard}, so its name asks for Hydro's language cc.cc{standard}, \
         which the site must have"
    ));
    format!("{role}.cc.cc{standard}")
}

/// Puts the prelude before all of `text` but its `__future__` imports, which must come first.
fn with_python_prelude(text: &str) -> String {
    let (futures, rest): (Vec<_>, Vec<_>) =
        text.split_inclusive('\n').partition(|line| line.starts_with("from __future__ import"));
    [&futures.concat(), include_str!("prelude.py"), &rest.concat()].concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn future_imports_stay_first() {
        let text =
            with_python_prelude("'''Checks.'''\nfrom __future__ import annotations\nexit()\n");
        assert!(text.starts_with("from __future__ import annotations\n# Added by fewest."));
        assert!(text.ends_with("in_words()\n'''Checks.'''\nexit()\n"));
    }
}
