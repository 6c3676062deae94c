//! Sharing a number of cases among kinds of board.

/// How many of `count` turns each kind gets when they go round in order, starting at `first`,
/// and a kind is passed over once it has had its `capacities`. If all are used up, it starts again.
pub(crate) fn share_turns(capacities: &[u64], first: usize, count: usize) -> Vec<usize> {
    let mut shares = vec![0; capacities.len()];
    let total = capacities.iter().fold(0u64, |sum, &it| sum.saturating_add(it));
    if total == 0 {
        return shares;
    }
    let mut left = (count as u64 % total) as usize;
    let mut open: Vec<_> = (0..shares.len()).map(|at| (first + at) % shares.len()).collect();
    while left > 0 {
        open.retain(|&kind| (shares[kind] as u64) < capacities[kind]);
        open.iter().take(left).for_each(|&kind| shares[kind] += 1);
        left = left.saturating_sub(open.len());
    }
    let rounds = count as u64 / total;
    shares
        .iter()
        .zip(capacities)
        .map(|(share, capacity)| share + (rounds * capacity) as usize)
        .collect()
}

/// `least..=most` with the extremes first, and then always the middle of the widest gap, so
/// that any first few are spread over the whole range.
pub(crate) fn extremes_first(least: u32, most: u32) -> Vec<u32> {
    let mut order = vec![most, least];
    order.dedup();
    if most > least + 1 {
        // Solutions that cut their search short fail just under the deepest layer too.
        order.push(most - 1);
    }
    if most > least + 2 {
        order.push(least + 1);
    }
    let mut gaps = std::collections::VecDeque::from([(least + 1, most.saturating_sub(1))]);
    while let Some((low, high)) = gaps.pop_front() {
        if high > low + 1 {
            let middle = (low + high).div_ceil(2);
            order.push(middle);
            gaps.extend([(middle, high), (low, middle)]);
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
    }

    #[test]
    fn every_distance_comes_once() {
        for (least, most) in [(0, 0), (0, 1), (3, 5), (0, 15), (7, 31)] {
            let mut order = extremes_first(least, most);
            assert_eq!(order[0], most);
            order.sort();
            assert_eq!(order, Vec::from_iter(least..=most));
        }
    }
}
