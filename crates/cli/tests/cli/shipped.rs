//! The shipped problems are what they say: their samples, tests, solutions and layers.

use serde_json::{Value, json};

use crate::support::folder::Folder;
use crate::support::judged::items;
use crate::support::machine::{read_from_repository, root};
use crate::support::puzzles::published_layers;
use crate::support::shipped::{folder_for_shipped, problem_dir, shipped_ids, small_rotate3x3};

/// Asserts that every check of a verified problem has passed, and that none was skipped, but for
/// those named in `skipped_checks`; and that it has solutions, of which none was a surprise.
#[track_caller]
fn assert_verified(problem: &Value, skipped_checks: &[&str]) {
    let id = &problem["problem"];
    // Each promise that rules make is a further check.
    assert!(items(&problem["checks"]).len() >= 3, "{id}");
    for check in items(&problem["checks"]) {
        let is_skipped = skipped_checks.iter().any(|name| check["name"] == *name);
        let status = if is_skipped { "skipped" } else { "passed" };
        assert_eq!(check["status"], status, "{id}: {check:#}");
    }
    assert!(!items(&problem["solutions"]).is_empty(), "{id}");
    for solution in items(&problem["solutions"]) {
        assert_eq!(solution["surprises"], json!([]), "{id} {}", solution["solution"]);
    }
    assert_eq!(problem["ok"], true, "{id}");
}

/// Copies a shipped problem and its manifest, with only its accepted solutions in C and C++.
/// Other tests judge most of the wrong ones, and the slow set verifies all.
fn copy_with_fewer_solutions(folder: &Folder, id: &str) {
    folder.copy_from(&problem_dir(id), id);
    let manifest = format!("testdata/{id}/manifest.json");
    folder.write(&manifest, read_from_repository(&manifest));
    for verdict in folder.list(&format!("{id}/solutions")) {
        let dir = format!("{id}/solutions/{verdict}");
        for name in folder.list(&dir) {
            let is_kept = verdict == "accepted" && (name.ends_with(".c") || name.ends_with(".cpp"));
            if !is_kept {
                std::fs::remove_file(folder.path(&dir).join(name)).unwrap();
            }
        }
    }
}

#[test]
fn every_problem_but_rotate3x3_verifies_with_fewer_solutions() {
    let ids = shipped_ids();
    assert_eq!(ids.len(), root().join("problems").read_dir().unwrap().count());
    for id in ids.iter().filter(|id| *id != "rotate3x3") {
        let folder = folder_for_shipped(id);
        copy_with_fewer_solutions(&folder, id);
        let verified = folder.json(&format!("verify ./{id} --time-scale 2"));
        assert_verified(&verified["problems"][0], &[]);
    }
}

/// A test in `generating` holds the real tests of `rotate3x3` to their manifest.
#[test]
fn rotate3x3_verifies_with_fewer_tests() {
    let verified = small_rotate3x3().json("verify small");
    assert_verified(&verified["problems"][0], &["tests"]);
}

#[test]
#[ignore = "slow; scripts/test -- --ignored runs it"]
fn every_problem_verifies_with_the_default_settings_at_full_size() {
    let verify = format!("verify '{}' --time-scale 2", root().join("problems").display());
    let verified = Folder::with_own_cache().json(&verify);
    assert_eq!(items(&verified["problems"]).len(), shipped_ids().len());
    for problem in items(&verified["problems"]) {
        assert_verified(problem, &[]);
    }
    assert_eq!(verified["ok"], true);
}

#[test]
fn layers_are_the_published_ones() {
    let ids =
        ["eightcentre", "swapgame", "magicsquares", "eightpairs", "seven", "flipgame", "clocks"];
    let folder = Folder::new();
    for id in ids {
        assert_eq!(folder.json(&format!("analyze {id}"))["layers"], published_layers(id), "{id}");
    }
}
