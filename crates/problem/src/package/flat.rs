//! Folders of tests: plain ones, Luogu's and DMOJ's.

use std::path::Path;

use serde_json::Value;

use super::yaml::{items, number, seconds, text, words};
use super::{Package, Read, entries, member, named_test, refuse, unsupported};
use crate::{ProblemError, Scoring, TestFiles, test_files};

/// Finds a testlib checker or interactor by its name. Another system's is not passed over, since
/// comparing words in its place would misjudge.
fn read_programs(package: &mut Package) -> Read {
    for path in entries(&package.dir) {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        match name.split_once('.').filter(|it| ["c", "cc", "cpp", "py"].contains(&it.1)) {
            Some(("checker", _)) => package.checker = Some(path),
            Some(("interactor", _)) => package.interactor = Some(path),
            Some(("interactive_lib", _)) => {
                return unsupported(&path, "Luogu's interactive libraries");
            }
            Some(("spj" | "chk" | "check", end)) => {
                let cause = format!(
                    "fewest cannot tell how this checker is called; if it follows testlib, name it checker.{end}"
                );
                return refuse(&path, cause);
            }
            _ => {}
        }
    }
    Ok(())
}

/// Luogu's `config.yml` is keyed by file names, and Hydro's is not.
pub(super) fn is_luogu(dir: &Path) -> Result<bool, ProblemError> {
    let config = super::yaml::read(&dir.join("config.yml"))?.0;
    Ok(config.as_object().is_some_and(|it| it.keys().any(|key| key.contains('.'))))
}

pub(super) fn read_plain(package: &mut Package) -> Read {
    package.notes.push("a plain folder sets no limits, so they are 1 s and 256 MiB unless --time-limit or --memory-limit is given".into());
    read_programs(package)?;
    package.add_folder(&package.dir.clone())
}

pub(super) fn read_luogu(package: &mut Package) -> Read {
    let path = package.dir.join("config.yml");
    let (config, tests) = (package.settings(&path)?, test_files(&package.dir)?);
    read_programs(package)?;
    let setting = |test: &TestFiles, key: &str| {
        ["in", "out", "ans"]
            .iter()
            .find_map(|end| number(&config[format!("{}.{end}", test.name)][key]))
    };
    let limits = |test: &TestFiles| {
        let time = seconds(setting(test, "timeLimit").unwrap_or(1000.0) / 1000.0);
        (
            test.input.clone(),
            time,
            (setting(test, "memoryLimit").unwrap_or(131072.0) * 1024.0) as u64,
        )
    };
    package.set_limits(tests.iter().map(limits).collect());
    for run in tests.chunk_by(|a, b| setting(a, "subtaskId") == setting(b, "subtaskId")) {
        let points = |test: &TestFiles| {
            (test.clone(), setting(test, "score").unwrap_or(100.0 / tests.len() as f64))
        };
        package.add_by_points(
            &setting(&run[0], "subtaskId").unwrap_or(0.0).to_string(),
            run.iter().map(points).collect(),
        );
    }
    Ok(())
}

pub(super) fn read_dmoj(package: &mut Package) -> Read {
    let path = package.dir.join("init.yml");
    let config = package.settings(&path)?;
    if let Some(key) = ["generator", "custom_judge", "signature_grader", "output_only", "file_io"]
        .into_iter()
        .find(|key| !config[key].is_null())
    {
        return unsupported(&path, &format!("`{key}`"));
    }
    let program = |settings: &Value| match words(&settings["files"]).first() {
        Some(file) if settings["type"] == "testlib" => member(&package.dir, file),
        _ => unsupported(&path, "checkers and interactors other than bridged testlib ones"),
    };
    let checker = &config["checker"];
    package.checker = (!checker.is_null() && *checker != "standard")
        .then(|| program(&checker["args"]))
        .transpose()?;
    package.interactor =
        (!config["interactive"].is_null()).then(|| program(&config["interactive"])).transpose()?;
    match (number(&config["time_limit"]), number(&config["memory_limit"])) {
        (Some(time), Some(kibibytes)) => (package.limits.time, package.limits.memory) = (seconds(time), (kibibytes * 1024.0) as u64),
        _ => package.notes.push("DMOJ keeps limits on its site, so they are 1 s and 256 MiB unless --time-limit or --memory-limit is given".into()),
    }
    let dir = match text(&config["archive"]) {
        Some(name) => super::archive::unpack(&member(&package.dir, &name)?)?,
        None => package.dir.clone(),
    };
    let test = |case: &Value| {
        named_test(&dir, &text(&case["in"]).unwrap_or_default(), text(&case["out"]).as_deref())
    };
    let points =
        |case: &Value| number(&case["points"]).or(number(&config["points"])).unwrap_or(1.0);
    let runs = items(&config["test_cases"])
        .chunk_by(|a, b| a["batched"].is_null() && b["batched"].is_null());
    // Dependencies count the batches alone, from 1.
    let (mut batches, mut needs) = (Vec::<String>::new(), Vec::new());
    for (index, run) in runs.enumerate() {
        let name = (index + 1).to_string();
        for needed in words(&run[0]["dependencies"]) {
            let batch = needed.parse().ok().and_then(|it: usize| batches.get(it.checked_sub(1)?));
            let Some(batch) = batch else {
                return refuse(
                    &path,
                    format!("a batch depends on {needed}, which is no earlier one"),
                );
            };
            needs.push((name.clone(), batch.clone()));
        }
        batches.extend((!run[0]["batched"].is_null()).then(|| name.clone()));
        match &run[0]["batched"] {
            Value::Null => package.add_by_points(
                &name,
                run.iter()
                    .map(|it| test(it).map(|files| (files, points(it))))
                    .collect::<Result<_, _>>()?,
            ),
            cases => package.add(
                &name,
                points(&run[0]),
                Scoring::All,
                items(cases).iter().map(test).collect::<Result<_, _>>()?,
            ),
        }
    }
    package.link_groups(&needs);
    if package.groups.is_empty() { package.add_folder(&dir) } else { Ok(()) }
}
