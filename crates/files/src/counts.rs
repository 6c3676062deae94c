//! Numbers in sentences.

/// A whole number that is not negative, with commas between its thousands: `1,234,567`.
pub fn grouped(number: impl ToString) -> String {
    let digits = number.to_string();
    let thousands = digits.as_bytes().rchunks(3).rev();
    let groups: Vec<_> = thousands.map(String::from_utf8_lossy).collect();
    groups.join(",")
}

/// A count with its noun, which takes an `s` unless the count is one: `1 move`, `2,000 moves`.
pub fn counted(count: impl ToString, noun: &str) -> String {
    let count = grouped(count);
    let plural_ending = if count == "1" { "" } else { "s" };
    format!("{count} {noun}{plural_ending}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thousands_are_grouped() {
        assert_eq!([0, 999, 1000, 1234567].map(grouped), ["0", "999", "1,000", "1,234,567"]);
    }

    #[test]
    fn only_one_is_singular() {
        let phrases = [0, 1, 1001].map(|count| counted(count, "move"));
        assert_eq!(phrases, ["0 moves", "1 move", "1,001 moves"]);
    }
}
