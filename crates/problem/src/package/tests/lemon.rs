use std::io::Write;
use std::path::Path;

use fewest_task::ProblemError;
use fewest_task::compare::{Comparison, LineRule};
use flate2::write::ZlibEncoder;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::package::import::Import;
use crate::package::listing::ProblemList;
use crate::package::locate::open_package_folder;
use crate::package::tests::support::{
    cache_in, groups, limits, notes, package, program, score, unsupported,
};
use crate::testing::{reason_below, write};

fn case(score: u32, stems: &[&str], dependencies: &[u32]) -> Value {
    let files = |extension| stems.iter().map(move |stem| format!("{stem}.{extension}"));
    let marks = dependencies.iter().map(|case| format!("{case}_lemon_SUbtaskDEPENDENCE_fLAg"));
    json!({
        "fullScore": score, "timeLimit": 100 * score, "memoryLimit": 64,
        "inputFiles": files("in").chain(marks).collect::<Vec<_>>(),
        "outputFiles": files("ans").collect::<Vec<_>>(),
    })
}

/// A contest whose task `sum` has `settings`, and whose task `mul` has one test.
fn contest(settings: Value) -> TempDir {
    let task = |name: &str, cases: Value| {
        json!({
            "sourceFileName": name, "inputFileName": "a.in", "standardOutputCheck": true,
            "comparisonMode": 1, "testCases": cases,
        })
    };
    let mut sum = task("sum", json!([case(30, &["A/1"], &[]), case(70, &["A\\2"], &[])]));
    sum.as_object_mut().unwrap().extend(settings.as_object().unwrap().clone());
    let file = json!({ "tasks": [sum, task("mul", json!([case(10, &["B/1"], &[])]))] });
    package("data/A/1 data/A/2 data/B/1 data/C/1", &[("c.cdf", &file.to_string())])
}

fn open(dir: &TempDir, name: &str) -> Result<Import, ProblemError> {
    let path = dir.path().join(name);
    Import::read(&path, &open_package_folder(&path, &cache_in(dir))?, &cache_in(dir))
}

#[test]
fn a_task_is_named_by_its_folder_or_through_the_file() {
    let dir = contest(json!({}));
    for name in ["data/A", "c.cdf/sum"] {
        let import = open(&dir, name).unwrap();
        assert_eq!(import.id, "sum");
        assert_eq!(groups(&import), ["tests 100 Sum [A/1 A/2]"]);
        assert_eq!(limits(&import), ["3 s, 64 MiB", "7 s, 64 MiB"]);
        assert_eq!(score(&import, &[0, 100]), 70.0);
        assert_eq!((import.streams.input.as_deref(), import.streams.output), (Some("a.in"), None));
    }
    let unused = "c.cdf has no task for this folder, so its settings are not followed";
    assert_eq!(notes(&open(&dir, "data/C").unwrap()).last().unwrap(), unused);
    assert_eq!(
        reason_below(dir.path(), open(&dir, "c.cdf").unwrap_err()),
        "c.cdf: it holds several problems (sum, mul); name one of them"
    );
}

#[test]
fn the_file_its_folder_and_its_data_are_each_the_contest() {
    let dir = contest(json!({}));
    for name in ["", "c.cdf", "data"] {
        let list = ProblemList::read(&dir.path().join(name), &cache_in(&dir)).unwrap();
        assert_eq!(list.problems, ["c.cdf/sum", "c.cdf/mul"].map(|task| dir.path().join(task)));
        assert_eq!(list.warnings, ["left out of the contest, since c.cdf has no task there: C"]);
    }
}

#[test]
fn a_round_with_no_tasks_yet_is_the_folders_in_its_data() {
    let dir = package("data/A/1 data/B/1", &[("c.cdf", r#"{"contestTitle":"一","tasks":[]}"#)]);
    let list = ProblemList::read(&dir.path().join("c.cdf"), &cache_in(&dir)).unwrap();
    assert_eq!(list.problems, ["data/A", "data/B"].map(|folder| dir.path().join(folder)));
    assert_eq!(list.title.unwrap(), "一");
    assert!(notes(&open(&dir, "data/A").unwrap()).concat().contains("c.cdf has no task for"));
    assert!(open(&dir, "c.cdf").unwrap_err().to_string().contains("has no tasks"));
}

#[test]
fn a_case_earns_its_least_and_no_greater_share_than_it_depends_on() {
    let cases = [case(40, &["A/1", "A/2"], &[]), case(60, &["A/1"], &[1])];
    let dir =
        contest(json!({ "testCases": cases, "comparisonMode": 4, "specialJudge": "A/j.exe" }));
    let error = reason_below(dir.path(), open(&dir, "data/A").unwrap_err());
    assert!(error.starts_with("c.cdf/sum: fewest builds a special judge from its source;"));

    write(dir.path(), "data/A/j.cpp", "");
    let import = open(&dir, "data/A").unwrap();
    assert_eq!(program(&import, import.checker.as_deref()), "A/j.cpp");
    assert_eq!(score(&import, &[100, 25, 100]), 10.0 + 15.0);
    assert_eq!(score(&import, &[0, 100, 100]), 0.0);
}

#[test]
fn each_mode_has_its_comparison() {
    let with = |settings| open(&contest(settings), "data/A");
    let diff = |arguments: &str| with(json!({ "comparisonMode": 2, "diffArguments": arguments }));
    for (import, rule) in [
        (with(json!({ "comparisonMode": 0 })), LineRule::ExactWithLastBreak),
        (with(json!({ "comparisonMode": 1 })), LineRule::SameWords),
        (diff("--ignore-space-change --text --brief"), LineRule::SpaceChange),
        (diff("-qB -b"), LineRule::SpaceChangeAndBlankLines),
    ] {
        assert_eq!(import.unwrap().comparison, Comparison::Lines(rule));
    }
    assert!(diff("-bi").unwrap_err().to_string().contains("does not support `diff -bi`"));
    let real = with(json!({ "comparisonMode": 3, "realPrecision": 5 })).unwrap();
    assert_eq!(real.tests.all()[1].arguments, ["float_tolerance", "1e-5"]);
}

#[test]
fn the_wizards_compiler_settings_are_followed_and_any_other_is_named() {
    let with =
        |settings| open(&contest(json!({ "compilerConfiguration": settings })), "data/A").unwrap();
    let default = with(json!({ "g++": "default", "python": "disable" }));
    assert_eq!(default.usual_variants["cpp"], "cpp17");
    assert_eq!(default.house_rules, fewest_task::HouseRules::OFFLINE);
    assert_eq!(default.intake.barred_languages, ["python"]);
    assert!(notes(&default).is_empty());

    for (setting, is_unoptimised) in [("C++14 O2", false), ("C++14", true)] {
        let import = with(json!({ "g++": setting }));
        assert_eq!(import.usual_variants["cpp"], "cpp14");
        assert_eq!(import.house_rules.is_unoptimised, is_unoptimised);
        assert!(notes(&import).is_empty());
    }
    for setting in ["mine", "C++14 UB Catching"] {
        let warning = notes(&with(json!({ "g++": setting }))).concat();
        assert!(warning.starts_with(&format!("the setting `{setting}` for")), "{warning}");
    }
}

#[test]
fn what_cannot_be_followed_is_named() {
    let error = |settings| {
        let dir = contest(settings);
        reason_below(dir.path(), open(&dir, "data/A").unwrap_err())
    };
    assert_eq!(error(json!({ "taskType": 1 })), unsupported("c.cdf/sum", "answers-only tasks"));
    assert_eq!(
        error(json!({ "testCases": [case(1, &["A/1"], &[1])] })),
        "c.cdf/sum: case 1 depends on `1`, which is no earlier case"
    );
    let unknown = open(&contest(json!({ "passes": 2 })), "data/A").unwrap_err();
    assert!(unknown.to_string().contains("unknown field `passes`"));
}

/// Writes the binary form of a contest with the one task `和`, without its last `cut` bytes.
fn write_binary(path: &Path, cut: usize) {
    let number = |value: u32| value.to_be_bytes().to_vec();
    let text = |value: &str| {
        let units: Vec<_> = value.encode_utf16().flat_map(u16::to_be_bytes).collect();
        [number(units.len() as u32), units].concat()
    };
    let names =
        [text("title"), number(1), text("Sum"), text("和"), text("i"), text("o"), vec![1, 0]];
    let checking =
        [number(0), number(1), number(u32::MAX), number(3), text(""), number(0), text("out")];
    let case = [1, 25, 1500, 128, 1].map(number).concat();
    let files = [text("A/1.in"), number(1), text("A/1.ans")];
    let stream = [names.concat(), checking.concat(), case, files.concat()].concat();

    let header = [number(0x2011_1127), vec![0; 10]].concat();
    let mut encoder = ZlibEncoder::new(header, flate2::Compression::fast());
    encoder.write_all(&stream[..stream.len() - cut]).unwrap();
    std::fs::write(path, encoder.finish().unwrap()).unwrap();
}

#[test]
fn the_older_binary_form_is_read() {
    let dir = package("data/A/1", &[]);
    write_binary(&dir.path().join("c.cdf"), 0);
    let import = open(&dir, "").unwrap();
    assert_eq!((import.id.as_str(), import.streams.output.as_deref()), ("和", Some("o")));
    assert_eq!(groups(&import), ["tests 25 Sum [A/1]"]);
    assert_eq!(limits(&import), ["1.5 s, 128 MiB"]);

    write_binary(&dir.path().join("c.cdf"), 1);
    assert!(open(&dir, "").unwrap_err().to_string().contains("is damaged"));
}
