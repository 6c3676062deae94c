//! How scores are rounded and written.

/// Rounds a score to two decimals, as every result shows it.
pub(super) fn to_hundredths(score: f64) -> f64 {
    // Adding zero turns -0.0, which is the sum of no numbers, into 0.0.
    (score * 100.0).round() / 100.0 + 0.0
}

/// Writes a whole score as `100`, not as `100.0`.
pub(super) fn serialize<S: serde::Serializer>(
    score: &f64,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    if score.fract() == 0.0 {
        serializer.serialize_i64(*score as i64)
    } else {
        serializer.serialize_f64(*score)
    }
}
