//! One test as a solution answered it, and whether a mistake answers it alike.

use std::sync::OnceLock;

use fewest_fields::Case;
use fewest_search::general::Path;
use fewest_task::Observation;

use crate::answers::Solution;
use crate::case::{Loaded, MAX_WORK};
use crate::check::OutputReader;
use crate::failure::Failure;
use crate::hunt::{Picker, Specimen};
use crate::metered::Ticks;
use crate::mistakes::{Effect, Mistake, Printed};

/// The right distance of a case, and whether the solution got it wrong.
type CaseVerdict = (Option<u64>, bool);

pub(super) struct AnsweredTest<'a> {
    picker: &'a Picker<'a>,
    pub cases: Vec<Case>,
    pub weight: u64,
    /// What the solution printed, unless that was right.
    pub wrong_output: Option<&'a str>,
    solved: OnceLock<Vec<Specimen>>,
}

impl<'a> AnsweredTest<'a> {
    pub fn read(picker: &'a Picker<'a>, observation: &Observation<'a>) -> Option<Self> {
        let (_, cases) = picker.engine.typed_cases(&observation.input.read().ok()?).ok()?;
        let weight = cases.iter().map(Case::weight).sum();
        Some(Self {
            picker,
            cases,
            weight,
            wrong_output: observation.wrong_output,
            solved: OnceLock::new(),
        })
    }

    /// Its cases with their right distances. The first call solves them.
    pub fn solved(&self, memory: u64, ticks: &mut Ticks) -> Result<&[Specimen], Failure> {
        if let Some(solved) = self.solved.get() {
            return Ok(solved);
        }
        let solve = |case: &Case| {
            self.picker.solve(case.clone(), None, self.picker.case_ticks(), memory, ticks)
        };
        let solved = fewest_script::with_deep_stack(|| {
            self.cases.iter().map(solve).collect::<Result<_, _>>()
        })?;
        Ok(self.solved.get_or_init(|| solved))
    }

    /// Whether the mistake answers every case as the solution did. It is `None` if that cannot be told
    /// within the ticks of one case.
    pub fn fits(
        &self,
        mistake: &Mistake,
        memory: u64,
        ticks: &mut Ticks,
    ) -> Result<Option<bool>, Failure> {
        let (engine, max_ticks) = (self.picker.engine, self.picker.case_ticks());
        let mut reader = self.wrong_output.map(|output| OutputReader::new(output.as_bytes()));
        let solved = self.solved(memory, ticks)?;
        let stop_at = *ticks + max_ticks;
        for (number, specimen) in (1..).zip(solved) {
            if specimen.distance.is_none() || *ticks > stop_at {
                return Ok(None);
            }
            let mut trial = specimen.trial(engine, memory)?;
            let fits = match &mut reader {
                None => Some(trial.effect(mistake, max_ticks)?)
                    .filter(|effect| *effect != Effect::Unknown)
                    .map(|effect| !effect.is_caught()),
                Some(reader) => match trial.run(mistake, None, max_ticks)? {
                    Printed::Answer(mut loaded, found) => {
                        let found = found.as_ref().map(|(distance, path)| (*distance, path));
                        Some(reads_answer(reader, mistake, &mut loaded, number, found))
                    }
                    Printed::Crash(_) => Some(false),
                    Printed::Unfinished => None,
                },
            };
            *ticks += trial.take_ticks();
            if fits != Some(true) {
                return Ok(fits);
            }
        }
        Ok(Some(reader.is_none_or(|reader| reader.is_at_end())))
    }

    /// How the solution did on each case. It is `None` if the output cannot be cut into answers, or
    /// a case is beyond the search.
    pub fn verdicts(
        &self,
        memory: u64,
        ticks: &mut Ticks,
    ) -> Result<Option<Vec<CaseVerdict>>, Failure> {
        let solved = self.solved(memory, ticks)?;
        let Some(distances) =
            solved.iter().map(|specimen| specimen.distance).collect::<Option<Vec<_>>>()
        else {
            return Ok(None);
        };
        let output = match self.wrong_output {
            Some(output) if distances.len() > 1 => output,
            output => {
                return Ok(Some(
                    distances.into_iter().map(|distance| (distance, output.is_some())).collect(),
                ));
            }
        };
        let (engine, mut reader) = (self.picker.engine, OutputReader::new(output.as_bytes()));
        let answers = &engine.puzzle.answers;
        let mut verdicts = Vec::new();
        for ((number, case), distance) in (1..).zip(&self.cases).zip(distances) {
            let mut loaded = engine.load(case, memory)?;
            let solution = match answers.path {
                Some(_) => loaded.solution(false, MAX_WORK)?,
                None => distance.map(|distance| Solution { distance, walk: None }),
            };
            let right = loaded.answer(number, solution.as_ref())?;
            if reader.is_at_end() || (number > 1 && !reader.read_text(&answers.between)) {
                return Ok(None);
            }
            let is_right = match distance {
                Some(distance) if !answers.is_unique() => {
                    reader.read_path(&mut loaded, number, distance)?
                }
                _ => reader.read_text(&right),
            };
            if !is_right && !loaded.answer(number, None).is_ok_and(|none| reader.read_text(&none)) {
                reader.skip_lines(right.lines().count());
            }
            verdicts.push((distance, !is_right));
        }
        Ok((reader.is_at_end() && verdicts.iter().any(|(_, is_wrong)| *is_wrong))
            .then_some(verdicts))
    }
}

/// Whether the output goes on with what a mistake may print for the case with this number, given
/// what its search has `found`.
fn reads_answer(
    reader: &mut OutputReader<'_>,
    mistake: &Mistake,
    loaded: &mut Loaded<'_>,
    number: usize,
    found: Option<(u64, &Path)>,
) -> bool {
    let answers = &loaded.engine.puzzle.answers;
    if number > 1 && !reader.read_text(&answers.between) {
        return false;
    }
    match found {
        Some((distance, _)) if !answers.is_unique() => {
            reader.read_path(loaded, number, distance).unwrap_or(false)
        }
        _ => mistake.answer(loaded, number, found).is_ok_and(|text| reader.read_text(&text)),
    }
}
