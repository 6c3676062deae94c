//! Which method answers which cases. These are pure functions of a few facts about the puzzle.
//!
//! The automatic method goes through these steps:
//!
//! 1. If a table is cheap, or is waiting in the store, it answers every case.
//! 2. Otherwise each case is searched from both ends, for as long as that is cheaper than a table.
//! 3. The cases that are left go to a table after all, if one can be built.
//! 4. If none can, they go to IDA*, unless that is hopeless too.

use crate::options::Method;

/// Tables that take less time than this in all are built without trying anything else.
const CHEAP_TABLES_NANOSECONDS: u64 = 100_000_000;
/// Roughly how long a search from both ends takes for each board that it holds.
const NANOSECONDS_PER_BOARD: u64 = 200;
/// The boards for a search from both ends, ordinarily.
const BIDIRECTIONAL_BOARDS: u64 = 1 << 24;
/// The boards for it on a vast puzzle, where most cases are out of reach and should fail soon.
const BIDIRECTIONAL_BOARDS_IF_VAST: u64 = 1 << 20;
/// The boards for it where additive databases make IDA* quicker on all but the easiest cases.
const BIDIRECTIONAL_BOARDS_IF_ADDITIVE: u64 = 1 << 11;
/// The most boards that it can hold at all, since it numbers them with a `u32`.
const BIDIRECTIONAL_BOARDS_IF_FORCED: u64 = u32::MAX as u64 - 1;
/// The boards for IDA* on a vast puzzle.
const DEEPENING_BOARDS_IF_VAST: u64 = 1 << 26;
/// In place of a number of boards, this lets a search go on until it ends.
const UNLIMITED_BOARDS: u64 = u64::MAX;

/// A puzzle is *vast* if it has more reachable boards than this.
pub(super) const VAST_BOARDS: u64 = 1 << 50;

/// What a table that fits in memory would cost.
#[derive(Clone, Copy, Debug)]
pub(super) struct TableCost {
    /// Roughly how long it takes to build.
    pub nanoseconds: u64,
    /// Whether its size is known. If not, building it may yet fail.
    pub is_size_known: bool,
    /// Whether the store has it, so that it only needs loading.
    pub is_stored: bool,
}

/// Whether the automatic method builds a table without first trying a search.
///
/// `tables_needed` is how many tables, each of this cost, the cases at hand still lack.
pub(super) fn builds_table_at_once(cost: TableCost, tables_needed: usize, cells: usize) -> bool {
    // A table for each cell of a blank is usual. Many more means that few cases share each one.
    let are_few = tables_needed <= cells;
    let are_cheap =
        cost.nanoseconds.saturating_mul(tables_needed as u64) < CHEAP_TABLES_NANOSECONDS;
    cost.is_stored || (cost.is_size_known && are_few && are_cheap)
}

/// What decides how cases without a table at hand are searched.
#[derive(Clone, Copy, Debug)]
pub(super) struct Facts {
    /// The method that was asked for.
    pub method: Method,
    /// Roughly how long a table takes to build, or `None` if none can be built.
    pub table_nanoseconds: Option<u64>,
    /// Whether IDA* has additive pattern databases for the puzzle.
    pub is_additive: bool,
    /// Whether the puzzle has, or may have, more than [`VAST_BOARDS`] reachable boards.
    pub is_vast: bool,
    /// The most boards that memory allows one search from both ends.
    pub affordable_boards: u64,
}

/// How a batch of cases is searched.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Strategy {
    /// First each case is searched from both ends, holding at most this many boards.
    pub bidirectional_boards: u64,
    /// Whether the other cases skip that search as soon as one case defeats it. They do if a table
    /// or a refusal comes next, since either of those settles them too.
    pub stops_at_first_failure: bool,
    /// Whether the cases that are left then go to a table.
    pub tries_table: bool,
    /// What becomes of them if no table answers them.
    pub last_resort: LastResort,
}

/// What is done with cases that nothing else has answered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum LastResort {
    /// IDA* searches each, expanding at most this many boards.
    Deepen { max_boards: u64 },
    /// They are refused as too hard.
    Refuse,
}

/// Chooses the strategy for a batch of `case_count` cases, which must be at least one.
pub(super) fn choose_strategy(facts: Facts, case_count: usize) -> Strategy {
    let table_nanoseconds = facts.table_nanoseconds.filter(|_| facts.method == Method::Auto);
    let tries_table = table_nanoseconds.is_some();

    let wanted_boards = match (facts.method, table_nanoseconds) {
        (Method::Bidirectional, _) => BIDIRECTIONAL_BOARDS_IF_FORCED,
        (Method::Deepening, _) => 0,
        _ if facts.is_additive => BIDIRECTIONAL_BOARDS_IF_ADDITIVE,
        // All the searches together may take as long as the table would.
        (_, Some(nanoseconds)) => {
            (nanoseconds / NANOSECONDS_PER_BOARD / case_count as u64).min(BIDIRECTIONAL_BOARDS)
        }
        _ if facts.is_vast => BIDIRECTIONAL_BOARDS_IF_VAST,
        _ => BIDIRECTIONAL_BOARDS,
    };

    let deepening_is_hopeless = facts.is_vast && !facts.is_additive;
    let last_resort = if facts.method == Method::Bidirectional || deepening_is_hopeless {
        LastResort::Refuse
    } else if facts.is_vast {
        LastResort::Deepen { max_boards: DEEPENING_BOARDS_IF_VAST }
    } else {
        LastResort::Deepen { max_boards: UNLIMITED_BOARDS }
    };

    // The searches of an additive puzzle are so short that stopping them would save nothing.
    let stops_at_first_failure =
        if tries_table { !facts.is_additive } else { last_resort == LastResort::Refuse };
    Strategy {
        bidirectional_boards: wanted_boards.min(facts.affordable_boards),
        stops_at_first_failure,
        tries_table,
        last_resort,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECOND: u64 = 1_000_000_000;
    /// A puzzle that is too large for a table, but not vast, with plenty of memory.
    const NO_TABLE: Facts = Facts {
        method: Method::Auto,
        table_nanoseconds: None,
        is_additive: false,
        is_vast: false,
        affordable_boards: u64::MAX,
    };
    const WITH_TABLE: Facts = Facts { table_nanoseconds: Some(SECOND), ..NO_TABLE };
    const DEEPEN_FULLY: LastResort = LastResort::Deepen { max_boards: u64::MAX };

    fn then_table(bidirectional_boards: u64) -> Strategy {
        Strategy {
            bidirectional_boards,
            stops_at_first_failure: true,
            tries_table: true,
            last_resort: DEEPEN_FULLY,
        }
    }

    fn then_deepening(bidirectional_boards: u64, max_boards: u64) -> Strategy {
        Strategy {
            bidirectional_boards,
            stops_at_first_failure: false,
            tries_table: false,
            last_resort: LastResort::Deepen { max_boards },
        }
    }

    fn then_refusal(bidirectional_boards: u64) -> Strategy {
        Strategy {
            bidirectional_boards,
            stops_at_first_failure: true,
            tries_table: false,
            last_resort: LastResort::Refuse,
        }
    }

    #[test]
    fn the_cases_share_the_time_that_a_table_would_take() {
        assert_eq!(choose_strategy(WITH_TABLE, 1), then_table(5_000_000));
        assert_eq!(choose_strategy(WITH_TABLE, 1000), then_table(5000));
        let slow_table = Facts { table_nanoseconds: Some(60 * SECOND), ..NO_TABLE };
        assert_eq!(choose_strategy(slow_table, 1), then_table(1 << 24));
    }

    #[test]
    fn without_a_table_ida_star_takes_the_hard_cases() {
        assert_eq!(choose_strategy(NO_TABLE, 1000), then_deepening(1 << 24, u64::MAX));
    }

    #[test]
    fn a_sliding_puzzle_is_hardly_searched_from_both_ends() {
        let small = Facts { is_additive: true, ..WITH_TABLE };
        let expected = Strategy { stops_at_first_failure: false, ..then_table(2048) };
        assert_eq!(choose_strategy(small, 1), expected);
        let large = Facts { is_additive: true, ..NO_TABLE };
        assert_eq!(choose_strategy(large, 1), then_deepening(2048, u64::MAX));
    }

    #[test]
    fn a_vast_puzzle_gets_only_a_short_try() {
        let vast = Facts { is_vast: true, ..NO_TABLE };
        assert_eq!(choose_strategy(vast, 1), then_refusal(1 << 20));
        let sliding = Facts { is_additive: true, ..vast };
        assert_eq!(choose_strategy(sliding, 1), then_deepening(2048, 1 << 26));
    }

    #[test]
    fn a_forced_method_is_the_only_one_used() {
        let bidirectional = Facts { method: Method::Bidirectional, ..WITH_TABLE };
        assert_eq!(choose_strategy(bidirectional, 1), then_refusal((1 << 32) - 2));
        let deepening = Facts { method: Method::Deepening, ..WITH_TABLE };
        assert_eq!(choose_strategy(deepening, 1), then_deepening(0, u64::MAX));
    }

    #[test]
    fn memory_bounds_the_search_from_both_ends() {
        let cramped = Facts { affordable_boards: 700, ..WITH_TABLE };
        assert_eq!(choose_strategy(cramped, 1), then_table(700));
    }

    #[test]
    fn only_a_few_cheap_tables_of_known_size_are_built_at_once() {
        let cost = TableCost { nanoseconds: SECOND / 100, is_size_known: true, is_stored: false };
        assert!(builds_table_at_once(cost, 9, 16));
        assert!(!builds_table_at_once(cost, 10, 16));
        assert!(!builds_table_at_once(cost, 9, 8));
        assert!(!builds_table_at_once(TableCost { is_size_known: false, ..cost }, 1, 16));
    }

    #[test]
    fn a_stored_table_is_used_however_long_it_took() {
        let cost = TableCost { nanoseconds: 60 * SECOND, is_size_known: true, is_stored: true };
        assert!(builds_table_at_once(cost, 1, 16));
    }
}
