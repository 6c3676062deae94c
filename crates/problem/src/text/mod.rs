//! Contest text: cases in, answers out.

mod input;
mod output;
mod reader;
mod template;
mod typed;

pub use input::{BoardForm, Cases, Input, InputFormat, Strictness};
pub use output::{Answer, OutputFormat, Sequences};
pub use template::{Piece, Template};
pub use typed::parse_typed;
pub(crate) use typed::parse_typed_case;

use fewest_puzzle::{Puzzle, Stock, Tile};

fn unknown_tile(puzzle: &Puzzle, token: impl AsRef<[u8]>) -> String {
    let known = fewest_files::excerpt(puzzle.tile_names.join(" "), 60);
    format!("`{}` is not a tile; the tiles are {known}", fewest_files::excerpt(token, 20))
}

/// The cell at which a board stops being legal, and why.
fn illegal_board(puzzle: &Puzzle, board: &[Tile]) -> Option<(usize, String)> {
    let cell = puzzle.stock.surplus(board)?.index();
    let (Stock::Counted(allowed), Stock::Counted(held)) =
        (&puzzle.stock, Stock::of(board, puzzle.stock.kinds()))
    else {
        return None;
    };
    let lacking = (0..held.len()).find(|&kind| held[kind] < allowed[kind])?;
    let (extra, lacking) = (puzzle.name_of(board[cell]), &puzzle.tile_names[lacking]);
    let count = allowed[board[cell].index()];
    Some((
        cell,
        format!("one `{extra}` too many: a board has {count}, and this one lacks a `{lacking}`"),
    ))
}
