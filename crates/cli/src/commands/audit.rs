//! `fewest audit`

use std::collections::HashSet;
use std::time::Duration;

use fewest_app::{App, AuditReport, AuditRequest};
use fewest_files::{counted, excerpt, grouped};
use fewest_task::{
    Audit, Counterexample, Frame, Mutant, Proof, SearchCost, Standing, format_duration,
};

use crate::args;
use crate::error::CliError;
use crate::exit::Exit;
use crate::output::Output;
use crate::show::layout::{MARGIN, indent, wrap};
use crate::show::style::{BAD, BOLD, DIM, GOOD, paint};
use crate::show::table::Table;
use crate::show::{boards, results};

/// How many of the tests that catch a mistake are named.
const MAX_TESTS_NAMED: usize = 3;
/// How many surviving mistakes get a drawing of a case that would catch them.
const MAX_WITNESSES: usize = 5;
/// How many states of a witness are drawn as text, and how many rows those may have in all.
const MAX_FRAMES: usize = 12;
const MAX_DRAWN_ROWS: usize = 60;
const MAX_NAME_CHARACTERS: usize = 90;
const MAX_ANSWER_CHARACTERS: usize = 40;
const MAX_INPUT_CHARACTERS: usize = 200;

pub fn run(app: &App, output: Output, arguments: args::Audit) -> Result<Exit, CliError> {
    let mut request = AuditRequest::new(arguments.problem);
    request.tests = arguments.tests;
    let report = fewest_app::audit(app, request)?;
    let save = || arguments.html.iter().try_for_each(|path| report.write_page(path));
    output.print_and_save(&report, to_text, save)?;
    Ok(Exit::success_if(!report.audit.mutants.iter().any(Mutant::survives)))
}

fn to_text(report: &AuditReport) -> String {
    let audit = &report.audit;
    let mut paragraphs = vec![wrap(&audit.scope(), 0), indent(&mutant_table(audit), MARGIN)];
    paragraphs.extend(without_difference(audit));
    let survivors = audit.survivors();
    paragraphs.extend(witnesses(&survivors));
    if !audit.plain_search.is_empty() {
        paragraphs.push(search_costs(&audit.plain_search, report.time_limit));
    }
    paragraphs
        .push(paint(if survivors.is_empty() { GOOD } else { BAD }, audit.conclusion()) + "\n");
    paragraphs.join("\n")
}

fn mutant_table(audit: &Audit) -> String {
    let mut table =
        Table::with_headings(["", "mistake", "differs on", "caught by"]).align_right([2]);
    for mutant in &audit.mutants {
        let status = match audit.standing(mutant) {
            Standing::Caught => paint(GOOD, "caught"),
            Standing::Survives => paint(BAD, "SURVIVES"),
            Standing::Equivalent => paint(DIM, "equivalent"),
            // These are listed apart, since their words would make every row wider.
            Standing::NoDifferenceFound => continue,
        };
        let name = excerpt(&mutant.name, MAX_NAME_CHARACTERS);
        table.add_row([status, name, grouped(mutant.differs_on), first_few(&mutant.caught_by)]);
    }
    table.render()
}

/// Names the first tests, and counts the rest.
fn first_few(tests: &[String]) -> String {
    if tests.len() <= MAX_TESTS_NAMED {
        return tests.join(" ");
    }
    let (named, rest) = tests.split_at(MAX_TESTS_NAMED);
    format!("{} and {} more", named.join(" "), rest.len())
}

/// Lists the mistakes that were right on every case that was tried, if those were not all.
fn without_difference(audit: &Audit) -> Option<String> {
    let alike =
        audit.mutants.iter().filter(|mutant| audit.standing(mutant) == Standing::NoDifferenceFound);
    let rows: Vec<_> = alike
        .map(|mutant| format!("{}  {}\n", paint(DIM, "no difference found"), mutant.name))
        .collect();
    (!rows.is_empty()).then(|| indent(&rows.concat(), MARGIN))
}

/// Shows the witnesses of the first survivors. One that is drawn as text is long, and so is shown once.
fn witnesses(survivors: &[&Mutant]) -> Vec<String> {
    let mut shown = HashSet::new();
    let is_new = |mutant: &&&Mutant| {
        let text = mutant.witness.as_ref().filter(|witness| is_text(witness));
        text.is_none_or(|witness| shown.insert(witness.input.clone()))
    };
    survivors
        .iter()
        .filter(is_new)
        .take(MAX_WITNESSES)
        .filter_map(|mutant| witness(mutant))
        .collect()
}

fn is_text(witness: &Counterexample) -> bool {
    witness.proof.as_ref().is_some_and(|proof| proof.frames.iter().all(Frame::is_text))
}

/// Shows a case that would catch the mistake, if one can be drawn.
fn witness(mutant: &Mutant) -> Option<String> {
    let witness = mutant.witness.as_ref()?;
    let proof = witness.proof.as_ref()?;
    let name = paint(BOLD, &mutant.name);
    let mut paragraphs = Vec::new();
    if is_text(witness) {
        paragraphs.push(format!("This case would catch \"{name}\":\n"));
        match results::short_input(&witness.input) {
            Some(input) => paragraphs.extend([
                input,
                wrap(&outcome(mutant, witness), MARGIN),
                boards::proof(&first_moves(proof)),
            ]),
            None => paragraphs.push(wrap(
                &format!("{} The input is long; --json prints it.", outcome(mutant, witness)),
                MARGIN,
            )),
        }
    } else {
        let input = excerpt(witness.input.trim_end().replace('\n', " / "), MAX_INPUT_CHARACTERS);
        let start_and_goal: Vec<_> =
            proof.frames.iter().take(1).chain(&proof.goal).cloned().collect();
        paragraphs.push(format!("This case would catch \"{name}\": {input}\n"));
        paragraphs.push(boards::side_by_side(&start_and_goal));
    }
    if mutant.cases_untried > 0 {
        let untried = counted(mutant.cases_untried, "case");
        paragraphs.push(wrap(
            &format!("It could not be tried on {untried} of the tests in good time."),
            MARGIN,
        ));
    }
    Some(paragraphs.join("\n"))
}

/// The right answer to a witness, and what the mistake makes of it.
fn outcome(mutant: &Mutant, witness: &Counterexample) -> String {
    let quoted = |answer: &str| {
        format!(
            "`{}`",
            excerpt(answer.split_whitespace().collect::<Vec<_>>().join(" "), MAX_ANSWER_CHARACTERS)
        )
    };
    let right = format!("The answer is {}", quoted(&witness.expected));
    match &mutant.consequence {
        Some(consequence) => format!("{right}, and {consequence}."),
        None if witness.got.is_empty() => format!("{right}."),
        None => format!("{right}, and it prints {}.", quoted(&witness.got)),
    }
}

fn first_moves(proof: &Proof) -> Proof {
    let height = proof.frames.first().map_or(1, |frame| frame.rows.len().max(1));
    let count = (MAX_DRAWN_ROWS / height).clamp(1, MAX_FRAMES);
    Proof { frames: proof.frames.iter().take(count).cloned().collect(), ..proof.clone() }
}

/// Says for each group whether searching every case afresh would be fast enough.
fn search_costs(costs: &[SearchCost], time_limit: Duration) -> String {
    let mut table = Table::default().align_right([2]);
    for cost in costs {
        table.add_row([
            cost.group.clone(),
            format!("test {}", cost.test),
            counted(cost.states, "state"),
            cost.outlook(time_limit).to_owned(),
        ]);
    }
    format!(
        "A plain BFS for each case, in each group's hardest test ({} limit):\n\n{}",
        format_duration(time_limit),
        indent(&table.render(), MARGIN)
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn three_tests_are_named_and_the_rest_are_counted() {
        let tests = ["01", "02", "03", "04", "05"].map(String::from);
        assert_eq!(first_few(&tests[..3]), "01 02 03");
        assert_eq!(first_few(&tests), "01 02 03 and 2 more");
    }
}
