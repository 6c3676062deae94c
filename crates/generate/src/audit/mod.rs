//! Finding out which mistakes a set of tests would let through.

mod record;

use std::time::Duration;

use fewest_check::{Reference, Solved};
use fewest_search::SearchError;
use fewest_task::{Audit, SearchCost};

use crate::audit::record::Record;
use crate::case_list::{CaseList, cases_at_once};
use crate::sampler1::exposure::candidates;
use crate::sampler1::mistakes::{is_worth_listing_moves, solve_for_mistakes};
use crate::sampler1::population::Population;
use crate::sampler1::stream::Stream;
use crate::sampler1::thresholds::is_small;
use crate::sampler2::mistakes::likely_mistakes;

/// How deep cases are drawn where nothing bounds the distance.
const DEFAULT_DEPTH: u32 = 12;
/// About the most strata that are sampled, where cases are drawn by algebra.
const MAX_SUMMED_STRATA: usize = 32;
/// The cases of a large puzzle are compared this many at a time, whatever the memory. One that is too
/// hard for a mistake leaves its whole batch unknown, so the batches bear on the result.
const LARGE_PUZZLE_BATCH: usize = 4096;
/// Where cases come from walks, a mistaken puzzle may be far harder than the real one. One case may take
/// at most this long, divided by the number of mistakes.
const PATIENCE: Duration = Duration::from_secs(4);
/// The memory to allow for each board in the table of a mistake, with room to spare.
const TABLE_BYTES_PER_BOARD: u64 = 8;

/// One test to be audited.
pub struct AuditedTest {
    /// The name by which the audit reports it.
    pub name: String,
    /// The name of its group.
    pub group: String,
    /// Its cases, with their right answers.
    pub solved: Solved,
}

/// Tries every likely mistake on every valid case, or on a sample if those are too many, and then
/// on `tests`. `progress` is given a mistake's name each time that it is tried. The mistakes are
/// those of sampler 1.
pub fn audit<E: From<SearchError>>(
    reference: &Reference,
    tests: impl Iterator<Item = Result<AuditedTest, E>>,
    progress: &dyn Fn(&str),
) -> Result<Audit, E> {
    audit_for_sampler(1, reference, tests, progress)
}

/// As [`audit`], with the mistakes that this version of the sampler knows.
pub(crate) fn audit_for_sampler<E: From<SearchError>>(
    sampler: u32,
    reference: &Reference,
    tests: impl Iterator<Item = Result<AuditedTest, E>>,
    progress: &dyn Fn(&str),
) -> Result<Audit, E> {
    let population = Population::new(reference, sampler)?;
    let mut mistakes = likely_mistakes(sampler, &reference.rules, population.deepest_answer());
    let may_give_up = population.is_walked();
    if may_give_up {
        let patience = PATIENCE / mistakes.len() as u32;
        mistakes.iter_mut().for_each(|mistake| mistake.set_patience(patience));
    }
    let mut records: Vec<Record> =
        mistakes.iter().map(|mistake| Record::new(mistake, may_give_up)).collect();

    let valid_cases = population.valid_cases()?;
    let exhaustive = valid_cases.is_some();
    let compared = match valid_cases {
        Some(cases) => cases,
        None => sample_cases(&population)?,
    };
    let is_small = is_small(population.puzzle());
    let at_once = if is_small { cases_at_once(&reference.solver) } else { LARGE_PUZZLE_BATCH };
    for records in records.chunks_mut(mistakes_at_once(reference)) {
        for batch in compared.batches(0..compared.len(), at_once) {
            let solved = solve_for_mistakes(reference, batch)?;
            for record in &mut *records {
                progress(&record.mistake.name);
                record.wrong_cases += record.try_on(reference, &solved)?.wrong;
            }
        }
    }

    let mut plain_search = PlainSearch::new(&population);
    for test in tests {
        let mut test = test?;
        if is_worth_listing_moves(population.puzzle()) && !reference.query().moves {
            test.solved = solve_for_mistakes(reference, test.solved.cases)?;
        }
        for record in &mut records {
            progress(&record.mistake.name);
            let tried = record.try_on(reference, &test.solved)?;
            record.test_cases_untried += tried.given_up;
            if tried.wrong > 0 {
                record.caught_by.push(test.name.clone());
            }
        }
        plain_search.add(test);
    }
    Ok(Audit {
        cases_compared: compared.len() as u64,
        exhaustive,
        mutants: records.into_iter().map(|record| record.into_mutant(reference)).collect(),
        plain_search: plain_search.hardest_by_group,
    })
}

/// How many mistakes can keep their tables in memory together, while the cases go by.
fn mistakes_at_once(reference: &Reference) -> usize {
    let boards = reference.rules.puzzle.boards();
    let fitting = reference.solver.options().max_memory / TABLE_BYTES_PER_BOARD / boards;
    usize::try_from(fitting).unwrap_or(usize::MAX).max(1)
}

/// A sample of each stratum. In a small puzzle, it has every listed case for the definition's own
/// goal too.
fn sample_cases(population: &Population) -> Result<CaseList, SearchError> {
    let mut strata = population.valid_strata(DEFAULT_DEPTH);
    if population.is_summed() {
        // Algebra reaches thousands of distances, which differ little but for those at either end.
        let step = strata.len().div_ceil(MAX_SUMMED_STRATA).max(1);
        let is_kept =
            |index: &usize| index.is_multiple_of(step) || *index < 2 || index + 2 >= strata.len();
        strata = (0..strata.len()).filter(is_kept).map(|index| strata[index]).collect();
    }
    let mut cases = candidates(population, &strata, Vec::new(), &mut Stream::new(0, "audit", 0))?;
    if is_small(population.puzzle()) {
        for stratum in strata {
            cases.extend(population.listed_cases(stratum)?.unwrap_or_default().iter());
        }
    }
    Ok(cases.sorted_without_repeats())
}

/// Works out what a breadth-first search for each case would cost in each group's hardest test.
struct PlainSearch {
    /// For each distance, the boards that lie no further. It is empty without a table.
    boards_within: Vec<u64>,
    /// The distance past which a solution need not search.
    horizon: Option<u32>,
    hardest_by_group: Vec<SearchCost>,
}

impl PlainSearch {
    fn new(population: &Population) -> Self {
        let mut boards_within = Vec::new();
        let mut total = 0;
        for layer_size in population.home_layer_sizes() {
            total += layer_size;
            boards_within.push(total);
        }
        let horizon = population.reference.rules.output.max_distance;
        Self { boards_within, horizon, hardest_by_group: Vec::new() }
    }

    fn add(&mut self, test: AuditedTest) {
        let Some(states) = self.states_visited(&test.solved) else { return };
        let cost = SearchCost { group: test.group, test: test.name, states };
        match self.hardest_by_group.iter_mut().find(|hardest| hardest.group == cost.group) {
            Some(hardest) if hardest.states < states => *hardest = cost,
            Some(_) => {}
            None => self.hardest_by_group.push(cost),
        }
    }

    /// The boards that searches for all these cases visit, or `None` without a table.
    fn states_visited(&self, solved: &Solved) -> Option<u128> {
        let every_board = self.boards_within.last()?;
        let mut states = 0;
        for route in &solved.routes {
            let depth = route.as_ref().map(|route| route.distance).or(self.horizon);
            let boards = depth.and_then(|depth| self.boards_within.get(depth as usize));
            states += u128::from(*boards.unwrap_or(every_board));
        }
        Some(states)
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;
    use crate::testing::{ADJACENT_SWAPS, reference};

    #[test]
    fn shallow_tests_let_a_search_that_is_cut_off_through() {
        let reference = reference(ADJACENT_SWAPS);
        let solved = reference.solve(Path::new("01.in"), b"2\n1 2 3 4\n2 1 3 4\n").unwrap();
        let test = AuditedTest { name: "01".to_owned(), group: "main".to_owned(), solved };
        let audit = audit::<SearchError>(&reference, [Ok(test)].into_iter(), &|_| ()).unwrap();
        assert_eq!((audit.cases_compared, audit.exhaustive), (24, true));

        let mutant = |name| audit.mutants.iter().find(|mutant| mutant.name == name).unwrap();
        assert!(mutant("moves reversed").equivalent);
        assert_eq!(mutant("solved board mishandled").caught_by, ["01"]);
        let cut_off = mutant("search cut off at 5");
        assert!(cut_off.survives());
        assert_eq!(cut_off.differs_on, 1);
        assert_eq!(cut_off.witness.as_ref().unwrap().input, "1\n4 3 2 1\n");

        // One board lies within no moves, and four within one.
        assert_eq!(audit.plain_search[0].states, 5);
    }

    #[test]
    fn a_case_that_is_too_hard_for_a_mistake_is_counted_as_untried() {
        let goal: Vec<String> = (0..24).map(|tile| tile.to_string()).collect();
        let pairs = (0..24).flat_map(|last| (0..last).map(move |first| (first, last)));
        let swaps: Vec<_> = pairs.map(|(a, b)| format!("{{ cycles = [[{a}, {b}]] }}")).collect();
        let reference = reference(&format!(
            "goal = '{}'\nmoves = [{}]\n[input]\nmax-distance = 23",
            goal.join(" "),
            swaps.join(", ")
        ));
        let mut mistakes = likely_mistakes(1, &reference.rules, None);
        let without_first_swap = &mut mistakes[1];
        without_first_swap.set_patience(Duration::from_millis(5));
        let mut record = Record::new(without_first_swap, true);
        let mut try_on = |tiles: Vec<String>| {
            let solved = reference.solve(Path::new("01.in"), tiles.join(" ").as_bytes()).unwrap();
            let tried = record.try_on(&reference, &solved).unwrap();
            (tried.wrong, tried.given_up)
        };

        let mut tiles = goal.clone();
        tiles.swap(0, 1);
        assert_eq!(try_on(tiles.clone()), (1, 0));
        // Only after every way to sort the other tiles is it clear that the first two need their swap.
        tiles[2..].rotate_left(1);
        assert_eq!(try_on(tiles), (0, 1));
    }
}
