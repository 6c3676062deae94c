//! What `fewest_problem` does.

use std::path::Path;
use std::time::Duration;

use fewest_problem::{
    Kind, Package, Problem, ProblemError, Strictness, Verdict, format_bytes, nearest, parse_bytes,
    parse_duration,
};

use super::fixtures::{PANCAKES, board, folder, pancakes, pancakes_folder};

pub fn a_folder_is_loaded() {
    let folder = pancakes_folder();
    let problem = Problem::load(&folder.path().join("pancakes")).unwrap();
    assert_eq!(problem.id, "pancakes");
    assert_eq!(problem.title.get("en"), "Pancakes");
    assert_eq!(problem.limits.time, Duration::from_secs(5));
    assert!(matches!(problem.kind, Kind::Puzzle(_)));
    assert_eq!(problem.plan.groups[0].name, "all");
    assert_eq!(problem.samples().unwrap()[0].name, "1");
    assert_eq!(problem.statements().unwrap()[0].language, "en");
    let solutions = problem.solutions(|_| true).unwrap();
    assert_eq!(solutions[1].name, "wrong_answer/wrong.py");
    assert_eq!(solutions[1].required, [Verdict::WrongAnswer]);
}

pub fn inputs_are_read_and_written() {
    let problem = pancakes();
    let rules = problem.rules().unwrap();
    let untidy = b"1\r\n3  1 2";
    let input = rules.read_input(untidy, Strictness::Lenient).unwrap();
    assert_eq!(input.cases[0].board, board(&[2, 0, 1]));
    assert_eq!(rules.write_input(&input.cases), "1\n3 1 2\n");
    assert_eq!(rules.read_typed("3 1 2").unwrap(), input.cases[0]);
    assert_eq!(rules.read_input(untidy, Strictness::Exact).unwrap_err().span.start, 1);
    assert_eq!(fewest_files::hash_parts([rules.identity()]), "707471318d7de20f53c1222815455e67");
}

pub fn units_and_verdicts_are_spelled() {
    assert_eq!(parse_duration("1500ms"), Ok(Duration::from_millis(1500)));
    assert_eq!(parse_bytes("2MB"), Ok(2 << 20));
    assert_eq!(format_bytes(256 << 20), "256 MiB");
    assert_eq!(nearest("gaol", ["goal", "moves"]), Some("goal"));
    assert_eq!(Verdict::TimeLimit.to_string(), "TLE");
    assert_eq!(serde_json::to_string(&Verdict::WrongAnswer).unwrap(), r#""WA""#);
}

pub fn bad_problems_give_their_variants() {
    let misspelled = Problem::parse("a", Path::new("a"), PANCAKES.replace("goal", "gaol"));
    let Err(ProblemError::At(diagnostic)) = misspelled else { panic!("{misspelled:?}") };
    assert_eq!(diagnostic.place(), (8, 1));
    assert_eq!(diagnostic.message(), "unknown key `gaol`");

    let empty = folder(&[]);
    let missing = Problem::load(empty.path());
    assert!(matches!(missing, Err(ProblemError::File(_))), "{missing:?}");

    let testless = Package::read(Path::new("given"), empty.path());
    let Err(ProblemError::Whole(_, cause)) = testless else { panic!("{testless:?}") };
    assert_eq!(
        cause,
        "there is no problem.toml here, and no tests: expected NAME.in with NAME.ans or NAME.out"
    );
}
