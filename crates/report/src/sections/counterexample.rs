//! A case that is answered wrongly: its boards, its input, and the two outputs side by side.

use askama::Template;
use fewest_files::{excerpt, printable};
use fewest_locale::Locale;
use fewest_task::Counterexample;

use super::stepper::Stepper;

/// How much of an input or an output is shown.
const MAX_LINES: usize = 30;
const MAX_LINE_CHARACTERS: usize = 200;

/// A counterexample within a section.
#[derive(Template)]
#[template(path = "counterexample.html")]
pub(super) struct CounterexampleView<'a> {
    locale: Locale,
    example: &'a Counterexample,
    /// The solution's own moves, and then the proof of the right answer.
    steppers: Vec<Stepper>,
}

impl<'a> CounterexampleView<'a> {
    pub fn new(example: &'a Counterexample, locale: Locale) -> Self {
        let mut steppers = Vec::new();
        if !example.attempt.is_empty() {
            steppers.push(Stepper::new("Your moves", &example.attempt, locale));
        }
        if let Some(proof) = &example.proof {
            steppers.extend(Stepper::for_proof(proof, locale));
        }
        Self { locale, example, steppers }
    }
}

/// The start of a text, escaped, with an ellipsis wherever something is left out.
fn first_lines(text: &str) -> String {
    // Escaping comes first, because `lines` would hide a carriage return.
    let text = printable(text);
    let mut lines = text.lines();
    let mut shown: Vec<_> =
        lines.by_ref().take(MAX_LINES).map(|line| excerpt(line, MAX_LINE_CHARACTERS)).collect();
    if lines.next().is_some() {
        shown.push("…".to_owned());
    }
    shown.join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_text_is_cut_in_both_directions() {
        assert_eq!(first_lines(&"1\n".repeat(30)), ["1"; 30].join("\n"));
        assert_eq!(first_lines(&"1\n".repeat(31)), "1\n".repeat(30) + "…");
        assert_eq!(first_lines(&"x".repeat(201)), "x".repeat(200) + "…");
    }

    #[test]
    fn a_carriage_return_is_shown() {
        assert_eq!(first_lines("1\r\n2\n"), "1\\x0d\n2");
    }
}
