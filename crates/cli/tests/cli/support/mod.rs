//! An empty folder to run `fewest` in.

pub mod nats;
mod process;

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

pub use process::Running;

pub struct Folder(tempfile::TempDir);

pub struct Ran {
    pub code: i32,
    pub out: String,
    pub err: String,
}

/// The repository's root. CI names a copy when it runs these tests as another user.
pub fn root() -> PathBuf {
    std::env::var_os("FEWEST_TEST_ROOT")
        .map_or_else(|| Path::new(env!("CARGO_MANIFEST_DIR")).join("../.."), PathBuf::from)
}

pub fn binary() -> PathBuf {
    std::env::var_os("FEWEST_TEST_BINARY")
        .map_or_else(|| env!("CARGO_BIN_EXE_fewest").into(), PathBuf::from)
}

impl Folder {
    pub fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        std::fs::create_dir(folder.path("tmp")).unwrap();
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), contents).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn edit(&self, name: &str, from: &str, to: &str) {
        assert!(self.read(name).contains(from), "{name} lacks {from}");
        self.write(name, self.read(name).replace(from, to));
    }

    pub fn list(&self, name: &str) -> Vec<String> {
        let entries = self.path(name).read_dir().unwrap();
        let mut names: Vec<_> =
            entries.map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// Writes the problem `p`. `rest` follows the line `[puzzle]`.
    pub fn puzzle(&self, rest: &str) -> &Self {
        self.write("p/problem.toml", format!("format = 1\ntitle = \"T\"\n[puzzle]\n{rest}\n"))
    }

    /// Writes the problem `p` with one test in `t`, whose input is `2 1` and whose answer is `1`.
    pub fn one_test(&self, more: &str) -> &Self {
        self.puzzle(&format!("goal = \"1 2\"\nmoves = [{{ swap = \"orthogonal\" }}]\n{more}"));
        self.write("t/1.in", "2 1\n").write("t/1.ans", "1\n")
    }

    /// Words are parted by spaces, except within single quotes.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(binary());
        for (index, part) in line.split('\'').enumerate() {
            command.args(if index % 2 == 0 {
                part.split_whitespace().collect()
            } else {
                vec![part]
            });
        }
        command
            .current_dir(self.0.path())
            .env("NO_COLOR", "1")
            .env("COLUMNS", "80")
            .env("TMPDIR", self.path("tmp"));
        command
            .env("FEWEST_CACHE", self.path("cache"))
            .env("FEWEST_SETTINGS", self.path("settings.toml"));
        command
    }

    pub fn feed(&self, line: &str, input: impl Into<Vec<u8>>) -> Ran {
        let output =
            assert_cmd::Command::from_std(self.command(line)).write_stdin(input).output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        Ran { code: output.status.code().unwrap(), out, err }
    }

    pub fn run(&self, line: &str) -> Ran {
        self.feed(line, "")
    }

    pub fn json(&self, line: &str) -> Value {
        let ran = self.run(&format!("{line} --json"));
        let value: Value =
            serde_json::from_str(&ran.out).unwrap_or_else(|_| panic!("{}{}", ran.out, ran.err));
        assert_eq!(value["format"], 1);
        assert!(value["error"].is_null(), "{}", ran.err);
        value
    }

    /// Judges `source` on the tests in `t`, and gives its result.
    pub fn judge(&self, name: &str, source: impl AsRef<[u8]>, flags: &str) -> Value {
        self.write(name, source).json(&format!("judge p '{name}' --tests t {flags}"))["results"][0]
            .clone()
    }
}

impl Ran {
    /// Asserts the exit code, and that the output on either stream holds `words`.
    #[track_caller]
    pub fn says(&self, code: i32, words: &str) -> &Self {
        let all = format!("{}{}", self.out, self.err);
        let plain = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
        assert!(
            self.code == code && plain(&all).contains(&plain(words)),
            "expected exit {code} and `{words}`, got {}:\n{all}",
            self.code
        );
        self
    }
}

/// Asserts a result's verdict, and that its messages hold `words`.
#[track_caller]
pub fn assert_verdict(result: &Value, verdict: &str, words: &str) {
    assert!(
        result["verdict"] == verdict && result.to_string().contains(words),
        "expected {verdict} and `{words}`: {result:#}"
    );
}

pub fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

/// Polls until `is_done`. The bound only keeps a failure from hanging the suite.
#[track_caller]
pub fn wait_until(mut is_done: impl FnMut() -> bool) {
    let came = (0..12_000)
        .any(|_| is_done() || (std::thread::sleep(std::time::Duration::from_millis(10)), false).1);
    assert!(came, "it never happened");
}

pub fn signal(child: &std::process::Child, signal: i32) {
    // SAFETY: it takes no pointer, and the process is this test's own child.
    assert_eq!(unsafe { libc::kill(child.id() as i32, signal) }, 0);
}

/// A board of the numbers from 1, with `last` in its last cell.
pub fn numbered(rows: usize, columns: usize, last: &str) -> String {
    let mut tiles: Vec<_> = (1..rows * columns).map(|tile| tile.to_string()).collect();
    tiles.push(last.to_owned());
    tiles.chunks(columns).map(|row| row.join(" ")).collect::<Vec<_>>().join(" / ")
}

/// The published layer counts of a puzzle.
pub fn known_layers(name: &str) -> Value {
    let row = include_str!("../layers.tsv")
        .lines()
        .find(|row| row.split('\t').next() == Some(name))
        .unwrap();
    serde_json::from_str(&format!("[{}]", row.rsplit('\t').next().unwrap())).unwrap()
}
