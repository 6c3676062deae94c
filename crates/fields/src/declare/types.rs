//! Reading a field's type.

use fewest_files::{Fault, is_blank};

use super::letters::border;
use super::names::{Declarer, is_name};
use super::table::{Table, two_sizes};
use crate::format::Field;
use crate::types::{Alternative, Graph, Grid, List, Matrix, Part, Size, Structure, Type};
use crate::written::{Data, Quoted, Written};

/// How deep types may be nested.
const MAX_DEPTH: usize = 8;
/// The most parts of a record, alternatives of an `either`, and words of a `choice`.
const MAX_MEMBERS: usize = 1000;
const MAX_DIGITS: i64 = 18;
const MAX_FIRST_VERTEX: i64 = 1_000_000_000;

/// The place of a type in a declaration.
#[derive(Clone, Copy)]
struct Place<'a> {
    /// The fields before the one that it is in.
    earlier: &'a [Field],
    depth: usize,
}

impl Declarer {
    /// Reads the type of the field that comes after these `earlier` ones.
    pub fn ty(&mut self, written: &Written, earlier: &[Field]) -> Result<Type, Fault> {
        self.any_type(written, Place { earlier, depth: 0 })
    }

    fn any_type(&mut self, written: &Written, outer: Place<'_>) -> Result<Type, Fault> {
        if outer.depth == MAX_DEPTH {
            return Err(written.fault(format!("types can be nested at most {MAX_DEPTH} deep")));
        }
        let place = Place { depth: outer.depth + 1, ..outer };
        if let Some(text) = written.quoted() {
            return self.range(&text, None).map(Type::Integer);
        }
        if let Data::List(_) = written.data {
            return self.parts(members(written, "a record's parts")?, place).map(Type::Record);
        }
        let table = Table::new(
            written,
            "a range such as \"1..n\", a record, or a table that names a type",
        )?;
        let kind = table.kind()?;
        let value = table.need(kind, "")?;
        match kind {
            "real" => {
                table.need("digits", "6")?;
                let digits = table.number("digits", 0..=MAX_DIGITS)?.unwrap_or(0) as u32;
                let range =
                    self.range(&value.expect_text("a range such as \"0..1\"")?, Some(digits))?;
                Ok(Type::Real { range, digits })
            }
            "choice" => words(value).map(Type::Choice),
            "word" => Ok(Type::Word { length: self.size(value)?, letters: self.letters(&table)? }),
            "grid" => {
                let [rows, columns] = two_sizes(value)?;
                Ok(Type::Grid(Grid {
                    rows: self.size(rows)?,
                    columns: self.size(columns)?,
                    letters: self.letters(&table)?,
                    border: table.get("border").map(border).transpose()?,
                }))
            }
            "either" => self.alternatives(value, place).map(Type::Either),
            "list" | "lines" => self.list(&table, value, kind == "lines", place).map(Type::List),
            "matrix" => self.matrix(&table, value, place).map(Type::Matrix),
            "graph" | "tree" => self.graph(&table, value, kind == "tree", place).map(Type::Graph),
            _ => self.shuffle(value, place),
        }
    }

    /// Reads a type that must fit on one line.
    fn inline_type(&mut self, written: &Written, place: Place<'_>) -> Result<Type, Fault> {
        let ty = self.any_type(written, place)?;
        if ty.is_block() {
            return Err(
                written.fault("this takes lines of its own, and here it would have to share one")
            );
        }
        Ok(ty)
    }

    fn parts(&mut self, written: &[Written], place: Place<'_>) -> Result<Vec<Part>, Fault> {
        let in_sight = self.locals_in_sight();
        let mut parts = Vec::new();
        for written in written {
            let part = match written.quoted().as_ref().and_then(split_name) {
                Some((name, range)) => Part {
                    ty: Type::Integer(self.range(&range, None)?),
                    slot: Some(self.new_local(&name, place.earlier.len())?),
                },
                None => Part { slot: None, ty: self.inline_type(written, place)? },
            };
            self.enter_part(part.slot, &part.ty);
            parts.push(part);
        }
        self.leave_locals(in_sight);
        Ok(parts)
    }

    fn alternatives(
        &mut self,
        written: &Written,
        place: Place<'_>,
    ) -> Result<Vec<Alternative>, Fault> {
        let mut alternatives: Vec<Alternative> = Vec::new();
        for record in members(written, "records, such as [[1, \"1..n\"], [2, \"1..n\", \"0..9\"]]")?
        {
            let items =
                members(record, "a record that begins with a constant, such as [1, \"1..n\"]")?;
            let tag = word(&items[0])?;
            if tag.contains("..") {
                return Err(items[0].fault("each of these records must begin with a constant"));
            }
            if alternatives.iter().any(|other| other.tag == tag) {
                let message =
                    format!("two records begin with `{tag}`, so a line could be read in two ways");
                return Err(items[0].fault(message));
            }
            alternatives.push(Alternative { tag, parts: self.parts(&items[1..], place)? });
        }
        Ok(alternatives)
    }

    fn list(
        &mut self,
        table: &Table<'_>,
        size: &Written,
        is_lines: bool,
        place: Place<'_>,
    ) -> Result<List, Fault> {
        let size = self.size(size)?;
        let index = match table.get("index") {
            Some(name) => Some(self.new_local(&name.expect_text("a name")?, place.earlier.len())?),
            None => None,
        };
        let written_item = table.need("of", "\"1..n\"")?;
        let in_sight = self.locals_in_sight();
        self.enter_index(index);
        let item = if is_lines {
            self.any_type(written_item, place)?
        } else {
            self.inline_type(written_item, place)?
        };
        self.leave_locals(in_sight);
        Ok(List {
            is_distinct: order_flag(table, "distinct", &item)?,
            is_sorted: order_flag(table, "sorted", &item)?,
            size,
            item: Box::new(item),
            is_lines,
            index,
            span: table.whole.span(),
        })
    }

    fn matrix(
        &mut self,
        table: &Table<'_>,
        sizes: &Written,
        place: Place<'_>,
    ) -> Result<Matrix, Fault> {
        let [rows, columns] = two_sizes(sizes)?;
        let item = self.inline_type(table.need("of", "\"0..9\"")?, place)?;
        Ok(Matrix {
            rows: self.size(rows)?,
            columns: self.size(columns)?,
            is_distinct: order_flag(table, "distinct", &item)?,
            item: Box::new(item),
            span: table.whole.span(),
        })
    }

    fn graph(
        &mut self,
        table: &Table<'_>,
        size: &Written,
        is_tree: bool,
        place: Place<'_>,
    ) -> Result<Graph, Fault> {
        let Size::Exact(vertices) = self.size(size)? else {
            let fault = size.fault("the edges do not show how many vertices there are");
            return Err(fault.help("read that number as a field, and name the field here"));
        };
        let edges = if is_tree { None } else { Some(self.size(table.need("edges", "\"m\"")?)?) };
        let tree = Structure { is_connected: is_tree, is_acyclic: is_tree, ..Structure::default() };
        let weight =
            table.get("weight").map(|weight| self.inline_type(weight, place)).transpose()?;
        Ok(Graph {
            vertices,
            edges,
            first: table.number("first", -MAX_FIRST_VERTEX..=MAX_FIRST_VERTEX)?.unwrap_or(1),
            weight: weight.map(Box::new),
            structure: structure(table, tree)?,
            span: table.whole.span(),
        })
    }

    fn shuffle(&mut self, written: &Written, place: Place<'_>) -> Result<Type, Fault> {
        let name = written.expect_text("the name of an earlier field")?;
        let Some(source) = place.earlier.iter().position(|field| field.name == name.text) else {
            return Err(
                name.fault(format!("no field `{}` has been read before this one", name.text))
            );
        };
        let mut like = place.earlier[source].ty.layout().clone();
        if matches!(&like, Type::List(list) if list.index.is_some()) {
            return Err(
                name.fault("its items depend on their places, so they cannot be rearranged")
            );
        }
        match &mut like {
            Type::List(list) => list.is_sorted = false,
            Type::Word { .. } | Type::Grid(_) | Type::Matrix(_) => {}
            _ => {
                return Err(
                    name.fault("only a word, a grid, a list, lines or a matrix can be rearranged")
                );
            }
        }
        check_comparable(&like, written)?;
        self.names.uses[source].is_shuffled = true;
        Ok(Type::Shuffle { source, like: Box::new(like) })
    }
}

/// The name and the range in a part such as `l: 1..n`.
pub(super) fn split_name(text: &Quoted) -> Option<(Quoted, Quoted)> {
    let colon = text.text.find(':')?;
    let name = text.part(0..colon);
    is_name(&name.text).then(|| (name, text.part(colon + 1..text.text.len())))
}

/// The flags of a graph, where `default` stands for any that the table leaves out.
pub(super) fn structure(table: &Table<'_>, default: Structure) -> Result<Structure, Fault> {
    let structure = Structure {
        is_directed: table.flag("directed", default.is_directed)?,
        is_connected: table.flag("connected", default.is_connected)?,
        is_acyclic: table.flag("acyclic", default.is_acyclic)?,
        has_loops: table.flag("loops", default.has_loops)?,
        has_repeats: table.flag("repeats", default.has_repeats)?,
        max_degree: table
            .number("max-degree", 2..=u32::MAX.into())?
            .map(|most| most as u32)
            .into_iter()
            .chain(default.max_degree)
            .min(),
    };
    // A loop is a cycle, and so is a repeated edge that has no direction.
    Ok(Structure {
        has_loops: structure.has_loops && !structure.is_acyclic,
        has_repeats: structure.has_repeats && (structure.is_directed || !structure.is_acyclic),
        ..structure
    })
}

/// The value of `distinct` or `sorted`, for items of the type `item`.
pub(super) fn order_flag(table: &Table<'_>, key: &str, item: &Type) -> Result<bool, Fault> {
    let is_set = table.flag(key, false)?;
    if let Some(written) = table.get(key).filter(|_| is_set) {
        check_comparable(item, written)?;
    }
    Ok(is_set)
}

fn check_comparable(ty: &Type, place: &Written) -> Result<(), Fault> {
    if ty.descendants().iter().any(|inner| matches!(inner, Type::Either(_))) {
        return Err(place.fault("items that hold an `either` cannot be compared"));
    }
    Ok(())
}

pub(super) fn members<'a>(written: &'a Written, wanted: &str) -> Result<&'a [Written], Fault> {
    let items = written.expect_list(wanted)?;
    if !(1..=MAX_MEMBERS).contains(&items.len()) {
        return Err(written.fault(format!("expected from 1 to {MAX_MEMBERS} items")));
    }
    Ok(items)
}

pub(super) fn words(written: &Written) -> Result<Vec<String>, Fault> {
    let mut words = Vec::new();
    for item in members(written, "words, such as [\"E\", \"S\"]")? {
        let word = word(item)?;
        if words.contains(&word) {
            return Err(item.fault(format!("`{word}` is listed twice")));
        }
        words.push(word);
    }
    Ok(words)
}

pub(super) fn word(written: &Written) -> Result<String, Fault> {
    let text = written.expect_text("a word in quotes, or an integer")?.text;
    if text.is_empty()
        || text.contains(|character: char| is_blank(character) || character.is_control())
    {
        return Err(written.fault("expected one word, with no space in it"));
    }
    Ok(text)
}
