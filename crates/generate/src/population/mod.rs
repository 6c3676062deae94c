//! The cases of a puzzle, by distance, and drawing from them.

mod tabled;
mod walked;

use std::collections::HashSet;

use fewest_check::Reference;
use fewest_puzzle::{Case, Ends};
use fewest_search::{SearchError, Want};

use crate::Stream;
use tabled::Tabled;

// These two limits decide which sampler a puzzle gets, and so its bytes. They must not change.
const MAX_TABLED_BOARDS: u64 = 1 << 32;
const MAX_TABLED_REACHABLE: u64 = 1 << 24;

/// The greatest distance at which cases are looked for without a table.
pub(crate) const MAX_WALK: u32 = 2000;
/// How often a draw is repeated for a case that the file already has.
const REDRAWS: usize = 16;
const UNSOLVABLE_TRIES: usize = 1 << 20;

/// A kind of case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Stratum {
    Depth(u32),
    Unsolvable,
}

pub(crate) struct Population<'a> {
    pub reference: &'a Reference,
    /// `None` where the puzzle is too large for a table, and cases are found by walking.
    tabled: Option<Tabled>,
}

impl<'a> Population<'a> {
    pub fn new(reference: &'a Reference) -> Result<Self, SearchError> {
        let (solver, puzzle) = (&reference.solver, &reference.rules.puzzle);
        let fits = puzzle.boards() <= MAX_TABLED_BOARDS.into()
            || solver
                .reach()
                .count(puzzle.origins())
                .is_none_or(|it| it <= MAX_TABLED_REACHABLE.into());
        let tabled = match fits.then(|| Tabled::new(solver)) {
            None | Some(Err(SearchError::TooLarge(_))) => None,
            Some(tabled) => Some(tabled?),
        };
        Ok(Self { reference, tabled })
    }

    /// The greatest distance, if it is known.
    pub fn max_distance(&self) -> Option<u32> {
        self.tabled.as_ref().map(Tabled::max_distance)
    }

    /// The greatest distance that an answer can hold, if anything bounds it.
    pub fn deepest_answer(&self) -> Option<u32> {
        let rules = &self.reference.rules;
        [self.max_distance(), rules.input.max_distance, rules.output.max_distance]
            .into_iter()
            .flatten()
            .min()
    }

    /// The kinds of valid case, up to one move past the deepest answer, or to `otherwise`.
    pub fn valid_kinds(&self, otherwise: u32) -> Vec<Stratum> {
        let rules = &self.reference.rules;
        let bounds = [
            self.max_distance(),
            rules.input.max_distance,
            rules.output.max_distance.map(|it| it.saturating_add(1)),
        ];
        let deepest = bounds
            .into_iter()
            .flatten()
            .min()
            .unwrap_or(otherwise)
            .min(self.max_distance().unwrap_or(MAX_WALK));
        let has_unsolvable =
            rules.output.unreachable.is_some() && self.capacity(Stratum::Unsolvable) > 0;
        (0..=deepest)
            .map(Stratum::Depth)
            .chain(has_unsolvable.then_some(Stratum::Unsolvable))
            .collect()
    }

    /// The kind of each case.
    pub fn kinds_of(&self, cases: &[Case]) -> Result<Vec<Stratum>, SearchError> {
        let routes = self.reference.solver.solve(cases, Want::default())?;
        Ok(routes
            .into_iter()
            .map(|route| route.map_or(Stratum::Unsolvable, |it| Stratum::Depth(it.distance)))
            .collect())
    }

    /// Every valid case in order, unless the legal ones are too many.
    pub fn valid_cases(&self) -> Result<Option<Vec<Case>>, SearchError> {
        let rules = &self.reference.rules;
        self.cases_where(crate::mistakes::MAX_TABLED_BOARDS, |kind| match kind {
            Stratum::Depth(depth) => rules.input.max_distance.is_none_or(|most| depth <= most),
            Stratum::Unsolvable => rules.output.unreachable.is_some(),
        })
    }

    /// Every case of the wanted kinds in order, unless the legal ones are more than `most`.
    pub fn cases_where(
        &self,
        most: u64,
        is_wanted: impl Fn(Stratum) -> bool,
    ) -> Result<Option<Vec<Case>>, SearchError> {
        let puzzle = &self.reference.rules.puzzle;
        let Some(mut cases) = crate::draw::legal_cases(puzzle, most) else { return Ok(None) };
        let mut kinds = self.kinds_of(&cases)?.into_iter();
        cases.retain(|_| kinds.next().is_some_and(&is_wanted));
        Ok(Some(cases))
    }

    /// For each distance, the boards that lie no further. Empty without a table.
    pub fn cumulative_layers(&self) -> Vec<u64> {
        let layers = self.tabled.iter().flat_map(Tabled::own_layers);
        layers.scan(0, |sum, count| Some((*sum += count, *sum).1)).collect()
    }

    pub fn is_open(&self) -> bool {
        matches!(self.reference.rules.puzzle.ends, Ends::Open(_))
    }

    /// How many boards lie at `depth` from the definition's own, if that is known.
    pub fn layer_size(&self, depth: u32) -> Option<u64> {
        self.tabled.as_ref().map(|tabled| tabled.layer_size(depth))
    }

    /// How many different cases of this kind there are, or at least an upper bound.
    pub fn capacity(&self, stratum: Stratum) -> u64 {
        let (solver, puzzle) = (&self.reference.solver, &self.reference.rules.puzzle);
        let saturated = |count| u64::try_from(count).unwrap_or(u64::MAX);
        let boards = match (stratum, &self.tabled) {
            (Stratum::Depth(depth), Some(tabled)) => tabled.layer_size(depth),
            (Stratum::Depth(0), None) => puzzle.origins().len() as u64,
            (Stratum::Depth(_), None) => u64::MAX,
            (Stratum::Unsolvable, Some(tabled)) => {
                saturated(puzzle.boards() - tabled.least_reachable())
            }
            (Stratum::Unsolvable, None) => solver
                .reach()
                .count(puzzle.origins())
                .map_or(0, |it| saturated(puzzle.boards() - it)),
        };
        if self.is_open() { boards.saturating_mul(saturated(puzzle.boards())) } else { boards }
    }

    /// Any legal case, each equally likely.
    pub fn any_case(&self, stream: &mut Stream) -> Case {
        let puzzle = &self.reference.rules.puzzle;
        let mut board = || stream.board(&puzzle.stock, puzzle.shape.cells());
        Case { board: board(), goal: self.is_open().then(board) }
    }

    /// `count` cases of one kind, all different while that can be had. With `even`, each case of
    /// the kind is equally likely, which on a very large table takes longer.
    /// There are fewer if no such case could be found.
    pub fn draw(
        &self,
        stratum: Stratum,
        count: usize,
        even: bool,
        stream: &mut Stream,
    ) -> Result<Vec<Case>, SearchError> {
        let solver = &self.reference.solver;
        match (stratum, &self.tabled) {
            (Stratum::Depth(depth), None) => walked::draw(solver, depth, count, stream),
            (Stratum::Depth(depth), Some(tabled)) => {
                match tabled.listed(depth).filter(|_| !self.is_open()) {
                    Some(layer) => Ok(stream
                        .distinct(layer.len(), count)
                        .iter()
                        .map(|&at| layer[at].clone().into())
                        .collect()),
                    None => without_repeats(count, || {
                        Ok(Some(tabled.draw(solver, depth, even, stream)))
                    }),
                }
            }
            (Stratum::Unsolvable, _) => without_repeats(count, || self.unsolvable(stream)),
        }
    }

    fn unsolvable(&self, stream: &mut Stream) -> Result<Option<Case>, SearchError> {
        let (solver, puzzle) = (&self.reference.solver, &self.reference.rules.puzzle);
        for _ in 0..UNSOLVABLE_TRIES {
            let case = self.any_case(stream);
            let solvable = match (
                &self.tabled,
                solver.reach().connects(puzzle.start(&case), puzzle.goals(&case)),
            ) {
                (_, Some(solvable)) => solvable,
                (Some(_), None) => solver.solve_one(&case, Want::default())?.is_some(),
                (None, None) => return Ok(None),
            };
            if !solvable {
                return Ok(Some(case));
            }
        }
        Ok(None)
    }

    /// The cases of the definition's own boards at `depth`, in order, if they can be listed.
    pub fn listed(&self, depth: u32) -> Option<impl Iterator<Item = Case>> {
        let layer = self.tabled.as_ref()?.listed(depth)?;
        Some(layer.iter().map(|board| self.reference.rules.puzzle.case_of(board.clone())))
    }
}

fn without_repeats(
    count: usize,
    mut draw: impl FnMut() -> Result<Option<Case>, SearchError>,
) -> Result<Vec<Case>, SearchError> {
    let (mut cases, mut seen, mut redraws) = (Vec::new(), HashSet::new(), 0);
    while cases.len() < count {
        let Some(case) = draw()? else { break };
        if seen.insert(case.clone()) || redraws == REDRAWS {
            cases.push(case);
            redraws = 0;
        } else {
            redraws += 1;
        }
    }
    Ok(cases)
}
