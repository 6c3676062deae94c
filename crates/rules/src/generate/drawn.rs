//! The drawn files of one group. Each begins as one of the edges and shapes of the fields, and its
//! cases are drawn again until they are valid and as near as they can be to what is wished of them.

use std::collections::HashSet;

use fewest_fields::{Drawn, GroupTests};
use fewest_files::grouped;
use fewest_problem::{Group, Pick};
use fewest_task::{Event, OracleError};

use super::IsValid;
use super::record::Record;
use super::sketch::Sketch;
use super::slot::{DEEPENING_ROUNDS, Slot, WISH_ROUNDS};
use crate::hunt::{
    Aim, Allowance, DEEPEST, EndTicks, Finding, Hunt, Lineage, Root, Specimen, Wish,
};
use crate::metered::{MILLISECOND, Ticks};

/// The depths that cases are wished in turn, in eighths.
const DEPTHS: [u64; 8] = [DEEPEST, 0, DEEPEST, 4, 1, 7, 2, 6];
/// What drawing costs for each byte, for each value that a condition goes through, and for each round.
const BYTE_TICKS: Ticks = 30;
const REPAIR_TICKS: Ticks = 400;
const ROUND_TICKS: Ticks = 30_000;
/// A file gets an even share of what is left of the budget, and no less than this.
const LEAST_FILE_TICKS: Ticks = 10 * MILLISECOND;
/// The cases that were drawn first may take this many shares, since they are what the file is for.
const FIRST_ROUND_SHARES: u64 = 3;
/// Once the budget has been spent twice over, a case gets only one part in this many of its usual ticks.
const OVERDRAWN_SHARE: u64 = 10;
/// The least and the most ticks for making one case deeper, by filling a field or by a climb.
const LEAST_DEEPENING_TICKS: Ticks = MILLISECOND / 2;
const MOST_DEEPENING_TICKS: Ticks = 40 * MILLISECOND;
/// A case is climbed from only if its ticks allow this many steps.
const FEWEST_STEPS: u64 = 20;
/// The most rounds in which a file's cases are drawn.
const ROUNDS: u64 = 200;
/// About one case in this many may need no move at all.
const TRIVIAL_ONE_IN: usize = 10;
/// A group that has no file yet gives up after this many cases that the search cannot finish.
const MAX_TOO_HARD_AT_FIRST: usize = 10;
const MAX_HALVINGS: u32 = 16;
const MAX_BATCH: usize = 256;

/// What has been drawn for a group.
pub(super) struct DrawnFiles {
    /// The most important come first.
    pub sketches: Vec<Sketch>,
    pub record: Record,
    pub caveats: Vec<String>,
    pub ticks: Ticks,
}

pub(super) struct Files<'a> {
    hunt: &'a Hunt<'a>,
    group: &'a Group,
    tests: GroupTests<'a>,
    budget: Ticks,
    /// What all files have taken, and the share of the one that is being drawn.
    spent: Ticks,
    share: Ticks,
    /// How many files have been begun, and how many depths have been wished.
    begun: usize,
    wishes: usize,
    record: Record,
}

impl<'a> Files<'a> {
    pub fn new(hunt: &'a Hunt<'a>, group: &'a Group, budget: Ticks) -> Self {
        let tests = GroupTests::new(hunt.sampler, hunt.seed, group.files);
        Self {
            hunt,
            group,
            tests,
            budget,
            spent: 0,
            share: 0,
            begun: 0,
            wishes: 0,
            record: Record::default(),
        }
    }

    /// Draws the files that `is_valid` accepts, until there are enough or no more are found.
    pub fn run(mut self, is_valid: IsValid<'_>) -> Result<DrawnFiles, OracleError> {
        let (picker, planned) = (self.hunt.picker, self.tests.planned());
        let (mut sketches, mut hashes) = (Vec::new(), HashSet::new());
        while (!sketches.is_empty() || self.record.too_hard < MAX_TOO_HARD_AT_FIRST)
            && let Some(drawn) = self.tests.next_file().map_err(|error| picker.explain(error))?
        {
            if self.group.pick == Pick::Uniform {
                let file = sketches.len() + 1;
                picker
                    .engine
                    .context
                    .emit(Event::RunningGenerator { group: &self.group.name, file });
            }
            let files_left = planned.saturating_sub(self.begun).max(1) as u64;
            self.share = (self.budget.saturating_sub(self.spent) / files_left)
                .clamp(LEAST_FILE_TICKS, picker.case_ticks());
            let ticket = drawn.ticket;
            let (sketch, input) = self.complete(drawn)?;
            self.begun += 1;
            let is_empty = sketch.findings.is_empty();
            let is_rejected = !is_empty && !is_valid(&input)?;
            self.record.empty += usize::from(is_empty);
            self.record.rejected += usize::from(is_rejected);
            let is_used = !is_empty && !is_rejected && hashes.insert(sketch.hash.clone());
            self.tests.settle(is_used);
            if is_used {
                self.record.count(&sketch);
                sketches.push((ticket, sketch));
            }
        }
        sketches.sort_by_key(|&(ticket, _)| ticket);
        Ok(DrawnFiles {
            sketches: sketches.into_iter().map(|(_, sketch)| sketch).collect(),
            caveats: self.tests.caveats_of_sizes(),
            record: self.record,
            ticks: self.spent,
        })
    }

    fn slots_for(&mut self, count: usize) -> Vec<Slot> {
        let mut unsolvable = self.record.given_with(None);
        let lacks_trivial =
            self.record.given_with(Some(0)) < 2 + self.record.cases / TRIVIAL_ONE_IN;
        let slot = |position: usize| {
            let owed = self.hunt.picker.unsolvable_share
                * (self.record.cases + position + 1) as f64
                - unsolvable as f64;
            // The first case of such a file is what the file is for, so it stays as it was drawn.
            let is_shape =
                position == 0 && self.group.files.is_none() && self.tests.is_at_planned_shape();
            let wish = match self.group.pick {
                _ if self.hunt.picker.unsolvable_share == 1.0 => Wish::NoSolution,
                _ if owed > 0.5 && !is_shape && (count > 1 || self.begun.is_multiple_of(2)) => {
                    Wish::NoSolution
                }
                Pick::Uniform => Wish::Solvable,
                Pick::Deepest => Wish::Depth(DEEPEST),
                _ if is_shape && self.hunt.picker.slot_to_fill().is_some() => Wish::Solvable,
                _ if is_shape => Wish::Depth(DEEPEST),
                _ => {
                    self.wishes += 1;
                    Wish::Depth(DEPTHS[(self.wishes - 1) % DEPTHS.len()])
                }
            };
            unsolvable += usize::from(wish == Wish::NoSolution);
            let takes_unsolvable = wish == Wish::NoSolution || (is_shape && owed > 0.0);
            let (takes_trivial, deepening_ticks) = match self.group.pick {
                Pick::Uniform => (true, 0),
                Pick::Deepest => (false, self.share),
                _ => (
                    lacks_trivial && (is_shape || wish == Wish::Depth(0)),
                    if is_shape { 0 } else { self.share / 2 },
                ),
            };
            Slot {
                wish,
                takes_unsolvable,
                takes_trivial,
                deepening_ticks,
                best: None,
                is_filled: false,
                purpose: String::new(),
            }
        };
        (0..count).map(slot).collect()
    }

    /// Finds a usable case for as many places of the drawn file as its share allows.
    fn complete(&mut self, first: Drawn) -> Result<(Sketch, Vec<u8>), OracleError> {
        let picker = self.hunt.picker;
        let mut slots = self.slots_for(first.cases);
        let budget = EndTicks {
            reaching: (self.share / 2 / slots.len() as u64)
                .clamp(LEAST_DEEPENING_TICKS, MOST_DEEPENING_TICKS),
            solving: picker.case_ticks() / if self.is_overdrawn() { OVERDRAWN_SHARE } else { 1 },
        };
        let (mut drawn, mut ticks, mut halvings) = (Some(first), 0, 0);
        for round in 0..ROUNDS {
            let too_hard_before = self.record.too_hard;
            ticks += ROUND_TICKS;
            if let Some(drawn) = &drawn {
                ticks += BYTE_TICKS * drawn.input.len() as u64 + REPAIR_TICKS * drawn.repair_work;
                self.try_cases(drawn, round, budget, &mut slots, &mut ticks)?;
            }
            if !slots.iter().any(|slot| slot.is_open(round + 1, ticks))
                || self.is_spent(round + 1, ticks, &slots)
            {
                break;
            }
            let is_stuck =
                round >= WISH_ROUNDS || (round >= DEEPENING_ROUNDS && ticks > self.share / 2);
            if self.record.too_hard > too_hard_before || (is_stuck && round % 2 == 0) {
                halvings = halvings % MAX_HALVINGS + 1;
            }
            drawn =
                self.tests.redraw(round + 1, halvings).map_err(|error| picker.explain(error))?;
        }
        self.spent += ticks;
        Ok(self.assemble(&slots))
    }

    /// Whether a file has had its ticks. One that lacks cases which it must have gets more, and far
    /// more while the group has no file at all.
    fn is_spent(&self, round: u64, ticks: Ticks, slots: &[Slot]) -> bool {
        let is_empty = |slot: &Slot| slot.best.is_none();
        let lacks_cases = match self.group.cases {
            Some(_) => slots.iter().any(is_empty),
            None => slots.iter().all(is_empty),
        };
        let case_ticks = self.hunt.picker.case_ticks();
        let allowed = match lacks_cases {
            true if !self.is_overdrawn() => 2 * case_ticks,
            true if self.group.cases.is_some() => case_ticks,
            false if round > 0 => self.share,
            _ => FIRST_ROUND_SHARES * self.share,
        };
        ticks > allowed
    }

    fn is_overdrawn(&self) -> bool {
        self.spent > 2 * self.budget
    }

    /// Gives each open slot the case in its place in `drawn`. The batches grow in a fixed way, so the
    /// outcome does not depend on the number of threads.
    fn try_cases(
        &mut self,
        drawn: &Drawn,
        round: u64,
        budget: EndTicks,
        slots: &mut [Slot],
        ticks: &mut Ticks,
    ) -> Result<(), OracleError> {
        let (hunt, engine) = (self.hunt, self.hunt.picker.engine);
        let cases = engine.cases(&drawn.input)?;
        let open: Vec<_> = (0..slots.len().min(cases.len()))
            .filter(|&place| slots[place].is_open(round, *ticks))
            .collect();
        let (mut rest, mut size) = (&open[..], 2);
        while !rest.is_empty() && (rest.len() == open.len() || !self.is_spent(round, *ticks, slots))
        {
            let batch;
            (batch, rest) = rest.split_at(size.min(rest.len()));
            size = (size + size / 2).min(MAX_BATCH);
            let stream = format!("file {} round {round}", self.begun);
            let examined = engine.each_job(batch.len(), |position, memory| {
                let (place, mut ticks) = (batch[position], 0);
                // The least depth is mostly 0, so a slot that has no use for that is wished the next.
                let slot = &slots[place];
                let wish = if slot.wish == Wish::Depth(0) && !slot.takes_trivial {
                    Wish::Depth(1)
                } else {
                    slot.wish
                };
                let lineage = Lineage::new(Root::Drawn(drawn.ticket, place, place + 1));
                let random = &mut hunt.random(&stream, place as u64);
                let (mut specimen, is_filled) = hunt.examine(
                    (&cases[place], Some(&lineage)),
                    wish,
                    budget,
                    (random, memory, &mut ticks),
                )?;
                let can_climb = place > 0
                    && !is_filled
                    && specimen.distance.is_some()
                    && specimen.ticks < budget.reaching / FEWEST_STEPS;
                if can_climb && let Some((aim, patience)) = climb_for(wish) {
                    let allowance = Allowance { ticks: budget.reaching, patience };
                    specimen =
                        hunt.improved(specimen, aim, allowance, (random, memory, &mut ticks))?;
                }
                Ok(((specimen, is_filled), ticks))
            })?;
            for (&place, ((specimen, is_filled), own_ticks)) in batch.iter().zip(examined) {
                *ticks += own_ticks;
                self.offer(&mut slots[place], specimen, is_filled, &drawn.purpose);
            }
        }
        Ok(())
    }

    /// How well a finding suits a slot. It is `None` if the group cannot use it.
    fn merit(&self, slot: &Slot, finding: &Finding) -> Option<(bool, u64)> {
        let is_unconstrained =
            self.group.depth.is_none() && self.hunt.picker.unsolvable_share < 1.0;
        match *finding {
            Finding::Solved(distance) if self.hunt.picker.unsolvable_share < 1.0 => Some((
                slot.wish != Wish::NoSolution && (distance > 0 || slot.takes_trivial),
                if slot.wish == Wish::Depth(DEEPEST) { distance } else { distance.min(1) },
            )),
            Finding::NoSolution if self.hunt.picker.unsolvable_share > 0.0 => {
                Some((slot.takes_unsolvable, 0))
            }
            // The reference answers it, but nothing shows that it has a solution.
            Finding::TooHard if self.hunt.picker.engine.has_reference() && is_unconstrained => {
                Some((true, u64::MAX))
            }
            _ => None,
        }
    }

    fn offer(&mut self, slot: &mut Slot, specimen: Specimen, is_filled: bool, purpose: &str) {
        let merit = self.merit(slot, &specimen.finding);
        if merit.is_none() {
            self.record.too_hard += usize::from(matches!(specimen.finding, Finding::TooHard));
            self.record.last_refusal = Some(specimen.finding);
        } else if merit > slot.best.as_ref().and_then(|best| self.merit(slot, &best.finding)) {
            (slot.best, slot.is_filled) = (Some(specimen), is_filled);
            purpose.clone_into(&mut slot.purpose);
        }
    }

    /// The file of the slots that have a case, with its input.
    fn assemble(&self, slots: &[Slot]) -> (Sketch, Vec<u8>) {
        let found: Vec<_> =
            slots.iter().filter_map(|slot| Some((slot.best.as_ref()?, slot))).collect();
        let purpose = match found[..] {
            [] => String::new(),
            [(only, Slot { purpose, is_filled, .. })] => match only.finding {
                Finding::Solved(distance) if *is_filled => {
                    format!("{purpose}, then a state at the distance {}", grouped(distance))
                }
                Finding::Solved(distance) => {
                    format!("{purpose}; the distance is {}", grouped(distance))
                }
                Finding::NoSolution => format!("{purpose}; there is no solution"),
                _ => purpose.clone(),
            },
            [(_, first), ..] => first.purpose.clone(),
        };
        let cases: Vec<_> = found.iter().map(|(specimen, _)| *specimen).collect();
        Sketch::new(self.hunt.picker.format, &cases, purpose)
    }
}

/// The aim and the patience of the short climb that a small case gets, unless it is the first of its
/// file. Most that are only drawn need hardly a move.
fn climb_for(wish: Wish) -> Option<(Aim, u64)> {
    match wish {
        Wish::Depth(eighths @ 1..) => Some((Aim::Deepest, eighths * eighths)),
        Wish::NoSolution => Some((Aim::Unsolvable, DEEPEST)),
        _ => None,
    }
}
