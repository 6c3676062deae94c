//! The positions that a range or a slice stands for.

use crate::tree::OMITTED;

/// A `range`, which is not written out.
#[derive(Clone, Copy)]
pub(crate) struct Positions {
    start: i64,
    step: i64,
    length: u64,
}

impl Positions {
    /// It is `None` for a step of 0.
    pub fn of_range(start: i64, stop: i64, step: i64) -> Option<Self> {
        let distance = if (stop > start) == (step > 0) { stop.abs_diff(start) } else { 0 };
        (step != 0).then(|| Self { start, step, length: distance.div_ceil(step.unsigned_abs()) })
    }

    /// The positions that a slice with these bounds takes of `length` items.
    pub fn of_slice(length: usize, start: i64, stop: i64, step: i64) -> Option<Self> {
        let length = length as i64;
        let step = if step == OMITTED { 1 } else { step };
        let (first, last) = if step > 0 { (0, length) } else { (length - 1, -1) };
        let place = |bound: i64, default: i64| match bound {
            OMITTED => default,
            from_end if from_end < 0 => (from_end + length).max(first.min(last)),
            position => position.min(first.max(last)),
        };
        Self::of_range(place(start, first), place(stop, last), step)
    }

    pub fn len(self) -> u64 {
        self.length
    }

    pub fn contains(self, number: i64) -> bool {
        let (offset, step) = (i128::from(number) - i128::from(self.start), i128::from(self.step));
        offset % step == 0 && (0..self.length.into()).contains(&(offset / step))
    }

    pub fn numbers(self) -> impl Iterator<Item = i64> {
        (0..self.length)
            .map(move |steps| self.start.wrapping_add(self.step.wrapping_mul(steps as i64)))
    }

    /// Slices a range at these positions, and gives the new start, stop and step, or `None` if one
    /// overflows. Positions 1 and 3 of `range(10, 99, 5)` give `[15, 26, 10]`.
    pub fn picked_from_range(self, range_start: i64, range_step: i64) -> Option<[i64; 3]> {
        if self.length == 0 {
            return Some([0, 0, 1]);
        }
        // Every item of the range fits in 64 bits, so wrapping on the way to one does no harm.
        let item_at = |position: i64| range_start.wrapping_add(range_step.wrapping_mul(position));
        let last_position = self.start + self.step * (self.length - 1) as i64;
        let step = if self.length == 1 { 1 } else { range_step.checked_mul(self.step)? };
        let stop = item_at(last_position).checked_add(step.signum())?;
        Some([item_at(self.start), stop, step])
    }
}

/// The part of `length` items that a search with these bounds looks at. It is `None` if the start
/// lies past the stop, where even an empty string is not found.
pub(crate) fn window(length: usize, start: i64, stop: i64) -> Option<std::ops::Range<usize>> {
    let place =
        |bound: i64| if bound < 0 { (bound + length as i64).max(0) } else { bound } as usize;
    let (start, stop) =
        (place(start), if stop == OMITTED { length } else { place(stop).min(length) });
    (start <= stop).then_some(start..stop)
}
