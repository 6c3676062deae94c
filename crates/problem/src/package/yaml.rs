//! YAML, whose numbers and lists people write in several ways.

use std::path::Path;
use std::time::Duration;

use fewest_files::is_blank;
use serde_json::Value;

use crate::ProblemError;

/// The value and the text of a file. One that is not there is empty.
pub(super) fn read(path: &Path) -> Result<(Value, String), ProblemError> {
    let text = match fewest_files::read_text(path) {
        Err(error) if error.is_missing() => String::new(),
        // Settings pasted from a page may hold spaces that YAML takes for letters.
        other => other?.replace(|it: char| is_blank(it) && !it.is_ascii_whitespace(), " "),
    };
    if text.lines().all(|line| line.trim().is_empty() || line.trim_start().starts_with('#')) {
        return Ok((Value::Null, text));
    }
    match serde_saphyr::from_str(&text) {
        Ok(value @ (Value::Object(_) | Value::Null)) => Ok((value, text)),
        Ok(_) => {
            super::refuse(path, "expected lines of `key: value`, with a space after the colon")
        }
        Err(error) => super::refuse(path, format!("this is not valid YAML: {error}")),
    }
}

pub(super) fn text(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Number(number) => Some(number.to_string()),
        _ => None,
    }
}

pub(super) fn number(value: &Value) -> Option<f64> {
    text(value)?.trim().parse().ok()
}

/// A list, or one string of words.
pub(super) fn words(value: &Value) -> Vec<String> {
    match value {
        Value::Array(items) => items.iter().filter_map(text).collect(),
        other => text(other).unwrap_or_default().split_whitespace().map(str::to_owned).collect(),
    }
}

pub(super) fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// A time that is out of range becomes one that the package's limits refuse.
pub(super) fn seconds(seconds: f64) -> Duration {
    Duration::try_from_secs_f64(seconds).unwrap_or_default()
}
