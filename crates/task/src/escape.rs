//! Users' text in results, and making it safe to show.

use std::fmt::Write;

use fewest_files::{excerpt, printable};

/// Longer names of tests and groups are cut where they are shown.
const MAX_NAME_CHARACTERS: usize = 200;

/// A result that holds users' text as they wrote it, which may include terminal escapes and
/// invisible characters. Whatever shows or prints a result calls [`escaped`](Self::escaped) first.
pub trait Escape {
    /// A copy in which control characters are spelled out, as in `\x1b`.
    /// Escaping it a second time changes nothing.
    fn escaped(&self) -> Self;
}

impl Escape for String {
    fn escaped(&self) -> Self {
        printable(self)
    }
}

impl<T: Escape> Escape for Option<T> {
    fn escaped(&self) -> Self {
        self.as_ref().map(T::escaped)
    }
}

impl<T: Escape> Escape for Vec<T> {
    fn escaped(&self) -> Self {
        self.iter().map(T::escaped).collect()
    }
}

/// The name of a test or a group, escaped, on one line, and cut if it is very long.
pub fn escaped_name(name: &str) -> String {
    excerpt(name, MAX_NAME_CHARACTERS)
}

/// Bytes as a string for a result. Every character stays as it is, and a byte that is not UTF-8,
/// which no string can hold, is spelled as in `\xff`.
pub fn text_of(bytes: impl AsRef<[u8]>) -> String {
    let mut text = String::new();
    for chunk in bytes.as_ref().utf8_chunks() {
        text += chunk.valid();
        for byte in chunk.invalid() {
            write!(text, "\\x{byte:02x}").expect("writing to a string cannot fail");
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_keeps_control_characters_until_it_is_escaped() {
        let text = text_of(b"\x1b[2J\xff\xe4\xb8\xad\n");
        assert_eq!(text, "\x1b[2J\\xff中\n");
        assert_eq!(text.escaped(), "\\x1b[2J\\xff中\n");
        assert_eq!(text.escaped().escaped(), text.escaped());
    }

    #[test]
    fn a_name_is_shown_on_one_line() {
        assert_eq!(escaped_name("a\nb"), "a\\nb");
        let cut = escaped_name(&"x".repeat(300));
        assert_eq!(cut, "x".repeat(200) + "…");
        assert_eq!(escaped_name(&cut), cut);
    }
}
