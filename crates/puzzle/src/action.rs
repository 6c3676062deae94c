//! One move, and what it does to a board.

use crate::board::{Board, Cell, Tile};

/// A move's index in [`Puzzle::moves`](crate::Puzzle::moves).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MoveId(pub u16);

/// A named action. Every move costs 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move {
    /// What answers and drawings call the move.
    pub name: String,
    /// What the move does to a board.
    pub action: Action,
}

/// The effect of a move.
///
/// Every action has an [`inverse`](Self::inverse), though a puzzle need not offer it as a move.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    /// Rearranges the tiles: cell `i` receives the tile of the `i`th cell listed.
    Permute(Vec<Cell>),
    /// Swaps the blank, which is the only tile of its kind, with another tile.
    Slide {
        /// The tile that moves.
        blank: Tile,
        /// For each cell, where the blank goes from there, or `None` if it cannot make this move.
        target: Vec<Option<Cell>>,
    },
    /// Changes tiles where they stand, by adding to their kinds' numbers.
    Advance {
        /// What is added in each cell. Each step is less than `kinds`.
        steps: Vec<u8>,
        /// The number of kinds, which is the modulus of the addition.
        kinds: usize,
    },
}

impl Action {
    /// Writes the board after the move to `after`. Returns false if the move is not possible.
    #[inline]
    pub fn apply(&self, before: &[Tile], after: &mut [Tile]) -> bool {
        match self {
            Self::Permute(sources) => {
                for (tile, source) in after.iter_mut().zip(sources) {
                    *tile = before[source.index()];
                }
            }
            Self::Slide { blank, target } => {
                let Some(swap) = BlankSwap::find(*blank, target, before) else { return false };
                after.copy_from_slice(before);
                after.swap(swap.from, swap.to);
            }
            Self::Advance { steps, kinds } => {
                let kinds = *kinds as u16;
                for ((tile, old_tile), &step) in after.iter_mut().zip(before).zip(steps) {
                    // The sum is below twice the modulus, so no slow division is needed.
                    let sum = u16::from(old_tile.0) + u16::from(step);
                    *tile = Tile(if sum >= kinds { sum - kinds } else { sum } as u8);
                }
            }
        }
        true
    }

    /// The board after the move, or `None` if the move is not possible.
    pub fn applied(&self, before: &[Tile]) -> Option<Board> {
        let mut after = Board::from(before);
        self.apply(before, &mut after).then_some(after)
    }

    /// For each cell, the cell that its tile comes from when the move is made on `board`.
    ///
    /// Returns `None` if the move is not possible there, or does not rearrange tiles.
    pub fn sources(&self, board: &[Tile]) -> Option<Vec<Cell>> {
        match self {
            Self::Permute(sources) => Some(sources.clone()),
            Self::Slide { blank, target } => {
                let swap = BlankSwap::find(*blank, target, board)?;
                let mut sources: Vec<Cell> = (0..board.len()).map(Cell::at).collect();
                sources.swap(swap.from, swap.to);
                Some(sources)
            }
            Self::Advance { .. } => None,
        }
    }

    /// The action that undoes this one.
    pub fn inverse(&self) -> Self {
        match self {
            Self::Permute(sources) => {
                let mut inverse = sources.clone();
                for (cell, source) in sources.iter().enumerate() {
                    inverse[source.index()] = Cell::at(cell);
                }
                Self::Permute(inverse)
            }
            Self::Slide { blank, target } => {
                let mut inverse = vec![None; target.len()];
                for (from, to) in target.iter().enumerate() {
                    if let Some(to) = to {
                        inverse[to.index()] = Some(Cell::at(from));
                    }
                }
                Self::Slide { blank: *blank, target: inverse }
            }
            Self::Advance { steps, kinds } => {
                let negated = steps.iter().map(|&step| ((kinds - usize::from(step)) % kinds) as u8);
                Self::Advance { steps: negated.collect(), kinds: *kinds }
            }
        }
    }

    /// The tile that this action slides, or `None` if it is not a slide.
    pub fn blank(&self) -> Option<Tile> {
        match self {
            Self::Slide { blank, .. } => Some(*blank),
            Self::Permute(_) | Self::Advance { .. } => None,
        }
    }

    /// Whether the action changes tiles where they stand, instead of moving them.
    pub fn is_advance(&self) -> bool {
        matches!(self, Self::Advance { .. })
    }
}

/// The two cells that a slide exchanges on one particular board.
struct BlankSwap {
    /// The blank's cell before the move.
    from: usize,
    /// The blank's cell after the move.
    to: usize,
}

impl BlankSwap {
    /// Returns `None` if the board has no such blank, or the blank has no target from its cell.
    #[inline]
    fn find(blank: Tile, target: &[Option<Cell>], board: &[Tile]) -> Option<Self> {
        let from = board.iter().position(|&tile| tile == blank)?;
        let to = target[from]?.index();
        Some(Self { from, to })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::board_of;

    fn rotate_left() -> Action {
        Action::Permute(vec![Cell(1), Cell(2), Cell(0)])
    }

    fn slide_right() -> Action {
        Action::Slide { blank: Tile(0), target: vec![Some(Cell(1)), Some(Cell(2)), None] }
    }

    fn add_modulo_three() -> Action {
        Action::Advance { steps: vec![0, 1, 2], kinds: 3 }
    }

    #[test]
    fn a_permutation_lists_where_tiles_come_from() {
        assert_eq!(rotate_left().applied(&board_of(&[7, 8, 9])), Some(board_of(&[8, 9, 7])));
    }

    #[test]
    fn a_slide_needs_its_blank_and_a_target() {
        assert_eq!(slide_right().applied(&board_of(&[1, 0, 2])), Some(board_of(&[1, 2, 0])));
        assert_eq!(slide_right().applied(&board_of(&[1, 2, 0])), None);
        assert_eq!(slide_right().applied(&board_of(&[1, 2, 3])), None);
    }

    #[test]
    fn an_advance_wraps_round_the_kinds() {
        assert_eq!(add_modulo_three().applied(&board_of(&[2, 2, 2])), Some(board_of(&[2, 0, 1])));
        let widest = Action::Advance { steps: vec![255], kinds: 256 };
        assert_eq!(widest.applied(&board_of(&[255])), Some(board_of(&[254])));
    }

    #[test]
    fn the_inverse_undoes_each_action() {
        let before = board_of(&[1, 0, 2]);
        for action in [rotate_left(), slide_right(), add_modulo_three()] {
            let after = action.applied(&before).unwrap();
            assert_ne!(after, before);
            assert_eq!(action.inverse().applied(&after).unwrap(), before);
            assert_eq!(action.inverse().inverse(), action);
        }
    }

    #[test]
    fn only_possible_rearrangements_have_sources() {
        let board = board_of(&[1, 0, 2]);
        assert_eq!(rotate_left().sources(&board), Some(vec![Cell(1), Cell(2), Cell(0)]));
        assert_eq!(slide_right().sources(&board), Some(vec![Cell(0), Cell(2), Cell(1)]));
        assert_eq!(slide_right().sources(&board_of(&[1, 2, 0])), None);
        assert_eq!(add_modulo_three().sources(&board), None);
    }
}
