//! One item of the `moves` list: which family of moves it describes.

use fewest_files::{Fault, excerpt};
use fewest_puzzle::{Family, KNIGHT, ORTHOGONAL, PLUS, Puzzle, Shape, Step, Tile, Turn};

use crate::definition::raw::{self, Word};
use crate::definition::spanned::{Spanned, span_of, value_of};

const MAX_OFFSETS: usize = 1024;
/// The most characters that are shown of the list of a puzzle's tiles.
const SHOWN_LIST_CHARACTERS: usize = 60;

/// A list of steps that a definition can give by name.
struct NamedSteps {
    name: &'static str,
    steps: &'static [Step],
}

/// The named steps along which tiles can slide or swap.
const MOVEMENTS: &[NamedSteps] = &[
    NamedSteps { name: "orthogonal", steps: &ORTHOGONAL },
    NamedSteps { name: "knight", steps: &KNIGHT },
];
/// The named patterns of cells that a toggle can change.
const TOGGLE_PATTERNS: &[NamedSteps] = &[NamedSteps { name: "plus", steps: &PLUS }];

/// The family that `table` describes, for the tiles of `puzzle`.
pub(super) fn build(table: &Spanned<raw::Family>, puzzle: &Puzzle) -> Result<Family, Fault> {
    check_options(table)?;
    // Each key that names a family gives one of these, and exactly one such key must be written.
    let candidates = [
        table.slide.as_ref().map(|blank| slide(blank, table, puzzle)),
        table.swap.as_ref().map(|written| steps(written, MOVEMENTS).map(Family::Swap)),
        table.rotate.as_ref().map(|size| rotate(size, value_of(&table.turn))),
        value_of(&table.shift).map(|lines| Ok(shift(lines, value_of(&table.by).unwrap_or(1)))),
        value_of(&table.reverse).map(|runs| Ok(reverse(runs))),
        value_of(&table.cycles).map(|cycles| Ok(Family::Cycles(cycles))),
        table.toggle.as_ref().map(|written| steps(written, TOGGLE_PATTERNS).map(Family::Toggle)),
        value_of(&table.advance).map(|cells| Ok(Family::Advance(cells))),
    ];
    let mut described: Vec<_> = candidates.into_iter().flatten().collect();
    if described.len() != 1 {
        let fault = table.fault(
            "a family has exactly one of `slide`, `swap`, `rotate`, `shift`, `reverse`, `cycles`, \
             `toggle` and `advance`",
        );
        return Err(fault.help("write each family in its own { }"));
    }
    described.remove(0)
}

/// Refuses an option that is written without the family that it is for.
fn check_options(table: &raw::Family) -> Result<(), Fault> {
    if table.slide.is_none() {
        refuse_option(&table.steps, "steps", "slide")?;
        refuse_option(&table.wrap, "wrap", "slide")?;
    }
    if table.rotate.is_none() {
        refuse_option(&table.turn, "turn", "rotate")?;
    }
    if table.shift.is_none() {
        refuse_option(&table.by, "by", "shift")?;
    }
    Ok(())
}

/// Gives a fault if the `option`, whose key is `key`, is written.
fn refuse_option<T>(option: &Option<Spanned<T>>, key: &str, family: &str) -> Result<(), Fault> {
    match span_of(option) {
        Some(span) => Err(Fault::new(span, format!("`{key}` belongs to `{family}` only"))),
        None => Ok(()),
    }
}

/// Reads a list of offsets, or the name of one of the `known` lists.
fn steps(written: &Spanned<raw::Steps>, known: &[NamedSteps]) -> Result<Vec<Step>, Fault> {
    match written.value() {
        raw::Steps::Offsets(offsets) => {
            if !(1..=MAX_OFFSETS).contains(&offsets.len()) {
                return Err(written.fault(format!("expected from 1 to {MAX_OFFSETS} offsets")));
            }
            Ok(offsets.clone())
        }
        raw::Steps::Named(name) => {
            if let Some(list) = known.iter().find(|list| list.name == name) {
                return Ok(list.steps.to_vec());
            }
            let names: String = known.iter().map(|list| format!("\"{}\", ", list.name)).collect();
            let fault = written.fault(format!("unknown value `{name}`"));
            Err(fault.help(format!("write {names}or a list of [down, right] offsets")))
        }
    }
}

fn slide(blank: &Spanned<Word>, table: &raw::Family, puzzle: &Puzzle) -> Result<Family, Fault> {
    let name = blank.text();
    let Some(kind) = puzzle.tile_names.iter().position(|known| *known == name) else {
        let fault = blank.fault(format!("there is no tile `{name}` on the board to be the blank"));
        let tiles = excerpt(puzzle.tile_names.join(", "), SHOWN_LIST_CHARACTERS);
        return Err(fault.help(format!("tiles are parted by spaces, so they are {tiles}")));
    };
    let steps = match &table.steps {
        Some(written) => steps(written, MOVEMENTS)?,
        None => ORTHOGONAL.to_vec(),
    };
    let wrap = value_of(&table.wrap).unwrap_or(false);
    Ok(Family::Slide { blank: Tile(kind as u8), steps, wrap })
}

fn rotate(size: &Spanned<String>, turn: Option<raw::Turn>) -> Result<Family, Fault> {
    let window =
        parse_shape(size).ok_or_else(|| size.fault("expected rows x columns, such as \"2x2\""))?;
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

/// Reads a size such as `2x3`, with any of the usual signs for "times".
fn parse_shape(text: &str) -> Option<Shape> {
    let (rows, columns) = text.split_once(['x', 'X', '×', '*'])?;
    let rows = usize::from(rows.trim().parse::<u16>().ok()?);
    let columns = usize::from(columns.trim().parse::<u16>().ok()?);
    (rows > 0 && columns > 0).then_some(Shape { rows, columns })
}

fn shift(lines: raw::Lines, distance: i32) -> Family {
    match lines {
        raw::Lines::Rows => Family::ShiftRows(distance),
        raw::Lines::Columns => Family::ShiftColumns(distance),
    }
}

fn reverse(runs: raw::Runs) -> Family {
    match runs {
        raw::Runs::Prefixes => Family::ReversePrefixes,
        raw::Runs::Segments => Family::ReverseSegments,
    }
}
