//! `contest` on one machine.

use std::process::Stdio;

use fewest_generate::Stream;

use crate::support::browser::{MARKUP, Probe, assert_in_browser};
use crate::support::class::{CONTEST, RIGHT_SWAP, class, count_records};
use crate::support::folder::{Folder, SHELL_LANGUAGE};
use crate::support::process::{Running, wait_until};

/// The scoreboard in the folder `out`, in both of its forms.
fn scoreboards(folder: &Folder, out: &str) -> [String; 2] {
    ["csv", "html"].map(|extension| folder.read(&format!("{out}/scoreboard.{extension}")))
}

/// Judges the class into `broken`, and kills the judge at random moments until all is done.
fn judge_with_kills(folder: &Folder, jobs: usize) {
    let mut stream = Stream::new(8, "kills", 0);
    while count_records(folder, "broken") < jobs {
        let mut command = folder.command(&format!("{CONTEST} broken"));
        let judge = Running::start(command.stdout(Stdio::null()).stderr(Stdio::null()));
        let further_records = stream.index(jobs / 4);
        let kill_at = (count_records(folder, "broken") + further_records).min(jobs);
        wait_until(|| count_records(folder, "broken") >= kill_at);
        judge.end_with(libc::SIGKILL);
    }
}

fn assert_kills_and_damage_change_nothing(entrants: usize) {
    let folder = class(entrants);
    let jobs = 2 * entrants;
    folder.run(&format!("{CONTEST} whole")).assert_success(&format!("{jobs} submissions judged"));

    judge_with_kills(&folder, jobs);
    folder.run(&format!("{CONTEST} broken")).assert_success("0 submissions judged");
    assert_eq!(count_records(&folder, "broken"), jobs);
    assert_eq!(scoreboards(&folder, "broken"), scoreboards(&folder, "whole"));

    let journal = folder.read("broken/journal.jsonl");
    let cut_in_last_record = &journal[..journal.len() - 40];
    let forged = &journal.replacen("\"WA\"", "\"AC\"", 1);
    let cut_in_header = &journal[..9];
    for (damaged, judged_again) in [(cut_in_last_record, 1), (forged, 1), (cut_in_header, jobs)] {
        folder.write("broken/journal.jsonl", damaged);
        assert_eq!(folder.json(&format!("{CONTEST} broken"))["judged"], judged_again);
        assert_eq!(scoreboards(&folder, "broken"), scoreboards(&folder, "whole"));
    }
}

#[test]
fn killed_or_cut_runs_give_the_scoreboard_of_an_unbroken_one() {
    assert_kills_and_damage_change_nothing(24);
}

#[test]
#[ignore = "slow; scripts/test -- --ignored runs it"]
fn killed_or_cut_runs_give_the_same_scoreboard_at_full_size() {
    assert_kills_and_damage_change_nothing(200);
}

/// Runs the contest, and asserts how many submissions it judged, and on how many tests in all.
#[track_caller]
fn assert_judges(folder: &Folder, submissions: u64, tests: u64) {
    let tally = folder.json(&format!("{CONTEST} out"));
    assert_eq!(tally["judged"], submissions);
    assert_eq!(tally["tests_run"], tests);
}

#[test]
fn only_what_a_change_affects_is_judged_again() {
    let folder = class(4);
    assert_judges(&folder, 8, 20);
    assert_judges(&folder, 0, 0);

    folder.write("class/e1/swap.sh", RIGHT_SWAP);
    assert_judges(&folder, 1, 2);

    folder.write("problems/echo/2.in", "0\n");
    folder.write("problems/echo/2.out", "0\n");
    assert_judges(&folder, 4, 4);

    folder.edit("problems/swap/problem.toml", "20s", "21s");
    assert_judges(&folder, 4, 8);

    folder.edit("problems/swap/problem.toml", "\"T\"", "\"Renamed\"");
    assert_judges(&folder, 0, 0);
    assert_eq!(
        folder.read("out/scoreboard.csv"),
        "\u{feff}rank,name,total,echo,swap,notes\r\n\
         1,e3,200,100,100,\r\n\
         2,e1,166.67,66.67,100,\r\n\
         3,e0,133.33,33.33,100,\r\n\
         4,e2,66.67,66.67,0,\r\n"
    );
}

#[test]
fn odd_submissions_are_listed_and_names_stay_text() {
    let folder = class(0);
    folder.write("class/张三/SWAP/Swap.SH", RIGHT_SWAP);
    folder.write("class/张三/echo.txt", "");
    folder.write("class/readme.txt", "");
    folder.write("class/=1+1/swap.sh", RIGHT_SWAP);
    folder.write("class/=1+1/swap/swap.sh", "echo 0");
    folder.write("class/=1+1/echo.c", "oops");
    folder.write(format!("class/{MARKUP}/swap.sh"), "echo '<b>'");
    let link = folder.path(format!("class/{MARKUP}/echo.sh"));
    std::os::unix::fs::symlink("../张三/SWAP/Swap.SH", link).unwrap();

    let output = folder.run(&format!("{CONTEST} out"));
    output.assert_success("readme.txt: stray").assert_stdout_has("张三: stray: echo.txt");
    insta::assert_snapshot!(folder.read("out/scoreboard.csv").replace(['\r', '\u{feff}'], ""), @"
    rank,name,total,echo,swap,notes
    1,张三,100,,100,echo: missing; stray: echo.txt
    2,<img src=x onerror=document.title=1>&amp;,0,,0,echo: missing; stray: echo.sh
    2,'=1+1,0,0,,swap: doubled (swap.sh and swap/swap.sh differ; remove all but one)
    ");

    let page_of_markup = "out/entrants/_img_src_x_onerror_document_title_1__amp_.html";
    assert!(folder.read(page_of_markup).contains("class=\"board\""));
    let probes = ["out/scoreboard.html", page_of_markup].map(Probe::markup_stays_text);
    assert_in_browser(&folder, &probes);
}

#[test]
fn a_judges_fault_is_no_score_and_is_tried_again() {
    let folder = class(1);
    let contest = format!("{CONTEST} out");
    folder.edit("settings.toml", "tools = [\"sh\"]", "tools = [\"gone\"]");
    folder.run(&contest).assert_code(3).assert_stdout_has("swap: JE");
    assert!(folder.read("out/scoreboard.csv").contains("\n1,e0,0,,,"));
    folder.run(&contest).assert_code(3).assert_stdout_has("2 submissions judged");

    folder.write("settings.toml", SHELL_LANGUAGE);
    folder.run(&contest).assert_success("2 submissions judged");
}

#[test]
fn files_that_fewest_did_not_write_are_kept() {
    let folder = class(1);
    folder.run(&format!("{CONTEST} out")).assert_code(0);
    folder.write("out/scoreboard.csv", "edited");
    folder.run(&format!("{CONTEST} out")).assert_user_error("fewest did not write it");
    assert_eq!(folder.read("out/scoreboard.csv"), "edited");

    folder.write("other/journal.jsonl", "mine");
    folder.run(&format!("{CONTEST} other")).assert_user_error("not a journal");
    assert_eq!(folder.read("other/journal.jsonl"), "mine");
}
