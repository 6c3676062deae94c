//! The files of one group, each different from the others.

use std::collections::{HashSet, VecDeque};

use fewest_files::counted;
use serde::{Deserialize, Serialize};

use super::file::Sampler;
use super::plan::{Recipe, recipes};
use super::random::Random;
use super::{DrawError, Drawn};

/// How often a recipe is drawn before it is given up, if its files are rejected.
const TRIES_PER_RECIPE: u64 = 3;
/// A group that still lacks files gives up after this many recipes in a row have added none.
const MAX_BARREN_RECIPES: usize = 60;

/// Which of the files that a seed can give a group this is. A more important file has a lesser one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "(u64, u64, u64, u32)", into = "(u64, u64, u64, u32)")]
pub struct Ticket {
    recipe: u64,
    tries: u64,
    /// It is 0 unless the file was [drawn again](GroupTests::redraw).
    round: u64,
    halvings: u32,
}

impl From<(u64, u64, u64, u32)> for Ticket {
    fn from((recipe, tries, round, halvings): (u64, u64, u64, u32)) -> Self {
        Self { recipe, tries, round, halvings }
    }
}

impl From<Ticket> for (u64, u64, u64, u32) {
    fn from(ticket: Ticket) -> Self {
        (ticket.recipe, ticket.tries, ticket.round, ticket.halvings)
    }
}

impl Sampler<'_> {
    /// The file that had this ticket when its group's tests were drawn from `seed`.
    pub fn draw_again(&self, seed: u64, ticket: Ticket) -> Result<Option<Drawn>, DrawError> {
        let planned = recipes(&self.outline).into_iter().nth(ticket.recipe as usize);
        self.draw_ticket(seed, &planned.unwrap_or_else(|| further(seed, ticket.recipe)), ticket)
    }

    fn draw_ticket(
        &self,
        seed: u64,
        recipe: &Recipe,
        ticket: Ticket,
    ) -> Result<Option<Drawn>, DrawError> {
        let group = self.outline.format.group_name();
        let index = ticket.recipe.wrapping_mul(TRIES_PER_RECIPE).wrapping_add(ticket.tries);
        let drawn = match ticket.round {
            0 => self.draw(recipe, &mut Random::new(seed, group, index))?,
            round => {
                let random = &mut Random::new(seed, &format!("{group} again {round}"), index);
                self.draw(&recipe.strayed(round, ticket.halvings), random)?
            }
        };
        Ok(drawn.map(|drawn| Drawn { ticket, ..drawn }))
    }
}

/// The recipe with this number, which is past those that are planned.
fn further(seed: u64, number: u64) -> Recipe {
    Recipe::further(&mut Random::new(seed, "further", number))
}

/// Draws the tests of a group one at a time, so that a large set is never all in memory.
pub struct GroupTests<'a> {
    sampler: &'a Sampler<'a>,
    seed: u64,
    /// How many files the definition asks for, if it says.
    wanted: Option<usize>,
    /// The recipes still to be drawn, each with its number and how often it has been tried.
    queue: VecDeque<(u64, Recipe, u64)>,
    /// The planned recipes that are used only in place of others, the next one last.
    spares: Vec<(u64, Recipe)>,
    next_number: u64,
    /// How many recipes were planned.
    planned_recipes: u64,
    last: Option<(u64, Recipe, u64)>,
    seen: HashSet<blake3::Hash>,
    given: usize,
    lowered: usize,
    barren: usize,
}

impl<'a> GroupTests<'a> {
    /// Plans the files. Without `files`, there is one for each edge and shape that the format has.
    pub fn new(sampler: &'a Sampler<'a>, seed: u64, files: Option<usize>) -> Self {
        let mut planned: Vec<(u64, Recipe)> = (0..).zip(recipes(&sampler.outline)).collect();
        let next_number = planned.len() as u64;
        let mut spares = planned.split_off(files.unwrap_or(usize::MAX).min(planned.len()));
        spares.reverse();
        planned.sort_by_key(|(_, recipe)| recipe.size_rank());
        Self {
            sampler,
            seed,
            wanted: files,
            queue: planned.into_iter().map(|(number, recipe)| (number, recipe, 0)).collect(),
            spares,
            next_number,
            planned_recipes: next_number,
            last: None,
            seen: HashSet::new(),
            given: 0,
            lowered: 0,
            barren: 0,
        }
    }

    /// The most files that there will be.
    pub fn planned(&self) -> usize {
        self.wanted.unwrap_or(self.queue.len())
    }

    /// Whether the last file is for one of the format's edges and shapes.
    pub fn is_at_planned_shape(&self) -> bool {
        self.last.as_ref().is_some_and(|(number, ..)| *number < self.planned_recipes)
    }

    /// The next file, or `None` once there are enough or no new one can be found.
    pub fn next_file(&mut self) -> Result<Option<Drawn>, DrawError> {
        while let Some((number, recipe, tries)) = self.next_recipe() {
            let ticket = Ticket { recipe: number, tries, ..Ticket::default() };
            let drawn = self.sampler.draw_ticket(self.seed, &recipe, ticket)?;
            self.barren += 1;
            if let Some(drawn) = drawn.filter(|drawn| self.seen.insert(blake3::hash(&drawn.input)))
            {
                self.last = Some((number, recipe, tries));
                self.given += 1;
                self.lowered += usize::from(drawn.was_lowered);
                return Ok(Some(drawn));
            }
        }
        Ok(None)
    }

    /// Another file for the purpose of the last one, for a caller that cannot use all of its cases.
    /// Each `round` from 1 gives a different one, and later rounds stray further from its style.
    /// `halvings` says how far below the greatest its sizes are to be.
    pub fn redraw(&self, round: u64, halvings: u32) -> Result<Option<Drawn>, DrawError> {
        let Some((number, recipe, tries)) = &self.last else { return Ok(None) };
        let ticket = Ticket { recipe: *number, tries: *tries, round, halvings };
        self.sampler.draw_ticket(self.seed, recipe, ticket)
    }

    /// Says whether the last file was used. If it was not, its recipe is drawn again.
    pub fn settle(&mut self, is_used: bool) {
        let Some((number, recipe, tries)) = self.last.take() else { return };
        if is_used {
            self.barren = 0;
            return;
        }
        self.given -= 1;
        if tries + 1 < TRIES_PER_RECIPE {
            self.queue.push_front((number, recipe, tries + 1));
        }
    }

    fn next_recipe(&mut self) -> Option<(u64, Recipe, u64)> {
        if let Some(queued) = self.queue.pop_front() {
            return Some(queued);
        }
        if self.barren >= MAX_BARREN_RECIPES || self.given >= self.wanted.unwrap_or(1) {
            return None;
        }
        let (number, recipe) = self.spares.pop().unwrap_or_else(|| {
            self.next_number += 1;
            (self.next_number, further(self.seed, self.next_number))
        });
        Some((number, recipe, 0))
    }

    /// What the files that were drawn cannot promise, each as a sentence.
    pub fn caveats(&self) -> Vec<String> {
        let name = self.sampler.outline.format.group_name();
        let mut caveats = self.caveats_of_sizes();
        if let Some(wanted) = self.wanted.filter(|&wanted| self.given < wanted) {
            caveats.push(format!(
                "group {name} has {}, not {wanted}, since no other valid input was found",
                counted(self.given, "drawn file")
            ));
        }
        caveats
    }

    /// Those of the [`caveats`](Self::caveats) that are not about the number of files.
    pub fn caveats_of_sizes(&self) -> Vec<String> {
        let format = self.sampler.outline.format;
        let name = format.group_name();
        let mut caveats = format.caveats().to_vec();
        if self.lowered > 0 {
            caveats.push(format!(
                "in group {name}, the conditions were met only below the greatest sizes in {}; \
                 the manifest gives their sizes, and a `generator` can add larger ones",
                counted(self.lowered, "file")
            ));
        }
        caveats
    }
}
