//! Looking at source code without being misled by its comments and strings.

use std::collections::BTreeMap;

use fewest_files::name_of_lookalike;

use crate::language::Syntax;

/// `source` with comments and strings blanked out, byte for byte, so offsets and lines still fit.
pub(crate) fn bare_code(source: &str, syntax: Syntax) -> String {
    let bytes = source.as_bytes();
    let (mut bare, mut at) = (bytes.to_vec(), 0);
    while at < bytes.len() {
        let length = hidden_length(&bytes[at..], at.checked_sub(1).map(|it| bytes[it]), syntax)
            .min(bytes.len() - at);
        bare[at..at + length]
            .iter_mut()
            .filter(|byte| **byte != b'\n')
            .for_each(|byte| *byte = b' ');
        at += length.max(1);
    }
    String::from_utf8_lossy(&bare).into_owned()
}

/// The length of the comment or string that `rest` begins with, or 0.
fn hidden_length(rest: &[u8], before: Option<u8>, syntax: Syntax) -> usize {
    let until = |from: usize, end: &[u8], escapes: bool, one_line: bool| {
        let mut at = from;
        while at < rest.len() && !rest[at..].starts_with(end) {
            if one_line && rest[at] == b'\n' {
                return at;
            }
            at += if escapes && rest[at] == b'\\' { 2 } else { 1 };
        }
        at + end.len()
    };
    match (syntax, rest) {
        (Syntax::Other, _) => 0,
        (Syntax::Python, [b'#', ..]) => until(1, b"\n", false, true),
        (Syntax::Python | Syntax::Java, [b'"', b'"', b'"', ..])
        | (Syntax::Python, [b'\'', b'\'', b'\'', ..]) => until(3, &rest[..3], true, false),
        (Syntax::Python, [b'/', ..]) => 0,
        (_, [b'/', b'/', ..]) => until(2, b"\n", false, true),
        (_, [b'/', b'*', ..]) => until(2, b"*/", false, false),
        (Syntax::Javascript, [b'`', ..]) | (Syntax::Rust, [b'"', ..]) => {
            until(1, &rest[..1], true, false)
        }
        // A lifetime, or a separator between digits.
        (Syntax::Rust, [b'\'', first, second, ..])
            if first.is_ascii() && *first != b'\\' && *second != b'\'' =>
        {
            0
        }
        (Syntax::C, [b'\'', ..]) if before.is_some_and(|it| it.is_ascii_digit()) => 0,
        (_, [b'"' | b'\'', ..]) => until(1, &rest[..1], true, true),
        _ => 0,
    }
}

/// A sentence for each character in the code that only looks like ASCII.
pub(crate) fn lookalikes(bare: &str) -> Vec<String> {
    let mut found = BTreeMap::new();
    for (number, line) in bare.lines().enumerate() {
        for (column, character) in line.chars().enumerate() {
            if let Some(name) = name_of_lookalike(character) {
                found.entry(character).or_insert((number + 1, column + 1, name, 0)).3 += 1;
            }
        }
    }
    let mut found: Vec<_> = found.into_iter().collect();
    found.sort_by_key(|(_, (line, column, ..))| (*line, *column));
    let sentence =
        |(character, (line, _, (name, meant), count)): (char, (usize, usize, _, usize))| {
            let others = if count > 1 { format!(", the first of {count}") } else { String::new() };
            let (shown, meant) = if meant == ' ' {
                (String::new(), "an ordinary space".to_owned())
            } else {
                (format!(" {character}"), format!("`{meant}`"))
            };
            format!(
                "line {line} has a {name}{shown} (U+{:04X}){others}; replace it with {meant}",
                character as u32
            )
        };
    found.into_iter().take(5).map(sentence).collect()
}

/// A Java file's package, if the code names it again. Otherwise its `package` line can be dropped.
pub(crate) fn java_package(bare: &str) -> Option<String> {
    let (declaration, code) = bare.trim_start().strip_prefix("package")?.split_once(';')?;
    let name: String = declaration.split_whitespace().collect();
    let begins_a_name =
        |at: usize| !code[..at].ends_with(|it: char| it.is_alphanumeric() || "_$.".contains(it));
    let is_named = code.match_indices(&format!("{name}.")).any(|(at, _)| begins_a_name(at));
    is_named.then_some(name)
}

/// A top-level type of a Java file.
pub(crate) struct JavaType<'a> {
    pub name: &'a str,
    pub is_public: bool,
    pub body: std::ops::Range<usize>,
}

pub(crate) fn java_types(bare: &str) -> Vec<JavaType<'_>> {
    let (mut types, mut depth, mut header_start) = (Vec::<JavaType>::new(), 0usize, 0);
    for (at, mark) in bare.match_indices(['{', '}', ';']) {
        if mark == "{" && depth == 0 {
            let header = bare[header_start..at]
                .split(|it: char| !(it.is_alphanumeric() || "_$".contains(it)));
            let words: Vec<_> = header.filter(|word| !word.is_empty()).collect();
            if let Some(pair) = words
                .windows(2)
                .find(|it| ["class", "interface", "enum", "record"].contains(&it[0]))
            {
                types.push(JavaType {
                    name: pair[1],
                    is_public: words.contains(&"public"),
                    body: at..bare.len(),
                });
            }
        }
        depth = (depth + usize::from(mark == "{")).saturating_sub(usize::from(mark == "}"));
        if depth == 0 {
            header_start = at + 1;
            if let Some(last) = types.last_mut().filter(|last| last.body.end == bare.len()) {
                last.body.end = at;
            }
        }
    }
    types
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_and_strings_are_blanked() {
        let words = |source, syntax| {
            bare_code(source, syntax).split_whitespace().collect::<Vec<_>>().join(" ")
        };
        assert_eq!(
            words("a /* 中 */ b \"\\\"x\" 1'000 c '\"' d // e\nf", Syntax::C),
            "a b 1'000 c d f"
        );
        assert_eq!(words("a // 2 '''x\n''' b # c\nd", Syntax::Python), "a // 2 b d");
        assert_eq!(words("&'a x '\"' y '中' z", Syntax::Rust), "&'a x y z");
    }

    #[test]
    fn only_lookalikes_in_code_are_named() {
        let bare = bare_code("// 你好，\nint\u{a0}a；\u{a0}", Syntax::C);
        assert_eq!(
            lookalikes(&bare),
            [
                "line 2 has a no-break space (U+00A0), the first of 2; replace it with an ordinary space",
                "line 2 has a full-width character ； (U+FF1B); replace it with `;`"
            ]
        );
    }
}
