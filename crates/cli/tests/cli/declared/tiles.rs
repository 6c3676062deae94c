//! The keys that a puzzle of tiles shares with problems that have fields.

use std::process::Command;

use super::generated;
use crate::support::folder::Folder;
use crate::support::output::Output;

const RING: &str = r#"
goal = "1 2 3 4"
moves = [
  { cycles = [[0, 1]], name = "swap left" },
  { cycles = [[0, 1, 2, 3]], name = "turn all" },
]

[input]
cases = "until-end"
end = "0"
between = "\n"
max-cases = 5
min-distance = 1

[output]
case = "{distance}\n{moves}"
moves = "shortest"
separator = "\n"
between = "\n"
"#;

const INPUT: &str = "2 1 3 4\n\n3 2 4 1\n0\n";
const ANSWER: &str = "1\nswap left\n\n2\nswap left\nturn all\n";

#[test]
fn cases_run_up_to_a_closing_line_with_text_between_them() {
    let folder = Folder::with_puzzle(RING);
    folder.write("in", INPUT);
    assert_eq!(folder.run("solve p in").assert_code(0).stdout, ANSWER);
    folder.run("validate p in").assert_code(0);
    folder.run_with_input("validate p -", "2 1 3 4\n").assert_rejection("`0`");
    folder.run_with_input("validate p -", "2 1 3 4\n2 1 3 4\n0\n").assert_rejection("<stdin>:2:1");
    folder.run_with_input("validate p -", "1 2 3 4\n0\n").assert_rejection("`min-distance`");
}

#[test]
fn a_moves_name_may_have_spaces() {
    let folder = Folder::with_puzzle(RING);
    folder.write("in", INPUT);
    folder.run_with_input("check p in -", ANSWER).assert_success("AC");
    let swapped = ANSWER.replace("swap left\nturn all", "turn all\nswap left");
    folder.run_with_input("check p in -", swapped).assert_rejection("WA");
    folder
        .run_with_input("check p in -", ANSWER.replace("turn all", "turn"))
        .assert_rejection("WA");
}

#[test]
fn drawn_cases_keep_the_least_distance_and_the_exported_programs_agree() {
    let folder = Folder::with_puzzle(RING);
    let tests = generated(&folder);
    assert!(tests.iter().all(|(_, input)| input.ends_with("\n0\n") && !input.contains("1 2 3 4")));

    folder.write("p/statement.en.md", "{{constraints}}");
    folder.run("export p --to kattis --out package").assert_success("Wrote");
    let solutions = folder.list("package/submissions/accepted");
    let model = format!("package/submissions/accepted/{}", solutions[0]);
    folder.result_of(&format!("package {model}")).assert_accepted();
    folder.result_of(&format!("p {model}")).assert_accepted();

    let validators = folder.list("package/input_validators");
    let mut compile = Command::new("g++");
    compile.arg("-o").arg(folder.path("validator"));
    compile.arg(folder.path("package/input_validators").join(&validators[0]));
    Output::of(compile, "").assert_code(0);
    for (input, code) in [(INPUT, 42), ("1 2 3 4\n0\n", 43), ("2 1 3 4\n", 43)] {
        Output::of(Command::new(folder.path("validator")), input).assert_code(code);
    }
}

#[test]
fn groups_take_inputs_generators_and_needs() {
    let groups = "
[[tests.group]]
name = 'near'
score = 30
depth = [1, 2]
inputs = ['data/*.in']

[[tests.group]]
name = 'own'
score = 70
needs = ['near']
generator = ['own.py']
";
    let folder = Folder::with_puzzle(&format!("{RING}{groups}"));
    folder.write("p/data/1.in", INPUT.replace('\n', "\r\n"));
    folder.write("p/own.py", "print('4 3 2 1\\n0')");
    let tests = generated(&folder);
    assert_eq!(tests[0].1, INPUT);
    assert_eq!(tests.last().unwrap().1, "4 3 2 1\n0\n");
    let last = format!("out/{}", tests.last().unwrap().0["name"].as_str().unwrap());
    folder.run(&format!("validate p {last}.in --group near")).assert_rejection("near");

    folder.write("only_own.py", format!("print({:?})", folder.read(&format!("{last}.ans"))));
    folder.result_of("p only_own.py").assert_scores("WA", 0.0, 100.0);
}
