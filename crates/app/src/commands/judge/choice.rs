//! The tests that a user picks by name.

use fewest_files::excerpt;
use fewest_task::{Test, TestSet};

use crate::error::AppError;

/// How much of the list of names an error shows.
const LISTED_CHARACTERS: usize = 200;

/// For each test, whether one of `names` stands for it. A whole name of a test or a group counts
/// first. Failing that, `7` and `7.in` also stand for `07`, `large/7` and `sum7`.
pub(super) fn chosen_tests(tests: &TestSet, names: &[String]) -> Result<Vec<bool>, AppError> {
    let mut chosen = vec![false; tests.all().len()];
    for name in names {
        let stem = name.strip_suffix(".in").unwrap_or(name);
        let mut found = positions(tests, |test| test.name == stem || is_within(tests, test, name));
        if found.is_empty() {
            found = positions(tests, |test| is_short_for(stem, &test.name));
        }
        if found.is_empty() {
            let groups = tests.groups().iter().map(|group| group.name.as_str());
            let known: Vec<_> = groups.chain(tests.all().iter().map(|test| &*test.name)).collect();
            let known = excerpt(known.join(", "), LISTED_CHARACTERS);
            return Err(AppError::UnknownTest { name: name.clone(), known });
        }
        for position in found {
            chosen[position] = true;
        }
    }
    Ok(chosen)
}

fn positions(tests: &TestSet, is_meant: impl Fn(&Test) -> bool) -> Vec<usize> {
    (0..tests.all().len()).filter(|&position| is_meant(&tests.all()[position])).collect()
}

/// Whether `test` is in the group with this name, or in a group inside that.
fn is_within(tests: &TestSet, test: &Test, name: &str) -> bool {
    let groups = tests.groups();
    let mut around = std::iter::successors(Some(test.group), |&inner| groups[inner].parent);
    around.any(|position| groups[position].name == name)
}

fn is_short_for(given: &str, name: &str) -> bool {
    let before_digits = name.trim_end_matches(|character: char| character.is_ascii_digit());
    let last_number = name[before_digits.len()..].parse::<u64>().ok();
    name.rsplit('/').next() == Some(given)
        || given.parse().is_ok_and(|number| Some(number) == last_number)
}

#[cfg(test)]
mod tests {
    use fewest_task::{Group, Scoring, TestData};

    use super::*;

    fn chosen(names: &[&str]) -> Result<Vec<bool>, String> {
        let empty = || TestData::from_bytes(b"");
        let test = |name: &str| Test::new(name, name.into(), empty(), empty(), Vec::new());
        let mut tests = TestSet::default();
        tests.add_group(Group::new("1", 50.0, Scoring::Sum), [test("a/07"), test("a/17")]);
        tests.add_group(Group::new("big", 50.0, Scoring::Sum).within(0), [test("sum1")]);
        tests.add_group(Group::new("last", 50.0, Scoring::Sum), [test("x01")]);
        let names: Vec<_> = names.iter().map(|name| name.to_string()).collect();
        chosen_tests(&tests, &names).map_err(|error| error.to_string())
    }

    #[test]
    fn a_whole_name_counts_before_a_number() {
        assert_eq!(chosen(&["1"]).unwrap(), [true, true, true, false]);
        assert_eq!(chosen(&["7", "sum1.in"]).unwrap(), [true, false, true, false]);
        assert_eq!(
            chosen(&["9"]).unwrap_err(),
            "there is no test or group `9`; there are 1, big, last, a/07, a/17, sum1, x01"
        );
    }
}
