//! What a contest looks for in its entrants' folders.

use fewest_files::{Cache, on_one_line};
use fewest_problem::Intake;
use fewest_run::{Language, Languages};

/// One problem, as far as finding its submissions goes.
#[derive(Clone, Copy)]
pub struct Wanted<'a> {
    /// What a source is named, without its extension.
    pub id: &'a str,
    /// Where a source must lie, and which languages are barred.
    pub intake: &'a Intake,
}

/// How submissions are collected.
#[derive(Clone, Copy)]
pub struct Collection<'a> {
    pub(super) problems: &'a [Wanted<'a>],
    pub(super) languages: &'a Languages,
    /// Where archives are unpacked. Without it, they are not looked into.
    pub(super) cache: Option<&'a Cache>,
    pub(super) is_lenient: bool,
}

impl<'a> Collection<'a> {
    /// Collects for these problems, in their order. Only a file of the right name and place is judged.
    pub fn new(problems: &'a [Wanted<'a>], languages: &'a Languages) -> Self {
        Self { problems, languages, cache: None, is_lenient: false }
    }

    /// Also looks into zip archives for what is missing. They are unpacked in `cache`.
    pub fn with_archives(self, cache: &'a Cache) -> Self {
        Self { cache: Some(cache), ..self }
    }

    /// Says whether a file that was clearly meant for a problem is judged whatever its name.
    pub fn with_leniency(self, is_lenient: bool) -> Self {
        Self { is_lenient, ..self }
    }
}

impl Wanted<'_> {
    /// Whether `name` is its id, in any letter case.
    pub(super) fn is_named(&self, name: &str) -> bool {
        // Spaces are trimmed, but a tab is shown as `\t`, and so makes another name.
        on_one_line(name).trim().to_lowercase() == self.id.to_lowercase()
    }

    /// Whether a source may lie below these folders of an entrant's.
    pub(super) fn takes_from(&self, folders: &[String]) -> bool {
        match folders {
            [] => self.intake.in_own_folder != Some(true),
            [folder] => self.intake.in_own_folder != Some(false) && self.is_named(folder),
            _ => false,
        }
    }

    pub(super) fn allows(&self, language: &Language) -> bool {
        let is_barred = |id: &String| *id == language.id || Some(id) == language.like.as_ref();
        !self.intake.barred_languages.iter().any(is_barred)
    }
}
