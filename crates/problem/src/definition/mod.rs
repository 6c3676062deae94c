//! From the text of `problem.toml` to a checked [`Problem`].

mod formats;
mod moves;
mod plan;
mod programs;
mod puzzle;
mod raw;
mod syntax;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use crate::{Fault, Kind, Limits, Problem, ProblemError, Rules, Source, Streams, Title};
use crate::{parse_bytes, parse_duration};
use fewest_files::with_plain_spaces;
use raw::At;

/// The name of a problem's definition.
pub const DEFINITION_FILE: &str = "problem.toml";

const MAX_TIME: Duration = Duration::from_secs(3600);

/// A JSON Schema for `problem.toml`, for editors.
pub fn json_schema() -> serde_json::Value {
    // TOML has no null, so an optional key is simply one that may be left out.
    fn drop_nulls(value: &mut serde_json::Value) {
        match value {
            serde_json::Value::Array(items) => {
                items.retain(|item| item != "null" && item["type"] != "null");
                items.iter_mut().for_each(drop_nulls);
            }
            serde_json::Value::Object(fields) => fields.values_mut().for_each(drop_nulls),
            _ => {}
        }
    }
    let generator = schemars::generate::SchemaSettings::draft07().into_generator();
    let mut schema = generator.into_root_schema_for::<raw::Definition>().to_value();
    drop_nulls(&mut schema);
    schema
}

impl Problem {
    /// Reads the problem in `dir`.
    pub fn load(dir: &Path) -> Result<Self, ProblemError> {
        let text = fewest_files::read_text(&dir.join(DEFINITION_FILE))?;
        let whole = dir.canonicalize().unwrap_or_else(|_| dir.to_owned());
        Self::parse(&whole.file_name().unwrap_or_default().to_string_lossy(), dir, text)
    }

    /// Reads a definition whose other files lie in `dir`. Nothing is opened.
    pub fn parse(id: &str, dir: &Path, text: String) -> Result<Self, ProblemError> {
        let source = Source { path: dir.join(DEFINITION_FILE), text: with_plain_spaces(text) };
        Ok(build(id, dir, &source).map_err(|fault| source.locate(fault))?)
    }
}

fn build(id: &str, dir: &Path, source: &Source) -> Result<Problem, Fault> {
    let definition = syntax::parse(&source.text)?;
    let (input, output) =
        (definition.input.unwrap_or_default(), definition.output.unwrap_or_default());
    let kind = match (&definition.puzzle, &definition.programs, &output.tolerance) {
        (Some(_), Some(programs), _) => {
            return Err(programs.fault("a problem has [puzzle] or [programs], not both"));
        }
        (None, None, _) => {
            return Err(Fault::new(0..0, "a problem needs a [puzzle] table, or else [programs]"));
        }
        (Some(_), _, Some(tolerance)) => {
            return Err(tolerance.fault("a puzzle's answers are exact"));
        }
        (None, Some(programs), _) => {
            Kind::Programs(programs::build(programs, &input, &output, dir)?)
        }
        (Some(puzzle), ..) => {
            let (puzzle, names) = puzzle::build(puzzle)?;
            let input = formats::input(&input, &puzzle)?;
            let output = formats::output(&output, &puzzle, &names, &input)?;
            Kind::Puzzle(Arc::new(Rules { puzzle: Arc::new(puzzle), input, output }))
        }
    };
    let rules = if let Kind::Puzzle(rules) = &kind { Some(&**rules) } else { None };
    let plan = plan::build(&definition.tests.unwrap_or_default(), rules)?;
    let function = |name: &At<String>| {
        formats::function(
            name,
            rules.ok_or_else(|| name.fault("only a puzzle can take a bare function"))?,
        )
    };
    Ok(Problem {
        id: id.to_owned(),
        dir: dir.to_owned(),
        source: source.clone(),
        title: title(&definition.title)?,
        limits: definition.limits.as_ref().map_or(Ok(Limits::default()), limits)?,
        streams: streams(&input, &output)?,
        function: definition.function.map(|it| function(&it.name)).transpose()?,
        expect: plan::expectations(&definition.expect.unwrap_or_default(), &plan)?,
        plan,
        kind,
    })
}

fn title(written: &At<raw::Title>) -> Result<Title, Fault> {
    let titles = match &**written {
        raw::Title::One(title) => BTreeMap::from([("en".to_owned(), title.clone())]),
        raw::Title::ByLanguage(titles) => titles.clone(),
    };
    if titles.is_empty() || titles.values().any(|title| title.trim().is_empty()) {
        return Err(written.fault("the title is empty"));
    }
    Ok(Title(titles))
}

fn limits(written: &raw::Limits) -> Result<Limits, Fault> {
    let mut limits = Limits::default();
    if let Some(time) = &written.time {
        limits.time = parse_duration(&time.text()).map_err(|it| time.fault(it))?;
        if limits.time > MAX_TIME {
            return Err(time.fault("the time limit can be at most one hour"));
        }
    }
    let sizes = [
        (&written.memory, &mut limits.memory, 1 << 20..=1 << 40, "from 1MiB to 1024GiB"),
        (&written.output, &mut limits.output, 1..=1 << 30, "at most 1GiB"),
    ];
    for (written, limit, range, described) in sizes {
        let Some(size) = written else { continue };
        *limit = parse_bytes(&size.text()).map_err(|it| size.fault(it))?;
        if !range.contains(limit) {
            return Err(size.fault(format!("this limit must be {described}")));
        }
    }
    Ok(limits)
}

fn streams(input: &raw::Input, output: &raw::Output) -> Result<Streams, Fault> {
    let file = |name: &At<String>| match Streams::is_plain_name(name) {
        true => Ok(name.to_string()),
        false => Err(name.fault("expected a plain file name, such as \"puzzle.in\"")),
    };
    if let (Some(input), Some(output)) = (&input.file, &output.file)
        && **input == **output
    {
        return Err(output.fault("the input and output files need different names"));
    }
    Ok(Streams {
        input: input.file.as_ref().map(file).transpose()?,
        output: output.file.as_ref().map(file).transpose()?,
    })
}
