//! Lower bounds on the distance that follow from the moves alone, and take no time to prepare.
//!
//! Each is a [`Measure`]: a count that is 0 at the goal, divided by the most that any one move can
//! take off it. That most is found by looking at every move, so each bound holds for every puzzle whose
//! moves rearrange. It is just useless for most. [`Bounds::new`] tries them all on a few shuffled
//! boards and keeps those that come out highest.
//!
//! | module | counts | at its best with |
//! |---|---|---|
//! | [`pairs`] | neighbours that the goal does not have | reversals, and moves of blocks |
//! | [`travel`] | how far the tiles are from their places | slides, shifts and rotations |
//! | [`inversions`] | pairs in the wrong order | swaps in a row |
//! | [`swaps`] | the swaps that would sort the board | swaps of any two tiles |
//!
//! A [`Tracker`] keeps the counts up to date along a path.

mod inversions;
mod measure;
mod pairs;
mod steps;
mod swaps;
#[cfg(test)]
mod tests;
mod tracker;
mod travel;

use std::hash::BuildHasher;

use fewest_puzzle::{Action, Board, Puzzle, Shape, TileSet};
use foldhash::quality::FixedState;

use inversions::Inversions;
use measure::Measure;
use pairs::{Neighbourhood, WrongPairs};
use steps::Steps;
use swaps::Swaps;
pub(crate) use tracker::{Aim, Tracker};
use travel::Travel;

/// How many shuffled boards the bounds are tried on.
const TRIAL_BOARDS: usize = 8;
/// A bound is dropped if it comes out under this share of the best, as it would seldom decide.
const MIN_SHARE_OF_BEST: f64 = 0.7;

/// The bounds that suit one puzzle.
pub(crate) struct Bounds {
    steps: Steps,
    kinds: usize,
    /// The strongest comes first.
    chosen: Vec<Bound>,
    /// Its count tells whether a path's length is odd, if that can be told.
    parity: Option<Swaps>,
}

/// Measures whose numbers of moves add up, because no move changes two of them.
struct Bound {
    terms: Vec<Term>,
    /// Its mean on the trial boards.
    strength: f64,
}

struct Term {
    measure: Box<dyn Measure>,
    most_per_move: u32,
}

impl Bounds {
    /// Returns `None` if some move adds to cells. `actions` are the puzzle's, in any order.
    pub fn new(puzzle: &Puzzle, actions: &[Action]) -> Option<Self> {
        let (origin, kinds) = (&puzzle.origins()[0], puzzle.stock.kinds());
        let steps = Steps::new(actions, origin.len())?;
        let trials = shuffles_of(origin);
        let has_distinct_tiles = has_distinct_tiles(&puzzle.stock);

        let mut chosen = Vec::new();
        for family in candidates(&steps, puzzle.shape, has_distinct_tiles) {
            let rated = family.into_iter().map(|sum| Bound::rated(sum, origin, kinds, &trials));
            chosen.extend(
                rated.reduce(|best, next| if next.strength > best.strength { next } else { best }),
            );
        }
        chosen.sort_by(|left, right| right.strength.total_cmp(&left.strength));
        let least = MIN_SHARE_OF_BEST * chosen[0].strength;
        chosen.retain(|bound| bound.strength > least);

        let parity = has_distinct_tiles.then(|| Swaps::new(&steps)).filter(Swaps::are_always_odd);
        Some(Self { steps, kinds, chosen, parity })
    }

    /// The mean of the best bound on boards that are shuffled at random.
    pub fn strength(&self) -> f64 {
        self.chosen.first().map_or(0.0, |bound| bound.strength)
    }
}

fn has_distinct_tiles(tile_set: &TileSet) -> bool {
    matches!(tile_set, TileSet::Counted(counts) if counts.iter().all(|&count| count <= 1))
}

/// Measures that may be added up.
type Sum = Vec<Box<dyn Measure>>;

/// Every bound that holds, in families. Those of one family are so alike that one is enough.
fn candidates(steps: &Steps, shape: Shape, has_distinct_tiles: bool) -> Vec<Vec<Sum>> {
    fn alone(measure: impl Measure + 'static) -> Sum {
        vec![Box::new(measure)]
    }

    let neighbourhoods = Neighbourhood::all(shape).into_iter();
    let by_pairs = neighbourhoods.map(|each| alone(WrongPairs::new(each, steps))).collect();

    let mut by_travel = vec![alone(Travel::new(steps, |cell| cell))];
    if shape.rows > 1 && shape.columns > 1 {
        let between_rows = Travel::new(steps, |cell| cell / shape.columns);
        let between_columns = Travel::new(steps, |cell| cell % shape.columns);
        if between_rows.is_independent_of(&between_columns) {
            by_travel.push(vec![Box::new(between_rows), Box::new(between_columns)]);
        } else {
            by_travel.extend([alone(between_rows), alone(between_columns)]);
        }
    }

    let mut families = vec![by_pairs, by_travel, vec![alone(Inversions::new(steps))]];
    if has_distinct_tiles {
        families.push(vec![alone(Swaps::new(steps))]);
    }
    families
}

impl Bound {
    /// The bound that adds up `measures`, rated by how far it puts `trials` from `goal`.
    fn rated(measures: Sum, goal: &Board, kinds: usize, trials: &[Board]) -> Self {
        let mut terms = Vec::new();
        let mut strength = 0.0;
        for measure in measures {
            let most_per_move = measure.most_per_move();
            // A count that no move changes says nothing of the number of moves.
            if most_per_move == 0 {
                continue;
            }
            let total: i32 = {
                let counter = measure.towards(goal, kinds);
                trials.iter().map(|board| counter.count(board)).sum()
            };
            strength += f64::from(total) / f64::from(most_per_move) / trials.len() as f64;
            terms.push(Term { measure, most_per_move });
        }
        Self { terms, strength }
    }
}

/// Some rearrangements of `board` that look random. They decide only how fast a search is.
fn shuffles_of(board: &Board) -> Vec<Board> {
    let shuffle = |trial: usize| {
        let mut cells: Vec<usize> = (0..board.len()).collect();
        cells.sort_by_key(|&cell| FixedState::default().hash_one((trial, cell)));
        cells.into_iter().map(|cell| board[cell]).collect()
    };
    (0..TRIAL_BOARDS).map(shuffle).collect()
}
