//! Reading an input file. The solver and the validator share this one reader.

use std::collections::HashMap;

use fewest_files::{excerpt, is_blank, name_of_lookalike};
use fewest_puzzle::{Board, Case, Ends, MAX_CELLS, Tile};

use super::{illegal_board, unknown_tile};
use crate::{Cases, Fault, Input, Piece, Rules, Strictness};

pub(super) struct Reader<'a> {
    rules: &'a Rules,
    text: &'a [u8],
    at: usize,
    exact: bool,
    read: usize,
    promised: Option<usize>,
    gaps: Vec<Option<u8>>,
    /// The tiles whose names are one byte long, which is nearly always all of them.
    short: [Option<Tile>; 256],
    long: HashMap<&'a [u8], Tile>,
    /// Where each tile of the current board begins.
    starts: [usize; MAX_CELLS],
}

impl<'a> Reader<'a> {
    pub fn new(rules: &'a Rules, text: &'a [u8], strictness: Strictness) -> Self {
        let (mut short, mut long) = ([None; 256], HashMap::new());
        for (kind, name) in rules.puzzle.tile_names.iter().enumerate() {
            match name.as_bytes() {
                &[byte] => short[usize::from(byte)] = Some(Tile(kind as u8)),
                name => _ = long.insert(name, Tile(kind as u8)),
            }
        }
        let (exact, gaps) =
            (strictness == Strictness::Exact, rules.input.board.gaps(&rules.puzzle));
        Self {
            rules,
            text,
            at: 0,
            exact,
            read: 0,
            promised: None,
            gaps,
            short,
            long,
            starts: [0; MAX_CELLS],
        }
    }

    /// Reads up to `most` more cases. There are none once the whole file has been read.
    pub fn batch(&mut self, most: usize) -> Result<Input, Fault> {
        let format = &self.rules.input;
        if self.read == 0 {
            self.promised = match format.cases {
                Cases::One => Some(1),
                Cases::Count => Some(self.count()?),
                Cases::UntilEof => None,
            };
        }
        let mut input = Input::default();
        while input.cases.len() < most {
            self.skip_blanks();
            let (read, at_end) = (self.read, self.at == self.text.len());
            match self.promised {
                Some(count) if count == read && !at_end => {
                    return Err(self.unexpected(&format!("the end of the file after case {count}")));
                }
                Some(count) if count == read => break,
                None if at_end && read > 0 => break,
                Some(count) if at_end && format.cases == Cases::Count => {
                    let message = format!(
                        "the first line promises {count} cases, but the file ends after {read}"
                    );
                    return Err(self.fault(message));
                }
                _ if self.exact && read == format.max_cases => {
                    return Err(self
                        .fault(format!("there are more than {read} cases, which is `max-cases`")));
                }
                _ => {}
            }
            input.offsets.push(self.at);
            input.cases.push(self.case()?);
            self.read += 1;
        }
        Ok(input)
    }

    fn count(&mut self) -> Result<usize, Fault> {
        self.skip_blanks();
        let (start, token) = (self.at, self.token(None));
        let count = str::from_utf8(token).ok().and_then(|it| it.parse::<usize>().ok());
        let Some(count) =
            count.filter(|count| !self.exact || count.to_string().as_bytes() == token)
        else {
            return Err(self.unexpected("the number of cases, in plain digits"));
        };
        self.at += token.len();
        let most = self.rules.input.max_cases;
        if count == 0 || (self.exact && count > most) {
            return Err(Fault::new(
                start..self.at,
                format!("the number of cases must be from 1 to {most}"),
            ));
        }
        self.literal("\n")?;
        Ok(count)
    }

    fn case(&mut self) -> Result<Case, Fault> {
        let pieces = &self.rules.input.case.0;
        let (mut start, mut goal) = (None, None);
        for (index, piece) in pieces.iter().enumerate() {
            let stop = || match pieces.get(index + 1) {
                Some(Piece::Text(text)) => text.bytes().next(),
                _ => None,
            };
            match piece {
                Piece::Text(text) => self.literal(text)?,
                Piece::Start => start = Some(self.board(stop())?),
                _ => goal = Some(self.board(stop())?),
            }
        }
        if self.exact {
            self.literal("\n")?;
        }
        let first =
            if matches!(self.rules.puzzle.ends, Ends::Start(_)) { goal.take() } else { start };
        Ok(Case { board: first.expect("the template was checked to give this board"), goal })
    }

    /// `stop` is the byte that follows the board, which ends its last tile.
    fn board(&mut self, stop: Option<u8>) -> Result<Board, Fault> {
        let (cells, packed) = (self.gaps.len(), self.rules.input.board.is_packed());
        let mut tiles = Vec::with_capacity(cells);
        // Nearly every board is written in the one exact way, with one byte for each tile.

        self.skip_blanks();
        if let Some(text) = self.text.get(self.at..self.at + 2 * cells).filter(|_| !packed) {
            let (pairs, last) = (text.as_chunks::<2>().0, text[2 * cells - 1]);
            let is_spaced =
                pairs.iter().zip(&self.gaps[1..]).all(|(pair, &gap)| Some(pair[1]) == gap);
            tiles.extend(pairs.iter().map_while(|pair| self.short[usize::from(pair[0])]));
            if is_spaced
                && last == b'\n'
                && tiles.len() == cells
                && self.rules.puzzle.stock.surplus(&tiles).is_none()
            {
                self.at += 2 * cells - 1;
                return Ok(Board(tiles));
            }
            tiles.clear();
        }
        for cell in 0..cells {
            if !self.exact {
                self.skip_blanks();
            } else if let Some(gap) = self.gaps[cell] {
                self.literal(if gap == b' ' { " " } else { "\n" })?;
            }
            self.starts[cell] = self.at;
            if let &[byte, next, ..] = &self.text[self.at..]
                && (packed || next == b' ' || next == b'\n')
                && let Some(tile) = self.short[usize::from(byte)]
            {
                tiles.push(tile);
                self.at += 1;
            } else {
                tiles.push(self.tile(packed, stop.filter(|_| cell + 1 == cells))?);
            }
        }
        if let Some((cell, message)) = illegal_board(&self.rules.puzzle, &tiles) {
            let length = self.rules.puzzle.name_of(tiles[cell]).len();
            return Err(Fault::new(self.starts[cell]..self.starts[cell] + length, message));
        }
        Ok(Board(tiles))
    }

    fn tile(&mut self, packed: bool, stop: Option<u8>) -> Result<Tile, Fault> {
        let token = match self.character(self.at) {
            Some(first) if packed && !is_blank(first) => &self.text[self.at..][..first.len_utf8()],
            _ => self.token(stop),
        };
        let tile = match token {
            [] => return Err(self.unexpected("a tile")),
            &[byte] => self.short[usize::from(byte)],
            _ => self.long.get(token).copied(),
        };
        let span = self.at..self.at + token.len();
        self.at = span.end;
        tile.ok_or_else(|| Fault::new(span, unknown_tile(&self.rules.puzzle, token)))
    }

    fn literal(&mut self, text: &str) -> Result<(), Fault> {
        for character in text.chars() {
            if !self.exact && is_blank(character) {
                continue;
            }
            self.skip_blanks();
            if self.character(self.at) != Some(character) {
                return Err(self.unexpected(&describe(character)));
            }
            self.at += character.len_utf8();
        }
        Ok(())
    }

    #[inline]
    fn character(&self, at: usize) -> Option<char> {
        match *self.text.get(at)? {
            byte @ ..0x80 => Some(byte.into()),
            _ => self.text[at..self.text.len().min(at + 4)]
                .utf8_chunks()
                .next()?
                .valid()
                .chars()
                .next(),
        }
    }

    #[inline]
    fn skip_blanks(&mut self) {
        while !self.exact {
            match self.text.get(self.at) {
                Some(b' ' | b'\n') => self.at += 1,
                Some(b'!'..=b'~') | None => return,
                Some(_) => match self.character(self.at).filter(|&it| is_blank(it)) {
                    Some(blank) => self.at += blank.len_utf8(),
                    None => return,
                },
            }
        }
    }

    /// The text from here to the next white space, or to a later `stop`.
    fn token(&self, stop: Option<u8>) -> &'a [u8] {
        let ends = |&at: &usize| {
            self.character(at).is_some_and(is_blank)
                || (at > self.at && Some(self.text[at]) == stop)
        };
        &self.text[self.at..(self.at..self.text.len()).find(ends).unwrap_or(self.text.len())]
    }

    fn fault(&self, message: String) -> Fault {
        let length = self.token(None).len().max(self.character(self.at).map_or(0, char::len_utf8));
        Fault::new(self.at..self.at + length, message)
    }

    fn unexpected(&self, expected: &str) -> Fault {
        let rest = &self.text[self.at..];
        let is_utf16 =
            self.at == 0 && (rest.starts_with(b"\xff\xfe") || rest.starts_with(b"\xfe\xff"));
        let found = match self.character(self.at) {
            _ if is_utf16 => "a UTF-16 byte-order mark".to_owned(),
            _ if rest.is_empty() => "the end of the file".to_owned(),
            Some(blank) if is_blank(blank) => describe(blank),
            _ => format!("`{}`", excerpt(self.token(None), 20)),
        };
        let fault = self.fault(format!("expected {expected}, found {found}"));
        if is_utf16 || matches!(self.character(self.at), Some('\r' | '\u{feff}')) {
            fault.help("save test files as UTF-8 without a byte-order mark, with LF line ends")
        } else {
            fault
        }
    }
}

fn describe(character: char) -> String {
    match (character, name_of_lookalike(character)) {
        (' ', _) => "a space".into(),
        ('\n', _) => "a line break".into(),
        ('\r', _) => "a carriage return".into(),
        ('\t', _) => "a tab".into(),
        ('\u{feff}', _) => "a byte-order mark".into(),
        (_, Some((name, _))) => format!("a {name} (U+{:04X})", character as u32),
        _ => format!("`{character}`"),
    }
}
