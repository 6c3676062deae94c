//! An empty folder to run `fewest` in.

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

use crate::support::judged::Judged;
use crate::support::machine::{binary, path_without_launchers, shared_cache};
use crate::support::output::Output;
use crate::support::puzzles::{SWAP, definition};

/// Settings that add shell scripts as a language. They need no compiler and start at once.
pub const SHELL_LANGUAGE: &str = r#"
[language.shell]
extensions = ["sh"]
tools = ["sh"]
run = ["{tool}", "{dir}/{entry}"]
"#;

/// Settings under which C++ builds in less than half the time, for tests that are about neither
/// the speed of a program nor the default standard.
pub const QUICK_CPP: &str = r#"
[language.cpp]
standard = "-std=gnu++14"
flags = ["-O0"]
optional-flags = []
"#;

/// A temporary folder, which is the current directory of every command that it runs. Commands
/// read their settings from `settings.toml` in it, and keep their temporary files in `tmp`.
pub struct Folder {
    dir: tempfile::TempDir,
    cache: PathBuf,
}

impl Folder {
    /// A folder whose commands use the cache that all tests share.
    pub fn new() -> Self {
        let dir = tempfile::tempdir().unwrap();
        std::fs::create_dir(dir.path().join("tmp")).unwrap();
        Self { dir, cache: shared_cache().to_owned() }
    }

    /// A folder with an empty cache of its own, in `cache`. It is for tests that look into the
    /// cache or need something not to be there, and for `verify`, which recalls results from it.
    pub fn with_own_cache() -> Self {
        let mut folder = Self::new();
        folder.cache = folder.path("cache");
        folder
    }

    /// A folder with the problem `p` and one test, as [`Self::write_swap_problem`] writes them.
    pub fn with_swap_problem(more_tables: &str) -> Self {
        let folder = Self::new();
        folder.write_swap_problem(more_tables);
        folder
    }

    /// A folder with the problem `p`, as [`Self::write_puzzle`] writes it.
    pub fn with_puzzle(puzzle: &str) -> Self {
        let folder = Self::new();
        folder.write_puzzle(puzzle);
        folder
    }

    /// A folder with a copy of all that is in `tests/cases/NAME`.
    pub fn with_case(name: &str) -> Self {
        let folder = Self::new();
        let cases = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases");
        folder.copy_from(&cases.join(name), "");
        folder
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.dir.path().join(name)
    }

    /// Writes a file, and makes the folders that lead to it.
    pub fn write(&self, name: impl AsRef<Path>, contents: impl AsRef<[u8]>) {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, contents).unwrap();
    }

    /// Copies every file under `source`, with its permissions, into the folder `name`.
    pub fn copy_from(&self, source: &Path, name: &str) {
        for entry in walkdir::WalkDir::new(source) {
            let path = entry.unwrap().into_path();
            if path.is_file() {
                let inner_path = path.strip_prefix(source).unwrap();
                let copy = self.path(name).join(inner_path);
                std::fs::create_dir_all(copy.parent().unwrap()).unwrap();
                std::fs::copy(&path, copy).unwrap();
            }
        }
    }

    #[track_caller]
    pub fn read(&self, name: &str) -> String {
        String::from_utf8(self.read_bytes(name)).unwrap()
    }

    #[track_caller]
    pub fn read_bytes(&self, name: &str) -> Vec<u8> {
        match std::fs::read(self.path(name)) {
            Ok(bytes) => bytes,
            Err(error) => panic!("cannot read {name}: {error}"),
        }
    }

    /// Replaces `old` by `new` throughout a file, which must hold it.
    #[track_caller]
    pub fn edit(&self, name: &str, old: &str, new: &str) {
        let text = self.read(name);
        assert!(text.contains(old), "{name} lacks {old}");
        self.write(name, text.replace(old, new));
    }

    /// The names in a folder, sorted.
    pub fn list(&self, name: &str) -> Vec<String> {
        let mut names = Vec::new();
        for entry in self.path(name).read_dir().unwrap() {
            names.push(entry.unwrap().file_name().into_string().unwrap());
        }
        names.sort();
        names
    }

    /// Writes the problem `p`. `puzzle` is all that follows the line `[puzzle]`, which is line 3.
    pub fn write_puzzle(&self, puzzle: &str) {
        self.write("p/problem.toml", definition(puzzle));
    }

    /// Writes the problem `p`, in which two tiles swap, and one test for it in the folder `t`.
    /// The test's input is `2 1` and its answer is `1`.
    pub fn write_swap_problem(&self, more_tables: &str) {
        self.write_puzzle(&format!("{SWAP}{more_tables}"));
        self.write("t/1.in", "2 1\n");
        self.write("t/1.ans", "1\n");
    }

    /// The command `fewest LINE`. The line is split into words as a shell would split it.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(binary());
        command.args(shlex::split(line).expect("the quotes match"));
        command.current_dir(self.dir.path());
        command.env("NO_COLOR", "1");
        command.env("LC_ALL", "C");
        command.env("COLUMNS", "80");
        command.env("PATH", path_without_launchers());
        command.env("TMPDIR", self.path("tmp"));
        command.env("FEWEST_CACHE", &self.cache);
        command.env("FEWEST_SETTINGS", self.path("settings.toml"));
        command
    }

    /// Runs `fewest LINE` with nothing on its standard input.
    pub fn run(&self, line: &str) -> Output {
        self.run_with_input(line, "")
    }

    pub fn run_with_input(&self, line: &str, input: impl Into<Vec<u8>>) -> Output {
        Output::of(self.command(line), input)
    }

    /// Runs `fewest LINE --json`, which must not end in an error, and gives the object.
    #[track_caller]
    pub fn json(&self, line: &str) -> Value {
        self.run(&format!("{line} --json")).json()
    }

    /// Runs `fewest judge ARGUMENTS` for one solution, and gives its result.
    #[track_caller]
    pub fn result_of(&self, arguments: &str) -> Judged {
        Judged::only_one_in(&self.json(&format!("judge {arguments}")))
    }

    /// Writes a solution, and judges it on the problem `p` with the tests in `t`.
    #[track_caller]
    pub fn judge(&self, name: &str, source: impl AsRef<[u8]>) -> Judged {
        self.judge_with_flags(name, source, "")
    }

    #[track_caller]
    pub fn judge_with_flags(&self, name: &str, source: impl AsRef<[u8]>, flags: &str) -> Judged {
        self.write(name, source);
        self.result_of(&format!("p '{name}' --tests t {flags}"))
    }
}

/// The text as PowerShell saves it: little-endian UTF-16 after a byte-order mark.
pub fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}
