//! Hydro's settings: `config.yaml`, and the older `config.ini`.

use std::path::Path;

use fewest_files::read_text;
use fewest_task::ProblemError;
use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::package::loose::{Exactly, Number, Present, Section, Sections, Text, TextOr, Words};
use crate::package::refusal::Refusal;

/// `problem.yaml`, which lies beside `testdata`.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Description {
    pub(super) title: Text,
}

/// `config.yaml`.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Config {
    #[serde(rename = "type")]
    pub(super) kind: Exactly<String>,
    /// The stem of the files that replace standard input and output.
    pub(super) filename: Text,
    pub(super) checker_type: Exactly<String>,
    pub(super) checker: Program,
    pub(super) interactor: Program,
    pub(super) time: Text,
    pub(super) memory: Text,
    /// Tests that are in no subtask. If there are any, `subtasks` is ignored.
    pub(super) cases: Sections<Case>,
    pub(super) subtasks: Sections<Subtask>,

    pub(super) multi_pass: Number,
    pub(super) user_extra_files: Sections<IgnoredAny>,
    pub(super) time_limit_rate: Present,
    pub(super) memory_limit_rate: Present,
}

/// A checker or an interactor: a name, or a mapping that holds one.
pub(super) type Program = TextOr<Section<ProgramFile>>;

/// The long form of a [`Program`].
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct ProgramFile {
    pub(super) file: Text,
}

/// An item of `subtasks`. Its limits replace those of the [`Config`].
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(super) struct Subtask {
    pub(super) id: Option<SubtaskId>,
    /// How it is scored: `min` or `sum`.
    #[serde(rename = "type")]
    pub(super) kind: Exactly<String>,
    pub(super) score: Number,
    pub(super) time: Text,
    pub(super) memory: Text,
    pub(super) cases: Sections<Case>,
    /// The ids of the subtasks that must be passed first.
    #[serde(rename = "if")]
    pub(super) needs: Words,
    pub(super) if_score: Sections<IgnoredAny>,
}

/// What a subtask is called.
#[derive(Clone, Deserialize)]
#[serde(untagged)]
pub(super) enum SubtaskId {
    /// A number, by which test files' names can refer to the subtask.
    Number(u64),
    Other(Text),
}

/// One test. Its limits replace those of its [`Subtask`].
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(super) struct Case {
    pub(super) input: Text,
    pub(super) output: Text,
    pub(super) score: Number,
    pub(super) time: Text,
    pub(super) memory: Text,
}

impl Subtask {
    /// Its id as text, if it has one.
    pub(super) fn name(&self) -> Option<String> {
        match self.id.as_ref()? {
            SubtaskId::Number(number) => Some(number.to_string()),
            SubtaskId::Other(text) => text.get().map(str::to_owned),
        }
    }
}

/// Reads a `config.ini`. Its first line is a count, which is ignored, and each later one is a
/// subtask of one test.
pub(super) fn read_ini(path: &Path) -> Result<Config, ProblemError> {
    let mut config = Config::default();
    for (number, line) in (1..).zip(read_text(path)?.lines()).skip(1) {
        if !line.trim().is_empty() {
            let subtask = parse_ini_line(line, path);
            config.subtasks.push(subtask.ok_or_else(|| Refusal::BadIniLine(number).about(path))?);
        }
    }
    Ok(config)
}

/// Reads `INPUT|OUTPUT|SECONDS|SCORE`, which `|KIB` may follow.
fn parse_ini_line(line: &str, ini_path: &Path) -> Option<Subtask> {
    let fields: Vec<_> = line.split('|').map(str::trim).collect();
    let &[input, output, seconds, score, ref rest @ ..] = fields.as_slice() else { return None };
    let mut subtask = Subtask {
        time: Text::new(format!("{seconds}s")),
        score: Number::from(Text::new(score)),
        ..Subtask::default()
    };
    if let Some(kibibytes) = rest.first().and_then(|field| field.parse::<u64>().ok()) {
        subtask.memory = Text::new(format!("{}m", kibibytes / 1024));
    }
    subtask.cases.push(Case {
        input: name_in_folder(ini_path, "input", input),
        output: name_in_folder(ini_path, "output", output),
        ..Case::default()
    });
    Some(subtask)
}

/// `folder/name` if there is such a file beside the settings, and otherwise just `name`.
fn name_in_folder(ini_path: &Path, folder: &str, name: &str) -> Text {
    let nested = format!("{folder}/{name}");
    if ini_path.with_file_name(&nested).is_file() { Text::new(nested) } else { Text::new(name) }
}
