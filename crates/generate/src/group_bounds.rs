//! Holding a tile puzzle's input to the bounds of one group.

use fewest_check::Reference;
use fewest_files::counted;
use fewest_problem::Group;
use fewest_puzzle::Case;
use fewest_search::SearchError;
use fewest_task::{Objection, Validity};

/// Whether the `cases` of a valid input keep the group's `cases` and `depth`. A case that is
/// answered as unreachable has no depth, and is allowed.
pub(crate) fn hold_to_group(
    reference: &Reference,
    group: &Group,
    cases: Vec<Case>,
) -> Result<Validity, SearchError> {
    let name = &group.name;
    let invalid = |reason: String| Ok(Validity::Invalid(Objection::Whole(reason)));
    if let Some(most) = group.cases.filter(|&most| cases.len() > most) {
        return invalid(format!("it has {} cases, but group `{name}` allows {most}", cases.len()));
    }
    let Some((least, most, _)) = group.depth else { return Ok(Validity::Valid) };
    for (index, route) in reference.solve_cases(cases)?.routes.iter().enumerate() {
        if let Some(route) =
            route.as_ref().filter(|route| !(least..=most).contains(&route.distance))
        {
            let moves = counted(route.distance, "move");
            return invalid(format!(
                "case {} needs {moves}, but the `depth` of group `{name}` is [{least}, {most}]",
                index + 1
            ));
        }
    }
    Ok(Validity::Valid)
}
