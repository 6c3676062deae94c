//! The arguments of the commands for making a problem.

use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::Running;

#[derive(Args)]
pub struct Solve {
    /// A problem's directory, or a shipped problem's id
    pub problem: PathBuf,
    /// The input file [default: standard input]
    pub input: Option<PathBuf>,
    /// One board, such as "4 1 2 / 5 0 3"; where a case has two, the start and then the goal
    #[arg(long, value_name = "TEXT", conflicts_with = "input", allow_hyphen_values = true)]
    pub board: Vec<String>,
    /// Also draw a best path for each case, state by state
    #[arg(long, conflicts_with = "board")]
    pub explain: bool,
}

#[derive(Args)]
pub struct Analyze {
    /// A problem's directory, or a shipped problem's id
    pub problem: PathBuf,
    /// For a puzzle with rules: an input file, or - for standard input
    pub input: Option<PathBuf>,
    /// Which case of the input, from 1
    #[arg(long, value_name = "N", default_value_t = 1, requires = "input")]
    pub case: usize,
    /// Also write a page
    #[arg(long, value_name = "FILE")]
    pub html: Option<PathBuf>,
}

#[derive(Args)]
pub struct Gen {
    /// A problem's directory, or a shipped problem's id
    pub problem: PathBuf,
    /// The seed [default: the problem's own]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Where to write [default: testdata/ID]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
}

#[derive(Args)]
pub struct Verify {
    /// Problems, or folders of them [default: every problem under the current directory]
    #[arg(value_name = "PROBLEM")]
    pub problems: Vec<PathBuf>,
    /// Make and run everything again, not only what has changed
    #[arg(long)]
    pub fresh: bool,
    /// Compare with the output of an earlier --json run
    #[arg(long, value_name = "FILE")]
    pub baseline: Option<PathBuf>,
    /// Also write JUnit XML
    #[arg(long, value_name = "FILE")]
    pub junit: Option<PathBuf>,
    /// Also write a page
    #[arg(long, value_name = "FILE")]
    pub html: Option<PathBuf>,

    #[command(flatten)]
    pub running: Running,
}

#[derive(Args)]
pub struct Audit {
    /// A problem's directory, or a shipped problem's id
    pub problem: PathBuf,
    /// Audit the tests in this folder
    #[arg(long, value_name = "DIR")]
    pub tests: Option<PathBuf>,
    /// Also write a page
    #[arg(long, value_name = "FILE")]
    pub html: Option<PathBuf>,
}

#[derive(Args)]
pub struct Export {
    /// A problem's directory, or a shipped problem's id
    pub problem: PathBuf,
    /// The contest system
    #[arg(long, value_enum, value_name = "TARGET")]
    pub to: System,
    /// A path that ends in .zip, or a folder
    #[arg(long, value_name = "PATH")]
    pub out: PathBuf,
    /// For kattis: a scoring problem, not a pass-fail one
    #[arg(long)]
    pub scoring: bool,
    #[command(flatten)]
    pub running: Running,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum System {
    Kattis,
    Domjudge,
    Hydro,
    Luogu,
    Dmoj,
    Lemon,
}

#[derive(Args)]
pub struct Statement {
    /// A problem's directory, or a shipped problem's id
    pub problem: PathBuf,
    /// The language, such as en or zh [default: en, or the only one]
    #[arg(long, value_name = "CODE")]
    pub lang: Option<String>,
    /// The form
    #[arg(long, value_enum, value_name = "FORM", default_value_t = Rendering::Html)]
    pub to: Rendering,
    /// Where to write [default: standard output]
    #[arg(long, visible_alias = "html", value_name = "FILE")]
    pub out: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Rendering {
    Html,
    Latex,
    Markdown,
}
