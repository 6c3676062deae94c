//! The journal: a header line, and then one line for each job, flushed to disk as it arrives.
//!
//! A line is a JSON object, `{"check":HASH,"record":RECORD}`. One that is cut short or does not
//! match its hash is passed over, so its job is simply judged again.

use std::collections::HashMap;
use std::fs::{File, TryLockError};
use std::io::{BufRead, BufReader, Read, Write};
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};

use fewest_files::{FileError, create_dir, hash_parts};
use fewest_problem::ProblemError;

use crate::job::Record;

const FILE: &str = "journal.jsonl";
const HEADER: &str = "{\"format\":1,\"journal\":\"fewest\"}\n";
/// The bytes of a line before its record.
const PREFIX: usize = r#"{"check":"","record":"#.len() + 32;

pub(crate) struct Journal {
    path: PathBuf,
    file: File,
    length: u64,
    /// Where each submission's lines are. Only this is held in memory.
    places: HashMap<u128, Vec<(u64, u32)>>,
}

fn compact(key: &str) -> u128 {
    u128::from_str_radix(key, 16).unwrap_or(0)
}

fn line_of(json: &[u8]) -> Vec<u8> {
    [format!(r#"{{"check":"{}","record":"#, hash_parts([json])).as_bytes(), json, b"}\n"].concat()
}

fn parse(line: &[u8]) -> Option<Record> {
    let json = line.get(PREFIX..line.len().checked_sub(2)?)?;
    (line_of(json) == line).then(|| serde_json::from_slice(json).ok())?
}

impl Journal {
    /// Opens or makes the journal in `dir`, and holds it against other processes.
    pub fn open(dir: &Path) -> Result<Self, ProblemError> {
        create_dir(dir)?;
        let path = dir.join(FILE);
        let failed = || FileError::of("use", &path);
        let file =
            File::options().read(true).append(true).create(true).open(&path).map_err(failed())?;
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => {
                return Err(ProblemError::Whole(
                    path,
                    "another `fewest contest` is using it".into(),
                ));
            }
            // Some network file systems have no locks.
            Err(TryLockError::Error(_)) | Ok(()) => {}
        }
        let (mut reader, mut line) = (BufReader::new(&file), Vec::new());
        reader.by_ref().take(HEADER.len() as u64).read_to_end(&mut line).map_err(failed())?;
        if !HEADER.as_bytes().starts_with(&line) {
            let cause = "this is not a journal that this fewest can read; upgrade fewest, or choose another --out";
            return Err(ProblemError::Whole(path, cause.into()));
        }
        (&file).write_all(&HEADER.as_bytes()[line.len()..]).map_err(failed())?;
        let (mut length, mut places) = (HEADER.len() as u64, HashMap::<_, Vec<_>>::new());
        loop {
            line.clear();
            reader.read_until(b'\n', &mut line).map_err(failed())?;
            if !line.ends_with(b"\n") {
                break;
            }
            if let Some(record) = parse(&line) {
                places
                    .entry(compact(&record.submission))
                    .or_default()
                    .push((length, line.len() as u32));
            }
            length += line.len() as u64;
        }
        file.set_len(length).map_err(failed())?;
        Ok(Self { path, file, length, places })
    }

    pub fn append(&mut self, record: &Record) -> Result<(), FileError> {
        let line = line_of(&serde_json::to_vec(record).expect("a record is plain data"));
        if let Err(error) = self.file.write_all(&line).and_then(|()| self.file.sync_data()) {
            let _ = self.file.set_len(self.length);
            return Err(FileError::of("write", &self.path)(error));
        }
        self.places
            .entry(compact(&record.submission))
            .or_default()
            .push((self.length, line.len() as u32));
        self.length += line.len() as u64;
        Ok(())
    }

    /// A submission's records, the oldest first.
    pub fn records(&self, submission: &str) -> Result<Vec<Record>, FileError> {
        let mut records = Vec::new();
        for &(offset, length) in self.places.get(&compact(submission)).into_iter().flatten() {
            let mut line = vec![0; length as usize];
            self.file
                .read_exact_at(&mut line, offset)
                .map_err(FileError::of("read", &self.path))?;
            records.extend(parse(&line));
        }
        Ok(records)
    }
}
