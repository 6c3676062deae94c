//! A tile puzzle and its formats as C++ constants. Their types are in `types.cpp`.

use fewest_problem::{Cases, OutputFormat, Piece, Rules, Sequences, Template};
use fewest_puzzle::{Action, Board, Ends, Move, Puzzle, TileSet};

use super::syntax::{braced_list, constant, string_list, string_literal};

/// Where a slide has no target, because the blank would leave the board.
const OFF_THE_BOARD: i32 = -1;

/// Every constant that the fixed parts of the programs read.
pub(super) fn constants(rules: &Rules) -> String {
    [
        "// The puzzle. Moves are in the order of their names, and GAPS is what precedes each tile.\n",
        &puzzle_constants(&rules.puzzle),
        &input_constants(rules),
        &output_constants(&rules.output),
    ]
    .concat()
}

fn puzzle_constants(puzzle: &Puzzle) -> String {
    let ends = match puzzle.ends {
        Ends::Goals(_) => "FIXED_GOALS",
        Ends::Start(_) => "FIXED_START",
        Ends::Open(_) => "BOTH_GIVEN",
    };
    let mut moves = String::new();
    for id in puzzle.moves_by_name() {
        moves += &format!("    {},\n", move_value(puzzle.get(id)));
    }
    [
        constant("vector<string> TILES", string_list(&puzzle.tile_names)),
        constant("bool ANY_VALUES", matches!(puzzle.stock, TileSet::Free(_))),
        constant("vector<Board> ORIGINS", braced_list(puzzle.origins().iter().map(board_value))),
        constant("Ends ENDS", ends),
        constant("vector<Move> MOVES", format!("{{\n{moves}}}")),
    ]
    .concat()
}

fn input_constants(rules: &Rules) -> String {
    let input = &rules.input;
    let counting = match input.cases {
        Cases::One => "ONE",
        Cases::Count => "COUNT",
        Cases::UntilEof => "UNTIL_EOF",
        Cases::UntilEnd => "UNTIL_END",
    };
    let mut gaps = Vec::new();
    for gap in input.board.gaps(&rules.puzzle) {
        gaps.push(gap.map(|byte| char::from(byte).to_string()).unwrap_or_default());
    }
    [
        constant("Counting COUNTING", counting),
        constant("long long MAX_CASES", input.max_cases),
        constant("vector<Piece> CASE", template_value(&input.case)),
        constant("vector<string> GAPS", string_list(&gaps)),
        constant("long long PROMISED_DISTANCE", limit_value(input.max_distance)),
        constant("long long LEAST_DISTANCE", input.min_distance()),
        constant("string BETWEEN_CASES", string_literal(input.between())),
        constant(
            "string CLOSING",
            string_literal(input.end().map(|end| format!("{end}\n")).unwrap_or_default()),
        ),
    ]
    .concat()
}

fn output_constants(output: &OutputFormat) -> String {
    let sequences = match output.moves {
        Sequences::First => "FIRST",
        Sequences::Shortest => "SHORTEST",
        Sequences::Any => "ANY",
    };
    let unreachable = match &output.unreachable {
        Some(template) => template_value(template),
        None => "{}".to_owned(),
    };
    [
        constant("long long ANSWERED_DISTANCE", limit_value(output.max_distance)),
        constant("vector<Piece> ANSWER", template_value(&output.case)),
        constant("vector<Piece> UNREACHABLE", unreachable),
        constant("string SEPARATOR", string_literal(&output.separator)),
        constant("string BETWEEN_ANSWERS", string_literal(output.between())),
        constant("Sequences SEQUENCES", sequences),
    ]
    .concat()
}

/// A `Move`: its name, its kind, its blank, and the tables that make it and undo it.
fn move_value(Move { name, action }: &Move) -> String {
    let effect = match action {
        Action::Permute(_) => "PERMUTE",
        Action::Slide { .. } => "SLIDE",
        Action::Advance { .. } => "ADVANCE",
    };
    let blank = action.blank().map_or(0, |tile| tile.index());
    braced_list([
        string_literal(name),
        effect.to_owned(),
        blank.to_string(),
        action_table(action),
        action_table(&action.inverse()),
    ])
}

/// A number for each cell: where its tile comes from, where the blank goes from it, or how far
/// its value advances.
fn action_table(action: &Action) -> String {
    match action {
        Action::Permute(sources) => braced_list(sources.iter().map(|cell| cell.index())),
        Action::Slide { target, .. } => braced_list(target.iter().map(|target| match target {
            Some(cell) => cell.index() as i32,
            None => OFF_THE_BOARD,
        })),
        Action::Advance { steps, .. } => braced_list(steps),
    }
}

/// A `Board`, which is a string with a byte for each cell. Tile 0 is a NUL, so the length is given.
fn board_value(board: &Board) -> String {
    let bytes: Vec<u8> = board.iter().map(|tile| tile.index() as u8).collect();
    format!("Board({}, {})", string_literal(bytes), board.len())
}

/// A `vector<Piece>`, in which each piece is a kind and a text.
fn template_value(template: &Template) -> String {
    braced_list(template.pieces().iter().map(|piece| {
        let (kind, text) = match piece {
            Piece::Text(text) => ("TEXT", text.as_str()),
            Piece::Start => ("START", ""),
            Piece::Goal => ("GOAL", ""),
            Piece::Distance => ("DISTANCE", ""),
            Piece::Moves => ("SEQUENCE", ""),
            Piece::Number => ("NUMBER", ""),
            Piece::Extras(_) => ("TEXT", ""),
        };
        format!("{{{kind}, {}}}", string_literal(text))
    }))
}

fn limit_value(max_distance: Option<u32>) -> String {
    match max_distance {
        Some(distance) => distance.to_string(),
        None => "NO_LIMIT".to_owned(),
    }
}
