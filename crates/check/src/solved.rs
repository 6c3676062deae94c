//! Cases together with their answers.

use fewest_problem::Rules;
use fewest_puzzle::Case;
use fewest_search::Route;

/// Cases with their answers.
#[derive(Clone, Debug)]
pub struct Solved {
    /// The cases.
    pub cases: Vec<Case>,
    /// A shortest solution to each, or `None` where the answer is "unreachable".
    pub routes: Vec<Option<Route>>,
}

impl Solved {
    /// Appends every answer to `text`. The input has `cases_before` other cases ahead of these.
    pub(crate) fn write_answers(&self, rules: &Rules, cases_before: usize, text: &mut String) {
        for (index, route) in self.routes.iter().enumerate() {
            write_answer(rules, cases_before + index, route.as_ref(), text);
        }
    }
}

/// Appends the answer to the case at `index`, counted from 0, with its line break.
#[inline]
pub(crate) fn write_answer(rules: &Rules, index: usize, route: Option<&Route>, text: &mut String) {
    let answer = route.map(|route| (route.distance, route.moves.as_slice()));
    rules.write_answer(text, index + 1, answer);
}
