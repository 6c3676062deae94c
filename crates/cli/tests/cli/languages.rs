//! Every language, sources as people bring them, and the build cache.

use crate::support::{Folder, assert_verdict, utf16};
use crate::verdicts::program;

const ROOMY: &str = "[limits]\ntime = \"10s\"\n";

#[test]
fn whole_programs_run_in_every_language_and_recurse_deeply() {
    let python = "import sys\nsys.setrecursionlimit(10**6)\ndef down(n): return n and down(n - 1) + 1\nprint(int(open('/dev/stdin').read()[0]) - down(50000) // 50000)";
    let programs = [
        ("a.py", python, ""),
        ("b.py", python, "--lang pypy"),
        (
            "a.js",
            "const down = n => n && down(n - 1) + 1;\nconsole.log(require('fs').readFileSync('/dev/stdin', 'utf8')[0] - down(1e6) / 1e6);",
            "",
        ),
        (
            "a.rs",
            "fn down(n: u32) -> u32 { if n == 0 { 0 } else { std::hint::black_box(down(n - 1)) + 1 } }\nfn main() { println!(\"{}\", down(1000000) / 1000000) }",
            "",
        ),
        (
            "any name.java",
            "package org.example;\nclass Helper {}\npublic class Odd { static int down(int n) { return n == 0 ? 0 : down(n - 1) + 1; }\n\
             static int[] garbage; public static void main(String[] a) { for (int i = 0; i < 300; i++) garbage = new int[1 << 20];\n\
             System.out.println(new java.util.Scanner(System.in).nextInt() - down(1000000) / 1000000); } }",
            "",
        ),
    ];
    let folder = Folder::new();
    for (name, source, flags) in programs {
        assert_verdict(&folder.one_test(ROOMY).judge(name, source, flags), "AC", "");
    }
}

#[test]
fn managed_runtimes_are_held_to_the_memory_limit() {
    let programs = [
        ("a.py", "a = [bytearray(b'x') * (1 << 20) for _ in range(600)]"),
        (
            "a.js",
            "const a = []; for (let i = 0; i < 600; i++) a.push(new Uint8Array(1 << 20).fill(1));",
        ),
        (
            "A.java",
            "class A { public static void main(String[] a) { System.out.println(new int[150 << 20].length); } }",
        ),
    ];
    let folder = Folder::new();
    for (name, source) in programs {
        assert_verdict(&folder.one_test(ROOMY).judge(name, source, ""), "MLE", "256 MiB");
    }
}

#[test]
fn bare_functions_run_in_every_language_and_may_print() {
    let functions = [
        (
            "a.cpp",
            "class Solution { public: int fewestSwaps(vector<vector<int>>& b) { cout << \"hi\" << endl; return b[0][0] > b[0][1]; } };",
        ),
        (
            "a.c",
            "#include <stdint.h>\nint ready; int fewestSwaps(int** b, int rows, int* widths) { puts(\"hi\"); return b[rows - 1][0] > b[0][widths[0] - 1]; }\nint main() { return 9; }",
        ),
        (
            "a.py",
            "class Solution:\n    def fewestSwaps(self, b: List[List[int]]) -> int:\n        print(deque(), heapq, pow(2, 2, 3))\n        return int(b[0][0] > b[0][1])\nif __name__ == '__main__': exit(9)",
        ),
        (
            "a.java",
            "package x;\nimport javafx.util.Pair;\nclass Solution { public int fewestSwaps(int[][] b) { System.out.println(new Pair<>(1, new ArrayList<>()).getKey()); return b[0][0] > b[0][1] ? 1 : 0; } }",
        ),
        (
            "b.java",
            "public class Outer { class Solution { int fewestSwaps(int[][] b) { return b[0][0] - 1; } } public static void main(String[] a) {} }",
        ),
        (
            "a.rs",
            "impl Solution { pub fn fewest_swaps(b: Vec<Vec<i32>>) -> i32 { println!(\"{:?}\", HashSet::<u8>::new()); b[0][0] - 1 } }\nfn main() {}",
        ),
        ("a.js", "var fewestSwaps = function(b) { console.log('hi'); return b[0][0] - 1; };"),
    ];
    let folder = Folder::new();
    folder.one_test(&format!(
        "{ROOMY}[function]\nname = \"fewestSwaps\"\n[input]\ncases = \"count\""
    ));
    folder.write("t/1.in", "2\n2 1\n1 2\n").write("t/1.ans", "1\n0\n");
    for (name, source) in functions {
        assert_verdict(&folder.judge(name, source, ""), "AC", "");
    }
    assert_verdict(
        &folder.judge("whole.py", "def fewestSwaps(b): return 9\ninput()\nprint(1)\nprint(0)", ""),
        "AC",
        "",
    );
    assert_verdict(
        &folder.judge("broken.c", "\nint fewestSwaps(int** b, int n, int* w) { return nope; }", ""),
        "CE",
        "2 | int fewestSwaps",
    );
}

#[test]
fn pasted_characters_are_named() {
    let folder = Folder::new();
    folder.one_test("");
    assert_verdict(
        &folder.judge("a.cpp", "// 你好，\nint\u{a0}main() {}", ""),
        "CE",
        "line 2 has a no-break space (U+00A0)",
    );
    assert_verdict(
        &folder.judge("a.py", "print（1)", ""),
        "CE",
        "line 1 has a full-width character （",
    );
}

#[test]
fn sources_build_as_people_save_them() {
    let (folder, source) = (
        Folder::new(),
        "#include <cstdio>\nint main() {\n#ifdef ONLINE_JUDGE\nputs(\"1\");\n#endif\n}\n",
    );
    folder.one_test("");
    // In GBK the last byte of this comment is a backslash, which would swallow the next line.
    let gbk = [b"// \xd5\x5c\r\n".as_slice(), source.as_bytes()].concat();
    let saved = [
        ("题 解/A.CPP", gbk),
        ("b.cc", utf16(source)),
        ("c.cxx", format!("\u{feff}{}", source.replace('\n', "\r\n")).into_bytes()),
    ];
    for (name, bytes) in saved {
        assert_verdict(&folder.judge(name, bytes, ""), "AC", "");
    }
    assert_verdict(
        &folder.judge("a.py", b"# coding: gbk\r\nprint(len('\xd6\xd0'))\r\n", ""),
        "AC",
        "",
    );
    folder.write("a.txt", "").run("judge p a.txt").says(2, "use --lang");
}

#[test]
fn the_standard_is_the_newest_common_one_unless_another_is_picked() {
    let folder = Folder::new();
    let (new, old) = (
        "#include <cstdio>\nconsteval int one() { return 1; }\nint main() { printf(\"%d\", one()); }",
        "#include <cstdio>\nint requires = 1;\nint main() { printf(\"%d\", requires); }",
    );
    assert_verdict(&folder.one_test("").judge("a.cpp", new, ""), "AC", "C++20");
    assert_verdict(&folder.judge("b.cpp", old, ""), "CE", "");
    assert_verdict(&folder.judge("b.cpp", old, "--lang c++11"), "AC", "C++11");
    folder.run("judge p a.cpp --lang cpp12").says(2, "unknown language");
}

#[test]
fn a_compiler_is_bounded() {
    let folder = Folder::new();
    folder.one_test("");
    let noisy = folder.judge(
        "a.c",
        "#error a line of noise, of which there are very many\n".repeat(12_000),
        "",
    );
    assert_verdict(&noisy, "CE", "the rest of the log is cut");
    assert!(noisy.to_string().len() < 8000);
    folder.write("settings.toml", "[language.c]\ncompile-time = \"1s\"");
    let doubling: String = (1..9)
        .map(|level| format!("#define M{level} {}\n", format!("M{} ", level - 1).repeat(12)))
        .collect();
    assert_verdict(
        &folder.judge("b.c", format!("#define M0\n{doubling}M8"), ""),
        "CE",
        "the compiler was stopped at its limit",
    );
}

#[test]
fn a_build_is_kept_until_its_source_header_or_compiler_changes() {
    let folder = Folder::new();
    let compiler = |flag: &str| {
        // Another thread's fork could hold a file open for writing here, so a child writes it.
        let script =
            format!("printf '#!/bin/sh\\nexec gcc {flag} \"$@\"\\n' > \"$0\"; chmod 755 \"$0\"");
        assert!(
            std::process::Command::new("sh")
                .args(["-c", &script])
                .arg(folder.path("cc"))
                .status()
                .unwrap()
                .success()
        );
    };
    compiler("-DEXTRA=0");
    folder
        .one_test("")
        .write("settings.toml", format!("[language.c]\ntools = [{:?}]", folder.path("cc")));
    folder.write("lib/one.h", "#include \"../zero.h\"").write("zero.h", "#define ZERO 0");
    let source = program("#include \"lib/one.h\"", "if (ZERO + EXTRA) return ZERO + EXTRA;");
    let judge = |source: &str, verdict, words, builds| {
        assert_verdict(&folder.judge("a.c", source, ""), verdict, words);
        assert_eq!(folder.list("cache/builds").len(), builds);
    };
    judge(&source, "AC", "", 1);
    let built =
        folder.path(&format!("cache/builds/{}/program/main", folder.list("cache/builds")[0]));
    let stamp = built.metadata().unwrap().modified().unwrap();
    judge(&source, "AC", "", 1);
    assert_eq!(built.metadata().unwrap().modified().unwrap(), stamp);
    std::fs::write(&built, "damaged").unwrap();
    judge(&source, "AC", "", 1);
    judge(&source.replace("\"1\"", "\"2\""), "WA", "", 2);
    folder.write("zero.h", "#define ZERO 4");
    judge(&source, "RE", "code 4", 3);
    compiler("-DEXTRA=10");
    judge(&source, "RE", "code 14", 4);
}

#[test]
fn settings_add_languages_and_a_missing_or_broken_compiler_is_the_judges_fault() {
    let folder = Folder::new();
    folder.one_test("").write("settings.toml", "[language.shell]\nextensions = [\"sh\"]\ntools = [\"sh\"]\nrun = [\"{tool}\", \"{dir}/{entry}\"]\n\
        [language.cpp]\ntools = [\"no-such-compiler\"]\n[language.c]\nflags = [\"--no-such-flag\"]");
    assert_verdict(&folder.judge("a.sh", "read a b; echo $b", ""), "AC", "");
    folder
        .write("a.cpp", "")
        .run("judge p a.cpp --tests t")
        .says(3, "JE")
        .says(3, "apt install g++");
    folder.write("a.c", "").run("judge p a.c --tests t").says(3, "fails on an empty program");
    folder
        .write("settings.toml", "[language.c]\nflag = []")
        .run("doctor")
        .says(2, "settings.toml:2:1")
        .says(2, "did you mean `flags`?");
}

#[test]
fn java_may_name_its_own_package_and_have_other_mains() {
    let folder = Folder::new();
    let packaged = "package cup.one; import static cup.one.Main.Data.*;\n\
        public class Main { static class Data { static int n = 1; } public static void main(String[] a) { System.out.println(n); } }";
    let two_mains = "class Solution { void main() { System.out.println(1); } }\n\
        class Main { public static void main(String[] a) { new Solution().main(); } }";
    let function = "package cup; class Solution { static int n = 1; int swaps(int[][] b) { return cup.Solution.n; } }";
    for source in [packaged, two_mains, function] {
        assert_verdict(
            &folder.one_test("[function]\nname = \"swaps\"").judge(
                "a.java",
                source,
                "--time-scale 5",
            ),
            "AC",
            "",
        );
    }
}

#[test]
fn a_thread_that_dies_is_named_though_the_program_ends_well() {
    let folder = Folder::new();
    let judge = |work: &str| {
        let source = format!("import threading\nthreading.Thread(target=lambda: {work}).start()");
        folder.one_test("").judge("a.py", source, "")
    };
    assert_verdict(&judge("1 // 0"), "WA", "uncaught exception");
    assert_verdict(&judge("bytearray(1 << 60)"), "MLE", "MemoryError");
}

#[test]
fn what_kind_of_source_it_is_follows_from_its_text() {
    let folder = Folder::new();
    folder.one_test("[function]\nname = \"swaps\"");
    let sources = [
        ("a.C", "#include <iostream>\nint main() { std::cout << 1; }"),
        ("b.C", "int main() { int new = 1; __builtin_printf(\"%d\", new); }"),
        ("a.py", "def swaps(a): return a - 1\nread = input\nprint(swaps(int(read()[0])))"),
        (
            "a.cpp",
            "int early = puts(\"hi\") + fflush(stdout);\nint swaps(vector<vector<int>>& b) { return b[0][0] - 1; }",
        ),
    ];
    for (name, source) in sources {
        assert_verdict(&folder.judge(name, source, ""), "AC", "");
    }
}
