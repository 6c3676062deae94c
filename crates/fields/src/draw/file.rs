//! Drawing one file: how many cases it has, and how they share the totals.

use fewest_files::grouped;
use fewest_task::Cancel;

use super::case::{self, DrawnCase};
use super::outline::Outline;
use super::plan::{Filling, Recipe};
use super::random::Random;
use super::style::{Pick, Style};
use super::{DrawError, Drawn, Ticket};
use crate::env::Reason;
use crate::format::Format;
use crate::write::Writer;

/// A file of large cases gets more of them only while it stays within this size.
const COMFORTABLE_BYTES: usize = 2 << 20;
/// How many cases a file of several has.
const SEVERAL: usize = 12;
const UNMET_ADVICE: &str =
    "if it can be met, narrow the fields with `bounds`, or give the group a `generator`";

/// Draws the files of one format.
pub struct Sampler<'a> {
    pub(super) outline: Outline<'a>,
    /// The smallest case that was found. Room for one like it is kept for each case still to come.
    least: DrawnCase,
    pub(super) cancel: &'a Cancel,
}

impl<'a> Sampler<'a> {
    /// Finds a first valid case, or else the place in the definition that rules out all that it tried.
    pub fn new(format: &'a Format, cancel: &'a Cancel) -> Result<Self, DrawError> {
        let outline = Outline::new(format);
        let cases = format.group.as_ref().and_then(|group| group.cases).unwrap_or(1);
        let budgets: Vec<_> = format.totals.iter().map(|total| total.most / cases as i64).collect();
        let style = Style {
            scalars: Pick::Small(0),
            inner_sizes: Pick::LEAST,
            ..Style::plain(Pick::LEAST)
        };
        let least =
            case::draw(&outline, &style, &budgets, 0, &mut Random::new(0, "least", 0), cancel)?;
        let least = least.map_err(|unfit| {
            let fault = unfit.explained(&format.lacks_cases());
            DrawError::Impossible(match unfit.reason {
                Reason::NotMet => fault.help(UNMET_ADVICE),
                _ => fault,
            })
        })?;
        Ok(Self { outline, least, cancel })
    }

    /// Draws a file. It gives `None` if no case was found in the recipe's style, or near it.
    pub(super) fn draw(
        &self,
        recipe: &Recipe,
        random: &mut Random,
    ) -> Result<Option<Drawn>, DrawError> {
        let format = self.outline.format;
        let stated = format.group.as_ref().and_then(|group| group.cases);
        let planned = stated.unwrap_or_else(|| self.planned_cases(recipe.filling));
        let mut left: Vec<i64> = format.totals.iter().map(|total| total.most).collect();
        let mut writer = Writer::new(format);
        let mut drawn = Drawn {
            input: Vec::new(),
            cases: 0,
            purpose: recipe.purpose.clone(),
            repair_work: 0,
            ticket: Ticket::default(),
            was_lowered: false,
        };
        let mut was_changed = false;
        let mut attempt = 0;
        while writer.cases < planned {
            let style = style_of_case(recipe, writer.cases, random);
            let budgets =
                self.budgets(recipe.filling, &left, planned - writer.cases, stated.is_some());
            let found =
                case::draw(&self.outline, &style, &budgets, attempt, random, self.cancel)?.ok();
            let case = match &found {
                Some(case) => case,
                None if stated.is_some() && writer.cases > 0 => &self.least,
                None => break,
            };
            // The next case is likely to need about as much relaxing.
            attempt = case.attempt.saturating_sub(1);
            drawn.repair_work += case.repair_work;
            was_changed |= case.was_repaired || case.attempt > 0;
            drawn.was_lowered |= writer.cases == 0 && case.was_lowered(&style);
            if writer.cases == 0
                && recipe.filling != Filling::Many
                && recipe.filling != Filling::Several
            {
                drawn.purpose += &self.sizes_of(case);
            }
            let bytes_before = writer.len();
            writer.add_case(&case.values);
            left.iter_mut()
                .zip(&case.amounts)
                .for_each(|(left, amount)| *left = left.saturating_sub(*amount));
            let next_needs = if recipe.filling == Filling::Comfortable {
                &case.amounts
            } else {
                &self.least.amounts
            };
            let is_over_total = left.iter().zip(next_needs).any(|(left, needed)| left < needed);
            let is_large_enough = recipe.filling == Filling::Comfortable
                && 2 * writer.len() - bytes_before > COMFORTABLE_BYTES;
            if stated.is_none() && (is_over_total || is_large_enough) {
                break;
            }
        }
        if was_changed {
            drawn.purpose += ", as far as the conditions allow";
        }
        drawn.cases = writer.cases;
        drawn.input = writer.finish();
        Ok((drawn.cases > 0).then_some(drawn))
    }

    /// The most cases that a file with this filling gets.
    fn planned_cases(&self, filling: Filling) -> usize {
        let format = self.outline.format;
        let wanted = match filling {
            Filling::One => 1,
            Filling::Several | Filling::Falling => SEVERAL,
            Filling::Comfortable | Filling::Full | Filling::Many => usize::MAX,
        };
        let within_totals = format.totals.iter().zip(&self.least.amounts).map(|(total, &least)| {
            if least > 0 { (total.most / least) as usize } else { usize::MAX }
        });
        within_totals.fold(wanted.min(format.max_cases()), usize::min)
    }

    /// What the next of `cases_left` may add to each total, of what is `left` of them.
    fn budgets(
        &self,
        filling: Filling,
        left: &[i64],
        cases_left: usize,
        is_count_stated: bool,
    ) -> Vec<i64> {
        let budget = |(&left, &least): (&i64, &i64)| {
            let spare = left.saturating_sub(least.max(0).saturating_mul(cases_left as i64));
            let share = match filling {
                Filling::Many | Filling::Several => spare / cases_left as i64,
                Filling::Full if is_count_stated => spare / cases_left as i64,
                Filling::Falling if cases_left > 1 => spare / 2,
                _ if is_count_stated => spare,
                _ => return left,
            };
            share.saturating_add(least.max(0))
        };
        left.iter().zip(&self.least.amounts).map(budget).collect()
    }

    /// The sizes of a case in words, as in ` (n = 200,000)`.
    fn sizes_of(&self, case: &DrawnCase) -> String {
        let describe = |field: usize| {
            format!(
                "{} = {}",
                self.outline.format.fields[field].name,
                grouped(case.values[field].number().max(0))
            )
        };
        let sizes: Vec<_> = self.outline.size_fields().into_iter().map(describe).collect();
        if sizes.is_empty() { String::new() } else { format!(" ({})", sizes.join(", ")) }
    }
}

/// The style of the case at `index` of a file.
fn style_of_case(recipe: &Recipe, index: usize, random: &mut Random) -> Style {
    let style = recipe.style;
    match recipe.filling {
        Filling::Falling if index > 0 => {
            let sizes = if index % 4 == 3 { Pick::Small(4) } else { Pick::Halved(index as u32) };
            Style { sizes, ..style }.varied(random)
        }
        _ if recipe.is_varied => style.varied(random),
        _ => style,
    }
}
