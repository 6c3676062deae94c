//! A Kattis package's `problem.yaml`.

use fewest_files::hash_parts;
use fewest_problem::Problem;
use fewest_task::Convention;
use serde::Serialize;

use super::dialect::Dialect;
use crate::export::Export;
use crate::materials::{Materials, mebibytes};
use crate::yaml::{OrderedMap, UserText, to_yaml};

/// A time limit must be a multiple of the package's resolution, which is a second by default.
const MILLISECOND_RESOLUTION: f64 = 0.001;

/// `problem.yaml` in the format of 2025-09.
#[derive(Serialize)]
struct Settings<'a> {
    problem_format_version: &'static str,
    #[serde(rename = "type")]
    kinds: Vec<&'static str>,
    /// The title in the language of each statement.
    name: OrderedMap<UserText<'a>, UserText<'a>>,
    uuid: String,
    limits: Limits,
}

/// `problem.yaml` in the legacy format.
#[derive(Serialize)]
struct LegacySettings<'a> {
    name: UserText<'a>,
    uuid: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    validation: Option<&'static str>,
    /// The flags of the default comparison, where there is no custom validation.
    #[serde(skip_serializing_if = "Option::is_none")]
    validator_flags: Option<String>,
    limits: Limits,
}

/// Times in seconds, and sizes in MiB. The legacy format has no place for times here.
#[derive(Serialize)]
struct Limits {
    #[serde(skip_serializing_if = "Option::is_none")]
    time_limit: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    time_resolution: Option<f64>,
    memory: u64,
    output: u64,
}

impl Limits {
    fn sizes_only(limits: fewest_task::Limits) -> Self {
        Self {
            time_limit: None,
            time_resolution: None,
            memory: mebibytes(limits.memory),
            output: mebibytes(limits.output),
        }
    }

    fn with_time(limits: fewest_task::Limits) -> Self {
        let has_fraction = limits.time.subsec_millis() != 0;
        Self {
            time_limit: Some(limits.time.as_secs_f64()),
            time_resolution: has_fraction.then_some(MILLISECOND_RESOLUTION),
            ..Self::sizes_only(limits)
        }
    }
}

/// Adds `problem.yaml`, and for DOMjudge the file in which it takes the time limit.
pub(super) fn add_settings(materials: &Materials<'_>, dialect: Dialect, export: &mut Export) {
    let yaml = match dialect {
        Dialect::Legacy => to_yaml(&legacy_settings(materials)),
        Dialect::PassFail => to_yaml(&settings(materials, "pass-fail")),
        Dialect::Scoring => to_yaml(&settings(materials, "scoring")),
    };
    export.add("problem.yaml", yaml + &materials.function_comment());
    if dialect == Dialect::Legacy {
        let seconds = materials.problem.limits.time.as_secs_f64();
        export.add("domjudge-problem.ini", format!("timelimit = {seconds}\n"));
    }
}

/// The flags that make the format's default comparison agree with fewest's.
pub(super) fn comparison_flags(materials: &Materials<'_>) -> Vec<String> {
    let mut flags = vec!["case_sensitive".to_owned()];
    if let Some(tolerance) = materials.programs.tolerance() {
        flags.push("float_tolerance".to_owned());
        flags.push(format!("{tolerance:e}"));
    }
    flags
}

/// The settings of a problem whose type is `grading`, and perhaps also interactive.
fn settings<'a>(materials: &Materials<'a>, grading: &'static str) -> Settings<'a> {
    let mut kinds = vec![grading];
    if materials.is_interactive() {
        kinds.push("interactive");
    }
    let mut titles = Vec::new();
    for statement in materials.statements {
        let title = materials.problem.title.get(&statement.language);
        titles.push((UserText(&statement.language), UserText(title)));
    }
    Settings {
        problem_format_version: "2025-09",
        kinds,
        name: OrderedMap(titles),
        uuid: uuid(materials.problem),
        limits: Limits::with_time(materials.task.limits),
    }
}

fn legacy_settings<'a>(materials: &Materials<'a>) -> LegacySettings<'a> {
    let mut settings = LegacySettings {
        name: UserText(materials.problem.title.get("en")),
        uuid: uuid(materials.problem),
        validation: None,
        validator_flags: None,
        limits: Limits::sizes_only(materials.task.limits),
    };
    if materials.is_interactive() {
        settings.validation = Some("custom interactive");
    } else if materials.programs.checker(Convention::Kattis).is_some() {
        settings.validation = Some("custom");
    } else {
        settings.validator_flags = Some(comparison_flags(materials).join(" "));
    }
    settings
}

/// A UUID in the form of version 4. It is a hash of the id and the title alone, so that it stays
/// the same from one export to the next.
fn uuid(problem: &Problem) -> String {
    let hex = hash_parts(["fewest uuid", &problem.id, problem.title.get("en")]);
    format!("{}-{}-4{}-a{}-{}", &hex[..8], &hex[8..12], &hex[13..16], &hex[17..20], &hex[20..])
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    fn limits_yaml(milliseconds: u64, memory: u64) -> String {
        let time = Duration::from_millis(milliseconds);
        to_yaml(&Limits::with_time(fewest_task::Limits { time, memory, output: 1 << 20 }))
    }

    #[test]
    fn a_fraction_of_a_second_needs_a_finer_resolution_and_sizes_round_up() {
        assert_eq!(limits_yaml(2000, 1 << 20), "time_limit: 2.0\nmemory: 1\noutput: 1\n");
        assert_eq!(
            limits_yaml(1500, (1 << 20) + 1),
            "time_limit: 1.5\ntime_resolution: 0.001\nmemory: 2\noutput: 1\n"
        );
    }
}
