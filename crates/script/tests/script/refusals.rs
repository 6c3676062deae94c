//! What lies outside the subset is refused with its place, and evaluation is bounded.

use fewest_script::{EvalError, Expression};

use crate::variables::{scope, values};

#[test]
fn each_refusal_points_at_its_cause() {
    let conditions = [
        "k > 1",
        "n / 2 > 1",
        "n = 1",
        "n > 0 && m > 0",
        "2n > 1",
        "n ≤ 5",
        "n > 1e9",
        "2**63 > n",
        "a > 0",
        "a == [1]",
        "s + n",
        "n is m",
        "(x > 0 for x in a)",
        "[x for x in set(a)]",
        "q[0][n]",
        "n(m)",
        "lenn(a)",
        "open('f')",
        "s.format(n)",
        "__import__('os')",
        "a.__class__",
        "lambda: 1",
        "None",
        "(k := 1)",
        "f'{n:.2f}'",
        "[1].pop() > 0",
        "sorted(a, cmp=1)",
        "sum([[n], [m]]) > 0",
        "sum([[n], [m]], ())",
        "sum([[n], [m]], [1])",
        "",
    ];
    let refusal = |text: &str| {
        let fault = Expression::condition(text, &scope()).expect_err(text);
        let help = fault.help.map(|help| format!("\n  help: {help}")).unwrap_or_default();
        format!("{text}\n  at `{}`: {}{help}\n", &text[fault.span], fault.message)
    };
    insta::assert_snapshot!(conditions.map(refusal).concat());
}

#[test]
fn long_and_deep_expressions_are_refused() {
    let message = |text: String| Expression::integer(&text, &scope()).unwrap_err().message;
    assert!(message("n+".repeat(1000) + "n").contains("at most 2000 characters"));
    for deep in ["-".repeat(1900) + "n", "abs(".repeat(300) + "n" + &")".repeat(300)] {
        assert!(message(deep).contains("nest"));
    }
}

#[test]
fn a_fault_at_run_time_has_its_cause() {
    let error = |text| Expression::integer(text, &scope()).unwrap().number(&values()).unwrap_err();
    assert_eq!(error("n ** 28"), EvalError::Overflow);
    assert_eq!(error("1 // (n - 5)"), EvalError::DivisionByZero);
    assert_eq!(error("a[n]"), EvalError::Missing);
    assert_eq!(error("n ** m"), EvalError::BadValue);
    assert_eq!(error("len(s * 10**12)"), EvalError::TooLong);
    assert_eq!(error("len(list(range(10**15)))"), EvalError::TooLong);
}
