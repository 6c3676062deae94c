//! Sharing a number of cases among strata.

use std::collections::VecDeque;

/// Deals out `count` turns one at a time, going round from position `first`, and returns how many
/// each position gets. A position is passed over once it has had its capacity. When all have, the
/// dealing starts afresh.
pub(super) fn share_turns(capacities: &[u64], first: usize, count: usize) -> Vec<usize> {
    let positions = capacities.len();
    let mut shares = vec![0; positions];
    let total_capacity = capacities.iter().copied().fold(0, u64::saturating_add);
    if total_capacity == 0 {
        return shares;
    }
    let mut turns_left = (count as u64 % total_capacity) as usize;
    let mut in_turn: Vec<usize> = (0..positions).map(|step| (first + step) % positions).collect();
    while turns_left > 0 {
        in_turn.retain(|&position| (shares[position] as u64) < capacities[position]);
        for &position in in_turn.iter().take(turns_left) {
            shares[position] += 1;
        }
        turns_left = turns_left.saturating_sub(in_turn.len());
    }
    let times_filled = count as u64 / total_capacity;
    for (share, capacity) in shares.iter_mut().zip(capacities) {
        *share += (times_filled * capacity) as usize;
    }
    shares
}

/// As [`share_turns`], but each position is filled to its capacity before the next gets anything.
pub(super) fn share_front_first(capacities: &[u64], count: usize) -> Vec<usize> {
    let mut turns_left = count as u64;
    let mut needed = Vec::with_capacity(capacities.len());
    for &capacity in capacities {
        let taken = capacity.min(turns_left);
        needed.push(taken);
        turns_left -= taken;
    }
    share_turns(&needed, 0, count)
}

/// The numbers `least..=most`, with the two at each end first. Each later one is the middle of a
/// gap that the others have left, so that any first few are spread over the whole range.
pub(super) fn extremes_first(least: u32, most: u32) -> Vec<u32> {
    let mut order = vec![most];
    if most > least {
        order.push(least);
    }
    if most > least + 1 {
        // Solutions that cut their search short fail just under the deepest layer too.
        order.push(most - 1);
    }
    if most > least + 2 {
        order.push(least + 1);
    }
    let mut gaps = VecDeque::from([(least + 1, most.saturating_sub(1))]);
    while let Some((low, high)) = gaps.pop_front() {
        if high > low + 1 {
            let middle = (low + high).div_ceil(2);
            order.push(middle);
            gaps.push_back((middle, high));
            gaps.push_back((low, middle));
        }
    }
    order
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn turns_respect_capacities_until_all_are_spent() {
        assert_eq!(share_turns(&[1, 100, 2], 0, 10), [1, 7, 2]);
        assert_eq!(share_turns(&[5, 5, 5], 2, 2), [1, 0, 1]);
        assert_eq!(share_turns(&[1, 2], 0, 7), [3, 4]);
        assert_eq!(share_turns(&[0, 0], 0, 7), [0, 0]);
    }

    #[test]
    fn the_front_is_filled_first() {
        assert_eq!(share_front_first(&[2, 100, 100], 10), [2, 8, 0]);
        assert_eq!(share_front_first(&[1, 2], 7), [3, 4]);
    }

    #[test]
    fn the_extremes_come_first_and_then_the_middles() {
        assert_eq!(extremes_first(0, 10), [10, 0, 9, 1, 5, 7, 3, 8, 6, 4, 2]);
    }

    #[test]
    fn every_distance_comes_once() {
        for (least, most) in [(0, 0), (0, 1), (3, 5), (0, 15), (7, 31)] {
            let mut order = extremes_first(least, most);
            assert_eq!(order[0], most);
            order.sort();
            assert_eq!(order, (least..=most).collect::<Vec<_>>());
        }
    }
}
