//! The ways in which a problem's own programs go wrong.

use std::fmt;

use fewest_files::{excerpt, printable};
use fewest_run::RunFailure;
use fewest_task::OracleError;

/// How much of a name is shown: all of any path that the system allows.
const NAME_CHARACTERS: usize = 4096;

/// A program that makes tests does not do its job, and the setter must mend it.
/// It is the cause inside an [`OracleError::SetterProgram`].
#[derive(Debug, thiserror::Error)]
#[error("{}: {}", excerpt(self.subject(), NAME_CHARACTERS), printable(self.reason()))]
#[non_exhaustive]
pub enum SetterProgramError {
    /// A generator, the validator or the reference does not compile.
    DoesNotCompile {
        /// The name of its source.
        program: String,
        /// The start of the compiler's log.
        log: String,
    },
    /// The validator passed one of its limits, and so decided nothing.
    ValidatorStopped {
        /// The name of its source.
        program: String,
        /// The limit that it passed.
        failure: RunFailure,
    },
    /// The checker rejects the reference's own answer to a generated test.
    AnswerRejected {
        /// The test's name.
        test: String,
        /// What the checker said.
        message: String,
    },
    /// The checker accepts anything, since it expects to be called as another system calls it.
    ForeignChecker {
        /// The name of its source.
        program: String,
        /// What it works as, such as `a LemonLime checker`.
        way: &'static str,
    },
}

impl SetterProgramError {
    /// The program or the test that the error is about. It is not escaped.
    pub fn subject(&self) -> String {
        match self {
            Self::DoesNotCompile { program, .. }
            | Self::ValidatorStopped { program, .. }
            | Self::ForeignChecker { program, .. } => program.clone(),
            Self::AnswerRejected { test, .. } => format!("test {test}"),
        }
    }

    /// What is wrong with the [`subject`](Self::subject). It is not escaped.
    pub fn reason(&self) -> String {
        match self {
            Self::DoesNotCompile { log, .. } => format!("it does not compile:\n{log}"),
            Self::ValidatorStopped { failure, .. } => failure.to_string(),
            Self::ForeignChecker { way, .. } => format!(
                "it is {way}, and so accepts anything here. Make it take INPUT OUTPUT ANSWER, and \
                 exit 0 to accept and 1 to reject"
            ),
            Self::AnswerRejected { message, .. } => {
                format!("the checker rejects the reference's answer: {message}")
            }
        }
    }
}

impl From<SetterProgramError> for OracleError {
    fn from(error: SetterProgramError) -> Self {
        Self::setter_program(error)
    }
}

/// One of the two programs that judge what a solution prints.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// It reads a finished output.
    Checker,
    /// It talks with the solution while that runs.
    Interactor,
}

impl fmt::Display for Role {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Checker => "checker",
            Self::Interactor => "interactor",
        })
    }
}

/// A checker or an interactor gave no clear decision, which is never held against a solution.
/// It is the cause inside an [`OracleError::Fault`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CheckerFault {
    /// It does not compile.
    #[error("{} does not compile:\n{}", excerpt(program, NAME_CHARACTERS), printable(log))]
    DoesNotCompile {
        /// The name of its source.
        program: String,
        /// The start of the compiler's log.
        log: String,
    },
    /// It crashed, passed a limit, or exited with a code that its convention does not know.
    #[error("the {role} failed: {failure}{}", quotation(said))]
    Failed {
        /// Which program it is.
        role: Role,
        /// How it ended.
        failure: RunFailure,
        /// The start of its message.
        said: String,
    },
    /// It wrote far more to standard error than any message needs.
    #[error("the {role} failed: it flooded standard error{}", quotation(said))]
    Flooded {
        /// Which program it is.
        role: Role,
        /// The start of its message.
        said: String,
    },
    /// Its reply makes no sense in its convention, as with a score that is out of range.
    #[error("the {role} failed: {}{}", printable(reason), quotation(said))]
    Unclear {
        /// Which program it is.
        role: Role,
        /// What is wrong with the reply.
        reason: String,
        /// The start of its message.
        said: String,
    },
    /// It exited 0, which means nothing in the Kattis convention.
    #[error("the {role} failed: it exited with code 0, not 42 or 43{}", quotation(said))]
    ExitedZero {
        /// Which program it is.
        role: Role,
        /// The start of its message.
        said: String,
    },
    /// A conversation was started without a call to [`prepare`](fewest_task::Oracle::prepare).
    #[error("the interactor was started before it had been built")]
    Unprepared,
}

impl From<CheckerFault> for OracleError {
    fn from(fault: CheckerFault) -> Self {
        Self::fault(fault)
    }
}

/// The clause that quotes a program's message, or nothing if it gave none.
fn quotation(said: &str) -> String {
    if said.is_empty() { String::new() } else { format!("; it said: {}", printable(said)) }
}

#[cfg(test)]
mod tests {
    use fewest_task::Blame;

    use super::*;

    #[test]
    fn a_generator_that_does_not_compile_is_the_setters_fault() {
        let error = OracleError::from(SetterProgramError::DoesNotCompile {
            program: "gen\n.c".into(),
            log: "\x1b[1merror".into(),
        });
        assert_eq!(error.to_string(), "gen\\n.c: it does not compile:\n\\x1b[1merror");
        assert_eq!(error.blame(), Blame::User);
    }

    #[test]
    fn a_checker_that_does_not_compile_is_the_judges_fault() {
        let fault = CheckerFault::DoesNotCompile { program: "check.c".into(), log: "\x07".into() };
        let error = OracleError::from(fault);
        assert_eq!(error.to_string(), "check.c does not compile:\n\\x07");
        assert_eq!(error.blame(), Blame::Judge);
    }
}
