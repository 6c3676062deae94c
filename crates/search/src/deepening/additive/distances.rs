//! The breadth-first search that fills the database of one group.
//!
//! A *placement* is the cell of each of the group's tiles. Its index is those cells read as the
//! digits of a number in base `cells`, with the first tile's as the lowest digit.
//!
//! The search goes back from the goals. The blank passes other tiles for free, so all that matters of
//! it is its region. A [`Formation`] is such a region with the cells that the group's tiles stand in,
//! whichever stands where. A move does the same to every order of the tiles in a formation, so the
//! search holds a bit for each order, and works out each formation's moves only once.

use fewest_puzzle::{Action, Board, Cell, Tile, TileSet};
use fewest_task::{Cancel, Cancelled};

use crate::deepening::additive::formations::{CellSet, Formation, Formations, Slides, members};
use crate::rank::Ranker;

/// The entry of a placement from which the group cannot get home.
pub(super) const UNREACHED: u8 = u8::MAX;
/// A set of orders is a list of words with this many bits.
const WORD_BITS: usize = u64::BITS as usize;

/// What the cell of each tile of a group is multiplied by in a placement's index.
pub(super) fn index_weights(cells: usize, group_size: usize) -> Vec<usize> {
    (0..group_size).map(|digit| cells.pow(digit as u32)).collect()
}

/// The cell of a tile that is on the board exactly once.
pub(super) fn cell_of(tile: Tile, board: &[Tile]) -> usize {
    board.iter().position(|&other| other == tile).expect("every tile is on a legal board")
}

/// Writes to `distances`, for each placement of `group` that can, the fewest moves of its tiles that
/// bring them to a goal. Every entry must be [`UNREACHED`] before.
pub(super) fn fill_group(
    distances: &mut [u8],
    slides: &Slides,
    group: &[Tile],
    blank: Tile,
    goals: &[Board],
    cancel: &Cancel,
) -> Result<(), Cancelled> {
    let orders = Orders::new(group.len(), slides.cells());
    let formation_of = |goal: &Board| {
        let occupied: CellSet = group.iter().map(|&tile| 1 << cell_of(tile, goal)).sum();
        slides.formation(occupied, cell_of(blank, goal))
    };
    let formations = Formations::explore(slides, goals.iter().map(formation_of), cancel)?;
    let words = orders.count().div_ceil(WORD_BITS);
    let [mut layer, mut next, mut visited] =
        [(); 3].map(|()| vec![0u64; formations.all().len() * words]);
    for goal in goals {
        let in_group =
            goal.iter().filter_map(|tile| group.iter().position(|member| member == tile));
        let order =
            orders.ranker.rank(&in_group.map(|member| Tile(member as u8)).collect::<Vec<_>>());
        insert(&mut next[formations.number_of(formation_of(goal)) * words..], order as usize);
    }

    let mut depth = 0;
    while next.iter().any(|&word| word != 0) {
        cancel.check()?;
        for ((new, reached), visited) in layer.iter_mut().zip(&mut next).zip(&mut visited) {
            *new = std::mem::take(reached) & !*visited;
            *visited |= *new;
        }
        let mut new_orders = Vec::new();
        for (number, (formation, set)) in
            formations.all().iter().zip(layer.chunks(words)).enumerate()
        {
            new_orders.clear();
            for (word, &bits) in set.iter().enumerate() {
                new_orders.extend(members(bits).map(|bit| word * WORD_BITS + bit));
            }
            if new_orders.is_empty() {
                continue;
            }
            orders.record(distances, formation, &new_orders, depth);
            for link in formations.links_from(number) {
                let reached = &mut next[link.formation as usize * words..][..words];
                let images = orders.after_moving(link.old_position, link.new_position);
                for &order in &new_orders {
                    insert(reached, usize::from(images[order]));
                }
            }
        }
        // A distance that is too low is still a lower bound.
        depth = (depth + 1).min(UNREACHED - 1);
    }
    Ok(())
}

#[inline(always)]
fn insert(set: &mut [u64], order: usize) {
    set[order / WORD_BITS] |= 1 << (order % WORD_BITS);
}

/// The orders in which a group's tiles can be met, reading the board cell by cell.
struct Orders {
    ranker: Ranker,
    /// For each order, the weight in a placement's index of the tile at each position.
    weights: Vec<Vec<usize>>,
    /// For each old and new position of one tile, what becomes of each order.
    images: Vec<Vec<u16>>,
}

impl Orders {
    fn new(group_size: usize, cells: usize) -> Self {
        let ranker = Ranker::new(&TileSet::Counted(vec![1; group_size]), group_size);
        let by_member = index_weights(cells, group_size);
        let weights_of =
            |order| ranker.board(order).iter().map(|member| by_member[member.index()]).collect();
        let mut images = Vec::new();
        for old_position in 0..group_size {
            for new_position in 0..group_size {
                let mut sources: Vec<Cell> = (0..group_size).map(Cell::at).collect();
                let moved = sources.remove(old_position);
                sources.insert(new_position, moved);
                images.push(ranker.images(&Action::Permute(sources)));
            }
        }
        Self { weights: (0..ranker.count()).map(weights_of).collect(), images, ranker }
    }

    fn count(&self) -> usize {
        self.weights.len()
    }

    fn after_moving(&self, old_position: u8, new_position: u8) -> &[u16] {
        &self.images[usize::from(old_position) * self.ranker.cells() + usize::from(new_position)]
    }

    /// Notes that each of `orders` in `formation` is at most `depth` moves from a goal.
    fn record(&self, distances: &mut [u8], formation: &Formation, orders: &[usize], depth: u8) {
        let cells: Vec<usize> = members(formation.occupied).collect();
        for &order in orders {
            let placement: usize =
                cells.iter().zip(&self.weights[order]).map(|(cell, weight)| cell * weight).sum();
            distances[placement] = distances[placement].min(depth);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::examples::board_of;

    #[test]
    fn only_the_moves_of_the_group_are_counted() {
        // A row of four cells, in which tile 3 is never more than one cell from home.
        let slides = Slides::new(4, &[(0, 1), (1, 0), (1, 2), (2, 1), (2, 3), (3, 2)]);
        let goals = [board_of(&[0, 1, 2, 3])];
        let mut distances = [UNREACHED; 4];
        fill_group(&mut distances, &slides, &[Tile(3)], Tile(0), &goals, &Cancel::new()).unwrap();
        assert_eq!(distances, [UNREACHED, UNREACHED, 1, 0]);
    }
}
