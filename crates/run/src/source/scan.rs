//! Looking at source code without being misled by its comments and strings.

use crate::language::definition::Syntax;

/// `source` with its comments and strings blanked out. Each byte but a line break becomes a space,
/// so that offsets and line numbers in the result also hold for `source`.
pub(crate) fn bare_code(source: &str, syntax: Syntax) -> String {
    blank_passages(source, syntax, |_| true)
}

/// As [`bare_code`], but strings stay.
pub(crate) fn without_comments(source: &str, syntax: Syntax) -> String {
    blank_passages(source, syntax, |opener| !b"\"'`".contains(&opener))
}

/// Blanks each comment or string for whose first byte `is_blanked` holds.
fn blank_passages(source: &str, syntax: Syntax, is_blanked: impl Fn(u8) -> bool) -> String {
    let bytes = source.as_bytes();
    let mut bare = bytes.to_vec();
    let mut start = 0;
    while start < bytes.len() {
        let (before, rest) = bytes.split_at(start);
        let Some(passage) = Passage::opened_by(rest, before.last(), syntax) else {
            start += 1;
            continue;
        };
        let end = start + passage.length_in(rest);
        for byte in &mut bare[start..end] {
            if *byte != b'\n' && is_blanked(rest[0]) {
                *byte = b' ';
            }
        }
        start = end;
    }
    String::from_utf8_lossy(&bare).into_owned()
}

/// A kind of comment or string.
struct Passage<'a> {
    opener_length: usize,
    closer: &'a [u8],
    /// Whether a backslash takes away the meaning of the next character.
    has_escapes: bool,
    /// Whether it ends with its line even if it has not been closed.
    is_one_line: bool,
}

impl<'a> Passage<'a> {
    const BLOCK_COMMENT: Self =
        Self { opener_length: 2, closer: b"*/", has_escapes: false, is_one_line: false };

    fn line_comment(opener_length: usize) -> Self {
        Self { opener_length, closer: b"\n", has_escapes: false, is_one_line: true }
    }

    fn multiline_string(quote: &'a [u8]) -> Self {
        Self { opener_length: quote.len(), closer: quote, has_escapes: true, is_one_line: false }
    }

    fn one_line_string(quote: &'a [u8]) -> Self {
        Self { is_one_line: true, ..Self::multiline_string(quote) }
    }

    /// The comment or string that `code` begins with, if any. `previous` is the byte before it.
    fn opened_by(code: &'a [u8], previous: Option<&u8>, syntax: Syntax) -> Option<Self> {
        match (syntax, code) {
            (Syntax::Other, _) => None,
            (Syntax::Pascal, [b'{', ..]) => {
                Some(Self { opener_length: 1, closer: b"}", ..Self::BLOCK_COMMENT })
            }
            (Syntax::Pascal, [b'(', b'*', ..]) => {
                Some(Self { closer: b"*)", ..Self::BLOCK_COMMENT })
            }
            (Syntax::Pascal, [b'\'', ..]) => {
                Some(Self { has_escapes: false, ..Self::one_line_string(&code[..1]) })
            }
            (Syntax::Go, [b'`', ..]) => {
                Some(Self { has_escapes: false, ..Self::multiline_string(&code[..1]) })
            }
            (Syntax::Python, [b'#', ..]) => Some(Self::line_comment(1)),
            (Syntax::Python | Syntax::Java, [b'"', b'"', b'"', ..])
            | (Syntax::Python, [b'\'', b'\'', b'\'', ..]) => {
                Some(Self::multiline_string(&code[..3]))
            }
            // In Python, `//` divides.
            (Syntax::Python, [b'/', ..]) => None,
            (_, [b'/', b'/', ..]) => Some(Self::line_comment(2)),
            (_, [b'/', b'*', ..]) => Some(Self::BLOCK_COMMENT),
            (Syntax::Javascript, [b'`', ..]) | (Syntax::Rust, [b'"', ..]) => {
                Some(Self::multiline_string(&code[..1]))
            }
            // This is a lifetime such as `'a`, and not a character such as `'a'`.
            (Syntax::Rust, [b'\'', first, second, ..])
                if first.is_ascii() && *first != b'\\' && *second != b'\'' =>
            {
                None
            }
            // This separates digits, as in `1'000`.
            (Syntax::C, [b'\'', ..]) if previous.is_some_and(u8::is_ascii_digit) => None,
            (_, [b'"' | b'\'', ..]) => Some(Self::one_line_string(&code[..1])),
            _ => None,
        }
    }

    /// How many bytes it takes up at the start of `code`, with its opener and its closer.
    fn length_in(&self, code: &[u8]) -> usize {
        let mut position = self.opener_length;
        while position < code.len() {
            if code[position..].starts_with(self.closer) {
                return position + self.closer.len();
            }
            match code[position] {
                b'\n' if self.is_one_line => return position,
                b'\\' if self.has_escapes => position += 2,
                _ => position += 1,
            }
        }
        code.len()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn words(source: &str, syntax: Syntax) -> String {
        bare_code(source, syntax).split_whitespace().collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn comments_and_strings_are_blanked() {
        let c_code = "a /* 中 */ b \"\\\"x\" 1'000 c '\"' d // e\nf";
        assert_eq!(words(c_code, Syntax::C), "a b 1'000 c d f");
        assert_eq!(words("a // 2 '''x\n''' b # c\nd", Syntax::Python), "a // 2 b d");
        assert_eq!(words("&'a x '\"' y '中' z", Syntax::Rust), "&'a x y z");
        assert_eq!(words("a `x\ny` b", Syntax::Javascript), "a b");
        assert_eq!(words("a // 'b'", Syntax::Other), "a // 'b'");
    }

    #[test]
    fn offsets_and_lines_survive_even_unclosed_passages() {
        assert_eq!(bare_code("a\"中\nb/*\nc", Syntax::C), "a    \nb  \n ");
        assert_eq!(bare_code("a\"\\", Syntax::C), "a  ");
    }
}
