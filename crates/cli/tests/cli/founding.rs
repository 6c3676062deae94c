//! `solve`, `analyze` and `validate` on the two founding problems, against a plain search.

use crate::support::folder::{Folder, utf16};
use crate::support::puzzles::published_layers;

/// Both puzzles have rows of three tiles.
const COLUMNS: usize = 3;
/// The most cases that an input of `rotate3x3` may hold.
const MAX_CASES: usize = 100_000;
const UNSOLVABLE: i32 = -1;

type Board = Vec<u8>;
/// Gives the boards that one move can make of a board.
type Moves = fn(&[u8]) -> Vec<Board>;

/// Every arrangement of some different tiles, in dictionary order if the tiles are sorted.
fn arrangements(tiles: &[u8]) -> Vec<Board> {
    let mut boards = Vec::new();
    arrange(&mut tiles.to_vec(), 0, &mut boards);
    boards
}

/// Adds each arrangement of `board` that leaves the first `fixed` tiles where they are.
fn arrange(board: &mut Board, fixed: usize, boards: &mut Vec<Board>) {
    if fixed == board.len() {
        boards.push(board.clone());
    }
    for chosen in fixed..board.len() {
        board[fixed..=chosen].rotate_right(1);
        arrange(board, fixed + 1, boards);
        board[fixed..=chosen].rotate_left(1);
    }
}

/// A board's position among all arrangements of its tiles, in dictionary order.
fn position(board: &[u8]) -> usize {
    let mut position = 0;
    let mut later_tiles = 0u32;
    let mut arrangements_of_rest = 1;
    for (count, &tile) in board.iter().rev().enumerate() {
        let smaller_later_tiles = (later_tiles & ((1 << tile) - 1)).count_ones() as usize;
        position += smaller_later_tiles * arrangements_of_rest;
        arrangements_of_rest *= count + 1;
        later_tiles |= 1 << tile;
    }
    position
}

/// The fewest moves from each board to the goal, by a breadth-first search over reversed moves.
fn plain_distances(boards: &[Board], goal: &[u8], moves: Moves) -> Vec<i32> {
    let mut predecessors = vec![Vec::new(); boards.len()];
    for (index, board) in boards.iter().enumerate() {
        for next in moves(board) {
            predecessors[position(&next)].push(index);
        }
    }
    let mut distances = vec![UNSOLVABLE; boards.len()];
    distances[position(goal)] = 0;
    let mut queue = std::collections::VecDeque::from([position(goal)]);
    while let Some(index) = queue.pop_front() {
        for &predecessor in &predecessors[index] {
            if distances[predecessor] == UNSOLVABLE {
                distances[predecessor] = distances[index] + 1;
                queue.push_back(predecessor);
            }
        }
    }
    distances
}

/// An input file with these boards, whose tiles are single digits.
fn input_of(boards: &[Board]) -> Vec<u8> {
    let mut input = format!("{}\n", boards.len()).into_bytes();
    for board in boards {
        for row in board.chunks(COLUMNS) {
            input.extend([b'0' + row[0], b' ', b'0' + row[1], b' ', b'0' + row[2], b'\n']);
        }
    }
    input
}

/// Gives every board to `solve`, and holds each answer to the plain search.
fn assert_right_on_every_board(problem: &str, goal: &[u8], moves: Moves, board_count: usize) {
    let mut tiles = goal.to_vec();
    tiles.sort();
    let boards = arrangements(&tiles);
    assert_eq!(boards.len(), board_count);
    let distances = plain_distances(&boards, goal, moves);

    let folder = Folder::new();
    for (batch, distances) in boards.chunks(MAX_CASES).zip(distances.chunks(MAX_CASES)) {
        let output = folder.run_with_input(&format!("solve {problem}"), input_of(batch));
        let expected: String = distances.iter().map(|distance| format!("{distance}\n")).collect();
        // The texts are too long to show.
        assert!(output.stdout == expected, "the answers differ; {}", output.stderr);
    }
}

/// Any 2x2 window of a 3x3 board turns clockwise.
fn turns(board: &[u8]) -> Vec<Board> {
    let mut turned_boards = Vec::new();
    for top_left in [0, 1, 3, 4] {
        let bottom_left = top_left + COLUMNS;
        let mut turned = board.to_vec();
        turned[top_left] = board[bottom_left];
        turned[top_left + 1] = board[top_left];
        turned[bottom_left + 1] = board[top_left + 1];
        turned[bottom_left] = board[bottom_left + 1];
        turned_boards.push(turned);
    }
    turned_boards
}

/// The tile 0 swaps with a tile beside, above or below it.
fn slides(board: &[u8]) -> Vec<Board> {
    let blank = board.iter().position(|&tile| tile == 0).unwrap();
    let mut slid_boards = Vec::new();
    for cell in 0..board.len() {
        let rows_apart = (cell / COLUMNS).abs_diff(blank / COLUMNS);
        let columns_apart = (cell % COLUMNS).abs_diff(blank % COLUMNS);
        if rows_apart + columns_apart == 1 {
            let mut slid = board.to_vec();
            slid.swap(blank, cell);
            slid_boards.push(slid);
        }
    }
    slid_boards
}

#[test]
fn rotate3x3_is_right_on_every_board() {
    assert_right_on_every_board("rotate3x3", &[1, 2, 3, 4, 5, 6, 7, 8, 9], turns, 362_880);
}

#[test]
fn slide2x3_is_right_on_every_board() {
    assert_right_on_every_board("slide2x3", &[1, 2, 3, 4, 5, 0], slides, 720);
}

#[test]
fn analysis_gives_the_known_layers() {
    let folder = Folder::new();
    for (id, reachable) in [("rotate3x3", "362880"), ("slide2x3", "360")] {
        let analysis = folder.json(&format!("analyze {id}"));
        assert_eq!(analysis["layers"], published_layers(id));
        assert_eq!(analysis["reachable"], reachable);
    }
    let output = folder.run("analyze rotate3x3");
    let ending =
        "   15        1  ▏\n\nThe hardest: 1 board at 15 moves\n\n  7 2 1\n  4 5 6\n  9 8 3\n";
    assert!(output.stdout.ends_with(ending), "{output}");
}

#[test]
fn a_board_is_read_as_people_type_it_and_drawn() {
    let folder = Folder::new();
    let solve = |board: &str| folder.run(&format!("solve slide2x3 --board '{board}'"));
    let drawing = solve("4 1 2 / 5 0 3").stdout;
    insta::assert_snapshot!(drawing, @"
    5 moves

      start   left    up      right   right   down
      4 1 2 → 4 1 2 → 0 1 2 → 1 0 2 → 1 2 0 → 1 2 3
      5 0 3   0 5 3   4 5 3   4 5 3   4 5 3   4 5 0
    ");
    let spellings =
        ["412503", "[[4,1,2],[5,0,3]]", "412/503", "4，1，2；5，0，3", "4\u{a0}1 2\n5 0 3"];
    for spelling in spellings {
        assert_eq!(solve(spelling).stdout, drawing, "{spelling}");
    }
    solve("4 1 / 2 5 / 0 3").assert_user_error("rows have 3 tiles");
    solve("41250").assert_user_error("found 5 tiles");
    solve("412553").assert_user_error("one `5` too many");
}

#[test]
fn input_is_read_as_people_save_it() {
    let clean = "2\n1 2 3\n4 0 5\n4 1 2\n5 0 3\n";
    let from_notepad = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
    let with_wide_spaces = clean.replace(' ', "\u{3000}");
    let loosely_spaced = clean.replace('\n', " \t\n\n").trim_end().to_owned();
    let folder = Folder::new();
    for input in [utf16(clean), from_notepad.into(), with_wide_spaces.into(), loosely_spaced.into()]
    {
        assert_eq!(folder.run_with_input("solve slide2x3", input).stdout, "1\n5\n");
    }
}

#[test]
fn bad_input_is_pointed_at() {
    let faults = [
        ("", "1:1: expected the number of cases"),
        ("2\n1 2 3\n4 5 0\n", "promises 2 cases, but the file ends after 1"),
        ("1\n1 2 3\n4 x 0\n", "3:3: `x` is not a tile"),
        ("1\n1 2 3\n4 4 0\n", "3:3: one `4` too many"),
        ("1\n1 2 3\n4 5 0\n7\n", "4:1: expected the end of the file"),
        ("99999999999999999999999\n", "expected the number of cases"),
        ("1\n\x1b[2J", r"\x1b[2J"),
    ];
    let folder = Folder::new();
    for (input, message) in faults {
        let output = folder.run_with_input("solve slide2x3", input);
        assert_eq!(output.assert_user_error(message).stdout, "");
    }
    folder.run("solve rotate33").assert_user_error("did you mean `rotate3x3`?");
}

#[test]
fn validation_is_byte_for_byte() {
    let faults = [
        ("1\r\n1 2 3\r\n4 5 0\r\n", "1:2: expected a line break, found a carriage return"),
        ("1\n1 2 3 \n4 5 0\n", "2:6: expected a line break, found a space"),
        ("1\n1  2 3\n4 5 0\n", "2:3: expected a tile, found a space"),
        ("1\n1 2 3 4 5 0\n", "2:6: expected a line break"),
        ("1\n1 2 3\n4 5 0", "3:6: expected a line break, found the end of the file"),
        ("1\n1 2 3\n4 5 0\n\n", "4:1: expected the end of the file"),
        ("01\n1 2 3\n4 5 0\n", "1:1: expected the number of cases"),
        ("721\n", "from 1 to 720"),
        ("\u{feff}1\n1 2 3\n4 5 0\n", "byte-order mark"),
    ];
    let folder = Folder::new();
    for (input, message) in faults {
        folder.run_with_input("validate slide2x3 -", input).assert_rejection(message);
    }
    folder.run_with_input("validate slide2x3 -", "1\n1 2 3\n5 4 0\n").assert_success("valid");
}
