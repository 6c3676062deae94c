//! A stabiliser chain for a permutation group, by the Schreier-Sims algorithm in Knuth's form.
//!
//! Every function that returns an `Option` gives `None` when its budget of work has run out.

use fewest_puzzle::Tile;
use num_bigint::BigUint;

use crate::sampler1::algebra::permutation::{
    Permutation, compose, identity, invert, is_even, orbit_labels,
};

/// The work allowed for building a chain.
const BUILD_BUDGET: u64 = 1 << 32;
/// The work allowed for deciding whether the group turns one board into another.
const MAPPING_BUDGET: u64 = 1 << 28;
/// The work allowed for counting the elements that leave a board looking the same.
const STABILISER_BUDGET: u64 = 1 << 31;

/// The search by random elements gives up after this many in a row for each point, and for each
/// element of its pool, have taught it nothing.
const IDLE_TRIES_PER_POINT: usize = 30;
const IDLE_TRIES_PER_POOLED: usize = 2;
/// The pool holds this many more elements than there are generators.
const EXTRA_POOLED: usize = 10;

/// Work that may still be done.
struct Budget(u64);

impl Budget {
    /// Pays for sifting an element through `levels` levels.
    fn spend_on_sift(&mut self, levels: usize) -> Option<()> {
        self.spend((levels + 4).pow(2) / 2)
    }

    /// Pays for permuting and comparing a board of `cells` cells.
    fn spend_on_board(&mut self, cells: usize) -> Option<()> {
        self.spend(cells + 32)
    }

    fn spend(&mut self, work: usize) -> Option<()> {
        self.0 = self.0.checked_sub(work as u64)?;
        Some(())
    }
}

/// The element that stands for one coset. Only its inverse is kept, since a large group has
/// tens of thousands.
#[derive(Clone)]
struct Representative {
    inverse: Box<[u8]>,
}

impl Representative {
    fn new(element: &[u8]) -> Self {
        Self { inverse: invert(element).into() }
    }

    /// The [composition](compose) of `outer` with the element.
    fn applied_to<T: Copy>(&self, outer: &[T]) -> Vec<T> {
        let mut composed = outer.to_vec();
        for (&point, &item) in self.inverse.iter().zip(outer) {
            composed[usize::from(point)] = item;
        }
        composed
    }
}

/// What is left of an element that the chain does not hold, and the level at which it got stuck.
struct Residue {
    level: usize,
    element: Permutation,
}

/// A permutation group, stored so that its order and its members are easy to tell.
pub(super) struct Chain {
    /// `levels[k][j]` fixes the points before `k` and takes `k` to `j`, if any element does.
    levels: Vec<Vec<Option<Representative>>>,
    /// The least point in each point's orbit.
    orbit_labels: Vec<u8>,
}

impl Chain {
    /// The chain of the group that `generators` generate.
    pub fn new(points: usize, generators: &[Permutation]) -> Option<Self> {
        let mut chain = Self::with_identity_only(points, generators);
        if chain.complete_with_random_elements(generators) {
            return Some(chain);
        }
        let mut chain = Self::with_identity_only(points, generators);
        let mut strong_generators = vec![Vec::new(); points];
        let mut budget = Budget(BUILD_BUDGET);
        for generator in generators {
            chain.add(0, generator.clone(), &mut strong_generators, &mut budget)?;
        }
        Some(chain)
    }

    fn with_identity_only(points: usize, generators: &[Permutation]) -> Self {
        let mut levels = vec![vec![None; points]; points];
        for (point, level) in levels.iter_mut().enumerate() {
            level[point] = Some(Representative::new(&identity(points)));
        }
        Self { levels, orbit_labels: orbit_labels(points, generators) }
    }

    /// Most puzzles give the largest group that their orbits and parity allow. Random elements
    /// soon reach that bound, which proves the chain complete. Returns whether they did.
    fn complete_with_random_elements(&mut self, generators: &[Permutation]) -> bool {
        let points = self.levels.len();
        let mut missing = self.most_representatives(generators);
        let mut random = RandomElements::new(points, generators);
        let patience = IDLE_TRIES_PER_POINT * points + IDLE_TRIES_PER_POOLED * random.pool.len();
        let mut idle_tries = 0;
        while missing > 0 && idle_tries < patience {
            idle_tries += 1;
            if let Some(residue) = self.sift(0, random.next_element()) {
                self.record(residue.level, residue.element);
                missing -= 1;
                idle_tries = 0;
            }
        }
        missing == 0
    }

    /// How many representatives, besides the identity, the largest possible group has: one for
    /// each pair of points in the same orbit, and one fewer if every element is even.
    fn most_representatives(&self, generators: &[Permutation]) -> usize {
        let mut pairs: usize = 0;
        for (point, label) in self.orbit_labels.iter().enumerate() {
            pairs += self.orbit_labels[..point].iter().filter(|&other| other == label).count();
        }
        let all_even = generators.iter().all(|generator| is_even(generator));
        pairs.saturating_sub(usize::from(all_even))
    }

    /// Makes `element` the representative of its coset at `level`.
    fn record(&mut self, level: usize, element: Permutation) {
        let image = usize::from(element[level]);
        self.levels[level][image] = Some(Representative::new(&element));
    }

    /// Divides `element` by a representative at each level from `first_level` on. It gives no
    /// residue if the chain holds the element. This function has no budget.
    fn sift(&self, first_level: usize, mut element: Permutation) -> Option<Residue> {
        for level in first_level..self.levels.len() {
            let image = usize::from(element[level]);
            if image == level {
                continue;
            }
            let Some(representative) = &self.levels[level][image] else {
                return Some(Residue { level, element });
            };
            for point in &mut element[level..] {
                *point = representative.inverse[usize::from(*point)];
            }
        }
        None
    }

    /// Extends the chain by `element`, which fixes the points before `level`.
    fn add(
        &mut self,
        level: usize,
        element: Permutation,
        strong_generators: &mut [Vec<Permutation>],
        budget: &mut Budget,
    ) -> Option<()> {
        budget.spend_on_sift(self.levels.len() - level)?;
        if self.sift(level, element.clone()).is_none() {
            return Some(());
        }
        let representatives = self.levels[level].iter().flatten();
        let mut pending: Vec<Permutation> =
            representatives.map(|known| known.applied_to(&element)).collect();
        strong_generators[level].push(element);
        while let Some(product) = pending.pop() {
            if let Some(known) = &self.levels[level][usize::from(product[level])] {
                let schreier_generator = compose(&known.inverse, &product);
                self.add(level + 1, schreier_generator, strong_generators, budget)?;
            } else {
                for generator in &strong_generators[level] {
                    pending.push(compose(generator, &product));
                }
                self.record(level, product);
            }
        }
        Some(())
    }

    /// How many elements the group has.
    pub fn order(&self) -> BigUint {
        self.levels.iter().map(|level| BigUint::from(level.iter().flatten().count())).product()
    }

    /// Whether some element turns the board `from` into the board `to`.
    pub fn maps(&self, from: &[Tile], to: &[Tile]) -> Option<bool> {
        if self.tiles_by_orbit(from) != self.tiles_by_orbit(to) {
            return Some(false);
        }
        self.backtrack(0, from, to, &mut Budget(MAPPING_BUDGET))
    }

    /// Each tile with the label of its cell's orbit, sorted. No element of the group changes this.
    fn tiles_by_orbit(&self, board: &[Tile]) -> Vec<(Tile, u8)> {
        let mut pairs: Vec<_> = board.iter().copied().zip(self.orbit_labels.clone()).collect();
        pairs.sort_unstable();
        pairs
    }

    /// How many elements leave `board` looking the same.
    pub fn stabiliser_order(&self, board: &[Tile]) -> Option<BigUint> {
        let mut order = BigUint::from(1u8);
        let mut budget = Budget(STABILISER_BUDGET);
        for level in 0..board.len() {
            let mut possible_images = 1u32;
            for image in (level + 1..board.len()).filter(|&image| board[image] == board[level]) {
                let Some(representative) = &self.levels[level][image] else { continue };
                let moved = representative.applied_to(board);
                if self.backtrack(level + 1, &moved, board, &mut budget)? {
                    possible_images += 1;
                }
            }
            order *= possible_images;
        }
        Some(order)
    }

    /// Whether some element that fixes the points before `level` turns `from` into `to`.
    fn backtrack(
        &self,
        level: usize,
        from: &[Tile],
        to: &[Tile],
        budget: &mut Budget,
    ) -> Option<bool> {
        if from[level..] == to[level..] {
            return Some(true);
        }
        for image in (level..from.len()).filter(|&image| from[image] == to[level]) {
            let Some(representative) = &self.levels[level][image] else { continue };
            budget.spend_on_board(from.len())?;
            let moved = representative.applied_to(from);
            if self.backtrack(level + 1, &moved, to, budget)? {
                return Some(true);
            }
        }
        Some(false)
    }
}

/// Pseudo-random elements of a group, by the product replacement algorithm.
struct RandomElements {
    pool: Vec<Permutation>,
    product: Permutation,
    /// The state of a linear congruential generator.
    state: u64,
}

impl RandomElements {
    const FIRST_STATE: u64 = 0x9e37_79b9_7f4a_7c15;
    const MULTIPLIER: u64 = 6_364_136_223_846_793_005;

    fn new(points: usize, generators: &[Permutation]) -> Self {
        let pool = generators.iter().cycle().take(generators.len() + EXTRA_POOLED);
        Self { pool: pool.cloned().collect(), product: identity(points), state: Self::FIRST_STATE }
    }

    /// Multiplies one element of the pool by another, and the running product by the result.
    fn next_element(&mut self) -> Permutation {
        self.state = self.state.wrapping_mul(Self::MULTIPLIER).wrapping_add(1);
        // The low bits of such a generator are poor, so both choices use higher ones.
        let size = self.pool.len();
        let replaced = (self.state >> 44) as usize % size;
        let other = (replaced + 1 + (self.state >> 20) as usize % (size - 1)) % size;
        self.pool[replaced] = compose(&self.pool[replaced], &self.pool[other]);
        self.product = compose(&self.product, &self.pool[replaced]);
        self.product.clone()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The symmetries of a square, on its corners.
    fn square() -> Chain {
        Chain::new(4, &[vec![1, 2, 3, 0], vec![0, 3, 2, 1]]).unwrap()
    }

    #[test]
    fn groups_have_their_known_orders() {
        let order = |generators: &[Permutation]| Chain::new(5, generators).unwrap().order();
        assert_eq!(order(&[vec![1, 2, 3, 4, 0], vec![1, 0, 2, 3, 4]]), 120u8.into());
        assert_eq!(order(&[vec![1, 2, 3, 4, 0], vec![1, 2, 0, 3, 4]]), 60u8.into());
        assert_eq!(order(&[]), 1u8.into());
        assert_eq!(square().order(), 8u8.into());
    }

    #[test]
    fn symmetries_keep_opposite_corners_opposite() {
        let opposite = [0, 1, 0, 1].map(Tile);
        assert_eq!(square().maps(&opposite, &[1, 0, 1, 0].map(Tile)), Some(true));
        assert_eq!(square().maps(&opposite, &[0, 0, 1, 1].map(Tile)), Some(false));
        assert_eq!(square().stabiliser_order(&opposite), Some(4u8.into()));
    }
}
