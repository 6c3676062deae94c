//! Searching for values of the scalars that meet every check, where some are pinned.

use fewest_script::EvalError;

use super::feasibility::Feasibility;
use super::outline::{Check, FieldSet, Outline, Scalar};
use super::random::Random;
use crate::env::{Env, Reason, Unfit};
use crate::value::Value;

/// How many values may be tried in one search. The first of a case is given far more.
pub(super) const QUICK: usize = 1_000;
pub(super) const THOROUGH: usize = 200_000;
/// How many candidates a scalar may gain from the amounts by which conditions were missed.
const MAX_HINTS: usize = 24;

pub(super) struct Search<'a, 'b> {
    pub outline: &'b Outline<'a>,
    pub env: &'b mut Env<'a>,
    /// The most that this case may add to each total.
    budgets: &'b [i64],
    /// For each field, the only value that it may have, if there is one.
    pub pins: Vec<Option<i64>>,
    /// For each scalar, the value that it was last given.
    pub values: Vec<i64>,
    /// The values of the last search that succeeded. They are tried first.
    pub witness: Vec<i64>,
    work_left: usize,
    /// A source of further candidates, which only a thorough search has.
    random: Option<Random>,
    /// What stopped the attempt that got furthest, with the number of scalars that it had placed.
    pub obstacle: Option<(usize, Unfit)>,
    /// What has ended all searching, if anything has.
    pub fatal: Option<Unfit>,
    /// By how much the last condition that failed was missed.
    pub last_shortfall: Option<i64>,
}

/// A check that failed.
pub(super) struct Miss {
    /// The scalars that could change that.
    culprits: FieldSet,
    /// By how much, if it is a condition or a total.
    amount: Option<i64>,
}

impl<'a, 'b> Search<'a, 'b> {
    pub fn new(outline: &'b Outline<'a>, env: &'b mut Env<'a>, budgets: &'b [i64]) -> Self {
        let fields = outline.format.fields.len();
        let (values, witness) = (vec![0; fields], vec![0; fields]);
        Self {
            outline,
            env,
            budgets,
            pins: vec![None; fields],
            values,
            witness,
            work_left: 0,
            random: None,
            obstacle: None,
            fatal: None,
            last_shortfall: None,
        }
    }

    /// Looks for values that agree with the pins. If it finds some, they become the witness.
    pub fn run(&mut self, work: usize) -> bool {
        self.work_left = if self.fatal.is_some() { 0 } else { work };
        self.last_shortfall = None;
        self.random = (work == THOROUGH).then(|| Random::new(0, "scalars", 0));
        let is_found = self.complete(0).is_ok();
        if is_found {
            self.witness.clone_from(&self.values);
        }
        is_found
    }

    /// Gives the scalar at `level` a value, and makes the checks that it completes.
    pub fn place(&mut self, level: usize, number: i64) -> Result<(), Miss> {
        let scalar = &self.outline.scalars[level];
        self.values[scalar.field] = number;
        self.env.bind(
            scalar.field,
            &self.outline.format.fields[scalar.field].ty,
            &Value::Number(number),
        );
        for &(check, culprits) in &scalar.checks {
            if let Err((unfit, amount)) = self.check(check) {
                self.note(level, unfit);
                self.last_shortfall = amount;
                return Err(Miss { culprits, amount });
            }
        }
        Ok(())
    }

    fn check(&mut self, check: Check) -> Result<(), (Unfit, Option<i64>)> {
        let format = self.outline.format;
        match check {
            Check::Condition(position) => {
                let condition = &format.conditions[position];
                match condition.expression.shortfall(self.env.variables()) {
                    Ok(0) => Ok(()),
                    Ok(amount) => Err((Reason::NotMet.at(&condition.span), amount.try_into().ok())),
                    Err(EvalError::Overflow) if condition.expression.is_upper_limit() => {
                        Err((Reason::NotMet.at(&condition.span), None))
                    }
                    Err(error) => Err((Reason::Fails(error).at(&condition.span), None)),
                }
            }
            Check::Total(position) => {
                let formula = &format.totals[position].formula;
                let amount = match self.env.number(formula) {
                    Err(unfit) if unfit.reason == Reason::Fails(EvalError::Overflow) => i64::MAX,
                    other => other.map_err(|unfit| (unfit, None))?,
                };
                let excess = amount.saturating_sub(self.budgets[position]);
                if excess > 0 {
                    Err((Reason::OverTotal.at(&formula.span), Some(excess)))
                } else {
                    Ok(())
                }
            }
            Check::Field(position) => {
                let values = Feasibility { outline: self.outline, env: self.env }
                    .values(&format.fields[position].ty);
                values.map(drop).map_err(|unfit| (unfit, None))
            }
        }
    }

    fn note(&mut self, level: usize, unfit: Unfit) {
        if unfit.is_fatal() {
            self.work_left = 0;
            self.fatal = Some(unfit);
        } else if self.obstacle.as_ref().is_none_or(|(furthest, _)| level >= *furthest) {
            self.obstacle = Some((level, unfit));
        }
    }

    /// Places the scalars from `level` on. The error is those before it that could make a difference.
    fn complete(&mut self, level: usize) -> Result<(), FieldSet> {
        let Some(scalar) = self.outline.scalars.get(level) else { return Ok(()) };
        let mut culprits = scalar.bounded_by;
        let (low, high) = match self.env.ends(scalar.range) {
            Ok(ends) => ends,
            Err(unfit) => {
                self.note(level, unfit);
                return Err(culprits);
            }
        };
        let pin = self.pins[scalar.field];
        let mut candidates =
            pin.map_or_else(|| self.candidates(scalar, low, high), |pin| vec![pin]);
        let most_candidates = if pin.is_some() { 1 } else { candidates.len() + MAX_HINTS };
        let mut position = 0;
        while position < candidates.len().min(most_candidates) && self.work_left > 0 {
            let number = candidates[position];
            position += 1;
            if !(low..=high).contains(&number) || candidates[..position - 1].contains(&number) {
                continue;
            }
            self.work_left -= 1;
            match self.place(level, number) {
                Err(miss) => {
                    culprits |= miss.culprits;
                    candidates
                        .extend(miss.amount.into_iter().flat_map(|amount| hints(number, amount)));
                }
                Ok(()) => match self.complete(level + 1) {
                    Ok(()) => return Ok(()),
                    // No other value of this scalar would help.
                    Err(later) if later >> scalar.field & 1 == 0 => return Err(later),
                    Err(later) => culprits |= later,
                },
            }
        }
        Err(culprits)
    }

    /// The values to try for a scalar, the likeliest first. Some may be out of its range.
    fn candidates(&mut self, scalar: &Scalar<'_>, low: i64, high: i64) -> Vec<i64> {
        let centre = 0.clamp(low, high);
        let mut candidates =
            vec![self.witness[scalar.field], low, high, high.saturating_sub(1), low.midpoint(high)];
        candidates.extend((0..6).map(|offset| centre.saturating_add(offset)));
        for other in self.outline.scalars.iter().filter(|other| other.field != scalar.field) {
            let earlier_value = (other.field < scalar.field).then_some(self.values[other.field]);
            let neighbours = |value: i64| [value, value.saturating_sub(1), value.saturating_add(1)];
            candidates
                .extend(self.pins[other.field].or(earlier_value).into_iter().flat_map(neighbours));
        }
        candidates
            .extend((3..63).step_by(2).map(|bits| 1 << bits).take_while(|&power| power < high));
        if let Some(random) = &mut self.random {
            candidates.extend((6..64).map(|offset| centre.saturating_add(offset)));
            candidates.extend(
                (0..64).flat_map(|_| [random.spread(low, high), random.between(low, high)]),
            );
        }
        candidates
    }
}

/// The values that would meet a linear condition which `number` missed by `amount`.
fn hints(number: i64, amount: i64) -> [i64; 4] {
    [-amount, amount, -amount / 2, amount / 2].map(|change| number.saturating_add(change))
}
