//! Where a group's tests come from, and what they are held to.

use super::{LIST, TWO_GROUPS, folder_with, generated, printing};
use crate::support::folder::{Folder, utf16};

#[test]
fn each_test_keeps_its_own_groups_bounds_and_says_what_it_is_for() {
    let folder = folder_with(&format!("{LIST}{TWO_GROUPS}"));
    let tests = generated(&folder);
    assert_eq!(tests.len(), 6);
    assert_eq!(tests[0].1, "1\n-99\n");
    assert_eq!(tests[0].0["purpose"], "least sizes, least values (n = 1)");
    assert_eq!(folder.read("out/01.ans"), "-99\n");

    folder.run("validate p out/01.in out/04.in --group small").assert_code(0);
    folder.run("validate p out/06.in").assert_code(0);
    let refused = folder.run("validate p out/06.in --group small");
    refused.assert_rejection("out/06.in:1:1: `n` is 50, but in group `small` must be at most 3");
    folder.run("validate p out/06.in --group smal").assert_user_error("small");
}

#[test]
fn the_tests_are_the_same_at_any_number_of_jobs() {
    let folder = folder_with(&format!("{LIST}{TWO_GROUPS}"));
    for jobs in [1, 3] {
        folder.run(&format!("gen p --out {jobs} -j {jobs}")).assert_code(0);
    }
    assert_eq!(folder.read("1/manifest.json"), folder.read("3/manifest.json"));
}

#[test]
fn a_later_group_with_no_valid_case_stops_everything() {
    let folder = folder_with(&format!("{LIST}{TWO_GROUPS}require = ['sum(a) > 99 * n']\n"));
    let refused = folder.run("gen p --out out");
    refused.assert_user_error("p/problem.toml:23:13: group `large` has no valid case");
    assert!(!folder.path("out").exists());
}

#[test]
fn solve_reads_any_spacing_and_encoding_and_validate_does_not() {
    let folder = folder_with(LIST);
    folder.write("typed.txt", utf16("3\r\n1\u{3000}2\r\n 4"));
    assert_eq!(folder.run("solve p typed.txt").assert_code(0).stdout, "7\n");
    folder.run("validate p typed.txt").assert_rejection("UTF-16");
    folder.run_with_input("solve p -", "2 1 100").assert_user_error("must be at most 99");
}

#[test]
fn given_inputs_are_cleaned_and_held_to_the_group_and_the_reference() {
    let group = "[[tests.group]]\nname = 'old'\ninputs = ['数据/*.in']\nbounds = { n = '1..2' }";
    let folder = folder_with(&format!("{LIST}{group}"));
    folder.write("p/数据/10.in", "2\r\n5  6");
    folder.write("p/数据/9.in", "1\n4\n");
    folder.write("p/数据/9.out", "4\n");
    let inputs: Vec<_> = generated(&folder).into_iter().map(|(_, input)| input).collect();
    assert_eq!(inputs, ["1\n4\n", "2\n5 6\n"]);

    folder.write("p/数据/9.out", "5\n");
    folder.run("gen p --out out").assert_user_error("9.out");
    folder.write("p/数据/9.in", "3\n1 1 3\n");
    folder.run("gen p --out out").assert_user_error("in group `old` must be at most 2");
}

#[test]
fn given_answers_need_no_reference() {
    let folder = Folder::new();
    let group = "[[tests.group]]\nname = 'old'\ninputs = ['data/*.in']";
    folder.write("p/problem.toml", format!("format = 1\ntitle = 'Sum'\n[programs]\n{LIST}{group}"));
    folder.write("p/data/1.in", "2\n5 6\n");
    folder.write("p/data/1.ans", "11\n");
    folder.write("sum.py", printing("sum(a)"));
    folder.result_of("p sum.py").assert_scores("AC", 100.0, 100.0);

    folder.write("p/data/2.in", "1\n1\n");
    folder.run("judge p sum.py").assert_user_error("2.in");
}

#[test]
fn each_listed_generator_makes_one_file_that_must_be_valid() {
    let group = "[[tests.group]]\nname = 'own'\ngenerator = ['ones.py 2', 'ones.py 3']\n";
    let folder = folder_with(&format!("{LIST}{group}files = 1\n"));
    folder.write("p/ones.py", "import sys\nn = int(sys.argv[1])\nprint(n)\nprint(*[1] * n)\n");
    let tests = generated(&folder);
    assert_eq!([&tests[0].1, &tests[1].1], ["2\n1 1\n", "3\n1 1 1\n"]);
    assert_eq!(tests[1].0["purpose"], "made by ones.py 3");
    assert_eq!(tests.len(), 3, "`files` adds a drawn one");

    folder.edit("p/problem.toml", "ones.py 3", "ones.py 51");
    folder.run("gen p --out out").assert_user_error("`n` is 51, but must be at most 50");
}

#[test]
fn a_setters_validator_filters_what_is_drawn() {
    let folder = folder_with(&format!("validator = 'even.py'\n{LIST}"));
    folder.write("p/even.py", "exit(int(input()) % 2)\n");
    let tests = generated(&folder);
    let is_even = |input: &str| input.lines().next().unwrap().parse::<u32>().unwrap() % 2 == 0;
    assert!(tests.len() > 5 && tests.iter().all(|(_, input)| is_even(input)));
    folder.run("gen p --out out").assert_success("the validator rejects it");
}

#[test]
fn tests_whose_answers_are_nearly_all_alike_get_a_note() {
    let folder = folder_with(LIST);
    assert!(!folder.run("gen p --out out").assert_code(0).stdout.contains("Note"));
    folder.write("p/sum.py", printing("sum(a) == -99"));
    folder.run("gen p --out out").assert_success("have the same answer");
}
