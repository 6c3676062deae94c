//! Sending each batch of a call to its table, or dividing it into [`job`](super::job)s.

use std::collections::BTreeMap;

use fewest_puzzle::Board;
use rayon::prelude::*;

use crate::error::SearchError;
use crate::options::Method;
use crate::solver::batch::{Batch, Relabelled, by_canonical_end};
use crate::solver::job::{Call, Job};
use crate::solver::look_up::look_up;
use crate::solver::offers::{Client, offers};
use crate::solver::policy::{Investment, next_investment};
use crate::solver::query::{Query, Routes};
use crate::solver::resources::Resources;
use crate::solver::round::Tally;

/// A batch that is not simply looked up.
struct Searched<'a> {
    /// Its position among the batches of the call.
    position: usize,
    batch: &'a Batch<'a>,
    /// If the puzzle fixes the start, each case has a goal of its own. Renaming tiles makes many of
    /// those the same, so that they can share their bounds and databases.
    by_goal: Option<BTreeMap<Board, Relabelled>>,
}

/// The routes of each of `batches`.
pub(super) fn solve_batches(
    resources: &Resources,
    batches: &[Batch],
    query: Query,
) -> Result<Vec<Routes>, SearchError> {
    let mut answers = Vec::new();
    let mut searched = Vec::new();
    for (position, batch) in batches.iter().enumerate() {
        answers.push(match look_up_if_due(resources, batch, query)? {
            Some(routes) => routes,
            None => {
                searched.push(Searched::new(resources, position, batch));
                vec![None; batch.boards.len()]
            }
        });
    }
    if searched.is_empty() {
        return Ok(answers);
    }

    let case_count: usize = searched.iter().map(|each| each.batch.boards.len()).sum();
    let searches_at_once = rayon::current_num_threads().min(case_count);
    let call = Call { resources, query, tally: Tally::new(case_count), searches_at_once };
    let mut jobs: Vec<(usize, Job)> = Vec::new();
    for each in &searched {
        jobs.extend(each.jobs(&call).into_iter().map(|job| (each.position, job)));
    }
    if jobs.len() > 1 {
        jobs.par_iter_mut().try_for_each(|(_, job)| job.answer_easy_cases())?;
    }
    for (position, job) in jobs {
        for (index, route) in job.finish()? {
            answers[position][index] = route;
        }
    }
    Ok(answers)
}

/// The routes of `batch` from its table, if that is forced, or is clearly best without any search.
fn look_up_if_due(
    resources: &Resources,
    batch: &Batch,
    query: Query,
) -> Result<Option<Routes>, SearchError> {
    if resources.options.method == Method::Table {
        return look_up(resources, batch, query).map(Some);
    }
    let client = Client {
        anchor: batch.anchor,
        goals: batch.anchor.boards(&resources.puzzle),
        cases: batch.boards.len(),
        databases: None,
        wants_table: true,
        wants_databases: false,
    };
    loop {
        let decision = next_investment(offers(resources, client));
        match decision
            .filter(|decision| decision.is_due_at_once(client.cases))
            .map(|due| due.investment)
        {
            Some(Investment::Survey) => drop(resources.table_cost()),
            Some(Investment::Table) => break,
            _ => return Ok(None),
        }
    }
    match look_up(resources, batch, query) {
        Err(SearchError::Cancelled) => Err(SearchError::Cancelled),
        // The table may prove too large or too deep, and a search may still succeed.
        routes => Ok(routes.ok()),
    }
}

impl<'a> Searched<'a> {
    fn new(resources: &Resources, position: usize, batch: &'a Batch<'a>) -> Self {
        let fixed_start = batch.anchor.fixed_start(&resources.puzzle);
        let by_goal =
            fixed_start.map(|start| by_canonical_end(&resources.relabelling, start, &batch.boards));
        Self { position, batch, by_goal }
    }

    fn jobs(&'a self, call: &'a Call<'a>) -> Vec<Job<'a>> {
        let Some(by_goal) = &self.by_goal else {
            let goals = self.batch.anchor.boards(&call.resources.puzzle);
            return vec![Job::new(
                call,
                self.batch,
                goals,
                self.batch.boards.iter().copied().enumerate(),
            )];
        };
        let job_of = |(goal, group): (&'a Board, &'a Relabelled)| {
            let starts = group.case_indices.iter().copied().zip(&group.starts);
            Job::new(call, self.batch, std::slice::from_ref(goal), starts)
        };
        by_goal.iter().map(job_of).collect()
    }
}
