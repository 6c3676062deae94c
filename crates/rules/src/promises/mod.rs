//! Trying what rules promise, on small cases: that moves can be undone, that the estimate is never
//! too high, and that arriving earlier is never worse.

mod trials;

use std::collections::HashSet;

use fewest_fields::Case;
use fewest_files::{counted, grouped, printable};
use fewest_task::{OracleError, ProblemError, Promise};

use self::trials::NEIGHBOURHOOD_WORK;
use crate::case::Loaded;
use crate::engine::Engine;
use crate::failure::{CaseFailure, Failure};
use crate::hunt::Picker;

/// How many of a stress test's first inputs are drawn, with up to how many seeds, and how many of
/// their cases are tried.
const SMALL_INPUTS: u64 = 75;
const MAX_SEEDS: u64 = 12;
const SMALL_CASES: usize = 120;
/// The most states and moves for confirming one test, if states are only numbers and if they are
/// not, and how many of its cases share them.
const CONFIRMING_WORK: (u64, u64) = (8_000_000, 2_000_000);
const MAX_CONFIRMED_CASES: usize = 10;
const MAX_QUOTED_BYTES: usize = 400;

/// What is wrong, if anything is found.
type Trial = fn(&mut Loaded<'_>) -> Result<Option<String>, Failure>;

impl Engine {
    pub fn try_promises(&self) -> Result<Vec<Promise>, OracleError> {
        let rules = &self.puzzle.rules;
        let all: [(&str, bool, Trial); 3] = [
            ("reversible", rules.may_be_reversible(), |loaded| loaded.find_irreversible_move()),
            ("estimate", rules.has_estimate(), |loaded| loaded.find_high_estimate()),
            ("distance", rules.uses_distance(), |loaded| loaded.find_gain_from_delay()),
        ];
        let made: Vec<_> = all.into_iter().filter(|(_, is_made, _)| *is_made).collect();
        let cases = if made.is_empty() { Vec::new() } else { self.small_cases()? };
        made.into_iter().map(|(name, _, trial)| self.try_promise(name, trial, &cases)).collect()
    }

    /// An error if a promise is found to be false, since answers that rest on it would be wrong with
    /// no sign of that.
    pub fn require_promises(&self) -> Result<(), OracleError> {
        if self.promises_hold.get().is_some() {
            return Ok(());
        }
        if let Some(broken) = self.try_promises()?.into_iter().find(|promise| !promise.holds) {
            let reason = format!("`{}` is not true: {}", broken.name, broken.finding);
            return Err(ProblemError::Whole(self.puzzle.source.path.clone(), reason).into());
        }
        self.promises_hold.get_or_init(|| ());
        Ok(())
    }

    /// Draws the best paths of some small cases, if the rules have `draw`. A fault there is an error.
    pub fn try_drawing(&self) -> Result<(), OracleError> {
        let draw: Trial = |loaded| match loaded.explain(1, NEIGHBOURHOOD_WORK) {
            Err(failure @ (Failure::Fault(..) | Failure::Endless(..))) => Err(failure),
            _ => Ok(None),
        };
        if self.puzzle.rules.has_drawing() {
            self.try_promise("draw", draw, &self.small_cases()?)?;
        }
        Ok(())
    }

    /// Holds the distances of a test's cases, which may rest on promises, to a search that trusts
    /// none, as far as that gets. Small cases need not show that a promise is false. The test gets
    /// one part in `parts` of the usual work.
    pub fn confirm(&self, cases: &[(&Case, Option<u64>)], parts: u64) -> Result<(), CaseFailure> {
        let rules = &self.puzzle.rules;
        if !rules.makes_promises() {
            return Ok(());
        }
        let cases = &cases[..cases.len().min(MAX_CONFIRMED_CASES)];
        let work = if rules.has_flat_states() { CONFIRMING_WORK.0 } else { CONFIRMING_WORK.1 };
        let confirm = |position: usize, memory| {
            let (case, distance) = cases[position];
            self.load(case, memory)?.confirm(distance, work / parts / cases.len() as u64)
        };
        self.each(cases.len(), confirm).map(drop)
    }

    /// The samples' cases and some that are drawn, the shortest first. Each needs a move.
    fn small_cases(&self) -> Result<Vec<Case>, OracleError> {
        let mut untried = Vec::new();
        for sample in self.problem.samples()? {
            let read = self.typed_cases(&fewest_files::read(&sample.input)?);
            untried.extend(read.map(|(_, cases)| cases).unwrap_or_default());
        }
        let picker = Picker::new(self, None);
        let sampler = picker.sampler().ok();
        let (mut cases, mut seen) = (Vec::new(), HashSet::new());
        for seed in 0..MAX_SEEDS {
            for number in 0..SMALL_INPUTS {
                let drawn =
                    sampler.as_ref().and_then(|sampler| sampler.probe(seed, number).ok()?);
                untried.extend(
                    drawn
                        .and_then(|drawn| self.cases(&drawn.input).ok())
                        .into_iter()
                        .flatten()
                        .take(3),
                );
            }
            untried.retain(|case| seen.insert(case.clone()));
            // A case on which the rules fail is kept, for the trial to report.
            let is_useful = self.each(untried.len(), |position, memory| {
                match self.load(&untried[position], memory) {
                    Ok(mut loaded) => Ok(loaded.needs_a_move().unwrap_or(true)),
                    Err(Failure::Cancelled) => Err(Failure::Cancelled),
                    Err(failure) => Ok(!failure.is_invalid()),
                }
            })?;
            cases.extend(
                untried
                    .drain(..)
                    .zip(is_useful)
                    .filter_map(|(case, is_useful)| is_useful.then_some(case)),
            );
            if cases.len() >= SMALL_CASES {
                break;
            }
        }
        cases.sort_by_cached_key(|case| self.format.write([case]).len());
        // The largest are left out, and an even share of the rest is kept.
        cases.truncate(cases.len() - cases.len() / 8);
        let step = cases.len().div_ceil(SMALL_CASES).max(1);
        Ok(cases.into_iter().step_by(step).collect())
    }

    fn try_promise(
        &self,
        name: &'static str,
        trial: Trial,
        cases: &[Case],
    ) -> Result<Promise, OracleError> {
        let outcomes =
            self.each(cases.len(), |position, memory| match self.load(&cases[position], memory) {
                Ok(mut loaded) => Ok(Some((trial(&mut loaded)?, loaded.work))),
                Err(failure) if failure.is_invalid() => Ok(None),
                Err(failure) => Err(failure),
            });
        let outcomes = outcomes.map_err(|CaseFailure(position, failure)| {
            self.explain(failure.in_drawn(cases[position].clone()))
        })?;
        let broken = outcomes
            .iter()
            .zip(cases)
            .find_map(|(outcome, case)| Some((outcome.as_ref()?.0.as_ref()?, case)));
        if let Some((finding, case)) = broken {
            let input = String::from_utf8_lossy(&self.format.write([case])).into_owned();
            let quoted = if input.len() > MAX_QUOTED_BYTES {
                String::new()
            } else {
                format!("\nthe input is:\n{}", printable(input.trim_end()))
            };
            return Ok(Promise::new(name, false, format!("{finding}{quoted}")));
        }
        let (tried, work) = (
            outcomes.iter().flatten().count(),
            outcomes.iter().flatten().map(|(_, work)| work).sum::<u64>(),
        );
        Ok(Promise::new(
            name,
            true,
            format!(
                "it holds on {} states and moves of {}",
                grouped(work),
                counted(tried, "small case")
            ),
        ))
    }
}
