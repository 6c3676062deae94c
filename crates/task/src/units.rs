//! Times and sizes as people write them.

use std::time::Duration;

const KIB: u64 = 1 << 10;
const MIB: u64 = 1 << 20;
const GIB: u64 = 1 << 30;

/// A unit's spellings in lower case, and its size in the smallest unit.
struct Unit {
    names: &'static [&'static str],
    size: f64,
}

/// Sizes are in microseconds.
const TIME_UNITS: [Unit; 4] = [
    Unit { names: &["ms"], size: 1e3 },
    Unit { names: &["s", "sec"], size: 1e6 },
    Unit { names: &["m", "min"], size: 6e7 },
    Unit { names: &["h"], size: 3.6e9 },
];

const SIZE_UNITS: [Unit; 3] = [
    Unit { names: &["k", "kb", "kib"], size: KIB as f64 },
    Unit { names: &["m", "mb", "mib"], size: MIB as f64 },
    Unit { names: &["g", "gb", "gib"], size: GIB as f64 },
];

/// Text that is not a time or a size. The message shows how to write one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum UnitError {
    /// A time was expected.
    #[error("expected a time of at least 1ms with its unit, such as \"3s\" or \"500ms\"")]
    Time,
    /// A size was expected.
    #[error("expected a size with its unit, such as \"256MiB\" or \"1GiB\"")]
    Size,
}

/// Reads a number followed by one of `units`, and gives it in the smallest unit.
fn quantity(text: &str, units: &[Unit]) -> Option<f64> {
    let text = text.trim();
    let number_length = text.find(|symbol: char| !symbol.is_ascii_digit() && symbol != '.')?;
    let (number, unit_name) = text.split_at(number_length);
    let unit_name = unit_name.trim().to_lowercase();
    let unit = units.iter().find(|unit| unit.names.contains(&unit_name.as_str()))?;
    Some(number.parse::<f64>().ok()? * unit.size)
}

/// Reads `3s`, `500ms`, `1.5 s` or `2m`.
pub fn parse_duration(text: &str) -> Result<Duration, UnitError> {
    match quantity(text, &TIME_UNITS) {
        Some(micros @ 1e3..1e13) => Ok(Duration::from_micros(micros.round() as u64)),
        _ => Err(UnitError::Time),
    }
}

/// Reads `256MiB`, `256MB`, `256m` or `1GiB`. As on contest sites, every unit is a power of 1024.
pub fn parse_bytes(text: &str) -> Result<u64, UnitError> {
    match quantity(text, &SIZE_UNITS) {
        Some(bytes @ 1.0..1e15) => Ok(bytes as u64),
        _ => Err(UnitError::Size),
    }
}

/// Writes a time as `3 s` or `500 ms`.
pub fn format_duration(time: Duration) -> String {
    let millis = time.as_millis();
    if millis < 1000 { format!("{millis} ms") } else { format!("{} s", millis as f64 / 1000.0) }
}

/// Writes a size as `256 MiB` or `1.5 MiB`, or in whole KiB below 1 MiB.
pub fn format_bytes(bytes: u64) -> String {
    if bytes < MIB {
        return format!("{} KiB", bytes.div_ceil(KIB));
    }
    let tenths = (bytes as f64 / (MIB as f64 / 10.0)).round();
    format!("{} MiB", tenths / 10.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn units_are_read_as_contests_mean_them() {
        assert_eq!(parse_duration("1.5 s"), Ok(Duration::from_millis(1500)));
        assert_eq!(parse_bytes("32MB"), Ok(32 << 20));
        assert_eq!(parse_bytes("1gib"), Ok(1 << 30));
        for bad in ["3", "s", "-1s", "0s", "1e9s", "NaNs", "三秒"] {
            assert_eq!(parse_duration(bad), Err(UnitError::Time), "{bad}");
        }
    }

    #[test]
    fn times_and_sizes_are_written_briefly() {
        assert_eq!(format_duration(Duration::from_millis(999)), "999 ms");
        assert_eq!(format_duration(Duration::from_millis(1500)), "1.5 s");
        assert_eq!(format_bytes(1025), "2 KiB");
        assert_eq!(format_bytes(3 * MIB / 2), "1.5 MiB");
    }
}
