//! Boards as a person types them: `4 1 2 / 5 0 3`, `412503` or `[[4,1,2],[5,0,3]]`.

use fewest_files::is_blank;
use fewest_puzzle::{Board, Case, Ends, Puzzle, Tile};

use super::{illegal_board, unknown_tile};
use crate::{Fault, Rules, Span};

const ROW_ENDS: &str = "/\n];|／；】";
const PUNCTUATION: &str = ",[(){}\"'，、【（）→->";

/// Reads `count` boards, one after the other.
pub fn parse_typed(puzzle: &Puzzle, text: &str, count: usize) -> Result<Vec<Board>, Fault> {
    // Tiles may be named with the arrow's own characters.
    let arrow = if puzzle.tile_names.iter().any(|name| name.contains('>')) { " -> " } else { "->" };
    let is_a_name = puzzle.tile_names.iter().any(|name| name == "->");
    let text = &text.replacen(arrow, &" ".repeat(arrow.len()), usize::from(!is_a_name));
    let in_a_name = |character| puzzle.tile_names.iter().any(|name| name.contains(character));
    let ends_row = |character| ROW_ENDS.contains(character) && !in_a_name(character);
    let parts = |it| is_blank(it) || ends_row(it) || (PUNCTUATION.contains(it) && !in_a_name(it));
    let find =
        |name: &str| puzzle.tile_names.iter().position(|it| it == name).map(|it| Tile(it as u8));
    let can_pack = puzzle.tile_names.iter().all(|name| name.chars().count() == 1);
    let (cells, columns) = (puzzle.shape.cells(), puzzle.shape.columns);

    let (mut tiles, mut spans, mut offset) = (Vec::new(), Vec::<Span>::new(), 0);
    let mut broken_row = None;
    for chunk in text.split_inclusive(parts) {
        let word = chunk.trim_end_matches(parts);
        let names: Vec<_> = match word {
            "" => Vec::new(),
            _ if can_pack => word.char_indices().map(|(at, it)| at..at + it.len_utf8()).collect(),
            _ => std::iter::once(0..word.len()).collect(),
        };
        for name in names {
            let span = offset + name.start..offset + name.end;
            let name = &word[name];
            tiles.push(
                find(name).ok_or_else(|| Fault::new(span.clone(), unknown_tile(puzzle, name)))?,
            );
            spans.push(span);
        }
        if chunk.ends_with(ends_row) && !tiles.len().is_multiple_of(columns) {
            broken_row = broken_row.or(spans.last().cloned());
        }
        offset += chunk.len();
    }
    if tiles.len() != count * cells {
        let wanted = if count == 1 { "a board" } else { "a start and then a goal, each" };
        let example = vec![puzzle.spell(&puzzle.origins()[0]); count].join(" -> ");
        let message = format!("expected {wanted} of {cells} tiles, found {} tiles", tiles.len());
        return Err(Fault::new(0..text.len(), message).help(format!("write it like `{example}`")));
    }
    if let Some(span) = broken_row {
        return Err(Fault::new(span, format!("a row ends here, but rows have {columns} tiles")));
    }
    let board = |(index, board): (usize, &[Tile])| match illegal_board(puzzle, board) {
        Some((cell, message)) => Err(Fault::new(spans[index * cells + cell].clone(), message)),
        None => Ok(board.into()),
    };
    tiles.chunks(cells).enumerate().map(board).collect()
}

pub(crate) fn parse_typed_case(puzzle: &Puzzle, text: &str) -> Result<Case, Fault> {
    let mut boards =
        parse_typed(puzzle, text, if matches!(puzzle.ends, Ends::Open(_)) { 2 } else { 1 })?;
    Ok(Case { board: boards.remove(0), goal: boards.pop() })
}

impl Rules {
    /// Reads a case as a person types it. Where it has two boards, the start comes first.
    pub fn read_typed(&self, text: &str) -> Result<Case, Fault> {
        parse_typed_case(&self.puzzle, text)
    }

    /// A case in the form that [`read_typed`](Self::read_typed) reads.
    pub fn write_typed(&self, case: &Case) -> String {
        let boards = std::iter::once(&case.board).chain(&case.goal);
        boards.map(|board| self.puzzle.spell(board)).collect::<Vec<_>>().join(" -> ")
    }
}
