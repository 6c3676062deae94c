//! What a group allows, and solving a case to see whether it is of use there.

use std::sync::Arc;

use fewest_fields::{Case, DrawError, Format, Sampler};
use fewest_problem::{Group, Pick};
use fewest_search::general::{Space, Width};
use fewest_task::OracleError;

use super::lineage::Lineage;
use super::specimen::{Finding, Specimen};
use crate::engine::Engine;
use crate::failure::Failure;
use crate::metered::{Ending, MILLISECOND, Ticks};
use crate::validation::Allowed;

/// The most that the search of one case may take, and how far `effort` may lower and raise that.
const CASE_TICKS: Ticks = 1200 * MILLISECOND;
const LEAST_CASE_TICKS: Ticks = CASE_TICKS / 4;
const MOST_CASE_TICKS: Ticks = 16 * CASE_TICKS;
/// The share of cases with no solution, unless the group says.
const UNSOLVABLE_SHARE: f64 = 0.15;

/// Picks the cases of one group, or of the whole problem.
pub(crate) struct Picker<'a> {
    pub engine: &'a Engine,
    pub format: &'a Format,
    /// The same format with the asserts of the rules as conditions, as far as they can be.
    guided: Format,
    pub allowed: Allowed<'a>,
    /// The share of its cases that are to have no solution.
    pub unsolvable_share: f64,
}

impl<'a> Picker<'a> {
    pub fn new(engine: &'a Engine, name: Option<&str>) -> Self {
        let format = engine.problem.format_of(name).unwrap_or(&engine.format);
        let group =
            engine.problem.plan.groups.iter().find(|group| Some(group.name.as_str()) == name);
        let wants_solutions = |group: &Group| group.depth.is_some() || group.pick == Pick::Deepest;
        let takes_default =
            !group.is_some_and(wants_solutions) && engine.puzzle.answers.unreachable.is_some();
        let stated = group.and_then(|group| group.unreachable.as_ref()).map(|(share, _)| *share);
        Self {
            engine,
            format,
            guided: format.requiring(engine.puzzle.rules.conditions()),
            allowed: engine.allowed(name),
            unsolvable_share: stated.unwrap_or(if takes_default { UNSOLVABLE_SHARE } else { 0.0 }),
        }
    }

    /// If nothing meets the asserts, they are left for the rules themselves to name.
    pub fn sampler(&self) -> Result<Sampler<'_>, OracleError> {
        let cancel = self.engine.context.cancel();
        Sampler::new(&self.guided, cancel)
            .or_else(|_| Sampler::new(self.format, cancel))
            .map_err(|error| self.explain(error))
    }

    pub fn explain(&self, error: DrawError) -> OracleError {
        match error {
            DrawError::Impossible(fault) => self.engine.problem.source.locate(fault).into(),
            DrawError::Cancelled(cancelled) => cancelled.into(),
        }
    }

    /// The budget of the search for one case.
    pub fn case_ticks(&self) -> Ticks {
        self.engine.by_effort(CASE_TICKS).clamp(LEAST_CASE_TICKS, MOST_CASE_TICKS)
    }

    /// How many of the first `cases` one file can hold, if it is to be solved in about the time of one case.
    pub fn count_in_good_time(&self, cases: &[Arc<Specimen>]) -> usize {
        let mut ticks = 0;
        for (count, specimen) in cases.iter().enumerate() {
            if ticks >= self.case_ticks() {
                return count;
            }
            ticks += specimen.ticks;
        }
        cases.len()
    }

    /// The field that may be given a state that has been reached, if there is one.
    pub fn slot_to_fill(&self) -> Option<usize> {
        let rules = &self.engine.puzzle.rules;
        rules
            .target_input()
            .or(rules.start_input().filter(|_| rules.has_target() && rules.may_be_reversible()))
    }

    /// Solves a case within `max_ticks`, and adds what that takes to `ticks`.
    pub fn solve(
        &self,
        case: Case,
        lineage: Option<Lineage>,
        max_ticks: Ticks,
        memory: u64,
        ticks: &mut Ticks,
    ) -> Result<Specimen, Failure> {
        let mut own_ticks = 0;
        let searched =
            self.engine.load_metered(&case, memory, None, &mut own_ticks).and_then(|mut loaded| {
                let mut searched =
                    loaded.search_metered(loaded.right_plan(max_ticks), &mut own_ticks)?;
                if loaded.machine.width() == Width::Stated {
                    searched.clues.clear();
                }
                Ok(searched)
            });
        *ticks += own_ticks;
        let mut specimen = Specimen {
            case,
            finding: Finding::TooHard,
            distance: None,
            is_usable: false,
            states: 0,
            reach: 0,
            ticks: own_ticks,
            clues: Vec::new(),
            lineage,
            shape: None,
        };
        let searched = match searched {
            Ok(searched) => searched,
            Err(failure) if failure.is_invalid() => {
                return Ok(Specimen { finding: Finding::Invalid(failure), ..specimen });
            }
            Err(failure) => return Err(failure.in_drawn(specimen.case)),
        };
        let distance = match searched.ending {
            Ending::Solved(distance) => Some(distance),
            Ending::NoSolution => None,
            Ending::Unfinished => return Ok(specimen),
        };
        specimen.finding = match self.allowed.check(distance) {
            Ok(()) => distance.map_or(Finding::NoSolution, Finding::Solved),
            Err(failure) => Finding::Invalid(failure),
        };
        specimen.is_usable = match specimen.finding {
            Finding::Solved(_) => self.unsolvable_share < 1.0,
            Finding::NoSolution => self.unsolvable_share > 0.0,
            _ => false,
        };
        let (states, reach, clues) = (searched.states, searched.reach, searched.clues);
        Ok(Specimen { distance: Some(distance), states, reach, clues, ..specimen })
    }
}
