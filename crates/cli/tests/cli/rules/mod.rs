//! Every command, on puzzles with rules. The oracle's own tests are in the `rules` crate.

mod beside;
mod commands;
mod hunting;
mod tutorial;

use crate::support::folder::Folder;
use crate::support::shipped::problem_dir;

/// A folder with a copy of a shipped problem, under its id.
fn folder_with_real(id: &str) -> Folder {
    let folder = Folder::new();
    folder.copy_from(&problem_dir(id), id);
    folder
}

/// From `n` down to 0, by halving or by taking 1.
const HALVING: &str = "start, target = n, 0\ndef moves(x):\n    yield '-', x - 1\n    if x % 2 == 0:\n        yield '/', x // 2\n";
const RIGHT_HALVING: &str = "n = int(input())\nprint(n.bit_length() + bin(n).count('1') - 1)";

/// A folder with the problem `p`, which has these rules and these tables besides `[puzzle]`.
fn folder_with(tables: &str, rules: &str) -> Folder {
    let folder = Folder::new();
    folder.write(
        "p/problem.toml",
        format!(
            "format = 1\ntitle = 'P'\npuzzle.rules = 'rules.py'\ntests.effort = 0.01\n{tables}"
        ),
    );
    folder.write("p/rules.py", rules);
    folder
}
