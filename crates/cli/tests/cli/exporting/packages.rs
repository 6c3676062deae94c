//! Exported packages hold the whole problem, and read back to the same results.

use std::path::{Path, PathBuf};

use crate::support::folder::{Folder, QUICK_CPP, SHELL_LANGUAGE};
use crate::support::judged::Judged;
use crate::support::puzzles::puzzle;
use crate::support::shipped::{folder_for_shipped, problem_dir, shipped_ids};

const TARGETS: [&str; 6] = ["kattis", "domjudge", "hydro", "luogu", "dmoj", "lemon"];

fn shipped_solutions(id: &str) -> Vec<PathBuf> {
    let walk = walkdir::WalkDir::new(problem_dir(id).join("solutions")).min_depth(2);
    walk.sort_by_file_name().into_iter().map(|entry| entry.unwrap().into_path()).collect()
}

/// The verdict that a solution's folder stands for.
fn expected_verdict(solution: &Path) -> &'static str {
    match solution.parent().and_then(Path::file_name).unwrap().to_str().unwrap() {
        "accepted" => "AC",
        "wrong_answer" => "WA",
        "time_limit_exceeded" => "TLE",
        other => panic!("no shipped solution was expected in {other}"),
    }
}

/// Exports a shipped problem, and asserts that each of its solutions gets its verdict on the
/// package, and the full score only if it is accepted.
fn assert_reads_back(id: &str, target: &str) {
    let folder = folder_for_shipped(id);
    folder.run(&format!("export {id} --to {target} --out {id}.zip")).assert_success("Wrote");

    let solutions = shipped_solutions(id);
    // A solution of `guess` never flushes and only waits, so its tests may all do that at once.
    let flags = if id == "guess" { "--time-scale 0.75 -j 16" } else { "--time-scale 1.5" };
    let mut judge = format!("judge {id}.zip {flags}");
    for solution in &solutions {
        judge += &format!(" '{}'", solution.display());
    }
    let results = Judged::all_in(&folder.json(&judge));
    assert!(solutions.len() >= 2);
    assert_eq!(results.len(), solutions.len());
    for (solution, result) in solutions.iter().zip(results) {
        let verdict = expected_verdict(solution);
        assert_eq!(result["verdict"], verdict, "{target}: {result}");
        assert_eq!(result["score"] == result["max_score"], verdict == "AC", "{target}: {result}");
    }
}

// The next five tests cover each way of checking an answer, in each convention that a target has
// for it.

#[test]
fn plain_answers_read_back() {
    assert_reads_back("slide2x3", "domjudge");
    assert_reads_back("slide2x3", "dmoj");
}

#[test]
fn an_emitted_checker_reads_back() {
    assert_reads_back("eight", "kattis");
    assert_reads_back("eight", "luogu");
}

#[test]
fn a_tolerance_reads_back() {
    assert_reads_back("average", "domjudge");
    assert_reads_back("average", "hydro");
}

#[test]
fn a_setters_checker_reads_back() {
    assert_reads_back("closest", "kattis");
    assert_reads_back("closest", "dmoj");
    assert_reads_back("closest", "lemon");
}

#[test]
fn an_interactor_reads_back() {
    for target in ["kattis", "hydro", "dmoj"] {
        assert_reads_back("guess", target);
    }
}

#[test]
#[ignore = "takes minutes; scripts/test -- --ignored runs it"]
fn every_shipped_problem_reads_back_from_every_target() {
    for id in shipped_ids() {
        // LemonLime runs no interactor.
        for target in TARGETS.into_iter().filter(|&target| (&*id, target) != ("guess", "lemon")) {
            assert_reads_back(&id, target);
        }
    }
}

/// Limits that are nobody's default, and two groups whose tests need 1, 2 and 3 moves.
const LIMITS_AND_GROUPS: &str = r#"
    [limits]
    time = "7s"
    memory = "32MiB"
    [[tests.group]]
    name = "each"
    score = 30
    files = 3
    depth = [1, 3]
    [[tests.group]]
    name = "whole"
    score = 70
    files = 3
    depth = [1, 3]
    scoring = "all""#;

#[test]
fn scores_and_limits_read_back() {
    let swapping = puzzle("1 2 3 4", r#"swap = "orthogonal""#);
    let folder = Folder::with_puzzle(&(swapping + LIMITS_AND_GROUPS));
    folder.write("p/statement.en.md", "Sort it.");
    folder.write("settings.toml", SHELL_LANGUAGE);
    folder.write("one.sh", "echo 1");
    folder.write("large.py", "held = b'x' * (64 << 20)");

    let own_result = folder.result_of("p one.sh");
    assert_eq!(own_result["score"], 10);
    assert_eq!(own_result["max_score"], 100);

    for target in ["kattis --scoring", "hydro", "dmoj", "luogu", "lemon"] {
        folder.run(&format!("export p --to {target} --out out")).assert_success("Wrote");
        let result = folder.result_of("out one.sh");
        assert_eq!(result["score"], 10, "{target}");
        assert_eq!(result["max_score"], 100, "{target}");
        assert_eq!(result["time_limit_ms"], 7000, "{target}");

        let input = result["failing_input"].as_str().unwrap();
        folder.run(&format!("run out large.py '{input}'")).assert_stderr_has("32 MiB");
    }
}

#[test]
fn a_definition_a_statement_and_a_sample_export_complete() {
    let named_swaps = puzzle("1 2 3 4", r#"swap = "orthogonal", names = ["a", "b", "c"]"#);
    let answer_form = "[output]\ncase = \"{moves}\"\nmoves = \"shortest\"";
    let folder = Folder::with_puzzle(&(named_swaps + answer_form));
    folder.write("settings.toml", format!("{QUICK_CPP}{SHELL_LANGUAGE}"));
    folder.write("p/samples/1.in", "2 1 4 3\n");
    folder.run("export p --to kattis --out k").assert_user_error("needs a statement");

    folder.write("p/statement.en.md", "Sort it.");
    folder.run("export p --to kattis --scoring --out k").assert_success("Wrote");
    assert_eq!(folder.list("k/submissions/accepted"), ["fewest_model.cpp"]);
    folder.run("verify k").assert_success("✓ accepted/fewest_model.cpp AC AC");

    // This solves the sample, though not with the sequence that its answer has.
    folder.write("a.sh", "echo ca");
    let report = folder.run("judge k a.sh");
    report.assert_rejection("the moves do not end at the goal").assert_stdout_has("sample AC");
}

/// The archive of `slide2x3` for a target, from tests that are generated anew in this folder.
fn export_archive(folder: &Folder, target: &str, threads: usize) -> Vec<u8> {
    let export = format!("export slide2x3 --to {target} --out a.zip -j {threads}");
    folder.run(&export).assert_success("Wrote");
    folder.read_bytes("a.zip")
}

#[test]
fn the_same_problem_gives_the_same_bytes_and_only_its_own_output_is_replaced() {
    let folder = Folder::with_own_cache();
    let other_folder = Folder::with_own_cache();
    for target in TARGETS {
        let is_same =
            export_archive(&folder, target, 1) == export_archive(&other_folder, target, 2);
        assert!(is_same, "the archives for {target} differ");
        folder.run(&format!("export slide2x3 --to {target} --out dir")).assert_success("Wrote");
    }

    folder.write("dir/01.in", "edited");
    folder.run("export slide2x3 --to dmoj --out dir").assert_user_error("did not write");
    assert_eq!(folder.read("dir/01.in"), "edited");

    folder.write("mine.zip", "mine");
    folder.run("export slide2x3 --to dmoj --out mine.zip").assert_user_error("did not write");
    assert_eq!(folder.read("mine.zip"), "mine");
}

#[test]
fn what_a_target_cannot_hold_is_said() {
    let exports: [(&str, &str, &[&str]); 4] = [
        ("rotate3x3", "hydro", &["passes Hydro's default cap of 512 MiB"]),
        ("slide2x3", "domjudge", &["their scores are not", "function.py is left out", "no driver"]),
        ("fifteen", "kattis", &["does not check `max-distance`", "no model solution"]),
        ("eight", "luogu", &["Special Judge"]),
    ];
    for (id, target, notes) in exports {
        let output = folder_for_shipped(id).run(&format!("export {id} --to {target} --out out"));
        for note in notes {
            output.assert_success(note);
        }
    }
}

#[test]
fn solutions_that_the_kattis_tools_cannot_run_are_left_out() {
    let folder = Folder::with_swap_problem("[input]\nfile = \"swap.in\"");
    folder.write("settings.toml", QUICK_CPP);
    folder.write("p/statement.en.md", "Sort it.");
    folder.write("p/solutions/accepted/a.py", "print(int(open('swap.in').read()[0]) - 1)");
    folder.write("p/solutions/wrong_answer/b.js", "console.log(7)");
    let output = folder.run("export p --to kattis --out k");
    output.assert_success("a.py is left out").assert_stdout_has("b.js is left out");
    folder.run("verify k").assert_success("fewest_model.cpp");
}

/// A unit test in `save.rs` shows that each file is looked up once.
#[test]
fn an_export_of_many_files_replaces_an_earlier_one() {
    let folder = Folder::with_case("export-again-quadratic");
    for _ in 0..2 {
        folder.run("export files1000 --to hydro --out x").assert_success("Wrote 2,004 files");
    }
}
