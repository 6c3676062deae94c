//! Problems that are not puzzles.

use crate::support::{Folder, assert_verdict};

/// The problem `p`, whose answer is its input, with one test in `t`.
fn echo(programs: &str, generator: &str) -> Folder {
    let folder = Folder::new();
    let group = "[[tests.group]]\nname = \"g\"\nfiles = 2\ngenerator = \"gen.py {seed}\"";
    folder.write(
        "p/problem.toml",
        format!(
            "format = 1\ntitle = \"T\"\n[programs]\nreference = \"echo.py\"\n{programs}\n{group}"
        ),
    );
    folder
        .write("p/echo.py", "print(input())")
        .write("p/gen.py", format!("import os, sys, time\n{generator}"))
        .write("t/1.in", "7\n");
    folder
}

const SEEDED: &str = "print(sys.argv[1])";

#[test]
fn a_generator_must_follow_its_seed_and_nothing_else() {
    echo("", SEEDED).run("gen p").says(0, "Wrote 2 tests");
    let faults = [
        ("print(os.urandom(8).hex())", "not deterministic"),
        ("print(int(time.time()), sys.argv[1])", "not deterministic"),
        ("print(5)", "ignores its seed"),
        ("exit(4)", "exited with code 4"),
        ("def", "does not compile"),
    ];
    for (generator, words) in faults {
        let folder = echo("", generator);
        folder.run("gen p").says(2, words);
        assert!(!folder.path("testdata").exists());
    }
    echo("validator = \"v.py\"", SEEDED)
        .write("p/v.py", "exit('too large')")
        .run("gen p")
        .says(2, "the validator rejects it: too large");
    echo("checker = \"c.cpp\"", SEEDED)
        .write("p/c.cpp", "#include \"testlib.h\"")
        .run("gen p")
        .says(2, "put that beside it");
}

#[test]
fn the_other_commands_work_without_a_puzzle() {
    let folder = Folder::new();
    folder.write("in", "2\n1 2\n").run("solve average in").says(0, "1.500000000");
    folder.feed("check average in -", "1.5000001").says(0, "AC");
    folder.feed("check average in -", "nan").says(1, "you printed `nan`");
    folder.feed("validate average -", "2\n1\n").says(1, "out of range");
    folder.run("analyze average").says(2, "needs a [puzzle]");
    let folder = echo("", SEEDED);
    let found = folder
        .write("a.py", "n = int(input())\nprint(n + (n % 5 == 0))")
        .json("stress p a.py --time 2m --save");
    assert_eq!(
        found["counterexample"]["input"].as_str().unwrap().trim().parse::<u64>().unwrap() % 5,
        0
    );
    folder.run("judge p a.py").says(1, "WA");
    folder.run("stress p p/echo.py --time 1ms").says(0, "nothing found");
}

#[test]
fn a_checker_that_fails_is_the_judges_fault() {
    let checkers = [
        ("exit(0)", "AC", ""),
        ("sys.stderr.write('wrong answer \\x1b no'); exit(1)", "WA", "wrong answer \\\\x1b no"),
        ("exit(2)", "WA", "rejected it"),
        ("exit(3)", "JE", "code 3"),
        ("raise ValueError('bug')", "JE", "ValueError"),
        ("os.abort()", "JE", "SIGABRT"),
        ("time.sleep(9)", "JE", "idle"),
        ("sys.stderr.write('x' * 9000000); exit(1)", "JE", "flooded"),
        ("sys.stderr.write('points 0.5'); exit(7)", "JE", "partial points"),
    ];
    let folder = echo("checker = \"c.py\"\n[limits]\ntime = \"30s\"", SEEDED);
    for (checker, verdict, words) in checkers {
        folder.write("p/c.py", format!("import os, sys, time\n{checker}"));
        assert_verdict(
            &folder.judge(
                "a.py",
                "print(7)",
                if words == "idle" { "--time-scale 0.1" } else { "" },
            ),
            verdict,
            words,
        );
    }
    folder.write("p/c.py", format!("open({:?})", folder.path("t/1.in")));
    assert_verdict(&folder.judge("a.py", "print(7)", ""), "JE", "Error");
    assert_verdict(&folder.judge("a.py", "print(7)", "--no-sandbox"), "AC", "");
}

#[test]
fn an_interaction_ends_rightly_whoever_ends_it() {
    let folder = echo("interactor = \"i.py\"\n[limits]\ntime = \"1s\"", SEEDED);
    let interactor = "import sys\nprint(open(sys.argv[1]).read(), end='', flush=True)\nreply = sys.stdin.readline()\n\
        if reply == 'flood\\n': print('x' * 9000000)\nif reply == 'crash\\n': raise ValueError\nexit(0 if reply == '7\\n' else 'wrong answer no')";
    folder.write("p/i.py", interactor).write("p/echo.py", "print(input(), flush=True)");
    let solutions = [
        ("print(input(), flush=True)", "AC", ""),
        ("print(input(), flush=True); print('x' * 9000000)", "AC", ""),
        ("for _ in range(10**7): print(8, flush=True)", "WA", "wrong answer no"),
        (
            "import sys; sys.stdout.write(sys.stdin.readline()); sys.stdin.readline()",
            "TLE",
            "Flush the output",
        ),
        ("exit(5)", "RE", "code 5"),
        ("print(input(), flush=True); exit(5)", "RE", "code 5"),
        ("pass", "WA", "wrong answer no"),
        ("print('flood', flush=True); print('x' * 9000000)", "TLE", "idle"),
        ("print('crash', flush=True); input(); input()", "JE", "the interactor failed"),
    ];
    for (solution, verdict, words) in solutions {
        assert_verdict(&folder.judge("a.py", solution, ""), verdict, words);
    }
    folder
        .write("p/i.py", "import os\nprint(7, flush=True)\nos.close(1)\nos._exit(input() != '7')");
    assert_verdict(&folder.judge("a.py", "print(open(0).read().strip())", ""), "AC", "");
    assert_verdict(&folder.judge("a.py", "open(0).read(); exit(5)", ""), "RE", "code 5");
}
