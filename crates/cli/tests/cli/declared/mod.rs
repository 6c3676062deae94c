//! Problems that declare their input, and the keys that tile puzzles share with them.

mod exporting;
mod functions;
mod generating;
mod judging;
mod real_problems;
mod tiles;

use serde_json::Value;

use crate::support::folder::Folder;
use crate::support::judged::items;

const LIST: &str = "[fields]\nn = '1..50'\na = { list = 'n', of = '-99..99' }\n";
const TWO_GROUPS: &str = "
[[tests.group]]
name = 'small'
score = 40
scoring = 'all'
files = 4
bounds = { n = '1..3' }

[[tests.group]]
name = 'large'
score = 60
scoring = 'all'
files = 2
needs = ['small']
bounds = { n = '3..50' }
";

/// A solution that reads a list into `a`, and prints this expression.
fn printing(expression: &str) -> String {
    format!("n, *a = map(int, open(0).read().split())\nprint({expression})\n")
}

/// A folder with the problem `p`, which asks for the sum of a list. `tables` follow `[programs]`.
fn folder_with(tables: &str) -> Folder {
    let folder = Folder::with_own_cache();
    let opening = "format = 1\ntitle = 'Sum'\n[programs]\nreference = 'sum.py'\n";
    folder.write("p/problem.toml", format!("{opening}{tables}"));
    folder.write("p/sum.py", printing("sum(a)"));
    folder
}

/// Runs `gen` on `p`, and gives each test's entry in the manifest with its input.
#[track_caller]
fn generated(folder: &Folder) -> Vec<(Value, String)> {
    folder.run("gen p --out out").assert_success("Wrote");
    let manifest: Value = serde_json::from_str(&folder.read("out/manifest.json")).unwrap();
    let with_input = |test: &Value| {
        (test.clone(), folder.read(&format!("out/{}.in", test["name"].as_str().unwrap())))
    };
    items(&manifest["tests"]).iter().map(with_input).collect()
}
