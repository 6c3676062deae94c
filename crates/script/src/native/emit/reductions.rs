//! The functions that go through items to find one value.

use cranelift_codegen::ir::condcodes::IntCC;
use fewest_files::Span;

use super::Words;
use super::builder::Emitter;
use super::conditions::COMPARING_WEIGHT;
use super::sequences::{Run, item_size};
use crate::native::fault::Cause;
use crate::native::runtime::shape::Shape;
use crate::native::runtime::{helper, lists};
use crate::tree::{Builtin, Comparison, Node, Operator};
use crate::types::Type;

/// What items are put in order by, and how many of their first words are only that.
fn key_of(items: &Node, is_by_key: bool) -> (Type, usize) {
    let item = items.ty.item().unwrap_or(Type::Int);
    match item.children().first() {
        Some(&key) if is_by_key => (key.clone(), key.words()),
        _ => (item, 0),
    }
}

impl<'p> Emitter<'_, 'p> {
    pub fn reduce(&mut self, builtin: Builtin, arguments: &'p [Node], node: &Node) -> Words {
        let (items, span) = (&arguments[0], &node.span);
        match builtin {
            Builtin::Sum => {
                let source = self.open(items, 2);
                let start = match arguments.get(1) {
                    Some(start) => self.word(start),
                    None => self.number(0),
                };
                let total = self.variable(start);
                self.drive(source, &mut |code, item| {
                    let so_far = code.get(total);
                    let sum = code.arithmetic(Operator::Add, so_far, item[0], span);
                    code.set(total, sum);
                });
                vec![self.get(total)]
            }
            Builtin::Count | Builtin::Position => {
                self.look_for(arguments, builtin == Builtin::Count, span)
            }
            Builtin::Sorted | Builtin::SortedByKey => {
                self.sorted(arguments, builtin == Builtin::SortedByKey, node)
            }
            Builtin::Next => {
                let source = self.open(items, 1);
                let default = arguments.get(1).map(|default| self.value(default));
                let (first, after) = (self.variables_of(node.ty.words()), self.block());
                self.drive(source, &mut |code, item| {
                    code.set_all(&first, &item);
                    code.jump(after);
                });
                match default {
                    Some(default) => self.set_all(&first, &default),
                    None => self.fail(Cause::NoNext, span, &[]),
                }
                self.flow_into(after);
                self.get_all(&first)
            }
            _ => self.extreme(builtin, arguments, node),
        }
    }

    /// `count` or `index`.
    fn look_for(&mut self, arguments: &'p [Node], counts: bool, span: &Span) -> Words {
        let (ty, held) = (&arguments[0].ty, &arguments[1].ty);
        let (whole, wanted) = (self.value(&arguments[0]), self.value(&arguments[1]));
        let bounds = self.values(&arguments[2..]);
        let (run, zero) = (self.run_of(&whole, ty), self.number(0));
        let (start, run) = if counts {
            (zero, run)
        } else {
            self.part_of(run, bounds[0], bounds[1], item_size(ty))
        };
        let (result, found) = (self.variable(zero), self.block());
        self.count_to(run.count, span, |code, position| {
            let item = code.item_at(run.items, position, ty);
            let is_equal = if held.is_number() {
                let flag = code.test(IntCC::Equal, item[0], wanted[0]);
                code.word_of(flag)
            } else {
                code.outcome_of(|code, then, otherwise| {
                    code.compare(Comparison::Equal, [&item, &wanted], held, [then, otherwise], span)
                })
            };
            let so_far = code.get(result);
            let outcome =
                if counts { code.add(so_far, is_equal) } else { code.add(position, start) };
            code.set(result, outcome);
            if !counts {
                let differs = code.test_against(IntCC::Equal, is_equal, 0);
                code.go_on_if(differs, found);
            }
        });
        if !counts {
            self.fail(Cause::Value("this item is not there"), span, &[]);
        }
        self.flow_into(found);
        vec![self.get(result)]
    }

    /// `max` or `min`. Of several that tie, Python gives the first.
    fn extreme(&mut self, builtin: Builtin, arguments: &'p [Node], node: &Node) -> Words {
        let span = &node.span;
        let (key, dropped) =
            key_of(&arguments[0], matches!(builtin, Builtin::MaxByKey | Builtin::MinByKey));
        let is_max = matches!(builtin, Builtin::Max | Builtin::MaxByKey);
        let source = self.open(&arguments[0], COMPARING_WEIGHT);
        let default = arguments.get(1).map(|default| self.value(default));
        let zero = self.number(0);
        let (has_any, best) =
            (self.variable(zero), self.hold(&vec![zero; dropped + node.ty.words()]));
        let is_plain = key.is_number() && dropped == 0;
        if is_plain {
            let worst = self.number(if is_max { i64::MIN } else { i64::MAX });
            self.set(best[0], worst);
        }
        self.drive(source, &mut |code, item| {
            let (so_far, had_any, one) = (code.get_all(&best), code.get(has_any), code.number(1));
            code.set(has_any, one);
            if is_plain {
                let chosen = if is_max {
                    code.greatest(so_far[0], item[0])
                } else {
                    code.least(so_far[0], item[0])
                };
                return code.set(best[0], chosen);
            }
            let (better, next) = (code.block(), code.block());
            code.go_on_if(had_any, better);
            let comparison = if is_max { Comparison::Greater } else { Comparison::Less };
            code.compare(
                comparison,
                [&item[..key.words()], &so_far[..key.words()]],
                &key,
                [better, next],
                span,
            );
            code.enter(better);
            code.set_all(&best, &item);
            code.flow_into(next);
        });
        let (has_any, found) = (self.get(has_any), self.get_all(&best[dropped..]));
        if let Some(default) = default {
            return self.choose(has_any, |_| found, |_| default);
        }
        let is_empty = self.test_against(IntCC::Equal, has_any, 0);
        self.fail_if(is_empty, Cause::Value("there is no item to choose from"), span, &[]);
        found
    }

    fn sorted(&mut self, arguments: &'p [Node], is_by_key: bool, node: &Node) -> Words {
        let (key, dropped) = key_of(&arguments[0], is_by_key);
        let width = dropped + item_size(&node.ty) / 8;
        let source = self.open(&arguments[0], 2);
        let is_reversed = self.word(&arguments[1]);
        let entries = self.gather(source, 8 * width, &node.span);
        let (shape, width, dropped) = (
            self.constant(Shape::of(&key)),
            self.number(width as i64),
            self.number(dropped as i64),
        );
        let operands = [shape, entries.items, entries.count, width, dropped, is_reversed];
        let items = self.help(helper!(lists::sort), &operands, 1, &node.span)[0];
        self.own(Run { items, ..entries }, &node.ty, &node.span)
    }
}
