//! Reading `/proc`.

use std::collections::HashMap;
use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::time::Duration;

use rustix::process::Pid;

use crate::supervisor::Sample;

/// What [`tasks_of_this_user`] says for root, whom `RLIMIT_NPROC` does not bind.
pub(crate) const ROOT_TASKS: u64 = u64::MAX / 2;
/// The user's other programs may start this many more tasks while a sandbox lives.
const TASK_SLACK: u64 = 1024;

// Fields of /proc/PID/stat, numbered as in proc_pid_stat(5).
const PARENT: usize = 4;
const TIMES: std::ops::RangeInclusive<usize> = 14..=17;
const THREADS: usize = 20;
const RESIDENT_PAGES: usize = 24;

fn numbered(dir: &str) -> impl Iterator<Item = i32> + use<> {
    fs::read_dir(dir)
        .into_iter()
        .flatten()
        .flatten()
        .filter_map(|it| it.file_name().to_str()?.parse().ok())
}

struct Stat(Vec<u64>);

impl Stat {
    fn at(path: &str) -> Option<Self> {
        // The name, field 2, may hold any bytes, so count from its closing bracket.
        let text = fs::read(path).ok()?;
        let after_name = &text[text.iter().rposition(|&byte| byte == b')')? + 1..];
        Some(Self(
            str::from_utf8(after_name)
                .ok()?
                .split_whitespace()
                .map(|it| it.parse().unwrap_or(0))
                .collect(),
        ))
    }

    fn of(pid: i32) -> Option<Self> {
        Self::at(&format!("/proc/{pid}/stat"))
    }

    fn field(&self, number: usize) -> u64 {
        self.0.get(number - 3).copied().unwrap_or(0)
    }
}

fn threads(pid: i32) -> impl Iterator<Item = String> {
    numbered(&format!("/proc/{pid}/task")).map(move |thread| format!("/proc/{pid}/task/{thread}"))
}

/// Parents come before their children.
fn family() -> Vec<i32> {
    // The `children` files are an option of the kernel's; without them every process is read.
    let by_parent = (!Path::new("/proc/thread-self/children").exists()).then(|| {
        let mut children = HashMap::<u64, Vec<i32>>::new();
        for (pid, stat) in numbered("/proc").filter_map(|pid| Some((pid, Stat::of(pid)?))) {
            children.entry(stat.field(PARENT)).or_default().push(pid);
        }
        children
    });
    let (mut found, mut next) = (vec![std::process::id() as i32], 0);
    while let Some(&parent) = found.get(next) {
        let children: Vec<i32> = match &by_parent {
            Some(children) => children.get(&(parent as u64)).cloned().unwrap_or_default(),
            None => (threads(parent).filter_map(|dir| fs::read_to_string(dir + "/children").ok()))
                .flat_map(|list| {
                    list.split_whitespace().filter_map(|it| it.parse().ok()).collect::<Vec<_>>()
                })
                .collect(),
        };
        for child in children {
            if !found.contains(&child) {
                found.push(child);
            }
        }
        next += 1;
    }
    found.split_off(1)
}

pub(crate) fn descendants() -> Vec<Pid> {
    family().into_iter().filter_map(Pid::from_raw).collect()
}

fn kibibytes(path: &str, key: &str) -> Option<u64> {
    let text = fs::read_to_string(path).ok()?;
    Some(
        text.lines()
            .find_map(|line| line.strip_prefix(key))?
            .split_whitespace()
            .next()?
            .parse::<u64>()
            .ok()?
            << 10,
    )
}

pub(crate) fn sample() -> Sample {
    let (family, mut sample) = (family(), Sample::default());
    for (pid, stat) in family.iter().filter_map(|&pid| Some((pid, Stat::of(pid)?))) {
        let ticks: u64 = TIMES.map(|number| stat.field(number)).sum();
        sample.cpu += Duration::from_millis(ticks * 1000 / rustix::param::clock_ticks_per_second());
        sample.tasks += stat.field(THREADS);
        // Once the first thread has exited, only the others show the process's memory.
        let pages = match stat.field(RESIDENT_PAGES) {
            0 => threads(pid)
                .filter_map(|dir| Stat::at(&(dir + "/stat")))
                .map(|it| it.field(RESIDENT_PAGES))
                .max()
                .unwrap_or(0),
            pages => pages,
        };
        // Forked processes share pages, which must count once.
        let share =
            (family.len() > 1).then(|| kibibytes(&format!("/proc/{pid}/smaps_rollup"), "Pss:"));
        sample.memory += share.flatten().unwrap_or(pages * rustix::param::page_size() as u64);
    }
    sample
}

/// The longest that any thread has been ready to run without getting a processor.
pub(crate) fn longest_starvation() -> Duration {
    let waited =
        |dir: String| fs::read_to_string(dir + "/schedstat").ok()?.split(' ').nth(1)?.parse().ok();
    Duration::from_nanos(
        family().into_iter().flat_map(threads).filter_map(waited).max().unwrap_or(0),
    )
}

pub(crate) fn tasks_of_this_user() -> u64 {
    let user = rustix::process::getuid();
    if user.is_root() {
        return ROOT_TASKS;
    }
    // A task folder has a link for each thread, and two more.
    let tasks = numbered("/proc").filter_map(|pid| fs::metadata(format!("/proc/{pid}/task")).ok());
    tasks.filter(|it| it.uid() == user.as_raw()).map(|it| it.nlink().saturating_sub(2)).sum::<u64>()
        + TASK_SLACK
}

/// The bytes of memory that are free, within the limit of a container if there is one.
pub fn available_memory() -> Option<u64> {
    let free = kibibytes("/proc/meminfo", "MemAvailable:")?;
    let limits = ["/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"];
    Some(
        limits
            .iter()
            .filter_map(|path| fs::read_to_string(path).ok()?.trim().parse().ok())
            .fold(free, u64::min),
    )
}
