//! The breadth-first search that fills the database of one group.
//!
//! A *placement* is the cell of each of the group's tiles. Its index is those cells read as the
//! digits of a number in base `cells`, with the first tile's as the lowest digit.
//!
//! The search goes back from the goals. The blank passes other tiles for free, so from the cell
//! where it enters a placement it floods the whole region that the group's tiles leave open. Each
//! tile of the group on the border of that region then gives a placement of the next layer.

use fewest_puzzle::{Board, Tile};
use fewest_task::{Cancel, Cancelled};

/// A set of cells, as a bit for each.
pub(super) type CellSet = u64;
/// The most cells on a board, so that they fit in a [`CellSet`].
pub(super) const MAX_CELLS: usize = CellSet::BITS as usize;
/// The entry of a placement from which the group cannot get home.
pub(super) const UNREACHED: u8 = u8::MAX;
/// The memory for each placement during a search: two cell sets, its places in the lists of this
/// layer and the next, and its distance.
pub(super) const SEARCH_BYTES_PER_ENTRY: usize = 34;

/// What the cell of each tile of a group is multiplied by in a placement's index.
pub(super) fn index_weights(cells: usize, group_size: usize) -> Vec<usize> {
    (0..group_size).map(|digit| cells.pow(digit as u32)).collect()
}

/// The cell of a tile that is on the board exactly once.
pub(super) fn cell_of(tile: Tile, board: &[Tile]) -> usize {
    board.iter().position(|&other| other == tile).expect("every tile is on a legal board")
}

/// For each placement of `group`, the fewest moves of its tiles that bring them to a goal.
///
/// `blank_sources` gives, for each cell, the cells from which one move takes the blank there.
pub(super) fn group_distances(
    blank_sources: &[CellSet],
    group: &[Tile],
    blank: Tile,
    goals: &[Board],
    cancel: &Cancel,
) -> Result<Vec<u8>, Cancelled> {
    let cells = blank_sources.len();
    let placements = cells.pow(group.len() as u32);
    let weights = index_weights(cells, group.len());
    let mut layer = Vec::new();
    for goal in goals {
        let digits = group.iter().zip(&weights).map(|(&tile, weight)| cell_of(tile, goal) * weight);
        layer.push(Arrival { placement: digits.sum(), blank_cells: 1 << cell_of(blank, goal) });
    }

    let mut search = Search {
        blank_sources,
        weights: &weights,
        visited: &mut vec![0; placements],
        waiting: &mut vec![0; placements],
        next_placements: Vec::new(),
    };
    let mut distances = vec![UNREACHED; placements];
    let mut depth = 0;
    while !layer.is_empty() {
        cancel.check()?;
        for arrival in layer {
            let distance = &mut distances[arrival.placement];
            *distance = depth.min(*distance);
            search.expand(arrival);
        }
        layer = search.take_next_layer();
        // A distance that is too low is still a lower bound.
        depth = (depth + 1).min(UNREACHED - 1);
    }
    Ok(distances)
}

/// A placement in a layer, with the cells in which the blank arrives there.
#[derive(Clone, Copy)]
struct Arrival {
    placement: usize,
    blank_cells: CellSet,
}

struct Search<'a> {
    blank_sources: &'a [CellSet],
    weights: &'a [usize],
    /// For each placement, the cells in which the blank has been.
    visited: &'a mut [CellSet],
    /// For each placement, the cells in which the blank arrives in the next layer.
    waiting: &'a mut [CellSet],
    /// The placements whose entry in `waiting` is not empty.
    next_placements: Vec<u32>,
}

impl Search<'_> {
    /// Floods the blank's region, and queues each move of one of the group's tiles into it.
    fn expand(&mut self, Arrival { placement, blank_cells }: Arrival) {
        let cells = self.blank_sources.len();
        let mut weight_of_cell = [0; MAX_CELLS];
        let mut occupied: CellSet = 0;
        for &weight in self.weights {
            let cell = placement / weight % cells;
            weight_of_cell[cell] = weight;
            occupied |= 1 << cell;
        }

        let mut newly_flooded = blank_cells & !self.visited[placement];
        while newly_flooded != 0 {
            self.visited[placement] |= newly_flooded;
            let mut neighbours = 0;
            for blank_cell in members(newly_flooded) {
                neighbours |= self.blank_sources[blank_cell];
                for tile_cell in members(self.blank_sources[blank_cell] & occupied) {
                    // The tile and the blank change places.
                    let weight = weight_of_cell[tile_cell];
                    self.queue(placement + blank_cell * weight - tile_cell * weight, tile_cell);
                }
            }
            newly_flooded = neighbours & !occupied & !self.visited[placement];
        }
    }

    /// Adds a placement with the blank in `blank_cell` to the next layer, unless it was visited.
    #[inline(always)]
    fn queue(&mut self, placement: usize, blank_cell: usize) {
        if (self.visited[placement] >> blank_cell) & 1 == 1 {
            return;
        }
        if self.waiting[placement] == 0 {
            self.next_placements.push(placement as u32);
        }
        self.waiting[placement] |= 1 << blank_cell;
    }

    /// Empties the queue into a layer.
    fn take_next_layer(&mut self) -> Vec<Arrival> {
        let arrivals = self.next_placements.drain(..).map(|placement| {
            let placement = placement as usize;
            Arrival { placement, blank_cells: std::mem::take(&mut self.waiting[placement]) }
        });
        arrivals.collect()
    }
}

/// The cells of a set, lowest first.
fn members(mut set: CellSet) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        if set == 0 {
            return None;
        }
        let lowest = set.trailing_zeros() as usize;
        set &= set - 1;
        Some(lowest)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::examples::board_of;

    #[test]
    fn only_the_moves_of_the_group_are_counted() {
        // A row of four cells, in which tile 3 is never more than one cell from home.
        let blank_sources = [0b0010, 0b0101, 0b1010, 0b0100];
        let goals = [board_of(&[0, 1, 2, 3])];
        let distances =
            group_distances(&blank_sources, &[Tile(3)], Tile(0), &goals, &Cancel::new());
        assert_eq!(distances, Ok(vec![UNREACHED, UNREACHED, 1, 0]));
    }
}
