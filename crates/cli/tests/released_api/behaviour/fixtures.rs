//! Tiny problems, and the set-up that several tests share.

use std::fs;
use std::path::Path;

use fewest_check::Reference;
use fewest_judge::{Judge, Languages, Listener, Setter, Settings, Source};
use fewest_problem::Problem;
use fewest_puzzle::{Board, Tile};
use fewest_sandbox::Layers;
use fewest_search::Options;
use tempfile::TempDir;

/// Three pancakes. `2 1 3` and `3 2 1` need one flip, `3 1 2` and `2 3 1` two, and `1 3 2` three.
pub const PANCAKES: &str = r#"format = 1
title = "Pancakes"

[limits]
time = "5s"

[puzzle]
goal = "1 2 3"
moves = [{ reverse = "prefixes" }]

[input]
cases = "count"
max-cases = 6

[[tests.group]]
name = "all"
score = 100
files = 1
pick = "all"
"#;

pub const RIGHT_PANCAKES: &str = r#"flips = {"123": 0, "213": 1, "321": 1, "312": 2, "231": 2, "132": 3}
for _ in range(int(input())):
    print(flips["".join(input().split())])
"#;

/// Doubling a number: a problem with programs of its own in place of a puzzle.
const DOUBLING: &str = r#"format = 1
title = "Doubling"

[limits]
time = "5s"

[programs]
reference = "solutions/accepted/double.py"
validator = "validate.py"

[[tests.group]]
name = "all"
score = 100
files = 1
generator = "gen.py 21"
"#;

pub const RIGHT_DOUBLING: &str = "print(2 * int(input()))\n";

/// A pancake solution that is wrong on `1 3 2` alone.
pub fn wrong_pancakes() -> String {
    RIGHT_PANCAKES.replace(r#""132": 3"#, r#""132": 2"#)
}

/// A temporary folder that holds the given paths with the given contents.
pub fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, contents) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }
    folder
}

/// A folder that holds the whole problem `pancakes`.
pub fn pancakes_folder() -> TempDir {
    folder(&[
        ("pancakes/problem.toml", PANCAKES),
        ("pancakes/statement.en.md", "Sort the *pancakes*.\n"),
        ("pancakes/samples/1.in", "1\n3 1 2\n"),
        ("pancakes/samples/1.ans", "2\n"),
        ("pancakes/solutions/accepted/right.py", RIGHT_PANCAKES),
        ("pancakes/solutions/wrong_answer/wrong.py", &wrong_pancakes()),
    ])
}

/// A folder that holds the whole problem `doubling`.
pub fn doubling_folder() -> TempDir {
    folder(&[
        ("doubling/problem.toml", DOUBLING),
        ("doubling/solutions/accepted/double.py", RIGHT_DOUBLING),
        ("doubling/validate.py", "assert input().isdigit(), 'not a number'\n"),
        ("doubling/gen.py", "import sys\nprint(sys.argv[1])\n"),
    ])
}

pub fn pancakes() -> Problem {
    Problem::parse("pancakes", Path::new("pancakes"), PANCAKES.to_owned()).unwrap()
}

pub fn reference() -> Reference {
    Reference::new(pancakes().rules().unwrap().clone(), Options::default())
}

/// A board of tiles that are numbered from zero.
pub fn board(tiles: &[u8]) -> Board {
    tiles.iter().copied().map(Tile).collect()
}

pub fn judge() -> Judge {
    judge_with(Box::new(|_| {}))
}

pub fn judge_with(listener: Listener) -> Judge {
    let languages = Languages::load(Path::new("no-such-settings.toml")).unwrap();
    let settings =
        Settings { jobs: 1, time_scale: 1.0, layers: Layers::ALL, require_sandbox: false };
    Judge::new(languages, settings, listener)
}

/// A setter for the problem `id` in `folder`, with no tests yet.
pub fn setter<'a>(judge: &'a Judge, folder: &TempDir, id: &str) -> Setter<'a> {
    let problem = Problem::load(&folder.path().join(id)).unwrap();
    Setter::new(judge, problem, Options::default()).unwrap()
}

pub fn python(judge: &Judge, code: &str) -> Source {
    let language = judge.languages().named("python").unwrap();
    Source::from_bytes("solution.py", language, code.as_bytes())
}
