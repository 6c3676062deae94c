//! `verify` and `new`.

use std::process::Command;

use crate::support::folder::{Folder, SHELL_LANGUAGE, utf16};
use crate::support::judged::items;
use crate::support::machine::path_without_launchers;
use crate::support::process::run_tool;

const DEFINITION: &str = "turn/problem.toml";
const RIGHT_SOLUTION: &str = "turn/solutions/accepted/table.py";
const WRONG_SOLUTION: &str = "turn/solutions/wrong_answer/forward_table.py";

/// A folder with the problem `turn`, as `fewest new` makes it.
fn new_problem() -> Folder {
    let folder = Folder::with_own_cache();
    folder.run("new turn").assert_success("Made turn");
    folder
}

/// The new problem with three tests in place of its default plan, so that it verifies quickly.
fn small_problem() -> Folder {
    let folder = new_problem();
    let group = "[[tests.group]]\nname = \"bulk\"\nfiles = 3\n";
    folder.write(DEFINITION, folder.read(DEFINITION) + group);
    folder
}

#[test]
fn a_new_problem_verifies_at_once_and_overwrites_nothing() {
    let folder = new_problem();
    folder.run("verify").assert_success("1 of 1 problem verified");
    folder.run("new turn").assert_user_error("exists and is not empty");
    folder.run("new My-Problem").assert_user_error("a-z and 0-9");
    folder.run("new copy --from slide23").assert_user_error("did you mean `slide2x3`?");
    folder.run("new copy --from slide2x3").assert_success("Made copy");
    folder.run("solve copy --board 412503").assert_success("5 moves");
}

/// Edits a file, asserts that `verify` then fails with this message, and undoes the edit.
#[track_caller]
fn assert_noticed(folder: &Folder, file: &str, old: &str, new: &str, message: &str) {
    let original = folder.read(file);
    folder.edit(file, old, new);
    folder.run("verify").assert_rejection(message);
    folder.write(file, original);
}

#[test]
fn changed_samples_statements_and_tests_are_noticed() {
    let folder = small_problem();
    folder.run("gen turn").assert_success("Wrote");
    folder.run("verify").assert_success("regenerate to the manifest's hashes");

    let disagreement = "the solver disagrees with this answer in case 2";
    assert_noticed(&folder, "turn/samples/1.ans", "0\n1\n", "0\n2\n", disagreement);
    let hint = "did you mean `max-cases`?";
    assert_noticed(&folder, "turn/statement.zh.md", "{{max-cases}}", "{{max-case}}", hint);
    let other_tests = "come out differently";
    assert_noticed(&folder, DEFINITION, "\"clockwise\"", "\"counterclockwise\"", other_tests);
    assert_noticed(&folder, DEFINITION, "seed = 1", "seed = 2", other_tests);
    let edited_test = "differ from testdata/turn/manifest.json: 03.in";
    assert_noticed(&folder, "testdata/turn/03.in", "1\n", "1 \n", edited_test);

    // A seed that was given to `gen` is in the manifest, and is no change.
    folder.run("gen turn --seed 9").assert_success("Wrote");
    folder.run("verify").assert_success("regenerate");
}

#[test]
fn changed_verdicts_are_noticed() {
    let folder = small_problem();
    folder.run("verify").assert_code(0);
    assert_noticed(&folder, DEFINITION, "256MiB", "2MiB", "expected AC, got MLE");
    assert_noticed(&folder, RIGHT_SOLUTION, "-1))", "0))", "expected AC, got WA");
    assert_noticed(&folder, RIGHT_SOLUTION, "def main", "def", "expected AC, got CE");

    let forward_moves = "(3, 0, 2, 4, 1, 5), (0, 4, 1, 3, 5, 2)";
    let undone_moves = "(1, 4, 2, 0, 3, 5), (0, 2, 5, 3, 1, 4)";
    assert_noticed(&folder, WRONG_SOLUTION, forward_moves, undone_moves, "passes every test");

    let expectation = "seed = 1\n[expect.\"wrong_answer/forward_table.py\"]\nbulk = \"AC\"";
    assert_noticed(&folder, DEFINITION, "seed = 1", expectation, "group bulk: expected AC, got WA");

    folder.edit(DEFINITION, "seed = 1", "seed = 1\n[expect.\"accepted/gone.py\"]\nbulk = \"AC\"");
    folder.run("verify").assert_user_error("there is no solution");
}

/// Verifies, and gives for each solution whether any test was really run and not recalled.
fn which_solutions_run(folder: &Folder, flags: &str) -> Vec<bool> {
    let verified = folder.json(&format!("verify {flags}"));
    let mut have_run = Vec::new();
    for solution in items(&verified["problems"][0]["solutions"]) {
        have_run.push(items(&solution["tests"]).iter().any(|test| test["recalled"].is_null()));
    }
    have_run
}

#[test]
fn only_what_changed_is_run_again() {
    let folder = small_problem();
    assert_eq!(which_solutions_run(&folder, ""), [true, true]);
    assert_eq!(which_solutions_run(&folder, ""), [false, false]);
    assert_eq!(which_solutions_run(&folder, "--fresh"), [true, true]);

    folder.edit(RIGHT_SOLUTION, "One search", "A search");
    assert_eq!(which_solutions_run(&folder, ""), [true, false]);

    folder.edit(DEFINITION, "\"2s\"", "\"3s\"");
    assert_eq!(which_solutions_run(&folder, ""), [true, true]);
    folder.run("verify").assert_success("a time limit of");
}

/// A right solution of the swap problem that first uses this much CPU time.
fn spinning_solution(milliseconds: u32) -> String {
    format!(
        r#"#include <stdio.h>
        #include <time.h>
        int main() {{
            while (clock() < {milliseconds} * (CLOCKS_PER_SEC / 1000));
            puts(getchar() == '1' ? "0" : "1");
        }}"#
    )
}

#[test]
fn a_baseline_shows_changed_verdicts_and_slow_downs() {
    let folder = Folder::with_own_cache();
    folder.write_swap_problem("[limits]\ntime = \"5s\"");
    let solution = "p/solutions/accepted/a.c";
    folder.write(solution, spinning_solution(0));
    folder.write("before.json", utf16(&folder.run("verify --json").stdout));
    folder.run("verify --fresh --baseline before.json").assert_success("nothing is slower");

    folder.write(solution, spinning_solution(300));
    folder.run("verify --baseline before.json").assert_rejection("accepted/a.c: slower");

    folder.write(solution, "int main() {}");
    folder.run("verify --baseline before.json").assert_rejection("changed from AC to WA");

    folder.write("other.json", "[]");
    folder.run("verify --baseline other.json").assert_user_error("expected the output of");
}

/// Prints the names of a JUnit report's failed cases, and how many errors it has.
const SUMMARISE_JUNIT: &str = "
import sys, xml.etree.ElementTree as tree
report = tree.parse(sys.argv[1])
failed = [case.get('name') for case in report.iterfind('.//testcase[failure]')]
print(failed, len(report.findall('.//error')))
";

#[test]
fn junit_is_well_formed_whatever_the_names() {
    let folder = Folder::with_own_cache();
    folder.write("settings.toml", SHELL_LANGUAGE);
    folder.write_swap_problem("");
    folder.write("p/solutions/accepted/<a&\"\u{1}>.sh", r"printf ']]>\033\n'");
    folder.write("q/problem.toml", "oops");
    folder.run("verify --junit out.xml").assert_code(2).assert_stdout_has("0 of 2 problems");

    let mut python = Command::new("python3");
    python.env("PATH", path_without_launchers());
    let summary = run_tool(python.args(["-c", SUMMARISE_JUNIT]).arg(folder.path("out.xml")));
    assert_eq!(summary.trim(), r#"['accepted/<a&"\\x01>.sh'] 1"#);
}
