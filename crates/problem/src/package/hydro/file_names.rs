//! Finding Hydro's tests and subtasks by the names of files, where the settings list no tests.

use std::collections::BTreeMap;
use std::path::Path;

use fewest_files::files_under;
use fewest_task::ProblemError;

use crate::package::hydro::config::{Case, Subtask, SubtaskId};
use crate::package::loose::{Exactly, Text};

const INPUT_ENDINGS: [&str; 3] = [".in.txt", ".in", ".txt"];
const ANSWER_ENDINGS: [&str; 4] = [".out", ".out.txt", ".ans", ".ans.txt"];
/// The subtask of a test whose name does not give one.
const DEFAULT_SUBTASK: u64 = 1;

/// Divides the tests in `dir` into subtasks, in the order of their ids.
///
/// A name such as `a2-1.in` puts a test in subtask 2, which is all or nothing. Any other test earns
/// its share of subtask 1. A `declared` subtask with the same id gives the settings instead.
pub(super) fn subtasks(dir: &Path, declared: &[Subtask]) -> Result<Vec<Subtask>, ProblemError> {
    let files = files_under(dir, 1)?;
    let names: Vec<_> = files.iter().filter_map(|path| path.file_name()?.to_str()).collect();
    let by_lower_case: BTreeMap<_, _> =
        names.iter().map(|&name| (name.to_lowercase(), name)).collect();

    let mut subtasks = BTreeMap::new();
    for subtask in declared {
        if let Some(SubtaskId::Number(id)) = subtask.id {
            subtasks.insert(id, subtask.clone());
        }
    }
    for name in names {
        let lower_case = name.to_lowercase();
        let Some(stem) = INPUT_ENDINGS.iter().find_map(|ending| lower_case.strip_suffix(ending))
        else {
            continue;
        };
        let answer = answer_names(stem).iter().find_map(|name| by_lower_case.get(name)).copied();
        // A text file with no answer beside it is not an input.
        if answer.is_none() && !lower_case.ends_with(".in") {
            continue;
        }
        let (id, kind) = match subtask_in_name(stem) {
            Some(id) => (id, "min"),
            None => (DEFAULT_SUBTASK, "sum"),
        };
        let subtask = subtasks.entry(id).or_insert_with(|| Subtask {
            id: Some(SubtaskId::Number(id)),
            kind: Exactly::new(kind.to_owned()),
            ..Subtask::default()
        });
        let output = answer.map(Text::new).unwrap_or_default();
        subtask.cases.push(Case { input: Text::new(name), output, ..Case::default() });
    }
    Ok(subtasks.into_values().collect())
}

/// The names that the answer to the input with this `stem` may have, the preferred ones first.
fn answer_names(stem: &str) -> Vec<String> {
    let renamed = stem.replace("input", "output");
    let mut names = Vec::new();
    for ending in ANSWER_ENDINGS {
        names.push(format!("{stem}{ending}"));
        names.push(format!("{renamed}{ending}"));
    }
    if renamed != stem {
        names.push(format!("{renamed}.txt"));
    }
    names
}

/// The first of the two numbers that end a stem such as `a2-1` or `2_13`.
fn subtask_in_name(stem: &str) -> Option<u64> {
    let (before, test_number) = stem.rsplit_once(['-', '_'])?;
    if test_number.is_empty() || !test_number.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let prefix = before.trim_end_matches(|character: char| character.is_ascii_digit());
    before[prefix.len()..].parse().ok()
}
