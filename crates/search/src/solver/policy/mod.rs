//! Which method works next. These are pure functions of a few expected times.
//!
//! Nobody knows beforehand how long a search will take, so two rules keep the loss within the time
//! of the best method:
//!
//! 1. *Search first, and build only what the searches have paid for.* A table, pattern databases and
//!    algebra each have a price that is known. [`next_investment`] picks one, and the cases are
//!    searched until they have cost as much, or [clearly will](should_invest).
//! 2. *Back the search that is ahead.* IDA* and the search from both ends each rule out one length
//!    after another, and each foresees its next from its last. [`next_search`] picks the one that
//!    will have taken less in all by the time that the first open length is settled.
//!
//! All times are in nanoseconds of one thread.

use crate::outcome::Outlook;

const MILLISECOND: u64 = 1_000_000;
const SECOND: u64 = 1000 * MILLISECOND;

/// No case is searched in less time than this.
const LEAST_CASE_NANOSECONDS: u64 = 2000;
/// Databases are built only if they cost this many times less than what would end all searching.
const DATABASES_MARGIN: u64 = 4;
/// The cases so far are taken as a sample of the rest once they are this many, and have cost this
/// many times less than the allowance.
const MIN_SAMPLE_CASES: usize = 4;
const MIN_SAMPLE_SHARE: u64 = 32;
/// A case's first turn is this many times its even share of the allowance.
const FIRST_TURN_SHARES: u64 = 3;
/// The search that is behind still gets one part in this many, to keep its forecast honest.
const TRAILING_SHARE: u64 = 32;
/// It gets no more once it has had this much.
const MAX_TRAILING_NANOSECONDS: u64 = 20 * MILLISECOND;

/// A puzzle is *vast* if it has more reachable boards than this, or may have.
pub(super) const VAST_BOARDS: u64 = 1 << 50;
/// The most that databases may cost in a vast puzzle, where they seldom save a hard case.
const MAX_VAST_DATABASES_NANOSECONDS: u64 = 4 * SECOND;
// The most that one case may be expected to take, by its [`Prospect`].
const ORDINARY_PATIENCE: u64 = 3600 * SECOND;
const VAST_PATIENCE: u64 = 30 * SECOND;
const HOPELESS_PATIENCE: u64 = 4 * SECOND;

/// Something that has a known price, and that shortens or ends the searching.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Investment {
    /// Working out which boards can be solved, and the prices of a table and of databases.
    Survey,
    /// The next larger pattern databases.
    Databases,
    /// Solving each case by algebra.
    Algebra,
    /// Building or loading a table, and looking each case up.
    Table,
}

/// What something costs, and how much searching it would have spared so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Price {
    pub nanoseconds: u64,
    pub paid: u64,
}

/// What could be done for the open cases besides searching. `None` means that it is not on offer.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Offers {
    pub survey: Option<Price>,
    pub databases: Option<Price>,
    pub algebra: Option<Price>,
    pub table: Option<Price>,
    pub is_vast: bool,
}

impl Offers {
    /// The offers where a table is in memory, and its look-ups take `nanoseconds`. No search is
    /// quicker than those, so whichever of them and `algebra` is cheaper is due at once.
    pub fn with_table_at_hand(nanoseconds: u64, algebra: Option<Price>) -> Self {
        let due = Some(Price { nanoseconds: 0, paid: 0 });
        if algebra.is_some_and(|algebra| algebra.nanoseconds < nanoseconds) {
            Self { algebra: due, ..Self::default() }
        } else {
            Self { table: due, ..Self::default() }
        }
    }

    /// The cheaper of the investments that end all searching.
    fn finisher(&self) -> Option<Decision> {
        let algebra = self.algebra.filter(|price| price.nanoseconds <= ORDINARY_PATIENCE);
        let both = [
            Decision::on(Investment::Algebra, algebra),
            Decision::on(Investment::Table, self.table),
        ];
        both.into_iter().flatten().min_by_key(|decision| decision.allowance)
    }

    /// Whether databases that take `nanoseconds` to build could be chosen.
    pub fn might_take_databases(&self, nanoseconds: u64) -> bool {
        let is_cheap = |finisher: Decision| nanoseconds <= finisher.allowance / DATABASES_MARGIN;
        self.finisher().is_none_or(is_cheap)
            && (!self.is_vast || nanoseconds <= MAX_VAST_DATABASES_NANOSECONDS)
    }
}

/// An investment, and for how long the cases are searched before it is made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Decision {
    pub investment: Investment,
    pub allowance: u64,
}

impl Decision {
    fn on(investment: Investment, price: Option<Price>) -> Option<Self> {
        price.map(|price| Self {
            investment,
            allowance: price.nanoseconds.saturating_sub(price.paid),
        })
    }

    /// Whether the investment is made without any search, for this many cases.
    pub fn is_due_at_once(self, cases: usize) -> bool {
        should_invest(self.allowance, Spending { cases_open: cases, ..Spending::default() }, 0)
    }
}

/// The investment that falls due first, if any is on offer.
pub(super) fn next_investment(offers: Offers) -> Option<Decision> {
    let finisher = offers.finisher();
    let to_finish = finisher.map_or(u64::MAX, |decision| decision.allowance);
    let survey = offers.survey.filter(|price| price.nanoseconds < to_finish);
    let databases = offers.databases.filter(|price| offers.might_take_databases(price.nanoseconds));
    Decision::on(Investment::Survey, survey)
        .or(Decision::on(Investment::Databases, databases))
        .or(finisher)
}

/// What the searches have cost since the last decision.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Spending {
    pub nanoseconds: u64,
    /// The cases that are still open.
    pub cases_open: usize,
    pub sample: Sample,
}

/// The cases that have been answered or set aside, as a guide to the others.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Sample {
    cases: usize,
    nanoseconds: u64,
    dearest_case: u64,
}

impl Sample {
    pub fn add(&mut self, nanoseconds: u64) {
        self.cases += 1;
        self.nanoseconds += nanoseconds;
        self.dearest_case = self.dearest_case.max(nanoseconds);
    }
}

/// How long each of `cases` cases is searched at first. One that needs more is set aside until the
/// others have had their turn, so that a few hard cases cannot use up the allowance while it is still
/// unknown whether the rest are hard too.
pub(super) fn first_turn(allowance: u64, cases: usize) -> u64 {
    (allowance / cases as u64).saturating_mul(FIRST_TURN_SHARES)
}

/// Whether searching should stop for an investment, when some case is expected to take `next_length`
/// to settle the length that it is at.
pub(super) fn should_invest(allowance: u64, spending: Spending, next_length: u64) -> bool {
    let Sample { cases, nanoseconds, dearest_case } = spending.sample;
    let is_fair_sample = cases >= MIN_SAMPLE_CASES && nanoseconds >= allowance / MIN_SAMPLE_SHARE;
    // One hard case among easy ones says nothing of the rest.
    let per_case =
        if is_fair_sample { (nanoseconds - dearest_case) / (cases as u64 - 1) } else { 0 };
    let for_open = per_case.max(LEAST_CASE_NANOSECONDS).saturating_mul(spending.cases_open as u64);
    // If there is a path of that length, it is on average found halfway.
    spending.nanoseconds.saturating_add(for_open.max(next_length / 2)) >= allowance
}

/// One of the two searches for a case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Search {
    Bidirectional,
    Deepening,
}

/// How one search for a case stands. Its outlook is for the first length that is open.
#[derive(Clone, Copy, Debug)]
pub(super) struct Standing {
    pub spent: u64,
    pub outlook: Outlook,
}

impl Standing {
    fn in_all(self) -> u64 {
        self.spent.saturating_add(self.outlook.to_length)
    }

    fn after_next_length(self) -> u64 {
        self.spent.saturating_add(self.outlook.next_length)
    }
}

/// Which search takes the next stride, of those that can.
///
/// Unless IDA* `is_sure_to_end`, the case may have no solution, which only the search from both ends
/// can show. That then gets at least half of the time.
pub(super) fn next_search(
    bidirectional: Option<Standing>,
    deepening: Option<Standing>,
    is_sure_to_end: bool,
) -> Option<Search> {
    let (Some(bidirectional), Some(deepening)) = (bidirectional, deepening) else {
        return bidirectional
            .map(|_| Search::Bidirectional)
            .or(deepening.map(|_| Search::Deepening));
    };
    let trails = |behind: Standing, ahead: Standing| {
        behind.after_next_length() <= (ahead.spent / TRAILING_SHARE).min(MAX_TRAILING_NANOSECONDS)
    };
    let goes_from_both_ends = if bidirectional.in_all() < deepening.in_all() {
        !trails(deepening, bidirectional)
    } else {
        trails(bidirectional, deepening)
            || (!is_sure_to_end && bidirectional.after_next_length() <= deepening.spent)
    };
    Some(if goes_from_both_ends { Search::Bidirectional } else { Search::Deepening })
}

/// What is known of a case's chances, when nothing is left to build for it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Prospect {
    pub is_vast: bool,
    /// Whether the search that is ahead ends on every case, given the time.
    pub is_sure_to_end: bool,
    /// How long the case will take, if it is as deep as it looks.
    pub likely_nanoseconds: u64,
}

/// Whether a case is refused, when it will have taken `nanoseconds` to settle the length that it is at.
///
/// A case of a vast puzzle that looks far out of reach still gets a short try, since it may be
/// shallower than it looks.
pub(super) fn should_refuse(prospect: Prospect, nanoseconds: u64) -> bool {
    let patience = match prospect {
        Prospect { is_sure_to_end: false, .. } => HOPELESS_PATIENCE,
        Prospect { is_vast: false, .. } => ORDINARY_PATIENCE,
        Prospect { likely_nanoseconds, .. } if likely_nanoseconds > ORDINARY_PATIENCE => {
            HOPELESS_PATIENCE
        }
        _ => VAST_PATIENCE,
    };
    nanoseconds > patience
}

#[cfg(test)]
mod tests;
