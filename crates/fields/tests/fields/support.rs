//! Formats from a short form of `problem.toml`, and what can be done with them.

use fewest_fields::{
    Counting, Declaration, DrawError, Drawn, Failing, Format, Framing, GroupTests, Narrowing,
    Quoted, Sampler, Written,
};
use fewest_files::Fault;
use fewest_task::Cancel;
use serde::Deserialize;
use toml::Spanned;

/// The keys of `[input]` stand at the top, before `[fields]` and at most one `[group]`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct Definition {
    case: Option<Spanned<String>>,
    /// `count`, `until-eof`, or else the closing text.
    cases: Option<Spanned<String>>,
    max_cases: Option<usize>,
    #[serde(default)]
    between: String,
    #[serde(default)]
    require: Vec<Spanned<String>>,
    total: Option<Written>,
    fields: Written,
    group: Option<Spanned<Group>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Group {
    bounds: Option<Written>,
    #[serde(default)]
    require: Vec<Spanned<String>>,
    total: Option<Written>,
    cases: Option<usize>,
}

/// The name of the group in every definition that has one.
pub const GROUP: &str = "g";

fn quoted(text: &Spanned<String>) -> Quoted {
    Quoted::new(text.get_ref(), text.span())
}

fn framing(definition: &Definition) -> Framing {
    let Some(cases) = &definition.cases else { return Framing::new(Counting::One, 1) };
    let counting = match cases.get_ref().as_str() {
        "count" => Counting::Count,
        "until-eof" => Counting::UntilEof,
        end => Counting::UntilEnd(end.to_owned()),
    };
    let mut framing = Framing::new(counting, definition.max_cases.unwrap_or(10));
    framing.between.clone_from(&definition.between);
    framing.span = cases.span();
    framing
}

/// The problem's own format, and its group's. They are the same if it has no group.
pub fn try_formats(text: &str) -> Result<[Format; 2], Fault> {
    let definition: Definition = toml::from_str(text).unwrap_or_else(|error| panic!("{error}"));
    let mut declaration = Declaration::new(&definition.fields, framing(&definition));
    declaration.case = definition.case.as_ref().map(quoted);
    declaration.require = definition.require.iter().map(quoted).collect();
    declaration.total = definition.total.as_ref();
    let problem = Format::declare(&declaration)?;

    let Some(group) = &definition.group else { return Ok([problem.clone(), problem]) };
    let mut narrowing = Narrowing::new(Quoted::new(GROUP, group.span()));
    let group = group.get_ref();
    narrowing.bounds = group.bounds.as_ref();
    narrowing.require = group.require.iter().map(quoted).collect();
    narrowing.total = group.total.as_ref();
    narrowing.cases = group.cases;
    let narrowed = problem.narrowed(&narrowing)?;
    Ok([problem, narrowed])
}

/// The format of the definition's group, or else its own.
pub fn format(text: &str) -> Format {
    let [_, format] = try_formats(text).unwrap_or_else(|fault| panic!("{fault:?}\n{text}"));
    format
}

/// The files of the default plan.
pub fn try_draw(format: &Format, seed: u64) -> Result<Vec<Drawn>, Fault> {
    let fault_of = |error| match error {
        DrawError::Impossible(fault) => fault,
        DrawError::Cancelled(_) => unreachable!("nothing cancels it"),
    };
    let cancel = Cancel::default();
    let sampler = Sampler::new(format, &cancel).map_err(fault_of)?;
    let mut tests = GroupTests::new(&sampler, seed, None);
    let mut files = Vec::new();
    while let Some(file) = tests.next_file().map_err(fault_of)? {
        tests.settle(true);
        files.push(file);
    }
    Ok(files)
}

pub fn text_of(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

/// The integers on each line of an input.
pub fn numbers(input: &[u8]) -> Vec<Vec<i64>> {
    let of_line = |line: &str| line.split(' ').filter_map(|word| word.parse().ok()).collect();
    text_of(input).lines().map(of_line).collect()
}

/// A solution that fails on the inputs for which its function is true.
pub struct FailsOn<F>(pub F);

impl<F: FnMut(&[u8]) -> bool> Failing for FailsOn<F> {
    fn fails(&mut self, input: &[u8], _cases: usize) -> bool {
        self.0(input)
    }

    fn has_time(&self) -> bool {
        true
    }
}
