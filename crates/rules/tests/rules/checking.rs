//! Answers, and what is said of a wrong one.

use fewest_task::{Frame, Judgement, Oracle};

use crate::support::{answer, judge, oracle, problem, real_problem};

/// From `n` down to 0, by steps of 1 and 2. There is no way from 7.
const COUNTDOWN: &str = "
start, target = n, 0
def moves(x):
    if x >= 2:
        yield 'two', x - 2
    if x >= 1 and n != 7:
        yield 'one', x - 1
";

fn judge_countdown(output_keys: &str, input: &str, output: &str) -> Judgement {
    let tables = format!(
        "input.cases = 'count'\nfields.n = '0..9'\n[output]\nunreachable = 'no'\n{output_keys}"
    );
    judge(&oracle(&problem(&tables, COUNTDOWN)), input, output)
}

#[test]
fn any_shortest_path_is_right_and_each_flaw_is_named() {
    let keys = "case = '{distance}: {moves}'\nseparator = ' '\nmoves = 'shortest'";
    let message = |output| judge_countdown(keys, "2\n3\n7\n", output).message;
    for right in [
        "2: two one\nno\n",
        "2: one two\nno",
        " 2:  one   two \r\nno\r\n\r\n",
        "\n2: one two\n\n\nno",
    ] {
        assert_eq!(message(right), "", "{right:?}");
    }
    let wrong = [
        "",
        "2: two one\n",
        "2: two two\nno\n",
        "2: two\nno\n",
        "3: one one one\nno\n",
        "2: one one one\nno\n",
        "1: two one\nno\n",
        "2: twoone\nno\n",
        "2: two one no\n",
        "no\nno\n",
        "2: two one\n4: two two two one\n",
        "2: two one\nno\nno\n",
    ];
    insta::assert_snapshot!(
        wrong.map(|output| format!("{output:?}\n  {}", message(output))).join("\n")
    );
}

#[test]
fn a_longer_path_is_right_only_where_any_will_do() {
    let verdicts = ["any", "shortest", "first"].map(|mode| {
        let keys = format!("case = '{{moves}}'\nseparator = ','\nmoves = '{mode}'");
        ["one,one,one", "two,one", "one,two", "one,one"]
            .map(|output| judge_countdown(&keys, "1\n3\n", output).is_accepted())
    });
    assert_eq!(
        verdicts,
        [[true, true, true, false], [false, true, true, false], [false, false, true, false]]
    );
}

#[test]
fn a_path_that_runs_on_until_the_rules_fail_is_said_to_be_too_long() {
    let rules = "start, target = 1, n\ndef moves(x):\n    yield 'D', x * 2\n    yield 'M', x - 1";
    let tables = "fields.n = '3..9'\noutput = { case = '{moves}', moves = 'shortest' }";
    let judgement = judge(&oracle(&problem(tables, rules)), "3\n", &"D".repeat(70));
    assert!(judgement.message.contains("goes on after move 62"), "{}", judgement.message);
}

#[test]
fn a_shortest_path_that_is_not_the_first_is_said_to_be_so() {
    let judgement = judge_countdown("case = '{moves}'\nseparator = ','", "1\n3\n", "two,one");
    assert!(
        judgement.message.ends_with("a shortest one, but not the first in order"),
        "{}",
        judgement.message
    );
}

#[test]
fn a_wrong_distance_comes_with_its_case_alone_and_a_best_path() {
    let judgement = judge_countdown(
        "case = 'Case {case}: {distance + n}'",
        "3\n1\n4\n2\n",
        "Case 1: 2\nCase 2: 8\nCase 3: 3\n",
    );
    let example = judgement.counterexample.unwrap();
    assert_eq!(
        (example.case, &*example.input, &*example.expected),
        (Some((2, 3)), "1\n4\n", "Case 2: 6\n")
    );
    let frame = |label: &str, line: &str| Frame::of_lines(label.into(), vec![line.into()]);
    assert_eq!(
        example.proof.unwrap().frames,
        [frame("start", "x = 4"), frame("two", "x = 2"), frame("two", "x = 0")]
    );
}

#[test]
fn an_attempt_is_drawn_as_far_as_it_is_legal() {
    let judgement = judge(&oracle(&real_problem("labyrinth")), "1 4\nA..B\n", "YES\n3\nRUR\n");
    assert!(
        judgement.message.starts_with("move 2 is not legal: it is `U`"),
        "{}",
        judgement.message
    );
    let labels: Vec<_> =
        judgement.counterexample.unwrap().attempt.into_iter().map(|frame| frame.label).collect();
    assert_eq!(labels, ["start", "R"]);
}

#[test]
fn states_are_drawn_by_the_rules_if_they_can() {
    let explained = oracle(&real_problem("keys")).explain(b"1 3 1\n@aA\n").unwrap().remove(0);
    let rows: Vec<_> =
        explained.proof.frames.iter().map(|frame| frame.rows[0][0].as_str()).collect();
    assert_eq!(rows, ["*aA", "@*A"]);
}

#[test]
fn names_that_run_together_or_are_shared_are_right_in_any_reading() {
    let rules = "starts, target = [0, 100], n\ndef moves(x):\n    yield 'a', x + 1\n    yield 'aa', x + 5\n    yield 'a', x + 3";
    let oracle = oracle(&problem(
        "fields.n = '0..200'\n[output]\ncase = '{moves}'\nmoves = 'shortest'",
        rules,
    ));
    let is_right = |input, output| judge(&oracle, input, output).is_accepted();
    assert!(is_right("6", "aa") && is_right("6", "aaa") && is_right("108", "aaa"));
    assert!(!is_right("6", "a") && !is_right("6", "aaaa"));
}

#[test]
fn with_a_move_on_each_line_no_moves_need_no_line() {
    let keys = "case = \"{distance}\\n{moves}\"\nseparator = \"\\n\"\nmoves = 'shortest'";
    for output in ["0\n1\none\n", "0\n\n1\none\n"] {
        assert!(judge_countdown(keys, "2\n0\n1\n", output).is_accepted(), "{output:?}");
    }
}

#[test]
fn an_answer_may_show_the_last_state_and_a_cap_makes_a_case_unreachable() {
    let rules = "start = (n, 0)\ndef moves(x, steps):\n    yield 'h', (x // 2, steps + 1), 3\ndef goal(x, steps):\n    return x < 2";
    let tables = "input.cases = 'until-eof'\nfields.n = '0..99'\n[output]\ncase = '{distance} {x} {moves or \"-\"}'\n\
                  unreachable = '#{case} of {n}'\nmax-distance = 6\nbetween = \"\\n\"";
    assert_eq!(
        answer(&oracle(&problem(tables, rules)), "0\n7\n8\n"),
        "0 0 -\n\n6 1 hh\n\n#3 of 8\n"
    );
}

#[test]
fn any_path_can_be_asked_for_with_its_own_length() {
    let keys = "case = \"{length}\\n{moves}\"\nseparator = \"\\n\"\nmoves = 'any'";
    let message = |output| judge_countdown(keys, "2\n3\n1\n", output).message;
    assert_eq!(message("3\none\none\none\n1\none\n"), "");
    assert_eq!(message("2\ntwo\none\n1\none\n"), "");
    assert_eq!(
        message("2\none\none\none\n1\none\n"),
        "the path has 3 moves, but the answer says 2"
    );
    assert_ne!(message("02\ntwo\none\n1\none\n"), "");
}

#[test]
fn a_fault_in_draw_costs_a_student_nothing_and_is_shown_to_the_setter() {
    let oracle = oracle(&problem(
        "fields.n = '0..6'",
        &format!("{COUNTDOWN}def draw(x):\n    return 'ab'[x]"),
    ));
    let proof = judge(&oracle, "3", "9").counterexample.unwrap().proof.unwrap();
    assert_eq!(
        proof.frames.iter().map(|frame| frame.rows[0][0].as_str()).collect::<Vec<_>>(),
        ["x = 3", "b", "a"]
    );
    assert!(oracle.try_promises().unwrap_err().to_string().contains("rules.py:9"));
}

#[test]
fn an_illegal_first_move_on_a_line_of_its_own_is_named() {
    let keys = "case = \"{length}\\n{moves}\"\nseparator = ' '\nmoves = 'shortest'";
    let message = judge_countdown(keys, "1\n1\n", "1\ntwo\n").message;
    assert!(message.contains("two") && message.contains("move 1"), "{message}");
}
