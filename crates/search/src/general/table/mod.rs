//! The states that a search has seen. Nothing is allocated for each of them.
//!
//! A state of fixed width is packed into one number, its key. Where the keys lie densely enough
//! they index an array, and otherwise they are hashed. Any other state is kept whole. The table
//! changes from one form to another as the states that it is given require.

mod packing;
mod stores;

use self::packing::Packing;
use self::stores::{Change, Direct, Hashed, Whole, slots_for};
use super::meter::{Exhausted, Memory};
use super::space::{Width, Word};

/// An array of this many words is always small enough.
const SMALL_ARRAY_WORDS: u64 = 1 << 12;
/// A larger one is used if it is at most this many times the size of the hash table.
const ARRAY_ADVANTAGE: u64 = 16;
/// A hash table of fewer states lies in the processor's cache.
const FEWEST_UNCACHED_STATES: usize = 1 << 14;

/// An array is given this many states at a time, each with a bit of a word.
const GROUP: usize = 64;

/// A set of states.
pub(super) type Seen<'a> = Table<'a, false>;
/// The least cost at which each state has been reached.
pub(super) type Distances<'a> = Table<'a, true>;

/// Which of some moves are meant.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Moves {
    All,
    /// Those that cost 0.
    Free,
}

pub(super) struct Table<'a, const COSTS: bool> {
    width: Width,
    memory: &'a Memory,
    form: Form<'a, COSTS>,
    states: usize,
}

enum Form<'a, const COSTS: bool> {
    Empty,
    Direct(Packing, Direct<'a, COSTS>),
    Hashed(Packing, Hashed<'a, COSTS>),
    Whole(Whole<'a, COSTS>),
}

impl<'a, const COSTS: bool> Table<'a, COSTS> {
    pub fn new(width: Width, memory: &'a Memory) -> Self {
        Self { width, memory, form: Form::Empty, states: 0 }
    }

    pub fn len(&self) -> usize {
        self.states
    }

    /// The cost of `state`, if it is there.
    #[inline(always)]
    pub fn get(&self, state: &[Word]) -> Option<u64> {
        match &self.form {
            Form::Empty => None,
            Form::Direct(packing, store) => store.get(packing.key(state)?),
            Form::Hashed(packing, store) => store.get(packing.key(state)?),
            Form::Whole(store) => store.get(state),
        }
    }

    /// Adds `state`, or lowers its cost to `cost`. It says whether it did either.
    #[inline(always)]
    pub fn improve(&mut self, state: &[Word], cost: u64) -> Result<bool, Exhausted> {
        let change = match &mut self.form {
            Form::Direct(packing, store) if let Some(key) = packing.key(state) => {
                store.improve(key, cost)
            }
            Form::Hashed(packing, store)
                if !store.is_full(self.states)
                    && let Some(key) = packing.key(state) =>
            {
                store.improve(key, cost)
            }
            Form::Whole(store) => store.improve(state, cost)?,
            _ => return self.rebuild_and_improve(state, cost),
        };
        self.states += usize::from(change == Change::Added);
        Ok(change != Change::None)
    }

    /// Adds the states that some of these moves lead to, at a `cost` that is no less than any so far.
    /// `fresh` is given the place in `moves` of each state that was not there, whether its move is
    /// meant or not.
    #[inline(always)]
    pub fn add_all(
        &mut self,
        moves: &[Word],
        meant: Moves,
        width: impl Fn() -> Width,
        cost: u64,
        fresh: &mut Vec<usize>,
    ) -> Result<(), Exhausted> {
        let is_meant = |move_cost: Word| meant == Moves::All || move_cost == 0;
        fresh.clear();
        let mut done = 0;
        match (&mut self.form, width()) {
            (Form::Direct(packing, store), Width::Fixed(length)) => {
                for group in moves.chunks(GROUP * (length + 1)) {
                    // Neither loop branches on whether a state is there, which the processor could
                    // not guess. The first lets the waits for memory overlap.
                    let mut keys = [0; GROUP];
                    let (mut count, mut absent) = (0, 0);
                    for (key, one) in keys.iter_mut().zip(group.chunks_exact(length + 1)) {
                        let Some(fitting) = packing.key(&one[1..]) else { break };
                        *key = fitting;
                        absent |= u64::from(store.get(fitting).is_none()) << count;
                        count += 1;
                    }
                    let (mut places, mut found) = ([0; GROUP], 0);
                    let mut added = 0;
                    while absent != 0 {
                        let position = absent.trailing_zeros() as usize;
                        absent &= absent - 1;
                        let place = done + position * (length + 1) + 1;
                        let is_meant = is_meant(moves[place - 1]);
                        let was_absent = store.add_if(is_meant, keys[position], cost);
                        places[found % GROUP] = place;
                        found += usize::from(was_absent);
                        added += usize::from(was_absent & is_meant);
                    }
                    fresh.extend_from_slice(&places[..found]);
                    self.states += added;
                    done += count * (length + 1);
                    if count < GROUP {
                        break;
                    }
                }
            }
            (Form::Whole(store), _) => {
                self.states += store.add_all(moves, is_meant, cost, fresh)?;
                return Ok(());
            }
            _ => self.prefetch(moves),
        }
        for (move_cost, state) in width().moves(&moves[done..]) {
            let was_absent = if is_meant(move_cost as Word) {
                self.improve(state, cost)?
            } else {
                self.get(state).is_none()
            };
            if was_absent {
                fresh.push(done + 1);
            }
            done += 1 + state.len();
        }
        Ok(())
    }

    /// Reads the slots of the states that these moves lead to. The processor then fetches them
    /// from memory side by side, where looking each up in turn would wait for one after another.
    #[inline]
    pub fn prefetch(&self, moves: &[Word]) {
        if self.states < FEWEST_UNCACHED_STATES {
            return;
        }
        let states = self.width.moves(moves).map(|(_, state)| state);
        let sum = match &self.form {
            Form::Hashed(packing, store) => states
                .filter_map(|state| packing.key(state))
                .fold(0, |sum, key| sum ^ store.touch(key)),
            Form::Whole(store) => states.fold(0, |sum, state| sum ^ store.touch(state)),
            Form::Direct(packing, store) if COSTS => states
                .filter_map(|state| packing.key(state))
                .fold(0, |sum, key| sum ^ store.touch(key)),
            Form::Empty | Form::Direct(..) => 0,
        };
        std::hint::black_box(sum);
    }

    #[cold]
    #[inline(never)]
    fn rebuild_and_improve(&mut self, state: &[Word], cost: u64) -> Result<bool, Exhausted> {
        let packing = match &self.form {
            Form::Empty if self.width != Width::Stated => Some(Packing::around(state)),
            Form::Direct(packing, _) | Form::Hashed(packing, _) => packing.widened(state),
            Form::Empty | Form::Whole(_) => None,
        };
        let mut form = match packing {
            Some(packing) => self.packed_form(packing)?,
            None => Form::Whole(Whole::new(self.width, self.memory)?),
        };
        self.form.copy_to(&mut form, state.len())?;
        self.form = form;
        self.improve(state, cost)
    }

    /// An empty form for this packing, with room for the states so far and as many again.
    fn packed_form(&self, packing: Packing) -> Result<Form<'a, COSTS>, Exhausted> {
        let slots = slots_for(self.states);
        let hashed_words = (slots * Hashed::<COSTS>::STRIDE) as u64;
        let direct_words = Direct::<COSTS>::words_for(packing.volume());
        if direct_words <= SMALL_ARRAY_WORDS.max(ARRAY_ADVANTAGE * hashed_words)
            && let Ok(store) = Direct::new(packing.volume(), self.memory)
        {
            return Ok(Form::Direct(packing, store));
        }
        Ok(Form::Hashed(packing, Hashed::new(slots, self.memory)?))
    }
}

impl<const COSTS: bool> Form<'_, COSTS> {
    /// Gives `other`, which has room for them, all of its states. Each has `length` words.
    fn copy_to(&self, other: &mut Self, length: usize) -> Result<(), Exhausted> {
        let (Form::Direct(old, _) | Form::Hashed(old, _)) = self else { return Ok(()) };
        let mut state = vec![0; length];
        let mut outcome = Ok(());
        match other {
            Form::Direct(new, store) => {
                let mut rekey = rekeying(old, new, state);
                self.for_each(|key, cost| _ = store.improve(rekey(key), cost));
            }
            Form::Hashed(new, store) => {
                let mut rekey = rekeying(old, new, state);
                self.for_each(|key, cost| _ = store.improve(rekey(key), cost));
            }
            Form::Whole(store) => self.for_each(|key, cost| {
                old.unpack(key, &mut state);
                outcome = outcome.and_then(|()| store.improve(&state, cost).map(drop));
            }),
            Form::Empty => {}
        }
        outcome
    }

    /// Calls `visit` with each key and its cost, if it has keys.
    fn for_each(&self, visit: impl FnMut(u64, u64)) {
        match self {
            Form::Direct(_, store) => store.for_each(visit),
            Form::Hashed(_, store) => store.for_each(visit),
            Form::Empty | Form::Whole(_) => {}
        }
    }
}

/// A function from the keys of `old` to those of the wider `new`, which uses `state` as it works.
/// Keys mostly come in order, and only the first of each run has to be taken apart.
fn rekeying(old: &Packing, new: &Packing, mut state: Vec<Word>) -> impl FnMut(u64) -> u64 {
    let run = old.run_kept_by(new);
    let (mut old_run, mut new_first) = (0..0, 0);
    move |key| {
        if !old_run.contains(&key) {
            let first = key - key % run;
            old.unpack(first, &mut state);
            (old_run, new_first) = (first..first + run, new.key(&state).expect("it is wider"));
        }
        new_first + (key - old_run.start)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    #[test]
    fn a_table_keeps_every_cost_through_each_change_of_form() {
        let random = &mut ChaCha8Rng::seed_from_u64(1);
        let memory = Memory::new(u64::MAX);
        let mut table = Distances::new(Width::Fixed(2), &memory);
        let mut expected = HashMap::new();
        let mut forms = Vec::new();
        for reach in [3, 40, 100_000, Word::MAX] {
            for _ in 0..3000 {
                let state = [0, 1].map(|_| random.random_range(-reach - 1..=reach));
                let cost = random.random_range(0..50);
                let best = expected.entry(state).or_insert(u64::MAX);
                assert_eq!(table.improve(&state, cost), Ok(cost < *best));
                *best = cost.min(*best);
            }
            assert!(expected.iter().all(|(state, &cost)| table.get(state) == Some(cost)));
            assert_eq!(table.len(), expected.len());
            forms.push(std::mem::discriminant(&table.form));
        }
        forms.dedup();
        assert_eq!(forms.len(), 3);
    }

    #[test]
    fn a_table_stays_within_its_memory() {
        let memory = Memory::new(1 << 16);
        let mut table = Seen::new(Width::Fixed(1), &memory);
        let refusal =
            (0..10_000).map(|step| table.improve(&[step * 1_000_003], 0)).find(Result::is_err);
        assert_eq!(refusal, Some(Err(Exhausted::Memory)));
    }
}
