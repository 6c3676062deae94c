//! A tiny problem for unit tests: the 2x2 sliding puzzle, with any number of cases in an input.

use std::path::Path;

use fewest_problem::Problem;

use crate::reference::Reference;
use crate::rejection::Rejection;

/// The problem whose `[output]` table holds `output_table`. Moves are named for the way that the
/// blank goes.
pub(crate) fn reference(output_table: &str) -> Reference {
    reference_with_names(r#"["u", "d", "l", "r"]"#, output_table)
}

/// As [`reference`], with a TOML array of other names for up, down, left and right.
pub(crate) fn reference_with_names(names: &str, output_table: &str) -> Reference {
    let definition = format!(
        "format = 1\n\
         title = 'Tiny'\n\
         [puzzle]\n\
         goal = '1 2 / 3 0'\n\
         moves = [{{ slide = '0', names = {names} }}]\n\
         [output]\n\
         {output_table}\n\
         [input]\n\
         cases = 'count'\n\
         max-cases = 2000\n\
         board = 'line'\n"
    );
    let problem = Problem::parse("tiny", Path::new("tiny"), definition).unwrap();
    Reference::new(problem.rules().unwrap().clone(), Default::default())
}

/// The message that `output` gets, or `None` if it is accepted.
pub(crate) fn message(reference: &Reference, input: &str, output: &str) -> Option<String> {
    check(reference, input, output).err().map(|rejection| rejection.message)
}

/// The rejection of an output that must be wrong.
pub(crate) fn rejection(reference: &Reference, input: &str, output: &str) -> Rejection {
    check(reference, input, output).unwrap_err()
}

fn check(reference: &Reference, input: &str, output: &str) -> Result<(), Rejection> {
    let solved = reference.solve(Path::new("1.in"), input.as_bytes()).unwrap();
    reference.check(&solved, output.as_bytes())
}
