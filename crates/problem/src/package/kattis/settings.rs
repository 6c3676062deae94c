//! The Kattis format's `problem.yaml`.

use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::package::loose::{Entries, Number, Section, Text, TextOr, Words};
use crate::package::refusal::Unsupported;

/// The versions of the format that differ in what fewest reads.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Version {
    /// The original format, which DOMjudge also uses.
    Legacy,
    /// 2025-09, and its drafts.
    Current,
}

/// `problem.yaml`.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Settings {
    problem_format_version: Text,
    /// The title, or a title for each language code.
    name: TextOr<Entries<Text>>,
    /// Words such as `scoring` and `interactive`.
    #[serde(rename = "type")]
    kinds: Words,
    /// The legacy format's further such words, such as `custom`.
    validation: Words,
    /// Arguments for the output validator on every test.
    pub(super) validator_flags: Words,
    pub(super) limits: Section<LimitSettings>,
    /// Values that the package's files refer to as `{{name}}`.
    pub(super) constants: Entries<IgnoredAny>,
}

/// The key `limits`.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct LimitSettings {
    /// In seconds.
    pub(super) time_limit: Number,
    /// The legacy format's name for [`TimeMultipliers::ac_to_time_limit`].
    pub(super) time_multiplier: Number,
    pub(super) time_multipliers: Section<TimeMultipliers>,
    /// In MiB.
    pub(super) memory: Number,
    /// In MiB.
    pub(super) output: Number,
}

/// The key `limits.time_multipliers`.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct TimeMultipliers {
    /// The time limit, as a multiple of the time of the slowest accepted solution.
    pub(super) ac_to_time_limit: Number,
}

impl Settings {
    pub(super) fn version(&self) -> Result<Version, Unsupported> {
        match self.problem_format_version.get() {
            None => Ok(Version::Legacy),
            Some(version) if version.starts_with("legacy") => Ok(Version::Legacy),
            Some("2023-07-draft" | "2023-07" | "2025-09") => Ok(Version::Current),
            Some(other) => Err(Unsupported::FormatVersion(other.to_owned())),
        }
    }

    /// Whether `type` or `validation` has this word.
    pub(super) fn is(&self, kind: &str) -> bool {
        self.kinds.iter().chain(self.validation.iter()).any(|word| word == kind)
    }

    /// The only title, or the English one, or else the first.
    pub(super) fn title(&self) -> Option<&str> {
        let translations = &self.name.long;
        let english = translations.iter().filter(|(language, _)| *language == "en");
        let mut preferred = english.chain(translations.iter().take(1));
        self.name.short.get().or_else(|| preferred.find_map(|(_, title)| title.get()))
    }
}
