//! What one move does to a board.

use crate::{Board, Cell, Tile};

/// The effect of a move. Each can be undone, though the puzzle may not offer the undoing.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    /// Each cell receives the tile of the listed cell.
    Permute(Vec<Cell>),
    /// One tile, the only one of its kind, swaps places with another.
    Slide {
        /// The tile that moves.
        blank: Tile,
        /// Where it goes from each cell, if the move is possible there.
        target: Vec<Option<Cell>>,
    },
    /// Each cell steps through the cycle of kinds.
    Advance {
        /// How far each cell steps.
        steps: Vec<u8>,
        /// The length of the cycle.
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
                let Some((from, to)) = slide_ends(*blank, target, before) else { return false };
                after.copy_from_slice(before);
                after.swap(from, to);
            }
            Self::Advance { steps, kinds } => {
                for ((tile, old), &step) in after.iter_mut().zip(before).zip(steps) {
                    let sum = old.index() + usize::from(step);
                    *tile = Tile(if sum >= *kinds { sum - kinds } else { sum } as u8);
                }
            }
        }
        true
    }

    /// The board after the move, if it is possible.
    pub fn applied(&self, before: &[Tile]) -> Option<Board> {
        let mut after = Board::from(before);
        self.apply(before, &mut after).then_some(after)
    }

    /// The cell that each cell's tile comes from, if the move rearranges this board.
    pub fn sources(&self, board: &[Tile]) -> Option<Vec<Cell>> {
        match self {
            Self::Permute(sources) => Some(sources.clone()),
            Self::Slide { blank, target } => {
                let (from, to) = slide_ends(*blank, target, board)?;
                let mut sources: Vec<_> = (0..board.len()).map(Cell::at).collect();
                sources.swap(from, to);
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
                let back = |&step: &u8| ((kinds - usize::from(step)) % kinds) as u8;
                Self::Advance { steps: steps.iter().map(back).collect(), kinds: *kinds }
            }
        }
    }

    /// The tile that this action slides, if it is a slide.
    pub fn blank(&self) -> Option<Tile> {
        match self {
            Self::Slide { blank, .. } => Some(*blank),
            _ => None,
        }
    }

    /// Whether it changes tiles where they stand, instead of moving them.
    pub fn is_advance(&self) -> bool {
        matches!(self, Self::Advance { .. })
    }
}

#[inline]
fn slide_ends(blank: Tile, target: &[Option<Cell>], board: &[Tile]) -> Option<(usize, usize)> {
    let from = board.iter().position(|&tile| tile == blank)?;
    Some((from, target[from]?.index()))
}
