//! `solve`

use std::path::Path;

use anyhow::Result;
use fewest_check::Reference;
use serde_json::json;

use crate::args::Solve;
use crate::context::{self, Context};
use crate::exit::Exit;
use crate::show::{boards, counted, wrap};
use crate::terminal::{self, BOLD, paint};

pub fn solve(context: &Context, arguments: &Solve) -> Result<Exit> {
    let problem = context::definition(&arguments.problem)?;
    if problem.rules().is_err() && arguments.board.is_empty() {
        return solve_by_program(context, problem, arguments);
    }
    let reference = context.reference(&problem)?;
    if !arguments.board.is_empty() {
        return solve_board(context, &reference, &arguments.board.join(" "));
    }
    let (path, bytes) = context::read_input(arguments.input.as_deref())?;
    let ((output, count), most) =
        (reference.answer(&path, &bytes)?, reference.rules.input.max_cases);
    if count > most {
        terminal::warn(&format!(
            "this input has {count} cases, but a valid one has at most {most}"
        ));
    }
    if context.json {
        terminal::print_json(json!({ "cases": count, "output": output }));
    } else {
        terminal::print_raw(output.as_bytes());
    }
    Ok(Exit::Fine)
}

fn solve_by_program(
    context: &Context,
    problem: fewest_problem::Problem,
    arguments: &Solve,
) -> Result<Exit> {
    let judge = context.judge(&crate::args::Running::default())?;
    let (mut setter, (path, bytes)) =
        (context.setter(&judge, problem)?, context::read_input(arguments.input.as_deref())?);
    let (input, answer) = setter.answer(&path, &bytes)?;
    setter.validate(&path, &input)??;
    if context.json {
        terminal::print_json(json!({ "cases": 1, "output": String::from_utf8_lossy(&answer) }));
    } else {
        terminal::print_raw(&answer);
    }
    Ok(Exit::Fine)
}

fn solve_board(context: &Context, reference: &Reference, text: &str) -> Result<Exit> {
    let case = reference
        .rules
        .read_typed(text)
        .map_err(|fault| fault.locate(Path::new("--board"), text))?;
    let horizon = reference.rules.output.max_distance;
    // The true distance is worth showing even past the limit, if it can be had.
    let proof = reference
        .prove(&case, None)
        .or_else(|error| horizon.map_or(Err(error), |_| reference.prove(&case, horizon)))?;
    if context.json {
        let moves: Vec<_> = proof.frames[1..].iter().map(|frame| &frame.label).collect();
        let boards: Vec<_> = proof.frames.iter().map(|frame| &frame.rows).collect();
        terminal::print_json(
            json!({ "distance": proof.distance, "moves": moves, "boards": boards, "reason": proof.reason }),
        );
        return Ok(Exit::Fine);
    }
    let headline =
        proof.distance.map_or("unsolvable".to_owned(), |distance| counted(distance, "move"));
    let mut text = format!("{}\n\n{}", paint(BOLD, headline), boards::proof(&proof));
    if let Some(most) = horizon.filter(|&most| proof.distance > Some(most)) {
        text += &format!(
            "\n{}",
            wrap(
                &format!("That is more than {most}, so the problem answers it as unreachable."),
                2
            )
        );
    }
    terminal::print(&text);
    Ok(Exit::Fine)
}
