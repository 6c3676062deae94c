//! Changing lists, and all that is done with sets and dictionaries.

use std::mem::offset_of;

use cranelift_codegen::ir::Value;
use cranelift_codegen::ir::condcodes::IntCC;
use fewest_files::Span;

use super::Words;
use super::builder::Emitter;
use super::sequences::item_size;
use crate::native::fault::Cause;
use crate::native::runtime::lists::{self, List};
use crate::native::runtime::shape::Entry;
use crate::native::runtime::tables::{self, Table};
use crate::native::runtime::{Runtime, helper};
use crate::tree::{Builtin, Node};
use crate::types::Type;

/// Where the value of an entry of a table of type `ty` begins, and how many words it has.
pub(super) fn value_place(ty: &Type) -> (usize, usize) {
    let parts = ty.children();
    (8 + 8 * parts[0].words(), parts.get(1).map_or(0, |value| value.words()))
}

impl<'p> Emitter<'_, 'p> {
    /// Reports a fault if the top level made a container, and has ended.
    fn check_changeable(&mut self, container: Value, span: &Span) {
        if self.is_top {
            return;
        }
        let made = self.load(container, offset_of!(List, epoch));
        let now = self.load(self.runtime, offset_of!(Runtime, epoch));
        let is_frozen = self.test(IntCC::NotEqual, made, now);
        self.fail_if(is_frozen, Cause::Frozen, span, &[]);
    }

    fn add_to_field(&mut self, header: Value, offset: usize, amount: i64) {
        let old = self.load(header, offset);
        let new = self.plus(old, amount);
        self.store(new, header, offset);
    }

    /// `whole[index] = value`, where the value has type `ty`.
    pub fn assign_item(
        &mut self,
        whole: &'p Node,
        index: &'p Node,
        value: Words,
        ty: &Type,
        span: &Span,
    ) {
        let value = self.convert(value, ty, whole.ty.children().last().unwrap_or(&ty), span);
        let (container, index) = (self.value(whole), self.value(index));
        self.check_changeable(container[0], span);
        if let Type::List(..) = whole.ty {
            let run = self.run_of(&container, &whole.ty);
            let position = self.position(index[0], run.count, span);
            let address = self.item_address(run.items, position, item_size(&whole.ty));
            self.store_words(&value, address, 0);
        } else {
            self.put(container[0], &[index, value].concat(), &whole.ty, span);
        }
    }

    /// A method that changes a list, or gives any container new contents.
    pub fn change_list(&mut self, builtin: Builtin, arguments: &'p [Node], node: &Node) -> Words {
        let (ty, span) = (&arguments[0].ty, &node.span);
        let (list, rest) = (self.word(&arguments[0]), self.values(&arguments[1..]));
        self.check_changeable(list, span);
        let size = self.number(item_size(ty) as i64);
        match builtin {
            Builtin::Append => self.append(list, &rest, span),
            Builtin::Splice => drop(self.help(
                helper!(lists::splice),
                &[&[list, size], &rest[..]].concat(),
                0,
                span,
            )),
            Builtin::Overwrite if matches!(ty, Type::List(..)) => {
                let header = self.load_words(rest[0], 0, size_of::<List>() / 8);
                self.store_words(&header, list, 0);
            }
            Builtin::Overwrite => {
                let header = self.load_words(rest[0], 0, offset_of!(Table, version) / 8);
                self.store_words(&header, list, 0);
                self.add_to_field(list, offset_of!(Table, version), 1);
            }
            _ => {
                let run = self.run_of(&[list], ty);
                let position = self.position(rest[0], run.count, span);
                let item = self.item_at(run.items, position, ty);
                if self.known(rest[0]) == Some(-1) {
                    self.store(position, list, offset_of!(List, length));
                } else {
                    let (stop, none) = (self.plus(position, 1), self.text(b""));
                    let step = self.number(1);
                    self.help(
                        helper!(lists::splice),
                        &[list, size, position, stop, step, none[0], none[1]],
                        0,
                        span,
                    );
                }
                return item;
            }
        }
        Vec::new()
    }

    /// The address of the entry for `key`, or 0.
    pub fn find_entry(&mut self, table: Value, key: &[Value], ty: &Type, span: &Span) -> Value {
        let layout = self.constant(Entry::of(ty));
        self.help(helper!(tables::find), &[&[layout, table], key].concat(), 1, span)[0]
    }

    /// The address of the entry for `key`, and whether it has just been added.
    fn insert(&mut self, table: Value, key: &[Value], ty: &Type, span: &Span) -> Words {
        let layout = self.constant(Entry::of(ty));
        self.help(helper!(tables::insert), &[&[layout, table], key].concat(), 2, span)
    }

    /// Stores `words`, which are a key and then its value, if it has one.
    fn put(&mut self, table: Value, words: &[Value], ty: &Type, span: &Span) {
        let (offset, count) = value_place(ty);
        let (key, value) = words.split_at(words.len() - count);
        let entry = self.insert(table, key, ty, span)[0];
        self.store_words(value, entry, offset);
    }

    pub fn of_table(&mut self, builtin: Builtin, arguments: &'p [Node], node: &Node) -> Words {
        let (ty, span) = (&arguments[0].ty, &node.span);
        if matches!(builtin, Builtin::ToSet | Builtin::ToDict) {
            let layout = self.constant(Entry::of(&node.ty));
            let table = self.help(helper!(tables::create), &[layout], 1, span);
            self.for_each(&arguments[0], 40, &mut |code, item| {
                code.put(table[0], &item, &node.ty, span)
            });
            return table;
        }
        let table = self.word(&arguments[0]);
        let key = arguments.get(1).map_or(vec![table], |key| self.value(key));
        let default = arguments.get(2).map(|default| self.value(default));
        if builtin.changes_object() {
            self.check_changeable(table, span);
        }
        let (offset, count) = value_place(ty);
        // Which entries are kept: those only in the first, those in both, and those only in the second.
        let kept = match builtin {
            Builtin::Copy => [1, 1, 0],
            Builtin::Union => [1, 1, 1],
            Builtin::Intersection => [0, 1, 0],
            Builtin::Difference => [1, 0, 0],
            Builtin::SymmetricDifference => [1, 0, 1],
            Builtin::Add | Builtin::SetDefault => {
                let entry = self.insert(table, &key, ty, span);
                let store_default = |code: &mut Self| {
                    code.store_words(&default.unwrap_or_default(), entry[0], offset);
                    Vec::new()
                };
                self.choose(entry[1], store_default, |_| Vec::new());
                return self.load_words(entry[0], offset, count);
            }
            _ => {
                let default = if builtin == Builtin::Discard { Some(Vec::new()) } else { default };
                return self.look_up(table, &key, default, builtin.changes_object(), ty, span);
            }
        };
        let operands = [self.constant(Entry::of(ty)), table, key[0]];
        let kept = kept.map(|keeps| self.number(keeps));
        self.help(helper!(tables::combine), &[operands, kept].concat(), 1, span)
    }

    /// The value for `key`, or else the default. Without one, a key that is not there is a fault.
    fn look_up(
        &mut self,
        table: Value,
        key: &[Value],
        default: Option<Words>,
        removes: bool,
        ty: &Type,
        span: &Span,
    ) -> Words {
        let entry = self.find_entry(table, key, ty, span);
        let take = |code: &mut Self| {
            if removes {
                let removed = code.number(0);
                code.store(removed, entry, 0);
                code.add_to_field(table, offset_of!(Table, length), -1);
                code.add_to_field(table, offset_of!(Table, version), 1);
            }
            let (offset, count) = value_place(ty);
            code.load_words(entry, offset, count)
        };
        if let Some(default) = default {
            return self.choose(entry, take, |_| default);
        }
        let is_missing = self.test_against(IntCC::Equal, entry, 0);
        self.fail_if(is_missing, Cause::Key, span, &[]);
        take(self)
    }
}
