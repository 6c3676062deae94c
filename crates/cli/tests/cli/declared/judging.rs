//! Scores, stress tests and the brute force.

use super::{LIST, TWO_GROUPS, folder_with, generated, printing};
use crate::support::folder::Folder;

#[test]
fn a_group_earns_nothing_unless_those_that_it_needs_are_passed() {
    let folder = folder_with(&format!("{LIST}{TWO_GROUPS}"));
    folder.write("only_small.py", printing("sum(a[:3])"));
    folder.write("not_one.py", printing("sum(a) + (n == 1)"));
    folder.result_of("p only_small.py").assert_scores("WA", 40.0, 100.0);
    folder.result_of("p not_one.py").assert_scores("WA", 0.0, 100.0);

    generated(&folder);
    folder.result_of("p not_one.py --tests out").assert_scores("WA", 0.0, 100.0);
}

#[test]
fn a_best_sum_that_starts_at_zero_shrinks_to_one_negative_number() {
    let folder = Folder::new();
    folder.run("new best --kind ordinary").assert_success("fewest verify best");
    for seed in 0..5 {
        let stress =
            format!("stress best best/solutions/wrong_answer/empty_stretch.cpp --seed {seed}");
        let stressed = folder.run(&stress);
        assert!(stressed.assert_code(1).stdout.ends_with("input:\n    1\n    -1\n"), "{stressed}");
    }
}

#[test]
fn stress_stays_inside_a_group() {
    let folder = folder_with(&format!("{LIST}{TWO_GROUPS}"));
    folder.write("absolute.py", printing("abs(sum(a))"));
    let stressed = folder.run("stress p absolute.py --group large");
    let input = stressed.assert_code(1).stdout.split_once("input:").unwrap().1;
    let mut numbers: Vec<_> = input.split_whitespace().collect();
    numbers.sort_unstable();
    assert_eq!(numbers, ["-1", "0", "0", "3"]);

    folder.write("only_small.py", printing("sum(a[:3])"));
    folder.run("stress p only_small.py --group small --time 500ms").assert_code(0);
    folder.run("stress p only_small.py --group huge").assert_user_error("huge");
}

#[test]
fn a_saved_counterexample_joins_every_group_whose_bounds_it_keeps() {
    let folder = folder_with(&format!("{LIST}{TWO_GROUPS}"));
    folder.write("only_two.py", printing("sum(a[:2])"));
    folder.write("only_three.py", printing("sum(a[:3])"));
    folder.run("stress p only_two.py --save").assert_code(1);
    folder.run("stress p only_three.py --save").assert_code(1);
    let mut saved: Vec<_> = generated(&folder)
        .into_iter()
        .filter(|(test, _)| test["purpose"].as_str().unwrap().starts_with("saved"))
        .map(|(test, input)| format!("{} {input}", test["group"].as_str().unwrap()))
        .collect();
    saved.sort();
    folder.run("gen p --out out").assert_success("small 01-04,");
    assert_eq!(saved, ["large 3\n0 0 1\n", "large 4\n0 0 0 1\n", "small 3\n0 0 1\n"]);
}

#[test]
fn verify_holds_the_reference_to_the_brute_force_wherever_it_finishes() {
    let folder = folder_with(&format!("brute = 'brute.py'\n{LIST}{TWO_GROUPS}"));
    folder.write("p/brute.py", printing("sum(a) if n < 50 else a[n]"));
    folder.run("verify p").assert_success("agrees with the reference");

    folder.write("p/sum.py", printing("sum(set(a))"));
    folder.run("verify p").assert_rejection("disagrees with the reference");
    let stressed = folder.run("stress p p/sum.py");
    assert!(stressed.assert_code(1).stdout.contains("input:\n    2\n    1 1\n"), "{stressed}");
}

#[test]
fn a_brute_force_that_finishes_nothing_checks_nothing() {
    let folder = folder_with(&format!("brute = 'brute.py'\n{LIST}{TWO_GROUPS}"));
    folder.write("p/brute.py", "exit(3)\n");
    folder.run("verify p").assert_rejection("finishes no input");
    folder.run("stress p p/sum.py --time 100ms").assert_rejection("RE");
}

#[test]
#[ignore = "slow"]
fn the_problem_that_new_makes_verifies() {
    let folder = Folder::with_own_cache();
    folder.run("new best --kind ordinary").assert_code(0);
    folder.run("verify best").assert_success("1 of 1 problem verified");
}
