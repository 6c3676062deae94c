//! The command line.
//!
//! clap turns the doc comments here into `--help`, so any change to them is seen by users.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Parser, Subcommand, ValueEnum};
use fewest_app::Locale;
use fewest_task::{parse_bytes, parse_duration};

/// Solver, test generator and local judge for fewest-moves puzzle problems.
///
/// PROBLEM is a directory that holds a problem.toml, or the id of a shipped problem (see `list`).
/// judge, run, verify and contest also take a Kattis, Polygon or Hydro package or a folder of
/// tests, as a folder or a zip.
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

#[derive(Args, Clone)]
#[command(next_help_heading = "Common options")]
pub struct Common {
    /// Print one JSON object
    #[arg(long, global = true)]
    pub json: bool,
    /// Threads, and programs run at once [default: all cores]
    #[arg(short, long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub jobs: Option<u16>,
    /// The most memory that fewest itself may use, such as 2GiB [default: half of what is free]
    #[arg(long, global = true, value_name = "SIZE", value_parser = parse_bytes)]
    pub max_memory: Option<u64>,
    /// How cases are searched; every method gives the same answers
    #[arg(long, global = true, value_enum, default_value_t = Method::Auto)]
    pub method: Method,
    /// The language of verdicts' messages and of pages: en or zh [default: from LANG]
    #[arg(long, global = true, value_name = "CODE", value_parser = parse_locale)]
    pub locale: Option<Locale>,
}

fn parse_locale(name: &str) -> Result<Locale, &'static str> {
    let locale = Locale::from_name(name);
    let is_known = name.to_lowercase().starts_with(locale.code());
    if is_known { Ok(locale) } else { Err("expected en or zh") }
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Method {
    Auto,
    Table,
    Bidirectional,
    Ida,
}

/// How programs are run.
#[derive(Args, Clone)]
pub struct Running {
    /// Multiply time limits, to suit a slow machine
    #[arg(long, value_name = "X", default_value_t = 1.0, value_parser = parse_scale)]
    pub time_scale: f64,
    /// Refuse to run programs unless the sandbox contains them
    #[arg(long, conflicts_with = "no_sandbox")]
    pub require_sandbox: bool,
    /// Enforce limits only, and let programs do whatever you can
    #[arg(long)]
    pub no_sandbox: bool,
    /// Leave out these protections
    #[arg(long, value_name = "LAYERS", value_enum, value_delimiter = ',', env = "FEWEST_WITHOUT")]
    pub without: Vec<Layer>,
}

/// Limits in place of the problem's own.
#[derive(Args, Clone)]
pub struct Overrides {
    /// Use this time limit, such as 2s
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    pub time_limit: Option<Duration>,
    /// Use this memory limit, such as 512MiB
    #[arg(long, value_name = "SIZE", value_parser = parse_bytes)]
    pub memory_limit: Option<u64>,
}

/// Rules in place of the problem's own.
#[derive(Args, Clone)]
pub struct Rules {
    /// Judge as NOI, NOIP and CSP do: C++14, no ONLINE_JUDGE, named files, whole lines, and MLE for static arrays past the limit
    #[arg(long = "rules", value_enum, value_name = "RULES")]
    pub rulebook: Option<Rulebook>,
    /// Allow numbers this absolute or relative error, such as 1e-6
    #[arg(long, value_name = "ERROR", value_parser = parse_tolerance)]
    pub tolerance: Option<f64>,
    /// Take yes for YES
    #[arg(long)]
    pub ignore_case: bool,
}

/// The same, for one problem.
#[derive(Args, Clone)]
pub struct ProblemRules {
    /// Solutions read NAME.in and write NAME.out
    #[arg(long, value_name = "NAME")]
    pub io: Option<String>,
    #[command(flatten)]
    pub rules: Rules,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Rulebook {
    Noi,
}

fn parse_tolerance(text: &str) -> Result<f64, &'static str> {
    let error = text.parse().ok().filter(|error| (0.0..1.0).contains(error));
    error.ok_or("expected a number from 0 to below 1, such as 1e-6")
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Layer {
    User,
    Landlock,
    Seccomp,
    Namespaces,
}

fn parse_scale(text: &str) -> Result<f64, BadScale> {
    match text.parse() {
        Ok(scale) if (MIN_SCALE..=MAX_SCALE).contains(&scale) => Ok(scale),
        _ => Err(BadScale),
    }
}

const MIN_SCALE: f64 = 0.001;
const MAX_SCALE: f64 = 1000.0;

#[derive(Debug, thiserror::Error)]
#[error("expected a number from {MIN_SCALE} to {MAX_SCALE}")]
struct BadScale;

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

#[derive(Clone, Copy, ValueEnum)]
pub enum Kind {
    Tiles,
    Rules,
    Ordinary,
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
    /// Keep the counterexample as a permanent test, in the problem's saved/ folder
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

#[derive(Args)]
pub struct Contest {
    /// A LemonLime .cdf file, a folder of problems, one problem, or several with commas between
    pub problems: PathBuf,
    /// A folder of NAME/PROBLEM.ext or NAME/PROBLEM/PROBLEM.ext
    pub submissions: PathBuf,
    /// Where the journal, the scoreboard and the pages go
    #[arg(long, value_name = "DIR", default_value = "results")]
    pub out: PathBuf,
    /// Solutions read NAME.in and write NAME.out, where NAME is always the problem's own
    #[arg(long, value_name = "NAME", num_args = 0..=1, default_missing_value = "NAME")]
    pub io: Option<String>,
    #[command(flatten)]
    pub rules: Rules,
    /// Build sources of these languages as these variants, such as cpp14,pypy
    #[arg(long, value_name = "ID", value_delimiter = ',')]
    pub lang: Vec<String>,
    /// Also judge a source that has the wrong name or place, if it is clear what was meant
    #[arg(long)]
    pub lenient: bool,
    /// Leave inputs, answers and outputs out of the entrants' pages
    #[arg(long)]
    pub hide_tests: bool,
    /// The round's title [default: that in the .cdf file, or the name of the round's folder]
    #[arg(long, value_name = "TEXT")]
    pub title: Option<String>,
    /// Have the workers of this NATS server do the judging
    #[arg(long, value_name = "URL")]
    pub nats: Option<String>,
    #[command(flatten)]
    pub server: Server,
    #[command(flatten)]
    pub overrides: Overrides,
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

#[derive(Args)]
pub struct Worker {
    /// The server, such as nats://user:password@host:4222
    #[arg(long, value_name = "URL", env = "FEWEST_NATS", hide_env_values = true)]
    pub nats: String,
    /// The name that its results carry [default: this machine's]
    #[arg(long)]
    pub name: Option<String>,
    /// Run even if the sandbox does not contain programs
    #[arg(long, conflicts_with = "require_sandbox")]
    pub allow_unsandboxed: bool,
    #[command(flatten)]
    pub server: Server,
    #[command(flatten)]
    pub running: Running,
}

/// How to be let in by a NATS server.
#[derive(Args)]
pub struct Server {
    /// A .creds file, or a file that holds an NKey seed
    #[arg(long, value_name = "FILE")]
    pub nats_creds: Option<PathBuf>,
    /// Use TLS, and trust this certificate authority
    #[arg(long, value_name = "FILE")]
    pub nats_ca: Option<PathBuf>,
    /// A client certificate
    #[arg(long, value_name = "FILE", requires = "nats_key")]
    pub nats_cert: Option<PathBuf>,
    /// Its private key
    #[arg(long, value_name = "FILE", requires = "nats_cert")]
    pub nats_key: Option<PathBuf>,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_scale_must_be_a_number_within_bounds() {
        assert_eq!(parse_scale("0.001").unwrap(), 0.001);
        for text in ["0", "1000.5", "NaN", "fast"] {
            let error = parse_scale(text).unwrap_err();
            assert_eq!(error.to_string(), "expected a number from 0.001 to 1000");
        }
    }
}
