//! The order in which a stress test tries cases: the rarest first.

use std::collections::{HashSet, VecDeque};
use std::ops::RangeInclusive;

use fewest_check::Reference;
use fewest_puzzle::Case;
use fewest_search::SearchError;

use crate::case_list::CaseList;
use crate::sampler1::exposure::{candidates, exposures, take_witnesses, unexposed};
use crate::sampler1::mistakes::likely_mistakes;
use crate::sampler1::population::{Population, Spread};
use crate::sampler1::stratum::Stratum;
use crate::sampler1::stream::Stream;
use crate::sampler1::thresholds::{MAX_SMALL_BOARDS, is_small};
use crate::sampler2::NEWEST;

/// How many of the very deepest cases count as rare.
const DEEPEST_CASES: usize = 26;
/// How deep cases are drawn where nothing bounds the distance.
const DEFAULT_DEPTH: u32 = 20;
/// Without a table each case costs searches of its own, so shrinking gets only this many a depth.
const MAX_WALKED_PER_DEPTH: usize = 8;

/// A supply of valid cases. The rare ones come first: the extremes, one of each distance, and one
/// for each likely mistake. Then come all the others, or random ones without end if those are too
/// many to list.
pub struct Hunt<'a> {
    population: Population<'a>,
    valid_strata: Vec<Stratum>,
    stream: Stream,
    queue: VecDeque<Case>,
    /// How many cases at the front of the queue are rare. They never share a batch with others.
    rare_left: usize,
    /// The rare cases so far, which are not given again.
    rare: HashSet<Case>,
    /// The strata that rare cases are still to be drawn from, one from each. Without a table that
    /// takes long, so it is put off until they are needed.
    undrawn: VecDeque<Stratum>,
    /// Every valid case, if they are few enough.
    listed: Option<CaseList>,
    /// The indices of the listed cases that are not rare and are still to be given, in order.
    listed_left: VecDeque<u32>,
}

impl<'a> Hunt<'a> {
    /// Puts the cases in order. The same seed gives the same order.
    pub fn new(reference: &'a Reference, seed: u64) -> Result<Self, SearchError> {
        Self::within(reference, seed, None)
    }

    /// As [`new`](Self::new). With `depths`, it gives only cases that need so many moves.
    pub(crate) fn within(
        reference: &'a Reference,
        seed: u64,
        depths: Option<RangeInclusive<u32>>,
    ) -> Result<Self, SearchError> {
        let population = Population::new(reference, NEWEST)?;
        let default_depth = depths.as_ref().map_or(DEFAULT_DEPTH, |depths| *depths.end());
        let mut valid_strata = population.valid_strata(default_depth);
        if let Some(depths) = &depths {
            valid_strata.retain(
                |stratum| matches!(stratum, Stratum::Depth(depth) if depths.contains(depth)),
            );
        }
        let mut hunt = Self {
            valid_strata,
            population,
            stream: Stream::new(seed, "stress", 0),
            queue: VecDeque::new(),
            rare_left: 0,
            rare: HashSet::new(),
            undrawn: VecDeque::new(),
            listed: None,
            listed_left: VecDeque::new(),
        };
        let deepest = hunt.population.deepest_answer().unwrap_or(default_depth);
        if !hunt.population.is_tabled() {
            hunt.undrawn.extend(boundary_strata(deepest));
            hunt.undrawn.extend(hunt.valid_strata.iter().rev());
            return Ok(hunt);
        }
        let mut rare = hunt.extreme_cases(deepest)?;
        rare.extend(hunt.witnesses_besides(&rare, deepest)?);
        hunt.queue_rare(rare);

        hunt.listed = match depths {
            Some(_) => hunt
                .population
                .cases_where(MAX_SMALL_BOARDS, |stratum| hunt.valid_strata.contains(&stratum))?,
            None => hunt.population.valid_cases()?,
        };
        if let Some(listed) = &hunt.listed {
            let others = (0..).zip(listed.iter()).filter(|(_, case)| !hunt.rare.contains(case));
            hunt.listed_left = others.map(|(index, _)| index).collect();
            hunt.stream.shuffle(hunt.listed_left.make_contiguous());
        }
        Ok(hunt)
    }

    /// Queues those of `cases` that are new. The queue must hold only rare cases.
    fn queue_rare(&mut self, cases: Vec<Case>) {
        self.queue.extend(cases.into_iter().filter(|case| self.rare.insert(case.clone())));
        self.rare_left = self.queue.len();
    }

    /// One case of each boundary stratum, then the deepest cases, and then one of every stratum.
    fn extreme_cases(&mut self, deepest: u32) -> Result<Vec<Case>, SearchError> {
        let mut cases = Vec::new();
        for stratum in boundary_strata(deepest) {
            cases.extend(self.draw_up_to(1, stratum)?);
        }
        let mut deep_cases = Vec::new();
        for depth in (0..=deepest).rev() {
            let wanted = DEEPEST_CASES - deep_cases.len();
            deep_cases.extend(self.draw_up_to(wanted, Stratum::Depth(depth))?);
        }
        cases.extend(deep_cases);
        for stratum in self.valid_strata.clone().into_iter().rev() {
            cases.extend(self.draw_up_to(1, stratum)?);
        }
        Ok(cases)
    }

    /// In a small puzzle, a case for each likely mistake that none of `cases` exposes.
    fn witnesses_besides(
        &mut self,
        cases: &[Case],
        deepest: u32,
    ) -> Result<Vec<Case>, SearchError> {
        let population = &self.population;
        let reference = population.reference;
        if !is_small(population.puzzle()) {
            return Ok(Vec::new());
        }
        let mistakes = likely_mistakes(&reference.rules, Some(deepest));
        let mut missed =
            unexposed(&mistakes, exposures(population, &mistakes, cases.to_vec())?.iter());
        if missed.is_empty() {
            return Ok(Vec::new());
        }
        let sample = candidates(population, &self.valid_strata, missed.clone(), &mut self.stream)?;
        take_witnesses(reference, &sample, 0..sample.len(), &mut missed)
    }

    /// Draws `limit` cases of `stratum`, or as many as it has. There are none if it is not valid.
    fn draw_up_to(&mut self, limit: usize, stratum: Stratum) -> Result<Vec<Case>, SearchError> {
        if limit == 0 || self.valid_strata.binary_search(&stratum).is_err() {
            return Ok(Vec::new());
        }
        let count = self.population.capacity(stratum).min(limit as u64) as usize;
        self.population.draw(stratum, count, Spread::Rough, &mut self.stream)
    }

    /// How many valid cases there are, if the hunt goes through them all.
    pub fn total(&self) -> Option<usize> {
        self.listed.as_ref().map(CaseList::len)
    }

    /// The next cases, at most `limit` of them. There are none once all have been given.
    pub fn next_batch(&mut self, limit: usize) -> Result<Vec<Case>, SearchError> {
        while self.rare_left < limit
            && let Some(stratum) = self.undrawn.pop_front()
        {
            let drawn = self.draw_up_to(1, stratum)?;
            self.queue_rare(drawn);
        }
        if self.queue.is_empty() {
            self.refill(limit)?;
        }
        let available = if self.rare_left > 0 { self.rare_left } else { self.queue.len() };
        let count = available.min(limit);
        self.rare_left = self.rare_left.saturating_sub(count);
        Ok(self.queue.drain(..count).collect())
    }

    /// Queues about `wanted` more cases: the next of those listed, or else random ones of every
    /// stratum. Without a table, it draws only from as many strata as it must.
    fn refill(&mut self, wanted: usize) -> Result<(), SearchError> {
        if let Some(listed) = &self.listed {
            let indices = self.listed_left.drain(..wanted.min(self.listed_left.len()));
            self.queue.extend(indices.map(|index| listed.get(index as usize)));
            return Ok(());
        }
        let mut strata = self.valid_strata.clone();
        let per_stratum =
            if self.population.is_walked() { 1 } else { wanted.div_ceil(strata.len().max(1)) };
        let mut enough = usize::MAX;
        if !self.population.is_tabled() {
            self.stream.shuffle(&mut strata);
            enough = wanted;
        }
        let mut drawn = Vec::new();
        for stratum in strata {
            if drawn.len() < enough {
                drawn.extend(self.draw_up_to(per_stratum, stratum)?);
            }
        }
        self.stream.shuffle(&mut drawn);
        self.queue.extend(drawn);
        Ok(())
    }

    /// Up to `limit` random valid cases that need exactly `depth` moves, for shrinking.
    pub fn at_depth(&mut self, depth: u32, limit: usize) -> Result<Vec<Case>, SearchError> {
        let limit =
            if self.population.is_walked() { limit.min(MAX_WALKED_PER_DEPTH) } else { limit };
        self.draw_up_to(limit, Stratum::Depth(depth))
    }
}

/// The strata at the edges of what is valid, where the deepest answer has `deepest` moves.
fn boundary_strata(deepest: u32) -> [Stratum; 4] {
    let past_deepest = Stratum::Depth(deepest.saturating_add(1));
    [Stratum::Depth(deepest), Stratum::Depth(0), Stratum::Unsolvable, past_deepest]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{ADJACENT_SWAPS, reference};

    #[test]
    fn every_case_comes_once_and_the_extremes_first() {
        let reference = reference(ADJACENT_SWAPS);
        let mut hunt = Hunt::new(&reference, 3).unwrap();
        assert_eq!(hunt.total(), Some(24));

        let mut cases = hunt.next_batch(2).unwrap();
        assert_eq!(reference.rules.write_input(&cases), "2\n4 3 2 1\n1 2 3 4\n");
        cases.extend(hunt.next_batch(100).unwrap());
        assert_eq!(cases.iter().collect::<HashSet<_>>().len(), 24);
        assert_eq!(hunt.next_batch(100).unwrap(), []);
    }
}
