//! From the text of `problem.toml` to a checked [`Problem`].
//!
//! `raw` has the file's tables as they are written. Each of the other modules checks some of those
//! tables, and builds its part of the problem or gives a fault that points into the file.

mod answers;
mod family;
mod field_schema;
mod fields;
mod framing;
mod function;
mod input;
mod limits;
mod moves;
mod output;
mod plan;
mod programs;
mod puzzle;
mod raw;
mod rule_puzzle;
pub(crate) mod schema;
mod spanned;
mod subtasks;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use fewest_files::{Fault, TextFile, explain_toml, read_text, with_plain_spaces};
use fewest_task::{ProblemError, Streams};
use serde::Deserialize;

use crate::definition::plan::Drawing;
use crate::definition::raw::Definition;
use crate::definition::spanned::Spanned;
use crate::model::{Group, Kind, Plan, Problem, Rules, Title};
use crate::subtask::Subtask;

/// The name of a problem's definition.
pub const DEFINITION_FILE: &str = "problem.toml";

/// The version of the definition's format that is read.
const FORMAT: i64 = 1;

impl Problem {
    /// Reads the problem in `dir`, and names it after that directory.
    pub fn load(dir: &Path) -> Result<Self, ProblemError> {
        let text = read_text(&dir.join(DEFINITION_FILE))?;
        // A path such as `.` has a name only once it is resolved.
        let resolved = dir.canonicalize().unwrap_or_else(|_| dir.to_owned());
        let id = resolved.file_name().unwrap_or_default().to_string_lossy();
        Self::parse(&id, dir, text)
    }

    /// Reads a definition whose other files lie in `dir`. Only a file of rules is opened.
    pub fn parse(id: &str, dir: &Path, text: String) -> Result<Self, ProblemError> {
        Self::parse_with(id, dir, text, &|path| Ok(read_text(path)?))
    }

    /// As [`parse`](Self::parse), where `read_file` gives the text of the rules.
    pub fn parse_with(
        id: &str,
        dir: &Path,
        text: String,
        read_file: ReadFile<'_>,
    ) -> Result<Self, ProblemError> {
        let source = TextFile { path: dir.join(DEFINITION_FILE), text: with_plain_spaces(text) };
        build(id, dir, &source, read_file).map_err(|error| match error {
            BuildError::Definition(fault) => source.locate(fault).into(),
            BuildError::Elsewhere(error) => error,
        })
    }
}

type ReadFile<'a> = &'a dyn Fn(&Path) -> Result<String, ProblemError>;

/// A fault in the definition, or an error in a file that it names.
enum BuildError {
    Definition(Fault),
    Elsewhere(ProblemError),
}

impl From<Fault> for BuildError {
    fn from(fault: Fault) -> Self {
        Self::Definition(fault)
    }
}

impl From<ProblemError> for BuildError {
    fn from(error: ProblemError) -> Self {
        Self::Elsewhere(error)
    }
}

/// Checks every table of the definition in `source`, and stops at the first fault.
fn build(
    id: &str,
    dir: &Path,
    source: &TextFile,
    read_file: ReadFile<'_>,
) -> Result<Problem, BuildError> {
    let mut definition = parse_toml(&source.text)?;
    let has_inputs = definition
        .tests
        .iter()
        .flat_map(|tests| tests.group.iter().flatten())
        .any(|group| group.inputs.is_some());
    if definition.puzzle.is_none()
        && definition.programs.is_none()
        && definition.fields.is_none()
        && !has_inputs
    {
        return Err(Fault::new(0..0, "a problem needs a [puzzle] table, or else [programs]").into());
    }
    let input = definition.input.take().unwrap_or_default();
    let output = definition.output.take().unwrap_or_default();
    let build_fields =
        || definition.fields.as_ref().map(|table| fields::build(table, &input)).transpose();
    let (kind, fields) = match definition.puzzle.as_ref().and_then(|puzzle| puzzle.rules.as_ref()) {
        Some(name) => {
            let fields = build_fields()?;
            let puzzle = rule_puzzle::build(
                &definition,
                name,
                (&input, &output),
                fields.as_ref(),
                (dir, read_file),
            )?;
            (Kind::RulePuzzle(Arc::new(puzzle)), fields)
        }
        None => (build_kind(&definition, &input, &output, dir)?, build_fields()?),
    };
    let fields_span = definition.fields.as_ref().map_or(0..0, |table| table.0.span());
    let drawing = match (&kind, &fields) {
        (Kind::Puzzle(rules), _) => Drawing::Puzzle(rules),
        (Kind::RulePuzzle(puzzle), Some(format)) => {
            Drawing::Fields(format, &fields_span, Some(puzzle))
        }
        (_, Some(format)) => Drawing::Fields(format, &fields_span, None),
        (_, None) => Drawing::Nothing,
    };
    let tests = definition.tests.take().unwrap_or_default();
    let (sampler, effort) = (plan::sampler(&tests, drawing)?, plan::effort(&tests, drawing)?);
    let (plan, subtasks) = plan::build(&tests, drawing)?;
    check_has_answers(&definition, &plan, &subtasks)?;
    let brute = match &definition.programs {
        Some(table) => programs::optional_path(&table.brute, dir)?,
        None => None,
    };
    let title = build_title(&definition.title)?;
    let limits = limits::build(&definition.limits.unwrap_or_default())?;
    let streams = build_streams(&input, &output)?;
    let mut call = None;
    match (&definition.function, &fields) {
        (Some(table), Some(format)) => call = Some(function::build_call(table, format, &kind)?),
        (Some(table), None) => function::check_puzzle(table, &kind)?,
        (None, _) => {}
    }
    let expect = plan::build_expectations(&definition.expect.unwrap_or_default(), &plan)?;
    Ok(Problem {
        id: id.to_owned(),
        dir: dir.to_owned(),
        source: source.clone(),
        title,
        limits,
        kind,
        streams,
        function: definition.function.map(|table| table.name.to_string()),
        plan,
        expect,
        fields: fields.map(Arc::new),
        call,
        brute,
        subtasks,
        sampler,
        effort,
    })
}

/// Checks that something makes the answers: a puzzle, a reference, or the tests' own files.
fn check_has_answers(
    definition: &Definition,
    plan: &Plan,
    subtasks: &[Subtask],
) -> Result<(), Fault> {
    let is_given = |(group, subtask): (&Group, &Subtask)| {
        !subtask.is_drawn && subtask.commands.is_empty() && group.generator.is_empty()
    };
    let are_all_given = !subtasks.is_empty() && plan.groups.iter().zip(subtasks).all(is_given);
    match (&definition.programs, &definition.fields) {
        _ if definition.puzzle.is_some() || are_all_given => Ok(()),
        (Some(table), _) if table.reference.is_some() => Ok(()),
        (Some(_), None) if plan.groups.is_empty() => Ok(()),
        (Some(table), _) => Err(table.fault("missing key `reference`")),
        (None, fields) => {
            let span = fields.as_ref().map_or(0..0, |fields| fields.0.span());
            let fault = Fault::new(span, "nothing makes the answers");
            Err(fault.help("add [programs] with `reference = \"solution.cpp\"`"))
        }
    }
}

/// Parses the text. Its `format` is read first, since a later format may have any other keys.
fn parse_toml(text: &str) -> Result<Definition, Fault> {
    #[derive(Deserialize)]
    struct Version {
        format: Option<Spanned<i64>>,
    }
    let version: Version = toml::from_str(text).map_err(|error| explain_toml(&error, text))?;
    if let Some(format) = version.format
        && *format != FORMAT
    {
        let message = format!("this fewest reads format {FORMAT}, not {}", *format);
        return Err(format.fault(message).help("upgrade fewest, or correct the number"));
    }
    toml::from_str(text).map_err(|error| explain_toml(&error, text))
}

/// Builds `[puzzle]` or `[programs]`, whichever the definition has.
fn build_kind(
    definition: &Definition,
    input: &raw::Input,
    output: &raw::Output,
    dir: &Path,
) -> Result<Kind, Fault> {
    match (&definition.puzzle, &definition.programs) {
        (Some(puzzle), None) => match &definition.fields {
            Some(fields) => Err(Fault::new(
                fields.0.span(),
                "a tile puzzle's input is its boards, so it has no [fields]",
            )),
            None => Ok(Kind::Puzzle(Arc::new(build_rules(puzzle, input, output)?))),
        },
        (None, programs) => {
            let none = raw::Programs::default();
            let programs = programs.as_deref().unwrap_or(&none);
            Ok(Kind::Programs(programs::build(
                programs,
                input,
                output,
                definition.fields.is_some(),
                dir,
            )?))
        }
        (Some(_), Some(programs)) => {
            Err(programs.fault("a problem has [puzzle] or [programs], not both"))
        }
    }
}

fn build_rules(
    puzzle_table: &Spanned<raw::Puzzle>,
    input_table: &raw::Input,
    output_table: &raw::Output,
) -> Result<Rules, Fault> {
    if let Some(tolerance) = &output_table.tolerance {
        return Err(tolerance.fault("a puzzle's answers are exact"));
    }
    let families =
        puzzle_table.moves.as_ref().ok_or_else(|| puzzle_table.fault("missing key `moves`"))?;
    let mut puzzle = puzzle::build_without_moves(puzzle_table)?;
    let move_sources = moves::add_moves(&mut puzzle, families)?;
    let input = input::build(input_table, &puzzle)?;
    let output = output::build(output_table, &puzzle, &move_sources, &input)?;
    let rules = Rules { puzzle: Arc::new(puzzle), input, output };
    input::check(input_table, &rules)?;
    Ok(rules)
}

/// A title that names no language counts as English.
fn build_title(written: &Spanned<raw::Title>) -> Result<Title, Fault> {
    let titles = match written.value() {
        raw::Title::One(title) => BTreeMap::from([("en".to_owned(), title.clone())]),
        raw::Title::ByLanguage(titles) => titles.clone(),
    };
    if titles.is_empty() || titles.values().any(|title| title.trim().is_empty()) {
        return Err(written.fault("the title is empty"));
    }
    Ok(Title(titles))
}

/// Checks the `file` keys of `[input]` and `[output]`.
fn build_streams(input: &raw::Input, output: &raw::Output) -> Result<Streams, Fault> {
    if let Some(input_file) = &input.file
        && let Some(output_file) = &output.file
        && input_file.value() == output_file.value()
    {
        return Err(output_file.fault("the input and output files need different names"));
    }
    Ok(Streams {
        input: input.file.as_ref().map(plain_file_name).transpose()?,
        output: output.file.as_ref().map(plain_file_name).transpose()?,
    })
}

fn plain_file_name(name: &Spanned<String>) -> Result<String, Fault> {
    if !Streams::is_plain_name(name) {
        return Err(name.fault("expected a plain file name, such as \"puzzle.in\""));
    }
    Ok(name.to_string())
}
