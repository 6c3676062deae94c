//! Laying a user's settings file over the built-in languages.

use std::collections::BTreeMap;
use std::path::PathBuf;

use fewest_files::{Fault, Span, config_dir, explain_toml};
use fewest_task::{UnitError, parse_duration};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml::{Spanned, Table};

use crate::language::definition::Language;

const BUILT_IN: &str = include_str!("languages.toml");
/// The only `format` of settings file that there is.
const FORMAT: u32 = 1;
/// The keys that have no effect on how a program is built or run.
const DESCRIPTIVE_KEYS: [&str; 3] = ["name", "extensions", "install"];
const MIN_TIME_FACTOR: f64 = 0.01;
const MAX_TIME_FACTOR: f64 = 100.0;

/// The settings file that `FEWEST_SETTINGS` names, or else the user's own.
/// A front end calls this once, and passes the result to [`Languages::load`](crate::Languages::load).
pub fn settings_path() -> PathBuf {
    match std::env::var_os("FEWEST_SETTINGS") {
        Some(path) if !path.is_empty() => path.into(),
        _ => config_dir().join("settings.toml"),
    }
}

/// A settings file, with each language read as a `T`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SettingsFile<T> {
    format: Option<Spanned<u32>>,
    #[serde(default = "BTreeMap::new")]
    language: BTreeMap<Spanned<String>, T>,
}

/// Why a language's keys, with those that it inherits, do not make a language.
#[derive(Debug, thiserror::Error)]
enum DefinitionError {
    #[error("there is no language `{0}` to be like")]
    UnknownParent(String),
    #[error("`like` goes round in a circle")]
    Circle,
    #[error("{}", .0.message())]
    WrongValue(#[from] toml::de::Error),
    #[error("a language needs `tools` and `run`, or `like`")]
    Incomplete,
    #[error("`compile-time`: {0}")]
    CompileTime(#[from] UnitError),
    #[error("`time-factor` must be from {MIN_TIME_FACTOR} to {MAX_TIME_FACTOR}")]
    TimeFactor,
}

/// What is written about one language, before it inherits anything.
#[derive(Default)]
struct Entry {
    /// The built-in keys, with the user's laid over them.
    keys: Table,
    /// The user's keys alone.
    user_keys: Table,
    /// Where the settings file names the language. It is empty if the file does not.
    span: Span,
}

/// The entries by language id.
type Entries = BTreeMap<String, Entry>;

/// Every language, given the text of a settings file. They are in order of id, except that those
/// whose extensions the user has set come first, so that they take precedence.
pub(crate) fn languages_with(settings: &str) -> Result<Vec<Language>, Fault> {
    let entries = read_entries(settings)?;
    let mut languages = Vec::new();
    for (id, entry) in &entries {
        match resolve(id, &entries) {
            Ok(language) => languages.push(language),
            Err(error) => return Err(Fault::new(entry.span.clone(), error.to_string())),
        }
    }
    languages.sort_by_key(|language| !entries[&language.id].user_keys.contains_key("extensions"));
    Ok(languages)
}

fn parse<T: DeserializeOwned>(settings: &str) -> Result<SettingsFile<T>, Fault> {
    toml::from_str(settings).map_err(|error| explain_toml(&error, settings))
}

/// Merges the tables of a settings file into the built-in ones.
fn read_entries(settings: &str) -> Result<Entries, Fault> {
    // Merged tables have no places, so wrong keys and values are looked for in the text first.
    parse::<Language>(settings)?;
    let file = parse::<Table>(settings)?;
    if let Some(format) = file.format
        && *format.get_ref() != FORMAT
    {
        return Err(Fault::new(format.span(), format!("this fewest reads format {FORMAT}")));
    }

    let built_in: BTreeMap<String, Table> =
        toml::from_str(BUILT_IN).expect("the built-in languages are tested");
    let mut entries = Entries::new();
    for (id, keys) in built_in {
        entries.insert(id, Entry { keys, ..Entry::default() });
    }
    for (id, user_keys) in file.language {
        let entry = entries.entry(id.get_ref().clone()).or_default();
        entry.keys.extend(user_keys.clone());
        entry.user_keys = user_keys;
        entry.span = id.span();
    }
    Ok(entries)
}

/// Makes a language from its entry and from those that it is `like`.
fn resolve(id: &str, entries: &Entries) -> Result<Language, DefinitionError> {
    let lineage = lineage(id, entries)?;
    let mut keys = entries[id].keys.clone();
    for ancestor in &lineage[1..] {
        // A variant does not take over the files of the language that it is like.
        for (key, value) in ancestor.keys.iter().filter(|(key, _)| *key != "extensions") {
            keys.entry(key).or_insert_with(|| value.clone());
        }
    }
    let mut language: Language = keys.try_into()?;
    check_values(&language)?;

    language.id = id.to_owned();
    language.changes = user_changes(&lineage);
    if language.name.is_empty() {
        language.name = id.to_owned();
    }
    language.name = language.name_with_standard();
    if language.source.is_empty() {
        let extension = language.extensions.first().map_or("txt", String::as_str);
        language.source = format!("main.{extension}");
    }
    Ok(language)
}

/// The entry of `id`, then the one that it is `like`, and so on.
fn lineage<'a>(id: &str, entries: &'a Entries) -> Result<Vec<&'a Entry>, DefinitionError> {
    let mut entry = &entries[id];
    let mut lineage = vec![entry];
    while let Some(parent) = entry.keys.get("like").and_then(toml::Value::as_str) {
        entry =
            entries.get(parent).ok_or_else(|| DefinitionError::UnknownParent(parent.to_owned()))?;
        lineage.push(entry);
        if lineage.len() > entries.len() {
            return Err(DefinitionError::Circle);
        }
    }
    Ok(lineage)
}

fn check_values(language: &Language) -> Result<(), DefinitionError> {
    if language.tools.is_empty() || language.run.is_empty() {
        return Err(DefinitionError::Incomplete);
    }
    if let Some(time) = &language.compile_time {
        parse_duration(time)?;
    }
    if let Some(factor) = language.time_factor
        && !(MIN_TIME_FACTOR..=MAX_TIME_FACTOR).contains(&factor)
    {
        return Err(DefinitionError::TimeFactor);
    }
    Ok(())
}

/// The text of [`Language::changes`]. A language's own keys replace those of its ancestors.
fn user_changes(lineage: &[&Entry]) -> String {
    let mut changes = BTreeMap::new();
    for entry in lineage.iter().rev() {
        changes.extend(&entry.user_keys);
    }
    changes.retain(|key, _| !DESCRIPTIVE_KEYS.contains(&key.as_str()));
    serde_json::json!(changes).to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn language(settings: &str, id: &str) -> Language {
        languages_with(settings).unwrap().into_iter().find(|language| language.id == id).unwrap()
    }

    fn refusal(settings: &str) -> String {
        languages_with(settings).unwrap_err().message
    }

    #[test]
    fn a_variant_inherits_all_but_extensions() {
        let variant = language("", "cpp17");
        assert_eq!(variant.standard.as_deref(), Some("-std=gnu++17"));
        assert_eq!(variant.tools, ["g++", "clang++"]);
        assert!(variant.extensions.is_empty());
        assert_eq!(variant.changes, "{}");
    }

    #[test]
    fn changes_hold_the_nearest_value_of_each_key_that_matters() {
        let settings = "[language.cpp]\nname = 'Mine'\ntime-factor = 2.0\nflags = ['-O0']\n\
                        [language.cpp17]\nflags = ['-O3']";
        assert_eq!(language(settings, "cpp17").changes, r#"{"flags":["-O3"],"time-factor":2.0}"#);
        assert_eq!(language(settings, "cpp11").changes, r#"{"flags":["-O0"],"time-factor":2.0}"#);
        assert_eq!(language(settings, "c").changes, "{}");
    }

    #[test]
    fn a_new_language_gets_default_names_and_comes_first() {
        let settings = "[language.ruby]\nextensions = ['rb']\ntools = ['ruby']\nrun = ['{tool}']";
        let first = &languages_with(settings).unwrap()[0];
        assert_eq!(first.name, "ruby");
        assert_eq!(first.source, "main.rb");
    }

    #[test]
    fn each_kind_of_bad_definition_is_named() {
        assert_eq!(refusal("format = 2"), "this fewest reads format 1");
        assert_eq!(refusal("language.x.like = 'y'"), "there is no language `y` to be like");
        assert_eq!(refusal("language.cpp.like = 'cpp17'"), "`like` goes round in a circle");
        assert_eq!(
            refusal("language.x.name = 'X'"),
            "a language needs `tools` and `run`, or `like`"
        );
        assert_eq!(refusal("language.c.time-factor = 0"), "`time-factor` must be from 0.01 to 100");
        let unit_error = parse_duration("soon").unwrap_err();
        assert_eq!(
            refusal("language.c.compile-time = 'soon'"),
            format!("`compile-time`: {unit_error}")
        );
    }

    #[test]
    fn a_fault_points_at_the_language() {
        assert_eq!(languages_with("[language.mine]").unwrap_err().span, 10..14);
    }
}
