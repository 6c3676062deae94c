//! A contest's table of scores, with a link to each entrant's page, and one entrant's line of it.

use askama::Template;
use fewest_locale::Locale;
use fewest_task::{Escape, Verdict};

use crate::ranking::{Cell, Place, Ranking};
use crate::text::one_line_each;

/// On a narrow screen, more problems than this go below each entrant's name.
const PROBLEMS_ON_ONE_LINE: usize = 4;

#[derive(Template)]
#[template(path = "ranking.html")]
pub(crate) struct RankingSection {
    locale: Locale,
    ranking: Ranking,
}

impl RankingSection {
    pub fn new(ranking: &Ranking, locale: Locale) -> Self {
        Self { locale, ranking: ranking.escaped() }
    }

    fn has_notes(&self) -> bool {
        self.ranking.places().iter().any(|place| !place.row.notes.is_empty())
    }
}

#[derive(Template)]
#[template(path = "standing.html")]
pub(crate) struct StandingSection {
    locale: Locale,
    place: Place,
    problems: Vec<String>,
    entrants: usize,
}

impl StandingSection {
    pub fn new(place: &Place, ranking: &Ranking, locale: Locale) -> Self {
        let problems = one_line_each(ranking.problems());
        Self { locale, place: place.escaped(), problems, entrants: ranking.places().len() }
    }
}

/// The verdict whose colour a score has: green for a solved problem, amber for a part, else red.
fn tone(score: f64, verdict: Verdict) -> Verdict {
    match verdict {
        Verdict::Accepted => verdict,
        _ if score > 0.0 => Verdict::TimeLimit,
        _ => Verdict::WrongAnswer,
    }
}
