//! The edges and shapes that the default plan holds.

use std::collections::BTreeSet;

use fewest_fields::{Drawn, GroupTests, Sampler};
use fewest_task::Cancel;

use crate::support::{format, numbers, text_of, try_draw};

const LIST: &str = "[fields]\nn = '1..500'\na = { list = 'n', of = '-10**9..10**9' }\n";

fn draw(definition: &str) -> Vec<Drawn> {
    let format = format(definition);
    let files = try_draw(&format, 0).unwrap();
    for file in &files {
        assert_eq!(format.validate(&file.input).unwrap(), file.cases, "{}", file.purpose);
    }
    files
}

#[track_caller]
fn for_purpose<'a>(files: &'a [Drawn], purpose: &str) -> &'a [u8] {
    &files.iter().find(|file| file.purpose.contains(purpose)).expect(purpose).input
}

/// How far each vertex is from the first, in an input whose edges follow its first line.
fn depths(input: &[u8]) -> Vec<Option<usize>> {
    let lines = numbers(input);
    let mut depths = vec![None; lines[0][0] as usize];
    depths[0] = Some(0);
    for depth in 0..depths.len() {
        for edge in &lines[1..] {
            for (from, to) in [(edge[0], edge[1]), (edge[1], edge[0])] {
                if depths[from as usize - 1] == Some(depth) {
                    depths[to as usize - 1].get_or_insert(depth + 1);
                }
            }
        }
    }
    depths
}

fn height(input: &[u8]) -> usize {
    depths(input).into_iter().flatten().max().unwrap()
}

#[test]
fn a_list_gets_its_extremes_and_its_orders() {
    let files = draw(LIST);
    let list = |purpose| numbers(for_purpose(&files, purpose)).remove(1);
    let different = |purpose| list(purpose).into_iter().collect::<BTreeSet<_>>();
    assert_eq!(list("least sizes, least values"), [-1_000_000_000]);
    assert_eq!(list("greatest sizes, greatest values"), [1_000_000_000; 500]);
    assert!(list("negative").iter().all(|&value| value < 0));
    assert!(different("around zero").into_iter().eq(-2..=2));
    assert!(list("sorted").is_sorted_by(|left, right| left < right));
    assert!(list("reversed").is_sorted_by(|left, right| left > right));
    assert_eq!([different("equal").len(), different("three different").len()], [1, 3]);
}

#[test]
fn a_tree_gets_each_shape() {
    let files = draw("[fields]\nn = '1..127'\nt = { tree = 'n' }");
    let height_of = |purpose| height(for_purpose(&files, purpose));
    assert_eq!(
        [height_of("a path"), height_of("a star"), height_of("a balanced tree")],
        [126, 2, 6]
    );
    assert!((63..=64).contains(&height_of("a caterpillar")));
    assert_eq!(for_purpose(&files, "least sizes"), b"1\n");
}

#[test]
fn a_tree_of_degree_two_is_a_path() {
    let files = draw("[fields]\nn = 50\nt = { tree = 'n', max-degree = 2 }");
    assert!(files.iter().all(|file| height(&file.input) >= 25));
}

#[test]
fn two_vertices_that_are_fields_lie_at_the_ends_of_a_heavy_path() {
    let files =
        draw("[fields]\nn = '2..9'\nt = { tree = 'n', weight = '1..5' }\nu = '1..n'\nv = '1..n'");
    let lines = numbers(for_purpose(&files, "a path, greatest values, least u"));
    assert_eq!(lines[9..], [[1], [9]]);
    assert!(lines[1..9].iter().all(|edge| edge[2] == 5));
    let degree = |vertex| lines[1..9].iter().filter(|edge| edge[..2].contains(&vertex)).count();
    assert_eq!([degree(1), degree(9)], [1, 1]);
}

#[test]
fn a_list_of_parents_gets_the_shapes_of_a_tree() {
    let files = draw("[fields]\nn = '2..50'\np = { list = 'n - 1', index = 'i', of = '1..i' }");
    assert!(files.iter().any(|file| numbers(&file.input)[1].iter().copied().eq(1..50)));
    assert!(files.iter().any(|file| numbers(&file.input)[1] == [1; 49]));
}

#[test]
fn a_graph_is_sparse_dense_layered_and_in_pieces() {
    let fields = "[fields]\nn = '2..100'\nm = '0..300'\ng = { graph = 'n', edges = 'm' }";
    let files = draw(&format!("case = \"{{n}} {{m}}\\n{{g}}\"\n{fields}"));
    assert_eq!(numbers(for_purpose(&files, "sparse"))[0], [100, 99]);
    assert_eq!(numbers(for_purpose(&files, "dense"))[0], [25, 300]);
    assert!(height(for_purpose(&files, "layered")) >= 20);
    assert_eq!(depths(for_purpose(&files, "two halves")).iter().flatten().count(), 50);
}

#[test]
fn a_grid_gets_each_shape_and_loses_each_character() {
    let fields = "[fields]\nn = '1..5'\nm = '1..5'\ng = { grid = ['n', 'm'], chars = '.#F' }";
    let files = draw(fields);
    let text = |purpose| text_of(for_purpose(&files, purpose));
    assert!(!text("open").contains('#'));
    assert_eq!(text("winding").replace('F', "."), "5\n5\n.....\n####.\n.....\n.####\n.....\n");
    assert_eq!(text("maze").matches('#').count(), 8);
    assert!(text("least n").starts_with("1\n5\n") && text("least m").starts_with("5\n1\n"));
    for character in ['.', '#', 'F'] {
        assert!(!text_of(for_purpose(&files, &format!("no `{character}`"))).contains(character));
    }
}

#[test]
fn a_total_is_spent_on_one_case_and_on_very_many() {
    let files = draw(&format!("cases = 'count'\nmax-cases = 200\ntotal = {{ n = 500 }}\n{LIST}"));
    assert!(for_purpose(&files, "greatest sizes").starts_with(b"1\n500\n"));
    assert!(for_purpose(&files, "as many small cases").starts_with(b"200\n"));
}

#[test]
fn least_and_greatest_are_those_that_can_be_met() {
    let fields = "[fields]\nn = '1..1000'\nm = '1..1000'\ng = { grid = ['n', 'm'], chars = '.', marks = 'AB' }";
    let files = draw(&format!("require = ['n * m <= 900', 'n % 2 == 0']\n{fields}"));
    assert!(for_purpose(&files, "least sizes").starts_with(b"2\n1\n"));
    assert!(for_purpose(&files, "greatest sizes").starts_with(b"30\n30\n"));
    assert!(for_purpose(&files, "least n").starts_with(b"2\n450\n"));
}

#[test]
fn the_ends_are_found_among_values_that_lie_far_apart() {
    for (condition, ends) in [
        ("p % 1000 == 7", [7, 999_007]),
        ("p % 1000 == 0", [1000, 1_000_000]),
        ("p % 36000 == 1", [36_001, 972_001]),
        ("p % 1000 == 7 and p * p <= 10**10", [7, 99_007]),
        ("p < 999_959 and all(p % d for d in range(2, min(p, 1001)))", [2, 999_953]),
    ] {
        let files = draw(&format!("require = ['{condition}']\n[fields]\np = '2..10**6'"));
        let drawn: BTreeSet<_> = files.iter().map(|file| numbers(&file.input)[0][0]).collect();
        assert_eq!([drawn.first(), drawn.last()], [Some(&ends[0]), Some(&ends[1])], "{condition}");
    }
}

#[test]
fn an_upper_limit_is_reached_though_larger_values_overflow() {
    let files = draw("require = ['a * b <= 10**18']\n[fields]\na = '1..10**18'\nb = '1..10**18'");
    assert_eq!(for_purpose(&files, "greatest values"), b"1000000000000000000\n1\n");
    let files =
        draw("require = ['sum(a) <= 10**18']\n[fields]\na = { list = 5000, of = '0..10**18' }");
    let sum: i64 = numbers(for_purpose(&files, "greatest values"))[0].iter().sum();
    assert!(sum > 9 * 10_i64.pow(17), "{sum}");
}

#[test]
fn common_conditions_are_met_at_full_size_and_in_many_ways() {
    let list = "a = { list = 'n', of = '1..10**9' }";
    let pairs = "a = { lines = 'n', of = ['1..9', '1..10**9'] }";
    for (field, condition) in [
        (list, "sum(a) <= 1000"),
        (list, "sum(a) == 777"),
        (list, "max(a) - min(a) <= 99"),
        (list, "all(a[i] != a[i + 1] for i in range(n - 1))"),
        ("a = { lines = 'n', of = ['1..n', '1..n'] }", "all(u != v for u, v in a)"),
        (pairs, "all(a[i][1] < a[i + 1][1] for i in range(n - 1))"),
        (pairs, "len({y for x, y in a}) == 1"),
        (pairs, "len({y for x, y in a}) == n"),
        (
            "a = { lines = 'n', of = ['1..2 * n', '1..2 * n'] }",
            "len({u for u, v in a} | {v for u, v in a}) == 2 * n",
        ),
        ("a = { word = '2 * n', chars = 'ab' }", "a.count('a') == n"),
        ("a = { grid = ['n', 'n'], chars = '.#' }", "a[0][0] == a[-1][-1] == '.'"),
        (
            "a = { lines = 'n', of = { word = '1..99', chars = 'a-z' } }",
            "sum(len(w) for w in a) <= 500",
        ),
        (
            "a = { list = 'n', of = '0..10**5' }\nb = { lines = 'sum(a)', of = '1..9' }",
            "sum(a) <= 999",
        ),
        (
            "a = { matrix = ['n', 'n'], of = '0..99' }",
            "all(a[i][j] == a[j][i] and a[i][i] == 0 for i in range(n) for j in range(n))",
        ),
    ] {
        let files = draw(&format!("require = [\"{condition}\"]\n[fields]\nn = '1..60'\n{field}"));
        let is_full = |file: &&Drawn| file.input.starts_with(b"60\n");
        let full = files.iter().filter(is_full).count();
        assert!(full >= 6, "{condition} has {full}");
    }
}

#[test]
fn a_stated_number_of_files_is_met_or_explained() {
    let cancel = Cancel::default();
    let count = |definition: &str, files: usize| {
        let format = format(definition);
        let sampler = Sampler::new(&format, &cancel).unwrap();
        let mut tests = GroupTests::new(&sampler, 0, Some(files));
        let mut inputs = BTreeSet::new();
        while let Some(file) = tests.next_file().unwrap() {
            tests.settle(true);
            assert!(inputs.insert(file.input));
        }
        (inputs.len(), tests.caveats().concat())
    };
    assert_eq!(count(LIST, 3), (3, String::new()));
    assert_eq!(count(LIST, 80), (80, String::new()));
    let caveat = "group g has 2 drawn files, not 5, since no other valid input was found";
    assert_eq!(count("[fields]\nn = '1..2'\n[group]", 5), (2, caveat.to_owned()));
}

#[test]
fn the_seed_alone_decides_the_bytes() {
    let format = format(LIST);
    let inputs = |seed| -> Vec<_> {
        try_draw(&format, seed).unwrap().into_iter().map(|file| file.input).collect()
    };
    assert_eq!(inputs(7), inputs(7));
    assert_ne!(inputs(7), inputs(8));
}

#[test]
fn probes_start_small_and_grow() {
    let (format, cancel) = (format(LIST), Cancel::default());
    let sampler = Sampler::new(&format, &cancel).unwrap();
    let size = |number| numbers(&sampler.probe(0, number).unwrap().unwrap().input)[0][0];
    let greatest = |probes| (0..probes).map(size).max().unwrap();
    assert_eq!(greatest(6), 1);
    assert!((5..=12).contains(&greatest(64)));
    assert!(greatest(300) > 450);
}
