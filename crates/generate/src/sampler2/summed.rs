//! Drawing the cases of a puzzle whose moves only add, without a table.
//!
//! The order of such moves does not matter, so any part of a shortest sequence is shortest too. A case
//! at a given distance is therefore a deeper case, on which a random part of its solution has been
//! made. The deeper case is a random one if that will do, and otherwise a *peak*: the end of a climb
//! towards the greatest distance.

use std::collections::HashMap;

use fewest_puzzle::{Action, Board, Case, Ends, MoveId, Puzzle, Tile};
use fewest_search::{Query, SearchError, Solver};
use rayon::prelude::*;

use crate::sampler1::relabel::Relabelling;
use crate::sampler1::stream::Stream;

/// How many climbs are made, unless one is sure to reach the top.
const CLIMBS: usize = 8;
/// A climb takes as many random steps as make this many solutions to go through, within these limits.
const SOLUTIONS_PER_CLIMB: u64 = 1 << 21;
const MIN_CLIMBING_STEPS: u64 = 1 << 6;
const MAX_CLIMBING_STEPS: u64 = 1 << 13;
/// A random step makes from one to this many moves.
const MAX_MOVES_PER_STEP: usize = 3;
/// One in this many steps that lose a move is taken all the same, to get off a lesser peak.
const STEPS_PER_SLIP: usize = 256;
/// A case that comes from a peak then tries this many steps that keep its distance, for variety.
const LEVEL_STEPS: usize = 8;
/// So many random cases show how common each distance is.
const SURVEYED_CASES: usize = 256;

/// The cases of one puzzle that is drawn by algebra.
pub(crate) struct Sums<'a> {
    solver: &'a Solver,
    relabelling: Relabelling,
    /// For each move, what it does to a case's board on the way towards the origins, and away.
    inward: Vec<Action>,
    outward: Vec<Action>,
    /// For each move, some other move that undoes it, as when a wheel turns both ways.
    opposites: Vec<Option<MoveId>>,
    /// Whether each case has only one set of moves to choose from, so that one climb reaches the top.
    is_top_known: bool,
    /// The deepest comes first.
    peaks: Vec<Point>,
    surveyed_distances: Vec<u32>,
}

/// A solvable board, with the first shortest sequence between it and the origins.
#[derive(Clone)]
struct Point {
    board: Board,
    moves: Vec<MoveId>,
}

impl Point {
    fn distance(&self) -> u32 {
        self.moves.len() as u32
    }
}

impl<'a> Sums<'a> {
    /// Climbs to the peaks, which depend on the definition alone.
    pub fn new(solver: &'a Solver, coset_size: u64) -> Result<Self, SearchError> {
        let puzzle = solver.puzzle();
        let actions = puzzle.moves.iter().map(|each_move| &each_move.action);
        let (mut inward, mut outward): (Vec<_>, Vec<_>) =
            actions.map(|action| (action.clone(), action.inverse())).unzip();
        if matches!(puzzle.ends, Ends::Start(_)) {
            std::mem::swap(&mut inward, &mut outward);
        }
        let ids: HashMap<&Action, MoveId> = inward.iter().zip((0..=u16::MAX).map(MoveId)).collect();
        let opposites = std::iter::zip(&inward, &outward)
            .map(|(action, undoing)| ids.get(undoing).copied().filter(|_| action != undoing))
            .collect();
        let mut sums = Self {
            solver,
            relabelling: Relabelling::of(puzzle),
            inward,
            outward,
            opposites,
            is_top_known: coset_size == 1 && puzzle.origins().len() == 1,
            peaks: Vec::new(),
            surveyed_distances: Vec::new(),
        };
        let mut stream = Stream::new(0, "peaks", 0);
        let boards = (0..SURVEYED_CASES).map(|_| sums.random_board(&mut stream)).collect();
        let mut surveyed = sums.locate_all(boards)?;
        sums.surveyed_distances = surveyed.iter().map(Point::distance).collect();

        surveyed.sort_by_key(|point| std::cmp::Reverse(point.distance()));
        let steps = SOLUTIONS_PER_CLIMB / coset_size / puzzle.origins().len() as u64;
        let steps = steps.clamp(MIN_CLIMBING_STEPS, MAX_CLIMBING_STEPS);
        let (climbs, steps) = if sums.is_top_known { (1, 0) } else { (CLIMBS, steps) };
        let climb = |(index, start): (usize, &Point)| {
            sums.climb(start.clone(), steps, &mut Stream::new(0, "climb", index as u64))
        };
        sums.peaks =
            surveyed[..climbs].par_iter().enumerate().map(climb).collect::<Result<_, _>>()?;
        sums.peaks.sort_by_key(|peak| std::cmp::Reverse(peak.distance()));
        Ok(sums)
    }

    fn puzzle(&self) -> &'a Puzzle {
        self.solver.puzzle()
    }

    /// The greatest distance at which cases can be drawn.
    pub fn deepest(&self) -> u32 {
        self.peaks[0].distance()
    }

    /// Whether no case is deeper than [`deepest`](Self::deepest).
    pub fn is_top_known(&self) -> bool {
        self.is_top_known
    }

    /// How many of some random cases lie at `depth`.
    pub fn frequency(&self, depth: u32) -> u64 {
        self.surveyed_distances.iter().filter(|&&distance| distance == depth).count() as u64
    }

    /// An upper bound on the boards at `depth`: the ways to choose the moves that are made or, under
    /// a single top, those that are not.
    pub fn capacity(&self, depth: u32) -> u64 {
        let Some(below_top) = self.deepest().checked_sub(depth) else { return 0 };
        let (move_count, values) = (self.inward.len() as u64, self.puzzle().stock.kinds() as u64);
        let has_single_top =
            self.is_top_known && u64::from(self.deepest()) == move_count * (values - 1);
        let chosen = u64::from(if has_single_top { depth.min(below_top) } else { depth });
        // With more than two values, a move may be chosen again.
        let choices = if values == 2 { move_count } else { move_count + chosen.saturating_sub(1) };
        binomial(choices, chosen).saturating_mul(self.puzzle().origins().len() as u64)
    }

    /// Draws one case at `depth`, or gives `None` if that is past the [`deepest`](Self::deepest).
    pub fn draw(&self, depth: u32, stream: &mut Stream) -> Result<Option<Case>, SearchError> {
        let high_enough = self.peaks.iter().take_while(|peak| peak.distance() >= depth).count();
        if high_enough == 0 {
            return Ok(None);
        }
        let random = self.locate(self.random_board(stream))?;
        let board = if random.distance() >= depth {
            self.descend(random, depth, stream)
        } else {
            let peak = self.mirror(&self.peaks[stream.index(high_enough)], stream)?;
            self.vary(self.descend(peak, depth, stream), depth, stream)?
        };
        let Ends::Open(origin) = &self.puzzle().ends else { return Ok(Some(board.into())) };
        let goal = self.relabelling.disguise(origin, stream);
        Ok(Some(Case { board: self.relabelling.carry(&board, origin, &goal), goal: Some(goal) }))
    }

    /// Makes each move a random number of times on an origin. Each board that this can give from one
    /// origin is equally likely.
    fn random_board(&self, stream: &mut Stream) -> Board {
        let (origins, values) = (self.puzzle().origins(), self.puzzle().stock.kinds());
        let origin = &origins[stream.index(origins.len())];
        let mut sums: Vec<usize> = origin.iter().map(|tile| tile.index()).collect();
        for action in &self.outward {
            let Action::Advance { steps, .. } = action else { unreachable!("every move adds") };
            let times = stream.index(values);
            for (sum, &step) in sums.iter_mut().zip(steps) {
                *sum += times * usize::from(step);
            }
        }
        sums.into_iter().map(|sum| Tile((sum % values) as u8)).collect()
    }

    fn locate_all(&self, boards: Vec<Board>) -> Result<Vec<Point>, SearchError> {
        let cases: Vec<Case> =
            boards.into_iter().map(|board| self.puzzle().case_of(board)).collect();
        let routes = self.solver.solve(&cases, Query { horizon: None, moves: true })?;
        let points = cases.into_iter().zip(routes).map(|(case, route)| Point {
            board: case.board,
            moves: route.expect("the moves that made the board can be retraced").moves,
        });
        Ok(points.collect())
    }

    fn locate(&self, board: Board) -> Result<Point, SearchError> {
        Ok(self.locate_all(vec![board])?.remove(0))
    }

    /// First makes each move in turn as often as leads furthest, and then takes those of `steps`
    /// random steps that lose nothing. Gives the furthest point on the way.
    fn climb(
        &self,
        mut point: Point,
        steps: u64,
        stream: &mut Stream,
    ) -> Result<Point, SearchError> {
        for action in &self.outward {
            let repeats =
                std::iter::successors(action.applied(&point.board), |board| action.applied(board));
            for tried in self.locate_all(repeats.take(self.puzzle().stock.kinds() - 1).collect())? {
                if tried.distance() > point.distance() {
                    point = tried;
                }
            }
        }
        let mut highest = point.clone();
        for _ in 0..steps {
            let tried = self.locate(self.step(&point.board, stream))?;
            let is_excused =
                tried.distance() + 1 == point.distance() && stream.index(STEPS_PER_SLIP) == 0;
            if tried.distance() >= point.distance() || is_excused {
                point = tried;
            }
            if point.distance() > highest.distance() {
                highest = point.clone();
            }
        }
        Ok(highest)
    }

    fn step(&self, board: &Board, stream: &mut Stream) -> Board {
        let mut board = board.clone();
        for _ in 0..=stream.index(MAX_MOVES_PER_STEP) {
            board = made(&self.outward[stream.index(self.outward.len())], &board);
        }
        board
    }

    /// Swaps about half of the peak's moves for their opposites, unless the sequence is then no longer a
    /// shortest one. Otherwise every deep case would turn each wheel the same way.
    fn mirror(&self, peak: &Point, stream: &mut Stream) -> Result<Point, SearchError> {
        if self.opposites.iter().all(Option::is_none) {
            return Ok(peak.clone());
        }
        let swapped_for: Vec<Option<MoveId>> = self
            .opposites
            .iter()
            .map(|opposite| opposite.filter(|_| stream.index(2) == 0))
            .collect();
        let Point { mut board, mut moves } = peak.clone();
        for id in &mut moves {
            let MoveId(index) = *id;
            if let Some(opposite) = swapped_for[usize::from(index)] {
                // The first undoes the move, and the second makes its opposite.
                let inward = &self.inward[usize::from(index)];
                board = made(inward, &made(inward, &board));
                *id = opposite;
            }
        }
        let is_shortest = self.locate(board.clone())?.distance() == peak.distance();
        Ok(if is_shortest { Point { board, moves } } else { peak.clone() })
    }

    /// Makes random moves of the point's sequence, until `depth` are left.
    fn descend(&self, point: Point, depth: u32, stream: &mut Stream) -> Board {
        let Point { mut board, mut moves } = point;
        stream.shuffle(&mut moves);
        for &MoveId(index) in &moves[depth as usize..] {
            board = made(&self.inward[usize::from(index)], &board);
        }
        board
    }

    /// Takes those of a few random steps that end at `depth` again.
    fn vary(
        &self,
        mut board: Board,
        depth: u32,
        stream: &mut Stream,
    ) -> Result<Board, SearchError> {
        // Every case lies below the top or a mirror image of it, so descending is varied enough.
        let steps = if self.is_top_known { 0 } else { LEVEL_STEPS };
        for _ in 0..steps {
            let tried = self.locate(self.step(&board, stream))?;
            if tried.distance() == depth {
                board = tried.board;
            }
        }
        Ok(board)
    }
}

fn made(action: &Action, board: &Board) -> Board {
    action.applied(board).expect("a move that adds is always possible")
}

/// The number of ways to choose `chosen` things out of `total`, or `u64::MAX` if they are more.
fn binomial(total: u64, chosen: u64) -> u64 {
    let Some(left_out) = total.checked_sub(chosen) else { return 0 };
    let mut ways: u64 = 1;
    for taken in 0..chosen.min(left_out) {
        let next = u128::from(ways) * u128::from(total - taken) / u128::from(taken + 1);
        let Ok(next) = u64::try_from(next) else { return u64::MAX };
        ways = next;
    }
    ways
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::sampler2::cosets;
    use crate::testing::{lights_out, reference};

    #[test]
    fn the_climbs_reach_the_known_tops_of_lights_out() {
        for (side, top, is_known) in [(4, 7, false), (5, 15, false), (6, 36, true), (9, 37, false)]
        {
            let reference = reference(&lights_out(side, ""));
            let sums = Sums::new(&reference.solver, cosets::size(&reference.rules.puzzle).unwrap())
                .unwrap();
            assert_eq!((sums.deepest(), sums.is_top_known()), (top, is_known), "{side}");
        }
    }

    #[test]
    fn each_case_lies_at_its_depth_in_a_table_and_no_layer_passes_its_capacity() {
        let ends = [
            "goal = '0 1 0 2'",
            "goal = ['0 1 0 2', '1 1 1 1']",
            "start = '2 0 0 1'",
            "tiles = '0 0 0 0'",
        ];
        let moves = [
            "[{ toggle = [[0, 0], [0, 1]] }]",
            "[{ toggle = 'plus' }, { advance = [0, 3] }]",
            "[{ advance = [0] }, { advance = [0, 0, 0] }, { advance = [1, 1, 2] }]",
        ];
        let mut stream = Stream::new(1, "test", 0);
        for (ends, moves) in ends.into_iter().flat_map(|ends| moves.map(|moves| (ends, moves))) {
            let text = format!(
                "{ends}\nvalues = ['0', '1', '2', '3']\nmoves = {moves}\n[output]\nunreachable = '-1'"
            );
            let (drawing, tabled) = (reference(&text), reference(&text));
            let sums =
                Sums::new(&drawing.solver, cosets::size(&drawing.rules.puzzle).unwrap()).unwrap();
            let table = tabled.solver.table().unwrap();
            assert_eq!(sums.deepest(), table.max_distance(), "{text}");
            for (depth, &size) in (0..).zip(table.layers()) {
                assert!(size <= sums.capacity(depth), "{text}");
                for _ in 0..8 {
                    let case = sums.draw(depth, &mut stream).unwrap().unwrap();
                    let origin = &tabled.rules.puzzle.origins()[0];
                    let board = sums.relabelling.carry(
                        &case.board,
                        case.goal.as_ref().unwrap_or(origin),
                        origin,
                    );
                    assert_eq!(table.distance(&board), Some(depth), "{text}");
                }
            }
            assert_eq!(sums.draw(sums.deepest() + 1, &mut stream).unwrap(), None);
        }
    }

    #[test]
    fn deep_cases_turn_each_wheel_both_ways() {
        let different_cases = |values: u32, depth| {
            let values: Vec<String> = (0..values).map(|value| value.to_string()).collect();
            let moves = "[{ toggle = [[0, 0]], both-ways = true }]";
            let reference =
                reference(&format!("goal = '0 0 0'\nvalues = {values:?}\nmoves = {moves}"));
            let sums = Sums::new(&reference.solver, 1).unwrap();
            let mut stream = Stream::new(1, "test", 0);
            let boards = (0..200).map(|_| sums.draw(depth, &mut stream).unwrap().unwrap().board);
            boards.collect::<HashSet<_>>().len()
        };
        // At the top each wheel shows 3 or 4, and one move below it one of them shows 2 or 5.
        assert_eq!([different_cases(7, 9), different_cases(7, 8)], [8, 24]);
        // The one top has every wheel at 50, and below it one shows 49 or 51.
        assert_eq!([different_cases(100, 150), different_cases(100, 149)], [1, 6]);
    }

    #[test]
    fn binomials_saturate() {
        assert_eq!([binomial(5, 2), binomial(5, 6), binomial(256, 255)], [10, 0, 256]);
        assert_eq!(binomial(256, 128), u64::MAX);
    }
}
