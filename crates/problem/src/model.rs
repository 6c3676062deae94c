//! A problem, checked and ready to use.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use fewest_puzzle::{Case, Puzzle};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::{
    InputFormat, Limits, OutputFormat, ProblemError, Scoring, Source, Span, Streams, Verdict,
};

/// Everything that `problem.toml` says.
#[derive(Clone, Debug)]
pub struct Problem {
    /// The name of its directory.
    pub id: String,
    /// Its directory.
    pub dir: PathBuf,
    /// The definition's text.
    pub source: Source,
    /// Its title.
    pub title: Title,
    /// What a solution may use on one test.
    pub limits: Limits,
    /// What makes and checks its tests.
    pub kind: Kind,
    /// The files that replace standard input and output.
    pub streams: Streams,
    /// The function that a solution may define in place of a main program.
    pub function: Option<String>,
    /// How tests are made.
    pub plan: Plan,
    /// For a path under `solutions/`, where it is named and each group's allowed verdicts.
    pub expect: BTreeMap<String, (Span, BTreeMap<String, Vec<Verdict>>)>,
}

/// The two kinds of problem.
#[derive(Clone, Debug)]
pub enum Kind {
    /// Everything follows from a puzzle.
    Puzzle(Arc<Rules>),
    /// The setter writes the programs.
    Programs(Programs),
}

/// The source files of a problem that is not a puzzle. They follow testlib's conventions.
#[derive(Clone, Debug)]
pub struct Programs {
    /// The solution that makes the answers.
    pub reference: PathBuf,
    /// Reads an input, and exits 0 if it is valid.
    pub validator: Option<PathBuf>,
    /// Decides whether an output is right.
    pub checker: Option<PathBuf>,
    /// Talks with the solution.
    pub interactor: Option<PathBuf>,
    /// The absolute or relative error allowed in a number.
    pub tolerance: Option<f64>,
}

impl Problem {
    /// The puzzle and its text, for what only a puzzle can do.
    pub fn rules(&self) -> Result<&Arc<Rules>, ProblemError> {
        let Kind::Puzzle(rules) = &self.kind else {
            return Err(ProblemError::Whole(
                self.source.path.clone(),
                "this needs a [puzzle], and the problem has [programs]".into(),
            ));
        };
        Ok(rules)
    }
}

/// A title, by language code.
#[derive(Clone, Debug)]
pub struct Title(pub BTreeMap<String, String>);

impl Title {
    /// The title in `language`, else in English, else in any.
    pub fn get(&self, language: &str) -> &str {
        let found = self.0.get(language).or(self.0.get("en")).or(self.0.values().next());
        found.map_or("", String::as_str)
    }
}

/// A puzzle with the text of its questions and answers.
#[derive(Clone, Debug)]
pub struct Rules {
    /// The puzzle.
    pub puzzle: Arc<Puzzle>,
    /// How cases are written.
    pub input: InputFormat,
    /// How answers are written.
    pub output: OutputFormat,
}

/// How tests are made.
#[derive(Clone, Debug)]
pub struct Plan {
    /// The default seed.
    pub seed: u64,
    /// The groups. With none, a default plan is used.
    pub groups: Vec<Group>,
}

/// Tests that are drawn and scored alike.
#[derive(Clone, Debug, Default)]
pub struct Group {
    /// Its name, which also seeds its files.
    pub name: String,
    /// Where it is named in the definition.
    pub span: Span,
    /// What it is worth.
    pub score: f64,
    /// How its tests earn that.
    pub scoring: Scoring,
    /// How many files it has, if the definition says.
    pub files: Option<usize>,
    /// How many cases each file has, if the definition says.
    pub cases: Option<usize>,
    /// How boards are chosen.
    pub pick: Pick,
    /// The least and greatest distance, and where they are written.
    pub depth: Option<(u32, u32, Span)>,
    /// The share of cases with no solution, and where it is written.
    pub unreachable: Option<(f64, Span)>,
    /// Cases that are always included, and where each is written.
    pub boards: Vec<(Case, Span)>,
    /// Where the problem is not a puzzle, the generator's source file and its arguments.
    pub generator: Vec<String>,
}

/// How a group's boards are chosen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Pick {
    /// Every distance gets its turn, the extremes first.
    #[default]
    ByDepth,
    /// Evenly over the reachable boards.
    Uniform,
    /// The boards that need the most moves.
    Deepest,
    /// Every board.
    All,
}
