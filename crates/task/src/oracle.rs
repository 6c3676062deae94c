//! The one interface between the judge and a kind of problem.

use crate::audit::Auditor;
use crate::diagnosis::Diagnoser;
use crate::error::{Objection, OracleError};
use crate::generation::{Coverage, RecordedTest, TestSink};
use crate::interaction::Interactor;
use crate::judgement::{Judgement, Trial};
use crate::stress::Hunter;
use crate::test::clean_test_file;

/// What a kind of problem knows. Bytes go in and come out, and any thread may call.
pub trait Oracle: Send + Sync {
    /// The keys under which its verdicts and its tests are kept.
    fn identity(&self) -> Identity;

    /// Holds an input to the format, byte for byte, and to the bounds of `group` if one is named
    /// and has any. An error means that this could not be decided.
    fn validate(&self, input: &[u8], group: Option<&str>) -> Result<Validity, OracleError>;

    /// An input that a person may have typed, as solutions are to be given it.
    fn clean(&self, input: &[u8]) -> Result<Vec<u8>, OracleError> {
        Ok(clean_test_file(input).into_owned())
    }

    /// Answers an input that a person may have typed, in any spacing or encoding.
    fn answer(&self, input: &[u8]) -> Result<Answered, OracleError>;

    /// Decides what `output` earns. An error is never held against the solution.
    fn check(&self, trial: Trial<'_>, output: &[u8]) -> Result<Judgement, OracleError>;

    /// Makes the problem's tests, which are the same for the same seed, and gives each to `sink`.
    fn generate(&self, seed: u64, sink: &mut dyn TestSink) -> Result<Coverage, OracleError>;

    /// Makes the tests that `seed` gave before, with the help of those that were `recorded` with a
    /// recipe. Every answer is worked out afresh. It gives `false` if it has no use for the recipes.
    fn generate_again(
        &self,
        _seed: u64,
        _recorded: &[RecordedTest<'_>],
        _sink: &mut dyn TestSink,
    ) -> Result<bool, OracleError> {
        Ok(false)
    }

    /// What another machine needs to make an oracle that checks outputs in the same way.
    fn portable(&self) -> PortableOracle;

    /// Gets ready to check outputs, by building a checker for example. The judge calls this before
    /// it runs a solution, so that a broken checker is reported whatever the solution does.
    fn prepare(&self) -> Result<(), OracleError> {
        Ok(())
    }

    /// Closes what it keeps open between calls, such as a checker's sandboxes. The judge calls this
    /// after each batch of work, so that a contest of many problems does not hold them all.
    fn release(&self) {}

    /// Tries what the definition promises and the answers rely on, such as that moves can be undone.
    fn try_promises(&self) -> Result<Vec<Promise>, OracleError> {
        Ok(Vec::new())
    }

    /// What a solution talks with, if the problem is interactive.
    fn interactor(&self) -> Option<&dyn Interactor> {
        None
    }

    /// What names the mistake behind wrong answers, if anything can.
    fn diagnoser(&self) -> Option<&dyn Diagnoser> {
        None
    }

    /// What supplies new inputs for a stress test, if anything can.
    fn hunter(&self) -> Option<&dyn Hunter> {
        None
    }

    /// What measures the strength of tests, if anything can.
    fn auditor(&self) -> Option<&dyn Auditor> {
        None
    }
}

/// Something that a definition promises, and how it stood up to being tried.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Promise {
    /// What the definition calls it, such as `reversible`.
    pub name: &'static str,
    /// Whether nothing was found against it.
    pub holds: bool,
    /// What was tried, or the case that breaks it.
    pub finding: String,
}

impl Promise {
    /// Gathers the three parts.
    pub fn new(name: &'static str, holds: bool, finding: String) -> Self {
        Self { name, holds, finding }
    }
}

/// Keys that tell one oracle from another.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Identity {
    /// Changes whenever a verdict might. Contest journals are keyed by it, so it must be the same
    /// in every release.
    pub checking: String,
    /// Changes whenever something that generated tests depend on does, apart from the definition,
    /// the seed and the saved tests. It is empty if there is nothing else.
    pub generation: String,
}

impl Identity {
    /// The identity of an oracle whose tests follow from the definition alone.
    pub fn new(checking: String) -> Self {
        Self { checking, generation: String::new() }
    }

    /// Adds a key for what else its tests depend on, such as the sources of generators.
    pub fn with_generation(self, generation: String) -> Self {
        Self { generation, ..self }
    }
}

/// Whether an input keeps to the format.
#[derive(Clone, Debug)]
pub enum Validity {
    /// It does.
    Valid,
    /// It does not.
    Invalid(Objection),
    /// The problem has no validator, so nothing was checked.
    Unchecked,
}

impl Validity {
    /// Turns an invalid input into an error, for callers that cannot go on with one.
    pub fn require(self) -> Result<(), OracleError> {
        match self {
            Self::Valid | Self::Unchecked => Ok(()),
            Self::Invalid(objection) => Err(objection.into()),
        }
    }
}

/// An input and the reference's answer to it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answered {
    /// The input in its clean form, which is what solutions are given.
    pub input: Vec<u8>,
    /// A right output.
    pub answer: Vec<u8>,
}

impl Answered {
    /// Pairs a clean input with its answer.
    pub fn new(input: Vec<u8>, answer: Vec<u8>) -> Self {
        Self { input, answer }
    }
}

/// An oracle as plain data, for a contest's workers.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct PortableOracle {
    /// The text of the problem's `problem.toml`, if it has one.
    pub definition: Option<String>,
    /// The checker, the interactor and the tolerance, in the stored form of the oracle that runs
    /// them. It is `None` where the definition alone says how outputs are checked.
    pub programs: Option<serde_json::Value>,
}

impl PortableOracle {
    /// Gathers the two parts.
    pub fn new(definition: Option<String>, programs: Option<serde_json::Value>) -> Self {
        Self { definition, programs }
    }
}
