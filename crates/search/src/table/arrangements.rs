//! Listing and counting the rows that can be made from a limited supply of tiles.

use fewest_puzzle::{Tile, TileSet};

/// The most tiles of each kind that a legal board of `cells` cells may hold.
pub(super) fn supply_of(tile_set: &TileSet, cells: usize) -> Vec<usize> {
    match tile_set {
        TileSet::Counted(counts) => counts.clone(),
        TileSet::Free(kinds) => vec![cells; *kinds],
    }
}

/// Visits each row of `length` tiles that `supply` allows, in lexicographic order.
///
/// `visit` gets the row, and the supply that is left after it.
pub(super) fn for_each_arrangement(
    supply: &[usize],
    length: usize,
    visit: &mut dyn FnMut(&[Tile], &[usize]),
) {
    extend_row(&mut Vec::new(), &mut supply.to_vec(), length, visit);
}

/// Visits each way to extend `row` to `length` tiles, and leaves `row` and `supply` as they were.
fn extend_row(
    row: &mut Vec<Tile>,
    supply: &mut [usize],
    length: usize,
    visit: &mut dyn FnMut(&[Tile], &[usize]),
) {
    if row.len() == length {
        visit(row, supply);
        return;
    }
    for kind in 0..supply.len() {
        if supply[kind] > 0 {
            supply[kind] -= 1;
            row.push(Tile(kind as u8));
            extend_row(row, supply, length, visit);
            row.pop();
            supply[kind] += 1;
        }
    }
}

/// How many rows [`for_each_arrangement`] visits.
pub(super) fn count_arrangements(supply: &[usize], length: usize) -> u64 {
    // `ways[n]` is the number of rows of `n` tiles that use only the kinds handled so far.
    let mut ways = vec![0; length + 1];
    ways[0] = 1;
    for &available in supply {
        // Longer rows come first, so that the shorter ones that they build on lack this kind.
        for row_length in (1..=length).rev() {
            for used in 1..=available.min(row_length) {
                ways[row_length] += ways[row_length - used] * binomial(row_length, used);
            }
        }
    }
    ways[length]
}

/// The number of ways to choose `chosen` things out of `total`.
fn binomial(total: usize, chosen: usize) -> u64 {
    let mut ways = 1;
    for taken in 0..chosen {
        ways = ways * (total - taken) as u64 / (taken as u64 + 1);
    }
    ways
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_come_in_order_with_what_they_leave() {
        let mut visits = Vec::new();
        for_each_arrangement(&[1, 2], 2, &mut |row, left| {
            visits.push(([row[0].index(), row[1].index()], [left[0], left[1]]));
        });
        assert_eq!(visits, [([0, 1], [0, 1]), ([1, 0], [0, 1]), ([1, 1], [1, 0])]);
    }

    #[test]
    fn rows_are_counted_without_listing_them() {
        assert_eq!(count_arrangements(&[1, 2], 2), 3);
        assert_eq!(count_arrangements(&[1; 6], 3), 6 * 5 * 4);
        assert_eq!(count_arrangements(&supply_of(&TileSet::Free(3), 7), 4), 81);
    }
}
