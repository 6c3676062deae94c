//! What all commands share.

use std::path::{Path, PathBuf};

use fewest_files::Cache;
use fewest_judge::Judge;
use fewest_locale::Locale;
use fewest_run::{Languages, Runner, Settings};
use fewest_task::{Cancelled, Context};

use crate::error::AppError;
use crate::options::RunOptions;
use crate::search::SearchSettings;

/// The surroundings in which commands work. It is cheap to make and to clone, so a front end can
/// give each command a context of its own.
#[derive(Clone)]
pub struct App {
    context: Context,
    settings_file: PathBuf,
    jobs: usize,
    search: SearchSettings,
    locale: Locale,
}

impl App {
    /// An app that runs one program at a time. The settings file need not exist, and only commands
    /// that may run programs read it.
    pub fn new(context: Context, settings_file: impl Into<PathBuf>) -> Self {
        Self {
            context,
            settings_file: settings_file.into(),
            jobs: 1,
            search: SearchSettings::default(),
            locale: Locale::English,
        }
    }

    /// Runs up to `jobs` programs at once. Searches share the threads of the whole process, which
    /// [`set_search_threads`](crate::process::set_search_threads) sets.
    pub fn with_jobs(self, jobs: usize) -> Self {
        Self { jobs: jobs.max(1), ..self }
    }

    /// Changes how puzzles are searched.
    pub fn with_search(self, search: SearchSettings) -> Self {
        Self { search, ..self }
    }

    /// Has pages written in this language. Reports stay in English, for a front end to translate.
    pub fn with_locale(self, locale: Locale) -> Self {
        Self { locale, ..self }
    }

    pub(crate) fn locale(&self) -> Locale {
        self.locale
    }

    /// The cache, the way to cancel, and the listener for events.
    pub fn context(&self) -> &Context {
        &self.context
    }

    pub(crate) fn cache(&self) -> &Cache {
        self.context.cache()
    }

    pub(crate) fn settings_file(&self) -> &Path {
        &self.settings_file
    }

    pub(crate) fn search(&self) -> SearchSettings {
        self.search
    }

    /// Gives an error if the command has been asked to stop.
    pub(crate) fn check_cancel(&self) -> Result<(), Cancelled> {
        self.context.cancel().check()
    }

    /// Reads the user's settings, and makes what builds and runs programs. Nothing is started yet.
    pub(crate) fn runner(&self, options: &RunOptions) -> Result<Runner, AppError> {
        let languages = Languages::load(&self.settings_file)?;
        let settings = Settings {
            jobs: self.jobs,
            time_scale: options.time_scale,
            layers: options.layers,
            require_sandbox: options.require_sandbox,
        };
        Ok(Runner::new(languages, settings, self.context.clone()))
    }

    /// A judge around a new [`runner`](Self::runner).
    pub(crate) fn judge(&self, options: &RunOptions) -> Result<Judge, AppError> {
        Ok(Judge::with_runner(self.runner(options)?))
    }
}
