//! Planning the tests of one group: the drawn files and the hunted ones, as far as there is room.

use std::collections::HashSet;

use fewest_problem::{Group, Pick};
use fewest_task::OracleError;

use super::drawn::Files;
use super::hunted::{GREATEST, Hunted, Hunter, Inheritance};
use super::record::Record;
use super::sketch::Sketch;
use crate::hunt::Hunt;
use crate::metered::Ticks;
use crate::oracle::RulesOracle;

/// The drawn files get one part in this many of a group's budget.
const DRAWN_SHARE: u64 = 4;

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

    let mut ranked = hunted.essential;
    // Drawing may have been luckier than the hunt.
    let deepest_drawn = (0..drawn.sketches.len())
        .rev()
        .max_by_key(|&position| drawn.sketches[position].greatest_distance());
    if let Some(((champion, _), position)) = ranked.first_mut().zip(deepest_drawn)
        && champion.purpose.starts_with(GREATEST)
        && drawn.sketches[position].greatest_distance() > champion.greatest_distance()
    {
        champion.purpose = champion.purpose.replacen(GREATEST, "a great answer", 1);
        let mut luckier = drawn.sketches.remove(position);
        luckier.purpose = format!("{GREATEST}: {}", luckier.purpose);
        ranked.insert(0, (luckier, 0));
    }
    let (mut shapes, mut further) = (drawn.sketches.into_iter(), hunted.further.into_iter());
    while shapes.len() + further.len() > 0 {
        ranked.extend(shapes.next().into_iter().chain(further.next()).map(|sketch| (sketch, 0)));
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

/// Takes the first of the `ranked` files that the group has room for, each once. It also gives the
/// number of mistakes that those which are left out were there for.
fn choose(
    ranked: Vec<(Sketch, usize)>,
    group: &Group,
    cases_per_file: usize,
) -> (Vec<Sketch>, usize) {
    let mut different: Vec<(Sketch, usize)> = Vec::new();
    let mut seen = HashSet::new();
    for (sketch, mistakes) in ranked {
        if seen.insert(sketch.hash.clone()) {
            different.push((sketch, mistakes));
        } else if let Some((twin, twin_mistakes)) =
            different.iter_mut().find(|(twin, _)| twin.hash == sketch.hash && mistakes > 0)
        {
            twin.purpose += &format!("; {}", sketch.purpose);
            *twin_mistakes += mistakes;
        }
    }
    let room = group.files.unwrap_or(different.len());
    // Where a file is one case, a stated share of cases with no solution is a share of the files.
    if let Some((share, _)) =
        group.unreachable.as_ref().filter(|_| cases_per_file == 1 && group.files.is_some())
    {
        let unsolvable = (share * room as f64).round() as usize;
        let mut left = [room - unsolvable, unsolvable];
        different.sort_by_cached_key(|(sketch, _)| {
            let left = &mut left[usize::from(sketch.is_unsolvable())];
            std::mem::replace(left, left.saturating_sub(1)) == 0
        });
    }
    let left_out = different.split_off(room.min(different.len()));
    (
        different.into_iter().map(|(sketch, _)| sketch).collect(),
        left_out.iter().map(|(_, mistakes)| mistakes).sum(),
    )
}
