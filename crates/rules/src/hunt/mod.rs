//! Hunting for the cases that drawing does not find: the deepest, the busiest, and those that expose
//! a mistake.
//!
//! A [`Picker`] says what a group allows, and solves a case into a [`Specimen`]. A [`Climb`] changes
//! one step by step towards an [`Aim`], and `ends` moves its goal to a state that it can reach.
//! `tournament` shares a budget among many climbs. `witnesses` tries the mistakes on what short ones
//! pass through, and `cover` keeps the few witnesses that are needed. A [`Lineage`] makes any of
//! those cases again without a search.
//!
//! Each job has its own stream of choices and its own ticks, and the jobs of a round are fixed before
//! it begins. So the outcome is the same with any number of threads.

mod aim;
mod climb;
mod cover;
mod ends;
mod lineage;
mod picker;
mod shrinking;
mod specimen;
mod tournament;
mod witnesses;

use std::sync::atomic::{AtomicU64, Ordering};

use fewest_fields::{Random, Sampler};
use fewest_task::{Event, OracleError};

pub(crate) use self::aim::Aim;
pub(crate) use self::climb::{Allowance, Climb};
pub(crate) use self::cover::Covering;
pub(crate) use self::ends::{DEEPEST, EndTicks, Wish};
pub(crate) use self::lineage::{Lineage, Root};
pub(crate) use self::picker::Picker;
pub(crate) use self::specimen::{Finding, Specimen};
pub(crate) use self::witnesses::MAX_READABLE_WEIGHT;
use crate::failure::Failure;
use crate::metered::Ticks;

/// What making a case costs, for each value that is gone through.
const MAKING_TICKS: Ticks = 110;

/// One hunt among the cases that a picker allows.
pub(crate) struct Hunt<'a> {
    pub picker: &'a Picker<'a>,
    pub sampler: &'a Sampler<'a>,
    pub seed: u64,
    /// What it may spend in all, and what it has spent. They serve only to show progress.
    budget: Ticks,
    spent: AtomicU64,
}

impl<'a> Hunt<'a> {
    /// With a `budget` of 0, it shows no progress.
    pub fn new(picker: &'a Picker<'a>, sampler: &'a Sampler<'a>, seed: u64, budget: Ticks) -> Self {
        Self { picker, sampler, seed, budget, spent: AtomicU64::new(0) }
    }

    pub fn spent(&self) -> Ticks {
        self.spent.load(Ordering::Relaxed)
    }

    /// The stream of choices with this name and number.
    pub fn random(&self, name: &str, number: u64) -> Random {
        Random::new(self.seed, &format!("{} {name}", self.picker.format.group_name()), number)
    }

    /// Does the jobs of one round side by side, in search of `quarry`. Each is given its number, the
    /// memory that it may use and a count of its ticks. It also gives the sum of those.
    fn round<T: Send>(
        &self,
        quarry: &str,
        jobs: usize,
        job: impl Fn(usize, u64, &mut Ticks) -> Result<T, Failure> + Sync,
    ) -> Result<(Vec<T>, Ticks), OracleError> {
        let engine = self.picker.engine;
        let outcomes = engine.each_job(jobs, |number, memory| {
            let mut ticks = 0;
            let outcome = job(number, memory, &mut ticks)?;
            let done = self.spent.fetch_add(ticks, Ordering::Relaxed) + ticks;
            if self.budget > 0 {
                let (group, total) = (self.picker.format.group_name(), self.budget);
                engine.context.emit(Event::Hunting { group, quarry, done: done.min(total), total });
            }
            Ok((outcome, ticks))
        })?;
        let ticks = outcomes.iter().map(|(_, ticks)| ticks).sum();
        Ok((outcomes.into_iter().map(|(outcome, _)| outcome).collect(), ticks))
    }
}
