//! Large tables, their cache, and what lies beyond them.

use std::os::unix::fs::MetadataExt;

use crate::support::folder::Folder;
use crate::support::process::{INTERRUPTED, Running, wait_until};
use crate::support::puzzles::{
    lights_out, numbered_board, pancakes, published_layers, puzzle, rotating, sliding,
};

#[track_caller]
fn assert_published_layers(puzzle: &str, name: &str) {
    assert_eq!(Folder::with_puzzle(puzzle).json("analyze p")["layers"], published_layers(name));
}

#[test]
fn large_tables_have_their_published_layers() {
    assert_published_layers(&pancakes(10), "pancake 10");
    assert_published_layers(&pancakes(11), "pancake 11");
    assert_published_layers(&sliding(2, 5), "slide 2x5, blank in a corner");
    assert_published_layers(&sliding(3, 4), "slide 3x4, blank in a corner");
    assert_published_layers(&lights_out(5), "lights out 5x5");
}

#[test]
#[ignore = "slow; scripts/test -- --ignored runs it"]
fn large_tables_have_their_published_layers_at_full_size() {
    assert_published_layers(&pancakes(12), "pancake 12");
    assert_published_layers(&rotating(3, 4), "rotate 3x4, 2x2 clockwise");
}

/// Asserts that a board of pancakes gets the same solution from a table, and with too little
/// memory for one.
fn assert_same_answer_in_little_memory(board: &str, memory: &str) {
    let folder = Folder::with_own_cache();
    folder.write_puzzle(&pancakes(board.split(' ').count()));
    let solve = format!("solve p --board '{board}'");
    let in_little_memory = format!("{solve} --max-memory {memory}");
    folder.run(&format!("{in_little_memory} --method table")).assert_user_error("--max-memory");
    assert_eq!(folder.json(&in_little_memory), folder.json(&format!("{solve} --method table")));
}

#[test]
fn a_small_memory_limit_changes_the_method_and_not_the_answer() {
    assert_same_answer_in_little_memory("5 11 2 9 7 1 10 4 8 3 6", "8MiB");
}

#[test]
#[ignore = "slow; scripts/test -- --ignored runs it"]
fn a_small_memory_limit_changes_the_method_and_not_the_answer_at_full_size() {
    assert_same_answer_in_little_memory("5 11 2 9 12 7 1 10 4 8 3 6", "24MiB");
}

/// A folder whose puzzle has a table that is just slow enough to be worth caching.
fn puzzle_with_cached_table() -> Folder {
    let folder = Folder::with_own_cache();
    folder.write_puzzle(&pancakes(11).replace("prefixes", "segments"));
    folder
}

fn analyze(folder: &Folder) -> String {
    let output = folder.run("analyze p");
    output.assert_success("All 39,916,800 boards can be solved");
    output.stdout
}

#[test]
fn a_cached_table_is_used_and_a_damaged_one_rebuilt() {
    let folder = puzzle_with_cached_table();
    // Two processes build the table at once, and leave one file.
    let analysis = std::thread::scope(|scope| {
        let other = scope.spawn(|| analyze(&folder));
        let analysis = analyze(&folder);
        assert_eq!(other.join().unwrap(), analysis);
        analysis
    });
    let tables = folder.list("cache/tables");
    assert_eq!(tables.len(), 1);
    let table = format!("cache/tables/{}", tables[0]);

    let inode = folder.path(&table).metadata().unwrap().ino();
    assert_eq!(analyze(&folder), analysis);
    assert_eq!(folder.path(&table).metadata().unwrap().ino(), inode);

    let whole = folder.read_bytes(&table);
    let mut with_flipped_bit = whole.clone();
    with_flipped_bit[whole.len() / 2] ^= 1;
    for damaged in [&with_flipped_bit, &whole[..1000]] {
        folder.write(&table, damaged);
        assert_eq!(analyze(&folder), analysis);
        assert!(folder.read_bytes(&table) == whole, "the table was not rebuilt");
    }

    folder.write("cache/tables/mine.txt", "");
    folder.run("cache").assert_success("tables 1");
    folder.run("cache clear").assert_success("Removed");
    assert_eq!(folder.list("cache/tables"), ["mine.txt"]);
}

#[test]
fn what_cannot_fit_is_refused_with_its_size() {
    let folder = Folder::with_own_cache();
    folder.write_puzzle(&pancakes(12));
    folder.run("gen p --max-memory 16MiB").assert_user_error("479001600 boards needs 132 MiB");

    folder.write_puzzle(&sliding(5, 5));
    folder.run("gen p").assert_user_error("15511210043330985984000000 boards");
}

#[test]
#[ignore = "slow; scripts/test -- --ignored runs it"]
fn a_search_that_gives_up_names_the_size_of_the_puzzle() {
    let folder = Folder::with_puzzle(&rotating(6, 6));
    let backwards: String = (0..36).rev().map(|tile| format!("{tile} ")).collect();
    let refusal = folder.run_with_input("solve p", backwards);
    refusal.assert_user_error("371993326789901217467999448150835200000000 boards");
}

#[test]
fn a_board_near_the_goal_is_solved_however_large_the_puzzle() {
    let goal = numbered_board(6, 6).replace("/ ", "");
    let one_turn_away = goal.replace("1 2 3 4 5 6 7 8 ", "2 8 3 4 5 6 1 7 ");
    let output = Folder::with_puzzle(&rotating(6, 6)).run_with_input("solve p", one_turn_away);
    assert_eq!(output.assert_code(0).stdout, "1\n");
}

#[test]
fn tests_beyond_tables_have_their_true_distances() {
    let plan = r#"
        [input]
        cases = "count"
        [[tests.group]]
        name = "g"
        files = 1
        cases = 6
        depth = [20, 25]"#;
    let folder = Folder::with_puzzle(&(sliding(4, 4) + plan));
    let output = folder.run("gen p --out t");
    output.assert_success("Distances: 20-25. Note:").assert_stdout_has("not promised");

    for method in ["bidirectional", "ida"] {
        let solved = folder.run(&format!("solve p t/01.in --method {method}"));
        assert_eq!(solved.stdout, folder.read("t/01.ans"));
        folder.run(&format!("gen p --out {method} --method {method}")).assert_success("Wrote");
        assert_eq!(folder.read(&format!("{method}/01.in")), folder.read("t/01.in"));
    }
}

#[test]
fn sampler_2_draws_lights_out_at_any_size_and_sampler_1_points_to_it() {
    let puzzle = lights_out(7) + "[input]\ncases = \"count\"\nmax-cases = 10\n";
    let folder = Folder::with_puzzle(&puzzle);
    folder.run("gen p").assert_user_error("add `sampler = 2` to [tests]");

    folder.write_puzzle(&(puzzle + "[tests]\nsampler = 2\n"));
    folder.run("gen p --out t").assert_success("Distances: 0-49, which is all of them.");
    folder.run("audit p").assert_success("No mistake survives.");
    folder.run("verify p").assert_code(0);
}

#[test]
fn a_greatest_distance_that_is_not_proved_is_not_claimed() {
    // In a row of 29 lights, pressing all but each third changes nothing.
    let puzzle = puzzle(&"0 ".repeat(29), r#"toggle = "plus""#);
    let more = "values = [\"0\", \"1\"]\n[output]\nunreachable = \"-1\"\n[tests]\nsampler = 2\n";
    let output = Folder::with_puzzle(&(puzzle + more)).run("gen p --out t");
    output.assert_success("The greatest that was found is 19, but some board may need more");
    assert!(!output.stdout.contains("all of them"), "{}", output.stdout);
}

#[test]
fn memory_that_no_search_planned_for_is_bound_too() {
    let folder = Folder::with_puzzle(&(pancakes(14) + "[input]\ncases = \"until-eof\"\n"));
    folder.write("many.in", (numbered_board(1, 14) + "\n").repeat(1_000_000));
    let refusal = folder.run("solve p many.in --max-memory 8MiB --json");
    refusal.assert_user_error("this needs more memory than the 8 MiB that may be used");
    assert!(refusal.stdout.contains(r#""error": "this needs more memory"#), "{}", refusal.stdout);
}

#[test]
fn a_log_shows_the_bound_that_a_hard_case_has_reached() {
    let folder = Folder::with_puzzle(&rotating(6, 6));
    folder.write("hard.in", (0..36).rev().map(|tile| format!("{tile} ")).collect::<String>());
    let log = std::fs::File::create(folder.path("log")).unwrap();
    let solver = Running::start(folder.command("solve p hard.in --method ida -j 1").stderr(log));
    wait_until(|| folder.read("log").contains("solving: the case needs at least "));
    assert_eq!(solver.end_with(libc::SIGINT), Some(INTERRUPTED));
}

#[test]
fn an_interrupted_search_leaves_nothing() {
    let folder = Folder::with_own_cache();
    folder.write_puzzle(&pancakes(12));
    let generator = Running::start(&mut folder.command("gen p --out t -j 1"));
    wait_until(|| folder.list("").iter().any(|name| name.starts_with(".fewest-")));
    assert_eq!(generator.end_with(libc::SIGINT), Some(INTERRUPTED));
    assert_eq!(folder.list(""), ["p", "tmp"]);
}
