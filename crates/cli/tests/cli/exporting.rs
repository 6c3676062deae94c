//! `export` and `statement`, and the C++ that packages carry.

use std::io::Write;
use std::process::{Command, Stdio};

use fewest_generate::Stream;
use fewest_problem::Convention;

use crate::pages::{MARKUP, evaluate, keeps_markup_as_text};
use crate::support::{Folder, root};

const TARGETS: [&str; 5] = ["kattis", "domjudge", "hydro", "luogu", "dmoj"];

/// Exports a shipped problem, and judges each of its solutions on the package.
fn read_back(folder: &Folder, id: &str, target: &str) {
    let dir = root().join("problems").join(id).join("solutions");
    let files = fewest_files::files_under(&dir, 2).unwrap();
    let listed: String = files.iter().map(|it| format!("'{}' ", it.display())).collect();
    folder.run(&format!("export {id} --to {target} --out {id}-{target}.zip")).says(0, "Wrote");
    // A solution that never flushes only waits, so its tests may all do that at once.
    let jobs = if id == "guess" { "-j 16" } else { "" };
    let command = format!("judge {id}-{target}.zip {listed} --time-scale 1.5 {jobs}");
    let results = folder.json(&command)["results"].clone();
    for (file, result) in files.iter().zip(results.as_array().unwrap()) {
        let expected = fewest_problem::Verdict::expectable()
            .find(|it| file.starts_with(dir.join(it.folder())))
            .unwrap();
        assert_eq!(result["verdict"], expected.code(), "{target} {file:?}: {result:#}");
    }
}

#[test]
fn exports_read_back_to_the_same_verdicts() {
    let folder = Folder::new();
    // Each way of checking an answer, in each convention that a target has for it.
    let pairs = [
        ("slide2x3", "domjudge dmoj"),
        ("eight", "kattis luogu"),
        ("average", "domjudge hydro"),
        ("closest", "kattis dmoj"),
        ("guess", "kattis hydro dmoj"),
    ];
    for (id, targets) in pairs {
        targets.split(' ').for_each(|target| read_back(&folder, id, target));
    }
    folder.run("export guess --to luogu --out x.zip").says(2, "Luogu's interactive problems");
}

#[test]
#[ignore = "takes minutes; scripts/test -- --ignored runs it"]
fn every_shipped_problem_reads_back_from_every_target() {
    let folder = Folder::new();
    for problem in folder.json("list")["problems"].as_array().unwrap() {
        let id = problem["id"].as_str().unwrap();
        TARGETS
            .iter()
            .filter(|it| (id, **it) != ("guess", "luogu"))
            .for_each(|target| read_back(&folder, id, target));
    }
}

#[test]
fn a_definition_a_statement_and_a_sample_export_complete() {
    let folder = Folder::new();
    folder.puzzle("goal = \"1 2 3 4\"\nmoves = [{ swap = \"orthogonal\", names = [\"a\", \"b\", \"c\"] }]\n[output]\ncase = \"{moves}\"\nmoves = \"shortest\"");
    folder
        .write("p/samples/1.in", "2 1 4 3\n")
        .run("export p --to kattis --out k")
        .says(2, "needs a statement");
    folder
        .write("p/statement.en.md", "Sort it.")
        .run("export p --to kattis --scoring --out k")
        .says(0, "Wrote");
    assert_eq!(folder.list("k/submissions/accepted"), ["fewest_model.cpp"]);
    folder.run("verify k").says(0, "✓ accepted/fewest_model.cpp AC AC");
    folder
        .write("a.py", "print('ca')")
        .run("judge k a.py")
        .says(1, "the moves do not end at the goal")
        .says(1, "sample AC");
}

#[test]
fn the_same_problem_gives_the_same_bytes_and_only_its_own_output_is_replaced() {
    let (folder, other) = (Folder::new(), Folder::new());
    for target in TARGETS {
        let [first, second] = [(&folder, 1), (&other, 2)].map(|(it, jobs)| {
            it.run(&format!("export slide2x3 --to {target} --out a.zip -j {jobs}"))
                .says(0, "Wrote");
            std::fs::read(it.path("a.zip")).unwrap()
        });
        assert!(first == second, "{target}");
        folder.run(&format!("export slide2x3 --to {target} --out dir")).says(0, "Wrote");
    }
    folder
        .write("dir/01.in", "edited")
        .run("export slide2x3 --to dmoj --out dir")
        .says(2, "did not write");
    folder
        .write("mine.zip", "mine")
        .run("export slide2x3 --to dmoj --out mine.zip")
        .says(2, "did not write");
    assert_eq!([folder.read("dir/01.in"), folder.read("mine.zip")], ["edited", "mine"]);
}

#[test]
fn what_a_target_cannot_hold_is_said() {
    let folder = Folder::new();
    folder
        .run("export rotate3x3 --to hydro --out h")
        .says(0, "passes Hydro's default cap of 512 MiB");
    folder
        .run("export slide2x3 --to domjudge --out d")
        .says(0, "their scores are not")
        .says(0, "function.py is left out")
        .says(0, "no driver");
    folder
        .run("export fifteen --to kattis --out k")
        .says(0, "does not check `max-distance`")
        .says(0, "no model solution");
    folder.run("export eight --to luogu --out l").says(0, "Special Judge");
}

fn compile(folder: &Folder, name: &str, source: &str) {
    let path = folder.write(&format!("{name}.cpp"), source).path(name);
    let flags = ["-std=c++14", "-pedantic", "-Wall", "-Wextra", "-Werror", "-o"];
    let built = Command::new("g++")
        .args(flags)
        .arg(&path)
        .arg(path.with_extension("cpp"))
        .output()
        .unwrap();
    assert!(built.status.success(), "{}", String::from_utf8_lossy(&built.stderr));
}

fn execute(folder: &Folder, command: &str, input: &[u8]) -> (i32, Vec<u8>) {
    let mut words = command.split(' ');
    let mut program = Command::new(folder.path(words.next().unwrap()));
    let mut child = program
        .args(words)
        .current_dir(folder.path(""))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let _ = child.stdin.take().unwrap().write_all(input);
    let output = child.wait_with_output().unwrap();
    (output.status.code().unwrap(), output.stdout)
}

/// Drops, doubles, swaps or replaces a character.
fn mangle(text: &[u8], stream: &mut Stream) -> Vec<u8> {
    let mut characters: Vec<_> = String::from_utf8_lossy(text).chars().collect();
    let (at, other) = (stream.index(characters.len()), stream.index(characters.len()));
    match stream.below(5) {
        0 => _ = characters.remove(at),
        1 => characters.insert(at, characters[other]),
        2 => characters.swap(at, other),
        3 => characters[at] = characters[other],
        _ => characters.insert(at, [' ', '\n', '0', '\r'][other % 4]),
    }
    String::from_iter(characters).into_bytes()
}

#[test]
fn emitted_programs_agree_with_the_engine() {
    use fewest_export::cpp;
    let (folder, mut outcomes) = (Folder::new(), std::collections::BTreeSet::new());
    let puzzles = std::env::var("FEWEST_TEST_PUZZLES").map_or(5, |it| it.parse().unwrap());
    for seed in 0..puzzles {
        let mut stream = Stream::new(seed, "emitted", 0);
        let text = format!(
            "format = 1\ntitle = \"T\"\n[puzzle]\n{}",
            crate::generating::any_definition(&mut stream)
        );
        let problem = fewest_problem::Problem::parse("p", "p".as_ref(), text.clone()).unwrap();
        let rules = problem.rules().unwrap();
        let reference = fewest_check::Reference::new(rules.clone(), Default::default());
        compile(&folder, "model", &cpp::model_solution(rules));
        compile(&folder, "validator", &cpp::input_validator(rules, &reference.solver).0);
        if rules.output.has_moves() {
            compile(&folder, "checker", &cpp::checker(rules, Convention::Testlib));
        }
        let mut compare = |_: &_, input: &[u8], answer: &[u8]| {
            assert_eq!(execute(&folder, "model", input), (0, answer.to_vec()), "{text}");
            for input in [input.to_vec(), mangle(input, &mut stream), mangle(input, &mut stream)] {
                let is_valid = reference.validate("in".as_ref(), &input).is_ok();
                assert_eq!(
                    execute(&folder, "validator", &input).0,
                    if is_valid { 42 } else { 43 },
                    "{text}\n{:?}",
                    String::from_utf8_lossy(&input)
                );
                outcomes.insert(("validator", is_valid));
            }
            let solved = reference.solve("in".as_ref(), input).unwrap();
            for turn in (0..8).filter(|_| rules.output.has_moves()) {
                let output = if turn == 0 { answer.to_vec() } else { mangle(answer, &mut stream) };
                let is_right = reference.check(&solved, &output).is_ok();
                folder.write("in", input).write("out", &output).write("ans", answer);
                assert_eq!(
                    execute(&folder, "checker in out ans", b"").0,
                    i32::from(!is_right),
                    "{text}\n{:?}",
                    [answer, &output].map(String::from_utf8_lossy)
                );
                outcomes.insert(("checker", is_right));
            }
            Ok(())
        };
        fewest_generate::generate(&problem, &reference, seed, &mut compare).unwrap();
    }
    assert_eq!(outcomes.len(), 4, "each program must both accept and reject");
}

#[test]
fn the_parity_validator_tells_the_halves_apart() {
    let folder = Folder::new();
    folder.run("export fifteen --to kattis --out k").says(0, "Wrote");
    compile(&folder, "validator", &folder.read("k/input_validators/validate.cpp"));
    let sample = folder.read("k/data/sample/1.in");
    assert_eq!(
        [&sample, &sample.replace("1 2 3", "2 1 3")].map(|it| execute(
            &folder,
            "validator",
            it.as_bytes()
        )
        .0),
        [42, 43]
    );
}

#[test]
fn a_statement_has_its_limits_boards_and_samples_and_keeps_markup_as_text() {
    let folder = Folder::new();
    folder.run("statement rotate3x3 --lang zh --out zh.html").says(0, "");
    let facts = "const text = s => document.querySelector(s).textContent.trim(); return [text('h1'), text('header p'), text('.board'), text('math'), text('figure + figure pre')].join('|')";
    assert_eq!(
        evaluate(&folder, "zh.html", facts),
        "\"旋转九宫格|时间限制：3 s · 内存限制：1024 MiB|123456789|T|0\\n3\""
    );
    folder.one_test("").write(
        "p/statement.en.md",
        format!("{MARKUP}\n\n$a < b$, $\\text{{<img src=x>}}$, [a](javascript:alert(1))"),
    );
    folder.run("statement p --out p.html").says(0, "");
    assert!(
        keeps_markup_as_text(&folder, "p.html") && !folder.read("p.html").contains("javascript:")
    );
    folder
        .run("statement slide2x3 --to latex")
        .says(0, "\\problemname{Sliding Puzzle}")
        .says(0, "T \\le 720");
    folder.run("statement slide2x3 --lang fr").says(2, "no statement.fr.md");
}

#[test]
fn both_checkers_find_the_end_of_a_sequence_whatever_follows_it() {
    // The cases are `3 2 1`, the solved board, and `2 1 3`. A right output, and then wrong ones.
    let forms: [(&str, &str, &str, &[&str]); 7] = [
        ("L R", "{moves}|\\n", "shortest", &["R\nL\nR\nL", "R\nL\nR\n\nR", "R\nL\nL"]),
        (
            "1 2",
            "{moves} {distance}| ",
            "shortest",
            &["2 1 2 3\n0\n1 1", "2 1 2\n0\n1 1", "2 1 2 3\n0\n1"],
        ),
        ("E W", "{moves} END| ", "any", &["W E W END\nEND\nE W W END", "W E W\nEND\nE END"]),
        (
            "E W",
            "{moves}\\nEND|\\n",
            "any",
            &["W\nE\nW\nEND\nEND\nE\nW\nW\nEND", "W\nE\nEND\nEND\nE\nEND"],
        ),
        (
            "1 2",
            "{distance}\\n{moves}|\\n",
            "shortest",
            &["3\n2\n1\n2\n0\n1\n1", "3\n2\n1\n2\n2\n0\n1\n1"],
        ),
        (
            "L R",
            "{distance}\\n{moves}|\\n",
            "any",
            &["3\nL\nR\nL\nR\nR\n0\n\n1\nL", "3\nL\nR\nL\nR\n0\n1\nL"],
        ),
        (
            "L R",
            "{distance}\\n{moves}\\n|\\n",
            "first",
            &["3\nL\nR\nL\n\n0\n\n1\nL", "3\nR\nL\nR\n\n0\n\n1\nL"],
        ),
    ];
    let (folder, input) = (Folder::new(), "3 2 1\n1 2 3\n2 1 3\n");
    for (names, form, moves, outputs) in forms {
        let ((case, separator), names) =
            (form.split_once('|').unwrap(), Vec::from_iter(names.split(' ')));
        folder.write("in", input).puzzle(&format!(
            "goal = \"1 2 3\"\nmoves = [{{ swap = \"orthogonal\", names = {names:?} }}]\n[input]\ncases = \"until-eof\"\n\
             [output]\ncase = \"{case}\"\nseparator = \"{separator}\"\nmoves = \"{moves}\""
        ));
        let problem = fewest_problem::Problem::load(&folder.path("p")).unwrap();
        compile(
            &folder,
            "checker",
            &fewest_export::cpp::checker(problem.rules().unwrap(), Convention::Testlib),
        );
        folder.write("ans", folder.run("solve p in").out);
        for (index, output) in outputs.iter().enumerate() {
            let ours = folder.write("out", output).run("check p in out").code;
            let theirs = execute(&folder, "checker in out ans", b"").0;
            assert_eq!([ours, theirs], [i32::from(index > 0); 2], "{form} {output:?}");
        }
    }
}

#[test]
fn solutions_that_the_kattis_tools_cannot_run_are_left_out() {
    let folder = Folder::new();
    folder
        .one_test("[input]\nfile = \"swap.in\"")
        .write("p/statement.en.md", "Sort it.")
        .write("p/solutions/accepted/a.py", "print(int(open('swap.in').read()[0]) - 1)")
        .write("p/solutions/wrong_answer/b.js", "console.log(7)");
    folder
        .run("export p --to kattis --out k")
        .says(0, "a.py is left out")
        .says(0, "b.js is left out");
    folder.run("verify k").says(0, "fewest_model.cpp");
}
