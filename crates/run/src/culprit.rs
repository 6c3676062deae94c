//! Reading, in the report of a sanitizer or a runtime, what went wrong and on which line.

use regex_lite::Regex;
use serde::{Deserialize, Serialize};

use crate::build::program::Program;
use crate::cut::unescaped_excerpt;
use crate::language::definition::Syntax;
use crate::source::code::Source;

const LINE_CHARACTERS: usize = 200;

/// Patterns for what is reported, each with what that means. `$1` stands for the first group.
/// The first that matches counts, so one that follows from another, such as an abort, comes later.
const CAUSES: [(&str, &str); 32] = [
    (r"runtime error: execution reached the end of", "a function ends without `return`"),
    (
        r"runtime error: index (\S+) out of bounds for type '(.*)'",
        "index $1 is outside an array of the type $2",
    ),
    (
        r"runtime error: signed integer overflow: (.*) cannot be represented in type '(.*)'",
        "$1 does not fit in $2",
    ),
    (r"runtime error: division by zero", "a division by zero"),
    (r"runtime error: .* null pointer", "a null pointer is used"),
    (r"runtime error: (\S+) is outside the range of .* type '(.*)'", "$1 does not fit in $2"),
    (r"runtime error: (.*)", "$1"),
    (r"Error: attempt to subscript container", "an index is past the end of a container"),
    (r"Error: attempt to .* past-the-end", "an iterator at `end()` is used"),
    (r"Error: attempt to .* singular", "an iterator is used after its element was erased or moved"),
    (r"(?m)^Error: (attempt to .*|comparison doesn't .*|elements in iterator .*)", "$1"),
    (
        r"Assertion '__(n|pos) <=? (this->)?size\(\)' failed",
        "an index is past the end of a container",
    ),
    (r"Assertion '!(this->)?empty\(\)' failed", "an element is taken from an empty container"),
    (r"Assertion [`'](.*)' failed", "the assertion `$1` fails"),
    (r"terminate called after throwing an instance of '(.*)'", "the exception $1 is not caught"),
    (r"(?s)global-buffer-overflow.*?global variable '(.*?)'", "an access outside the array `$1`"),
    (r"AddressSanitizer: \S+-buffer-(over|under)flow", "an access outside an array"),
    (r"AddressSanitizer: stack-overflow", "the recursion is too deep, and perhaps endless"),
    (r"AddressSanitizer: \S*use-after-", "memory is used after it was freed"),
    (r"AddressSanitizer: SEGV", "an index far out of range, or a bad pointer"),
    (r"AddressSanitizer: FPE", "a division by zero"),
    (r"ERROR: AddressSanitizer: (.*)", "$1"),
    (r"Runtime error 200 |EDivByZero", "a division by zero"),
    (r"Runtime error 201 |ERangeError", "an index or a value is out of its range"),
    (r"Runtime error 215 |EIntOverflow", "an integer overflows"),
    (r"(Runtime error \d+)", "$1"),
    (r"panicked at .*\n(.*)", "$1"),
    (r"(?m)^panic: (.*)", "$1"),
    (r"(?m)^fatal error: (.*)", "$1"),
    (r#"(?m)^Exception in thread ".*?" (.*)"#, "$1"),
    (r"(?m)^([\w.]*(Error|Exception)\b.*)", "$1"),
    (r"(?m)^(StopIteration)", "$1"),
];

/// What a program did wrong, and where.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Culprit {
    /// What went wrong, as a sentence without its full stop.
    pub cause: String,
    /// The innermost place in the user's own code that was reported, if there is one.
    #[serde(flatten)]
    pub place: Option<CodeLine>,
}

/// One line of a user's source.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CodeLine {
    /// The name of the source, or of a header beside it.
    pub file: String,
    /// The line's number, from 1.
    pub line: usize,
    /// Its text.
    pub code: String,
}

impl Program {
    /// The fault that a run of this program reported on standard error, if it reported one.
    pub fn culprit(&self, source: &Source, stderr: &str) -> Option<Culprit> {
        find_culprit(source, stderr, self.language.syntax == Syntax::Python)
    }
}

/// Python lists the innermost call last, and all others list it first.
fn find_culprit(source: &Source, stderr: &str, is_innermost_last: bool) -> Option<Culprit> {
    let cause = CAUSES.iter().find_map(|(pattern, meaning)| {
        let found = Regex::new(pattern).expect("the patterns are fixed").captures(stderr)?;
        let mut cause = String::new();
        found.expand(meaning, &mut cause);
        Some(unescaped_excerpt(cause.trim(), LINE_CHARACTERS))
    })?;
    let mut places = places_in(source, stderr).into_iter();
    Some(Culprit {
        cause,
        place: if is_innermost_last { places.next_back() } else { places.next() },
    })
}

/// The lines of the user's files that `stderr` names, in order.
fn places_in(source: &Source, stderr: &str) -> Vec<CodeLine> {
    let own_name = source.file_name();
    let headers = source.headers.iter().filter(|(name, _)| !name.starts_with("fewest_"));
    let files = headers.map(|(name, text)| (name, name, text));
    let mut places = Vec::new();
    for (reported, file, text) in files.chain([(&own_name, &source.name, &source.text)]) {
        let name = regex_lite::escape(reported);
        let pattern = format!(r#"(?m)(?:^|[\s/"(]){name}(?::|", line )(\d+)|line (\d+) of {name}"#);
        let Ok(pattern) = Regex::new(&pattern) else { continue };
        for found in pattern.captures_iter(stderr) {
            let Some(number) = found.get(1).or(found.get(2)) else { continue };
            let line = number.as_str().parse::<usize>().unwrap_or(0);
            if let Some(code) = text.lines().nth(line.wrapping_sub(1)) {
                let code = unescaped_excerpt(code.trim(), LINE_CHARACTERS);
                places.push((number.start(), CodeLine { file: file.clone(), line, code }));
            }
        }
    }
    places.sort_by_key(|(offset, _)| *offset);
    places.into_iter().map(|(_, place)| place).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn culprit(name: &str, stderr: &str) -> Option<(String, usize)> {
        let source = Source {
            name: format!("day1/{name}"),
            language: String::new(),
            text: "one\ntwo\nthree\n".to_owned(),
            headers: Default::default(),
        };
        let Culprit { cause, place } = find_culprit(&source, stderr, name.ends_with(".py"))?;
        Some((cause, place.map_or(0, |place| place.line)))
    }

    #[test]
    fn the_innermost_line_of_the_users_own_file_is_named() {
        for (name, stderr, cause, line) in [
            (
                "a.cpp",
                "stl_vector.h:1: Assertion '__n < this->size()' failed.\n\
                 ERROR: AddressSanitizer: ABRT\n/usr/data.cpp:1\n/w/a.cpp:3\n/w/a.cpp:2",
                "an index is past the end of a container",
                3,
            ),
            (
                "a.py",
                "  File \"a.py\", line 3, in f\n  File \"a.py\", line 2, in g\nKeyError: 5",
                "KeyError: 5",
                2,
            ),
            (
                "A.java",
                "Exception in thread \"main\" java.lang.Boom\n\tat A.f(A.java:2)\n\tat A.main(A.java:3)",
                "java.lang.Boom",
                2,
            ),
            (
                "a.pas",
                "Runtime error 215 at $04\n $04 main,  line 2 of a.pas",
                "an integer overflows",
                2,
            ),
            ("a.go", "panic: boom\n\t/w/a.go:99 +0x1d", "boom", 0),
        ] {
            assert_eq!(culprit(name, stderr), Some((cause.to_owned(), line)), "{name}");
        }
    }

    #[test]
    fn what_a_program_prints_for_itself_is_no_fault() {
        assert_eq!(culprit("a.cpp", "a.cpp:2: x = 5\n"), None);
    }
}
