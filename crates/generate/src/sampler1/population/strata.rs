//! How large each stratum of a puzzle is, and drawing cases from one.

use std::collections::HashSet;

use fewest_check::Reference;
use fewest_puzzle::{Case, Ends, Puzzle};
use fewest_search::{Query, SearchError};
use num_bigint::BigUint;

use crate::case_list::{CaseList, cases_at_once};
use crate::sampler1::algebra::Reachability;
use crate::sampler1::population::enumerate::legal_cases;
use crate::sampler1::population::tabled::{Spread, Tables};
use crate::sampler1::population::walked::Walks;
use crate::sampler1::stratum::Stratum;
use crate::sampler1::stream::Stream;
use crate::sampler1::thresholds::{self, MAX_SMALL_BOARDS, MAX_WALK};
use crate::sampler2::cosets::size_if_summed;
use crate::sampler2::summed::Sums;

/// How often a case that has already been drawn is thrown back before it is accepted.
const MAX_REDRAWS: usize = 16;
/// How many random cases are tried in search of an unsolvable one.
const UNSOLVABLE_TRIES: usize = 1 << 20;

/// All the cases of one puzzle.
pub(crate) struct Population<'a> {
    pub reference: &'a Reference,
    reachability: Reachability<'a>,
    method: Method<'a>,
    /// The most legal boards that fail to reach some one goal. It is 0 if that is unknown.
    unsolvable_boards: u64,
}

/// How cases at a given distance are found.
enum Method<'a> {
    Tabled(Tables<'a>),
    Walked(Walks<'a>),
    /// Only sampler 2 has this.
    Summed(Sums<'a>),
}

impl<'a> Population<'a> {
    /// Decides how this version of the sampler finds cases, and builds any tables.
    pub fn new(reference: &'a Reference, sampler: u32) -> Result<Self, SearchError> {
        let puzzle = &*reference.rules.puzzle;
        let reachability = Reachability::new(&reference.solver);
        let unsolvable_besides = |reachable: Option<BigUint>| {
            reachable.map_or(0, |count| saturate(puzzle.boards() - count))
        };
        if let Some(coset_size) = size_if_summed(sampler, puzzle) {
            let method = Method::Summed(Sums::new(&reference.solver, coset_size)?);
            let unsolvable_boards = unsolvable_besides(reachability.count(puzzle.origins())?);
            return Ok(Self { reference, reachability, method, unsolvable_boards });
        }
        let counted = if thresholds::is_always_tabled(&puzzle.boards()) {
            None
        } else {
            reachability.count(puzzle.origins())?
        };
        let tables = if counted.as_ref().is_some_and(thresholds::has_too_many_reachable) {
            None
        } else {
            Tables::build(puzzle, &reachability)?
        };
        let reachable = match &tables {
            Some(tables) => Some(tables.fewest_reachable().into()),
            None => counted,
        };
        let method = match tables {
            Some(tables) => Method::Tabled(tables),
            None => Method::Walked(Walks::new(&reference.solver, sampler)),
        };
        Ok(Self {
            reference,
            reachability,
            method,
            unsolvable_boards: unsolvable_besides(reachable),
        })
    }

    pub fn puzzle(&self) -> &'a Puzzle {
        &self.reference.rules.puzzle
    }

    fn tables(&self) -> Option<&Tables<'a>> {
        match &self.method {
            Method::Tabled(tables) => Some(tables),
            Method::Walked(_) | Method::Summed(_) => None,
        }
    }

    /// Whether cases come from complete tables.
    pub fn is_tabled(&self) -> bool {
        self.tables().is_some()
    }

    /// Whether cases come from random walks, so that each costs searches of its own.
    pub fn is_walked(&self) -> bool {
        matches!(self.method, Method::Walked(_))
    }

    /// Whether cases are drawn by algebra, as only sampler 2 does.
    pub fn is_summed(&self) -> bool {
        matches!(self.method, Method::Summed(_))
    }

    /// Whether each case gives its own goal as well as its start.
    pub fn cases_give_goals(&self) -> bool {
        matches!(self.puzzle().ends, Ends::Open(_))
    }

    /// The greatest distance at which cases can be drawn. Random walks cannot tell it.
    pub fn max_distance(&self) -> Option<u32> {
        match &self.method {
            Method::Tabled(tables) => Some(tables.max_distance()),
            Method::Summed(sums) => Some(sums.deepest()),
            Method::Walked(_) => None,
        }
    }

    /// As [`max_distance`](Self::max_distance), but only if no case is deeper.
    pub fn proved_max_distance(&self) -> Option<u32> {
        let is_unproved = matches!(&self.method, Method::Summed(sums) if !sums.is_top_known());
        self.max_distance().filter(|_| !is_unproved)
    }

    /// The greatest distance that an answer can hold, if anything bounds it.
    pub fn deepest_answer(&self) -> Option<u32> {
        let rules = &self.reference.rules;
        let bounds = [self.max_distance(), rules.input.max_distance, rules.output.max_distance];
        bounds.into_iter().flatten().min()
    }

    /// Whether valid inputs may hold unsolvable cases, and some are known to exist.
    pub fn has_valid_unsolvable_cases(&self) -> bool {
        self.reference.rules.output.unreachable.is_some() && self.unsolvable_boards > 0
    }

    /// The strata of valid cases in order, down to one move past the deepest answer. If nothing
    /// bounds the distance, they go down to `default_depth`.
    pub fn valid_strata(&self, default_depth: u32) -> Vec<Stratum> {
        let rules = &self.reference.rules;
        let past_limit = rules.output.max_distance.map(|limit| limit.saturating_add(1));
        let bounds = [self.max_distance(), rules.input.max_distance, past_limit];
        let mut deepest = bounds
            .into_iter()
            .flatten()
            .min()
            .unwrap_or(default_depth.max(rules.input.min_distance()));
        if self.is_walked() {
            deepest = deepest.min(MAX_WALK);
        }
        let mut strata: Vec<_> =
            (rules.input.min_distance()..=deepest).map(Stratum::Depth).collect();
        if self.has_valid_unsolvable_cases() {
            strata.push(Stratum::Unsolvable);
        }
        strata
    }

    /// The stratum of each case.
    pub fn strata_of(&self, cases: &[Case]) -> Result<Vec<Stratum>, SearchError> {
        let routes = self.reference.solver.solve(cases, Query::default())?;
        let strata = routes.into_iter().map(|route| match route {
            Some(route) => Stratum::Depth(route.distance),
            None => Stratum::Unsolvable,
        });
        Ok(strata.collect())
    }

    /// Every valid case in order, or `None` if the legal cases are too many to list.
    pub fn valid_cases(&self) -> Result<Option<CaseList>, SearchError> {
        let rules = &self.reference.rules;
        self.cases_where(MAX_SMALL_BOARDS, |stratum| match stratum {
            Stratum::Depth(depth) => {
                depth >= rules.input.min_distance()
                    && rules.input.max_distance.is_none_or(|most| depth <= most)
            }
            Stratum::Unsolvable => rules.output.unreachable.is_some(),
        })
    }

    /// Every case of the wanted strata in order, or `None` if over `limit` cases are legal.
    pub fn cases_where(
        &self,
        limit: u64,
        is_wanted: impl Fn(Stratum) -> bool,
    ) -> Result<Option<CaseList>, SearchError> {
        let Some(mut legal) = legal_cases(self.puzzle(), limit) else { return Ok(None) };
        let mut wanted = CaseList::default();
        loop {
            let cases: Vec<Case> =
                legal.by_ref().take(cases_at_once(&self.reference.solver)).collect();
            if cases.is_empty() {
                return Ok(Some(wanted));
            }
            let strata = self.strata_of(&cases)?;
            let with_strata = cases.into_iter().zip(strata);
            wanted.extend(
                with_strata.filter(|(_, stratum)| is_wanted(*stratum)).map(|(case, _)| case),
            );
        }
    }

    /// How many boards lie at each distance from the definition's own. Empty without a table.
    pub fn home_layer_sizes(&self) -> &[u64] {
        self.tables().map_or(&[], Tables::home_layer_sizes)
    }

    /// How common the cases at `depth` are beside those at other depths. With tables it is the most
    /// boards that lie there from any one goal. Random walks cannot tell, and give 0.
    pub fn frequency(&self, depth: u32) -> u64 {
        match &self.method {
            Method::Tabled(tables) => tables.layer_size(depth),
            Method::Summed(sums) => sums.frequency(depth),
            Method::Walked(_) => 0,
        }
    }

    /// The cases of `stratum` that have the definition's own start or goal, in order. It is `None`
    /// unless they are a layer of a table that is small enough to be listed.
    pub fn listed_cases(&self, stratum: Stratum) -> Result<Option<CaseList>, SearchError> {
        let (Some(tables), Stratum::Depth(depth)) = (self.tables(), stratum) else {
            return Ok(None);
        };
        let Some(boards) = tables.home_layer(depth)? else { return Ok(None) };
        Ok(Some(boards.iter().map(|listed| self.puzzle().case_of(listed.board)).collect()))
    }

    /// How many different cases `stratum` has, or an upper bound on that.
    pub fn capacity(&self, stratum: Stratum) -> u64 {
        let boards = match (stratum, &self.method) {
            (Stratum::Depth(depth), Method::Tabled(tables)) => tables.layer_size(depth),
            (Stratum::Depth(depth), Method::Summed(sums)) => sums.capacity(depth),
            (Stratum::Depth(0), Method::Walked(_)) => self.puzzle().origins().len() as u64,
            (Stratum::Depth(_), Method::Walked(_)) => u64::MAX,
            (Stratum::Unsolvable, _) => self.unsolvable_boards,
        };
        let goals = if self.cases_give_goals() { saturate(self.puzzle().boards()) } else { 1 };
        boards.saturating_mul(goals)
    }

    /// The sum of the capacities of `strata`.
    pub fn total_capacity(&self, strata: &[Stratum]) -> u64 {
        strata.iter().map(|&stratum| self.capacity(stratum)).fold(0, u64::saturating_add)
    }

    /// Draws `count` cases of `stratum`, all different as long as that can be had. There are
    /// fewer only if no such case could be found.
    pub fn draw(
        &self,
        stratum: Stratum,
        count: usize,
        spread: Spread,
        stream: &mut Stream,
    ) -> Result<Vec<Case>, SearchError> {
        let Stratum::Depth(depth) = stratum else {
            return draw_without_repeats(count, || self.draw_unsolvable(stream));
        };
        let tables = match &self.method {
            Method::Tabled(tables) => tables,
            Method::Walked(walks) => return walks.draw(depth, count, stream),
            Method::Summed(sums) => {
                return draw_without_repeats(count, || sums.draw(depth, stream));
            }
        };
        if !self.cases_give_goals()
            && let Some(layer) = tables.home_layer(depth)?
        {
            let indices = stream.distinct_indices(layer.len(), count);
            return Ok(indices.into_iter().map(|index| layer.get(index)).collect());
        }
        draw_without_repeats(count, || tables.draw(depth, spread, stream).map(Some))
    }

    /// Draws legal cases until one is unsolvable. Gives `None` if that cannot be told of one, or
    /// if none turns up.
    fn draw_unsolvable(&self, stream: &mut Stream) -> Result<Option<Case>, SearchError> {
        for _ in 0..UNSOLVABLE_TRIES {
            let case = self.draw_legal(stream);
            match self.is_solvable(&case)? {
                Some(true) => {}
                Some(false) => return Ok(Some(case)),
                None => break,
            }
        }
        Ok(None)
    }

    /// Draws any legal case. Each is equally likely.
    fn draw_legal(&self, stream: &mut Stream) -> Case {
        let puzzle = self.puzzle();
        let board = stream.board(&puzzle.stock, puzzle.shape.cells());
        let goal = self.cases_give_goals().then(|| stream.board(&puzzle.stock, board.len()));
        Case { board, goal }
    }

    /// Whether `case` has a solution. Without a table, that is known only if algebra tells.
    fn is_solvable(&self, case: &Case) -> Result<Option<bool>, SearchError> {
        let start = self.puzzle().start(case);
        let goals = self.puzzle().goals(case);
        if !self.is_tabled() {
            return self.reachability.connects(start, goals);
        }
        // The engine's algebra only saves time here: the search would give the same answer.
        let solver = &self.reference.solver;
        match solver.reach().connects(start, goals) {
            Some(connects) => Ok(Some(connects)),
            None => Ok(Some(solver.solve_one(case, Query::default())?.is_some())),
        }
    }
}

fn saturate(count: BigUint) -> u64 {
    u64::try_from(count).unwrap_or(u64::MAX)
}

/// Collects `count` cases from `draw`, or fewer if it gives `None`. A repeated case is accepted
/// only after [`MAX_REDRAWS`] others in a row were repeats too.
fn draw_without_repeats(
    count: usize,
    mut draw: impl FnMut() -> Result<Option<Case>, SearchError>,
) -> Result<Vec<Case>, SearchError> {
    let mut cases = Vec::new();
    let mut seen = HashSet::new();
    let mut redraws = 0;
    while cases.len() < count {
        let Some(case) = draw()? else { break };
        if seen.insert(case.clone()) || redraws == MAX_REDRAWS {
            cases.push(case);
            redraws = 0;
        } else {
            redraws += 1;
        }
    }
    Ok(cases)
}
