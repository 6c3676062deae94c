//! Recognising a mistake from a solution's answers.

use std::sync::Arc;

use fewest_check::{Reference, Solved};

use super::{MAX_TABLED_BOARDS, Mistake, Rule};

/// Cases compared first, so that most mistakes are ruled out at little cost.
const GLANCE: usize = 16;

/// Tells which mistake, if any, accounts for every answer that a solution gave.
pub struct Diagnosis {
    reference: Arc<Reference>,
    mistakes: Vec<Mistake>,
}

fn words(text: &str) -> Vec<&str> {
    text.split_ascii_whitespace().collect()
}

impl Diagnosis {
    /// Nothing is searched yet. Mistakes that would take long to solve are not considered.
    pub fn new(reference: Arc<Reference>) -> Self {
        let is_quick = reference.rules.puzzle.boards() <= MAX_TABLED_BOARDS.into()
            || reference.want().horizon.is_some();
        let mut mistakes = Mistake::all(&reference, None);
        mistakes.retain(|it| !it.is_harmless() && (is_quick || !matches!(it.rule, Rule::Other(_))));
        Self { reference, mistakes }
    }

    /// A sentence on the mistake that matches every case of `runs`, which yields each test's
    /// cases with the solution's output, or with `None` where that was right.
    pub fn explain(
        &self,
        runs: impl Iterator<Item = Option<(Solved, Option<String>)>>,
    ) -> Option<String> {
        let mut suspects: Vec<_> = self.mistakes.iter().collect();
        let (mut deepest_right, mut shallowest_wrong) = (None, Some(u32::MAX));
        for run in runs {
            let (solved, output) = run?;
            let answers = match &output {
                Some(output) => Some(self.split(&solved, output)?),
                None => None,
            };
            let is_wrong: Vec<_> = (0..solved.cases.len())
                .map(|at| answers.as_ref().is_some_and(|it| !self.is_right(&solved, at, &it[at])))
                .collect();
            for (route, &is_wrong) in solved.routes.iter().zip(&is_wrong) {
                match (route.as_ref().map(|it| it.distance), is_wrong) {
                    (distance, true) => shallowest_wrong = shallowest_wrong.min(distance),
                    (distance, false) => deepest_right = deepest_right.max(distance),
                }
            }
            for count in [GLANCE.min(solved.cases.len()), solved.cases.len()] {
                let head = Solved {
                    cases: solved.cases[..count].to_vec(),
                    routes: solved.routes[..count].to_vec(),
                };
                suspects.retain(|it| {
                    self.matches(it, &head, answers.as_deref(), &is_wrong[..count]) == Some(true)
                });
            }
            if suspects.is_empty() && shallowest_wrong <= deepest_right {
                return None;
            }
        }
        match (suspects.first(), deepest_right.filter(|&most| most > 1)) {
            (Some(mistake), _) => {
                Some(format!("On every case, your answers are those of {}.", mistake.description))
            }
            (None, Some(most)) if shallowest_wrong > Some(most) => Some(format!(
                "You are right on every case of up to {most} moves and wrong on every deeper one, as a search that is cut off would be."
            )),
            _ => None,
        }
    }

    /// The output for each case, if it has as many lines as the right one.
    fn split(&self, solved: &Solved, output: &str) -> Option<Vec<String>> {
        let (format, mut lines) = (&self.reference.rules.output, output.lines());
        let height =
            |template: &fewest_problem::Template| template.literal().matches('\n').count() + 1;
        let answer = |index: usize| {
            let first = lines.next().unwrap_or_default();
            let mut gave_up = String::new();
            self.reference.rules.write_answer(&mut gave_up, index + 1, None);
            let template = format
                .unreachable
                .as_ref()
                .filter(|_| words(first) == words(gave_up.lines().next().unwrap_or_default()));
            let rest = lines.by_ref().take(height(template.unwrap_or(&format.case)) - 1);
            std::iter::once(first).chain(rest).collect::<Vec<_>>().join("\n")
        };
        let answers = (0..solved.cases.len()).map(answer).collect();
        (!output.trim().is_empty() && lines.all(|line| line.trim().is_empty())).then_some(answers)
    }

    fn text(&self, index: usize, route: &Option<fewest_search::Route>) -> String {
        let mut text = String::new();
        self.reference.rules.write_answer(
            &mut text,
            index + 1,
            route.as_ref().map(|it| (it.distance, it.moves.as_slice())),
        );
        text
    }

    fn is_right(&self, solved: &Solved, index: usize, answer: &str) -> bool {
        let alone = || Solved {
            cases: vec![solved.cases[index].clone()],
            routes: vec![solved.routes[index].clone()],
        };
        words(answer) == words(&self.text(index, &solved.routes[index]))
            || (!self.reference.rules.output.is_unique()
                && self.reference.check(&alone(), answer.as_bytes()).is_ok())
    }

    /// It must be wrong on just the same cases, and where it has a definite answer, give that.
    fn matches(
        &self,
        mistake: &Mistake,
        solved: &Solved,
        answers: Option<&[String]>,
        is_wrong: &[bool],
    ) -> Option<bool> {
        let reference = &*self.reference;
        if mistake.differs(reference, solved).ok()? != is_wrong {
            return Some(false);
        }
        let (Rule::Other(other), Some(answers)) =
            (&mistake.rule, answers.filter(|_| reference.rules.output.is_unique()))
        else {
            return Some(true);
        };
        let theirs = other
            .solve(reference, &solved.cases.iter().collect::<Vec<_>>(), reference.want())
            .ok()?;
        let is_given = |(index, printed): (usize, &super::Printed)| match printed {
            Ok(route) if route.is_some() || reference.rules.output.unreachable.is_some() => {
                words(&answers[index]) == words(&self.text(index, route))
            }
            _ => true,
        };
        Some(theirs.iter().enumerate().all(is_given))
    }
}
