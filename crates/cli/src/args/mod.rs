//! The command line.
//!
//! clap turns the doc comments in this module into `--help`, so any change to them is seen by users.

mod contests;
mod judging;
mod setting;
mod shared;

use std::path::PathBuf;

use clap::{Parser, Subcommand, ValueEnum};

pub use contests::{Contest, Server, Worker};
pub use judging::{Judge, Listen, Run, Stress};
pub use setting::{Analyze, Audit, Export, Gen, Rendering, Solve, Statement, System, Verify};
pub use shared::{Common, Layer, Method, Overrides, ProblemRules, Rulebook, Rules, Running};

/// A local judge for contest problems, and a solver and test generator for fewest-moves puzzles.
///
/// PROBLEM is a directory that holds a problem.toml, or the id of a shipped problem (see `list`).
/// judge, run, stress, verify and contest also take a folder of tests, or a package from
/// LemonLime, Luogu, Hydro, Kattis, Polygon and others, as a folder or a zip.
#[derive(Parser)]
#[command(name = "fewest", version, after_help = EXIT_CODES)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
    #[command(flatten)]
    pub common: Common,
}

const EXIT_CODES: &str = "Exit codes: 0 accepted, valid or nothing found; 1 rejected, invalid or a difference found; \
                          2 the call, the problem or the input is wrong; 3 the judge itself failed.";

#[derive(Subcommand)]
pub enum Command {
    /// Build, run and score solutions
    Judge(Judge),
    /// Run a solution on one input, as the judge does, and show all that it prints
    Run(Run),
    /// Answer an input with the reference solver, or draw the solution of one board
    Solve(Solve),
    /// Count the boards of a puzzle, or the states of one case, by their distance
    Analyze(Analyze),
    /// Write seeded tests and their manifest
    Gen(Gen),
    /// Hold input files to the format, byte for byte
    Validate {
        /// A problem's directory, or a shipped problem's id
        problem: PathBuf,
        /// Input files, or - for standard input
        #[arg(required = true)]
        files: Vec<PathBuf>,
        /// Also hold them to the bounds of this group
        #[arg(long, value_name = "NAME")]
        group: Option<String>,
    },
    /// Check one output
    Check {
        /// A problem's directory, or a shipped problem's id
        problem: PathBuf,
        /// The input file
        input: PathBuf,
        /// The output file, or - for standard input
        output: PathBuf,
    },
    /// Check that samples, tests and solutions are still what they are said to be
    Verify(Verify),
    /// Hunt for a case that a solution gets wrong
    Stress(Stress),
    /// Say which wrong solutions would get through the tests
    Audit(Audit),
    /// Write a package for a contest system
    Export(Export),
    /// Render a statement, with its limits, boards and samples filled in
    Statement(Statement),
    /// Judge a whole class or contest, and write its scoreboard
    Contest(Contest),
    /// Judge a contest's submissions for a NATS server
    Worker(Worker),
    /// Take problems from the browser extension Competitive Companion
    Listen(Listen),
    /// Start a problem that works at once
    New {
        /// The directory to make; its name is the problem's id
        dir: PathBuf,
        /// Copy this shipped problem
        #[arg(long, value_name = "ID")]
        from: Option<String>,
        /// Start a puzzle of tiles (the default), one with rules in Python, or any other problem
        #[arg(long, value_enum, conflicts_with = "from")]
        kind: Option<Kind>,
    },
    /// List the shipped problems
    List,
    /// Show the compilers found and the protections in force
    Doctor(Running),
    /// Show the cache of tables, tests and builds, or clear it
    Cache {
        /// What to do
        #[arg(value_enum, default_value_t = CacheAction::Show)]
        action: CacheAction,
    },
    /// Print a JSON Schema for problem.toml
    Schema,
    /// Print completions for a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum CacheAction {
    Show,
    Clear,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Kind {
    Tiles,
    Rules,
    Ordinary,
}
