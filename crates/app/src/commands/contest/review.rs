//! Going through a judged round: its ranking, and all that its organiser should look into.

use std::collections::BTreeMap;

use fewest_contest::{Contest, Entrant, Roster, Submission};
use fewest_files::{excerpt, hash_parts, on_one_line};
use fewest_judge::SolutionResult;
use fewest_report::{PassRates, Ranking, Row};
use fewest_task::{Escape, Task};
use serde::Serialize;

use crate::commands::contest::attention::Attention;
use crate::commands::contest::grade::Grade;
use crate::commands::contest::page_names::PageNames;
use crate::commands::contest::suspects::{TestTally, doubts};
use crate::error::AppError;
use crate::problems::subject::Subject;
use crate::text::escaped_folder_name;

const MAX_ID_CHARACTERS: usize = 100;
const MAX_STRAYS_CHARACTERS: usize = 500;

/// A contest whose submissions have all been judged.
pub(super) struct Round<'a> {
    pub contest: &'a Contest<'a>,
    pub subjects: &'a [Subject],
    pub tasks: &'a [Task],
    pub roster: &'a Roster,
    /// Whether near misses were judged.
    pub is_lenient: bool,
}

/// What came of a round.
pub(super) struct Review {
    pub ids: Vec<String>,
    pub ranking: Ranking,
    /// What the organiser should look into, with what changes the most scores first.
    pub attention: Vec<String>,
    pub pass_rates: Vec<PassRates>,
    pub identical: Vec<IdenticalSources>,
    pub strays: Vec<String>,
}

/// Entrants whose sources for one problem differ at most in white space.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct IdenticalSources {
    /// The problem's id.
    pub problem: String,
    /// Their names.
    pub entrants: Vec<String>,
}

impl IdenticalSources {
    /// A line that names them, or as many as fit in `most_characters`.
    pub fn describe(&self, most_characters: usize) -> String {
        let names = excerpt(self.entrants.join(", "), most_characters);
        format!("{}: identical sources from {names}", self.problem)
    }
}

impl Escape for IdenticalSources {
    fn escaped(&self) -> Self {
        let entrants = self.entrants.iter().map(|name| escaped_folder_name(name)).collect();
        Self { problem: on_one_line(&self.problem), entrants }
    }
}

pub(super) fn shown_id(subject: &Subject) -> String {
    excerpt(subject.id(), MAX_ID_CHARACTERS)
}

/// What has been seen of one problem so far.
struct ProblemReview {
    tally: TestTally,
    /// The entrants, by the hash of their source.
    authors: BTreeMap<String, Vec<String>>,
}

/// What has been seen of the whole round so far.
struct Reviewer<'a> {
    round: &'a Round<'a>,
    /// The problems' ids, as they are shown.
    ids: Vec<String>,
    problems: Vec<ProblemReview>,
    attention: Attention,
}

/// Reads every result from the journal, one at a time.
pub(super) fn review(round: &Round) -> Result<Review, AppError> {
    let unseen = |task: &Task| ProblemReview {
        tally: TestTally::new(&task.tests),
        authors: BTreeMap::new(),
    };
    let mut reviewer = Reviewer {
        round,
        ids: round.subjects.iter().map(shown_id).collect(),
        problems: round.tasks.iter().map(unseen).collect(),
        attention: Attention::default(),
    };
    let mut page_names = PageNames::default();
    let mut rows = Vec::new();
    for entrant in &round.roster.entrants {
        let page = page_names.claim(&escaped_folder_name(&entrant.name));
        rows.push(reviewer.review_entrant(entrant, page)?);
    }
    Ok(reviewer.finish(rows))
}

impl Reviewer<'_> {
    /// Gives an entrant's row of the scoreboard.
    fn review_entrant(&mut self, entrant: &Entrant, page: String) -> Result<Row, AppError> {
        let mut grades = Vec::new();
        for (position, submission) in entrant.handed.iter().enumerate() {
            let result = self.round.contest.entry(entrant, position)?.map(|entry| entry.result);
            if let Some(result) = &result {
                self.count_result(entrant, position, result)?;
            }
            grades.push(Grade::new(result.as_ref(), submission));
        }
        self.attention.add_entrant(entrant, &self.ids, &grades);

        let mut notes: Vec<_> =
            grades.iter().zip(&self.ids).filter_map(|(grade, id)| grade.note(id)).collect();
        if !entrant.strays.is_empty() {
            notes.push(format!(
                "stray: {}",
                excerpt(entrant.strays.join(", "), MAX_STRAYS_CHARACTERS)
            ));
        }
        let cells = grades.iter().map(|grade| grade.cell).collect();
        Ok(Row::new(entrant.name.clone(), page).with_cells(cells).with_notes(notes))
    }

    fn count_result(
        &mut self,
        entrant: &Entrant,
        position: usize,
        result: &SolutionResult,
    ) -> Result<(), AppError> {
        let text = self.round.contest.source(entrant, position)?.map(|source| source.text);
        let code: String = text.unwrap_or_default().split_whitespace().collect();
        let source_hash = hash_parts([&code]);
        let problem = &mut self.problems[position];
        problem.tally.add(result, &source_hash);
        if !code.is_empty() {
            problem.authors.entry(source_hash).or_default().push(entrant.name.clone());
        }
        let (id, task) = (&self.ids[position], &self.round.tasks[position]);
        self.attention.add_result(entrant, id, task, result);
        // Only a round with a real contest's rules is practice for one.
        if let Submission::File(path) = &entrant.handed[position]
            && !task.house_rules.is_usual()
        {
            self.attention.add_if_misspelled(entrant, id, path);
        }
        Ok(())
    }

    fn finish(mut self, rows: Vec<Row>) -> Review {
        let Round { subjects, roster, is_lenient, .. } = self.round;
        for name in &roster.strays {
            let stem = name.rsplit_once('.').map_or(name.as_str(), |(stem, _)| stem);
            let has_folder = roster.entrants.iter().any(|entrant| entrant.name == stem);
            self.attention.add_loose_file(name, !is_lenient && !has_folder);
        }
        let mut pass_rates = Vec::new();
        let mut identical = Vec::new();
        for (id, ProblemReview { tally, authors }) in self.ids.iter().zip(self.problems) {
            pass_rates.push(tally.finish(id));
            let mut groups: Vec<_> =
                authors.into_values().filter(|names| names.len() > 1).collect();
            groups.sort();
            identical.extend(
                groups
                    .into_iter()
                    .map(|entrants| IdenticalSources { problem: id.clone(), entrants }),
            );
        }
        Review {
            ids: subjects.iter().map(|subject| subject.id().to_owned()).collect(),
            ranking: Ranking::new(self.ids, rows),
            attention: self.attention.into_lines(pass_rates.iter().flat_map(doubts).collect()),
            pass_rates,
            identical,
            strays: roster.strays.clone(),
        }
    }
}
