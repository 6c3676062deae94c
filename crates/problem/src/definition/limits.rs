//! The `[limits]` table.

use std::ops::RangeInclusive;
use std::time::Duration;

use fewest_files::Fault;
use fewest_task::{Limits, parse_bytes, parse_duration};

use crate::definition::raw::{self, Word};
use crate::definition::spanned::Spanned;

const MAX_TIME: Duration = Duration::from_secs(60 * 60);

/// The sizes that a limit may have, and how a message describes them.
struct SizeRange {
    bytes: RangeInclusive<u64>,
    description: &'static str,
}

const MEMORY: SizeRange =
    SizeRange { bytes: 1 << 20..=1 << 40, description: "from 1MiB to 1024GiB" };
const OUTPUT: SizeRange = SizeRange { bytes: 1..=1 << 30, description: "at most 1GiB" };

/// The limits that are written, and the defaults for the others.
pub(super) fn build(table: &raw::Limits) -> Result<Limits, Fault> {
    let mut limits = Limits::default();
    if let Some(time) = &table.time {
        limits.time = parse_duration(&time.text()).map_err(|error| time.fault(error))?;
        if limits.time > MAX_TIME {
            return Err(time.fault("the time limit can be at most one hour"));
        }
    }
    if let Some(memory) = &table.memory {
        limits.memory = size_within(memory, &MEMORY)?;
    }
    if let Some(output) = &table.output {
        limits.output = size_within(output, &OUTPUT)?;
    }
    Ok(limits)
}

fn size_within(written: &Spanned<Word>, range: &SizeRange) -> Result<u64, Fault> {
    let bytes = parse_bytes(&written.text()).map_err(|error| written.fault(error))?;
    if !range.bytes.contains(&bytes) {
        return Err(written.fault(format!("this limit must be {}", range.description)));
    }
    Ok(bytes)
}
