//! The maze tutorial, the reference page's example and the template work as they stand.

use serde_json::json;

use crate::support::browser::{Probe, assert_in_browser};
use crate::support::folder::Folder;
use crate::support::machine::read_from_repository;

/// The blocks of code in a page of the docs that are in this language.
fn blocks(page: &str, language: &str) -> Vec<String> {
    let markdown = read_from_repository(page);
    let opening = format!("{language}\n");
    markdown
        .split("```")
        .filter_map(|block| block.strip_prefix(&opening))
        .map(str::to_owned)
        .collect()
}

#[test]
fn the_tutorial_leads_to_a_judged_maze() {
    const PAGE: &str = "docs/maze-tutorial.md";
    let folder = Folder::new();
    folder.write("maze/problem.toml", blocks(PAGE, "toml")[0].clone() + "[tests]\neffort = 0.03");
    folder.write("maze/rules.py", &blocks(PAGE, "python")[0]);
    folder.write("maze/cells.py", &blocks(PAGE, "python")[1]);
    folder.write("maze/samples/1.in", "3 5\nS.D.T\n.####\n.K...\n");
    folder.run("solve maze maze/samples/1.in --explain").assert_success("10 moves");
    folder
        .run("analyze maze maze/samples/1.in --html states.html")
        .assert_success("15 states can be reached");
    let judged = folder.run("judge maze maze/cells.py --html report.html");
    judged.assert_rejection("you printed -1, the answer is 10").assert_stdout_has("@.D.T S.D.T");
    judged.assert_stdout_has("input: 3 5 S.D.T").assert_stdout_has("visited set ignores `has_key`");
    folder.run("stress maze maze/cells.py --save").assert_rejection("you printed -1");
    assert!(folder.result_of("maze maze/cells.py")["score"].as_f64().unwrap() < 100.0);

    let step_twice = "const figure = document.querySelector('.stepper.long');
        const next = figure.querySelectorAll('button')[1];
        next.click(); next.click();
        const shown = figure.querySelector('.frame:not([hidden])');
        return [shown.querySelector('pre').textContent, shown.querySelector('p').textContent, shown.querySelectorAll('.moved').length]";
    let third_frame = || json!(["S.D.T\n.####\n@K...", "2 of 10: D", 2]);
    let probes =
        ["report.html", "states.html"].map(|page| Probe::new(page, step_twice, third_frame()));
    assert_in_browser(&folder, &probes);
}

#[test]
fn the_reference_page_begins_with_a_whole_problem() {
    let folder = Folder::new();
    folder.write("pots/problem.toml", &blocks("docs/rules.md", "toml")[0]);
    folder.write("pots/rules.py", &blocks("docs/rules.md", "python")[0]);
    assert_eq!(folder.run_with_input("solve pots", "3 5 4").stdout, "6\n");
}

#[test]
fn the_template_verifies_and_so_does_its_package() {
    let folder = Folder::new();
    folder.run("new maze --kind rules").assert_success("maze/rules.py");
    folder.edit("maze/problem.toml", "effort = 1", "effort = 0.02");
    folder.run("verify maze").assert_success("1 of 1 problem verified");
    folder.run("export maze --to kattis --out package").assert_success("Wrote");
    folder.run("verify package").assert_success("model.cpp");
}
