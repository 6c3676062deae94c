//! The oracle of puzzles with rules: a file of Python says what the states and the moves are, and
//! the problem's fields say what a case is.
//!
//! A [`RulesOracle`] answers, validates, checks and generates, as any [`Oracle`](fewest_task::Oracle)
//! does. It hunts for its tests, and knows the mistakes that the rules suggest, so it is an auditor
//! and a diagnoser too. It can also [explain](RulesOracle::explain) an answer state by state, and
//! [analyse](RulesOracle::analyze) one case. It runs the compiled rules in this process, and leaves
//! any program of the setter's to another oracle.
//!
//! ```
//! use fewest_files::Cache;
//! use fewest_problem::Problem;
//! use fewest_rules::RulesOracle;
//! use fewest_task::{Context, Oracle, Trial};
//!
//! let definition = "format = 1\ntitle = 'Halving'\npuzzle.rules = 'rules.py'\nfields.n = '1..99'\n\
//!                   output = { case = '{moves}', moves = 'shortest' }";
//! let rules = "start, target = n, 0\ndef moves(x):\n    yield '-', x - 1\n    yield '/', x // 2";
//! let problem = Problem::parse_with("halving", "".as_ref(), definition.into(), &|_| Ok(rules.into()))?;
//! let oracle = RulesOracle::new(&problem, Default::default(), Context::new(Cache::at("unused")))?;
//!
//! assert_eq!(oracle.answer(b"5")?.answer, b"/--\n");
//! let trial = Trial::new(b"5\n", b"/--\n");
//! assert!(oracle.check(trial, b"///\n")?.is_accepted());
//! assert!(oracle.check(trial, b"/+/\n")?.message.starts_with("move 2 is not legal"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![forbid(unsafe_code)]

mod analysis;
mod answers;
mod audit;
mod case;
mod check;
mod diagnosis;
mod engine;
mod explanation;
mod failure;
mod frames;
mod generate;
mod hunt;
mod metered;
mod mistakes;
mod oracle;
mod promises;
mod setter;
mod stress;
mod validation;
mod walk;

pub use analysis::CaseAnalysis;
pub use explanation::Explanation;
pub use oracle::RulesOracle;
pub use setter::Parcel;
