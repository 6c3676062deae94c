//! A stabiliser chain for a permutation group (Schreier-Sims, in Knuth's form).

use fewest_puzzle::Tile;
use num_bigint::BigUint;

/// Each point's image.
pub(super) type Permutation = Vec<u8>;

/// Steps allowed for building a chain, and for one question. Past them we cannot tell.
const BUILD_BUDGET: u64 = 1 << 32;
const SEARCH_BUDGET: u64 = 1 << 28;

pub(super) fn identity(points: usize) -> Permutation {
    (0..points).map(|point| point as u8).collect()
}

/// `outer[inner[i]]` for each `i`: a product of permutations, or a permuted board.
pub(super) fn compose<T: Copy>(outer: &[T], inner: &[u8]) -> Vec<T> {
    inner.iter().map(|&point| outer[usize::from(point)]).collect()
}

pub(super) fn invert(permutation: &[u8]) -> Permutation {
    let mut inverse = permutation.to_vec();
    for (point, &image) in permutation.iter().enumerate() {
        inverse[usize::from(image)] = point as u8;
    }
    inverse
}

fn is_even(permutation: &[u8]) -> bool {
    let inversions = (0..permutation.len())
        .map(|at| permutation[..at].iter().filter(|&&image| image > permutation[at]).count());
    inversions.sum::<usize>().is_multiple_of(2)
}

/// An element with its inverse.
type Coset = (Permutation, Permutation);

pub(super) struct Chain {
    /// `levels[k][j]` fixes the points before `k` and takes `k` to `j`.
    levels: Vec<Vec<Option<Coset>>>,
    /// The least point in each point's orbit.
    pub orbit_of: Vec<u8>,
}

impl Chain {
    pub fn new(points: usize, generators: &[Permutation]) -> Option<Self> {
        let mut chain = Self::trivial(points, generators);
        if chain.fill_at_random(generators) {
            return Some(chain);
        }
        chain = Self::trivial(points, generators);
        let (mut strong, mut budget) = (vec![Vec::new(); points], BUILD_BUDGET);
        for generator in generators {
            chain.add(0, generator.clone(), &mut strong, &mut budget)?;
        }
        Some(chain)
    }

    fn trivial(points: usize, generators: &[Permutation]) -> Self {
        let level = |base| {
            (0..points)
                .map(|to| (to == base).then(|| (identity(points), identity(points))))
                .collect()
        };
        let mut orbit_of = identity(points);
        for (point, &image) in generators.iter().flat_map(|it| it.iter().enumerate()) {
            let (a, b) = (orbit_of[point], orbit_of[usize::from(image)]);
            if a != b {
                orbit_of.iter_mut().filter(|it| **it == a.max(b)).for_each(|it| *it = a.min(b));
            }
        }
        Self { levels: (0..points).map(level).collect(), orbit_of }
    }

    /// Most puzzles give the largest group that their orbits and parity allow. Reaching that
    /// bound proves the chain complete, far sooner than Schreier's generators would.
    fn fill_at_random(&mut self, generators: &[Permutation]) -> bool {
        let points = self.levels.len();
        let earlier_peers =
            |at| self.orbit_of[..at].iter().filter(|&&it| it == self.orbit_of[at]).count();
        let mut missing: usize = (0..points).map(earlier_peers).sum();
        if missing > 0 && generators.iter().all(|generator| is_even(generator)) {
            missing -= 1;
        }
        let mut pool: Vec<_> =
            generators.iter().cycle().take(generators.len() + 10).cloned().collect();
        let (mut state, mut product, mut idle) = (0x9e37_79b9_7f4a_7c15_u64, identity(points), 0);
        while missing > 0 && idle < 30 * points + 2 * pool.len() {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            let size = pool.len();
            let first = (state >> 44) as usize % size;
            let second = (first + 1 + (state >> 20) as usize % (size - 1)) % size;
            pool[first] = compose(&pool[first], &pool[second]);
            product = compose(&product, &pool[first]);
            idle += 1;
            if let Some((level, rest)) = self.sift(0, product.clone()) {
                self.record(level, rest);
                (missing, idle) = (missing - 1, 0);
            }
        }
        missing == 0
    }

    fn record(&mut self, level: usize, element: Permutation) {
        let (image, inverse) = (usize::from(element[level]), invert(&element));
        self.levels[level][image] = Some((element, inverse));
    }

    /// The level at which `element` leaves the chain and what is left of it, or `None` if inside.
    fn sift(&self, from: usize, mut element: Permutation) -> Option<(usize, Permutation)> {
        for level in from..self.levels.len() {
            let image = usize::from(element[level]);
            if image != level {
                let Some((_, inverse)) = &self.levels[level][image] else {
                    return Some((level, element));
                };
                element[level..].iter_mut().for_each(|it| *it = inverse[usize::from(*it)]);
            }
        }
        None
    }

    fn add(
        &mut self,
        level: usize,
        element: Permutation,
        strong: &mut [Vec<Permutation>],
        budget: &mut u64,
    ) -> Option<()> {
        *budget = budget.checked_sub(((self.levels.len() - level + 4).pow(2) / 2) as u64)?;
        if self.sift(level, element.clone()).is_none() {
            return Some(());
        }
        let known = self.levels[level].iter().flatten();
        let mut pending: Vec<_> = known.map(|(coset, _)| compose(&element, coset)).collect();
        strong[level].push(element);
        while let Some(next) = pending.pop() {
            if let Some((_, inverse)) = &self.levels[level][usize::from(next[level])] {
                self.add(level + 1, compose(inverse, &next), strong, budget)?;
            } else {
                pending.extend(strong[level].iter().map(|generator| compose(generator, &next)));
                self.record(level, next);
            }
        }
        Some(())
    }

    pub fn order(&self) -> BigUint {
        self.levels.iter().map(|level| BigUint::from(level.iter().flatten().count())).product()
    }

    /// Whether some element turns `from` into `to`.
    pub fn maps(&self, from: &[Tile], to: &[Tile]) -> Option<bool> {
        self.search(0, from, to, &mut { SEARCH_BUDGET })
    }

    /// How many elements leave `board` looking the same.
    pub fn stabiliser(&self, board: &[Tile]) -> Option<BigUint> {
        let (mut order, mut budget) = (BigUint::from(1u8), 8 * SEARCH_BUDGET);
        for level in 0..board.len() {
            let mut images = 1u32;
            for image in (level + 1..board.len()).filter(|&image| board[image] == board[level]) {
                if let Some((coset, _)) = &self.levels[level][image] {
                    let moved = compose(board, coset);
                    images += u32::from(self.search(level + 1, &moved, board, &mut budget)?);
                }
            }
            order *= images;
        }
        Some(order)
    }

    fn search(&self, level: usize, from: &[Tile], to: &[Tile], budget: &mut u64) -> Option<bool> {
        if from[level..] == to[level..] {
            return Some(true);
        }
        for image in (level..from.len()).filter(|&image| from[image] == to[level]) {
            if let Some((coset, _)) = &self.levels[level][image] {
                *budget = budget.checked_sub(from.len() as u64 + 32)?;
                if self.search(level + 1, &compose(from, coset), to, budget)? {
                    return Some(true);
                }
            }
        }
        Some(false)
    }
}
