//! A position in an input, and the white space between its values.
//!
//! An exact cursor holds the white space to the format. A loose one takes any, and writes a clean
//! copy of the input as it goes.

use fewest_files::{describe_character, excerpt, is_blank, name_of_lookalike};
use fewest_task::compare::words;

use super::flaw::{Flaw, Read};

const SHOWN_CHARACTERS: usize = 30;
const SAVING_ADVICE: &str = "save test files as UTF-8 without a byte-order mark, with LF line ends";

pub(super) struct Cursor<'a> {
    text: &'a [u8],
    pub position: usize,
    /// Whether a space must come before the next value. It is dropped if none comes on this line.
    is_gap_due: bool,
    is_line_begun: bool,
    /// The clean copy so far, if the cursor is loose.
    pub clean: Option<Vec<u8>>,
}

impl<'a> Cursor<'a> {
    pub fn exact(text: &'a [u8]) -> Self {
        Self { text, position: 0, is_gap_due: false, is_line_begun: false, clean: None }
    }

    /// The only white space in `text` must be spaces and line breaks.
    pub fn loose(text: &'a [u8]) -> Self {
        Self { clean: Some(Vec::with_capacity(text.len())), ..Self::exact(text) }
    }

    #[inline]
    pub fn is_loose(&self) -> bool {
        self.clean.is_some()
    }

    #[inline]
    pub fn rest(&self) -> &'a [u8] {
        &self.text[self.position..]
    }

    /// What has been passed since `start`.
    pub fn since(&self, start: usize) -> &'a [u8] {
        &self.text[start..self.position]
    }

    /// Where the next value begins, if the text is right.
    pub fn next_start(&self) -> usize {
        let blanks = self.rest().len() - self.rest().trim_ascii_start().len();
        self.position + if self.is_loose() { blanks } else { usize::from(self.is_gap_due) }
    }

    /// Whether the input has ended. A loose cursor ignores white space there.
    pub fn is_at_end(&self) -> bool {
        if self.is_loose() {
            self.rest().trim_ascii_start().is_empty()
        } else {
            self.rest().is_empty()
        }
    }

    /// Whether all that is left is `text` and a line break.
    pub fn is_only_left(&self, text: &str) -> bool {
        if !self.is_loose() {
            return self.rest().strip_suffix(b"\n") == Some(text.as_bytes());
        }
        words(self.rest()).eq(words(text.as_bytes()))
    }

    /// Whether nothing more stands on this line.
    #[inline]
    pub fn is_at_line_end(&mut self) -> bool {
        let spaces = if self.is_loose() {
            self.rest().iter().take_while(|&&byte| byte == b' ').count()
        } else {
            0
        };
        matches!(self.rest().get(spaces), None | Some(b'\n' | b'\r'))
    }

    /// Asks for a space before the next value, unless that begins the line.
    #[inline]
    pub fn gap(&mut self) {
        self.is_gap_due = self.is_line_begun;
    }

    /// Passes what stands before a value.
    #[inline]
    pub fn begin_value(&mut self) -> Read<()> {
        if self.is_loose() {
            self.skip_blanks();
            let must_be_apart = self.is_gap_due || !self.is_line_begun;
            let is_apart = self.position == 0 || self.text[self.position - 1].is_ascii_whitespace();
            if must_be_apart && !is_apart && !self.rest().is_empty() {
                return Err(self.unexpected_before("white space"));
            }
        } else if self.is_gap_due {
            if self.text.get(self.position) != Some(&b' ') {
                return Err(self.unexpected_before("a space"));
            }
            self.position += 1;
        }
        self.note_begun();
        Ok(())
    }

    /// As [`begin_value`](Self::begin_value), for text in which a space is a character.
    pub fn begin_columns(&mut self) -> Read<()> {
        if !self.is_loose() {
            return self.begin_value();
        }
        if !self.is_line_begun && self.position > 0 && self.text[self.position - 1] != b'\n' {
            return Err(self.unexpected_before("a line break"));
        }
        self.position += usize::from(self.is_gap_due && self.rest().starts_with(b" "));
        self.note_begun();
        Ok(())
    }

    #[inline]
    fn note_begun(&mut self) {
        if self.is_gap_due {
            self.supply(b" ");
        }
        self.is_gap_due = false;
        self.is_line_begun = true;
    }

    /// Passes `count` bytes of a value.
    #[inline]
    pub fn take(&mut self, count: usize) -> &'a [u8] {
        let taken = &self.text[self.position..self.position + count];
        self.position += count;
        self.supply(taken);
        taken
    }

    /// Adds to the clean copy, if there is one.
    #[inline]
    pub fn supply(&mut self, bytes: &[u8]) {
        if let Some(clean) = &mut self.clean {
            clean.extend_from_slice(bytes);
        }
    }

    /// Passes spaces and line breaks, if the cursor is loose.
    pub fn skip_blanks(&mut self) {
        if self.is_loose() {
            self.position = self.text.len() - self.rest().trim_ascii_start().len();
        }
    }

    /// Passes spaces, if the cursor is loose.
    pub fn skip_spaces(&mut self) {
        while self.is_loose() && self.rest().starts_with(b" ") {
            self.position += 1;
        }
    }

    /// Passes text of the format itself, which holds no line break.
    pub fn literal(&mut self, text: &str) -> Read<()> {
        if text.is_empty() {
            return Ok(());
        }
        if self.is_loose() {
            self.note_begun();
        } else {
            self.begin_value()?;
        }
        for character in text.chars() {
            if self.is_loose() && is_blank(character) {
                // The space is passed now, lest it be taken for a character of the next word.
                self.position += usize::from(self.rest().starts_with(b" "));
                continue;
            }
            self.skip_blanks();
            if !self.rest().starts_with(character.encode_utf8(&mut [0; 4]).as_bytes()) {
                return Err(self.unexpected(&describe_character(character)));
            }
            self.position += character.len_utf8();
        }
        self.supply(text.as_bytes());
        Ok(())
    }

    /// Passes text of the format that is whole lines.
    pub fn literal_lines(&mut self, text: &str) -> Read<()> {
        text.lines().try_for_each(|line| self.literal(line).and_then(|()| self.end_line()))
    }

    #[inline]
    pub fn end_line(&mut self) -> Read<()> {
        self.skip_spaces();
        if self.text.get(self.position) == Some(&b'\n') {
            self.position += 1;
        } else if !self.is_loose() {
            return Err(self.unexpected(&format!("a line break after {}", Flaw::SUBJECT)));
        }
        self.supply(b"\n");
        self.is_gap_due = false;
        self.is_line_begun = false;
        Ok(())
    }

    /// The text from here to the next white space.
    pub fn word(&self) -> &'a [u8] {
        self.rest().split(u8::is_ascii_whitespace).next().unwrap_or_default()
    }

    #[cold]
    fn unexpected_before(&self, wanted: &str) -> Flaw {
        self.unexpected(&format!("{wanted} and then {}", Flaw::SUBJECT))
    }

    /// A flaw that says what was `wanted` here, and what is here instead.
    #[cold]
    pub fn unexpected(&self, wanted: &str) -> Flaw {
        let start = &self.rest()[..self.rest().len().min(4)];
        let first = String::from_utf8_lossy(start).chars().next();
        let is_utf16 = self.position == 0 && matches!(start, [0xff, 0xfe, ..] | [0xfe, 0xff, ..]);
        let found = match first {
            None => "the end of the file".to_owned(),
            Some(_) if is_utf16 => "a UTF-16 byte-order mark".to_owned(),
            Some(first) if is_blank(first) || name_of_lookalike(first).is_some() => {
                describe_character(first)
            }
            Some(_) => format!("`{}`", excerpt(self.word(), SHOWN_CHARACTERS)),
        };
        let span = self.position..self.position + self.word().len().max(1);
        let flaw = Flaw::new(span, format!("expected {wanted}, found {found}"));
        if is_utf16 || matches!(first, Some('\r' | '\u{feff}')) {
            flaw.help(SAVING_ADVICE)
        } else {
            flaw
        }
    }
}
