//! What is wrong with an input, and the words for the value that it is about.

use fewest_files::{Fault, Span};

use crate::env::{Reason, Unfit};

pub(super) type Read<T> = Result<T, Flaw>;

/// A fault that has yet to learn which value it is about. It is boxed, so that a result is small.
#[derive(Debug)]
pub(super) struct Flaw(Box<Details>);

#[derive(Debug)]
struct Details {
    span: Span,
    /// The message, in which [`Flaw::SUBJECT`] stands for the value.
    message: String,
    /// The value's name from the inside out, as in `item 3`, `` `a` ``.
    steps: Vec<String>,
    help: Option<String>,
}

impl Flaw {
    /// No input can bring this character into a message, since what is quoted is escaped.
    pub const SUBJECT: char = '\u{1}';

    #[cold]
    pub fn new(span: Span, message: String) -> Self {
        Self(Box::new(Details { span, message, steps: Vec::new(), help: None }))
    }

    /// A flaw whose message begins with the value's name, and goes on with `predicate`.
    #[cold]
    pub fn of_value(span: Span, predicate: impl std::fmt::Display) -> Self {
        Self::new(span, format!("{} {predicate}", Self::SUBJECT))
    }

    /// The flaw of a value at `position` that the values before it leave no way to write.
    #[cold]
    pub fn unfit(position: usize, unfit: &Unfit) -> Self {
        let predicate = match unfit.reason {
            Reason::Fails(error) => format!("has a bound or a size that {error}"),
            Reason::NegativeSize => "would have a negative size".to_owned(),
            Reason::HugeSize => "would be larger than a file can be".to_owned(),
            _ => "can have no value, given what comes before it".to_owned(),
        };
        Self::of_value(position..position, predicate)
    }

    pub fn help(mut self, help: &str) -> Self {
        self.0.help = Some(help.to_owned());
        self
    }

    /// Says what the value is a part of.
    #[cold]
    pub fn within(mut self, step: String) -> Self {
        self.0.steps.push(step);
        self
    }

    pub fn start(&self) -> usize {
        self.0.span.start
    }

    /// The fault, whose message begins with `opening`.
    pub fn into_fault(self, opening: &str) -> Fault {
        let Details { span, message, steps, help } = *self.0;
        let subject = if steps.is_empty() { "this".to_owned() } else { steps.join(" of ") };
        Fault {
            span,
            message: format!("{opening}{}", message.replace(Self::SUBJECT, &subject)),
            help,
        }
    }
}
