//! The contents that a run of cells can have, numbered within each mix of tiles.

use std::collections::HashMap;
use std::ops::Range;

use fewest_puzzle::Tile;

use crate::table::arrangements::for_each_arrangement;

/// How many tiles of each kind a run holds.
pub(super) type Mix = Vec<usize>;

/// One run of the row of plain tiles.
pub(super) struct Run {
    /// Its positions in the row.
    pub positions: Range<usize>,
    kinds: usize,
    /// The place of each content, by the content read as a number in base `kinds`.
    places: Vec<Place>,
    pub mixes: Vec<Mix>,
    mix_numbers: HashMap<Mix, usize>,
    /// For each mix, its contents in order, end to end.
    contents: Vec<Vec<Tile>>,
}

/// The number of a content's mix, and its rank among the contents with that mix.
#[derive(Clone, Copy, Default)]
pub(super) struct Place {
    pub mix: u16,
    pub rank: u16,
}

/// `tiles` read as a number in base `kinds`.
#[inline(always)]
pub(super) fn number_of(tiles: &[Tile], kinds: usize) -> usize {
    tiles.iter().fold(0, |number, tile| number * kinds + tile.index())
}

impl Run {
    /// A run of one or more positions, in a row that has `counts` tiles of each kind.
    pub fn new(positions: Range<usize>, counts: &[usize]) -> Self {
        let (kinds, length) = (counts.len(), positions.len());
        let places = vec![Place::default(); kinds.pow(length as u32)];
        let mut run = Self {
            positions,
            kinds,
            places,
            mixes: Vec::new(),
            mix_numbers: HashMap::new(),
            contents: Vec::new(),
        };
        for_each_arrangement(counts, length, &mut |content, left_over| {
            let mix = counts.iter().zip(left_over).map(|(count, left)| count - left).collect();
            let mix = *run.mix_numbers.entry(mix).or_insert_with_key(|mix| {
                run.mixes.push(mix.clone());
                run.contents.push(Vec::new());
                run.mixes.len() - 1
            });
            let rank = run.size_of(mix) as u16;
            run.places[number_of(content, kinds)] = Place { mix: mix as u16, rank };
            run.contents[mix].extend_from_slice(content);
        });
        run
    }

    /// How many contents have the mix with this number.
    pub fn size_of(&self, mix: usize) -> usize {
        self.contents[mix].len() / self.positions.len()
    }

    /// The number of `mix`, if the run can have it.
    pub fn number_of_mix(&self, mix: &[usize]) -> Option<usize> {
        self.mix_numbers.get(mix).copied()
    }

    #[inline(always)]
    pub fn place_of(&self, content: &[Tile]) -> Place {
        self.places[number_of(content, self.kinds)]
    }

    /// The content with this rank among those of its mix.
    pub fn content(&self, mix: usize, rank: usize) -> &[Tile] {
        &self.contents[mix][rank * self.positions.len()..][..self.positions.len()]
    }
}
