//! `list`: the problems that ship in the binary.

use fewest_problem::Title;
use fewest_task::Escape;
use serde::Serialize;

use crate::app::App;
use crate::error::AppError;
use crate::kinds;
use crate::problems::shipped;

/// The shipped problems.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ListReport {
    /// They are in the order of their ids.
    pub problems: Vec<ListedProblem>,
}

/// One shipped problem.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ListedProblem {
    /// What other commands call it.
    pub id: String,
    /// Its title in each language.
    #[serde(serialize_with = "by_language")]
    pub title: Title,
    /// How many boards it has, in decimal, if it is a puzzle of tiles.
    pub boards: Option<String>,
    /// Whether it is a puzzle with rules.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub has_rules: bool,
}

fn by_language<S: serde::Serializer>(title: &Title, serializer: S) -> Result<S::Ok, S::Error> {
    let Title(by_language) = title;
    by_language.serialize(serializer)
}

impl Escape for ListReport {
    /// None of the text comes from a user.
    fn escaped(&self) -> Self {
        self.clone()
    }
}

/// Lists the shipped problems.
pub fn list(app: &App) -> Result<ListReport, AppError> {
    let mut problems = Vec::new();
    for id in shipped::ids() {
        let Some(problem) = shipped::definition(app.cache(), id)? else { continue };
        let boards = problem.rules().ok().map(|rules| rules.puzzle.boards().to_string());
        let has_rules = kinds::has_rules(&problem);
        problems.push(ListedProblem { id: problem.id, title: problem.title, boards, has_rules });
    }
    Ok(ListReport { problems })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{Fixture, json};

    #[test]
    fn only_a_puzzle_has_a_count_of_boards() {
        let report = list(&Fixture::new().app).unwrap();
        let find = |id| report.problems.iter().find(|problem| problem.id == id).unwrap();
        assert_eq!(
            json(find("slide2x3")),
            r#"{"id":"slide2x3","title":{"en":"Sliding Puzzle","zh":"滑动谜题"},"boards":"720"}"#
        );
        assert_eq!(find("guess").boards, None);
    }
}
