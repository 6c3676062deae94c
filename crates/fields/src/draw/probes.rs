//! The inputs of a stress test, which start small and grow.

use super::file::Sampler;
use super::plan::{Filling, Recipe};
use super::random::Random;
use super::style::Pick;
use super::{DrawError, Drawn};

/// For this many inputs, sizes grow by one every few. Most mistakes show on those.
const TINY_PROBES: u64 = 64;
const PROBES_PER_STEP: u64 = 6;
/// After that, every other input is twice as large as the one this many before it.
const PROBES_PER_DOUBLING: u64 = 8;
/// The growth ends at 2 to this power.
const DOUBLINGS: u64 = 21;
/// From then on, one input in this many is of any size, since a large one costs as much as a
/// hundred small ones.
const LARGE_SHARE: usize = 16;

impl Sampler<'_> {
    /// The input with this `number`, counted from 0. It is `None` if none was found in its style.
    pub fn probe(&self, seed: u64, number: u64) -> Result<Option<Drawn>, DrawError> {
        let name = format!("stress {}", self.outline.format.group_name());
        let random = &mut Random::new(seed, &name, number);
        let doublings = 4 + number.saturating_sub(TINY_PROBES) / PROBES_PER_DOUBLING;
        let sizes = if number < TINY_PROBES {
            Pick::Small(number / PROBES_PER_STEP)
        } else if doublings <= DOUBLINGS && number % 2 == 1 {
            Pick::Small(1 << doublings)
        } else if doublings > DOUBLINGS && random.one_in(LARGE_SHARE) {
            random.choose(&[Pick::Spread, Pick::Spread, Pick::GREATEST])
        } else {
            Pick::Small(random.spread(2, 40) as u64)
        };
        let is_small = matches!(sizes, Pick::Small(reach) if reach <= 100);
        let filling = if is_small && !random.one_in(3) { Filling::Several } else { Filling::One };
        self.draw(&Recipe::varied("a stress test", sizes, filling), random)
    }
}
