//! Reading an input file. The solver and the validator share this one reader.
//!
//! A file may hold millions of cases, so the usual ways of writing a board have fast paths.

use std::collections::HashMap;

use fewest_files::{Fault, is_blank};
use fewest_puzzle::{Board, Case, Ends, MAX_CELLS, Tile};

use crate::model::Rules;
use crate::text::cursor::Cursor;
use crate::text::format::Cases;
use crate::text::template::Piece;
use crate::text::tiles::{check_tile_counts, unknown_tile};

/// How closely an input must follow its format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strictness {
    /// Byte for byte, and within `max-cases`.
    Exact,
    /// Any white space will do, and any number of cases.
    Lenient,
}

/// The cases of an input file.
#[derive(Clone, Debug, Default)]
pub struct Input {
    /// The cases, in order.
    pub cases: Vec<Case>,
    /// For each case, the index of the byte at which it begins.
    pub offsets: Vec<usize>,
}

/// Reads the cases of one file, in as many batches as its caller likes.
pub(super) struct Reader<'a> {
    rules: &'a Rules,
    cursor: Cursor<'a>,
    cases_read: usize,
    /// How many cases the file must hold, unless they just run to its end.
    cases_promised: Option<usize>,
    /// For each cell, the byte that is written before its tile.
    gaps: Vec<Option<u8>>,
    /// The tiles whose names are one byte long, which is nearly always all of them, by that byte.
    tiles_by_byte: [Option<Tile>; 256],
    /// The other tiles.
    tiles_by_name: HashMap<&'a [u8], Tile>,
    /// Where each tile of the current board begins, so that a fault can point at it.
    tile_offsets: [usize; MAX_CELLS],
    /// Whether a board that could not be read to its end already had too many of some tile.
    has_surplus: bool,
}

impl<'a> Reader<'a> {
    pub(super) fn new(rules: &'a Rules, text: &'a [u8], strictness: Strictness) -> Self {
        let mut tiles_by_byte = [None; 256];
        let mut tiles_by_name = HashMap::new();
        for (kind, name) in rules.puzzle.tile_names.iter().enumerate() {
            let tile = Tile(kind as u8);
            if let &[byte] = name.as_bytes() {
                tiles_by_byte[usize::from(byte)] = Some(tile);
            } else {
                tiles_by_name.insert(name.as_bytes(), tile);
            }
        }
        Self {
            rules,
            cursor: Cursor::new(text, strictness == Strictness::Exact),
            cases_read: 0,
            cases_promised: None,
            gaps: rules.input.board.gaps(&rules.puzzle),
            tiles_by_byte,
            tiles_by_name,
            tile_offsets: [0; MAX_CELLS],
            has_surplus: false,
        }
    }

    /// Reads up to `most` more cases. There are none once the whole file has been read.
    pub(super) fn read_batch(&mut self, most: usize) -> Result<Input, Fault> {
        if self.cases_read == 0 {
            self.cases_promised = match self.rules.input.cases {
                Cases::One => Some(1),
                Cases::Count => Some(self.read_count()?),
                Cases::UntilEof | Cases::UntilEnd => None,
            };
        }
        let mut input = Input::default();
        while input.cases.len() < most {
            self.cursor.skip_blanks();
            if !self.expects_another_case()? {
                break;
            }
            if self.cases_read > 0 && !self.rules.input.between().is_empty() {
                self.cursor.expect(self.rules.input.between())?;
                self.cursor.skip_blanks();
            }
            input.offsets.push(self.cursor.position);
            input.cases.push(self.read_case()?);
            self.cases_read += 1;
        }
        Ok(input)
    }

    /// Reads the first line, which holds the number of cases.
    fn read_count(&mut self) -> Result<usize, Fault> {
        let cursor = &mut self.cursor;
        cursor.skip_blanks();
        let word = cursor.peek_word(None);
        let parsed = str::from_utf8(word).ok().and_then(|digits| digits.parse::<usize>().ok());
        let count = match parsed {
            // An exact file has no plus sign and no leading zeros.
            Some(count) if !cursor.is_exact || count.to_string().as_bytes() == word => count,
            _ => return Err(cursor.unexpected("the number of cases, in plain digits")),
        };
        let most = self.rules.input.max_cases;
        if count == 0 || (cursor.is_exact && count > most) {
            return Err(cursor.fault(format!("the number of cases must be from 1 to {most}")));
        }
        cursor.position += word.len();
        cursor.expect("\n")?;
        Ok(count)
    }

    /// Whether a case must begin at the cursor. It is a fault if the file ends too soon, or goes
    /// on after its last case.
    #[inline]
    fn expects_another_case(&self) -> Result<bool, Fault> {
        let cursor = &self.cursor;
        let read = self.cases_read;
        if self.cases_promised == Some(read) {
            if !cursor.is_at_end() {
                return Err(cursor.unexpected(&format!("the end of the file after case {read}")));
            }
            return Ok(false);
        }
        if let Some(end) = self.rules.input.end().filter(|_| read > 0) {
            if cursor.is_only_left(end) {
                return Ok(false);
            }
            if cursor.is_at_end() {
                return Err(cursor.fault(format!("the file ends without its closing line `{end}`")));
            }
        }
        if cursor.is_at_end() {
            match self.cases_promised {
                None if read > 0 => return Ok(false),
                Some(count) if self.rules.input.cases == Cases::Count => {
                    return Err(cursor.fault(format!(
                        "the first line promises {count} cases, but the file ends after {read}"
                    )));
                }
                // The file is empty, and reading a case will say what it should begin with.
                _ => {}
            }
        }
        if cursor.is_exact && read == self.rules.input.max_cases {
            let message = format!("there are more than {read} cases, which is `max-cases`");
            return Err(cursor.fault(message));
        }
        Ok(true)
    }

    /// Whether the text is a case, or would be one if it went on.
    pub(super) fn could_be_start_of_case(&mut self) -> bool {
        let length = self.cursor.rest().len();
        self.read_case().err().is_none_or(|fault| fault.span.start == length && !self.has_surplus)
    }

    fn read_case(&mut self) -> Result<Case, Fault> {
        let pieces = self.rules.input.case.pieces();
        let mut start = None;
        let mut goal = None;
        for (index, piece) in pieces.iter().enumerate() {
            match piece {
                Piece::Text(literal) => self.cursor.expect(literal)?,
                Piece::Start => start = Some(self.read_board(pieces.get(index + 1))?),
                // The only other field that a case can have is its goal.
                _ => goal = Some(self.read_board(pieces.get(index + 1))?),
            }
        }
        if self.cursor.is_exact {
            self.cursor.expect("\n")?;
        }
        // Where the start is fixed, a case's one board is its goal.
        let has_fixed_start = matches!(self.rules.puzzle.ends, Ends::Start(_));
        let board = if has_fixed_start { goal.take() } else { start };
        Ok(Case { board: board.expect("the template was checked to give this board"), goal })
    }

    /// Reads a board, which `next_piece` of the case's template follows.
    fn read_board(&mut self, next_piece: Option<&Piece>) -> Result<Board, Fault> {
        let mut tiles = Vec::with_capacity(self.gaps.len());
        self.cursor.skip_blanks();
        if !self.try_usual_board(&mut tiles) {
            tiles.clear();
            let stop = match next_piece {
                Some(Piece::Text(literal)) => literal.bytes().next(),
                _ => None,
            };
            self.read_tiles(&mut tiles, stop).inspect_err(|_| {
                self.has_surplus = self.rules.puzzle.stock.surplus(&tiles).is_some();
            })?;
        }
        Ok(Board(tiles))
    }

    /// The fast path for nearly every board: a legal one, written with one byte for each tile,
    /// exactly the format's gaps between them, and a line break after the last.
    ///
    /// For any other text it gives false and does not move the cursor, but may have added `tiles`.
    #[inline]
    fn try_usual_board(&mut self, tiles: &mut Vec<Tile>) -> bool {
        let cells = self.gaps.len();
        if self.rules.input.board.is_packed() {
            return false;
        }
        let Some(text) = self.cursor.rest().get(..2 * cells) else { return false };
        let (pairs, _) = text.as_chunks::<2>();
        let mut inner_gaps = pairs.iter().zip(&self.gaps[1..]);
        let has_exact_gaps = inner_gaps.all(|(&[_, written], &gap)| Some(written) == gap);
        tiles.extend(pairs.iter().map_while(|&[name, _]| self.tiles_by_byte[usize::from(name)]));
        let is_usual = has_exact_gaps
            && text.ends_with(b"\n")
            && tiles.len() == cells
            && self.rules.puzzle.stock.surplus(tiles).is_none();
        if is_usual {
            // The line break belongs to what follows the board.
            self.cursor.position += text.len() - 1;
        }
        is_usual
    }

    /// Reads any board into `tiles`, one tile at a time. `stop` is the byte that follows the
    /// board, which ends its last tile as white space does.
    #[inline]
    fn read_tiles(&mut self, tiles: &mut Vec<Tile>, stop: Option<u8>) -> Result<(), Fault> {
        let cells = self.gaps.len();
        let is_packed = self.rules.input.board.is_packed();
        for cell in 0..cells {
            if !self.cursor.is_exact {
                self.cursor.skip_blanks();
            } else if let Some(gap) = self.gaps[cell] {
                self.cursor.expect(if gap == b' ' { " " } else { "\n" })?;
            }
            self.tile_offsets[cell] = self.cursor.position;
            // A name of one byte, whose end is plain to see, needs no search for white space.
            if let &[name, next, ..] = self.cursor.rest()
                && (is_packed || next == b' ' || next == b'\n')
                && let Some(tile) = self.tiles_by_byte[usize::from(name)]
            {
                tiles.push(tile);
                self.cursor.position += 1;
            } else {
                let is_last = cell + 1 == cells;
                tiles.push(self.read_tile(if is_last { stop } else { None })?);
            }
        }
        let puzzle = &self.rules.puzzle;
        check_tile_counts(puzzle, tiles, |cell| {
            let start = self.tile_offsets[cell];
            start..start + puzzle.name_of(tiles[cell]).len()
        })
    }

    /// Reads one tile: a character if the board is packed, and otherwise a word.
    fn read_tile(&mut self, stop: Option<u8>) -> Result<Tile, Fault> {
        let cursor = &mut self.cursor;
        let name = match cursor.peek() {
            Some(first) if self.rules.input.board.is_packed() && !is_blank(first) => {
                &cursor.rest()[..first.len_utf8()]
            }
            _ => cursor.peek_word(stop),
        };
        let tile = match name {
            [] => return Err(cursor.unexpected("a tile")),
            &[byte] => self.tiles_by_byte[usize::from(byte)],
            _ => self.tiles_by_name.get(name).copied(),
        };
        let start = cursor.position;
        cursor.position += name.len();
        tile.ok_or_else(|| unknown_tile(&self.rules.puzzle, name, start..cursor.position))
    }
}
