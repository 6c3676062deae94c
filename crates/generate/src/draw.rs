//! Choosing the cases of each file of a group.

use std::collections::BTreeMap;

use fewest_problem::Pick;
use fewest_puzzle::{Board, Case, Ends, Puzzle};
use fewest_search::SearchError;

use crate::Stream;
use crate::plan::Recipe;
use crate::population::{Population, Stratum};
use crate::quota::share_turns;

/// Attempts at a file after which any kind of case will do, so long as the file is new.
const FAITHFUL_ATTEMPTS: usize = 24;

/// Every legal case in order, unless there are more than `most`.
pub(crate) fn legal_cases(puzzle: &Puzzle, most: u64) -> Option<Vec<Case>> {
    let is_open = matches!(puzzle.ends, Ends::Open(_));
    if puzzle.boards().pow(1 + u32::from(is_open)) > most.into() {
        return None;
    }
    let next = |board: &Board| {
        Some(board.clone()).and_then(|mut it| puzzle.stock.advance(&mut it).then_some(it))
    };
    let boards = || std::iter::successors(Some(puzzle.stock.first(puzzle.shape.cells())), next);
    let pairs = |goal: Board| boards().map(move |board| Case { board, goal: Some(goal.clone()) });
    Some(if is_open {
        boards().flat_map(pairs).collect()
    } else {
        boards().map(Case::from).collect()
    })
}

/// Draws the files of one group.
pub(crate) struct Drawer<'a> {
    population: &'a Population<'a>,
    recipe: &'a Recipe,
    /// Where files hold one case, the kind of each that is not fixed. They share the boards of
    /// each kind, as the cases of a larger file do.
    singles: Vec<Stratum>,
}

/// A file's cases, or a kind of case that could not be found.
pub(crate) type Drawn = Result<Vec<Case>, Stratum>;

impl<'a> Drawer<'a> {
    pub fn new(population: &'a Population<'a>, recipe: &'a Recipe) -> Self {
        let mut drawer = Self { population, recipe, singles: Vec::new() };
        if recipe.cases == 1 {
            let quotas = drawer.quotas(0, recipe.files - recipe.fixed.len());
            let mut turns: Vec<_> = (quotas.iter().enumerate())
                .flat_map(|(order, &(kind, count))| {
                    (0..count).map(move |round| (round, order, kind))
                })
                .collect();
            turns.sort();
            drawer.singles = turns.into_iter().map(|(_, _, kind)| kind).collect();
        }
        drawer
    }

    /// How many of `count` cases each kind gets, when `before` cases of the group came earlier.
    fn quotas(&self, before: usize, count: usize) -> Vec<(Stratum, usize)> {
        let recipe = self.recipe;
        let capacities = |kinds: &[Stratum]| {
            kinds.iter().map(|&it| self.population.capacity(it)).collect::<Vec<_>>()
        };
        let total = |kinds| capacities(kinds).iter().fold(0u64, |sum, &it| sum.saturating_add(it));
        let unanswered_within = |cases: usize| {
            let due = (cases as f64 * recipe.unanswered_share).round() as usize;
            if recipe.unanswered.is_empty() || cases < 3 { due } else { due.max(1) }
        };
        let unanswered_before = unanswered_within(before);
        let mut unanswered = (unanswered_within(before + count) - unanswered_before).min(count);
        if recipe.cases == 1 {
            // Files of one case cannot repeat a board, so the share gives way to what there is.
            let room = |kinds| total(kinds).min(count as u64) as usize;
            unanswered =
                unanswered.max(count - room(&recipe.answered)).min(room(&recipe.unanswered));
        }
        let answered = count - unanswered;
        let mut shares = if recipe.pick == Pick::Deepest {
            let mut left = answered as u64;
            let take = |capacity: u64| (capacity.min(left), left -= capacity.min(left)).0;
            let deepest: Vec<_> = capacities(&recipe.answered).into_iter().map(take).collect();
            share_turns(&deepest, 0, answered)
        } else {
            share_turns(&capacities(&recipe.answered), before - unanswered_before, answered)
        };
        shares.extend(share_turns(&capacities(&recipe.unanswered), unanswered_before, unanswered));
        recipe.answered.iter().chain(&recipe.unanswered).copied().zip(shares).collect()
    }

    /// The cases of file `index`. `attempt` counts the earlier draws that repeated another file.
    pub fn file(
        &self,
        index: usize,
        attempt: usize,
        stream: &mut Stream,
    ) -> Result<Drawn, SearchError> {
        let recipe = self.recipe;
        let mut cases: Vec<_> =
            recipe.fixed.iter().skip(index).step_by(recipe.files).cloned().collect();
        let count = if recipe.is_exact { 0 } else { recipe.cases - cases.len() };
        let mut quotas = match count {
            0 => Vec::new(),
            _ if attempt >= FAITHFUL_ATTEMPTS => {
                let kinds = recipe.kinds();
                // Stay near the front of the order at first: for "deepest", that is the point.
                let within = kinds.len().min(2 + (attempt - FAITHFUL_ATTEMPTS) / FAITHFUL_ATTEMPTS);
                (0..count).map(|_| (kinds[stream.index(within)], 1)).collect()
            }
            _ if recipe.cases == 1 => vec![(self.singles[index - recipe.fixed.len()], 1)],
            _ => self.quotas(index * recipe.cases, count),
        };
        if recipe.pick == Pick::Uniform && attempt < FAITHFUL_ATTEMPTS {
            quotas = self.by_weight(quotas, stream);
        }
        for (kind, count) in quotas.into_iter().filter(|(_, count)| *count > 0) {
            let drawn = self.population.draw(kind, count, recipe.pick == Pick::Uniform, stream)?;
            if drawn.len() < count {
                return Ok(Err(kind));
            }
            cases.extend(drawn);
        }
        stream.shuffle(&mut cases);
        Ok(Ok(cases))
    }

    /// Deals the answered cases out again, each distance as likely as its share of the boards.
    fn by_weight(
        &self,
        quotas: Vec<(Stratum, usize)>,
        stream: &mut Stream,
    ) -> Vec<(Stratum, usize)> {
        let kinds = &self.recipe.answered;
        let size = |kind: &Stratum| {
            if let Stratum::Depth(depth) = kind { self.population.layer_size(*depth) } else { None }
        };
        let Some(mut bounds) = kinds.iter().map(size).collect::<Option<Vec<u64>>>() else {
            return quotas;
        };
        (1..bounds.len()).for_each(|at| bounds[at] += bounds[at - 1]);
        let mut dealt = BTreeMap::new();
        for (kind, count) in quotas {
            if self.recipe.unanswered.contains(&kind) {
                dealt.insert(kind, count);
                continue;
            }
            for _ in 0..count {
                let board = stream.below(bounds[bounds.len() - 1]);
                *dealt
                    .entry(kinds[bounds.partition_point(|&bound| bound <= board)])
                    .or_default() += 1;
            }
        }
        dealt.into_iter().collect()
    }
}
