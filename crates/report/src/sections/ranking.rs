//! A contest's table of scores, with a link to each entrant's page.

use askama::Template;
use fewest_task::Escape;

use crate::ranking::{Cell, Ranking};

#[derive(Template)]
#[template(path = "ranking.html")]
pub(crate) struct RankingSection {
    ranking: Ranking,
}

impl RankingSection {
    pub fn new(ranking: &Ranking) -> Self {
        Self { ranking: ranking.escaped() }
    }
}
