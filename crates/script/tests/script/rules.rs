//! What a rules file may not be, and what may not happen while it runs.

use fewest_script::{FaultKind, Rules};
use fewest_search::general::Costs;

use crate::running::{checked, run};
use crate::variables::scope;

const FRAME: &str = "start = 0\ntarget = 1\ndef moves(x):\n    yield 'on', x + 1\n";

/// A file in which `moves` begins with these lines.
fn in_moves(lines: &str) -> String {
    FRAME.replace("    yield", &format!("    {}\n    yield", lines.replace('\n', "\n    ")))
}

fn at_top(lines: &str) -> String {
    format!("{lines}\n{FRAME}")
}

#[test]
fn each_refusal_names_the_place_the_cause_and_what_to_write() {
    let at_the_top = [
        "import os",
        "assert (n > 1, 'small')",
        "from collections import deque",
        "class A: pass",
        "k = None",
        "k = 1e9",
        "k = n / 2",
        "print(n)",
        "k = float('inf')",
        "open('f')",
        "eval('1')",
        "k = n.__class__",
        "if __name__ == 'x': pass",
        "k = n ** 0.5",
        "k = '{}'.format(n)",
        "k = {*a, 1}",
        "k = dict(**{})",
        "if n > 1 && s == '#': pass",
        "for k in set(a): pass",
        "for k in n: pass",
        "k = (x for x in a)",
        "k = 1\nif n: k = 'a'\nj = k",
        "k = [1]\nk.append('a')",
        "k = []\nk.append(k)",
        "s[0] = 'a'",
        "a.append(1)",
        "k = [].sort()",
        "k = {1: 2}.get(1)",
        "k = {[1]: 2}",
        "k = helper()\ndef helper(): return 1",
        "def f(): pass\nk = f()",
        "def f(x): return x\nk = f()",
        "def f(x=[]): return x\nk = f()",
        "def f(): pass\nf = 1",
        "def f(*rest): pass",
        "k = lambda: 1",
        "k = true",
        "k = strat",
        "break",
        "return 1",
        "yield 1",
        "if n = 1: pass",
        "if n > 1 && m: pass",
        "if n\n    pass",
        "k = (1，2)",
        "k = '墙'",
        "k: Foo = 1",
        "k = str(n > 0 or 2)",
        "k = '%d' % n",
        "k = a[1, 2]",
        "k = list(zip(a, (x for x in a)))",
        "k = list(map(max, a, a))",
        "starts = [0]",
        "def goal(x): return True",
        "def estimate(x, y): return 0",
        "def draw(x): return [[1]]",
        "try: pass\nexcept: pass",
        "k = [x for y in a if x for x in a]",
    ];
    let in_function = [
        "yield x",
        "yield 1, x",
        "return 'a', x",
        "return x = 1",
        "yield 'a', [x]",
        "yield 'a', 'b'",
        "yield 'a', x, -1",
        "yield 'a', x, 'b'",
        "global n",
        "n += 1",
        "k = distance",
        "return 1",
        "k = yield 1",
        "def g():\n    yield k\nk = 0\nfor k in g(): pass",
    ];
    let whole_files = [
        "",
        "def moves(x): pass",
        "start = 0\ndef moves(x): pass",
        "start = target = 0\ndef moves(): pass",
        "start = target = 0\ndef moves(x): return 'a', x",
        "start = 0\ngoal = 1\ndef moves(x): pass",
        "start = [(0, 0)]\ntarget = (1, 1)\ndef moves(r, c): pass",
        "starts = (0, 0)\ntarget = (1, 1)\ndef moves(r, c): pass",
        "start = (0, 0)\ndef moves(r, c, distance): pass\ndef goal(r, c): return True",
    ];
    let texts = at_the_top
        .map(at_top)
        .into_iter()
        .chain(in_function.map(in_moves))
        .chain(whole_files.map(String::from));
    let cases = at_the_top.iter().chain(&in_function).chain(&whole_files);
    let refusal = |(text, case): (String, &&str)| {
        let fault = Rules::check(&text, &scope()).expect_err(&text);
        let help = fault.help.map(|help| format!("\n  help: {help}")).unwrap_or_default();
        format!(
            "{}\n  at {:?}: {}{help}\n",
            case.replace('\n', " ⏎ "),
            &text[fault.span],
            fault.message
        )
    };
    insta::assert_snapshot!(texts.zip(cases).map(refusal).collect::<String>());
}

#[test]
fn a_generator_of_starts_is_refused_only_if_what_it_reads_changes_later() {
    let refusal = |top: &str| {
        let text = format!("{top}\n{}", FRAME.replace("start = 0\n", ""));
        Rules::check(&text, &scope()).err().map(|fault| fault.message)
    };
    for (top, changed) in [
        ("k = 0\nstarts = (i + k for i in a)\nk = 2", "`k`"),
        ("k = 0\ndef f():\n    yield k\nstarts = f()\nfor k in a: pass", "`k`"),
        ("for k in a:\n    if k: starts = (k for i in a)", "`k`"),
        ("k = [0]\nstarts = (i for i in k)\nk.append(1)", "a container"),
    ] {
        assert!(refusal(top).is_some_and(|message| message.contains(changed)), "{top}");
    }
    for top in [
        "k = [0]\nk.append(1)\nstarts = (i for i in k)\nfor i in k: pass",
        "starts = (i + n for i in a)\nk = []\nk.append(1)",
        "if n:\n    k = 1\n    starts = (k for i in a)\nelse:\n    k = 2\n    starts = (k,)",
    ] {
        assert_eq!(refusal(top), None, "{top}");
    }
}

#[test]
fn what_is_too_large_or_too_deep_is_refused() {
    let nested_blocks: String =
        (0..100).map(|depth| format!("{}if n:\n", " ".repeat(depth))).collect();
    let doubling: String =
        (0..40).map(|step| format!("k{} = (k{step}, [k{step}], '')\n", step + 1)).collect();
    let calls: String = (0..40)
        .map(|step| format!("def f{}(k): return f{step}(k) + f{step}(k)\n", step + 1))
        .collect();
    for (text, cause) in [
        (format!("k = {}", "(".repeat(60_000)), "nested"),
        (format!("k = {}n", "-".repeat(60_000)), "nested"),
        (format!("k = n{}", "+n".repeat(30_000)), "nested"),
        (format!("k = a{}", "[0]".repeat(20_000)), "nested"),
        (format!("k = {}0", "lambda:".repeat(9000)), "nested"),
        (format!("{nested_blocks}{}pass", " ".repeat(100)), "nested"),
        (format!("k = {}", "9".repeat(60_000)), "64 bits"),
        ("k = 9**9**9**9".to_owned(), "64 bits"),
        (format!("k = '{}'", "a".repeat(70_000)), "64 KiB"),
        (format!("k0 = 0\n{doubling}"), "too many different parts"),
        (format!("def f0(k): return len(k)\n{calls}j = f40([1])"), "too long to work out"),
    ] {
        let message = Rules::check(&at_top(&text), &scope()).unwrap_err().message;
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_long_table_is_accepted() {
    let table: Vec<_> = (0..3000).map(|number| format!("({number}, 'a')")).collect();
    let text =
        in_moves(&format!("table = ({})\nyield table[-1][1], table[-1][0]", table.join(",")));
    assert_eq!(run(&checked(&text)).unwrap(), ["a>2999", "on>1"]);
}

#[test]
fn a_fault_at_run_time_has_its_place_and_its_kind() {
    use FaultKind::*;
    let shared = "k = [0] * 300\nj = [k] * 300\ni = [j] * 300\nh = [i] * 300\n";
    for (text, kind, place) in [
        (in_moves("k = a[n]"), Index, "a[n]"),
        (in_moves("k = n ** 28"), Overflow, "n ** 28"),
        (
            in_moves("k = (n - 5 - 2**62 - 2**62) // (m + 2)"),
            Overflow,
            "(n - 5 - 2**62 - 2**62) // (m + 2)",
        ),
        (in_moves("while n: pass"), Endless, "n"),
        (in_moves("for k in range(10**18): x ^= k"), Endless, "range(10**18)"),
        (in_moves("def f(k): return f(k + 1) + 1\nf(0)"), Endless, "f"),
        (in_moves("def f():\n    yield from f()\nk = list(f())"), Endless, "f"),
        (in_moves(&format!("{shared}x = int(h == h[:])")), Endless, "h == h[:]"),
        (in_moves(&format!("{shared}x = len(str(h))")), Memory, "str(h)"),
        (in_moves("k = s * 10**17"), Memory, "s * 10**17"),
        (in_moves("k = [0] * 2**62"), Memory, "[0] * 2**62"),
        (in_moves("k = s.zfill(2**62)"), Memory, "s"),
        (in_moves("k = list(range(10**18))"), Memory, "range(10**18)"),
        (in_moves("while True: yield 'again', x"), Memory, "x"),
        (at_top("k = [1]\nfor j in k: k.append(j)"), Memory, "k.append(j)"),
        (in_moves("yield 'back', x, m"), Forbidden, "m"),
        (format!("k = [[1]]\n{}", in_moves("j = k[0]\nj.append(1)")), Forbidden, "j.append(1)"),
        (format!("k = {{1: 1}}\n{}", in_moves("k[1] += 1")), Forbidden, "k[1]"),
        (in_moves("def f():\n    if m > 0: return 1\nx = f()"), Forbidden, "f"),
    ] {
        let fault = run(&checked(&text)).expect_err(&text);
        assert_eq!((fault.kind, &text[fault.fault.span]), (kind, place), "{text}");
    }
}

#[test]
fn an_assert_has_its_message_in_any_language() {
    let fault = run(&checked(&at_top("assert n < 5, f'{n} 太大'"))).unwrap_err();
    assert_eq!((fault.kind, fault.fault.message.as_str()), (FaultKind::Assertion, "5 太大"));
}

#[test]
fn asserts_over_the_inputs_become_conditions() {
    let lines = "KINDS = 1, 2\nassert all(a.count(k) < n for k in KINDS)\ndef f(): return 1\nassert f()\nm += 1\nassert m";
    assert_eq!(checked(&at_top(lines)).conditions(), ["all(a.count(k) < n for k in (1, 2))"]);
}

#[test]
fn the_top_level_needs_no_memory_for_what_it_only_looks_at() {
    let lines = "k, text = 0, ''\nfor i in range(10**6):\n    text += 'a'\nfor i in range(10**6):\n    if s + str(i) in q[0][1]: k += 1";
    assert_eq!(run(&checked(&at_top(lines))).unwrap(), ["on>1"]);
}

#[test]
fn the_text_shows_what_moves_cost_and_which_inputs_are_states() {
    let costs = |lines| checked(&in_moves(lines)).costs();
    assert_eq!(costs("yield '', x, 1"), Costs::Unit);
    assert_eq!(costs("yield '', x, 0 if n else 1\nyield '', x, n > m"), Costs::ZeroOrOne);
    assert_eq!([costs("yield '', x, 2"), costs("yield '', x, n")], [Costs::Any; 2]);

    let inputs = |lines: &str| {
        let rules = checked(&format!("{lines}\ndef moves(x): yield '', x"));
        (rules.start_input(), rules.target_input())
    };
    assert_eq!(inputs("start = m\ntarget = n"), (Some(1), Some(0)));
    assert_eq!(inputs("start, target = n + 0, 1"), (None, None));
    assert_eq!(inputs("start = m\nif n: start = 0\nn = 2 * n\ntarget = n"), (None, None));
}
