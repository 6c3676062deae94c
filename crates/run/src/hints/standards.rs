//! Finding another standard of C++ in which a rejected source builds.

use fewest_task::Task;

use crate::error::BuildError;
use crate::language::definition::Language;
use crate::runner::Runner;
use crate::source::code::Source;

/// Errors that no standard mends. Most errors are typing slips, and each try takes a second.
const SLIPS: [&str; 6] = [
    "expected ';'",
    "expected ',' or ';'",
    "expected '}'",
    "stray '",
    "missing terminating",
    "undefined reference to `main'",
];
/// Later standards have added many names to the library, and taken away only these few.
const REMOVED_NAMES: [&str; 7] =
    ["'gets'", "random_shuffle", "auto_ptr", "bind1st", "bind2nd", "ptr_fun", "mem_fun"];
/// Errors that come of a variable with a name that the library has since taken.
const CLASHES: [&str; 2] = ["is ambiguous", "redeclared as different kind"];
/// Errors that may come of something which only the newest standard has.
const NOVELTIES: [&str; 5] =
    ["is not a member of", "has no member", "has not been declared", "c++23", "c++2b"];

/// The hint that names a standard in which `source` builds, if one of the likely ones does.
pub(super) fn other_standard(
    runner: &Runner,
    language: &Language,
    source: &Source,
    task: &Task,
    log: &str,
) -> Option<String> {
    let year = language.standard_year().filter(|_| language.source.ends_with(".cpp"))?;
    let error = first_error(log)?;
    let mut passed_over = None;
    for id in candidates(year, &error) {
        if passed_over == Some(id) {
            continue;
        }
        runner.context().cancel().check().ok()?;
        let variant = runner.languages().find(id).ok()?;
        let mut trial = variant.under(task.house_rules).for_one_build();
        trial.flags.push("-Wfatal-errors".to_owned());
        match runner.build_solution_in(&trial, source, task) {
            Ok(_) => {
                return Some(format!(
                    "it builds as {}; if that is allowed, use --lang {id}",
                    variant.name
                ));
            }
            // An error that C++14 shares with a later standard is there in C++17 too.
            Err(BuildError::Rejected(log)) if first_error(&log).as_ref() == Some(&error) => {
                passed_over = (id == "cpp14" && year >= "17" && year != "98").then_some("cpp17");
            }
            Err(_) => {}
        }
    }
    None
}

/// The first line of a log that reports an error, with plain quotation marks.
fn first_error(log: &str) -> Option<String> {
    let is_error = |line: &&str| line.contains("error: ") || line.contains("undefined reference");
    Some(log.lines().find(is_error)?.replace(['‘', '’'], "'"))
}

/// The ids of the variants that may mend `error`, which the standard of `year` gave. C++14 comes
/// first of the older ones, since most contests that lack a newer one have that.
fn candidates(year: &str, error: &str) -> Vec<&'static str> {
    let has_any = |signs: &[&str]| signs.iter().any(|sign| error.contains(sign));
    let year = year.parse::<u32>().ok().filter(|&year| year < 90).unwrap_or(0);
    let may_be_old = !error.contains("was not declared") || has_any(&REMOVED_NAMES);
    // To C++98, `auto x = 1;` and the like are slips.
    if has_any(&SLIPS) && year > 0 {
        return Vec::new();
    }
    let choices = [
        ("cpp14", year > 14 && may_be_old),
        ("cpp17", year > 17 && may_be_old),
        ("cpp11", year > 11 && (has_any(&REMOVED_NAMES) || has_any(&CLASHES))),
        ("cpp98", year > 0 && has_any(&CLASHES)),
        ("cpp14", year < 14),
        ("cpp17", year < 17),
        ("cpp20", year < 20),
        ("cpp23", year < 23 && has_any(&NOVELTIES)),
    ];
    choices.into_iter().filter(|(_, is_likely)| *is_likely).map(|(id, _)| id).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_typing_slip_costs_no_further_build() {
        for error in ["expected ‘;’ before ‘}’ token", "‘anss’ was not declared in this scope"]
        {
            let error = first_error(&format!("a.cpp: In function:\na.cpp:1:2: error: {error}"));
            assert_eq!(candidates("20", &error.unwrap()), [""; 0]);
        }
    }

    #[test]
    fn each_kind_of_error_has_its_likely_standards() {
        let gets = "error: 'gets' was not declared in this scope";
        assert_eq!(candidates("20", gets), ["cpp14", "cpp17", "cpp11"]);
        let clash = "error: reference to 'next' is ambiguous";
        assert_eq!(candidates("14", clash), ["cpp11", "cpp98", "cpp17", "cpp20"]);
        let novelty = "error: 'std::views::zip' has not been declared";
        assert_eq!(candidates("20", novelty), ["cpp14", "cpp17", "cpp23"]);
        assert_eq!(candidates("98", "error: expected ';'"), ["cpp14", "cpp17", "cpp20"]);
    }
}
