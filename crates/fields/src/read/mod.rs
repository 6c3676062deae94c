//! Reading an input: exactly, to validate it, or in any spacing, to make a clean copy.

mod collections;
mod cursor;
mod flaw;
mod graph;
mod numbers;
mod words;

use std::path::Path;

use fewest_files::{Diagnostic, Fault, counted, decode, is_blank};
use fewest_task::Objection;

use self::cursor::Cursor;
use self::flaw::{Flaw, Read};
use crate::declare::fixed_width;
use crate::env::{Env, Unfit};
use crate::format::{Counting, Format, Line, Piece};
use crate::types::Type;
use crate::value::{Case, Value};

impl Format {
    /// Holds an input to the format byte for byte, and gives its number of cases. A fault names
    /// the input as [`Objection::UNNAMED`].
    pub fn validate(&self, input: &[u8]) -> Result<usize, Diagnostic> {
        let cases = Reader::new(self, Cursor::exact(input), false).file(&mut |_| ());
        cases.map_err(|fault| fault.locate(Path::new(Objection::UNNAMED), input))
    }

    /// Reads an input in any spacing and encoding. Gives it as it should be written, with its
    /// number of cases. Its values must be valid all the same.
    pub fn clean(&self, input: &[u8]) -> Result<(Vec<u8>, usize), Diagnostic> {
        let text = decode(input);
        if let Ok(cases) =
            Reader::new(self, Cursor::exact(text.as_bytes()), false).file(&mut |_| ())
        {
            return Ok((text.as_bytes().to_vec(), cases));
        }
        let text = text.replace(|character| character != '\n' && is_blank(character), " ");
        let mut reader = Reader::new(self, Cursor::loose(text.as_bytes()), false);
        let cases = reader.file(&mut |_| ());
        let cases = cases.map_err(|fault| fault.locate(Path::new(Objection::UNNAMED), &text))?;
        Ok((reader.cursor.clean.unwrap_or_default(), cases))
    }

    /// The values in a valid input.
    pub(crate) fn read_cases(&self, input: &[u8]) -> Result<Vec<Case>, Fault> {
        let mut cases = Vec::new();
        Reader::new(self, Cursor::exact(input), true).file(&mut |case| cases.push(case))?;
        Ok(cases)
    }
}

/// Whether a valid case could begin with these lines, as far as reading them shows.
pub(crate) fn could_begin_case(format: &Format, lines: &str) -> bool {
    let text = format!("{lines}\n");
    let case = Reader::new(format, Cursor::exact(text.as_bytes()), false).case();
    case.err().is_none_or(|flaw| flaw.start() == text.len())
}

struct Reader<'a> {
    format: &'a Format,
    cursor: Cursor<'a>,
    env: Env<'a>,
    /// Whether the caller wants the value of every field.
    keeps_all: bool,
    /// Whether the value that is being read is wanted. If not, no memory is spent on its items.
    keeps: bool,
    /// What follows the field that is being read, if white space does not.
    neighbour: Neighbour,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Neighbour {
    Blank,
    /// Text or another field touches it. The width is that of a number that always has one.
    Touching {
        width: Option<usize>,
    },
}

impl<'a> Reader<'a> {
    fn new(format: &'a Format, cursor: Cursor<'a>, keeps_all: bool) -> Self {
        Self {
            format,
            cursor,
            env: Env::new(format),
            keeps_all,
            keeps: false,
            neighbour: Neighbour::Blank,
        }
    }

    /// Reads the whole input, passes each case to `on_case`, and gives their number.
    fn file(&mut self, on_case: &mut dyn FnMut(Case)) -> Result<usize, Fault> {
        let framing = &self.format.framing;
        let promised = match framing.counting {
            Counting::One => Some(1),
            Counting::Count => Some(
                self.count()
                    .map_err(|flaw| flaw.within("the number of cases".into()).into_fault(""))?,
            ),
            Counting::UntilEof | Counting::UntilEnd(_) => None,
        };
        let mut sums = vec![0; self.format.totals.len()];
        let mut cases = 0;
        while cases == 0 || self.has_another_case(cases, promised)? {
            cases += 1;
            let case = self.next_case(cases, &mut sums).map_err(|flaw| {
                flaw.into_fault(&if framing.max_cases > 1 {
                    format!("case {cases}: ")
                } else {
                    String::new()
                })
            })?;
            on_case(case);
        }
        if let Counting::UntilEnd(end) = &framing.counting {
            self.cursor.literal_lines(end).map_err(|flaw| flaw.into_fault(""))?;
        }
        if !self.cursor.is_at_end() {
            self.cursor.skip_blanks();
            return Err(self.cursor.unexpected("the end of the file").into_fault(""));
        }
        Ok(cases)
    }

    fn count(&mut self) -> Read<usize> {
        let (count, span) = self.plain_integer()?;
        if count < 1 || count as usize > self.format.max_cases() {
            let most = self.format.max_cases();
            let whose = self.whose(most < self.format.framing.max_cases);
            return Err(Flaw::of_value(
                span,
                format!("is {count}, but{whose} must be from 1 to {most}"),
            ));
        }
        self.cursor.end_line()?;
        Ok(count as usize)
    }

    /// Whether a case must follow the `cases` that have been read.
    fn has_another_case(&mut self, cases: usize, promised: Option<usize>) -> Result<bool, Fault> {
        let here = self.cursor.position..self.cursor.position;
        match (promised, &self.format.framing.counting) {
            (Some(count), _) if cases == count => return Ok(false),
            (Some(count), _) if self.cursor.is_at_end() && !self.may_be_blank() => {
                let message = format!(
                    "the first line promises {count} cases, but the file ends after {cases}"
                );
                return Err(Fault::new(here, message));
            }
            (Some(_), _) => {}
            (None, Counting::UntilEnd(end)) if self.cursor.is_only_left(end) => return Ok(false),
            (None, Counting::UntilEnd(end)) if self.cursor.is_at_end() => {
                return Err(Fault::new(
                    here,
                    format!("the file ends without its closing line `{end}`"),
                ));
            }
            (None, Counting::UntilEnd(end)) if self.begins_with_line(end) => {
                self.cursor
                    .literal_lines(end)
                    .map_err(|flaw| flaw.within("the closing line".into()).into_fault(""))?;
                self.cursor.skip_blanks();
                return Err(self
                    .cursor
                    .unexpected("the end of the file after the closing line")
                    .into_fault(""));
            }
            (None, _) if self.cursor.is_at_end() && !self.is_at_blank_case() => return Ok(false),
            (None, _) => {}
        }
        if cases == self.format.max_cases() {
            let whose = self.whose(cases < self.format.framing.max_cases);
            return Err(Fault::new(
                here,
                format!("a file{whose} can hold at most {}", counted(cases, "case")),
            ));
        }
        Ok(true)
    }

    /// Whether a case could be nothing but white space, since no number or choice stands alone in it.
    fn may_be_blank(&self) -> bool {
        self.format.fields.iter().all(|field| field.ty.range().is_none())
    }

    /// Whether an empty line is left that counts as a case, as it would in an exact input.
    fn is_at_blank_case(&self) -> bool {
        self.cursor.rest().contains(&b'\n')
            && Reader::new(self.format, Cursor::loose(b"\n"), false).case().is_ok()
    }

    fn begins_with_line(&self, line: &str) -> bool {
        let after = self.cursor.rest().strip_prefix(line.as_bytes());
        after.is_some_and(|after| matches!(after.first(), None | Some(b'\n' | b'\r')))
    }

    /// Reads case `number` with what stands before it, and adds it to the `sums` of the totals.
    fn next_case(&mut self, number: usize, sums: &mut [i64]) -> Read<Case> {
        if number > 1 && !self.format.framing.between.is_empty() {
            let between = self.cursor.literal_lines(&self.format.framing.between);
            between.map_err(|flaw| flaw.within("the text between cases".into()))?;
        }
        let start = self.cursor.next_start();
        let case = self.case()?;
        for (total, sum) in self.format.totals.iter().zip(sums) {
            let source = total.formula.expression.source();
            let each = self.number_of(|env| env.number(&total.formula));
            *sum = sum.saturating_add(
                each.map_err(|flaw| flaw.within(format!("the total of `{source}`")))?,
            );
            if *sum > total.most {
                let whose = self.whose(total.is_of_group);
                let message = format!(
                    "`{source}` has now added up to {sum}, but{whose} its total must be at most {}",
                    total.most
                );
                return Err(Flaw::new(start..self.cursor.position, message));
            }
        }
        Ok(case)
    }

    fn case(&mut self) -> Read<Case> {
        let format = self.format;
        let mut case = Vec::new();
        for line in &format.lines {
            let pieces = match line {
                Line::Block(field) => {
                    self.field(*field, None, &mut case)?;
                    continue;
                }
                Line::Pieces(pieces) => pieces,
            };
            for (position, piece) in pieces.iter().enumerate() {
                match piece {
                    Piece::Text(text) => self.cursor.literal(text)?,
                    Piece::Gap => self.cursor.gap(),
                    Piece::Field(field) => {
                        self.field(*field, pieces.get(position + 1), &mut case)?
                    }
                }
            }
            self.cursor.end_line().map_err(|flaw| match pieces.last() {
                Some(Piece::Field(field)) => flaw.within(self.describe_whole(*field)),
                _ => flaw,
            })?;
        }
        Ok(case)
    }

    /// A field as the message about the end of its line names it. A list that is too long shows
    /// there, so its size is given.
    fn describe_whole(&mut self, field: usize) -> String {
        let field = &self.format.fields[field];
        match field.ty.layout() {
            Type::List(list) if !list.size.is_open() => {
                let count = self.env.sizes(&list.size).map_or(0, |(count, _)| count);
                format!("the {} of `{}`", counted(count, "item"), field.name)
            }
            _ => format!("`{}`", field.name),
        }
    }

    /// Reads a field, which `next` follows on its line, and checks the conditions that it completes.
    fn field(&mut self, position: usize, next: Option<&Piece>, case: &mut Case) -> Read<()> {
        let format = self.format;
        let field = &format.fields[position];
        let usage = format.names.uses[position];
        self.keeps = self.keeps_all || usage.is_read || usage.is_shuffled;
        self.neighbour = match next {
            None | Some(Piece::Gap) => Neighbour::Blank,
            Some(Piece::Text(text))
                if !text.starts_with(|first: char| first.is_ascii_alphanumeric()) =>
            {
                Neighbour::Touching { width: None }
            }
            Some(_) => {
                Neighbour::Touching { width: fixed_width(&field.ty, &format.declared_extents) }
            }
        };
        let start = self.cursor.next_start();
        let value =
            self.value(&field.ty).map_err(|flaw| flaw.within(format!("`{}`", field.name)))?;
        self.env.bind(position, &field.ty, &value);
        if self.keeps_all {
            case.push(value);
        }
        self.check_conditions(position, start)
    }

    /// Checks the conditions whose last field is the one that began at `start`.
    fn check_conditions(&self, field: usize, start: usize) -> Read<()> {
        for condition in self.format.conditions.iter().filter(|one| one.last_field() == field) {
            let expression = &condition.expression;
            let outcome = match expression.holds(self.env.variables()) {
                Ok(true) => continue,
                Ok(false) => "does not hold".to_owned(),
                Err(error) => error.to_string(),
            };
            let whose = if condition.is_of_group {
                format!(" of group `{}`", self.format.group_name())
            } else {
                String::new()
            };
            let mut message = format!("the condition `{}`{whose} {outcome}", expression.source());
            let numbers =
                expression.slots().iter().filter_map(|&slot| match &self.env.variables()[slot] {
                    fewest_script::Value::Int(number) => {
                        Some(format!("{} = {number}", self.format.fields[slot].name))
                    }
                    _ => None,
                });
            let numbers: Vec<_> = numbers.collect();
            if !numbers.is_empty() {
                message += &format!(" for {}", numbers.join(", "));
            }
            let turns = expression.shortfalls_by_turn(self.env.variables()).and_then(Result::ok);
            if let Some(turn) = turns.and_then(|turns| turns.iter().position(|&missed| missed > 0))
            {
                message += &format!(", first in turn {} of its loop", turn + 1);
            }
            return Err(Flaw::new(start.min(self.cursor.position)..self.cursor.position, message));
        }
        Ok(())
    }

    #[inline]
    fn value(&mut self, ty: &'a Type) -> Read<Value> {
        match ty {
            Type::Integer(range) => self.integer(range).map(Value::Number),
            _ => self.other_value(ty),
        }
    }

    fn other_value(&mut self, ty: &'a Type) -> Read<Value> {
        match ty {
            Type::Integer(range) => self.integer(range).map(Value::Number),
            Type::Real { range, digits } => self.real(range, *digits).map(Value::Number),
            Type::Choice(words) => {
                let chosen = self.one_of(words.iter().map(String::as_str))?;
                Ok(self.text_value(words[chosen].as_bytes()))
            }
            Type::Word { length, letters } => self.word(length, letters),
            Type::Grid(grid) => self.grid(grid),
            Type::Record(parts) => self.parts(parts, Vec::new()),
            Type::Either(alternatives) => {
                let chosen = self.one_of(alternatives.iter().map(|one| one.tag.as_str()))?;
                self.cursor.gap();
                let tag = if self.keeps { vec![Value::Number(chosen as i64)] } else { Vec::new() };
                self.parts(&alternatives[chosen].parts, tag)
            }
            Type::List(list) => self.list(list),
            Type::Matrix(matrix) => self.matrix(matrix),
            Type::Graph(graph) => self.graph(graph),
            Type::Shuffle { source, like } => self.shuffle(*source, like),
        }
    }

    fn text_value(&self, bytes: &[u8]) -> Value {
        if self.keeps { Value::text(bytes) } else { Value::NOTHING }
    }

    /// Works something out from the values so far. If that fails, the next value is at fault.
    #[inline]
    fn number_of<T>(&mut self, work: impl FnOnce(&mut Env<'a>) -> Result<T, Unfit>) -> Read<T> {
        work(&mut self.env)
            .map_err(|unfit| Flaw::unfit(self.cursor.position.saturating_sub(1), &unfit))
    }

    /// The words that say that a bound is the group's, if it is.
    fn whose(&self, is_of_group: bool) -> String {
        if is_of_group {
            format!(" in group `{}`", self.format.group_name())
        } else {
            String::new()
        }
    }
}
