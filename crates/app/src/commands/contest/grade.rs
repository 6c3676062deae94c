//! What the scoreboard says of one entrant and one problem.

use fewest_contest::{NearMiss, Submission};
use fewest_files::excerpt;
use fewest_judge::SolutionResult;
use fewest_report::Cell;
use fewest_task::Verdict;

const MAX_CAUSE_CHARACTERS: usize = 200;

/// A cell of the scoreboard, with what there is to say about it.
pub(super) struct Grade {
    pub cell: Cell,
    /// What the organiser has to look into, if anything.
    pub cause: Option<String>,
}

impl Grade {
    /// `result` is that of judging the submission, if it could be judged.
    pub fn new(result: Option<&SolutionResult>, submission: &Submission) -> Self {
        match (result, submission) {
            (Some(result), _) if result.verdict == Verdict::JudgeError => {
                let cause = result.decisive_test().map_or(&result.message, |test| &test.message);
                Self { cell: Cell::JudgeError, cause: Some(excerpt(cause, MAX_CAUSE_CHARACTERS)) }
            }
            (Some(result), _) => Self {
                cell: Cell::Scored { score: result.score, verdict: result.verdict },
                cause: match submission {
                    Submission::NearMiss(near_miss) => Some(lenient_choice(near_miss)),
                    _ => None,
                },
            },
            (None, Submission::Unclear(word, cause)) => {
                Self { cell: Cell::Unclear(word), cause: Some(cause.clone()) }
            }
            (None, Submission::NearMiss(NearMiss { names, .. })) => {
                let cause = match names.len() {
                    1 => suggestion(names),
                    _ => format!("did you mean {}? they differ", listed(names)),
                };
                Self { cell: Cell::Unclear("missing"), cause: Some(cause) }
            }
            (None, _) => Self { cell: Cell::Missing, cause: None },
        }
    }

    /// A line about the problem with this id, unless it has a score and nothing is odd.
    pub fn note(&self, id: &str) -> Option<String> {
        match (self.cell.word(), &self.cause) {
            (Some(word), Some(cause)) => Some(format!("{id}: {word} ({cause})")),
            (Some(word), None) => Some(format!("{id}: {word}")),
            (None, cause) => cause.as_ref().map(|cause| format!("{id}: {cause}")),
        }
    }
}

/// Says which file was judged for a near miss, and which others might have been.
fn lenient_choice(near_miss: &NearMiss) -> String {
    let judged = format!("--lenient judged {}", near_miss.names.concat());
    if near_miss.passed_over.is_empty() {
        return judged;
    }
    format!("{judged}, and passed over {}", listed(&near_miss.passed_over))
}

/// Asks whether these files were meant, each for another problem.
pub(super) fn suggestion(names: &[String]) -> String {
    let advice = if names.len() == 1 { "--lenient judges it" } else { "--lenient judges them" };
    format!("did you mean {}? {advice}", listed(names))
}

fn listed(names: &[String]) -> String {
    excerpt(names.join(", "), MAX_CAUSE_CHARACTERS)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_submission_that_was_not_judged_gets_a_note() {
        let note = |submission| Grade::new(None, &submission).note("ring").unwrap();
        assert_eq!(note(Submission::Missing), "ring: missing");
        let doubled = Submission::Unclear("doubled", "a and b differ".into());
        assert_eq!(note(doubled), "ring: doubled (a and b differ)");
    }
}
