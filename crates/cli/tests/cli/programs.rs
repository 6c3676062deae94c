//! Problems that are not puzzles, and other systems' packages.

use std::io::Write;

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

fn zip(
    folder: &Folder,
    fill: impl FnOnce(&mut zip::ZipWriter<std::fs::File>, zip::write::SimpleFileOptions),
) {
    let mut zip = zip::ZipWriter::new(std::fs::File::create(folder.path("a.zip")).unwrap());
    for name in ["题/1.in", "题/1.out"] {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(b"7\r\n").unwrap();
    }
    fill(&mut zip, Default::default());
    zip.finish().unwrap();
}

#[test]
fn a_hostile_archive_is_refused_before_anything_is_written() {
    let folder = Folder::new();
    folder.write("a.py", "print(input())");
    for name in ["../out", "/out", "a\\..\\..\\out", "C:/out"] {
        zip(&folder, |zip, options| zip.start_file(name, options).unwrap());
        folder.run("judge a.zip a.py").says(2, "leaves the archive's folder");
    }
    zip(&folder, |zip, options| zip.add_symlink("link", "../a.py", options).unwrap());
    folder.run("judge a.zip a.py").says(2, "is a link");
    zip(&folder, |_, _| {});
    let whole = std::fs::read(folder.path("a.zip")).unwrap();
    let (mut huge, size) =
        (whole.clone(), whole.windows(4).position(|it| it == b"PK\x01\x02").unwrap() + 24);
    huge[size..size + 4].copy_from_slice(&(3u32 << 30).to_le_bytes());
    folder.write("a.zip", huge).run("judge a.zip a.py").says(2, "passes the limits");
    folder.write("a.zip", &whole[..40]).run("judge a.zip a.py").says(2, "zip archive");
    assert!(!folder.path("cache/packages").exists());
    folder.write("a.zip", whole).run("judge a.zip a.py").says(0, "AC");
}

#[test]
fn a_polygon_package_is_read_as_it_stands() {
    let folder = Folder::new();
    let xml = r#"<problem><names><name language="english" value="Echo"/></names><judging input-file="" output-file=""><testset name="tests">
        <time-limit>2000</time-limit><memory-limit>268435456</memory-limit><input-path-pattern>tests/%02d</input-path-pattern>
        <answer-path-pattern>tests/%02d.a</answer-path-pattern><tests><test points="30.0" group="a"/><test points="70.0" group="b"/></tests>
        <groups><group name="b" points-policy="complete-group"/></groups></testset></judging><assets><checker><source path="files/check.py"/></checker>
        <solutions><solution tag="main"><source path="solutions/ok.py"/></solution><solution tag="wrong-answer"><source path="solutions/no.py"/></solution></solutions></assets></problem>"#;
    folder.write("p/problem.xml", xml).write(
        "p/files/check.py",
        "import sys\nexit(int(open(sys.argv[2]).read()) != int(open(sys.argv[3]).read()))",
    );
    folder
        .write("p/solutions/ok.py", "print('0' + input())")
        .write("p/solutions/no.py", "print(1)")
        .write("p/tests/01", "1\r\n")
        .write("p/tests/01.a", "1");
    folder.run("verify p").says(2, "download the full one");
    folder
        .write("p/tests/02", "2\r\n")
        .write("p/tests/02.a", "2")
        .run("verify p")
        .says(0, "1 of 1 problem verified");
    folder.run("judge p p/solutions/no.py").says(1, "30/100");
    folder.edit("p/problem.xml", "files/check.py", "../check.py");
    folder.run("verify p").says(2, "outside the package");
}

#[test]
fn a_kattis_package_gives_its_flags_and_what_is_unsupported_is_named() {
    let folder = Folder::new();
    folder
        .write("k/problem.yaml", "name: Echo\n")
        .write("k/data/secret/1.in", "")
        .write("k/data/secret/1.ans", "Yes 1.0\n");
    folder
        .write("k/submissions/accepted/a.py", "print('YES 1.0')")
        .write("k/submissions/accepted/a.hs", "")
        .write("b.py", "print('Yes 1.001')");
    folder.run("verify k").says(0, "accepted/a.hs: not in a known language");
    folder.run("judge k b.py").says(1, "WA");
    folder
        .write(
            "k/data/testdata.yaml",
            "output_validator_flags: case_sensitive float_tolerance 1e-2",
        )
        .run("judge k b.py")
        .says(0, "AC");
    folder.run("verify k").says(1, "expected AC, got WA");
    folder
        .write("k/problem.yaml", "problem_format_version: 2025-09\ntype: multi-pass")
        .run("judge k b.py")
        .says(2, "does not support multi-pass");
    folder
        .write("h/config.yaml", "checker_type: lemon")
        .run("judge h b.py")
        .says(2, "checkers of type `lemon`");
}

#[test]
fn a_group_earns_nothing_unless_all_that_it_depends_on_is_passed() {
    let folder = Folder::new();
    for number in 1..=4 {
        let stems = ["hydro/", "dmoj/", "polygon/", &format!("kattis/data/secret/{number}/")];
        for name in
            stems.iter().flat_map(|it| ["in", "ans"].map(|end| format!("{it}{number}.{end}")))
        {
            folder.write(&name, format!("{number}\n"));
        }
    }
    // Group 3 needs 2, which needs 1, which fails. Group 4 stands alone.
    let each = |entry: fn(usize, &str) -> String| -> String {
        ["", "1", "2", ""].iter().zip(1..).map(|(needed, number)| entry(number, needed)).collect()
    };
    let subtasks = each(|it, needed| {
        format!("- {{id: {it}, if: [{needed}], cases: [{{input: {it}.in, output: {it}.ans}}]}}\n")
    });
    let batches = each(|it, needed| {
        format!(
            "- {{points: 25, dependencies: [{needed}], batched: [{{in: {it}.in, out: {it}.ans}}]}}\n"
        )
    });
    let tests = each(|it, _| format!("<test points='25' group='{it}'/>"));
    let groups = each(|it, needed| {
        format!(
            "<group name='{it}'><dependencies><dependency group='{needed}'/></dependencies></group>"
        )
    });
    let limits = "<time-limit>2000</time-limit><memory-limit>268435456</memory-limit>";
    let paths = "<input-path-pattern>%d.in</input-path-pattern><answer-path-pattern>%d.ans</answer-path-pattern>";
    folder
        .write("hydro/config.yaml", format!("subtasks:\n{subtasks}"))
        .write("dmoj/init.yml", format!("test_cases:\n{batches}"))
        .write("polygon/problem.xml", format!("<problem><judging><testset>{limits}{paths}{tests}{groups}</testset></judging></problem>"))
        .write("kattis/problem.yaml", "problem_format_version: 2025-09\ntype: scoring")
        .write("a.py", "print(max(2, int(input())))");
    for (needed, number) in ["[]", "secret/1", "[secret/2]", "[]"].iter().zip(1..) {
        let settings = format!("max_score: 25\nrequire_pass: {needed}");
        folder.write(&format!("kattis/data/secret/{number}/test_group.yaml"), settings);
    }
    for package in ["hydro", "dmoj", "polygon", "kattis"] {
        let ran = folder.run(&format!("judge {package} a.py"));
        assert_eq!(ran.says(1, " 25/100").out.matches("needs group 1").count(), 2, "{}", ran.out);
    }
}
