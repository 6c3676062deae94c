//! Encodings on the way in, and escaping on the way out.

use std::borrow::Cow;
use std::fmt::Write;
use std::path::Path;

use encoding_rs::{Encoding, GB18030, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// Drops a byte-order mark and turns UTF-16 into UTF-8. Any other bytes stay as they are.
pub fn decode_unicode(bytes: &[u8]) -> Cow<'_, [u8]> {
    match Encoding::for_bom(bytes) {
        Some((encoding, mark)) if encoding == UTF_8 => Cow::Borrowed(&bytes[mark..]),
        Some((encoding, mark)) => {
            Cow::Owned(encoding.decode_without_bom_handling(&bytes[mark..]).0.as_bytes().to_vec())
        }
        None => Cow::Borrowed(bytes),
    }
}

/// The text of a file in any encoding that an editor is likely to use, with `\n` line ends.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let text = if Encoding::for_bom(bytes).is_some() {
        UTF_8.decode(bytes).0
    } else if let Some(encoding) = unmarked_utf16(bytes) {
        encoding.decode_without_bom_handling(bytes).0
    } else {
        [UTF_8, GB18030]
            .iter()
            .find_map(|guess| guess.decode_without_bom_handling_and_without_replacement(bytes))
            .unwrap_or_else(|| WINDOWS_1252.decode_without_bom_handling(bytes).0)
    };
    if text.as_bytes().contains(&b'\r') {
        Cow::Owned(text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n"))
    } else {
        text
    }
}

/// Text never holds NUL, so one beside a first ASCII character betrays UTF-16.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    match bytes {
        _ if !bytes.len().is_multiple_of(2) => None,
        [1..=127, 0, ..] => Some(UTF_16LE),
        [0, 1..=127, ..] => Some(UTF_16BE),
        _ => None,
    }
}

/// Whether a character shows as nothing: any kind of space, a zero-width one, or DOS's end mark.
pub fn is_blank(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{200b}' | '\u{feff}' | '\u{1a}')
}

/// The name of a character that passes for an ASCII one, and what was probably meant.
pub fn name_of_lookalike(character: char) -> Option<(&'static str, char)> {
    Some(match character {
        '\u{a0}' | '\u{202f}' => ("no-break space", ' '),
        '\u{3000}' => ("full-width space", ' '),
        '\u{2000}'..='\u{200a}' => ("typographic space", ' '),
        '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => ("zero-width character", ' '),
        '\u{2018}' | '\u{2019}' => ("curly quote", '\''),
        '\u{201c}' | '\u{201d}' => ("curly quote", '"'),
        '\u{2010}'..='\u{2015}' | '\u{2212}' => ("typographic dash", '-'),
        '\u{3001}' => ("ideographic comma", ','),
        '\u{3002}' => ("ideographic full stop", '.'),
        '\u{3010}' => ("full-width bracket", '['),
        '\u{3011}' => ("full-width bracket", ']'),
        '\u{ff01}'..='\u{ff5e}' => {
            ("full-width character", char::from_u32(character as u32 - 0xfee0)?)
        }
        _ => return None,
    })
}

/// Someone else's text, safe to show: control codes and stray bytes become escapes.
/// Line breaks and tabs are kept.
pub fn printable(text: impl AsRef<[u8]>) -> String {
    let mut shown = String::new();
    for chunk in text.as_ref().utf8_chunks() {
        for character in chunk.valid().chars() {
            let invisible = matches!(
                character,
                '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}'
                    | '\u{feff}' | '\u{fffe}' | '\u{ffff}'
            );
            let code = character as u32;
            let _ = match character {
                '\n' | '\t' => shown.write_char(character),
                _ if character.is_ascii_control() => write!(shown, "\\x{code:02x}"),
                _ if character.is_control() || invisible => write!(shown, "\\u{{{code:x}}}"),
                _ => shown.write_char(character),
            };
        }
        for byte in chunk.invalid() {
            let _ = write!(shown, "\\x{byte:02x}");
        }
    }
    shown
}

/// As [`printable`], on one line, and cut after `most` characters.
pub fn excerpt(text: impl AsRef<[u8]>, most: usize) -> String {
    let text = text.as_ref();
    let head = &text[..text.len().min(most.saturating_add(1).saturating_mul(4))];
    let shown = printable(head).replace('\n', "\\n").replace('\t', "\\t");
    match shown.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &shown[..end]),
        None => shown,
    }
}

/// A path, safe to show on one line.
pub fn printable_path(path: &Path) -> String {
    excerpt(path.as_os_str().as_encoded_bytes(), 4096)
}

/// One word of a command that can be pasted into a shell.
pub fn shell_quote(word: impl AsRef<std::ffi::OsStr>) -> String {
    let bytes = word.as_ref().as_encoded_bytes();
    let shown = excerpt(bytes, usize::MAX);
    if shown.as_bytes() != bytes {
        let escaped: String = bytes.iter().map(|byte| format!("\\x{byte:02x}")).collect();
        return format!("$'{escaped}'");
    }
    let plain = |character: char| character.is_alphanumeric() || "_-./:+=,@%".contains(character);
    if !shown.is_empty() && shown.chars().all(plain) {
        shown
    } else {
        format!("'{}'", shown.replace('\'', r"'\''"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_saved_form_reads_alike() {
        let clean = "a 中\nb\n";
        let little: Vec<u8> = clean.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = clean.encode_utf16().flat_map(u16::to_be_bytes).collect();
        let forms = [
            b"\xef\xbb\xbfa \xe4\xb8\xad\r\nb\r\n".to_vec(),
            b"a \xd6\xd0\rb\r".to_vec(),
            [b"\xff\xfe".as_slice(), &little].concat(),
            [b"\xfe\xff".as_slice(), &big].concat(),
            little,
            big,
        ];
        for form in forms {
            assert_eq!(decode(&form), clean, "{form:?}");
        }
    }

    #[test]
    fn escapes_and_stray_bytes_are_shown_as_text() {
        assert_eq!(printable(b"\x1b[2J\xff\xe4\xb8\xad\r"), "\\x1b[2J\\xff中\\x0d");
        assert_eq!(printable("a\u{202e}\u{9b}"), "a\\u{202e}\\u{9b}");
        assert_eq!(excerpt("一二三\n", 2), "一二…");
    }

    #[test]
    fn words_are_quoted_for_the_shell() {
        assert_eq!(shell_quote("题/a.cpp"), "题/a.cpp");
        assert_eq!(shell_quote("it's $(x)"), r"'it'\''s $(x)'");
        assert_eq!(shell_quote("a\n"), r"$'\x61\x0a'");
    }
}
