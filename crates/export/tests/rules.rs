//! The C++ that is made from rules agrees with the oracle: as a solution, a validator and a checker.

use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Output};

use fewest_export::{RulePrograms, StandaloneProgram, StandalonePrograms};
use fewest_fields::Random;
use fewest_files::Cache;
use fewest_problem::{Kind, Problem};
use fewest_rules::RulesOracle;
use fewest_task::{Answered, Context, Convention, Hunter, Oracle, Trial, Validity};
use tempfile::TempDir;

/// A program that has been built, in a folder of its own.
struct Built(TempDir);

impl Built {
    fn new(source: &str, optimisation: &str) -> Self {
        let dir = tempfile::tempdir().unwrap();
        fs::write(dir.path().join("main.cpp"), source).unwrap();
        let mut compiler = Command::new("g++");
        let output = compiler
            .args(["-std=c++14", optimisation, "main.cpp"])
            .current_dir(&dir)
            .output()
            .unwrap();
        if !output.status.success() {
            panic!("{}: {}", dir.keep().display(), String::from_utf8_lossy(&output.stderr));
        }
        Self(dir)
    }

    /// Runs it on `input`, with `files` written beside it.
    fn run(&self, arguments: &[&str], input: &[u8], files: &[(&str, &[u8])]) -> Output {
        let dir = self.0.path();
        for (name, contents) in [("in", input)].iter().chain(files) {
            fs::write(dir.join(name), contents).unwrap();
        }
        let mut program = Command::new(dir.join("a.out"));
        program
            .args(arguments)
            .current_dir(dir)
            .stdin(File::open(dir.join("in")).unwrap())
            .output()
            .unwrap()
    }
}

/// The folder of each problem with rules, shipped or not.
fn problem_dirs() -> impl Iterator<Item = std::path::PathBuf> {
    let folders = ["../rules/tests/problems", "../../problems"]
        .map(|folder| Path::new(env!("CARGO_MANIFEST_DIR")).join(folder));
    let entries = folders.into_iter().flat_map(|folder| folder.read_dir().unwrap());
    entries.map(|entry| entry.unwrap().path()).filter(|dir| dir.join("rules.py").exists())
}

fn problem(tables: &str, rules: &str) -> Problem {
    let definition = format!("format = 1\ntitle = 'P'\npuzzle.rules = 'rules.py'\n{tables}");
    Problem::parse_with("p", "p".as_ref(), definition, &|_| Ok(rules.into())).unwrap()
}

fn programs_and_oracle(problem: &Problem) -> (RulePrograms<'_>, RulesOracle) {
    let Kind::RulePuzzle(puzzle) = &problem.kind else { panic!("it has rules") };
    let oracle = RulesOracle::new(problem, Default::default(), Context::new(Cache::at("unused")));
    (RulePrograms::new(problem, puzzle, None), oracle.unwrap())
}

fn seeded_tests(oracle: &RulesOracle, count: usize) -> Vec<Answered> {
    let mut inputs = oracle.inputs(0, None).unwrap();
    (0..count)
        .map(|_| oracle.answer(&inputs.next_probe().unwrap().unwrap().input).unwrap())
        .collect()
}

/// `text` with a small piece of it dropped, doubled or moved, or with white space added.
fn damaged(text: &[u8], random: &mut Random) -> Vec<u8> {
    let mut text = text.to_vec();
    let first = random.index(text.len());
    let piece = first..(first + 1 + random.index(4)).min(text.len());
    let (inserted, place) = match random.index(5) {
        0 => (text.drain(piece).collect(), random.index(text.len() + 1)),
        1 => return [&text[..piece.start], &text[piece.end..]].concat(),
        2 => (text[piece].to_vec(), first),
        _ => (vec![b" \n\r"[random.index(3)]], first),
    };
    text.splice(place..place, inserted);
    text
}

/// Holds the model to the oracle, and the checker too on outputs that are right, and nearly so.
fn assert_model_and_checker_agree(problem: &Problem, count: usize, optimisation: &str) {
    let (programs, oracle) = programs_and_oracle(problem);
    let model = Built::new(&programs.model_solution(&mut Vec::new()).unwrap(), optimisation);
    let checker = programs.checker(Convention::Testlib).map(|checker| match checker {
        StandaloneProgram::Generated(source) => Built::new(&source, optimisation),
        _ => panic!("the setter has no checker"),
    });
    let random = &mut Random::new(0, "damage", 0);
    let mut verdicts = [0, 0];
    for Answered { input, answer, .. } in seeded_tests(&oracle, count) {
        let is_right = |output: &[u8]| {
            oracle.check(Trial::new(&input, &answer), output).unwrap().is_accepted()
        };
        let shown = |output: &[u8]| {
            [&input[..], &answer, output].map(|text| String::from_utf8_lossy(text).into_owned())
        };
        let printed = model.run(&[], &input, &[]).stdout;
        assert!(is_right(&printed), "{}: {:?}", problem.id, shown(&printed));

        let Some(checker) = &checker else { continue };
        for output in
            (0..8).map(|_| damaged(&printed, random)).chain([printed.clone(), answer.clone()])
        {
            let code = checker
                .run(&["in", "out", "ans"], &input, &[("out", &output), ("ans", &answer)])
                .status
                .code();
            assert_eq!(
                code,
                Some(i32::from(!is_right(&output))),
                "{}: {:?}",
                problem.id,
                shown(&output)
            );
            verdicts[usize::from(code == Some(1))] += 1;
        }
    }
    assert!(checker.is_none() || verdicts.iter().all(|&seen| seen > count), "{verdicts:?}");
}

#[test]
fn a_path_with_a_move_on_each_line_is_found_and_checked() {
    assert_model_and_checker_agree(
        &Problem::load(&problem_dirs().find(|dir| dir.ends_with("pots")).unwrap()).unwrap(),
        30,
        "-O0",
    );
}

#[test]
fn a_search_from_both_ends_gives_a_path_though_moves_are_free_and_share_names() {
    let rules = "starts, target, reversible = [a, a + 5], b, a > 2\ndef moves(x):\n    \
                 for name, y, cost in (('a', x + 1, 2), ('a', x - 1, 2), ('aa', x ^ 6, 0), ('b', x ^ 9, 3)):\n        \
                 if 0 <= y < 32:\n            yield name, y, cost";
    let tables = "input = { cases = 'count', max-cases = 3 }\nfields = { a = '0..20', b = '0..31' }\n[output]\nmoves = 'shortest'\n\
                  case = '#{case} {distance * a}:{moves}.'\nunreachable = '#{case} none'\nmax-distance = 7\nbetween = \"--\\n\"";
    assert_model_and_checker_agree(&problem(tables, rules), 40, "-O0");
}

#[test]
fn any_path_is_checked_with_its_stated_length() {
    let rules = "start, target = a, 0\ndef moves(x):\n    if x > 0:\n        yield '1', x - 1\n        yield '11', x // 2\n        yield 'x y', x";
    let tables = "input = { cases = 'count', max-cases = 3 }\nfields.a = '0..30'\n[output]\nmoves = 'any'\ncase = \"{length} {moves} \"";
    assert_model_and_checker_agree(&problem(tables, rules), 40, "-O0");
}

#[test]
fn deepening_gives_the_first_path_and_the_last_state() {
    let rules = "start = (a, 0)\ndef moves(x, tag):\n    for name, y in (('q', x + 1), ('p', x + 2), ('p', x + 3), ('r', x - 1)):\n        \
                 yield name, (y, (tag * 4 + y) % 1000)\ndef estimate(x, tag):\n    return abs(b - x) // 4\n\
                 def goal(x, tag):\n    return x == b";
    // So little memory leaves room for few states, and the model must go on from A* to IDA*.
    let tables = "limits.memory = '1MiB'\nfields = { a = '0..6', b = '0..30' }\noutput.case = \"{moves or '-'} {x}\"";
    assert_model_and_checker_agree(&problem(tables, rules), 40, "-O0");
}

/// Holds the model to the oracle on 300 graphs, whose edges share two names and have this cost.
fn assert_first_paths_agree(parameters: &str, cost: &str, more: &str) {
    let rules = format!(
        "start, target = 0, 7\ndef moves({parameters}):\n    for k in range(4):\n        \
         h = (a * 7919 + x * 31 + k) ** 2 % 10007\n        \
         yield 'AB'[h % 3 // 2], min(max(x + h // 3 % 4 - 1, 0), 7), {cost}\n{more}"
    );
    let tables = "input = { cases = 'count', max-cases = 300 }\nfields.a = '1..300'\n\
                  output = { case = '{length} {moves}', separator = ',', unreachable = 'no' }";
    let problem = problem(tables, &rules);
    let (programs, oracle) = programs_and_oracle(&problem);
    let model = Built::new(&programs.model_solution(&mut Vec::new()).unwrap(), "-O0");
    let input: String = [300].into_iter().chain(1..=300).map(|a| format!("{a}\n")).collect();
    let answer = oracle.answer(input.as_bytes()).unwrap().answer;
    let printed = model.run(&[], input.as_bytes(), &[]).stdout;
    assert_eq!(String::from_utf8(printed), String::from_utf8(answer));
}

#[test]
fn the_first_path_is_found_though_moves_of_one_name_differ_in_cost() {
    assert_first_paths_agree("x", "1 + h // 12 % 3", "");
}

#[test]
fn the_first_path_is_found_though_it_is_late_and_then_waits_less() {
    let cost = "max(distance, h // 36 % 9) - distance + 1 + h // 12 % 3";
    for more in ["", "def estimate(x):\n    return (8 - x) // 2"] {
        assert_first_paths_agree("x, *, distance", cost, more);
    }
}

#[test]
fn the_validator_holds_a_case_to_the_asserts_the_promises_and_its_group() {
    let rules = "assert n != 5\nstart, target = 0, n\ndef moves(x):\n    if x < 8:\n        yield 'on', x + 1";
    let tables = "input = { min-distance = 1, max-distance = 7 }\nfields.n = '0..9'\n[[tests.group]]\nname = 'near'\ndepth = [2, 3]";
    let problem = problem(tables, rules);
    let (programs, oracle) = programs_and_oracle(&problem);
    let validator = Built::new(&programs.field_validator().unwrap(), "-O0");
    for (arguments, expected) in
        [(&[][..], &[1, 2, 3, 4, 6, 7][..]), (&["--group", "near"], &[2, 3])]
    {
        for n in 0..=10 {
            let input = format!("{n}\n").into_bytes();
            let is_valid = matches!(
                oracle.validate(&input, arguments.last().copied()).unwrap(),
                Validity::Valid
            );
            assert_eq!(is_valid, expected.contains(&n));
            assert_eq!(
                validator.run(arguments, &input, &[]).status.code(),
                Some(if is_valid { 42 } else { 43 })
            );
        }
    }
}

#[test]
#[ignore = "slow"]
fn every_real_problem_has_programs_that_agree() {
    for dir in problem_dirs() {
        let problem = Problem::load(&dir).unwrap();
        assert_model_and_checker_agree(&problem, 60, "-O2");
        let (programs, oracle) = programs_and_oracle(&problem);
        let validator = Built::new(&programs.field_validator().unwrap(), "-O2");
        for test in seeded_tests(&oracle, 20) {
            assert_eq!(
                validator.run(&[], &test.input, &[]).status.code(),
                Some(42),
                "{}",
                problem.id
            );
        }
    }
}
