//! Characters that arrive with pasted text and are not what they seem.

/// The full-width forms of `!` to `~` lie this far above the ASCII ones.
const FULL_WIDTH_OFFSET: u32 = 0xfee0;

/// Whether a character shows as nothing: any kind of space, a zero-width one, or DOS's end mark.
pub fn is_blank(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{200b}' | '\u{feff}' | '\u{1a}')
}

/// For a character that passes for an ASCII one: its name, and the character that was probably meant.
pub fn name_of_lookalike(character: char) -> Option<(&'static str, char)> {
    let name_and_meaning = match character {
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
            let ascii = char::from_u32(character as u32 - FULL_WIDTH_OFFSET)?;
            ("full-width character", ascii)
        }
        _ => return None,
    };
    Some(name_and_meaning)
}

/// A character as a message names it: in words if it cannot be seen or is easily mistaken.
pub fn describe_character(character: char) -> String {
    match character {
        ' ' => "a space".into(),
        '\n' => "a line break".into(),
        '\r' => "a carriage return".into(),
        '\t' => "a tab".into(),
        '\u{feff}' => "a byte-order mark".into(),
        _ => match name_of_lookalike(character) {
            Some((name, _)) => format!("a {name} (U+{:04X})", u32::from(character)),
            None => format!("`{character}`"),
        },
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lookalikes_are_named_with_what_was_meant() {
        assert_eq!(name_of_lookalike('；'), Some(("full-width character", ';')));
        assert_eq!(name_of_lookalike('\u{a0}'), Some(("no-break space", ' ')));
        assert_eq!(name_of_lookalike(';'), None);
        assert_eq!(name_of_lookalike('中'), None);
    }
}
