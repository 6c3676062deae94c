//! Ending a command that passes `--max-memory`.
//!
//! Searches plan their memory, and refuse beforehand what would not fit. Other work, such as reading a
//! huge input, cannot know beforehand, so a thread watches what the whole process holds.

use std::thread;
use std::time::Duration;

use fewest_app::process::memory_held;

use crate::exit::{self, Exit};
use crate::output::Output;
use crate::{progress, terminal};

const MEBIBYTE: u64 = 1 << 20;
/// The process may pass the limit by one part in this many, since a search may take all of it.
const MARGIN_SHARE: u64 = 6;
/// Reading a problem and writing a report take up to this much, however small the limit is.
const MIN_MARGIN: u64 = 4 * MEBIBYTE;
/// About how many bytes the process can fill in a millisecond, which says when to look again.
const BYTES_PER_MILLISECOND: u64 = 4 * MEBIBYTE;
const MAX_MILLISECONDS_BETWEEN_LOOKS: u64 = 100;

/// Watches the process from now on. Where the system does not tell its memory, only searches are bound.
pub fn start(limit: u64, output: Output) {
    let Some(idle) = memory_held() else { return };
    let ceiling = ceiling(limit, idle);
    thread::spawn(move || {
        while let Some(held) = memory_held() {
            let Some(room) = ceiling.checked_sub(held) else { refuse(limit, output) };
            let wait = (room / BYTES_PER_MILLISECOND).clamp(1, MAX_MILLISECONDS_BETWEEN_LOOKS);
            thread::sleep(Duration::from_millis(wait));
        }
    });
}

/// The most that a process may hold, if it held `idle` bytes before its work began.
fn ceiling(limit: u64, idle: u64) -> u64 {
    limit.saturating_add((limit / MARGIN_SHARE).max(MIN_MARGIN)).saturating_add(idle)
}

fn refuse(limit: u64, output: Output) -> ! {
    let allowed = limit.div_ceil(MEBIBYTE);
    let message = format!(
        "this needs more memory than the {allowed} MiB that may be used; raise --max-memory"
    );
    progress::end();
    terminal::error(&message);
    output.cut_short(&message);
    exit::immediately(Exit::Misuse)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_margin_is_a_share_of_the_limit_but_never_tiny() {
        let in_mebibytes = |limit| ceiling(limit * MEBIBYTE, MEBIBYTE) / MEBIBYTE;
        assert_eq!([0, 12, 600].map(in_mebibytes), [5, 17, 701]);
        assert_eq!(ceiling(u64::MAX, MEBIBYTE), u64::MAX);
    }
}
