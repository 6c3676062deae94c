//! A board of a sliding puzzle whose estimate is kept up to date, move by move.
//!
//! A move shifts one tile, which is in one group of each partition. So it takes only two new
//! look-ups, however large the board is.

use fewest_puzzle::{Board, Tile};

use crate::deepening::additive::databases::{AdditiveDatabases, Membership, PARTITIONS};
use crate::deepening::additive::distances::cell_of;
use crate::deepening::position::Position;

// Roughly how long it takes to try a move, and then to make it and take it back.
const TRY_NANOSECONDS: u64 = 9;
const MOVE_NANOSECONDS: u64 = 14;

/// The position that IDA* searches with additive databases.
pub(crate) struct SlidingPosition<'a> {
    databases: &'a AdditiveDatabases,
    board: Board,
    blank_cell: usize,
    /// For each group, the database entry of its current placement.
    entries: Vec<usize>,
    /// For each partition, the sum of its groups' distances.
    sums: [u32; PARTITIONS],
    /// For each move made, the slide that takes it back.
    history: Vec<Slide>,
}

/// A move of the blank, with the values that hold after it.
struct Slide {
    blank_cell: usize,
    /// The entry of the moved tile's group in each partition.
    entries: [usize; PARTITIONS],
    sums: [u32; PARTITIONS],
}

impl<'a> SlidingPosition<'a> {
    pub fn new(databases: &'a AdditiveDatabases, start: &[Tile]) -> Self {
        let blank_cell = cell_of(databases.blank(), start);
        let entries = databases.entries_of(start);
        let sums = databases.sums(&entries);
        Self { databases, board: start.into(), blank_cell, entries, sums, history: Vec::new() }
    }

    #[inline(always)]
    fn apply(&mut self, slide: Slide) {
        let memberships = self.databases.memberships_of(self.board[slide.blank_cell]);
        for (membership, entry) in memberships.into_iter().zip(slide.entries) {
            self.entries[membership.group] = entry;
        }
        self.board.swap(self.blank_cell, slide.blank_cell);
        self.blank_cell = slide.blank_cell;
        self.sums = slide.sums;
    }
}

impl Position for SlidingPosition<'_> {
    fn board(&self) -> &[Tile] {
        &self.board
    }

    fn nanoseconds(&self, tried: u64, made: u64) -> u64 {
        tried * TRY_NANOSECONDS + made * MOVE_NANOSECONDS
    }

    #[inline(always)]
    fn try_move(&mut self, move_index: usize, max_estimate: u32) -> bool {
        let Some(target) = self.databases.blank_target(move_index, self.blank_cell) else {
            return false;
        };
        let memberships = self.databases.memberships_of(self.board[target]);
        let old_entries = memberships.map(|membership| self.entries[membership.group]);
        let mut entries = old_entries;
        let mut sums = self.sums;
        for (partition, Membership { weight, .. }) in memberships.into_iter().enumerate() {
            // The tile goes from the target to where the blank is.
            let old_entry = old_entries[partition];
            let new_entry = old_entry + self.blank_cell * weight - target * weight;
            entries[partition] = new_entry;
            sums[partition] += self.databases.distance(new_entry);
            sums[partition] -= self.databases.distance(old_entry);
            if sums[partition] > max_estimate {
                return false;
            }
        }
        self.history.push(Slide {
            blank_cell: self.blank_cell,
            entries: old_entries,
            sums: self.sums,
        });
        self.apply(Slide { blank_cell: target, entries, sums });
        true
    }

    #[inline(always)]
    fn undo_move(&mut self) {
        if let Some(slide_back) = self.history.pop() {
            self.apply(slide_back);
        }
    }
}
