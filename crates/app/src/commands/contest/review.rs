//! Going through a judged round: its ranking, and all that its organiser should look into.

use std::collections::BTreeMap;

use fewest_contest::{Contest, Entrant, Roster};
use fewest_files::{counted, excerpt, hash_parts, on_one_line};
use fewest_judge::SolutionResult;
use fewest_report::{Cell, PassRates, Ranking, Row};
use fewest_task::{Escape, Task};
use serde::Serialize;

use crate::commands::contest::grade::Grade;
use crate::commands::contest::page_names::PageNames;
use crate::commands::contest::suspects::{TestTally, doubts};
use crate::error::AppError;
use crate::problems::subject::Subject;
use crate::text::escaped_folder_name;

const MAX_ID_CHARACTERS: usize = 100;
const MAX_STRAYS_CHARACTERS: usize = 500;
/// How much of a list of names fits in a line that asks for attention.
const LISTED_CHARACTERS: usize = 100;

/// A contest whose submissions have all been judged.
pub(super) struct Round<'a> {
    pub contest: &'a Contest<'a>,
    pub subjects: &'a [Subject],
    pub tasks: &'a [Task],
    pub roster: &'a Roster,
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
    id: String,
    tally: TestTally,
    /// The entrants, by the hash of their source.
    authors: BTreeMap<String, Vec<String>>,
}

/// What has been seen of the whole round so far.
struct Reviewer<'a> {
    round: &'a Round<'a>,
    problems: Vec<ProblemReview>,
    /// The submissions that wrote `ID.out` where standard output is read.
    expecting_files: usize,
    /// Lines about submissions that have no score, and may deserve one.
    unscored: Vec<String>,
    /// Lines about submissions that have a score, which something odd may have changed.
    odd: Vec<String>,
}

/// Reads every result from the journal, one at a time.
pub(super) fn review(round: &Round) -> Result<Review, AppError> {
    let problems = round.subjects.iter().zip(round.tasks).map(|(subject, task)| ProblemReview {
        id: shown_id(subject),
        tally: TestTally::new(&task.tests),
        authors: BTreeMap::new(),
    });
    let mut reviewer = Reviewer {
        round,
        problems: problems.collect(),
        expecting_files: 0,
        unscored: Vec::new(),
        odd: Vec::new(),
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
        let name = escaped_folder_name(&entrant.name);
        let mut cells = Vec::new();
        let mut notes = Vec::new();
        for (position, submission) in entrant.handed.iter().enumerate() {
            let result = self.round.contest.entry(entrant, position)?.map(|entry| entry.result);
            let grade = Grade::new(result.as_ref(), submission);
            if let Some(note) = grade.note(&self.problems[position].id) {
                if grade.cause.is_some() {
                    let list = if grade.cell.score().is_some() {
                        &mut self.odd
                    } else {
                        &mut self.unscored
                    };
                    list.push(format!("{name}: {note}"));
                }
                notes.push(note);
            }
            if let Some(result) = &result {
                self.count_result(entrant, position, result)?;
            }
            cells.push(grade.cell);
        }
        if !entrant.strays.is_empty() {
            let strays = entrant.strays.join(", ");
            notes.push(format!("stray: {}", excerpt(&strays, MAX_STRAYS_CHARACTERS)));
            // With nothing missing, such files can only be drafts.
            if cells.contains(&Cell::Missing) {
                self.unscored
                    .push(format!("{name}: stray: {}", excerpt(&strays, LISTED_CHARACTERS)));
            }
        }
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

        let Some(written) = result.tests.iter().find_map(|test| test.misplaced_output.as_ref())
        else {
            return Ok(());
        };
        let (name, id) = (escaped_folder_name(&entrant.name), &problem.id);
        match &self.round.tasks[position].streams.output {
            None if *written == format!("{id}.out") => self.expecting_files += 1,
            wanted => {
                let wanted = wanted.as_deref().unwrap_or("standard output");
                self.odd.push(format!("{name}: {id}: it wrote {written} in place of {wanted}"));
            }
        }
        Ok(())
    }

    fn finish(self, rows: Vec<Row>) -> Review {
        let Round { subjects, roster, .. } = self.round;
        let mut attention = Vec::new();
        if self.expecting_files > 0 {
            attention.push(format!(
                "{} wrote PROBLEM.out, but standard output is read; if the round uses such files, add --io",
                counted(self.expecting_files, "submission")
            ));
        }
        attention.extend(self.unscored);
        for name in &roster.strays {
            let is_zip = name.to_lowercase().ends_with(".zip");
            let advice =
                if is_zip { "; did you mean it as an entrant? --lenient judges it" } else { "" };
            attention
                .push(format!("{}: stray, in nobody's folder{advice}", escaped_folder_name(name)));
        }

        let shown_ids = self.problems.iter().map(|problem| problem.id.clone()).collect();
        let mut pass_rates = Vec::new();
        let mut identical = Vec::new();
        for ProblemReview { id, tally, authors } in self.problems {
            pass_rates.push(tally.finish(&id));
            let mut groups: Vec<_> =
                authors.into_values().filter(|names| names.len() > 1).collect();
            groups.sort();
            identical.extend(
                groups
                    .into_iter()
                    .map(|entrants| IdenticalSources { problem: id.clone(), entrants }),
            );
        }
        attention.extend(pass_rates.iter().flat_map(doubts));
        attention.extend(self.odd);
        Review {
            ids: subjects.iter().map(|subject| subject.id().to_owned()).collect(),
            ranking: Ranking::new(shown_ids, rows),
            attention,
            pass_rates,
            identical,
            strays: roster.strays.clone(),
        }
    }
}
