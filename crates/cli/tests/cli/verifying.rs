//! `verify` and `new`.

use crate::support::{Folder, known_layers, root};

pub fn new_problem() -> Folder {
    let folder = Folder::new();
    folder.run("new turn").says(0, "Made turn");
    folder
}

#[test]
fn every_shipped_problem_verifies() {
    let verified = Folder::new()
        .json(&format!("verify '{}' --time-scale 2", root().join("problems").display()));
    let problems = verified["problems"].as_array().unwrap();
    for problem in problems {
        assert!(
            problem["checks"].as_array().unwrap().iter().all(|check| check["status"] == "passed"),
            "{:#}",
            problem["checks"]
        );
        for solution in problem["solutions"].as_array().unwrap() {
            assert_eq!(
                solution["surprises"],
                serde_json::json!([]),
                "{} {}",
                problem["problem"],
                solution["solution"]
            );
        }
    }
    assert_eq!(problems.len(), Folder::new().json("list")["problems"].as_array().unwrap().len());
    assert_eq!(verified["ok"], true);
}

#[test]
fn shipped_problems_have_their_published_layers() {
    for id in
        ["eightcentre", "swapgame", "magicsquares", "eightpairs", "seven", "flipgame", "clocks"]
    {
        assert_eq!(
            Folder::new().json(&format!("analyze {id}"))["layers"],
            known_layers(id),
            "{id}"
        );
    }
}

#[test]
fn a_new_problem_verifies_at_once_and_overwrites_nothing() {
    let folder = new_problem();
    folder.run("verify").says(0, "1 of 1 problem verified");
    folder.run("new turn").says(2, "exists and is not empty");
    folder.run("new My-Problem").says(2, "a-z and 0-9");
    folder.run("new copy --from slide23").says(2, "did you mean `slide2x3`?");
    folder.run("new copy --from slide2x3").says(0, "Made copy");
    folder.run("solve copy --board 412503").says(0, "5 moves");
}

#[test]
fn each_kind_of_change_is_noticed() {
    let changes = [
        (
            "turn/samples/1.ans",
            "0\n1\n",
            "0\n2\n",
            "the solver disagrees with this answer in case 2",
        ),
        ("turn/statement.zh.md", "{{max-cases}}", "{{max-case}}", "did you mean `max-cases`?"),
        (
            "turn/problem.toml",
            "turn = \"clockwise\"",
            "turn = \"counterclockwise\"",
            "come out differently",
        ),
        ("turn/problem.toml", "seed = 1", "seed = 2", "come out differently"),
        ("turn/problem.toml", "256MiB", "2MiB", "expected AC, got MLE"),
        ("testdata/turn/03.in", "1\n", "1 \n", "differ from testdata/turn/manifest.json: 03.in"),
        ("turn/solutions/accepted/table.py", "-1))", "0))", "expected AC, got WA"),
        ("turn/solutions/accepted/table.py", "def main", "def", "expected AC, got CE"),
        (
            "turn/solutions/wrong_answer/forward_table.py",
            "(3, 0, 2, 4, 1, 5), (0, 4, 1, 3, 5, 2)",
            "(1, 4, 2, 0, 3, 5), (0, 2, 5, 3, 1, 4)",
            "passes every test",
        ),
        (
            "turn/problem.toml",
            "seed = 1",
            "seed = 1\n[expect.\"wrong_answer/forward_table.py\"]\nbulk = \"AC\"",
            "group bulk: expected AC, got WA",
        ),
    ];
    let folder = new_problem();
    folder.run("gen turn").says(0, "Wrote");
    folder.run("verify").says(0, "regenerate to the manifest's hashes");
    for (file, from, to, words) in changes {
        let before = folder.read(file);
        folder.edit(file, from, to);
        folder.run("verify").says(1, words);
        folder.write(file, before);
    }
    folder.run("gen turn --seed 9").says(0, "Wrote");
    folder.run("verify").says(0, "regenerate");
    folder.edit(
        "turn/problem.toml",
        "seed = 1",
        "seed = 1\n[expect.\"accepted/gone.py\"]\nbulk = \"AC\"",
    );
    folder.run("verify").says(2, "there is no solution");
}

#[test]
fn only_what_changed_is_run_again() {
    let folder = new_problem();
    let ran = |flags: &str| -> Vec<bool> {
        let solutions = folder.json(&format!("verify {flags}"))["problems"][0]["solutions"].clone();
        solutions
            .as_array()
            .unwrap()
            .iter()
            .map(|it| it["tests"].as_array().unwrap().iter().any(|test| test["recalled"].is_null()))
            .collect()
    };
    assert_eq!([ran(""), ran(""), ran("--fresh")], [[true, true], [false, false], [true, true]]);
    folder.edit("turn/solutions/accepted/table.py", "One search", "A search");
    assert_eq!(ran(""), [true, false]);
    folder.edit("turn/problem.toml", "\"2s\"", "\"3s\"");
    assert_eq!(ran(""), [true, true]);
    folder.run("verify").says(0, "a time limit of");
}

#[test]
fn a_baseline_shows_changed_verdicts_and_slow_downs() {
    let folder = Folder::new();
    let spinning = |millis| {
        format!(
            "#include <time.h>\n#include <stdio.h>\nint main() {{ while (clock() < {millis} * 1000); puts(getchar() == '1' ? \"0\" : \"1\"); }}"
        )
    };
    folder.one_test("[limits]\ntime = \"5s\"").write("p/solutions/accepted/a.c", spinning(0));
    folder.write("before.json", crate::support::utf16(&folder.run("verify --json").out));
    folder.run("verify --fresh --baseline before.json").says(0, "nothing is slower");
    folder
        .write("p/solutions/accepted/a.c", spinning(300))
        .run("verify --baseline before.json")
        .says(1, "accepted/a.c: slower");
    folder
        .write("p/solutions/accepted/a.c", "int main() {}")
        .run("verify --baseline before.json")
        .says(1, "changed from AC to WA");
    folder
        .write("other.json", "[]")
        .run("verify --baseline other.json")
        .says(2, "expected the output of");
}

#[test]
fn junit_is_well_formed_whatever_the_names() {
    let folder = Folder::new();
    folder
        .one_test("")
        .write("p/solutions/accepted/<a&\"\u{1}>.py", "print(']]>\\x1b')")
        .write("q/problem.toml", "oops");
    folder.run("verify --junit out.xml").says(2, "0 of 2 problems");
    let script = "import sys, xml.etree.ElementTree as E; r = E.parse(sys.argv[1]); print([c.get('name') for c in r.iterfind('.//testcase[failure]')], len(r.findall('.//error')))";
    let parsed = std::process::Command::new("python3")
        .args(["-c", script])
        .arg(folder.path("out.xml"))
        .output()
        .unwrap();
    assert_eq!(String::from_utf8_lossy(&parsed.stdout), "['accepted/<a&\"\\\\x01>.py'] 1\n");
}
