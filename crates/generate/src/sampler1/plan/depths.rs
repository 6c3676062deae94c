//! Which strata a group draws from, and in which order they take turns.

use std::ops::RangeInclusive;

use fewest_problem::{Fault, Group, Pick};

use crate::sampler1::population::Population;
use crate::sampler1::quota::extremes_first;
use crate::sampler1::stratum::Stratum;
use crate::sampler1::thresholds::MAX_WALK;
use crate::sampler2::NEWEST;
use crate::sampler2::cosets::size_if_summed;

/// A limit on the distance in an answer.
struct Bound {
    distance: u32,
    /// Where the limit comes from, in words for a message.
    source: &'static str,
}

/// The strata of `group` that are answered with a distance.
pub(super) fn answered_strata(
    population: &Population,
    group: &Group,
) -> Result<Vec<Stratum>, Fault> {
    let depths = depth_range(population, group)?;
    if population.is_walked() && *depths.end() > MAX_WALK {
        let message = format!("without a table, distances can be at most {MAX_WALK}");
        return Err(Fault::new(group.span.clone(), message));
    }
    let order = if group.pick == Pick::Deepest {
        depths.rev().collect()
    } else {
        extremes_first(*depths.start(), *depths.end())
    };
    Ok(order.into_iter().map(Stratum::Depth).collect())
}

/// The group's own `depth`, or else every distance that an answer can hold.
fn depth_range(population: &Population, group: &Group) -> Result<RangeInclusive<u32>, Fault> {
    let promised = population.reference.rules.input.min_distance();
    match (&group.depth, tightest_bound(population)) {
        (Some((least, most, span)), _) if *least < promised => {
            let message = format!(
                "no case needs only {least} moves: `min-distance` in [input] is {promised}"
            );
            let help = format!("write depth = [{promised}, {}]", promised.max(*most));
            Err(Fault::new(span.clone(), message).help(help))
        }
        (None, Some(Bound { distance, source })) if distance < promised => {
            let message = format!(
                "no case needs {promised} moves, which is `min-distance`: {source} is {distance}"
            );
            Err(Fault::new(group.span.clone(), message).help("lower `min-distance` in [input]"))
        }
        (Some((least, most, span)), Some(Bound { distance, source })) if *most > distance => {
            let message = format!("no case needs {most} moves: {source} is {distance}");
            let help = format!("write depth = [{}, {distance}]", distance.min(*least));
            Err(Fault::new(span.clone(), message).help(help))
        }
        (Some((least, most, _)), _) => Ok(*least..=*most),
        (None, Some(bound)) => Ok(promised..=bound.distance),
        (None, None) => {
            let boards = population.puzzle().boards();
            let message =
                format!("the puzzle has {boards} boards, too many to search for the deepest");
            let help = if size_if_summed(NEWEST, population.puzzle()).is_some() {
                "add `sampler = 2` to [tests], which draws this puzzle by algebra at every distance"
            } else {
                "bound the distances: set `max-distance` in [input], or `depth` in every group"
            };
            Err(Fault::new(group.span.clone(), message).help(help))
        }
    }
}

fn tightest_bound(population: &Population) -> Option<Bound> {
    let rules = &population.reference.rules;
    let is_proved = population.proved_max_distance().is_some();
    let greatest =
        if is_proved { "the greatest distance" } else { "the greatest distance that was found" };
    let limits = [
        (rules.input.max_distance, "`max-distance` in [input]"),
        (rules.output.max_distance, "`max-distance` in [output]"),
        (population.max_distance(), greatest),
    ];
    let bounds =
        limits.into_iter().filter_map(|(limit, source)| Some(Bound { distance: limit?, source }));
    bounds.min_by_key(|bound| bound.distance)
}

/// The strata that are answered as unreachable: first the depth just past the limit in `[output]`,
/// where solutions most often go wrong, then the unsolvable cases, and then the greater depths.
pub(super) fn unanswered_strata(population: &Population) -> Vec<Stratum> {
    let rules = &population.reference.rules;
    let mut strata = Vec::new();
    if let Some(limit) = rules.output.max_distance {
        let deepest_without_table = limit.saturating_add(1).min(MAX_WALK);
        let deepest = population.max_distance().unwrap_or(deepest_without_table);
        let deepest_valid = deepest.min(rules.input.max_distance.unwrap_or(u32::MAX));
        strata.extend((limit..deepest_valid).map(|depth| Stratum::Depth(depth + 1)));
    }
    if population.has_valid_unsolvable_cases() {
        strata.insert(strata.len().min(1), Stratum::Unsolvable);
    }
    strata
}
