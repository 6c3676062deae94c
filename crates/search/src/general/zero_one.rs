//! Breadth-first search for moves that cost 0 or 1.

use super::breadth_first::BATCH_WORDS;
use super::meter::{Claim, Memory, Stop};
use super::search::{Search, Searched};
use super::space::{Space, Width, Word};
use super::table::{Moves, Table};

impl<S: Space> Search<'_, S> {
    /// The distance. A state enters `settled` only once its own distance is known, so one bit for
    /// each is enough unless a path is wanted.
    pub(super) fn zero_one<const COSTS: bool>(
        &mut self,
        settled: &mut Table<'_, COSTS>,
        memory: &Memory,
    ) -> Searched<Option<u64>, S> {
        // Each of these is compiled on its own, with its loops over a state's words unrolled.
        match self.width {
            Width::Fixed(2) => self.zero_one_with(settled, memory, || Width::Fixed(2)),
            Width::Fixed(3) => self.zero_one_with(settled, memory, || Width::Fixed(3)),
            Width::Fixed(4) => self.zero_one_with(settled, memory, || Width::Fixed(4)),
            other => self.zero_one_with(settled, memory, move || other),
        }
    }

    #[inline(never)]
    fn zero_one_with<const COSTS: bool>(
        &mut self,
        settled: &mut Table<'_, COSTS>,
        memory: &Memory,
        width: impl Fn() -> Width + Copy,
    ) -> Searched<Option<u64>, S> {
        let mut claim = Claim::new(memory);
        // These are one move of cost 1 from the last layer, and may have been settled since.
        let mut candidates: Vec<Word> = self.goal.starts.concat();
        let (mut layer, mut moves, mut fresh) = (Vec::new(), Vec::new(), Vec::new());
        while !candidates.is_empty() && self.bound <= self.goal.max_distance {
            layer.clear();
            let mut rest = candidates.as_slice();
            while !rest.is_empty() {
                let state;
                (state, rest) = rest.split_at(width().of(rest));
                if settled.improve(state, self.bound)? {
                    layer.extend_from_slice(state);
                }
            }
            candidates.clear();
            let mut start = 0;
            while start < layer.len() {
                moves.clear();
                while start < layer.len() && moves.len() < BATCH_WORDS {
                    let state = &layer[start..][..width().of(&layer[start..])];
                    start += state.len();
                    if self.is_goal(state)? {
                        return Ok(Some(self.bound));
                    }
                    let before = moves.len();
                    self.space.expand(state, self.bound, &mut moves).map_err(Stop::Space)?;
                    self.spend(1 + width().count(&moves[before..]) as u64)?;
                }
                settled.add_all(&moves, Moves::Free, width, self.bound, &mut fresh)?;
                for &place in &fresh {
                    let queue = if moves[place - 1] == 0 { &mut layer } else { &mut candidates };
                    queue.extend_from_slice(&moves[place..][..width().of(&moves[place..])]);
                }
                claim.cover(layer.len() + candidates.len() + moves.len())?;
            }
            self.bound += 1;
        }
        Ok(None)
    }
}
