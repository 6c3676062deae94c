//! One language, as `languages.toml` or a settings file describes it.

use std::collections::BTreeMap;
use std::ops::Range;

use fewest_task::Element;
use regex_lite::Regex;
use serde::{Deserialize, Serialize};

/// How to build and run one language. `docs/languages.md` explains each key to users.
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
    /// What the user's settings change in how it is built and run, as JSON. Contest journals are
    /// keyed by this text, so it must be the same in every release.
    #[serde(skip)]
    pub changes: String,
    pub(crate) syntax: Syntax,
    /// The compilers or interpreters to look for, the preferred one first.
    pub(crate) tools: Vec<String>,
    /// A command that prints the real tool or its folder, and then any other folders it needs.
    pub(crate) locate: Vec<String>,
    /// The arguments that make the tool print its version, if not `--version`.
    pub(crate) version: Option<Vec<String>>,
    /// Further paths that the tool and its programs may read.
    pub(crate) readable: Vec<String>,
    /// The name that the source file is given for the build.
    pub(crate) source: String,
    /// The command that builds it. There may be none.
    pub(crate) compile: Vec<String>,
    /// The CPU time that the command may take, if not the default.
    pub(crate) compile_time: Option<String>,
    /// What `{standard}` stands for.
    pub(crate) standard: Option<String>,
    /// What `{flags}` stands for.
    pub(crate) flags: Vec<String>,
    /// What `{warnings}` stands for: the flags that have the compiler warn of likely bugs.
    pub(crate) warnings: Vec<String>,
    /// Flags that are used only if the compiler supports them.
    pub(crate) optional_flags: Vec<String>,
    /// Words in the log of a failed build, each with the optional flags for a second try.
    pub(crate) retry: BTreeMap<String, Vec<String>>,
    /// The files that make up the built program. If none are listed, all do.
    pub(crate) keep: Vec<String>,
    /// The command that runs the built program.
    pub(crate) run: Vec<String>,
    /// Further variables for the compiler and the program.
    pub(crate) environment: BTreeMap<String, String>,
    /// Words on standard error that show a refused allocation.
    pub(crate) out_of_memory: Vec<String>,
    /// Words on standard error that show an uncaught exception.
    pub(crate) crashed: Vec<String>,
    /// What time limits are multiplied by.
    pub(crate) time_factor: Option<f64>,
    pub(crate) prepare: Option<Preparation>,
    pub(crate) debug: Option<Debugging>,
    pub(crate) function: Option<FunctionDriver>,
    /// Whether the variable `ONLINE_JUDGE` is left out of the environment.
    #[serde(skip_deserializing)]
    pub(crate) hides_online_judge: bool,
}

/// Work that many builds share, such as precompiling a header. It is done once, and `{prepared}`
/// then stands for the folder that it left.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub(crate) struct Preparation {
    /// What is prepared, for the line of progress.
    pub what: String,
    /// Finds the sign, in code without its comments, that a program gains by it. By default all do.
    pub when: Option<Pattern>,
    /// The files that the command is given, by name.
    pub files: BTreeMap<String, String>,
    pub command: Vec<String>,
}

/// How a program is built and run so that it reports its own faults.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case", default)]
pub(crate) struct Debugging {
    /// Flags that follow the usual ones.
    pub flags: Vec<String>,
    /// Further flags for a second build, whose checks may be too slow for a large test.
    pub slow_flags: Vec<String>,
    /// Further variables.
    pub environment: BTreeMap<String, String>,
    /// The command that runs it, if not the usual one.
    pub run: Option<Vec<String>>,
}

impl Language {
    /// The words in `stderr` that show that the program was refused memory, if there are any.
    pub(crate) fn out_of_memory_sign(&self, stderr: &str) -> Option<&str> {
        self.out_of_memory.iter().map(String::as_str).find(|sign| stderr.contains(sign))
    }

    /// Whether `stderr` reports an uncaught exception.
    pub(crate) fn shows_exception(&self, stderr: &str) -> bool {
        self.crashed.iter().any(|sign| stderr.contains(sign))
    }
}

/// How comments and strings are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Syntax {
    C,
    Go,
    Java,
    Javascript,
    Pascal,
    Python,
    Rust,
    #[default]
    Other,
}

/// How a solution that only defines a function is made into a program.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case", default)]
pub(crate) struct FunctionDriver {
    /// Finds the start of a main function, in a language that has them.
    pub main: Option<Pattern>,
    /// Finds code that reads standard input.
    pub reads: Option<Pattern>,
    /// Finds a sign that the function is a method of `Solution`.
    pub method: Option<Pattern>,
    /// The expression that calls a free function, and then the one that calls a method.
    pub calls: Vec<String>,
    /// The expression for one grid among the arguments.
    pub board: String,
    /// What replaces the match of `main`, so that the driver can have its own.
    pub rename_main: Option<String>,
    /// Lines to add to the solution, each unless its pattern is found there.
    pub unless: BTreeMap<Pattern, String>,
    /// Code to put before the solution.
    pub before: String,
    /// Code to put after the solution.
    pub after: String,
    /// The name of the driver's own file, if it needs one.
    pub driver_name: Option<String>,
    /// The contents of that file.
    pub driver: String,
    /// What stands for `@READER@`: the definitions that read a puzzle's boards.
    pub reader: String,
    /// What stands for `@LOOP@`: the statements that call the function for each case.
    #[serde(rename = "loop")]
    pub each_case: String,
    /// What takes the place of those, and of `board`, in a problem with declared fields.
    pub fields: Option<FieldDriver>,
}

/// The parts of a [`FunctionDriver`] that give a function declared fields as its arguments.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case", default)]
pub(crate) struct FieldDriver {
    /// The expression for an argument that is no array, an array, and an array of arrays. The last
    /// that is given also stands for any deeper one.
    pub argument: Vec<String>,
    /// The language's name for each type that is not an array.
    pub types: BTreeMap<Element, String>,
    /// The type of an array of `@TYPE@`.
    pub array: String,
    pub reader: String,
    #[serde(rename = "loop")]
    pub each_case: String,
}

/// A regular expression that is known to compile.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Pattern(String);

impl TryFrom<String> for Pattern {
    type Error = regex_lite::Error;

    fn try_from(expression: String) -> Result<Self, Self::Error> {
        Regex::new(&expression)?;
        Ok(Self(expression))
    }
}

impl Pattern {
    /// Where it first matches in `text`.
    pub fn find(&self, text: &str) -> Option<Range<usize>> {
        first_match(&self.0, text)
    }

    pub fn is_in(&self, text: &str) -> bool {
        self.find(text).is_some()
    }
}

/// Where a regular expression first matches in `text`. One that does not compile matches nowhere.
pub(crate) fn first_match(expression: &str, text: &str) -> Option<Range<usize>> {
    let found = Regex::new(expression).ok()?.find(text)?;
    Some(found.range())
}
