//! Moving the start or the goal of a case to a state that the search has reached.

use fewest_fields::{Case, Random};

use super::lineage::{Lineage, State, Step};
use super::picker::Picker;
use super::specimen::{Finding, Specimen};
use super::{Hunt, MAKING_TICKS};
use crate::failure::Failure;
use crate::metered::{Reached, Ticks};

/// How many reached states are tried as an end, each from a wider choice, and how many cases that
/// come of those are solved.
const END_TRIES: u32 = 40;
const END_SOLVES: usize = 3;
/// A depth is wished for as so many of these parts of the way from the least to the greatest.
pub(crate) const DEEPEST: u64 = 8;

/// What a drawn case should be like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Wish {
    /// Any that has a solution, and if possible the one that was drawn.
    Solvable,
    /// One with a solution, this many eighths of the way to the deepest that can be found.
    Depth(u64),
    NoSolution,
}

/// The budgets for moving the end of a case: for going through its states, and for each new case.
#[derive(Clone, Copy)]
pub(crate) struct EndTicks {
    pub reaching: Ticks,
    pub solving: Ticks,
}

impl Picker<'_> {
    /// One of the `reached` states at an allowed distance, as near to `wished` as there is. With each
    /// further try it may lie nearer to the start.
    fn pick_state(
        &self,
        reached: &Reached,
        wished: u64,
        tries: u32,
        random: &mut Random,
    ) -> Option<usize> {
        let first =
            self.allowed.least.checked_sub(1).map_or(0, |below| reached.count_within(below));
        let count = reached.distances().len().checked_sub(first).filter(|&count| count > 0)?;
        let end = reached.count_within(wished).max(first + 1);
        let below =
            reached.at(end - 1).0.checked_sub(1).map_or(0, |below| reached.count_within(below));
        let choice = (end - below).saturating_mul(1 << (tries / 2));
        // Once all that are nearer have had their chance, any will do.
        Some(match choice <= 4 * (end - first) {
            true => end - 1 - random.index(choice.min(end - first)),
            false => first + random.index(count),
        })
    }
}

impl Hunt<'_> {
    /// A few copies of `case` that end on a state which it can reach, each solved. `wished` is given
    /// the greatest distance of any, and says at which the state should lie. It stops at the first copy
    /// that `is_enough` accepts, and also gives whether every state was reached.
    pub(super) fn with_other_ends(
        &self,
        (case, lineage): (&Case, Option<&Lineage>),
        wished: impl Fn(u64) -> u64,
        is_enough: impl Fn(&Specimen) -> bool,
        budget: EndTicks,
        (random, memory, ticks): (&mut Random, u64, &mut Ticks),
    ) -> Result<(Vec<Specimen>, bool), Failure> {
        let (picker, rules) = (self.picker, &self.picker.engine.puzzle.rules);
        let in_case = |failure: Failure| failure.in_drawn(case.clone());
        let mut loaded = match picker.engine.load_metered(case, memory / 2, None, ticks) {
            Err(failure) if failure.is_invalid() => return Ok((Vec::new(), false)),
            other => other.map_err(in_case)?,
        };
        let slot = picker.slot_to_fill();
        let origins = match &loaded.goal.target {
            Some(target) if slot.is_some() && rules.target_input().is_none() => {
                vec![target.clone()]
            }
            _ => loaded.goal.starts.clone(),
        };
        let mut plan = loaded.right_plan(budget.reaching);
        plan.max_distance = plan.max_distance.min(picker.allowed.most);
        let reached = loaded.reach_all(&origins, plan, ticks).map_err(in_case)?;
        let wished = wished(reached.distances().next_back().unwrap_or(0));
        let mut copies: Vec<Specimen> = Vec::new();
        let stop_at = *ticks + budget.reaching;
        for tries in 0..END_TRIES {
            let Some(position) = picker.pick_state(&reached, wished, tries, random) else { break };
            let state = reached.at(position).1;
            let step = match slot {
                Some(slot) => Step::Fill(
                    slot,
                    State::of(&loaded.ask(|machine| machine.value_of(state)).map_err(in_case)?),
                ),
                None => Step::End(random.index(1 << 24) as u64, state.to_vec()),
            };
            let made = self.take_step(case, &step);
            *ticks += MAKING_TICKS * made.work;
            // The top level may use the field for more than its state, so the new case is solved afresh.
            if let Some(copy) =
                made.case.filter(|copy| copies.iter().all(|known| known.case != *copy))
            {
                let lineage = self.lineage_of(&copy, (case, lineage), step);
                copies.push(picker.solve(copy, lineage, budget.solving, memory / 2, ticks)?);
            }
            if copies.len() == END_SOLVES
                || copies.last().is_some_and(&is_enough)
                || *ticks > stop_at
            {
                break;
            }
        }
        Ok((copies, reached.is_complete))
    }

    /// Whether [`with_other_ends`](Self::with_other_ends) can come to anything.
    pub(super) fn can_move_ends(&self) -> bool {
        self.picker.slot_to_fill().is_some()
            || (self.sampler.has_ends() && self.picker.engine.puzzle.rules.has_flat_states())
    }

    /// Solves a drawn case, or one that is made from it to meet `wish`. It also gives whether a field
    /// has been given a state.
    pub fn examine(
        &self,
        (case, lineage): (&Case, Option<&Lineage>),
        wish: Wish,
        budget: EndTicks,
        (random, memory, ticks): (&mut Random, u64, &mut Ticks),
    ) -> Result<(Specimen, bool), Failure> {
        let picker = self.picker;
        let solve = |ticks: &mut Ticks| {
            picker.solve(case.clone(), lineage.cloned(), budget.solving, memory, ticks)
        };
        let is_solved = |specimen: &Specimen| matches!(specimen.finding, Finding::Solved(_));
        let can_fill = picker.slot_to_fill().is_some();
        let mut as_drawn = None;
        if !matches!(wish, Wish::Depth(_)) || !can_fill {
            let specimen = solve(ticks)?;
            if !can_fill || wish == Wish::NoSolution || is_solved(&specimen) {
                return Ok((specimen, false));
            }
            as_drawn = Some(specimen);
        }
        let eighths = if let Wish::Depth(eighths) = wish { eighths } else { DEEPEST };
        let least = picker.allowed.least;
        let wished = |greatest: u64| {
            least
                + (u128::from(greatest.saturating_sub(least)) * u128::from(eighths))
                    .div_ceil(DEEPEST.into()) as u64
        };
        let (mut copies, is_complete) = self.with_other_ends(
            (case, lineage),
            wished,
            is_solved,
            budget,
            (random, memory, ticks),
        )?;
        let filled = copies.pop().filter(is_solved);
        // Where the states were too many to go through, the one that was drawn may lie deeper.
        let needs_no_comparing = as_drawn.is_none() && (eighths < DEEPEST || is_complete);
        if needs_no_comparing && let Some(filled) = filled {
            return Ok((filled, true));
        }
        let as_drawn = as_drawn.map_or_else(|| solve(ticks), Ok)?;
        Ok(match filled {
            Some(filled) if filled.finding.distance() > as_drawn.finding.distance() => {
                (filled, true)
            }
            _ => (as_drawn, false),
        })
    }
}
