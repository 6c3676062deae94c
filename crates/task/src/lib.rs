//! The words that the other crates share: what a problem is, as far as a judge needs to know.
//!
//! A [`Task`] is a problem that is ready to be judged. It has [`Limits`], a [`TestSet`] of
//! [`Test`]s in scored [`Group`]s, and an [`Oracle`]. The oracle is all that depends on the kind of
//! problem: it validates inputs, answers them, generates tests, and checks an output, giving a
//! [`Judgement`] with a [`Verdict`], a [`Fraction`] of the test's score and perhaps a
//! [`Counterexample`]. A [`Scoresheet`] turns those into points.
//! What only some kinds can do is in further small traits: [`Interactor`],
//! [`Diagnoser`], [`Hunter`] and [`Auditor`].
//!
//! Long work takes a [`Context`], which holds the cache, a way to [`Cancel`], and a listener for
//! [`Event`]s. Results hold users' text as it was written; [`Escape`] makes them safe to show.
//!
//! ```
//! use fewest_task::{Fraction, Tolerance, Trial, Verdict, compare};
//!
//! let trial = Trial::new(b"1 2\n", b"3\n");
//! let judgement = compare::by_words(trial, b"4\n", Tolerance::default());
//! assert_eq!(judgement.verdict, Verdict::WrongAnswer);
//! assert_eq!(judgement.message, "line 1: you printed 4, the answer is 3");
//! assert_eq!(judgement.fraction, Fraction::ZERO);
//! ```

#![forbid(unsafe_code)]

mod audit;
pub mod compare;
mod compat;
mod context;
mod convention;
mod counterexample;
mod diagnosis;
mod error;
mod escape;
mod event;
mod field_call;
mod generation;
mod group;
mod house_rules;
mod interaction;
mod judgement;
mod limits;
mod oracle;
mod own_tests;
mod scoresheet;
mod signature;
mod stress;
mod task;
mod test;
mod units;
mod verdict;

pub use audit::{Audit, Auditor, DistanceChart, Mutant, SearchCost, Standing, distance_rows};
pub use compare::{Comparison, FlagError, Tolerance};
pub use context::{Cancel, Cancelled, Context};
pub use convention::Convention;
pub use counterexample::{Counterexample, Frame, Proof};
pub use diagnosis::{Diagnoser, Observation};
pub use error::{Blame, Objection, OracleError, ProblemError};
pub use escape::{Escape, escaped_name, text_of};
pub use event::Event;
pub use field_call::{Argument, Count, Element, FieldCall, Split, Step, Unit};
pub use generation::{Coverage, GeneratedTest, RecordedTest, TestSink};
pub use group::{Fraction, Group, SAMPLE_GROUP, Scoring, VerdictRule};
pub use house_rules::HouseRules;
pub use interaction::{Ending, Interaction, Interactor, Pipes};
pub use judgement::{Author, Judgement, Trial};
pub use limits::{LimitFactors, Limits, Streams};
pub use oracle::{Answered, Identity, Oracle, PortableOracle, Promise, Validity};
pub use own_tests::{OwnTest, TestSupply, check_answer_file, explain_missing_answer};
pub use scoresheet::{GroupScore, Mark, Scoresheet};
pub use signature::{Grids, Parameters, Signature};
pub use stress::{Failure, Hunter, Probe, Retry, Shrinker, StressInputs};
pub use task::Task;
pub use test::{Contents, Test, TestData, TestSet, UngroupedTest, clean_test_file};
pub use units::{UnitError, format_bytes, format_duration, parse_bytes, parse_duration};
pub use verdict::Verdict;
