//! Evaluation agrees with CPython, with the printed C++, and with the passes that only estimate.

use std::fs;
use std::ops::Range;
use std::process::Command;

use fewest_files::Fault;
use fewest_script::{EvalError, Expression, Extent, Interval, Scope, Value, cpp_runtime_for};

use crate::grammar::expression;
use crate::variables::{IN_CPP, IN_PYTHON, NAMES, scope, values};

/// Patterns whose values can be shown as text.
const SHOWN: [&str; 5] = ["$i", "$b", "$s", "','.join(str(x) for x in $l)", "$i"];
const FAULT: &str = "a fault";

/// What `read` makes of a random expression for each seed. One whose literals overflow is refused
/// at once, and is left out.
fn expressions(
    patterns: &[&str],
    seeds: Range<u64>,
    read: fn(&str, &Scope) -> Result<Expression, Fault>,
) -> Vec<Expression> {
    let mut expressions = Vec::new();
    for (seed, pattern) in seeds.zip(patterns.iter().cycle()) {
        let text = expression(pattern, seed);
        match read(&text, &scope()) {
            Ok(expression) => expressions.push(expression),
            Err(fault) => {
                assert!(!text[fault.span.clone()].contains(['n', 'm', 's']), "{text} {fault:?}")
            }
        }
    }
    expressions
}

fn outcome(expression: &Expression) -> String {
    expression.text(&values()).map_or_else(|_| FAULT.to_owned(), |text| format!("<{text}>"))
}

/// Checks that the `command` prints the outcome of each expression, given `source` as `name`.
fn assert_prints_outcomes(command: &str, name: &str, source: &str, expressions: &[Expression]) {
    let dir = tempfile::tempdir().unwrap();
    fs::write(dir.path().join(name), source).unwrap();
    let output = Command::new("sh").args(["-c", command]).current_dir(&dir).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let printed = String::from_utf8(output.stdout).unwrap();
    assert_eq!(printed.lines().count(), expressions.len());
    for (line, expression) in printed.lines().zip(expressions) {
        assert_eq!(outcome(expression), line, "{}", expression.source());
    }
    let faults = printed.lines().filter(|&line| line == FAULT).count();
    assert!((1..expressions.len() / 3).contains(&faults), "{faults} are faults");
}

fn assert_python_agrees(seeds: Range<u64>) {
    let mut expressions = expressions(&SHOWN, seeds, Expression::string);
    // Python's integers have no limit, and its ranges take no time to make.
    expressions.retain(|expression| {
        !matches!(expression.text(&values()), Err(EvalError::Overflow | EvalError::TooLong))
    });
    let sources: Vec<_> = expressions.iter().map(Expression::source).collect();
    let program = format!(
        "{IN_PYTHON}for source in {sources:?}:\n  try: print(f'<{{eval(source)}}>')\n  \
         except (LookupError, ValueError, ZeroDivisionError, RuntimeError, StopIteration, TypeError): \
         print({FAULT:?})\n"
    );
    assert_prints_outcomes("python3 all.py", "all.py", &program, &expressions);
}

fn assert_cpp_agrees(seeds: Range<u64>) {
    let mut expressions = expressions(&SHOWN, seeds, Expression::string);
    // The C++ has no limit on its work.
    expressions.retain(|expression| expression.text(&values()) != Err(EvalError::TooLong));
    let mut extents = vec![Extent::ANY; NAMES.len()];
    extents[0] = Extent::of_number(Interval::new(1, 9));
    let mut code = format!("{IN_CPP}int main() {{\n");
    for expression in &expressions {
        let text = expression.to_cpp(&NAMES.map(String::from), &extents);
        code += &format!(
            "try {{ [&] {{ printf(\"<%s>\\n\", string({text}).c_str()); }}(); }} \
             catch (const Fault&) {{ puts({FAULT:?}); }}\n"
        );
    }
    let program = format!("{}{code}}}\n", cpp_runtime_for(&code, ""));
    let command = "g++ -std=c++14 -D_GLIBCXX_ASSERTIONS -o all all.cpp && ./all";
    assert_prints_outcomes(command, "all.cpp", &program, &expressions);
}

#[test]
fn random_expressions_have_the_values_that_cpython_gives() {
    assert_python_agrees(0..6000);
}

#[test]
fn random_expressions_have_the_same_values_in_cpp() {
    assert_cpp_agrees(0..400);
}

#[test]
#[ignore = "slow"]
fn many_more_random_expressions_agree() {
    assert_python_agrees(6000..100_000);
    for first in (1000..7000).step_by(1000) {
        assert_cpp_agrees(first..first + 1000);
    }
}

#[test]
fn a_shortfall_is_zero_exactly_where_the_condition_holds() {
    for condition in expressions(&["$b"], 0..3000, Expression::condition) {
        let is_met = condition.shortfall(&values()).map(|shortfall| shortfall == 0);
        let holds = condition.holds(&values());
        assert_eq!(is_met.unwrap_or(false), holds.unwrap_or(false), "{}", condition.source());
    }
}

#[test]
fn a_shortfall_grows_with_the_distance_from_holding() {
    let shortfall = |text| Expression::condition(text, &scope()).unwrap().shortfall(&values());
    assert_eq!(shortfall("n <= 1"), Ok(4));
    assert_eq!(shortfall("sum(a) == 2 or n < m"), Ok(9));
    assert_eq!(shortfall("all(x > 1 for x in a)"), Ok(5));
}

#[test]
fn every_value_lies_in_its_interval() {
    let mut extents = vec![Extent::ANY; NAMES.len()];
    extents[0] = Extent::of_number(Interval::new(0, 6));
    extents[1] = Extent::of_number(Interval::new(-4, 3));
    let mut values = values();
    let mut bounded = 0;
    for integer in expressions(&["$i"], 0..2000, Expression::integer) {
        let interval = integer.interval(&extents);
        bounded += usize::from(interval.is_bounded());
        for (n, m) in (0..=6).flat_map(|n| [-4, -1, 0, 3].map(|m| (n, m))) {
            values[0] = Value::Int(n);
            values[1] = Value::Int(m);
            if let Ok(number) = integer.number(&values) {
                let is_inside = (interval.least..=interval.greatest).contains(&number);
                assert!(is_inside, "{} is {number} for {n} and {m}", integer.source());
            }
        }
    }
    assert!(bounded > 200, "{bounded}");
}

#[test]
fn the_start_of_a_sum_shifts_its_interval() {
    let mut extents = vec![Extent::ANY; NAMES.len()];
    let slot_of_a = NAMES.iter().position(|&name| name == "a").unwrap();
    extents[slot_of_a] = Extent::new(Interval::new(1, 9), Interval::new(2, 3));
    let interval = Expression::integer("sum(a, 100)", &scope()).unwrap().interval(&extents);
    assert_eq!((interval.least, interval.greatest), (102, 127));
}
