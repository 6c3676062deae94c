//! The values that names have, partway through a case.

use fewest_files::{Fault, Span};
use fewest_script::{self as script, EvalError};

use crate::format::Format;
use crate::types::{Formula, Letters, MarkPiece, Range, Size, Type};
use crate::value::Value;

/// No size can be larger, since no file can be.
pub(crate) const MAX_SIZE: i64 = 1 << 30;

/// Why a field can have no value, given those before it.
#[derive(Clone, Debug)]
pub(crate) struct Unfit {
    /// The place in the definition that cannot be met.
    pub span: Span,
    pub reason: Reason,
}

/// It displays as the words that follow the name of that place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reason {
    EmptyRange,
    NegativeSize,
    HugeSize,
    NoRoomForMarks,
    BadMarks,
    TooFewValues,
    NoSuchGraph,
    NotMet,
    OverTotal,
    Fails(EvalError),
}

impl Reason {
    pub fn at(self, span: &Span) -> Unfit {
        Unfit { span: span.clone(), reason: self }
    }
}

impl Unfit {
    /// What to do about it, if an expression overflowed or passed its limit on steps. Drawing other
    /// values would only hide that some of the declared inputs cannot be validated.
    pub fn advice_if_fatal(&self) -> Option<&'static str> {
        match self.reason {
            Reason::Fails(EvalError::TooLong) => {
                Some("write it with fewer loops, or check it in a `validator`")
            }
            Reason::Fails(EvalError::Overflow) => {
                Some("write it so that every step fits, as in `a > 5 // b` for `a * b > 5`")
            }
            _ => None,
        }
    }

    pub fn is_fatal(&self) -> bool {
        self.advice_if_fatal().is_some()
    }

    /// A fault that points into the definition, and begins with `opening`.
    pub fn explained(&self, opening: &str) -> Fault {
        let cause = match self.reason {
            Reason::EmptyRange => "this range is empty".to_owned(),
            Reason::NegativeSize => "this size is negative".to_owned(),
            Reason::HugeSize => {
                "this size is past the limit of a test file, which is 1 GiB".to_owned()
            }
            Reason::NoRoomForMarks => "the marks do not fit the size".to_owned(),
            Reason::BadMarks => "a mark is not a printable character".to_owned(),
            Reason::TooFewValues => {
                "there are too few values for the items to be distinct".to_owned()
            }
            Reason::NoSuchGraph => "no such graph has that many vertices and edges".to_owned(),
            Reason::NotMet => "nothing was found that meets this condition".to_owned(),
            Reason::OverTotal => "the cases add up to more than this total".to_owned(),
            Reason::Fails(error) => format!("this expression {error}"),
        };
        Fault::new(self.span.clone(), format!("{opening}: {cause}"))
    }
}

/// The values of the names that have been read or drawn so far.
pub(crate) struct Env<'a> {
    pub format: &'a Format,
    variables: Vec<script::Value>,
    /// For each slot, the time at which it was last given a value.
    changed_at: Vec<u64>,
    clock: u64,
    /// For each slow formula, the time at which it was worked out, and its value.
    memos: Vec<Option<(u64, i64)>>,
    /// The values of the fields that others are rearrangements of.
    originals: Vec<Value>,
}

impl<'a> Env<'a> {
    pub fn new(format: &'a Format) -> Self {
        let slots = format.names.uses.len();
        Self {
            format,
            variables: vec![script::Value::Int(0); slots],
            changed_at: vec![0; slots],
            clock: 0,
            memos: vec![None; format.names.memos],
            originals: vec![Value::NOTHING; format.fields.len()],
        }
    }

    pub fn variables(&self) -> &[script::Value] {
        &self.variables
    }

    /// Gives the name in `slot` a value of the type `ty`.
    #[inline]
    pub fn bind(&mut self, slot: usize, ty: &Type, value: &Value) {
        let usage = self.format.names.uses[slot];
        if usage.is_shuffled {
            self.originals[slot] = value.clone();
        }
        if usage.is_read {
            self.set(slot, value.to_script(ty));
        }
    }

    /// Gives the item at `position` its number, if the list names that.
    #[inline]
    pub fn bind_index(&mut self, slot: Option<usize>, position: usize) {
        if let Some(slot) = slot {
            self.set(slot, script::Value::Int(position as i64 + 1));
        }
    }

    #[inline]
    fn set(&mut self, slot: usize, value: script::Value) {
        self.clock += 1;
        self.changed_at[slot] = self.clock;
        self.variables[slot] = value;
    }

    /// The value of a field that another is a rearrangement of.
    pub fn original(&self, field: usize) -> &Value {
        &self.originals[field]
    }

    #[inline]
    pub fn number(&mut self, formula: &Formula) -> Result<i64, Unfit> {
        match formula.constant {
            Some(number) => Ok(number),
            None => self.evaluate(formula),
        }
    }

    fn evaluate(&mut self, formula: &Formula) -> Result<i64, Unfit> {
        let expression = &formula.expression;
        if let Some((time, number)) = formula.memo.and_then(|memo| self.memos[memo])
            && expression.slots().iter().all(|&slot| self.changed_at[slot] <= time)
        {
            return Ok(number);
        }
        let number = expression.number(&self.variables);
        let number = number.map_err(|error| Reason::Fails(error).at(&formula.span))?;
        if let Some(memo) = formula.memo {
            self.memos[memo] = Some((self.clock, number));
        }
        Ok(number)
    }

    /// The least and the greatest number of a range that is not empty.
    #[inline]
    pub fn ends(&mut self, range: &Range) -> Result<(i64, i64), Unfit> {
        let mut low = i64::MIN;
        for limit in &range.lows {
            low = low.max(self.number(&limit.formula)?);
        }
        let mut high = i64::MAX;
        for limit in &range.highs {
            high = high.min(self.number(&limit.formula)?);
        }
        if low > high {
            return Err(Reason::EmptyRange.at(&range.span));
        }
        Ok((low, high))
    }

    /// The fewest and the most items that `size` allows.
    pub fn sizes(&mut self, size: &Size) -> Result<(usize, usize), Unfit> {
        let (low, high) = match size {
            Size::Exact(formula) => self.number(formula).map(|number| (number, number))?,
            Size::Open(range) => self.ends(range)?,
        };
        if high < 0 {
            return Err(Reason::NegativeSize.at(&size.span()));
        }
        if low > MAX_SIZE {
            return Err(Reason::HugeSize.at(&size.span()));
        }
        Ok((low.max(0) as usize, high.min(MAX_SIZE) as usize))
    }

    /// The marks that a word or a grid must hold, each as often as it must.
    pub fn marks(&self, letters: &Letters) -> Result<Vec<u8>, Unfit> {
        let mut marks = Vec::new();
        for piece in &letters.marks {
            match piece {
                MarkPiece::Text(text) => marks.extend(text.bytes()),
                MarkPiece::Computed(expression) => {
                    let text = expression.text(&self.variables);
                    marks.extend(
                        text.map_err(|error| Reason::Fails(error).at(&letters.span))?.bytes(),
                    );
                }
            }
        }
        if !marks.iter().all(|mark| matches!(mark, b' '..=b'~')) {
            return Err(Reason::BadMarks.at(&letters.span));
        }
        Ok(marks)
    }
}
