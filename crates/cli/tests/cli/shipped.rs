//! The shipped problems are what they say: their samples, tests, solutions and layers.

use serde_json::{Value, json};

use crate::support::folder::Folder;
use crate::support::judged::items;
use crate::support::machine::root;
use crate::support::puzzles::published_layers;
use crate::support::shipped::{folder_for_shipped, problem_dir, shipped_ids, small_rotate3x3};

/// Asserts that every check of a verified problem has passed, and that none was skipped, but for
/// those named in `skipped_checks`; and that it has solutions, of which none was a surprise.
#[track_caller]
fn assert_verified(problem: &Value, skipped_checks: &[&str]) {
    let id = &problem["problem"];
    assert_eq!(items(&problem["checks"]).len(), 3, "{id}");
    for check in items(&problem["checks"]) {
        let is_skipped = skipped_checks.iter().any(|name| check["name"] == *name);
        let status = if is_skipped { "skipped" } else { "passed" };
        assert_eq!(check["status"], status, "{id}: {check:#}");
    }
    assert!(items(&problem["solutions"]).len() >= 2, "{id}");
    for solution in items(&problem["solutions"]) {
        assert_eq!(solution["surprises"], json!([]), "{id} {}", solution["solution"]);
    }
    assert_eq!(problem["ok"], true, "{id}");
}

fn verify_shipped(id: &str) {
    let verify = format!("verify '{}' --time-scale 2", problem_dir(id).display());
    assert_verified(&folder_for_shipped(id).json(&verify)["problems"][0], &[]);
}

/// These have tests of their own: `guess` mostly waits, and `rotate3x3` is slow.
const VERIFIED_APART: [&str; 2] = ["guess", "rotate3x3"];

#[test]
fn every_other_problem_verifies() {
    let ids = shipped_ids();
    assert_eq!(ids.len(), root().join("problems").read_dir().unwrap().count());
    for id in ids {
        if !VERIFIED_APART.contains(&id.as_str()) {
            verify_shipped(&id);
        }
    }
}

#[test]
fn guess_verifies() {
    verify_shipped("guess");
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
