//! A sequence of boards or states that the reader can step through, move by move.

use askama::Template;
use fewest_files::counted;
use fewest_locale::Locale;
use fewest_task::{Escape, Frame, Proof};

/// A captioned figure that shows one frame at a time, or all of them where scripts are off.
#[derive(Template)]
#[template(path = "stepper.html")]
pub(super) struct Stepper {
    locale: Locale,
    caption: String,
    frames: Vec<Frame>,
}

impl Stepper {
    pub fn new(caption: &str, frames: &[Frame], locale: Locale) -> Self {
        Self {
            locale,
            caption: fewest_files::printable(caption),
            frames: frames.iter().map(Frame::escaped).collect(),
        }
    }

    /// A stepper for the proof's own frames, and one for its goal if that is drawn apart.
    pub fn for_proof(proof: &Proof, locale: Locale) -> Vec<Self> {
        let caption = match &proof.reason {
            Some(reason) => format!("No solution: {reason}."),
            None => {
                format!("A shortest solution: {}", counted(proof.distance.unwrap_or(0), "move"))
            }
        };
        let mut steppers = vec![Self::new(&caption, &proof.frames, locale)];
        if let Some(goal) = &proof.goal {
            steppers.push(Self::new("The goal", std::slice::from_ref(goal), locale));
        }
        steppers
    }

    /// The lines of a frame of text, in runs that have or have not changed since the frame before.
    fn lines(&self, step: usize) -> Vec<Vec<(String, bool)>> {
        self.frames[step].changes_since(&self.frames[step.saturating_sub(1)])
    }

    /// Whether a cell of the frame at `step` differs from that of the frame before.
    fn has_changed(&self, step: usize, row: usize, column: usize) -> bool {
        step > 0 && self.cell(step - 1, row, column) != self.cell(step, row, column)
    }

    /// The text of a cell, or `None` if that frame is too small to have it.
    fn cell(&self, step: usize, row: usize, column: usize) -> Option<&String> {
        self.frames[step].rows.get(row)?.get(column)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn frame(cells: &str) -> Frame {
        Frame { label: String::new(), rows: vec![cells.chars().map(String::from).collect()] }
    }

    #[test]
    fn text_is_escaped_and_only_what_changed_in_it_is_marked() {
        let text = |line: &str| Frame::of_lines(String::new(), vec![line.into(), "&".into()]);
        let html = Stepper::new("", &[text("a.."), text("a<.")], Locale::English).to_string();
        assert!(html.contains("<pre>\na..\n&#38;</pre>"), "{html}");
        assert!(html.contains("<pre>\na<b class=\"moved\">&#60;</b>.\n&#38;</pre>"), "{html}");
    }

    #[test]
    fn only_cells_that_a_move_changed_are_marked() {
        let stepper = Stepper::new("", &[frame("12"), frame("134")], Locale::English);
        assert!(!stepper.has_changed(0, 0, 1));
        assert_eq!([0, 1, 2].map(|column| stepper.has_changed(1, 0, column)), [false, true, true]);
    }
}
