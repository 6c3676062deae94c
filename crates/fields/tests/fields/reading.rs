//! What validating says of an input, and what cleaning makes of one.

use crate::support::{format, text_of};

const LIST: &str = "[fields]\nn = '1..9'\na = { list = 'n', of = '-5..n' }\n";
const GRAPH: &str =
    "case = \"{n} {m}\\n{g}\"\n[fields]\nn = '1..9'\nm = '0..9'\ng = { graph = 'n', edges = 'm'";

/// A line for each input: that it is valid, or the line, the column and the cause of its fault.
fn verdicts(definition: &str, inputs: &[&str]) -> String {
    let format = format(definition);
    let verdict = |input: &&str| match format.validate(input.as_bytes()) {
        Ok(_) => format!("{input:?} is valid\n"),
        Err(fault) => format!("{input:?} at {:?}: {}\n", fault.place(), fault.message()),
    };
    inputs.iter().map(verdict).collect()
}

fn cleaned(definition: &str, input: &[u8]) -> String {
    let cleaned = format(definition).clean(input);
    cleaned.map_or_else(|fault| fault.message().to_owned(), |(input, _)| text_of(&input))
}

#[test]
fn numbers_and_spacing() {
    let inputs = [
        "2\n-5 2\n",
        "2\n-5 3\n",
        "2\n-6 1\n",
        "0\n\n",
        "2\n1\n",
        "2\n1 1 1\n",
        "2\n1  1\n",
        "2\n1 1 \n",
        "2\n1 1",
        "2\n1 1\n\n",
        "2\r\n1 1\r\n",
        "\u{feff}1\n1\n",
        "1\n01\n",
        "1\n-0\n",
        "1\n+1\n",
        "1\n1.0\n",
        "1\n１\n",
        "1\n99999999999999999999\n",
        "",
    ];
    insta::assert_snapshot!(verdicts(LIST, &inputs));
}

#[test]
fn decimals_words_and_grids() {
    let real = "[fields]\nx = { real = '-1..1.5', digits = 2 }";
    let word = "[fields]\ns = { word = '2..4', chars = 'a-c', marks = 'aS' }";
    let grid = "[fields]\ng = { grid = [3, 4], chars = '.', marks = 'S', border = '#' }";
    let choice = "case = '{c}:{d}'\n[fields]\nc = { choice = ['a', 'ab'] }\nd = '1..9'";
    let verdicts = [
        verdicts(real, &["1.50\n", "-1\n", "1.51\n", "0.125\n", ".5\n", "1.\n", "-0.0\n", "1e0\n"]),
        verdicts(word, &["aSa\n", "bS\n", "SaS\n", "aSd\n", "aSaaa\n"]),
        verdicts(
            grid,
            &[
                "####\n#S.#\n####\n",
                "####\n#S..\n####\n",
                "####\n#S##\n####\n",
                "####\n#..#\n####\n",
                "####\n#S#\n####\n",
                "####\n#S.#\n",
            ],
        ),
        verdicts(choice, &["ab:1\n", "b:1\n", "a 1\n"]),
    ];
    insta::assert_snapshot!(verdicts.concat());
}

#[test]
fn records_lists_and_shuffles() {
    let queries =
        "[fields]\nq = { lines = '1..2', of = { either = [[1, 'l: 1..9', 'l..9'], ['sum']] } }";
    let ordered = "[fields]\na = { list = '0..3', of = '1..9', distinct = true, sorted = true }";
    let parents = "[fields]\np = { list = 3, index = 'i', of = '1..i' }";
    let shuffled = "[fields]\na = { matrix = [1, 3], of = '1..9' }\nb = { shuffle = 'a' }";
    let verdicts = [
        verdicts(
            queries,
            &["1 3 3\nsum\n", "sum\n1 3 2\n", "2 1\n", "sum 1\n", "sum\nsum\nsum\n", ""],
        ),
        verdicts(ordered, &["\n", "1 3 3\n", "1 3 2\n", "1 2 3 4\n"]),
        verdicts(parents, &["1 2 3\n", "1 3 1\n"]),
        verdicts(shuffled, &["1 1 2\n2 1 1\n", "1 1 2\n2 2 1\n"]),
    ];
    insta::assert_snapshot!(verdicts.concat());
}

#[test]
fn graphs_and_trees() {
    let graph = |keys: &str, inputs: &[&str]| verdicts(&format!("{GRAPH}{keys} }}"), inputs);
    let tree =
        "[fields]\nn = '1..9'\nt = { tree = 'n', first = 0, weight = '1..5', directed = true }";
    let verdicts = [
        graph("", &["3 0\n", "3 1\n2 2\n", "3 2\n1 2\n2 1\n", "3 1\n1 4\n", "3 2\n1 2\n"]),
        graph(", loops = true, repeats = true", &["3 3\n2 2\n1 2\n1 2\n"]),
        verdicts(
            "[fields]\nt = { tree = 4, max-degree = 2 }",
            &["1 2\n3 2\n3 4\n", "1 2\n3 2\n2 4\n"],
        ),
        graph(", connected = true", &["3 1\n1 2\n"]),
        graph(", acyclic = true", &["3 3\n1 2\n2 3\n1 3\n"]),
        graph(
            ", directed = true, acyclic = true",
            &["3 3\n1 2\n2 3\n1 3\n", "3 3\n1 2\n2 3\n3 1\n"],
        ),
        verdicts(
            tree,
            &["1\n", "3\n0 1 5\n2 1 5\n", "3\n0 1 5\n1 0 5\n", "2\n0 1 6\n", "2\n1 2 1\n"],
        ),
    ];
    insta::assert_snapshot!(verdicts.concat());
}

#[test]
fn cases_conditions_and_groups() {
    let counted = format!(
        "cases = 'count'\nmax-cases = 3\ntotal = {{ n = 3 }}\nrequire = ['n != 3']\n{LIST}"
    );
    let closed = "cases = '0'\nmax-cases = 2\nbetween = \"\\n\"\n[fields]\nn = '1..9'";
    let group = format!(
        "{LIST}[group]\nbounds = {{ n = '1..2', a = {{ of = '0..9' }} }}\nrequire = ['a[0]']"
    );
    let verdicts = [
        verdicts(
            &counted,
            &["2\n1\n1\n2\n1 1\n", "2\n2\n1 1\n2\n1 1\n", "1\n3\n1 1 1\n", "4\n", "2\n1\n1\n"],
        ),
        verdicts(closed, &["1\n\n2\n0\n", "1\n2\n0\n", "1\n", "1\n0\n1\n", "1\n\n2\n\n3\n0\n"]),
        verdicts(&format!("require = ['all(x > 0 for x in a)']\n{LIST}"), &["3\n1 0 0\n"]),
        verdicts(&group, &["2\n1 0\n", "3\n1 1 1\n", "1\n-1\n", "1\n2\n", "1\n0\n"]),
    ];
    insta::assert_snapshot!(verdicts.concat());
}

#[test]
fn cleaning_takes_any_spacing_and_encoding() {
    let utf16: Vec<u8> = "\u{feff}2\r\n-1 2".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let gbk_space = b"2\n-1\xa1\xa12\n";
    for input in
        [b" 2 -1\t2\n\n", &b"2\r-1\r2"[..], "2\u{a0}-1\u{3000}2".as_bytes(), &utf16, gbk_space]
    {
        assert_eq!(cleaned(LIST, input), "2\n-1 2\n", "{input:?}");
    }
}

#[test]
fn cleaning_still_holds_values_to_their_bounds() {
    assert_eq!(cleaned(LIST, b"1 2"), "item 1 of `a` is 2, but must be at most n, which is 1");
    assert_eq!(cleaned(LIST, b"1 1 1"), "expected the end of the file, found `1`");
}

#[test]
fn a_line_that_is_read_by_column_gets_its_lost_spaces_back() {
    let grid = "[fields]\ng = { grid = [3, 3], chars = 'x ' }";
    assert_eq!(cleaned(grid, b" x\r\n\r\nx"), " x \n   \nx  \n");
    let words = "cases = 'until-eof'\n[fields]\ns = { word = '2..3', chars = 'x ' }";
    assert_eq!(cleaned(words, b"x\n\n\n"), "x \n  \n  \n");
    let after_text = "case = '{n}: {s}'\n[fields]\nn = '1..9'\ns = { word = 'n', chars = 'x ' }";
    assert_eq!(cleaned(after_text, b"3:  x"), "3:  x \n");
}
