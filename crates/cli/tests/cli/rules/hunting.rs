//! Hunted tests as the commands use them: recipes, audits, named mistakes and slow inputs.

use serde_json::{Value, json};

use super::{HALVING, RIGHT_HALVING, folder_with};
use crate::support::folder::Folder;
use crate::support::judged::{items, text};
use crate::support::machine::root;
use crate::support::shipped::{copy_solution, folder_for_shipped};

const MANIFEST: &str = "testdata/p/manifest.json";

#[test]
fn judge_names_the_mistake_and_its_page_says_what_each_test_is_for() {
    let folder = folder_for_shipped("keys");
    let solution = copy_solution(&folder, "keys", "wrong_answer/visited_ignores_keys.cpp");
    let judged = folder.run(&format!("judge keys {solution} --html report.html"));
    judged.assert_rejection("your answers are those of a search whose visited set ignores `keys`");
    let page = folder.read("report.html");
    assert!(page.contains("What each test is for") && page.contains("the greatest answer found"));
}

#[test]
fn recipes_are_used_only_while_they_lead_to_the_recorded_tests() {
    let folder =
        folder_with("fields.n = '1..999'\n[[tests.group]]\nname = 'g'\nfiles = 6", HALVING);
    folder.write("right.py", RIGHT_HALVING);
    folder.run("gen p").assert_success("6 tests");
    let manifest: Value = serde_json::from_str(&folder.read(MANIFEST)).unwrap();
    // A purpose is taken from the manifest if its recipes are, and is found anew if they are not.
    let uses_recipes = |name: &str, damage: &dyn Fn(&mut Value), command: &str| {
        let mut marked = manifest.clone();
        marked["tests"][0]["purpose"] = json!("recorded");
        damage(&mut marked);
        folder.write(format!("testdata/{name}/manifest.json"), marked.to_string());
        folder.copy_from(&folder.path("p"), name);
        folder.write(format!("{name}/solutions/accepted/right.py"), RIGHT_HALVING);
        let report = folder.json(&command.replace("NAME", name)).to_string();
        assert!(!report.contains("\"WA\""), "{report}");
        report.contains("\"recorded\"")
    };
    let judge = "judge NAME right.py";
    assert!(uses_recipes("intact", &|_| (), judge));
    assert!(!uses_recipes("fresh", &|_| (), "verify NAME --fresh"));
    assert!(!uses_recipes("stale", &|manifest| manifest["key"] = json!("0"), judge));
    assert!(!uses_recipes(
        "unread",
        &|manifest| manifest["tests"][1]["recipe"] = json!("?"),
        judge
    ));
    let cut = |manifest: &mut Value| manifest["tests"].as_array_mut().unwrap().truncate(3);
    assert!(!uses_recipes("cut", &cut, judge));
    let other = json!(r#"[{"root":{"text":"613\n"}}]"#);
    assert!(!uses_recipes(
        "other",
        &|manifest| manifest["tests"][1]["recipe"] = other.clone(),
        judge
    ));
}

#[test]
fn an_audit_of_weak_tests_draws_a_witness() {
    let folder = folder_with("fields.n = '1..99'", HALVING);
    folder.write("weak/1.in", "3\n");
    let audited = folder.run("audit p --tests weak --html audit.html");
    insta::assert_snapshot!(audited.assert_code(1).stdout);
    assert!(folder.read("audit.html").contains("no difference found"));
    folder.run("audit p").assert_success("No mistake survives");
}

#[test]
fn effort_and_sampler_are_refused_where_they_mean_nothing() {
    let folder = folder_with("fields.n = '0..99'", HALVING);
    folder.edit("p/problem.toml", "effort = 0.01", "effort = 0");
    folder.run("gen p").assert_user_error("expected from 0.001 to 1000");
    folder.edit("p/problem.toml", "effort = 0", "sampler = 2");
    folder.run("gen p").assert_user_error("only puzzles of tiles");
    folder.run("new tiles").assert_code(0);
    folder.edit("tiles/problem.toml", "sampler = 2", "effort = 2");
    folder.run("gen tiles").assert_user_error("only the tests of a puzzle with `rules`");
}

#[test]
#[ignore = "slow; scripts/test -- --ignored runs it"]
fn stress_finds_a_failure_that_needs_a_long_path() {
    let folder = folder_for_shipped("keys");
    let solution = copy_solution(&folder, "keys", "accepted/search.cpp");
    // This is right unless the answer is beyond any that a drawn grid has.
    folder.edit(&solution, "return now.steps;", "return now.steps > 1200 ? -1 : now.steps;");
    let report = folder.json(&format!("stress keys {solution} --time 60s"));
    assert!(text(&report["counterexample"]["expected"]).trim().parse::<u32>().unwrap() > 1200);
}

#[test]
fn stress_keeps_the_slowest_input_if_that_is_asked_for() {
    let folder = folder_with("fields.n = '1..999'", HALVING);
    folder.write("right.py", RIGHT_HALVING);
    let report = folder.json("stress p right.py --slowest --time 1s --save");
    assert_eq!(folder.read(text(&report["saved"])), text(&report["slowest"]["input"]));
    folder
        .run("stress average right.py --slowest")
        .assert_user_error("needs a [puzzle] with `rules`");
}

/// The faults are model-labelled: their writer saw the rules, but no test and no list of mistakes.
#[test]
#[ignore = "slow; scripts/test -- --ignored runs it"]
fn the_shipped_tests_catch_faults_that_were_written_without_them() {
    let folder = Folder::new();
    folder.copy_from(&root().join("crates/cli/tests/faults"), "faults");
    for id in folder.list("faults") {
        let faults: Vec<_> = folder
            .list(&format!("faults/{id}"))
            .iter()
            .map(|name| format!("faults/{id}/{name}"))
            .collect();
        let judged = folder.json(&format!("judge {id} {}", faults.join(" ")));
        assert_eq!(items(&judged["results"]).len(), 5);
        for result in items(&judged["results"]) {
            assert!(["WA", "RE"].contains(&text(&result["verdict"])), "{}", result["solution"]);
        }
    }
}
