//! The real problems give their published samples, and agree with CPython running the same file.

use std::collections::HashSet;
use std::fs::{self, File};
use std::process::Command;

use fewest_fields::{Case, Format, Random};
use fewest_problem::{Kind, Problem, Sequences};
use fewest_rules::Explanation;
use fewest_search::{Method, Options};
use fewest_task::{Hunter, Oracle, Trial};

use crate::support::{oracle, oracle_with, real_problems};

const METHODS: [Method; 4] =
    [Method::Auto, Method::Table, Method::Bidirectional, Method::Deepening];
/// Longer cases take CPython too long.
const MAX_CASE_BYTES: usize = 2000;

#[test]
fn every_problem_gives_its_published_sample() {
    for problem in real_problems() {
        let [input, published] =
            ["1.in", "1.ans"].map(|name| fs::read(problem.dir.join("samples").join(name)).unwrap());
        let oracle = oracle(&problem);
        let answered = oracle.answer(&input).unwrap();
        let judgement =
            oracle.check(Trial::new(&answered.input, &answered.answer), &published).unwrap();
        assert!(judgement.is_accepted(), "{}: {}", problem.id, judgement.message);
    }
}

/// Boards of `hashgame` with a tile or two out of place. Those that are drawn are too deep for CPython.
fn shallow_boards(format: &Format, count: usize) -> Vec<Case> {
    let random = &mut Random::new(1, "boards", 0);
    let mut cases = Vec::new();
    for _ in 0..count {
        let mut tiles: Vec<_> = "232323111231123111232323".chars().map(String::from).collect();
        for _ in 0..2 {
            tiles.swap(random.index(24), random.index(24));
        }
        let input = format!("{}\n0\n", tiles.join(" "));
        cases.extend(format.cases(input.as_bytes()).unwrap());
    }
    cases
}

/// Different cases, as a stress test draws its first ones, and then as it hunts for them.
fn seeded_cases(problem: &Problem, format: &Format, count: usize) -> Vec<Case> {
    if problem.id == "hashgame" {
        return shallow_boards(format, count);
    }
    let oracle = oracle(problem);
    let (mut cases, mut seen) = (Vec::new(), HashSet::new());
    for seed in 0.. {
        let mut inputs = oracle.inputs(seed, None).unwrap();
        for _ in 0..(count / 4).max(32) {
            let probe = inputs.next_probe().unwrap().unwrap();
            let is_new = |case: &Case| {
                format.write([case]).len() <= MAX_CASE_BYTES && seen.insert(case.clone())
            };
            cases.extend(format.cases(&probe.input).unwrap().into_iter().filter(is_new));
        }
        if cases.len() >= count {
            break;
        }
    }
    cases.truncate(count);
    cases
}

fn as_python(format: &Format, case: &Case) -> String {
    let (scope, values) = (format.scope(), format.values_of(case, |_| true));
    let entry = |(slot, name): (usize, &str)| {
        Some(format!("{name:?}: {}", values[slot].repr(scope.type_of(slot)?)))
    };
    format!("{{{}}}\n", scope.names().enumerate().filter_map(entry).collect::<Vec<_>>().join(", "))
}

/// Compares `count` cases, of which CPython must finish a good share, with each method in turn.
fn compare_with_cpython(problem: &Problem, count: usize, most_states: usize) {
    let (Kind::RulePuzzle(puzzle), Some(format)) = (&problem.kind, &problem.fields) else {
        panic!()
    };
    let cases = seeded_cases(problem, format, count);
    let lines = tempfile::NamedTempFile::new().unwrap();
    fs::write(&lines, cases.iter().map(|case| as_python(format, case)).collect::<String>())
        .unwrap();
    let mut python = Command::new("python3");
    python
        .arg(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/rules/search.py"))
        .arg(&puzzle.source.path);
    python.args([
        puzzle.answers.max_distance.unwrap_or(u64::MAX).to_string(),
        most_states.to_string(),
    ]);
    let output = python.stdin(File::open(&lines).unwrap()).output().unwrap();
    assert!(output.status.success(), "{}: {}", problem.id, String::from_utf8_lossy(&output.stderr));

    let oracles =
        METHODS.map(|method| oracle_with(problem, Options { method, ..Options::default() }));
    let mut finished = 0;
    for (number, (case, line)) in
        cases.iter().zip(String::from_utf8(output.stdout).unwrap().lines()).enumerate()
    {
        let input = format.write([case]);
        let context = format!("{}: {}", problem.id, String::from_utf8_lossy(&input));
        let theirs: Vec<_> = line.split('\t').collect();
        // IDA* cannot show that there is no solution, and a plain search may take long to go beyond.
        let is_solved = theirs[0].parse::<u64>().is_ok();
        let oracle = &oracles[if is_solved { number % METHODS.len() } else { 0 }];
        let Explanation { distance, moves, .. } = oracle.explain(&input).unwrap().remove(0);
        if let ["beyond", reached] = theirs[..] {
            assert!(
                distance.is_none_or(|distance| distance >= reached.parse().unwrap()),
                "{context}"
            );
            continue;
        }
        assert_eq!(distance, theirs[0].parse().ok(), "{context}");
        if puzzle.answers.path == Some(Sequences::First) {
            assert_eq!(moves, theirs[1..], "{context}");
        }
        finished += 1;
    }
    println!("{}: CPython finished {finished} of {count}", problem.id);
    assert!(4 * finished >= count, "{}: CPython finished only {finished}", problem.id);
}

#[test]
fn every_problem_agrees_with_cpython() {
    real_problems().iter().for_each(|problem| compare_with_cpython(problem, 40, 2000));
}

#[test]
#[ignore = "slow"]
fn every_problem_agrees_with_cpython_on_hundreds_of_cases() {
    real_problems().iter().for_each(|problem| compare_with_cpython(problem, 500, 20_000));
}
