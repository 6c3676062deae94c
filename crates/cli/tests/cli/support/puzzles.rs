//! The text of some well-known puzzles, and what is published about them.

use serde_json::Value;

/// Two tiles that swap.
pub const SWAP: &str = "goal = \"1 2\"\nmoves = [{ swap = \"orthogonal\" }]\n";

/// A whole `problem.toml`. `puzzle` is all that follows the line `[puzzle]`, which is line 3.
pub fn definition(puzzle: &str) -> String {
    format!("format = 1\ntitle = \"T\"\n[puzzle]\n{puzzle}\n")
}

/// A puzzle with this goal and one family of moves, such as `slide = "0"`.
pub fn puzzle(goal: &str, family: &str) -> String {
    format!("goal = \"{goal}\"\nmoves = [{{ {family} }}]\n")
}

/// A board of the numbers from 1 in order, but with 0 in its last cell.
pub fn numbered_board(rows: usize, columns: usize) -> String {
    let mut tiles: Vec<String> = (1..rows * columns).map(|tile| tile.to_string()).collect();
    tiles.push("0".to_owned());
    let lines: Vec<String> = tiles.chunks(columns).map(|row| row.join(" ")).collect();
    lines.join(" / ")
}

pub fn pancakes(count: usize) -> String {
    let tiles: Vec<String> = (1..=count).map(|tile| tile.to_string()).collect();
    puzzle(&tiles.join(" "), r#"reverse = "prefixes""#)
}

pub fn sliding(rows: usize, columns: usize) -> String {
    puzzle(&numbered_board(rows, columns), r#"slide = "0""#)
}

/// Any 2x2 window turns clockwise.
pub fn rotating(rows: usize, columns: usize) -> String {
    puzzle(&numbered_board(rows, columns), r#"rotate = "2x2", turn = "clockwise""#)
}

pub fn lights_out(side: usize) -> String {
    let dark_rows = vec!["0 ".repeat(side); side];
    puzzle(&dark_rows.join("/"), r#"toggle = "plus""#) + "values = [\"0\", \"1\"]\n"
}

/// How many boards lie at each distance, for the puzzle of this name in `layers.tsv`.
pub fn published_layers(name: &str) -> Value {
    for row in include_str!("layers.tsv").lines() {
        let columns: Vec<&str> = row.split('\t').collect();
        if let [puzzle_name, _source, counts] = columns[..]
            && puzzle_name == name
        {
            return serde_json::from_str(&format!("[{counts}]")).unwrap();
        }
    }
    panic!("layers.tsv lacks {name}");
}
