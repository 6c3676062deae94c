//! Letting Python's `multiprocessing` work in a sandbox.

use serde_json::Value;

use crate::language::definition::{Language, Syntax, first_match};
use crate::unit::layout::Unit;

const LAUNCHER_FILE: &str = "fewest_processes.py";
const LAUNCHER: &str = include_str!("processes.py");
const USES_PROCESSES: &str = r"\b(multiprocessing|ProcessPoolExecutor)\b";

impl Unit {
    /// Has a Python program that may start processes be started through a launcher. Any other
    /// is spared the time of importing `multiprocessing`.
    pub fn allowing_processes(mut self, language: &Language) -> Self {
        let uses_processes = |text: &String| first_match(USES_PROCESSES, text).is_some();
        if language.syntax == Syntax::Python && self.files.values().any(uses_processes) {
            // A string in JSON is one in Python too.
            let entry = Value::from(self.entry.as_str()).to_string();
            self.files.insert(LAUNCHER_FILE.to_owned(), LAUNCHER.replace("\"@ENTRY@\"", &entry));
            LAUNCHER_FILE.clone_into(&mut self.entry);
        }
        self
    }
}
