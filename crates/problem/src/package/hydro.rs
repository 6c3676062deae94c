//! A Hydro problem, or its `testdata` folder alone.

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::{Value, json};

use super::yaml::{items, number, text, words};
use super::{Convention, Package, Read, member, named_test, refuse, unsupported};
use crate::{ProblemError, Scoring, parse_bytes, parse_duration};

/// Hydro reads the first of these that is there.
pub(super) const CONFIGS: [&str; 3] = ["config.yaml", "config.yml", "config.ini"];

pub(super) fn read(package: &mut Package) -> Read {
    let dir =
        Some(package.dir.join("testdata")).filter(|it| it.is_dir()).unwrap_or(package.dir.clone());
    let path = CONFIGS.iter().map(|name| dir.join(name)).find(|it| it.is_file());
    let path = path.unwrap_or(dir.join(CONFIGS[0]));
    package.title = text(&package.settings(&package.dir.join("problem.yaml"))?["title"])
        .unwrap_or(package.title.clone());
    let config =
        if path.ends_with("config.ini") { from_ini(&path)? } else { package.settings(&path)? };
    read_programs(package, &config, &dir, &path)?;
    if let Some(name) = text(&config["filename"]) {
        (package.streams.input, package.streams.output) =
            (Some(format!("{name}.in")), Some(format!("{name}.out")));
    }
    for key in ["time_limit_rate", "memory_limit_rate"].iter().filter(|it| !config[it].is_null()) {
        package.notes.push(format!(
            "`{key}` is not read, so every language has the same limits; `time-factor` in your settings gives one more time"
        ));
    }
    let subtasks = match items(&config["subtasks"]) {
        _ if !items(&config["cases"]).is_empty() => {
            vec![json!({ "type": "sum", "cases": config["cases"] })]
        }
        listed if listed.iter().all(|it| items(&it["cases"]).is_empty()) => {
            by_file_names(&dir, listed)?
        }
        listed => listed.to_vec(),
    };
    let (mut needs, mut limits) = (Vec::new(), Vec::new());
    for (index, (subtask, score)) in subtasks.iter().zip(shares(&subtasks, 100.0)).enumerate() {
        let (name, cases) =
            (text(&subtask["id"]).unwrap_or((index + 1).to_string()), items(&subtask["cases"]));
        if cases.is_empty() {
            return refuse(&path, format!("subtask {name} has no cases"));
        } else if !items(&subtask["if_score"]).is_empty() {
            return unsupported(&path, "`if_score`");
        }
        let mut tests = Vec::new();
        for case in cases {
            let answer = text(&case["output"]).filter(|it| it != "/dev/null");
            let test =
                named_test(&dir, &text(&case["input"]).unwrap_or_default(), answer.as_deref())?;
            // A bare number is milliseconds, or mebibytes.
            let written = |key: &str, default: &str, unit: &str| {
                let value = [case, subtask, &config].iter().find_map(|scope| text(&scope[key]));
                let value = value.unwrap_or(default.to_owned());
                if value.ends_with(|it: char| it.is_ascii_digit()) { value + unit } else { value }
            };
            let time =
                parse_duration(&written("time", "1s", "ms")).or_else(|it| refuse(&path, it))?;
            let memory =
                parse_bytes(&written("memory", "256m", "m")).or_else(|it| refuse(&path, it))?;
            limits.push((test.input.clone(), time, memory));
            tests.push(test);
        }
        needs.extend(words(&subtask["if"]).into_iter().map(|it| (name.clone(), it)));
        match subtask["type"].as_str().unwrap_or("min") {
            "min" => package.add(&name, score, Scoring::All, tests),
            "sum" => {
                package.add_by_points(&name, tests.into_iter().zip(shares(cases, score)).collect())
            }
            other => return unsupported(&path, &format!("subtasks of type `{other}`")),
        }
    }
    package.set_limits(limits);
    package.link_groups(&needs);
    Ok(())
}

fn read_programs(package: &mut Package, config: &Value, dir: &Path, path: &Path) -> Read {
    let kind = config["type"].as_str().unwrap_or("default");
    if !["default", "interactive"].contains(&kind) {
        return unsupported(path, &format!("problems of type `{kind}`"));
    }
    if number(&config["multi_pass"]).is_some_and(|it| it > 1.0) {
        return unsupported(path, "multi-pass problems");
    }
    if !items(&config["user_extra_files"]).is_empty() {
        return unsupported(path, "`user_extra_files`");
    }
    let program = |value: &Value| match text(value).or(text(&value["file"])) {
        Some(name) if name.contains('.') => member(dir, &name),
        Some(name) => unsupported(
            path,
            &format!("Hydro's built-in checker `{name}` (put its source in the package)"),
        ),
        None => refuse(path, "it names no checker or interactor, though it needs one"),
    };
    match config["checker_type"].as_str().unwrap_or("default") {
        _ if kind == "interactive" => package.interactor = Some(program(&config["interactor"])?),
        "default" => {}
        "testlib" => package.checker = Some(program(&config["checker"])?),
        "kattis" => {
            (package.checker, package.convention) =
                (Some(program(&config["checker"])?), Convention::Kattis)
        }
        other => return unsupported(path, &format!("checkers of type `{other}`")),
    }
    Ok(())
}

/// Each entry's score. Those with none, or with 0, share what is left of `total` in whole points,
/// and the last get the points left over.
fn shares(entries: &[Value], total: f64) -> Vec<f64> {
    let given: Vec<_> =
        entries.iter().map(|it| number(&it["score"]).filter(|&it| it > 0.0)).collect();
    let mut left = (total - given.iter().flatten().sum::<f64>()).max(0.0);
    let mut waiting = given.iter().filter(|it| it.is_none()).count() as f64;
    let mut take = || {
        let share = (left / waiting).floor();
        (left, waiting) = (left - share, waiting - 1.0);
        share
    };
    given.iter().map(|it| it.unwrap_or_else(&mut take)).collect()
}

/// After a count, each line is `INPUT|OUTPUT|SECONDS|SCORE`, and perhaps `|KIB`.
fn from_ini(path: &Path) -> Result<Value, ProblemError> {
    let (text, mut subtasks) = (fewest_files::read_text(path)?, Vec::new());
    for (line, number) in text.lines().zip(1..).skip(1).filter(|it| !it.0.trim().is_empty()) {
        let fields: Vec<_> = line.split('|').map(str::trim).collect();
        let [input, output, seconds, score, rest @ ..] = &fields[..] else {
            return refuse(path, format!("line {number}: expected INPUT|OUTPUT|SECONDS|SCORE"));
        };
        let memory = rest.first().and_then(|it| it.parse().ok()).map(|it: u64| it / 1024);
        let within = |folder: &str, name: &str| {
            let inner = format!("{folder}/{name}");
            if path.with_file_name(&inner).is_file() { inner } else { name.to_owned() }
        };
        let case = json!({ "input": within("input", input), "output": within("output", output) });
        subtasks.push(
            json!({ "cases": [case], "time": format!("{seconds}s"), "score": score, "memory": memory }),
        );
    }
    Ok(json!({ "subtasks": subtasks }))
}

/// Where no case is listed, a name such as `a2-1.in` puts a test in subtask 2, which is then all or
/// nothing. Any other test earns its share of subtask 1.
fn by_file_names(dir: &Path, declared: &[Value]) -> Result<Vec<Value>, ProblemError> {
    let files = fewest_files::files_under(dir, 1)?;
    let names: Vec<_> = files.iter().filter_map(|it| it.file_name()?.to_str()).collect();
    let by_lower_case: BTreeMap<_, _> = names.iter().map(|it| (it.to_lowercase(), it)).collect();
    let mut subtasks: BTreeMap<u64, Value> =
        declared.iter().filter_map(|it| Some((it["id"].as_u64()?, it.clone()))).collect();
    for name in &names {
        let lower = name.to_lowercase();
        let stem = [".in.txt", ".in", ".txt"].iter().find_map(|end| lower.strip_suffix(end));
        let Some(stem) = stem else { continue };
        let renamed = stem.replace("input", "output");
        let answers = [".out", ".out.txt", ".ans", ".ans.txt"]
            .iter()
            .flat_map(|end| [format!("{stem}{end}"), format!("{renamed}{end}")]);
        let mut answers = answers.chain((renamed != stem).then(|| format!("{renamed}.txt")));
        let answer = answers.find_map(|it| by_lower_case.get(&it));
        if answer.is_none() && !lower.ends_with(".in") {
            continue;
        }
        let is_digit = |it: char| it.is_ascii_digit();
        let before = Some(stem.trim_end_matches(is_digit)).filter(|it| *it != stem);
        let id = before
            .and_then(|it| it.strip_suffix(['-', '_']))
            .and_then(|it| it[it.trim_end_matches(is_digit).len()..].parse().ok());
        let subtask = subtasks.entry(id.unwrap_or(1)).or_insert_with_key(
            |key| json!({ "id": key, "type": if id.is_some() { "min" } else { "sum" } }),
        );
        let case = json!({ "input": name, "output": answer });
        match subtask["cases"].as_array_mut() {
            Some(cases) => cases.push(case),
            None => subtask["cases"] = json!([case]),
        }
    }
    Ok(subtasks.into_values().collect())
}
