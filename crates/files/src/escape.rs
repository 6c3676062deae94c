//! Making someone else's text safe to show in a terminal or a message.

use std::ffi::OsStr;
use std::fmt::Write;
use std::path::Path;

/// The most bytes that one character takes in UTF-8.
const MAX_CHARACTER_BYTES: usize = 4;
/// A path is cut after this many characters, which no real path reaches.
const MAX_PATH_CHARACTERS: usize = 4096;
/// The punctuation that a shell takes literally in an argument.
const SHELL_SAFE_PUNCTUATION: &str = "_-./:+=,@%";

/// Someone else's text, safe to show: control codes, invisible characters and bytes that are not
/// UTF-8 become escapes. Line breaks and tabs are kept.
pub fn printable(text: impl AsRef<[u8]>) -> String {
    let mut shown = String::new();
    for chunk in text.as_ref().utf8_chunks() {
        for character in chunk.valid().chars() {
            push_printable(&mut shown, character);
        }
        for &byte in chunk.invalid() {
            push_escaped_byte(&mut shown, byte);
        }
    }
    shown
}

/// Appends a character, or its escape if showing it would be unsafe.
fn push_printable(shown: &mut String, character: char) {
    if character == '\n' || character == '\t' {
        shown.push(character);
    } else if character.is_ascii_control() {
        push_escaped_byte(shown, character as u8);
    } else if character.is_control() || is_invisible(character) {
        shown.extend(character.escape_unicode());
    } else {
        shown.push(character);
    }
}

/// Appends a byte in the form `\x1b`.
fn push_escaped_byte(shown: &mut String, byte: u8) {
    // Writing to a string cannot fail.
    let _ = write!(shown, "\\x{byte:02x}");
}

/// Whether a character has no glyph, or changes the layout of the text around it.
fn is_invisible(character: char) -> bool {
    matches!(
        character,
        '\u{200b}'..='\u{200f}' // Zero-width characters and direction marks.
            | '\u{2028}'..='\u{202e}' // Line separators and direction overrides.
            | '\u{2066}'..='\u{2069}' // Direction isolates.
            | '\u{feff}' // The byte-order mark.
            | '\u{fffe}'..='\u{ffff}' // Non-characters, which XML forbids.
    )
}

/// Like [`printable`], but on one line, and cut with `…` after `most` characters.
pub fn excerpt(text: impl AsRef<[u8]>, most: usize) -> String {
    let text = text.as_ref();
    // The text may be huge. One character more than is shown is enough to tell that it was cut.
    let bytes_needed = most.saturating_add(1).saturating_mul(MAX_CHARACTER_BYTES);
    let head = &text[..text.len().min(bytes_needed)];
    let shown = printable(head).replace('\n', "\\n").replace('\t', "\\t");
    match shown.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &shown[..end]),
        None => shown,
    }
}

/// A path, safe to show on one line.
pub fn printable_path(path: &Path) -> String {
    excerpt(path.as_os_str().as_encoded_bytes(), MAX_PATH_CHARACTERS)
}

/// All of `text` on one line, with its control characters, tabs and line breaks spelled out.
pub fn on_one_line(text: impl AsRef<[u8]>) -> String {
    excerpt(text, usize::MAX)
}

/// One word of a command that is shown for pasting into a shell.
///
/// The `shlex` crate does not suit: it quotes every word with Chinese in it, and passes control
/// codes through to the terminal.
pub fn shell_quote(word: impl AsRef<OsStr>) -> String {
    let bytes = word.as_ref().as_encoded_bytes();
    let shown = on_one_line(bytes);
    let needs_escapes = shown.as_bytes() != bytes;
    if needs_escapes {
        // Only `$'...'` quoting understands escapes.
        let mut escaped = String::new();
        for &byte in bytes {
            push_escaped_byte(&mut escaped, byte);
        }
        format!("$'{escaped}'")
    } else if !shown.is_empty() && shown.chars().all(is_shell_safe) {
        shown
    } else {
        format!("'{}'", shown.replace('\'', r"'\''"))
    }
}

fn is_shell_safe(character: char) -> bool {
    character.is_alphanumeric() || SHELL_SAFE_PUNCTUATION.contains(character)
}

/// `text` as inline code in Markdown, on one line, whatever backquotes it holds.
pub fn code_span(text: &str) -> String {
    let longest_run = text.split(|character| character != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run + 1);
    // Markdown drops one space at each end, if both ends have one and there is more than spaces.
    let needs_padding = text.starts_with(['`', ' ']) || text.ends_with(['`', ' ']);
    let padding = if needs_padding && !text.trim().is_empty() { " " } else { "" };
    format!("{fence}{padding}{}{padding}{fence}", text.replace('\n', " "))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_and_stray_bytes_are_shown_as_text() {
        assert_eq!(printable(b"\x1b[2J\xff\xe4\xb8\xad\r"), "\\x1b[2J\\xff中\\x0d");
        assert_eq!(printable("a\u{202e}\u{9b}\t\n"), "a\\u{202e}\\u{9b}\t\n");
    }

    #[test]
    fn an_excerpt_is_one_line_and_cut_only_when_too_long() {
        assert_eq!(excerpt("一二三\n", 2), "一二…");
        assert_eq!(excerpt("😀😀", 2), "😀😀");
        assert_eq!(excerpt("😀😀😀😀", 2), "😀😀…");
        assert_eq!(excerpt("a\tb\n", 9), r"a\tb\n");
    }

    #[test]
    fn words_are_quoted_for_the_shell() {
        assert_eq!(shell_quote("题/a.cpp"), "题/a.cpp");
        assert_eq!(shell_quote("--seed=1,2"), "--seed=1,2");
        assert_eq!(shell_quote(""), "''");
        assert_eq!(shell_quote("it's $(x)"), r"'it'\''s $(x)'");
        assert_eq!(shell_quote("a\n"), r"$'\x61\x0a'");
    }
}
