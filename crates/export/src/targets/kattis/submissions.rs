//! The `submissions/` folder of a Kattis package: solutions, filed under their verdicts.

use fewest_files::printable;
use fewest_task::{Streams, Verdict};

use super::names::allowed_name;
use crate::export::Export;
use crate::materials::{Materials, Submission};

/// Why a solution would not get its verdict from the format's tools.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
enum LeftOut {
    #[error("the format has no folder for its verdict")]
    Verdict,
    #[error("its driver cannot be put in the same file")]
    Driver,
    #[error("it uses the named files")]
    NamedFiles,
    #[error(
        "BAPCtools has no JavaScript, and Node.js does not start under problemtools' memory limit"
    )]
    JavaScript,
}

/// Adds the model solution and the problem's own solutions, with a note for each that is left out.
pub(super) fn add_submissions(materials: &Materials<'_>, export: &mut Export) {
    if let Some(model) = materials.programs.model_solution(&mut export.notes) {
        export.add("submissions/accepted/fewest_model.cpp", model);
    }
    for solution in materials.solutions {
        if let Err(reason) = add_solution(solution, &materials.task.streams, export) {
            export.note(format!("{} is left out: {reason}", printable(&solution.name)));
        }
    }
    if !export.has_folder("submissions/accepted") {
        export.note(
            "the package has no accepted submission, which the format requires; add one under \
             solutions/accepted/",
        );
    }
}

/// Adds one solution, as a file if it can be one, and otherwise as a folder.
fn add_solution(
    solution: &Submission,
    streams: &Streams,
    export: &mut Export,
) -> Result<(), LeftOut> {
    let folder = verdict_folder(solution.expected).ok_or(LeftOut::Verdict)?;
    let files = solution.files.as_deref().unwrap_or_default();
    let (main_name, main_text) = files.first().ok_or(LeftOut::Driver)?;
    let mut named_files = streams.input.iter().chain(&streams.output);
    if named_files.any(|name| main_text.contains(name)) {
        return Err(LeftOut::NamedFiles);
    }
    if main_name.ends_with("js") {
        return Err(LeftOut::JavaScript);
    }

    let stem = allowed_name(file_stem(&solution.name));
    let extension = main_name.rsplit('.').next().unwrap_or_default();
    let base = free_path(export, &format!("submissions/{folder}"), &stem, extension);
    // A Java file must keep the name of its class.
    let can_be_renamed = extension != "java" || *main_name == format!("{stem}.java");
    if files.len() == 1 && can_be_renamed {
        export.add(format!("{base}.{extension}"), main_text);
    } else {
        for (name, text) in files {
            export.add(format!("{base}/{name}"), text);
        }
    }
    Ok(())
}

/// The format's folder for solutions that get `verdict`, if it has one.
fn verdict_folder(verdict: Verdict) -> Option<&'static str> {
    match verdict {
        Verdict::Accepted | Verdict::WrongAnswer | Verdict::TimeLimit => Some(verdict.folder()),
        // The format counts running out of memory as a crash.
        Verdict::RunTimeError | Verdict::MemoryLimit => Some(Verdict::RunTimeError.folder()),
        Verdict::OutputLimit | Verdict::CompileError | Verdict::JudgeError => None,
    }
}

/// The name of the file at `path`, without its folders and its extension.
fn file_stem(path: &str) -> &str {
    let name = path.rsplit('/').next().unwrap_or_default();
    name.rsplit_once('.').map_or(name, |(stem, _extension)| stem)
}

/// A path in `dir`, without an extension, that no other submission has as a file or as a folder.
/// It is `stem` if possible, and otherwise `stem2`, `stem3` and so on.
fn free_path(export: &Export, dir: &str, stem: &str, extension: &str) -> String {
    let mut copy = 1;
    loop {
        let needs_number = copy > 1 || stem.is_empty();
        let path =
            if needs_number { format!("{dir}/{stem}{copy}") } else { format!("{dir}/{stem}") };
        if !export.has_folder(&path) && !export.files.contains_key(&format!("{path}.{extension}")) {
            return path;
        }
        copy += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn solution(name: &str, expected: Verdict, file_names: &[&str]) -> Submission {
        let files = file_names.iter().map(|&name| (name.to_owned(), "open('a.in')".to_owned()));
        Submission { name: name.to_owned(), expected, files: Some(files.collect()) }
    }

    #[test]
    fn every_solution_gets_a_path_of_its_own() {
        let mut export = Export::default();
        for solution in [
            solution("memory_limit_exceeded/a b.py", Verdict::MemoryLimit, &["main.py"]),
            solution("run_time_error/a_b.py", Verdict::RunTimeError, &["main.py"]),
            solution("accepted/中.cpp", Verdict::Accepted, &["main.cpp", "x.h"]),
            solution("accepted/fast.java", Verdict::Accepted, &["Main.java"]),
        ] {
            add_solution(&solution, &Streams::default(), &mut export).unwrap();
        }
        let paths: Vec<_> = export.files.keys().collect();
        let expected = [
            "submissions/accepted/1/main.cpp",
            "submissions/accepted/1/x.h",
            "submissions/accepted/fast/Main.java",
            "submissions/run_time_error/a_b.py",
            "submissions/run_time_error/a_b2.py",
        ];
        assert_eq!(paths, expected);
    }

    #[test]
    fn what_the_tools_cannot_run_is_left_out() {
        let mut export = Export::default();
        let standard = Streams::default();
        let named = Streams { input: Some("a.in".into()), output: None };
        let python = solution("a.py", Verdict::Accepted, &["a.py"]);
        assert_eq!(add_solution(&python, &named, &mut export), Err(LeftOut::NamedFiles));
        let flood = solution("a.py", Verdict::OutputLimit, &["a.py"]);
        assert_eq!(add_solution(&flood, &standard, &mut export), Err(LeftOut::Verdict));
        let script = solution("a.js", Verdict::Accepted, &["a.cjs"]);
        assert_eq!(add_solution(&script, &standard, &mut export), Err(LeftOut::JavaScript));
        assert_eq!(export.file_count(), 0);
    }
}
