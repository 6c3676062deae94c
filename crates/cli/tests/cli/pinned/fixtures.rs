//! Tiny problems and solutions for the pins. Programs are shell scripts, which start at once and
//! say the same on every machine.

use crate::support::folder::Folder;

/// A shell language whose "compiler" runs the lines that begin with `#compile `, so that a source
/// can choose its own compiler log. The extension `.gone` belongs to a missing compiler.
const SETTINGS: &str = r#"
[language.shell]
name = "Shell"
extensions = ["sh"]
tools = ["/bin/sh"]
version = ["-c", "echo sh 1.0"]
compile = ["{tool}", "-c", "sed -n 's/^#compile //p' main.sh | sh"]
run = ["{tool}", "{dir}/{entry}"]

[language.gone]
extensions = ["gone"]
tools = ["no-such-compiler"]
install = "ask for it"
run = ["{tool}"]
"#;

/// Three tiles that only rotate, so that half of the boards cannot be solved.
const RING: &str = r#"format = 1
title = "Ring"

[limits]
time = "20s"

[puzzle]
goal = "1 2 3"
moves = [{ shift = "rows" }]

[input]
cases = "count"
max-cases = 6

[output]
unreachable = "-1"

[function]
name = "ring"

[[tests.group]]
name = "single"
score = 40
files = 3
cases = 1

[[tests.group]]
name = "bulk"
scoring = "all"
files = 1
pick = "all"
"#;

/// A puzzle whose answers are sequences of moves.
const PATH: &str = r#"format = 1
title = "Path"

[limits]
time = "20s"

[puzzle]
goal = "1 2 / 3 x"
moves = [{ slide = "x", names = ["u", "d", "l", "r"] }]

[input]
board = "packed-line"

[output]
case = "{distance} {moves}"
unreachable = "no"
moves = "shortest"

[[tests.group]]
name = "near"
files = 2
depth = [1, 2]
"#;

/// A folder with the shell language, and a solution for each verdict that needs no problem.
pub fn with_shell() -> Folder {
    let folder = Folder::with_own_cache();
    folder.write("settings.toml", SETTINGS);
    folder.write("crash.sh", "echo so far; echo something broke >&2; exit 3");
    folder.write("broken.sh", "#compile echo 'main.sh:1: no good' >&2; exit 1");
    folder.write("lost.gone", "");
    folder
}

/// A solution of `ring` that gives these answers for the boards `3 1 2` and `2 3 1`.
pub fn ring_solution(for_312: u32, for_231: u32) -> String {
    format!(
        "read count\nwhile read board; do case $board in\n'1 2 3') echo 0;;\n\
         '3 1 2') echo {for_312};;\n'2 3 1') echo {for_231};;\n*) echo -1;;\nesac; done\n"
    )
}

/// The puzzle `ring`, with a right solution and one that turns the wrong way.
pub fn ring() -> Folder {
    let folder = with_shell();
    folder.write("ring/problem.toml", RING);
    folder.write("ring/statement.en.md", "Turn it to\n\n{{goal}}\n\nin {{time}}, for $T \\le 6$.");
    folder.write("ring/samples/1.in", "2\n1 2 3\n2 1 3\n");
    folder.write("right.sh", ring_solution(2, 1));
    folder.write("reversed.sh", ring_solution(1, 2));
    folder.write("function.py", "def ring(board):\n    return [0, 1, 2][board[0][0] - 1]\n");
    folder.write("good.in", "3\n3 1 2\n1 3 2\n2 3 1\n");
    folder.write("bad.in", "1\n3 1  4\n");
    folder.write("right.out", "2\n-1\n1\n");
    folder.write("wrong.out", "2\n4\n1\n");
    folder
}

/// The puzzle `path`, with outputs that are wrong in each way that a sequence can be.
pub fn path() -> Folder {
    let folder = with_shell();
    folder.write("path/problem.toml", PATH);
    folder.write("down.sh", "echo 1 d");
    folder.write("one.in", "x132\n");
    folder.write("right.out", "2 rd\n");
    folder.write("illegal.out", "2 rr\n");
    folder.write("astray.out", "2 dr\n");
    folder.write("long.out", "4 rlrd\n");
    folder
}

/// Writes a problem without a puzzle, whose reference repeats its input. `more` follows the
/// reference's line in `[programs]`.
pub fn write_echo_problem(folder: &Folder, id: &str, more: &str) {
    let definition = format!(
        "format = 1\ntitle = \"Echo\"\n[limits]\ntime = \"20s\"\n\
         [programs]\nreference = \"echo.sh\"\n{more}\n\
         [[tests.group]]\nname = \"all\"\nfiles = 2\ngenerator = \"gen.sh {{index}}\"\n"
    );
    folder.write(format!("{id}/problem.toml"), definition);
    folder.write(format!("{id}/echo.sh"), "read number; echo $number");
    folder.write(format!("{id}/gen.sh"), "echo $(($1 + 1))");
}

/// Problems without a puzzle: `near` has a tolerance and a validator, `judged` a checker, and
/// `talk` an interactor. The checker fails on the output `0`.
pub fn programs() -> Folder {
    let folder = with_shell();
    write_echo_problem(&folder, "near", "validator = \"valid.sh\"\n[output]\ntolerance = 0.01");
    folder.write("near/valid.sh", "read n; [ $n -lt 9 ] || { echo too large >&2; exit 1; }");
    write_echo_problem(&folder, "judged", "checker = \"check.sh\"");
    folder.write(
        "judged/check.sh",
        "read got < $2; read wanted < $3\n[ $got = 0 ] && { echo FAIL no zero >&2; exit 3; }\n\
         [ $got = $wanted ] || { echo wrong answer $got is not $wanted >&2; exit 1; }",
    );
    write_echo_problem(&folder, "talk", "interactor = \"talk.sh\"");
    folder.write(
        "talk/talk.sh",
        "read secret < $1; echo $secret; read reply\n\
         [ \"$reply\" = $secret ] || { echo wrong answer heard $reply >&2; exit 1; }",
    );
    folder.write("right.sh", "read number; echo $number");
    folder.write("close.sh", "read number; echo $number.001");
    folder.write("two.sh", "read number; echo 2");
    folder.write("zero.sh", "read number; echo 0");
    folder.write("t/1.in", "2\n");
    folder.write("t/2.in", "3\n");
    folder.write("large.in", "10\n");
    folder
}

/// The Hydro package `steps`, whose second subtask needs the first and has its own limits, and
/// the Kattis package `kattis`, which has solutions.
pub fn packages() -> Folder {
    let folder = with_shell();
    folder.write(
        "steps/config.yaml",
        "time: 20s\ntime_limit_rate: {py: 2}\nsubtasks:\n\
         - {id: 1, score: 30, type: sum, cases: [{input: 1.in, output: 1.out}, \
            {input: 2.in, output: 2.out}]}\n\
         - {id: 2, score: 70, if: [1], time: 25s, memory: 64m, \
            cases: [{input: 3.in, output: 3.out}]}\n",
    );
    for number in 1..=3 {
        folder.write(format!("steps/{number}.in"), format!("{number}\n"));
        folder.write(format!("steps/{number}.out"), format!("{number}\n"));
    }
    folder.write("right.sh", "read number; echo $number");
    folder.write("no_one.sh", "read number; [ $number = 1 ] && echo 7 || echo $number");

    folder.write("kattis/problem.yaml", "name: Echo\nlimits: {time_limit: 20}\n");
    folder.write("kattis/data/sample/1.in", "1\n");
    folder.write("kattis/data/sample/1.ans", "1\n");
    folder.write("kattis/data/secret/2.in", "2\n");
    folder.write("kattis/data/secret/2.ans", "2\n");
    folder.write("kattis/submissions/accepted/right.sh", "cat");
    folder.write("kattis/submissions/accepted/unknown.hs", "");
    folder.write("kattis/submissions/wrong_answer/one.sh", "echo 1");
    folder
}
