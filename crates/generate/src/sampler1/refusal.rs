//! The errors for a group whose files cannot be drawn. Each points at the group's name.

use fewest_problem::{Fault, Problem};

use crate::error::GenerateError;
use crate::sampler1::plan::GroupPlan;
use crate::sampler1::stratum::Stratum;
use crate::sampler2::NEWEST;

/// No case of `stratum` was found.
pub(super) fn no_case(problem: &Problem, plan: &GroupPlan, stratum: Stratum) -> GenerateError {
    match stratum {
        Stratum::Depth(depth) => {
            let message = format!("found no case at distance {depth}");
            let other_way = if problem.sampler < NEWEST {
                "add `sampler = 2` to [tests], which looks harder"
            } else {
                "give such cases in `boards`, in a group with as many `cases`"
            };
            let help = format!("it may not exist; lower `depth` or `max-distance`, or {other_way}");
            refuse(problem, plan, &message, &help)
        }
        Stratum::Unsolvable => {
            let help = "set `unreachable = 0` in the group";
            refuse(problem, plan, "found no unsolvable case", help)
        }
    }
}

/// Every draw of file `index` repeats an earlier file.
pub(super) fn no_new_file(problem: &Problem, plan: &GroupPlan, index: usize) -> GenerateError {
    let help = if plan.may_have_fewer_files() {
        "the other groups take every case; give them fewer `files`"
    } else {
        "the puzzle has too few different cases; lower `files`, or widen `depth`"
    };
    refuse(problem, plan, &repeats_earlier(index), help)
}

/// File `index` is a handwritten case that an earlier file already is.
pub(super) fn written_twice(problem: &Problem, plan: &GroupPlan, index: usize) -> GenerateError {
    let help = "its case is listed in `boards` twice; list it once";
    refuse(problem, plan, &repeats_earlier(index), help)
}

fn repeats_earlier(index: usize) -> String {
    format!("file {} of this group would be the same as an earlier one", index + 1)
}

fn refuse(problem: &Problem, plan: &GroupPlan, message: &str, help: &str) -> GenerateError {
    problem.source.locate(Fault::new(plan.group.span.clone(), message).help(help)).into()
}
