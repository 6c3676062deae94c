//! A coach's round: LemonLime's and the NOI's rules, messy folders, and what the pages say.

use serde_json::{Value, json};

use crate::support::browser::{Probe, assert_in_browser};
use crate::support::folder::{Folder, QUICK_CPP, SHELL_LANGUAGE};
use crate::support::judged::{items, text};
use crate::support::output::Output;

const MOCK_ROUND: &str = "contest round.cdf source --time-scale 2";

/// Each entrant's name and scores, in the order of the names, with 0 for a missing score.
fn score_lines(report: &Value) -> Vec<String> {
    let mut lines = Vec::new();
    for entrant in items(&report["entrants"]) {
        let mut line = text(&entrant["name"]).to_owned();
        for problem in entrant["problems"].as_object().unwrap().values() {
            line += &format!(",{}", problem["score"].as_f64().unwrap_or(0.0));
        }
        lines.push(line);
    }
    lines.sort();
    lines
}

/// `scores.csv` has what LemonLime's own judge gave each case, with the compilers that its wizard
/// sets up. Four problems differ in their files, limits, subtasks, comparisons and checker.
#[test]
fn a_messy_round_gets_lemonlimes_scores_and_leniency_recovers_the_rest() {
    let folder = Folder::with_case("mock-round");
    let strict = folder.json(MOCK_ROUND);
    assert_eq!(score_lines(&strict), folder.read("scores.csv").lines().collect::<Vec<_>>());
    assert_eq!(strict["title"], "十二月模拟赛");
    let attention: Vec<_> = items(&strict["attention"]).iter().map(text).collect();
    for line in [
        "sum: up to 16 entrants give the same wrong answer on test sum/sum4; check the answer",
        "选手14: line: missing (did you mean T4/main.cpp? --lenient judges it)",
        "选手08: sum: it wrote sum.ans in place of sum.out",
    ] {
        assert!(attention.contains(&line), "{line} is not in {attention:#?}");
    }
    assert!(!strict.to_string().contains(".exe"));
    assert_eq!(
        strict["pass_rates"][1]["tests"][1],
        json!({"name": "mean/mean2", "tried": 21, "passed": 14})
    );
    assert_eq!(
        strict["identical"][0],
        json!({"problem": "sum", "entrants": ["选手01", "选手16", "选手21"]})
    );

    let capped = folder.read("results/entrants/选手03.html");
    assert!(capped.contains("earns no greater share than group 1"));

    // On Windows, where most rounds are made, this is the same name.
    std::fs::rename(folder.path("data/mean/mean1.in"), folder.path("data/mean/MEAN1.IN")).unwrap();
    let lenient = folder.run(&format!("{MOCK_ROUND} --lenient --hide-tests --locale zh"));
    lenient.assert_success("选手12: sum: – → 80");
    let recovered = score_lines(&folder.json(&format!("{MOCK_ROUND} --lenient")));
    assert_eq!(recovered[17], "选手18,80,100,100,100");
    assert_eq!(recovered[22], "选手23,80,100,100,100");
    assert!(folder.read("results/scoreboard.html").contains("选手12: sum: – → 80"));
}

/// The problem `echo` of two tests, whose answers are secret words.
fn echo_round() -> Folder {
    let folder = Folder::new();
    folder.write("settings.toml", SHELL_LANGUAGE);
    for (number, word) in [(1, "aardvark"), (2, "zebra")] {
        folder.write(format!("data/echo/{number}.in"), format!("{word}\n"));
        folder.write(format!("data/echo/{number}.out"), format!("{word}\n"));
    }
    folder
}

#[test]
fn a_round_whose_entrants_use_files_says_so_and_takes_them_when_told() {
    let folder = echo_round();
    folder.write("source/ada/echo.sh", "cat echo.in > echo.out");
    folder.write("source/bob/echo.sh", "cat echo.in > Echo.out");
    folder
        .run("contest data source")
        .assert_success("1 submission used files such as echo.in and echo.out");
    for flags in ["--io", "--io NAME", "--rules noi"] {
        let report = folder.json(&format!("contest data source {flags}"));
        assert_eq!(score_lines(&report), ["ada,100", "bob,0"], "{flags}");
        assert_eq!(
            report["attention"],
            json!(["bob: echo: it wrote Echo.out in place of echo.out"])
        );
    }
    let hints = &folder.result_of("data/echo source/ada/echo.sh")["hints"];
    assert_eq!(*hints, json!(["if the contest uses echo.in and echo.out, judge with --io echo"]));
    folder.result_of("data/echo source/ada/echo.sh --io echo").assert_accepted();
}

#[test]
fn what_a_real_contest_would_punish_is_listed_and_a_doubtful_guess_comes_first() {
    let folder = echo_round();
    let right = "cat echo.in > echo.out";
    folder.write("source/ada/T1.sh", right);
    folder.write("source/bob/Echo .sh", right);
    folder.write("source/cat/echo.c", "int main() {}");
    folder.write("source/dan/echo_gen.sh", "echo 5 > echo.in");
    folder.write("source/dan/T1.sh", right);
    folder.write("source/dan.zip", "");
    assert_eq!(
        folder.json("contest data source --rules noi --lenient")["attention"],
        json!([
            "bob: echo: `Echo .sh` was judged, but a real contest needs the exact name",
            "cat: echo: no points; it never opens echo.in, which holds the input",
            "dan: echo: --lenient judged echo_gen.sh, and passed over T1.sh",
            "ada: echo: --lenient judged T1.sh",
            "dan.zip: stray, in nobody's folder",
        ])
    );
    folder.run("contest data source/dan.zip").assert_code(2).assert_stderr_has("unpack it");
}

#[test]
fn an_entrants_page_has_every_failure_unless_the_tests_are_hidden() {
    let folder = echo_round();
    folder.write("source/ada/echo.sh", "cat >&2; echo '<wrong>'");
    let page_after = |flags: &str| {
        folder.run(&format!("contest data source {flags}")).assert_code(0);
        folder.read("results/entrants/ada.html")
    };
    let open = page_after("--locale zh");
    for part in
        ["aardvark", "zebra", "第 1 行：你输出了", "1 / 1", "echo &#39;&#60;wrong&#62;&#39;"]
    {
        assert!(open.contains(part), "the page lacks {part}");
    }
    folder.write("source/bob/echo.sh", "read word; echo 1 > $word.out");
    let hidden = page_after("--hide-tests") + &folder.read("results/entrants/bob.html");
    assert!(
        hidden.contains("Test 2:") && !hidden.contains("aardvark") && !hidden.contains("zebra")
    );
}

#[test]
fn the_environment_picks_the_language_of_text_but_never_of_json() {
    let folder = echo_round();
    folder.write("a.sh", "exit 3");
    let run = |flags: &str| {
        let mut command = folder.command(&format!("judge data/echo a.sh {flags}"));
        command.env_remove("LC_ALL").env_remove("LC_MESSAGES").env("LANG", "zh_CN.UTF-8");
        Output::of(command, "")
    };
    run("").assert_rejection("程序的退出码为 3");
    run("--locale en").assert_rejection("exited with code 3");
    assert_eq!(run("--json").json()["results"][0]["tests"][0]["message"], "exited with code 3");
}

#[test]
fn the_nois_rules_change_the_standard_the_macro_the_comparison_and_static_memory() {
    let folder = Folder::new();
    folder.write(
        "settings.toml",
        QUICK_CPP.replace("\"-O0\"", "\"-O0\", \"-DONLINE_JUDGE\"").replace("14", "17"),
    );
    folder.write("two/1.in", "0\n");
    folder.write("two/1.ans", "1\n2\n");
    let source = r#"#include <stdio.h>
        char unused[100 << 20];
        int main() {
        #ifndef ONLINE_JUDGE
            freopen("two.out", "w", stdout);
        #endif
            puts(__cplusplus == 201402 ? "1 \n2" : "1 2");
        }"#;
    folder.write("source/ada/two.cpp", source);
    let judged = |flags: &str| folder.result_of(&format!("two source/ada/two.cpp {flags}"));

    let usual = judged("--memory-limit 64MiB");
    usual.assert_accepted();
    assert_eq!(usual["language"], "C++17");
    let noi = judged("--rules noi");
    noi.assert_accepted();
    assert_eq!(noi["language"], "C++14");
    judged("--rules noi --memory-limit 64MiB")
        .assert_fails("MLE", "its static arrays take 100 MiB");
    judged("--rules noi --lang cpp17").assert_fails("WA", "this problem compares whole lines");
    let score =
        |flags: &str| score_lines(&folder.json(&format!("contest two source --rules noi {flags}")));
    assert_eq!([score(""), score("--lang cpp17")], [["ada,100"], ["ada,0"]]);
}

#[test]
fn on_a_phone_every_score_and_every_failure_is_in_view() {
    let folder = Folder::new();
    folder.write("settings.toml", SHELL_LANGUAGE);
    for problem in 0..9 {
        let tests = if problem == 0 { 120 } else { 1 };
        for test in 1..=tests {
            folder.write(format!("data/problem{problem}/{test}.in"), "1\n");
            folder.write(
                format!("data/problem{problem}/{test}.out"),
                if test == 120 { "2" } else { "1" },
            );
        }
        folder.write(format!("source/ada/problem{problem}.sh"), "echo 1");
    }
    folder.run("contest data source").assert_code(0);
    // A frame is 300 pixels wide.
    let in_view = |selector: &str| {
        format!(
            "return [...document.querySelectorAll('{selector}')].map(item => item.getBoundingClientRect())
                .filter(box => box.width > 0 && box.right <= innerWidth).length"
        )
    };
    assert_in_browser(
        &folder,
        &[
            Probe::new("results/scoreboard.html", &in_view("td.score"), json!(9)),
            Probe::new("results/entrants/ada.html", &in_view(".mark.WA, .times .WA"), json!(2)),
        ],
    );
}
