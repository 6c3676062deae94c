//! Making a move: working out the value that it gives a field.

use super::edits::{Action, Reach, edit, edit_at, edit_diagonal, mirror, restore, transplant};
use super::moves::{self, Change, Move, Order, Which};
use super::{MAX_SHORTFALL, Repair};
use crate::draw::lists::ascending_numbers;
use crate::draw::style::Style;
use crate::env::Unfit;
use crate::types::Type;
use crate::value::Value;

impl Repair<'_, '_, '_> {
    /// The value that a move gives `field`, in order to make up for a `shortfall`.
    pub(super) fn moved(
        &mut self,
        goal: usize,
        field: usize,
        next_move: Move,
        shortfall: u64,
    ) -> Result<Value, Unfit> {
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
            Move::DistinctColumns(part) => {
                value = self.with_distinct_columns(field, part).unwrap_or(value)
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
        Ok(value)
    }

    /// The field scaled so as to meet the goal, if that is linear and halving would not be enough.
    fn scaled(&mut self, goal: usize, field: usize) -> Result<Value, Unfit> {
        let mut value = self.case[field].clone();
        if self.shortfalls[goal] == MAX_SHORTFALL {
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
        let before = self.shortfalls_by_turn(goal).unwrap_or_default();
        let (failing, passing): (Vec<_>, Vec<_>) =
            (0..before.len()).partition(|&turn| before[turn] > 0);
        let targets: Vec<_> =
            failing.iter().map(|&turn| (turn + offset, before[turn].min(MAX_SHORTFALL))).collect();
        self.change_items(field, &mut value, &targets, &passing, change, reach);
        if value == self.case[field] {
            return value;
        }
        let after = self
            .drawer
            .env
            .conform_field(field, &mut value)
            .ok()
            .and_then(|()| self.shortfalls_by_turn(goal));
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

    fn with_new_column(&mut self, field: usize, part: usize, order: Order) -> Option<Value> {
        let range = moves::column_range(&self.outline.format.fields[field].ty, part)?;
        let ends = self.drawer.env.ends(range).ok()?;
        let mut value = self.case[field].clone();
        let different = if let Order::Equal = order { 1 } else { value.len().max(1) };
        let mut numbers = ascending_numbers(self.drawer, ends, different)?;
        match order {
            Order::Shuffled => self.drawer.random.shuffle(&mut numbers),
            Order::Ascending | Order::Equal => {}
            Order::Descending => numbers.reverse(),
        }
        for (item, number) in value.items_mut().iter_mut().zip(numbers.into_iter().cycle()) {
            edit(item, Action::Set(number), Reach::At(part), self.drawer.random);
        }
        Some(value)
    }

    fn with_distinct_columns(&mut self, field: usize, part: usize) -> Option<Value> {
        let ty = &self.outline.format.fields[field].ty;
        let mut ends_of = |part| self.drawer.env.ends(moves::column_range(ty, part)?).ok();
        let ends = ends_of(part)?;
        let alike: Vec<_> =
            moves::columns_of(ty).filter(|&other| ends_of(other) == Some(ends)).collect();
        let mut value = self.case[field].clone();
        let mut numbers = ascending_numbers(self.drawer, ends, (alike.len() * value.len()).max(1))?;
        self.drawer.random.shuffle(&mut numbers);
        for (item, own) in value.items_mut().iter_mut().zip(numbers.chunks(alike.len())) {
            for (&part, &number) in alike.iter().zip(own) {
                edit(item, Action::Set(number), Reach::At(part), self.drawer.random);
            }
        }
        Some(value)
    }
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
