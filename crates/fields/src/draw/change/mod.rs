//! Changing a case a little, so that it stays valid. A search for hard tests is made of these steps.
//!
//! `edits` changes one value with no regard for the others, and `plane` does that for grids.
//! `resize` then fits the fields that depend on it. `shapes` builds the grids that no number of
//! small changes would reach, and `progression` builds regular runs of items. `symmetry` keeps a
//! matrix or lists symmetric where they are an undirected graph.

mod edits;
mod plane;
mod progression;
mod resize;
mod shapes;
mod symmetry;

use fewest_script::Value as ScriptValue;
use serde::{Deserialize, Serialize};

use self::edits::Changer;
use super::DrawError;
use super::case;
use super::file::Sampler;
use super::random::Random;
use super::repair::Repair;
use super::style::{GraphShape, GridShape, Pattern, Pick, Style};
use super::values::Drawer;
use crate::cases::Case;
use crate::env::{Env, Unfit};
use crate::types::Type;
use crate::value::Value;

/// The most edits in one change.
const MAX_EDITS: usize = 6;
/// One change in this many is repaired if it breaks a condition. The others are given up, which is cheaper.
const REPAIRED_ONE_IN: usize = 4;
/// One change in this many of a table of words gives it a border.
const BORDERED_ONE_IN: usize = 5;
/// A case has to be of about this weight for the work of making it not to be mostly overhead.
const LEAST_WEIGHT: u64 = 24;

/// How large a case is to be built.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Scale {
    /// Each size is at most this much above its least.
    Small(u64),
    /// Each size is the greatest, halved this many times.
    Halved(u32),
    /// The same, with grids in the shape that has this number, and nothing about it left to chance.
    Pure(u32, usize),
    /// Each size is chosen on its own, from all that it may be.
    Mixed,
}

/// The outcome of an attempt to make a case.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Made {
    /// The case, unless it came out invalid or unchanged.
    pub case: Option<Case>,
    /// What its grid looks like, such as `a spiral`, if it has been given a shape.
    pub shape: Option<&'static str>,
    /// About how many values were gone through. It is the same on every machine.
    pub work: u64,
}

/// What is done to one field.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Job<'c> {
    Keep,
    /// It is made to fit its type, which may not be the one that it was drawn for.
    Fit,
    /// It gets this many random edits.
    Edit(usize),
    /// It gets a last row and a last column, by [`Changer::border`].
    Border,
    /// Its grid is built anew: in the pure shape with this number, or else in a random one.
    Shape(Option<usize>),
    /// One of its marks goes to the cell that these numbers name.
    MoveMark(&'c [i64]),
    Set(i64),
}

impl Sampler<'_> {
    /// Draws one case for a search to begin from. Its grids mostly get long and winding shapes.
    pub fn build(&self, scale: Scale, random: &mut Random) -> Result<Made, DrawError> {
        let format = self.outline.format;
        let budgets: Vec<_> = format.totals.iter().map(|total| total.most).collect();
        let style = style_at(scale, random);
        let drawn = case::draw(&self.outline, &style, &budgets, 0, random, self.cancel)?;
        let Ok(drawn) = drawn else {
            return Ok(Made { case: None, shape: None, work: case::FAILURE_WORK });
        };
        let plain = Case(drawn.values);
        let work = plain.weight().max(LEAST_WEIGHT) + drawn.repair_work;
        let has_plane = |field: &crate::format::Field| plane::is_plane(&field.ty);
        let pure = if let Scale::Pure(_, number) = scale { Some(number) } else { None };
        if format.fields.iter().any(has_plane) && (pure.is_some() || !random.one_in(5)) {
            let job_of = |field| if has_plane(field) { Job::Shape(pure) } else { Job::Keep };
            let jobs: Vec<_> = format.fields.iter().map(job_of).collect();
            let shaped = self.apply(&plain, &jobs, &[], true, random);
            let case = shaped.case.clone().or(Some(plain));
            return Ok(Made { case, work: work + shaped.work, ..shaped });
        }
        Ok(Made { case: Some(plain), shape: None, work })
    }

    /// Makes a few random edits. The `clue` is the numbers in a state that matters to the answer, if
    /// there are any. They may name a cell or a vertex, which is then likelier to be changed.
    pub fn change(&self, case: &Case, clue: &[i64], random: &mut Random) -> Made {
        let format = self.outline.format;
        if let Some(jobs) = self.bordering(case).filter(|_| random.one_in(BORDERED_ONE_IN)) {
            return self.apply(case, &jobs, clue, false, random);
        }
        let mut lots = Vec::new();
        for (position, field) in format.fields.iter().enumerate() {
            let numbers = format.extents[position].numbers;
            let count = match field.ty {
                Type::Integer(_) if numbers.least == numbers.greatest => 0,
                Type::Integer(_) if self.outline.is_size(position) => 1,
                Type::Integer(_) | Type::Real { .. } | Type::Choice(_) => 3,
                Type::Grid(_) | Type::Matrix(_) => 40,
                _ => 12,
            };
            lots.extend(std::iter::repeat_n(position, count));
        }
        let mut jobs = vec![Job::Keep; format.fields.len()];
        for _ in (0..MAX_EDITS).take_while(|_| !lots.is_empty()) {
            let job = &mut jobs[random.choose(&lots)];
            *job = Job::Edit(if let Job::Edit(count) = *job { count + 1 } else { 1 });
            if !random.one_in(3) {
                break;
            }
        }
        self.apply(case, &jobs, clue, random.one_in(REPAIRED_ONE_IN), random)
    }

    /// The jobs that give a table of words one more row and one more column, if the case has such a table.
    fn bordering(&self, case: &Case) -> Option<Vec<Job<'static>>> {
        let fields = &self.outline.format.fields;
        let table = fields.iter().position(|field| resize::is_table_of_words(&field.ty))?;
        let mut jobs = vec![Job::Keep; fields.len()];
        for size in
            fields[table].ty.sizing_slots().into_iter().filter(|&slot| self.outline.is_scalar(slot))
        {
            jobs[size] = Job::Set(case.0[size].number().saturating_add(1));
        }
        jobs[table] = Job::Border;
        Some(jobs)
    }

    /// Moves something that may be a start or a goal to where the `numbers` of a state say: a mark
    /// of a grid, a lone number, or two of those that name a cell.
    pub fn move_end(&self, case: &Case, numbers: &[i64], random: &mut Random) -> Made {
        let (grids, scalars) = self.ends();
        let mut jobs = vec![Job::Keep; case.0.len()];
        if !grids.is_empty() && (scalars.is_empty() || !random.one_in(4)) {
            jobs[random.choose(&grids)] = Job::MoveMark(numbers);
        } else if !scalars.is_empty() && !numbers.is_empty() {
            // An input often counts from 1 what the rules count from 0.
            let offset = random.between(0, 1);
            let is_pair = scalars.len() > 1 && numbers.len() > 1 && !random.one_in(3);
            let count = 1 + usize::from(is_pair);
            // A goal mostly comes after its start.
            let last = scalars.len() - count;
            let first = if random.one_in(2) { last } else { random.index(last + 1) };
            let from = plane::first_of_reading(numbers.len() + 1 - count, random);
            for (&field, number) in scalars[first..first + count].iter().zip(&numbers[from..]) {
                jobs[field] = Job::Set(number.saturating_add(offset));
            }
        }
        self.apply(case, &jobs, &[], true, random)
    }

    /// Whether [`move_end`](Self::move_end) has anything to move.
    pub fn has_ends(&self) -> bool {
        let (grids, scalars) = self.ends();
        !grids.is_empty() || !scalars.is_empty()
    }

    /// The grids that have marks, and the lone numbers that are not sizes.
    fn ends(&self) -> (Vec<usize>, Vec<usize>) {
        let fields = &self.outline.format.fields;
        let has_marks = |&field: &usize| matches!(&fields[field].ty, Type::Grid(grid) if !grid.letters.marks.is_empty());
        let scalars = self.outline.varying_scalars().filter(|&field| !self.outline.is_size(field));
        ((0..fields.len()).filter(has_marks).collect(), scalars.collect())
    }

    /// Stretches or cuts a case of another group until it keeps the bounds of this one.
    pub fn adopt(&self, case: &Case, random: &mut Random) -> Made {
        let made = self.apply(case, &vec![Job::Fit; case.0.len()], &[], true, random);
        Made { case: made.case.or_else(|| self.is_valid(case).then(|| case.clone())), ..made }
    }

    /// Gives the field in `slot` a value, and changes nothing else.
    pub fn fill(&self, case: &Case, slot: usize, value: &ScriptValue) -> Made {
        let filled = self.outline.format.with_field(case, slot, value);
        Made { case: filled, shape: None, work: case.weight().max(LEAST_WEIGHT) }
    }

    fn is_valid(&self, case: &Case) -> bool {
        let format = self.outline.format;
        format.validate(&format.write([case])).is_ok()
    }

    fn apply(
        &self,
        case: &Case,
        jobs: &[Job<'_>],
        clue: &[i64],
        may_repair: bool,
        random: &mut Random,
    ) -> Made {
        let format = self.outline.format;
        let (mut env, salt) = (Env::new(format), random.word());
        let style = Style::plain(Pick::Uniform);
        let drawer =
            Drawer { env: &mut env, random, style, salt, room: usize::MAX, repair_work: 0 };
        let mut changer = Changer { drawer, original: &case.0, clue, shape: None };
        let mut values = case.0.clone();
        let mut outcome = self.do_jobs(&mut changer, jobs, &mut values);
        if outcome.is_ok() && may_repair && values != case.0 {
            let budgets: Vec<_> = format.totals.iter().map(|total| total.most).collect();
            outcome =
                Repair::run(&self.outline, &mut changer.drawer, &mut values, &budgets).map(drop);
        }
        let changed = Case(values);
        let work = changed.weight().max(LEAST_WEIGHT) + changer.drawer.repair_work;
        let is_usable = outcome.is_ok() && changed != *case && self.is_valid(&changed);
        Made {
            case: is_usable.then_some(changed),
            shape: changer.shape.filter(|_| is_usable),
            work,
        }
    }

    fn do_jobs(
        &self,
        changer: &mut Changer<'_, '_>,
        jobs: &[Job<'_>],
        values: &mut [Value],
    ) -> Result<(), Unfit> {
        let mut changed = 0;
        for (position, (value, &job)) in values.iter_mut().zip(jobs).enumerate() {
            let ty = &self.outline.format.fields[position].ty;
            let is_stale = job == Job::Fit || self.outline.inputs[position] & changed != 0;
            if job == Job::Border {
                changer.border(ty, value);
            }
            if is_stale {
                changer.resize(ty, value);
                changer.drawer.env.conform(ty, value)?;
            }
            match job {
                Job::Keep | Job::Fit | Job::Border => {}
                Job::Edit(count) => (0..count).for_each(|_| changer.edit(ty, value)),
                Job::Shape(pure) => changer.shape(ty, value, pure),
                Job::MoveMark(numbers) => changer.move_mark(ty, value, numbers),
                Job::Set(number) => *value = Value::Number(number),
            }
            // An edit of a grid keeps its size and its marks, and conforming a large one is slow.
            if !matches!(job, Job::Keep | Job::Fit) && !matches!(ty, Type::Grid(_)) {
                changer.drawer.env.conform(ty, value)?;
            }
            changed |= u64::from(is_stale || job != Job::Keep) << position;
            changer.drawer.env.bind(position, ty, value);
        }
        Ok(())
    }
}

/// A random style, in which long paths and great values are commoner than usual.
fn style_at(scale: Scale, random: &mut Random) -> Style {
    let sizes = match scale {
        Scale::Small(reach) => Pick::Small(reach),
        Scale::Halved(times) | Scale::Pure(times, _) => Pick::Halved(times),
        Scale::Mixed => random.choose(&[Pick::Uniform, Pick::Spread]),
    };
    let varied = Style::plain(sizes).varied(random);
    let inner_sizes = random.choose(&[varied.inner_sizes, Pick::Small(2)]);
    let style = Style { inner_sizes, is_sparse: random.one_in(3), ..varied };
    match random.index(4) {
        0 => Style { graph: GraphShape::Path, is_sparse: true, values: Pattern::Large, ..style },
        1 => Style { grid: GridShape::Cluttered, values: Pattern::Skewed, ..style },
        _ => style,
    }
}
