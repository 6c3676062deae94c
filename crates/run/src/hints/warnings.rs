//! The warnings of a C or C++ compiler that can explain a failure.

use super::line_at;
use crate::build::program::Program;
use crate::cut::unescaped_excerpt;
use crate::language::definition::Syntax;
use crate::source::code::Source;
use crate::source::scan::without_comments;

const MAX_HINTS: usize = 3;
const WARNING_CHARACTERS: usize = 200;
/// The starts of the tags of warnings that point to a bug, and not to a matter of style.
const TELLING_TAGS: [&str; 13] = [
    "-Wformat=",
    "-Wformat]",
    "-Wuninitialized",
    "-Wmaybe-uninitialized",
    "-Warray-bounds",
    "-Waggressive-loop-optimizations",
    "-Wstringop-overflow",
    "-Woverflow",
    "-Wshift-count",
    "-Wdiv-by-zero",
    "-Wsequence-point",
    "-Wreturn-local-addr",
    "-Wimplicit-function-declaration",
];

/// A warning about a line of the user's own file.
struct Warning<'a> {
    line: &'a str,
    text: &'a str,
    tag: &'a str,
}

impl<'a> Warning<'a> {
    /// Reads `FILE:LINE:COLUMN: warning: TEXT [TAG]`.
    fn parse(logged: &'a str, file: &str) -> Option<Self> {
        let (line, rest) = logged.strip_prefix(file)?.strip_prefix(':')?.split_once(':')?;
        let (text, tag) = rest.split_once(" warning: ")?.1.rsplit_once(" [")?;
        Some(Self { line, text, tag })
    }
}

/// A hint for each of the first few warnings that the compiler gave and that may matter.
pub(super) fn telling_warnings(program: &Program, source: &Source) -> Vec<String> {
    let code = without_comments(&source.text, Syntax::C);
    let windows_format = code.find("%I64").map(|offset| line_at(&code, offset));
    let mut hints = Vec::new();
    for logged in program.warnings.lines() {
        let logged = logged.trim_start_matches("./");
        let Some(Warning { line, text, tag }) = Warning::parse(logged, &program.built_name) else {
            continue;
        };
        let hint = match windows_format {
            Some(line) if tag.starts_with("-Wformat") => {
                format!("line {line} has %I64d, which only Windows knows; write %lld")
            }
            _ if tag.starts_with("-Wreturn-type") => format!(
                "the function that ends on line {line} may have a missing `return`, which can \
                 crash an optimised build; return a value, or make it `void`"
            ),
            _ if TELLING_TAGS.iter().any(|telling| tag.starts_with(telling)) => {
                let text = unescaped_excerpt(text, WARNING_CHARACTERS);
                format!("the compiler warns of line {line}: {text}")
            }
            _ => continue,
        };
        if !hints.contains(&hint) && hints.len() < MAX_HINTS {
            hints.push(hint);
        }
    }
    hints
}
