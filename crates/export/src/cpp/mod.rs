//! Standalone C++14: fixed parts, and constants made from the definition.

use fewest_files::FileError;
use fewest_judge::Contents;
use fewest_problem::{Cases, Convention, Piece, Rules, Sequences, Template};
use fewest_puzzle::{Action, Board, Ends, Stock};
use fewest_search::{Argument, GroupKind, Solver};

const HEAD: [&str; 2] = [include_str!("types.cpp"), include_str!("text.cpp")];
const PUZZLE: &str = include_str!("puzzle.cpp");
const SEARCH: &str = include_str!("search.cpp");
const ANSWERS: &str = include_str!("answers.cpp");

/// A string literal of any bytes. `?` is escaped because C++14 has trigraphs.
fn literal(text: impl AsRef<[u8]>) -> String {
    let escape = |&byte: &u8| match byte {
        b'\n' => "\\n".to_owned(),
        b'"' | b'\\' | b'?' => format!("\\{}", byte as char),
        b' '..=b'~' => (byte as char).to_string(),
        _ => format!("\\{byte:03o}"),
    };
    format!("\"{}\"", text.as_ref().iter().map(escape).collect::<String>())
}

fn list(items: impl IntoIterator<Item = impl ToString>) -> String {
    format!("{{{}}}", items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", "))
}

fn pieces(template: Option<&Template>) -> String {
    list(template.iter().flat_map(|it| &it.0).map(|piece| match piece {
        Piece::Text(text) => format!("{{TEXT, {}}}", literal(text)),
        Piece::Moves => "{SEQUENCE, \"\"}".to_owned(),
        field => format!("{{{}, \"\"}}", format!("{field:?}").to_uppercase()),
    }))
}

fn cells(action: &Action) -> String {
    match action {
        Action::Permute(sources) => list(sources.iter().map(|cell| cell.0)),
        Action::Slide { target, .. } => {
            list(target.iter().map(|to| to.map_or(-1, |cell| i32::from(cell.0))))
        }
        Action::Advance { steps, .. } => list(steps),
    }
}

fn constants(rules: &Rules) -> String {
    let (puzzle, input, output) = (&rules.puzzle, &rules.input, &rules.output);
    let describe = |id| {
        let each = puzzle.get(id);
        let effect = match each.action {
            Action::Permute(_) => "PERMUTE",
            Action::Slide { .. } => "SLIDE",
            Action::Advance { .. } => "ADVANCE",
        };
        let blank = each.action.blank().map_or(0, |tile| tile.0);
        format!(
            "    {{{}, {effect}, {blank}, {}, {}}},\n",
            literal(&each.name),
            cells(&each.action),
            cells(&each.action.inverse())
        )
    };
    // Spelling out `string` keeps a list of two literals from being taken for a range.
    let strings =
        |texts: Vec<String>| list(texts.iter().map(|text| format!("string({})", literal(text))));
    let board = |board: &Board| {
        format!(
            "Board({}, {})",
            literal(board.iter().map(|tile| tile.0).collect::<Vec<_>>()),
            board.len()
        )
    };
    let limit = |most: Option<u32>| most.map_or("NO_LIMIT".to_owned(), |it| it.to_string());
    let values = [
        ("vector<string> TILES", strings(puzzle.tile_names.clone())),
        ("bool ANY_VALUES", matches!(puzzle.stock, Stock::Free(_)).to_string()),
        ("vector<Board> ORIGINS", list(puzzle.origins().iter().map(board))),
        (
            "Ends ENDS",
            match puzzle.ends {
                Ends::Goals(_) => "FIXED_GOALS",
                Ends::Start(_) => "FIXED_START",
                Ends::Open(_) => "BOTH_GIVEN",
            }
            .to_owned(),
        ),
        (
            "vector<Move> MOVES",
            format!(
                "{{\n{}}}",
                puzzle.moves_by_name().into_iter().map(describe).collect::<String>()
            ),
        ),
        (
            "Counting COUNTING",
            match input.cases {
                Cases::One => "ONE",
                Cases::Count => "COUNT",
                Cases::UntilEof => "UNTIL_EOF",
            }
            .to_owned(),
        ),
        ("long long MAX_CASES", input.max_cases.to_string()),
        ("vector<Piece> CASE", pieces(Some(&input.case))),
        (
            "vector<string> GAPS",
            strings(
                input
                    .board
                    .gaps(puzzle)
                    .into_iter()
                    .map(|gap| gap.map(char::from).into_iter().collect())
                    .collect(),
            ),
        ),
        ("long long PROMISED_DISTANCE", limit(input.max_distance)),
        ("long long ANSWERED_DISTANCE", limit(output.max_distance)),
        ("vector<Piece> ANSWER", pieces(Some(&output.case))),
        ("vector<Piece> UNREACHABLE", pieces(output.unreachable.as_ref())),
        ("string SEPARATOR", literal(&output.separator)),
        (
            "Sequences SEQUENCES",
            match output.moves {
                Sequences::First => "FIRST",
                Sequences::Shortest => "SHORTEST",
                Sequences::Any => "ANY",
            }
            .to_owned(),
        ),
    ];
    let lines: String =
        values.iter().map(|(name, value)| format!("const {name} = {value};\n")).collect();
    format!(
        "// The puzzle. Moves are in the order of their names, and GAPS is what precedes each tile.\n{lines}"
    )
}

fn program(role: &str, parts: &[&str]) -> String {
    format!(
        "// {role}, made by fewest from the problem's definition.\n{}",
        [&HEAD, parts].concat().join("\n")
    )
}

fn main_for(convention: Convention) -> &'static str {
    match convention {
        Convention::Testlib => include_str!("testlib_main.cpp"),
        Convention::Kattis => include_str!("kattis_main.cpp"),
    }
}

/// A solution, for a puzzle that fits a table.
pub fn model_solution(rules: &Rules) -> String {
    program("A model solution", &[&constants(rules), PUZZLE, SEARCH, include_str!("model.cpp")])
}

/// A checker that replays the contestant's moves.
pub fn checker(rules: &Rules, convention: Convention) -> String {
    program("The checker", &[&constants(rules), PUZZLE, ANSWERS, main_for(convention)])
}

/// An input validator that exits 42 or 43, and what it cannot check, if anything.
pub fn input_validator(rules: &Rules, solver: &Solver) -> (String, Option<&'static str>) {
    let (puzzle, promise) = (&rules.puzzle, rules.input.max_distance);
    let may_be_unsolvable = rules.output.unreachable.is_some();
    let all_are_fine =
        may_be_unsolvable || solver.reach().count(puzzle.origins()) == Some(puzzle.boards());
    let by_parity = matches!(
        solver.reach().argument(),
        Some(Argument::Group { kind: GroupKind::Alternating, sliding: true, .. })
    );
    let unchecked = promise.map(|_| "`max-distance`");
    let anything = "inline bool isAllowed(const Case&) { return true; }\n";
    let (parts, gap): (&[&str], _) = match () {
        _ if all_are_fine && promise.is_none() => (&[anything], None),
        _ if crate::fits_table(solver) => (&[SEARCH, include_str!("allowed_by_search.cpp")], None),
        _ if all_are_fine => (&[anything], unchecked),
        _ if by_parity => (&[include_str!("allowed_by_parity.cpp")], unchecked),
        _ => (&[anything], Some("that cases can be solved")),
    };
    (
        program(
            "The input validator",
            &[&[&constants(rules), PUZZLE], parts, &[include_str!("validator.cpp")]].concat(),
        ),
        gap,
    )
}

/// Holds an answer file to the form of the puzzle's answers.
pub(crate) fn answer_validator(rules: &Rules) -> String {
    program(
        "The answer validator",
        &[&constants(rules), PUZZLE, ANSWERS, include_str!("answer_main.cpp")],
    )
}

/// A checker for numbers within a tolerance.
pub(crate) fn tolerance_checker(tolerance: f64) -> String {
    program(
        "The checker",
        &[
            &format!("const double TOLERANCE = {tolerance:e};\n"),
            include_str!("tolerance.cpp"),
            main_for(Convention::Testlib),
        ],
    )
}

/// Where nothing says what form these files have, checks that each is still as it was made.
pub(crate) fn unchanged_validator<'a>(
    files: impl Iterator<Item = &'a Contents>,
) -> Result<String, FileError> {
    let step = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(1_099_511_628_211);
    let hashes = files
        .map(|it| Ok(format!("{}ULL", it.read()?.iter().fold(14_695_981_039_346_656_037, step))));
    let known = format!(
        "const vector<uint64_t> EXPORTED = {};\n",
        list(hashes.collect::<Result<Vec<_>, FileError>>()?)
    );
    Ok(program("A validator against changes", &[&known, include_str!("unchanged.cpp")]))
}
