//! Drawing one valid case, as near to a style as its conditions allow.

use fewest_task::Cancel;

use super::DrawError;
use super::outline::Outline;
use super::random::Random;
use super::repair::Repair;
use super::scalars;
use super::style::{Pick, Style};
use super::values::Drawer;
use crate::env::{Env, Unfit};
use crate::value::{Case, Value};

/// How many attempts a case gets. Each strays further from the style.
const ATTEMPTS: u32 = 40;
/// From this attempt on, large sizes are lowered.
const FIRST_LOWERED_ATTEMPT: u32 = 4;
/// The room for open sizes in a field that a condition may limit, as `sum(len(w) for w in words)`
/// does.
const ROOM_UNDER_A_CONDITION: usize = 1 << 21;

/// What an attempt that has found no case counts as, in values that were gone through.
pub(super) const FAILURE_WORK: u64 = 100_000;

/// A valid case.
pub(super) struct DrawnCase {
    pub values: Case,
    /// What it adds to each total.
    pub amounts: Vec<i64>,
    /// The attempt that made it, from 0.
    pub attempt: u32,
    /// Whether it had to be changed after it was drawn.
    pub was_repaired: bool,
    /// What that took, in this attempt and in the earlier ones.
    pub repair_work: u64,
}

impl DrawnCase {
    /// Whether its sizes are well below those that `style` asked for.
    pub fn was_lowered(&self, style: &Style) -> bool {
        self.attempt >= FIRST_LOWERED_ATTEMPT && matches!(style.sizes, Pick::Greatest(_))
    }
}

/// Draws a case that adds at most `budgets` to the totals, beginning with `first_attempt`.
/// The inner error is what stopped the last attempt.
pub(super) fn draw(
    outline: &Outline<'_>,
    style: &Style,
    budgets: &[i64],
    first_attempt: u32,
    random: &mut Random,
    cancel: &Cancel,
) -> Result<Result<DrawnCase, Unfit>, DrawError> {
    let mut env = Env::new(outline.format);
    let mut attempt = first_attempt;
    let mut repair_work = 0;
    loop {
        cancel.check()?;
        let style = relaxed(*style, attempt, random);
        let drawn = scalars::choose(outline, &mut env, &style, budgets, random).map(|scalars| {
            let salt = random.word();
            let mut drawer =
                Drawer { env: &mut env, random, style, salt, room: usize::MAX, repair_work };
            let filled = fill(outline, &mut drawer, &scalars, budgets);
            repair_work = drawer.repair_work;
            filled
        });
        match drawn {
            Ok(Ok(case)) => return Ok(Ok(DrawnCase { attempt, ..case })),
            Err(unfit) | Ok(Err(unfit)) if let Some(advice) = unfit.advice_if_fatal() => {
                let fault =
                    unfit.explained("some inputs that the fields allow cannot be validated");
                return Err(DrawError::Impossible(fault.help(advice)));
            }
            // Whether the scalars can be met does not depend on the style.
            Err(unfit) => return Ok(Err(unfit)),
            Ok(Err(unfit)) if attempt + 1 >= ATTEMPTS => return Ok(Err(unfit)),
            Ok(Err(_)) => attempt += 1,
        }
    }
}

/// The style for an attempt. The second has other scalars, and later ones other shapes and sizes:
/// larger ones where the least were asked for, and smaller ones where the greatest were.
fn relaxed(style: Style, attempt: u32, random: &mut Random) -> Style {
    let step = attempt / 2;
    let growth =
        |base: u64| base + u64::from(step) + if step > 8 { 1 << (2 * (step - 8)) } else { 0 };
    let sizes = match style.sizes {
        Pick::Least(offset) => Pick::Least(growth(offset)),
        Pick::Small(reach) => Pick::Small(growth(reach)),
        _ if attempt >= FIRST_LOWERED_ATTEMPT + 8 => Pick::Small(growth(0)),
        _ if attempt >= FIRST_LOWERED_ATTEMPT => {
            Pick::Halved(2 * (attempt + 1 - FIRST_LOWERED_ATTEMPT))
        }
        Pick::Greatest(offset) => Pick::Greatest(offset + u64::from(step)),
        other => other,
    };
    match attempt {
        0 => style,
        1 => Style { scalars: Pick::random(random), ..style },
        2 => Style { sizes, ..style },
        3 => Style { sizes, ..style }.varied(random),
        _ => Style { sizes, focus: None, is_sparse: false, without: None, ..style }.varied(random),
    }
}

/// Draws the fields that are not scalars, and repairs the case.
fn fill<'a>(
    outline: &Outline<'a>,
    drawer: &mut Drawer<'a, '_>,
    scalars: &[i64],
    budgets: &[i64],
) -> Result<DrawnCase, Unfit> {
    let format = outline.format;
    let mut values = Vec::with_capacity(scalars.len());
    let mut was_repaired = false;
    for (position, field) in format.fields.iter().enumerate() {
        drawer.room = room_for(outline, position, budgets);
        // Until the list that gives this field's size meets its conditions, that size may be huge.
        if outline.is_sized_by_items(position) {
            was_repaired |= Repair::run(outline, drawer, &mut values, budgets)?;
        }
        let value = if outline.is_scalar(position) {
            let mut chosen = Value::Number(scalars[position]);
            if was_repaired {
                drawer.env.conform(&field.ty, &mut chosen)?;
            }
            chosen
        } else {
            drawer.field(position)?
        };
        drawer.env.bind(position, &field.ty, &value);
        values.push(value);
    }
    drawer.room = (0..scalars.len())
        .map(|field| room_for(outline, field, budgets))
        .fold(usize::MAX, usize::min);
    was_repaired |= Repair::run(outline, drawer, &mut values, budgets)?;
    let amounts: Result<_, _> =
        format.totals.iter().map(|total| drawer.env.number(&total.formula)).collect();
    Ok(DrawnCase {
        values,
        amounts: amounts?,
        attempt: 0,
        was_repaired,
        repair_work: drawer.repair_work,
    })
}

/// The most that the open sizes of a field may add up to.
fn room_for(outline: &Outline<'_>, field: usize, budgets: &[i64]) -> usize {
    let format = outline.format;
    if outline.is_scalar(field) {
        return usize::MAX;
    }
    let totals = format.totals.iter().zip(budgets);
    let budgets = totals.filter(|(total, _)| total.formula.expression.slots().contains(&field));
    let is_in_a_condition =
        format.conditions.iter().any(|condition| condition.expression.slots().contains(&field));
    let room = if is_in_a_condition { ROOM_UNDER_A_CONDITION } else { usize::MAX };
    budgets.map(|(_, &budget)| budget.max(0) as usize).fold(room, usize::min)
}

/// Repairs a case that shrinking has edited. It gives `None` if that cannot be done.
pub(crate) fn mended(outline: &Outline<'_>, mut case: Case) -> Option<Case> {
    let format = outline.format;
    let mut env = Env::new(format);
    for (position, value) in case.iter_mut().enumerate() {
        env.conform_field(position, value).ok()?;
    }
    let budgets: Vec<_> = format.totals.iter().map(|total| total.most).collect();
    let random = &mut Random::new(0, "mending", 0);
    let mut drawer = Drawer {
        env: &mut env,
        random,
        style: Style::plain(Pick::LEAST),
        salt: 0,
        room: 0,
        repair_work: 0,
    };
    Repair::run(outline, &mut drawer, &mut case, &budgets).ok()?;
    Some(case)
}
