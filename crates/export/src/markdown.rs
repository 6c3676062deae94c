//! A statement as the plain Markdown that contest sites show.

use fewest_files::{FileError, code_span, on_one_line};
use fewest_problem::{Problem, SAMPLES_PLACE, Statement};
use fewest_task::Task;

use crate::materials::samples_of;

/// The fewest backquotes that make a fence.
const MIN_FENCE_LENGTH: usize = 3;

/// How the code blocks of samples are marked.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum SampleLabels {
    /// They are plain code blocks.
    None,
    /// They are `input1`, `output1` and so on, which Hydro shows side by side.
    Numbered,
}

/// A whole statement as plain Markdown: its title, its limits and files, and then what
/// [`statement_as_markdown`] gives.
pub fn statement_with_heading(
    problem: &Problem,
    statement: &Statement,
    task: &Task,
) -> Result<String, FileError> {
    let title = as_plain_text(problem.title.get(&statement.language));
    let limits = problem.describe_limits(&statement.language, code_span);
    Ok(format!("# {title}\n\n{limits}\n\n{}", statement_as_markdown(statement, task)?))
}

/// Markdown that shows `text` as it stands, on one line.
fn as_plain_text(text: &str) -> String {
    let mut markdown = String::new();
    for character in on_one_line(text).chars() {
        if "\\`*_[]<>#$&~|".contains(character) {
            markdown.push('\\');
        }
        markdown.push(character);
    }
    markdown
}

/// A statement as plain Markdown with the task's samples where it places them, or else at its end.
/// An interactive problem's samples are left out, since solutions never see them.
pub fn statement_as_markdown(statement: &Statement, task: &Task) -> Result<String, FileError> {
    with_samples(statement, task, SampleLabels::None)
}

/// As [`statement_as_markdown`], with a choice of labels. Boards become plain code blocks.
pub(crate) fn with_samples(
    statement: &Statement,
    task: &Task,
    labels: SampleLabels,
) -> Result<String, FileError> {
    let is_interactive = task.oracle.interactor().is_some();
    let samples = if is_interactive { Vec::new() } else { samples_of(&task.tests) };
    let body = statement.markdown.replace("```board\n", "```\n");
    let (before, after) = body.split_once(SAMPLES_PLACE).unwrap_or((&body, ""));
    let mut markdown = format!("{}\n", before.trim_end());
    if !samples.is_empty() {
        let heading = if statement.language.starts_with("zh") { "样例" } else { "Samples" };
        markdown += &format!("\n## {heading}\n");
    }
    for (index, test) in samples.iter().enumerate() {
        for (side, contents) in [("input", &test.input), ("output", &test.answer)] {
            let label = match labels {
                SampleLabels::None => String::new(),
                SampleLabels::Numbered => format!("{side}{}", index + 1),
            };
            markdown.push('\n');
            markdown += &code_block(&label, &String::from_utf8_lossy(&contents.read()?));
        }
    }
    if !after.trim().is_empty() {
        markdown += &format!("\n{}\n", after.trim_matches('\n'));
    }
    Ok(markdown)
}

/// Puts `text` in a fence that is longer than any run of backquotes in it.
fn code_block(label: &str, text: &str) -> String {
    let longest_run = text.split(|character| character != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(MIN_FENCE_LENGTH.max(longest_run + 1));
    let text = text.strip_suffix('\n').unwrap_or(text);
    format!("{fence}{label}\n{text}\n{fence}\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sample_cannot_close_its_own_fence() {
        assert_eq!(code_block("input1", "1 2\n"), "```input1\n1 2\n```\n");
        assert_eq!(code_block("", "a\n````\n"), "`````\na\n````\n`````\n");
    }
}
