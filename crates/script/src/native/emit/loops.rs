//! Loops over any iterator. It is first *opened*, which works out what Python works out at once,
//! and then *driven*, which writes the loop with the code for each item inside it.

use cranelift_codegen::ir::{InstBuilder, Value};
use cranelift_frontend::Variable;
use fewest_files::Span;

use super::Words;
use super::builder::Emitter;
use super::cursors::Cursor;
use super::expressions::parts;
use super::sequences::Run;
use super::turns::turns_of;
use crate::slices::Positions;
use crate::tree::{Builtin, Generator, Kind, Node};
use crate::types::Type;

/// A loop is unrolled if it has at most this many turns, and all of them have at most this weight.
const MAX_UNROLLED: (usize, usize) = (8, 600);
/// No more room than for this many items is made before they are there.
const MAX_EXPECTED_ITEMS: i64 = 1 << 20;

/// Writes the code for one item. It may be called more than once, and may jump out of the loop.
pub(super) type Turn<'t, 'a, 'p> = &'t mut dyn FnMut(&mut Emitter<'a, 'p>, Words);

/// An iterator that has been opened.
pub(super) struct Source<'p> {
    kind: SourceKind<'p>,
    /// The weight of the code for each item.
    weight: usize,
    span: &'p Span,
}

pub(super) enum SourceKind<'p> {
    Cursor(Cursor<'p>),
    /// The words of each item.
    Unrolled(Vec<Vec<Variable>>),
    /// A generator expression, with its outermost loop.
    Generator(&'p Generator, Box<Source<'p>>),
    /// A generator function that is written out, with this frame.
    Inlined(usize),
    Numbered(Box<Source<'p>>, Variable),
    /// The first column leads, and the others are asked for an item each time.
    Zipped(Box<Source<'p>>, Vec<Cursor<'p>>),
}

impl<'a, 'p> Emitter<'a, 'p> {
    /// Runs `turn` for each item. `weight` is that of the code that it writes.
    pub fn for_each(&mut self, items: &'p Node, weight: usize, turn: Turn<'_, 'a, 'p>) {
        let source = self.open(items, weight);
        self.drive(source, turn);
    }

    /// Runs `turn` for each number below `count`. It must not wait, as a generator does.
    pub fn count_to(&mut self, count: Value, span: &Span, mut turn: impl FnMut(&mut Self, Value)) {
        if let Some(count @ 0..=2) = self.known(count) {
            for position in 0..count {
                let position = self.number(position);
                turn(self, position);
            }
            return;
        }
        let first = self.number(0);
        let cursor = Cursor::Count { next: self.variable(first), stop: self.variable(count) };
        self.repeat(|code, exit| {
            let position = code.next(&cursor, exit, span)[0];
            code.spend(0, span);
            turn(code, position);
        });
    }

    pub fn open(&mut self, items: &'p Node, weight: usize) -> Source<'p> {
        let kind = match &items.kind {
            Kind::Let(local, both) => {
                let words = self.value(&both[0]);
                self.set_local(*local, words);
                return self.open(&both[1], weight);
            }
            Kind::Generator(generator) => {
                let outermost =
                    self.open(&generator.loops[0].items, weight + self.unit.weights.of(items));
                SourceKind::Generator(generator, Box::new(outermost))
            }
            Kind::Invoke(function, arguments) if matches!(items.ty, Type::Iterator(_)) => {
                self.open_generator(*function, arguments, weight)
            }
            Kind::Call(Builtin::Enumerate, both) => {
                let (inner, first) = (self.open(&both[0], weight), self.word(&both[1]));
                SourceKind::Numbered(Box::new(inner), self.counter_from(first))
            }
            Kind::Call(Builtin::Zip, columns) => {
                let first = self.open(&columns[0], weight);
                SourceKind::Zipped(
                    Box::new(first),
                    columns[1..].iter().map(|column| self.cursor(column)).collect(),
                )
            }
            _ => self.open_plain(items, weight),
        };
        Source { kind, weight, span: &items.span }
    }

    /// Whether `count` copies of code of this weight may be written, which then uses up that room.
    fn may_unroll(&mut self, count: usize, weight: usize) -> bool {
        let total = count.saturating_mul(weight);
        let may = count <= MAX_UNROLLED.0 && total <= MAX_UNROLLED.1.min(self.room);
        self.room -= if may { total } else { 0 };
        may
    }

    fn open_plain(&mut self, items: &'p Node, weight: usize) -> SourceKind<'p> {
        let all: Vec<Words> = match (&items.kind, &items.ty) {
            (Kind::Display(nodes), _) if self.may_unroll(nodes.len(), weight) => {
                nodes.iter().map(|node| self.value(node)).collect()
            }
            (Kind::Call(Builtin::Convert, record), Type::Tuple(item))
                if let Type::Record(types) = &record[0].ty
                    && self.may_unroll(types.len(), weight) =>
            {
                let words = self.value(&record[0]);
                let convert =
                    |(ty, part): (_, &[Value])| self.convert(part.to_vec(), ty, item, &items.span);
                parts(&record[0].ty, &words).into_iter().map(convert).collect()
            }
            (_, Type::Range) => {
                let range = self.value(items);
                let positions = match [0, 1, 2].map(|bound| self.known(range[bound])) {
                    [Some(start), Some(stop), Some(step)] => Positions::of_range(start, stop, step),
                    _ => None,
                };
                match positions
                    .filter(|positions| self.may_unroll(positions.len() as usize, weight))
                {
                    Some(positions) => {
                        positions.numbers().map(|number| vec![self.number(number)]).collect()
                    }
                    None => return SourceKind::Cursor(self.cursor_over(&range, &items.ty, false)),
                }
            }
            _ => return SourceKind::Cursor(self.cursor(items)),
        };
        SourceKind::Unrolled(all.iter().map(|words| self.hold(words)).collect())
    }

    pub fn drive(&mut self, source: Source<'p>, turn: Turn<'_, 'a, 'p>) {
        let Source { kind, weight, span } = source;
        match kind {
            SourceKind::Cursor(cursor) => self.repeat(|code, exit| {
                let item = code.next(&cursor, exit, span);
                code.spend(weight, span);
                turn(code, item);
            }),
            SourceKind::Unrolled(all) => {
                let steps = self.number((all.len() * weight / 6) as i64);
                self.burn(steps);
                for variables in all {
                    let item = self.get_all(&variables);
                    turn(self, item);
                }
            }
            SourceKind::Generator(generator, outermost) => {
                self.run_loops(generator, 0, *outermost, weight, turn)
            }
            SourceKind::Inlined(frame) => self.run_generator(frame, turn),
            SourceKind::Numbered(inner, counter) => self.drive(*inner, &mut |code, item| {
                let number = code.next_number(counter, span);
                turn(code, [vec![number], item].concat());
            }),
            SourceKind::Zipped(first, others) => {
                let exit = self.block();
                self.drive(*first, &mut |code, mut row| {
                    others.iter().for_each(|column| row.extend(code.next(column, exit, span)));
                    turn(code, row);
                });
                self.flow_into(exit);
            }
        }
    }

    /// Runs a generator's loops from the one at `level`, which has been opened, inwards.
    fn run_loops(
        &mut self,
        generator: &'p Generator,
        level: usize,
        source: Source<'p>,
        weight: usize,
        turn: Turn<'_, 'a, 'p>,
    ) {
        self.drive(source, &mut |code, item| {
            let (this_loop, next) = (&generator.loops[level], code.block());
            let within =
                generator.loops.get(level + 1).map_or(&generator.element, |inner| &inner.items);
            code.count_turn(&this_loop.items.span, || {
                this_loop.filters.iter().chain([within]).map(turns_of).sum()
            });
            code.assign(&this_loop.target, item);
            this_loop.filters.iter().for_each(|filter| code.require(filter, next));
            match generator.loops.get(level + 1) {
                Some(inner) => {
                    let rest = generator.loops[level + 1..]
                        .iter()
                        .flat_map(|one| one.filters.iter().chain([&one.items]));
                    let inner_weight: usize = rest
                        .chain([&generator.element])
                        .map(|node| code.unit.weights.of(node))
                        .sum();
                    let source = code.open(&inner.items, weight + inner_weight);
                    code.run_loops(generator, level + 1, source, weight, turn);
                }
                None => {
                    let element = code.value(&generator.element);
                    turn(code, element);
                }
            }
            code.flow_into(next);
        });
    }

    /// All the items of a source, if they lie in order in memory already.
    pub fn whole_run(&mut self, source: &Source<'p>) -> Option<Run> {
        if let SourceKind::Cursor(cursor) = &source.kind { self.run_behind(cursor) } else { None }
    }

    /// How many items to make room for, if anything shows that.
    pub fn expected_count(&mut self, source: &Source<'p>) -> Option<Value> {
        match &source.kind {
            SourceKind::Cursor(cursor) => {
                let (count, most) = (self.items_left(cursor)?, self.number(MAX_EXPECTED_ITEMS));
                Some(self.code.ins().umin(count, most))
            }
            SourceKind::Unrolled(all) => Some(self.number(all.len() as i64)),
            SourceKind::Generator(generator, outermost) => match &generator.loops[..] {
                [only] if only.filters.is_empty() => self.expected_count(outermost),
                _ => None,
            },
            SourceKind::Numbered(inner, _) | SourceKind::Zipped(inner, _) => {
                self.expected_count(inner)
            }
            SourceKind::Inlined(_) => None,
        }
    }
}
