//! Showing the library's events, as warnings or as progress.

use std::sync::atomic::{AtomicBool, Ordering};

use fewest_app::Layer;
use fewest_task::Event;

use crate::progress::{self, Share};
use crate::terminal;

static ARE_STEPS_HIDDEN: AtomicBool = AtomicBool::new(false);

/// Stops showing single builds, tests and searches, for when many submissions are judged at once.
/// Warnings and the count of submissions are still shown.
pub fn hide_steps() {
    ARE_STEPS_HIDDEN.store(true, Ordering::Relaxed);
}

/// The listener that the library is given.
pub fn show(event: Event<'_>) {
    match event {
        Event::Warning(message) => terminal::warn(message),
        Event::Protected { refused, contains_programs, .. } => {
            if let Some(warning) = refusal_warning(refused, contains_programs) {
                terminal::warn(&warning);
            }
        }
        Event::SubmissionsJudged { .. } => progress::show(event, share_of(event)),
        // "Case 1 of 1" comes only once that case is done, and would stay on show during later work.
        Event::Solving { total: 1, .. } => {}
        _ if ARE_STEPS_HIDDEN.load(Ordering::Relaxed) => {}
        _ => progress::show(event, share_of(event)),
    }
}

/// How far the work has come, if the event counts it.
fn share_of(event: Event<'_>) -> Option<Share> {
    match event {
        Event::Judged { done, total, .. }
        | Event::Solving { done, total }
        | Event::SubmissionsJudged { done, total } => {
            Some(Share { done: done as u64, total: total as u64 })
        }
        Event::Hunting { done, total, .. } => Some(Share { done, total }),
        Event::Searching { found, expected, .. } => {
            Some(Share { done: found, total: expected.unwrap_or(Share::UNKNOWN_TOTAL) })
        }
        _ => None,
    }
}

/// The warning about protections that the machine refuses, if any of them matters.
fn refusal_warning(refused: &[&str], contains_programs: bool) -> Option<String> {
    // Only root can change user, and nobody else needs to.
    let missing: Vec<_> =
        refused.iter().copied().filter(|&name| name != Layer::User.name()).collect();
    if missing.is_empty() {
        return None;
    }
    let effect = if contains_programs {
        "the other layers still contain programs"
    } else {
        "programs are not contained"
    };
    let missing = missing.join(" and ");
    Some(format!("this machine refuses {missing}; {effect}. `fewest doctor` says more"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn refused_layers_are_named_except_the_change_of_user() {
        assert_eq!(refusal_warning(&["user"], true), None);
        assert_eq!(
            refusal_warning(&["user", "landlock", "namespaces"], false).unwrap(),
            "this machine refuses landlock and namespaces; programs are not contained. \
             `fewest doctor` says more"
        );
    }
}
