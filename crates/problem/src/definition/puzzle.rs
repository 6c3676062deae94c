//! The `[puzzle]` table: its boards and tiles.

use fewest_files::is_blank;
use fewest_puzzle::{Board, Ends, MAX_CELLS, Puzzle, Shape, Stock, Tile};

use super::moves::{self, Naming};
use super::raw::{self, At};
use crate::Fault;

const MAX_GOALS: usize = 1024;
const MAX_NAME_CHARACTERS: usize = 32;

pub fn build(written: &At<raw::Puzzle>) -> Result<(Puzzle, Vec<Naming>), Fault> {
    let given: Vec<_> =
        [&written.goal, &written.start, &written.tiles].into_iter().flatten().collect();
    let boards = match given[..] {
        [boards] => boards,
        [] => return Err(written.fault("[puzzle] needs one of `goal`, `start` and `tiles`")),
        [_, second, ..] => {
            let fault = second.fault("only one of `goal`, `start` and `tiles` may be given");
            return Err(fault.help("where the input gives both boards, use `tiles` alone"));
        }
    };
    let most = if written.goal.is_some() { MAX_GOALS } else { 1 };
    if !(1..=most).contains(&boards.all().len()) {
        let expected =
            if most == 1 { "one board".to_owned() } else { format!("from 1 to {most} boards") };
        return Err(boards.fault(format!("expected {expected}")));
    }
    let grids: Vec<_> = boards
        .all()
        .iter()
        .map(|text| grid(text))
        .collect::<Result<_, _>>()
        .map_err(|it| boards.fault(it))?;
    let shape = grids[0].0;
    let mut tile_names = written.values.as_ref().map(values).transpose()?.unwrap_or_default();
    if written.values.is_none() {
        for name in &grids[0].1 {
            if !tile_names.iter().any(|known| known == name) {
                tile_names.push((*name).to_owned());
            }
        }
    }
    let number = |(own_shape, names): &(Shape, Vec<&str>)| {
        if *own_shape != shape {
            return Err(boards.fault("the goals differ in size"));
        }
        let tile = |name: &&str| match tile_names.iter().position(|known| known == name) {
            Some(kind) => Ok(Tile(kind as u8)),
            None if written.values.is_some() => {
                Err(boards.fault(format!("`{name}` is not one of the `values`")))
            }
            None => Err(different_tiles(boards)),
        };
        names.iter().map(tile).collect::<Result<Board, _>>()
    };
    let mut numbered: Vec<_> = grids.iter().map(number).collect::<Result<_, _>>()?;
    let stock = match written.values {
        Some(_) => Stock::Free(tile_names.len()),
        None => Stock::of(&numbered[0], tile_names.len()),
    };
    if numbered.iter().any(|board| stock.surplus(board).is_some()) {
        return Err(different_tiles(boards));
    }
    let ends = match (&written.goal, &written.start) {
        (Some(_), _) => Ends::Goals(numbered),
        (_, Some(_)) => Ends::Start(numbered.remove(0)),
        _ => Ends::Open(numbered.remove(0)),
    };
    let mut puzzle = Puzzle { shape, tile_names, stock, moves: Vec::new(), ends };
    let namings = moves::lay(&written.moves, &mut puzzle)?;
    Ok((puzzle, namings))
}

fn different_tiles(boards: &At<raw::Boards>) -> Fault {
    boards
        .fault("the goals hold different tiles")
        .help("if a cell may hold any value, list them in `values`")
}

fn check_name(name: &str) -> Result<(), String> {
    let is_plain = !name.contains(|it: char| is_blank(it) || it.is_control() || it == '/');
    if is_plain && (1..=MAX_NAME_CHARACTERS).contains(&name.chars().count()) {
        return Ok(());
    }
    Err(format!(
        "a tile's name is 1 to {MAX_NAME_CHARACTERS} characters, with no space, `/` or control code"
    ))
}

fn grid(text: &str) -> Result<(Shape, Vec<&str>), String> {
    let rows = text
        .split(['/', '\n'])
        .map(|row| row.split(is_blank).filter(|it| !it.is_empty()).collect());
    let rows: Vec<Vec<&str>> = rows.filter(|row: &Vec<_>| !row.is_empty()).collect();
    let columns = rows.first().ok_or("the board is empty")?.len();
    if let Some(ragged) = rows.iter().position(|row| row.len() != columns) {
        let (number, length) = (ragged + 1, rows[ragged].len());
        return Err(format!(
            "the board is ragged: row {number} has {length} tiles, but row 1 has {columns}"
        ));
    }
    let shape = Shape { rows: rows.len(), columns };
    if shape.cells() > MAX_CELLS {
        return Err(format!("the board has {} cells, and the limit is {MAX_CELLS}", shape.cells()));
    }
    let names = rows.concat();
    names.iter().try_for_each(|name| check_name(name))?;
    Ok((shape, names))
}

fn values(written: &At<Vec<At<raw::Word>>>) -> Result<Vec<String>, Fault> {
    if !(2..=MAX_CELLS).contains(&written.len()) {
        return Err(written.fault(format!("expected from 2 to {MAX_CELLS} values")));
    }
    let mut names = Vec::new();
    for value in written.iter() {
        let name = value.text();
        check_name(&name).map_err(|it| value.fault(it))?;
        if names.contains(&name) {
            return Err(value.fault(format!("`{name}` is listed twice")));
        }
        names.push(name);
    }
    Ok(names)
}
