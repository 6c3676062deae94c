//! The `[input]`, `[output]` and `[function]` tables.

use fewest_files::is_blank;
use fewest_puzzle::{Ends, Puzzle};

use super::moves::Naming;
use super::raw::{self, At};
use crate::{Cases, Fault, InputFormat, OutputFormat, Piece, Rules, Sequences, Template};

const MAX_CASES: usize = 10_000_000;

pub fn input(written: &raw::Input, puzzle: &Puzzle) -> Result<InputFormat, Fault> {
    let cases = written.cases.as_deref().copied().unwrap_or_default();
    let max_cases = match (&written.max_cases, cases) {
        (None, Cases::One) => 1,
        (None, _) => 1000,
        (Some(most), Cases::One) if **most != 1 => {
            return Err(most
                .fault("a file holds one case")
                .help("add cases = \"count\" or \"until-eof\""));
        }
        (Some(most), _) if (1..=MAX_CASES).contains(most) => **most,
        (Some(most), _) => return Err(most.fault(format!("expected from 1 to {MAX_CASES}"))),
    };
    if let Some(form) = written.board.as_ref().filter(|form| form.is_packed())
        && let Some(long) = puzzle.tile_names.iter().find(|name| name.chars().count() > 1)
    {
        let fault = form.fault(format!(
            "tile `{long}` is too long for a packed form, which has one character a tile"
        ));
        return Err(fault.help("use \"grid\" or \"line\", or rename the tiles"));
    }
    let board = written.board.as_deref().copied().unwrap_or_default();
    let boards = match puzzle.ends {
        Ends::Goals(_) => vec![Piece::Start],
        Ends::Start(_) => vec![Piece::Goal],
        Ends::Open(_) => vec![Piece::Start, Piece::Text("\n".into()), Piece::Goal],
    };
    let case = match &written.case {
        None => Template(boards),
        Some(text) => {
            let case = Template::parse(text, &boards).map_err(|it| text.fault(it))?;
            if boards.iter().any(|it| !matches!(it, Piece::Text(_)) && case.count(it) != 1) {
                return Err(text.fault("a case must give each of its boards exactly once"));
            }
            let runs_on = case.0.windows(2).any(|pair| match pair {
                [Piece::Text(_), _] => false,
                [_, Piece::Text(after)] => puzzle.tile_names.iter().any(|name| {
                    after.bytes().next().is_some_and(|it| name.as_bytes()[1..].contains(&it))
                }),
                _ => true,
            });
            if runs_on && !board.is_packed() {
                return Err(text.fault(
                    "a board's last tile runs into what follows; put a space or \\n after it",
                ));
            }
            case
        }
    };
    Ok(InputFormat {
        cases,
        max_cases,
        case,
        board,
        max_distance: written.max_distance.as_deref().copied(),
    })
}

pub fn output(
    written: &raw::Output,
    puzzle: &Puzzle,
    namings: &[Naming],
    input: &InputFormat,
) -> Result<OutputFormat, Fault> {
    let case = match &written.case {
        None => Template(vec![Piece::Distance]),
        Some(text) => answer_template(text)?,
    };
    let unreachable = written.unreachable.as_ref().map(|it| {
        if it.text().trim().is_empty() {
            return Err(it.fault("this answer is empty"));
        }
        Template::parse(&it.text(), &[Piece::Number]).map_err(|message| it.fault(message))
    });
    if let (Some(most), None) = (&written.max_distance, &unreachable) {
        return Err(most
            .fault("a case that needs more moves has no answer")
            .help("add `unreachable = \"-1\"` to [output]"));
    }
    let format = OutputFormat {
        case,
        unreachable: unreachable.transpose()?,
        max_distance: written.max_distance.as_deref().copied(),
        moves: written.moves.as_deref().copied().unwrap_or_default(),
        separator: written.separator.as_deref().cloned().unwrap_or_default(),
    };
    if let Some(separator) = written
        .separator
        .as_ref()
        .filter(|it| it.contains(|it: char| it.is_control() && it != '\n'))
    {
        return Err(separator.fault("the separator holds a control character"));
    }
    if format.has_moves() {
        check_names(puzzle, namings, &format.separator)?;
        if let Some((text, help)) = written.case.as_ref().zip(unclear_end(puzzle, &format, input)) {
            return Err(text.fault("nothing shows where a sequence of moves ends").help(help));
        }
    } else if let Some(moves) = &written.moves {
        return Err(moves.fault("answers hold no moves").help("use `{moves}` in `case`"));
    }
    Ok(format)
}

fn answer_template(text: &At<String>) -> Result<Template, Fault> {
    let case = Template::parse(text, &[Piece::Distance, Piece::Moves, Piece::Number])
        .map_err(|it| text.fault(it))?;
    if case.count(&Piece::Moves) > 1 {
        return Err(text.fault("`{moves}` can be used only once"));
    }
    if case.count(&Piece::Moves) + case.count(&Piece::Distance) == 0 {
        return Err(text.fault("an answer needs `{distance}` or `{moves}`"));
    }
    Ok(case)
}

/// A sequence must read back in only one way, by taking the longest name each time.
fn check_names(puzzle: &Puzzle, namings: &[Naming], separator: &str) -> Result<(), Fault> {
    let names = || puzzle.moves.iter().map(|it| it.name.as_str());
    for (name, naming) in names().zip(namings) {
        let fault = |message: String| Fault::new(naming.span.clone(), message);
        if !naming.is_given {
            let fault = fault("answers use `{moves}`, but these moves have no names".into());
            return Err(fault.help("add `name = \"A\"` for a single move, or `names = [...]`"));
        }
        if name.contains(is_blank)
            || (!separator.trim().is_empty() && name.contains(separator.trim()))
        {
            return Err(fault(format!("the name `{name}` holds a space or the separator")));
        }
        let extensions =
            names().filter_map(|longer| longer.strip_prefix(name)).filter(|it| !it.is_empty());
        let mut extensions = extensions.filter(|_| separator.is_empty());
        if let Some(rest) =
            extensions.find(|rest| names().any(|it| it.starts_with(rest) || rest.starts_with(it)))
        {
            let fault = fault(format!(
                "`{name}{rest}` could also be read as `{name}` and then another move"
            ));
            return Err(fault.help("set `separator = \" \"` in [output], or rename the moves"));
        }
    }
    Ok(())
}

/// What to do, if the text next to a sequence could be taken for more of its moves.
fn unclear_end(
    puzzle: &Puzzle,
    format: &OutputFormat,
    input: &InputFormat,
) -> Option<&'static str> {
    let names = || puzzle.moves.iter().map(|it| it.name.as_str());
    let is_number = |piece: &Piece| matches!(piece, Piece::Distance | Piece::Number);
    let pieces = &format.case.0;
    let at = pieces.iter().position(|piece| *piece == Piece::Moves)?;
    let mut beside = pieces[..at].last().into_iter().chain(pieces.get(at + 1));
    if beside.any(is_number) && names().any(|name| name.contains(|it: char| it.is_ascii_digit())) {
        return Some("put a space between `{moves}` and the number");
    }
    // The length of a shortest sequence is known.
    if format.moves != Sequences::Any || input.max_cases == 1 || !format.separator.contains('\n') {
        return None;
    }
    // With a move a line, the next line may be the same answer's or the first of any other.
    let spell = |piece: &Piece| match piece {
        Piece::Text(text) => text.clone(),
        Piece::Moves => names().take(1).collect(),
        _ => "0".to_owned(),
    };
    let has_numbers = names().any(|name| name.bytes().all(|it| it.is_ascii_digit()));
    let is_move = |line: &str| names().any(|name| name == line) || (has_numbers && line == "0");
    let rest: String = pieces[at + 1..].iter().map(spell).collect();
    let is_unclear = [&format.case].into_iter().chain(&format.unreachable).any(|next| {
        let following = format!("{rest}\n{}", next.0.iter().map(spell).collect::<String>());
        let mut lines = following.split('\n').map(str::trim);
        lines.next() == Some("") && lines.next().is_some_and(is_move)
    });
    is_unclear.then_some(
        "close each answer with a word, as in \"{moves}\\nend\", or use `separator = \" \"`",
    )
}

pub fn function(name: &At<String>, rules: &Rules) -> Result<String, Fault> {
    let is_identifier = name.starts_with(|it: char| it.is_ascii_alphabetic())
        && name.chars().all(|it| it.is_ascii_alphanumeric() || it == '_');
    let is_integer = |text: &String| text.parse::<i32>().is_ok_and(|it| it.to_string() == *text);
    let is_number = |it: &Template| matches!(&it.0[..], [Piece::Text(text)] if is_integer(text));
    let objection = if !is_identifier {
        "a function's name is a letter, then letters, digits and `_`"
    } else if !rules.puzzle.tile_names.iter().all(is_integer) {
        "a function takes rows of integers, so every tile must be an integer"
    } else if rules.output.case.0 != [Piece::Distance]
        || !rules.output.unreachable.iter().all(is_number)
    {
        "a function returns an integer, so the answer must be `{distance}` and `unreachable` an integer"
    } else if !rules.input.case.literal().trim().is_empty() {
        "a function needs cases that hold only their boards and white space"
    } else {
        return Ok(name.to_string());
    };
    Err(name.fault(objection))
}
