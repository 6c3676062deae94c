//! `analyze` proves how many boards can be solved, however many there are.

use num_bigint::BigUint;

use crate::support::{Folder, known_layers, numbered};

fn factorial(n: u32) -> BigUint {
    (1..=n).map(BigUint::from).product()
}

#[test]
fn counts_come_from_algebra() {
    let goal =
        |board: String, family: &str| format!("goal = \"{board}\"\nmoves = [{{ {family} }}]");
    let lights = |side: usize, values: &str| {
        format!("values = {values}\n")
            + &goal(vec!["0 ".repeat(side); side].join("/"), "toggle = \"plus\"")
    };
    let puzzles = [
        (
            goal(numbered(6, 6, "36"), "rotate = \"2x2\", turn = \"clockwise\""),
            factorial(36),
            "group",
        ),
        (goal(numbered(4, 4, "0"), "slide = \"0\""), factorial(16) / 2u8, "parity"),
        (goal(numbered(5, 5, "0"), "slide = \"0\", wrap = true"), factorial(25), "group"),
        (
            goal(numbered(5, 5, "25"), "shift = \"rows\" }, { shift = \"columns\""),
            factorial(25) / 2u8,
            "group",
        ),
        (
            goal(numbered(4, 4, "0").replace("15", "14"), "slide = \"0\""),
            factorial(16) / 2u8,
            "parity",
        ),
        // The 9x9 board of Lights Out is known to have a kernel of dimension 8.
        (lights(9, "[\"0\", \"1\"]"), BigUint::from(2u8).pow(73), "linear"),
    ];
    for (text, count, method) in puzzles {
        let analysis = Folder::new().puzzle(&text).json("analyze p");
        assert_eq!(
            (&analysis["reachable"], &analysis["method"]),
            (&count.to_string().into(), &method.into()),
            "{text}"
        );
        assert!(analysis["layers"].is_null());
    }
}

#[test]
fn without_an_argument_it_counts_or_says_that_it_cannot_tell() {
    let mixed = |cells: usize| {
        format!(
            "goal = \"{}\"\nvalues = [\"0\", \"1\"]\nmoves = [{{ advance = [0] }}, {{ shift = \"rows\" }}]",
            "0 ".repeat(cells)
        )
    };
    Folder::new()
        .puzzle(&mixed(5))
        .run("analyze p")
        .says(0, "All 32 boards can be solved. No argument from algebra applies");
    Folder::new().puzzle(&mixed(60)).run("analyze p --max-memory 8MiB").says(0, "Cannot tell");
}

#[test]
fn an_unsolvable_board_gets_its_reason() {
    let folder = Folder::new();
    folder
        .run(&format!("solve fifteen --board '{}'", numbered(4, 4, "0").replace("14 15", "15 14")))
        .says(0, "its parity is wrong");
    folder.run("solve flipgame --board bwbwwwwwbbwbbwwb").says(0, "no move changes r");
    folder
        .run("solve toys --board '1000000000000000 -> 1100000000000000'")
        .says(0, "hold different tiles");
    folder
        .puzzle("goal = \"1 2 / 3 4\"\nmoves = [{ shift = \"rows\" }]")
        .run("solve p --board 3214")
        .says(0, "no moves can bring tile");
}

#[test]
fn the_puzzles_of_the_docs_have_their_published_layers() {
    let tutorial =
        std::fs::read_to_string(crate::support::root().join("docs/tutorial.md")).unwrap();
    let definition = |title: &str| {
        tutorial.split("```").find(|it| it.starts_with("toml") && it.contains(title)).unwrap()[4..]
            .to_owned()
    };
    for (title, name) in
        [("Pancakes", "pancake 9"), ("Pocket Cube", "pocket cube, one corner fixed, quarter turns")]
    {
        assert_eq!(
            Folder::new().write("p/problem.toml", definition(title)).json("analyze p")["layers"],
            known_layers(name)
        );
    }
}
