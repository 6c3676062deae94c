//! The cases of an input one by one, for a puzzle whose rules read their fields.

use std::path::Path;

use fewest_files::Diagnostic;
use fewest_script::{self as script, Scope};
use fewest_task::Objection;

use crate::format::Format;
use crate::types::Type;
use crate::value::{self, Edges, Value};
use crate::write::Writer;

/// The value of each field in one case. It belongs to the format that read it, and to that format's groups.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Case(pub(crate) value::Case);

impl Case {
    /// About how many values it has. Four characters count as one.
    pub fn weight(&self) -> u64 {
        self.0.iter().map(Value::weight).sum::<usize>() as u64
    }
}

impl Format {
    /// The names of the fields. A field's slot is its position in the text of a case.
    pub fn scope(&self) -> Scope {
        self.names.scope.first(self.fields.len())
    }

    /// The cases of an input, which is held to the format as by [`validate`](Self::validate).
    pub fn cases(&self, input: &[u8]) -> Result<Vec<Case>, Diagnostic> {
        let cases = self
            .read_cases(input)
            .map_err(|fault| fault.locate(Path::new(Objection::UNNAMED), input))?;
        Ok(cases.into_iter().map(Case).collect())
    }

    /// A value for each slot of the [`scope`](Self::scope). Those that are not `wanted` are 0.
    pub fn values_of(&self, case: &Case, wanted: impl Fn(usize) -> bool) -> Vec<script::Value> {
        let value_of = |(slot, value): (usize, &Value)| match wanted(slot) {
            true => value.to_script(&self.fields[slot].ty),
            false => script::Value::Int(0),
        };
        case.0.iter().enumerate().map(value_of).collect()
    }

    /// The input that has these cases.
    pub fn write<'a>(&self, cases: impl IntoIterator<Item = &'a Case>) -> Vec<u8> {
        let mut writer = Writer::new(self);
        cases.into_iter().for_each(|case| writer.add_case(&case.0));
        writer.finish()
    }

    /// How many of the first of these valid cases one input can hold, and that input.
    pub fn write_fitting(&self, cases: &[&Case]) -> (usize, Vec<u8>) {
        let write = |count: usize| self.write(cases[..count].iter().copied());
        let most = cases.len().min(self.max_cases());
        let input = write(most);
        if most < 2 || self.validate(&input).is_ok() {
            return (most, input);
        }
        let counts: Vec<_> = (1..most).collect();
        let count = counts.partition_point(|&count| self.validate(&write(count)).is_ok());
        (count, write(count))
    }

    /// A copy of `case` in which the field in `slot` has `value`, if that leaves it valid.
    pub fn with_field(&self, case: &Case, slot: usize, value: &script::Value) -> Option<Case> {
        let mut changed = case.clone();
        changed.0[slot] = from_script(value, &self.fields.get(slot)?.ty)?;
        // Text of the wrong size might be read back as another valid case.
        self.cases(&self.write([&changed])).ok()?.pop().filter(|read| *read == changed)
    }
}

/// The value of a field of type `ty` that expressions see as `value`, if it has the right form.
fn from_script(value: &script::Value, ty: &Type) -> Option<Value> {
    let all = |value: &script::Value, ty: &Type| {
        value
            .as_items()
            .iter()
            .map(|item| from_script(item, ty))
            .collect::<Option<_>>()
            .map(Value::Items)
    };
    let items = value.as_items();
    match ty.layout() {
        Type::Integer(_) => Some(Value::Number(value.as_int())),
        Type::Choice(_) | Type::Word { .. } => Some(Value::text(value.as_str().as_bytes())),
        Type::Grid(_) => Some(Value::Items(
            items.iter().map(|row| Value::text(row.as_str().as_bytes())).collect(),
        )),
        Type::Record(parts) if parts.len() == items.len() => items
            .iter()
            .zip(parts)
            .map(|(item, part)| from_script(item, &part.ty))
            .collect::<Option<_>>()
            .map(Value::Items),
        Type::List(list) => all(value, &list.item),
        Type::Matrix(matrix) => {
            items.iter().map(|row| all(row, &matrix.item)).collect::<Option<_>>().map(Value::Items)
        }
        Type::Graph(graph) => {
            let mut edges = Edges::default();
            for edge in items {
                let vertex = |end: usize| {
                    u32::try_from(edge.as_items().get(end)?.as_int().checked_sub(graph.first)?).ok()
                };
                edges.ends.push([vertex(0)?, vertex(1)?]);
                if let Some(weight) = &graph.weight {
                    edges.weights.push(from_script(edge.as_items().get(2)?, weight)?);
                }
            }
            Some(Value::Edges(Box::new(edges)))
        }
        _ => None,
    }
}
