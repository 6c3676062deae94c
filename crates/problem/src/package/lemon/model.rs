//! What a `.cdf` file says. The names of the fields are those of its JSON form.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::IgnoredAny;

// The numbers of the kinds of task. Higher ones are communication tasks.
pub(super) const TRADITIONAL: u32 = 0;
pub(super) const ANSWERS_ONLY: u32 = 1;
pub(super) const INTERACTION: u32 = 2;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub(super) struct Contest {
    pub(super) tasks: Vec<Task>,
    #[serde(rename = "version")]
    pub(super) _version: Option<IgnoredAny>,
    #[serde(rename = "contestTitle", default)]
    pub(super) title: String,
    #[serde(rename = "contestants")]
    pub(super) _contestants: Option<IgnoredAny>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub(super) struct Task {
    pub(super) problem_title: String,
    /// What entrants call their sources, without the extension.
    pub(super) source_file_name: String,
    pub(super) input_file_name: String,
    pub(super) output_file_name: String,
    /// Whether standard input is used in place of the input file.
    pub(super) standard_input_check: bool,
    pub(super) standard_output_check: bool,
    pub(super) task_type: u32,
    /// Whether a source must lie in a folder of its own name. LemonLime always writes this.
    pub(super) sub_folder_check: Option<bool>,
    pub(super) comparison_mode: Option<u32>,
    pub(super) diff_arguments: String,
    /// The decimal places to which real numbers must agree.
    pub(super) real_precision: Option<i32>,
    /// The path of the built checker below `data`.
    pub(super) special_judge: String,
    /// For each compiler, the name of a set of flags in the settings of the judging machine.
    pub(super) compiler_configuration: BTreeMap<String, String>,
    pub(super) test_cases: Vec<Case>,

    // Only kinds of task that are refused use these.
    pub(super) answer_file_extension: IgnoredAny,
    pub(super) interactor: IgnoredAny,
    pub(super) interactor_name: IgnoredAny,
    pub(super) grader: IgnoredAny,
    pub(super) source_files_path: IgnoredAny,
    pub(super) source_files_name: IgnoredAny,
    pub(super) grader_files_path: IgnoredAny,
    pub(super) grader_files_name: IgnoredAny,
}

/// One or more tests, which earn the lowest score that any of them gets.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub(super) struct Case {
    pub(super) full_score: i32,
    /// In milliseconds.
    pub(super) time_limit: i32,
    /// In MiB.
    pub(super) memory_limit: i32,
    /// Paths below `data`, and a marked item for each case that this one depends on.
    pub(super) input_files: Vec<String>,
    pub(super) output_files: Vec<String>,
}

/// In LemonLime, this follows a case's number in a list of inputs, to make it a dependency.
pub const DEPENDENCY_MARK: &str = "_lemon_SUbtaskDEPENDENCE_fLAg";

impl Case {
    /// The paths of its inputs, with `/` between their parts.
    pub(super) fn inputs(&self) -> impl Iterator<Item = String> {
        let files = self.input_files.iter().filter(|file| !file.ends_with(DEPENDENCY_MARK));
        files.map(|file| file.replace('\\', "/"))
    }

    /// The paths of its answers, with `/` between their parts.
    pub(super) fn answers(&self) -> impl Iterator<Item = String> {
        self.output_files.iter().map(|file| file.replace('\\', "/"))
    }

    /// The numbers of the cases that it depends on, as they are written.
    pub(super) fn dependencies(&self) -> impl Iterator<Item = &str> {
        self.input_files.iter().filter_map(|file| file.strip_suffix(DEPENDENCY_MARK))
    }
}
