//! Planning the tests of one group: the drawn files and the hunted ones, as far as there is room.

use std::collections::HashSet;

use fewest_problem::{Group, Pick};
use fewest_task::OracleError;

use super::drawn::Files;
use super::filing::Hunted;
use super::hunted::{Hunter, Inheritance};
use super::record::Record;
use super::sketch::Sketch;
use crate::hunt::Hunt;
use crate::metered::Ticks;
use crate::oracle::RulesOracle;

/// The drawn files get one part in this many of a group's budget.
const DRAWN_SHARE: u64 = 4;
/// How the purpose of the test with the greatest answer begins.
const GREATEST: &str = "the greatest answer found";

pub(super) struct GroupPlan {
    /// The smallest come first, so that a student meets the small failure first.
    pub sketches: Vec<Sketch>,
    /// What they cannot promise, each as a sentence.
    pub caveats: Vec<String>,
    /// What planning them has taken.
    pub ticks: Ticks,
}

/// The part of a group's budget that is for hunting.
pub(super) fn hunting_ticks(budget: Ticks) -> Ticks {
    budget - budget / DRAWN_SHARE
}

pub(super) fn plan(
    oracle: &RulesOracle,
    hunt: &Hunt<'_>,
    group: &Group,
    budget: Ticks,
    inheritance: &mut Inheritance,
) -> Result<GroupPlan, OracleError> {
    let is_valid = &|input: &[u8]| oracle.passes_validator(input, Some(&group.name));
    let is_hunted = group.pick != Pick::Uniform;
    let (drawn, hunted) = rayon::join(
        || {
            Files::new(hunt, group, if is_hunted { budget / DRAWN_SHARE } else { budget })
                .run(is_valid)
        },
        || match is_hunted {
            true => Hunter { hunt, group, is_valid, mistakes: oracle.mistakes() }
                .run(hunting_ticks(budget), inheritance),
            false => Ok(Hunted::default()),
        },
    );
    let (mut drawn, hunted) = (drawn?, hunted?);
    drawn.record.rejected += hunted.rejected;

    let mut ranked = match hunted.deepest {
        Some(deepest) => leaders(deepest, &mut drawn.sketches),
        None => Vec::new(),
    };
    ranked.extend(hunted.essential);
    let (mut shapes, mut further) = (drawn.sketches.into_iter(), hunted.further.into_iter());
    while shapes.len() + further.len() > 0 {
        ranked.extend(shapes.next().into_iter().chain(further.next()));
    }
    let (chosen, unplaced_mistakes) = choose(ranked, group, hunt.picker.format.max_cases());
    if chosen.is_empty() {
        return Err(drawn.record.why_none(hunt.picker, group));
    }
    let mut caveats = drawn.caveats;
    caveats.extend(Record::caveats(&drawn.record, hunt.picker, group, &chosen, unplaced_mistakes));
    let mut sketches = chosen;
    sketches.sort_by_key(|sketch| sketch.bytes);
    Ok(GroupPlan { sketches, caveats, ticks: drawn.ticks + hunt.spent() })
}

/// The deepest file that was `hunted`, after the deepest that was `drawn` if drawing has been luckier.
fn leaders(hunted: Sketch, drawn: &mut Vec<Sketch>) -> Vec<Sketch> {
    let titled = |title: &str, sketch: Sketch| Sketch {
        purpose: format!("{title}{}", sketch.purpose),
        ..sketch
    };
    let deepest =
        (0..drawn.len()).rev().max_by_key(|&position| drawn[position].greatest_distance());
    match deepest {
        Some(position) if drawn[position].greatest_distance() > hunted.greatest_distance() => vec![
            titled(&format!("{GREATEST}: "), drawn.remove(position)),
            titled("a great answer", hunted),
        ],
        _ => vec![titled(GREATEST, hunted)],
    }
}

/// Takes the first of the `ranked` files that the group has room for, each once. It also gives the
/// number of mistakes that those which are left out were there for.
fn choose(ranked: Vec<Sketch>, group: &Group, cases_per_file: usize) -> (Vec<Sketch>, usize) {
    let mut different: Vec<Sketch> = Vec::new();
    let mut seen = HashSet::new();
    for sketch in ranked {
        if seen.insert(sketch.hash.clone()) {
            different.push(sketch);
        } else if sketch.mistakes > 0
            && let Some(twin) = different.iter_mut().find(|twin| twin.hash == sketch.hash)
        {
            twin.purpose += &format!("; {}", sketch.purpose);
            twin.mistakes += sketch.mistakes;
        }
    }
    let room = group.files.unwrap_or(different.len());
    // Where a file is one case, a stated share of cases with no solution is a share of the files.
    if let Some((share, _)) =
        group.unreachable.as_ref().filter(|_| cases_per_file == 1 && group.files.is_some())
    {
        let unsolvable = (share * room as f64).round() as usize;
        different = quotas_first(different, room - unsolvable, unsolvable);
    }
    let left_out = different.split_off(room.min(different.len()));
    (different, left_out.iter().map(|sketch| sketch.mistakes).sum())
}

/// Brings to the front the first so many files that are `solvable`, and so many that are `unsolvable`.
fn quotas_first(sketches: Vec<Sketch>, mut solvable: usize, mut unsolvable: usize) -> Vec<Sketch> {
    let (mut within, mut beyond) = (Vec::new(), Vec::new());
    for sketch in sketches {
        let quota = if sketch.is_unsolvable() { &mut unsolvable } else { &mut solvable };
        if *quota > 0 {
            *quota -= 1;
            within.push(sketch);
        } else {
            beyond.push(sketch);
        }
    }
    within.extend(beyond);
    within
}
