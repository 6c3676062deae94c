//! Running a mistake on a case, and telling whether the checker would reject what it prints.

use fewest_fields::Case;
use fewest_problem::{Fact, Sequences};
use fewest_search::general::{Exhausted, Path, Space, Word};

use super::Mistake;
use crate::answers::Solution;
use crate::case::{Loaded, MAX_WORK};
use crate::engine::Engine;
use crate::failure::Failure;
use crate::metered::{Ending, Flaw, MILLISECOND, Plan, Ticks};

/// A mistake is taken never to end once it has spent this much, if that is also this many times
/// what a plain search takes.
const RUNAWAY_TICKS: Ticks = 100 * MILLISECOND;
const RUNAWAY_FACTOR: u64 = 20;
/// Where the right search takes no more than this, a mistake is always given the ticks to show that.
const QUICK_TICKS: Ticks = MILLISECOND / 10;
/// Wrong rules may hold this many bytes, and this many more for each value of the case. That is
/// fixed, so that free memory has no bearing on what they are found to do.
const RULES_BYTES: u64 = 32 << 20;
const RULES_BYTES_PER_VALUE: u64 = 2000;
/// A mistake's search may hold this many bytes for each tick of the right search, within these two
/// amounts, or more where the right search needs as much.
const SEARCH_BYTES_PER_TICK: u64 = 25;
const LEAST_SEARCH_BYTES: u64 = 96 << 20;
const MOST_SEARCH_BYTES: u64 = 256 << 20;
/// Finding the first path costs about as much as this many searches.
const FIRST_PATH_SEARCHES: u64 = 3;
/// What naming a move of a path and making it again costs.
const PATH_MOVE_TICKS: Ticks = 200;

/// What a mistake comes to on one case.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Effect {
    /// Its answer is right.
    Harmless,
    WrongAnswer,
    /// It fails, in these words.
    Crash(String),
    NeverEnds,
    /// It could not be finished within its ticks.
    Unknown,
}

impl Effect {
    pub fn is_caught(&self) -> bool {
        !matches!(self, Self::Harmless | Self::Unknown)
    }
}

/// What a mistake gives for a case.
pub(crate) enum Printed<'a> {
    /// This distance along this path, or else that there is no solution, by these rules.
    Answer(Box<Loaded<'a>>, Option<(u64, Path)>),
    Crash(String),
    Unfinished,
}

/// A case with its right distance, on which mistakes are tried.
pub(crate) struct Trial<'a> {
    case: &'a Case,
    pub real: Loaded<'a>,
    right: Option<u64>,
    /// What the right search took.
    right_ticks: Ticks,
    memory: u64,
    /// The right answer where that is the first path, once it has been needed.
    first_answer: Option<String>,
    /// The ticks that have been spent since the caller last took them.
    ticks: Ticks,
}

impl<'a> Trial<'a> {
    /// The trial of a case whose `right` distance took `right_ticks` to find.
    pub fn new(
        engine: &'a Engine,
        case: &'a Case,
        right: Option<u64>,
        right_ticks: Ticks,
        memory: u64,
    ) -> Result<Self, Failure> {
        let mut ticks = 0;
        let real = engine.load_metered(case, memory, None, &mut ticks)?;
        Ok(Self { case, real, right, right_ticks, memory, first_answer: None, ticks })
    }

    pub fn take_ticks(&mut self) -> Ticks {
        std::mem::take(&mut self.ticks)
    }

    /// Tries a mistake. On a case that is quick to solve it gets more than `max_ticks`, to see
    /// whether it ends at all.
    pub fn effect(&mut self, mistake: &Mistake, max_ticks: Ticks) -> Result<Effect, Failure> {
        if self.cannot_matter(mistake) {
            return Ok(Effect::Harmless);
        }
        let max_ticks =
            if self.right_ticks <= QUICK_TICKS { max_ticks.max(RUNAWAY_TICKS) } else { max_ticks };
        let ticks_before = self.ticks;
        // Whatever lies beyond the right distance is wrong, so it need not be found.
        let is_in_order =
            !matches!(mistake.flaw, Flaw::FewestMoves | Flaw::ClosesWhenSeen | Flaw::StopsWhenSeen);
        let horizon = self.right.filter(|&right| is_in_order && self.shows_distance(right));
        let is_wrong = match (self.run(mistake, horizon, max_ticks)?, self.right) {
            (Printed::Crash(message), _) => return Ok(Effect::Crash(message)),
            (Printed::Unfinished, _) if self.has_run_away(self.ticks - ticks_before)? => {
                return Ok(Effect::NeverEnds);
            }
            (Printed::Unfinished, _) => return Ok(Effect::Unknown),
            (Printed::Answer(_, None), None) => false,
            (Printed::Answer(_, None), Some(distance))
            | (Printed::Answer(_, Some((distance, _))), None) => {
                !self.reads_as_no_solution(distance)
            }
            (Printed::Answer(mut loaded, Some((distance, path))), Some(right)) => {
                self.text_of_distance(distance) != self.text_of_distance(right)
                    || self.is_wrong_path(mistake, &mut loaded, (distance, &path), right)?
            }
        };
        Ok(if is_wrong { Effect::WrongAnswer } else { Effect::Harmless })
    }

    /// Whether it is known without a search that the mistake changes nothing here.
    fn cannot_matter(&self, mistake: &Mistake) -> bool {
        (mistake.flaw == Flaw::SkipsStart && self.right != Some(0))
            || (mistake.flaw == Flaw::FirstStartOnly && self.real.goal.starts.len() < 2)
            || (mistake.limit_shift > 0 && self.right.is_some())
    }

    /// What the mistake gives, if it looks no further than `horizon`.
    pub fn run<'m>(
        &mut self,
        mistake: &'m Mistake,
        horizon: Option<u64>,
        max_ticks: Ticks,
    ) -> Result<Printed<'m>, Failure>
    where
        'a: 'm,
    {
        let ticks_before = self.ticks;
        let max_bytes = (SEARCH_BYTES_PER_TICK * self.right_ticks)
            .clamp(LEAST_SEARCH_BYTES, MOST_SEARCH_BYTES)
            .max(2 * self.right_ticks);
        let mut search = || {
            let mut loaded = match &mistake.rules {
                Some(rules) => {
                    let bytes = RULES_BYTES + RULES_BYTES_PER_VALUE * self.case.weight();
                    let mut loaded =
                        rules.load_metered(self.case, bytes, Some(max_ticks), &mut self.ticks)?;
                    loaded.memory = self.memory;
                    loaded
                }
                None => {
                    self.real.engine.load_metered(self.case, self.memory, None, &mut self.ticks)?
                }
            };
            let limit = loaded.goal.max_distance.saturating_add_signed(mistake.limit_shift);
            let plan = Plan {
                flaw: mistake.flaw,
                order: &mistake.order,
                trusts_promises: false,
                max_distance: horizon.unwrap_or(limit).min(limit),
                max_ticks,
                max_bytes,
            };
            let searched = loaded.search_metered(plan, &mut self.ticks)?;
            loaded.machine.allow_turns(u64::MAX);
            Ok(match searched.ending {
                Ending::Solved(distance) => {
                    Printed::Answer(Box::new(loaded), searched.path.map(|path| (distance, path)))
                }
                Ending::NoSolution => Printed::Answer(Box::new(loaded), None),
                Ending::Unfinished => Printed::Unfinished,
            })
        };
        match search() {
            // Where a limit on memory, on steps or on the stack is met has no bearing on the count.
            Err(Failure::Endless(..) | Failure::Cramped(_)) if mistake.rules.is_some() => {
                self.ticks = ticks_before + max_ticks;
                Ok(Printed::Unfinished)
            }
            Err(
                Failure::Fault(fault, _) | Failure::Endless(fault, _) | Failure::Refused(fault),
            ) => Ok(Printed::Crash(fault.message().to_owned())),
            Err(Failure::Exhausted(overrun)) if overrun.limit == Exhausted::Memory => {
                Err(Failure::CrampedMistake(overrun.memory))
            }
            other => other,
        }
    }

    /// Whether a mistake that is unfinished after so many ticks is taken never to end.
    pub fn has_run_away(&mut self, ticks: Ticks) -> Result<bool, Failure> {
        if ticks < RUNAWAY_TICKS.max(RUNAWAY_FACTOR * self.right_ticks) {
            return Ok(false);
        }
        let plan = Plan { trusts_promises: false, ..self.real.right_plan(ticks / RUNAWAY_FACTOR) };
        match self.real.search_metered(plan, &mut self.ticks) {
            Err(Failure::Fault(..) | Failure::Endless(..)) => Ok(false),
            searched => Ok(searched?.ending != Ending::Unfinished),
        }
    }

    /// The pieces of an answer that follow from its distance alone. It is `None` if one fails.
    fn text_of_distance(&mut self, distance: u64) -> Option<String> {
        let answers = &self.real.engine.puzzle.answers;
        let values = self.real.values_with_facts(1, distance, None).ok()?;
        let is_plain = |fact: &Fact| matches!(fact, Fact::Distance | Fact::Number);
        let pieces =
            answers.case.iter().filter(|piece| answers.facts_in(piece).iter().all(is_plain));
        pieces.map(|piece| self.real.text_of(piece, &values).ok()).collect()
    }

    /// Whether an answer would change with any greater distance, as far as a few show.
    fn shows_distance(&mut self, right: u64) -> bool {
        let text = self.text_of_distance(right);
        let greater = [1, 2, right.saturating_add(7)].map(|more| right.saturating_add(more));
        greater.into_iter().all(|other| self.text_of_distance(other) != text)
    }

    /// Whether this distance is printed just as no solution is, as where both are `0`.
    fn reads_as_no_solution(&mut self, distance: u64) -> bool {
        let text = self.text_of_distance(distance).map(|text| text + "\n");
        self.real.engine.puzzle.answers.path.is_none()
            && text.is_some()
            && text == self.real.answer(1, None).ok()
    }

    fn is_wrong_path(
        &mut self,
        mistake: &Mistake,
        wrong: &mut Loaded<'_>,
        (distance, path): (u64, &Path),
        right: u64,
    ) -> Result<bool, Failure> {
        let Some(sequences) = self.real.engine.puzzle.answers.path else { return Ok(false) };
        self.ticks += PATH_MOVE_TICKS * path.moves.len() as u64;
        let is_wrong = match sequences {
            // Which path a flawed search would call the first is anyone's guess.
            Sequences::First if !matches!(mistake.flaw, Flaw::None | Flaw::AnyCheapestPath) => {
                Ok(distance != right && mistake.flaw != Flaw::CountsMoves)
            }
            Sequences::First => {
                if self.first_answer.is_none() {
                    let solution = self.real.solution(false, MAX_WORK)?;
                    self.first_answer = Some(self.real.answer(1, solution.as_ref())?);
                }
                self.ticks += FIRST_PATH_SEARCHES * self.right_ticks;
                mistake
                    .answer(wrong, 1, Some((distance, path)))
                    .map(|text| Some(text) != self.first_answer)
            }
            _ => wrong.walk(path).and_then(|walk| self.real.cost_of_names(walk.names())).map(
                |cost| cost.is_none_or(|cost| cost != right && sequences == Sequences::Shortest),
            ),
        };
        match is_wrong {
            Err(Failure::Fault(..) | Failure::Endless(..)) => Ok(true),
            other => other,
        }
    }
}

impl Mistake {
    /// The text that it prints for the case with this number, given what its search has found.
    pub fn answer(
        &self,
        loaded: &mut Loaded<'_>,
        number: usize,
        found: Option<(u64, &Path)>,
    ) -> Result<String, Failure> {
        let Some((distance, path)) = found else { return loaded.answer(number, None) };
        let sequences = loaded.engine.puzzle.answers.path;
        if sequences == Some(Sequences::First) && self.flaw != Flaw::AnyCheapestPath {
            // Wrong rules keep none of the promises.
            (loaded.goal.is_reversible, loaded.goal.has_estimate) = (false, false);
            loaded.goal.max_distance = distance;
            // Where a flaw has not changed the distance, the path is taken to be the first all the same.
            if let Some(first) =
                loaded.solution(false, MAX_WORK)?.filter(|first| first.distance == distance)
            {
                return loaded.answer(number, Some(&first));
            }
        }
        let walk = sequences.map(|_| loaded.walk(path)).transpose()?;
        loaded.answer(number, Some(&Solution { distance, walk }))
    }
}

impl Loaded<'_> {
    /// The least that moves with these names cost, if they can be made and lead to a goal.
    fn cost_of_names<'n>(
        &mut self,
        names: impl Iterator<Item = &'n str>,
    ) -> Result<Option<u64>, Failure> {
        let mut readings: Vec<(Vec<Word>, u64)> =
            self.goal.starts.iter().map(|start| (start.clone(), 0)).collect();
        let mut moves = Vec::new();
        for name in names {
            let mut next = Vec::new();
            for (state, cost) in &readings {
                self.ask(|machine| machine.expand_with_names(state, *cost, &mut moves))?;
                let made = self.machine.width().moves(&moves).enumerate();
                let named = made.filter(|&(position, _)| self.machine.name(position) == name);
                next.extend(
                    named.map(|(_, (more, state))| (state.to_vec(), cost.saturating_add(more))),
                );
            }
            next.sort_unstable();
            next.dedup_by(|later, earlier| later.0 == earlier.0);
            readings = next;
        }
        readings.sort_by_key(|&(_, cost)| cost);
        for (state, cost) in readings {
            if self.is_goal(&state)? {
                return Ok(Some(cost));
            }
        }
        Ok(None)
    }
}
