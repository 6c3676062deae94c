//! What `check` accepts, and what it says of the rest.

use crate::support::folder::{Folder, utf16};
use crate::support::output::Output;

/// Three cases of `slide2x3`, whose answers are 1, 5 and -1.
const THREE_CASES: &str = "3\n1 2 3\n4 0 5\n4 1 2\n5 0 3\n1 2 3\n5 4 0\n";

/// Checks an output for a shipped problem.
fn check(problem: &str, input: &str, output: impl Into<Vec<u8>>) -> Output {
    let folder = Folder::new();
    folder.write("in", input);
    folder.run_with_input(&format!("check {problem} in -"), output)
}

#[test]
fn harmless_differences_are_accepted() {
    for output in ["1\r\n5\r\n-1\r\n", "1 \n5\t\n-1", "1\n5\n-1\n\n\n", "\u{feff}1\n5\n-1\n"] {
        check("slide2x3", THREE_CASES, output).assert_success("AC");
    }
    check("slide2x3", THREE_CASES, utf16("1\r\n5\r\n-1\r\n")).assert_success("AC");
}

#[test]
fn each_kind_of_wrong_output_is_named() {
    let wrong_outputs: [(&[u8], &str); 9] = [
        (b"15\n-1\n", "the answers run together"),
        (b"1\n5\n", "too few answers: the output ends after 2 of 3"),
        (b"", "too few answers"),
        (b"1\n5\n-1\n0\n", "extra output after the last answer: 0"),
        (b"1\n05\n-1\n", "only the spelling differs"),
        (b"1\n+5\n-1\n", "only the spelling differs"),
        (b"1\n5.0\n-1\n", "only the spelling differs"),
        (b"1\n\xff\x1b[31m\n-1\n", r"`\xff\x1b[31m`"),
        (b"1\n5\n7\n", "its parity is wrong"),
    ];
    for (output, message) in wrong_outputs {
        let report = check("slide2x3", THREE_CASES, output);
        report.assert_rejection(message);
        assert!(!report.stdout.contains('\x1b'), "{report}");
    }
    let report = check("flipgame", "bwbw\nwwww\nbbwb\nbwwb\n", "impossible\n");
    report.assert_rejection("only the spelling differs");
}

#[test]
fn a_wrong_answer_shows_its_board_and_a_solution() {
    let report = check("rotate3x3", "2\n1 2 3\n4 5 6\n7 8 9\n1 5 2\n4 6 3\n7 8 9\n", "0\n1\n");
    insta::assert_snapshot!(report.stdout, @"
    WA  <stdin>  case 2 of 2

      you printed 1, the answer is 3

      start       turn r1c2   turn r1c2   turn r1c2
      1 5 2       1 6 5       1 3 6       1 2 3
      4 6 3     → 4 3 2     → 4 2 5     → 4 5 6
      7 8 9       7 8 9       7 8 9       7 8 9

      - expected, + printed
         1 | 0
      -  2 | 3
      +  2 | 1
    ");
}

#[test]
fn the_report_stays_short_however_large_the_files() {
    let input = format!("100000\n{}", "1 2 3\n4 5 6\n7 8 9\n".repeat(100_000));
    let wrong_from_far_down = "0\n".repeat(70_000) + &"1\n".repeat(30_000);
    let one_huge_word = "7".repeat(5_000_000);
    for output in [wrong_from_far_down, one_huge_word] {
        let report = check("rotate3x3", &input, output);
        report.assert_rejection("of 100,000");
        assert!(report.stdout.len() < 1500, "{report}");
    }
}

/// Checks sequences of moves for four boards of a 2x2 sliding puzzle: a solved one, one that
/// `druldr` and `rdlurd` solve, an unsolvable one, and a solved one again. `accepted_moves` is the
/// value of `[output] moves`.
fn check_sequences(accepted_moves: &str, output: &str) -> Output {
    let folder = Folder::with_puzzle(&format!(
        r#"goal = "1 2 / 3 x"
        moves = [{{ slide = "x", names = ["u", "d", "l", "r"] }}]
        [input]
        cases = "until-eof"
        board = "packed-line"
        [output]
        case = "{{moves}}"
        unreachable = "no"
        moves = "{accepted_moves}""#
    ));
    folder.write("in", "123x\nx321\n213x\n123x\n");
    folder.run_with_input("check p in -", output)
}

#[test]
fn sequences_are_replayed() {
    let wrong_outputs = [
        ("\nrr\nno\n", "move 2 (`r`) is illegal"),
        ("\ndr\nno\n", "sequence of 2 moves ends at 2 3 / 1 x"),
        ("\ndrx\nno\n", "move 3 cannot be read at `x`"),
        ("\nno\nno\n", "it can be solved"),
        ("\ndruldr\nu\n", "the answer is `no`"),
        ("druldr\nno\n", "case 1 of 4"),
        ("\ndruldr\nno\n\nu", "extra output"),
    ];
    for accepted_moves in ["first", "shortest", "any"] {
        check_sequences(accepted_moves, "\r\ndruldr \r\nno").assert_success("AC");
        for (output, message) in wrong_outputs {
            check_sequences(accepted_moves, output).assert_rejection(message);
        }
    }
}

#[test]
fn the_definition_says_which_sequences_are_accepted() {
    check_sequences("first", "\nrdlurd\nno\n").assert_rejection("not the first in order: `druldr`");
    check_sequences("shortest", "\nrdlurd\nno\n").assert_success("AC");
    check_sequences("shortest", "ud\ndruldr\nno\n").assert_rejection("a shorter sequence exists");
    check_sequences("any", "ud\nrlrdlurd\nno\nlr\n").assert_success("AC");
}

#[test]
fn numbers_in_an_answer_with_moves_are_checked() {
    let input = "1\n12X453786\n12345678X\n";
    check("eightpairs", input, "Case  1: 2\ndd").assert_success("AC");
    let wrong_outputs = [
        ("Case 1: 3\ndd\n", "the distance 3, the answer is 2"),
        ("Case 2: 2\ndd\n", r"you printed `Case 2: 2\ndd`"),
        ("case 1: 2\ndd\n", "only the spelling differs"),
    ];
    for (output, message) in wrong_outputs {
        check("eightpairs", input, output).assert_rejection(message);
    }
    let report = check("clocks", "9 9 12\n6 6 6\n6 3 6\n", "4589\n");
    report.assert_rejection("with a space between them");
}
