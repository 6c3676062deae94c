//! Why a case has no answer, and how that is told.

use fewest_fields::Case;
use fewest_files::{Diagnostic, grouped};
use fewest_search::general::Exhausted;
use fewest_task::{Cancelled, Objection, OracleError};

#[derive(Clone, Debug)]
pub(crate) enum Failure {
    /// The case is not valid, for this reason.
    Invalid(String),
    /// The case breaks this `assert`.
    Refused(Diagnostic),
    /// The rules are at fault, perhaps in a state that is described here.
    Fault(Diagnostic, Option<String>),
    /// The same, where they have passed a limit on steps or on nested calls.
    Endless(Diagnostic, Option<String>),
    /// The rules need more memory than they were given.
    Cramped(Diagnostic),
    /// The search of a mistake needs more than this many bytes, which is no fault of the rules.
    CrampedMistake(u64),
    /// The search passed a limit.
    Exhausted(Overrun),
    /// A search has shown that the promise with this name is not true.
    BrokenPromise(&'static str),
    Cancelled,
    /// A failure in this case, which the user has never seen.
    InDrawn(Box<Failure>, Case),
}

/// How far a search got before it passed a limit.
#[derive(Clone, Debug)]
pub(crate) struct Overrun {
    pub limit: Exhausted,
    pub work: u64,
    pub memory: u64,
    /// No solution costs less.
    pub bound: u64,
    /// The place of `moves`, and one of the last states that it gave.
    pub moves: Diagnostic,
    pub state: Option<String>,
}

impl Failure {
    /// Whether more memory might help.
    pub fn lacks_memory(&self) -> bool {
        match self {
            Self::InDrawn(failure, _) => failure.lacks_memory(),
            Self::Exhausted(overrun) => overrun.limit == Exhausted::Memory,
            other => matches!(other, Self::Cramped(_) | Self::CrampedMistake(_)),
        }
    }

    /// The same failure, with the drawn case that it happened in.
    pub fn in_drawn(self, case: Case) -> Self {
        match self {
            Self::Cancelled | Self::CrampedMistake(_) | Self::InDrawn(..) => self,
            _ => Self::InDrawn(Box::new(self), case),
        }
    }

    /// Whether the case is only too hard for the search.
    pub fn is_beyond_search(&self) -> bool {
        matches!(self, Self::Cramped(_) | Self::Exhausted(_))
    }

    pub fn is_invalid(&self) -> bool {
        matches!(self, Self::Invalid(_) | Self::Refused(_))
    }

    /// The error for this failure in the case with this number, from 1.
    pub fn in_case(self, number: usize) -> OracleError {
        match self {
            Self::Cancelled => Cancelled.into(),
            _ => Objection::Whole(format!("case {number}{}", self.describe())).into(),
        }
    }

    /// The words that follow the name of the case.
    pub fn describe(&self) -> String {
        let within = |state: &Option<String>| {
            state.as_ref().map(|state| format!(", in the state {state}")).unwrap_or_default()
        };
        match self {
            Self::Invalid(reason) => format!(" {reason}"),
            Self::Refused(assertion) => {
                let (line, _) = assertion.place();
                let file = assertion.path().file_name().unwrap_or_default().display();
                format!(" breaks the assert at {file}:{line}: {}", assertion.message())
            }
            Self::Fault(fault, state) | Self::Endless(fault, state) => {
                format!(": the rules fail{}\n{fault}", within(state))
            }
            Self::Cramped(fault) => format!(
                ": the rules run out of memory; unless they have no end, raise --max-memory\n{fault}"
            ),
            Self::CrampedMistake(memory) => format!(
                ": trying the mistakes that these rules suggest needs more than {} MiB; raise --max-memory",
                memory.div_ceil(1 << 20)
            ),
            Self::Exhausted(Overrun { limit, work, memory, bound, moves, state }) => {
                let passed = match limit {
                    Exhausted::Memory => format!(
                        "needs more than {} MiB (see --max-memory)",
                        memory.div_ceil(1 << 20)
                    ),
                    Exhausted::Work => {
                        format!("is not over after {} states and moves", grouped(work))
                    }
                    Exhausted::Distance => {
                        "has found only paths whose costs overflow 64 bits".to_owned()
                    }
                };
                format!(
                    ": the search {passed}. It has reached the distance {}{}\n{moves}",
                    grouped(bound),
                    within(state)
                )
            }
            Self::BrokenPromise(name) => {
                format!(
                    ": the search shows that `{name}` in the rules is not true; mend it, or leave it out"
                )
            }
            Self::Cancelled => format!(": {Cancelled}"),
            Self::InDrawn(failure, _) => failure.describe(),
        }
    }
}

/// A failure with the position of its case in the input.
pub(crate) struct CaseFailure(pub usize, pub Failure);

impl From<CaseFailure> for OracleError {
    fn from(CaseFailure(position, failure): CaseFailure) -> Self {
        failure.in_case(position + 1)
    }
}
