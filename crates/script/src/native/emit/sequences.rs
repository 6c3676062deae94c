//! Making, indexing, slicing and joining strings, tuples and lists.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{InstBuilder, Value};
use fewest_files::Span;

use super::Words;
use super::builder::Emitter;
use super::loops::Source;
use crate::native::fault::Cause;
use crate::native::runtime::lists::{self, List};
use crate::native::runtime::{Runtime, helper};
use crate::tree::{Builtin, Kind, Node, OMITTED};
use crate::types::Type;

/// A list whose length is not known beforehand begins with room for this many items.
const FIRST_CAPACITY: i64 = 8;

/// The items of a sequence: their address and their number.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub items: Value,
    pub count: Value,
}

/// The bytes of one item of a string, a tuple or a list.
pub(super) fn item_size(sequence: &Type) -> usize {
    sequence.children().first().map_or(1, |item| 8 * item.words())
}

/// One of the sequences that are being joined. One that is written out is never made on its own.
enum Piece {
    Run(Run),
    Listed(Words),
}

impl<'p> Emitter<'_, 'p> {
    pub fn run_of(&mut self, words: &[Value], ty: &Type) -> Run {
        match ty {
            Type::List(..) => Run {
                items: self.load(words[0], offset_of!(List, items)),
                count: self.load(words[0], offset_of!(List, length)),
            },
            _ => Run { items: words[0], count: words[1] },
        }
    }

    /// A sequence of type `ty` with these items. For a list they must be new.
    pub fn own(&mut self, run: Run, ty: &Type, span: &Span) -> Words {
        if matches!(ty, Type::List(..)) {
            vec![self.list_header(run, run.count, span)]
        } else {
            vec![run.items, run.count]
        }
    }

    fn list_header(&mut self, run: Run, capacity: Value, span: &Span) -> Value {
        let bytes = self.number(size_of::<List>() as i64);
        let header = self.allocate(bytes, span);
        let epoch = self.load(self.runtime, offset_of!(Runtime, epoch));
        self.store_words(&[run.items, run.count, capacity, epoch], header, 0);
        header
    }

    /// The tuple or the list whose items have these words.
    pub fn sequence_of(&mut self, words: &[Value], ty: &Type, span: &Span) -> Words {
        let count = self.number((8 * words.len() / item_size(ty)) as i64);
        let constants: Option<Vec<i64>> = words.iter().map(|&word| self.known(word)).collect();
        let run = match constants {
            Some(constants) => {
                let address = self.unit.keep_items(constants);
                let run = Run { items: self.number(address), count };
                if ty.is_mutable() { self.copy_of(run, item_size(ty), span) } else { run }
            }
            None => {
                let bytes = self.number(8 * words.len() as i64);
                let items = self.allocate(bytes, span);
                self.store_words(words, items, 0);
                Run { items, count }
            }
        };
        self.own(run, ty, span)
    }

    fn copy_of(&mut self, run: Run, size: usize, span: &Span) -> Run {
        let bytes = self.times(run.count, size);
        let items = self.allocate(bytes, span);
        self.copy(items, run.items, bytes);
        Run { items, ..run }
    }

    /// The item at `position` among the `items` of a sequence of type `ty`.
    pub fn item_at(&mut self, items: Value, position: Value, ty: &Type) -> Words {
        let address = self.item_address(items, position, item_size(ty));
        if *ty == Type::Str {
            vec![address, self.number(1)]
        } else {
            self.load_words(address, 0, item_size(ty) / 8)
        }
    }

    /// The position that `index` stands for among `count` items. It is a fault if there is none.
    pub fn position(&mut self, index: Value, count: Value, span: &Span) -> Value {
        let from_end = |code: &mut Self| {
            let position = code.add(count, index);
            let is_outside = code.test(IntCC::UnsignedGreaterThanOrEqual, position, count);
            code.fail_if(is_outside, Cause::Index, span, &[index, count]);
            vec![position]
        };
        match self.known(index) {
            Some(..0) => from_end(self)[0],
            Some(_) => {
                let is_outside = self.test(IntCC::UnsignedGreaterThanOrEqual, index, count);
                self.fail_if(is_outside, Cause::Index, span, &[index, count]);
                index
            }
            None => {
                let is_inside = self.test(IntCC::UnsignedLessThan, index, count);
                self.usually(is_inside, |_| vec![index], from_end)[0]
            }
        }
    }

    /// What `len` gives.
    fn length(&mut self, words: &[Value], ty: &Type, span: &Span) -> Value {
        let length = self.size_for_truth(words, ty);
        if *ty == Type::Range {
            let overflows = self.test_against(IntCC::SignedLessThan, length, 0);
            self.fail_if(overflows, Cause::Overflow, span, &[]);
        }
        length
    }

    pub fn of_sequence(
        &mut self,
        builtin: Builtin,
        arguments: &'p [Node],
        node: &'p Node,
    ) -> Words {
        let (ty, span) = (&arguments[0].ty, &node.span);
        match builtin {
            Builtin::Collect => return self.collect(&arguments[0], &node.ty),
            Builtin::Concat => return self.concat(arguments, false, span),
            _ => {}
        }
        let (whole, rest) = (self.value(&arguments[0]), self.values(&arguments[1..]));
        if builtin == Builtin::Len {
            return vec![self.length(&whole, ty, span)];
        }
        if *ty == Type::Range {
            let count = self.length(&whole, ty, span);
            if builtin == Builtin::Slice {
                let (start, step) = (whole[0], whole[2]);
                let operands = [&[start, step, count], &rest[..]].concat();
                return self.help(helper!(lists::slice_of_range), &operands, 3, span);
            }
            let position = self.position(rest[0], count, span);
            return vec![self.range_item(&whole, position)];
        }
        let (run, size) = (self.run_of(&whole, ty), self.number(item_size(ty) as i64));
        let (helper, operands) = match builtin {
            Builtin::Index => {
                let position = self.position(rest[0], run.count, span);
                return self.item_at(run.items, position, ty);
            }
            Builtin::Slice if matches!(self.known(rest[2]), Some(1 | OMITTED)) => {
                let part = self.part_of(run, rest[0], rest[1], item_size(ty)).1;
                let part =
                    if ty.is_mutable() { self.copy_of(part, item_size(ty), span) } else { part };
                return self.own(part, ty, span);
            }
            Builtin::Slice => (helper!(lists::pick), [&[size], &rest[..]].concat()),
            Builtin::Repeat => (helper!(lists::repeat), vec![size, rest[0]]),
            _ => (
                helper!(lists::transpose),
                vec![self.number(item_size(ty.children()[0]) as i64 / 8)],
            ),
        };
        let made = self.help(helper, &[&[run.items, run.count], &operands[..]].concat(), 2, span);
        self.own(Run { items: made[0], count: made[1] }, ty, span)
    }

    /// The items from `start` up to `stop`, with the position of the first.
    pub fn part_of(&mut self, run: Run, start: Value, stop: Value, size: usize) -> (Value, Run) {
        let zero = self.number(0);
        let (start, stop) =
            (self.bound(start, zero, run.count), self.bound(stop, run.count, run.count));
        let mut count = self.subtract(stop, start);
        if self.known(start) != Some(0) && stop != run.count {
            count = self.greatest(count, zero);
        }
        (start, Run { items: self.item_address(run.items, start, size), count })
    }

    /// The position that the bound of a slice stands for among `count` items.
    fn bound(&mut self, written: Value, default: Value, count: Value) -> Value {
        let from_end = |code: &mut Self| {
            let (position, zero) = (code.add(count, written), code.number(0));
            code.greatest(position, zero)
        };
        match self.known(written) {
            Some(OMITTED) => default,
            Some(0) => written,
            Some(..0) => from_end(self),
            _ => {
                let is_inside = self.test(IntCC::UnsignedLessThanOrEqual, written, count);
                self.usually(
                    is_inside,
                    |_| vec![written],
                    |code| {
                        let (is_negative, position) =
                            (code.test_against(IntCC::SignedLessThan, written, 0), from_end(code));
                        vec![code.select(is_negative, position, count)]
                    },
                )[0]
            }
        }
    }

    /// Sequences end to end. With `extends_first`, the first is not copied if it is the newest
    /// thing in the arena, so that `s += c` in a loop takes linear time.
    pub fn concat(&mut self, nodes: &'p [Node], extends_first: bool, span: &Span) -> Words {
        let ty = &nodes[0].ty;
        let size = item_size(ty);
        let mut values = Vec::new();
        for node in nodes {
            values.push(match &node.kind {
                Kind::Display(items) => Err(self.values(items)),
                _ => Ok(self.value(node)),
            });
        }
        let mut pieces = Vec::new();
        let mut count = self.number(0);
        for value in values {
            let piece =
                value.map_or_else(Piece::Listed, |words| Piece::Run(self.run_of(&words, ty)));
            count = match &piece {
                Piece::Run(run) => self.add(run.count, count),
                Piece::Listed(words) => self.plus(count, (8 * words.len() / size) as i64),
            };
            pieces.push(piece);
        }
        let bytes = self.times(count, size);
        let (items, mut end) = match pieces[0] {
            Piece::Run(first) if extends_first && !ty.is_mutable() => {
                pieces.remove(0);
                let items = self.extended(first, bytes, size, span);
                (items, self.item_address(items, first.count, size))
            }
            _ => [self.allocate(bytes, span); 2].into(),
        };
        for piece in pieces {
            end = match piece {
                Piece::Run(run) => {
                    let bytes = self.times(run.count, size);
                    self.copy(end, run.items, bytes);
                    self.add(end, bytes)
                }
                Piece::Listed(words) => {
                    self.store_words(&words, end, 0);
                    self.plus(end, 8 * words.len() as i64)
                }
            };
        }
        self.own(Run { items, count }, ty, span)
    }

    /// The address of this many bytes that begin with the items of `first`, and end the arena.
    fn extended(&mut self, first: Run, bytes: Value, size: usize, span: &Span) -> Value {
        let own_bytes = self.times(first.count, size);
        let (end, cursor) = (
            self.add(first.items, own_bytes),
            self.load(self.runtime, offset_of!(Runtime, cursor)),
        );
        let (is_newest, fits) =
            (self.test(IntCC::Equal, end, cursor), self.fits(first.items, bytes));
        let can_grow = self.code.ins().band(is_newest, fits);
        let items = self.choose(
            can_grow,
            |_| vec![first.items],
            |code| {
                // Asking for twice the room leaves some to grow into.
                let doubled = code.times(bytes, 2);
                let items = code.allocate(doubled, span);
                code.copy(items, first.items, own_bytes);
                vec![items]
            },
        )[0];
        let end = self.add(items, bytes);
        self.store(end, self.runtime, offset_of!(Runtime, cursor));
        items
    }

    /// All that a loop over `items` would give, as a new sequence of type `ty`.
    fn collect(&mut self, items: &'p Node, ty: &Type) -> Words {
        let source = self.open(items, 2);
        let run = self.gather(source, item_size(ty), &items.span);
        self.own(run, ty, &items.span)
    }

    /// All the items that `source` gives, of `size` bytes each, in new memory.
    pub fn gather(&mut self, source: Source<'p>, size: usize, span: &Span) -> Run {
        if let Some(run) = self.whole_run(&source) {
            return self.copy_of(run, size, span);
        }
        let capacity = self.expected_count(&source).unwrap_or_else(|| self.number(FIRST_CAPACITY));
        let bytes = self.times(capacity, size);
        let run = Run { items: self.allocate(bytes, span), count: self.number(0) };
        let list = self.list_header(run, capacity, span);
        self.drive(source, &mut |code, item| code.append(list, &item, span));
        Run {
            items: self.load(list, offset_of!(List, items)),
            count: self.load(list, offset_of!(List, length)),
        }
    }

    pub fn append(&mut self, list: Value, item: &[Value], span: &Span) {
        let (length, capacity) = (
            self.load(list, offset_of!(List, length)),
            self.load(list, offset_of!(List, capacity)),
        );
        let has_room = self.test(IntCC::SignedLessThan, length, capacity);
        self.usually(
            has_room,
            |_| Vec::new(),
            |code| {
                let size = code.number(8 * item.len() as i64);
                code.help(helper!(lists::grow), &[list, size], 0, span)
            },
        );
        let items = self.load(list, offset_of!(List, items));
        let address = self.item_address(items, length, 8 * item.len());
        self.store_words(item, address, 0);
        let longer = self.plus(length, 1);
        self.store(longer, list, offset_of!(List, length));
    }
}
