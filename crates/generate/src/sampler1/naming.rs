//! The names of generated tests: `01`, `02` and so on, through all groups.

const MIN_DIGITS: usize = 2;

/// How many digits a test's name has, when the groups plan `planned_files` files in all.
/// Saved tests come on top of those, and do not widen the names.
pub fn test_name_width(planned_files: usize) -> usize {
    planned_files.to_string().len().max(MIN_DIGITS)
}

/// The name of the test at `index`, counted from 0, padded with zeros to `width` digits.
pub fn test_name(index: usize, width: usize) -> String {
    format!("{:0width$}", index + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_as_wide_as_the_last_planned_one() {
        assert_eq!([1, 99, 100, 1000].map(test_name_width), [2, 2, 3, 4]);
        assert_eq!(test_name(0, 3), "001");
        assert_eq!(test_name(99, 2), "100");
    }
}
