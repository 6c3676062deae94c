//! What the search of a dense table notes about each layer, besides the boards'
//! [distance codes](super::planes).

use crate::error::SearchError;
use crate::table::slot::{Slot, set_bits};

/// The greatest distance that a dense table can hold. It must stay below [`UNREACHED`].
const MAX_DEPTH: u32 = 65_000;
/// The entry in [`Notes::Distances`] of a board that was not reached.
pub(super) const UNREACHED: u16 = u16::MAX;

/// What is noted about the boards that are found.
pub(super) enum Notes {
    /// The exact distance, and not just its code, of the board in each slot.
    Distances(Vec<u16>),
    /// The members of the layers that are small enough to list.
    SmallLayers(SmallLayers),
}

/// Lists the members of each layer, unless it has more than a limit.
pub(super) struct SmallLayers {
    limit: usize,
    /// The members of each finished layer. The list of a layer over the limit is empty.
    pub finished: Vec<Vec<Slot>>,
    /// The members so far of the layer being searched, or `None` once it is over the limit.
    current: Option<Vec<Slot>>,
}

impl SmallLayers {
    pub fn new(limit: u64) -> Self {
        Self { limit: limit as usize, finished: Vec::new(), current: Some(Vec::new()) }
    }

    fn add(&mut self, first_word: usize, board_bits: &[u128]) {
        let Some(members) = &mut self.current else { return };
        for (offset, &bits) in board_bits.iter().enumerate() {
            for bit in set_bits(bits) {
                if members.len() == self.limit {
                    self.current = None;
                    return;
                }
                members.push(Slot::new(first_word + offset, bit));
            }
        }
    }

    fn finish_layer(&mut self) {
        let members = self.current.replace(Vec::new());
        self.finished.push(members.unwrap_or_default());
    }
}

/// Collects the boards that a search finds, in order of distance.
pub(super) struct Recorder<'a> {
    /// How many boards each finished layer has.
    pub layer_sizes: Vec<u64>,
    pub notes: Notes,
    on_layer: &'a dyn Fn(&[u64]),
}

impl<'a> Recorder<'a> {
    /// `on_layer` is called after each layer, with the sizes of all layers so far.
    pub fn new(notes: Notes, on_layer: &'a dyn Fn(&[u64])) -> Self {
        Self { layer_sizes: Vec::new(), notes, on_layer }
    }

    /// The distance of the layer being searched.
    pub fn depth(&self) -> u32 {
        self.layer_sizes.len() as u32
    }

    /// Adds boards to the layer being searched. Each set bit of `board_bits[i]` is a board in the
    /// word `first_word + i`.
    pub fn record(&mut self, first_word: usize, board_bits: &[u128]) {
        let depth = self.depth() as u16;
        match &mut self.notes {
            Notes::Distances(distances) => {
                for (offset, &bits) in board_bits.iter().enumerate() {
                    for bit in set_bits(bits) {
                        distances[Slot::new(first_word + offset, bit).index()] = depth;
                    }
                }
            }
            Notes::SmallLayers(small_layers) => small_layers.add(first_word, board_bits),
        }
    }

    /// Ends the layer being searched, which has `size` boards. Fails if it is too deep to hold.
    pub fn finish_layer(&mut self, size: u64) -> Result<(), SearchError> {
        let depth = self.depth();
        self.layer_sizes.push(size);
        if let Notes::SmallLayers(small_layers) = &mut self.notes {
            small_layers.finish_layer();
        }
        (self.on_layer)(&self.layer_sizes);
        if depth > MAX_DEPTH {
            return Err(SearchError::TooDeep(MAX_DEPTH));
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_layers_within_the_limit_are_listed() {
        let mut layers = SmallLayers::new(2);
        for boards in [[0b01, 0b10], [0b11, 0b01], [0, 0b01]] {
            layers.add(1, &boards);
            layers.finish_layer();
        }
        assert_eq!(layers.finished, [vec![Slot(128), Slot(257)], vec![], vec![Slot(256)]]);
    }

    #[test]
    fn the_layer_after_the_deepest_is_refused() {
        let mut recorder = Recorder::new(Notes::Distances(Vec::new()), &|_| ());
        for _ in 0..=MAX_DEPTH {
            recorder.finish_layer(1).unwrap();
        }
        assert!(matches!(recorder.finish_layer(1), Err(SearchError::TooDeep(65_000))));
    }
}
