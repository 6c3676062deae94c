//! A stabiliser chain, built by the Schreier-Sims algorithm in the form that Knuth gives it.
//!
//! A chain describes a permutation group of any size with a few permutations. Level `k` stands for
//! the elements that fix the points before `k`. For each point that those elements can take `k`
//! to, the level keeps one element that does so, called a *representative*.
//!
//! All six permutations of three points, written as lists of images, have this chain:
//!
//! ```text
//! level 0   0 to 0: [0 1 2]   0 to 1: [1 0 2]   0 to 2: [2 1 0]
//! level 1                     1 to 1: [0 1 2]   1 to 2: [0 2 1]
//! level 2                                       2 to 2: [0 1 2]
//! ```
//!
//! Every element of the group is a product of one representative from each level, in exactly one
//! way. So the group's order is the product of the levels' sizes, here 3 * 2 * 1.
//!
//! To test a permutation, it is *sifted*: divided by the representative that agrees with it on
//! point 0, so that it fixes 0, then by the one for point 1, and so on. It is in the group if no
//! representative is missing on the way. While a chain is being built, what is left of an element
//! that fails to sift is just the representative that was missing.

use fewest_puzzle::Tile;
use num_bigint::BigUint;

use crate::reach::permutation::{Permutation, compose, identity, invert, is_even, orbits};

/// The steps allowed for building a chain.
const BUILD_STEPS: u64 = 1 << 32;
/// The steps allowed for deciding whether one board maps to another.
const MAPPING_STEPS: u64 = 1 << 28;
/// The steps allowed for counting the elements that leave a board as it is.
const STABILISER_STEPS: u64 = 8 * MAPPING_STEPS;
/// The steps charged for permuting a board, besides one for each cell.
const PERMUTING_STEPS: u64 = 32;
/// Random filling stops after this many elements for each point have sifted in a row.
const IDLE_ROUNDS_PER_POINT: usize = 30;

/// The work took more steps than it was allowed, so its answer is unknown.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct OutOfSteps;

/// The steps that some work may still take. They are counted, not timed, so that the same
/// questions are answered on every machine.
struct Budget {
    steps_left: u64,
}

impl Budget {
    fn spend(&mut self, steps: u64) -> Result<(), OutOfSteps> {
        self.steps_left = self.steps_left.checked_sub(steps).ok_or(OutOfSteps)?;
        Ok(())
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

/// What is left of an element when sifting finds no representative for it.
struct Residue {
    /// The level that lacks the representative.
    level: usize,
    /// It fixes the points before `level`.
    element: Permutation,
}

/// A permutation group, as a stabiliser chain.
pub(super) struct Chain {
    /// `levels[k][j]` fixes the points before `k` and takes `k` to `j`, if any element does.
    levels: Vec<Vec<Option<Representative>>>,
    /// The least point in each point's orbit.
    orbit_of: Vec<u8>,
}

impl Chain {
    /// The chain of the group that `generators` generate.
    pub fn new(points: usize, generators: &[Permutation]) -> Result<Self, OutOfSteps> {
        let mut chain = Self::with_only_the_identity(points, generators);
        if chain.fill_at_random(generators) {
            return Ok(chain);
        }
        let mut builder = SchreierSims {
            chain: Self::with_only_the_identity(points, generators),
            generators: vec![Vec::new(); points],
            budget: Budget { steps_left: BUILD_STEPS },
        };
        for generator in generators {
            builder.add(0, generator.clone())?;
        }
        Ok(builder.chain)
    }

    /// A chain that knows the orbits of `generators`, but none of their elements yet.
    fn with_only_the_identity(points: usize, generators: &[Permutation]) -> Self {
        let levels = vec![vec![None; points]; points];
        let mut chain = Self { levels, orbit_of: orbits(points, generators) };
        for level in 0..points {
            chain.insert(level, identity(points));
        }
        chain
    }

    /// Sifts random elements into the chain, and returns whether that surely completed it.
    ///
    /// Most puzzles give the largest group that their orbits and parity allow. Reaching that bound
    /// proves the chain complete, far sooner than the Schreier-Sims algorithm would.
    fn fill_at_random(&mut self, generators: &[Permutation]) -> bool {
        let mut missing = self.most_representatives(generators);
        let mut random = RandomElements::new(self.points(), generators);
        let max_idle_rounds = IDLE_ROUNDS_PER_POINT * self.points() + 2 * random.pool.len();
        let mut idle_rounds = 0;
        while missing > 0 && idle_rounds < max_idle_rounds {
            idle_rounds += 1;
            if let Some(residue) = self.sift(0, random.next_element()) {
                self.insert(residue.level, residue.element);
                missing -= 1;
                idle_rounds = 0;
            }
        }
        missing == 0
    }

    /// An upper bound on the representatives other than the identity: one for each pair of points
    /// in the same orbit. If all generators are even, the last such pair cannot be swapped.
    fn most_representatives(&self, generators: &[Permutation]) -> usize {
        let mut pairs = 0;
        for (point, orbit) in self.orbit_of.iter().enumerate() {
            pairs += self.orbit_of[..point].iter().filter(|&earlier| earlier == orbit).count();
        }
        let all_are_even = generators.iter().all(|generator| is_even(generator));
        if all_are_even { pairs.saturating_sub(1) } else { pairs }
    }

    /// Makes `element`, which must fix the points before `level`, a representative of that level.
    fn insert(&mut self, level: usize, element: Permutation) {
        let image = usize::from(element[level]);
        self.levels[level][image] = Some(Representative::new(&element));
    }

    /// Sifts `element` from `first_level` on. Returns `None` if the chain already holds it.
    fn sift(&self, first_level: usize, mut element: Permutation) -> Option<Residue> {
        for level in first_level..self.points() {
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

    /// How many points the group acts on.
    pub fn points(&self) -> usize {
        self.levels.len()
    }

    /// The least point in each point's orbit.
    pub fn orbit_of(&self) -> &[u8] {
        &self.orbit_of
    }

    /// How many elements the group has.
    pub fn order(&self) -> BigUint {
        self.levels.iter().map(|level| BigUint::from(level.iter().flatten().count())).product()
    }

    /// Whether some element rearranges the board `from` into the board `to`.
    pub fn maps(&self, from: &[Tile], to: &[Tile]) -> Result<bool, OutOfSteps> {
        self.maps_from_level(0, from, to, &mut Budget { steps_left: MAPPING_STEPS })
    }

    /// How many elements leave `board` looking the same, by only exchanging equal tiles.
    pub fn stabiliser_order(&self, board: &[Tile]) -> Result<BigUint, OutOfSteps> {
        // Those elements form a group too, whose order is the product of its own levels' sizes.
        let mut budget = Budget { steps_left: STABILISER_STEPS };
        let mut order = BigUint::from(1u8);
        for level in 0..board.len() {
            let mut level_size = 1u32;
            for image in (level + 1..board.len()).filter(|&image| board[image] == board[level]) {
                let Some(representative) = &self.levels[level][image] else { continue };
                let moved = representative.applied_to(board);
                if self.maps_from_level(level + 1, &moved, board, &mut budget)? {
                    level_size += 1;
                }
            }
            order *= level_size;
        }
        Ok(order)
    }

    /// [`maps`](Self::maps), for boards that agree before `level`, leaving those cells fixed.
    ///
    /// It backtracks over the cells that could supply the tile wanted in cell `level`. With
    /// distinct tiles there is only one such cell, and this is plain sifting.
    fn maps_from_level(
        &self,
        level: usize,
        from: &[Tile],
        to: &[Tile],
        budget: &mut Budget,
    ) -> Result<bool, OutOfSteps> {
        if from[level..] == to[level..] {
            return Ok(true);
        }
        for image in (level..from.len()).filter(|&image| from[image] == to[level]) {
            let Some(representative) = &self.levels[level][image] else { continue };
            budget.spend(from.len() as u64 + PERMUTING_STEPS)?;
            let moved = representative.applied_to(from);
            if self.maps_from_level(level + 1, &moved, to, budget)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// Builds a chain that is certain to be complete.
struct SchreierSims {
    chain: Chain,
    /// The generators that have been added to each level.
    generators: Vec<Vec<Permutation>>,
    budget: Budget,
}

impl SchreierSims {
    /// Extends the levels from `level` on to hold `element`, which fixes the points before it.
    fn add(&mut self, level: usize, element: Permutation) -> Result<(), OutOfSteps> {
        // Sifting takes time quadratic in the levels that are left.
        let levels_left = self.chain.points() - level;
        self.budget.spend(((levels_left + 4).pow(2) / 2) as u64)?;
        if self.chain.sift(level, element.clone()).is_none() {
            return Ok(());
        }

        // Every generator must be multiplied with every representative of the level. A product
        // either is a new representative, or divides by a known one to fix this level's point too.
        let representatives = self.chain.levels[level].iter().flatten();
        let mut products: Vec<Permutation> =
            representatives.map(|known| known.applied_to(&element)).collect();
        self.generators[level].push(element);
        while let Some(product) = products.pop() {
            let image = usize::from(product[level]);
            if let Some(known) = &self.chain.levels[level][image] {
                self.add(level + 1, compose(&known.inverse, &product))?;
            } else {
                for generator in &self.generators[level] {
                    products.push(compose(generator, &product));
                }
                self.chain.insert(level, product);
            }
        }
        Ok(())
    }
}

/// Nearly uniform elements of a group, by the product replacement algorithm. The sequence is the
/// same in every run.
struct RandomElements {
    /// Elements that together generate the group. Each round multiplies one by another.
    pool: Vec<Permutation>,
    /// The product of all elements made so far, which mixes faster than they do.
    accumulator: Permutation,
    /// The state of a linear congruential generator.
    state: u64,
}

impl RandomElements {
    const SPARE_POOL_ENTRIES: usize = 10;
    const SEED: u64 = 0x9e37_79b9_7f4a_7c15;
    const MULTIPLIER: u64 = 6_364_136_223_846_793_005;

    fn new(points: usize, generators: &[Permutation]) -> Self {
        let pool_size = generators.len() + Self::SPARE_POOL_ENTRIES;
        let pool = generators.iter().cycle().take(pool_size).cloned().collect();
        Self { pool, accumulator: identity(points), state: Self::SEED }
    }

    /// The next element. There must have been at least one generator.
    fn next_element(&mut self) -> Permutation {
        self.state = self.state.wrapping_mul(Self::MULTIPLIER).wrapping_add(1);
        // The state's upper bits are the most random. They choose two different entries.
        let size = self.pool.len();
        let replaced = (self.state >> 44) as usize % size;
        let factor = (replaced + 1 + (self.state >> 20) as usize % (size - 1)) % size;
        self.pool[replaced] = compose(&self.pool[replaced], &self.pool[factor]);
        self.accumulator = compose(&self.accumulator, &self.pool[replaced]);
        self.accumulator.clone()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::examples::board_of;

    /// The rotations and reflections of a square, which random filling cannot prove complete.
    fn square_symmetries() -> Chain {
        Chain::new(4, &[vec![1, 2, 3, 0], vec![3, 2, 1, 0]]).unwrap()
    }

    #[test]
    fn well_known_groups_have_their_orders() {
        let rotation = vec![1, 2, 3, 4, 0];
        let symmetric = Chain::new(5, &[rotation.clone(), vec![1, 0, 2, 3, 4]]).unwrap();
        assert_eq!(symmetric.order(), 120u8.into());
        let alternating = Chain::new(5, &[rotation, vec![1, 2, 0, 3, 4]]).unwrap();
        assert_eq!(alternating.order(), 60u8.into());
        assert_eq!(square_symmetries().order(), 8u8.into());
        assert_eq!(Chain::new(3, &[]).unwrap().order(), 1u8.into());
    }

    #[test]
    fn boards_with_equal_tiles_are_mapped_and_stabilised() {
        let chain = square_symmetries();
        let adjacent = board_of(&[0, 0, 1, 1]);
        let opposite = board_of(&[0, 1, 0, 1]);
        assert_eq!(chain.maps(&adjacent, &board_of(&[1, 0, 0, 1])), Ok(true));
        assert_eq!(chain.maps(&adjacent, &opposite), Ok(false));
        assert_eq!(chain.stabiliser_order(&adjacent), Ok(2u8.into()));
        assert_eq!(chain.stabiliser_order(&opposite), Ok(4u8.into()));
    }
}
