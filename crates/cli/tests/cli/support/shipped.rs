//! The problems that come with `fewest`.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, Once};

use crate::support::folder::Folder;
use crate::support::judged::{items, text};
use crate::support::machine::root;

/// Settings under which C++ builds in half the time, and still runs at nearly full speed.
const LIGHT_CPP: &str = r#"
[language.cpp]
standard = "-std=gnu++14"
flags = ["-O1"]
optional-flags = []
"#;

/// The folder of a shipped problem in the repository.
pub fn problem_dir(id: &str) -> PathBuf {
    root().join("problems").join(id)
}

pub fn shipped_ids() -> Vec<String> {
    let list = Folder::new().json("list");
    items(&list["problems"]).iter().map(|problem| text(&problem["id"]).to_owned()).collect()
}

/// Copies a shipped problem's solution, such as `accepted/table.c`, and gives the copy's name.
pub fn copy_solution(folder: &Folder, id: &str, solution: &str) -> String {
    let path = problem_dir(id).join("solutions").join(solution);
    let name = path.file_name().unwrap().to_str().unwrap();
    folder.write(name, std::fs::read(&path).unwrap());
    name.to_owned()
}

/// A folder for commands on a shipped problem, whose generated tests are then in the shared cache.
///
/// Building the shipped solutions is much of the suite's time, so only those of `slide2x3` are
/// built with the default settings. The slow set verifies all of them with those.
pub fn folder_for_shipped(id: &str) -> Folder {
    let folder = Folder::new();
    if id != "slide2x3" {
        folder.write("settings.toml", LIGHT_CPP);
    }
    generate_tests_once(&folder, id);
    folder
}

/// Generates a problem's tests, unless another test has done so or is doing so at this moment.
fn generate_tests_once(folder: &Folder, id: &str) {
    static GENERATIONS: Mutex<BTreeMap<String, Arc<Once>>> = Mutex::new(BTreeMap::new());
    let generation = {
        let mut generations = GENERATIONS.lock().unwrap();
        generations.entry(id.to_owned()).or_insert_with(|| Arc::new(Once::new())).clone()
    };
    generation.call_once(|| {
        // `judge` makes the tests first, and then runs none, since the solution does not compile.
        // The test of thread counts relies on the two threads.
        folder.write("broken.py", "def");
        folder.run(&format!("judge {id} broken.py -j 2")).assert_rejection("CE");
    });
}

/// A folder with the problem `small`: `rotate3x3` with two files of one case and one full file.
/// Each of its solutions builds a whole table on every test, so its own 20 tests take minutes.
pub fn small_rotate3x3() -> Folder {
    let folder = Folder::new();
    folder.write("settings.toml", format!("{LIGHT_CPP}[language.python]\ntime-factor = 4"));
    folder.copy_from(&problem_dir("rotate3x3"), "small");
    folder.edit("small/problem.toml", "files = 12", "files = 2");
    folder.edit("small/problem.toml", "files = 8", "files = 1");
    folder
}
