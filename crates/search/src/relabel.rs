//! Renaming tiles, so that cases with different goals can share one table.
//!
//! A move that rearranges tiles does not look at their names. So the moves that lead from `c a b`
//! to `b c a` also lead from `b c a` to `a b c`, where `b`, `c` and `a` are renamed `a`, `b` and
//! `c`. One table of distances to `a b c` thus answers cases with any goal.

use std::collections::HashMap;

use fewest_puzzle::{Board, Puzzle, Tile, TileSet};

/// The renamings of tiles that the moves of a puzzle cannot tell apart.
pub struct Relabelling {
    symmetry: Symmetry,
}

/// What may be done to both ends of a case without changing its solutions.
enum Symmetry {
    /// Kinds of tile may be exchanged within their classes.
    Exchange(Classes),
    /// Moves only add to cells, so the same amount may be added to a cell of both boards.
    Offset {
        kinds: usize,
        /// The goal that stands for all others.
        origin: Board,
    },
    /// Nothing may be done.
    None,
}

/// Sets of interchangeable kinds: those with equally many tiles. Each blank is in a class alone.
struct Classes {
    /// The kinds of each class, in rising order.
    members: Vec<Vec<Tile>>,
    /// The index of each kind's class.
    class_of: Vec<usize>,
}

impl Relabelling {
    /// Finds the renamings of `puzzle`.
    pub fn new(puzzle: &Puzzle) -> Self {
        let only_advances = puzzle.moves.iter().all(|each_move| each_move.action.is_advance());
        let symmetry = match &puzzle.stock {
            TileSet::Counted(counts) => Symmetry::Exchange(Classes::new(counts, &puzzle.blanks())),
            &TileSet::Free(kinds) if only_advances => {
                Symmetry::Offset { kinds, origin: puzzle.origins()[0].clone() }
            }
            TileSet::Free(_) => Symmetry::None,
        };
        Self { symmetry }
    }

    /// The one goal that stands for `goal` and for all of its relabellings.
    pub fn canonical(&self, goal: &Board) -> Board {
        match &self.symmetry {
            Symmetry::Exchange(classes) => classes.rename_in_reading_order(goal),
            Symmetry::Offset { origin, .. } => origin.clone(),
            Symmetry::None => goal.clone(),
        }
    }

    /// Applies to `board` the relabelling that turns `from` into `to`, which must have the same
    /// [`canonical`](Self::canonical) form. The moves that lead from `board` to `from` then lead
    /// from the result to `to`.
    pub fn carry(&self, board: &Board, from: &Board, to: &Board) -> Board {
        match &self.symmetry {
            Symmetry::Exchange(classes) => {
                let mut new_names = vec![Tile(0); classes.class_of.len()];
                for (old_name, &new_name) in from.iter().zip(to.iter()) {
                    new_names[old_name.index()] = new_name;
                }
                renamed(board, &new_names)
            }
            Symmetry::Offset { kinds, .. } => {
                let mut carried = board.clone();
                for (cell, tile) in carried.iter_mut().enumerate() {
                    let offset = to[cell].index() + kinds - from[cell].index();
                    *tile = Tile(((tile.index() + offset) % kinds) as u8);
                }
                carried
            }
            Symmetry::None => board.clone(),
        }
    }

    /// A relabelling of `goal`, chosen by `below`, which must return a number under its argument.
    pub fn disguise(&self, goal: &Board, mut below: impl FnMut(usize) -> usize) -> Board {
        match &self.symmetry {
            Symmetry::Exchange(classes) => {
                let mut unused = classes.members.clone();
                let mut new_names = Vec::new();
                for &class in &classes.class_of {
                    let chosen = below(unused[class].len());
                    new_names.push(unused[class].remove(chosen));
                }
                renamed(goal, &new_names)
            }
            Symmetry::Offset { kinds, .. } => {
                (0..goal.len()).map(|_| Tile(below(*kinds) as u8)).collect()
            }
            Symmetry::None => goal.clone(),
        }
    }
}

/// `board` with each tile replaced by its kind's entry in `new_names`.
fn renamed(board: &Board, new_names: &[Tile]) -> Board {
    board.iter().map(|tile| new_names[tile.index()]).collect()
}

impl Classes {
    fn new(counts: &[usize], blanks: &[Tile]) -> Self {
        let mut members: Vec<Vec<Tile>> = Vec::new();
        let mut class_of = Vec::new();
        let mut class_by_count = HashMap::new();
        for (kind, &count) in counts.iter().enumerate() {
            let tile = Tile(kind as u8);
            let new_class = members.len();
            let class = if blanks.contains(&tile) {
                new_class
            } else {
                *class_by_count.entry(count).or_insert(new_class)
            };
            if class == new_class {
                members.push(Vec::new());
            }
            members[class].push(tile);
            class_of.push(class);
        }
        Self { members, class_of }
    }

    /// Gives each kind, where it first appears on `board`, the least unused name of its class.
    fn rename_in_reading_order(&self, board: &Board) -> Board {
        let mut names_used = vec![0; self.members.len()];
        let mut new_names: Vec<Option<Tile>> = vec![None; self.class_of.len()];
        let mut canonical = board.clone();
        for tile in canonical.iter_mut() {
            let class = self.class_of[tile.index()];
            *tile = *new_names[tile.index()].get_or_insert_with(|| {
                let name = self.members[class][names_used[class]];
                names_used[class] += 1;
                name
            });
        }
        canonical
    }
}

#[cfg(test)]
mod tests {
    use fewest_puzzle::{Family, Shape};

    use super::*;
    use crate::examples::{self, board_of};

    #[test]
    fn a_blank_keeps_its_name() {
        let relabelling = Relabelling::new(&examples::sliding(2, 2));
        let goal = board_of(&[3, 0, 1, 2]);
        let canonical = relabelling.canonical(&goal);
        assert_eq!(canonical, board_of(&[1, 0, 2, 3]));
        let carried = relabelling.carry(&board_of(&[0, 3, 1, 2]), &goal, &canonical);
        assert_eq!(carried, board_of(&[0, 1, 2, 3]));
        assert_eq!(relabelling.disguise(&canonical, |bound| bound - 1), board_of(&[3, 0, 2, 1]));
    }

    #[test]
    fn only_kinds_with_equally_many_tiles_are_exchanged() {
        let shape = Shape { rows: 1, columns: 5 };
        let tile_set = TileSet::Counted(vec![2, 1, 2]);
        let puzzle = examples::puzzle_of(shape, tile_set, &[Family::ReversePrefixes]);
        let canonical = Relabelling::new(&puzzle).canonical(&board_of(&[1, 2, 0, 0, 2]));
        assert_eq!(canonical, board_of(&[1, 0, 2, 2, 0]));
    }

    #[test]
    fn with_moves_that_add_only_the_difference_matters() {
        let relabelling = Relabelling::new(&examples::lights_out(1, 3));
        let goal = board_of(&[1, 1, 0]);
        let canonical = relabelling.canonical(&goal);
        assert_eq!(canonical, board_of(&[0, 0, 0]));
        let carried = relabelling.carry(&board_of(&[0, 1, 1]), &goal, &canonical);
        assert_eq!(carried, board_of(&[1, 0, 1]));
    }
}
