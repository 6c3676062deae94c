//! What the unit tests share.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use fewest_files::{Cache, write_atomic};
use fewest_task::{Cancel, Context, Event};
use serde::Serialize;
use tempfile::TempDir;

use crate::app::App;

/// A puzzle with six boards, of which the three rotations of the goal can be solved.
pub const RING: &str = r#"
format = 1
title = "Ring"

[puzzle]
goal = "1 2 3"
moves = [{ cycles = [[0, 1, 2]] }]

[input]
cases = "count"
max-cases = 2

[output]
unreachable = "-1"

[tests]
seed = 7

[[tests.group]]
name = "all"
score = 100
pick = "all"
"#;

/// An app whose cache and settings lie in a temporary folder, and whose events are recorded.
pub struct Fixture {
    pub app: App,
    dir: TempDir,
    events: Arc<Mutex<Vec<String>>>,
}

impl Fixture {
    pub fn new() -> Self {
        Self::cancelling_at(|_| false)
    }

    /// A fixture that cancels the command at the first event for which `is_cue` holds.
    pub fn cancelling_at(is_cue: fn(Event<'_>) -> bool) -> Self {
        let dir = tempfile::tempdir().unwrap();
        let events = Arc::new(Mutex::new(Vec::new()));
        let recorded = events.clone();
        let cancel = Cancel::new();
        let context = Context::new(Cache::at(dir.path().join("cache")))
            .with_cancel(cancel.clone())
            .with_listener(move |event| {
                recorded.lock().unwrap().push(event.to_string());
                if is_cue(event) {
                    cancel.request();
                }
            });
        Self { app: App::new(context, dir.path().join("settings.toml")), dir, events }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.dir.path().join(name)
    }

    pub fn write(&self, name: &str, contents: &str) -> PathBuf {
        write_atomic(&self.path(name), contents.as_bytes()).unwrap();
        self.path(name)
    }

    /// Writes the problem [`RING`], and gives its directory.
    pub fn ring(&self) -> PathBuf {
        self.write("ring/problem.toml", RING);
        self.path("ring")
    }

    /// The events so far, as they are displayed.
    pub fn events(&self) -> Vec<String> {
        self.events.lock().unwrap().clone()
    }

    /// Every file and folder in the temporary folder, hidden ones too, in order.
    pub fn entries(&self) -> Vec<String> {
        let mut paths = Vec::new();
        collect_entries(self.dir.path(), &mut paths);
        paths.sort();
        let relative = paths.iter().map(|path| path.strip_prefix(self.dir.path()).unwrap());
        relative.map(|path| path.display().to_string()).collect()
    }
}

fn collect_entries(dir: &Path, paths: &mut Vec<PathBuf>) {
    for entry in dir.read_dir().unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            collect_entries(&path, paths);
        }
        paths.push(path);
    }
}

/// A report's JSON on one line, with its keys in order.
pub fn json(report: &impl Serialize) -> String {
    serde_json::to_string(report).unwrap()
}
