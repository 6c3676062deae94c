//! `problem.toml` as it is written.
//!
//! The names and the doc comments of these types become the JSON Schema's names and descriptions,
//! so remarks for programmers are plain comments.

use std::collections::BTreeMap;

use fewest_fields::Written;
use fewest_task::{Scoring, Verdict};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::definition::field_schema::FieldType;
use crate::definition::spanned::Spanned;
use crate::model::Pick;
use crate::text::format::{BoardForm, Cases, Sequences};

/// A problem for fewest.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "problem.toml")]
pub(super) struct Definition {
    /// The version of this format: 1.
    #[allow(dead_code, reason = "read before the rest, which a later version may have changed")]
    pub format: u32,
    /// The title, or a table of titles by language code.
    pub title: Spanned<Title>,
    /// What a solution may use on one test.
    pub limits: Option<Limits>,
    /// The board and the moves.
    pub puzzle: Option<Spanned<Puzzle>>,
    /// The setter's own programs, for a problem that is not a puzzle.
    pub programs: Option<Spanned<Programs>>,
    /// With [programs] or `rules`: the type of each field of a case, by its name.
    pub fields: Option<FieldTypes>,
    /// How cases are written.
    pub input: Option<Input>,
    /// How answers are written.
    pub output: Option<Output>,
    /// Lets a solution be a bare function, as on LeetCode.
    pub function: Option<Function>,
    /// How tests are made.
    pub tests: Option<Tests>,
    /// For a path under `solutions/`, the verdict expected in each group.
    #[schemars(with = "Option<BTreeMap<String, BTreeMap<String, Verdicts>>>")]
    pub expect: Option<Expect>,
}

// For each solution, and then for each group, the verdicts that are allowed.
pub(super) type Expect = BTreeMap<Spanned<String>, BTreeMap<Spanned<String>, Verdicts>>;

#[derive(Deserialize, JsonSchema)]
#[serde(
    untagged,
    expecting = "expected a title, or titles by language: { en = \"...\", zh = \"...\" }"
)]
pub(super) enum Title {
    One(String),
    ByLanguage(BTreeMap<String, String>),
}

#[derive(Deserialize, JsonSchema)]
#[serde(
    untagged,
    expecting = "expected \"AC\", \"WA\", \"TLE\", \"MLE\", \"RE\", \"OLE\" or \"CE\", or a list of them"
)]
pub(super) enum Verdicts {
    One(Verdict),
    AnyOf(Vec<Verdict>),
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a board such as \"1 2 / 3 4\", or a list of boards")]
pub(super) enum Boards {
    One(String),
    Several(Vec<String>),
}

impl Boards {
    /// The text of each board.
    pub fn all(&self) -> &[String] {
        match self {
            Self::One(board) => std::slice::from_ref(board),
            Self::Several(boards) => boards,
        }
    }
}

// A case in the `boards` of a group.
#[derive(Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a case such as \"1 2 / 3 4\", or a start and a goal")]
pub(super) enum TypedCase {
    Boards(Boards),
    Named { start: String, goal: String },
}

#[derive(Deserialize, JsonSchema)]
#[serde(
    untagged,
    expecting = "expected a name such as \"orthogonal\", or a list of [down, right] offsets"
)]
pub(super) enum Steps {
    Named(String),
    Offsets(Vec<(i32, i32)>),
}

/// Text, for which a bare whole number will also do.
#[derive(Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected text in quotes")]
pub(super) enum Word {
    Text(String),
    Number(i64),
}

impl Word {
    /// The text, or the digits of the number.
    pub fn text(&self) -> String {
        match self {
            Self::Text(text) => text.clone(),
            Self::Number(number) => number.to_string(),
        }
    }
}

// A table of types by name. The `fields` crate checks its shape, and `field_schema` describes it.
#[derive(Deserialize, JsonSchema)]
#[serde(transparent)]
pub(super) struct FieldTypes(#[schemars(with = "BTreeMap<String, FieldType>")] pub Written);

// A table of the most that each expression may add up to.
#[derive(Deserialize, JsonSchema)]
#[serde(transparent)]
pub(super) struct Totals(#[schemars(with = "BTreeMap<String, Word>")] pub Written);

#[derive(Deserialize, JsonSchema)]
#[serde(
    untagged,
    expecting = "expected a command such as \"gen.cpp {seed}\", or a list of commands"
)]
pub(super) enum Commands {
    One(String),
    Several(Vec<String>),
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Limits {
    /// CPU time for one test, such as "3s" or "500ms". Default "1s".
    pub time: Option<Spanned<Word>>,
    /// Resident memory, such as "256MiB", the default. "MB" means the same.
    pub memory: Option<Spanned<Word>>,
    /// The most that a solution may print. Default "64MiB".
    pub output: Option<Spanned<Word>>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Puzzle {
    /// The board to reach, or a list of boards, any of which will do. The input gives the start.
    pub goal: Option<Spanned<Boards>>,
    /// The fixed board to start from. The input gives the goal.
    pub start: Option<Spanned<Boards>>,
    /// A board that only shows the shape and the tiles. The input gives start and goal.
    pub tiles: Option<Spanned<Boards>>,
    /// What any cell may hold, in the order that `toggle` and `advance` step through.
    pub values: Option<Spanned<Vec<Spanned<Word>>>>,
    /// Families of moves. Each move costs 1 and goes one way only.
    pub moves: Option<Spanned<Vec<Spanned<Family>>>>,
    /// In place of all the other keys: a file of Python with the start, the moves and the goal.
    pub rules: Option<Spanned<String>>,
}

// An item of `moves`. One key says which family it is, and the others are its options.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct Family {
    /// This tile, the only one of its kind, swaps with the tile one step away.
    pub slide: Option<Spanned<Word>>,
    /// For `slide`: "orthogonal" (the default), "knight", or a list of [down, right] offsets.
    pub steps: Option<Spanned<Steps>>,
    /// For `slide`: whether both edges wrap round.
    pub wrap: Option<Spanned<bool>>,
    /// Any two cells one of these steps apart swap.
    pub swap: Option<Spanned<Steps>>,
    /// Any window of this size, such as "2x2" (rows x columns), turns as a whole.
    pub rotate: Option<Spanned<String>>,
    /// For `rotate`: which way.
    pub turn: Option<Spanned<Turn>>,
    /// Any one row moves right, or column down, round the edge.
    pub shift: Option<Spanned<Lines>>,
    /// For `shift`: how far. Default 1; may be negative.
    pub by: Option<Spanned<i32>>,
    /// On a board of one row, the first cells reverse, or any run of them.
    pub reverse: Option<Spanned<Runs>>,
    /// One move: the tile in each listed cell goes to the next listed cell.
    pub cycles: Option<Spanned<Vec<Vec<usize>>>>,
    /// One move for each cell: "plus", or the cells at these offsets, step to their next value.
    pub toggle: Option<Spanned<Steps>>,
    /// One move: the listed cells step to their next value.
    pub advance: Option<Spanned<Vec<usize>>>,
    /// Adds the inverse of each move.
    pub both_ways: Option<bool>,
    /// The name of a single move.
    pub name: Option<Spanned<Word>>,
    /// One name for each step of a `slide`, else for each move in reading order.
    pub names: Option<Spanned<Vec<Word>>>,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Turn {
    Clockwise,
    Counterclockwise,
    Half,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Lines {
    Rows,
    Columns,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Runs {
    Prefixes,
    Segments,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct Input {
    /// How a file says how many cases it holds. Default "one".
    pub cases: Option<Spanned<Cases>>,
    /// The most cases in a file. Default 1 with "one", else 1000.
    pub max_cases: Option<Spanned<usize>>,
    /// The text of one case, from {start} and {goal}, or from the names in [fields].
    pub case: Option<Spanned<String>>,
    /// How a board is written. Default "grid".
    pub board: Option<Spanned<BoardForm>>,
    /// A promise: no case needs more moves.
    pub max_distance: Option<Spanned<u32>>,
    /// The solution reads this file, not standard input.
    pub file: Option<Spanned<String>>,
    /// With cases = "until-end": the closing line, such as "0 0".
    pub end: Option<Spanned<Word>>,
    /// The whole lines between two cases. "\n" is an empty line.
    pub between: Option<Spanned<String>>,
    /// A promise: no case can be solved in fewer moves.
    pub min_distance: Option<Spanned<u32>>,
    /// With [fields]: conditions on one case, such as "a != b".
    pub require: Option<Spanned<Vec<Spanned<String>>>>,
    /// With [fields]: the most that each expression may add up to in one file.
    pub total: Option<Totals>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct Output {
    /// The text of one answer, from {distance}, {moves} and {n}. Default "{distance}".
    pub case: Option<Spanned<String>>,
    /// The whole answer where the goal cannot be reached. Without it, such a case is invalid.
    pub unreachable: Option<Spanned<Word>>,
    /// A case that needs more moves is answered as unreachable.
    pub max_distance: Option<Spanned<u32>>,
    /// Which sequences are right. Default "first".
    pub moves: Option<Spanned<Sequences>>,
    /// What stands between the names in {moves}. Default "".
    pub separator: Option<Spanned<String>>,
    /// With [programs]: the absolute or relative error allowed in a number, such as 1e-6.
    pub tolerance: Option<Spanned<f64>>,
    /// The solution writes this file, not standard output.
    pub file: Option<Spanned<String>>,
    /// The whole lines between two answers. "\n" is an empty line.
    pub between: Option<Spanned<String>>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Function {
    /// Its name, such as "slidingPuzzle". Rust spells it in snake case.
    pub name: Spanned<String>,
    /// With [fields]: those that it takes, such as "k" or "grid: character[][]". Default: all but the lengths.
    pub arguments: Option<Spanned<Vec<Spanned<String>>>>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Tests {
    /// The same seed gives the same files. Default 0.
    pub seed: Option<u64>,
    /// For a puzzle of tiles, the version of the sampler: 1 or 2. Default 1.
    pub sampler: Option<Spanned<u32>>,
    /// For a puzzle with rules, what the budget of the hunt for hard tests is multiplied by. Default 1.
    pub effort: Option<Spanned<f64>>,
    /// Groups of tests. With none, a default plan is used.
    pub group: Option<Vec<Spanned<Group>>>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Group {
    /// Its name.
    pub name: Spanned<String>,
    /// What it is worth. Groups without a score share what is left of 100.
    pub score: Option<Spanned<f64>>,
    /// How many files it has.
    pub files: Option<Spanned<usize>>,
    /// How many cases each file has. Default `max-cases`.
    pub cases: Option<Spanned<usize>>,
    /// How its tests earn the score. Default "sum".
    pub scoring: Option<Scoring>,
    /// How boards are chosen. Default "by-depth".
    pub pick: Option<Spanned<Pick>>,
    /// The least and the greatest distance.
    pub depth: Option<Spanned<Vec<u32>>>,
    /// The share of cases that cannot be solved, from 0 to 1.
    pub unreachable: Option<Spanned<f64>>,
    /// Cases written out here, always included.
    pub boards: Option<Vec<Spanned<TypedCase>>>,
    /// A source file and its arguments, which may use {seed} and {index}. In a list, each makes one file.
    pub generator: Option<Spanned<Commands>>,
    /// Tests that exist already, such as "data/*.in". An answer beside one is used.
    pub inputs: Option<Vec<Spanned<String>>>,
    /// It earns nothing unless these groups are passed whole.
    pub needs: Option<Vec<Spanned<String>>>,
    /// With [fields]: narrower types for some of them, such as { n = "1..100" }.
    pub bounds: Option<FieldTypes>,
    /// With [fields]: more conditions on one case.
    pub require: Option<Spanned<Vec<Spanned<String>>>>,
    /// With [fields]: more totals.
    pub total: Option<Totals>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Programs {
    /// The solution that makes the answers. It is needed unless every test comes with its own.
    pub reference: Option<Spanned<String>>,
    /// Reads an input on standard input, and exits 0 if it is valid.
    pub validator: Option<Spanned<String>>,
    /// Called as `checker INPUT OUTPUT ANSWER`. Exit 0 accepts, 1 and 2 reject.
    pub checker: Option<Spanned<String>>,
    /// Called as `interactor INPUT OUTPUT ANSWER`, with the solution on its standard streams.
    pub interactor: Option<Spanned<String>>,
    /// A slow and sure solution. `verify` holds the reference to it wherever it finishes.
    pub brute: Option<Spanned<String>>,
}
