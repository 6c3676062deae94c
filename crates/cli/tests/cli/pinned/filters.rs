//! Takes the facts of the machine out of what `fewest` prints, so that pins hold everywhere.

use std::sync::LazyLock;

use regex_lite::Regex;

use crate::support::folder::Folder;

/// Patterns that match a fact of the machine, each with the text that stands in for it.
const FACTS: &[(&str, &str)] = &[
    // JSON.
    (r#""(cpu_ms|wall_ms|memory_kib)":( ?)\d+"#, r#""$1":$2[number]"#),
    (r#""compiler":( ?)"[^"]*(Python|gcc|clang)[^"]*""#, r#""compiler":$1"[version]""#),
    (r#""protection":( ?)\[\s*"limits"[^\]]*\]"#, r#""protection":$1[layers]"#),
    (r#""advice": "the slowest accepted [^"]*""#, r#""advice": "[timing]""#),
    // Pages.
    (r"[\w.-]+, sh 1\.0", "[host], sh 1.0"),
    (r"<li>limits(, \w+)*</li>|\blimits(, (user|landlock|seccomp|namespaces))+", "[layers]"),
    (r">\d+ ms</td>(\s*<td[^>]*>)[\d.]+ [KM]iB<", ">[time]</td>$1[memory]<"),
    (r"(?i)the slowest accepted solution takes [^<\n]*<", "[timing]<"),
    (r#", \d+ ms">|: \d+ ms">"#, r#" [time]">"#),
    (r"· \d+ ms · [\d.]+ [KM]iB", "· [time] · [memory]"),
    (r#"<i (class="\w+") style="height:[\d.]+%""#, "<i $1"),
    // Terminal text. A first failure is shown ahead of its result only on a slow machine.
    (r"(?m)^.*first failure.*\n(.*\n)*?.*judging goes on;.*\n\n", ""),
    // The widths of the time and memory columns follow their values.
    (r"\d+ ms, [\d.]+ (B|KiB|MiB)", "[time], [memory]"),
    (r" +\d+ ms +[\d.]+ (B|KiB|MiB)", "  [time]  [memory]"),
    (r" +(\x1b\[2m)?time(\x1b\[0m)? +(\x1b\[2m)?memory", "  ${1}time$2  ${3}memory"),
    (r"Timing: the slowest [^:]*:[\s\S]*?(is\s+one|does\s+not|safely)\.", "Timing: [timing]."),
    // A round is named for its folder.
    (r"\.tmp[A-Za-z0-9]{6}\b", "[folder's name]"),
    // Entries of the cache are named by hashes.
    (r"cache/(\w+)/(v\d+-)?[0-9a-f]{12,32}", "cache/$1/[key]"),
];

/// Lines of standard error that come only on a slow machine, or on one that lacks a protection.
const INCIDENTAL_LINES: &[&str] = &[
    r".* \(\d+%\)",
    r"(building|precompiling|making|writing test|trying:|shrinking:|putting the) .*",
    r"\d+ cases tried",
    r"working|solving: .*",
    r".*this machine refuses .*",
];

static FILTERS: LazyLock<Vec<(Regex, &str)>> = LazyLock::new(|| {
    FACTS.iter().map(|(pattern, stand_in)| (Regex::new(pattern).unwrap(), *stand_in)).collect()
});

/// Replaces times, memory, compiler versions, protections and the folder's own path.
pub fn without_machine_facts(folder: &Folder, text: &str) -> String {
    let folder_path = folder.path("").display().to_string();
    let mut text = text.replace(&folder_path, "[folder]/");
    for (pattern, stand_in) in FILTERS.iter() {
        text = pattern.replace_all(&text, *stand_in).into_owned();
    }
    text
}

/// Drops reports of progress, and warnings about the machine, from standard error.
pub fn without_incidental_lines(stderr: &str) -> String {
    static PATTERN: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(&format!("(?m)^({})\n", INCIDENTAL_LINES.join("|"))).unwrap());
    PATTERN.replace_all(stderr, "").into_owned()
}
