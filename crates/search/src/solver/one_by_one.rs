//! Answering cases without a table at hand, by the strategy that the [`policy`](super::policy)
//! chooses: from both ends first, then by a table if one fits, and last by IDA*.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use fewest_puzzle::Board;
use fewest_task::Cancelled;
use rayon::prelude::*;

use crate::bidirectional;
use crate::board_set::BoardSet;
use crate::deepening::Heuristic;
use crate::error::SearchError;
use crate::options::{Method, Progress};
use crate::outcome::{Outcome, SearchLimits};
use crate::reach::Reach;
use crate::solver::batch::{Batch, Endpoints, Relabelled};
use crate::solver::look_up::look_up;
use crate::solver::policy::{Facts, LastResort, VAST_BOARDS, choose_strategy};
use crate::solver::query::{Query, Route, Routes};
use crate::solver::resources::Resources;

/// The routes of each of `batches`.
pub(super) fn search_one_by_one(
    resources: &Resources,
    batches: &[&Batch],
    query: Query,
) -> Result<Vec<Routes>, SearchError> {
    if batches.is_empty() {
        return Ok(Vec::new());
    }
    let case_count: usize = batches.iter().map(|batch| batch.boards.len()).sum();
    let searches_at_once = rayon::current_num_threads().min(case_count).max(1) as u64;
    let bytes_per_board = BoardSet::bytes_per_board(resources.puzzle.shape.cells());
    let facts = Facts {
        method: resources.options.method,
        table_nanoseconds: resources.table_cost().ok().map(|cost| cost.nanoseconds),
        is_additive: Heuristic::is_additive(&resources.puzzle),
        is_vast: is_vast(resources),
        affordable_boards: resources.options.max_memory / bytes_per_board / searches_at_once,
    };
    // Cases share a time budget, so a batch of one may hold the most boards. Make room for that.
    let most_boards = choose_strategy(facts, 1).bidirectional_boards;
    resources.make_room(most_boards * bytes_per_board * searches_at_once);

    let searcher = Searcher {
        resources,
        query,
        facts,
        // Every thread asks `reach` which cases are solvable, so it is built before they start.
        reach: resources.reach(),
        case_count,
        cases_done: AtomicUsize::new(0),
    };
    let outcomes = batches
        .par_iter()
        .map(|batch| searcher.search_from_both_ends(batch))
        .collect::<Result<Vec<_>, Cancelled>>()?;
    batches
        .iter()
        .zip(outcomes)
        .map(|(batch, outcomes)| searcher.finish_batch(batch, outcomes))
        .collect()
}

/// Whether more than [`VAST_BOARDS`] boards are reachable, or might be.
fn is_vast(resources: &Resources) -> bool {
    if resources.puzzle.boards() <= VAST_BOARDS.into() {
        return false;
    }
    let reachable = resources.reach().count(resources.puzzle.origins());
    reachable.is_none_or(|count| count > VAST_BOARDS.into())
}

/// What the searches for one list of cases share.
struct Searcher<'a> {
    resources: &'a Resources,
    query: Query,
    facts: Facts,
    reach: &'a Reach,
    case_count: usize,
    cases_done: AtomicUsize,
}

impl Searcher<'_> {
    /// Searches each case of `batch` from both ends, in parallel.
    fn search_from_both_ends(&self, batch: &Batch) -> Result<Vec<Outcome>, Cancelled> {
        let Resources { puzzle, moves, cancel, .. } = self.resources;
        let strategy = choose_strategy(self.facts, batch.boards.len());
        let limits = self.limits(strategy.bidirectional_boards);
        let has_failed = AtomicBool::new(false);
        let outcomes = batch.boards.par_iter().map(|board| {
            cancel.check()?;
            let Endpoints { start, goals } = batch.anchor.endpoints(puzzle, board);
            let outcome = if self.reach.connects(start, goals) == Some(false) {
                Outcome::NoPath
            } else if strategy.stops_at_first_failure && has_failed.load(Relaxed) {
                Outcome::GaveUp { searched: 0 }
            } else {
                bidirectional::search(moves, start, goals, limits, cancel)?
            };
            match outcome {
                Outcome::GaveUp { .. } => has_failed.store(true, Relaxed),
                Outcome::Found(_) | Outcome::NoPath => self.report_case_done(),
            }
            Ok(outcome)
        });
        outcomes.collect()
    }

    /// The routes of `batch`. Cases on which the search from both ends gave up go to other methods.
    fn finish_batch(&self, batch: &Batch, outcomes: Vec<Outcome>) -> Result<Routes, SearchError> {
        let mut routes = vec![None; outcomes.len()];
        let mut hard_indices = Vec::new();
        let mut deepest_searched = 0;
        for (index, outcome) in outcomes.into_iter().enumerate() {
            match outcome {
                Outcome::Found(path) => routes[index] = Some(self.route_of(&path)),
                Outcome::NoPath => {}
                Outcome::GaveUp { searched } => {
                    hard_indices.push(index);
                    deepest_searched = deepest_searched.max(searched);
                }
            }
        }
        if hard_indices.is_empty() {
            return Ok(routes);
        }
        let boards = hard_indices.iter().map(|&index| batch.boards[index]).collect();
        let hard = Batch { anchor: batch.anchor, boards };
        let answers = self.answer_hard_cases(&hard, deepest_searched)?;
        for (index, route) in hard_indices.into_iter().zip(answers) {
            routes[index] = route;
        }
        Ok(routes)
    }

    /// Answers the cases of `hard` by a table, or else by IDA*. If they are too hard, the error
    /// says that one of them needs more than `searched` moves.
    fn answer_hard_cases(&self, hard: &Batch, searched: u32) -> Result<Routes, SearchError> {
        let strategy = choose_strategy(self.facts, hard.boards.len());
        if strategy.tries_table {
            match look_up(self.resources, hard, self.query) {
                Ok(routes) => return Ok(routes),
                Err(SearchError::Cancelled) => return Err(SearchError::Cancelled),
                // The table proved too large or too deep, but IDA* may still succeed.
                Err(_) => {}
            }
        }
        let LastResort::Deepen { max_boards } = strategy.last_resort else {
            return Err(self.too_hard(searched));
        };
        if self.is_deepening_sure_to_end(hard)? {
            return self.deepen(hard, self.limits(max_boards));
        }
        // IDA* might never end, so only a table can help. If none can be built, report why.
        self.resources.table_cost()?;
        // Forcing IDA* skipped the table above, so in that case it has not been tried yet.
        if self.facts.method == Method::Deepening {
            look_up(self.resources, hard, self.query)
        } else {
            Err(self.too_hard(searched))
        }
    }

    /// IDA* never ends on an unsolvable case, so it needs a horizon, or else [`Reach`] must know
    /// of each case whether it is solvable.
    fn is_deepening_sure_to_end(&self, batch: &Batch) -> Result<bool, Cancelled> {
        if self.query.horizon.is_some() {
            return Ok(true);
        }
        for board in &batch.boards {
            self.resources.cancel.check()?;
            let Endpoints { start, goals } = batch.anchor.endpoints(&self.resources.puzzle, board);
            if self.reach.connects(start, goals).is_none() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Answers each case of `batch` by IDA*, in parallel.
    fn deepen(&self, batch: &Batch, limits: SearchLimits) -> Result<Routes, SearchError> {
        let mut routes = vec![None; batch.boards.len()];
        for (goals, group) in self.by_goals(batch) {
            let heuristic = self.resources.heuristic(&goals)?;
            // Cases differ enormously in how long they take, so each is a task of its own.
            let answers = group
                .starts
                .par_iter()
                .with_max_len(1)
                .map(|start| self.deepen_one(&heuristic, start, limits))
                .collect::<Result<Routes, SearchError>>()?;
            for (index, route) in group.case_indices.into_iter().zip(answers) {
                routes[index] = route;
            }
        }
        Ok(routes)
    }

    /// Answers one case by IDA*, or refuses it if the search gives up.
    fn deepen_one(
        &self,
        heuristic: &Heuristic,
        start: &Board,
        limits: SearchLimits,
    ) -> Result<Option<Route>, SearchError> {
        let outcome =
            heuristic.search(&self.resources.moves, start, limits, &self.resources.cancel)?;
        self.report_case_done();
        match outcome {
            Outcome::Found(path) => Ok(Some(self.route_of(&path))),
            Outcome::NoPath => Ok(None),
            Outcome::GaveUp { searched } => Err(self.too_hard(searched)),
        }
    }

    /// Groups cases by their goals, since each set of goals needs a heuristic of its own.
    fn by_goals(&self, batch: &Batch) -> BTreeMap<Vec<Board>, Relabelled> {
        let Resources { puzzle, relabelling, .. } = self.resources;
        let Some(fixed_start) = batch.anchor.fixed_start(puzzle) else {
            let all = Relabelled {
                case_indices: (0..batch.boards.len()).collect(),
                starts: batch.boards.iter().map(|&board| board.clone()).collect(),
            };
            return BTreeMap::from([(batch.anchor.boards(puzzle).to_vec(), all)]);
        };
        // Each case has its own goal, but relabelling makes many of those the same.
        let mut groups: BTreeMap<Vec<Board>, Relabelled> = BTreeMap::new();
        for (index, goal) in batch.boards.iter().enumerate() {
            let canonical_goal = relabelling.canonical(goal);
            let start = relabelling.carry(fixed_start, goal, &canonical_goal);
            let group = groups.entry(vec![canonical_goal]).or_default();
            group.case_indices.push(index);
            group.starts.push(start);
        }
        groups
    }

    fn limits(&self, max_boards: u64) -> SearchLimits {
        const NO_HORIZON: u32 = u32::MAX;
        SearchLimits { horizon: self.query.horizon.unwrap_or(NO_HORIZON), max_boards }
    }

    /// The route for `path`, with its moves only if the query asks for them.
    fn route_of(&self, path: &[usize]) -> Route {
        let moves = if self.query.moves { self.resources.moves.ids_of(path) } else { Vec::new() };
        Route { distance: path.len() as u32, moves }
    }

    fn report_case_done(&self) {
        let done = self.cases_done.fetch_add(1, Relaxed) + 1;
        (self.resources.options.progress)(Progress::Cases { done, total: self.case_count });
    }

    fn too_hard(&self, searched: u32) -> SearchError {
        SearchError::TooHard { boards: self.resources.puzzle.boards(), searched }
    }
}
