//! Changing one case step by step, and keeping the changes that serve an aim.

use std::collections::HashSet;
use std::sync::Arc;

use fewest_fields::{Case, Random};

use super::aim::{Aim, Score, Tier};
use super::ends::EndTicks;
use super::lineage::{Lineage, Root, Step};
use super::specimen::{Specimen, fingerprint};
use super::{Hunt, MAKING_TICKS};
use crate::failure::Failure;
use crate::metered::Ticks;

/// A change may make a case this many times as slow to solve, or take this share of an allowance.
const MAX_GROWTH: u64 = 10;
const STEP_SHARE: u64 = 400;
/// The growth where only a greater answer is wanted, and not a longer search.
const DEEPENING_GROWTH: u64 = 3;
/// One step in this many gets the greater growth all the same, since each move more may multiply a search.
const LEAP_ONE_IN: usize = 6;
/// The growth and the share for going through a case's states to move an end.
const END_GROWTH: u64 = 8;
const END_SHARE: u64 = 40;
/// One step in this many moves an end, and one in this many while the case is not of the kind that is wanted.
const ENDS_ONE_IN: usize = 48;
const UNWANTED_ENDS_ONE_IN: usize = 4;
/// One step in this many may lose a little, so that a climb can leave a peak.
const DESCENT_ONE_IN: usize = 6;
/// It may lose 1 and this share of its amount at once, and this share of the best in all.
const STEP_DESCENT_SHARE: u64 = 100;
const WHOLE_DESCENT_SHARE: u64 = 12;
/// The ticks for each value of a case that let a search reach a few states for each.
const TICKS_PER_VALUE: Ticks = 1500;
/// The cases that a climb keeps may hold this many values together.
const MAX_KEPT_WEIGHT: u64 = 4_000_000;

/// How long a climb may go on.
#[derive(Clone, Copy)]
pub(crate) struct Allowance {
    pub ticks: Ticks,
    /// It ends after this many steps without a better case.
    pub patience: u64,
}

#[derive(Clone)]
pub(crate) struct Climb {
    pub aim: Aim,
    pub current: Arc<Specimen>,
    /// The best case so far, whether it can be used or not.
    pub best: Arc<Specimen>,
    /// The best that can be used, the best first, and how many of those are wanted.
    pub kept: Vec<Arc<Specimen>>,
    room: usize,
    /// Whether the next step is to move an end, as the first is and each after one that has helped.
    moves_end_next: bool,
}

/// What is shown each new case that a climb could use, with whether the climb goes on from it.
pub(super) type Visit<'v> =
    &'v mut dyn FnMut(&Arc<Specimen>, bool, &mut Ticks) -> Result<(), Failure>;

impl Hunt<'_> {
    /// Builds or adopts a case, and solves it. One that is large may take more than `max_ticks`.
    pub fn found(
        &self,
        root: Root,
        max_ticks: Ticks,
        memory: u64,
        ticks: &mut Ticks,
    ) -> Result<Option<Specimen>, Failure> {
        // Any fault of the definition has been met already, when the first case was drawn.
        let Ok(Some(made)) = self.make_root(&root) else { return Ok(None) };
        *ticks += MAKING_TICKS * made.work;
        let Some(case) = made.case else { return Ok(None) };
        let max_ticks =
            max_ticks.max(TICKS_PER_VALUE * case.weight()).min(self.picker.case_ticks());
        let specimen =
            self.picker.solve(case, Some(Lineage::new(root)), max_ticks, memory, ticks)?;
        Ok(Some(Specimen { shape: made.shape, ..specimen }))
    }

    /// The best that a short climb makes of a case.
    pub fn improved(
        &self,
        start: Specimen,
        aim: Aim,
        allowance: Allowance,
        (random, memory, ticks): (&mut Random, u64, &mut Ticks),
    ) -> Result<Specimen, Failure> {
        let mut climb = Climb::new(self, aim, Arc::new(start), 1);
        climb.advance(self, allowance, random, memory, ticks)?;
        Ok(Specimen::clone(climb.kept.first().unwrap_or(&climb.best)))
    }

    /// Up to `room` of the best of `cases` for `aim` that the group can use, the best first.
    pub fn ranked<'c>(
        &self,
        aim: Aim,
        cases: impl IntoIterator<Item = &'c Arc<Specimen>>,
        room: usize,
    ) -> Vec<Arc<Specimen>> {
        let mut cases = cases.into_iter();
        let Some(first) = cases.next() else { return Vec::new() };
        let mut climb = Climb::new(self, aim, first.clone(), room);
        cases.for_each(|specimen| climb.keep(self, specimen));
        climb.kept
    }

    /// A random change of a case that has not been `seen`, with its lineage.
    pub fn changed(
        &self,
        parent: &Specimen,
        seen: &mut HashSet<u64>,
        random: &mut Random,
        ticks: &mut Ticks,
    ) -> Option<(Case, Option<Lineage>)> {
        let clue = (!parent.clues.is_empty())
            .then(|| parent.clues[random.index(parent.clues.len())].clone());
        let step = Step::Change(random.index(1 << 30) as u64, clue.unwrap_or_default());
        let made = self.take_step(&parent.case, &step);
        *ticks += MAKING_TICKS * made.work;
        let case = made.case.filter(|case| seen.insert(fingerprint(case)))?;
        let lineage = self.lineage_of(&case, (&parent.case, parent.lineage.as_ref()), step);
        Some((case, lineage))
    }
}

impl Climb {
    /// A climb from `start` that keeps up to `room` cases.
    pub fn new(hunt: &Hunt<'_>, aim: Aim, start: Arc<Specimen>, room: usize) -> Self {
        let mut climb = Self {
            aim,
            current: start.clone(),
            best: start.clone(),
            kept: Vec::new(),
            room,
            moves_end_next: true,
        };
        climb.keep(hunt, &start);
        climb
    }

    pub fn score(&self, hunt: &Hunt<'_>) -> Score {
        self.aim.score(&self.best, hunt.picker)
    }

    /// Climbs until the allowance is used up, and adds what that takes to `ticks`.
    pub fn advance(
        &mut self,
        hunt: &Hunt<'_>,
        allowance: Allowance,
        random: &mut Random,
        memory: u64,
        ticks: &mut Ticks,
    ) -> Result<(), Failure> {
        self.advance_visiting(hunt, allowance, (random, memory, ticks), &mut |_, _, _| Ok(()))
    }

    pub(super) fn advance_visiting(
        &mut self,
        hunt: &Hunt<'_>,
        allowance: Allowance,
        (random, memory, ticks): (&mut Random, u64, &mut Ticks),
        visit: Visit<'_>,
    ) -> Result<(), Failure> {
        let (stop_at, mut idle_steps) = (*ticks + allowance.ticks, 0);
        let mut seen = HashSet::from([fingerprint(&self.current.case)]);
        while *ticks < stop_at
            && idle_steps < allowance.patience
            && self.score(hunt).amount < u64::MAX
        {
            hunt.picker.engine.context.cancel().check().map_err(|_| Failure::Cancelled)?;
            let before = self.score(hunt);
            let ticks_for = |growth: u64, share: u64| {
                (growth * self.current.ticks)
                    .max(allowance.ticks / share)
                    .min(hunt.picker.case_ticks())
            };
            let is_wanted = before.tier == Tier::Wanted;
            let is_deepening =
                self.aim == Aim::Deepest && is_wanted && random.index(LEAP_ONE_IN) > 0;
            let growth = if is_deepening { DEEPENING_GROWTH } else { MAX_GROWTH };
            let ends_one_in = if is_wanted { ENDS_ONE_IN } else { UNWANTED_ENDS_ONE_IN };
            let moves_end = self.aim != Aim::Unsolvable
                && hunt.can_move_ends()
                && (self.moves_end_next || random.index(ends_one_in) == 0);
            let children = if moves_end {
                let from = (&self.current.case, self.current.lineage.as_ref());
                let is_better = |copy: &Specimen| self.aim.score(copy, hunt.picker) > before;
                let budget = EndTicks {
                    reaching: ticks_for(END_GROWTH, END_SHARE),
                    solving: ticks_for(2 * END_GROWTH, END_SHARE / 2),
                };
                let wished = |_| self.aim.wished_distance();
                let (copies, _) =
                    hunt.with_other_ends(from, wished, is_better, budget, (random, memory, ticks))?;
                copies
            } else {
                let max_ticks = ticks_for(growth, STEP_SHARE);
                let changed = hunt.changed(&self.current, &mut seen, random, ticks);
                let solve =
                    |(case, lineage)| hunt.picker.solve(case, lineage, max_ticks, memory, ticks);
                changed.map(solve).transpose()?.into_iter().collect()
            };
            for child in children {
                let child = Arc::new(Specimen { shape: self.current.shape, ..child });
                let is_taken = self.consider(hunt, &child, random);
                if child.is_usable {
                    visit(&child, is_taken, ticks)?;
                }
            }
            let has_gained = self.score(hunt) > before;
            self.moves_end_next = moves_end && has_gained;
            idle_steps = if has_gained { 0 } else { idle_steps + 1 };
        }
        Ok(())
    }

    /// Keeps a case if it is among the best, and says whether the climb goes on from it.
    fn consider(&mut self, hunt: &Hunt<'_>, child: &Arc<Specimen>, random: &mut Random) -> bool {
        let [new, current, best] = [child, &self.current, &self.best]
            .map(|specimen| self.aim.score(specimen, hunt.picker));
        self.keep(hunt, child);
        if new > best {
            self.best = child.clone();
        }
        let may_descend = new.tier == Tier::Wanted
            && !matches!(self.aim, Aim::Near(_))
            && new.amount.saturating_add(1 + current.amount / STEP_DESCENT_SHARE) >= current.amount
            && new.amount.saturating_add(1 + best.amount / WHOLE_DESCENT_SHARE) >= best.amount
            && random.index(DESCENT_ONE_IN) == 0;
        // A step sideways must not make every later one much slower.
        let is_affordable = child.ticks <= 2 * self.best.ticks;
        // Nearly any change of a long search gives a short one of the other kind, from which there is no way back.
        let is_collapse = matches!(self.aim, Aim::Busiest | Aim::Unsolvable)
            && 4 * child.states < self.current.states
            && current.tier == Tier::OtherKind;
        let is_taken = new.tier > Tier::Useless
            && !is_collapse
            && (new > current || ((new == current || may_descend) && is_affordable));
        if is_taken {
            self.current = child.clone();
        }
        is_taken
    }

    /// Of cases that serve the aim equally, the one with the longer search comes first.
    pub(super) fn keep(&mut self, hunt: &Hunt<'_>, specimen: &Arc<Specimen>) {
        let rank = |specimen: &Specimen| (self.aim.score(specimen, hunt.picker), specimen.states);
        let own = rank(specimen);
        if !specimen.is_usable || own.0.tier != Tier::Wanted {
            return;
        }
        let place = self.kept.partition_point(|known| rank(known) >= own);
        let room = self.room.min((MAX_KEPT_WEIGHT / specimen.case.weight().max(1)) as usize).max(1);
        let mut equals = self.kept[..place].iter().rev().take_while(|known| rank(known) == own);
        if place < room && equals.all(|known| known.case != specimen.case) {
            self.kept.insert(place, specimen.clone());
            self.kept.truncate(room);
        }
    }
}
