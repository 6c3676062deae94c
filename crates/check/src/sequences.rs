//! Checking answers that spell out moves, by making the moves.

use fewest_files::counted;
use fewest_problem::Sequences;
use fewest_puzzle::Board;
use fewest_search::Route;

use crate::grammar::{Claim, Cursor, Grammar};
use crate::reference::too_few;
use crate::{Reference, Rejection, Solved};
use fewest_task::compare::{quoted, spelled_differently, words};

pub(crate) fn check(
    reference: &Reference,
    solved: &Solved,
    output: &[u8],
) -> Result<(), Rejection> {
    let (puzzle, format) = (&reference.rules.puzzle, &reference.rules.output);
    let (grammar, takes_any) = (Grammar::new(&reference.rules), format.moves == Sequences::Any);
    let (mut cursor, mut expected) = (Cursor(output), String::new());
    for (index, route) in solved.routes.iter().enumerate() {
        let start = cursor;
        expected.clear();
        reference.write_answer(&mut expected, solved, index);
        cursor.skip_spaces();
        // With a move a line, a longer sequence may begin with the expected lines.
        let may_go_on = takes_any && grammar.goes_by_lines() && route.is_some();
        if !may_go_on && cursor.eat(expected.trim_start_matches(' ')) {
            continue;
        }
        cursor = start;
        // The lines after a shortest sequence belong to the next answer, whatever they look like.
        let is_bounded = grammar.goes_by_lines() && !takes_any && index + 1 < solved.routes.len();
        let most =
            route.as_ref().filter(|_| is_bounded).map_or(usize::MAX, |it| it.distance as usize);
        let (claim, is_whole) = grammar.answer(&format.case, index + 1, most, &mut cursor);
        let lines = expected.matches('\n').count();
        let got_end = start.0.split_inclusive(|&it| it == b'\n').take(lines).map(<[u8]>::len).sum();
        let got = &start.0[..got_end];
        let differs = |remark: &str| {
            format!("you printed {}, the answer is {}{remark}", quoted(got), quoted(&expected))
        };
        let right = || words(expected.as_bytes());
        let is_misspelled = words(got).count() == right().count()
            && words(got).zip(right()).all(|(got, right)| spelled_differently(got, right));
        let gave_up = format
            .unreachable
            .as_ref()
            .is_some_and(|it| grammar.answer(it, index + 1, 0, &mut { start }).1);
        let objection = match route {
            Some(route) if is_whole && !gave_up => {
                let Some(objection) = replay(reference, solved, index, route, &claim) else {
                    continue;
                };
                objection
            }
            _ => String::new(),
        };
        let message = match (route, claim.unknown) {
            _ if start.0.trim_ascii().is_empty() => too_few(solved, index),
            _ if is_misspelled && !is_whole => differs("; only the spelling differs"),
            _ if !objection.is_empty() => objection,
            (Some(_), _) if gave_up => differs("; it can be solved"),
            (Some(_), Some(unknown @ [_, ..])) => {
                let known = fewest_files::excerpt(
                    puzzle.moves.iter().map(|it| it.name.as_str()).collect::<Vec<_>>().join(" "),
                    60,
                );
                format!(
                    "move {} cannot be read at {}: the moves are {known}, {}",
                    claim.moves.len() + 1,
                    quoted(unknown),
                    parting(&format.separator)
                )
            }
            _ => differs(""),
        };
        let mut rejection = reference.rejection(solved, index, got, message);
        if let Some(case) = rejection.case.as_mut().filter(|_| is_whole && !gave_up) {
            case.attempt = claim.moves;
        }
        return Err(rejection);
    }
    words(cursor.0).next().map_or(Ok(()), |extra| Err(reference.too_much(solved, extra)))
}

fn parting(separator: &str) -> String {
    match separator {
        "" => "with nothing between them".into(),
        " " => "with a space between them".into(),
        "\n" => "each on a line".into(),
        _ => format!("with `{}` between them", fewest_files::excerpt(separator, 20)),
    }
}

/// What is wrong with a claim that has the right form, if anything.
fn replay(
    reference: &Reference,
    solved: &Solved,
    index: usize,
    route: &Route,
    claim: &Claim,
) -> Option<String> {
    let (rules, case) = (&reference.rules, &solved.cases[index]);
    let (puzzle, fewest, made) = (&rules.puzzle, route.distance as usize, claim.moves.len());
    if let Some(distance) = claim.distance.filter(|it| *it != fewest.to_string().as_bytes()) {
        let spelling = spelled_differently(distance, fewest.to_string().as_bytes());
        let remark = if spelling { "; only the spelling differs" } else { "" };
        return Some(format!(
            "you printed the distance {}, the answer is {fewest}{remark}",
            quoted(distance)
        ));
    }
    let mut board: Board = puzzle.start(case).clone();
    let mut next = board.clone();
    for (step, &id) in claim.moves.iter().enumerate() {
        if !puzzle.get(id).action.apply(&board, &mut next) {
            let (name, at) = (&puzzle.get(id).name, puzzle.spell(&board));
            return Some(format!(
                "move {} (`{name}`) is illegal: on {at} the blank would leave the board",
                step + 1
            ));
        }
        std::mem::swap(&mut board, &mut next);
    }
    let best = || quoted(rules.write_moves(&route.moves));
    let yours = format!("your sequence of {}", counted(made, "move"));
    if !puzzle.goals(case).contains(&board) {
        Some(format!("{yours} ends at {}, which is not the goal", puzzle.spell(&board)))
    } else if made > fewest && rules.output.moves != Sequences::Any {
        Some(format!(
            "{yours} reaches the goal, but a shorter sequence exists: {} has {fewest}",
            best()
        ))
    } else if claim.moves != route.moves && rules.output.moves == Sequences::First {
        Some(format!(
            "your sequence is a shortest one, but not the first in order: {} comes before it",
            best()
        ))
    } else {
        None
    }
}
