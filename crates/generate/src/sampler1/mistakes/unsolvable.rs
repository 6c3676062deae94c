//! Deciding whether a large mistaken puzzle solves cases that the real puzzle cannot.
//!
//! Nothing bounds the length of such a solution, so the question may be too hard. The rules here
//! say when it is given up, so that neither the engine's limits nor the free memory do.

use std::collections::{BTreeMap, HashSet};

use fewest_puzzle::{Board, Case, Ends, Puzzle, TileSet};
use fewest_search::{Query, SearchError, Solver};

use crate::sampler1::algebra::Reachability;
use crate::sampler1::mistakes::meet::meet_in_the_middle;
use crate::sampler1::relabel::Relabelling;
use crate::sampler1::thresholds::{MAX_EXPLORED_BOARDS, TableUse};

/// Past this many reachable boards a puzzle is vast. A case then counts as solved only if a
/// search finds its solution, and not if algebra merely shows that there is one.
const MAX_SEARCHABLE_BOARDS: u64 = 1 << 50;

/// The boards that a search from both ends may hold.
const MEETING_BUDGET: u64 = 1 << 24;
/// The same in a vast puzzle that gets no table.
const VAST_MEETING_BUDGET: u64 = 1 << 20;
/// The same in a plain sliding puzzle that may get a table.
const SLIDING_MEETING_BUDGET: u64 = 1 << 11;
/// A larger board does not count as a plain sliding puzzle.
const MAX_PLAIN_SLIDING_CELLS: usize = 64;

/// For each case, whether the puzzle of `solver` solves it. It is `None` if any case is too hard.
pub(super) fn solvable_within_budget(
    solver: &Solver,
    cases: &[Case],
) -> Result<Option<Vec<bool>>, SearchError> {
    let puzzle = &**solver.puzzle();
    let reachability = Reachability::new(solver);
    let is_vast = is_vast(puzzle, &reachability)?;
    let decider = Decider { solver, puzzle, reachability, is_vast };

    let mut is_solvable = vec![false; cases.len()];
    for (origins, indices) in group_by_table(puzzle, cases) {
        let group: Vec<&Case> = indices.iter().map(|&index| &cases[index]).collect();
        let Some(answers) = decider.decide_group(&origins, &group)? else { return Ok(None) };
        for (index, solvable) in indices.into_iter().zip(answers) {
            is_solvable[index] = solvable;
        }
    }
    Ok(Some(is_solvable))
}

fn is_vast(puzzle: &Puzzle, reachability: &Reachability) -> Result<bool, SearchError> {
    // Only sampler 2 tries mistakes on such a puzzle if it is large, and that trusts algebra.
    let only_adds = puzzle.moves.iter().all(|each_move| each_move.action.is_advance());
    if only_adds || puzzle.boards() <= MAX_SEARCHABLE_BOARDS.into() {
        return Ok(false);
    }
    let reachable = reachability.count(puzzle.origins())?;
    Ok(reachable.is_none_or(|count| count > MAX_SEARCHABLE_BOARDS.into()))
}

/// The indices of the cases, grouped by the origins of the table that would answer them.
fn group_by_table(puzzle: &Puzzle, cases: &[Case]) -> BTreeMap<Vec<Board>, Vec<usize>> {
    let relabelling = Relabelling::of(puzzle);
    let mut groups = BTreeMap::<_, Vec<usize>>::new();
    for (index, case) in cases.iter().enumerate() {
        let origins = match &case.goal {
            Some(goal) => vec![relabelling.canonical(goal)],
            None => puzzle.origins().to_vec(),
        };
        groups.entry(origins).or_default().push(index);
    }
    groups
}

/// Decides cases of one mistaken puzzle.
struct Decider<'a> {
    solver: &'a Solver,
    puzzle: &'a Puzzle,
    reachability: Reachability<'a>,
    is_vast: bool,
}

impl Decider<'_> {
    /// Decides cases that share the table of `origins`: by algebra, by a search from both ends, or
    /// by that table. Gives `None` if none of these does.
    fn decide_group(
        &self,
        origins: &[Board],
        cases: &[&Case],
    ) -> Result<Option<Vec<bool>>, SearchError> {
        let mut answers = Vec::with_capacity(cases.len());
        for case in cases {
            answers.push(self.by_algebra(case)?);
        }
        if answers.contains(&None) {
            let table_use = self.reachability.table_use(origins)?;
            if table_use == TableUse::Always {
                return self.by_engine(cases).map(Some);
            }
            let budget = self.meeting_budget(table_use, cases.len());
            for (answer, case) in answers.iter_mut().zip(cases) {
                if answer.is_none() {
                    *answer = meet_in_the_middle(self.solver, case, budget)?;
                }
                if answer.is_none() {
                    return self.by_explored_table(origins, cases);
                }
            }
        }
        Ok(answers.into_iter().collect())
    }

    fn by_algebra(&self, case: &Case) -> Result<Option<bool>, SearchError> {
        let connects = self.reachability.connects(self.puzzle.start(case), self.puzzle.goals(case));
        match connects? {
            Some(true) if self.is_vast => Ok(None),
            answer => Ok(answer),
        }
    }

    fn by_engine(&self, cases: &[&Case]) -> Result<Vec<bool>, SearchError> {
        let cases: Vec<Case> = cases.iter().copied().cloned().collect();
        let routes = self.solver.solve(&cases, Query::default())?;
        Ok(routes.iter().map(Option::is_some).collect())
    }

    /// Decides the cases if few enough boards reach `origins` for the sampler to use their table.
    fn by_explored_table(
        &self,
        origins: &[Board],
        cases: &[&Case],
    ) -> Result<Option<Vec<bool>>, SearchError> {
        let table = match self.puzzle.ends {
            Ends::Open(_) => self.reachability.table_to(&origins[0])?,
            Ends::Goals(_) | Ends::Start(_) => self.reachability.home_table()?,
        };
        if table.is_none() {
            return Ok(None);
        }
        self.by_engine(cases).map(Some)
    }

    /// The boards that the search for each of `cases` cases may hold.
    fn meeting_budget(&self, table_use: TableUse, cases: usize) -> u64 {
        if table_use == TableUse::Never {
            return if self.is_vast { VAST_MEETING_BUDGET } else { MEETING_BUDGET };
        }
        if is_plain_sliding_puzzle(self.puzzle) {
            return SLIDING_MEETING_BUDGET;
        }
        // Together the searches may take as long as exploring for a table would. Trying a move
        // there is taken to cost two fifths as much as holding a board here.
        let actions: HashSet<_> = self.puzzle.moves.iter().map(|each| &each.action).collect();
        let shared_budget = MAX_EXPLORED_BOARDS * actions.len() as u64 * 2 / 5;
        (shared_budget / cases as u64).min(MEETING_BUDGET)
    }
}

/// Whether all tiles differ and every move slides the same blank, on a board of modest size.
fn is_plain_sliding_puzzle(puzzle: &Puzzle) -> bool {
    let TileSet::Counted(counts) = &puzzle.stock else { return false };
    counts.iter().all(|&count| count == 1)
        && (2..=MAX_PLAIN_SLIDING_CELLS).contains(&puzzle.shape.cells())
        && puzzle.blanks().len() == 1
        && puzzle.moves.iter().all(|each_move| each_move.action.blank().is_some())
}
