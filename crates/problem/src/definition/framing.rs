//! The keys that say what stands around cases and answers, for any kind of problem.

use fewest_files::Fault;

use crate::definition::raw;
use crate::definition::spanned::{Spanned, value_of};
use crate::text::format::Cases;

/// The default of `max-cases`, where a file may hold several.
const DEFAULT_MAX_CASES: usize = 1000;
/// The most that `max-cases` may be.
const MAX_CASES: usize = 10_000_000;

pub(super) fn max_cases(table: &raw::Input) -> Result<usize, Fault> {
    let holds_one = value_of(&table.cases).unwrap_or_default() == Cases::One;
    let Some(written) = &table.max_cases else {
        return Ok(if holds_one { 1 } else { DEFAULT_MAX_CASES });
    };
    let most = *written.value();
    if holds_one && most != 1 {
        let fault = written.fault("a file holds one case");
        return Err(fault.help("add cases = \"count\" or \"until-eof\""));
    }
    if !(1..=MAX_CASES).contains(&most) {
        return Err(written.fault(format!("expected from 1 to {MAX_CASES}")));
    }
    Ok(most)
}

/// The closing text without its line break, if cases run up to one.
pub(super) fn end(table: &raw::Input) -> Result<Option<String>, Fault> {
    let until_end = table.cases.as_ref().filter(|cases| *cases.value() == Cases::UntilEnd);
    let written = match (until_end, &table.end) {
        (None, None) => return Ok(None),
        (Some(cases), None) => {
            return Err(cases
                .fault("nothing says what the closing line is")
                .help("add `end = \"0 0\"`"));
        }
        (None, Some(end)) => {
            return Err(end
                .fault("cases do not run up to this line")
                .help("add cases = \"until-end\""));
        }
        (Some(_), Some(end)) => end,
    };
    let text = written.text().replace("\r\n", "\n");
    let text = text.strip_suffix('\n').unwrap_or(&text);
    if text.lines().any(|line| line.trim().is_empty()) || text.is_empty() || has_control_code(text)
    {
        return Err(written.fault("expected a closing line such as \"0 0\""));
    }
    Ok(Some(text.to_owned()))
}

/// The lines between cases or answers, where a file has at most `max_cases`. It may be empty.
pub(super) fn between(key: &Option<Spanned<String>>, max_cases: usize) -> Result<String, Fault> {
    let Some(written) = key else { return Ok(String::new()) };
    let text = written.replace("\r\n", "\n");
    if max_cases == 1 && !text.is_empty() {
        return Err(written
            .fault("a file holds one case")
            .help("add cases = \"count\" to [input]"));
    }
    if !(text.is_empty() || text.ends_with('\n')) || has_control_code(&text) {
        let fault = written
            .fault("each case ends its line, so what stands between two must be whole lines");
        return Err(fault.help("\"\\n\" is an empty line, and \"---\\n\" a line of dashes"));
    }
    Ok(text)
}

fn has_control_code(text: &str) -> bool {
    text.contains(|character: char| character.is_control() && !matches!(character, '\n' | '\t'))
}
