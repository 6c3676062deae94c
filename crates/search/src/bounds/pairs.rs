//! The bound from neighbouring pairs of tiles that are not neighbours in the goal.
//!
//! Flipping pancakes parts only one pair: the two on either side of the spatula. So a stack needs at
//! least a flip for each pair that is wrong. Reversing a segment parts two, and moving a block three.
//! What counts as neighbours is a [`Neighbourhood`], and the moves show which one serves best.

use fewest_puzzle::{Cell, Shape, Tile};

use crate::bounds::measure::{Counter, Measure};
use crate::bounds::steps::{Step, Steps, Transfer};

type Pair = [Cell; 2];

/// Which cells are neighbours.
pub(super) struct Neighbourhood {
    pairs: Vec<Pair>,
    /// Whether it matters which tile of a pair comes first.
    is_ordered: bool,
    /// The cells next to a wall that never moves, such as the plate under the pancakes. Their pair
    /// with the wall is wrong unless they hold the goal's tile.
    ends: Vec<Cell>,
}

impl Neighbourhood {
    /// All that are worth trying: a line with a wall at either end or none, a ring, and for a board
    /// of several rows, the grid with and without wrapping round.
    pub fn all(shape: Shape) -> Vec<Self> {
        let cells = shape.cells();
        let (first, last) = (Cell::at(0), Cell::at(cells - 1));
        let one_row = Shape { rows: 1, columns: cells };
        let mut forms = Vec::new();
        for ends in [vec![], vec![first], vec![last], vec![first, last]] {
            forms.push((grid_pairs(one_row, false), ends));
        }
        forms.push((grid_pairs(one_row, true), Vec::new()));
        if shape.rows > 1 && shape.columns > 1 {
            forms.extend([false, true].map(|wraps| (grid_pairs(shape, wraps), Vec::new())));
        }
        let mut all = Vec::new();
        for (pairs, ends) in forms {
            all.push(Self { pairs: pairs.clone(), is_ordered: false, ends: ends.clone() });
            all.push(Self { pairs, is_ordered: true, ends });
        }
        all
    }

    /// The form in which a pair is compared with others.
    fn key(&self, [first, second]: Pair) -> Pair {
        if self.is_ordered || first < second { [first, second] } else { [second, first] }
    }
}

/// Each cell with the one to its right and the one below.
fn grid_pairs(Shape { rows, columns }: Shape, wraps: bool) -> Vec<Pair> {
    let mut pairs = Vec::new();
    for cell in 0..rows * columns {
        let (row, column) = (cell / columns, cell % columns);
        // Two cells that wrap round would be neighbours twice.
        if column + 1 < columns || (wraps && columns > 2) {
            pairs.push([Cell::at(cell), Cell::at(row * columns + (column + 1) % columns)]);
        }
        if row + 1 < rows || (wraps && rows > 2) {
            pairs.push([Cell::at(cell), Cell::at((row + 1) % rows * columns + column)]);
        }
    }
    pairs
}

/// Counts the wrong pairs of one neighbourhood.
pub(super) struct WrongPairs {
    neighbourhood: Neighbourhood,
    /// What each step does to the pairs.
    effects: Vec<Effect>,
}

struct Effect {
    /// A step joins as many pairs as it parts.
    exchanges: Vec<Exchange>,
    /// The tiles that it brings next to a wall.
    to_ends: Vec<Transfer>,
}

/// Two pairs of tiles, by the cells in which they stand before the step.
struct Exchange {
    parted: Pair,
    joined: Pair,
}

impl WrongPairs {
    pub fn new(neighbourhood: Neighbourhood, steps: &Steps) -> Self {
        let mut pairs_of_cell = vec![Vec::new(); steps.cells];
        for &pair in &neighbourhood.pairs {
            for cell in pair {
                pairs_of_cell[cell.index()].push(neighbourhood.key(pair));
            }
        }
        let effect_of = |step| Effect::new(step, &neighbourhood, &pairs_of_cell);
        Self { effects: steps.all.iter().map(effect_of).collect(), neighbourhood }
    }
}

impl Effect {
    fn new(step: &Step, neighbourhood: &Neighbourhood, pairs_of_cell: &[Vec<Pair>]) -> Self {
        let sources = step.sources(pairs_of_cell.len());
        let changed_cells = step.transfers.iter().map(|transfer| transfer.to.index());
        let mut before: Vec<Pair> =
            changed_cells.flat_map(|cell| &pairs_of_cell[cell]).copied().collect();
        before.sort_unstable();
        before.dedup();
        let source_of = |cell: Cell| sources[cell.index()];
        let mut after: Vec<Pair> =
            before.iter().map(|pair| neighbourhood.key(pair.map(source_of))).collect();
        after.sort_unstable();

        let parted = before.iter().filter(|pair| after.binary_search(pair).is_err());
        let joined = after.iter().filter(|pair| before.binary_search(pair).is_err());
        let to_ends = neighbourhood.ends.iter().map(|&to| Transfer { from: source_of(to), to });
        Self {
            exchanges: parted
                .zip(joined)
                .map(|(&parted, &joined)| Exchange { parted, joined })
                .collect(),
            to_ends: to_ends.filter(|transfer| transfer.from != transfer.to).collect(),
        }
    }
}

impl Measure for WrongPairs {
    fn most_per_move(&self) -> u32 {
        let parted =
            self.effects.iter().map(|effect| effect.exchanges.len() + effect.to_ends.len());
        parted.max().unwrap_or(0) as u32
    }

    fn towards<'a>(&'a self, goal: &[Tile], kinds: usize) -> Box<dyn Counter + 'a> {
        let mut is_wrong = vec![true; kinds * kinds];
        for pair in &self.neighbourhood.pairs {
            let [first, second] = pair.map(|cell| goal[cell.index()].index());
            is_wrong[first * kinds + second] = false;
            if !self.neighbourhood.is_ordered {
                is_wrong[second * kinds + first] = false;
            }
        }
        Box::new(PairCounter { measure: self, goal: goal.to_vec(), kinds, is_wrong })
    }
}

struct PairCounter<'a> {
    measure: &'a WrongPairs,
    goal: Vec<Tile>,
    kinds: usize,
    /// For each two kinds of tile, whether the goal has no such pair.
    is_wrong: Vec<bool>,
}

impl PairCounter<'_> {
    #[inline(always)]
    fn of_pair(&self, board: &[Tile], [first, second]: Pair) -> i32 {
        let (first, second) = (board[first.index()], board[second.index()]);
        i32::from(self.is_wrong[first.index() * self.kinds + second.index()])
    }

    #[inline(always)]
    fn of_end(&self, tile: Tile, end: Cell) -> i32 {
        i32::from(tile != self.goal[end.index()])
    }
}

impl Counter for PairCounter<'_> {
    fn count(&self, board: &[Tile]) -> i32 {
        let Neighbourhood { pairs, ends, .. } = &self.measure.neighbourhood;
        let in_pairs: i32 = pairs.iter().map(|&pair| self.of_pair(board, pair)).sum();
        in_pairs + ends.iter().map(|&end| self.of_end(board[end.index()], end)).sum::<i32>()
    }

    #[inline(always)]
    fn change(&self, board: &[Tile], step: usize) -> i32 {
        let effect = &self.measure.effects[step];
        let mut change = 0;
        for exchange in &effect.exchanges {
            change += self.of_pair(board, exchange.joined) - self.of_pair(board, exchange.parted);
        }
        for &Transfer { from, to } in &effect.to_ends {
            change += self.of_end(board[from.index()], to) - self.of_end(board[to.index()], to);
        }
        change
    }
}
