//! Making a run of items an arithmetic progression, such as the edges `1 2`, `2 3`, `3 4` of a chain.
//! A climb seldom gets there by editing one item at a time, since only the whole run changes the answer.

use crate::draw::random::Random;
use crate::value::Value;

/// One progression in this many repeats a block of up to this many items. The others repeat one item.
const BLOCK_ONE_IN: usize = 3;
const MAX_PERIOD: i64 = 8;
/// Half of the steps equal the period. The others are from 1 less to this much more, which leaves gaps.
const MAX_GAP: i64 = 6;
/// One column in this many has a step of its own. The others share one.
const OWN_STEP_ONE_IN: usize = 4;

/// Whether an item is a number, or a row of numbers.
pub(super) fn can_progress(item: &Value) -> bool {
    let is_number = |value: &Value| matches!(value, Value::Number(_));
    is_number(item) || item.items().iter().any(is_number)
}

/// Makes each item in `run` a copy of the item one period before it, with a step added to each number.
pub(super) fn continue_into(items: &mut [Value], run: std::ops::Range<usize>, random: &mut Random) {
    if run.start == 0 || run.is_empty() {
        return;
    }
    let period = if random.one_in(BLOCK_ONE_IN) { random.between(1, MAX_PERIOD) } else { 1 };
    let period = period.min(run.start as i64);
    let step_for = |random: &mut Random| {
        let size = if random.one_in(2) { period } else { period + random.between(-1, MAX_GAP) };
        size * random.choose(&[1, 1, -1])
    };
    let common = step_for(random);
    let columns = items[run.start - 1].items().len().max(1);
    let steps: Vec<_> = (0..columns)
        .map(|_| if random.one_in(OWN_STEP_ONE_IN) { step_for(random) } else { common })
        .collect();
    for position in run {
        let mut item = items[position - period as usize].clone();
        let numbers = match &mut item {
            Value::Items(parts) => &mut parts[..],
            alone => std::slice::from_mut(alone),
        };
        for (number, &step) in numbers.iter_mut().zip(&steps) {
            if let Value::Number(number) = number {
                *number = number.saturating_add(step);
            }
        }
        items[position] = item;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_goes_on_from_the_item_before_it_by_even_steps() {
        let row = |first, second| Value::Items(vec![Value::Number(first), Value::Number(second)]);
        for seed in 0..50 {
            let mut items = vec![row(100, 7); 6];
            continue_into(&mut items, 1..5, &mut Random::new(seed, "test", 0));
            let (first, second) = (items[1].items()[0].number(), items[1].items()[1].number());
            let expected = |steps| row(100 + steps * (first - 100), 7 + steps * (second - 7));
            assert!(items == [0, 1, 2, 3, 4, 0].map(expected), "seed {seed}");
        }
    }
}
