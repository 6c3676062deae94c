//! DMOJ: a flat folder of tests, described by `init.yml`.

mod checking;

use fewest_files::printable;
use fewest_task::Scoring;
use serde::{Serialize, Serializer};

use self::checking::{Bridged, Checker, Checking};
use super::caveats::{expressible_needs, note_named_files};
use crate::error::ExportError;
use crate::export::Export;
use crate::markdown::{self, SampleLabels};
use crate::materials::{Materials, Subtask};
use crate::yaml::to_yaml;

/// The contents of `init.yml`.
#[derive(Serialize)]
struct Init {
    /// In seconds.
    time_limit: Number,
    /// In KiB.
    memory_limit: u64,
    /// In bytes.
    output_limit_length: u64,
    /// Without this, DMOJ would change the line breaks in the tests, and add a last one.
    binary_data: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    interactive: Option<Bridged>,
    #[serde(skip_serializing_if = "Option::is_none")]
    checker: Option<Checker>,
    test_cases: Vec<Entry>,
}

/// An item of `test_cases`.
#[derive(Serialize)]
#[serde(untagged)]
enum Entry {
    /// A test with points of its own.
    Single(Case),
    /// Tests that together earn the least that any of them earns.
    Batch {
        points: Number,
        #[serde(skip_serializing_if = "Option::is_none")]
        checker: Option<Checker>,
        /// The numbers, from 1, of the earlier batches that must be passed.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        dependencies: Vec<usize>,
        batched: Vec<Case>,
    },
}

#[derive(Serialize)]
struct Case {
    #[serde(rename = "in")]
    input: String,
    #[serde(rename = "out")]
    answer: String,
    /// A test in a batch has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    points: Option<Number>,
}

/// A number that is not negative. It is written as an integer if it is whole.
#[derive(Clone, Copy)]
struct Number(f64);

impl Serialize for Number {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let &Self(number) = self;
        if number.fract() == 0.0 {
            serializer.serialize_u64(number as u64)
        } else {
            serializer.serialize_f64(number)
        }
    }
}

/// Lays out a package for DMOJ.
pub(crate) fn export(materials: &Materials<'_>) -> Result<Export, ExportError> {
    let mut export = Export::default();
    let checking =
        Checking::add(materials.programs, &mut export).map_err(|why| materials.refuse(why))?;
    let mut subtasks = materials.all_subtasks();
    // DMOJ skips all that follows a failed case that is worth nothing, so those come last.
    subtasks.sort_by_key(|subtask| subtask.group.score == 0.0);
    let mut test_cases = Vec::new();
    subtasks.retain(|subtask| !subtask.tests.is_empty());
    let is_batch = |position: usize| subtasks[position].group.scoring != Scoring::Sum;
    for (position, subtask) in subtasks.iter().enumerate() {
        // Only a batch can need another, or be needed.
        let needs = expressible_needs(
            &subtasks,
            position,
            |other| is_batch(other) && is_batch(position),
            &mut export,
        );
        let batch_number = |other: usize| (0..=other).filter(|&earlier| is_batch(earlier)).count();
        let dependencies = needs.into_iter().map(batch_number).collect();
        test_cases.extend(add_subtask(subtask, dependencies, &checking, &mut export));
    }
    if let Some(validator) = materials.programs.field_validator() {
        export.add("validator.cpp", validator);
    }
    let limits = materials.task.limits;
    let init = Init {
        time_limit: Number(limits.time.as_secs_f64()),
        memory_limit: limits.memory / 1024,
        output_limit_length: limits.output,
        binary_data: true,
        interactive: checking.interactor(),
        checker: checking.checker(),
        test_cases,
    };
    export.add("init.yml", to_yaml(&init) + &materials.function_comment());

    for statement in materials.statements {
        let text = markdown::with_samples(statement, materials.task, SampleLabels::None)?;
        export.add(format!("statement.{}.md", statement.language), text);
    }
    if let Some(model) = materials.programs.model_solution(&mut export.notes) {
        export.add("model.cpp", model);
    }
    export.note(format!(
        "DMOJ keeps limits and statements on its site: enter {} s and {} KB there, and paste the \
         statement",
        limits.time.as_secs_f64(),
        init.memory_limit
    ));
    note_named_files(materials.task, &mut export);
    Ok(export)
}

/// Adds a group's tests, and returns its items for `test_cases`.
fn add_subtask(
    subtask: &Subtask<'_>,
    dependencies: Vec<usize>,
    checking: &Checking,
    export: &mut Export,
) -> Vec<Entry> {
    let mut cases = Vec::new();
    for (index, test) in subtask.tests.iter().enumerate() {
        // Only a sample has a folder in its name, and this package has no folders.
        let is_sample = test.name.contains('/');
        let stem = if is_sample { format!("sample{}", index + 1) } else { test.name.clone() };
        export.add_test(test, &stem, "out");
        cases.push(Case {
            input: format!("{stem}.in"),
            answer: format!("{stem}.out"),
            points: None,
        });
    }
    let group = subtask.group;
    if group.scoring == Scoring::Sum {
        let points = Some(Number(group.score / cases.len() as f64));
        return cases.into_iter().map(|case| Entry::Single(Case { points, ..case })).collect();
    }
    if group.scoring == Scoring::Max && cases.len() > 1 {
        export.note(format!(
            "DMOJ cannot score a group by its best test, so `{}` is scored by its worst",
            printable(&group.name)
        ));
    }
    let scoring = if group.scoring == Scoring::All { Scoring::All } else { Scoring::Min };
    let checker = checking.checker_of_batch(scoring);
    vec![Entry::Batch { points: Number(group.score), checker, dependencies, batched: cases }]
}
