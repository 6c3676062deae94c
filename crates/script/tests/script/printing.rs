//! Expressions as mathematics and as polynomials.

use fewest_script::{Expression, Polynomial};

use crate::variables::scope;

#[test]
fn mathematics_keeps_the_meaning_or_is_left_out() {
    for (text, expected) in [
        ("200000", Some(r"2 \times 10^{5}")),
        ("-10**9", Some("-10^{9}")),
        ("(-2)**n", Some("(-2)^{n}")),
        ("n - (m - 1)", Some("n - (m - 1)")),
        ("(n + 1) // (2 * m)", Some(r"\lfloor (n + 1) / (2 \times m) \rfloor")),
        ("n % 2 == 0 or n in (1, 3)", Some(r"n \bmod 2 = 0 \lor n \in \lbrace 1, 3 \rbrace")),
        ("sum(a) <= len(s)", Some(r"\sum a \le \lvert s \rvert")),
        // A statement counts from 1, and Python from 0.
        ("a[0] > q[n - 1][0]", Some("a_{1} > q_{n,1}")),
        (
            "all(a[i] != a[i + 1] for i in range(n - 1))",
            Some(r"\forall\, 0 \le i < n - 1:\ a_{i+1} \ne a_{i+2}"),
        ),
        ("n > 1 or any(x > n for x, y in q)", Some(r"n > 1 \lor (\exists\, (x, y) \in q:\ x > n)")),
        ("sum(x + 1 for x in a) < 9", Some(r"\sum_{x \in a} (x + 1) < 9")),
        ("a[-1] > 0", None),
        ("all(x > 1 for x in a if x)", None),
        ("s != '$'", None),
    ] {
        let mathematics = Expression::condition(text, &scope()).unwrap().to_mathematics();
        assert_eq!(mathematics.as_deref(), expected, "{text}");
    }
}

#[test]
fn only_sums_differences_and_products_are_polynomials() {
    let polynomial = |text| Expression::integer(text, &scope()).unwrap().to_polynomial();
    let sides = Box::new([Polynomial::Variable(1), Polynomial::Number(8)]);
    assert_eq!(polynomial("m - 2**3"), Some(Polynomial::Difference(sides)));
    assert_eq!([polynomial("n // 2"), polynomial("len(a)")], [None, None]);
}
