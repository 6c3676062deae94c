//! The arguments of the commands for trying a solution.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use fewest_task::parse_duration;

use super::{Overrides, ProblemRules, Running};

#[derive(Args)]
pub struct Judge {
    /// A problem's directory, or a shipped problem's id
    pub problem: PathBuf,
    /// Source files
    #[arg(required = true, value_name = "SOLUTION")]
    pub solutions: Vec<PathBuf>,
    /// Use the tests in this folder
    #[arg(long, value_name = "DIR")]
    pub tests: Option<PathBuf>,
    /// The language, such as cpp11 or pypy [default: by the file's extension]
    #[arg(long, value_name = "ID")]
    pub lang: Option<String>,
    /// Judge again each time that a solution is saved
    #[arg(long)]
    pub watch: bool,
    /// List every test
    #[arg(short, long)]
    pub verbose: bool,
    /// Stop at the first test that fails
    #[arg(long)]
    pub fail_fast: bool,
    /// Run only these tests or groups
    #[arg(long, value_name = "TEST|GROUP", value_delimiter = ',')]
    pub only: Vec<String>,
    /// Run the failing test again with sanitizers, and name the line at fault
    #[arg(long)]
    pub debug: bool,
    #[command(flatten)]
    pub overrides: Overrides,
    #[command(flatten)]
    pub rules: ProblemRules,
    /// Also write a page
    #[arg(long, value_name = "FILE")]
    pub html: Option<PathBuf>,

    #[command(flatten)]
    pub running: Running,
}

#[derive(Args)]
pub struct Run {
    /// A problem's directory, or a shipped problem's id
    pub problem: PathBuf,
    /// The source file
    pub solution: PathBuf,
    /// The input file [default: standard input]
    pub input: Option<PathBuf>,
    #[command(flatten)]
    pub conditions: Conditions,
}

#[derive(Args)]
pub struct Stress {
    /// A problem's directory, or a shipped problem's id; with --reference and --generator, any folder
    pub problem: PathBuf,
    /// The source file
    pub solution: PathBuf,
    /// How long to take, setting up included
    #[arg(long, default_value = "10s", value_parser = parse_duration)]
    pub time: Duration,
    /// Keep the counterexample as a permanent test, in the problem's saved/ folder or among a plain folder's tests
    #[arg(long)]
    pub save: bool,
    /// Look only for the input on which the solution is slowest (puzzles with rules)
    #[arg(long)]
    pub slowest: bool,
    /// Try only inputs that keep the bounds of this group
    #[arg(long, value_name = "NAME")]
    pub group: Option<String>,
    /// Another seed tries cases in another order
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// A right solution to compare with, such as a brute force
    #[arg(long, value_name = "FILE")]
    pub reference: Option<PathBuf>,
    /// A program that prints one input; its argument is a seed
    #[arg(long, value_name = "FILE", conflicts_with_all = ["group", "slowest"])]
    pub generator: Option<PathBuf>,
    #[command(flatten)]
    pub conditions: Conditions,
}

/// How one solution is built and run.
#[derive(Args)]
pub struct Conditions {
    #[command(flatten)]
    pub overrides: Overrides,
    #[command(flatten)]
    pub rules: ProblemRules,
    /// The language, such as cpp11 or pypy [default: by the file's extension]
    #[arg(long, value_name = "ID")]
    pub lang: Option<String>,
    #[command(flatten)]
    pub running: Running,
}

#[derive(Args)]
pub struct Listen {
    /// Where each problem gets its folder
    #[arg(default_value = ".")]
    pub dir: PathBuf,
    /// The port on 127.0.0.1 [default: the first free one that the extension sends to]
    #[arg(long, value_name = "N")]
    pub port: Option<u16>,
    /// Stop after one problem, or one contest
    #[arg(long)]
    pub once: bool,
}
