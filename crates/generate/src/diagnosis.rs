//! Recognising a mistake from a solution's answers.

use std::sync::Arc;
use std::time::Duration;

use fewest_check::{Reference, Solved};
use fewest_problem::Template;
use fewest_search::{Route, SearchError};

use crate::sampler1::mistakes::{Mistake, Printed};
use crate::sampler1::thresholds::{is_always_tabled, is_small};
use crate::sampler2::NEWEST;
use crate::sampler2::cosets::size_if_summed;
use crate::sampler2::mistakes::likely_mistakes;

/// This many cases of a test are compared first, so that most mistakes are ruled out cheaply.
const FIRST_CASES: usize = 16;
/// In a puzzle past the size of a table, a mistake is ruled out if one case would take it longer.
const PATIENCE: Duration = Duration::from_millis(500);

/// Tells which mistake, if any, accounts for every answer that a solution gave.
pub struct Diagnosis {
    reference: Arc<Reference>,
    mistakes: Vec<Mistake>,
}

/// How a solution answered the cases of one test.
struct Answers {
    /// What it printed for each case. It is `None` if the whole output was right.
    texts: Option<Vec<String>>,
    is_wrong: Vec<bool>,
}

impl Diagnosis {
    /// Nothing is searched yet. Mistakes that would take long to solve are not considered.
    pub fn new(reference: Arc<Reference>) -> Self {
        let rules = &reference.rules;
        let searches_are_quick = is_small(&rules.puzzle)
            || rules.output.max_distance.is_some()
            || size_if_summed(NEWEST, &rules.puzzle).is_some();
        let mut mistakes = likely_mistakes(NEWEST, rules, None);
        mistakes.retain(|mistake| !mistake.is_harmless());
        mistakes.retain(|mistake| searches_are_quick || mistake.wrong_puzzle().is_none());
        if !is_always_tabled(&rules.puzzle.boards()) {
            mistakes.iter_mut().for_each(|mistake| mistake.set_patience(PATIENCE));
        }
        Self { reference, mistakes }
    }

    /// A sentence on the mistake that matches every case of `runs`, if there is one.
    ///
    /// Each run is a test's cases with the solution's output, or with `None` if that was right.
    /// A run that is itself `None` could not be read, and then there is no diagnosis. Runs are
    /// taken only for as long as some mistake is still suspected.
    pub fn explain(
        &self,
        runs: impl Iterator<Item = Option<(Solved, Option<String>)>>,
    ) -> Option<String> {
        let mut suspects: Vec<&Mistake> = self.mistakes.iter().collect();
        let mut depths = DepthsSeen::default();
        for run in runs {
            let (solved, output) = run?;
            let answers = self.read_answers(&solved, output.as_deref())?;
            depths.add(&solved, &answers.is_wrong);
            for cases in [&first_cases(&solved), &solved] {
                suspects.retain(|mistake| self.matches(mistake, cases, &answers).unwrap_or(false));
            }
            if suspects.is_empty() && !depths.fit_a_cut_off() {
                return None;
            }
        }
        if let Some(mistake) = suspects.first() {
            return Some(format!(
                "On every case, your answers are those of {}.",
                mistake.description
            ));
        }
        // To be right on no more than the trivial cases is no sign of a search.
        let deepest = depths.deepest_right.filter(|&depth| depth > 1 && depths.fit_a_cut_off())?;
        Some(format!(
            "You are right on every case of up to {deepest} moves and wrong on every deeper one, \
             as a search that is cut off would be."
        ))
    }

    /// Judges each case of a run. Gives `None` if the output cannot be split into cases.
    fn read_answers(&self, solved: &Solved, wrong_output: Option<&str>) -> Option<Answers> {
        let Some(output) = wrong_output else {
            return Some(Answers { texts: None, is_wrong: vec![false; solved.cases.len()] });
        };
        let texts = self.split_output(output, solved.cases.len())?;
        let numbered = texts.iter().enumerate();
        let is_wrong = numbered.map(|(index, text)| !self.is_right(solved, index, text)).collect();
        Some(Answers { texts: Some(texts), is_wrong })
    }

    /// Gives each of `cases` cases as many lines of `output` as an answer has. Gives `None` if the
    /// output is blank, or if lines are left over.
    fn split_output(&self, output: &str, cases: usize) -> Option<Vec<String>> {
        let mut lines = output.lines();
        let mut texts = Vec::with_capacity(cases);
        for index in 0..cases {
            let first_line = lines.next().unwrap_or_default();
            let template = self.template_starting_with(first_line, index);
            let further_lines = template.literal().matches('\n').count();
            let mut own_lines = vec![first_line];
            own_lines.extend(lines.by_ref().take(further_lines));
            texts.push(own_lines.join("\n"));
        }
        let has_surplus = lines.any(|line| !line.trim().is_empty());
        (!has_surplus && !output.trim().is_empty()).then_some(texts)
    }

    /// The form of the answer to case `index` that begins with `first_line`.
    fn template_starting_with(&self, first_line: &str, index: usize) -> &Template {
        let format = &self.reference.rules.output;
        let unreachable_text = self.answer_text(index, None);
        let unreachable_line = unreachable_text.lines().next().unwrap_or_default();
        match &format.unreachable {
            Some(template) if same_words(first_line, unreachable_line) => template,
            _ => &format.case,
        }
    }

    /// What is printed for case `index` if `route` is its answer.
    fn answer_text(&self, index: usize, route: Option<&Route>) -> String {
        let answer = route.map(|route| (route.distance, route.moves.as_slice()));
        let mut text = String::new();
        self.reference.rules.write_answer(&mut text, index + 1, answer);
        text
    }

    /// Whether `text` is a right answer to case `index`.
    fn is_right(&self, solved: &Solved, index: usize, text: &str) -> bool {
        let route = &solved.routes[index];
        if same_words(text, &self.answer_text(index, route.as_ref())) {
            return true;
        }
        if self.reference.rules.output.is_unique() {
            return false;
        }
        let alone =
            Solved { cases: vec![solved.cases[index].clone()], routes: vec![route.clone()] };
        self.reference.check(&alone, text.as_bytes()).is_ok()
    }

    /// Whether `mistake` is wrong on just the cases that the solution is, and gives the same
    /// answers wherever its own are definite. `solved` may be only the first cases of the run.
    fn matches(
        &self,
        mistake: &Mistake,
        solved: &Solved,
        answers: &Answers,
    ) -> Result<bool, SearchError> {
        let reference = &*self.reference;
        let format = &reference.rules.output;
        if mistake.is_wrong_on(reference, solved)? != answers.is_wrong[..solved.cases.len()] {
            return Ok(false);
        }
        let (Some(puzzle), Some(texts)) = (mistake.wrong_puzzle(), &answers.texts) else {
            return Ok(true);
        };
        if !format.is_unique() {
            return Ok(true);
        }
        let mistaken_answers = puzzle.answers(reference, &solved.cases, reference.query())?;
        for (index, printed) in mistaken_answers.iter().enumerate() {
            let route = match printed {
                Printed::Route(route) => Some(route),
                Printed::Unreachable if format.unreachable.is_some() => None,
                // The format has no way to say this, so the solution might print anything.
                Printed::Unreachable | Printed::UnknownMove => continue,
            };
            if !same_words(&texts[index], &self.answer_text(index, route)) {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

/// The depths at which a solution has been right and wrong.
#[derive(Default)]
struct DepthsSeen {
    deepest_right: Option<u32>,
    shallowest_wrong: Option<u32>,
    is_wrong_on_unreachable: bool,
}

impl DepthsSeen {
    fn add(&mut self, solved: &Solved, is_wrong: &[bool]) {
        for (route, &is_wrong) in solved.routes.iter().zip(is_wrong) {
            let Some(Route { distance, .. }) = *route else {
                self.is_wrong_on_unreachable |= is_wrong;
                continue;
            };
            if is_wrong {
                let shallowest = self.shallowest_wrong.get_or_insert(distance);
                *shallowest = distance.min(*shallowest);
            } else {
                self.deepest_right = self.deepest_right.max(Some(distance));
            }
        }
    }

    /// Whether every wrong case is deeper than every right one, as with a search that is cut off.
    fn fit_a_cut_off(&self) -> bool {
        match (self.deepest_right, self.shallowest_wrong) {
            (Some(right), Some(wrong)) if wrong <= right => false,
            _ => !self.is_wrong_on_unreachable,
        }
    }
}

fn first_cases(solved: &Solved) -> Solved {
    let count = solved.cases.len().min(FIRST_CASES);
    Solved { cases: solved.cases[..count].to_vec(), routes: solved.routes[..count].to_vec() }
}

fn same_words(left: &str, right: &str) -> bool {
    left.split_ascii_whitespace().eq(right.split_ascii_whitespace())
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;
    use crate::testing::reference;

    /// Diagnoses `output` for cases at distances 0, 1, 2, 3 and 4 of a ring that turns one way.
    fn explain(output: &str) -> Option<String> {
        let reference = reference(
            r#"goal = "1 0 0 0 0"
            moves = [{ shift = "rows", by = -1 }]
            [input]
            cases = "until-eof"
            board = "packed-line""#,
        );
        let input = b"10000\n01000\n00100\n00010\n00001\n";
        let solved = reference.solve(Path::new("01.in"), input).unwrap();
        Diagnosis::new(reference).explain([Some((solved, Some(output.to_owned())))].into_iter())
    }

    #[test]
    fn answers_of_another_puzzle_are_recognised() {
        assert_eq!(
            explain("0\n4\n3\n2\n1\n").unwrap(),
            "On every case, your answers are those of the puzzle with its moves reversed."
        );
        assert_eq!(
            explain("0\n1\n2\n2\n1\n").unwrap(),
            "On every case, your answers are those of the puzzle in which one-way moves may also \
             be undone."
        );
    }

    #[test]
    fn wrong_answers_past_some_depth_suggest_a_cut_off() {
        assert_eq!(
            explain("0\n1\n2\n-1\n-1\n").unwrap(),
            "You are right on every case of up to 2 moves and wrong on every deeper one, as a \
             search that is cut off would be."
        );
    }

    #[test]
    fn other_outputs_get_no_diagnosis() {
        assert_eq!(explain("0\n1\n7\n3\n4\n"), None);
        assert_eq!(explain("0\n4\n3\n2\n1\nsurplus\n"), None);
    }
}
