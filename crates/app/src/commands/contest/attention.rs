//! What a round's organiser should look into, briefly, and with what changes the most scores first.

use std::path::Path;

use fewest_contest::{Entrant, Submission};
use fewest_files::{counted, decode, excerpt, on_one_line};
use fewest_judge::SolutionResult;
use fewest_report::Cell;
use fewest_task::Task;

use crate::commands::contest::grade::{Grade, suggestion};
use crate::text::escaped_folder_name;

/// How much of a list of names fits in a line.
const LISTED_CHARACTERS: usize = 100;

/// The lines so far, by their kinds.
#[derive(Default)]
pub(super) struct Attention {
    /// The problem of each submission that uses named files where nothing says that there are any.
    expecting_files: Vec<String>,
    /// Submissions that have no score, and may deserve one.
    unscored: Vec<String>,
    /// Submissions that have a score, which something odd may have changed.
    odd: Vec<String>,
    /// Submissions that were judged in spite of their names, where no other file could be meant.
    forgiven: Vec<String>,
    /// Files that may be anything.
    strays: Vec<String>,
}

impl Attention {
    /// Notes what is amiss in an entrant's folder. `grades` has one for each of `ids`.
    pub fn add_entrant(&mut self, entrant: &Entrant, ids: &[String], grades: &[Grade]) {
        let name = escaped_folder_name(&entrant.name);
        // One wrong folder misplaces all of an entrant's sources, and they then share a line.
        let mut misplaced_ids = Vec::new();
        let mut misplaced_files = Vec::new();
        for ((id, grade), submission) in ids.iter().zip(grades).zip(&entrant.handed) {
            let Some(note) = grade.note(id).filter(|_| grade.cause.is_some()) else { continue };
            match submission {
                Submission::NearMiss(near_miss) if grade.cell.score().is_some() => {
                    let is_clear = near_miss.passed_over.is_empty();
                    let lines = if is_clear { &mut self.forgiven } else { &mut self.odd };
                    lines.push(format!("{name}: {note}"));
                }
                Submission::NearMiss(near_miss)
                    if near_miss.names.len() == 1 && near_miss.judged.is_none() =>
                {
                    misplaced_ids.push(id.as_str());
                    misplaced_files.extend_from_slice(&near_miss.names);
                }
                _ => self.unscored.push(format!("{name}: {note}")),
            }
        }
        if !misplaced_ids.is_empty() {
            let ids = excerpt(misplaced_ids.join(", "), LISTED_CHARACTERS);
            self.unscored
                .push(format!("{name}: {ids}: missing ({})", suggestion(&misplaced_files)));
        }
        // With nothing missing, stray files can only be drafts.
        if !entrant.strays.is_empty() && grades.iter().any(|grade| grade.cell == Cell::Missing) {
            let strays = excerpt(entrant.strays.join(", "), LISTED_CHARACTERS);
            self.strays.push(format!("{name}: stray: {strays}"));
        }
    }

    /// Notes what is odd about an entrant's judged submission to the problem `id`.
    pub fn add_result(
        &mut self,
        entrant: &Entrant,
        id: &str,
        task: &Task,
        result: &SolutionResult,
    ) {
        let name = escaped_folder_name(&entrant.name);
        if let Some(written) = result.tests.iter().find_map(|test| test.misplaced_output.as_ref()) {
            self.add_misplaced_output(&name, id, task, written);
        } else if let Some(hint) = result.hints.first().filter(|_| result.score == 0.0) {
            self.odd.push(format!("{name}: {id}: no points; {hint}"));
        }
    }

    /// Notes a source whose name differs from the problem's `id` in letter case or in spaces.
    pub fn add_if_misspelled(&mut self, entrant: &Entrant, id: &str, source: &Path) {
        let file_name = decode(source.file_name().unwrap_or_default().as_encoded_bytes());
        if file_name.rsplit_once('.').is_some_and(|(stem, _)| stem != id) {
            self.odd.push(format!(
                "{}: {id}: `{}` was judged, but a real contest needs the exact name",
                escaped_folder_name(&entrant.name),
                on_one_line(&*file_name)
            ));
        }
    }

    fn add_misplaced_output(&mut self, name: &str, id: &str, task: &Task, written: &str) {
        // A round with rules of its own has already said which files it has.
        if task.streams.output.is_none()
            && task.house_rules.is_usual()
            && written == format!("{id}.out")
        {
            self.expecting_files.push(id.to_owned());
            return;
        }
        let wanted = task.streams.output.as_deref().unwrap_or("standard output");
        self.odd.push(format!("{name}: {id}: it wrote {written} in place of {wanted}"));
    }

    /// Notes a file that lies in nobody's folder. `could_be_entrant` says whether, if it is an
    /// archive, leniency would take it for one.
    pub fn add_loose_file(&mut self, name: &str, could_be_entrant: bool) {
        let line = format!("{}: stray, in nobody's folder", escaped_folder_name(name));
        if could_be_entrant && name.to_lowercase().ends_with(".zip") {
            self.unscored.push(line + "; did you mean it as an entrant? --lenient judges it");
        } else {
            self.strays.push(line);
        }
    }

    /// All the lines, with the `doubts` about tests in their place.
    pub fn into_lines(self, doubts: Vec<String>) -> Vec<String> {
        let about_files = self.expecting_files.first().map(|id| {
            format!(
                "{} used files such as {id}.in and {id}.out; if the round has those, add --io",
                counted(self.expecting_files.len(), "submission")
            )
        });
        [Vec::from_iter(about_files), doubts, self.unscored, self.odd, self.forgiven, self.strays]
            .concat()
    }
}
