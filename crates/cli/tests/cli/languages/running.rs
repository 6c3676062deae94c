//! Whole programs and bare functions run in every language.

use crate::support::folder::{Folder, QUICK_CPP};
use crate::support::judged::Judged;
use crate::support::output::Output;

/// Runtimes may be slow to start on a busy machine.
const ROOMY_LIMITS: &str = "[limits]\ntime = \"10s\"\n";

const DEEP_PYTHON: &str = "
import sys
sys.setrecursionlimit(10**6)
def down(n): return n and down(n - 1) + 1
print(int(open('/dev/stdin').read()[0]) - down(50000) // 50000)
";

const DEEP_JAVASCRIPT: &str = "
const down = n => n && down(n - 1) + 1;
console.log(require('fs').readFileSync('/dev/stdin', 'utf8')[0] - down(1e6) / 1e6);
";

const DEEP_RUST: &str = r#"
fn down(n: u32) -> u32 { if n == 0 { 0 } else { std::hint::black_box(down(n - 1)) + 1 } }
fn main() { println!("{}", down(1000000) / 1000000) }
"#;

const DEEP_PASCAL: &str = "
{ 它的注释，不是代码 }
function down(n: longint): longint; begin if n = 0 then down := 0 else down := down(n - 1) + 1 end;
var first: longint;
begin read(first); writeln(first - down(1000000) div 1000000) end.
";

const DEEP_GO: &str = r#"
package main
import "fmt"
func down(n int) int { if n == 0 { return 0 }; return down(n - 1) + 1 }
func main() { var first int; fmt.Scan(&first); fmt.Println(first - down(1000000) / 1000000) }
"#;

/// A pool, a lock around a shared number, and a way of starting that a sandbox does not have.
const PYTHON_PROCESSES: &str = "
import multiprocessing as mp
def count(total):
    for _ in range(2000):
        with total.get_lock(): total.value += 1
if __name__ == '__main__':
    total = mp.Value('i', 0)
    counters = [mp.get_context('spawn').Process(target=count, args=(total,)) for _ in range(2)]
    for counter in counters: counter.start()
    for counter in counters: counter.join()
    with mp.Pool(2) as pool: print(min(pool.map(int, input().split())) + total.value - 4000)
";

/// It also has a package, an unusual class name, and far more garbage than the memory limit.
const DEEP_JAVA: &str = "
package org.example;
class Helper {}
public class Odd {
    static int[] garbage;
    static int down(int n) { return n == 0 ? 0 : down(n - 1) + 1; }
    public static void main(String[] arguments) {
        for (int i = 0; i < 300; i++) garbage = new int[1 << 20];
        System.out.println(new java.util.Scanner(System.in).nextInt() - down(1000000) / 1000000);
    }
}
";

#[test]
fn whole_programs_run_in_every_language_and_recurse_deeply() {
    let programs = [
        ("a.py", DEEP_PYTHON, ""),
        ("b.py", DEEP_PYTHON, "--lang pypy"),
        ("a.js", DEEP_JAVASCRIPT, ""),
        ("a.rs", DEEP_RUST, ""),
        ("any name.java", DEEP_JAVA, ""),
        ("a.pas", DEEP_PASCAL, ""),
        ("a.go", DEEP_GO, ""),
        ("pool.py", PYTHON_PROCESSES, ""),
    ];
    let folder = Folder::with_swap_problem(ROOMY_LIMITS);
    for (name, source, flags) in programs {
        folder.write(name, source);
        let mut command = folder.command(&format!("judge p '{name}' --tests t {flags} --json"));
        // Other tests leave launchers such as pyenv's out of the path. They must work too.
        command.env("PATH", std::env::var_os("PATH").unwrap());
        Judged::only_one_in(&Output::of(command, "").json()).assert_accepted();
    }
}

#[test]
fn managed_runtimes_are_held_to_the_memory_limit() {
    let python = "held = [bytearray(b'x') * (1 << 20) for _ in range(600)]";
    let javascript = "const held = [];
        for (let i = 0; i < 600; i++) held.push(new Uint8Array(1 << 20).fill(1));";
    let java = "class A { public static void main(String[] arguments) {
        System.out.println(new int[150 << 20].length);
    } }";
    let folder = Folder::with_swap_problem(ROOMY_LIMITS);
    for (name, source) in [("a.py", python), ("a.js", javascript), ("A.java", java)] {
        folder.judge(name, source).assert_fails("MLE", "256 MiB");
    }
}

/// The swap problem, whose solution may be the function `fewestSwaps`, with a test of two cases.
/// The shipped `slide2x3` has a C++ function that is built with the default settings.
fn problem_with_function() -> Folder {
    let tables = "[function]\nname = \"fewestSwaps\"\n[input]\ncases = \"count\"";
    let folder = Folder::with_swap_problem(&format!("{ROOMY_LIMITS}{tables}"));
    folder.write("settings.toml", QUICK_CPP);
    folder.write("t/1.in", "2\n2 1\n1 2\n");
    folder.write("t/1.ans", "1\n0\n");
    folder
}

const CPP_FUNCTION: &str = r#"
class Solution { public:
    int fewestSwaps(vector<vector<int>>& b) { cout << "hi" << endl; return b[0][0] > b[0][1]; }
};
"#;

const C_FUNCTION: &str = r#"
#include <stdint.h>
int ready;
int fewestSwaps(int** b, int rows, int* widths) {
    puts("hi");
    return b[rows - 1][0] > b[0][widths[0] - 1];
}
int main() { return 9; }
"#;

const PYTHON_FUNCTION: &str = "
class Solution:
    def fewestSwaps(self, b: List[List[int]]) -> int:
        print(deque(), heapq, pow(2, 2, 3))
        return int(b[0][0] > b[0][1])
if __name__ == '__main__': exit(9)
";

const JAVA_FUNCTION: &str = "
package x;
import javafx.util.Pair;
class Solution {
    public int fewestSwaps(int[][] b) {
        System.out.println(new Pair<>(1, new ArrayList<>()).getKey());
        return b[0][0] > b[0][1] ? 1 : 0;
    }
}
";

const NESTED_JAVA_FUNCTION: &str = "
public class Outer {
    class Solution { int fewestSwaps(int[][] b) { return b[0][0] - 1; } }
    public static void main(String[] arguments) {}
}
";

const RUST_FUNCTION: &str = r#"
impl Solution {
    pub fn fewest_swaps(b: Vec<Vec<i32>>) -> i32 {
        println!("{:?}", HashSet::<u8>::new());
        b[0][0] - 1
    }
}
fn main() {}
"#;

const JAVASCRIPT_FUNCTION: &str =
    "var fewestSwaps = function(b) { console.log('hi'); return b[0][0] - 1; };";

#[test]
fn bare_functions_run_in_every_language_and_may_print() {
    let functions = [
        ("a.cpp", CPP_FUNCTION),
        ("a.c", C_FUNCTION),
        ("a.py", PYTHON_FUNCTION),
        ("a.java", JAVA_FUNCTION),
        ("b.java", NESTED_JAVA_FUNCTION),
        ("a.rs", RUST_FUNCTION),
        ("a.js", JAVASCRIPT_FUNCTION),
    ];
    let folder = problem_with_function();
    for (name, source) in functions {
        folder.judge(name, source).assert_accepted();
    }
}

#[test]
fn a_compile_error_in_a_function_has_the_users_line_number() {
    let broken = "\nint fewestSwaps(int** b, int n, int* w) { return nope; }";
    problem_with_function().judge("broken.c", broken).assert_fails("CE", "2 | int fewestSwaps");
}

#[test]
fn what_kind_of_source_it_is_follows_from_its_text() {
    let cpp_in_capital_c = "#include <cstdio>\nint main() { std::puts(\"1\\n0\"); }";
    let c_in_capital_c = r#"int main() { int new = 1; __builtin_printf("%d\n0", new); }"#;
    let program_that_names_the_function =
        "def fewestSwaps(b): return 9\ninput()\nprint(1)\nprint(0)";
    let program_that_renames_input = "def fewestSwaps(first): return first - 1\nread = input\n\
        for _ in range(int(read())): print(fewestSwaps(int(read()[0])))";
    let function_that_prints_before_main = "int early = puts(\"hi\") + fflush(stdout);
        int fewestSwaps(vector<vector<int>>& b) { return b[0][0] - 1; }";
    let sources = [
        ("a.C", cpp_in_capital_c),
        ("b.C", c_in_capital_c),
        ("a.py", program_that_names_the_function),
        ("b.py", program_that_renames_input),
        ("a.cpp", function_that_prints_before_main),
    ];
    let folder = problem_with_function();
    for (name, source) in sources {
        folder.judge(name, source).assert_accepted();
    }
}

#[test]
fn java_may_name_its_own_package_and_have_other_mains() {
    let imports_from_itself = "package cup.one; import static cup.one.Main.Data.*;
        public class Main {
            static class Data { static int n = 1; }
            public static void main(String[] arguments) { System.out.println(n); }
        }";
    let two_mains = "class Solution { void main() { System.out.println(1); } }
        class Main { public static void main(String[] arguments) { new Solution().main(); } }";
    let function_in_a_package = "package cup;
        class Solution { static int n = 1; int swaps(int[][] b) { return cup.Solution.n; } }";
    let folder = Folder::with_swap_problem(&format!("{ROOMY_LIMITS}[function]\nname = \"swaps\""));
    for source in [imports_from_itself, two_mains, function_in_a_package] {
        folder.judge("a.java", source).assert_accepted();
    }
}

#[test]
fn a_thread_that_dies_is_named_though_the_program_exits_with_0() {
    let folder = Folder::with_swap_problem("");
    let in_thread =
        |work: &str| format!("import threading\nthreading.Thread(target=lambda: {work}).start()");
    folder.judge("a.py", in_thread("1 // 0")).assert_fails("WA", "uncaught exception");
    folder.judge("a.py", in_thread("bytearray(1 << 60)")).assert_fails("MLE", "MemoryError");
}
