//! A solution that reads or writes other files than the problem has.

use fewest_files::{files_under, read, shell_quote};
use fewest_task::Streams;
use regex_lite::Regex;

use super::Symptoms;
use crate::build::program::Program;
use crate::source::code::Source;
use crate::source::scan::without_comments;

/// A string that names an input file.
const INPUT_NAME: &str = r#"(?i)["']([^"'\n]{1,60}\.in|in(?:put)?\.txt)["']"#;

/// The hint for a solution that expects named files where there are none, or the wrong ones.
pub(super) fn wrong_files(
    program: &Program,
    source: &Source,
    streams: &Streams,
    symptoms: Symptoms,
) -> Option<String> {
    if *streams == Streams::default()
        && let Some(stem) = symptoms.misplaced_output.and_then(|name| name.strip_suffix(".out"))
    {
        let flag = format!("--io {}", shell_quote(stem));
        return Some(format!("if the contest uses {stem}.in and {stem}.out, judge with {flag}"));
    }
    if symptoms.has_passed_any {
        return None;
    }
    let code = without_comments(&source.text, program.language.syntax);
    let pattern = Regex::new(INPUT_NAME).expect("the pattern is fixed");
    let mut names = pattern.captures_iter(&code).map(|found| found[1].to_owned()).take(8);
    match (&streams.input, names.find(|name| is_built_in(name, program))) {
        (Some(wanted), _) if is_built_in(wanted, program) && code.contains(wanted) => None,
        (Some(wanted), Some(name)) => {
            Some(format!("it opens {name}, but the input is in {wanted}"))
        }
        // Its name may be put together from parts, of which one is then the extension.
        (Some(wanted), None) if !code.contains(".in\"") && !code.contains(".in'") => {
            Some(format!("it never opens {wanted}, which holds the input"))
        }
        (None, Some(name)) => Some(format!("it opens {name}, but the input is on standard input")),
        _ => None,
    }
}

/// Whether the built program holds `name`, and so the compiler has not left out the line that has it.
fn is_built_in(name: &str, program: &Program) -> bool {
    let files = files_under(&program.dir, 1).unwrap_or_default();
    let mut contents = files.iter().filter_map(|path| read(path).ok());
    contents.any(|bytes| memchr::memmem::find(&bytes, name.as_bytes()).is_some())
}
