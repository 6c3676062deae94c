//! Writing a contest's results: a page for each entrant, and the scoreboard as a page and as CSV.

use std::collections::HashSet;
use std::path::Path;

use fewest_contest::{Contest, Entrant, Entry, Roster, Submission};
use fewest_files::{counted, excerpt, files_under, hash, read, read_text, write_atomic, write_own};
use fewest_report::{Cell, Page, Ranking, Row, is_page};
use fewest_task::Verdict;

use crate::commands::contest::report::escaped_folder_name;
use crate::error::AppError;
use crate::pages;
use crate::problems::subject::Subject;

/// The name of the scoreboard's page in the output folder.
pub(crate) const SCOREBOARD_PAGE: &str = "scoreboard.html";
const SCOREBOARD_CSV: &str = "scoreboard.csv";
/// The folder of the entrants' pages.
const ENTRANTS_DIR: &str = "entrants";
/// The hashes of the CSV files written here. They tell fewest's own, since CSV can carry no mark.
const CSV_HASHES: &str = ".scoreboards";

const MAX_STEM_CHARACTERS: usize = 50;
const MAX_ID_CHARACTERS: usize = 100;
const MAX_CAUSE_CHARACTERS: usize = 200;
const MAX_STRAYS_CHARACTERS: usize = 500;

/// Writes everything to `out`, and gives the ranking that the scoreboard shows.
pub(crate) fn write_all(
    contest: &Contest,
    subjects: &[Subject],
    roster: &Roster,
    out: &Path,
) -> Result<Ranking, AppError> {
    let mut page_names = PageNames::default();
    let mut rows = Vec::new();
    for entrant in &roster.entrants {
        let page_name = page_names.claim(&escaped_folder_name(&entrant.name));
        rows.push(write_entrant(contest, subjects, entrant, out, page_name)?);
    }
    let ranking = Ranking::new(subjects.iter().map(shown_id).collect(), rows);

    let csv = ranking.csv();
    let own_hashes = record_hash(&out.join(CSV_HASHES), &csv)?;
    pages::write(&out.join(SCOREBOARD_PAGE), &scoreboard_page(&ranking, roster))?;
    remove_stale_pages(&ranking, out)?;
    write_own(&out.join(SCOREBOARD_CSV), &csv, |found| own_hashes.contains(&hash(found)))?;
    Ok(ranking)
}

/// Gives each entrant a page whose name is safe, and differs from the others even on a file system
/// that ignores case.
#[derive(Default)]
struct PageNames {
    /// The stems that have been given out, in lower case.
    taken: HashSet<String>,
}

impl PageNames {
    /// The path of a new page for the entrant with this name, from the output folder.
    fn claim(&mut self, name: &str) -> String {
        let mut plain = String::new();
        for character in name.chars().take(MAX_STEM_CHARACTERS) {
            let is_safe = character.is_alphanumeric() || character == '-';
            plain.push(if is_safe { character } else { '_' });
        }
        let mut stem = plain.clone();
        let mut copy = 1;
        while !self.taken.insert(stem.to_lowercase()) {
            copy += 1;
            stem = format!("{plain}.{copy}");
        }
        format!("{ENTRANTS_DIR}/{stem}.html")
    }
}

fn shown_id(subject: &Subject) -> String {
    excerpt(subject.id(), MAX_ID_CHARACTERS)
}

/// Writes an entrant's page, and gives their row of the scoreboard.
fn write_entrant(
    contest: &Contest,
    subjects: &[Subject],
    entrant: &Entrant,
    out: &Path,
    page_name: String,
) -> Result<Row, AppError> {
    let mut page = Page::new(&escaped_folder_name(&entrant.name), "Results");
    let mut cells = Vec::new();
    let mut notes = Vec::new();
    for (position, subject) in subjects.iter().enumerate() {
        let id = shown_id(subject);
        let entry = contest.entry(entrant, position)?;
        let grade = Grade::new(entry.as_ref(), &entrant.handed[position]);
        let note = grade.note(&id);
        let title = format!("{id}: {}", subject.title());
        match &entry {
            Some(entry) => page.submission(&title, &entry.result, &entry.judged_by),
            None => page.remarks(&title, note.as_slice()),
        };
        cells.push(grade.cell);
        if let Some(note) = note {
            notes.push(note);
        }
    }
    if !entrant.strays.is_empty() {
        page.remarks("Files that were not judged", &entrant.strays);
        let strays = excerpt(entrant.strays.join(", "), MAX_STRAYS_CHARACTERS);
        notes.push(format!("stray: {strays}"));
    }
    pages::write(&out.join(&page_name), &page)?;
    Ok(Row::new(entrant.name.clone(), page_name).with_cells(cells).with_notes(notes))
}

/// What the scoreboard says of one entrant and one problem.
struct Grade {
    cell: Cell,
    /// Why there is no score, where the cell's one word does not say it all.
    cause: Option<String>,
}

impl Grade {
    /// `entry` is the result of judging the submission, if it could be judged.
    fn new(entry: Option<&Entry>, submission: &Submission) -> Self {
        let Some(Entry { result, .. }) = entry else {
            return match submission {
                Submission::Unclear(word, cause) => {
                    Self { cell: Cell::Unclear(word), cause: Some(cause.clone()) }
                }
                _ => Self { cell: Cell::Missing, cause: None },
            };
        };
        if result.verdict == Verdict::JudgeError {
            let cause = result.decisive_test().map_or(&result.message, |test| &test.message);
            let cause = excerpt(cause, MAX_CAUSE_CHARACTERS);
            return Self { cell: Cell::JudgeError, cause: Some(cause) };
        }
        Self { cell: Cell::Scored { score: result.score, verdict: result.verdict }, cause: None }
    }

    /// A line for the organiser, if the problem with this id has no score.
    fn note(&self, id: &str) -> Option<String> {
        let word = self.cell.word()?;
        match &self.cause {
            Some(cause) => Some(format!("{id}: {word} ({cause})")),
            None => Some(format!("{id}: {word}")),
        }
    }
}

fn scoreboard_page(ranking: &Ranking, roster: &Roster) -> Page {
    let mut page = Page::new("Scoreboard", &counted(roster.entrants.len(), "entrant"));
    page.ranking(ranking);
    if !roster.strays.is_empty() {
        page.remarks("Files in nobody's folder", &roster.strays);
    }
    page
}

/// Adds the hash of `contents` to the list at `path`, and gives the text of the whole list.
fn record_hash(path: &Path, contents: &[u8]) -> Result<String, AppError> {
    let mut hashes = read_text(path).unwrap_or_default();
    let new_hash = hash(contents);
    if !hashes.contains(&new_hash) {
        hashes += &format!("{new_hash}\n");
        write_atomic(path, hashes.as_bytes())?;
    }
    Ok(hashes)
}

/// Removes the pages that an earlier run wrote for entrants who are gone.
fn remove_stale_pages(ranking: &Ranking, out: &Path) -> Result<(), AppError> {
    let current: HashSet<_> =
        ranking.places().iter().map(|place| out.join(&place.row.page)).collect();
    for path in files_under(&out.join(ENTRANTS_DIR), 1)? {
        if !current.contains(&path) && read(&path).is_ok_and(|contents| is_page(&contents)) {
            std::fs::remove_file(path)?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_that_would_share_a_page_are_numbered() {
        let mut names = PageNames::default();
        assert_eq!(names.claim("Li Lei"), "entrants/Li_Lei.html");
        assert_eq!(names.claim("li/lei"), "entrants/li_lei.2.html");
        assert_eq!(names.claim("LI.LEI"), "entrants/LI_LEI.3.html");
        assert_eq!(names.claim("../韩-梅"), "entrants/___韩-梅.html");
    }

    #[test]
    fn a_submission_that_was_not_judged_gets_a_note() {
        let note = |submission| Grade::new(None, &submission).note("ring").unwrap();
        assert_eq!(note(Submission::Missing), "ring: missing");
        let doubled = Submission::Unclear("doubled", "a and b differ".into());
        assert_eq!(note(doubled), "ring: doubled (a and b differ)");
    }
}
