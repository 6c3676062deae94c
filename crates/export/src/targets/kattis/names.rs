//! Names for files and folders that the Kattis tools accept, and sort as fewest does.

/// A name with only ASCII letters, digits, `-` and `_`, and neither of those two at an end.
/// It may be empty.
pub(super) fn allowed_name(name: &str) -> String {
    let is_forbidden = |character: char| !character.is_ascii_alphanumeric() && character != '-';
    name.replace(is_forbidden, "_").trim_matches(['_', '-']).to_owned()
}

/// The number of the item at `index` among `count`, from 1. The tools sort names as text, so it is
/// padded with zeros to the width of the last.
pub(super) fn padded_number(index: usize, count: usize) -> String {
    let width = count.to_string().len();
    format!("{:0width$}", index + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_loses_what_the_format_forbids() {
        assert_eq!(allowed_name("-n <= 10-ish!"), "n____10-ish");
        assert_eq!(allowed_name("小"), "");
    }

    #[test]
    fn numbers_sort_as_text() {
        assert_eq!(padded_number(8, 9), "9");
        assert_eq!(padded_number(8, 10), "09");
    }
}
