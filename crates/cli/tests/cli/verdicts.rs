//! Real programs that pass, or nearly pass, each limit.

use serde_json::Value;

use crate::support::{Folder, assert_verdict};

pub const HEADERS: &str = "#define _GNU_SOURCE\n#include <assert.h>\n#include <fcntl.h>\n#include <pthread.h>\n#include <signal.h>\n#include <stdio.h>\n\
    #include <stdlib.h>\n#include <string.h>\n#include <sys/stat.h>\n#include <time.h>\n#include <unistd.h>\n";

/// A C program that runs `body` and then prints the right answer.
pub fn program(globals: &str, body: &str) -> String {
    format!("{HEADERS}{globals}\nint main(void) {{\n{body}\nputs(\"1\");\nreturn 0;\n}}\n")
}

fn judge_c(limits: &str, globals: &str, body: &str) -> Value {
    Folder::new().one_test(&format!("[limits]\n{limits}")).judge("a.c", program(globals, body), "")
}

const SMALL: &str = "memory = \"64MiB\"\ntime = \"5s\"";
const SPIN: &str = "void* spin(void* millis) { struct timespec t; do clock_gettime(CLOCK_THREAD_CPUTIME_ID, &t); \
    while (t.tv_sec * 1000 + t.tv_nsec / 1000000 < (long)millis); return 0; }";

#[test]
fn memory_is_what_is_resident() {
    let fill = "for (long i = 0; i < 200 << 20; i += 4096) big[i] = 1;";
    assert_verdict(&judge_c(SMALL, "volatile char big[200 << 20];", fill), "MLE", "64 MiB");
    assert_verdict(&judge_c(SMALL, "volatile char big[3L << 30];", fill), "MLE", "64 MiB");
    assert_verdict(
        &judge_c(
            SMALL,
            "volatile char big[1 << 30];",
            "for (long i = 0; i < 1 << 30; i += 4 << 20) big[i] = 1;",
        ),
        "AC",
        "",
    );
    let shared = "for (long i = 0; i < 40 << 20; i += 4096) big[i] = 1;";
    assert_verdict(
        &judge_c(
            SMALL,
            "volatile char big[40 << 20];",
            &format!("int child = !fork(); {shared} usleep(900000); if (child) _exit(0);"),
        ),
        "MLE",
        "",
    );
    assert_verdict(
        &judge_c(
            SMALL,
            "volatile char big[40 << 20];",
            &format!("{shared} int child = !fork(); usleep(100000); if (child) _exit(0);"),
        ),
        "AC",
        "",
    );
}

#[test]
fn a_vector_past_the_limit_is_mle_however_it_fails() {
    let folder = Folder::new();
    folder.one_test(&format!("[limits]\n{SMALL}"));
    let growing = "#include <vector>\nint main() { std::vector<int> v; for (int i = 0; i < 1 << 26; i++) v.push_back(i); return v[5]; }";
    assert_verdict(&folder.judge("a.cpp", growing, ""), "MLE", "");
    // No address space is this large, so it fails at once and uses nothing.
    let absurd = "#include <vector>\nint main() { std::vector<char> v(1ull << 60); return v[5]; }";
    assert_verdict(&folder.judge("b.cpp", absurd, ""), "MLE", "bad_alloc");
}

#[test]
fn a_crash_is_named_and_never_mle() {
    assert_verdict(&judge_c(SMALL, "", "assert(1 + 1 == 3);"), "RE", "SIGABRT");
    assert_verdict(
        &judge_c(SMALL, "volatile int zero, seven = 7;", "seven /= zero; raise(SIGFPE);"),
        "RE",
        "division by zero",
    );
    assert_verdict(
        &judge_c(SMALL, "int* volatile nowhere;", "*nowhere = 1;"),
        "RE",
        "segmentation fault",
    );
    assert_verdict(&judge_c(SMALL, "", "puts(\"1\"); exit(1);"), "RE", "exited with code 1");
}

#[test]
fn the_stack_may_be_as_large_as_the_memory_limit() {
    let deep = "int down(int n) { volatile char pad[100]; pad[0] = n; return n ? down(n - 1) + pad[0] : 0; } volatile int sink;";
    assert_verdict(&judge_c("time = \"5s\"", deep, "sink = down(1000000);"), "AC", "");
    assert_verdict(&judge_c(SMALL, deep, "sink = down(5000000);"), "MLE", "");
}

#[test]
fn a_tiny_program_is_not_charged_for_the_judge_or_its_input() {
    let folder = Folder::new();
    // The judge holds these 100 MiB, and the program reads them all.
    let name = "x".repeat(32);
    folder.puzzle(&format!("goal = \"{name} y\"\nmoves = [{{ swap = \"orthogonal\" }}]\n[limits]\n{SMALL}\n[input]\ncases = \"until-eof\"\ncase = \"{{start}} {}\"", "z".repeat(1 << 20)));
    folder.write("t/1.in", format!("y {name} {}\n", "z".repeat(1 << 20)).repeat(100));
    let reader = program(
        "char line[2 << 20];",
        "fgets(line, sizeof line, stdin); while (fgets(line, sizeof line, stdin)) puts(\"1\");",
    );
    let result = folder.judge("a.c", reader, "");
    assert_verdict(&result, "AC", "");
    assert!(result["tests"][0]["memory_kib"].as_u64().unwrap() < 8 << 10, "{result}");
    let unread = program("", "close(0); for (int i = 1; i < 100; i++) puts(\"1\");");
    assert_verdict(&folder.judge("b.c", unread, ""), "AC", "");
}

#[test]
fn time_is_cpu_time_over_all_threads_and_children() {
    let limit = "time = \"300ms\"";
    assert_verdict(&judge_c(limit, SPIN, "spin((void*)9000);"), "TLE", "stopped after");
    let threads = "pthread_t t[4]; for (int i = 0; i < 4; i++) pthread_create(t + i, 0, spin, (void*)200); for (int i = 0; i < 4; i++) pthread_join(t[i], 0);";
    assert_verdict(&judge_c(limit, SPIN, threads), "TLE", "CPU time");
    assert_verdict(
        &judge_c(
            limit,
            SPIN,
            "for (int i = 0; i < 4; i++) if (!fork()) { spin((void*)200); _exit(0); } sleep(1);",
        ),
        "TLE",
        "CPU time",
    );
    assert_verdict(&judge_c(limit, "", "sleep(9);"), "TLE", "idle");
    assert_verdict(
        &judge_c(
            limit,
            "",
            "int ends[2]; char c; alarm(9); if (pipe(ends) || read(ends[0], &c, 1)) return 1;",
        ),
        "TLE",
        "idle",
    );
}

#[test]
fn a_near_miss_is_run_again_alone_and_the_limit_can_be_scaled() {
    let (folder, source) = (Folder::new(), program(SPIN, "spin((void*)1100);"));
    let result = folder.one_test("").judge("a.c", &source, "");
    assert_eq!((&result["verdict"], &result["tests"][0]["rerun"]), (&"TLE".into(), &true.into()));
    assert_verdict(&folder.judge("a.c", &source, "--time-scale 3"), "AC", "\"time_limit_ms\":3000");
}

#[test]
fn floods_are_cut_short() {
    let limits = "output = \"1MiB\"\ntime = \"5s\"";
    let flood = |stream: &str| {
        format!(
            "static char line[1 << 16]; memset(line, 'x', sizeof line); for (int i = 0; i < 2000; i++) fwrite(line, 1, sizeof line, {stream});"
        )
    };
    assert_verdict(&judge_c(limits, "", &flood("stdout")), "OLE", "1 MiB");
    assert_verdict(
        &judge_c(limits, "", &format!("signal(SIGXFSZ, SIG_IGN); {}", flood("stdout"))),
        "OLE",
        "1 MiB",
    );
    assert_verdict(&judge_c(limits, "", &flood("stderr")), "AC", "");
    let result = judge_c(
        limits,
        "",
        &format!("{} fputs(\"\\nlast \\033[2J\", stderr); exit(3);", flood("stderr")),
    );
    assert_verdict(&result, "RE", "last \\\\x1b[2J");
    assert!(result.to_string().len() < 4000);
    let files = "static char block[1 << 20]; for (int i = 0; i < 100; i++) { char name[9]; sprintf(name, \"%d\", i); \
        FILE* f = fopen(name, \"w\"); fwrite(block, 1, sizeof block, f); fclose(f); } sleep(2);";
    assert_verdict(&judge_c(limits, "", files), "OLE", "files in its directory");
}

#[test]
fn named_files_replace_the_standard_streams() {
    let folder = Folder::new();
    folder.one_test("[input]\nfile = \"swap.in\"\n[output]\nfile = \"swap.out\"");
    let right = program(
        "int a, b;",
        "if (!freopen(\"swap.in\", \"r\", stdin) || !freopen(\"swap.out\", \"w\", stdout) || scanf(\"%d %d\", &a, &b) != 2) return 1;",
    );
    assert_verdict(&folder.judge("a.c", right, ""), "AC", "");
    assert_verdict(
        &folder.judge("b.c", program("", ""), ""),
        "WA",
        "did not write the file swap.out",
    );
    let linked = program("", &format!("symlink({:?}, \"swap.out\");", folder.path("t/1.ans")));
    assert_verdict(&folder.judge("c.c", linked, ""), "WA", "did not write");
    let unasked = program("", "if (!freopen(\"swap.out\", \"w\", stdout)) return 1;");
    assert_verdict(
        &folder.one_test("").judge("d.c", unasked, ""),
        "WA",
        "but wrote the file swap.out",
    );
}

#[test]
fn tests_run_in_natural_order_each_in_an_empty_directory() {
    let folder = Folder::new();
    folder
        .one_test("")
        .write("t/10.in", "\u{feff}2 1\r\n")
        .write("t/10.OUT", "1\r\n")
        .write("t/2.in", "1 2\n")
        .write("t/2.out", "0\n");
    let source = program("", "if (getchar() > '2' || mkdir(\"left\", 0)) return 1;");
    let result = folder.judge("a.c", source, "-j 1");
    let tests = result["tests"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| format!("{} {}", it["name"], it["verdict"]).replace('"', ""));
    assert_eq!(tests.collect::<Vec<_>>(), ["1 AC", "2 WA", "10 AC"]);
    assert_eq!(
        (&result["score"], &result["counterexample"]["input"]),
        (&66.67.into(), &"1 2\n".into())
    );
    folder
        .write("t/2.out", "1\n")
        .run("judge p a.c --tests t")
        .says(2, "t/2.out: the solver disagrees");
}

#[test]
fn groups_are_scored_as_they_say() {
    let folder = Folder::new();
    let group = |name: &str, scoring: &str| {
        format!(
            "[[tests.group]]\nname = \"{name}\"\nscore = 30\nfiles = 3\ndepth = [1, 3]\nscoring = \"{scoring}\"\n"
        )
    };
    folder.puzzle(&format!(
        "goal = \"1 2 3 4\"\nmoves = [{{ swap = \"orthogonal\" }}]\n{}{}",
        group("a", "sum"),
        group("b", "all")
    ));
    let result = &folder.write("a.py", "print(1)").json("judge p a.py")["results"][0];
    assert_eq!((&result["score"], &result["max_score"]), (&10.into(), &60.into()));
}

#[test]
fn a_failure_comes_with_a_command_that_repeats_it() {
    let folder = Folder::new();
    let ran = folder
        .one_test("")
        .write("my a.py", "print('so far')\nraise ValueError('oops')")
        .run("judge p 'my a.py' --tests t");
    ran.says(1, "File \"my a.py\", line 2").says(1, "ValueError: oops").says(1, "input: t/1.in");
    let command =
        ran.out.lines().find_map(|line| line.trim().strip_prefix("repeat: fewest ")).unwrap();
    assert_eq!(folder.run(command).says(1, "exited with code 1").out, "so far\n");
}

#[test]
fn watching_judges_again_on_each_save() {
    let folder = Folder::new();
    let log = std::fs::File::create(folder.path("log")).unwrap();
    let mut child = folder
        .one_test("")
        .write("a.py", "print(2)")
        .command("judge p a.py --tests t --watch")
        .stdout(log)
        .spawn()
        .unwrap();
    crate::support::wait_until(|| folder.read("log").contains("WA  a.py"));
    folder.write("a.py", "print(1)");
    crate::support::wait_until(|| folder.read("log").contains("AC  a.py"));
    crate::support::signal(&child, libc::SIGINT);
    assert_eq!(child.wait().unwrap().code(), Some(130));
}
