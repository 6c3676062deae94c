//! A Hydro problem, or its `testdata` folder alone.

use serde_json::Value;

use super::yaml::{items, number, text, words};
use super::{Convention, Package, Read, member, named_test, refuse, unsupported};
use crate::{Scoring, parse_bytes, parse_duration};

pub(super) fn read(package: &mut Package) -> Read {
    let dir =
        Some(package.dir.join("testdata")).filter(|it| it.is_dir()).unwrap_or(package.dir.clone());
    let path = dir.join("config.yaml");
    package.title = text(&package.settings(&package.dir.join("problem.yaml"))?["title"])
        .unwrap_or(package.title.clone());
    let config = package.settings(&path)?;
    let kind = config["type"].as_str().unwrap_or("default");
    if !["default", "interactive"].contains(&kind) {
        return unsupported(&path, &format!("problems of type `{kind}`"));
    }
    if number(&config["multi_pass"]).is_some_and(|it| it > 1.0) {
        return unsupported(&path, "multi-pass problems");
    }
    if !items(&config["user_extra_files"]).is_empty() {
        return unsupported(&path, "`user_extra_files`");
    }
    let program = |value: &Value| match text(value).or(text(&value["file"])) {
        Some(name) if name.contains('.') => member(&dir, &name),
        Some(name) => unsupported(
            &path,
            &format!("Hydro's built-in checker `{name}` (put its source in the package)"),
        ),
        None => refuse(&path, "it names no checker or interactor, though it needs one"),
    };
    match config["checker_type"].as_str().unwrap_or("default") {
        _ if kind == "interactive" => package.interactor = Some(program(&config["interactor"])?),
        "default" => {}
        "testlib" => package.checker = Some(program(&config["checker"])?),
        "kattis" => {
            (package.checker, package.convention) =
                (Some(program(&config["checker"])?), Convention::Kattis)
        }
        other => return unsupported(&path, &format!("checkers of type `{other}`")),
    }
    if let Some(name) = text(&config["filename"]) {
        (package.streams.input, package.streams.output) =
            (Some(format!("{name}.in")), Some(format!("{name}.out")));
    }
    let whole = [serde_json::json!({ "type": "sum", "cases": config["cases"] })];
    let subtasks =
        if items(&config["cases"]).is_empty() { items(&config["subtasks"]) } else { &whole };
    read_limits(package, &config, subtasks)?;
    if subtasks.iter().any(|it| items(&it["cases"]).is_empty()) {
        return unsupported(
            &path,
            "subtasks whose cases are found by their file names (list the cases)",
        );
    } else if subtasks.is_empty() {
        return package.add_folder(&dir);
    }
    // A score of 0 means none, and those without share what is left.
    let shares = |entries: &[Value], total: f64| -> Vec<f64> {
        let given: Vec<_> =
            entries.iter().map(|it| number(&it["score"]).filter(|&it| it > 0.0)).collect();
        let rest = (total - given.iter().flatten().sum::<f64>()).max(0.0)
            / given.iter().filter(|it| it.is_none()).count().max(1) as f64;
        given.iter().map(|it| it.unwrap_or(rest)).collect()
    };
    let mut needs = Vec::new();
    for (index, (subtask, score)) in subtasks.iter().zip(shares(subtasks, 100.0)).enumerate() {
        let (name, cases) =
            (text(&subtask["id"]).unwrap_or((index + 1).to_string()), items(&subtask["cases"]));
        let test = |case: &Value| {
            named_test(
                &dir,
                &text(&case["input"]).unwrap_or_default(),
                text(&case["output"]).filter(|it| it != "/dev/null").as_deref(),
            )
        };
        let tests: Vec<_> = cases.iter().map(test).collect::<Result<_, _>>()?;
        if !items(&subtask["if_score"]).is_empty() {
            return unsupported(&path, "`if_score`");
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
    package.link_groups(&needs);
    Ok(())
}

fn read_limits(package: &mut Package, config: &Value, subtasks: &[Value]) -> Read {
    let path = package.dir.join("config.yaml");
    let of_cases = subtasks.iter().flat_map(|subtask| {
        items(&subtask["cases"]).iter().map(move |case| vec![case, subtask, config])
    });
    let mut found = Vec::new();
    for scopes in of_cases.chain(subtasks.is_empty().then(|| vec![config])) {
        // A bare number is milliseconds, or mebibytes.
        let written = |key: &str, default: &str, unit: &str| {
            let value =
                scopes.iter().find_map(|scope| text(&scope[key])).unwrap_or(default.to_owned());
            if value.ends_with(|it: char| it.is_ascii_digit()) { value + unit } else { value }
        };
        let limits = parse_duration(&written("time", "1s", "ms"))
            .and_then(|time| Ok((time, parse_bytes(&written("memory", "256m", "m"))?)));
        found.push(limits.or_else(|why| refuse(&path, why))?);
    }
    found.dedup();
    match found[..] {
        [limits] => (package.limits.time, package.limits.memory) = limits,
        [] => {}
        _ => return unsupported(&path, "limits that differ between tests"),
    }
    Ok(())
}
