//! Problems that are not puzzles, whose setter gives programs.

use crate::support::folder::{Folder, SHELL_LANGUAGE};
use crate::support::judged::text;

/// A generator that prints its seed.
const SEEDED_GENERATOR: &str = "print(sys.argv[1])";

/// The problem `p`, whose answer is its input, with the test `7` in the folder `t`. `more_keys`
/// follow the reference's line in `[programs]`.
fn echo_problem(more_keys: &str) -> Folder {
    let folder = Folder::new();
    let definition = format!(
        r#"format = 1
        title = "T"
        [programs]
        reference = "echo.sh"
        {more_keys}
        [[tests.group]]
        name = "g"
        files = 2
        generator = "gen.py {{seed}}""#
    );
    folder.write("settings.toml", SHELL_LANGUAGE);
    folder.write("p/problem.toml", definition);
    folder.write("p/echo.sh", "read number; echo $number");
    write_python(&folder, "p/gen.py", SEEDED_GENERATOR);
    folder.write("t/1.in", "7\n");
    folder
}

/// Writes a Python program that may use the modules `os`, `sys` and `time`.
fn write_python(folder: &Folder, name: &str, code: &str) {
    folder.write(name, format!("import os, sys, time\n{code}"));
}

#[test]
fn a_generator_must_follow_its_seed_and_nothing_else() {
    echo_problem("").run("gen p").assert_success("Wrote 2 tests");
    let faulty_generators = [
        ("print(os.urandom(8).hex())", "not deterministic"),
        ("print(int(time.time()), sys.argv[1])", "not deterministic"),
        ("print(5)", "ignores its seed"),
        ("exit(4)", "exited with code 4"),
        ("def", "does not compile"),
    ];
    for (generator, message) in faulty_generators {
        let folder = echo_problem("");
        write_python(&folder, "p/gen.py", generator);
        folder.run("gen p").assert_user_error(message);
        assert!(!folder.path("testdata").exists(), "{generator}");
    }
}

#[test]
fn gen_stops_at_a_rejected_input() {
    let folder = echo_problem("validator = \"validate.py\"");
    folder.write("p/validate.py", "exit('too large')");
    folder.run("gen p").assert_user_error("the validator rejects it: too large");
}

#[test]
fn a_shipped_problem_without_a_puzzle_is_solved_checked_and_validated() {
    let folder = Folder::new();
    folder.write("in", "2\n1 2\n");
    assert_eq!(folder.run("solve average in").assert_code(0).stdout, "1.500000000\n");
    folder.run_with_input("check average in -", "1.5000001").assert_success("AC");
    folder.run_with_input("check average in -", "nan").assert_rejection("you printed `nan`");
    folder.run_with_input("validate average -", "2\n1 0\n").assert_rejection("item 2 of `a`");
    folder.run("analyze average").assert_user_error("needs a [puzzle]");
}

#[test]
fn stress_draws_its_cases_from_the_generator() {
    let folder = echo_problem("");
    folder.write("a.py", "number = int(input())\nprint(number + (number % 5 == 0))");
    let found = folder.json("stress p a.py --time 2m --save");
    let number: u64 = text(&found["counterexample"]["input"]).trim().parse().unwrap();
    assert_eq!(number % 5, 0);
    folder.run("judge p a.py").assert_rejection("WA");
    folder.run("stress p p/echo.sh --time 1ms").assert_success("nothing found");
}

/// The echo problem with the checker `check.py`, which the test writes.
fn problem_with_checker() -> Folder {
    echo_problem("checker = \"check.py\"\n[limits]\ntime = \"30s\"")
}

#[test]
fn a_checker_that_fails_is_the_judges_fault() {
    let folder = problem_with_checker();
    write_python(&folder, "p/check.py", "exit(0)");
    folder.judge("a.sh", "echo 7").assert_accepted();

    let checkers = [
        (r"sys.stderr.write('wrong answer \x1b no'); exit(1)", "WA", r"wrong answer \x1b no"),
        ("exit(2)", "WA", "rejected it"),
        ("exit(3)", "JE", "code 3"),
        ("raise ValueError('bug')", "JE", "ValueError"),
        ("os.abort()", "JE", "SIGABRT"),
        ("sys.stderr.write('x' * 9000000); exit(1)", "JE", "flooded"),
        ("sys.stderr.write('points 5'); exit(7)", "JE", "not from 0 to 1"),
    ];
    for (checker, verdict, message) in checkers {
        write_python(&folder, "p/check.py", checker);
        folder.judge("a.sh", "echo 7").assert_fails(verdict, message);
    }

    write_python(&folder, "p/check.py", "time.sleep(9)");
    folder.judge_with_flags("a.sh", "echo 7", "--time-scale 0.1").assert_fails("JE", "idle");
}

#[test]
fn a_checker_or_an_interactor_may_give_a_part_of_the_score() {
    let quarter = "sys.stderr.write('points 0.25'); exit(7)";
    let folder = problem_with_checker();
    write_python(&folder, "p/check.py", quarter);
    folder.judge("a.sh", "echo 7").assert_scores("WA", 25.0, 100.0);

    let folder = problem_with_interactor(&format!("if input() == 'part': {quarter}"));
    folder.write("p/echo.sh", "echo all");
    folder.judge("a.sh", "echo part").assert_scores("WA", 25.0, 100.0);
    folder.judge("a.sh", "echo part; sleep 0.1; exit 1").assert_scores("RE", 0.0, 100.0);
}

#[test]
fn gen_warns_of_a_checker_that_accepts_anything() {
    let folder = problem_with_checker();
    write_python(&folder, "p/check.py", "exit(0)");
    folder.run("gen p").assert_success("accepts even nonsense");
    let lemon = "if sys.argv[5:]: print(100 * (open(sys.argv[2]).read() != ''), file=open(sys.argv[5], 'w'))";
    write_python(&folder, "p/check.py", lemon);
    folder.run("gen p").assert_user_error("it is a LemonLime checker");
    write_python(&folder, "p/check.py", "exit(open(sys.argv[2]).read() == '')");
    assert_eq!(folder.json("gen p")["caveats"], serde_json::json!([]));
}

#[test]
fn a_scratch_file_is_no_fault_where_nothing_is_to_be_printed() {
    let folder = echo_problem("validator = \"validate.sh\"");
    folder.write("p/validate.sh", "cat > scratch");
    folder.write("p/echo.sh", "cat > scratch");
    folder.run("gen p").assert_success("Wrote 2 tests");
    folder.judge("a.sh", "cat > scratch").assert_accepted();

    folder.write("p/echo.sh", "cat > echo.out");
    folder.run("gen p").assert_user_error("echo.out");
    folder.write("p/echo.sh", "cat");
    folder.judge("a.sh", "cat > a.out").assert_fails("WA", "a.out");
}

#[test]
fn a_checker_runs_in_the_sandbox() {
    let folder = problem_with_checker();
    folder.write("p/check.py", format!("open({:?})", folder.path("t/1.in")));
    folder.judge("a.sh", "echo 7").assert_fails("JE", "Errno");
    folder.judge_with_flags("a.sh", "echo 7", "--no-sandbox").assert_accepted();
}

/// Sends the input, and accepts the same in reply. Two replies make it misbehave.
const INTERACTOR: &str = r"
print(open(sys.argv[1]).read(), end='', flush=True)
reply = sys.stdin.readline()
if reply == 'flood\n': print('x' * 9000000)
if reply == 'crash\n': raise ValueError
exit(0 if reply == '7\n' else 'wrong answer no')
";

fn problem_with_interactor(interactor: &str) -> Folder {
    let folder = echo_problem("interactor = \"interact.py\"\n[limits]\ntime = \"1s\"");
    write_python(&folder, "p/interact.py", interactor);
    folder
}

#[test]
fn an_interaction_ends_rightly_whoever_ends_it() {
    let folder = problem_with_interactor(INTERACTOR);
    folder.judge("a.py", "print(input(), flush=True)").assert_accepted();
    folder.judge("a.py", "print(input(), flush=True); print('x' * 9000000)").assert_accepted();

    let never_flushes = "import sys; sys.stdout.write(sys.stdin.readline()); sys.stdin.readline()";
    let solutions = [
        ("for _ in range(10**7): print(8, flush=True)", "WA", "wrong answer no"),
        (never_flushes, "TLE", "Flush the output"),
        ("exit(5)", "RE", "code 5"),
        ("print(input(), flush=True); exit(5)", "RE", "code 5"),
        ("pass", "WA", "wrong answer no"),
        ("print('flood', flush=True); print('x' * 9000000)", "TLE", "idle"),
        ("print('crash', flush=True); input(); input()", "JE", "the interactor failed"),
    ];
    for (solution, verdict, message) in solutions {
        folder.judge("a.py", solution).assert_fails(verdict, message);
    }
}

#[test]
fn an_interaction_goes_on_after_the_interactor_closes_its_output() {
    let folder =
        problem_with_interactor("print(7, flush=True); os.close(1); os._exit(input() != '7')");
    folder.judge("a.py", "print(open(0).read().strip())").assert_accepted();
    folder.judge("a.py", "open(0).read(); exit(5)").assert_fails("RE", "code 5");
}
