//! A problem as Competitive Companion sends it, and the folder that it becomes.

use std::io::ErrorKind;
use std::path::Path;

use fewest_files::{FileError, Staged, excerpt, on_one_line, read, write_atomic};
use fewest_problem::{DEFINITION_FILE, Problem};
use fewest_task::{Escape, Streams};
use serde::{Deserialize, Serialize};
use toml::Value;

use crate::text::{escaped_path, path_text};

const MAX_SAMPLES: usize = 1000;
const MAX_NAME_CHARACTERS: usize = 60;
const MAX_TITLE_CHARACTERS: usize = 200;
const MAX_URL_CHARACTERS: usize = 500;
/// So many folders of one name are tried, with numbers after it.
const MAX_NAMESAKES: usize = 100;
/// What holds where a site gives no limit.
const USUAL_MILLISECONDS: u64 = 1000;
const USUAL_MEBIBYTES: u64 = 256;

/// A problem that has been written.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ReceivedProblem {
    /// Its title.
    pub title: String,
    /// Its folder.
    pub dir: String,
    /// How many samples it came with.
    pub samples: usize,
    /// Its time limit.
    pub time_limit_ms: u64,
    /// Its memory limit.
    pub memory_limit_mib: u64,
    /// Whether it is interactive, so that its samples are only kept to be read.
    pub interactive: bool,
    /// Whether the folder already had this very problem, so that nothing was written.
    pub already_there: bool,
}

impl Escape for ReceivedProblem {
    fn escaped(&self) -> Self {
        Self { title: on_one_line(&self.title), dir: escaped_path(&self.dir), ..*self }
    }
}

/// The parts of the extension's JSON that are used.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct SentProblem {
    name: String,
    url: Option<String>,
    interactive: Option<bool>,
    /// In megabytes.
    memory_limit: Option<f64>,
    /// In milliseconds.
    time_limit: Option<f64>,
    tests: Vec<Sample>,
    input: Option<Stream>,
    output: Option<Stream>,
    batch: Option<Batch>,
}

#[derive(Deserialize)]
struct Sample {
    input: String,
    output: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Stream {
    r#type: String,
    file_name: Option<String>,
}

#[derive(Deserialize)]
struct Batch {
    size: usize,
}

/// The name of the file that stands in for a standard stream, if one does.
fn file_of(stream: &Option<Stream>) -> Option<&str> {
    stream.as_ref().filter(|stream| stream.r#type == "file")?.file_name.as_deref()
}

/// A limit as a whole number, or `usual` if the site gave none.
fn whole(limit: Option<f64>, usual: u64) -> u64 {
    limit.filter(|&limit| limit > 0.0).map_or(usual, |limit| limit.ceil() as u64)
}

impl SentProblem {
    /// Reads a request's body, and makes sure that it gives a problem which can be judged.
    pub fn parse(body: &[u8]) -> Result<Self, String> {
        let sent: Self = serde_json::from_slice(body)
            .map_err(|error| excerpt(error.to_string(), MAX_TITLE_CHARACTERS))?;
        if sent.tests.len() > MAX_SAMPLES {
            return Err(format!("it has more than {MAX_SAMPLES} samples"));
        }
        if ![&sent.input, &sent.output].into_iter().filter_map(file_of).all(Streams::is_plain_name)
        {
            return Err("the name of its input or output file is not a plain one".to_owned());
        }
        match Problem::parse("sent", Path::new(""), sent.definition()) {
            Ok(_) => Ok(sent),
            Err(error) => Err(error.to_string().lines().next().unwrap_or_default().to_owned()),
        }
    }

    /// How many problems are sent with it, itself included.
    pub fn batch_size(&self) -> usize {
        self.batch.as_ref().map_or(1, |batch| batch.size)
    }

    /// Writes it as a new folder in `dir`, unless one there holds it already.
    pub fn write_in(&self, dir: &Path) -> Result<ReceivedProblem, FileError> {
        let files = self.files();
        let stem = self.folder_name();
        for number in 1..=MAX_NAMESAKES {
            let folder =
                dir.join(if number == 1 { stem.clone() } else { format!("{stem}-{number}") });
            let is_there = |(name, text): &(String, String)| {
                read(&folder.join(name)).is_ok_and(|found| found == text.as_bytes())
            };
            let already_there = files.iter().all(is_there);
            if already_there || write_new_folder(&folder, &files)? {
                return Ok(ReceivedProblem {
                    title: self.title(),
                    dir: path_text(folder.strip_prefix(".").unwrap_or(&folder)),
                    samples: self.tests.len(),
                    time_limit_ms: whole(self.time_limit, USUAL_MILLISECONDS),
                    memory_limit_mib: whole(self.memory_limit, USUAL_MEBIBYTES),
                    interactive: self.interactive == Some(true),
                    already_there,
                });
            }
        }
        Err(FileError::of("write", &dir.join(stem))(ErrorKind::AlreadyExists.into()))
    }

    fn title(&self) -> String {
        let title = excerpt(self.name.trim(), MAX_TITLE_CHARACTERS);
        if title.is_empty() { self.folder_name() } else { title }
    }

    /// The words of its name, in any script, with a dash between them. That is never a path.
    fn folder_name(&self) -> String {
        let start: String = self.name.chars().take(MAX_NAME_CHARACTERS).collect();
        let words = start.split(|character: char| !character.is_alphanumeric());
        let name = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-");
        if name.is_empty() { "problem".to_owned() } else { name }
    }

    /// The name and the text of each of its files.
    fn files(&self) -> Vec<(String, String)> {
        let mut files = vec![(DEFINITION_FILE.to_owned(), self.definition())];
        for (number, Sample { input, output }) in (1..).zip(&self.tests) {
            if self.interactive == Some(true) {
                // Judged as a test, one side of a conversation would fail every right solution.
                files.push((format!("conversation-{number}.txt"), format!("{input}\n{output}")));
            } else {
                files.push((format!("{number}.in"), input.clone()));
                files.push((format!("{number}.ans"), output.clone()));
            }
        }
        files
    }

    fn definition(&self) -> String {
        let mut text = String::new();
        if let Some(url) = &self.url {
            text += &format!("# {}\n", excerpt(url, MAX_URL_CHARACTERS));
        }
        text += &format!("format = 1\ntitle = {}\n\n", Value::from(self.title()));
        text += &format!("[limits]\ntime = \"{}ms\"\n", whole(self.time_limit, USUAL_MILLISECONDS));
        text += &format!("memory = \"{}MiB\"\n\n", whole(self.memory_limit, USUAL_MEBIBYTES));
        for (table, stream) in [("input", &self.input), ("output", &self.output)] {
            if let Some(name) = file_of(stream) {
                text += &format!("[{table}]\nfile = {}\n\n", Value::from(name));
            }
        }
        text += "# The tests are the files beside this one, such as 1.in and 1.ans.\n[programs]\n";
        if self.interactive == Some(true) {
            text += "# It is interactive, so to be judged it needs tests and an `interactor`.\n";
        }
        text
    }
}

/// Writes a whole folder at once. It gives `false`, and writes nothing, if anything has that name.
fn write_new_folder(folder: &Path, files: &[(String, String)]) -> Result<bool, FileError> {
    if folder.symlink_metadata().is_ok() {
        return Ok(false);
    }
    let staged = Staged::beside(folder)?;
    for (name, text) in files {
        write_atomic(&staged.path().join(name), text.as_bytes())?;
    }
    // A folder cannot be renamed over a file, a link or a folder that holds anything.
    staged.commit().map_err(FileError::of("write", folder))?;
    Ok(true)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn sent(name: &str, output: &str) -> SentProblem {
        let body = json!({
            "name": name, "url": "https://example.org/\n[programs]", "timeLimit": 1500.5,
            "tests": [{ "input": "1\n", "output": output }], "input": { "type": "file", "fileName": "a'\".in" },
        });
        SentProblem::parse(body.to_string().as_bytes()).unwrap()
    }

    #[test]
    fn any_name_gives_one_plain_folder_and_a_definition_that_loads() {
        let dir = tempfile::tempdir().unwrap();
        let long = "长".repeat(999);
        for (name, folder) in [
            ("../../etc/x", "etc-x"),
            ("P1001 两数之和 \"\n", "P1001-两数之和"),
            ("..", "problem"),
            (&long, &long[..180]),
        ] {
            let received = sent(name, "2\n").write_in(dir.path()).unwrap();
            assert_eq!(Path::new(&received.dir), dir.path().join(folder));
            let problem = Problem::load(Path::new(&received.dir)).unwrap();
            assert_eq!(problem.limits.time.as_millis(), 1501);
            assert_eq!(problem.streams.input.as_deref(), Some("a'\".in"));
        }
    }

    #[test]
    fn nothing_is_written_over_or_through() {
        let dir = tempfile::tempdir().unwrap();
        std::os::unix::fs::symlink("elsewhere", dir.path().join("A")).unwrap();
        let write = |output| {
            let received = sent("A", output).write_in(dir.path()).unwrap();
            (received.dir.rsplit('/').next().unwrap().to_owned(), received.already_there)
        };
        assert_eq!(write("2\n"), ("A-2".to_owned(), false));
        assert_eq!(write("3\n"), ("A-3".to_owned(), false));
        assert_eq!(write("2\n"), ("A-2".to_owned(), true));
        assert!(!dir.path().join("elsewhere").exists());
    }
}
