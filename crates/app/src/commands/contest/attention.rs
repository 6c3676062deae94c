//! What a round's organiser should look into, briefly, and with what changes the most scores first.

use fewest_contest::{Entrant, Submission};
use fewest_files::{counted, excerpt};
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
                _ if grade.cell.score().is_some() => self.odd.push(format!("{name}: {note}")),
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

    /// Notes that an entrant's submission to the problem `id` wrote the wrong file.
    pub fn add_misplaced_output(
        &mut self,
        entrant: &Entrant,
        id: &str,
        task: &Task,
        written: &str,
    ) {
        // A round with rules of its own has already said which files it has.
        if task.streams.output.is_none()
            && task.house_rules.is_usual()
            && written == format!("{id}.out")
        {
            self.expecting_files.push(id.to_owned());
            return;
        }
        let name = escaped_folder_name(&entrant.name);
        let wanted = task.streams.output.as_deref().unwrap_or("standard output");
        self.odd.push(format!("{name}: {id}: it wrote {written} in place of {wanted}"));
    }

    /// Notes a file that lies in nobody's folder.
    pub fn add_loose_file(&mut self, name: &str) {
        let line = format!("{}: stray, in nobody's folder", escaped_folder_name(name));
        if name.to_lowercase().ends_with(".zip") {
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
        [Vec::from_iter(about_files), doubts, self.unscored, self.odd, self.strays].concat()
    }
}
