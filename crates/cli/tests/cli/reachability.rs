//! `analyze` proves how many boards can be solved, however many there are.

use num_bigint::BigUint;
use serde_json::Value;

use crate::support::folder::Folder;
use crate::support::machine::read_from_repository;
use crate::support::puzzles::{
    lights_out, numbered_board, published_layers, puzzle, rotating, sliding,
};

fn factorial(number: u32) -> BigUint {
    (1..=number).map(BigUint::from).product()
}

#[test]
fn counts_come_from_algebra() {
    let sliding_on_a_torus = puzzle(&numbered_board(5, 5), r#"slide = "0", wrap = true"#);
    let shifting = puzzle(&numbered_board(5, 5), r#"shift = "rows" }, { shift = "columns""#);
    let sliding_with_twin_tiles = sliding(4, 4).replace("15", "14");
    let puzzles = [
        (rotating(6, 6), factorial(36), "group"),
        (sliding(4, 4), factorial(16) / 2u8, "parity"),
        (sliding_on_a_torus, factorial(25), "group"),
        (shifting, factorial(25) / 2u8, "group"),
        (sliding_with_twin_tiles, factorial(16) / 2u8, "parity"),
        // The 9x9 board of Lights Out is known to have a kernel of dimension 8.
        (lights_out(9), BigUint::from(2u8).pow(81 - 8), "linear"),
    ];
    for (puzzle, reachable, method) in puzzles {
        let analysis = Folder::with_puzzle(&puzzle).json("analyze p");
        assert_eq!(analysis["reachable"], reachable.to_string(), "{puzzle}");
        assert_eq!(analysis["method"], method, "{puzzle}");
        assert!(analysis["layers"].is_null(), "{puzzle}");
    }
}

/// A ring of bits in which one bit flips. It mixes two kinds of move, so no algebra applies.
fn ring_of_bits(bits: usize) -> Folder {
    let ring = puzzle(&"0 ".repeat(bits), r#"advance = [0] }, { shift = "rows""#);
    Folder::with_puzzle(&(ring + r#"values = ["0", "1"]"#))
}

#[test]
fn without_an_argument_it_counts_or_says_that_it_cannot_tell() {
    let counted = ring_of_bits(5).run("analyze p");
    counted.assert_success("All 32 boards can be solved. No argument from algebra applies");
    ring_of_bits(60).run("analyze p --max-memory 8MiB").assert_success("Cannot tell");
}

#[test]
fn an_unsolvable_board_gets_its_reason() {
    let last_two_swapped = numbered_board(4, 4).replace("14 15", "15 14");
    let boards = [
        ("fifteen", last_two_swapped.as_str(), "its parity is wrong"),
        ("flipgame", "bwbwwwwwbbwbbwwb", "no move changes r1c1 + r1c2"),
        ("toys", "1000000000000000 -> 1100000000000000", "hold different tiles"),
        ("p", "3214", "no moves can bring tile"),
    ];
    let folder = Folder::with_puzzle(&puzzle("1 2 / 3 4", r#"shift = "rows""#));
    for (problem, board, reason) in boards {
        folder.run(&format!("solve {problem} --board '{board}'")).assert_success(reason);
    }
}

/// The block of TOML in the tutorial that has this title.
fn tutorial_definition(title: &str) -> String {
    let tutorial = read_from_repository("docs/tutorial.md");
    let mut blocks = tutorial.split("```").filter_map(|block| block.strip_prefix("toml"));
    blocks.find(|block| block.contains(title)).unwrap().to_owned()
}

fn analyze_definition(definition: &str) -> Value {
    let folder = Folder::new();
    folder.write("p/problem.toml", definition);
    folder.json("analyze p")
}

#[test]
fn the_pancakes_of_the_docs_have_their_published_layers() {
    let analysis = analyze_definition(&tutorial_definition("Pancakes"));
    assert_eq!(analysis["layers"], published_layers("pancake 9"));
}

#[test]
fn the_cube_of_the_docs_has_the_known_layers_when_two_faces_turn() {
    let cube = tutorial_definition("Pocket Cube");
    let without_front: Vec<&str> =
        cube.lines().filter(|line| !line.contains("name = \"F\"")).collect();
    let analysis = analyze_definition(&without_front.join("\n"));
    assert_eq!(analysis["reachable"], "29160");
    assert_eq!(analysis["layers"], published_layers("pocket cube, two faces, quarter turns"));
}

#[test]
#[ignore = "slow; scripts/test -- --ignored runs it"]
fn the_cube_of_the_docs_has_its_published_layers_at_full_size() {
    let analysis = analyze_definition(&tutorial_definition("Pocket Cube"));
    assert_eq!(
        analysis["layers"],
        published_layers("pocket cube, one corner fixed, quarter turns")
    );
}
