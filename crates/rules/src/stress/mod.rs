//! Inputs for a stress test, and smaller ones after a failure.
//!
//! The first are drawn, and tiny. From then on the time is shared among the [`Source`]s.

mod hunted;
mod shrinking;
mod slowest;

use std::collections::VecDeque;
use std::time::Duration;

use fewest_fields::Case;
use fewest_task::{Hunter, OracleError, Probe, ProblemError, Shrinker, StressInputs};

use self::hunted::HuntedInputs;
use self::slowest::Slowest;
use crate::hunt::{DEEPEST, EndTicks, Finding, Hunt, Picker, Wish};
use crate::metered::{MILLISECOND, Ticks};
use crate::oracle::RulesOracle;

/// Drawn inputs are better many than hard.
const DRAWN_TICKS: EndTicks = EndTicks { solving: 100 * MILLISECOND, reaching: 3 * MILLISECOND };
const WISHES: [Wish; 5] =
    [Wish::Solvable, Wish::Depth(DEEPEST), Wish::NoSolution, Wish::Depth(3), Wish::Depth(0)];
/// How many inputs are drawn before any is hunted for.
const TINY_INPUTS: u64 = 32;
/// About what running a solution costs, and what each byte of its input adds.
const RUN_TICKS: Ticks = 2 * MILLISECOND;
const BYTE_TICKS: Ticks = 100;
/// The supply ends when this many attempts in a row have given no usable input.
const MAX_MISSES: usize = 2000;

/// Where an input comes from.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Source {
    Drawn,
    /// Small cases with long paths, and those that expose a known mistake.
    Small,
    /// The greatest answers and the longest searches.
    Large,
    /// A change of the input on which the solution has been slowest.
    Slowest,
}

impl Source {
    const ALL: [Self; 4] = [Self::Drawn, Self::Small, Self::Large, Self::Slowest];

    /// Its share of the time.
    fn share(self, seeks_slowness: bool) -> u64 {
        match self {
            Self::Drawn | Self::Small if seeks_slowness => 0,
            Self::Large if seeks_slowness => 1,
            Self::Drawn | Self::Small | Self::Large => 3,
            Self::Slowest => 1,
        }
    }
}

impl Hunter for RulesOracle {
    fn inputs<'a>(
        &'a self,
        seed: u64,
        group: Option<&str>,
    ) -> Result<Box<dyn StressInputs + 'a>, OracleError> {
        let picker = Picker::new(&self.engine, group);
        picker.sampler()?;
        self.engine.require_promises()?;
        Ok(Box::new(NewInputs {
            oracle: self,
            picker,
            group: group.map(str::to_owned),
            // The seed is often the problem's own, whose inputs the tests already hold.
            seed: !seed,
            attempts: 0,
            drawn: 0,
            seeks_slowness: false,
            spent: [0; Source::ALL.len()],
            waiting: VecDeque::new(),
            hunted: HuntedInputs::default(),
            slowest: Slowest::default(),
        }))
    }
}

struct NewInputs<'a> {
    oracle: &'a RulesOracle,
    picker: Picker<'a>,
    group: Option<String>,
    seed: u64,
    /// How often a source has been asked for inputs, and how often that was the one that draws.
    attempts: u64,
    drawn: u64,
    seeks_slowness: bool,
    /// What each source has taken, in the order of [`Source::ALL`].
    spent: [Ticks; Source::ALL.len()],
    waiting: VecDeque<Probe>,
    hunted: HuntedInputs,
    slowest: Slowest,
}

impl NewInputs<'_> {
    /// The source that is furthest behind its share.
    fn next_source(&self) -> Source {
        let share = |source: Source| source.share(self.seeks_slowness);
        let is_ready = |&source: &Source| {
            share(source) > 0 && (source != Source::Slowest || self.slowest.is_known())
        };
        let ready = Source::ALL.into_iter().filter(is_ready);
        let behind = ready.min_by_key(|&source| self.spent[source as usize] / share(source));
        behind.filter(|_| self.drawn >= TINY_INPUTS).unwrap_or(Source::Drawn)
    }

    /// Asks one source for inputs, and lets those wait that are valid.
    fn refill(&mut self) -> Result<(), OracleError> {
        // The sampler borrows `self.picker`, so it cannot be a field. A new one costs only the drawing
        // of the smallest valid case.
        let sampler = self.picker.sampler()?;
        let source = self.next_source();
        let mut ticks = RUN_TICKS / 10;
        self.attempts += 1;
        let hunt = Hunt::new(&self.picker, &sampler, self.seed.wrapping_add(self.attempts), 0);
        let inputs = match source {
            Source::Drawn => {
                self.drawn += 1;
                vec![self.drawn_cases(&hunt, self.drawn - 1, &mut ticks)?]
            }
            Source::Small => self.hunted.small(&hunt, self.oracle.mistakes(), &mut ticks)?,
            Source::Large => self.hunted.large(&hunt)?,
            Source::Slowest => vec![self.slowest.changed(&hunt, &mut ticks)?],
        };
        for cases in inputs.iter().filter(|cases| !cases.is_empty()) {
            let (count, input) =
                self.picker.format.write_fitting(&cases.iter().collect::<Vec<_>>());
            ticks += RUN_TICKS + BYTE_TICKS * input.len() as u64;
            if count > 0 && self.oracle.passes_validator(&input, self.group.as_deref())? {
                self.waiting.push_back(Probe::new(
                    format!("drawn input {}", self.attempts),
                    input,
                    count,
                ));
            }
        }
        self.spent[source as usize] += ticks + hunt.spent();
        Ok(())
    }

    /// The usable cases of the drawn input with this number, each perhaps with a field filled.
    fn drawn_cases(
        &self,
        hunt: &Hunt<'_>,
        number: u64,
        ticks: &mut Ticks,
    ) -> Result<Vec<Case>, OracleError> {
        let drawn =
            hunt.sampler.probe(self.seed, number).map_err(|error| self.picker.explain(error))?;
        let Some(drawn) = drawn else { return Ok(Vec::new()) };
        let engine = self.picker.engine;
        let cases = engine.cases(&drawn.input)?;
        let examined = engine.each_job(cases.len(), |position, memory| {
            let (wish, mut ticks) = (WISHES[(number as usize + position) % WISHES.len()], 0);
            let random = &mut hunt.random("stress", position as u64);
            let (specimen, _) = hunt.examine(
                (&cases[position], None),
                wish,
                DRAWN_TICKS,
                (random, memory, &mut ticks),
            )?;
            Ok((specimen, ticks))
        })?;
        *ticks += examined.iter().map(|(_, ticks)| ticks).sum::<Ticks>();
        let answerable = examined
            .into_iter()
            .filter(|(specimen, _)| can_be_answered(&specimen.finding, &self.picker));
        Ok(answerable.map(|(specimen, _)| specimen.case).collect())
    }
}

/// Whether a case is valid, and its answer can be found.
fn can_be_answered(finding: &Finding, picker: &Picker<'_>) -> bool {
    match finding {
        Finding::Solved(_) | Finding::NoSolution => true,
        Finding::TooHard => picker.engine.has_reference(),
        Finding::Invalid(_) => false,
    }
}

impl StressInputs for NewInputs<'_> {
    fn next_probe(&mut self) -> Result<Option<Probe>, OracleError> {
        for _ in 0..MAX_MISSES {
            if let Some(probe) = self.waiting.pop_front() {
                return Ok(Some(probe));
            }
            self.refill()?;
        }
        let reason =
            format!("none of {MAX_MISSES} drawn inputs in a row is valid; `fewest gen` says why");
        Err(ProblemError::Whole(self.picker.engine.problem.source.path.clone(), reason).into())
    }

    fn note_time(&mut self, probe: &Probe, cpu: Duration) {
        self.slowest.note(probe, cpu);
    }

    fn seek_slowness(&mut self) -> bool {
        self.seeks_slowness = true;
        true
    }

    fn shrinker(&mut self) -> Option<&mut dyn Shrinker> {
        Some(self)
    }
}
