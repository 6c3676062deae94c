//! The mistakes that rules suggest, and what an audit says of them.

use fewest_problem::Problem;
use fewest_task::{Audit, Mutant, Oracle, Standing};

use crate::support::{
    answer, judge, oracle, problem, real_problem, real_problems, test_set, with_effort,
};

fn audit(problem: &Problem, inputs: &[&str]) -> Audit {
    let inputs: Vec<_> = inputs.iter().map(|input| input.to_string()).collect();
    oracle(problem).auditor().unwrap().audit(&test_set(&inputs)).unwrap()
}

fn named<'a>(audit: &'a Audit, words: &str) -> &'a Mutant {
    audit
        .mutants
        .iter()
        .find(|mutant| mutant.name.contains(words))
        .unwrap_or_else(|| panic!("no `{words}`"))
}

/// Holds every witness to the real validator and checker, which know nothing of how it was found.
/// It gives the number of outputs that the checker has rejected.
fn count_true_witnesses(problem: &Problem) -> usize {
    let (oracle, audit) = (oracle(problem), audit(problem, &[]));
    let mut rejected = 0;
    for mutant in &audit.mutants {
        assert_eq!(mutant.survives(), mutant.witness.is_some());
        let Some(witness) = &mutant.witness else { continue };
        let context = format!("{}, {}: {witness:?}", problem.id, mutant.name);
        oracle.validate(witness.input.as_bytes(), None).unwrap().require().unwrap();
        assert_eq!(answer(&oracle, &witness.input), witness.expected, "{context}");
        if !witness.got.is_empty() {
            assert!(!judge(&oracle, &witness.input, &witness.got).is_accepted(), "{context}");
            rejected += 1;
        }
    }
    rejected
}

#[test]
fn the_checker_rejects_what_a_mistake_prints_for_its_witness() {
    for id in ["pots", "plate"] {
        assert!(count_true_witnesses(&with_effort(real_problem(id), 0.3)) >= 2, "{id}");
    }
}

#[test]
#[ignore = "slow"]
fn that_holds_for_every_problem() {
    assert!(real_problems().iter().map(count_true_witnesses).sum::<usize>() > 300);
}

#[test]
fn a_sample_alone_lets_mistakes_through_and_each_gets_a_small_witness() {
    let audit = audit(&real_problem("keys"), &["3 5 2\n@.a..\n###.#\nb.A.B\n"]);
    let line = |mutant: &Mutant| format!("{:?}: {}", audit.standing(mutant), mutant.name);
    insta::assert_snapshot!(audit.mutants.iter().map(line).collect::<Vec<_>>().join("\n"));

    let witness = named(&audit, "ignores `keys`").witness.as_ref().unwrap();
    assert!(witness.input.len() <= "5 1 2\na\n@\nb\nA\nB\n".len(), "{}", witness.input);
    assert_eq!(witness.got, "-1\n");
    assert_eq!(named(&audit, "move `R`").caught_by, ["0"]);
    assert_eq!(audit.standing(named(&audit, "start is never")), Standing::NoDifferenceFound);
    assert!(!audit.exhaustive && audit.mutants.iter().all(|mutant| !mutant.equivalent));
}

#[test]
fn each_mistake_with_costs_is_caught_by_just_the_tests_that_show_it() {
    let rules = "start, target = 1, n\ndef moves(x):\n    for u, v, w in edges:\n        if u == x:\n            yield str(v), v, w";
    let tables = "input.case = \"{n} {m}\\n{edges}\"\noutput.unreachable = '-1'\n[fields]\nn = '1..5'\nm = '0..6'\n\
                  edges = { graph = 'n', edges = 'm', weight = '1..2 * 10**9', directed = true }";
    let tests = [
        "1 0\n",
        "2 0\n",
        "2 1\n1 2 1\n",
        "3 3\n1 3 5\n1 2 1\n2 3 1\n",
        "4 4\n1 3 5\n1 2 1\n2 3 1\n3 4 1\n",
        "3 2\n1 2 2000000000\n2 3 2000000000\n",
    ];
    let audit = audit(&problem(tables, rules), &tests);
    let caught_by = |words| named(&audit, words).caught_by.join(" ");
    assert_eq!(caught_by("start is never"), "0");
    assert_eq!(caught_by("no solution is mishandled"), "1");
    assert_eq!(caught_by("costs are ignored"), "3 4 5");
    assert_eq!(caught_by("fewest moves"), "3 4");
    assert_eq!(caught_by("closed when first seen"), "3 4");
    assert_eq!(caught_by("goal is first seen"), "3");
    assert_eq!(caught_by("overflows 32 bits"), "5");
}

#[test]
fn a_mistake_that_crashes_or_never_ends_is_caught() {
    let rules = "start, target = 1, n\nsteps = [2, 2, 2]\ndef moves(x):\n    if x < 20:\n        yield 'on', x + steps[x % 3]";
    let audit = audit(&problem("fields.n = '0..20'\noutput.unreachable = '-1'", rules), &["8\n"]);
    let consequence = |words| {
        assert!(named(&audit, words).caught, "{words}");
        named(&audit, words).consequence.clone().unwrap()
    };
    assert_eq!(consequence("`x < 20` is not checked"), "it does not end");
    assert_eq!(consequence("`x % 4`"), "it crashes: the index 3 is out of range for a length of 3");
}

#[test]
fn both_sides_of_a_limit_and_a_part_of_a_packed_state_are_tried() {
    let rules = "starts = [('', 0), ('a', 0)]\ndef moves(word, turned):\n    yield 'add', (word + 'a', turned)\n    yield 'turn', (word, 1)\n\
                 def goal(word, turned):\n    return len(word) == n and turned == 1";
    let tables = "fields.n = '0..9'\noutput = { max-distance = 5, unreachable = '-1' }";
    let audit = audit(&problem(tables, rules), &["0\n"]);
    let witness = |words| named(&audit, words).witness.as_ref().unwrap().input.as_str();
    assert_eq!([witness("one short of the limit"), witness("one past the limit")], ["5\n", "6\n"]);
    assert_eq!(witness("only the first start"), "1\n");
    assert!(named(&audit, "ignores `turned`").caught && named(&audit, "ignores `word`").survives());
}

#[test]
fn where_any_path_will_do_a_longer_one_is_no_mistake() {
    let rules = "start, target = n, 0\ndef moves(x):\n    yield '-', x - 1\n    yield '/', x // 2";
    let is_caught = |mode: &str| {
        let tables =
            format!("fields.n = '1..30'\noutput = {{ case = '{{moves}}', moves = '{mode}' }}");
        named(&audit(&problem(&tables, rules), &["16\n"]), "move `/`").caught
    };
    assert_eq!(["shortest", "any"].map(is_caught), [true, false]);
}

#[test]
fn a_test_that_is_not_valid_is_reported_under_its_own_name() {
    let problem = real_problem("pots");
    let error =
        oracle(&problem).auditor().unwrap().audit(&test_set(&["3 5 9\n".to_owned()])).unwrap_err();
    assert!(error.to_string().starts_with("0.in:1:5"), "{error}");
}

#[test]
fn mistakes_that_never_end_leave_a_small_budget_enough_for_the_others() {
    let rules = "start, target = (0, 0), (n, -1)\ndef moves(x, y):\n    if x < 6:\n        yield 'on', (x + 1, y)\n    \
                 if x > 0:\n        yield 'back', (x - 1, y)\n    if y < 1:\n        yield 'up', (x, y + 1)\n    \
                 if x == 5 and y == 1 and n != 3:\n        yield 'out', (n, -1)";
    let walk = with_effort(problem("fields.n = '0..6'\noutput.unreachable = '-1'", rules), 0.02);
    let audit = audit(&walk, &[]);
    for words in [
        "`x < 6` is not checked",
        "`y < 1` is not checked",
        "`n != 3` is not checked",
        "move `out`",
    ] {
        assert!(named(&audit, words).survives(), "{words}");
    }
}
