//! A position in an input file, with the steps that move it and the faults that point at it.

use fewest_files::{Fault, describe_character, excerpt, is_blank};

use crate::text::tiles::SHOWN_WORD_CHARACTERS;

/// The most bytes that one character takes in UTF-8.
const MAX_CHARACTER_BYTES: usize = 4;
const BYTE_ORDER_MARK: char = '\u{feff}';
const UTF_16_MARKS: [&[u8]; 2] = [b"\xff\xfe", b"\xfe\xff"];

/// A position in text that need not be valid UTF-8.
pub(super) struct Cursor<'a> {
    text: &'a [u8],
    /// The index of the next byte to read.
    pub(super) position: usize,
    /// Whether white space must be exactly as the format has it. Otherwise any amount will do.
    pub(super) is_exact: bool,
}

impl<'a> Cursor<'a> {
    pub(super) fn new(text: &'a [u8], is_exact: bool) -> Self {
        Self { text, position: 0, is_exact }
    }

    /// What has not been read yet.
    #[inline]
    pub(super) fn rest(&self) -> &'a [u8] {
        &self.text[self.position..]
    }

    #[inline]
    pub(super) fn is_at_end(&self) -> bool {
        self.position == self.text.len()
    }

    /// The next character. There is none at the end, or before bytes that are not UTF-8.
    #[inline]
    pub(super) fn peek(&self) -> Option<char> {
        self.character_at(self.position)
    }

    #[inline]
    fn character_at(&self, position: usize) -> Option<char> {
        let byte = *self.text.get(position)?;
        if byte.is_ascii() {
            return Some(char::from(byte));
        }
        let end = self.text.len().min(position + MAX_CHARACTER_BYTES);
        self.text[position..end].utf8_chunks().next()?.valid().chars().next()
    }

    /// Moves past any white space, unless the reading is exact.
    #[inline]
    pub(super) fn skip_blanks(&mut self) {
        if self.is_exact {
            return;
        }
        loop {
            // The first two arms spare nearly every byte the test for Unicode's spaces.
            match self.text.get(self.position) {
                Some(b' ' | b'\n') => self.position += 1,
                Some(b'!'..=b'~') | None => return,
                Some(_) => match self.peek() {
                    Some(character) if is_blank(character) => self.position += character.len_utf8(),
                    _ => return,
                },
            }
        }
    }

    /// Moves past `literal`. Unless the reading is exact, white space counts for nothing, either
    /// in `literal` or in the text.
    pub(super) fn expect(&mut self, literal: &str) -> Result<(), Fault> {
        for character in literal.chars() {
            if !self.is_exact && is_blank(character) {
                continue;
            }
            self.skip_blanks();
            if self.peek() != Some(character) {
                return Err(self.unexpected(&describe_character(character)));
            }
            self.position += character.len_utf8();
        }
        Ok(())
    }

    /// Whether all that is left is `line` and a line break.
    pub(super) fn is_only_left(&self, line: &str) -> bool {
        if self.is_exact {
            return self.rest().strip_suffix(b"\n") == Some(line.as_bytes());
        }
        let mut ahead = Self { text: self.text, position: self.position, is_exact: false };
        let is_next = line.chars().filter(|&character| !is_blank(character)).all(|character| {
            ahead.skip_blanks();
            let is_same = ahead.peek() == Some(character);
            ahead.position += if is_same { character.len_utf8() } else { 0 };
            is_same
        });
        ahead.skip_blanks();
        is_next && ahead.is_at_end()
    }

    /// The text from here to the next white space, or to a `stop` byte after its first byte.
    /// The cursor does not move.
    pub(super) fn peek_word(&self, stop: Option<u8>) -> &'a [u8] {
        let start = self.position;
        for end in start..self.text.len() {
            let is_stop = end > start && Some(self.text[end]) == stop;
            if is_stop || self.character_at(end).is_some_and(is_blank) {
                return &self.text[start..end];
            }
        }
        self.rest()
    }

    /// A fault that points at the next word, or at the next character if that is white space.
    pub(super) fn fault(&self, message: String) -> Fault {
        let character_length = self.peek().map_or(0, char::len_utf8);
        let length = self.peek_word(None).len().max(character_length);
        Fault::new(self.position..self.position + length, message)
    }

    /// A fault that says what was `expected` here, and what is here instead.
    pub(super) fn unexpected(&self, expected: &str) -> Fault {
        let is_utf16 =
            self.position == 0 && UTF_16_MARKS.iter().any(|mark| self.text.starts_with(mark));
        let found = if is_utf16 {
            "a UTF-16 byte-order mark".to_owned()
        } else if self.is_at_end() {
            "the end of the file".to_owned()
        } else if let Some(blank) = self.peek().filter(|&character| is_blank(character)) {
            describe_character(blank)
        } else {
            format!("`{}`", excerpt(self.peek_word(None), SHOWN_WORD_CHARACTERS))
        };
        let fault = self.fault(format!("expected {expected}, found {found}"));
        if is_utf16 || matches!(self.peek(), Some('\r' | BYTE_ORDER_MARK)) {
            fault.help("save test files as UTF-8 without a byte-order mark, with LF line ends")
        } else {
            fault
        }
    }
}
