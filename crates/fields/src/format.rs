//! A problem's input, as it is declared and checked.

use fewest_files::Span;
use fewest_script::{Expression, Extent, Scope};

use crate::types::{Formula, Type};

/// What the inputs of a problem look like, or those of one of its groups.
#[derive(Clone, Debug)]
pub struct Format {
    /// In the order in which a case has them. A field's position is also the slot of its name.
    pub(crate) fields: Vec<Field>,
    /// The text of one case.
    pub(crate) lines: Vec<Line>,
    pub(crate) framing: Framing,
    pub(crate) conditions: Vec<Condition>,
    pub(crate) totals: Vec<Total>,
    pub(crate) names: Names,
    /// What is known of the value in each slot, whatever the input.
    pub(crate) extents: Vec<Extent>,
    /// The same for the problem's own format, which decides how wide a field that touches another is.
    pub(crate) declared_extents: Vec<Extent>,
    /// The group whose bounds it has, if it has any.
    pub(crate) group: Option<Group>,
}

#[derive(Clone, Debug)]
pub(crate) struct Field {
    pub name: String,
    pub ty: Type,
    /// Where its type is written.
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(crate) enum Line {
    /// A field that takes any number of whole lines.
    Block(usize),
    Pieces(Vec<Piece>),
}

#[derive(Clone, Debug)]
pub(crate) enum Piece {
    Text(String),
    /// One space between fields. It is left out beside a field that is empty.
    Gap,
    Field(usize),
}

/// How a file says how many cases it holds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Counting {
    /// It holds one.
    #[default]
    One,
    /// A first line holds their number.
    Count,
    /// They run to the end of the file.
    UntilEof,
    /// They run up to this closing text, which a line break follows.
    UntilEnd(String),
}

/// What stands around the cases of a file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Framing {
    /// How the file says how many there are.
    pub counting: Counting,
    /// The most that there may be.
    pub max_cases: usize,
    /// The whole lines that stand between two of them.
    pub between: String,
    /// Where the definition gives the closing text, or else says how cases are counted.
    pub span: Span,
}

impl Framing {
    /// Cases that follow one another directly.
    pub fn new(counting: Counting, max_cases: usize) -> Self {
        Self { counting, max_cases, between: String::new(), span: 0..0 }
    }
}

/// Something that each case must meet.
#[derive(Clone, Debug)]
pub(crate) struct Condition {
    pub expression: Expression,
    pub span: Span,
    pub is_of_group: bool,
}

impl Condition {
    /// The field after which it can be decided.
    pub fn last_field(&self) -> usize {
        self.expression.slots().iter().copied().max().unwrap_or(0)
    }
}

/// The most that an expression may add up to over the cases of one file.
#[derive(Clone, Debug)]
pub(crate) struct Total {
    pub formula: Formula,
    pub most: i64,
    /// `most` as LaTeX.
    pub mathematics: String,
    pub is_of_group: bool,
}

/// The names of fields, of records' parts and of items' numbers.
#[derive(Clone, Debug, Default)]
pub(crate) struct Names {
    pub scope: Scope,
    /// There is one for each slot.
    pub uses: Vec<Use>,
    /// How many formulas have their values remembered.
    pub memos: usize,
}

/// What a name is, and how it is used.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Use {
    pub is_index: bool,
    /// Whether its value is more than a number.
    pub is_compound: bool,
    /// Whether any expression uses it.
    pub is_read: bool,
    /// Whether it decides how large something is.
    pub is_size: bool,
    /// Whether another field is a rearrangement of it.
    pub is_shuffled: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Group {
    pub name: String,
    pub span: Span,
    /// How many cases each of its files has, if it says.
    pub cases: Option<usize>,
    /// Whether it has any bound, condition or total of its own.
    pub is_narrower: bool,
    /// Each way in which its bounds reach past the problem's own, as a sentence.
    pub caveats: Vec<String>,
}

impl Format {
    /// The most cases that a file may hold.
    pub fn max_cases(&self) -> usize {
        self.group.as_ref().and_then(|group| group.cases).unwrap_or(self.framing.max_cases)
    }

    /// The name of the group whose bounds it has. It is empty if it is the problem's own.
    pub fn group_name(&self) -> &str {
        self.group.as_ref().map_or("", |group| &group.name)
    }

    /// Whether it is a group's, and may refuse an input that the problem's own allows.
    pub fn is_narrower(&self) -> bool {
        self.group.as_ref().is_some_and(|group| group.is_narrower)
    }

    /// Each way in which its group's bounds have no effect, as a sentence.
    pub fn caveats(&self) -> &[String] {
        self.group.as_ref().map_or(&[], |group| &group.caveats)
    }

    /// The position of the field with this name.
    pub(crate) fn position_of(&self, name: &str) -> Option<usize> {
        self.fields.iter().position(|field| field.name == name)
    }
}
