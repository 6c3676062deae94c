//! What must change in a Python file before it is run.

use std::ops::Range;

use crate::language::definition::first_match;

/// Matches from the start of the file to the end of a comment, on one of the first two lines,
/// that declares an encoding (PEP 263).
const UP_TO_CODING_LINE: &str = r"\A(.*\n)?[ \t]*#.*coding[:=].*";

/// The line that declares the file's encoding. It must go, since the text is written out as UTF-8
/// whatever it was saved as.
pub(super) fn coding_line(text: &str) -> Option<Range<usize>> {
    let end = first_match(UP_TO_CODING_LINE, text)?.end;
    let start = text[..end].rfind('\n').map_or(0, |line_break| line_break + 1);
    Some(start..end)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_first_two_lines_can_declare_an_encoding() {
        assert_eq!(coding_line("# coding=gbk\nx"), Some(0..12));
        assert_eq!(coding_line("#!python\n# -*- coding: gbk -*-\nx"), Some(9..30));
        assert_eq!(coding_line("\n\n# coding=gbk"), None);
        assert_eq!(coding_line("open(name, encoding='gbk')"), None);
    }
}
