//! Answering cases without a table at hand: from both ends while that is cheaper than a table,
//! then by a table if one fits, and last by IDA*.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use fewest_puzzle::{Board, Ends};
use rayon::prelude::*;

use super::{Anchor, Query, Route, Solver, locked};
use crate::bidirectional::Finding;
use crate::board_set::BoardSet;
use crate::deepening::Guide;
use crate::{Method, Progress, SearchError};

/// Past this many reachable boards most cases are out of reach, so each gets only a short try.
const VAST: u64 = 1 << 50;
/// Boards for a search from both ends: ordinarily, on a vast puzzle, and where IDA* is strong.
const MEETING_BOARDS: [u64; 3] = [1 << 24, 1 << 20, 1 << 11];
/// Boards for IDA* on a vast puzzle.
const SHORT_DEEPENING: u64 = 1 << 26;
/// Pattern databases are kept for this many goals, if each can be given this much memory.
const MAX_GUIDES: u64 = 64;
const GUIDE_BYTES: u64 = 192 << 20;
const NANOSECONDS_PER_BOARD: u64 = 200;

impl Solver {
    fn is_vast(&self) -> bool {
        let reachable = || self.reach().count(self.puzzle.origins());
        self.puzzle.boards() > VAST.into() && reachable().is_none_or(|count| count > VAST.into())
    }

    fn ends<'a>(&'a self, anchor: &'a Anchor, board: &'a Board) -> (&'a Board, &'a [Board]) {
        match (anchor, &self.puzzle.ends) {
            (Anchor::Goal(goal), _) => (board, std::slice::from_ref(goal)),
            (Anchor::Home, Ends::Start(start)) => (start, std::slice::from_ref(board)),
            (Anchor::Home, _) => (board, self.puzzle.origins()),
        }
    }

    fn route(&self, finding: Finding, want: Query) -> Result<Option<Route>, u32> {
        match finding {
            Finding::Path(path) => {
                let moves = if want.moves { self.named(&path) } else { Vec::new() };
                Ok(Some(Route { distance: path.len() as u32, moves }))
            }
            Finding::None => Ok(None),
            Finding::GaveUp(searched) => Err(searched),
        }
    }

    pub(super) fn search_each(
        &self,
        groups: &[&(&Anchor, Vec<&Board>)],
        want: Query,
    ) -> Result<Vec<Vec<Option<Route>>>, SearchError> {
        if groups.is_empty() {
            return Ok(Vec::new());
        }
        let (method, horizon) = (self.options.method, want.horizon.unwrap_or(u32::MAX));
        let table_work = self.table_work().ok().filter(|_| method == Method::Auto);
        let (additive, vast) = (Guide::is_additive(&self.puzzle), self.is_vast());
        let per_board = BoardSet::bytes_per_board(self.puzzle.shape.cells());
        let total: usize = groups.iter().map(|(_, boards)| boards.len()).sum();
        let at_once = rayon::current_num_threads().min(total).max(1) as u64;
        let affordable = self.options.max_memory / per_board / at_once;
        let budget = |cases: usize| match (method, table_work) {
            (Method::Bidirectional, _) => u64::from(u32::MAX - 1),
            (Method::Deepening, _) => 0,
            (_, Some(work)) if !additive => {
                (work / NANOSECONDS_PER_BOARD / cases as u64).min(MEETING_BOARDS[0])
            }
            _ if additive => MEETING_BOARDS[2],
            _ => MEETING_BOARDS[usize::from(vast)],
        };
        self.make_room(budget(1).min(affordable) * per_board * at_once);
        let (reach, done) = (self.reach(), AtomicUsize::new(0));
        let count_one = || {
            (self.options.progress)(Progress::Cases { done: done.fetch_add(1, Relaxed) + 1, total })
        };
        let last_resort =
            table_work.is_none() && (method == Method::Bidirectional || (vast && !additive));
        let search_group = |(anchor, boards): &&(&Anchor, Vec<&Board>)| {
            let budget = budget(boards.len()).min(affordable) as usize;
            // One failure means a table or a refusal, and either settles the other cases too.
            let abandoned = AtomicBool::new(false);
            let search = |board: &&Board| {
                let (start, goals) = self.ends(anchor, board);
                let finding = match reach.connects(start, goals) {
                    Some(false) => Finding::None,
                    _ if abandoned.load(Relaxed) => Finding::GaveUp(0),
                    _ => self.moves.meet(start, goals, horizon, budget),
                };
                let route = self.route(finding, want).inspect(|_| count_one());
                abandoned.fetch_or(
                    route.is_err() && (last_resort || (table_work.is_some() && !additive)),
                    Relaxed,
                );
                route
            };
            boards.par_iter().map(search).collect::<Vec<_>>()
        };
        let tried: Vec<_> = groups.par_iter().map(search_group).collect();

        let mut answers = Vec::new();
        for ((anchor, boards), mut routes) in groups.iter().copied().zip(tried) {
            let open: Vec<_> = (0..boards.len()).filter(|&at| routes[at].is_err()).collect();
            if let Some(&searched) = routes.iter().filter_map(|route| route.as_ref().err()).max() {
                let left: Vec<_> = open.iter().map(|&at| boards[at]).collect();
                let found = match table_work.map(|_| self.look_up(anchor, &left, want)) {
                    Some(Ok(found)) => found,
                    _ if last_resort || (vast && !additive) => return Err(self.too_hard(searched)),
                    _ => self.deepen(anchor, &left, want, searched, &count_one)?,
                };
                open.iter().zip(found).for_each(|(&at, route)| routes[at] = Ok(route));
            }
            answers.push(routes.into_iter().flatten().collect());
        }
        Ok(answers)
    }

    fn too_hard(&self, searched: u32) -> SearchError {
        SearchError::TooHard { boards: self.puzzle.boards(), searched }
    }

    fn deepen(
        &self,
        anchor: &Anchor,
        boards: &[&Board],
        want: Query,
        searched: u32,
        count_one: &(dyn Fn() + Sync),
    ) -> Result<Vec<Option<Route>>, SearchError> {
        let mut by_goals = BTreeMap::<Cow<[Board]>, Vec<_>>::new();
        for (index, board) in boards.iter().enumerate() {
            let (start, goals) = self.ends(anchor, board);
            // Without a proof that a solution exists, or a horizon, IDA* might never end.
            if want.horizon.is_none() && self.reach().connects(start, goals).is_none() {
                return match self.cost() {
                    Ok(_) if self.options.method == Method::Deepening => {
                        self.look_up(anchor, boards, want)
                    }
                    cost => Err(cost.err().unwrap_or_else(|| self.too_hard(searched))),
                };
            }
            if matches!((anchor, &self.puzzle.ends), (Anchor::Home, Ends::Start(_))) {
                let goal = self.relabelling.canonical(board);
                let start = self.relabelling.carry(start, board, &goal);
                by_goals.entry(vec![goal].into()).or_default().push((index, start));
            } else {
                by_goals.entry(goals.into()).or_default().push((index, start.clone()));
            }
        }
        let budget = if self.is_vast() { SHORT_DEEPENING } else { u64::MAX };
        let mut routes = vec![None; boards.len()];
        for (goals, members) in by_goals {
            let guide = self.guide(&goals)?;
            let search = |(_, start): &(usize, Board)| {
                let finding =
                    guide.search(&self.moves, start, want.horizon.unwrap_or(u32::MAX), budget);
                count_one();
                self.route(finding, want).map_err(|searched| self.too_hard(searched))
            };
            let found: Vec<_> =
                members.par_iter().with_max_len(1).map(search).collect::<Result<_, _>>()?;
            members.iter().zip(found).for_each(|((index, _), route)| routes[*index] = route);
        }
        Ok(routes)
    }

    fn guide(&self, goals: &[Board]) -> Result<Arc<Guide>, SearchError> {
        if let Some(guide) = locked(&self.guides).get(goals) {
            return Ok(guide.clone());
        }
        (self.options.progress)(Progress::Patterns);
        if locked(&self.guides).len() as u64
            >= (self.options.max_memory / GUIDE_BYTES).min(MAX_GUIDES)
        {
            locked(&self.guides).clear();
        }
        let guide = Arc::new(Guide::new(&self.puzzle, &self.moves, goals, &self.options)?);
        locked(&self.guides).insert(goals.to_vec(), guide.clone());
        Ok(guide)
    }
}
