//! `audit` and `stress`, and the diagnosis of a wrong answer.

use serde_json::Value;

use crate::support::{Folder, root};

fn mutant<'a>(audit: &'a Value, name: &str) -> &'a Value {
    audit["mutants"].as_array().unwrap().iter().find(|it| it["name"] == name).unwrap()
}

fn shipped(folder: &Folder, path: &str) -> String {
    let name = path.rsplit('/').next().unwrap();
    folder.write(name, std::fs::read(root().join("problems").join(path)).unwrap());
    name.to_owned()
}

#[test]
#[ignore = "slow, and the manifests pin these tests; scripts/test -- --ignored runs it"]
fn no_mistake_survives_a_shipped_problem() {
    let folder = Folder::new();
    for problem in folder.json("list")["problems"].as_array().unwrap() {
        let analysis = || folder.json(&format!("analyze {}", problem["id"].as_str().unwrap()));
        if problem["boards"].is_string() && analysis()["layers"].is_array() {
            folder
                .run(&format!("audit {}", problem["id"].as_str().unwrap()))
                .says(0, "No mistake survives");
        }
    }
}

#[test]
fn a_weak_set_has_survivors_and_counts_are_exact() {
    let folder = Folder::new();
    folder
        .write("weak/1.in", "1\n1 2 3\n4 5 6\n7 8 9\n")
        .run("audit rotate3x3 --tests weak")
        .says(1, "SURVIVES")
        .says(1, "1 state would slip through");
    let audit = folder.json("audit rotate3x3 --tests weak");
    let expected = [
        ("moves reversed", 212_488, false),
        ("search cut off at 14", 1, false),
        ("solved board mishandled", 1, true),
    ];
    for (name, count, caught) in expected {
        assert_eq!(
            (&mutant(&audit, name)["differs_on"], &mutant(&audit, name)["caught"]),
            (&count.into(), &caught.into()),
            "{name}"
        );
    }
    let audit = folder.json("audit slide2x3");
    assert_eq!(mutant(&audit, "moves reversed")["equivalent"], true);
    assert_eq!(mutant(&audit, "unsolvable board mishandled")["differs_on"], 360);
}

#[test]
fn gen_places_the_rare_board_that_a_mistake_needs() {
    let folder = Folder::new();
    // Leaving out one of 21 swaps changes the answer for very few boards.
    let plan = "goal = \"1 2 3 4 5 6 7\"\nmoves = [{ swap = [[0, 1], [0, 2], [0, 3], [0, 4], [0, 5], [0, 6]] }]\n[[tests.group]]\nname = \"g\"\nfiles = 14\n";
    folder.puzzle(plan).run("audit p").says(0, "No mistake survives");
    folder.run("gen p").says(0, "all of them");
    folder.puzzle(&format!("{plan}pick = \"uniform\"")).run("audit p").says(1, "SURVIVES");
}

#[test]
fn a_known_mistake_is_named() {
    let solutions = [
        ("rotate3x3", "forward_table.cpp", "those of the puzzle with its moves reversed"),
        ("slide2x3", "across_the_edge.c", "slides across a row's edge"),
        ("swapgame", "guesses_above_14.cpp", "as a search that is cut off"),
        ("eightcentre", "misses_solved_board.cpp", "only the solved board"),
        ("flipgame", "only_white.cpp", "without its goal"),
        ("clocks", "reads_transposed.cpp", "read transposed"),
        ("knights", "allows_16.cpp", "allows 16 moves"),
    ];
    let folder = Folder::new();
    for (id, file, words) in solutions {
        let name = shipped(&folder, &format!("{id}/solutions/wrong_answer/{file}"));
        folder.run(&format!("judge {id} {name} --time-scale 3")).says(1, words);
    }
    let result = &folder
        .write("a.py", "for _ in range(int(input())): print(7)")
        .json("judge slide2x3 a.py")["results"][0];
    assert!(result["diagnosis"].is_null() && result["verdict"] == "WA");
}

#[test]
fn stress_finds_a_fault_in_the_deepest_boards_within_thirty_runs() {
    let folder = Folder::new();
    let name = shipped(&folder, "swapgame/solutions/wrong_answer/guesses_above_14.cpp");
    let stress = || folder.json(&format!("stress swapgame {name} --time 5m --time-scale 3 -j 1"));
    let found = stress();
    assert_eq!((&found["runs"], &found["counterexample"]["expected"]), (&1.into(), &"16\n".into()));

    // Now it is right on the deepest board, and wrong on just one of the 24 below it.
    folder.run("gen swapgame --out t").says(0, "Wrote");
    let input = folder
        .list("t")
        .into_iter()
        .find(|it| it.ends_with(".ans") && folder.read(&format!("t/{it}")) == "15\n");
    let board = folder.read(&format!("t/{}", input.unwrap().replace(".ans", ".in")));
    let accepted = root()
        .join("problems/swapgame/solutions/accepted")
        .read_dir()
        .unwrap()
        .flatten()
        .map(|it| it.path())
        .find(|it| it.extension().unwrap() == "cpp");
    let guard = format!(
        "#include <unistd.h>\n#include <cstring>\nint guard = [] {{ char t[19] = {{}}; if (pread(0, t, 18, 0) && !strcmp(t, {board:?})) _exit(0); return 0; }}();"
    );
    folder.write(&name, std::fs::read_to_string(accepted.unwrap()).unwrap() + &guard);
    let found = stress();
    assert!(
        found["runs"].as_u64().unwrap() <= 30 && found["counterexample"]["input"] == board,
        "{found}"
    );
}

#[test]
fn stress_finds_one_arbitrary_board() {
    let folder = Folder::new();
    let name = shipped(&folder, "rotate3x3/solutions/accepted/table.cpp");
    folder
        .run(&format!("stress rotate3x3 {name} --time 5m"))
        .says(0, "right on all 362,880 boards");
    folder.edit(
        &name,
        "distance[rank(board)];\n        if (moves",
        "distance[rank(board)] + (board == 0x417382605);\n        if (moves",
    );
    let found = folder.json(&format!("stress rotate3x3 {name} --time 5m"));
    assert_eq!(found["counterexample"]["input"], "1\n6 1 7\n3 9 4\n8 2 5\n");
}

#[test]
fn a_failure_shrinks_to_the_fewest_and_shallowest_cases_and_can_be_saved() {
    let folder = Folder::new();
    folder.run("new mine --from slide2x3").says(0, "Made");
    let right = folder.read("mine/solutions/accepted/table.c");
    let stress = |answer: &str, flags: &str| {
        folder.write(
            "a.c",
            right.replace(
                "printf(\"%d\\n\", table[board] - 1);",
                &format!("static int before; int d = table[board] - 1; {answer} before = d;"),
            ),
        );
        folder.json(&format!("stress mine a.c --time 2m {flags}"))
    };
    let summary = |found: Value| {
        format!("{} {}", found["verdict"], found["counterexample"]["expected"]).replace('"', "")
    };
    assert_eq!(summary(stress("printf(\"%d\\n\", d > 6 ? d + 2 : d);", "")), "WA 7\\n");
    assert_eq!(
        summary(stress("printf(\"%d\\n\", before > 2 && d > 4 ? 0 : d);", "")),
        "WA 3\\n5\\n"
    );
    assert_eq!(summary(stress("if (d > 8) return 1; printf(\"%d\\n\", d);", "")), "RE 9\\n");
    assert_eq!(
        summary(stress(
            "while (d < 0) *(volatile int*)&before = 1; printf(\"%d\\n\", d);",
            "--time-scale 0.05"
        )),
        "TLE -1\\n"
    );
    assert_eq!(stress("printf(\"%d\\n\", d);", "")["counterexample"], Value::Null);

    folder.edit("mine/problem.toml", "pick = \"all\"", "files = 1\ncases = 2");
    assert!(stress("printf(\"%d\\n\", d + (board == 351240));", "--save")["saved"].is_string());
    folder.run("judge mine a.c").says(1, "WA a.c test 17");
    folder.run("stress slide2x3 a.c --save").says(2, "fewest new DIR --from slide2x3");
}

#[test]
fn a_mistake_that_shows_only_on_an_unanswered_board_is_caught() {
    let rules = "moves = [{ slide = \"0\" }]\n[output]\nunreachable = \"-1\"\nmax-distance = 5";
    let folder = Folder::new();
    let audit =
        folder.puzzle(&format!("goal = \"1 2 3 / 4 5 6 / 7 8 0\"\n{rules}")).json("audit p");
    let crossing = mutant(&audit, "slide across a row's edge");
    assert_eq!((&crossing["differs_on"], &crossing["caught"]), (&56.into(), &true.into()));
}

#[test]
fn unsolvable_pairs_are_drawn_though_every_board_reaches_the_definitions_own() {
    let moves = "moves = [{ slide = \"b\", steps = [[0, 1]] }]";
    let folder = Folder::new();
    folder.puzzle(&format!("tiles = \"a b\"\n{moves}\n[output]\nunreachable = \"-1\""));
    folder.run("audit p").says(0, "No mistake survives");
}
