//! The policy on made-up times, alone and played out to the end.

use super::*;

fn price(nanoseconds: u64) -> Option<Price> {
    Some(Price { nanoseconds, paid: 0 })
}

fn investment(offers: Offers) -> Option<Investment> {
    next_investment(offers).map(|decision| decision.investment)
}

#[test]
fn the_cheaper_way_to_finish_is_chosen() {
    let table = Offers { table: price(SECOND), ..Offers::default() };
    assert_eq!(investment(Offers::default()), None);
    assert_eq!(investment(Offers { algebra: price(2 * SECOND), ..table }), Some(Investment::Table));
    assert_eq!(
        investment(Offers { algebra: price(SECOND / 2), ..table }),
        Some(Investment::Algebra)
    );
    assert_eq!(investment(Offers { algebra: price(u64::MAX), ..Offers::default() }), None);
}

#[test]
fn earlier_searches_count_towards_a_table() {
    let table = Some(Price { nanoseconds: SECOND, paid: SECOND - 5 });
    let decision = next_investment(Offers { table, algebra: price(6), ..Offers::default() });
    assert_eq!(decision, Some(Decision { investment: Investment::Table, allowance: 5 }));
}

#[test]
fn nothing_is_surveyed_or_built_where_finishing_costs_about_as_much() {
    let algebra = Offers { algebra: price(SECOND), ..Offers::default() };
    let investments = [
        Offers { survey: price(SECOND / 2), ..algebra },
        Offers { survey: price(SECOND), ..algebra },
        Offers { databases: price(SECOND / 4), ..algebra },
        Offers { databases: price(SECOND / 3), ..algebra },
    ];
    let expected =
        [Investment::Survey, Investment::Algebra, Investment::Databases, Investment::Algebra];
    assert_eq!(investments.map(investment), expected.map(Some));
}

#[test]
fn a_vast_puzzle_gets_only_quick_databases() {
    let slow = Offers { databases: price(10 * SECOND), ..Offers::default() };
    assert_eq!(investment(slow), Some(Investment::Databases));
    assert_eq!(investment(Offers { is_vast: true, ..slow }), None);
}

/// The time that it takes to answer cases that cost `costs` to search, where a table costs `table`.
fn time_with_table(costs: &[u64], table: u64) -> u64 {
    let mut spending = Spending { cases_open: costs.len(), ..Spending::default() };
    let mut costs_left = costs.to_vec();
    for turn in [first_turn(table, costs.len()), u64::MAX] {
        spending.sample = Sample::default();
        for left in costs_left.iter_mut().filter(|left| **left > 0) {
            let mut spent = 0;
            while *left > 0 && spent < turn {
                if should_invest(table, spending, 0) {
                    return spending.nanoseconds + table;
                }
                let stride = (table / 10_000).min(*left);
                spent += stride;
                *left -= stride;
                spending.nanoseconds += stride;
            }
            spending.sample.add(spent);
            spending.cases_open -= usize::from(*left == 0);
        }
    }
    spending.nanoseconds
}

#[test]
fn searching_and_then_a_table_takes_at_most_twice_the_better_of_them() {
    let easy = LEAST_CASE_NANOSECONDS;
    for hard in (0..40).map(|power| easy + (1.5f64.powi(power) * 1000.0) as u64) {
        for count in [1, 3, 10, 1000] {
            let all_hard = vec![hard; count];
            let hard_first = [vec![hard], vec![easy; count]].concat();
            let hard_last = [vec![easy; count], vec![hard]].concat();
            for costs in [all_hard, hard_first, hard_last] {
                let best = costs.iter().sum::<u64>().min(SECOND);
                assert!(
                    time_with_table(&costs, SECOND) <= 2 * best + best / 100,
                    "{count} and {hard}"
                );
            }
        }
    }
}

#[test]
fn many_like_cases_go_to_the_table_after_a_small_sample() {
    assert!(time_with_table(&[MILLISECOND; 5000], SECOND) < SECOND + SECOND / 20);
    assert!(time_with_table(&[3600 * SECOND; 5000], SECOND) < SECOND + SECOND / 20);
    assert_eq!(time_with_table(&[MILLISECOND; 5000], MILLISECOND), MILLISECOND);
}

/// A search whose time for each length is `growth` times that for the one before.
#[derive(Clone, Copy, Debug)]
struct Model {
    /// The length that it tries next.
    length: u32,
    growth: f64,
    next_stride: f64,
    spent: f64,
}

impl Model {
    fn new(length: u32, growth: f64) -> Self {
        Self { length, growth, next_stride: 1000.0, spent: 0.0 }
    }

    fn time_to(self, length: u32) -> f64 {
        self.next_stride * Outlook::series(self.growth, length + 1 - self.length)
    }

    fn standing(self, length: u32) -> Option<Standing> {
        let outlook = Outlook {
            next_length: self.next_stride as u64,
            to_length: self.time_to(length) as u64,
        };
        Some(Standing { spent: self.spent as u64, outlook })
    }
}

/// The time that both searches take together on a case at `distance`.
fn time_of_race(mut bidirectional: Model, mut deepening: Model, distance: u32) -> f64 {
    loop {
        let open = bidirectional.length.max(deepening.length);
        if open > distance {
            return bidirectional.spent + deepening.spent;
        }
        let search = match next_search(bidirectional.standing(open), deepening.standing(open), true)
        {
            Some(Search::Bidirectional) => &mut bidirectional,
            _ => &mut deepening,
        };
        search.length += 1;
        search.spent += search.next_stride;
        search.next_stride *= search.growth;
    }
}

#[test]
fn two_searches_together_take_about_twice_the_better_at_most() {
    for both_ends_growth in [1.0, 1.1, 1.5, 3.0] {
        for deepening_growth in [1.0, 1.2, 2.5, 9.0] {
            for (bound, distance) in [(1, 1), (1, 12), (6, 14), (10, 11), (18, 24), (20, 20)] {
                let (both_ends, deepening) =
                    (Model::new(1, both_ends_growth), Model::new(bound, deepening_growth));
                let best = both_ends.time_to(distance).min(deepening.time_to(distance));
                let taken = time_of_race(both_ends, deepening, distance);
                assert!(
                    taken <= 2.0 * best,
                    "{both_ends:?} {deepening:?} {distance}: {taken} {best}"
                );
            }
        }
    }
}

#[test]
fn a_case_that_may_be_unsolvable_keeps_its_search_from_both_ends() {
    let far_behind =
        Standing { spent: 0, outlook: Outlook { next_length: 600, to_length: u64::MAX } };
    let ahead = Standing { spent: 1000, outlook: Outlook { next_length: 1, to_length: 1 } };
    assert_eq!(next_search(Some(far_behind), Some(ahead), true), Some(Search::Deepening));
    assert_eq!(next_search(Some(far_behind), Some(ahead), false), Some(Search::Bidirectional));
    assert_eq!(next_search(Some(far_behind), None, true), Some(Search::Bidirectional));
    assert_eq!(next_search(None, None, true), None);
}

#[test]
fn the_less_hope_there_is_the_sooner_a_case_is_refused() {
    let ordinary = Prospect { is_vast: false, is_sure_to_end: true, likely_nanoseconds: u64::MAX };
    let within_reach = Prospect { is_vast: true, likely_nanoseconds: SECOND, ..ordinary };
    let hopeless = Prospect { is_vast: true, ..ordinary };
    let maybe_endless = Prospect { is_sure_to_end: false, ..ordinary };
    let refused = |seconds| {
        [ordinary, within_reach, hopeless, maybe_endless]
            .map(|prospect| should_refuse(prospect, seconds * SECOND))
    };
    assert_eq!(refused(1), [false; 4]);
    assert_eq!(refused(10), [false, false, true, true]);
    assert_eq!(refused(100), [false, true, true, true]);
    assert_eq!(refused(4000), [true; 4]);
}
