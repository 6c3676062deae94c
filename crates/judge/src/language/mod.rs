//! Languages as data: the built-in table, and a user's settings laid over it.

mod toolchain;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use fewest_files::{printable, read_text};
use fewest_problem::{Fault, ProblemError, nearest, parse_duration};
use serde::{Deserialize, Serialize};

pub use toolchain::Toolchain;

const BUILT_IN: &str = include_str!("languages.toml");

/// How to build and run one language. `docs/languages.md` explains each key.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case", default)]
pub struct Language {
    /// What `--lang` calls it.
    #[serde(skip)]
    pub id: String,
    /// What people call it.
    pub name: String,
    /// The extensions that it is the default for.
    pub extensions: Vec<String>,
    /// What to do if it is missing.
    pub install: String,
    /// The language that it is a variant of.
    pub like: Option<String>,
    /// What the user's settings change in how it is built and run.
    #[serde(skip)]
    pub changes: String,
    pub(crate) syntax: Syntax,
    pub(crate) tools: Vec<String>,
    pub(crate) locate: Vec<String>,
    pub(crate) version: Option<Vec<String>>,
    pub(crate) readable: Vec<String>,
    pub(crate) source: String,
    pub(crate) compile: Vec<String>,
    pub(crate) compile_time: Option<String>,
    pub(crate) standard: Option<String>,
    pub(crate) flags: Vec<String>,
    pub(crate) optional_flags: Vec<String>,
    pub(crate) retry: BTreeMap<String, Vec<String>>,
    pub(crate) keep: Vec<String>,
    pub(crate) run: Vec<String>,
    pub(crate) environment: BTreeMap<String, String>,
    pub(crate) out_of_memory: Vec<String>,
    pub(crate) crashed: Vec<String>,
    pub(crate) time_factor: Option<f64>,
    pub(crate) function: Option<FunctionDriver>,
}

/// How comments and strings are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Syntax {
    C,
    Java,
    Javascript,
    Python,
    Rust,
    #[default]
    Other,
}

/// How a bare function is made into a program.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case", default)]
pub(crate) struct FunctionDriver {
    pub main: Option<Pattern>,
    pub reads: Option<Pattern>,
    pub method: Option<Pattern>,
    pub calls: Vec<String>,
    pub board: String,
    pub rename_main: Option<String>,
    pub unless: BTreeMap<Pattern, String>,
    pub before: String,
    pub after: String,
    pub driver_name: Option<String>,
    pub driver: String,
}

/// A regular expression that is known to compile.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Pattern(String);

impl TryFrom<String> for Pattern {
    type Error = regex_lite::Error;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        regex_lite::Regex::new(&text).map(|_| Self(text))
    }
}

impl Pattern {
    pub fn find(&self, text: &str) -> Option<std::ops::Range<usize>> {
        regex_lite::Regex::new(&self.0).ok()?.find(text).map(|found| found.range())
    }
}

/// Every known language.
#[derive(Clone, Debug)]
pub struct Languages(Vec<Language>);

/// Where a user's settings are read from.
pub fn settings_path() -> PathBuf {
    let set = |name| std::env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
    let config = || set("XDG_CONFIG_HOME").or_else(|| Some(std::env::home_dir()?.join(".config")));
    set("FEWEST_SETTINGS")
        .unwrap_or_else(|| config().unwrap_or_default().join("fewest/settings.toml"))
}

impl Languages {
    /// The built-in languages, changed and added to by the settings at `path` if there are any.
    pub fn load(path: &Path) -> Result<Self, ProblemError> {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct Settings<T> {
            format: Option<toml::Spanned<u32>>,
            #[serde(default = "BTreeMap::new")]
            language: BTreeMap<toml::Spanned<String>, T>,
        }
        let text = match read_text(path) {
            Err(error) if error.is_missing() || !path.exists() => String::new(),
            other => fewest_problem::with_plain_spaces(other?),
        };
        let explain = |error| fewest_problem::explain_toml(&error, &text).locate(path, &text);
        // Read once for its errors, which have places, and once as tables that can be merged.
        toml::from_str::<Settings<Language>>(&text).map_err(explain)?;
        let settings: Settings<toml::Table> = toml::from_str(&text).map_err(explain)?;
        if let Some(format) = settings.format.filter(|it| *it.get_ref() != 1) {
            return Err(Fault::new(format.span(), "this fewest reads format 1")
                .locate(path, &text)
                .into());
        }
        let mut tables: Tables =
            toml::from_str(BUILT_IN).expect("the built-in languages are tested");
        let (mut places, mut own) = (BTreeMap::new(), BTreeMap::new());
        for (id, table) in settings.language {
            places.insert(id.get_ref().clone(), id.span());
            tables.entry(id.get_ref().clone()).or_default().extend(table.clone());
            own.insert(id.into_inner(), table);
        }
        let mut languages = Vec::new();
        for id in tables.keys() {
            let span = places.get(id).cloned().unwrap_or_default();
            let language = resolve(id, &tables, &own);
            languages.push(language.map_err(|it| Fault::new(span, it).locate(path, &text))?);
        }
        // Extensions that the user gives take precedence.
        languages
            .sort_by_key(|it| !own.get(&it.id).is_some_and(|it| it.contains_key("extensions")));
        Ok(Self(languages))
    }

    /// All of them.
    pub fn all(&self) -> &[Language] {
        &self.0
    }

    /// The language with this id. `c++17` will do for `cpp17`.
    pub fn named(&self, id: &str) -> Result<&Language, String> {
        let ids = || self.0.iter().map(|language| language.id.as_str());
        let plain = id.to_lowercase().replace("++", "pp");
        let found = self.0.iter().find(|it| it.id == id).or_else(|| {
            self.0.iter().find(|it| {
                it.id == plain
                    || it.id == plain.trim_end_matches('3')
                    || it.extensions.contains(&plain)
            })
        });
        found.ok_or_else(|| {
            let meant = nearest(&plain, ids())
                .map(|it| format!("did you mean `{it}`? "))
                .unwrap_or_default();
            format!(
                "unknown language `{}`; {meant}the languages are {}",
                printable(id),
                ids().collect::<Vec<_>>().join(", ")
            )
        })
    }

    /// The default language for a file.
    pub fn of(&self, path: &Path) -> Option<&Language> {
        let mut extension = path.extension()?.to_str()?;
        // To GCC `.C` is C++, and on Windows it is C.
        let is_cpp = |text: String| ["using namespace", "std::"].iter().any(|it| text.contains(it));
        if extension == "C" && read_text(path).is_ok_and(is_cpp) {
            extension = "cpp";
        }
        self.0.iter().find(|language| {
            language
                .extensions
                .iter()
                .any(|it| it.trim_start_matches('.').eq_ignore_ascii_case(extension))
        })
    }
}

type Tables = BTreeMap<String, toml::Table>;

/// `own` is the part of `tables` that the user wrote.
fn resolve(id: &str, tables: &Tables, own: &Tables) -> Result<Language, String> {
    let (mut merged, mut lineage) = (tables[id].clone(), vec![id.to_owned()]);
    let mut parent = merged.get("like").and_then(|it| it.as_str()).map(str::to_owned);
    for _ in 0..tables.len() {
        let Some(name) = parent.take() else { break };
        let table = tables.get(&name).ok_or(format!("there is no language `{name}` to be like"))?;
        for (key, value) in table.iter().filter(|(key, _)| *key != "extensions") {
            merged.entry(key).or_insert(value.clone());
        }
        parent = table.get("like").and_then(|it| it.as_str()).map(str::to_owned);
        lineage.push(name);
    }
    let mut language: Language =
        merged.try_into().map_err(|error: toml::de::Error| error.message().to_owned())?;
    language.id = id.to_owned();
    let written = lineage.iter().rev().filter_map(|name| own.get(name)).flatten();
    let changes: BTreeMap<_, _> = written
        .filter(|(key, _)| !["name", "extensions", "install"].contains(&key.as_str()))
        .collect();
    language.changes = serde_json::json!(changes).to_string();
    if parent.is_some() {
        return Err("`like` goes round in a circle".into());
    } else if language.tools.is_empty() || language.run.is_empty() {
        return Err("a language needs `tools` and `run`, or `like`".into());
    } else if let Some(Err(why)) = language.compile_time.as_deref().map(parse_duration) {
        return Err(format!("`compile-time`: {why}"));
    } else if language.time_factor.is_some_and(|it| !(0.01..=100.0).contains(&it)) {
        return Err("`time-factor` must be from 0.01 to 100".into());
    }
    let default_source =
        format!("main.{}", language.extensions.first().map_or("txt", String::as_str));
    for (field, default) in [(&mut language.name, id), (&mut language.source, &default_source)] {
        if field.is_empty() {
            *field = default.to_owned();
        }
    }
    Ok(language)
}

/// Fills in a command. A word that is just a list's name becomes that list's words.
pub(crate) fn expand(
    command: &[String],
    lists: &[(&str, Vec<String>)],
    values: &[(&str, String)],
) -> Vec<String> {
    let words = command.iter().flat_map(|word| match lists.iter().find(|(name, _)| word == name) {
        Some((_, list)) => list.clone(),
        None => vec![word.clone()],
    });
    words.map(|word| substitute(&word, values)).collect()
}

/// Replaces each name by its value in one pass, so that no value is itself searched for names.
pub(crate) fn substitute(template: &str, values: &[(&str, String)]) -> String {
    let (mut filled, mut rest) = (String::new(), template);
    while let Some((at, (name, value))) =
        values.iter().filter_map(|it| Some((rest.find(it.0)?, it))).min_by_key(|it| it.0)
    {
        filled += &rest[..at];
        filled += value;
        rest = &rest[at + name.len()..];
    }
    filled + rest
}
