//! The constraints that a statement gets.

use crate::support::try_formats;

const EVERYTHING: &str = r##"
cases = "count"
require = ["n != m", "all(x != 0 for x in a)", "s.count('a') > 1"]
total = { "n * m" = "2 * 10**5" }

[fields]
n = "1..1000"
m = "n - 1..min(200000, n * (n - 1) // 2)"
x1 = { real = "-0.5..1", digits = 3 }
way = { choice = ["E", "S|"] }
s = { word = "1..20", chars = "a-z0-9" }
t = { shuffle = "s" }
grid = { grid = ["n", "n"], chars = ".#", marks = "ST", border = "#" }
a = { list = "n", of = "-10**9..10**9", distinct = true }
p = { list = "n - 1", index = "i", of = "1..i" }
b = { matrix = [2, "n"], of = "0..(1 << 20) - 1" }
queries = { lines = "m", of = { either = [[1, "l: 1..n", "r: l..n"], [2, "1..n"]] } }
roads = { graph = "n", edges = "m", connected = true, weight = "1..9" }
tree = { tree = "n", first = 0, max-degree = 3 }

[group]
bounds = { n = "1..10", a = { of = "0..1" }, s = { chars = "ab" } }
require = ["m == n - 1"]
"##;

#[test]
fn every_type_is_described_in_both_languages() {
    let [problem, group] = try_formats(EVERYTHING).unwrap();
    let described = ["en", "zh"].map(|language| {
        let all = problem.constraints(language).join("\n");
        format!("{all}\n\n{}", group.further_constraints(&problem, language))
    });
    insta::assert_snapshot!(described.join("\n\n"));
}

#[test]
fn least_and_greatest_are_of_numbers_lengths_and_items() {
    let [problem, _] = try_formats(EVERYTHING).unwrap();
    let ends = |name| problem.least_and_greatest(name).map(|ends| ends.join(" "));
    assert_eq!(ends("m").unwrap(), "0 200000");
    assert_eq!(ends("x1").unwrap(), "-0.5 1");
    assert_eq!(ends("s").unwrap(), "1 20");
    assert_eq!(ends("a").unwrap(), "-1000000000 1000000000");
    assert_eq!([ends("queries"), ends("way"), ends("unknown")], [None, None, None]);
}
