//! Carrying on a random walk that gains no more, one chosen move at a time.
//!
//! Random moves drift towards the commonest distance. Where that is far below the greatest, as in
//! sorting by swaps of neighbours, only moves that are chosen lead to the deep cases.

use std::ops::Range;

use fewest_puzzle::{Action, Case};
use fewest_search::{Query, SearchError, Solver};

use crate::sampler1::stream::Stream;

/// Takes `case` from the start of `distances` to their end, each time by a random one of the `outward`
/// moves that lead further. Gives `None` if it comes to a board from which none does.
pub(crate) fn ascend(
    solver: &Solver,
    outward: &[Action],
    mut case: Case,
    distances: Range<u32>,
    stream: &mut Stream,
) -> Result<Option<Case>, SearchError> {
    let mut actions: Vec<&Action> = outward.iter().collect();
    for distance in distances {
        stream.shuffle(&mut actions);
        match first_further(solver, &actions, &case, distance)? {
            Some(further) => case = further,
            None => return Ok(None),
        }
    }
    Ok(Some(case))
}

/// The first case that one of `actions` leads to, and that needs more than `distance` moves.
fn first_further(
    solver: &Solver,
    actions: &[&Action],
    case: &Case,
    distance: u32,
) -> Result<Option<Case>, SearchError> {
    for board in actions.iter().filter_map(|action| action.applied(&case.board)) {
        let tried = Case { board, goal: case.goal.clone() };
        if solver.solve_one(&tried, Query { horizon: Some(distance), moves: false })?.is_none() {
            return Ok(Some(tried));
        }
    }
    Ok(None)
}

#[cfg(test)]
mod tests {
    use crate::sampler1::population::{Population, Spread};
    use crate::sampler1::stratum::Stratum;
    use crate::sampler1::stream::Stream;
    use crate::testing::reference;

    #[test]
    fn only_sampler_2_reaches_the_reversed_row() {
        let reference =
            reference("goal = 'a b c d e f g h i j k l m n'\nmoves = [{ swap = 'orthogonal' }]");
        let draw = |sampler, depth| {
            let population = Population::new(&reference, sampler).unwrap();
            let mut stream = Stream::new(1, "test", 0);
            let cases = population.draw(Stratum::Depth(depth), 1, Spread::Rough, &mut stream);
            reference.rules.write_input(&cases.unwrap())
        };
        assert_eq!(draw(2, 91), "n m l k j i h g f e d c b a\n");
        assert_eq!([draw(1, 91), draw(2, 92)], ["", ""]);
    }
}
