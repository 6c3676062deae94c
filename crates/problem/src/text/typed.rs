//! Boards as a person types them: `4 1 2 / 5 0 3`, `412503` or `[[4,1,2],[5,0,3]]`.

use fewest_files::{Fault, Span, is_blank};
use fewest_puzzle::{Board, Case, Ends, Puzzle, Tile};

use crate::model::Rules;
use crate::text::tiles::{check_tile_counts, unknown_tile};

/// Characters that end a row, unless a tile's name has them.
const ROW_ENDS: &str = "/\n];|／；】";
/// Characters that only part tiles, unless a tile's name has them.
const PUNCTUATION: &str = ",[(){}\"'，、【（）→->";
/// What is written between a start and a goal.
const ARROW: &str = " -> ";

/// The tiles that some text names.
#[derive(Default)]
struct TypedTiles {
    tiles: Vec<Tile>,
    /// Where each tile is written.
    spans: Vec<Span>,
    /// The last tile of the first row that is too short or too long.
    uneven_row_end: Option<Span>,
}

/// Reads `count` boards, one after the other.
pub fn parse_typed(puzzle: &Puzzle, text: &str, count: usize) -> Result<Vec<Board>, Fault> {
    let typed = read_tiles(puzzle, &without_arrow(puzzle, text))?;
    let cells = puzzle.shape.cells();
    if typed.tiles.len() != count * cells {
        let wanted = if count == 1 { "a board" } else { "a start and then a goal, each" };
        let found = typed.tiles.len();
        let message = format!("expected {wanted} of {cells} tiles, found {found} tiles");
        let example = vec![puzzle.spell(&puzzle.origins()[0]); count].join(ARROW);
        return Err(Fault::new(0..text.len(), message).help(format!("write it like `{example}`")));
    }
    if let Some(span) = typed.uneven_row_end {
        let columns = puzzle.shape.columns;
        return Err(Fault::new(span, format!("a row ends here, but rows have {columns} tiles")));
    }
    let mut boards = Vec::new();
    for (tiles, spans) in typed.tiles.chunks(cells).zip(typed.spans.chunks(cells)) {
        check_tile_counts(puzzle, tiles, |cell| spans[cell].clone())?;
        boards.push(Board::from(tiles));
    }
    Ok(boards)
}

/// Reads a case: a start and a goal if the puzzle fixes neither, and otherwise one board.
pub(crate) fn parse_typed_case(puzzle: &Puzzle, text: &str) -> Result<Case, Fault> {
    let count = if matches!(puzzle.ends, Ends::Open(_)) { 2 } else { 1 };
    let mut boards = parse_typed(puzzle, text, count)?;
    let board = boards.remove(0);
    Ok(Case { board, goal: boards.pop() })
}

/// Replaces the first arrow with as many spaces, so that everything else keeps its place.
fn without_arrow(puzzle: &Puzzle, text: &str) -> String {
    let bare_arrow = ARROW.trim();
    if puzzle.tile_names.iter().any(|name| name == bare_arrow) {
        return text.to_owned();
    }
    // Where tiles are named with the arrow's own characters, only spaces can tell it from them.
    let arrow = if is_in_a_name(puzzle, '>') { ARROW } else { bare_arrow };
    text.replacen(arrow, &" ".repeat(arrow.len()), 1)
}

/// Finds all the tiles in `text`, however they are parted.
fn read_tiles(puzzle: &Puzzle, text: &str) -> Result<TypedTiles, Fault> {
    let is_separator = |character| parts_tiles(puzzle, character);
    let mut typed = TypedTiles::default();
    let mut offset = 0;
    for chunk in text.split_inclusive(is_separator) {
        let mut start = offset;
        for name in names_in_word(puzzle, chunk.trim_end_matches(is_separator)) {
            let span = start..start + name.len();
            let Some(kind) = puzzle.tile_names.iter().position(|known| known == name) else {
                return Err(unknown_tile(puzzle, name.as_bytes(), span));
            };
            start = span.end;
            typed.tiles.push(Tile(kind as u8));
            typed.spans.push(span);
        }
        let is_uneven = chunk.ends_with(|character| ends_row(puzzle, character))
            && !typed.tiles.len().is_multiple_of(puzzle.shape.columns);
        if is_uneven && typed.uneven_row_end.is_none() {
            typed.uneven_row_end = typed.spans.last().cloned();
        }
        offset += chunk.len();
    }
    Ok(typed)
}

/// The names in a word: each of its characters if no tile has a longer name, or else all of it.
fn names_in_word<'a>(puzzle: &Puzzle, word: &'a str) -> Vec<&'a str> {
    if word.is_empty() {
        Vec::new()
    } else if puzzle.tile_names.iter().all(|name| name.chars().count() == 1) {
        word.char_indices().map(|(start, name)| &word[start..start + name.len_utf8()]).collect()
    } else {
        vec![word]
    }
}

fn is_in_a_name(puzzle: &Puzzle, character: char) -> bool {
    puzzle.tile_names.iter().any(|name| name.contains(character))
}

fn ends_row(puzzle: &Puzzle, character: char) -> bool {
    ROW_ENDS.contains(character) && !is_in_a_name(puzzle, character)
}

fn parts_tiles(puzzle: &Puzzle, character: char) -> bool {
    let is_mark = ROW_ENDS.contains(character) || PUNCTUATION.contains(character);
    is_blank(character) || (is_mark && !is_in_a_name(puzzle, character))
}

impl Rules {
    /// Reads a case as a person types it. Where it has two boards, the start comes first.
    pub fn read_typed(&self, text: &str) -> Result<Case, Fault> {
        parse_typed_case(&self.puzzle, text)
    }

    /// A case in the form that [`read_typed`](Self::read_typed) reads.
    pub fn write_typed(&self, case: &Case) -> String {
        let mut text = self.puzzle.spell(&case.board);
        if let Some(goal) = &case.goal {
            text += ARROW;
            text += &self.puzzle.spell(goal);
        }
        text
    }
}
