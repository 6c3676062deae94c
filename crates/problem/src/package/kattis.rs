//! The Kattis problem package format: legacy (and DOMjudge's), and 2025-09 with its drafts.

use std::path::{Path, PathBuf};

use fewest_files::{files_under, read_text};
use serde_json::Value;

use super::yaml::{number, seconds, text, words};
use super::{Convention, Package, Read, entries, refuse, unsupported};
use crate::{ProblemError, SAMPLE_GROUP, Scoring, Solution, Verdict, test_files};

pub(super) fn read(package: &mut Package) -> Read {
    let (dir, path) = (package.dir.clone(), package.dir.join("problem.yaml"));
    let settings = package.settings(&path)?;
    let version = text(&settings["problem_format_version"]).unwrap_or_else(|| "legacy".into());
    let is_legacy = version.starts_with("legacy");
    if !is_legacy && !["2023-07-draft", "2023-07", "2025-09"].contains(&version.as_str()) {
        return unsupported(&path, &format!("version {version} of the package format"));
    }
    let kinds = [words(&settings["type"]), words(&settings["validation"])].concat();
    let is = |kind: &str| kinds.iter().any(|it| it == kind);
    if let Some(kind) = ["multi-pass", "submit-answer"].into_iter().find(|kind| is(kind)) {
        return unsupported(&path, &format!("{kind} problems"));
    }
    if !files_under(&dir.join("include"), 3)?.is_empty() {
        return unsupported(&dir.join("include"), "files that are included with every submission");
    }
    let name = &settings["name"];
    package.title = text(name)
        .or(text(&name["en"]))
        .or_else(|| text(name.as_object()?.values().next()?))
        .unwrap_or(package.title.clone());
    read_limits(package, &settings["limits"], is_legacy)?;

    (package.convention, package.ignores_case) = (Convention::Kattis, true);
    let validator = if is_legacy && !is("custom") { None } else { find_validator(&dir)? };
    if validator.is_none() && (is("custom") || is("interactive")) {
        return refuse(&path, "it asks for an output validator, but the package has none");
    }
    if let Some(validator) = validator.as_ref().filter(|_| settings["constants"].is_object()) {
        let constants = settings["constants"].as_object().into_iter().flat_map(|it| it.keys());
        let texts: String = files_under(validator, 4)
            .unwrap_or_default()
            .iter()
            .filter_map(|it| read_text(it).ok())
            .collect();
        if constants.into_iter().any(|name| texts.contains(&format!("{{{{{name}"))) {
            return unsupported(validator, "constants in an output validator");
        }
    }
    *(if is("interactive") { &mut package.interactor } else { &mut package.checker }) = validator;
    read_tests(package, words(&settings["validator_flags"]), is("scoring"), is_legacy)?;
    if is("scoring")
        && (package.checker.is_some()
            || package.interactor.is_some()
            || dir.join("graders").exists())
    {
        package.notes.push("partial scores from its validator or grader are not read: a test earns all of its share or nothing".into());
    }
    if dir.join("generators/generators.yaml").exists()
        && test_files(&dir.join("data/secret"))?.is_empty()
    {
        if package.groups.iter().all(|group| group.tests.is_empty()) {
            return refuse(&path, "its tests have not been generated; run `bt generate` first");
        }
        package.notes.push(
            "it has only samples, since its tests have not been generated; run `bt generate`"
                .into(),
        );
    }
    read_submissions(package, is_legacy)
}

fn read_limits(package: &mut Package, limits: &Value, is_legacy: bool) -> Read {
    let written = |name: &str| read_text(&package.dir.join(name)).unwrap_or_default();
    let ini = written("domjudge-problem.ini");
    let from_ini = ini.lines().find_map(|line| {
        line.strip_prefix("timelimit")?.trim_matches([' ', '=', '\'', '"']).parse().ok()
    });
    match number(&limits["time_limit"]).or(from_ini).or(written(".timelimit").trim().parse().ok()) {
        Some(time) => package.limits.time = seconds(time),
        None => {
            let multiplier = number(&limits["time_multiplier"])
                .or(number(&limits["time_multipliers"]["ac_to_time_limit"]));
            package.time_multiplier =
                Some(multiplier.filter(|it| (1.0..=100.0).contains(it)).unwrap_or(if is_legacy {
                    5.0
                } else {
                    2.0
                }));
        }
    }
    let bytes =
        |key: &str, default: f64| (number(&limits[key]).unwrap_or(default) * 1048576.0) as u64;
    (package.limits.memory, package.limits.output) =
        (bytes("memory", 2048.0), bytes("output", 8.0));
    Ok(())
}

fn find_validator(dir: &Path) -> Result<Option<PathBuf>, ProblemError> {
    let (own, older) = (dir.join("output_validator"), dir.join("output_validators"));
    Ok(match (&entries(&own)[..], &entries(&older)[..]) {
        ([only], _) if only.is_dir() => Some(only.clone()),
        ([_, ..], _) => Some(own),
        (_, [only]) => Some(only.clone()),
        (_, []) => None,
        _ => return unsupported(&older, "more than one output validator"),
    })
}

fn read_tests(package: &mut Package, flags: Vec<String>, is_scored: bool, is_legacy: bool) -> Read {
    let data = package.dir.join("data");
    let mut folders = vec![(SAMPLE_GROUP.to_owned(), data.join("sample"))];
    let (inner, own): (Vec<_>, Vec<_>) =
        entries(&data.join("secret")).into_iter().partition(|it| it.is_dir());
    if own.iter().any(|it| it.extension().is_some_and(|it| it == "in")) || inner.is_empty() {
        folders.push(("secret".into(), data.join("secret")));
    } else {
        folders.extend(
            inner
                .into_iter()
                .map(|it| (it.file_name().unwrap_or_default().to_string_lossy().into_owned(), it)),
        );
    }
    let mut known = std::collections::HashMap::new();
    // The nearest setting wins, from the test's own file up to `data`.
    let mut inherited = |from: &Path, keys: &[&str]| {
        let in_folders = from
            .ancestors()
            .take_while(|it| it.starts_with(&data))
            .flat_map(|it| ["test_group.yaml", "testdata.yaml"].map(|name| it.join(name)));
        for file in
            std::iter::once(from.with_extension("yaml")).chain(in_folders).filter(|it| it.is_file())
        {
            if !known.contains_key(&file) {
                known.insert(file.clone(), super::yaml::read(&file)?.0);
            }
            if let Some(value) = keys.iter().map(|key| &known[&file][key]).find(|it| !it.is_null())
            {
                return Ok(value.clone());
            }
        }
        Ok::<_, ProblemError>(Value::Null)
    };
    let secret_tests = test_files(&data.join("secret"))?.len().max(1) as f64;
    let mut needs = Vec::new();
    for (name, folder) in folders {
        for scope in [&folder, &data.join("secret")].into_iter().filter(|_| name != SAMPLE_GROUP) {
            let needed =
                words(&super::yaml::read(&scope.join("test_group.yaml"))?.0["require_pass"]);
            let plain = needed.iter().map(|it| it.strip_prefix("secret/").unwrap_or(it));
            needs.extend(plain.map(|it| (name.clone(), it.to_owned())));
        }
        let mut tests = test_files(&folder)?;
        let prefix = folder.strip_prefix(&data).unwrap_or(&folder).to_string_lossy();
        tests.iter_mut().for_each(|test| test.name = format!("{prefix}/{}", test.name));
        let count = tests.len() as f64;
        let (score, scoring) = match () {
            _ if name == SAMPLE_GROUP => (0.0, Scoring::Sum),
            _ if !is_scored => (100.0 * count / secret_tests, Scoring::Sum),
            _ if is_legacy || inherited(&folder, &["max_score"])?.is_null() && name != "secret" => {
                let each = number(&inherited(&folder, &["accept_score"])?).unwrap_or(1.0);
                let is_whole =
                    words(&inherited(&folder, &["grader_flags"])?).iter().any(|it| it == "min");
                if is_whole { (each, Scoring::All) } else { (each * count, Scoring::Sum) }
            }
            _ => {
                let own = super::yaml::read(&folder.join("test_group.yaml"))?.0;
                let is_sum =
                    own["score_aggregation"].as_str().map_or(name == "secret", |it| it == "sum");
                (
                    number(&own["max_score"]).unwrap_or(100.0),
                    if is_sum { Scoring::Sum } else { Scoring::All },
                )
            }
        };
        package.add(&name, score, scoring, tests);
        for (test, arguments) in
            package.groups.last_mut().into_iter().flat_map(|group| &mut group.tests)
        {
            *arguments = [
                flags.clone(),
                words(&inherited(
                    &test.input,
                    &["output_validator_args", "output_validator_flags"],
                )?),
            ]
            .concat();
            if !inherited(&test.input, &["args"])?.is_null()
                || test.input.with_extension("files").exists()
            {
                return unsupported(&test.input, "arguments or extra files for a submission");
            }
        }
    }
    package.link_groups(&needs);
    Ok(())
}

/// Whether a pattern of `submissions.yaml`, with `*` and `{a,b}`, matches all of `name`.
fn matches(pattern: &str, name: &str) -> bool {
    if let Some((before, rest)) = pattern.split_once('{')
        && let Some((choices, after)) = rest.split_once('}')
    {
        return choices.split(',').any(|choice| matches(&format!("{before}{choice}{after}"), name));
    }
    let Some((before, after)) = pattern.split_once('*') else { return pattern == name };
    let Some(rest) = name.strip_prefix(before) else { return false };
    (0..=rest.find('/').unwrap_or(rest.len()))
        .filter_map(|at| rest.get(at..))
        .any(|rest| matches(after, rest))
}

/// The format calls every kind of crash RTE.
fn verdicts(names: &[impl AsRef<str>]) -> Vec<Verdict> {
    let meanings = |name: &str| match name {
        "AC" => vec![Verdict::Accepted],
        "WA" => vec![Verdict::WrongAnswer, Verdict::OutputLimit],
        "TLE" => vec![Verdict::TimeLimit],
        "RTE" => vec![Verdict::RunTimeError, Verdict::MemoryLimit, Verdict::OutputLimit],
        _ => Vec::new(),
    };
    names.iter().flat_map(|name| meanings(name.as_ref())).collect()
}

fn read_submissions(package: &mut Package, is_legacy: bool) -> Read {
    const ANY: &[&str] = &["AC", "WA", "TLE", "RTE"];
    let dir = package.dir.join("submissions");
    let rules = super::yaml::read(&dir.join("submissions.yaml"))?.0;
    let mut rules: Vec<_> = rules
        .as_object()
        .into_iter()
        .flatten()
        .filter(|(pattern, _)| pattern.matches(['*', '{']).count() < 8)
        .collect();
    rules.sort_by_key(|(pattern, _)| pattern.contains('/'));
    for folder in entries(&dir).into_iter().filter(|it| it.is_dir()) {
        let kind = folder.file_name().unwrap_or_default().to_string_lossy();
        let defaults: Option<(&[&str], &[&str])> = match &*kind {
            "accepted" => Some((&["AC"], &["AC"])),
            "wrong_answer" => Some((&["AC", "WA"], &["WA"])),
            "time_limit_exceeded" => {
                Some((if is_legacy { &["AC", "WA", "TLE"] } else { &["AC", "TLE"] }, &["TLE"]))
            }
            "run_time_error" => Some((if is_legacy { ANY } else { &["AC", "RTE"] }, &["RTE"])),
            "rejected" | "partially_accepted" => Some((ANY, &ANY[1..])),
            "brute_force" => Some((&["AC", "TLE", "RTE"], &ANY[2..])),
            _ => None,
        };
        for path in entries(&folder) {
            let name = format!("{kind}/{}", path.file_name().unwrap_or_default().to_string_lossy());
            let (mut has_entry_point, mut language) = (false, None);
            let mut sets =
                defaults.map(|(permitted, required)| (verdicts(permitted), verdicts(required)));
            for (pattern, rule) in rules
                .iter()
                .filter(|(pattern, _)| matches(pattern, &kind) || matches(pattern, &name))
            {
                has_entry_point |= !rule["entrypoint"].is_null();
                language = text(&rule["language"]).or(language);
                let (permitted, required) = sets.get_or_insert_with(|| (verdicts(ANY), Vec::new()));
                if rule["permitted"].is_array() {
                    let own = verdicts(&words(&rule["permitted"]));
                    // A rule for the folder replaces its default; any other narrows it.
                    *permitted = own
                        .iter()
                        .copied()
                        .filter(|it| **pattern == kind || permitted.contains(it))
                        .collect();
                }
                if rule["required"].is_array() {
                    *required = verdicts(&words(&rule["required"]));
                }
            }
            match sets {
                _ if has_entry_point => package.notes.push(format!(
                    "submissions/{name} is not judged, since `entrypoint` is not supported"
                )),
                Some((permitted, required)) => {
                    package.solutions.push(Solution { name, path, language, permitted, required })
                }
                None => package.notes.push(format!(
                    "submissions/{name} is not judged, since nothing says what to expect of it"
                )),
            }
        }
    }
    Ok(())
}
