//! Checking `zip`.

use fewest_files::{Fault, Span};
use ruff_python_ast::Expr;

use super::loops::generator_node;
use super::subscripts::whole_slice;
use super::{Checked, Checker};
use crate::tree::{Builtin, Comparison, Generator, Kind, Node};
use crate::types::Type;

impl Checker<'_> {
    pub(super) fn zip(&mut self, values: Vec<Node>, span: Span) -> Checked {
        let columns: Result<Vec<_>, _> =
            values.into_iter().map(|value| self.items(value)).collect();
        let (columns, item_types): (Vec<_>, _) = columns?.into_iter().unzip();
        if let Some(column) = columns.iter().skip(1).find(|column| column.is_generated()) {
            let fault = Fault::new(
                column.span.clone(),
                "only the first argument of `zip` can be a generator",
            );
            return Err(fault.help("put it in `list(...)`"));
        }
        Ok(Node::call(Builtin::Zip, columns, Type::iterator_of(Type::Record(item_types)), span))
    }

    /// `zip(*rows)`.
    pub(super) fn transpose(&mut self, rows: &Expr) -> Checked {
        let rows = self.value(rows);
        let (rows, row_type) = self.items(rows)?;
        if let Type::List(..) = row_type {
            return self.columns_of_lists(rows);
        }
        let rows = self.mapped(rows, "", |inner, row| {
            let row = inner.tuple_of(row)?;
            inner.without_record(row)
        })?;
        let rows = self.tuple_of(rows)?;
        let ty = rows.ty.clone();
        self.mapped(rows.through(Builtin::Transpose, ty), "", |_, column| Ok(column))
    }

    /// Lists may change between one column and the next, so each is read only when it is due:
    ///
    /// ```text
    /// tuple(row[column] for row in rows)
    /// for rows in (tuple(lists),) for first in rows[:1] for column, _ in enumerate(first)
    /// if all(column < len(row) for row in rows)
    /// ```
    fn columns_of_lists(&mut self, lists: Node) -> Checked {
        let span = lists.span.clone();
        let number = |number| Node::number(number, span.clone());
        let lists = self.tuple_of(lists)?;
        let only_item = self.tuple_display(vec![lists], span.clone())?;
        let (over_rows, rows) = self.loop_over(only_item)?;

        let mut bounds = whole_slice(1, &span);
        bounds[1] = number(1);
        let first_rows = self.slice(rows.clone(), bounds, span.clone())?;
        let (over_first, first) = self.loop_over(first_rows)?;

        let pair = Type::Record(vec![Type::Int, first.ty.item().unwrap_or(Type::Unknown)]);
        let operands = vec![first, number(0)];
        let pairs = Node::call(Builtin::Enumerate, operands, Type::iterator_of(pair), span.clone());
        let (mut over_columns, pair) = self.loop_over(pairs)?;
        let column = self.index(pair, number(0), span.clone())?;

        let have_column = self.mapped(rows.clone(), "", |_, row| {
            let links = vec![(Comparison::Less, row.through(Builtin::Len, Type::Int))];
            Ok(Node::new(Kind::Compare(Box::new(column.clone()), links), Type::Bool, span.clone()))
        })?;
        over_columns.filters.push(have_column.through(Builtin::All, Type::Bool));
        let items = self.mapped(rows, "", |inner, row| inner.index(row, column, span.clone()))?;
        let (element, loops) = (self.tuple_of(items)?, vec![over_rows, over_first, over_columns]);
        Ok(generator_node(Generator { element, loops }, span))
    }
}
