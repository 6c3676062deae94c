//! What `gen` draws.

use fewest_files::hash_parts;
use fewest_problem::Problem;
use fewest_search::{Method, Options};
use fewest_task::{Oracle, Validity};

use crate::support::{
    Test, answer, generate, generate_again, oracle, oracle_with, problem, real_problem,
    real_problem_with, real_problems,
};

fn distances_in<'a>(tests: &'a [Test], group: &'a str) -> impl Iterator<Item = i64> + 'a {
    tests
        .iter()
        .filter(move |test| test.group == group)
        .flat_map(|test| test.answer.lines())
        .map(|line| line.parse().unwrap())
}

fn assert_valid_and_rightly_answered(problem: &Problem) -> Vec<Test> {
    let oracle = oracle(problem);
    let (tests, _) = generate(&oracle, 0).unwrap();
    assert!(tests.len() >= 5, "{}", problem.id);
    for test in &tests {
        assert!(matches!(
            oracle.validate(test.input.as_bytes(), Some(&test.group)).unwrap(),
            Validity::Valid
        ));
        assert_eq!(answer(&oracle, &test.input), test.answer);
    }
    assert_eq!(
        generate_again(&oracle, 0, &tests).unwrap().as_ref(),
        Some(&tests),
        "{}",
        problem.id
    );
    tests
}

#[test]
fn a_seed_gives_these_bytes() {
    let hashes = ["cow", "graphslide", "keys", "pots", "rewrite", "sokoban"].map(|id| {
        let tests = assert_valid_and_rightly_answered(&real_problem(id));
        format!(
            "{id}: {} tests, {}",
            tests.len(),
            hash_parts(tests.iter().flat_map(|test| [&test.input, &test.answer]))
        )
    });
    insta::assert_snapshot!(hashes.join("\n"));
}

#[test]
#[ignore = "slow"]
fn every_problem_gets_valid_tests() {
    for problem in real_problems() {
        assert_valid_and_rightly_answered(&problem);
    }
}

#[test]
fn threads_memory_and_method_change_no_byte_and_the_seed_does() {
    let problem = real_problem_with(
        "editing",
        "[[tests.group]]\nname = 'g'\nfiles = 6\nbounds = { n = '2..6' }",
    );
    let tests = |threads, options, seed| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| generate(&oracle_with(&problem, options), seed).unwrap().0)
    };
    let first = tests(1, Options::default(), 0);
    assert_eq!(
        tests(3, Options { method: Method::Table, max_memory: 64 << 20, ..Options::default() }, 0),
        first
    );
    assert_ne!(tests(1, Options::default(), 1), first);
}

#[test]
fn a_target_that_is_a_field_is_filled_at_the_depth_of_its_group() {
    // Hardly any target that is drawn at random can be reached.
    let rules = "start, target = a, b\ndef moves(x):\n    if x < 10**8:\n        yield 'twice', 2 * x\n        yield 'digit', 10 * x + 1";
    let tables = "fields = { a = '1..1000', b = '1..10**9' }\noutput.unreachable = '-1'\n\
                  [[tests.group]]\nname = 'all'\n\
                  [[tests.group]]\nname = 'deep'\ndepth = [12, 14]\nfiles = 10\n\
                  [[tests.group]]\nname = 'none'\nunreachable = 1.0\nfiles = 5";
    let tests = assert_valid_and_rightly_answered(&problem(tables, rules));
    let all: Vec<_> = distances_in(&tests, "all").collect();
    let unsolvable = all.iter().filter(|&&distance| distance < 0).count();
    assert!(
        unsolvable > 0
            && 3 * unsolvable < all.len()
            && all.contains(&0)
            && all.iter().any(|&distance| distance > 20),
        "{all:?}"
    );
    assert_eq!(
        distances_in(&tests, "deep").filter(|distance| (12..=14).contains(distance)).count(),
        10
    );
    assert_eq!(distances_in(&tests, "none").collect::<Vec<_>>(), [-1; 5]);
}

#[test]
fn a_case_beyond_the_budget_is_left_out_and_that_is_said() {
    let rules = "start = ''\ndef moves(word):\n    for letter in 'abcdefgh':\n        yield letter, word + letter\n\
                 def goal(word):\n    return len(word) == n";
    let tables = "fields.n = '1..30'\n[[tests.group]]\nname = 'g'\nfiles = 2";
    let (tests, coverage) = generate(&oracle(&problem(tables, rules)), 0).unwrap();
    assert!(distances_in(&tests, "g").all(|distance| distance < 9) && !tests.is_empty());
    assert!(
        coverage
            .caveats
            .iter()
            .any(|caveat| caveat.contains("could not be finished within the budget")),
        "{:?}",
        coverage.caveats
    );
}

#[test]
fn a_group_that_can_have_no_case_is_an_error_at_the_cause() {
    let line = "start, target = 0, n\ndef moves(x):\n    if x < 5:\n        yield 'on', x + 1";
    let error = |tables: &str, rules: &str| {
        generate(&oracle(&problem(tables, rules)), 0).unwrap_err().to_string()
    };
    let too_deep =
        error("fields.n = '0..5'\n[[tests.group]]\nname = 'g'\ndepth = [7, 9]\nfiles = 1", line);
    assert!(
        too_deep.contains("problem.toml:6") && too_deep.contains("group `g` has no usable case"),
        "{too_deep}"
    );
    let refused = error("fields.n = '0..5'", &format!("k = n * n\nassert k == 7\n{line}"));
    assert!(
        refused.contains("rules.py:2")
            && refused.contains("nothing that was drawn passes this assert"),
        "{refused}"
    );
}

#[test]
fn few_cases_need_no_move_and_a_group_in_which_most_are_alike_is_named() {
    let (tests, _) = generate(&oracle(&real_problem("rewrite")), 0).unwrap();
    let trivial = tests.iter().filter(|test| test.answer == "0\n").count();
    assert!(trivial > 0 && 3 * trivial < tests.len(), "{trivial} of {}", tests.len());

    let one_step =
        problem("fields.n = '1..999'", "start, target = n, 0\ndef moves(x):\n    yield 'leap', 0");
    let (_, coverage) = generate(&oracle(&one_step), 0).unwrap();
    assert!(
        coverage.caveats.iter().any(|caveat| caveat.contains("have the distance 1")),
        "{:?}",
        coverage.caveats
    );
}
