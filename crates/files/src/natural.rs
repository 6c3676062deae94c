//! The order in which people expect numbered files.

use std::cmp::Ordering;

/// Compares names with each run of digits taken as a number, so that 2 comes before 10.
pub fn natural_order(left: &str, right: &str) -> Ordering {
    runs(left).cmp(runs(right)).then_with(|| left.cmp(right))
}

fn runs(name: &str) -> impl Iterator<Item = (bool, usize, &[u8])> {
    name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()).map(|run| {
        if run[0].is_ascii_digit() {
            let number = &run[run.iter().take_while(|&&digit| digit == b'0').count()..];
            (false, number.len(), number)
        } else {
            (true, 0, run)
        }
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn numbers_sort_by_value() {
        let mut names = ["a10", "10", "a2", "2", "01", "99999999999999999999999"];
        names.sort_by(|a, b| super::natural_order(a, b));
        assert_eq!(names, ["01", "2", "10", "99999999999999999999999", "a2", "a10"]);
    }
}
