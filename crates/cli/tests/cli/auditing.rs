//! `audit`: which mistakes would get through a set of tests.

use serde_json::Value;

use crate::support::folder::Folder;
use crate::support::judged::items;
use crate::support::puzzles::{puzzle, sliding};
use crate::support::shipped::{problem_dir, shipped_ids};

/// The audit's entry for the mistake of this name.
#[track_caller]
fn mutant<'a>(audit: &'a Value, name: &str) -> &'a Value {
    items(&audit["mutants"]).iter().find(|mutant| mutant["name"] == name).unwrap()
}

#[test]
#[ignore = "slow, and the manifests pin these tests; scripts/test -- --ignored runs it"]
fn no_mistake_survives_a_shipped_problem() {
    let folder = Folder::new();
    let mut audited = 0;
    for id in shipped_ids() {
        // A puzzle of tiles is audited only if it has a complete table.
        let analysis = folder.run(&format!("analyze {id} --json"));
        let has_table = analysis.code == 0 && analysis.json()["layers"].is_array();
        if has_table || problem_dir(&id).join("rules.py").exists() {
            folder.run(&format!("audit {id}")).assert_success("No mistake survives");
            audited += 1;
        }
    }
    assert!(audited >= 18, "only {audited} problems were audited");
}

#[test]
fn a_weak_set_has_survivors_and_counts_are_exact() {
    let folder = Folder::new();
    folder.write("weak/1.in", "1\n1 2 3\n4 5 6\n7 8 9\n");
    let output = folder.run("audit rotate3x3 --tests weak");
    output.assert_rejection("SURVIVES").assert_stdout_has("1 state would slip through");

    let audit = folder.json("audit rotate3x3 --tests weak");
    let expectations = [
        ("moves reversed", 212_488, false),
        ("search cut off at 14", 1, false),
        ("solved board mishandled", 1, true),
    ];
    for (name, differing_boards, is_caught) in expectations {
        assert_eq!(mutant(&audit, name)["differs_on"], differing_boards, "{name}");
        assert_eq!(mutant(&audit, name)["caught"], is_caught, "{name}");
    }

    let audit = folder.json("audit slide2x3");
    assert_eq!(mutant(&audit, "moves reversed")["equivalent"], true);
    assert_eq!(mutant(&audit, "unsolvable board mishandled")["differs_on"], 360);
}

#[test]
fn gen_places_the_rare_board_that_a_mistake_needs() {
    // Leaving out one of 21 swaps changes the answer for very few boards.
    let any_swap = "swap = [[0, 1], [0, 2], [0, 3], [0, 4], [0, 5], [0, 6]]";
    let planned = puzzle("1 2 3 4 5 6 7", any_swap) + "[[tests.group]]\nname = \"g\"\nfiles = 14\n";
    let folder = Folder::with_puzzle(&planned);
    folder.run("audit p").assert_success("No mistake survives");
    folder.run("gen p").assert_success("all of them");

    folder.write_puzzle(&format!("{planned}pick = \"uniform\""));
    folder.run("audit p").assert_rejection("SURVIVES");
}

#[test]
fn a_mistake_that_shows_only_on_an_unanswered_board_is_caught() {
    let cut_off = sliding(3, 3) + "[output]\nunreachable = \"-1\"\nmax-distance = 5";
    let audit = Folder::with_puzzle(&cut_off).json("audit p");
    let crossing = mutant(&audit, "slide across a row's edge");
    assert_eq!(crossing["differs_on"], 56);
    assert_eq!(crossing["caught"], true);
}

#[test]
fn unsolvable_pairs_are_drawn_though_every_board_reaches_the_definitions_own() {
    let folder = Folder::with_puzzle(
        r#"tiles = "a b"
        moves = [{ slide = "b", steps = [[0, 1]] }]
        [output]
        unreachable = "-1""#,
    );
    folder.run("audit p").assert_success("No mistake survives");
}

#[test]
fn sampler_2_catches_a_toggle_across_a_rows_edge() {
    const MISTAKE: &str = "toggle across a row's edge";
    let lights = "goal = '0 0 0 / 0 0 0 / 0 0 0'\nvalues = ['0', '1']\nmoves = [{ toggle = 'plus' }]\n[tests]\n";
    let folder = Folder::with_puzzle(lights);
    assert!(!folder.run("audit p").assert_code(0).stdout.contains(MISTAKE));

    folder.write_puzzle(&format!("{lights}sampler = 2"));
    assert_eq!(mutant(&folder.json("audit p"), MISTAKE)["caught"], true);
    folder.run("gen p --out tests").assert_code(0);
    assert!(folder.read("tests/manifest.json").contains("\"sampler\": 2"));
    folder.write("weak/1.in", "0 0 0\n0 0 0\n0 0 0\n");
    assert_eq!(mutant(&folder.json("audit p --tests weak"), MISTAKE)["caught"], false);
}

#[test]
fn a_witness_shows_the_goal_beside_the_start_where_cases_give_one() {
    let folder = Folder::with_puzzle("tiles = 'a b c'\nmoves = [{ swap = [[0, 1]] }]");
    folder.write("weak/1.in", "a b c\na b c\n");
    folder.run("audit p --tests weak").assert_rejection("start goal");
    let audit = folder.json("audit p --tests weak");
    let proof = &mutant(&audit, "search cut off at 2")["witness"]["proof"];
    assert_eq!(proof["goal"]["rows"], proof["frames"][3]["rows"]);
}
