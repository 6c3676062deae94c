//! A student's evening: early failures, fewer tests, hints, `--debug`, `stress` on a folder, and `listen`.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Stdio;

use serde_json::json;

use crate::support::folder::{Folder, SHELL_LANGUAGE};
use crate::support::judged::{Judged, items, text};
use crate::support::output::has_phrase;
use crate::support::process::{Running, wait_until};

/// The folder `sum`, with three tests of adding two numbers.
fn sums() -> Folder {
    let folder = Folder::new();
    folder.write("settings.toml", SHELL_LANGUAGE);
    for (number, (input, answer)) in
        (1..).zip([("1 2", "3"), ("3000000000 1", "3000000001"), ("5 5", "10")])
    {
        folder.write(format!("sum/{number}.in"), format!("{input}\n"));
        folder.write(format!("sum/{number}.ans"), format!("{answer}\n"));
    }
    folder
}

fn names_of_tests(result: &Judged) -> Vec<&str> {
    items(&result["tests"]).iter().map(|test| text(&test["name"])).collect()
}

#[test]
fn the_first_failure_is_shown_while_later_tests_run() {
    let folder = sums();
    folder.write("a.sh", "read a b; test $a = 1 && echo 4 || sleep 900");
    let mut command = folder.command("judge sum a.sh --time-limit 600s");
    command.stdout(std::fs::File::create(folder.path("shown")).unwrap()).stderr(Stdio::null());
    let mut judge = Running::start(&mut command);
    wait_until(|| has_phrase(&folder.read("shown"), "you printed 4, the answer is 3"));
    assert!(!judge.has_ended());
    judge.end_with(libc::SIGINT);
}

#[test]
fn a_run_of_some_tests_never_passes_for_a_score() {
    let folder = sums();
    folder.write("a.sh", "read a b; echo $(((a + b) % 1000))");
    let stopped = folder.result_of("sum a.sh --fail-fast");
    assert_eq!((names_of_tests(&stopped), &stopped["tests_not_run"]), (vec!["1", "2"], &json!(1)));
    let chosen = folder.result_of("sum a.sh --only 3 --only 1");
    chosen.assert_scores("AC", 66.67, 100.0);
    assert_eq!(names_of_tests(&chosen), ["1", "3"]);

    let shown = folder.run("judge sum a.sh --only 3");
    assert!(!shown.assert_success("2 tests not run").stdout.contains("/100"));
    folder.run("judge sum a.sh --only 4").assert_user_error("there is no test or group `4`");
}

#[test]
fn a_comparison_can_be_loosened_unless_a_checker_decides() {
    let folder = Folder::new();
    folder.write("settings.toml", SHELL_LANGUAGE);
    for dir in ["plain", "hydro"] {
        folder.write(format!("{dir}/1.in"), "\n");
        folder.write(format!("{dir}/1.out"), "YES 0.333333\n");
    }
    folder.write("hydro/config.yaml", "time: 5s\n");
    folder.write("a.sh", "echo yes 0.3333");
    for dir in ["plain", "hydro"] {
        let judged = |flags: &str| folder.result_of(&format!("{dir} a.sh {flags}"));
        judged("--tolerance 1e-4").assert_fails("WA", "`yes`");
        judged("--tolerance 1e-5 --ignore-case").assert_fails("WA", "`0.3333`");
        judged("--tolerance 1e-4 --ignore-case").assert_accepted();
    }
    folder.run("judge slide2x3 a.sh --ignore-case").assert_user_error("own checker decides");
}

#[test]
fn each_habit_gets_its_hint_and_a_plain_mistake_gets_none() {
    let c = |body: &str| format!("#include <stdio.h>\nlong long a, b;\n{body}");
    let read = r#"scanf("%lld%lld", &a, &b)"#;
    let print = r#"printf("%lld\n", a + b)"#;
    let cases = [
        (
            "i64.c",
            c(&format!("int main() {{ {read}; printf(\"%I64d\", a + b); }}")),
            "WA",
            "line 3 has %I64d",
        ),
        (
            "void.c",
            c(&format!("void main() {{ {read}; {print}; }}")),
            "RE",
            "line 3 has `void main`",
        ),
        (
            "unset.c",
            c(&format!("int main() {{ int c; {read}; printf(\"%d\", c); }}")),
            "WA",
            "uninitialized",
        ),
        (
            "input.c",
            c(&format!("int main() {{ freopen(\"a.in\", \"r\", stdin); {read}; {print}; }}")),
            "WA",
            "it opens a.in",
        ),
        (
            "return.cpp",
            c(&format!("int f() {{ {read}; }}\nint main() {{ f(); {print}; }}")),
            "RE",
            "line 3 may have a missing `return`",
        ),
        ("old.cpp", c("int concept;\nint main() {}"), "CE", "use --lang cpp14"),
        ("gets.cpp", c("int main() { char line[99]; gets(line); }"), "CE", "use --lang cpp11"),
        (
            "A.java",
            "class A { static void Main(String[] x) {} }".to_owned(),
            "RE",
            "no main method",
        ),
        ("long.cpp", c("#define int long long\nint main() {}"), "CE", "write `signed main`"),
        ("typo.cpp", c("int main() { c = 1; }"), "CE", ""),
        (
            "plain.c",
            c("int main() {\n#ifndef ONLINE_JUDGE\nfreopen(\"a.in\", \"r\", stdin);\n#endif\n}"),
            "WA",
            "",
        ),
    ];
    let folder = sums();
    let mut line = "judge sum --time-limit 10s --fail-fast".to_owned();
    for (name, source, ..) in &cases {
        folder.write(name, source);
        line += &format!(" {name}");
    }
    for (result, (_, _, verdict, hint)) in Judged::all_in(&folder.json(&line)).iter().zip(cases) {
        let first_hint = result["hints"][0].as_str().unwrap_or_default();
        let is_as_expected = first_hint.contains(hint) && first_hint.is_empty() == hint.is_empty();
        assert!(
            result["verdict"] == verdict && is_as_expected,
            "expected {verdict}, {hint}: {result}"
        );
    }
}

#[test]
fn debugging_names_the_users_own_file_and_line() {
    let folder = sums();
    folder.write("习题/table.h", "int table[3];\nint at(int *row, int i) {\n  return row[i];\n}");
    folder.write("习题/a.c", "#include \"table.h\"\nint main() { return 1 + 0 * at(table, 3); }");
    folder.write(
        "b.pas",
        "var a: longint;\nbegin\n  a := 2000000000; a := a + a;\n  writeln(a)\nend.",
    );
    let results = Judged::all_in(&folder.json("judge sum 习题/a.c b.pas --debug"));
    assert_eq!(
        results[0]["debug"]["culprit"],
        json!({"cause": "an access outside the array `table`", "file": "table.h", "line": 3, "code": "return row[i];"})
    );
    let culprit = &results[1]["debug"]["culprit"];
    assert_eq!((&culprit["file"], &culprit["line"]), (&json!("b.pas"), &json!(3)));

    let harmless = "#include <cstdio>\n#include <set>\nint main() { long long a, b; \
        std::set<int> none; volatile int end = *none.end();\n\
        scanf(\"%lld%lld\", &a, &b); printf(\"%lld\", a + b); }";
    folder.write("c.cpp", harmless);
    folder
        .run("judge sum c.cpp --debug")
        .assert_success("With --debug, on test 1: c.cpp:3: an iterator at `end()` is used");
}

#[test]
#[ignore = "slow; scripts/test -- --ignored runs it"]
fn a_header_is_precompiled_once_and_only_where_it_comes_first() {
    let folder = Folder::with_own_cache();
    folder.write("t/1.in", "\n");
    folder.write("t/1.ans", "1\n");
    let precompiled =
        || folder.list("cache/builds").iter().filter(|name| name.starts_with("shared-")).count();
    let program =
        "#include <bits/stdc++.h>\n#include <bits/stdc++.h>\nint main() { std::cout << 1; }";
    for (before, count) in
        [("#pragma GCC optimize(3)\n", 0), ("// first\n", 1), ("/* second */", 1)]
    {
        folder.write("a.cpp", format!("{before}{program}"));
        folder.result_of("t a.cpp").assert_accepted();
        assert_eq!(precompiled(), count, "{before}");
    }
}

#[test]
fn any_folder_is_stressed_with_a_reference_and_a_generator() {
    let folder = sums();
    folder.write("a.sh", "read a b; echo $(((a + b) % 10))");
    folder.write("brute.sh", "read a b; echo $((a + b))");
    folder.write("gen.sh", "echo $1 3");
    folder.run("stress sum a.sh").assert_user_error("name a right solution with --reference");
    let programs = "--reference brute.sh --generator gen.sh";
    std::fs::create_dir(folder.path("empty")).unwrap();
    let found = folder.json(&format!("stress empty a.sh {programs} --save"));
    assert_eq!(
        found["counterexample"],
        json!({"input": "7 3\n", "expected": "10\n", "got": "0\n"})
    );
    folder.result_of("empty a.sh").assert_fails("WA", "the answer is 10");

    folder
        .run("stress sum brute.sh --reference a.sh --generator gen.sh --save")
        .assert_user_error("the reference a.sh is wrong on test 2");

    folder.write("gen.sh", "echo oops >&2; exit 4");
    let broken = folder.run(&format!("stress sum a.sh {programs}"));
    broken
        .assert_user_error("gen.sh: the generator failed with the argument")
        .assert_stderr_has("oops");
}

/// Sends a problem to a listener, and gives the status line of the answer.
fn send(port: &str, origin: &str, name: &str) -> String {
    let body = json!({
        "name": name, "memoryLimit": 64, "timeLimit": 7000, "batch": {"id": "x", "size": 2},
        "tests": [{"input": "1 2\n", "output": "3\n"}],
    })
    .to_string();
    let mut stream = TcpStream::connect(format!("127.0.0.1:{port}")).unwrap();
    let head =
        format!("Host: localhost:{port}\r\nOrigin: {origin}\r\nContent-Type: application/json");
    let request =
        format!("POST / HTTP/1.1\r\n{head}\r\nContent-Length: {}\r\n\r\n{body}", body.len());
    stream.write_all(request.as_bytes()).unwrap();
    let mut status = [0; 12];
    stream.read_exact(&mut status).unwrap();
    String::from_utf8_lossy(&status).into_owned()
}

#[test]
fn a_problem_from_the_extension_can_be_judged_and_stressed_at_once() {
    let folder = sums();
    let (reader, writer) = std::io::pipe().unwrap();
    let mut command = folder.command("listen got --port 0 --once");
    let mut listener = Running::start(command.stdout(Stdio::null()).stderr(writer));
    let mut stderr = BufReader::new(reader);
    let mut greeting = String::new();
    stderr.read_line(&mut greeting).unwrap();
    let port = greeting.strip_prefix("listening on 127.0.0.1:").unwrap().split(';').next().unwrap();

    let _idle = TcpStream::connect(format!("127.0.0.1:{port}")).unwrap();
    assert_eq!(send(port, "https://example.org", "Planted"), "HTTP/1.1 403");
    for name in ["A. Sum", "B. Sum"] {
        assert_eq!(send(port, "chrome-extension://id", name), "HTTP/1.1 200");
    }
    assert_eq!(listener.wait(), Some(0));
    assert_eq!(folder.list("got"), ["A-Sum", "B-Sum"]);

    folder.write("a.sh", "echo 3");
    let result = folder.result_of("got/A-Sum a.sh");
    result.assert_accepted();
    assert_eq!(result["time_limit_ms"], 7000);
    folder.write("brute.sh", "read a b; echo $((a + b))");
    folder.write("gen.sh", "echo $1 2");
    folder
        .run("stress got/A-Sum a.sh --reference brute.sh --generator gen.sh --save")
        .assert_rejection("Saved");
    folder.result_of("got/A-Sum a.sh").assert_fails("WA", "the answer is 4");

    folder.write("got/A-Sum/3.in", "5 5");
    folder.write("got/A-Sum/3.ans", "10");
    let own_test = folder.result_of("got/A-Sum a.sh --only 3");
    own_test.assert_fails("WA", "the answer is 10");
    assert_eq!(own_test["failing_input"], "got/A-Sum/3.in");
    folder.run("run got/A-Sum a.sh got/A-Sum/3.in").assert_code(1);
    folder.run("gen got/A-Sum").assert_user_error("only gives settings");
}
