//! Times and sizes as people write them.

use std::time::Duration;

fn quantity(text: &str, units: &[(&[&str], f64)]) -> Option<f64> {
    let text = text.trim();
    let (number, unit) = text.split_at(text.find(|it: char| !it.is_ascii_digit() && it != '.')?);
    let unit = unit.trim().to_lowercase();
    let (_, scale) = units.iter().find(|(names, _)| names.contains(&unit.as_str()))?;
    Some(number.parse::<f64>().ok()? * scale)
}

/// Reads `3s`, `500ms`, `1.5 s` or `2m`.
pub fn parse_duration(text: &str) -> Result<Duration, String> {
    let units: [(&[&str], f64); 4] =
        [(&["ms"], 1e3), (&["s", "sec"], 1e6), (&["m", "min"], 6e7), (&["h"], 3.6e9)];
    quantity(text, &units)
        .filter(|micros| (1e3..1e13).contains(micros))
        .map(|micros| Duration::from_micros(micros.round() as u64))
        .ok_or_else(|| {
            "expected a time of at least 1ms with its unit, such as \"3s\" or \"500ms\"".into()
        })
}

/// Reads `256MiB`, `256MB`, `256m` or `1GiB`. As on contest sites, every unit is a power of 1024.
pub fn parse_bytes(text: &str) -> Result<u64, String> {
    let units: [(&[&str], f64); 3] = [
        (&["k", "kb", "kib"], 1024.0),
        (&["m", "mb", "mib"], 1048576.0),
        (&["g", "gb", "gib"], 1073741824.0),
    ];
    quantity(text, &units)
        .filter(|bytes| (1.0..1e15).contains(bytes))
        .map(|bytes| bytes as u64)
        .ok_or_else(|| "expected a size with its unit, such as \"256MiB\" or \"1GiB\"".into())
}

/// `3 s` or `500 ms`.
pub fn format_duration(time: Duration) -> String {
    match time.as_millis() {
        millis @ ..1000 => format!("{millis} ms"),
        millis => format!("{} s", millis as f64 / 1000.0),
    }
}

/// `256 MiB` or `1.5 MiB`; below that, KiB.
pub fn format_bytes(bytes: u64) -> String {
    match bytes {
        ..0x10_0000 => format!("{} KiB", bytes.div_ceil(1024)),
        _ => format!("{} MiB", (bytes as f64 / 104857.6).round() / 10.0),
    }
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
            assert!(parse_duration(bad).is_err(), "{bad}");
        }
    }
}
