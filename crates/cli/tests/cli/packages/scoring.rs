//! The scores, limits and dependencies that packages give their tests.

use crate::support::folder::{Folder, SHELL_LANGUAGE};
use crate::support::judged::{Judged, items};

/// A folder with the solution `a.sh`, which repeats its input unless that is 1.
fn with_solution() -> Folder {
    let folder = Folder::new();
    folder.write("settings.toml", SHELL_LANGUAGE);
    folder.write("a.sh", "read number; echo $((number < 2 ? 2 : number))");
    folder
}

/// Writes the test `NUMBER.in` and `NUMBER.ans`, which both hold the number.
fn write_test(folder: &Folder, dir: &str, number: u32) {
    for extension in ["in", "ans"] {
        folder.write(format!("{dir}/{number}.{extension}"), format!("{number}\n"));
    }
}

/// A folder with the solution, and the tests 1 to 4 in `dir`.
fn with_four_tests(dir: &str) -> Folder {
    let folder = with_solution();
    for number in 1..=4 {
        write_test(&folder, dir, number);
    }
    folder
}

/// Each group's score, as `EARNED/WORTH`.
fn group_scores(result: &Judged) -> Vec<String> {
    let groups = items(&result["groups"]).iter();
    groups.map(|group| format!("{}/{}", group["score"], group["max_score"])).collect()
}

/// Asserts the outcome on a package of four groups of one test each. Group 3 needs 2, which needs
/// 1, which fails. Group 4 stands alone.
#[track_caller]
fn assert_only_the_last_group_earns(folder: &Folder, package: &str) {
    let report = folder.run(&format!("judge {package} a.sh"));
    report.assert_rejection("25/100");
    assert_eq!(report.stdout.matches("needs group 1").count(), 2, "{report}");
    let result = folder.result_of(&format!("{package} a.sh"));
    assert_eq!(group_scores(&result), ["0/25", "0/25", "0/25", "25/25"]);
}

#[test]
fn a_hydro_subtask_earns_nothing_unless_all_that_it_needs_is_passed() {
    let folder = with_four_tests("hydro");
    let config = "subtasks:
        - {id: 1, if: [], cases: [{input: 1.in, output: 1.ans}]}
        - {id: 2, if: [1], cases: [{input: 2.in, output: 2.ans}]}
        - {id: 3, if: [2], cases: [{input: 3.in, output: 3.ans}]}
        - {id: 4, if: [], cases: [{input: 4.in, output: 4.ans}]}";
    folder.write("hydro/config.yaml", config);
    assert_only_the_last_group_earns(&folder, "hydro");
}

#[test]
fn a_dmoj_batch_earns_nothing_unless_all_that_it_needs_is_passed() {
    let folder = with_four_tests("dmoj");
    let config = "test_cases:
        - {points: 25, dependencies: [], batched: [{in: 1.in, out: 1.ans}]}
        - {points: 25, dependencies: [1], batched: [{in: 2.in, out: 2.ans}]}
        - {points: 25, dependencies: [2], batched: [{in: 3.in, out: 3.ans}]}
        - {points: 25, dependencies: [], batched: [{in: 4.in, out: 4.ans}]}";
    folder.write("dmoj/init.yml", config);
    assert_only_the_last_group_earns(&folder, "dmoj");
}

#[test]
fn a_polygon_group_earns_nothing_unless_all_that_it_needs_is_passed() {
    let folder = with_four_tests("polygon");
    let xml = "<problem><judging><testset>
        <time-limit>2000</time-limit><memory-limit>268435456</memory-limit>
        <input-path-pattern>%d.in</input-path-pattern>
        <answer-path-pattern>%d.ans</answer-path-pattern>
        <test points='25' group='1'/><test points='25' group='2'/>
        <test points='25' group='3'/><test points='25' group='4'/>
        <group name='1'><dependencies><dependency group=''/></dependencies></group>
        <group name='2'><dependencies><dependency group='1'/></dependencies></group>
        <group name='3'><dependencies><dependency group='2'/></dependencies></group>
        <group name='4'><dependencies><dependency group=''/></dependencies></group>
        </testset></judging></problem>";
    folder.write("polygon/problem.xml", xml);
    assert_only_the_last_group_earns(&folder, "polygon");
}

#[test]
fn a_kattis_group_earns_nothing_unless_all_that_it_needs_is_passed() {
    let folder = with_solution();
    folder.write("kattis/problem.yaml", "problem_format_version: 2025-09\ntype: scoring");
    for (number, needed) in [(1, "[]"), (2, "secret/1"), (3, "[secret/2]"), (4, "[]")] {
        let dir = format!("kattis/data/secret/{number}");
        write_test(&folder, &dir, number);
        let settings = format!("max_score: 25\nrequire_pass: {needed}");
        folder.write(format!("{dir}/test_group.yaml"), settings);
    }
    assert_only_the_last_group_earns(&folder, "kattis");
}

/// A solution that holds 64 MiB, and then repeats its input.
const HOLDS_64_MIB: &str = "held = b'x' * (64 << 20)\nprint(input())";

#[test]
fn luogu_scores_each_test_and_shares_100_where_no_score_is_given() {
    let folder = with_four_tests("luogu");
    let config = "
        1.in: {score: 10, subtaskId: 1}
        2.in: {score: 10, subtaskId: 1}
        3.in: {score: 35, subtaskId: 2}
        4.in: {score: 35, subtaskId: 2}";
    folder.write("luogu/config.yml", config);
    let result = folder.result_of("luogu a.sh");
    assert_eq!(group_scores(&result), ["10/20", "70/70"]);
    assert_eq!(result["time_limit_ms"], 1000);

    folder.write("luogu/config.yml", "1.in: {timeLimit: 1000}");
    assert_eq!(group_scores(&folder.result_of("luogu a.sh")), ["75/100"]);
}

#[test]
fn each_luogu_test_keeps_its_own_limits_unless_they_are_overridden() {
    let folder = with_solution();
    write_test(&folder, "luogu", 1);
    write_test(&folder, "luogu", 2);
    let config = "
        1.in: {timeLimit: 9000, memoryLimit: 32768}
        2.in: {timeLimit: 9000, memoryLimit: 262144}";
    folder.write("luogu/config.yml", config);
    folder.write("a.py", HOLDS_64_MIB);
    let result = folder.result_of("luogu a.py");
    result.assert_fails("MLE", "32 MiB");
    assert_eq!(result["score"], 50);
    assert_eq!(result["time_limit_ms"], 9000);
    folder.run("run luogu a.py luogu/1.in").assert_code(1).assert_stderr_has("MLE");
    folder.run("judge luogu a.py --memory-limit 256MiB").assert_success("100/100");

    folder.edit("luogu/config.yml", "1.in: {timeLimit: 9000", "1.in: {timeLimit: 100");
    folder.write("slow.sh", "sleep 1.5; cat");
    let result = folder.result_of("luogu slow.sh");
    assert_eq!(result["tests"][0]["verdict"], "TLE");
    assert_eq!(result["tests"][1]["verdict"], "AC");
}

#[test]
fn dmoj_scores_single_tests_and_whole_batches_and_has_one_set_of_limits() {
    let folder = with_four_tests("dmoj");
    let config = "
        time_limit: 7.5
        memory_limit: 32768
        test_cases:
        - {in: 1.in, out: 1.ans, points: 5}
        - {in: 2.in, out: 2.ans, points: 5}
        - {points: 30, batched: [{in: 1.in, out: 1.ans}, {in: 3.in, out: 3.ans}]}
        - {points: 20, batched: [{in: 4.in, out: 4.ans}]}";
    folder.write("dmoj/init.yml", config);
    let result = folder.result_of("dmoj a.sh");
    assert_eq!(group_scores(&result), ["5/10", "0/30", "20/20"]);
    assert_eq!(result["time_limit_ms"], 7500);
    folder.write("a.py", HOLDS_64_MIB);
    folder.result_of("dmoj a.py").assert_fails("MLE", "32 MiB");

    folder.edit("dmoj/init.yml", "time_limit: 7.5", "");
    let output = folder.run("judge dmoj a.sh --json");
    output.assert_stderr_has("DMOJ keeps limits on its site");
    assert_eq!(Judged::only_one_in(&output.json())["time_limit_ms"], 1000);
}
