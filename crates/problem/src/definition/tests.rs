use std::time::Duration;

use fewest_task::{Limits, ProblemError, Verdict};

use crate::testing::{SLIDING, parse};

/// Asserts that the definition is refused with `message`, at the first place where `culprit` is.
#[track_caller]
fn assert_refused(tables: &str, culprit: &str, message: &str) {
    let Err(ProblemError::At(diagnostic)) = parse(tables) else { panic!("it is accepted") };
    assert_eq!(diagnostic.message(), message);
    let before = &tables[..tables.find(culprit).unwrap()];
    let line = 3 + before.matches('\n').count();
    let column = 1 + before.rsplit('\n').next().unwrap().len();
    assert_eq!(diagnostic.place(), (line, column));
}

/// Like [`assert_refused`], for tables that follow a sound puzzle.
#[track_caller]
fn assert_puzzle_refused(tables: &str, culprit: &str, message: &str) {
    assert_refused(&format!("{SLIDING}{tables}"), culprit, message);
}

/// A puzzle of three tiles in a row, with these moves.
fn row_with(moves: &str) -> String {
    format!("[puzzle]\ngoal = 'a b c'\nmoves = [{moves}]\n")
}

fn move_names(moves: &str) -> Vec<String> {
    let problem = parse(&row_with(moves)).unwrap();
    problem.rules().unwrap().puzzle.moves.iter().map(|one_move| one_move.name.clone()).collect()
}

#[test]
fn limits_are_read_with_their_units() {
    let problem = parse(&format!("{SLIDING}[limits]\ntime = '1.5s'\nmemory = '32MB'")).unwrap();
    let time = Duration::from_millis(1500);
    assert_eq!(problem.limits, Limits { time, memory: 32 << 20, output: 64 << 20 });
    assert_puzzle_refused(
        "[limits]\ntime = '2h'",
        "'2h'",
        "the time limit can be at most one hour",
    );
    let message = "this limit must be from 1MiB to 1024GiB";
    assert_puzzle_refused("[limits]\nmemory = '1kb'", "'1kb'", message);
}

#[test]
fn a_bad_board_is_refused() {
    let puzzle =
        |goal: &str| format!("[puzzle]\nmoves = [{{ swap = 'orthogonal' }}]\ngoal = {goal}");
    let ragged = "the board is ragged: row 2 has 1 tiles, but row 1 has 2";
    assert_refused(&puzzle("'1 2 / 3'"), "'1", ragged);
    assert_refused(&puzzle("' / '"), "' /", "the board is empty");
    assert_refused(&puzzle("['1 2', '1 / 2']"), "['1", "the goals differ in size");
    assert_refused(&puzzle("['1 2', '1 1']"), "['1", "the goals hold different tiles");
    assert_refused(&puzzle("'1 2'\nvalues = [0, 1]"), "'1", "`2` is not one of the `values`");
    let both = "only one of `goal`, `start` and `tiles` may be given";
    assert_refused(&puzzle("'1 2'\nstart = '2 1'"), "'2", both);
}

#[test]
fn inverses_are_named_after_their_moves_unless_they_have_names() {
    assert_eq!(move_names("{ cycles = [[0, 1, 2]], name = 'A', both-ways = true }"), ["A", "A'"]);
    assert_eq!(move_names("{ cycles = [[0, 1]], name = 'A', both-ways = true }"), ["A"]);
    let named = "{ cycles = [[0, 1]], names = ['A', 'B'], both-ways = true }";
    assert_eq!(move_names(named), ["A", "B"]);
}

#[test]
fn only_moves_without_given_names_may_share_one() {
    let names = move_names("{ cycles = [[0, 1]] }, { cycles = [[0, 1]] }");
    assert_eq!(names[1], format!("{} #2", names[0]));
    let twice = row_with("{ cycles = [[0, 1]], name = 'A' }, { name = 'A', cycles = [[1, 2]] }");
    assert_refused(&twice, "{ name", "two moves are named `A`");
}

#[test]
fn a_bad_family_is_refused() {
    let stray = row_with("{ swap = 'knight', by = 2 }");
    assert_refused(&stray, "2", "`by` belongs to `shift` only");
    assert_refused(&row_with("{ swap = 'plus' }"), "'plus'", "unknown value `plus`");
    assert_refused(&row_with("{ rotate = '1x2' }"), "'1x2'", "`rotate` needs a `turn`");
    let no_blank = "there is no tile `0` on the board to be the blank";
    assert_refused(&row_with("{ slide = 0 }"), "0", no_blank);
    let one_name = row_with("{ reverse = 'prefixes', name = 'A' }");
    assert_refused(&one_name, "'A'", "this family has 2 moves, but 1 name");
}

#[test]
fn an_input_must_read_back_in_one_way() {
    let twice = "a case must give each of its boards exactly once";
    assert_puzzle_refused("[input]\ncase = '{start} {start}'", "'{start}", twice);
    assert_puzzle_refused("[input]\nmax-cases = 5", "5", "a file holds one case");
    let open = "[puzzle]\ntiles = 'a b'\nmoves = [{ swap = 'orthogonal' }]\n\
                [input]\ncase = '{start}{goal}'\n";
    let runs_on = "a board's last tile runs into what follows; put a space or \\n after it";
    assert_refused(open, "'{start}", runs_on);
    assert!(parse(&format!("{open}board = 'packed-line'")).is_ok());
}

#[test]
fn a_sequence_must_read_back_in_one_way() {
    let with_names = |names: &str, output: &str| {
        let puzzle = row_with(&format!("{{ reverse = 'prefixes', names = {names} }}"));
        format!("{puzzle}[input]\ncases = 'count'\n[output]\n{output}")
    };
    let ambiguous = "`AA` could also be read as `A` and then another move";
    assert_refused(&with_names("['A', 'AA']", "case = '{moves}'"), "{ reverse", ambiguous);
    assert!(parse(&with_names("['A', 'AA']", "case = '{moves}'\nseparator = ' '")).is_ok());

    let unclear = "nothing shows where a sequence of moves ends";
    assert_refused(&with_names("[2, 3]", "case = '{distance}{moves}'"), "'{distance}", unclear);
    let a_line_each = "moves = 'any'\nseparator = \"\\n\"\n";
    let open_ended = with_names("['A', 'B']", &format!("{a_line_each}case = '{{moves}}'"));
    assert_refused(&open_ended, "'{moves}", unclear);
    let closed = with_names("['A', 'B']", &format!("{a_line_each}case = \"{{moves}}\\nend\""));
    assert!(parse(&closed).is_ok());
}

#[test]
fn groups_without_scores_share_what_is_left() {
    let groups = "group = [{ name = 'a', score = 40 }, { name = 'b' }, { name = 'c' }]";
    let problem = parse(&format!("{SLIDING}[tests]\n{groups}")).unwrap();
    let scores: Vec<_> = problem.plan.groups.iter().map(|group| group.score).collect();
    assert_eq!(scores, [40.0, 30.0, 30.0]);
}

#[test]
fn a_bad_group_is_refused() {
    let group = |keys: &str| format!("[[tests.group]]\nname = 'small'\n{keys}");
    let reversed = "expected [least, most], with the least first";
    assert_puzzle_refused(&group("depth = [5, 4]"), "[5", reversed);
    assert_puzzle_refused(&group("unreachable = 0.5"), "0.5", "unsolvable cases have no answer");
    let too_many = "expected from 1 to 1, which is `max-cases` in [input]";
    assert_puzzle_refused(&group("cases = 7"), "7", too_many);
    let short = "expected a board of 4 tiles, found 2 tiles";
    assert_puzzle_refused(&group("boards = ['2 1']"), "'2 1'", short);
    let sample = "there is already a group named `sample`";
    assert_puzzle_refused("[[tests.group]]\nname = 'sample'", "'sample'", sample);
}

#[test]
fn expectations_name_groups_of_the_plan() {
    let tables = |group: &str| {
        format!("{SLIDING}[[tests.group]]\nname = 'small'\n[expect.'a.py']\n{group} = ['WA', 'AC']")
    };
    let problem = parse(&tables("small")).unwrap();
    let (_, by_group) = &problem.expect["a.py"];
    assert_eq!(by_group["small"], [Verdict::WrongAnswer, Verdict::Accepted]);
    assert_refused(&tables("smell"), "smell", "there is no group `smell`");
}

#[test]
fn programs_stay_inside_the_problem_and_take_no_puzzle_keys() {
    let outside = "expected the path of a source file inside the problem's directory";
    assert_refused("[programs]\nreference = '../a.py'", "'../", outside);
    let programs = |tables: &str| format!("[programs]\nreference = 'a.py'\n{tables}");
    let for_puzzles = "this key is for puzzles, and the problem has [programs]";
    assert_refused(&programs("[input]\nboard = 'line'"), "'line'", for_puzzles);
    let for_fields = "this key is for a problem that declares its input in [fields]";
    assert_refused(&programs("[input]\ncases = 'count'"), "'count'", for_fields);
    assert_refused(&programs("[[tests.group]]\nname = 'g'"), "'g'", "this group has no generator");
    let bad_field = programs("[[tests.group]]\nname = 'g'\ngenerator = 'gen.py {n}'");
    assert_refused(&bad_field, "'gen", "the only fields here are `{seed}` and `{index}`");
}

#[test]
fn a_function_takes_the_boards_of_a_case() {
    let problem = parse(&format!("{SLIDING}[function]\nname = 'solve'")).unwrap();
    assert_eq!(
        serde_json::to_string(&problem.signature()).unwrap(),
        r#"{"name":"solve","rows":2,"columns":2,"boards":1,"is_counted":false,"is_packed":false}"#
    );
    let letters = row_with("{ reverse = 'prefixes' }") + "[function]\nname = 'solve'";
    let message = "a function takes rows of integers, so every tile must be an integer";
    assert_refused(&letters, "'solve'", message);
}

#[test]
fn the_identity_of_a_puzzle_does_not_change() {
    let puzzle = "[puzzle]\ngoal = '1 0'\nmoves = [\
                  { slide = 0, steps = [[0, -1]], name = 'L' }, { cycles = [[0, 1]], name = 'S' }]";
    let output = "[output]\ncase = '{{{n}}} {moves}'\nunreachable = -1";
    let problem = parse(&format!("{puzzle}\n{output}")).unwrap();
    let identity = concat!(
        r#"[["1","0"],false,"goal",["1 0"],[["L",["slide",1,[null,0]]],["S",["permute",[1,0]]]],"#,
        r#""one","{start}","grid","{{{n}} {moves}","-1",null,"first",""]"#
    );
    assert_eq!(problem.rules().unwrap().identity(), identity);
}
