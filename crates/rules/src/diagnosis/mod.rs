//! Naming the mistake that accounts for a solution's answers, right and wrong.

mod answered;
mod depths;

use std::collections::{BTreeSet, HashSet};

use fewest_files::counted;
use fewest_search::general::{Space, Word};
use fewest_task::{Diagnoser, Observation};

use self::answered::AnsweredTest;
use crate::engine::Engine;
use crate::failure::Failure;
use crate::hunt::Picker;
use crate::metered::{Order, SECOND, Ticks};
use crate::mistakes::Mistake;
use crate::oracle::RulesOracle;

/// What comparing answers may take. The tests that are left then are not spoken for.
const DIAGNOSIS_TICKS: Ticks = 6 * SECOND;
/// Fewer answers than this would fit too many mistakes by chance.
const FEWEST_CASES: usize = 3;
/// A solution may break ties in a way that is not tried. Where that matters, it may differ from a
/// mistake on one in this many tests.
const MISSES_ONE_IN: usize = 10;
/// How many tests are compared side by side.
const TESTS_PER_BATCH: usize = 4;
/// With no more names of moves than this, every order of them is tried.
const MAX_ORDERED_NAMES: usize = 4;
/// How many states of a case are looked at for those names.
const NAMED_STATES: usize = 200;

impl Diagnoser for RulesOracle {
    fn diagnose(&self, observations: &[Observation<'_>]) -> Option<String> {
        let picker = Picker::new(&self.engine, None);
        let read = observations.iter().map(|observation| AnsweredTest::read(&picker, observation));
        let mut tests = read.collect::<Option<Vec<_>>>()?;
        tests.sort_by_key(|test| test.weight);
        // A wrong answer rules out the most, so the smallest comes first.
        let first_wrong = tests.iter().position(|test| test.wrong_output.is_some())?;
        tests[..=first_wrong].rotate_right(1);
        if tests.iter().map(|test| test.cases.len()).sum::<usize>() < FEWEST_CASES {
            return None;
        }
        let mut diagnosis = Diagnosis { engine: &self.engine, tests: &tests, ticks: 0 };
        let sentence = diagnosis.by_mistakes(self.mistakes()).or_else(|| diagnosis.by_depths());
        // A cancelled search clears a suspect without reason, so what is left proves nothing.
        sentence.filter(|_| !self.engine.context.cancel().is_requested())
    }
}

struct Diagnosis<'a> {
    engine: &'a Engine,
    tests: &'a [AnsweredTest<'a>],
    ticks: Ticks,
}

/// On how many tests a mistake answers as the solution did, and on how many it does not.
struct Agreement {
    fitting: usize,
    misses: usize,
}

impl Diagnosis<'_> {
    fn by_mistakes(&mut self, known: &[Mistake]) -> Option<String> {
        if !self.shows_a_search() {
            return None;
        }
        let orders = self.orders();
        let flawed = known.iter().filter(|mistake| mistake.depends_on_order());
        let reordered: Vec<_> = flawed
            .flat_map(|mistake| orders.iter().map(|order| mistake.in_order(order.clone())))
            .collect();
        let (of_search, of_rules) =
            known.split_at(known.partition_point(|mistake| !mistake.changes_rules()));
        let mut near_match = None;
        // Where the first wrong test is large, only the likelier mistakes can be afforded.
        for suspects in [of_search, of_rules, &reordered]
            .into_iter()
            .flat_map(|kind| kind.chunks(2 * TESTS_PER_BATCH))
        {
            let fits = self.compare(suspects.len(), |position| (&suspects[position], 0))?;
            for (suspect, _) in suspects.iter().zip(fits).filter(|(_, fits)| *fits == Some(true)) {
                let may_miss = suspect.depends_on_order() && near_match.is_none();
                let max_misses = if may_miss { self.tests.len() / MISSES_ONE_IN } else { 0 };
                let Some(agreement) = self.agreement(suspect, max_misses) else { continue };
                let sentence = format!(
                    "{}, your answers are those of {}.",
                    self.scope(&agreement),
                    suspect.description
                );
                if agreement.misses == 0 {
                    return Some(sentence);
                }
                near_match = Some(sentence);
            }
        }
        near_match
    }

    /// Whether the answers are more than one line, printed every time. That would fit any mistake
    /// which never finds the goal.
    fn shows_a_search(&mut self) -> bool {
        let wrong_lines =
            self.tests.iter().filter_map(|test| test.wrong_output).flat_map(str::lines);
        let has_solved = |test: &AnsweredTest<'_>| {
            let solved = test.solved(self.engine.max_memory, &mut 0).unwrap_or_default();
            solved.iter().any(|specimen| specimen.distance.flatten() > Some(0))
        };
        wrong_lines.collect::<HashSet<_>>().len() > 1
            || self.tests.iter().filter(|test| test.wrong_output.is_none()).any(has_solved)
    }

    /// How well a suspect that fits the first test fits them all, unless that is too little to name it.
    fn agreement(&mut self, suspect: &Mistake, max_misses: usize) -> Option<Agreement> {
        let (mut fitting, mut misses, mut explained_failures) = (1, 0, 1);
        for first in (1..self.tests.len()).step_by(TESTS_PER_BATCH) {
            let count = TESTS_PER_BATCH.min(self.tests.len() - first);
            let Some(fits) = self.compare(count, |position| (suspect, first + position)) else {
                break;
            };
            for (test, fits) in self.tests[first..].iter().zip(fits) {
                fitting += usize::from(fits == Some(true));
                misses += usize::from(fits == Some(false));
                explained_failures +=
                    usize::from(fits == Some(true) && test.wrong_output.is_some());
            }
            if misses > max_misses {
                return None;
            }
        }
        let is_telling = 2 * fitting > self.tests.len() && explained_failures > 2 * misses;
        is_telling.then_some(Agreement { fitting, misses })
    }

    /// Whether each of some mistakes answers a test as the solution did, where that can be told.
    /// It gives `None` once the budget is spent.
    fn compare<'m>(
        &mut self,
        count: usize,
        pair: impl Fn(usize) -> (&'m Mistake, usize) + Sync,
    ) -> Option<Vec<Option<bool>>> {
        if self.ticks > DIAGNOSIS_TICKS {
            return None;
        }
        let outcomes = self.engine.each(count, |position, memory| {
            let ((mistake, test), mut ticks) = (pair(position), 0);
            Ok((self.tests[test].fits(mistake, memory, &mut ticks).unwrap_or(None), ticks))
        });
        let outcomes = outcomes.ok()?;
        self.ticks += outcomes.iter().map(|(_, ticks)| ticks).sum::<Ticks>();
        Some(outcomes.into_iter().map(|(fits, _)| fits).collect())
    }

    /// The words that say which tests a sentence is about.
    fn scope(&self, &Agreement { fitting, misses }: &Agreement) -> String {
        let all = self.tests.len();
        if fitting == all {
            "On every case".to_owned()
        } else if misses > 0 {
            format!("On {fitting} of the {all} tests")
        } else {
            format!("On the {} that could be compared, out of {all}", counted(fitting, "test"))
        }
    }

    /// The other orders in which a solution may try the moves.
    fn orders(&self) -> Vec<Order> {
        let mut names = BTreeSet::new();
        let cases =
            self.tests.iter().flat_map(|test| &test.cases).take(4 * TESTS_PER_BATCH * FEWEST_CASES);
        let add_names = |names: &mut BTreeSet<String>, case| -> Result<(), Failure> {
            let mut loaded = self.engine.load(case, self.engine.max_memory)?;
            let (mut states, mut moves): (Vec<Vec<Word>>, _) =
                (loaded.goal.starts.clone(), Vec::new());
            for next in 0..NAMED_STATES {
                let Some(state) = states.get(next).cloned() else { break };
                loaded.ask(|machine| machine.expand_with_names(&state, 0, &mut moves))?;
                for (position, (_, reached)) in loaded.machine.width().moves(&moves).enumerate() {
                    names.insert(loaded.machine.name(position).to_ascii_lowercase());
                    states.push(reached.to_vec());
                }
            }
            Ok(())
        };
        // The rules need not work beyond the goal, and the names that were met before will do.
        fewest_script::with_deep_stack(|| {
            cases.for_each(|case| add_names(&mut names, case).unwrap_or(()))
        });
        if names.len() > MAX_ORDERED_NAMES {
            return vec![Order::AsGiven, Order::Reversed];
        }
        permutations(names.into_iter().collect()).into_iter().map(Order::ByNames).collect()
    }
}

fn permutations(names: Vec<String>) -> Vec<Vec<String>> {
    let mut all = vec![Vec::new()];
    for name in names {
        let with_name = |order: &Vec<String>| {
            let inserted =
                |place| [&order[..place], std::slice::from_ref(&name), &order[place..]].concat();
            (0..=order.len()).map(inserted).collect::<Vec<_>>()
        };
        all = all.iter().flat_map(with_name).collect();
    }
    all
}
