//! The value of each form of expression, and conversions between types.

use cranelift_codegen::ir::Value;
use cranelift_codegen::ir::condcodes::IntCC;
use fewest_files::Span;

use super::Words;
use super::builder::Emitter;
use super::sequences::Run;
use crate::native::fault::Cause;
use crate::tree::{Builtin, Connective, Kind, Node};
use crate::types::Type;

/// The type and the words of each part of a record.
pub(super) fn parts<'t, 'w>(
    record: &'t Type,
    mut words: &'w [Value],
) -> Vec<(&'t Type, &'w [Value])> {
    let part = |ty: &'t Type| {
        let part;
        (part, words) = words.split_at(ty.words());
        (ty, part)
    };
    record.children().into_iter().map(part).collect()
}

/// Whether a value of one type is, word for word, a value of the other, which holds it.
pub(super) fn is_laid_out_alike(from: &Type, to: &Type) -> bool {
    let is_tuple = |ty: &Type| matches!(ty, Type::Tuple(_));
    let mut children = from.children().into_iter().zip(to.children());
    is_tuple(from) == is_tuple(to) && children.all(|(from, to)| is_laid_out_alike(from, to))
}

impl<'p> Emitter<'_, 'p> {
    /// The value of an expression that is a number.
    pub fn word(&mut self, node: &'p Node) -> Value {
        self.value(node)[0]
    }

    /// The words of these expressions, end to end.
    pub fn values(&mut self, nodes: &'p [Node]) -> Words {
        nodes.iter().flat_map(|node| self.value(node)).collect()
    }

    pub fn value(&mut self, node: &'p Node) -> Words {
        match &node.kind {
            Kind::Number(number) => vec![self.number(*number)],
            Kind::Text(text) => self.text(text.as_bytes()),
            Kind::Variable(global) => self.global(*global),
            Kind::Local(local) => self.local(*local),
            Kind::Let(local, both) => {
                let words = self.value(&both[0]);
                self.set_local(*local, words);
                self.value(&both[1])
            }
            Kind::Arithmetic(operator, left, right) => {
                let (left, right) = (self.word(left), self.word(right));
                vec![self.arithmetic(*operator, left, right, &node.span)]
            }
            Kind::Logic(connective, operands) if node.ty != Type::Bool => {
                self.first_decisive(*connective, operands)
            }
            Kind::Compare(..) | Kind::Logic(..) => vec![self.truth(node)],
            Kind::Conditional(all) => {
                let blocks = [self.block(), self.block()];
                self.decide(&all[0], blocks[0], blocks[1]);
                self.merge(blocks, |code| code.value(&all[1]), |code| code.value(&all[2]))
            }
            Kind::Display(items) if matches!(node.ty, Type::Record(_)) => match items.is_empty() {
                true => vec![self.number(0)],
                false => self.values(items),
            },
            Kind::Display(items) => {
                let words = self.values(items);
                self.sequence_of(&words, &node.ty, &node.span)
            }
            Kind::Part(record, position) => {
                let words = self.value(record);
                parts(&record.ty, &words)[*position].1.to_vec()
            }
            Kind::Invoke(function, arguments) => self.invoke(*function, arguments),
            Kind::Call(builtin, arguments) => self.call(*builtin, arguments, node),
            // An iterator has no value. The checker lets one stand only where it is looped over.
            Kind::Generator(_) => Vec::new(),
        }
    }

    /// `and` or `or`, of values that are not only conditions.
    fn first_decisive(&mut self, connective: Connective, operands: &'p [Node]) -> Words {
        let ty = &operands[0].ty;
        let (chosen, after) = (self.variables_of(ty.words()), self.block());
        for operand in operands {
            let words = self.value(operand);
            self.set_all(&chosen, &words);
            let size = self.size_for_truth(&words, ty);
            let goes_on =
                if connective == Connective::And { IntCC::NotEqual } else { IntCC::Equal };
            let goes_on = self.test_against(goes_on, size, 0);
            self.go_on_if(goes_on, after);
        }
        self.flow_into(after);
        self.get_all(&chosen)
    }

    fn call(&mut self, builtin: Builtin, arguments: &'p [Node], node: &'p Node) -> Words {
        use Builtin::*;
        let (first, span) = (&arguments[0], &node.span);
        match builtin {
            Abs | BitCount | BitLength => {
                let number = self.word(first);
                vec![self.of_magnitude(builtin, number, span)]
            }
            Assigned => {
                self.check_assigned(first);
                self.value(first)
            }
            Convert => match self.view_of_global(first, &node.ty) {
                Some(view) => view,
                None => {
                    let words = self.value(first);
                    self.convert(words, &first.ty, &node.ty, span)
                }
            },
            DivMod => {
                let sides = self.values(arguments);
                self.divide(sides[0], sides[1], true, span)
            }
            Range => {
                let bounds = self.values(arguments);
                let is_stuck = self.test_against(IntCC::Equal, bounds[2], 0);
                self.fail_if(is_stuck, Cause::Value("the step is 0"), span, &[]);
                bounds
            }
            ToRecord => {
                let words = self.value(first);
                self.unpack(words, &first.ty, &node.ty, span)
            }
            All | Any | Not | Truth => vec![self.truth(node)],
            Chr | Join | Ord | Repr | Text(_) | TextOfInt => self.of_text(builtin, arguments, node),
            Collect | Concat | Index | Len | Repeat | Slice | Transpose => {
                self.of_sequence(builtin, arguments, node)
            }
            Count | Max | MaxByKey | Min | MinByKey | Next | Position | Sorted | SortedByKey
            | Sum => self.reduce(builtin, arguments, node),
            Append | Overwrite | Pop | Splice => self.change_list(builtin, arguments, node),
            Add | Copy | Difference | Discard | Get | Intersection | Lookup | PopKey
            | SetDefault | SymmetricDifference | ToDict | ToSet | Union => {
                self.of_table(builtin, arguments, node)
            }
            Entries | Enumerate | Items | Reversed | Values | Zip => Vec::new(),
        }
    }

    /// A record that is a global and never changes is a tuple already, just where it lies.
    fn view_of_global(&mut self, record: &Node, tuple: &Type) -> Option<Words> {
        let (&Kind::Variable(global), Type::Record(parts), Type::Tuple(item)) =
            (&record.kind, &record.ty, tuple)
        else {
            return None;
        };
        let is_alike = parts.iter().all(|part| is_laid_out_alike(part, item));
        (is_alike && self.unit.program.globals[global].is_fixed)
            .then(|| vec![self.global_address(global), self.number(parts.len() as i64)])
    }

    /// A value of type `from` as one of type `to`, which holds it.
    pub fn convert(&mut self, words: Words, from: &Type, to: &Type, span: &Span) -> Words {
        if is_laid_out_alike(from, to) {
            return words;
        }
        if let (Type::Tuple(from), Type::Tuple(to)) = (from, to) {
            return self.convert_items(Run { items: words[0], count: words[1] }, from, to, span);
        }
        let mut converted = Vec::new();
        for ((ty, part), wanted) in
            parts(from, &words).into_iter().zip(to.children().into_iter().cycle())
        {
            converted.extend(self.convert(part.to_vec(), ty, wanted, span));
        }
        if matches!(to, Type::Tuple(_)) {
            self.sequence_of(&converted, to, span)
        } else {
            converted
        }
    }

    fn convert_items(&mut self, run: Run, from: &Type, to: &Type, span: &Span) -> Words {
        let bytes = self.times(run.count, 8 * to.words());
        let items = self.allocate(bytes, span);
        self.count_to(run.count, span, |code, position| {
            let address = code.item_address(run.items, position, 8 * from.words());
            let item = code.load_words(address, 0, from.words());
            let item = code.convert(item, from, to, span);
            let address = code.item_address(items, position, 8 * to.words());
            code.store_words(&item, address, 0);
        });
        vec![items, run.count]
    }

    /// A record, a tuple, a list or a string as `record`. It is a fault if its length differs.
    pub fn unpack(&mut self, words: Words, from: &Type, record: &Type, span: &Span) -> Words {
        if matches!(from, Type::Record(_)) {
            return words;
        }
        let (run, count) = (self.run_of(&words, from), record.children().len() as i64);
        let needed = self.number(count);
        let differs = self.test(IntCC::NotEqual, run.count, needed);
        self.fail_if(differs, Cause::Unpack, span, &[run.count, needed]);
        let item = |position| {
            let position = self.number(position);
            self.item_at(run.items, position, from)
        };
        let words: Words = (0..count).flat_map(item).collect();
        if words.is_empty() { vec![needed] } else { words }
    }
}
