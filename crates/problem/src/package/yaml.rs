//! Reading a package's YAML files into structs.

use std::path::Path;

use fewest_files::{is_blank, read_text};
use fewest_task::ProblemError;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::package::loose::Section;
use crate::package::refusal::Refusal;

/// Begins a comment in an exported package's settings. The rest of the line is the JSON of the
/// function that a solution may define in place of a main program.
pub const FUNCTION_COMMENT: &str = "# fewest-function: ";

/// What a YAML file says.
pub(super) struct YamlFile<T> {
    pub(super) settings: T,
    /// What follows [`FUNCTION_COMMENT`], if a line begins with it.
    pub(super) function_comment: Option<String>,
}

/// Reads the file at `path`, which must be a mapping. A file that is missing counts as empty.
pub(super) fn read<T: DeserializeOwned + Default>(
    path: &Path,
) -> Result<YamlFile<T>, ProblemError> {
    let text = match read_text(path) {
        // Settings pasted from a web page may hold spaces that YAML takes for letters.
        Ok(text) => text.replace(is_unusual_space, " "),
        Err(error) if error.is_missing() => String::new(),
        Err(error) => return Err(error.into()),
    };
    let settings = parse(&text).map_err(|refusal| refusal.about(path))?;
    let comment = text.lines().find_map(|line| line.strip_prefix(FUNCTION_COMMENT));
    Ok(YamlFile { settings, function_comment: comment.map(str::to_owned) })
}

fn is_unusual_space(character: char) -> bool {
    is_blank(character) && !character.is_ascii_whitespace()
}

fn parse<T: DeserializeOwned + Default>(text: &str) -> Result<T, Refusal> {
    if text.lines().map(str::trim).all(|line| line.is_empty() || line.starts_with('#')) {
        return Ok(T::default());
    }
    // The whole file is parsed first, so that it is checked alike whichever keys `T` has.
    match serde_saphyr::from_str(text) {
        Ok(document @ (Value::Object(_) | Value::Null)) => Ok(Section::read(document)),
        Ok(_) => Err(Refusal::YamlNotMapping),
        Err(error) => Err(Refusal::InvalidYaml(Box::new(error))),
    }
}
