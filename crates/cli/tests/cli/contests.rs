//! `contest` on one machine.

use std::process::Stdio;

use crate::pages::{MARKUP, keeps_markup_as_text};
use crate::support::{Folder, root, signal, wait_until};

pub const COMMAND: &str = "contest problems class --out";

/// Two problems, and entrants whose sources all differ. Each job first sleeps for `pause`.
pub fn class(entrants: usize, pause: &str) -> Folder {
    let folder = Folder::new();
    folder.write("settings.toml", "[language.shell]\nextensions = [\"sh\"]\ntools = [\"sh\"]\nrun = [\"{tool}\", \"{dir}/{entry}\"]");
    folder.write("problems/swap/problem.toml", "format = 1\ntitle = \"Swap\"\n[limits]\ntime = \"20s\"\n[puzzle]\ngoal = \"1 2\"\nmoves = [{ swap = \"orthogonal\" }]");
    for number in 1..=3 {
        folder
            .write(&format!("problems/echo/{number}.in"), format!("{number}\n"))
            .write(&format!("problems/echo/{number}.out"), format!("{number}\n"));
    }
    for entrant in 0..entrants {
        let swap = ["echo $((a - 1))", "echo 1", "exit 3"][entrant % 3];
        folder.write(
            &format!("class/e{entrant}/swap.sh"),
            format!("# {entrant}\n{pause}\nread a b; {swap}"),
        );
        folder.write(
            &format!("class/e{entrant}/echo/echo.sh"),
            format!("# {entrant}\nread a; echo $((a % {}))", entrant % 4 + 1),
        );
    }
    folder
}

pub fn journalled(folder: &Folder, out: &str) -> usize {
    std::fs::read(folder.path(out).join("journal.jsonl"))
        .map_or(0, |it| it.iter().filter(|&&byte| byte == b'\n').count().saturating_sub(1))
}

#[test]
fn killed_or_cut_runs_give_the_scoreboard_of_an_unbroken_one() {
    let folder = class(200, "");
    folder.run(&format!("{COMMAND} whole")).says(0, "400 submissions judged");
    let boards =
        |out: &str| ["csv", "html"].map(|end| folder.read(&format!("{out}/scoreboard.{end}")));
    let mut stream = fewest_generate::Stream::new(8, "kills", 0);
    while journalled(&folder, "broken") < 400 {
        let mut child =
            folder.command(&format!("{COMMAND} broken")).stdout(Stdio::null()).spawn().unwrap();
        let until = (journalled(&folder, "broken") + stream.index(90)).min(400);
        wait_until(|| journalled(&folder, "broken") >= until);
        signal(&child, libc::SIGKILL);
        child.wait().unwrap();
    }
    folder.run(&format!("{COMMAND} broken")).says(0, "0 submissions judged");
    assert_eq!((boards("broken"), journalled(&folder, "broken")), (boards("whole"), 400));

    let journal = folder.read("broken/journal.jsonl");
    for (damaged, judged) in [
        (journal[..journal.len() - 40].to_owned(), 1),
        (journal.replacen("\"WA\"", "\"AC\"", 1), 1),
        (journal[..9].to_owned(), 400),
    ] {
        assert_eq!(
            folder.write("broken/journal.jsonl", damaged).json(&format!("{COMMAND} broken"))["judged"],
            judged
        );
        assert_eq!(boards("broken"), boards("whole"));
    }
}

#[test]
fn only_what_a_change_affects_is_judged_again() {
    let folder = class(4, "");
    let judged = || {
        let found = folder.json(&format!("{COMMAND} out"));
        [&found["judged"], &found["tests_run"]].map(|it| it.as_u64().unwrap())
    };
    assert_eq!([judged(), judged()], [[8, 20], [0, 0]]);
    folder.write("class/e1/swap.sh", "read a b; echo $((a - 1))");
    assert_eq!(judged(), [1, 2]);
    folder.write("problems/echo/2.in", "0\n").write("problems/echo/2.out", "0\n");
    assert_eq!(judged(), [4, 4]);
    folder.edit("problems/swap/problem.toml", "20s", "21s");
    assert_eq!(judged(), [4, 8]);
    folder.edit("problems/swap/problem.toml", "Swap", "Renamed");
    assert_eq!(judged(), [0, 0]);
    assert_eq!(
        folder.read("out/scoreboard.csv"),
        "\u{feff}rank,name,total,echo,swap,notes\r\n1,e3,200,100,100,\r\n2,e1,166.67,66.67,100,\r\n3,e0,133.33,33.33,100,\r\n4,e2,66.67,66.67,0,\r\n"
    );
}

#[test]
fn odd_submissions_are_listed_and_names_stay_text() {
    let (folder, right) = (class(0, ""), "read a b; echo $((a - 1))");
    folder
        .write("class/张三/SWAP/Swap.SH", right)
        .write("class/张三/echo.txt", "")
        .write("class/readme.txt", "");
    folder
        .write("class/=1+1/swap.sh", right)
        .write("class/=1+1/swap/swap.sh", "echo 0")
        .write("class/=1+1/echo.c", "oops");
    folder.write(&format!("class/{MARKUP}/swap.sh"), "echo '<b>'");
    std::os::unix::fs::symlink(
        "../张三/SWAP/Swap.SH",
        folder.path(&format!("class/{MARKUP}/echo.sh")),
    )
    .unwrap();
    folder
        .run(&format!("{COMMAND} out"))
        .says(0, "readme.txt: stray")
        .says(0, "张三: echo: missing");
    insta::assert_snapshot!(folder.read("out/scoreboard.csv").replace(['\r', '\u{feff}'], ""), @"
    rank,name,total,echo,swap,notes
    1,张三,100,,100,echo: missing; stray: echo.txt
    2,<img src=x onerror=document.title=1>&amp;,0,,0,echo: missing; stray: echo.sh
    2,'=1+1,0,0,,swap: doubled (swap.sh and swap/swap.sh differ; remove all but one)
    ");
    let pages = folder.list("out/entrants");
    assert!(
        keeps_markup_as_text(&folder, "out/scoreboard.html")
            && keeps_markup_as_text(&folder, &format!("out/entrants/{}", pages[1])),
        "{pages:?}"
    );
    assert!(folder.read(&format!("out/entrants/{}", pages[1])).contains("class=\"board\""));
}

#[test]
fn a_judges_fault_is_no_score_and_is_tried_again_and_others_files_are_kept() {
    let folder = class(1, "");
    let settings = folder.read("settings.toml");
    folder
        .write("settings.toml", settings.replace("[\"sh\"]\nrun", "[\"gone\"]\nrun"))
        .run(&format!("{COMMAND} out"))
        .says(3, "swap: JE");
    assert!(folder.read("out/scoreboard.csv").contains("1,e0,0,,,"));
    folder.run(&format!("{COMMAND} out")).says(3, "2 submissions judged");
    folder
        .write("settings.toml", settings)
        .run(&format!("{COMMAND} out"))
        .says(0, "2 submissions judged");
    folder
        .write("out/scoreboard.csv", "edited")
        .run(&format!("{COMMAND} out"))
        .says(2, "fewest did not write it");
    folder
        .write("other/journal.jsonl", "mine")
        .run(&format!("{COMMAND} other"))
        .says(2, "not a journal");
    assert_eq!(
        [folder.read("out/scoreboard.csv"), folder.read("other/journal.jsonl")],
        ["edited", "mine"]
    );
}

/// `stored/` holds a contest as format 1 left it. Nothing there may ever be changed.
#[test]
fn a_journal_of_format_1_needs_nothing_judged_again() {
    let (folder, stored) = (Folder::new(), root().join("crates/cli/tests/stored"));
    for file in fewest_files::files_under(&stored, 4).unwrap() {
        let name = file.strip_prefix(&stored).unwrap().to_str().unwrap();
        folder.write(name, std::fs::read(&file).unwrap());
    }
    assert_eq!(folder.json(&format!("{COMMAND} out"))["judged"], 0);
    assert_eq!(
        folder.read("out/scoreboard.csv"),
        "\u{feff}rank,name,total,echo,ring,notes\r\n1,first,200,100,100,\r\n2,second,50,0,50,\r\n"
    );
    assert!(folder.read("out/entrants/second.html").contains("class=\"board\""));

    folder.edit("settings.toml", "\"-B\"", "\"-BO\"");
    assert_eq!(folder.json(&format!("{COMMAND} out"))["judged"], 3);
}
