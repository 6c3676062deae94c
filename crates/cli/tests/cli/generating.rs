//! `gen`: the same bytes, full coverage, and nothing lost.

use std::collections::HashSet;

use fewest_generate::Stream;

use crate::support::{Folder, root};

#[test]
fn raw_choices_are_pinned() {
    let mut stream = Stream::new(2024, "bulk", 3);
    let mut items = [0, 1, 2, 3, 4, 5];
    let drawn = [stream.below(10), stream.below(1 << 40), stream.below(u64::MAX / 2 + 2)];
    stream.shuffle(&mut items);
    insta::assert_snapshot!(format!("{drawn:?} {items:?}"), @"[0, 828304221531, 3718247127268517991] [3, 0, 4, 5, 2, 1]");
}

#[test]
fn a_seed_gives_the_recorded_bytes_at_any_thread_count() {
    for id in ["rotate3x3", "slide2x3", "eightpairs", "toys", "fifteen"] {
        let recorded =
            std::fs::read_to_string(root().join(format!("testdata/{id}/manifest.json"))).unwrap();
        for jobs in [1, 2] {
            let folder = Folder::new();
            folder.run(&format!("gen {id} -j {jobs}")).says(0, "Wrote");
            assert!(
                folder.read(&format!("testdata/{id}/manifest.json")) == recorded,
                "{id} with -j {jobs}"
            );
        }
    }
}

#[test]
fn every_distance_appears_and_no_two_files_are_the_same() {
    let folder = Folder::new();
    folder
        .puzzle(
            "goal = \"1 2 3 / 4 5 0\"\nmoves = [{ slide = \"0\" }]\n[output]\nunreachable = \"-1\"",
        )
        .run("gen p --out t")
        .says(0, "all of them");
    let files = |end| {
        folder
            .list("t")
            .into_iter()
            .filter(move |it| it.ends_with(end))
            .map(|it| folder.read(&format!("t/{it}")))
    };
    assert_eq!(
        files(".ans").collect::<HashSet<_>>(),
        (-1..=21).map(|it| format!("{it}\n")).collect()
    );
    assert_eq!(files(".in").collect::<HashSet<_>>().len(), files(".in").count());
    folder.run("gen p --out u --seed 1").says(0, "seed 1");
    assert_ne!(folder.read("t/10.in"), folder.read("u/10.in"));
}

#[test]
fn groups_get_what_they_ask_for_and_leave_each_other_alone() {
    let folder = Folder::new();
    let head = "goal = \"1 2 3 / 4 5 0\"\nmoves = [{ slide = \"0\" }]\n[input]\ncases = \"count\"\n[output]\nunreachable = \"-1\"\n";
    let answers = |group: &str| {
        folder
            .puzzle(&format!("{head}[[tests.group]]\nname = \"g\"\nfiles = 1\n{group}"))
            .run("gen p --out t")
            .says(0, "Wrote 1 test");
        let mut answers: Vec<i32> =
            folder.read("t/01.ans").lines().map(|it| it.parse().unwrap()).collect();
        answers.sort();
        answers
    };
    assert_eq!(answers("cases = 7\npick = \"deepest\""), [20, 20, 20, 20, 20, 20, 21]);
    assert_eq!(answers("cases = 4\ndepth = [3, 4]\nunreachable = 0.5"), [-1, -1, 3, 4]);
    assert_eq!(answers("cases = 2\ndepth = [1, 1]\nboards = [\"412503\"]"), [1, 5]);
    assert_eq!(answers("cases = 3\nunreachable = 1.0"), [-1, -1, -1]);
    assert_eq!(answers("pick = \"all\"").len(), 720);
    let even = answers("cases = 1000\npick = \"uniform\"\nunreachable = 0");
    assert!((12..=14).contains(&even[500]) && even[0] >= 0, "the median board needs 13 moves");

    let alone = folder.read("t/01.in");
    folder.edit(
        "p/problem.toml",
        "[[tests.group]]",
        "[[tests.group]]\nname = \"earlier\"\nfiles = 2\n[[tests.group]]",
    );
    folder.run("gen p --out t").says(0, "Wrote 3 tests");
    assert_eq!(folder.read("t/03.in"), alone);
}

#[test]
fn only_its_own_files_are_replaced_or_removed() {
    let folder = Folder::new();
    folder.puzzle("goal = \"1 2 3\"\nmoves = [{ swap = \"orthogonal\" }]\n[[tests.group]]\nname = \"g\"\nfiles = 4");
    folder.write("t/02.in", "mine").run("gen p --out t").says(2, "did not write this file");
    assert_eq!(
        (folder.list("t"), folder.read("t/02.in")),
        (vec!["02.in".to_owned()], "mine".to_owned())
    );

    folder.write("u/notes.txt", "mine").run("gen p --out u").says(0, "Wrote 4");
    folder.write("u/04.in", "edited").edit("p/problem.toml", "files = 4", "files = 1");
    folder.run("gen p --out u").says(0, "Wrote 1");
    assert_eq!(folder.list("u"), ["01.ans", "01.in", "04.in", "manifest.json", "notes.txt"]);

    folder.write("v/manifest.json", "{}").run("gen p --out v").says(2, "not a manifest");
    let manifest = folder.read("u/manifest.json");
    folder
        .write("w/manifest.json", manifest.replace("\"01\"", "\"../u/01\""))
        .run("gen p --out w")
        .says(2, "bad name");
    folder.edit("p/problem.toml", "files = 1", "files = 7");
    folder.run("gen p --out u").says(2, "too few different cases");
    assert_eq!((folder.list("u").len(), folder.read("u/manifest.json")), (5, manifest));
}

/// A random small definition, over every family and every input and output form.
pub fn any_definition(stream: &mut Stream) -> String {
    let mut pick = |choices: &[&str]| choices[stream.index(choices.len())].to_owned();
    let puzzle = pick(&[
        "\"1 2 3 / 4 5 0\"\nmoves = [{ slide = \"0\", names = [\"u\", \"d\", \"l\", \"r\"] }]",
        "\"a a b / c b *\"\nmoves = [{ slide = \"*\", wrap = true, steps = [[0, 1], [1, 0]], names = [\"R\", \"D\"] }]",
        "\"一 二 三 / 四 五 六\"\nmoves = [{ rotate = \"2x2\", turn = \"clockwise\", names = [\"左\", \"右\"] }]",
        "\"1 2 2 3 4\"\nmoves = [{ reverse = \"prefixes\", names = [\"2\", \"3\", \"4\", \"5\"] }]",
        "\"1 2 / 3 4\"\nmoves = [{ shift = \"rows\", names = [\"b\", \"a\"] }, { cycles = [[0, 1, 2]], name = \"C\", both-ways = true }]",
        "\"0 0 / 0 1\"\nvalues = [\"0\", \"1\", \"2\"]\nmoves = [{ toggle = \"plus\", names = [\"p\", \"q\", \"r\", \"s\"] }]",
        "\"0 1 1 0\"\nvalues = [\"0\", \"1\"]\nmoves = [{ swap = \"orthogonal\", names = [\"x\", \"y\", \"z\"] }]",
        "\"? \\\\ ?\"\nvalues = [\"?\", \"\\\\\", \"%\"]\nmoves = [{ advance = [0], name = \"+\" }, { shift = \"rows\", name = \"\\\"\" }]",
    ]);
    let end = pick(&["goal", "start", "tiles"]);
    let cases = pick(&[
        "cases = \"one\"",
        "cases = \"count\"\nmax-cases = 9",
        "cases = \"until-eof\"\nmax-cases = 5",
    ]);
    let board = pick(&["grid", "line", "packed-grid", "packed-line"]);
    let layout = if end == "tiles" {
        pick(&["", "case = \"{goal}\\n\\n{start}\"", "case = \"[{start}] to [{goal}]\""])
    } else {
        String::new()
    };
    let promise = pick(&["", "", "max-distance = 3"]);
    let answer = pick(&[
        "",
        "case = \"Case #{n}: {distance}\"",
        "case = \"{moves}\"",
        "case = \"{distance}\\n{moves}\"\nmoves = \"shortest\"\nseparator = \" \"",
        "case = \"{n}: {moves} ({distance})\"\nmoves = \"any\"\nseparator = \", \"",
        "case = \"{distance}\\n{moves}\"\nseparator = \"\\n\"\nmoves = \"shortest\"",
        "case = \"{moves}\"\nseparator = \"\\n\"\nmoves = \"shortest\"",
        "case = \"{moves} {distance}\"\nseparator = \" \"\nmoves = \"any\"",
        "case = \"{moves}\\nu R 2 b p x +\"\nseparator = \"\\n\"\nmoves = \"any\"",
    ]);
    let unreachable =
        pick(&["", "unreachable = \"-1\"", "unreachable = \"No way {n}\"\nmax-distance = 2"]);
    format!(
        "{end} = {puzzle}\n[input]\n{cases}\nboard = \"{board}\"\n{layout}\n{promise}\n[output]\n{answer}\n{unreachable}"
    )
}

#[test]
fn every_generated_file_validates_and_its_own_answer_is_accepted() {
    for seed in 0..250 {
        let text = format!(
            "format = 1\ntitle = \"T\"\n[puzzle]\n{}",
            any_definition(&mut Stream::new(seed, "definitions", 0))
        );
        let problem = fewest_problem::Problem::parse("p", "p".as_ref(), text.clone())
            .unwrap_or_else(|it| panic!("{it}"));
        let reference =
            fewest_check::Reference::new(problem.rules().unwrap().clone(), Default::default());
        let mut inputs = HashSet::new();
        let made =
            fewest_generate::generate(&problem, &reference, seed, &mut |_, input, answer| {
                let cases = reference
                    .validate("in".as_ref(), input)
                    .unwrap_or_else(|it| panic!("{text}\n{it}"));
                let solved = reference.solve_cases(cases).unwrap();
                let windows = String::from_utf8_lossy(answer).trim_end().replace('\n', " \r\n");
                for output in [answer, windows.as_bytes()] {
                    reference.check(&solved, output).unwrap_or_else(|it| panic!("{text}\n{it:?}"));
                }
                assert!(reference.check(&solved, &[answer, b"0\n"].concat()).is_err(), "{text}");
                assert!(inputs.insert(input.to_vec()), "{text}");
                Ok(())
            });
        let (_, coverage) = made.unwrap_or_else(|it| panic!("{text}\n{it}"));
        let bounds = [
            coverage.max_distance,
            reference.rules.input.max_distance,
            reference.rules.output.max_distance,
        ];
        assert_eq!(
            Vec::from_iter(coverage.distances.into_keys().flatten()),
            Vec::from_iter(0..=bounds.into_iter().flatten().min().unwrap()),
            "{text}"
        );
    }
}

#[test]
fn default_plans_give_way_to_the_cases_that_are_left() {
    let folder = Folder::new();
    let sizes = |rest: &str| -> Vec<usize> {
        folder.puzzle(rest).run("gen p --out t").says(0, "Wrote");
        let manifest: serde_json::Value =
            serde_json::from_str(&folder.read("t/manifest.json")).unwrap();
        let tests = manifest["tests"].as_array().unwrap();
        tests.chunk_by(|a, b| a["group"] == b["group"]).map(<[_]>::len).collect()
    };
    assert_eq!(sizes("tiles = \"a b b\"\nmoves = [{ swap = \"orthogonal\" }]"), [9]);
    let shallow = "goal = \"1 2\"\nmoves = [{ slide = \"1\" }]\n[[tests.group]]\nname = \"a\"\ndepth = [0, 0]";
    assert_eq!(sizes(&format!("{shallow}\nboards = [\"21\"]")), [2]);
    let two = "goal = \"1 2 3 4\"\nmoves = [{ reverse = \"prefixes\" }]\n[[tests.group]]\nname = \"a\"\n[[tests.group]]\nname = \"b\"\n";
    assert_eq!([sizes(two), sizes(&format!("{two}pick = \"all\""))], [[20, 4]; 2]);
    assert_eq!(sizes(&format!("{two}files = 1\nboards = [\"1234\"]")), [20, 1]);
    assert_eq!(folder.read("t/21.in"), "1 2 3 4\n");

    folder.write("p/saved/1.in", "4 2 3 1\n");
    let shallow = two.replace("\"a\"", "\"a\"\nfiles = 1\nboards = [\"1234\"]") + "depth = [1, 1]";
    assert_eq!(sizes(&shallow), [1, 3, 1], "a saved test joins the group that it fits");
}
