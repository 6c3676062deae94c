//! Bare functions take any fields.

use super::folder_with;
use crate::support::folder::{Folder, QUICK_CPP};

/// Every shape of argument, in several cases with text between and after them.
const EVERY_SHAPE: &str = r#"
[input]
cases = "until-end"
end = "0 0"
between = "\n"
max-cases = 4
case = "{n} {m}\n{s}:{k}\n{a}\n{edges}\n{grid}\n{queries}"

[fields]
n = "1..4"
m = "0..3"
s = { word = "1..5", chars = "a-c" }
k = "-10**12..10**12"
a = { list = "m", of = "-9..9" }
edges = { tree = "n", weight = "1..9" }
grid = { grid = ["n", "m + 1"], chars = ".#" }
queries = { lines = "m", of = { either = [[1, "1..n"], [2, "1..n", "5..9"]] } }

[function]
name = "mixAll"
arguments = ["k", "s", "a", "edges", "grid: character[][]", "queries"]

[[tests.group]]
name = "some"
files = 4
"#;

/// It hashes the values of each case in order, as each function does.
const REFERENCE: &str = r#"
lines = iter(open(0).read().split("\n"))
for line in lines:
    n, m = map(int, line.split())
    s, k = next(lines).split(":")
    values = [ord(c) for c in s] + next(lines).split()
    values += [word for _ in range(n - 1) for word in next(lines).split()]
    values += [ord(c) for _ in range(n) for c in next(lines)]
    values += [word for _ in range(m) for word in next(lines).split()]
    print(int(k) + sum(place * int(value) for place, value in enumerate(values, 1)))
    if next(lines):
        break
"#;

const PYTHON: &str = "
class Solution:
    def mixAll(self, k, s, a, edges, grid, queries):
        values = [*map(ord, s), *a, *sum(edges, []), *map(ord, sum(grid, [])), *sum(queries, [])]
        return k + sum(place * value for place, value in enumerate(values, 1))
";

const CPP: &str = "
class Solution {
public:
    long long mixAll(long long k, string s, vector<int>& a, vector<vector<int>>& edges,
                     vector<vector<char>>& grid, vector<vector<int>>& queries) {
        int place = 0;
        auto add = [&](auto& values) { for (int value : values) k += ++place * value; };
        add(s), add(a);
        for (auto& row : edges) add(row);
        for (auto& row : grid) add(row);
        for (auto& row : queries) add(row);
        return k;
    }
};
";

const C: &str = "
long long mixAll(long long k, char* s, int* a, int aSize, int** edges, int edgesSize, int* edgesColSize,
                 char** grid, int gridSize, int* gridColSize, int** queries, int queriesSize, int* queriesColSize) {
    int place = 0;
    for (; *s; s++) k += ++place * *s;
    for (int i = 0; i < aSize; i++) k += ++place * a[i];
    for (int i = 0; i < edgesSize; i++) for (int j = 0; j < edgesColSize[i]; j++) k += ++place * edges[i][j];
    for (int i = 0; i < gridSize; i++) for (int j = 0; j < gridColSize[i]; j++) k += ++place * grid[i][j];
    for (int i = 0; i < queriesSize; i++) for (int j = 0; j < queriesColSize[i]; j++) k += ++place * queries[i][j];
    return k;
}
";

const JAVA: &str = "
class Solution {
    public long mixAll(long k, String s, int[] a, int[][] edges, char[][] grid, List<List<Integer>> queries) {
        int place = 0;
        for (char value : s.toCharArray()) k += ++place * value;
        for (int value : a) k += ++place * value;
        for (int[] row : edges) for (int value : row) k += ++place * value;
        for (char[] row : grid) for (char value : row) k += ++place * value;
        for (List<Integer> row : queries) for (int value : row) k += ++place * value;
        return k;
    }
}
";

const RUST: &str = "
impl Solution {
    pub fn mix_all(k: i64, s: String, a: Vec<i32>, edges: Vec<Vec<i32>>, grid: Vec<Vec<char>>, queries: Vec<Vec<i32>>) -> i64 {
        let codes = |text: Vec<char>| text.into_iter().map(|c| c as i32).collect::<Vec<_>>();
        let values = [codes(s.chars().collect()), a, edges.concat(), codes(grid.concat()), queries.concat()];
        k + values.concat().iter().zip(1..).map(|(&value, place)| place * i64::from(value)).sum::<i64>()
    }
}
";

const JAVASCRIPT: &str = "
var mixAll = function (k, s, a, edges, grid, queries) {
    const codes = (text) => text.map((c) => c.charCodeAt(0));
    const values = [codes([...s]), a, edges, codes(grid.flat()), queries].flat(2);
    return values.reduce((sum, value, index) => sum + (index + 1) * value, k);
};
";

fn folder() -> Folder {
    let folder = folder_with(EVERY_SHAPE);
    folder.write("p/sum.py", REFERENCE);
    folder.write("settings.toml", QUICK_CPP);
    folder
}

#[test]
fn every_language_with_a_driver_takes_every_shape() {
    let folder = folder();
    let sources =
        [("py", PYTHON), ("cpp", CPP), ("c", C), ("java", JAVA), ("rs", RUST), ("js", JAVASCRIPT)];
    for (extension, source) in sources {
        folder.write(format!("f.{extension}"), source);
        folder
            .result_of(&format!("p f.{extension} --time-scale 5"))
            .assert_scores("AC", 100.0, 100.0);
    }
}

#[test]
fn the_reference_may_be_a_bare_function_and_a_wrong_one_is_caught() {
    let folder = folder();
    folder.write("p/sum.py", PYTHON);
    folder.write("whole.py", REFERENCE);
    folder.result_of("p whole.py").assert_scores("AC", 100.0, 100.0);
    folder.write("wrong.py", PYTHON.replace("*a, ", ""));
    assert_eq!(folder.result_of("p wrong.py")["verdict"], "WA");
}

#[test]
fn an_argument_that_cannot_be_passed_is_refused_in_the_definition() {
    let folder = folder();
    folder.edit("p/problem.toml", "character[][]", "integer[][]");
    folder.run("gen p").assert_user_error("it can be `string[]`, `character[][]`");
}

#[test]
fn javascript_gets_big_integers_where_numbers_would_be_rounded() {
    let folder =
        folder_with("[fields]\na = { list = 1, of = '1..10**18' }\n[function]\nname = 'last'");
    folder.edit("p/problem.toml", "sum.py", "last.js");
    folder.write("p/last.js", "var last = function (a) { return a[0] % 10n; };");
    assert_eq!(
        folder.run_with_input("solve p -", "999999999999999999").assert_code(0).stdout,
        "9\n"
    );
}

#[test]
fn by_default_a_function_takes_all_that_lengths_do_not_show() {
    let fields = "[fields]\nn = '2..9'\nm = '1..n - 1'\nedges = { graph = 'n', edges = 'm' }";
    let folder = folder_with(&format!("{fields}\n[function]\nname = 'pieces'"));
    folder.write("p/sum.py", "def pieces(n, edges):\n    return n - len(edges)\n");
    assert_eq!(folder.run_with_input("solve p -", "7 1 1 2").assert_code(0).stdout, "6\n");
}
