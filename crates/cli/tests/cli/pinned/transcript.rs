//! A record of calls of `fewest` and of all that they print, to hold to a snapshot.

use std::ffi::OsString;
use std::fmt::Write;
use std::os::unix::ffi::OsStringExt;
use std::process::Stdio;

use crate::pinned::filters::{without_incidental_lines, without_machine_facts};
use crate::support::folder::Folder;

/// In a command line or a file's name, this stands for the byte 0xff, which is not UTF-8.
pub const BAD_BYTE: char = '¤';

/// The calls made so far in one folder.
pub struct Transcript {
    pub folder: Folder,
    variables: Vec<(&'static str, &'static str)>,
    text: String,
}

impl Transcript {
    pub fn new(folder: Folder) -> Self {
        Self { folder, variables: Vec::new(), text: String::new() }
    }

    /// Sets an environment variable for the calls that follow.
    pub fn set_variable(&mut self, name: &'static str, value: &'static str) {
        self.variables.push((name, value));
    }

    /// Runs a command line, and records its exit code and both of its streams.
    pub fn call(&mut self, line: &str) {
        let mut command = self.folder.command("");
        for word in shlex::split(line).unwrap() {
            command.arg(with_bad_bytes(&word));
        }
        command.envs(self.variables.iter().copied()).stdin(Stdio::null());
        let output = command.output().unwrap();

        writeln!(self.text, "$ fewest {}", visible(line)).unwrap();
        writeln!(self.text, "exit code {}", output.status.code().unwrap()).unwrap();
        self.record("stdout", &decode(&output.stdout));
        self.record("stderr", &without_incidental_lines(&decode(&output.stderr)));
        self.text.push('\n');
    }

    /// Records a text under a heading, unless it is empty.
    pub fn record(&mut self, heading: &str, text: &str) {
        if text.is_empty() {
            return;
        }
        let shown = visible(&without_machine_facts(&self.folder, text));
        write!(self.text, "--- {heading}\n{shown}").unwrap();
        if !shown.ends_with('\n') {
            self.text.push_str("\n--- (no line break at the end)\n");
        }
    }

    /// Records the part of a page that people read, without its style and its script.
    pub fn record_page(&mut self, name: &str) {
        let page = self.folder.read(name);
        let (_, body) = page.split_once("<body>").unwrap();
        let readable_part = body.split("<script").next().unwrap();
        self.record(name, &format!("{}\n", readable_part.trim()));
    }

    /// Holds the transcript to the snapshot of this name.
    pub fn assert_pinned(&self, name: &str) {
        // Snapshots ignore white space at their ends, so the last line is a word.
        let text = format!("{}end", self.text);
        insta::with_settings!({ prepend_module_to_snapshot => false, omit_expression => true }, {
            insta::assert_snapshot!(name, text);
        });
    }
}

/// Pins the calls twice: with `--json` as `NAME_json`, and without as `NAME_text`. Each series
/// has a folder of its own, since a call may leave files that change the next.
pub fn assert_calls_pinned(name: &str, make_folder: fn() -> Folder, calls: &[&str]) {
    for (form, flag) in [("json", " --json"), ("text", "")] {
        let mut transcript = Transcript::new(make_folder());
        for line in calls {
            transcript.call(&format!("{line}{flag}"));
        }
        transcript.assert_pinned(&format!("{name}_{form}"));
    }
}

/// The text as a name for the system, with the real byte in place of each [`BAD_BYTE`].
pub fn with_bad_bytes(text: &str) -> OsString {
    let parts: Vec<&[u8]> = text.split(BAD_BYTE).map(str::as_bytes).collect();
    OsString::from_vec(parts.join(&0xff))
}

/// Reads UTF-8, and writes any other byte as `⟨ff⟩`.
fn decode(bytes: &[u8]) -> String {
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        for byte in chunk.invalid() {
            write!(text, "⟨{byte:02x}⟩").unwrap();
        }
    }
    text
}

/// Writes unseen characters as `⟨U+001B⟩`. That differs from how `fewest` escapes them, so a
/// snapshot shows whether it did.
fn visible(text: &str) -> String {
    let mut shown = String::new();
    for character in text.chars() {
        let is_unseen = character.is_control() || ['\u{202e}', '\u{feff}'].contains(&character);
        if is_unseen && character != '\n' {
            write!(shown, "⟨U+{:04X}⟩", u32::from(character)).unwrap();
        } else {
            shown.push(character);
        }
    }
    shown
}
