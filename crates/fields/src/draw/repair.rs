//! Changing a case until it meets its conditions.
//!
//! Each goal says by how much it is missed. A move is kept if it leaves fewer goals missed, or the
//! same ones by less. The work is counted in moves, so the outcome does not depend on the machine.

use fewest_files::Span;
use fewest_script::{EvalError, Expression};

use super::edits::{Action, Reach, edit, edit_at, edit_diagonal, mirror, restore, transplant};
use super::lists::ascending_numbers;
use super::moves::{self, Change, Move, Order, Which};
use super::outline::{FieldSet, Outline};
use super::style::Style;
use super::values::Drawer;
use crate::env::{Reason, Unfit};
use crate::types::Type;
use crate::value::{Case, Value};

/// The shortfall of a goal that cannot be worked out.
const FAULTY: u64 = u64::MAX >> 1;
/// About how many values the random moves of one repair may go through, all told.
const RANDOM_WORK: usize = 1_000_000;
/// The fewest and the most random moves in a row that may fail.
const RANDOM_MOVES: (usize, usize) = (4, 60);
/// The most moves in one repair.
const MAX_MOVES: usize = 600;
/// After this many moves that helped but were not enough, whole columns are drawn again.
const PATIENCE: usize = 8;

/// Something that a case must meet.
struct Goal<'a> {
    expression: &'a Expression,
    /// For a total, the most that this case may add to it.
    budget: Option<i64>,
    span: &'a Span,
    fields: FieldSet,
}

/// A case whose fields are all bound, on its way to meeting its goals.
pub(super) struct Repair<'a, 'b, 'c> {
    outline: &'c Outline<'a>,
    drawer: &'c mut Drawer<'a, 'b>,
    case: &'c mut Case,
    goals: Vec<Goal<'a>>,
    shortfalls: Vec<u64>,
    moves_left: usize,
}

impl<'a, 'b, 'c> Repair<'a, 'b, 'c> {
    /// Changes `case` as it takes, and says whether it took anything. `budgets` has the most that
    /// the case may add to each total. If it lacks some fields, their goals are left out.
    pub fn run(
        outline: &'c Outline<'a>,
        drawer: &'c mut Drawer<'a, 'b>,
        case: &'c mut Case,
        budgets: &[i64],
    ) -> Result<bool, Unfit> {
        let format = outline.format;
        let conditions = format
            .conditions
            .iter()
            .map(|condition| (&condition.expression, None, &condition.span));
        let totals =
            format.totals.iter().zip(budgets).map(|(total, &budget)| {
                (&total.formula.expression, Some(budget), &total.formula.span)
            });
        let goals = conditions.chain(totals).map(|(expression, budget, span)| Goal {
            expression,
            budget,
            span,
            fields: outline.set_of(expression.slots()),
        });
        let is_at_hand =
            |goal: &Goal<'_>| goal.expression.slots().iter().all(|&slot| slot < case.len());
        let goals: Vec<_> = goals.filter(is_at_hand).collect();
        let mut repair = Self {
            outline,
            drawer,
            case,
            shortfalls: vec![0; goals.len()],
            goals,
            moves_left: MAX_MOVES,
        };
        repair.shortfalls = repair.measure(FieldSet::MAX)?;
        while let Some(missed) = repair.shortfalls.iter().position(|&shortfall| shortfall > 0) {
            repair.pursue(missed)?;
        }
        Ok(repair.moves_left < MAX_MOVES)
    }

    /// The shortfall of each goal, after the `changed` fields have changed.
    fn measure(&self, changed: FieldSet) -> Result<Vec<u64>, Unfit> {
        let variables = self.drawer.env.variables();
        let mut shortfalls = self.shortfalls.clone();
        for (goal, shortfall) in self.goals.iter().zip(&mut shortfalls) {
            if goal.fields & changed == 0 && goal.fields != 0 {
                continue;
            }
            let measured = match goal.budget {
                Some(budget) => goal
                    .expression
                    .number(variables)
                    .map(|number| number.saturating_sub(budget).max(0) as u64),
                None => goal.expression.shortfall(variables),
            };
            let is_upper_limit = goal.budget.is_some() || goal.expression.is_upper_limit();
            *shortfall = match measured {
                Ok(shortfall) => shortfall.min(FAULTY),
                Err(EvalError::Overflow) if is_upper_limit => FAULTY,
                Err(error @ (EvalError::TooLong | EvalError::Overflow)) => {
                    return Err(Reason::Fails(error).at(goal.span));
                }
                Err(_) => FAULTY,
            };
        }
        Ok(shortfalls)
    }

    /// Makes moves until this goal is met. A move that helps is tried again at once.
    fn pursue(&mut self, goal: usize) -> Result<(), Unfit> {
        let fields = self.changeable_fields(goal);
        let goes_by_items = self.failing_turns(goal).is_some();
        let style = self.drawer.style;
        let planned = self.planned_moves(goal, &fields, goes_by_items);
        let weight: usize = fields.iter().map(|&field| self.case[field].weight()).sum();
        let round =
            planned.len() + (RANDOM_WORK / weight.max(1)).clamp(RANDOM_MOVES.0, RANDOM_MOVES.1);

        let mut turn = 0;
        let mut failures_in_a_row = 0;
        let mut boost = 1;
        let mut successes = 0;
        while self.shortfalls[goal] > 0 {
            if fields.is_empty() || failures_in_a_row == round || self.moves_left == 0 {
                return Err(self.why_stuck(goal));
            }
            self.moves_left -= 1;
            let (field, next_move) = planned.get(turn % round).copied().unwrap_or_else(|| {
                let field = self.drawer.random.choose(&fields);
                (
                    field,
                    moves::random(
                        &self.outline.format.fields[field].ty,
                        style,
                        goes_by_items,
                        self.drawer.random,
                    ),
                )
            });
            let before = self.shortfalls[goal];
            let amount = before.saturating_mul(boost).min(FAULTY);
            if self.make(goal, field, next_move, amount)? {
                failures_in_a_row = 0;
                // Items at the end of their range cannot move, so the others must move further.
                boost = (amount / before.saturating_sub(self.shortfalls[goal]).max(1)).max(1);
                successes += 1;
                if successes == PATIENCE {
                    self.try_columns(goal, &fields)?;
                }
            } else if boost > 1 {
                boost = boost.isqrt();
            } else {
                failures_in_a_row += 1;
                turn += 1;
            }
        }
        Ok(())
    }

    /// Makes the first move on a whole column that meets the goal, if there is one.
    fn try_columns(&mut self, goal: usize, fields: &[usize]) -> Result<(), Unfit> {
        for &field in fields {
            let ty = &self.outline.format.fields[field].ty;
            for next_move in moves::for_columns(ty) {
                let Move::Column(part, order) = next_move else { continue };
                let Some(value) = self.with_new_column(field, part, order) else { continue };
                if self.shortfalls[goal] > 0 && self.shortfall_with(goal, field, &value)? == 0 {
                    self.keep_if_better(field, value)?;
                }
            }
        }
        Ok(())
    }

    /// The shortfall that the goal would have if `field` had this value.
    fn shortfall_with(&mut self, goal: usize, field: usize, value: &Value) -> Result<u64, Unfit> {
        let ty = &self.outline.format.fields[field].ty;
        self.drawer.env.bind(field, ty, value);
        let shortfalls = self.measure(1 << field);
        self.drawer.env.bind(field, ty, &self.case[field]);
        Ok(shortfalls?[goal])
    }

    fn with_new_column(&mut self, field: usize, part: usize, order: Order) -> Option<Value> {
        let range = moves::column_range(&self.outline.format.fields[field].ty, part)?;
        let ends = self.drawer.env.ends(range).ok()?;
        let mut value = self.case[field].clone();
        let mut numbers = ascending_numbers(self.drawer, ends, value.len().max(1))?;
        match order {
            Order::Shuffled => self.drawer.random.shuffle(&mut numbers),
            Order::Ascending => {}
            Order::Descending => numbers.reverse(),
        }
        for (item, number) in value.items_mut().iter_mut().zip(numbers) {
            edit(item, Action::Set(number), Reach::At(part), self.drawer.random);
        }
        Some(value)
    }

    fn why_stuck(&self, goal: usize) -> Unfit {
        let Goal { expression, span, budget, .. } = self.goals[goal];
        let reason = match expression.number(self.drawer.env.variables()) {
            Err(error @ (EvalError::Missing | EvalError::DivisionByZero)) => Reason::Fails(error),
            _ if budget.is_some() => Reason::OverTotal,
            _ => Reason::NotMet,
        };
        reason.at(span)
    }

    /// The fields of a goal that are not sizes. Numbers come first, since they are cheap to change.
    fn changeable_fields(&self, goal: usize) -> Vec<usize> {
        let fields = &self.outline.format.fields;
        let is_size =
            |field: usize| self.outline.is_size(field) && fields[field].ty.range().is_some();
        let used =
            (0..fields.len()).rev().filter(|field| self.goals[goal].fields >> field & 1 == 1);
        let mut changeable: Vec<_> = used.filter(|&field| !is_size(field)).collect();
        changeable.sort_by_key(|&field| fields[field].ty.range().is_none());
        changeable
    }

    fn planned_moves(
        &self,
        goal: usize,
        fields: &[usize],
        goes_by_items: bool,
    ) -> Vec<(usize, Move)> {
        let mut numbers = Vec::new();
        for &slot in self.goals[goal].expression.slots() {
            let value = &self.case[slot];
            if let Value::Number(number) = value.items().first().unwrap_or(value) {
                numbers.push(*number);
            }
        }
        let moves_of = |&field: &usize| {
            let planned = moves::planned(
                &self.outline.format.fields[field].ty,
                self.drawer.style,
                goes_by_items,
                &numbers,
            );
            planned.into_iter().map(move |one| (field, one))
        };
        fields.iter().flat_map(moves_of).collect()
    }

    /// If the goal is an `all`, the shortfall of each turn of its loop.
    fn failing_turns(&self, goal: usize) -> Option<Vec<u64>> {
        self.goals[goal].expression.shortfalls_by_turn(self.drawer.env.variables())?.ok()
    }

    /// Tries one move that makes up for a `shortfall`, and says whether it helped.
    fn make(
        &mut self,
        goal: usize,
        field: usize,
        next_move: Move,
        shortfall: u64,
    ) -> Result<bool, Unfit> {
        let mut value = self.case[field].clone();
        let random = &mut *self.drawer.random;
        match next_move {
            Move::Whole(action) => edit(&mut value, action, Reach::All, random),
            Move::Close(divisor) => {
                edit(&mut value, Action::Shift(shortfall as i64 / divisor), Reach::All, random)
            }
            Move::Trim => value.remove(value.len().saturating_sub(shortfall as usize)..usize::MAX),
            Move::Tighten => {
                let taken: usize = value.items().iter().map(Value::len).sum();
                let room = taken.saturating_sub(self.shortfalls[goal] as usize);
                let own_room = std::mem::replace(&mut self.drawer.room, room);
                value = self.redrawn(field, self.drawer.style).unwrap_or(value);
                self.drawer.room = own_room;
            }
            Move::Scale => value = self.scaled(goal, field)?,
            Move::Column(part, order) => {
                value = self.with_new_column(field, part, order).unwrap_or(value)
            }
            Move::Mirror => mirror(&mut value),
            Move::Diagonal(action) => edit_diagonal(&mut value, action, random),
            Move::Sort { is_descending } => sort(&mut value, is_descending),
            Move::Redraw(style) => value = self.redrawn(field, style).unwrap_or(value),
            Move::Items(Which::Failing(offset), change, reach) => {
                value = self.with_failing_items_changed(goal, field, offset, change, reach)
            }
            Move::Items(which, change, reach) => {
                let positions = match which {
                    Which::Ends(end) => end.among(value.len(), random).collect(),
                    Which::Enough(divisor) => {
                        random.positions(value.len(), shortfall.div_ceil(divisor) as usize)
                    }
                    Which::Share(share) => {
                        random.positions(value.len(), value.len().div_ceil(share))
                    }
                    Which::Failing(_) => Vec::new(),
                };
                let share = shortfall.div_ceil(positions.len().max(1) as u64);
                let targets: Vec<_> =
                    positions.into_iter().map(|position| (position, share)).collect();
                let all: Vec<_> = (0..value.len()).collect();
                self.change_items(field, &mut value, &targets, &all, change, reach);
            }
        }
        self.keep_if_better(field, value)
    }

    /// The field scaled so as to meet the goal, if that is linear and halving would not be enough.
    fn scaled(&mut self, goal: usize, field: usize) -> Result<Value, Unfit> {
        let mut value = self.case[field].clone();
        if self.shortfalls[goal] == FAULTY {
            // A sum of these cannot overflow.
            let scale = Action::Scale(1, value.weight() as u64);
            edit(&mut value, scale, Reach::All, self.drawer.random);
            return Ok(value);
        }
        let mut halved = value.clone();
        edit(&mut halved, Action::HALVE, Reach::All, self.drawer.random);
        let after = self.shortfall_with(goal, field, &halved)?;
        let before = self.shortfalls[goal];
        if (1..before).contains(&after) {
            let whole = 2 * (before - after);
            let scale = Action::Scale(whole.saturating_sub(before), whole);
            edit(&mut value, scale, Reach::All, self.drawer.random);
        }
        Ok(value)
    }

    fn redrawn(&mut self, field: usize, style: Style) -> Option<Value> {
        let own_style = std::mem::replace(&mut self.drawer.style, style);
        let value = self.drawer.field(field).ok();
        self.drawer.style = own_style;
        value
    }

    /// Changes each of the `targets` of `value`, which comes with its share of the shortfall.
    /// `models` has the positions of the items that may be copied.
    fn change_items(
        &mut self,
        field: usize,
        value: &mut Value,
        targets: &[(usize, u64)],
        models: &[usize],
        change: Change,
        reach: Reach,
    ) {
        let ty = &self.outline.format.fields[field].ty;
        let is_directed = matches!(ty, Type::Graph(graph) if graph.structure.is_directed);
        let donor = match change {
            Change::Redraw => self.redrawn(field, Style::plain(self.drawer.style.sizes)),
            _ => None,
        };
        let random = &mut *self.drawer.random;
        for &(position, share) in targets {
            match (change, &donor) {
                // Turning an arrow round could close a cycle, or repeat another arrow.
                (Change::Do(Action::Swap), _) if is_directed => {}
                (Change::Do(action), _) => edit_at(value, position, action, reach, random),
                (Change::Shift(sign), _) => {
                    edit_at(value, position, Action::Shift(sign * share as i64), reach, random)
                }
                (Change::Trim, _) => {
                    edit_at(value, position, Action::Trim(share as usize), reach, random)
                }
                (Change::Redraw, Some(donor)) => transplant(value, position, donor, position),
                (Change::Copy, _) if !models.is_empty() => {
                    transplant(value, position, &self.case[field], random.choose(models))
                }
                (Change::Redraw | Change::Copy, _) => {}
            }
        }
    }

    /// The field with the items of all failing turns changed at once, but only where that helped.
    fn with_failing_items_changed(
        &mut self,
        goal: usize,
        field: usize,
        offset: usize,
        change: Change,
        reach: Reach,
    ) -> Value {
        let mut value = self.case[field].clone();
        let before = self.failing_turns(goal).unwrap_or_default();
        let (failing, passing): (Vec<_>, Vec<_>) =
            (0..before.len()).partition(|&turn| before[turn] > 0);
        let targets: Vec<_> =
            failing.iter().map(|&turn| (turn + offset, before[turn].min(FAULTY))).collect();
        self.change_items(field, &mut value, &targets, &passing, change, reach);
        if value == self.case[field] {
            return value;
        }
        let after = self
            .drawer
            .env
            .conform_field(field, &mut value)
            .ok()
            .and_then(|()| self.failing_turns(goal));
        self.drawer.env.bind(field, &self.outline.format.fields[field].ty, &self.case[field]);
        for turn in failing {
            if after
                .as_ref()
                .and_then(|after| after.get(turn))
                .is_none_or(|&now| now >= before[turn])
            {
                restore(&mut value, turn + offset, &self.case[field]);
            }
        }
        value
    }

    /// Gives `field` this value, and fits the fields that depend on it. If the goals are no nearer
    /// for that, it puts everything back.
    fn keep_if_better(&mut self, field: usize, value: Value) -> Result<bool, Unfit> {
        if value == self.case[field] {
            return Ok(false);
        }
        let mut originals = vec![(field, std::mem::replace(&mut self.case[field], value))];
        let mut changed: FieldSet = 1 << field;
        let mut fits = self.drawer.env.conform_field(field, &mut self.case[field]).is_ok();
        for later in field + 1..self.case.len() {
            if fits && self.outline.inputs[later] & changed != 0 {
                originals.push((later, self.case[later].clone()));
                changed |= 1 << later;
                fits = !self.resizes_a_graph(later, changed)
                    && self.drawer.env.conform_field(later, &mut self.case[later]).is_ok();
            }
        }
        if fits {
            let shortfalls = self.measure(changed)?;
            if cost(&shortfalls) < cost(&self.shortfalls) {
                self.shortfalls = shortfalls;
                return Ok(true);
            }
        }
        for (position, original) in originals {
            self.drawer.env.bind(position, &self.outline.format.fields[position].ty, &original);
            self.case[position] = original;
        }
        Ok(false)
    }

    /// Whether `field` holds a graph whose size uses a `changed` field. Conforming cannot mend that.
    fn resizes_a_graph(&self, field: usize, changed: FieldSet) -> bool {
        let ty = &self.outline.format.fields[field].ty;
        self.outline.set_of(&ty.sizing_slots()) & changed != 0
            && ty.descendants().iter().any(|inner| matches!(inner, Type::Graph(_)))
    }
}

/// How many goals are missed, and by how much in all.
fn cost(shortfalls: &[u64]) -> (usize, u128) {
    let missed = shortfalls.iter().filter(|&&shortfall| shortfall > 0).count();
    (missed, shortfalls.iter().map(|&shortfall| u128::from(shortfall)).sum())
}

fn sort(value: &mut Value, is_descending: bool) {
    fn sort_slice<T: Ord>(items: &mut [T], is_descending: bool) {
        items.sort_unstable();
        if is_descending {
            items.reverse();
        }
    }
    match value {
        Value::Text(bytes) => sort_slice(bytes, is_descending),
        other => sort_slice(other.items_mut(), is_descending),
    }
}
