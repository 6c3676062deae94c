//! The helpers for lists, and for sequences of any kind.

use fewest_search::general::Word;

use super::raw::{self, Frame};
use super::shape::Shape;
use super::{Done, Runtime};
use crate::native::fault::Cause;
use crate::slices::Positions;
use crate::tree::OMITTED;

/// The header of a list. That of a table has its length and its epoch in the same places.
#[repr(C)]
#[derive(Clone, Copy)]
pub(in crate::native) struct List {
    pub items: Word,
    pub length: Word,
    pub capacity: Word,
    /// The [`Runtime::epoch`] in which it was made, and in which alone it can be changed.
    pub epoch: Word,
}

impl List {
    pub(super) fn items<'a>(&self, item: &Shape) -> &'a [Word] {
        item.items(self.items, self.length)
    }

    /// Makes room for `needed` items of `size` bytes.
    fn reserve(&mut self, runtime: &mut Runtime, size: Word, needed: Word) -> Done {
        if needed <= self.capacity {
            return Ok(());
        }
        let capacity = needed.max(2 * self.capacity).max(4);
        let more = (capacity - self.capacity) * size;
        if self.items + self.capacity * size == runtime.cursor
            && more <= runtime.limit - runtime.cursor
        {
            runtime.cursor += more;
        } else {
            let items = runtime.allocate(capacity * size)?;
            let used = self.length * size;
            raw::bytes_mut(items, used as usize).copy_from_slice(raw::bytes(self.items, used));
            self.items = items;
        }
        self.capacity = capacity;
        Ok(())
    }
}

/// Takes a list and the size of an item, and makes room for one more.
pub(in crate::native) fn grow(runtime: &mut Runtime, mut frame: Frame) -> Done {
    let [list, size] = frame.take();
    let list: &mut List = raw::object_mut(list);
    list.reserve(runtime, size, list.length + 1)
}

/// The positions that a slice takes of `length` items.
fn slice_positions(length: Word, start: Word, stop: Word, step: Word) -> Result<Positions, Cause> {
    Positions::of_slice(length as usize, start, stop, step).ok_or(Cause::Value("the step is 0"))
}

/// Takes a list, the size of an item, the start, the stop and the step of a slice, and a tuple to
/// put in its place.
pub(in crate::native) fn splice(runtime: &mut Runtime, mut frame: Frame) -> Done {
    let [list, size, start, stop, step, new_items, count] = frame.take();
    let list: &mut List = raw::object_mut(list);
    if step != 1 {
        let positions = slice_positions(list.length, start, stop, step)?;
        if positions.len() != count as u64 {
            return Err(Cause::Value("a slice with a step must be given as many items as it has"));
        }
        runtime.spend(count as u64)?;
        for (from, to) in (0..).zip(positions.numbers()) {
            raw::bytes_mut(list.items + to * size, size as usize)
                .copy_from_slice(raw::bytes(new_items + from * size, size));
        }
        return Ok(());
    }
    let bound = |stop| {
        Positions::of_slice(list.length as usize, 0, stop, 1)
            .map_or(0, |before| before.len() as Word)
    };
    let start = if start == OMITTED { 0 } else { bound(start) };
    let stop = bound(stop).max(start);
    let length = list.length + count - (stop - start);
    if start == 0 && count == 0 {
        // So taking from the front of a queue costs nothing.
        list.items += stop * size;
        list.capacity -= stop;
    } else {
        runtime.spend(((count + list.length - stop) * size / 32) as u64)?;
        list.reserve(runtime, size, length)?;
        let at = |position: Word| (position * size) as usize;
        let bytes = raw::bytes_mut(list.items, at(length.max(list.length)));
        bytes.copy_within(at(stop)..at(list.length), at(start + count));
        bytes[at(start)..at(start + count)].copy_from_slice(raw::bytes(new_items, count * size));
    }
    list.length = length;
    Ok(())
}

/// Takes items, their count, the size of one, and the bounds of a slice. It gives a copy of that.
pub(in crate::native) fn pick(runtime: &mut Runtime, mut frame: Frame) -> Done {
    let [items, count, size, start, stop, step] = frame.take();
    let positions = slice_positions(count, start, stop, step)?;
    let length = positions.len() as usize;
    let copy = runtime.allocate(length as Word * size)?;
    let positions = positions.numbers().map(|position| position as usize);
    if size == 1 {
        let text = raw::bytes(items, count);
        raw::bytes_mut(copy, length)
            .iter_mut()
            .zip(positions)
            .for_each(|(to, from)| *to = text[from]);
    } else if size == 8 {
        let words = raw::words(items, count as usize);
        raw::words_mut(copy, length)
            .iter_mut()
            .zip(positions)
            .for_each(|(to, from)| *to = words[from]);
    } else {
        let (bytes, size) = (raw::bytes(items, count * size), size as usize);
        for (to, from) in raw::bytes_mut(copy, length * size).chunks_mut(size).zip(positions) {
            to.copy_from_slice(&bytes[from * size..][..size]);
        }
    }
    frame.give([copy, length as Word]);
    Ok(())
}

/// Takes the start, the step and the length of a range, and the bounds of a slice. It gives the
/// start, the stop and the step of the sliced range.
pub(in crate::native) fn slice_of_range(_: &mut Runtime, mut frame: Frame) -> Done {
    let [range_start, range_step, count, start, stop, step] = frame.take();
    let positions = slice_positions(count, start, stop, step)?;
    frame.give(positions.picked_from_range(range_start, range_step).ok_or(Cause::Overflow)?);
    Ok(())
}

/// Takes items, their count, the size of one, and a number of times. It gives them repeated.
pub(in crate::native) fn repeat(runtime: &mut Runtime, mut frame: Frame) -> Done {
    let [items, count, size, times] = frame.take();
    let total = (count * size).checked_mul(times.max(0)).ok_or(Cause::Memory)?;
    let copy = runtime.allocate(total)?;
    let bytes = raw::bytes_mut(copy, total as usize);
    let mut filled = bytes.len().min((count * size) as usize);
    bytes[..filled].copy_from_slice(raw::bytes(items, filled as Word));
    while filled < bytes.len() {
        let more = filled.min(bytes.len() - filled);
        bytes.copy_within(..more, filled);
        filled += more;
    }
    frame.give([copy, total / size]);
    Ok(())
}

/// Takes the shape of a key, entries that each begin with one, their count, their words, how many
/// of those to drop, and whether the order is reversed. It gives the rest of each, in order.
pub(in crate::native) fn sort(runtime: &mut Runtime, mut frame: Frame) -> Done {
    let key: &Shape = frame.object();
    let [entries, count, width, dropped, is_reversed] = frame.take();
    let (count, width, dropped) = (count as usize, width as usize, dropped as usize);
    runtime.spend(count as u64 * u64::from(count.max(1).ilog2()))?;
    // A list is one word too, but that is its address.
    if width == 1 && key.is_flat && key.words == 1 {
        let numbers = raw::words_mut(entries, count);
        numbers.sort_unstable();
        if is_reversed != 0 {
            numbers.reverse();
        }
        frame.give([entries]);
        return Ok(());
    }
    let entries = raw::words(entries, count * width);
    let order = raw::words_mut(runtime.allocate(8 * count as Word)?, count);
    order.iter_mut().zip((0..).step_by(width)).for_each(|(place, start)| *place = start);
    let mut outcome = Ok(());
    merge_sort(
        order,
        raw::words_mut(runtime.allocate(8 * count as Word)?, count),
        &mut |left, right| {
            let [left, right] = [left, right].map(|start| &entries[start as usize..][..key.words]);
            match runtime.order(key, left, right) {
                Ok(order) => {
                    if is_reversed != 0 {
                        order.is_lt()
                    } else {
                        order.is_gt()
                    }
                }
                Err(cause) => {
                    outcome = Err(cause);
                    false
                }
            }
        },
    );
    outcome?;
    let kept = width - dropped;
    let sorted = runtime.allocate((8 * count * kept) as Word)?;
    for (to, &start) in raw::words_mut(sorted, count * kept).chunks_mut(kept).zip(&*order) {
        to.copy_from_slice(&entries[start as usize + dropped..][..kept]);
    }
    frame.give([sorted]);
    Ok(())
}

/// A stable sort. The library's may panic if comparisons stop making sense, as they do here once the
/// steps have run out.
fn merge_sort(
    items: &mut [Word],
    spare: &mut [Word],
    is_after: &mut impl FnMut(Word, Word) -> bool,
) {
    let middle = items.len() / 2;
    if middle == 0 {
        return;
    }
    merge_sort(&mut items[..middle], spare, is_after);
    merge_sort(&mut items[middle..], spare, is_after);
    spare[..middle].copy_from_slice(&items[..middle]);
    let (mut left, mut right) = (0, middle);
    while left < middle {
        let takes_right = right < items.len() && is_after(spare[left], items[right]);
        items[left + right - middle] = if takes_right { items[right] } else { spare[left] };
        *(if takes_right { &mut right } else { &mut left }) += 1;
    }
}

/// Takes a tuple of tuples and the words of an item, and gives the columns.
pub(in crate::native) fn transpose(runtime: &mut Runtime, mut frame: Frame) -> Done {
    let [rows, height, width] = frame.take();
    let rows = raw::words(rows, 2 * height as usize).chunks(2);
    let count = rows.clone().map(|row| row[1]).min().unwrap_or(0);
    let columns = runtime.allocate(16 * count)?;
    for (position, column) in (0..).zip(raw::words_mut(columns, 2 * count as usize).chunks_mut(2)) {
        let items = runtime.allocate(8 * height * width)?;
        let places = raw::words_mut(items, (height * width) as usize).chunks_mut(width as usize);
        for (place, row) in places.zip(rows.clone()) {
            place.copy_from_slice(raw::words(row[0] + 8 * position * width, width as usize));
        }
        column.copy_from_slice(&[items, height]);
    }
    frame.give([columns, count]);
    Ok(())
}
