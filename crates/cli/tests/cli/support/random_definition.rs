//! Random small definitions, over every family of moves and every form of input and output.

use fewest_check::Reference;
use fewest_generate::Stream;
use fewest_problem::Problem;

use crate::support::puzzles::definition;

/// Each is a board, to follow `goal =`, `start =` or `tiles =`, and its moves.
const PUZZLES: &[&str] = &[
    r#""1 2 3 / 4 5 0"
    moves = [{ slide = "0", names = ["u", "d", "l", "r"] }]"#,
    r#""a a b / c b *"
    moves = [{ slide = "*", wrap = true, steps = [[0, 1], [1, 0]], names = ["R", "D"] }]"#,
    r#""一 二 三 / 四 五 六"
    moves = [{ rotate = "2x2", turn = "clockwise", names = ["左", "右"] }]"#,
    r#""1 2 2 3 4"
    moves = [{ reverse = "prefixes", names = ["2", "3", "4", "5"] }]"#,
    r#""1 2 / 3 4"
    moves = [
        { shift = "rows", names = ["b", "a"] },
        { cycles = [[0, 1, 2]], name = "C", both-ways = true },
    ]"#,
    r#""0 0 / 0 1"
    values = ["0", "1", "2"]
    moves = [{ toggle = "plus", names = ["p", "q", "r", "s"] }]"#,
    r#""0 1 1 0"
    values = ["0", "1"]
    moves = [{ swap = "orthogonal", names = ["x", "y", "z"] }]"#,
    r#""? \\ ?"
    values = ["?", "\\", "%"]
    moves = [{ advance = [0], name = "+" }, { shift = "rows", name = "\"" }]"#,
];

const CASE_COUNTS: &[&str] = &[
    r#"cases = "one""#,
    r#"cases = "count"
    max-cases = 9"#,
    r#"cases = "until-eof"
    max-cases = 5"#,
];

/// How a case with two boards is laid out.
const PAIR_LAYOUTS: &[&str] =
    &["", r#"case = "{goal}\n\n{start}""#, r#"case = "[{start}] to [{goal}]""#];

const ANSWER_FORMS: &[&str] = &[
    "",
    r#"case = "Case #{n}: {distance}""#,
    r#"case = "{moves}""#,
    r#"case = "{distance}\n{moves}"
    moves = "shortest"
    separator = " ""#,
    r#"case = "{n}: {moves} ({distance})"
    moves = "any"
    separator = ", ""#,
    r#"case = "{distance}\n{moves}"
    separator = "\n"
    moves = "shortest""#,
    r#"case = "{moves}"
    separator = "\n"
    moves = "shortest""#,
    r#"case = "{moves} {distance}"
    separator = " "
    moves = "any""#,
    r#"case = "{moves}\nu R 2 b p x +"
    separator = "\n"
    moves = "any""#,
];

const UNREACHABLE_FORMS: &[&str] =
    &["", "unreachable = \"-1\"", "unreachable = \"No way {n}\"\nmax-distance = 2"];

/// A random problem, loaded as the library loads it.
pub struct RandomProblem {
    /// Its `problem.toml`, to show when a test fails.
    pub text: String,
    pub problem: Problem,
    pub reference: Reference,
}

impl RandomProblem {
    pub fn draw(stream: &mut Stream) -> Self {
        let text = definition(&random_puzzle(stream));
        let problem = match Problem::parse("p", "p".as_ref(), text.clone()) {
            Ok(problem) => problem,
            Err(error) => panic!("{text}\n{error}"),
        };
        let reference = Reference::new(problem.rules().unwrap().clone(), Default::default());
        Self { text, problem, reference }
    }
}

fn pick(stream: &mut Stream, choices: &[&'static str]) -> &'static str {
    choices[stream.index(choices.len())]
}

fn random_puzzle(stream: &mut Stream) -> String {
    let puzzle = pick(stream, PUZZLES);
    let given_board = pick(stream, &["goal", "start", "tiles"]);
    let case_count = pick(stream, CASE_COUNTS);
    let board_form = pick(stream, &["grid", "line", "packed-grid", "packed-line"]);
    let layout = if given_board == "tiles" { pick(stream, PAIR_LAYOUTS) } else { "" };
    let promise = pick(stream, &["", "", "max-distance = 3"]);
    let answer = pick(stream, ANSWER_FORMS);
    let unreachable = pick(stream, UNREACHABLE_FORMS);
    format!(
        "{given_board} = {puzzle}\n\
         [input]\n{case_count}\nboard = \"{board_form}\"\n{layout}\n{promise}\n\
         [output]\n{answer}\n{unreachable}"
    )
}
