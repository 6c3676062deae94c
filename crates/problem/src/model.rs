//! A problem, checked and ready to use.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use fewest_fields::Format;
use fewest_files::{Span, TextFile};
use fewest_puzzle::{Case, Puzzle};
use fewest_task::{FieldCall, Limits, ProblemError, Scoring, Streams, Verdict};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::rule_puzzle::RulePuzzle;
use crate::subtask::Subtask;
use crate::text::format::{InputFormat, OutputFormat};

/// Everything that `problem.toml` says.
#[derive(Clone, Debug)]
pub struct Problem {
    /// The name of its directory.
    pub id: String,
    /// The directory that holds the definition and the files that it names.
    pub dir: PathBuf,
    /// The definition's text, which the spans below point into.
    pub source: TextFile,
    /// Its title, in each language that the definition has.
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
    /// The `[expect]` table. For the path of a solution under `solutions/`, it gives where that
    /// path is written, and the verdicts that are allowed in each group that it names.
    pub expect: BTreeMap<String, (Span, BTreeMap<String, Vec<Verdict>>)>,
    /// What its inputs look like, if it declares its fields.
    pub fields: Option<Arc<Format>>,
    /// How its function is given those fields, if it has both.
    pub call: Option<FieldCall>,
    /// A slow and sure solution, to which the reference is held.
    pub brute: Option<PathBuf>,
    /// The rest of each group of the plan.
    pub subtasks: Vec<Subtask>,
    /// The version of the sampler that draws its boards, if it is a puzzle of tiles. Otherwise it is 1.
    pub sampler: u32,
    /// What the budget of the hunt for its tests is multiplied by, if it is a puzzle with rules.
    pub effort: f64,
}

/// The kinds of problem.
#[derive(Clone, Debug)]
pub enum Kind {
    /// Everything follows from a puzzle of tiles.
    Puzzle(Arc<Rules>),
    /// Everything follows from the fields and a file of rules.
    RulePuzzle(Arc<RulePuzzle>),
    /// The setter writes the programs.
    Programs(Programs),
}

/// The source files of a problem that is not a puzzle. They follow testlib's conventions.
#[derive(Clone, Debug)]
pub struct Programs {
    /// The solution that makes the answers. The path is empty if every test comes with its own.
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

impl Programs {
    /// The solution that makes the answers, if there is one.
    pub fn reference(&self) -> Option<&Path> {
        Some(self.reference.as_path()).filter(|path| !path.as_os_str().is_empty())
    }
}

impl Problem {
    /// What its `[programs]` name, if it has that table.
    pub fn programs(&self) -> Option<&Programs> {
        match &self.kind {
            Kind::Puzzle(_) => None,
            Kind::RulePuzzle(puzzle) => puzzle.programs.as_ref(),
            Kind::Programs(programs) => Some(programs),
        }
    }

    /// The rules of a puzzle of tiles, or an error to show if the problem is anything else.
    pub fn rules(&self) -> Result<&Arc<Rules>, ProblemError> {
        match &self.kind {
            Kind::Puzzle(rules) => Ok(rules),
            Kind::RulePuzzle(_) => Err(ProblemError::Whole(
                self.source.path.clone(),
                "this needs a board of tiles, and the puzzle has `rules`".into(),
            )),
            Kind::Programs(_) => Err(ProblemError::Whole(
                self.source.path.clone(),
                "this needs a [puzzle], and the problem has [programs]".into(),
            )),
        }
    }
}

/// A title, by language code.
#[derive(Clone, Debug)]
pub struct Title(pub BTreeMap<String, String>);

impl Title {
    /// The title in `language`, else in English, else in any.
    pub fn get(&self, language: &str) -> &str {
        let Self(titles) = self;
        let found = titles.get(language).or(titles.get("en")).or(titles.values().next());
        found.map_or("", String::as_str)
    }
}

/// A puzzle, with the formats of its inputs and answers.
#[derive(Clone, Debug)]
pub struct Rules {
    /// The board, the moves and the goal.
    pub puzzle: Arc<Puzzle>,
    /// How cases are written.
    pub input: InputFormat,
    /// How answers are written.
    pub output: OutputFormat,
}

/// How tests are made.
#[derive(Clone, Debug)]
pub struct Plan {
    /// The seed that is used unless the caller gives another.
    pub seed: u64,
    /// The groups. With none, a default plan is used.
    pub groups: Vec<Group>,
}

/// The recipe for one group of tests: a `[[tests.group]]` of the definition.
#[derive(Clone, Debug, Default)]
pub struct Group {
    /// Its name, which also seeds its files.
    pub name: String,
    /// Where it is named in the definition.
    pub span: Span,
    /// The points that it is worth.
    pub score: f64,
    /// How its tests earn those points.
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
    /// The source file and the arguments of its generator, if it has a single one.
    pub generator: Vec<String>,
}

// The comments of this enum are also descriptions in the JSON Schema of `problem.toml`.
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
