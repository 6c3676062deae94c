//! The `moves` list: families, their inverses and their names.

use std::collections::HashSet;

use fewest_puzzle::{
    Family, KNIGHT, MAX_MOVES, Move, ORTHOGONAL, PLUS, Puzzle, Shape, Step, Tile, Turn,
};

use super::raw::{self, At};
use crate::{Fault, Span};

/// Where a move is defined, and whether the definition names it.
pub struct Naming {
    pub span: Span,
    pub is_given: bool,
}

/// Fills in `puzzle.moves`.
pub fn lay(families: &At<Vec<At<raw::Family>>>, puzzle: &mut Puzzle) -> Result<Vec<Naming>, Fault> {
    if families.is_empty() {
        return Err(families.fault("a puzzle needs at least one family of moves"));
    }
    let (mut namings, mut taken) = (Vec::new(), HashSet::new());
    for written in families.iter() {
        let mut moves = family(written, puzzle)?
            .lay(puzzle.shape, &puzzle.stock)
            .map_err(|it| written.fault(it))?;
        let is_given = name_and_invert(written, &mut moves)?;
        if puzzle.moves.len() + moves.len() > MAX_MOVES {
            return Err(written
                .fault(format!("this makes more than {MAX_MOVES} moves, which is the limit")));
        }
        for mut each in moves {
            if is_given && taken.contains(&each.name) {
                return Err(written.fault(format!("two moves are named `{}`", each.name)));
            }
            let base = each.name.clone();
            for copy in 2.. {
                if taken.insert(each.name.clone()) {
                    break;
                }
                each.name = format!("{base} #{copy}");
            }
            puzzle.moves.push(each);
            namings.push(Naming { span: written.span(), is_given });
        }
    }
    Ok(namings)
}

/// Returns whether the definition gave the names. They may cover the inverses too, which
/// follow the moves; otherwise the inverse of `A` is `A'`.
fn name_and_invert(written: &At<raw::Family>, moves: &mut Vec<Move>) -> Result<bool, Fault> {
    let (names, span) = match (&written.name, &written.names) {
        (Some(name), Some(_)) => return Err(name.fault("give `name` or `names`, not both")),
        (Some(name), None) => (Some(vec![name.text()]), name.span()),
        (None, Some(names)) => (Some(names.iter().map(raw::Word::text).collect()), names.span()),
        (None, None) => (None, written.span()),
    };
    let count = moves.len();
    let covers_inverses =
        written.both_ways == Some(true) && names.as_ref().is_some_and(|it| it.len() == 2 * count);
    if let Some(names) = &names {
        if names.len() != count && !covers_inverses {
            let message = format!(
                "this family has {}, but {}",
                fewest_files::counted(count, "move"),
                fewest_files::counted(names.len(), "name")
            );
            return Err(Fault::new(span, message).help("give `names = [...]`, one for each move"));
        }
        if names
            .iter()
            .any(|it| it.trim().is_empty() || it.len() > 100 || it.contains(char::is_control))
        {
            return Err(Fault::new(span, "a move's name is 1 to 100 bytes, with no control code"));
        }
        moves.iter_mut().zip(names).for_each(|(each, name)| each.name.clone_from(name));
    }
    if written.both_ways == Some(true) {
        let present: HashSet<_> = moves.iter().map(|it| it.action.clone()).collect();
        for index in 0..count {
            let action = moves[index].action.inverse();
            match &names {
                Some(names) if covers_inverses => {
                    moves.push(Move { name: names[count + index].clone(), action })
                }
                _ if present.contains(&action) => {}
                _ => moves.push(Move { name: format!("{}'", moves[index].name), action }),
            }
        }
    }
    Ok(names.is_some())
}

fn family(written: &At<raw::Family>, puzzle: &Puzzle) -> Result<Family, Fault> {
    let options = [
        (written.steps.as_ref().map(At::span), "steps", written.slide.is_some(), "slide"),
        (written.wrap.as_ref().map(At::span), "wrap", written.slide.is_some(), "slide"),
        (written.turn.as_ref().map(At::span), "turn", written.rotate.is_some(), "rotate"),
        (written.by.as_ref().map(At::span), "by", written.shift.is_some(), "shift"),
    ];
    for (span, option, applies, owner) in options {
        if let Some(span) = span.filter(|_| !applies) {
            return Err(Fault::new(span, format!("`{option}` belongs to `{owner}` only")));
        }
    }
    let by = written.by.as_deref().copied().unwrap_or(1);
    let described = [
        written.slide.as_ref().map(|blank| slide(blank, written, puzzle)),
        written.swap.as_ref().map(|it| steps(it, &MOVING).map(Family::Swap)),
        written.rotate.as_ref().map(|size| rotate(size, written.turn.as_deref())),
        written.shift.as_ref().map(|lines| match **lines {
            raw::Lines::Rows => Ok(Family::ShiftRows(by)),
            raw::Lines::Columns => Ok(Family::ShiftColumns(by)),
        }),
        written.reverse.as_ref().map(|runs| match **runs {
            raw::Runs::Prefixes => Ok(Family::ReversePrefixes),
            raw::Runs::Segments => Ok(Family::ReverseSegments),
        }),
        written.cycles.as_ref().map(|cycles| Ok(Family::Cycles(cycles.to_vec()))),
        written.toggle.as_ref().map(|it| steps(it, &[("plus", &PLUS)]).map(Family::Toggle)),
        written.advance.as_ref().map(|cells| Ok(Family::Advance(cells.to_vec()))),
    ];
    let mut given = described.into_iter().flatten();
    match (given.next(), given.next()) {
        (Some(family), None) => family,
        _ => Err(written
            .fault("a family has exactly one of `slide`, `swap`, `rotate`, `shift`, `reverse`, `cycles`, `toggle` and `advance`")
            .help("write each family in its own { }")),
    }
}

const MOVING: [(&str, &[Step]); 2] = [("orthogonal", &ORTHOGONAL), ("knight", &KNIGHT)];

fn steps(written: &At<raw::Steps>, named: &[(&str, &[Step])]) -> Result<Vec<Step>, Fault> {
    match &**written {
        raw::Steps::Offsets(offsets) if (1..=1024).contains(&offsets.len()) => Ok(offsets.clone()),
        raw::Steps::Offsets(_) => Err(written.fault("expected from 1 to 1024 offsets")),
        raw::Steps::Named(name) => {
            named.iter().find(|it| it.0 == name).map(|it| it.1.to_vec()).ok_or_else(|| {
                let known: String = named.iter().map(|it| format!("\"{}\", ", it.0)).collect();
                let help = format!("write {known}or a list of [down, right] offsets");
                written.fault(format!("unknown value `{name}`")).help(help)
            })
        }
    }
}

fn slide(blank: &At<raw::Word>, written: &raw::Family, puzzle: &Puzzle) -> Result<Family, Fault> {
    let name = blank.text();
    let Some(kind) = puzzle.tile_names.iter().position(|known| *known == name) else {
        let fault = blank.fault(format!("there is no tile `{name}` on the board to be the blank"));
        let tiles = fewest_files::excerpt(puzzle.tile_names.join(", "), 60);
        return Err(fault.help(format!("tiles are parted by spaces, so they are {tiles}")));
    };
    Ok(Family::Slide {
        blank: Tile(kind as u8),
        steps: written.steps.as_ref().map_or(Ok(ORTHOGONAL.to_vec()), |it| steps(it, &MOVING))?,
        wrap: written.wrap.as_deref() == Some(&true),
    })
}

fn rotate(size: &At<String>, turn: Option<&raw::Turn>) -> Result<Family, Fault> {
    let side = |text: &str| text.trim().parse::<u16>().ok().filter(|&it| it > 0).map(usize::from);
    let window = (size.split_once(['x', 'X', '×', '*']))
        .and_then(|(rows, columns)| Some(Shape { rows: side(rows)?, columns: side(columns)? }))
        .ok_or_else(|| size.fault("expected rows x columns, such as \"2x2\""))?;
    let turn = match turn {
        Some(raw::Turn::Clockwise) => Turn::Clockwise,
        Some(raw::Turn::Counterclockwise) => Turn::Counterclockwise,
        Some(raw::Turn::Half) => Turn::Half,
        None => {
            let fault = size.fault("`rotate` needs a `turn`");
            return Err(fault.help("add turn = \"clockwise\", \"counterclockwise\" or \"half\""));
        }
    };
    Ok(Family::Rotate(window, turn))
}
