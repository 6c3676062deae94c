//! The moves of a repair, in the order in which they are tried: the gentlest first, so that a case
//! keeps as much of its shape as it can.

use super::edits::{Action, Reach};
use crate::draw::random::Random;
use crate::draw::style::{GraphShape, GridShape, Pattern, Pick, Style};
use crate::types::{Dependence, Range, Size, Type};

/// How many of a word's characters are tried in turn.
const LETTERS_TRIED: usize = 3;
/// How many of a record's parts are tried in turn.
const PARTS_TRIED: usize = 4;
/// How many of the first patterns a field is drawn again in.
const PATTERNS_TRIED: usize = 10;

/// One way to change a field, for a goal that is missed by some *shortfall*.
#[derive(Clone, Copy, Debug)]
pub(super) enum Move {
    /// Does something to the whole value.
    Whole(Action),
    /// Adds the shortfall, divided by this, to a number.
    Close(i64),
    /// Does something to some of its items.
    Items(Which, Change, Reach),
    /// Takes the shortfall off its end.
    Trim,
    /// Draws it again, with the shortfall taken off the room for its items' sizes.
    Tighten,
    /// Scales all its numbers down by as much as the goal seems to need.
    Scale,
    /// Draws one part of every item again. An item that is a number is its own part 0.
    Column(usize, Order),
    /// Draws all the parts again that have the range of this one, with no number twice among them.
    DistinctColumns(usize),
    /// Makes a square symmetric.
    Mirror,
    /// Does something to the diagonal of a square.
    Diagonal(Action),
    Sort {
        is_descending: bool,
    },
    /// Draws it again.
    Redraw(Style),
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Order {
    Shuffled,
    Ascending,
    Descending,
    Equal,
}

/// Which items a move changes.
#[derive(Clone, Copy, Debug)]
pub(super) enum Which {
    Ends(Reach),
    /// As many as the shortfall divided by this, or all if they are fewer.
    Enough(u64),
    /// One in this many.
    Share(usize),
    /// Those this far after the turns in which an `all` fails. Each change is kept only if it helps.
    Failing(usize),
}

/// What a move does to each of those.
#[derive(Clone, Copy, Debug)]
pub(super) enum Change {
    Do(Action),
    /// Shifts it by its share of the shortfall, in this direction.
    Shift(i64),
    /// Shortens it by its share of the shortfall.
    Trim,
    /// Draws it again.
    Redraw,
    /// Makes it the same as an item that does not fail.
    Copy,
}

/// The moves to try first on a field of the type `ty`. `goes_by_items` says that the goal is an
/// `all`, and `numbers` has the values of the other numbers in it.
pub(super) fn planned(ty: &Type, style: Style, goes_by_items: bool, numbers: &[i64]) -> Vec<Move> {
    if ty.range().is_some() {
        let mut moves = [-1, 1, -2, 2].map(Move::Close).to_vec();
        moves.extend([Action::Shift(-1), Action::Shift(1), Action::HALVE].map(Move::Whole));
        moves.extend(numbers.iter().map(|&number| Move::Whole(Action::Set(number))));
        return moves;
    }
    let changes = changes_for(ty);
    let mut moves = for_the_whole(ty, goes_by_items);
    if goes_by_items {
        for offset in [0, 1] {
            let first =
                [Change::Do(Action::Swap), Change::Redraw].map(|change| (change, Reach::All));
            let all = first
                .into_iter()
                .chain(changes.iter().copied())
                .chain([(Change::Copy, Reach::All)]);
            moves.extend(
                all.map(|(change, reach)| Move::Items(Which::Failing(offset), change, reach)),
            );
        }
    }
    let ends = [Which::Ends(Reach::FIRST), Which::Ends(Reach::LAST)];
    // Random items may be the wrong ones, so they are tried again before the shape is given up.
    for which in ends.into_iter().chain([1, 2, 1, 2].map(Which::Enough)) {
        moves.extend(changes.iter().map(|&(change, reach)| Move::Items(which, change, reach)));
    }
    for &number in numbers {
        moves.push(Move::Items(
            Which::Ends(Reach::Any),
            Change::Do(Action::Set(number)),
            Reach::Any,
        ));
    }
    moves.extend(for_columns(ty));
    moves.extend([
        Move::Trim,
        Move::Sort { is_descending: false },
        Move::Sort { is_descending: true },
    ]);
    moves.push(Move::Items(Which::Share(1), Change::Do(Action::HALVE), Reach::All));
    if let Type::Graph(_) = ty {
        moves.extend(
            GraphShape::ALL.map(|graph| Move::Redraw(Style { graph, is_in_order: true, ..style })),
        );
    }
    let redraw =
        |values| Move::Redraw(Style { values, grid: GridShape::Plain, without: None, ..style });
    moves.extend(Pattern::ALL[..PATTERNS_TRIED].iter().copied().map(redraw));
    moves
}

/// The moves that meet a common condition in one step, where changing items would take very many.
fn for_the_whole(ty: &Type, goes_by_items: bool) -> Vec<Move> {
    let mut moves = Vec::new();
    if goes_by_items {
        let blank = match ty {
            Type::Matrix(_) => Some(Action::Set(0)),
            Type::Grid(grid) => grid.letters.chars.first().copied().map(Action::Letter),
            _ => None,
        };
        moves.extend(blank.into_iter().flat_map(|blank| [Move::Mirror, Move::Diagonal(blank)]));
        return moves;
    }
    let inner = &ty.descendants()[1..];
    if inner.iter().flat_map(|ty| ty.sizes()).any(Size::is_open) {
        moves.push(Move::Tighten);
    }
    if inner.iter().any(|ty| ty.range().is_some()) {
        moves.push(Move::Scale);
    }
    moves
}

/// The moves that make a column distinct, strictly ordered or all equal, or several distinct
/// together. They keep little of the shape.
pub(super) fn for_columns(ty: &Type) -> Vec<Move> {
    let parts: Vec<_> = columns_of(ty).collect();
    let orders = [Order::Shuffled, Order::Ascending, Order::Descending, Order::Equal];
    let mut moves: Vec<_> =
        parts.iter().flat_map(|&part| orders.map(|order| Move::Column(part, order))).collect();
    // The last column is drawn with any earlier one of its range, so it needs no move of its own.
    if let Some((_, earlier)) = parts.split_last() {
        moves.extend(earlier.iter().copied().map(Move::DistinctColumns));
    }
    moves
}

/// The first few parts of a list's items that are numbers of one range each.
pub(super) fn columns_of(ty: &Type) -> impl Iterator<Item = usize> {
    (0..PARTS_TRIED).filter(|&part| column_range(ty, part).is_some())
}

/// The range of this part of a list's items, if it is the same for all of them.
pub(super) fn column_range(ty: &Type, part: usize) -> Option<&Range> {
    let Type::List(list) = ty else { return None };
    let column = match &*list.item {
        Type::Record(parts) => &parts.get(part)?.ty,
        item => (part == 0).then_some(item)?,
    };
    column.range().filter(|range| range.dependence <= Dependence::Fields)
}

/// The changes that can do something to the items of `ty`, each with its reach inside an item.
fn changes_for(ty: &Type) -> Vec<(Change, Reach)> {
    let inner = ty.descendants();
    let parts = inner
        .iter()
        .map(|ty| if let Type::Record(parts) = ty { parts.len() } else { 0 })
        .max()
        .unwrap_or(0);
    let has_rows = inner.iter().skip(1).any(|ty| !ty.sizes().is_empty())
        || matches!(ty.layout(), Type::Grid(_) | Type::Matrix(_));
    let reaches: Vec<Reach> = match (parts, has_rows) {
        (0, false) => vec![Reach::All],
        (0, true) => vec![Reach::FIRST, Reach::LAST, Reach::Any],
        _ => (0..parts.min(PARTS_TRIED)).rev().map(Reach::At).collect(),
    };
    let mut changes = Vec::new();
    if inner.iter().any(|ty| ty.range().is_some()) {
        changes.extend([Change::Shift(-1), Change::Shift(1)]);
    }
    if let Some(letters) = inner.iter().find_map(|ty| ty.letters()) {
        changes.extend(
            letters
                .chars
                .iter()
                .take(LETTERS_TRIED)
                .map(|&letter| Change::Do(Action::Letter(letter))),
        );
    }
    let mut all: Vec<_> = reaches
        .iter()
        .flat_map(|&reach| changes.iter().map(move |&change| (change, reach)))
        .collect();
    if has_rows {
        all.push((Change::Trim, Reach::All));
    }
    all
}

/// Any move at all, for when the planned ones have not helped.
pub(super) fn random(ty: &Type, style: Style, goes_by_items: bool, random: &mut Random) -> Move {
    if ty.range().is_some() || random.one_in(6) {
        return Move::Redraw(Style { scalars: Pick::random(random), ..style.varied(random) });
    }
    let letters = ty
        .descendants()
        .into_iter()
        .find_map(Type::letters)
        .map_or(&[][..], |letters| &letters.chars);
    let action = match letters {
        [] => Action::Shift(random.spread(-1000, 1000)),
        _ => Action::Letter(random.choose(letters)),
    };
    let change = random.choose(&[
        Change::Do(action),
        Change::Redraw,
        Change::Copy,
        Change::Shift(-1),
        Change::Shift(1),
    ]);
    let failing = Which::Failing(random.index(2));
    let some = [Which::Ends(Reach::Any), Which::Enough(1), Which::Share(1 << random.index(8))];
    let which = if goes_by_items && !random.one_in(4) { failing } else { random.choose(&some) };
    Move::Items(which, change, random.choose(&[Reach::All, Reach::Any, Reach::Any]))
}
