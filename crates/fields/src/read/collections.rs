//! Reading records, lists, matrices and shuffles.

use fewest_files::{Span, counted};
use foldhash::{HashMap, HashMapExt};

use super::Reader;
use super::flaw::{Flaw, Read};
use crate::types::{List, Matrix, Part, Size, Type};
use crate::value::Value;

impl<'a> Reader<'a> {
    /// Reads the parts of a record, and adds them to `values`.
    pub(super) fn parts(&mut self, parts: &'a [Part], mut values: Vec<Value>) -> Read<Value> {
        for (position, part) in parts.iter().enumerate() {
            if position > 0 {
                self.cursor.gap();
            }
            let value = self.value(&part.ty).map_err(|flaw| match part.slot {
                Some(slot) => flaw.within(format!("`{}`", self.format.names.scope.name(slot))),
                None => flaw.within(format!("part {}", position + 1)),
            })?;
            if let Some(slot) = part.slot {
                self.env.bind(slot, &part.ty, &value);
            }
            if self.keeps {
                values.push(value);
            }
        }
        Ok(Value::Items(values))
    }

    /// Whether another line must follow the `count` that have been read, of at most `most`.
    /// Where the size is open, one too many is read, so that it can be reported.
    pub(super) fn has_another_line(&self, size: &Size, count: usize, most: usize) -> bool {
        if size.is_open() { count <= most && !self.cursor.is_at_end() } else { count < most }
    }

    /// Holds the `count` of things called `noun` that were found at `span` to a size that is open.
    pub(super) fn check_size(
        &mut self,
        count: usize,
        size: &Size,
        noun: &str,
        span: Span,
    ) -> Read<()> {
        let Size::Open(range) = size else { return Ok(()) };
        let Some(demand) = self.broken_limit(count as i64, range, 0)? else { return Ok(()) };
        let is_cut_short =
            noun != "character" && self.env.sizes(size).is_ok_and(|(_, most)| count > most);
        let found = if is_cut_short {
            format!("more than {}", counted(count - 1, noun))
        } else {
            counted(count, noun)
        };
        Err(Flaw::of_value(span, format!("has {found}, but their number{demand}")))
    }

    pub(super) fn list(&mut self, list: &'a List) -> Read<Value> {
        let kept_before = self.keeps;
        self.keeps |= list.is_distinct || list.is_sorted;
        let mut items = Items {
            values: Vec::new(),
            starts: Vec::new(),
            has_starts: list.is_distinct || list.is_sorted,
        };
        let start = self.cursor.next_start();
        let count = if list.is_lines {
            self.lines(list, &mut items)?
        } else {
            self.row(&list.size, None, &list.item, list.index, &mut items)?
        };
        let noun = if list.is_lines { "line" } else { "item" };
        self.check_size(
            count,
            &list.size,
            noun,
            start.min(self.cursor.position)..self.cursor.position,
        )?;
        let name = |position: usize| format!("{noun} {}", position + 1);
        if list.is_sorted
            && let Some(before) = items.values.windows(2).position(|pair| pair[0] > pair[1])
        {
            let predicate = "is less than the one before it, but they must be sorted";
            return Err(items.flaw_at(before + 1, predicate).within(name(before + 1)));
        }
        if list.is_distinct {
            items.check_distinct(name)?;
        }
        self.keeps = kept_before;
        Ok(Value::Items(items.values))
    }

    /// Reads items that each have their own lines, and gives their number.
    fn lines(&mut self, list: &'a List, items: &mut Items) -> Read<usize> {
        let (_, most) = self.number_of(|env| env.sizes(&list.size))?;
        let is_block = list.item.is_block();
        let mut count = 0;
        while self.has_another_line(&list.size, count, most) {
            self.env.bind_index(list.index, count);
            let read = self
                .item(&list.item, items)
                .and_then(|()| if is_block { Ok(()) } else { self.cursor.end_line() });
            count += 1;
            read.map_err(|flaw| {
                flaw.within(format!("{} {count}", if is_block { "item" } else { "line" }))
            })?;
        }
        Ok(count)
    }

    /// Reads items on one line, and gives their number. A `width` takes the place of an open size.
    fn row(
        &mut self,
        size: &Size,
        width: Option<usize>,
        item: &'a Type,
        index: Option<usize>,
        items: &mut Items,
    ) -> Read<usize> {
        let (least, most) = self.number_of(|env| env.sizes(size))?;
        let stated = width.or((!size.is_open()).then_some(most));
        let mut count = 0;
        loop {
            let has_another = match stated {
                Some(stated) => count < stated,
                // A loose cursor may have to go on to another line for the first item.
                None if count == 0 && least > 0 && self.cursor.is_loose() => true,
                None => count <= most && !self.cursor.is_at_line_end(),
            };
            if !has_another {
                return Ok(count);
            }
            if count > 0 {
                self.cursor.gap();
            }
            self.env.bind_index(index, count);
            count += 1;
            self.item(item, items).map_err(|flaw| flaw.within(format!("item {count}")))?;
        }
    }

    #[inline]
    fn item(&mut self, ty: &'a Type, items: &mut Items) -> Read<()> {
        if items.has_starts {
            items.starts.push(self.cursor.next_start());
        }
        let value = self.value(ty)?;
        if self.keeps {
            items.values.push(value);
        }
        Ok(())
    }

    pub(super) fn matrix(&mut self, matrix: &'a Matrix) -> Read<Value> {
        let kept_before = self.keeps;
        self.keeps |= matrix.is_distinct;
        let mut cells =
            Items { values: Vec::new(), starts: Vec::new(), has_starts: matrix.is_distinct };
        let (_, most_rows) = self.number_of(|env| env.sizes(&matrix.rows))?;
        self.number_of(|env| env.sizes(&matrix.columns))?;
        let start = self.cursor.next_start();
        let mut width = None;
        let mut rows = 0;
        while self.has_another_line(&matrix.rows, rows, most_rows) {
            rows += 1;
            let read = self.row(&matrix.columns, width, &matrix.item, None, &mut cells).and_then(
                |count| {
                    self.check_size(count, &matrix.columns, "item", start..start)?;
                    self.cursor.end_line().map(|()| count)
                },
            );
            width = Some(read.map_err(|flaw| flaw.within(format!("row {rows}")))?);
        }
        self.check_size(rows, &matrix.rows, "row", start..start)?;
        let width = width.unwrap_or(0);
        if matrix.is_distinct {
            cells.check_distinct(|cell| {
                format!("item {} of row {}", cell % width + 1, cell / width + 1)
            })?;
        }
        self.keeps = kept_before;
        let mut values = cells.values.into_iter();
        let kept_rows = if self.keeps { rows } else { 0 };
        Ok(Value::Items(
            (0..kept_rows).map(|_| Value::Items(values.by_ref().take(width).collect())).collect(),
        ))
    }

    pub(super) fn shuffle(&mut self, source: usize, like: &'a Type) -> Read<Value> {
        let kept_before = std::mem::replace(&mut self.keeps, true);
        let start = self.cursor.next_start();
        let value = self.value(like)?;
        self.keeps = kept_before;
        let sorted_pieces = |whole: &Value| {
            let mut pieces = whole.loose_pieces(like);
            pieces.sort_unstable();
            pieces
        };
        if sorted_pieces(&value) != sorted_pieces(self.env.original(source)) {
            let predicate =
                format!("is not a rearrangement of `{}`", self.format.fields[source].name);
            return Err(Flaw::of_value(
                start.min(self.cursor.position)..self.cursor.position,
                predicate,
            ));
        }
        Ok(value)
    }
}

/// The items that have been read, as far as they are kept.
struct Items {
    values: Vec<Value>,
    /// Where each begins, if `has_starts`.
    starts: Vec<usize>,
    has_starts: bool,
}

impl Items {
    fn flaw_at(&self, position: usize, predicate: &str) -> Flaw {
        Flaw::of_value(self.starts[position]..self.starts[position] + 1, predicate)
    }

    /// `name` gives the words for the item at a position.
    fn check_distinct(&self, name: impl Fn(usize) -> String) -> Read<()> {
        let mut first_places = HashMap::with_capacity(self.values.len());
        for (position, value) in self.values.iter().enumerate() {
            if let Some(earlier) = first_places.insert(value, position) {
                let predicate =
                    format!("is the same as {}, but they must be distinct", name(earlier));
                return Err(self.flaw_at(position, &predicate).within(name(position)));
            }
        }
        Ok(())
    }
}
