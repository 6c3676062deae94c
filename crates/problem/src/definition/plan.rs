//! The `[tests]` and `[expect]` tables.

use std::collections::BTreeMap;

use super::raw::{self, At};
use crate::text::parse_typed_case;
use crate::{Fault, Group, Plan, Rules, SAMPLE_GROUP, Span, Verdict, nearest};

const MAX_FILES: usize = 10_000;
const MAX_GROUPS: usize = 1000;

pub fn build(written: &raw::Tests, rules: Option<&Rules>) -> Result<Plan, Fault> {
    if let Some(sampler) = written.sampler.as_ref().filter(|it| ***it != 1) {
        return Err(sampler.fault("this fewest has only sampler 1").help("upgrade fewest"));
    }
    let tables = written.group.as_deref().unwrap_or_default();
    if let Some(extra) = tables.get(MAX_GROUPS) {
        return Err(
            extra.fault(format!("there are more than {MAX_GROUPS} groups, which is the limit"))
        );
    }
    let given: Vec<f64> = tables.iter().filter_map(|it| it.score.as_deref().copied()).collect();
    let share =
        (100.0 - given.iter().sum::<f64>()).max(0.0) / (tables.len() - given.len()).max(1) as f64;
    let mut groups = Vec::<Group>::new();
    for table in tables {
        let name = &table.name;
        if name.trim().is_empty() || name.len() > 100 || name.contains(char::is_control) {
            return Err(name.fault("a group's name is 1 to 100 bytes, with no control code"));
        }
        if **name == SAMPLE_GROUP || groups.iter().any(|group| group.name == **name) {
            return Err(name.fault(format!("there is already a group named `{}`", **name)));
        }
        let mut group = Group {
            name: name.to_string(),
            span: name.span(),
            score: within(&table.score, 0.0, 1e6, "")?.unwrap_or(share),
            scoring: table.scoring.unwrap_or_default(),
            files: within(&table.files, 1, MAX_FILES, "")?,
            ..Group::default()
        };
        match rules {
            Some(rules) => read_boards(&mut group, table, rules)?,
            None => group.generator = generator(table)?,
        }
        groups.push(group);
    }
    Ok(Plan { seed: written.seed.unwrap_or(0), groups })
}

fn within<T: Copy + PartialOrd + std::fmt::Display>(
    written: &Option<At<T>>,
    least: T,
    most: T,
    reason: &str,
) -> Result<Option<T>, Fault> {
    match written {
        Some(it) if !(least..=most).contains(it) => {
            Err(it.fault(format!("expected from {least} to {most}{reason}")))
        }
        _ => Ok(written.as_deref().copied()),
    }
}

fn generator(written: &raw::Group) -> Result<Vec<String>, Fault> {
    let boards = written.boards.iter().flatten().next().map(At::span);
    let for_puzzles = [
        written.cases.as_ref().map(At::span),
        written.pick.as_ref().map(At::span),
        written.depth.as_ref().map(At::span),
        written.unreachable.as_ref().map(At::span),
        boards,
    ];
    if let Some(span) = for_puzzles.into_iter().flatten().next() {
        return Err(Fault::new(span, "this key is for puzzles, and the problem has [programs]"));
    }
    let Some(command) = &written.generator else {
        return Err(written
            .name
            .fault("this group has no generator")
            .help("add `generator = \"gen.cpp {seed}\"`"));
    };
    let words: Vec<_> = command.split_whitespace().map(str::to_owned).collect();
    super::programs::inside(words.first().map_or("", String::as_str))
        .map_err(|it| command.fault(it))?;
    if command.replace("{seed}", "").replace("{index}", "").contains(['{', '\0']) {
        return Err(command.fault("the only fields here are `{seed}` and `{index}`"));
    }
    Ok(words)
}

fn read_boards(group: &mut Group, written: &raw::Group, rules: &Rules) -> Result<(), Fault> {
    if let Some(generator) = &written.generator {
        return Err(
            generator.fault("a puzzle's tests are drawn from its boards, with no generator")
        );
    }
    let depth = written.depth.as_ref().map(|depth| match depth[..] {
        [least, most] if least <= most => Ok((least, most, depth.span())),
        _ => Err(depth.fault("expected [least, most], with the least first")),
    });
    within(&written.unreachable, 0.0, 1.0, ": it is a share")?;
    if let Some(share) =
        written.unreachable.as_ref().filter(|it| ***it > 0.0 && rules.output.unreachable.is_none())
    {
        return Err(share
            .fault("unsolvable cases have no answer")
            .help("add `unreachable = \"-1\"` to [output]"));
    }
    let case = |typed: &At<raw::TypedCase>| {
        let text = match &**typed {
            raw::TypedCase::Boards(boards) => boards.all().join("\n"),
            raw::TypedCase::Named { start, goal } => format!("{start}\n{goal}"),
        };
        let case = parse_typed_case(&rules.puzzle, &text)
            .map_err(|it| Fault { span: typed.span(), ..it })?;
        Ok((case, typed.span()))
    };
    group.cases =
        within(&written.cases, 1, rules.input.max_cases, ", which is `max-cases` in [input]")?;
    group.pick = written.pick.as_deref().copied().unwrap_or_default();
    group.depth = depth.transpose()?;
    group.unreachable = written.unreachable.as_ref().map(|it| (**it, it.span()));
    group.boards = written.boards.iter().flatten().map(case).collect::<Result<_, Fault>>()?;
    Ok(())
}

type Expectations = BTreeMap<String, (Span, BTreeMap<String, Vec<Verdict>>)>;

pub fn expectations(written: &raw::Expect, plan: &Plan) -> Result<Expectations, Fault> {
    let known = || plan.groups.iter().map(|group| group.name.as_str()).chain([SAMPLE_GROUP]);
    let mut expectations = Expectations::new();
    for (solution, table) in written {
        let mut by_group = BTreeMap::new();
        for (group, verdicts) in table {
            if !plan.groups.is_empty() && !known().any(|name| name == **group) {
                let mut fault = group.fault(format!("there is no group `{}`", **group));
                fault.help =
                    nearest(group, known()).map(|meant| format!("did you mean `{meant}`?"));
                return Err(fault);
            }
            let verdicts = match verdicts {
                raw::Verdicts::One(verdict) => vec![*verdict],
                raw::Verdicts::AnyOf(verdicts) => verdicts.clone(),
            };
            by_group.insert(group.to_string(), verdicts);
        }
        expectations.insert(solution.to_string(), (solution.span(), by_group));
    }
    Ok(expectations)
}
