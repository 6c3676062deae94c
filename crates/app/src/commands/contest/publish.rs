//! Writing a contest's results: a page for each entrant, and the scoreboard as a page and as CSV.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use fewest_contest::{Entrant, Entry};
use fewest_files::{counted, files_under, hash, read, read_text, write_atomic, write_own};
use fewest_locale::Locale;
use fewest_report::{Page, Place, Ranking, is_page};

use crate::commands::contest::changes::{Published, ScoreChange};
use crate::commands::contest::grade::Grade;
use crate::commands::contest::page_names::ENTRANTS_DIR;
use crate::commands::contest::review::{Review, Round, shown_id};
use crate::error::AppError;
use crate::pages;
use crate::text::escaped_folder_name;

/// The name of the scoreboard's page in the output folder.
pub(super) const SCOREBOARD_PAGE: &str = "scoreboard.html";
const SCOREBOARD_CSV: &str = "scoreboard.csv";
/// The hashes of the CSV files written here. They tell fewest's own, since CSV can carry no mark.
const CSV_HASHES: &str = ".scoreboards";
/// How much of a list of entrants the page shows in one line.
const LISTED_CHARACTERS: usize = 2000;

/// A round's results, on their way to the disk.
pub(super) struct Publisher<'a> {
    pub round: &'a Round<'a>,
    pub review: &'a Review,
    pub title: &'a str,
    pub out: &'a Path,
    pub hides_tests: bool,
    pub locale: Locale,
}

impl Publisher<'_> {
    /// Writes everything, and gives the scores that differ from those that were there.
    pub fn write_all(&self) -> Result<Vec<ScoreChange>, AppError> {
        let ranking = &self.review.ranking;
        let entrants = self.round.roster.entrants.iter();
        let by_name: HashMap<_, _> = entrants.map(|entrant| (&entrant.name, entrant)).collect();
        for place in ranking.places() {
            let page = self.entrant_page(by_name[&place.row.name], place)?;
            pages::write(&self.out.join(&place.row.page), &page)?;
        }

        let (published, changes) = Published::after(ranking, self.out);
        let csv = ranking.csv();
        let own_hashes = record_hash(&self.out.join(CSV_HASHES), &csv)?;
        pages::write(
            &self.out.join(SCOREBOARD_PAGE),
            &self.scoreboard_page(&published.last_changes),
        )?;
        remove_stale_pages(ranking, self.out)?;
        write_own(&self.out.join(SCOREBOARD_CSV), &csv, |found| own_hashes.contains(&hash(found)))?;
        published.save(self.out)?;
        Ok(changes)
    }

    fn entrant_page(&self, entrant: &Entrant, place: &Place) -> Result<Page, AppError> {
        let Self { round, locale, .. } = *self;
        let mut page = Page::new(&escaped_folder_name(&entrant.name), self.title).in_locale(locale);
        page.standing(place, &self.review.ranking);
        for (position, subject) in round.subjects.iter().enumerate() {
            let (id, title) = (shown_id(subject), subject.title(locale));
            let heading = if title == id { id.clone() } else { format!("{id}: {title}") };
            let submission = &entrant.handed[position];
            let Some(Entry { mut result, judged_by }) = round.contest.entry(entrant, position)?
            else {
                let note = Grade::new(None, submission).note(&id).map(|note| locale.say(note));
                page.remarks(&heading, note.as_slice());
                continue;
            };
            if self.hides_tests {
                result = result.without_test_data();
            }
            page.submission(&heading, &result, &judged_by);
            if let Some(source) = round.contest.source(entrant, position)? {
                page.source(&source.name, &source.text);
            }
        }
        if !entrant.strays.is_empty() {
            page.remarks(&locale.say("Files that were not judged"), &entrant.strays);
        }
        Ok(page)
    }

    fn scoreboard_page(&self, last_changes: &[ScoreChange]) -> Page {
        let Self { review, locale, .. } = *self;
        let subtitle =
            format!("Scoreboard of {}", counted(review.ranking.places().len(), "entrant"));
        let mut page = pages::start(self.title, &subtitle, locale);
        if !review.attention.is_empty() {
            page.attention(
                &locale.say("To look into"),
                &pages::translated(&review.attention, locale),
            );
        }
        page.ranking(&review.ranking);
        if !last_changes.is_empty() {
            let lines: Vec<_> = last_changes.iter().map(ScoreChange::describe).collect();
            page.remarks(&locale.say("Changed by the last rejudge"), &lines);
        }
        page.pass_rates(&review.pass_rates);
        if !review.identical.is_empty() {
            let groups = review.identical.iter();
            let lines: Vec<_> =
                groups.map(|group| locale.say(group.describe(LISTED_CHARACTERS))).collect();
            page.remarks(&locale.say("Identical sources"), &lines);
        }
        page
    }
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
