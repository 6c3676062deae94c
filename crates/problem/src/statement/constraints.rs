//! A statement's list of constraints and its table of subtasks, as Markdown.

use fewest_files::code_span;

use crate::model::{Group, Kind, Problem};

/// The words that are not the fields' own. A `%` stands for a number.
struct Words {
    headings: [&'static str; 4],
    no_more: &'static str,
    cases: &'static str,
    one_case: &'static str,
    least_moves: &'static str,
    most_moves: &'static str,
    among: &'static str,
    pause: &'static str,
}

const ENGLISH: Words = Words {
    headings: ["Subtask", "Points", "Constraints", "Needs"],
    no_more: "no further constraints",
    cases: "there are at most $%$ cases",
    one_case: "there is one case",
    least_moves: "a case that can be solved needs at least $%$ moves",
    most_moves: "a case that can be solved needs at most $%$ moves",
    among: ", ",
    pause: "; ",
};

const CHINESE: Words = Words {
    headings: ["子任务", "分值", "约束", "依赖"],
    no_more: "无特殊限制",
    cases: "测试数据不超过 $%$ 组",
    one_case: "只有一组测试数据",
    least_moves: "有解的数据至少需要 $%$ 步",
    most_moves: "有解的数据至多需要 $%$ 步",
    among: "、",
    pause: "；",
};

fn words_for(language: &str) -> &'static Words {
    if language.starts_with("zh") { &CHINESE } else { &ENGLISH }
}

/// Every constraint as an item of a list. It is `None` if the definition does not know them.
pub(super) fn list(problem: &Problem, language: &str) -> Option<String> {
    let words = words_for(language);
    let clauses = match (&problem.kind, &problem.fields) {
        (Kind::RulePuzzle(puzzle), Some(format)) => [
            format.constraints(language),
            promises(words, None, puzzle.min_distance, puzzle.max_distance),
        ]
        .concat(),
        (_, Some(format)) => format.constraints(language),
        (Kind::Puzzle(rules), None) => {
            let input = &rules.input;
            promises(
                words,
                Some(input.max_cases),
                input.min_distance().into(),
                input.max_distance.map(u64::from),
            )
        }
        (Kind::RulePuzzle(_) | Kind::Programs(_), None) => return None,
    };
    Some(clauses.iter().map(|clause| format!("- {clause}\n")).collect())
}

/// What a puzzle promises of its cases.
fn promises(
    words: &Words,
    cases: Option<usize>,
    least_moves: u64,
    most_moves: Option<u64>,
) -> Vec<String> {
    let with = |sentence: &str, number: &dyn ToString| sentence.replace('%', &number.to_string());
    let clauses = [
        cases.map(
            |cases| if cases == 1 { words.one_case.to_owned() } else { with(words.cases, &cases) },
        ),
        (least_moves > 0).then(|| with(words.least_moves, &least_moves)),
        most_moves.map(|most| with(words.most_moves, &most)),
    ];
    clauses.into_iter().flatten().collect()
}

/// A row for each group. It is `None` if the definition has no groups.
pub(super) fn table_of_groups(problem: &Problem, language: &str) -> Option<String> {
    let words = words_for(language);
    problem.plan.groups.first()?;
    let has_needs = problem.subtasks.iter().any(|subtask| !subtask.needs.is_empty());
    let columns = if has_needs { 4 } else { 3 };
    let row = |cells: &[String]| {
        // Even inside code, a bar would end its cell.
        let cells: Vec<_> = cells[..columns].iter().map(|cell| cell.replace('|', "\\|")).collect();
        format!("| {} |\n", cells.join(" | "))
    };
    let mut table =
        format!("{}|{}\n", row(&words.headings.map(str::to_owned)), "---|".repeat(columns));
    for group in &problem.plan.groups {
        let further = further_constraints(problem, group, language);
        let needs: Vec<_> =
            problem.scored(group).needs.iter().map(|name| code_span(name)).collect();
        table += &row(&[
            code_span(&group.name),
            ((group.score * 100.0).round() / 100.0).to_string(),
            if further.is_empty() { words.no_more.to_owned() } else { further },
            needs.join(words.among),
        ]);
    }
    Some(table)
}

fn further_constraints(problem: &Problem, group: &Group, language: &str) -> String {
    if let Some((own, whole)) = problem.format_of(Some(&group.name)).zip(problem.fields.as_deref())
    {
        let words = words_for(language);
        let clauses =
            [own.further_constraints(whole, language), promises_of_group(words, None, group)];
        return clauses
            .into_iter()
            .filter(|clause| !clause.is_empty())
            .collect::<Vec<_>>()
            .join(words.pause);
    }
    match &problem.kind {
        Kind::Puzzle(rules) => {
            let cases = group.cases.filter(|&cases| cases < rules.input.max_cases);
            promises_of_group(words_for(language), cases, group)
        }
        Kind::RulePuzzle(_) | Kind::Programs(_) => String::new(),
    }
}

fn promises_of_group(words: &Words, cases: Option<usize>, group: &Group) -> String {
    let (least, most) = group
        .depth
        .as_ref()
        .map_or((0, None), |(least, most, _)| (u64::from(*least), Some(u64::from(*most))));
    promises(words, cases, least, most).join(words.pause)
}
