//! What drawing needs to know of how a format's fields depend on each other.

use crate::format::Format;
use crate::types::{Range, Type};

/// Some of a format's fields, with a bit for each.
pub(crate) type FieldSet = u64;

/// Something that may rule out a choice of scalars.
#[derive(Clone, Copy)]
pub(super) enum Check {
    /// The condition at this position.
    Condition(usize),
    /// The total at this position.
    Total(usize),
    /// Whether the field at this position can have a value.
    Field(usize),
}

/// An integer field that depends only on others of its kind. All of those are chosen first, since
/// it is cheap to search among them.
pub(super) struct Scalar<'a> {
    pub field: usize,
    pub range: &'a Range,
    /// The fields that its range uses.
    pub bounded_by: FieldSet,
    /// The checks for which it is the last scalar, each with the scalars that it uses.
    pub checks: Vec<(Check, FieldSet)>,
}

pub(crate) struct Outline<'a> {
    pub(super) format: &'a Format,
    pub(super) scalars: Vec<Scalar<'a>>,
    pub(super) scalar_set: FieldSet,
    /// For each field, those that its type uses.
    pub(super) inputs: Vec<FieldSet>,
    sized_by_items: FieldSet,
}

impl<'a> Outline<'a> {
    pub fn new(format: &'a Format) -> Self {
        let mut outline = Self {
            format,
            scalars: Vec::new(),
            scalar_set: 0,
            inputs: Vec::new(),
            sized_by_items: 0,
        };
        for (position, field) in format.fields.iter().enumerate() {
            let inputs = outline.set_of(&field.ty.slots());
            outline.inputs.push(inputs);
            if outline.set_of(&field.ty.sizing_slots()) & !outline.scalar_set != 0 {
                outline.sized_by_items |= 1 << position;
            }
            if let Type::Integer(range) = &field.ty
                && inputs & !outline.scalar_set == 0
            {
                outline.scalars.push(Scalar {
                    field: position,
                    range,
                    bounded_by: inputs,
                    checks: Vec::new(),
                });
                outline.scalar_set |= 1 << position;
            }
        }
        for (position, condition) in format.conditions.iter().enumerate() {
            outline.add_if_only_scalars(Check::Condition(position), condition.expression.slots());
        }
        for (position, total) in format.totals.iter().enumerate() {
            outline.add_if_only_scalars(Check::Total(position), total.formula.expression.slots());
        }
        for position in (0..format.fields.len())
            .filter(|&position| !outline.is_scalar(position))
            .collect::<Vec<_>>()
        {
            outline.add(Check::Field(position), outline.inputs[position] & outline.scalar_set);
        }
        outline
    }

    /// The fields among these slots.
    pub(super) fn set_of(&self, slots: &[usize]) -> FieldSet {
        slots
            .iter()
            .filter(|&&slot| slot < self.format.fields.len())
            .fold(0, |set, slot| set | 1 << slot)
    }

    pub(super) fn is_scalar(&self, slot: usize) -> bool {
        slot < self.format.fields.len() && self.scalar_set >> slot & 1 == 1
    }

    pub(super) fn is_size(&self, slot: usize) -> bool {
        self.format.names.uses[slot].is_size
    }

    /// Whether a size in `field` depends on more than scalars, as `sum(counts)` does.
    pub(super) fn is_sized_by_items(&self, field: usize) -> bool {
        self.sized_by_items >> field & 1 == 1
    }

    /// The integer fields that decide how large others are, and that can vary.
    pub(super) fn size_fields(&self) -> Vec<usize> {
        self.varying_scalars().filter(|&field| self.is_size(field)).collect()
    }

    pub(super) fn varying_scalars(&self) -> impl Iterator<Item = usize> {
        let varies = |field: &usize| {
            self.format.extents[*field].numbers.least < self.format.extents[*field].numbers.greatest
        };
        self.scalars.iter().map(|scalar| scalar.field).filter(varies)
    }

    fn add_if_only_scalars(&mut self, check: Check, slots: &[usize]) {
        if slots.iter().all(|&slot| self.is_scalar(slot)) {
            self.add(check, self.set_of(slots));
        }
    }

    /// A check that uses no scalar is left to the drawing of the fields themselves.
    fn add(&mut self, check: Check, used: FieldSet) {
        if let Some(last) = self.scalars.iter_mut().rfind(|scalar| used >> scalar.field & 1 == 1) {
            last.checks.push((check, used));
        }
    }
}
