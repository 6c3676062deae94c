//! The `[puzzle]` table: its boards and tiles.

use fewest_files::{Fault, is_blank};
use fewest_puzzle::{Board, Ends, MAX_CELLS, Puzzle, Shape, Tile, TileSet};

use crate::definition::raw::{self, Boards, Word};
use crate::definition::spanned::Spanned;

const MAX_GOALS: usize = 1024;
const MAX_NAME_CHARACTERS: usize = 32;

/// A board whose tiles are still names.
struct Grid<'a> {
    shape: Shape,
    /// The name in each cell, in reading order.
    names: Vec<&'a str>,
}

/// Why text is not a board.
#[derive(Debug, thiserror::Error)]
enum GridError {
    #[error("the board is empty")]
    Empty,
    #[error("the board is ragged: row {row} has {length} tiles, but row 1 has {columns}")]
    Ragged { row: usize, length: usize, columns: usize },
    #[error("the board has {0} cells, and the limit is {MAX_CELLS}")]
    TooLarge(usize),
    #[error(
        "a tile's name is 1 to {MAX_NAME_CHARACTERS} characters, with no space, `/` or control code"
    )]
    BadTileName,
}

/// The puzzle's shape, tiles and fixed boards.
pub(super) fn build_without_moves(table: &Spanned<raw::Puzzle>) -> Result<Puzzle, Fault> {
    let written = written_boards(table)?;
    let mut grids = Vec::new();
    for text in written.all() {
        grids.push(Grid::parse(text).map_err(|error| written.fault(error))?);
    }
    let shape = grids[0].shape;
    let tile_names = match &table.values {
        Some(values) => value_names(values)?,
        None => grids[0].distinct_names(),
    };

    let mut boards = Vec::new();
    for grid in &grids {
        if grid.shape != shape {
            return Err(written.fault("the goals differ in size"));
        }
        boards.push(grid.to_board(&tile_names).map_err(|unknown| match table.values {
            Some(_) => written.fault(format!("`{unknown}` is not one of the `values`")),
            None => different_tiles(written),
        })?);
    }
    let tile_set = match table.values {
        Some(_) => TileSet::Free(tile_names.len()),
        None => TileSet::of(&boards[0], tile_names.len()),
    };
    if boards.iter().any(|board| tile_set.surplus(board).is_some()) {
        return Err(different_tiles(written));
    }

    let ends = if table.goal.is_some() {
        Ends::Goals(boards)
    } else if table.start.is_some() {
        Ends::Start(boards.remove(0))
    } else {
        Ends::Open(boards.remove(0))
    };
    Ok(Puzzle { shape, tile_names, stock: tile_set, moves: Vec::new(), ends })
}

/// The one of `goal`, `start` and `tiles` that is written. It has at least one board, and only
/// `goal` may have more.
fn written_boards(table: &Spanned<raw::Puzzle>) -> Result<&Spanned<Boards>, Fault> {
    let mut keys = [&table.goal, &table.start, &table.tiles].into_iter().flatten();
    let Some(boards) = keys.next() else {
        return Err(table.fault("[puzzle] needs one of `goal`, `start` and `tiles`"));
    };
    if let Some(second) = keys.next() {
        let fault = second.fault("only one of `goal`, `start` and `tiles` may be given");
        return Err(fault.help("where the input gives both boards, use `tiles` alone"));
    }
    let count = boards.all().len();
    if table.goal.is_none() && count != 1 {
        return Err(boards.fault("expected one board"));
    }
    if !(1..=MAX_GOALS).contains(&count) {
        return Err(boards.fault(format!("expected from 1 to {MAX_GOALS} boards")));
    }
    Ok(boards)
}

/// The fault for goals that are not arrangements of the same tiles.
fn different_tiles(goals: &Spanned<Boards>) -> Fault {
    goals
        .fault("the goals hold different tiles")
        .help("if a cell may hold any value, list them in `values`")
}

/// Reads and checks the key `values`.
fn value_names(values: &Spanned<Vec<Spanned<Word>>>) -> Result<Vec<String>, Fault> {
    if !(2..=MAX_CELLS).contains(&values.len()) {
        return Err(values.fault(format!("expected from 2 to {MAX_CELLS} values")));
    }
    let mut names = Vec::new();
    for value in values.iter() {
        let name = value.text();
        if !is_tile_name(&name) {
            return Err(value.fault(GridError::BadTileName));
        }
        if names.contains(&name) {
            return Err(value.fault(format!("`{name}` is listed twice")));
        }
        names.push(name);
    }
    Ok(names)
}

fn is_tile_name(name: &str) -> bool {
    let is_forbidden =
        |character| is_blank(character) || character.is_control() || character == '/';
    (1..=MAX_NAME_CHARACTERS).contains(&name.chars().count()) && !name.contains(is_forbidden)
}

impl<'a> Grid<'a> {
    /// Reads rows that are parted by `/` or line breaks, with white space between their tiles.
    fn parse(text: &'a str) -> Result<Self, GridError> {
        let mut rows = Vec::new();
        for line in text.split(['/', '\n']) {
            let row: Vec<_> = line.split(is_blank).filter(|name| !name.is_empty()).collect();
            if !row.is_empty() {
                rows.push(row);
            }
        }
        let columns = rows.first().ok_or(GridError::Empty)?.len();
        if let Some(index) = rows.iter().position(|row| row.len() != columns) {
            return Err(GridError::Ragged { row: index + 1, length: rows[index].len(), columns });
        }
        let shape = Shape { rows: rows.len(), columns };
        if shape.cells() > MAX_CELLS {
            return Err(GridError::TooLarge(shape.cells()));
        }
        let names = rows.concat();
        if !names.iter().all(|name| is_tile_name(name)) {
            return Err(GridError::BadTileName);
        }
        Ok(Self { shape, names })
    }

    /// Each name once, in the order in which they first appear.
    fn distinct_names(&self) -> Vec<String> {
        let mut distinct = Vec::new();
        for &name in &self.names {
            if !distinct.iter().any(|known| known == name) {
                distinct.push(name.to_owned());
            }
        }
        distinct
    }

    /// Numbers each tile by its position in `tile_names`. The error is a name that is not there.
    fn to_board(&self, tile_names: &[String]) -> Result<Board, &'a str> {
        let mut tiles = Vec::new();
        for &name in &self.names {
            let kind = tile_names.iter().position(|known| known == name).ok_or(name)?;
            tiles.push(Tile(kind as u8));
        }
        Ok(Board(tiles))
    }
}
