//! Folders of tests: plain ones, Luogu's and DMOJ's.

use serde_json::Value;

use super::yaml::{items, number, seconds, text, words};
use super::{Package, Read, member, named_test, refuse, unsupported};
use crate::{Scoring, TestFiles, test_files};

fn read_checker(package: &mut Package) -> Read {
    if package.dir.join("interactive_lib.cpp").exists() {
        return unsupported(&package.dir, "Luogu's interactive libraries");
    }
    package.checker = Some(package.dir.join("checker.cpp")).filter(|it| it.is_file());
    Ok(())
}

pub(super) fn read_plain(package: &mut Package) -> Read {
    package.notes.push("a plain folder sets no limits, so they are 1 s and 256 MiB unless --time-limit or --memory-limit is given".into());
    read_checker(package)?;
    package.add_folder(&package.dir.clone())
}

pub(super) fn read_luogu(package: &mut Package) -> Read {
    let path = package.dir.join("config.yml");
    let (config, tests) = (package.settings(&path)?, test_files(&package.dir)?);
    read_checker(package)?;
    let setting = |test: &TestFiles, key: &str| {
        ["in", "out", "ans"]
            .iter()
            .find_map(|end| number(&config[format!("{}.{end}", test.name)][key]))
    };
    let mut limits: Vec<_> = tests
        .iter()
        .map(|it| {
            (
                setting(it, "timeLimit").unwrap_or(1000.0),
                setting(it, "memoryLimit").unwrap_or(131072.0),
            )
        })
        .collect();
    limits.dedup();
    if limits.len() > 1 {
        return unsupported(&path, "limits that differ between tests");
    } else if let Some((millis, kibibytes)) = limits.first() {
        (package.limits.time, package.limits.memory) =
            (seconds(millis / 1000.0), (kibibytes * 1024.0) as u64);
    }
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
