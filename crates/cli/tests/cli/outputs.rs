//! What `check` accepts, and what it says of the rest.

use crate::support::{Folder, utf16};

fn check(problem: &str, input: &str, output: impl Into<Vec<u8>>) -> crate::support::Ran {
    Folder::new().write("in", input).feed(&format!("check {problem} in -"), output)
}

const THREE: &str = "3\n1 2 3\n4 0 5\n4 1 2\n5 0 3\n1 2 3\n5 4 0\n";

#[test]
fn harmless_differences_are_accepted() {
    let outputs =
        ["1\r\n5\r\n-1\r\n", "1 \n5\t\n-1", "1\n5\n-1\n\n\n", "\u{feff}1\n5\n-1\n"].map(Vec::from);
    for output in outputs.into_iter().chain([utf16("1\r\n5\r\n-1\r\n")]) {
        check("slide2x3", THREE, output).says(0, "AC");
    }
}

#[test]
fn each_kind_of_wrong_output_is_named() {
    let wrong: [(&[u8], &str); 9] = [
        (b"15\n-1\n", "the answers run together"),
        (b"1\n5\n", "too few answers: the output ends after 2 of 3"),
        (b"", "too few answers"),
        (b"1\n5\n-1\n0\n", "extra output after the last answer: 0"),
        (b"1\n05\n-1\n", "only the spelling differs"),
        (b"1\n+5\n-1\n", "only the spelling differs"),
        (b"1\n5.0\n-1\n", "only the spelling differs"),
        (b"1\n\xff\x1b[31m\n-1\n", "`\\xff\\x1b[31m`"),
        (b"1\n5\n7\n", "its parity is wrong"),
    ];
    for (output, words) in wrong {
        assert!(!check("slide2x3", THREE, output).says(1, words).out.contains('\x1b'));
    }
    check("flipgame", "bwbw\nwwww\nbbwb\nbwwb\n", "impossible\n")
        .says(1, "only the spelling differs");
}

#[test]
fn a_wrong_answer_shows_its_board_and_a_solution() {
    let ran = check("rotate3x3", "2\n1 2 3\n4 5 6\n7 8 9\n1 5 2\n4 6 3\n7 8 9\n", "0\n1\n");
    insta::assert_snapshot!(ran.out, @"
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
    for output in ["0\n".repeat(70_000) + &"1\n".repeat(30_000), "7".repeat(5_000_000)] {
        assert!(check("rotate3x3", &input, output).says(1, "of 100,000").out.len() < 1500);
    }
}

#[test]
fn sequences_are_replayed() {
    let check = |moves: &str, output: &str| {
        let folder = Folder::new();
        folder.puzzle(&format!(
            "goal = \"1 2 / 3 x\"\nmoves = [{{ slide = \"x\", names = [\"u\", \"d\", \"l\", \"r\"] }}]\n[input]\ncases = \"until-eof\"\n\
             board = \"packed-line\"\n[output]\ncase = \"{{moves}}\"\nunreachable = \"no\"\nmoves = \"{moves}\""
        ));
        folder.write("in", "123x\nx321\n213x\n123x\n").feed("check p in -", output)
    };
    for moves in ["first", "shortest", "any"] {
        check(moves, "\r\ndruldr \r\nno").says(0, "AC");
        check(moves, "\nrr\nno\n").says(1, "move 2 (`r`) is illegal");
        check(moves, "\ndr\nno\n").says(1, "sequence of 2 moves ends at 2 3 / 1 x");
        check(moves, "\ndrx\nno\n").says(1, "move 3 cannot be read at `x`");
        check(moves, "\nno\nno\n").says(1, "it can be solved");
        check(moves, "\ndruldr\nu\n").says(1, "the answer is `no`");
        check(moves, "druldr\nno\n").says(1, "case 1 of 4");
        check(moves, "\ndruldr\nno\n\nu").says(1, "extra output");
    }
    check("first", "\nrdlurd\nno\n").says(1, "not the first in order: `druldr`");
    check("shortest", "\nrdlurd\nno\n").says(0, "AC");
    check("shortest", "ud\ndruldr\nno\n").says(1, "a shorter sequence exists");
    check("any", "ud\nrlrdlurd\nno\nlr\n").says(0, "AC");
}

#[test]
fn numbers_in_an_answer_with_moves_are_checked() {
    let input = "1\n12X453786\n12345678X\n";
    check("eightpairs", input, "Case  1: 2\ndd").says(0, "AC");
    check("eightpairs", input, "Case 1: 3\ndd\n").says(1, "the distance 3, the answer is 2");
    check("eightpairs", input, "Case 2: 2\ndd\n").says(1, "you printed `Case 2: 2\\ndd`");
    check("eightpairs", input, "case 1: 2\ndd\n").says(1, "only the spelling differs");
    check("clocks", "9 9 12\n6 6 6\n6 3 6\n", "4589\n").says(1, "with a space between them");
}
