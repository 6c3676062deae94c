//! Reachability for moves that add to cells: linear algebra modulo the number of values, which
//! need not be prime.
//!
//! Each move adds a fixed vector to the board. One board reaches another exactly if their
//! difference is in the span of those vectors.
//!
//! An *invariant* is a weighted sum of the cells that no move changes. In Lights Out on a row of
//! two cells, each move toggles both, so their sum modulo 2 is an invariant. Two boards are
//! connected exactly if they agree in every invariant.

use fewest_puzzle::{Action, Board, Cell, Tile};
use num_bigint::BigUint;

use crate::elimination::{Modulus, Row};
use crate::reach::explanation::{Argument, Obstacle};

/// All that the moves of a puzzle can add to a board.
pub(super) struct Span {
    modulus: usize,
    /// The size of the span is the product of these.
    factors: Vec<usize>,
    /// A weight for each cell, for enough invariants to generate all. The shortest come first, to
    /// make the simplest explanations.
    invariants: Vec<Row>,
}

impl Span {
    /// Every action must be an [`Action::Advance`].
    pub fn new(actions: &[Action], cells: usize, kinds: usize) -> Self {
        let zero = vec![Tile(0); cells];
        let vectors: Vec<Board> =
            actions.iter().filter_map(|action| action.applied(&zero)).collect();
        let move_count = vectors.len();

        // A row stands for a weighted sum of cells. It lists what each move adds to that sum, and
        // then the weights. At first there is a row for each single cell.
        let mut rows = Vec::new();
        for cell in 0..cells {
            let mut row: Row = vectors.iter().map(|vector| vector[cell].0).collect();
            row.resize(move_count + cells, 0);
            row[move_count + cell] = 1;
            rows.push(row);
        }

        // A matrix's rows span as many vectors as its columns do, and the columns are the moves.
        let modulus = Modulus::new(kinds);
        let pivots = (0..move_count).filter_map(|column| modulus.clear_column(&mut rows, column));
        let factors = pivots.map(|pivot| kinds / pivot.entry()).collect();

        // No move adds anything to the sums that are left.
        let mut invariants: Vec<Row> = rows.iter().map(|row| row[move_count..].to_vec()).collect();
        invariants.retain(|weights| term_count(weights) > 0);
        invariants.sort_by_key(|weights| term_count(weights));
        Self { modulus: kinds, factors, invariants }
    }

    pub fn argument(&self) -> Argument {
        Argument::Linear { modulus: self.modulus, factors: self.factors.clone() }
    }

    /// How many vectors the span holds, which is how many boards any one board reaches.
    pub fn size(&self) -> BigUint {
        self.factors.iter().copied().map(BigUint::from).product()
    }

    /// `Ok` if `start` reaches `goal`, and otherwise an invariant in which they differ.
    pub fn judge(&self, start: &[Tile], goal: &[Tile]) -> Result<(), Obstacle> {
        for weights in &self.invariants {
            if self.weighted_sum(weights, start) != self.weighted_sum(weights, goal) {
                let terms = (0..weights.len()).filter(|&cell| weights[cell] != 0);
                return Err(Obstacle::Sum {
                    weights: terms
                        .map(|cell| (Cell::at(cell), usize::from(weights[cell])))
                        .collect(),
                    modulus: self.modulus,
                });
            }
        }
        Ok(())
    }

    fn weighted_sum(&self, weights: &[u8], board: &[Tile]) -> usize {
        let terms =
            weights.iter().zip(board).map(|(&weight, tile)| usize::from(weight) * tile.index());
        terms.sum::<usize>() % self.modulus
    }
}

/// How many weights are not zero.
fn term_count(weights: &[u8]) -> usize {
    weights.iter().filter(|&&weight| weight != 0).count()
}
