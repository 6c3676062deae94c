//! Renaming tiles in ways that the moves cannot tell apart.
//!
//! Where a case gives its own goal, one table serves for every relabelling of that goal. The
//! sampler keeps tables for a few canonical goals, and disguises each case that it draws from them.

use fewest_puzzle::{Board, Puzzle, Tile, TileSet};

use crate::sampler1::stream::Stream;

/// The relabellings of one puzzle. Each keeps every distance.
pub(crate) enum Relabelling {
    /// Kinds of tile in the same class may be exchanged.
    Exchange(TileClasses),
    /// Moves only add to cells, so the same amounts may be added to both boards of a case.
    Offset {
        /// How many values a cell steps through.
        kinds: usize,
        /// The definition's own board, which stands for every goal.
        home: Board,
    },
    /// Tiles keep their names.
    Identity,
}

/// Kinds of tile that are equally numerous form a class. Each blank is in a class of its own.
pub(crate) struct TileClasses {
    /// The kinds in each class, in order.
    members: Vec<Vec<Tile>>,
    /// For each kind, the position of its class in `members`.
    class_of: Vec<usize>,
}

impl Relabelling {
    pub fn of(puzzle: &Puzzle) -> Self {
        let only_adds = puzzle.moves.iter().all(|each_move| each_move.action.is_advance());
        match &puzzle.stock {
            TileSet::Counted(counts) => Self::Exchange(TileClasses::new(counts, &puzzle.blanks())),
            TileSet::Free(kinds) if only_adds => {
                Self::Offset { kinds: *kinds, home: puzzle.origins()[0].clone() }
            }
            TileSet::Free(_) => Self::Identity,
        }
    }

    /// The goal that stands for every relabelling of `goal`.
    pub fn canonical(&self, goal: &Board) -> Board {
        match self {
            Self::Exchange(classes) => classes.rename_in_reading_order(goal),
            Self::Offset { home, .. } => home.clone(),
            Self::Identity => goal.clone(),
        }
    }

    /// A random relabelling of `goal`.
    pub fn disguise(&self, goal: &Board, stream: &mut Stream) -> Board {
        match self {
            Self::Exchange(classes) => classes.rename_at_random(goal, stream),
            Self::Offset { kinds, .. } => stream.board(&TileSet::Free(*kinds), goal.len()),
            Self::Identity => goal.clone(),
        }
    }

    /// Applies to `board` the relabelling that turns `old_goal` into `new_goal`.
    pub fn carry(&self, board: &Board, old_goal: &Board, new_goal: &Board) -> Board {
        match self {
            Self::Exchange(classes) => {
                let mut new_names = vec![Tile(0); classes.class_of.len()];
                for (old, new) in old_goal.iter().zip(new_goal.iter()) {
                    new_names[old.index()] = *new;
                }
                renamed(board, &new_names)
            }
            Self::Offset { kinds, .. } => {
                let mut carried = board.clone();
                for (cell, tile) in carried.iter_mut().enumerate() {
                    let offset = new_goal[cell].index() + kinds - old_goal[cell].index();
                    *tile = Tile(((tile.index() + offset) % kinds) as u8);
                }
                carried
            }
            Self::Identity => board.clone(),
        }
    }
}

impl TileClasses {
    fn new(counts: &[usize], blanks: &[Tile]) -> Self {
        let mut members: Vec<Vec<Tile>> = Vec::new();
        let mut class_of = Vec::new();
        for (kind, &count) in counts.iter().enumerate() {
            let tile = Tile(kind as u8);
            let is_peer = |other: Tile| {
                counts[other.index()] == count
                    && !blanks.contains(&other)
                    && !blanks.contains(&tile)
            };
            let known_class = members.iter().position(|class| is_peer(class[0]));
            let class = known_class.unwrap_or(members.len());
            if known_class.is_none() {
                members.push(Vec::new());
            }
            members[class].push(tile);
            class_of.push(class);
        }
        Self { members, class_of }
    }

    /// Gives each kind, as it first appears on `board`, the next unused name of its class.
    fn rename_in_reading_order(&self, board: &Board) -> Board {
        let mut names_used = vec![0; self.members.len()];
        let mut is_renamed = vec![false; self.class_of.len()];
        let mut new_names = vec![Tile(0); self.class_of.len()];
        for kind in board.iter().map(|tile| tile.index()) {
            if !is_renamed[kind] {
                let class = self.class_of[kind];
                new_names[kind] = self.members[class][names_used[class]];
                names_used[class] += 1;
                is_renamed[kind] = true;
            }
        }
        renamed(board, &new_names)
    }

    /// Gives each kind, in order, a random unused name of its class.
    fn rename_at_random(&self, board: &Board, stream: &mut Stream) -> Board {
        let mut unused = self.members.clone();
        let mut new_names = Vec::with_capacity(self.class_of.len());
        for &class in &self.class_of {
            let chosen = stream.index(unused[class].len());
            new_names.push(unused[class].remove(chosen));
        }
        renamed(board, &new_names)
    }
}

fn renamed(board: &Board, new_names: &[Tile]) -> Board {
    board.iter().map(|tile| new_names[tile.index()]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn board(tiles: &[u8]) -> Board {
        tiles.iter().copied().map(Tile).collect()
    }

    #[test]
    fn only_equally_numerous_tiles_are_exchanged_and_never_the_blank() {
        let relabelling = Relabelling::Exchange(TileClasses::new(&[1, 2, 1, 1], &[Tile(2)]));
        let goal = board(&[2, 3, 1, 0, 1]);
        let canonical = relabelling.canonical(&goal);
        assert_eq!(canonical, board(&[2, 0, 1, 3, 1]));

        let start = board(&[0, 1, 1, 2, 3]);
        assert_eq!(relabelling.carry(&start, &goal, &canonical), board(&[3, 1, 1, 2, 0]));
    }

    #[test]
    fn an_offset_keeps_the_difference_between_start_and_goal() {
        let relabelling = Relabelling::Offset { kinds: 3, home: board(&[0, 0, 0]) };
        let carried = relabelling.carry(&board(&[0, 1, 2]), &board(&[1, 1, 0]), &board(&[0, 2, 2]));
        assert_eq!(carried, board(&[2, 2, 1]));
    }
}
