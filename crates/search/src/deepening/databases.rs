//! The pattern databases for one set of goals, and which are worth building next.

use fewest_puzzle::{Board, Puzzle, Tile};
use fewest_task::Cancel;

use crate::deepening::additive::{AdditiveDatabases, AdditivePlan};
use crate::deepening::patterns::{Patterns, PatternsPlan};
use crate::error::SearchError;
use crate::moves::Moves;
use crate::space::Space;
use crate::table::MAX_EXACT_BOARDS;

/// The most entries in a database, at each step up. Each step takes tens of times as long as the last.
const ADDITIVE_SIZES: [u64; 3] = [1 << 12, 1 << 20, 1 << 24];
/// Only a table of whole distances is quick enough to read at every move, which sets the last.
const GENERAL_SIZES: [u64; 3] = [1 << 13, 1 << 18, MAX_EXACT_BOARDS];
/// Where memory does not allow a step up, one that is this many times smaller is tried.
const SHRINK_FACTOR: u64 = 4;
/// Larger databases are built only if they may come to this share of what the bounds give, and those
/// that have been built are read only if they come to this.
const MIN_SHARE_TO_GROW: f64 = 0.7;
const MIN_SHARE_TO_READ: f64 = 0.5;

/// Lower bounds on the distance to one set of goals. Every case with those goals can share them.
pub(crate) struct Databases {
    pub(super) form: Form,
    size: u64,
}

pub(super) enum Form {
    /// Their distances are added up.
    Additive(Box<AdditiveDatabases>),
    /// The greatest of their distances is taken.
    General(Patterns),
}

/// Databases that have not been built yet.
pub(crate) struct DatabasesPlan {
    form: PlannedForm,
    /// The most entries in any one of them.
    size: u64,
}

enum PlannedForm {
    Additive(AdditivePlan),
    General(PatternsPlan),
}

impl Databases {
    /// The memory that they hold.
    pub fn bytes(&self) -> u64 {
        match &self.form {
            Form::Additive(databases) => databases.bytes(),
            Form::General(patterns) => patterns.bytes(),
        }
    }

    /// Tells databases for the same goals apart: the greater are the stronger.
    pub fn size(&self) -> u64 {
        self.size
    }

    /// A lower bound on the distance of `board`, or `None` if it cannot reach a goal.
    pub(super) fn estimate(&self, board: &[Tile]) -> Option<u32> {
        match &self.form {
            Form::Additive(databases) => databases.estimate(board),
            Form::General(patterns) => patterns.estimate(board),
        }
    }

    /// Whether reading them pays, beside bounds whose mean is `bounds_strength`.
    pub fn are_worth_reading(&self, bounds_strength: f64) -> bool {
        let Form::General(patterns) = &self.form else { return true };
        patterns.strength() >= MIN_SHARE_TO_READ * bounds_strength
    }

    /// Whether the largest databases might rival bounds whose mean is `bounds_strength`. A
    /// database's distances grow about as the logarithm of its size does.
    pub fn may_grow_to_rival(&self, bounds_strength: f64) -> bool {
        let Form::General(patterns) = &self.form else { return true };
        let growth = f64::from(MAX_EXACT_BOARDS.ilog2()) / f64::from(self.size.ilog2().max(1));
        patterns.strength() * growth >= MIN_SHARE_TO_GROW * bounds_strength
    }
}

impl DatabasesPlan {
    /// Whether the databases of `puzzle` add up, and so beat any bound.
    pub fn are_additive(puzzle: &Puzzle) -> bool {
        AdditivePlan::suits(puzzle)
    }

    /// The step up from databases of `current_size`, which is 0 if there are none yet. There is no
    /// such step if nothing larger fits in `max_memory` bytes.
    pub fn after(
        current_size: u64,
        puzzle: &Puzzle,
        goals: &[Board],
        max_memory: u64,
    ) -> Option<Self> {
        let sizes = if AdditivePlan::suits(puzzle) { ADDITIVE_SIZES } else { GENERAL_SIZES };
        // A small step may have no room for even one kind of tile, and is then passed over.
        let mut steps_up = sizes.into_iter().filter(|&size| size > current_size);
        let mut plan = steps_up.find_map(|size| Self::within(size, puzzle, goals))?;
        while plan.bytes() > max_memory {
            let size = Some(plan.size / SHRINK_FACTOR).filter(|&size| size > current_size)?;
            plan = Self::within(size, puzzle, goals)?;
        }
        // A larger limit may give the very databases that are there already.
        let current =
            if current_size > 0 { Self::within(current_size, puzzle, goals) } else { None };
        if current.is_some_and(|current| current.bytes() == plan.bytes()) {
            return Self::after(plan.size, puzzle, goals, max_memory);
        }
        Some(plan)
    }

    /// The largest databases of at most `size` entries each, if there are any.
    pub(super) fn within(size: u64, puzzle: &Puzzle, goals: &[Board]) -> Option<Self> {
        let form = if AdditivePlan::suits(puzzle) {
            PlannedForm::Additive(AdditivePlan::new(puzzle, goals, size)?)
        } else {
            PlannedForm::General(PatternsPlan::new(&Space::towards(puzzle, goals), size)?)
        };
        Some(Self { form, size })
    }

    /// What [`Databases::size`] will give.
    #[cfg(test)]
    pub(super) fn size(&self) -> u64 {
        self.size
    }

    /// Roughly how long they take to build.
    pub fn nanoseconds(&self) -> u64 {
        match &self.form {
            PlannedForm::Additive(plan) => plan.nanoseconds(),
            PlannedForm::General(plan) => plan.nanoseconds(),
        }
    }

    /// The most memory that is held while they are built.
    pub fn bytes(&self) -> u64 {
        match &self.form {
            PlannedForm::Additive(plan) => plan.bytes(),
            PlannedForm::General(plan) => plan.bytes(),
        }
    }

    /// `moves` must be those of the puzzle that the plan was made for.
    pub fn build(self, moves: &Moves, cancel: &Cancel) -> Result<Databases, SearchError> {
        let form = match self.form {
            PlannedForm::Additive(plan) => {
                Form::Additive(Box::new(plan.build(&moves.forward, cancel)?))
            }
            PlannedForm::General(plan) => Form::General(plan.build(cancel)?),
        };
        Ok(Databases { form, size: self.size })
    }
}
