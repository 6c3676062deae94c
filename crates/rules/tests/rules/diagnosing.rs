//! Naming the mistake behind a solution's answers.

use fewest_problem::Problem;
use fewest_task::{Contents, Observation, Oracle};

use crate::support::{judge, oracle, problem};

const HALVING: &str = "start, target = n, 0\ndef moves(x):\n    yield '-', x - 1\n    if x % 2 == 0:\n        yield '/', x // 2";
const DOWN_OR_RIGHT: &str = "start, target = (0, 0), (n, n)\ndef moves(r, c):\n    yield 'D', (r + 1, c)\n    yield 'R', (r, c + 1)";

/// What is said of a solution that prints each output for its input.
fn diagnose(problem: &Problem, runs: &[(&str, &str)]) -> Option<String> {
    let oracle = oracle(problem);
    let inputs: Vec<_> =
        runs.iter().map(|(input, _)| Contents::Bytes(input.as_bytes().into())).collect();
    let observations = runs.iter().zip(&inputs).map(|((input, output), contents)| {
        match judge(&oracle, input, output).is_accepted() {
            true => Observation::right(contents),
            false => Observation::wrong(contents, output),
        }
    });
    oracle.diagnoser().unwrap().diagnose(&observations.collect::<Vec<_>>())
}

#[test]
fn a_mistake_is_named_only_if_it_gives_every_answer() {
    let halving = problem("fields.n = '0..99'", HALVING);
    let runs = [("3", "3"), ("8", "8"), ("2", "2"), ("50", "50")];
    assert_eq!(
        diagnose(&halving, &runs).unwrap(),
        "On every case, your answers are those of a solution that leaves out the move `/`."
    );
    assert_eq!(diagnose(&halving, &[&runs[..], &[("64", "7")]].concat()), None);
    assert_eq!(diagnose(&halving, &[&runs[..], &[("1", "9")]].concat()), None);
    assert_eq!(diagnose(&halving, &runs[..2]), None);
}

#[test]
fn the_cases_of_one_file_are_compared_one_by_one() {
    let tables = "fields.n = '0..99'\ninput = { cases = 'count', max-cases = 9 }\n\
                  output = { case = \"Case {case}:\\n{distance}\", between = \"\\n\" }";
    let with_answers = |answers: [u32; 4], more: &str| {
        let texts: Vec<_> = (1..)
            .zip(answers)
            .map(|(number, answer)| format!("Case {number}:\r\n{answer}\r\n"))
            .collect();
        diagnose(&problem(tables, HALVING), &[("4\n0\n4\n7\n64\n", &(texts.join("\r\n") + more))])
    };
    assert!(with_answers([0, 4, 7, 64], "").unwrap().contains("leaves out the move `/`"));
    assert_eq!(with_answers([0, 4, 7, 64], "more"), None);
    assert!(
        with_answers([9, 3, 5, 7], "").unwrap().contains("exactly where the answer needs no move")
    );
    assert!(
        with_answers([0, 3, 99, 99], "")
            .unwrap()
            .contains("right up to a distance of 3 and wrong beyond")
    );
}

#[test]
fn any_path_that_is_best_under_the_wrong_rules_fits_them() {
    let rules = "start, target = (0, 0), (n, n)\ndef moves(r, c):\n    yield 'R', (r, c + 1)\n    yield 'D', (r + 1, c)\n    yield 'X', (r + 1, c + 1)";
    let diagonal =
        problem("fields.n = '1..9'\noutput = { case = '{moves}', moves = 'shortest' }", rules);
    let named = diagnose(&diagonal, &[("1", "DR"), ("2", "RDDR"), ("3", "DDDRRR")]).unwrap();
    assert!(named.contains("leaves out the move `X`"), "{named}");
    assert_eq!(diagnose(&diagonal, &[("1", "DR"), ("2", "RDDR"), ("3", "XDDRR")]), None);
}

#[test]
fn an_overflow_and_a_wrong_word_for_no_solution_are_told_by_where_they_are() {
    let rules =
        "start, target = 0, n\ndef moves(x):\n    if x < 5:\n        yield 'on', x + 1, 10**9";
    let costly = problem("fields.n = '0..9'\noutput.unreachable = '-1'", rules);
    let said = |three: &str, nine: &str| {
        diagnose(&costly, &[("2", "2000000000"), ("3", three), ("9", nine)])
    };
    assert!(said("-1294967296", "-1").unwrap().contains("does not fit in 32 bits"));
    assert!(said("3000000000", "NO").unwrap().contains("exactly where there is no solution"));
    assert_eq!(said("-1294967296", "NO"), None);
    // Many mistakes never find the goal, and none of them is a likely cause of this.
    assert_eq!(diagnose(&costly, &[("1", "-1"), ("2", "-1"), ("3", "-1"), ("9", "-1")]), None);
}

#[test]
fn a_cheapest_path_that_is_not_the_first_is_not_blamed_on_another_mistake() {
    let square =
        problem("fields.n = '1..9'\noutput = { case = '{moves}', moves = 'first' }", DOWN_OR_RIGHT);
    let named = diagnose(&square, &[("1", "RD"), ("2", "RRDD"), ("3", "RRRDDD")]).unwrap();
    assert!(named.contains("a cheapest path, but not the first"), "{named}");
}

#[test]
fn a_mistake_that_depends_on_ties_may_differ_on_a_few_tests_and_that_is_said() {
    let square = problem(
        "fields.n = '1..20'\noutput = { case = '{moves}', moves = 'first' }",
        DOWN_OR_RIGHT,
    );
    let with_odd_ones = |odd: usize| {
        let output =
            |n: usize| if n > 12 - odd { "RD".repeat(n) } else { "R".repeat(n) + &"D".repeat(n) };
        let runs: Vec<_> = (1..=12).map(|n| (n.to_string(), output(n))).collect();
        let runs: Vec<_> = runs.iter().map(|(input, output)| (&input[..], &output[..])).collect();
        diagnose(&square, &runs)
    };
    assert!(with_odd_ones(1).unwrap().starts_with("On 11 of the 12 tests, your answers"));
    assert_eq!(with_odd_ones(2), None);
}
