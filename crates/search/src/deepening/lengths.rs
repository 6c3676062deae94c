//! Trying one length after another for one case, and foreseeing how long the next will take.

use fewest_puzzle::{Action, Board};

use crate::bounds::Aim;
use crate::deepening::additive::SlidingPosition;
use crate::deepening::databases::{Databases, Form};
use crate::deepening::general_position::GeneralPosition;
use crate::deepening::ida_star::{Ending, Report, Spell};
use crate::deepening::successors::Successors;
use crate::moves::Path;
use crate::outcome::{Outcome, Outlook, Stride};

/// Roughly how long it takes to begin a spell of searching.
const SPELL_NANOSECONDS: u64 = 300;
/// One move more is taken to multiply the time by this, until two lengths have been tried.
const FIRST_GROWTH: f64 = 2.0;
/// The distance is not guessed at before the length has risen by this much.
const MIN_LENGTHS_FOR_GUESS: u32 = 3;

/// All that guides the search for the cases of one set of goals.
#[derive(Clone, Copy)]
pub(crate) struct Heuristic<'a> {
    pub goals: &'a [Board],
    pub actions: &'a [Action],
    pub successors: &'a Successors,
    pub aim: Option<&'a Aim<'a>>,
    pub databases: Option<&'a Databases>,
}

impl Heuristic<'_> {
    /// The least length from `least` on that a path from `start` may have, or `None` if there is none.
    fn next_length(&self, start: &Board, least: u32) -> Option<u32> {
        let least = match self.databases {
            Some(databases) => least.max(databases.estimate(start)?),
            None => least,
        };
        match self.aim {
            Some(aim) => aim.next_length(start, least),
            None => Some(least),
        }
    }

    fn run(&self, start: &Board, spell: &Spell) -> Report {
        let patterns = match self.databases.map(|databases| &databases.form) {
            // These count all the travel of the tiles and more, so the bounds would add little.
            Some(Form::Additive(databases)) => {
                return spell.run(SlidingPosition::new(databases, start));
            }
            Some(Form::General(patterns)) => Some(patterns),
            None => None,
        };
        spell.run(GeneralPosition::new(self.actions, self.aim, patterns, start))
    }
}

/// How far IDA* has come with one case. It borrows nothing, so the heuristic may improve meanwhile.
pub(crate) struct Deepening {
    /// No path is shorter than this, which is the length that is being tried.
    length: u32,
    /// Where the search of that length has paused.
    bookmark: Path,
    /// The size of the databases that the times below were measured with.
    databases_size: u64,
    /// The time that this length has taken so far, and the most moves that were made in a row.
    nanoseconds: u64,
    deepest: u32,
    /// The lengths that were ruled out from their beginning with these databases: the first, and the
    /// last.
    first: Option<RuledOut>,
    last: Option<RuledOut>,
    /// Whether the search of this length began with these databases.
    is_timed_whole: bool,
    /// How many times as long the search takes for each move more.
    growth: f64,
}

#[derive(Clone, Copy)]
struct RuledOut {
    length: u32,
    nanoseconds: u64,
    /// The fewest moves that were left of any path when it had to be given up.
    shortfall: u32,
}

impl Deepening {
    /// Begins at length 1, so the start must not be a goal.
    pub fn new() -> Self {
        Self {
            length: 1,
            bookmark: Vec::new(),
            databases_size: 0,
            nanoseconds: 0,
            deepest: 0,
            first: None,
            last: None,
            is_timed_whole: true,
            growth: FIRST_GROWTH,
        }
    }

    /// No path is shorter than this.
    pub fn least_length(&self) -> u32 {
        self.length
    }

    /// A low guess at the distance. Each longer length lets paths come nearer to the goal, and this
    /// supposes that from now on they do so twice as fast as they have.
    pub fn likely_length(&self) -> u32 {
        let (Some(first), Some(last)) = (self.first, self.last) else { return self.length };
        let (lengths, gained) =
            (last.length - first.length, first.shortfall.saturating_sub(last.shortfall));
        if lengths < MIN_LENGTHS_FOR_GUESS || gained == 0 {
            return self.length;
        }
        let to_come = u64::from(last.shortfall) * u64::from(lengths) / u64::from(2 * gained);
        self.length.max(last.length.saturating_add(to_come as u32))
    }

    /// Takes up `heuristic`, which must be done before searching with it. Returns false if it shows
    /// that there is no path.
    pub fn adopt(&mut self, heuristic: Heuristic, start: &Board) -> bool {
        let databases_size = heuristic.databases.map_or(0, Databases::size);
        if databases_size != self.databases_size {
            self.databases_size = databases_size;
            self.nanoseconds = 0;
            (self.first, self.last) = (None, None);
            self.is_timed_whole = self.bookmark.is_empty();
        }
        self.go_to_length(heuristic.next_length(start, self.length))
    }

    /// Returns false if there is no length to go to.
    fn go_to_length(&mut self, length: Option<u32>) -> bool {
        let Some(length) = length else { return false };
        if length > self.length {
            self.length = length;
            self.bookmark.clear();
            (self.nanoseconds, self.deepest) = (0, 0);
            self.is_timed_whole = true;
        }
        true
    }

    /// What it would take to tell whether there is a path of `length`.
    pub fn outlook(&self, length: u32) -> Outlook {
        let expected = self.last.map_or(0.0, |last| {
            last.nanoseconds as f64 * self.growth.powf(f64::from(self.length - last.length))
        });
        // A length that has outlasted its forecast is taken to be two thirds done.
        let whole = expected.max(1.5 * self.nanoseconds as f64).max(SPELL_NANOSECONDS as f64);
        let in_all = whole * Outlook::series(self.growth, length + 1 - self.length);
        let still_to_come = |time: f64| (time as u64).saturating_sub(self.nanoseconds);
        Outlook { next_length: still_to_come(whole), to_length: still_to_come(in_all) }
    }

    /// Searches until this length is settled, or for about `nanoseconds`.
    pub fn search(&mut self, heuristic: Heuristic, start: &Board, nanoseconds: u64) -> Stride {
        let Heuristic { goals, successors, .. } = heuristic;
        let (length, bookmark) = (self.length, &self.bookmark);
        let report =
            heuristic.run(start, &Spell { goals, successors, length, bookmark, nanoseconds });
        let taken = report.nanoseconds + SPELL_NANOSECONDS;
        self.deepest = self.deepest.max(report.deepest);
        self.nanoseconds += taken;
        let outcome = match report.ending {
            Ending::Found(path) => Outcome::Found(path),
            Ending::Paused(bookmark) => {
                self.bookmark = bookmark;
                Outcome::Open
            }
            Ending::Exhausted => {
                self.learn_growth(successors.at_start().len());
                let has_length = self.go_to_length(heuristic.next_length(start, length + 1));
                if has_length { Outcome::Open } else { Outcome::NoPath }
            }
        };
        Stride { outcome, nanoseconds: taken }
    }

    /// Notes the time of the length that has just been ruled out.
    fn learn_growth(&mut self, move_count: usize) {
        if !self.is_timed_whole {
            return;
        }
        if let Some(last) = self.last {
            let ratio = self.nanoseconds as f64 / last.nanoseconds as f64;
            let per_move = ratio.powf(f64::from(self.length - last.length).recip());
            // The first lengths are so quick that their ratios are wild.
            self.growth = per_move.min(move_count as f64).max(1.0);
        }
        let shortfall = self.length - self.deepest;
        self.last =
            Some(RuledOut { length: self.length, nanoseconds: self.nanoseconds, shortfall });
        self.first = self.first.or(self.last);
    }
}
