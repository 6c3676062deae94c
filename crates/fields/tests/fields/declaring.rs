//! Declarations that are refused, and the place that each fault points at.

use crate::support::{try_draw, try_formats};

const LIST: &str = "[fields]\nn = '1..100'\na = { list = 'n', of = '1..10**9' }\n";

/// Checks that declaring or drawing fails with a fault that points at `place` and says `cause`.
#[track_caller]
fn assert_refused(definition: &str, place: &str, cause: &str) {
    let drawn = try_formats(definition).and_then(|[_, group]| try_draw(&group, 0));
    let fault = drawn.map(drop).expect_err("it was accepted");
    assert_eq!(&definition[fault.span.clone()], place, "{fault:?}");
    assert!(format!("{fault:?}").contains(cause), "{fault:?}");
}

#[track_caller]
fn assert_field_refused(fields: &str, place: &str, cause: &str) {
    assert_refused(&format!("[fields]\n{fields}"), place, cause);
}

#[test]
fn a_field_cannot_be_used_before_it_is_read() {
    assert_refused(&format!("case = \"{{a}}\\n{{n}}\"\n{LIST}"), "n", "used before it is read");
    assert_field_refused("n = '1..n + 1'", "n", "used before it is read");
    assert_field_refused("q = ['l..9', 'l: 1..9']", "l", "not known here");
    assert_field_refused("q = ['l: 1..9']\nr = 'l..9'", "l", "`l`");
    assert_field_refused(
        "t = { shuffle = 's' }\ns = { word = 1, chars = 'a' }",
        "s",
        "no field `s`",
    );
}

#[test]
fn an_empty_range_is_pointed_at() {
    assert_field_refused("n = '9..1'", "9..1", "this range is empty");
    assert_field_refused("n = '1..9'\nk = 'n + 1..n'", "n + 1..n", "this range is empty");
    assert_field_refused("x = { real = '0.5..0.2', digits = 1 }", "0.5..0.2", "empty");
    assert_field_refused("s = { word = '3..2', chars = 'a' }", "3..2", "empty");
}

#[test]
fn habits_from_statements_get_advice() {
    assert_field_refused("n = '1..2 * 10^5'", "2 * 10^5", "10**5");
    assert_field_refused("n = '1..1e9'", "1e9", "1000000000");
    assert_field_refused("n = '1-100'", "1-100", "1..100");
    assert_field_refused("n = '1..=9'", "1..=9", "includes both");
    assert_field_refused("n = '1..９'", "９", "full-width");
    assert_field_refused("s = { word = 1, chars = 'A-z' }", "A-z", "a-zA-Z");
    assert_field_refused("a = { list = 1, of = 1, unique = true }", "unique", "`distinct`");
}

#[test]
fn a_text_that_could_be_read_in_two_ways_is_refused() {
    let two_ways = "two ways";
    assert_refused("case = '{n}{m}'\n[fields]\nn = '1..10'\nm = 1", "{n}{m}", two_ways);
    assert_refused("case = '{n}0'\n[fields]\nn = '1..10'", "{n}0", two_ways);
    let open = "{ list = '1..5', of = 1 }";
    assert_refused(
        &format!("case = '{{a}} {{b}}'\n[fields]\na = {open}\nb = 1"),
        "{a} {b}",
        two_ways,
    );
    assert_field_refused(&format!("q = [{open}, 1]"), &format!("[{open}, 1]"), two_ways);
    let lines = "{ lines = '1..5', of = 1 }";
    assert_field_refused(&format!("a = {lines}\nb = 1"), lines, two_ways);
    assert_refused(&format!("cases = 'count'\n[fields]\na = {lines}"), lines, two_ways);
    assert_refused("cases = '0'\n[fields]\nn = '0..9'", "'0'", two_ways);
    assert_field_refused("q = { either = [['a', 1], [\"a\", 2]] }", "\"a\"", two_ways);
}

#[test]
fn fixed_widths_and_conditions_leave_one_reading() {
    for definition in [
        "case = '{a}{b}{c}'\n[fields]\na = '10..99'\nb = { word = 1, chars = 'a-h' }\nc = '1..10'",
        "cases = '0 0'\ncase = '{n} {m}'\nrequire = ['n or m']\n[fields]\nn = '0..9'\nm = '0..9'",
    ] {
        try_formats(definition).unwrap();
    }
}

#[test]
fn a_group_with_no_valid_case_names_what_rules_it_out() {
    let lacks = "group `g` has no valid case";
    let with_group = |keys: &str| format!("{LIST}[group]\n{keys}");
    assert_refused(&with_group("bounds = { n = '101..200' }"), "101..200", lacks);
    assert_refused(&with_group("require = ['n > 1 and sum(a) < n']"), "sum(a) < n", lacks);
    let few_values = "bounds = { n = '4..9', a = { of = '1..3', distinct = true } }";
    assert_refused(&with_group(few_values), "{ list = 'n', of = '1..10**9' }", "too few values");
    assert_field_refused(
        "g = { graph = 3, edges = 4 }",
        "{ graph = 3, edges = 4 }",
        "no such graph",
    );
    assert_field_refused("s = { word = 1, marks = 'AB' }", "'AB'", "the marks do not fit");
}

#[test]
fn an_expression_that_fails_on_allowed_values_is_an_error() {
    let wide = "[fields]\na = '1..10**10'\n";
    assert_refused(&format!("{wide}b = '1..a * a'"), "a * a", "overflows 64 bits");
    assert_refused(&format!("require = ['a * a >= 6']\n{wide}"), "a * a >= 6", "overflows 64 bits");
    let list = "require = ['sum(a) > 0']\n[fields]\na = { list = 99, of = '0..10**18' }";
    assert_refused(list, "sum(a) > 0", "overflows 64 bits");
    assert_refused(
        &format!("require = ['a[n] > 0']\n{LIST}"),
        "a[n] > 0",
        "an item that is not there",
    );
}

#[test]
fn a_group_cannot_widen_a_field() {
    let narrowed = |field: &str, bound: &str| {
        format!("[fields]\nx = {field}\n[group]\nbounds = {{ {bound} }}")
    };
    assert_refused(&narrowed("1", "y = 1"), "y", "there is no field `y`");
    assert_refused(
        &narrowed("{ word = 1, chars = 'ab' }", "x = { chars = 'c' }"),
        "'c'",
        "own `chars`",
    );
    let loops = "{ loops = true }";
    assert_refused(
        &narrowed("{ graph = 2, edges = 1 }", &format!("x = {loops}")),
        loops,
        "cannot allow",
    );
    let [_, wider] = try_formats(&narrowed("'1..9'", "x = '1..99'")).unwrap();
    assert_eq!(
        wider.caveats(),
        ["group g has the bound 99, but [fields] allows only 9, which holds"]
    );
    assert!(wider.validate(b"10\n").is_err());
}

#[test]
fn sizes_past_the_limit_of_a_file_are_refused() {
    let limit = "the limit of a test file";
    let grid = "{ grid = ['n', 'm'], chars = '.' }";
    let fields = format!("[fields]\nn = '1..10**6'\nm = '1..10**6'\ng = {grid}");
    assert_refused(&fields, grid, limit);
    try_formats(&format!("require = ['n * m <= 10**6']\n{fields}")).unwrap();

    let many = |keys: &str| format!("cases = 'count'\nmax-cases = 10_000_000\n{keys}\n{LIST}");
    assert_refused(&many(""), "'count'", limit);
    try_formats(&many("total = { n = 1000 }")).unwrap();
}

#[test]
fn deep_nesting_is_refused() {
    let nested = format!("[fields]\nq = {}1{}", "[".repeat(20), "]".repeat(20));
    assert!(try_formats(&nested).unwrap_err().message.contains("nested"));
}
