//! Pinning one scalar as near to a target as the conditions allow.

use super::search::{QUICK, Search};

/// How far on either side of a target every number is tried.
const NEARBY: i64 = 40;
/// The same where a condition takes a remainder. It spans the gaps between primes of nine digits.
const NEARBY_FOR_REMAINDERS: i64 = 300;
/// How often a shortfall is followed. Each time may double the number, so this reaches any modulus.
const SHORTFALL_STEPS: usize = 64;

/// The search for a value of `field` from `low` to `high`.
pub(super) struct Pinning<'s, 'a, 'b> {
    pub search: &'s mut Search<'a, 'b>,
    pub field: usize,
    pub low: i64,
    pub high: i64,
}

impl Pinning<'_, '_, '_> {
    /// Pins the field at the value nearest to `target` for which a witness is found.
    pub fn pin_near(mut self, target: i64) {
        let witness = self.search.witness[self.field];
        if self.is_met(target) {
            return;
        }
        let has_remainder = self.has_remainder();
        let by_shortfalls = if has_remainder { self.follow_shortfalls(target) } else { None };
        let best = by_shortfalls.unwrap_or_else(|| self.bisect(witness, target, has_remainder));

        let reach = if has_remainder { NEARBY_FOR_REMAINDERS } else { NEARBY };
        let nearby = (1..=reach)
            .flat_map(|offset| [target.saturating_sub(offset), target.saturating_add(offset)]);
        let root = target.max(0).isqrt();
        let powers = (0..63).flat_map(|bits| [1 << bits, (1 << bits) - 1]);
        let mut others: Vec<i64> = nearby.chain(powers).chain([root * root]).collect();
        others.retain(|number| number.abs_diff(target) < best.abs_diff(target));
        others.sort_by_key(|number| number.abs_diff(target));
        let nearest = others.into_iter().find(|&number| self.is_met(number));
        self.search.pins[self.field] = Some(nearest.unwrap_or(best));
    }

    fn is_in_range(&self, number: i64) -> bool {
        (self.low..=self.high).contains(&number)
    }

    fn is_met(&mut self, number: i64) -> bool {
        self.search.pins[self.field] = Some(number);
        self.is_in_range(number) && self.search.run(QUICK)
    }

    /// Whether a condition on the field takes a remainder, so that the values which meet it may lie far apart.
    fn has_remainder(&self) -> bool {
        let conditions = self.search.outline.format.conditions.iter();
        conditions.map(|condition| &condition.expression).any(|expression| {
            expression.slots().contains(&self.field) && expression.source().contains('%')
        })
    }

    /// Moves from `number` by as much as a condition is missed, until one is met.
    fn follow_shortfalls(&mut self, mut number: i64) -> Option<i64> {
        for _ in 0..SHORTFALL_STEPS {
            if self.is_met(number) {
                return Some(number);
            }
            let shortfall = self.search.last_shortfall?;
            let sides = [number.saturating_sub(shortfall), number.saturating_add(shortfall)];
            if let Some(side) = sides.into_iter().find(|&side| self.is_met(side)) {
                return Some(side);
            }
            number = sides.into_iter().find(|&side| self.is_in_range(side))?;
        }
        None
    }

    /// The last value that is met on the way from `met` to `missed`, if all before it are too.
    /// Most conditions hold up to some point like that.
    fn bisect(&mut self, mut met: i64, mut missed: i64, has_remainder: bool) -> i64 {
        while met.abs_diff(missed) > 1 {
            let middle = met.midpoint(missed);
            let between = met.min(missed) + 1..met.max(missed);
            // The neighbour is for a condition on parity.
            let neighbour = if met < middle { middle - 1 } else { middle + 1 };
            let found = [middle, neighbour]
                .into_iter()
                .find(|&number| number != met && self.is_met(number))
                .or_else(|| has_remainder.then(|| self.follow_shortfalls(middle)).flatten());
            match found.filter(|number| between.contains(number)) {
                Some(number) => met = number,
                None => missed = middle,
            }
        }
        met
    }
}
