//! The `[tests]` and `[expect]` tables.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::sync::Arc;

use fewest_fields::{Format, Narrowing, Quoted};
use fewest_files::{Fault, Span, nearest};
use fewest_puzzle::Case;
use fewest_task::{SAMPLE_GROUP, Verdict};

use crate::definition::fields::{narrow, refuse_field_keys};
use crate::definition::programs::refuse_puzzle_keys;
use crate::definition::spanned::{Spanned, span_of, value_of};
use crate::definition::{raw, subtasks};
use crate::model::{Group, Pick, Plan, Rules};
use crate::rule_puzzle::RulePuzzle;
use crate::subtask::Subtask;
use crate::text::typed::parse_typed_case;

/// The newest version of the sampler of tile puzzles.
const NEWEST_SAMPLER: u32 = 2;
const EFFORTS: RangeInclusive<f64> = 0.001..=1000.0;
const MAX_GROUPS: usize = 1000;
const MAX_FILES: usize = 10_000;
const MAX_NAME_BYTES: usize = 100;
const MAX_SCORE: f64 = 1e6;
/// Groups that have no score share what the others leave of this.
const FULL_SCORE: f64 = 100.0;

/// The one group of a problem with fields that names none.
const DEFAULT_GROUP: &str = "main";

/// What fewest can draw tests from.
#[derive(Clone, Copy)]
pub(super) enum Drawing<'a> {
    Puzzle(&'a Rules),
    /// These fields, which are declared at this place, and any rules that read them.
    Fields(&'a Format, &'a Span, Option<&'a RulePuzzle>),
    Nothing,
}

/// The version of the sampler that `[tests]` asks for.
pub(super) fn sampler(table: &raw::Tests, drawing: Drawing<'_>) -> Result<u32, Fault> {
    let Some(written) = &table.sampler else { return Ok(1) };
    match (*written.value(), drawing) {
        (version @ 1, _) | (version @ 1..=NEWEST_SAMPLER, Drawing::Puzzle(_)) => Ok(version),
        (1..=NEWEST_SAMPLER, _) => Err(written
            .fault("only puzzles of tiles have more than one sampler")
            .help("remove this key")),
        _ => Err(written
            .fault(format!("this fewest has samplers 1 to {NEWEST_SAMPLER}"))
            .help("upgrade fewest")),
    }
}

/// The `effort` in `[tests]`.
pub(super) fn effort(table: &raw::Tests, drawing: Drawing<'_>) -> Result<f64, Fault> {
    check_range(&table.effort, EFFORTS, "")?;
    match (&table.effort, drawing) {
        (None, _) => Ok(1.0),
        (Some(written), Drawing::Fields(.., Some(_))) => Ok(*written.value()),
        (Some(written), _) => Err(written
            .fault("only the tests of a puzzle with `rules` are hunted for")
            .help("remove this key")),
    }
}

/// The plan in `[tests]`, and the rest of each of its groups.
pub(super) fn build(
    table: &raw::Tests,
    drawing: Drawing<'_>,
) -> Result<(Plan, Vec<Subtask>), Fault> {
    let group_tables = table.group.as_deref().unwrap_or_default();
    if let Some(extra) = group_tables.get(MAX_GROUPS) {
        let message = format!("there are more than {MAX_GROUPS} groups, which is the limit");
        return Err(extra.fault(message));
    }
    let default_score = default_score(group_tables);
    let mut groups = Vec::new();
    let mut subtasks = Vec::new();
    for group_table in group_tables {
        check_group_name(&group_table.name, &groups)?;
        let (group, subtask) = build_group(group_table, default_score, drawing)?;
        groups.push(group);
        subtasks.push(subtask);
    }
    subtasks::check_needs(group_tables)?;
    if let Drawing::Fields(format, span, _) = drawing
        && groups.is_empty()
    {
        let name = DEFAULT_GROUP.to_owned();
        let format = format.narrowed(&Narrowing::new(Quoted::new(&name, span.clone())))?;
        subtasks.push(Subtask { format: Some(Arc::new(format)), ..Subtask::plain(&name) });
        groups.push(Group { name, span: span.clone(), score: FULL_SCORE, ..Group::default() });
    }
    Ok((Plan { seed: table.seed.unwrap_or(0), groups }, subtasks))
}

/// The score of each group that has none written.
fn default_score(tables: &[Spanned<raw::Group>]) -> f64 {
    let written: Vec<f64> = tables.iter().filter_map(|table| value_of(&table.score)).collect();
    let points_left = (FULL_SCORE - written.iter().sum::<f64>()).max(0.0);
    let unscored_groups = tables.len() - written.len();
    points_left / unscored_groups.max(1) as f64
}

fn check_group_name(written: &Spanned<String>, earlier: &[Group]) -> Result<(), Fault> {
    let name = written.as_str();
    if name.trim().is_empty() || name.len() > MAX_NAME_BYTES || name.contains(char::is_control) {
        let message =
            format!("a group's name is 1 to {MAX_NAME_BYTES} bytes, with no control code");
        return Err(written.fault(message));
    }
    if name == SAMPLE_GROUP || earlier.iter().any(|group| group.name == name) {
        return Err(written.fault(format!("there is already a group named `{name}`")));
    }
    Ok(())
}

fn build_group(
    table: &raw::Group,
    default_score: f64,
    drawing: Drawing<'_>,
) -> Result<(Group, Subtask), Fault> {
    check_range(&table.score, 0.0..=MAX_SCORE, "")?;
    check_range(&table.files, 1..=MAX_FILES, "")?;
    let mut group = Group {
        name: table.name.to_string(),
        span: table.name.span(),
        score: value_of(&table.score).unwrap_or(default_score),
        scoring: table.scoring.unwrap_or_default(),
        files: value_of(&table.files),
        ..Group::default()
    };
    let mut subtask = subtasks::build(table, &mut group)?;
    match drawing {
        Drawing::Puzzle(rules) => {
            refuse_narrowing(table)?;
            read_puzzle_keys(&mut group, table, rules)?;
        }
        Drawing::Fields(format, _, puzzle) => {
            match puzzle {
                Some(puzzle) => read_rule_keys(&mut group, table, puzzle)?,
                None => refuse_board_keys(table)?,
            }
            check_range(&table.cases, 1..=format.max_cases(), ", which is `max-cases` in [input]")?;
            group.cases = value_of(&table.cases);
            subtask.format = Some(Arc::new(narrow(format, table)?));
        }
        Drawing::Nothing => {
            refuse_board_keys(table)?;
            refuse_narrowing(table)?;
            refuse_field_keys([span_of(&table.cases)])?;
            refuse_drawing(table, &subtask)?;
        }
    }
    Ok((group, subtask))
}

/// Gives a fault if `key` is written and lies outside `range`. `reason` ends the message.
fn check_range<T: PartialOrd + Display>(
    key: &Option<Spanned<T>>,
    range: RangeInclusive<T>,
    reason: &str,
) -> Result<(), Fault> {
    match key {
        Some(number) if !range.contains(number.value()) => {
            Err(number.fault(format!("expected from {} to {}{reason}", range.start(), range.end())))
        }
        _ => Ok(()),
    }
}

fn refuse_board_keys(table: &raw::Group) -> Result<(), Fault> {
    let first_board = table.boards.as_ref().and_then(|boards| boards.first());
    refuse_puzzle_keys([
        span_of(&table.pick),
        span_of(&table.depth),
        span_of(&table.unreachable),
        first_board.map(Spanned::span),
    ])
}

fn refuse_narrowing(table: &raw::Group) -> Result<(), Fault> {
    refuse_field_keys([
        table.bounds.as_ref().map(|bounds| bounds.0.span()),
        span_of(&table.require),
        table.total.as_ref().map(|total| total.0.span()),
    ])
}

/// Refuses a group that wants tests to be drawn, in a problem that has nothing to draw them from.
fn refuse_drawing(table: &raw::Group, subtask: &Subtask) -> Result<(), Fault> {
    if !subtask.is_drawn {
        return Ok(());
    }
    if let Some(files) =
        table.files.as_ref().filter(|_| table.generator.is_some() || table.inputs.is_some())
    {
        let fault = files.fault(
            "this group's own tests are all that it has, since there are no [fields] to draw more \
             from",
        );
        return Err(fault.help("remove `files`"));
    }
    let fault = table.name.fault("this group has no generator");
    Err(fault.help(
        "declare the input in [fields], or add `generator = \"gen.cpp {seed}\"` or `inputs = \
         [\"data/*.in\"]`",
    ))
}

/// Fills in the fields of `group` that say which boards its tests hold.
fn read_puzzle_keys(group: &mut Group, table: &raw::Group, rules: &Rules) -> Result<(), Fault> {
    read_distance_keys(group, table, rules.output.unreachable.is_some())?;
    check_range(&table.cases, 1..=rules.input.max_cases, ", which is `max-cases` in [input]")?;
    group.cases = value_of(&table.cases);
    for written in table.boards.iter().flatten() {
        group.boards.push((read_case(written, rules)?, written.span()));
    }
    Ok(())
}

/// The same for a puzzle with rules.
fn read_rule_keys(group: &mut Group, table: &raw::Group, puzzle: &RulePuzzle) -> Result<(), Fault> {
    if let Some(board) = table.boards.iter().flatten().next() {
        let fault = board.fault("this key is for a board of tiles, and the puzzle has `rules`");
        return Err(fault.help("put the case in a file, and name that in `inputs`"));
    }
    if let Some(pick) = table.pick.as_ref().filter(|pick| *pick.value() == Pick::All) {
        return Err(pick.fault("the inputs of a puzzle with rules cannot all be listed"));
    }
    read_distance_keys(group, table, puzzle.answers.unreachable.is_some())
}

/// Reads `unreachable`, `pick` and `depth`.
fn read_distance_keys(
    group: &mut Group,
    table: &raw::Group,
    has_unreachable: bool,
) -> Result<(), Fault> {
    check_range(&table.unreachable, 0.0..=1.0, ": it is a share")?;
    if let Some(written) = &table.unreachable {
        let share = *written.value();
        if share > 0.0 && !has_unreachable {
            let fault = written.fault("unsolvable cases have no answer");
            return Err(fault.help("add `unreachable = \"-1\"` to [output]"));
        }
        group.unreachable = Some((share, written.span()));
    }
    group.pick = value_of(&table.pick).unwrap_or_default();
    if let Some(depth) = &table.depth {
        match depth[..] {
            [least, most] if least <= most => group.depth = Some((least, most, depth.span())),
            _ => return Err(depth.fault("expected [least, most], with the least first")),
        }
    }
    Ok(())
}

/// Reads an item of a group's `boards`. A fault points at the whole item.
fn read_case(written: &Spanned<raw::TypedCase>, rules: &Rules) -> Result<Case, Fault> {
    let text = match written.value() {
        raw::TypedCase::Boards(boards) => boards.all().join("\n"),
        raw::TypedCase::Named { start, goal } => format!("{start}\n{goal}"),
    };
    parse_typed_case(&rules.puzzle, &text).map_err(|fault| Fault { span: written.span(), ..fault })
}

/// The type of [`Problem::expect`](crate::model::Problem::expect).
type Expectations = BTreeMap<String, (Span, BTreeMap<String, Vec<Verdict>>)>;

/// Reads `[expect]`, whose groups must be those of `plan`.
pub(super) fn build_expectations(table: &raw::Expect, plan: &Plan) -> Result<Expectations, Fault> {
    let mut expectations = Expectations::new();
    for (solution, written_by_group) in table {
        let mut by_group = BTreeMap::new();
        for (group, written) in written_by_group {
            check_group_exists(group, plan)?;
            let verdicts = match written {
                raw::Verdicts::One(verdict) => vec![*verdict],
                raw::Verdicts::AnyOf(verdicts) => verdicts.clone(),
            };
            by_group.insert(group.to_string(), verdicts);
        }
        expectations.insert(solution.to_string(), (solution.span(), by_group));
    }
    Ok(expectations)
}

fn check_group_exists(written: &Spanned<String>, plan: &Plan) -> Result<(), Fault> {
    // The groups of the default plan are not known until its tests are generated.
    if plan.groups.is_empty() {
        return Ok(());
    }
    let name = written.as_str();
    let mut known: Vec<_> = plan.groups.iter().map(|group| group.name.as_str()).collect();
    known.push(SAMPLE_GROUP);
    if known.contains(&name) {
        return Ok(());
    }
    let fault = written.fault(format!("there is no group `{name}`"));
    match nearest(name, known) {
        Some(meant) => Err(fault.help(format!("did you mean `{meant}`?"))),
        None => Err(fault),
    }
}
