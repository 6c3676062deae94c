//! `solve` and `analyze` on the two founding problems, against a plain search.

use pathfinding::prelude::bfs_reach;

use crate::support::{Folder, known_layers, utf16};

/// Every arrangement of `goal`'s tiles.
fn all_boards(goal: &[u8]) -> Vec<Vec<u8>> {
    let swaps = |board: &Vec<u8>| {
        let board = board.clone();
        (1..board.len()).map(move |cell| {
            let mut next = board.clone();
            next.swap(0, cell);
            next
        })
    };
    bfs_reach(goal.to_vec(), swaps).collect()
}

/// Feeds every board to `solve`, and holds each answer to a search over the reversed edges.
fn check_every_board(
    problem: &str,
    goal: &[u8],
    moves: impl Fn(&Vec<u8>) -> Vec<Vec<u8>>,
) -> usize {
    let boards = all_boards(goal);
    let mut sources = std::collections::HashMap::<_, Vec<_>>::new();
    for board in &boards {
        moves(board).into_iter().for_each(|next| sources.entry(next).or_default().push(board));
    }
    let mut distance = std::collections::HashMap::from([(goal, 0)]);
    let mut queue = std::collections::VecDeque::from([goal]);
    while let Some(board) = queue.pop_front() {
        for source in &sources[board] {
            if !distance.contains_key(source.as_slice()) {
                distance.insert(source, distance[board] + 1);
                queue.push_back(source);
            }
        }
    }
    for batch in boards.chunks(100_000) {
        let rows = batch
            .iter()
            .flat_map(|board| board.chunks(3))
            .map(|row| format!("{} {} {}\n", row[0], row[1], row[2]));
        let ran = Folder::new().feed(
            &format!("solve {problem}"),
            format!("{}\n{}", batch.len(), rows.collect::<String>()),
        );
        let expected: String = batch
            .iter()
            .map(|board| format!("{}\n", distance.get(board.as_slice()).unwrap_or(&-1)))
            .collect();
        assert!(ran.out == expected, "{}", ran.err);
    }
    boards.len()
}

#[test]
fn rotate3x3_is_right_on_every_board() {
    let turn = |board: &Vec<u8>, at: usize| {
        let mut next = board.clone();
        [next[at], next[at + 1], next[at + 3], next[at + 4]] =
            [board[at + 3], board[at], board[at + 4], board[at + 1]];
        next
    };
    let count = check_every_board("rotate3x3", &[1, 2, 3, 4, 5, 6, 7, 8, 9], |board| {
        [0, 1, 3, 4].map(|at| turn(board, at)).to_vec()
    });
    assert_eq!(count, 362_880);
}

#[test]
fn slide2x3_is_right_on_every_board() {
    let slides = |board: &Vec<u8>| {
        let blank = board.iter().position(|&tile| tile == 0).unwrap();
        let beside = (0..6usize)
            .filter(|cell| (cell / 3).abs_diff(blank / 3) + (cell % 3).abs_diff(blank % 3) == 1);
        let slide = |cell| {
            let mut next = board.clone();
            next.swap(blank, cell);
            next
        };
        beside.map(slide).collect()
    };
    assert_eq!(check_every_board("slide2x3", &[1, 2, 3, 4, 5, 0], slides), 720);
}

#[test]
fn analysis_gives_the_known_layers() {
    let folder = Folder::new();
    for (id, reachable) in [("rotate3x3", "362880"), ("slide2x3", "360")] {
        let analysis = folder.json(&format!("analyze {id}"));
        assert_eq!(
            (&analysis["layers"], &analysis["reachable"]),
            (&known_layers(id), &reachable.into())
        );
    }
    insta::assert_snapshot!(folder.run("analyze rotate3x3").out.lines().rev().take(7).collect::<Vec<_>>().join("|"), @"  9 8 3|  4 5 6|  7 2 1||The hardest: 1 board at 15 moves||   15        1  ▏");
}

#[test]
fn a_board_is_read_as_people_type_it_and_drawn() {
    let folder = Folder::new();
    let drawn = folder.run("solve slide2x3 --board '4 1 2 / 5 0 3'").out;
    insta::assert_snapshot!(drawn, @"
    5 moves

      start   left    up      right   right   down
      4 1 2 → 4 1 2 → 0 1 2 → 1 0 2 → 1 2 0 → 1 2 3
      5 0 3   0 5 3   4 5 3   4 5 3   4 5 3   4 5 0
    ");
    for typed in ["412503", "[[4,1,2],[5,0,3]]", "412/503", "4，1，2；5，0，3", "4\u{a0}1 2\n5 0 3"]
    {
        assert_eq!(folder.run(&format!("solve slide2x3 --board '{typed}'")).out, drawn, "{typed}");
    }
    folder.run("solve slide2x3 --board '4 1 / 2 5 / 0 3'").says(2, "rows have 3 tiles");
    folder.run("solve slide2x3 --board 41250").says(2, "found 5 tiles");
    folder.run("solve slide2x3 --board 412553").says(2, "one `5` too many");
}

#[test]
fn input_is_read_as_people_save_it() {
    let clean = "2\n1 2 3\n4 0 5\n4 1 2\n5 0 3\n";
    let saved = [
        format!("\u{feff}{}", clean.replace('\n', "\r\n")).into_bytes(),
        utf16(clean),
        clean.replace(' ', "\u{3000}").into_bytes(),
        clean.replace('\n', " \t\n\n").trim_end().into(),
    ];
    for input in saved {
        assert_eq!(Folder::new().feed("solve slide2x3", input).out, "1\n5\n");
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
        ("1\n\x1b[2J", "\\x1b[2J"),
    ];
    for (input, words) in faults {
        assert_eq!(Folder::new().feed("solve slide2x3", input).says(2, words).out, "");
    }
    Folder::new().run("solve rotate33").says(2, "did you mean `rotate3x3`?");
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
    for (input, words) in faults {
        Folder::new().feed("validate slide2x3 -", input).says(1, words);
    }
    Folder::new().feed("validate slide2x3 -", "1\n1 2 3\n5 4 0\n").says(0, "valid");
}
