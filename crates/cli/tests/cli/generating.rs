//! `gen`: the same bytes, full coverage, and nothing lost.

use std::collections::HashSet;
use std::ops::Range;

use fewest_check::Reference;
use fewest_generate::Stream;
use serde_json::Value;

use crate::support::folder::Folder;
use crate::support::judged::items;
use crate::support::machine::read_from_repository;
use crate::support::puzzles::{puzzle, sliding};
use crate::support::random_definition::RandomProblem;

#[test]
fn raw_choices_are_pinned() {
    let mut stream = Stream::new(2024, "bulk", 3);
    assert_eq!(stream.below(10), 0);
    assert_eq!(stream.below(1 << 40), 828_304_221_531);
    assert_eq!(stream.below(u64::MAX / 2 + 2), 3_718_247_127_268_517_991);
    let mut numbers = [0, 1, 2, 3, 4, 5];
    stream.shuffle(&mut numbers);
    assert_eq!(numbers, [3, 0, 4, 5, 2, 1]);
}

#[track_caller]
fn assert_generates_recorded_bytes(id: &str, threads: usize) {
    let folder = Folder::with_own_cache();
    folder.run(&format!("gen {id} -j {threads}")).assert_success("Wrote");
    let manifest = format!("testdata/{id}/manifest.json");
    let is_as_recorded = folder.read(&manifest) == read_from_repository(&manifest);
    assert!(is_as_recorded, "{id} differs with -j {threads}");
}

#[test]
fn a_seed_gives_the_recorded_bytes_at_any_thread_count() {
    for id in ["rotate3x3", "slide2x3", "eightpairs", "toys", "fifteen"] {
        assert_generates_recorded_bytes(id, 1);
    }
    // The tests in `shipped` generate every other problem with two threads, and verify it.
    assert_generates_recorded_bytes("rotate3x3", 2);
}

/// The contents of the files in the folder `t` that have this extension.
fn test_files(folder: &Folder, extension: &str) -> Vec<String> {
    let names = folder.list("t").into_iter().filter(|name| name.ends_with(extension));
    names.map(|name| folder.read(&format!("t/{name}"))).collect()
}

#[test]
fn every_distance_appears_and_no_two_files_are_the_same() {
    let folder = Folder::with_puzzle(&(sliding(2, 3) + "[output]\nunreachable = \"-1\""));
    folder.run("gen p --out t").assert_success("all of them");

    let answers: HashSet<String> = test_files(&folder, ".ans").into_iter().collect();
    assert_eq!(answers, (-1..=21).map(|distance| format!("{distance}\n")).collect());
    let inputs = test_files(&folder, ".in");
    assert_eq!(inputs.iter().collect::<HashSet<_>>().len(), inputs.len());

    folder.run("gen p --out u --seed 1").assert_success("seed 1");
    assert_ne!(folder.read("t/10.in"), folder.read("u/10.in"));
}

/// Generates one file of the 2x3 sliding puzzle from a group with these keys, and gives its
/// answers, sorted.
fn answers_of_group(folder: &Folder, group_keys: &str) -> Vec<i32> {
    let tables = r#"
        [input]
        cases = "count"
        [output]
        unreachable = "-1"
        [[tests.group]]
        name = "g"
        files = 1
    "#;
    folder.write_puzzle(&(sliding(2, 3) + tables + group_keys));
    folder.run("gen p --out t").assert_success("Wrote 1 test");
    let mut answers: Vec<i32> =
        folder.read("t/01.ans").lines().map(|line| line.parse().unwrap()).collect();
    answers.sort();
    answers
}

#[test]
fn groups_get_what_they_ask_for_and_leave_each_other_alone() {
    let folder = Folder::new();
    let answers = |group_keys: &str| answers_of_group(&folder, group_keys);
    assert_eq!(answers("cases = 7\npick = \"deepest\""), [20, 20, 20, 20, 20, 20, 21]);
    assert_eq!(answers("cases = 4\ndepth = [3, 4]\nunreachable = 0.5"), [-1, -1, 3, 4]);
    assert_eq!(answers("cases = 2\ndepth = [1, 1]\nboards = [\"412503\"]"), [1, 5]);
    assert_eq!(answers("cases = 3\nunreachable = 1.0"), [-1, -1, -1]);
    assert_eq!(answers("pick = \"all\"").len(), 720);
    let uniform = answers("cases = 1000\npick = \"uniform\"\nunreachable = 0");
    assert!(uniform[0] >= 0, "no board is unsolvable");
    assert!((12..=14).contains(&uniform[500]), "the median board needs 13 moves");

    let input_when_alone = folder.read("t/01.in");
    let two_groups = "[[tests.group]]\nname = \"earlier\"\nfiles = 2\n[[tests.group]]";
    folder.edit("p/problem.toml", "[[tests.group]]", two_groups);
    folder.run("gen p --out t").assert_success("Wrote 3 tests");
    assert_eq!(folder.read("t/03.in"), input_when_alone);
}

#[test]
fn only_its_own_files_are_replaced_or_removed() {
    let group = "[[tests.group]]\nname = \"g\"\nfiles = 4";
    let folder = Folder::with_puzzle(&(puzzle("1 2 3", r#"swap = "orthogonal""#) + group));
    folder.write("t/02.in", "mine");
    folder.run("gen p --out t").assert_user_error("did not write this file");
    assert_eq!(folder.list("t"), ["02.in"]);
    assert_eq!(folder.read("t/02.in"), "mine");

    folder.write("u/notes.txt", "mine");
    folder.run("gen p --out u").assert_success("Wrote 4");
    folder.write("u/04.in", "edited");
    folder.edit("p/problem.toml", "files = 4", "files = 1");
    folder.run("gen p --out u").assert_success("Wrote 1");
    let files_left = ["01.ans", "01.in", "04.in", "manifest.json", "notes.txt"];
    assert_eq!(folder.list("u"), files_left);

    folder.write("v/manifest.json", "{}");
    folder.run("gen p --out v").assert_user_error("not a manifest");

    let manifest = folder.read("u/manifest.json");
    folder.write("w/manifest.json", manifest.replace("\"01\"", "\"../u/01\""));
    folder.run("gen p --out w").assert_user_error("bad name");

    folder.edit("p/problem.toml", "files = 1", "files = 7");
    folder.run("gen p --out u").assert_user_error("too few different cases");
    assert_eq!(folder.list("u"), files_left);
    assert_eq!(folder.read("u/manifest.json"), manifest);
}

#[test]
fn judging_says_so_when_it_cannot_read_the_manifest_with_the_seed() {
    let folder = Folder::with_puzzle(&puzzle("1 2 3", r#"swap = "orthogonal""#));
    folder.write("silent.py", "");
    folder.run("gen p --seed 77").assert_success("Wrote");
    assert!(!folder.run("judge p silent.py").assert_code(1).stderr.contains("manifest"));

    folder.edit("testdata/p/manifest.json", "\"seed\": 77", "<<<<<<< HEAD");
    let judged = folder.run("judge p silent.py");
    judged.assert_code(1).assert_stderr_has("manifest.json: not a manifest");
    judged.assert_stderr_has("made from the definition's seed");
}

/// Asserts that the input is valid, and that its answer is accepted, also with Windows line ends,
/// but not with a line more. `definition` is shown on a failure.
fn assert_test_is_sound(reference: &Reference, definition: &str, input: &[u8], answer: &[u8]) {
    let cases = match reference.validate("in".as_ref(), input) {
        Ok(cases) => cases,
        Err(error) => panic!("{definition}\n{error}"),
    };
    let solved = reference.solve_cases(cases).unwrap();
    let from_windows = String::from_utf8_lossy(answer).trim_end().replace('\n', " \r\n");
    for output in [answer, from_windows.as_bytes()] {
        if let Err(rejection) = reference.check(&solved, output) {
            panic!("{definition}\n{rejection:?}");
        }
    }
    let too_long = [answer, b"0\n"].concat();
    assert!(reference.check(&solved, &too_long).is_err(), "{definition}");
}

/// Generates the tests of a random problem for each seed. Each test must be sound and new, and
/// together they must cover every distance.
fn assert_random_problems_generate(seeds: Range<u64>) {
    for seed in seeds {
        let RandomProblem { text, problem, reference } =
            RandomProblem::draw(&mut Stream::new(seed, "definitions", 0));
        let mut inputs = HashSet::new();
        let generated =
            fewest_generate::generate(&problem, &reference, seed, &mut |_, input, answer| {
                assert_test_is_sound(&reference, &text, input, answer);
                assert!(inputs.insert(input.to_vec()), "an input comes twice:\n{text}");
                Ok(())
            });
        let (_, coverage) = generated.unwrap_or_else(|error| panic!("{text}\n{error}"));

        let rules = &reference.rules;
        let bounds = [coverage.max_distance, rules.input.max_distance, rules.output.max_distance];
        let deepest = bounds.into_iter().flatten().min().unwrap();
        let distances: Vec<u32> = coverage.distances.into_keys().flatten().collect();
        assert_eq!(distances, (0..=deepest).collect::<Vec<_>>(), "{text}");
    }
}

#[test]
fn every_generated_file_validates_and_its_own_answer_is_accepted() {
    assert_random_problems_generate(0..100);
}

#[test]
#[ignore = "slow; scripts/test -- --ignored runs it"]
fn every_generated_file_validates_at_full_size() {
    assert_random_problems_generate(0..250);
}

/// Generates the puzzle's tests into `t`, and gives how many files each group has.
fn group_sizes(folder: &Folder, puzzle: &str) -> Vec<usize> {
    folder.write_puzzle(puzzle);
    folder.run("gen p --out t").assert_success("Wrote");
    let manifest: Value = serde_json::from_str(&folder.read("t/manifest.json")).unwrap();
    let groups = items(&manifest["tests"]).chunk_by(|test, next| test["group"] == next["group"]);
    groups.map(|tests| tests.len()).collect()
}

/// The 24 boards of four pancakes in two groups, each with these keys besides its name.
fn two_groups(first_keys: &str, second_keys: &str) -> String {
    let pancakes = puzzle("1 2 3 4", r#"reverse = "prefixes""#);
    format!(
        "{pancakes}[[tests.group]]\nname = \"a\"\n{first_keys}\n\
         [[tests.group]]\nname = \"b\"\n{second_keys}"
    )
}

#[test]
fn default_plans_give_way_to_the_cases_that_are_left() {
    let folder = Folder::new();
    let nine_pairs = "tiles = \"a b b\"\nmoves = [{ swap = \"orthogonal\" }]";
    assert_eq!(group_sizes(&folder, nine_pairs), [9]);

    let solved_and_listed = "[[tests.group]]\nname = \"a\"\ndepth = [0, 0]\nboards = [\"21\"]";
    assert_eq!(group_sizes(&folder, &(puzzle("1 2", r#"slide = "1""#) + solved_and_listed)), [2]);

    assert_eq!(group_sizes(&folder, &two_groups("", "")), [20, 4]);
    assert_eq!(group_sizes(&folder, &two_groups("", "pick = \"all\"")), [20, 4]);

    let only_the_goal = "files = 1\nboards = [\"1234\"]";
    assert_eq!(group_sizes(&folder, &two_groups("", only_the_goal)), [20, 1]);
    assert_eq!(folder.read("t/21.in"), "1 2 3 4\n");

    // The saved test fits neither group, so it gets one of its own.
    folder.write("p/saved/1.in", "4 2 3 1\n");
    assert_eq!(group_sizes(&folder, &two_groups(only_the_goal, "depth = [1, 1]")), [1, 3, 1]);
}
