//! The formats of the files in `/proc`. A process may end at any moment, and its files with it, so
//! whatever cannot be read counts as absent.

use std::fs;
use std::ops::RangeInclusive;

// Fields of /proc/PID/stat, numbered as in proc_pid_stat(5).
const FIRST_FIELD_AFTER_NAME: usize = 3;
const PARENT_FIELD: usize = 4;
/// User and system time, of the process itself and of the children that it has waited for.
const TIME_FIELDS: RangeInclusive<usize> = 14..=17;
const THREADS_FIELD: usize = 20;
const RESIDENT_PAGES_FIELD: usize = 24;

/// What the `stat` file of a process or a thread says.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Stat {
    pub parent: i32,
    /// CPU time in clock ticks, with that of the children that it has waited for.
    pub cpu_ticks: u64,
    pub threads: u64,
    pub resident_pages: u64,
}

impl Stat {
    pub fn of_process(pid: i32) -> Option<Self> {
        Self::read(&format!("/proc/{pid}/stat"))
    }

    /// Reads the `stat` file at `path`.
    pub fn read(path: &str) -> Option<Self> {
        Self::parse(&fs::read(path).ok()?)
    }

    /// Parses the contents of a `stat` file. A field that is missing counts as zero.
    fn parse(contents: &[u8]) -> Option<Self> {
        // The name in brackets may hold any bytes, so fields are counted from the last bracket.
        let name_end = contents.iter().rposition(|&byte| byte == b')')?;
        let after_name = str::from_utf8(&contents[name_end + 1..]).ok()?;
        let fields: Vec<&str> = after_name.split_whitespace().collect();
        let field = |number: usize| -> u64 {
            let text = fields.get(number - FIRST_FIELD_AFTER_NAME);
            text.and_then(|text| text.parse().ok()).unwrap_or(0)
        };
        Some(Self {
            parent: field(PARENT_FIELD) as i32,
            cpu_ticks: TIME_FIELDS.map(field).sum(),
            threads: field(THREADS_FIELD),
            resident_pages: field(RESIDENT_PAGES_FIELD),
        })
    }
}

/// The entries of `dir` whose names are numbers: processes, threads or descriptors.
pub(super) fn numbered_entries(dir: &str) -> impl Iterator<Item = i32> + use<> {
    let entries = fs::read_dir(dir).into_iter().flatten();
    entries.filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok())
}

/// The folder of each thread of a process.
pub(super) fn thread_dirs(pid: i32) -> impl Iterator<Item = String> {
    let threads = numbered_entries(&format!("/proc/{pid}/task"));
    threads.map(move |thread| format!("/proc/{pid}/task/{thread}"))
}

/// The size in bytes on the line that begins with `key`, in a file of lines like `Pss:   12 kB`.
pub(super) fn read_size(path: &str, key: &str) -> Option<u64> {
    parse_size(&fs::read_to_string(path).ok()?, key)
}

/// Does the work of [`read_size`] on the text of the file.
fn parse_size(text: &str, key: &str) -> Option<u64> {
    let after_key = text.lines().find_map(|line| line.strip_prefix(key))?;
    let kibibytes: u64 = after_key.split_whitespace().next()?.parse().ok()?;
    Some(kibibytes << 10)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_cannot_pass_for_other_fields() {
        let line = b"77 (a) R 1 \xff) S 42 77 77 0 -1 4194304 9 0 0 0 1 20 300 4000 20 0 3 0 5 8192 61 0\n";
        let expected = Stat { parent: 42, cpu_ticks: 4321, threads: 3, resident_pages: 61 };
        assert_eq!(Stat::parse(line), Some(expected));
        assert_eq!(Stat::parse(b""), None);
    }

    #[test]
    fn a_size_is_found_by_the_start_of_its_line() {
        let text = "Rss:  900 kB\nSwapPss:  7 kB\nPss:     12 kB\n";
        assert_eq!(parse_size(text, "Pss:"), Some(12_288));
        assert_eq!(parse_size(text, "Swap:"), None);
    }
}
