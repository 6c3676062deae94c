//! Inputs for a stress test: drawn from the problem's fields, and made by its groups' generators.

use std::path::Path;

use fewest_fields::{Format, Sampler};
use fewest_task::{
    Failure, Hunter, OracleError, Probe, ProblemError, Retry, Shrinker, StressInputs, Validity,
};

use crate::drawing::{explain, sampler};
use crate::setter::SetterPrograms;
use crate::supply::Draw;

/// Where the fields can be drawn from, one input in this many comes from a generator. Those are
/// often large, and the small ones should come first.
const GENERATOR_SHARE: u64 = 16;
/// The supply ends when this many inputs in a row could not be drawn, or were rejected.
const MAX_MISSES: usize = 500;

impl Hunter for SetterPrograms {
    fn inputs<'a>(
        &'a self,
        seed: u64,
        group: Option<&str>,
    ) -> Result<Box<dyn StressInputs + 'a>, OracleError> {
        let problem = self.problem();
        let cancel = self.tests().context().cancel();
        let groups =
            problem.plan.groups.iter().filter(|known| group.is_none_or(|name| known.name == name));
        // The seed is often the problem's own, whose inputs the tests already hold.
        let seed = !seed;
        let mut generators = Vec::new();
        let mut samplers = Vec::new();
        for known in groups {
            let draws = self.tests().draws(known, seed);
            generators.extend(draws.iter().filter(|draw| {
                draw.index == 0 || (known.generator.is_empty() && draw.is_seeded())
            }));
            let is_drawn = problem.subtask(&known.name).is_some_and(|subtask| subtask.is_drawn);
            if group.is_none()
                && is_drawn
                && problem.format_of(Some(&known.name)).is_some_and(Format::is_narrower)
            {
                samplers.extend(sampler(problem, Some(&known.name), cancel)?);
            }
        }
        match sampler(problem, group, cancel) {
            Ok(Some(main_sampler)) => samplers.insert(0, main_sampler),
            Ok(None) => {}
            // Generators may make what drawing cannot.
            Err(_) if !generators.is_empty() => {}
            Err(error) => return Err(error),
        }
        if generators.is_empty() && samplers.is_empty() {
            let reason =
                "`stress` needs [fields], or a group with a `generator`, or --generator".to_owned();
            return Err(ProblemError::Whole(problem.source.path.clone(), reason).into());
        }
        let group = group.map(str::to_owned);
        Ok(Box::new(NewInputs {
            setter: self,
            seed,
            group,
            samplers,
            generators,
            drawn: 0,
            generated: 0,
        }))
    }
}

/// An endless supply of inputs, for which the samplers and the generators take turns.
struct NewInputs<'a> {
    setter: &'a SetterPrograms,
    seed: u64,
    /// The group that every input must belong to.
    group: Option<String>,
    /// That of the whole problem or of the named group, and then those of narrower groups.
    samplers: Vec<Sampler<'a>>,
    generators: Vec<Draw<'a>>,
    /// How many inputs have been asked of each kind of source.
    drawn: u64,
    generated: u64,
}

impl NewInputs<'_> {
    fn generate(&mut self) -> Result<Probe, OracleError> {
        let count = self.generators.len() as u64;
        let first = self.generators[(self.generated % count) as usize];
        let round = self.generated / count;
        // A listed command keeps its place among the files, and gets another seed instead.
        let draw = if first.group.generator.is_empty() {
            Draw { seed: self.seed.wrapping_add(round), ..first }
        } else {
            Draw { index: round, ..first }
        };
        self.generated += 1;
        let input = self.setter.tests().run_generator(draw)?;
        let validity = self.setter.validate(&input, Some(&draw.group.name))?;
        validity.require().map_err(|error| error.in_file(Path::new(&draw.name())))?;
        let cases = self.setter.problem().count_cases(&input);
        Ok(Probe::new(draw.name(), input, cases))
    }

    /// It gives `None` if nothing was found in this turn's style, or the setter's validator rejects
    /// it.
    fn draw(&mut self) -> Result<Option<Probe>, OracleError> {
        // The first sampler has two turns in three, and the others share the rest.
        let others = self.samplers.len() as u64 - 1;
        let source =
            if others > 0 && self.drawn % 3 == 2 { 1 + self.drawn / 3 % others } else { 0 };
        let drawn = self.samplers[source as usize].probe(self.seed, self.drawn);
        self.drawn += 1;
        let Some(drawn) = drawn.map_err(|error| explain(self.setter.problem(), error))? else {
            return Ok(None);
        };
        let is_rejected = matches!(
            self.setter.run_validator(&drawn.input, self.group.as_deref())?,
            Validity::Invalid(_)
        );
        Ok((!is_rejected)
            .then(|| Probe::new(format!("drawn input {}", self.drawn), drawn.input, drawn.cases)))
    }
}

impl StressInputs for NewInputs<'_> {
    fn next_probe(&mut self) -> Result<Option<Probe>, OracleError> {
        let is_generator_due = self.drawn >= (self.generated + 1) * GENERATOR_SHARE;
        if self.samplers.is_empty() || (is_generator_due && !self.generators.is_empty()) {
            return self.generate().map(Some);
        }
        for _ in 0..MAX_MISSES {
            if let Some(probe) = self.draw()? {
                return Ok(Some(probe));
            }
        }
        let reason = format!(
            "the validator rejects {MAX_MISSES} drawn inputs in a row; say what it asks for in \
             [fields] and `require`"
        );
        Err(ProblemError::Whole(self.setter.problem().source.path.clone(), reason).into())
    }

    fn shrinker(&mut self) -> Option<&mut dyn Shrinker> {
        self.setter.problem().fields.is_some().then_some(self)
    }
}

impl Shrinker for NewInputs<'_> {
    fn shrink(
        &mut self,
        probe: &Probe,
        _failure: Failure,
        retry: &mut dyn Retry,
    ) -> Result<(), OracleError> {
        let group = self.group.as_deref();
        let Some(format) = self.setter.problem().format_of(group) else { return Ok(()) };
        let is_valid = |input: &[u8]| {
            Ok(!matches!(self.setter.run_validator(input, group)?, Validity::Invalid(_)))
        };
        format.shrink_probe(probe, &is_valid, retry)
    }
}
