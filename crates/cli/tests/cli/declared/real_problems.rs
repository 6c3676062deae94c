//! The default tests of real problems catch the usual faults. Each folder of `tests/declared` has
//! a problem with no groups, and solutions that are named for their faults.

use std::path::{Path, PathBuf};

use crate::support::folder::Folder;

const MOST_LINES: usize = 10;

fn problems() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/declared")
}

#[test]
fn each_is_declared_in_a_few_lines() {
    let dirs: Vec<_> = problems().read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    assert_eq!(dirs.len(), 10);
    for dir in dirs {
        let definition = std::fs::read_to_string(dir.join("problem.toml")).unwrap();
        let from_reference = definition.lines().skip_while(|line| !line.starts_with("reference"));
        let declaration = from_reference.skip(1).filter(|line| !line.is_empty());
        assert!(declaration.count() <= MOST_LINES, "{definition}");
        let refused = Folder::new().run_with_input(&format!("validate '{}' -", dir.display()), "");
        refused.assert_rejection("found the end of the file");
    }
}

#[test]
fn overflow_negative_values_and_state_between_cases_are_caught() {
    let folder = Folder::with_own_cache();
    folder.copy_from(&problems().join("alternating"), "p");
    folder.edit("p/problem.toml", "2 * 10**5", "2 * 10**4");
    folder.run("verify p").assert_success("1 of 1 problem verified");
}

#[test]
#[ignore = "slow"]
fn every_fault_is_caught_in_all_ten() {
    let folder = Folder::with_own_cache();
    folder.copy_from(&problems(), "all");
    let verify = format!("verify all/{}", folder.list("all").join(" all/"));
    folder.run(&verify).assert_success("10 of 10 problems verified");
}
