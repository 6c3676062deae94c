//! Finding out which mistakes a set of tests would let through, and a case that would catch each.

mod cases;
mod limits;

use std::sync::Arc;

use fewest_task::{
    Audit, Auditor, Counterexample, DistanceChart, Event, Mutant, OracleError, TestSet, text_of,
};

use self::cases::{Catches, TestCases};
use crate::case::MAX_WORK;
use crate::failure::Failure;
use crate::hunt::{Aim, Hunt, MAX_READABLE_WEIGHT, Picker, Specimen};
use crate::metered::{MILLISECOND, SECOND, Ticks};
use crate::mistakes::{Mistake, Printed};
use crate::oracle::RulesOracle;

/// The hunt has a seed of its own, so that it is a second opinion on the one that made the tests.
const SEED: u64 = 0x0061_7564_6974;
/// What the hunt may take for cases to begin from, for the greatest answer, and for witnesses,
/// where `effort` is 1.
const SEEDS_TICKS: Ticks = 3 * SECOND / 2;
const DEEPEST_TICKS: Ticks = 3 * SECOND;
const WITNESS_TICKS: Ticks = 4 * SECOND;
/// What making one survivor's witness smaller may take.
const SHRINKING_TICKS: Ticks = 400 * MILLISECOND;

impl Auditor for RulesOracle {
    fn audit(&self, tests: &TestSet) -> Result<Audit, OracleError> {
        let engine = &self.engine;
        engine.require_promises()?;
        let picker = Picker::new(engine, None);
        let sampler = picker.sampler()?;
        let cases = TestCases::solve(&picker, tests)?;

        let [seeds_ticks, deepest_ticks, witness_ticks] =
            [SEEDS_TICKS, DEEPEST_TICKS, WITNESS_TICKS].map(|usual| engine.by_effort(usual));
        let hunt = Hunt::new(&picker, &sampler, SEED, seeds_ticks + deepest_ticks + witness_ticks);
        let seeds = hunt.seeds(&[], seeds_ticks)?;
        let deepest = hunt.best_for(Aim::Deepest, &seeds, 1, deepest_ticks)?;
        let mistakes: Vec<_> = self.mistakes().iter().collect();
        let witnesses = hunt.witnesses(&mistakes, &[], &deepest, witness_ticks)?;

        let is_valid = |specimen: &Specimen| {
            self.passes_validator(&picker.format.write([&specimen.case]), None).unwrap_or(false)
        };
        let auditing = Auditing { picker: &picker, cases: &cases, is_valid: &is_valid };
        let mut mutants = engine.each_job(mistakes.len(), |position, memory| {
            engine.context.emit(Event::TryingMistake { name: &mistakes[position].name });
            auditing.mutant(mistakes[position], witnesses.cases[position].as_deref(), memory)
        })?;
        let found: Vec<Arc<Specimen>> = [deepest, seeds, witnesses.pool].concat();
        let of_limits = engine.alone(|memory| auditing.mutants_of_limits(&found, memory));
        let of_limits = of_limits.map_err(|failure| engine.explain(failure))?;
        let of_search = mistakes.iter().take_while(|mistake| !mistake.changes_rules()).count();
        mutants.splice(of_search..of_search, of_limits);
        Ok(Audit {
            cases_compared: witnesses.tried,
            exhaustive: false,
            mutants,
            plain_search: cases.plain_search(),
        })
    }

    /// Distances under rules may be too great and too far apart for a bar each, so there is no chart.
    fn distance_chart(&self, _tests: &TestSet) -> Result<DistanceChart, OracleError> {
        Ok(DistanceChart::default())
    }
}

struct Auditing<'a> {
    picker: &'a Picker<'a>,
    cases: &'a TestCases<'a>,
    /// Whether the setter's validator, if there is one, accepts a case.
    is_valid: &'a (dyn Fn(&Specimen) -> bool + Sync),
}

/// Whether a case exposes some mistake. It adds its own ticks.
type Exposes<'e> = &'e dyn Fn(&Specimen, &mut Ticks) -> Result<bool, Failure>;

impl Auditing<'_> {
    fn mutant(
        &self,
        mistake: &Mistake,
        found: Option<&Specimen>,
        memory: u64,
    ) -> Result<Mutant, Failure> {
        let max_ticks = self.picker.case_ticks();
        let exposes = |specimen: &Specimen, ticks: &mut Ticks| {
            let mut trial = specimen.trial(self.picker.engine, memory)?;
            let effect = trial.effect(mistake, max_ticks)?;
            *ticks += trial.take_ticks();
            Ok(effect.is_caught())
        };
        let catches = self.cases.catches(mistake, found.is_some(), memory)?;
        let witness = self.witness(&catches, found, &exposes, memory)?;
        let mut mutant = self.mutant_named(&mistake.name, catches, witness.as_ref(), memory)?;
        if let Some((witness, example)) = witness.as_ref().zip(mutant.witness.as_mut()) {
            let mut trial = witness.trial(self.picker.engine, memory)?;
            mutant.consequence = match trial.run(mistake, None, max_ticks)? {
                Printed::Answer(mut loaded, found) => {
                    let found = found.as_ref().map(|(distance, path)| (*distance, path));
                    example.got = mistake.answer(&mut loaded, 1, found).unwrap_or_default();
                    found.is_none().then(|| "it finds no solution".to_owned())
                }
                Printed::Crash(message) => Some(format!("it crashes: {message}")),
                Printed::Unfinished => {
                    let ticks = trial.take_ticks();
                    trial.has_run_away(ticks)?.then(|| "it does not end".to_owned())
                }
            };
        }
        Ok(mutant)
    }

    /// The smaller of the case that the hunt has `found` and the first in the tests. For a mistake
    /// that survives, it is made smaller still.
    fn witness(
        &self,
        catches: &Catches<'_>,
        found: Option<&Specimen>,
        exposes: Exposes<'_>,
        memory: u64,
    ) -> Result<Option<Specimen>, Failure> {
        let found = found.filter(|found| (self.is_valid)(found));
        let smallest =
            catches.first.into_iter().chain(found).min_by_key(|specimen| specimen.case.weight());
        let Some(smallest) = smallest.filter(|_| catches.first.is_none()) else {
            return Ok(smallest.cloned());
        };
        let shows = |specimen: &Specimen, ticks: &mut Ticks| {
            Ok(exposes(specimen, ticks)? && (self.is_valid)(specimen))
        };
        self.picker.shrunk(smallest, &shows, SHRINKING_TICKS, memory).map(Some)
    }

    fn mutant_named(
        &self,
        name: &str,
        catches: Catches<'_>,
        witness: Option<&Specimen>,
        memory: u64,
    ) -> Result<Mutant, Failure> {
        let caught = catches.first.is_some();
        // A large witness is given only for a mistake that survives.
        let shown =
            witness.filter(|witness| !caught || witness.case.weight() <= MAX_READABLE_WEIGHT);
        Ok(Mutant {
            name: name.to_owned(),
            differs_on: catches.wrong_cases.max(u64::from(witness.is_some())),
            caught,
            equivalent: false,
            caught_by: catches.tests,
            witness: shown.map(|witness| self.example(witness, memory)).transpose()?,
            consequence: None,
            cases_untried: if caught { 0 } else { catches.untried },
        })
    }

    /// A case with its answer and its proof.
    fn example(&self, witness: &Specimen, memory: u64) -> Result<Counterexample, Failure> {
        let mut loaded = self.picker.engine.load(&witness.case, memory)?;
        loaded.forgives_drawing = true;
        let explanation = loaded.explain(1, MAX_WORK)?;
        Ok(Counterexample {
            input: text_of(self.picker.format.write([&witness.case])),
            expected: explanation.answer,
            proof: Some(explanation.proof),
            ..Counterexample::default()
        })
    }
}
