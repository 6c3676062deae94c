//! A class of entrants with two problems, for `contest` to judge.

use crate::support::folder::{Folder, SHELL_LANGUAGE};
use crate::support::puzzles::{SWAP, definition};

/// The command that judges the class. The folder for its results comes next.
pub const CONTEST: &str = "contest problems class --out";

/// A right solution of the problem `swap`.
pub const RIGHT_SWAP: &str = "read first second; echo $((first - 1))";

/// The problems `swap` and `echo`, and the entrants `e0`, `e1` and so on, who hand in both. Their
/// scores vary, and no two sources are the same, so that each is a job of its own.
pub fn class(entrants: usize) -> Folder {
    class_with_prelude(entrants, "")
}

/// Like [`class`], but each solution of `swap` first runs the shell command `prelude`.
pub fn class_with_prelude(entrants: usize, prelude: &str) -> Folder {
    let folder = Folder::with_own_cache();
    folder.write("settings.toml", SHELL_LANGUAGE);
    let swap_problem = definition(&format!("{SWAP}[limits]\ntime = \"20s\""));
    folder.write("problems/swap/problem.toml", swap_problem);
    for number in 1..=3 {
        folder.write(format!("problems/echo/{number}.in"), format!("{number}\n"));
        folder.write(format!("problems/echo/{number}.out"), format!("{number}\n"));
    }
    for entrant in 0..entrants {
        let swap = [RIGHT_SWAP, "echo 1", "exit 3"][entrant % 3];
        let modulus = entrant % 4 + 1;
        let echo = format!("read number; echo $((number % {modulus}))");
        folder
            .write(format!("class/e{entrant}/swap.sh"), format!("# {entrant}\n{prelude}\n{swap}"));
        folder.write(format!("class/e{entrant}/echo/echo.sh"), format!("# {entrant}\n{echo}"));
    }
    folder
}

/// How many whole records the journal in the folder `out` holds, after its header line.
pub fn count_records(folder: &Folder, out: &str) -> usize {
    let journal = std::fs::read(folder.path(out).join("journal.jsonl")).unwrap_or_default();
    let lines = journal.iter().filter(|&&byte| byte == b'\n').count();
    lines.saturating_sub(1)
}
