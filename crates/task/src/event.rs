//! News of work in progress.

use std::fmt;

use fewest_files::{excerpt, grouped, on_one_line};

use crate::escape::escaped_name;
use crate::verdict::Verdict;

/// How much of a path is shown: all of any that the system allows.
const PATH_CHARACTERS: usize = 4096;
/// How much of other text fits in a line of progress.
const LINE_CHARACTERS: usize = 60;

/// Something that long work is doing or has found. It displays as one line that is safe to show.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event<'a> {
    /// A source is being built, or looked up in the cache.
    Building {
        /// The source's name.
        source: &'a str,
    },
    /// The first sandbox is open.
    Protected {
        /// The names of the protections that hold.
        in_force: &'a [&'static str],
        /// The names of those that were asked for, and that the machine refuses.
        refused: &'a [&'static str],
        /// Whether programs are kept from the user's files, processes and network.
        contains_programs: bool,
    },
    /// One test of a solution has its verdict.
    Judged {
        /// The solution's name.
        solution: &'a str,
        /// The test's verdict.
        verdict: Verdict,
        /// The solution's tests that have a verdict so far.
        done: usize,
        /// Its tests in all.
        total: usize,
    },
    /// A problem's tests are not in the cache, and are being made.
    MakingTests {
        /// The problem's id.
        problem: &'a str,
    },
    /// A setter's generator is being run.
    RunningGenerator {
        /// The group that the file is for.
        group: &'a str,
        /// The file's number in that group, from 1.
        file: usize,
    },
    /// Hard cases are being searched for.
    Hunting {
        /// The group that they are for. It is empty if they are for the whole problem.
        group: &'a str,
        /// What is wanted, such as `the greatest answer`.
        quarry: &'a str,
        /// The work that has been done.
        done: u64,
        /// The most that there may be.
        total: u64,
    },
    /// A generated test is being written.
    WritingTest {
        /// The test's name.
        name: &'a str,
    },
    /// A complete search has finished another layer.
    Searching {
        /// The distance of that layer.
        depth: u32,
        /// The states found so far.
        found: u64,
        /// The states that there are, if that is known.
        expected: Option<u64>,
    },
    /// Pattern databases are being built.
    BuildingPatterns,
    /// The cases of an input are being searched one by one.
    Solving {
        /// The cases that are answered.
        done: usize,
        /// The cases in all.
        total: usize,
    },
    /// A hard case is still being searched.
    Proving {
        /// It has been proved to need this many moves or more.
        at_least: u32,
        /// The other cases that are answered.
        done: usize,
        /// The cases in all.
        total: usize,
    },
    /// An audit is trying a mistake.
    TryingMistake {
        /// The mistake's name.
        name: &'a str,
    },
    /// A stress test is choosing which cases to try first.
    OrderingCases,
    /// A stress test has finished another run.
    CasesTried {
        /// The cases that the solution has been given so far.
        count: u64,
    },
    /// A stress test has found a failure, and is looking for a smaller one.
    Shrinking {
        /// What went wrong.
        failure: &'a str,
    },
    /// A contest has results for more submissions.
    SubmissionsJudged {
        /// The submissions that this run has finished.
        done: usize,
        /// The submissions that it has to judge.
        total: usize,
    },
    /// A step that the library's caller announced in its own words.
    Step(&'a str),
    /// Something that the user should know, though the work goes on.
    Warning(&'a str),
}

impl fmt::Display for Event<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Building { source } => {
                write!(out, "building {}", excerpt(source, PATH_CHARACTERS))
            }
            Self::Protected { in_force, .. } => write!(out, "protected by {}", in_force.join(", ")),
            Self::Judged { solution, verdict, done, total } => {
                let solution = excerpt(solution, PATH_CHARACTERS);
                write!(out, "{solution}: test {done} of {total}, {verdict}")
            }
            Self::MakingTests { problem } => {
                write!(out, "making the tests of {}", excerpt(problem, LINE_CHARACTERS))
            }
            Self::RunningGenerator { group, file } => {
                write!(out, "making file {file} of group {}", escaped_name(group))
            }
            Self::Hunting { group: "", quarry, .. } => write!(out, "hunting for {quarry}"),
            Self::Hunting { group, quarry, .. } => {
                write!(out, "group {}: hunting for {quarry}", escaped_name(group))
            }
            Self::WritingTest { name } => write!(out, "writing test {}", escaped_name(name)),
            Self::Searching { depth, found, .. } => {
                write!(out, "searching: {} boards within {depth} moves", grouped(found))
            }
            Self::BuildingPatterns => out.write_str("building pattern databases"),
            Self::Solving { done, total } => write!(out, "solving: case {done} of {total}"),
            Self::Proving { at_least, total: 1, .. } => {
                write!(out, "solving: the case needs at least {at_least} moves")
            }
            Self::Proving { at_least, done, total } => {
                write!(
                    out,
                    "solving: {done} of {total} cases done; one needs at least {at_least} moves"
                )
            }
            Self::TryingMistake { name } => write!(out, "trying: {}", escaped_name(name)),
            Self::OrderingCases => out.write_str("putting the cases in order"),
            Self::CasesTried { count } => write!(out, "{count} cases tried"),
            Self::Shrinking { failure } => {
                write!(out, "shrinking: {}", excerpt(failure, LINE_CHARACTERS))
            }
            Self::SubmissionsJudged { done, total } => {
                write!(out, "{done} of {total} submissions judged")
            }
            Self::Step(text) | Self::Warning(text) => out.write_str(&on_one_line(text)),
        }
    }
}
