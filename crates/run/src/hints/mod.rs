//! Likely causes of a failure that a verdict alone does not show.
//!
//! Each hint is a sentence without its full stop, and rests on evidence: a build that succeeds, a
//! compiler's warning, or a name in the built program. None changes a verdict.

mod files;
mod standards;
mod warnings;

use fewest_task::{Task, Verdict};

use crate::build::program::Program;
use crate::language::definition::{Syntax, first_match};
use crate::runner::Runner;
use crate::source::code::Source;
use crate::source::scan::bare_code;

const VOID_MAIN: &str = r"\bvoid\s+main\s*\(";
const LONG_INT: &str = r"#\s*define\s+int\s+long";
const WINDOWS_HEADERS: [&str; 3] = ["windows.h", "conio.h", "stdafx.h"];

/// How a solution that was built has failed.
#[derive(Clone, Copy, Debug)]
pub struct Symptoms<'a> {
    /// The verdict of the test that it failed.
    pub verdict: Verdict,
    /// The file that it wrote there in place of its output, if it did.
    pub misplaced_output: Option<&'a str>,
    /// Whether it passed any test.
    pub has_passed_any: bool,
}

impl Runner {
    /// Why the compiler may have rejected a solution with this `log`. It may build it again.
    pub fn hints_on_rejection(&self, source: &Source, task: &Task, log: &str) -> Vec<String> {
        let Ok(language) = self.languages().find(&source.language) else { return Vec::new() };
        if language.syntax != Syntax::C {
            return Vec::new();
        }
        let mut hints = Vec::from_iter(void_main(source));
        if log.contains("must return") && first_match(LONG_INT, &source.text).is_some() {
            hints.push("after `#define int long long`, write `signed main`".to_owned());
        }
        let missing = log.to_lowercase();
        for header in WINDOWS_HEADERS {
            if missing.contains(&format!("{header}: no such file")) {
                hints.push(format!("{header} exists only on Windows; do without it"));
            }
        }
        if hints.is_empty() {
            hints.extend(standards::other_standard(self, language, source, task, log));
        }
        hints
    }
}

impl Program {
    /// Why this program, which was built from `source`, may have failed on `task`.
    pub fn hints(&self, source: &Source, task: &Task, symptoms: Symptoms) -> Vec<String> {
        let mut hints = Vec::new();
        if !self.is_function {
            hints.extend(files::wrong_files(self, source, &task.streams, symptoms));
        }
        let has_crashed = symptoms.verdict == Verdict::RunTimeError;
        match self.language.syntax {
            Syntax::C => {
                hints.extend(void_main(source).filter(|_| has_crashed));
                hints.extend(warnings::telling_warnings(self, source));
            }
            Syntax::Java if has_crashed && !self.is_function => {
                hints.extend(no_java_main(source));
            }
            _ => {}
        }
        hints
    }
}

/// The number, from 1, of the line of `text` that holds the byte at `offset`.
fn line_at(text: &str, offset: usize) -> usize {
    1 + text[..offset].matches('\n').count()
}

fn void_main(source: &Source) -> Option<String> {
    let bare = bare_code(&source.text, Syntax::C);
    let line = line_at(&bare, first_match(VOID_MAIN, &bare)?.start);
    Some(format!(
        "line {line} has `void main`, which leaves the exit code to chance; write `int main`"
    ))
}

fn no_java_main(source: &Source) -> Option<String> {
    let has_main = first_match(VOID_MAIN, &bare_code(&source.text, Syntax::Java)).is_some();
    let hint = "no main method was found; write `public static void main(String[] args)`";
    (!has_main).then(|| hint.to_owned())
}
