//! `fewest solve`

use fewest_app::{App, BoardSolution, SolveReport, SolveRequest};
use fewest_files::counted;

use crate::error::CliError;
use crate::exit::Exit;
use crate::output::Output;
use crate::show::boards;
use crate::show::layout::{MARGIN, wrap};
use crate::show::style::{BOLD, paint};
use crate::{args, convert, terminal};

pub fn run(app: &App, output: Output, arguments: args::Solve) -> Result<Exit, CliError> {
    let request = if arguments.board.is_empty() {
        SolveRequest::input(arguments.problem, convert::input(arguments.input.as_deref()))
    } else {
        SolveRequest::board(arguments.problem, arguments.board.join(" "))
    };
    output.print_with(&fewest_app::solve(app, request)?, |report| match report {
        SolveReport::Answers(answers) => terminal::print_raw(&answers.output),
        SolveReport::Board(solution) => terminal::print(&to_text(solution)),
    });
    Ok(Exit::Success)
}

fn to_text(solution: &BoardSolution) -> String {
    let headline = match solution.proof.distance {
        Some(distance) => counted(distance, "move"),
        None => "unsolvable".to_owned(),
    };
    let mut text = format!("{}\n\n{}", paint(BOLD, headline), boards::proof(&solution.proof));
    if let Some(limit) = solution.exceeded_limit {
        let note = format!("That is more than {limit}, so the problem answers it as unreachable.");
        text += &format!("\n{}", wrap(&note, MARGIN));
    }
    text
}
