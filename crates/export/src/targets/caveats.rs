//! Notes on what several targets cannot express.

use fewest_task::{Streams, Task};

use crate::export::Export;

/// Warns if solutions are meant to use named files, for a target that cannot give them those.
pub(super) fn note_named_files(task: &Task, export: &mut Export) {
    if task.streams != Streams::default() {
        export.note(
            "the target has no named files here: solutions must use standard input and output",
        );
    }
}

/// Warns if any group's score is not a whole number.
pub(super) fn note_rounded_scores(task: &Task, export: &mut Export) {
    if task.tests.groups().iter().any(|group| group.score.fract() != 0.0) {
        export.note("scores are rounded to whole points");
    }
}
