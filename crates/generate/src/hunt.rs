//! The order in which a stress test tries cases: the rarest first.

use std::collections::{HashSet, VecDeque};

use fewest_check::Reference;
use fewest_puzzle::Case;
use fewest_search::SearchError;

use crate::mistakes::MAX_TABLED_BOARDS;
use crate::placement::{candidates, probe};
use crate::population::{Population, Stratum};
use crate::{Mistake, Stream};

/// How many of the very deepest boards come first.
const DEEPEST: usize = 26;
/// How deep cases are drawn where nothing bounds the distance.
const DEFAULT_DEPTH: u32 = 20;

/// A supply of valid cases.
pub struct Hunt<'a> {
    population: Population<'a>,
    kinds: Vec<Stratum>,
    stream: Stream,
    queue: VecDeque<Case>,
    /// How many at the front of the queue are rare, and get a run of their own.
    rare: usize,
    total: Option<usize>,
}

impl<'a> Hunt<'a> {
    /// Puts the cases in order.
    pub fn new(reference: &'a Reference, seed: u64) -> Result<Self, SearchError> {
        let (population, mut stream) =
            (Population::new(reference)?, Stream::new(seed, "stress", 0));
        let kinds = population.valid_kinds(DEFAULT_DEPTH);
        let deepest = population.deepest_answer().unwrap_or(DEFAULT_DEPTH);
        let mut some = |kind, most: usize| {
            let count =
                if kinds.contains(&kind) { population.capacity(kind).min(most as u64) } else { 0 };
            population.draw(kind, count as usize, false, &mut stream)
        };
        let mut rare = Vec::new();
        for kind in [
            Stratum::Depth(deepest),
            Stratum::Depth(0),
            Stratum::Unsolvable,
            Stratum::Depth(deepest.saturating_add(1)),
        ] {
            rare.extend(some(kind, 1)?);
        }
        let mut deep = Vec::new();
        for depth in (0..=deepest).rev() {
            deep.extend(some(
                Stratum::Depth(depth),
                if population.max_distance().is_some() { DEEPEST - deep.len() } else { 1 },
            )?);
        }
        rare.extend(deep);
        for &kind in kinds.iter().rev() {
            rare.extend(some(kind, 1)?);
        }
        if reference.rules.puzzle.boards() <= MAX_TABLED_BOARDS.into() {
            let mistakes = Mistake::all(reference, Some(deepest));
            let known = probe(&population, &mistakes, rare.clone())?;
            let is_missed = |(at, it): &(usize, &Mistake)| {
                !it.is_harmless() && known.iter().all(|probe| !probe.exposes[*at])
            };
            let missed: Vec<_> =
                mistakes.iter().enumerate().filter(is_missed).map(|it| it.1).collect();
            let solved = reference.solve_cases(if missed.is_empty() {
                Vec::new()
            } else {
                candidates(&population, &kinds, &missed, &mut stream)?
            })?;
            for mistake in missed {
                rare.extend(
                    mistake
                        .differs(reference, &solved)?
                        .iter()
                        .position(|&it| it)
                        .map(|at| solved.cases[at].clone()),
                );
            }
        }
        let mut seen = HashSet::new();
        rare.retain(|case| seen.insert(case.clone()));
        let (all, count) = (population.valid_cases()?, rare.len());
        let total = all.as_ref().map(Vec::len);
        let mut rest = all.unwrap_or_default();
        rest.retain(|case| !seen.contains(case));
        stream.shuffle(&mut rest);
        Ok(Self {
            population,
            kinds,
            stream,
            queue: rare.into_iter().chain(rest).collect(),
            rare: count,
            total,
        })
    }

    /// How many valid cases there are, if the hunt goes through them all.
    pub fn total(&self) -> Option<usize> {
        self.total
    }

    /// The next cases, at most `most`. There are none once all have been given.
    pub fn next_batch(&mut self, most: usize) -> Result<Vec<Case>, SearchError> {
        if self.queue.is_empty() && self.total.is_none() {
            // Without a table each case is a search of its own, so draw few at a time.
            let each = if self.population.max_distance().is_some() {
                most.div_ceil(self.kinds.len())
            } else {
                1
            };
            let mut drawn = Vec::new();
            for &kind in &self.kinds {
                let count = self.population.capacity(kind).min(each as u64) as usize;
                drawn.extend(self.population.draw(kind, count, false, &mut self.stream)?);
            }
            self.stream.shuffle(&mut drawn);
            self.queue.extend(drawn);
        }
        let count = most.min(if self.rare > 0 { self.rare } else { self.queue.len() });
        self.rare = self.rare.saturating_sub(count);
        Ok(self.queue.drain(..count).collect())
    }

    /// Up to `most` cases at one distance, for shrinking.
    pub fn at_depth(&mut self, depth: u32, most: usize) -> Result<Vec<Case>, SearchError> {
        let (kind, most) = (
            Stratum::Depth(depth),
            if self.population.max_distance().is_some() { most } else { most.min(8) },
        );
        let count = if self.kinds.contains(&kind) {
            self.population.capacity(kind).min(most as u64)
        } else {
            0
        };
        self.population.draw(kind, count as usize, false, &mut self.stream)
    }
}
