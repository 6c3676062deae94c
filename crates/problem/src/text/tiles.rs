//! What can be wrong with the tiles of a board, wherever the board was written.

use fewest_files::{Fault, Span, excerpt};
use fewest_puzzle::{Puzzle, Tile, TileSet};

/// The most characters that are shown of the list of a puzzle's tiles.
const SHOWN_LIST_CHARACTERS: usize = 60;
/// The most characters that are shown of a word that does not belong.
pub(super) const SHOWN_WORD_CHARACTERS: usize = 20;

/// The fault for the `word` at `span`, which names no tile.
pub(super) fn unknown_tile(puzzle: &Puzzle, word: &[u8], span: Span) -> Fault {
    let word = excerpt(word, SHOWN_WORD_CHARACTERS);
    let known = excerpt(puzzle.tile_names.join(" "), SHOWN_LIST_CHARACTERS);
    Fault::new(span, format!("`{word}` is not a tile; the tiles are {known}"))
}

/// Checks that a board has the right number of each tile. A fault points at the first tile that is
/// one too many; `span_of` says where the tile of a cell is written.
pub(super) fn check_tile_counts(
    puzzle: &Puzzle,
    board: &[Tile],
    span_of: impl FnOnce(usize) -> Span,
) -> Result<(), Fault> {
    let Some(cell) = puzzle.stock.surplus(board) else { return Ok(()) };
    let TileSet::Counted(allowed) = &puzzle.stock else { return Ok(()) };
    let count_on_board = |kind: usize| board.iter().filter(|tile| tile.index() == kind).count();
    let Some(lacking) = (0..allowed.len()).find(|&kind| count_on_board(kind) < allowed[kind])
    else {
        return Ok(());
    };
    let extra = board[cell.index()];
    let message = format!(
        "one `{}` too many: a board has {}, and this one lacks a `{}`",
        puzzle.name_of(extra),
        allowed[extra.index()],
        puzzle.tile_names[lacking]
    );
    Err(Fault::new(span_of(cell.index()), message))
}
