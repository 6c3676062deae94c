//! `stress`: finding a case that a solution gets wrong, and making it small.

use serde_json::Value;

use crate::support::folder::Folder;
use crate::support::shipped::{copy_solution, folder_for_shipped};

fn stress_swapgame(folder: &Folder, solution: &str) -> Value {
    folder.json(&format!("stress swapgame {solution} --time 5m --time-scale 3 -j 1"))
}

#[test]
fn a_fault_on_the_deepest_board_is_found_in_the_first_run() {
    let folder = folder_for_shipped("swapgame");
    let solution = copy_solution(&folder, "swapgame", "wrong_answer/guesses_above_14.cpp");
    let found = stress_swapgame(&folder, &solution);
    assert_eq!(found["runs"], 1);
    assert_eq!(found["counterexample"]["expected"], "16\n");
}

/// The input of a test in the folder `t` that has this answer.
fn input_with_answer(folder: &Folder, answer: &str) -> String {
    for name in folder.list("t") {
        if name.ends_with(".ans") && folder.read(&format!("t/{name}")) == answer {
            return folder.read(&format!("t/{}", name.replace(".ans", ".in")));
        }
    }
    panic!("no test has the answer {answer}");
}

#[test]
fn a_fault_on_one_of_the_next_deepest_boards_is_found_within_thirty_runs() {
    let folder = folder_for_shipped("swapgame");
    folder.run("gen swapgame --out t").assert_success("Wrote");
    // One board needs 16 moves, and 24 need 15. The solution prints nothing for one of those.
    let board = input_with_answer(&folder, "15\n");
    let sabotage = format!(
        "#include <cstring>
        #include <unistd.h>
        int sabotage = [] {{
            char input[19] = {{}};
            if (pread(0, input, 18, 0) && !strcmp(input, {board:?})) _exit(0);
            return 0;
        }}();"
    );
    let solution = copy_solution(&folder, "swapgame", "accepted/both_ends.cpp");
    folder.write(&solution, folder.read(&solution) + &sabotage);

    let found = stress_swapgame(&folder, &solution);
    assert_eq!(found["counterexample"]["input"], board);
    assert!(found["runs"].as_u64().unwrap() <= 30, "{found}");
}

#[test]
fn a_fault_on_one_arbitrary_board_is_found() {
    let folder = Folder::new();
    let solution = copy_solution(&folder, "rotate3x3", "accepted/table.cpp");
    let stress = format!("stress rotate3x3 {solution} --time 5m");
    folder.run(&stress).assert_success("right on all 362,880 boards");

    folder.edit(
        &solution,
        "distance[rank(board)];\n        if (moves",
        "distance[rank(board)] + (board == 0x417382605);\n        if (moves",
    );
    assert_eq!(folder.json(&stress)["counterexample"]["input"], "1\n6 1 7\n3 9 4\n8 2 5\n");
}

/// A folder with the problem `mine`, a copy of `slide2x3`.
fn own_slide2x3() -> Folder {
    let folder = Folder::new();
    folder.run("new mine --from slide2x3").assert_success("Made");
    folder
}

/// Stresses `a.c`, a right solution of `mine` but for the C statement `fault`. That may change
/// `moves`, the answer about to be printed, and may read `board` and the `previous` right answer.
fn stress_with_fault(folder: &Folder, fault: &str, flags: &str) -> Value {
    let faulty_printing = format!(
        r#"static volatile int previous;
        int right = table[board] - 1, moves = right;
        {fault}
        printf("%d\n", moves);
        previous = right;"#
    );
    folder.write("a.c", folder.read("mine/solutions/accepted/table.c"));
    folder.edit("a.c", r#"printf("%d\n", table[board] - 1);"#, &faulty_printing);
    folder.json(&format!("stress mine a.c --time 2m {flags}"))
}

#[test]
fn a_failure_shrinks_to_the_fewest_and_shallowest_cases() {
    let faults = [
        ("if (moves > 6) moves += 2;", "", "WA", "7\n"),
        ("if (previous > 2 && moves > 4) moves = 0;", "", "WA", "3\n5\n"),
        ("if (moves > 8) return 1;", "", "RE", "9\n"),
        ("while (moves < 0) previous = 1;", "--time-scale 0.05", "TLE", "-1\n"),
    ];
    let folder = own_slide2x3();
    for (fault, flags, verdict, right_answers) in faults {
        let found = stress_with_fault(&folder, fault, flags);
        assert_eq!(found["verdict"], verdict, "{fault}");
        assert_eq!(found["counterexample"]["expected"], right_answers, "{fault}");
    }

    let found = stress_with_fault(&folder, "", "");
    assert_eq!(found["verdict"], "AC");
    assert_eq!(found["counterexample"], Value::Null);
}

#[test]
fn a_saved_counterexample_becomes_a_test() {
    let folder = own_slide2x3();
    folder.edit("mine/problem.toml", "pick = \"all\"", "files = 1\ncases = 2");
    let found = stress_with_fault(&folder, "moves += board == 351240;", "--save");
    assert_eq!(folder.read(found["saved"].as_str().unwrap()), "1\n3 5 1\n2 4 0\n");
    folder.run("judge mine a.c").assert_rejection("WA a.c test 17");

    folder.run("stress slide2x3 a.c --save").assert_user_error("fewest new DIR --from slide2x3");
}
