//! Shrinking reaches a smallest input.

use crate::support::{FailsOn, format, numbers, text_of, try_draw};

/// Checks that every drawn file that fails shrinks to one of the `smallest`.
#[track_caller]
fn assert_shrinks_to(definition: &str, smallest: &[&str], fails: fn(&[u8]) -> bool) {
    let format = format(definition);
    let mut files = try_draw(&format, 0).unwrap();
    files.retain(|file| fails(&file.input));
    assert!(!files.is_empty());
    for file in files {
        let shrunk = text_of(&format.shrink(&file.input, &mut FailsOn(fails)));
        assert!(smallest.contains(&shrunk.as_str()), "{}: {shrunk:?}", file.purpose);
    }
}

const LIST: &str = "[fields]\nn = '1..200'\na = { list = 'n', of = '-10**9..10**9' }\n";

#[test]
fn a_list_shrinks_with_its_size() {
    assert_shrinks_to(LIST, &["1\n-1\n"], |input| numbers(input)[1].iter().all(|&value| value < 0));
    assert_shrinks_to(LIST, &["1\n1234\n"], |input| {
        numbers(input)[1].iter().any(|&value| value > 1233)
    });
    assert_shrinks_to(LIST, &["2\n0 0\n"], |input| {
        numbers(input)[1].windows(2).any(|pair| pair[0] == pair[1])
    });
}

#[test]
fn a_group_keeps_its_bounds_and_conditions() {
    let group = format!("{LIST}[group]\nbounds = {{ n = '3..9' }}\nrequire = ['min(a) >= 5']");
    assert_shrinks_to(&group, &["3\n5 5 5\n"], |_| true);
}

#[test]
fn positions_move_down_with_the_items_that_they_name() {
    let queries = format!("{LIST}q = '1..20'\nasked = {{ lines = 'q', of = ['l: 1..n', 'l..n'] }}");
    assert_shrinks_to(&queries, &["2\n0 1\n1\n1 2\n", "2\n-1 0\n1\n1 2\n"], |input| {
        let lines = numbers(input);
        let at = |position: i64| lines[1][position as usize - 1];
        lines[3..].iter().any(|query| at(query[0]) < at(query[1]))
    });
}

#[test]
fn a_tree_stays_a_tree_as_its_vertices_go() {
    let format = format("[fields]\nn = '1..60'\nt = { tree = 'n', weight = '1..99' }");
    let has_fork = |input: &[u8]| {
        let edges = numbers(input).split_off(1);
        (1..=60).any(|vertex| edges.iter().filter(|edge| edge[..2].contains(&vertex)).count() >= 3)
    };
    for file in try_draw(&format, 0).unwrap().iter().filter(|file| has_fork(&file.input)) {
        let lines = numbers(&format.shrink(&file.input, &mut FailsOn(has_fork)));
        assert_eq!(lines[0], [4], "{}", file.purpose);
        assert!(lines[1..].iter().all(|edge| edge[2] == 1));
    }
}

#[test]
fn a_grid_loses_rows_and_columns() {
    let grid = "[fields]\nn = '1..12'\nm = '1..12'\ng = { grid = ['n', 'm'], chars = '.#' }";
    assert_shrinks_to(grid, &["1\n2\n#.\n"], |input| text_of(input).contains("#."));
}

#[test]
fn a_failure_that_needs_two_cases_keeps_two() {
    let words = "cases = 'count'\n[fields]\ns = { word = '1..30', chars = 'a-z' }";
    assert_shrinks_to(words, &["2\naa\na\n"], |input| {
        let lengths: Vec<_> = text_of(input).lines().skip(1).map(str::len).collect();
        !lengths.is_sorted()
    });
}
