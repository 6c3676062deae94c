//! What a run changed in the scores that the run before it had published.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use fewest_files::{on_one_line, read, write_own};
use fewest_report::Ranking;
use fewest_task::Escape;
use serde::{Deserialize, Serialize};

use crate::error::AppError;
use crate::text::{JSON_FORMAT, escaped_folder_name};

const FILE_NAME: &str = ".fewest-scores.json";

/// Each score that there is, by entrant and then by problem.
type Scores = BTreeMap<String, BTreeMap<String, f64>>;

/// One score that is not what it was.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ScoreChange {
    /// The entrant's name.
    pub entrant: String,
    /// The problem's id.
    pub problem: String,
    /// The score before, if there was one.
    pub before: Option<f64>,
    /// The score now, if there is one.
    pub after: Option<f64>,
}

impl ScoreChange {
    /// The change in one line, as in `ada: sum: 40 → 100`.
    pub fn describe(&self) -> String {
        let shown = |score: Option<f64>| score.map_or("–".to_owned(), |score| score.to_string());
        format!(
            "{}: {}: {} → {}",
            self.entrant,
            self.problem,
            shown(self.before),
            shown(self.after)
        )
    }
}

impl Escape for ScoreChange {
    fn escaped(&self) -> Self {
        Self {
            entrant: escaped_folder_name(&self.entrant),
            problem: on_one_line(&self.problem),
            ..*self
        }
    }
}

/// The scores that were last published in a folder.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Published {
    format: u32,
    scores: Scores,
    /// What the last run that changed anything did. A run that changes nothing keeps this, so
    /// that writing the pages again does not lose it.
    pub last_changes: Vec<ScoreChange>,
}

impl Published {
    /// The record of `ranking`, and how that differs from what was last published in `out`.
    pub fn after(ranking: &Ranking, out: &Path) -> (Self, Vec<ScoreChange>) {
        let scores = scores_in(ranking);
        let earlier: Option<Self> =
            read(&path_in(out)).ok().and_then(|json| serde_json::from_slice(&json).ok());
        let changes = earlier
            .as_ref()
            .map(|earlier| differences(&earlier.scores, &scores))
            .unwrap_or_default();
        let last_changes = match earlier {
            Some(earlier) if changes.is_empty() => earlier.last_changes,
            _ => changes.clone(),
        };
        (Self { format: JSON_FORMAT, scores, last_changes }, changes)
    }

    pub fn save(&self, out: &Path) -> Result<(), AppError> {
        let json = serde_json::to_vec(self).expect("scores are plain data");
        // Only fewest uses this name, so a file that it cannot read is its own, and damaged.
        Ok(write_own(&path_in(out), &json, |_| true)?)
    }
}

fn path_in(out: &Path) -> PathBuf {
    out.join(FILE_NAME)
}

fn scores_in(ranking: &Ranking) -> Scores {
    let mut scores = Scores::new();
    for place in ranking.places() {
        let cells = ranking.problems().iter().zip(&place.row.cells);
        let scored = cells.filter_map(|(id, cell)| Some((id.clone(), cell.score()?)));
        scores.insert(place.row.name.clone(), scored.collect());
    }
    scores
}

fn differences(before: &Scores, after: &Scores) -> Vec<ScoreChange> {
    let mut cells = BTreeSet::new();
    for (entrant, scores) in before.iter().chain(after) {
        cells.extend(scores.keys().map(|problem| (entrant, problem)));
    }
    let mut changes = Vec::new();
    for (entrant, problem) in cells {
        let score_in = |scores: &Scores| scores.get(entrant)?.get(problem).copied();
        let (before, after) = (score_in(before), score_in(after));
        if before != after {
            changes.push(ScoreChange {
                entrant: entrant.clone(),
                problem: problem.clone(),
                before,
                after,
            });
        }
    }
    changes
}
