//! Searching open cases side by side, until all are answered or an investment falls due.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use fewest_puzzle::Board;
use rayon::prelude::*;

use crate::board_set::BoardSet;
use crate::bounds::Aim;
use crate::deepening::{Databases, Heuristic};
use crate::error::SearchError;
use crate::moves::Path;
use crate::options::{Method, Progress};
use crate::outcome::Outcome;
use crate::solver::policy::{
    Prospect, Sample, Search, Spending, first_turn, should_invest, should_refuse,
};
use crate::solver::race::{NextStride, Race};
use crate::solver::resources::Resources;

/// A case that has taken this long reports the bound that has been proved.
const HARD_CASE_NANOSECONDS: u64 = 50_000_000;
/// A search from both ends numbers its boards with a `u32`.
const MAX_BOARDS: u64 = u32::MAX as u64 - 1;

/// A case, and how far it has come.
pub(super) struct OpenCase<'a> {
    /// Its position in its batch.
    pub index: usize,
    pub start: &'a Board,
    pub state: State,
}

pub(super) enum State {
    Untouched,
    Paused(Box<Race>),
    /// It has this first shortest path, or none within the horizon.
    Answered(Option<Path>),
}

/// Counts the answered cases of one call, for reports.
pub(super) struct Tally {
    done: AtomicUsize,
    total: usize,
}

impl Tally {
    pub fn new(total: usize) -> Self {
        Self { done: AtomicUsize::new(0), total }
    }

    pub fn report_case_done(&self, resources: &Resources) {
        let done = self.done.fetch_add(1, Relaxed) + 1;
        (resources.options.progress)(Progress::Cases { done, total: self.total });
    }

    fn report_bound(&self, resources: &Resources, at_least: u32) {
        let (done, total) = (self.done.load(Relaxed), self.total);
        (resources.options.progress)(Progress::Bound { at_least, done, total });
    }
}

/// One round of searching, for cases that have the same goals.
pub(super) struct Round<'a> {
    pub resources: &'a Resources,
    pub tally: &'a Tally,
    pub goals: &'a [Board],
    pub databases: Option<&'a Databases>,
    pub horizon: Option<u32>,
    /// How long the searches may take. With `None` there is nothing to invest in, and a case that
    /// would take too long is refused.
    pub allowance: Option<u64>,
    /// How many searches may hold boards at the same time, in this round and in others.
    pub searches_at_once: usize,
}

/// What the threads of a round share.
struct Shared {
    spending: Mutex<Spending>,
    is_over: AtomicBool,
    /// Whether algebra may be asked which cases are solvable.
    is_surveyed: bool,
    /// The most boards for one search from both ends.
    max_boards: u64,
}

impl Shared {
    fn spending(&self) -> MutexGuard<'_, Spending> {
        self.spending.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Round<'_> {
    /// Searches `cases`, none of which may be answered yet, and returns the time that it took.
    ///
    /// Only the cases that are in hand when the round ends keep their boards, so memory holds no more
    /// searches than there are threads.
    pub fn run(&self, cases: &mut [OpenCase]) -> Result<u64, SearchError> {
        let spending = Spending { cases_open: cases.len(), ..Spending::default() };
        let shared = Shared {
            spending: Mutex::new(spending),
            is_over: AtomicBool::new(false),
            is_surveyed: self.resources.is_surveyed(),
            max_boards: (self.resources.shelf.available() / self.bytes_per_board()).min(MAX_BOARDS),
        };
        if let Some(allowance) = self.allowance.filter(|_| cases.len() > self.searches_at_once) {
            self.give_turns(cases, &shared, first_turn(allowance, cases.len()))?;
            shared.spending().sample = Sample::default();
        }
        self.give_turns(cases, &shared, u64::MAX)?;
        Ok(shared.spending().nanoseconds)
    }

    /// Searches each open case in order, for at most `turn` nanoseconds.
    fn give_turns(
        &self,
        cases: &mut [OpenCase],
        shared: &Shared,
        turn: u64,
    ) -> Result<(), SearchError> {
        let threads = rayon::current_num_threads().min(shared.spending().cases_open);
        let queue =
            Mutex::new(cases.iter_mut().filter(|case| !matches!(case.state, State::Answered(_))));
        let next_case = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
        let work = |_| {
            self.work(shared, turn, next_case).inspect_err(|_| shared.is_over.store(true, Relaxed))
        };
        match threads {
            _ if shared.is_over.load(Relaxed) => Ok(()),
            1 => work(0),
            _ => (0..threads).into_par_iter().try_for_each(work),
        }
    }

    /// The memory that is needed if each of the searches at once holds one board.
    fn bytes_per_board(&self) -> u64 {
        BoardSet::bytes_per_board(self.goals[0].len()) * self.searches_at_once as u64
    }

    /// One thread's share of the round.
    fn work<'c, 'b: 'c>(
        &self,
        shared: &Shared,
        turn: u64,
        next_case: impl Fn() -> Option<&'c mut OpenCase<'b>>,
    ) -> Result<(), SearchError> {
        let Resources { moves, successors, options, .. } = self.resources;
        let bounds = (options.method != Method::Bidirectional).then(|| self.resources.bounds());
        let aim = bounds.flatten().and_then(|bounds| Aim::new(bounds, self.goals));
        let strength = if aim.is_some() { self.resources.bounds_strength() } else { 0.0 };
        let databases = self.databases.filter(|databases| databases.are_worth_reading(strength));
        let goals = self.goals;
        let heuristic =
            Heuristic { goals, actions: &moves.forward, successors, aim: aim.as_ref(), databases };
        while !shared.is_over.load(Relaxed)
            && let Some(case) = next_case()
        {
            self.resources.cancel.check()?;
            let race = match std::mem::replace(&mut case.state, State::Untouched) {
                State::Paused(race) => race,
                _ => Box::new(Race::new(options.method, moves, case.start, goals)),
            };
            let mut runner =
                Runner { round: self, shared, heuristic, start: case.start, race, spent: 0 };
            case.state = match runner.run(turn)? {
                Ended::Paused => {
                    shared.is_over.store(true, Relaxed);
                    State::Paused(runner.race)
                }
                Ended::SetAside => {
                    shared.spending().sample.add(runner.spent);
                    runner.race.forget_boards(moves, case.start, goals);
                    State::Paused(runner.race)
                }
                Ended::Answered(path) => {
                    runner.count_as_done();
                    State::Answered(path)
                }
            };
        }
        Ok(())
    }
}

/// Why a case's searches have stopped.
enum Ended {
    Answered(Option<Path>),
    /// Its turn is over, and the round goes on.
    SetAside,
    /// The round is over.
    Paused,
}

/// One case's part in a round.
struct Runner<'a> {
    round: &'a Round<'a>,
    shared: &'a Shared,
    heuristic: Heuristic<'a>,
    start: &'a Board,
    race: Box<Race>,
    /// The time that it has taken in this turn.
    spent: u64,
}

impl Runner<'_> {
    fn run(&mut self, turn: u64) -> Result<Ended, SearchError> {
        let Round { resources, goals, horizon, .. } = *self.round;
        if goals.contains(self.start) {
            return Ok(Ended::Answered(Some(Vec::new())));
        }
        let is_solvable = if self.shared.is_surveyed {
            resources.reach().connects(self.start, goals)
        } else {
            None
        };
        if is_solvable == Some(false) || !self.race.adopt(self.heuristic, self.start) {
            return Ok(Ended::Answered(None));
        }
        // Before the survey, the allowance for it ends any search soon.
        let is_sure_to_end = horizon.is_some() || is_solvable.is_some() || !self.shared.is_surveyed;
        if !is_sure_to_end && resources.options.method == Method::Deepening {
            self.race.drop_deepening();
        }
        while horizon.is_none_or(|horizon| self.race.least_length() <= horizon) {
            resources.cancel.check()?;
            if self.spent >= turn {
                return Ok(Ended::SetAside);
            }
            let next = self.race.next_stride(self.shared.max_boards, is_sure_to_end);
            let Some(next) = next.filter(|&next| self.may_take(next, is_sure_to_end)) else {
                return self.pause_or_refuse();
            };
            match self.take(next)? {
                Outcome::Found(path) => return Ok(Ended::Answered(Some(path))),
                Outcome::NoPath => break,
                Outcome::Open | Outcome::Full => {}
            }
        }
        Ok(Ended::Answered(None))
    }

    fn may_take(&self, next: NextStride, is_sure_to_end: bool) -> bool {
        let Round { resources, horizon, allowance, .. } = *self.round;
        if self.shared.is_over.load(Relaxed) {
            return false;
        }
        if let Some(allowance) = allowance {
            return !should_invest(allowance, *self.shared.spending(), next.nanoseconds);
        }
        // A method that was asked for goes on for as long as it can.
        if resources.options.method != Method::Auto {
            return true;
        }
        let (size, horizon) = (resources.size(), horizon.unwrap_or(u32::MAX));
        let prospect = Prospect {
            is_vast: size.is_vast,
            is_sure_to_end: is_sure_to_end || next.search == Search::Bidirectional,
            likely_nanoseconds: self.race.likely_nanoseconds(
                size.bits,
                horizon,
                self.shared.max_boards,
            ),
        };
        let nanoseconds = self.race.nanoseconds().saturating_add(next.nanoseconds);
        nanoseconds <= resources.patience && !should_refuse(prospect, nanoseconds)
    }

    fn pause_or_refuse(&self) -> Result<Ended, SearchError> {
        if self.round.allowance.is_some() || self.shared.is_over.load(Relaxed) {
            return Ok(Ended::Paused);
        }
        let boards = self.round.resources.puzzle.boards();
        Err(SearchError::TooHard { boards, searched: self.race.least_length() - 1 })
    }

    fn take(&mut self, next: NextStride) -> Result<Outcome, SearchError> {
        let resources = self.round.resources;
        let stride = match next.search {
            Search::Deepening => self.race.deepen(self.heuristic, self.start),
            Search::Bidirectional => {
                let boards = self.race.boards_after_layer().min(self.shared.max_boards);
                resources.shelf.make_room(boards * self.round.bytes_per_board());
                self.race.grow(&resources.moves, self.shared.max_boards, &resources.cancel)?
            }
        };
        self.spent += stride.nanoseconds;
        self.shared.spending().nanoseconds += stride.nanoseconds;
        if self.race.nanoseconds() >= HARD_CASE_NANOSECONDS {
            self.round.tally.report_bound(resources, self.race.least_length());
        }
        Ok(stride.outcome)
    }

    fn count_as_done(&self) {
        let mut spending = self.shared.spending();
        spending.cases_open -= 1;
        spending.sample.add(self.spent);
        drop(spending);
        self.round.tally.report_case_done(self.round.resources);
    }
}
