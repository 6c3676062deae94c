//! A place for one case in a file, and for how long a better one is looked for.

use crate::hunt::{DEEPEST, Finding, Specimen, Wish};
use crate::metered::Ticks;

/// The rounds in which a case with no solution is looked for.
pub(super) const WISH_ROUNDS: u64 = 12;
/// The rounds in which a deeper case is looked for. The later ones stray from the file's purpose.
pub(super) const DEEPENING_ROUNDS: u64 = 4;
/// The rounds in which a case that needs no move or has no solution is drawn again, where the
/// group has enough of those.
const PATIENT_ROUNDS: u64 = 48;

/// One case of a file, while it is being looked for.
pub(super) struct Slot {
    pub wish: Wish,
    /// Whether a case with no solution meets the wish as well.
    pub takes_unsolvable: bool,
    /// The same for one that needs no move.
    pub takes_trivial: bool,
    /// Until the file has had this many ticks, the deepest case is looked for in later rounds too.
    pub deepening_ticks: Ticks,
    pub best: Option<Specimen>,
    /// Whether a field of that case has been given a state that was reached.
    pub is_filled: bool,
    pub purpose: String,
}

impl Slot {
    /// Whether it is to be given another case in this round, once its file has had this many ticks.
    pub fn is_open(&self, round: u64, ticks: Ticks) -> bool {
        let Some(best) = &self.best else { return true };
        match (&best.finding, self.wish) {
            (Finding::NoSolution, _) => !self.takes_unsolvable && round < PATIENT_ROUNDS,
            (Finding::Solved(0), _) if !self.takes_trivial => round < PATIENT_ROUNDS,
            (Finding::Solved(_), Wish::NoSolution) => round < WISH_ROUNDS,
            (Finding::Solved(_), Wish::Depth(DEEPEST)) => {
                (!self.is_filled && round < DEEPENING_ROUNDS)
                    || (round < PATIENT_ROUNDS && ticks < self.deepening_ticks)
            }
            _ => false,
        }
    }
}
