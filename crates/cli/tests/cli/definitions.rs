//! Definitions that cannot work are refused at their line, and the others mean what they say.

use serde_json::json;

use crate::support::folder::{Folder, utf16};
use crate::support::puzzles::puzzle;

/// A sound puzzle, on lines 4 and 5 of its definition.
const SLIDE: &str = "goal = \"1 2 / 3 0\"\nmoves = [{ slide = \"0\" }]\n";

/// Asserts that `gen` refuses the puzzle with this message, at this line, and writes nothing.
#[track_caller]
fn assert_refused(puzzle: &str, line: usize, message: &str) {
    let folder = Folder::with_own_cache();
    folder.write_puzzle(puzzle);
    let output = folder.run("gen p");
    output.assert_user_error(message).assert_stderr_has(&format!("p/problem.toml:{line}"));
    assert_eq!(folder.list(""), ["p", "tmp"], "{puzzle}");
}

#[test]
fn broken_boards_are_refused_at_their_line() {
    assert_refused(&puzzle("1 2 / 3", r#"slide = "3""#), 4, "ragged: row 2 has 1");
    assert_refused(r#"moves = [{ slide = "0" }]"#, 3, "needs one of `goal`");
    assert_refused(&format!("{SLIDE}start = \"1 2 / 3 0\""), 6, "only one of");
    let unlike_goals = "goal = [\"1 2\", \"1 1\"]\nmoves = [{ swap = \"orthogonal\" }]";
    assert_refused(unlike_goals, 4, "different tiles");
    assert_refused(&puzzle("1 0 0", r#"slide = "0""#), 5, "there are 2");
    let packed = puzzle("1 10", r#"slide = "1""#) + "[input]\nboard = \"packed-line\"";
    assert_refused(&packed, 7, "`10` is too long");
}

#[test]
fn broken_moves_are_refused_at_their_line() {
    let families = [
        ("cycles = [[0, 6]]", "no cell 6"),
        ("cycles = [[0, 1], [1, 2]]", "cell 1 is listed twice"),
        (r#"slide = "x""#, "no tile `x`"),
        (r#"rotate = "2x3", turn = "clockwise""#, "square window"),
        (r#"rotate = "3x3", turn = "half""#, "does not fit"),
        (r#"rotate = "2x2", turn = "clokwise""#, "did you mean `clockwise`?"),
        (r#"reverse = "prefixes""#, "one row"),
        (r#"toggle = "plus""#, "needs a `values` list"),
        (r#"slide = "0", by = 2"#, "belongs to `shift`"),
        (r#"slide = "0", names = ["u"]"#, "4 moves, but 1 name"),
    ];
    for (family, message) in families {
        assert_refused(&puzzle("1 2 3 / 4 5 0", family), 5, message);
    }
}

/// A sliding puzzle whose four moves have these names, followed by more tables.
fn slide_with_names(names: [&str; 4], tables: &str) -> String {
    puzzle("1 2 3 / 4 5 0", &format!("slide = \"0\", names = {names:?}")) + tables
}

#[test]
fn answers_that_could_be_read_in_two_ways_are_refused_at_their_line() {
    let nothing_between_answers = r#"[input]
        cases = "count"
        [output]
        case = "{moves}"
        separator = "\n"
        moves = "any""#;
    let endless = slide_with_names(["u", "d", "l", "r"], nothing_between_answers);
    assert_refused(&endless, 9, "nothing shows where a sequence of moves ends");

    let digits = slide_with_names(["1", "2", "3", "4"], "[output]\ncase = \"{distance}{moves}\"");
    assert_refused(&digits, 7, "put a space between");

    let ambiguous = slide_with_names(["1", "11", "2", "3"], "[output]\ncase = \"{moves}\"");
    assert_refused(&ambiguous, 5, "could also be read");
}

#[test]
fn broken_tables_are_refused_at_their_line() {
    let tables = [
        ("[output]", r#"case = "{moves}""#, 5, "have no names"),
        ("[output]", "max-distance = 3", 7, "has no answer"),
        ("[input]", "max_cases = 3", 7, "did you mean `max-cases`?"),
        ("[input]", r#"case = "{goal}""#, 7, "only `{start}`"),
        ("[input]", r#"file = "../x""#, 7, "plain file name"),
        ("[limits]", "time = 3", 7, "with its unit"),
        ("[limits]", "time = “3s”", 7, "curly quote"),
    ];
    for (header, entry, line, message) in tables {
        assert_refused(&format!("{SLIDE}{header}\n{entry}"), line, message);
    }
}

#[test]
fn broken_groups_are_refused_at_their_line() {
    let entries = [
        ("depth = [2, 9]", 8, "the greatest distance is 6"),
        ("files = 13", 7, "too few different cases"),
        (r#"boards = ["2 1 / 3 0"]"#, 8, "cannot be solved"),
        ("score = nan", 8, "expected from 0"),
    ];
    for (entry, line, message) in entries {
        assert_refused(&format!("{SLIDE}[[tests.group]]\nname = \"a\"\n{entry}"), line, message);
    }
}

#[test]
fn a_later_format_and_endless_nesting_are_refused() {
    let folder = Folder::new();
    folder.write("p/problem.toml", "format = 2\nnew = 1\n");
    folder.run("analyze p").assert_user_error("upgrade fewest");
    folder.write("p/problem.toml", format!("a = {}", "[".repeat(100_000)));
    folder.run("analyze p").assert_user_error("problem.toml:1");
}

#[test]
fn a_definition_is_read_as_people_save_it() {
    let text = format!("format = 1\ntitle = \"滑块\"\n[puzzle]\n{SLIDE}");
    let gbk_head = b"format = 1\r\ntitle = \"\xbb\xac\xbf\xe9\"\r\n[puzzle]\r\n";
    let gbk = [gbk_head, SLIDE.as_bytes()].concat();
    let pasted_from_a_page = text.replace(' ', "\u{a0}").into_bytes();
    let folder = Folder::new();
    for contents in [utf16(&text), gbk, pasted_from_a_page] {
        folder.write("我的 题/problem.toml", contents);
        folder.run("analyze '我的 题'").assert_success("滑块 (2x2, 4 moves) 12 of 24");
    }
}

#[test]
fn each_family_moves_as_documented() {
    let grid = r#"start = "1 2 3 / 4 5 6""#;
    let row = r#"start = "1 2 3 4 5 6""#;
    let column = r#"start = "1 / 2 / 3""#;
    let dials = "start = \"a a a / a a a\"\nvalues = [\"a\", \"b\", \"c\"]";
    let single_moves = [
        (grid, r#"slide = "1""#, "423156", "down"),
        (grid, r#"slide = "1", wrap = true"#, "321456", "left"),
        (grid, r#"slide = "1", steps = "knight""#, "623451", "step +1,+2"),
        (grid, "swap = [[1, 1]]", "163452", "swap r1c2 r2c3"),
        (grid, r#"rotate = "2x2", turn = "clockwise", names = ["L", "R"]"#, "152463", "R"),
        (grid, r#"rotate = "2x2", turn = "counterclockwise""#, "253146", "turn back r1c1"),
        (grid, r#"rotate = "2x3", turn = "half", name = "H""#, "654321", "H"),
        (grid, r#"shift = "rows""#, "123645", "shift row 2 by 1"),
        (grid, r#"shift = "rows", by = -1"#, "231456", "shift row 1 by -1"),
        (column, r#"shift = "columns""#, "312", "shift column 1 by 1"),
        (row, r#"reverse = "prefixes""#, "432156", "reverse 1-4"),
        (row, r#"reverse = "segments""#, "154326", "reverse 2-5"),
        (row, r#"cycles = [[0, 1, 2], [3, 4]], name = "A""#, "312546", "A"),
        (row, r#"cycles = [[0, 1, 2]], name = "A", both-ways = true"#, "231456", "A'"),
        (dials, r#"toggle = "plus""#, "bbabaa", "toggle r1c1"),
        (dials, "toggle = [[0, 1], [1, 1]]", "aabaab", "toggle r1c2"),
        (dials, "advance = [0, 5], both-ways = true", "caaaac", "advance (0 5)'"),
    ];
    for (start, family, board_after, move_name) in single_moves {
        let folder = Folder::with_puzzle(&format!("{start}\nmoves = [{{ {family} }}]"));
        let solved = folder.json(&format!("solve p --board {board_after}"));
        assert_eq!(solved["moves"], json!([move_name]), "{family}");
    }
}

#[test]
fn promises_are_validated() {
    let promises = r#"[input]
        max-distance = 1
        cases = "until-eof"
        board = "packed-line"
        max-cases = 2"#;
    let folder = Folder::with_puzzle(&format!("{SLIDE}{promises}"));
    let validate = |input: &str| folder.run_with_input("validate p -", input);
    validate("1203\n1032\n").assert_success("valid");
    validate("1203\n0213\n").assert_rejection("2:1: case 2 needs more than 1 move,");
    validate("2130\n").assert_rejection("case 1 cannot be solved");
    validate("1230\n1230\n1230\n").assert_rejection("more than 2 cases");

    let solved = folder.run_with_input("solve p", "1230\n2130\n");
    solved.assert_user_error("2:1: case 2 cannot be solved");
}

#[test]
fn a_pair_is_read_though_tiles_are_named_with_its_arrow() {
    let pairs = [("-1 0 1", "0 -1 1 -> 1 0 -1"), ("o - x", "-ox->x-o"), ("< - >", "-<> -> >-<")];
    for (tiles, pair) in pairs {
        let swapping = format!("tiles = \"{tiles}\"\nmoves = [{{ swap = \"orthogonal\" }}]");
        let solved = Folder::with_puzzle(&swapping).json(&format!("solve p '--board={pair}'"));
        assert_eq!(solved["distance"], 2, "{pair}");
    }
}
