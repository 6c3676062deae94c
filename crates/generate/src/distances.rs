//! Counting cases by their distance.

use std::collections::BTreeMap;

use fewest_check::Solved;

/// Adds each of the solved cases to the count for its distance. The key `None` counts the cases
/// that are answered as unreachable.
pub fn count_distances(counts: &mut BTreeMap<Option<u32>, u64>, solved: &Solved) {
    for route in &solved.routes {
        let distance = route.as_ref().map(|route| route.distance);
        *counts.entry(distance).or_default() += 1;
    }
}
