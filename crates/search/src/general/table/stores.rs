//! Three ways to keep states: by their keys directly, by hashes of their keys, and whole.
//!
//! With `COSTS`, each state has the least cost that it has been given. Without, the cost is
//! ignored and reads as 0.

use crate::general::meter::{Claim, Exhausted, Memory};
use crate::general::space::{Width, Word, is_same};

/// An odd constant whose bits look random: 2^64 divided by the golden ratio.
const MIXER: u64 = 0x9e37_79b9_7f4a_7c15;
const LEAST_SLOTS: usize = 64;
/// The low bits of a slot of a [`Whole`] say where its state lies, and the rest are of its hash.
const OFFSET_BITS: u32 = 36;
const OFFSET_MASK: u64 = (1 << OFFSET_BITS) - 1;

/// What giving a state a cost did.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Change {
    None,
    Added,
    Lowered,
}

/// Gives a stored cost the lesser of itself and `cost`.
#[inline(always)]
fn lower(stored: &mut u64, cost: u64) -> Change {
    if cost >= *stored {
        return Change::None;
    }
    *stored = cost;
    Change::Lowered
}

fn zeroed(words: usize, memory: &Memory) -> Result<(Vec<u64>, Claim<'_>), Exhausted> {
    let mut claim = Claim::new(memory);
    claim.cover(words)?;
    Ok((vec![0; words], claim))
}

#[inline(always)]
fn mix(word: u64) -> u64 {
    let product = u128::from(word) * u128::from(MIXER);
    product as u64 ^ (product >> 64) as u64
}

/// How many slots a hash table has that is about a quarter full with `states`.
pub(super) fn slots_for(states: usize) -> usize {
    (3 * states).next_power_of_two().max(LEAST_SLOTS)
}

/// Whether a hash table must grow before it takes another state.
#[inline(always)]
fn is_full(states: usize, slots: usize) -> bool {
    8 * states >= 5 * slots
}

/// A bit for each key, or with `COSTS` a word that is 0 or one more than the cost.
pub(super) struct Direct<'a, const COSTS: bool> {
    words: Vec<u64>,
    _claim: Claim<'a>,
}

impl<'a, const COSTS: bool> Direct<'a, COSTS> {
    pub fn words_for(volume: u64) -> u64 {
        if COSTS { volume } else { volume.div_ceil(64) }
    }

    pub fn new(volume: u64, memory: &'a Memory) -> Result<Self, Exhausted> {
        let (words, _claim) = zeroed(Self::words_for(volume) as usize, memory)?;
        Ok(Self { words, _claim })
    }

    #[inline(always)]
    pub fn get(&self, key: u64) -> Option<u64> {
        if COSTS {
            self.words[key as usize].checked_sub(1)
        } else {
            (self.words[(key / 64) as usize] >> (key % 64) & 1 == 1).then_some(0)
        }
    }

    #[inline(always)]
    pub fn improve(&mut self, key: u64, cost: u64) -> Change {
        if COSTS {
            let stored = &mut self.words[key as usize];
            // An empty word wraps round to the greatest cost.
            if cost >= stored.wrapping_sub(1) {
                return Change::None;
            }
            let was_empty = std::mem::replace(stored, cost + 1) == 0;
            return if was_empty { Change::Added } else { Change::Lowered };
        }
        let (word, bit) = (&mut self.words[(key / 64) as usize], 1 << (key % 64));
        if *word & bit != 0 {
            return Change::None;
        }
        *word |= bit;
        Change::Added
    }

    /// The word that a look for `key` reads.
    #[inline(always)]
    pub fn touch(&self, key: u64) -> u64 {
        self.words[(if COSTS { key } else { key / 64 }) as usize]
    }

    /// Says whether `key` is absent, and then adds it if it is wanted. It does not branch.
    #[inline(always)]
    pub fn add_if(&mut self, is_wanted: bool, key: u64, cost: u64) -> bool {
        if COSTS {
            let stored = &mut self.words[key as usize];
            let is_absent = *stored == 0;
            *stored += u64::from(is_wanted & is_absent) * (cost + 1);
            return is_absent;
        }
        let word = &mut self.words[(key / 64) as usize];
        let is_absent = *word >> (key % 64) & 1 == 0;
        *word |= u64::from(is_wanted) << (key % 64);
        is_absent
    }

    /// Calls `visit` with each key and its cost.
    pub fn for_each(&self, mut visit: impl FnMut(u64, u64)) {
        for (position, &word) in (0..).zip(&self.words).filter(|(_, word)| **word != 0) {
            if COSTS {
                visit(position, word - 1);
                continue;
            }
            let mut bits = word;
            while bits != 0 {
                visit(64 * position + u64::from(bits.trailing_zeros()), 0);
                bits &= bits - 1;
            }
        }
    }
}

/// A hash table of keys. A slot is 0 or one more than a key, and with `COSTS` then the cost.
pub(super) struct Hashed<'a, const COSTS: bool> {
    words: Vec<u64>,
    mask: usize,
    _claim: Claim<'a>,
}

impl<'a, const COSTS: bool> Hashed<'a, COSTS> {
    pub const STRIDE: usize = if COSTS { 2 } else { 1 };

    pub fn new(slots: usize, memory: &'a Memory) -> Result<Self, Exhausted> {
        let (words, _claim) = zeroed(slots * Self::STRIDE, memory)?;
        Ok(Self { words, mask: slots - 1, _claim })
    }

    #[inline(always)]
    pub fn is_full(&self, states: usize) -> bool {
        is_full(states, self.mask + 1)
    }

    /// The first word that a look for `key` reads.
    #[inline(always)]
    pub fn touch(&self, key: u64) -> u64 {
        self.words[(mix(key) as usize & self.mask) * Self::STRIDE]
    }

    /// Where the slot of `key` begins, or else the empty one that it would get.
    #[inline(always)]
    fn find(&self, key: u64) -> usize {
        let mut slot = mix(key) as usize & self.mask;
        loop {
            let stored = self.words[slot * Self::STRIDE];
            if stored == 0 || stored == key + 1 {
                return slot * Self::STRIDE;
            }
            slot = (slot + 1) & self.mask;
        }
    }

    #[inline(always)]
    pub fn get(&self, key: u64) -> Option<u64> {
        let place = self.find(key);
        (self.words[place] != 0).then(|| if COSTS { self.words[place + 1] } else { 0 })
    }

    #[inline(always)]
    pub fn improve(&mut self, key: u64, cost: u64) -> Change {
        let place = self.find(key);
        if self.words[place] != 0 {
            return if COSTS { lower(&mut self.words[place + 1], cost) } else { Change::None };
        }
        self.words[place] = key + 1;
        if COSTS {
            self.words[place + 1] = cost;
        }
        Change::Added
    }

    /// Calls `visit` with each key and its cost.
    pub fn for_each(&self, mut visit: impl FnMut(u64, u64)) {
        for slot in self.words.chunks_exact(Self::STRIDE).filter(|slot| slot[0] != 0) {
            visit(slot[0] - 1, if COSTS { slot[1] } else { 0 });
        }
    }
}

/// A hash table of states that have no keys. They lie end to end in one list, and with `COSTS`
/// each is followed by its cost.
pub(super) struct Whole<'a, const COSTS: bool> {
    width: Width,
    slots: Vec<u64>,
    slots_claim: Claim<'a>,
    words: Vec<Word>,
    words_claim: Claim<'a>,
    states: usize,
    /// The hashes of the states that are being added together.
    hashes: Vec<u64>,
}

impl<'a, const COSTS: bool> Whole<'a, COSTS> {
    pub fn new(width: Width, memory: &'a Memory) -> Result<Self, Exhausted> {
        let (slots, slots_claim) = zeroed(LEAST_SLOTS, memory)?;
        let words_claim = Claim::new(memory);
        Ok(Self {
            width,
            slots,
            slots_claim,
            words: Vec::new(),
            words_claim,
            states: 0,
            hashes: Vec::new(),
        })
    }

    #[inline(always)]
    fn hash(state: &[Word]) -> u64 {
        state.iter().fold(MIXER, |hash, &word| mix(hash ^ word as u64))
    }

    /// The first word that a look for `state` reads.
    #[inline(always)]
    pub fn touch(&self, state: &[Word]) -> u64 {
        self.slots[Self::hash(state) as usize & (self.slots.len() - 1)]
    }

    /// Where `state` lies among the words, or else the empty slot that it would get.
    #[inline(always)]
    fn find(&self, state: &[Word], hash: u64) -> Result<usize, usize> {
        let mask = self.slots.len() - 1;
        let mut slot = hash as usize & mask;
        loop {
            let stored = self.slots[slot];
            if stored == 0 {
                return Err(slot);
            }
            if (stored ^ hash) >> OFFSET_BITS == 0 {
                let start = (stored & OFFSET_MASK) as usize - 1;
                let found = self.words.get(start..start + state.len());
                if found.is_some_and(|found| is_same(found, state)) {
                    return Ok(start);
                }
            }
            slot = (slot + 1) & mask;
        }
    }

    #[inline(always)]
    fn slot_of(hash: u64, start: usize) -> u64 {
        hash >> OFFSET_BITS << OFFSET_BITS | (start as u64 + 1)
    }

    #[inline]
    pub fn get(&self, state: &[Word]) -> Option<u64> {
        let start = self.find(state, Self::hash(state)).ok()?;
        Some(if COSTS { self.words[start + state.len()] as u64 } else { 0 })
    }

    #[inline]
    pub fn improve(&mut self, state: &[Word], cost: u64) -> Result<Change, Exhausted> {
        self.improve_hashed(state, Self::hash(state), cost)
    }

    /// As [`Table::add_all`](super::Table::add_all). A look-up reads a slot and then a state, and
    /// each of those steps is taken for all the moves first, so that their waits for memory overlap.
    /// It gives the number of states that it has added.
    pub fn add_all(
        &mut self,
        moves: &[Word],
        is_meant: impl Fn(Word) -> bool,
        cost: u64,
        fresh: &mut Vec<usize>,
    ) -> Result<usize, Exhausted> {
        let known = self.states;
        let mut hashes = std::mem::take(&mut self.hashes);
        hashes.clear();
        hashes.extend(self.width.moves(moves).map(|(_, state)| Self::hash(state)));
        let first_word = |&hash: &u64| {
            let stored = self.slots[hash as usize & (self.slots.len() - 1)];
            let start =
                std::hint::select_unpredictable((stored ^ hash) >> OFFSET_BITS == 0, stored, 0);
            self.words.get((start & OFFSET_MASK) as usize).copied().unwrap_or(0)
        };
        std::hint::black_box(hashes.iter().map(first_word).fold(0, |sum, word| sum ^ word));
        let mut done = 0;
        for ((move_cost, state), &hash) in self.width.moves(moves).zip(&hashes) {
            let was_absent = if is_meant(move_cost as Word) {
                self.improve_hashed(state, hash, cost)? == Change::Added
            } else {
                self.find(state, hash).is_err()
            };
            if was_absent {
                fresh.push(done + 1);
            }
            done += 1 + state.len();
        }
        self.hashes = hashes;
        Ok(self.states - known)
    }

    #[inline(always)]
    fn improve_hashed(
        &mut self,
        state: &[Word],
        hash: u64,
        cost: u64,
    ) -> Result<Change, Exhausted> {
        let slot = match self.find(state, hash) {
            Ok(start) if COSTS && cost < self.words[start + state.len()] as u64 => {
                self.words[start + state.len()] = cost as Word;
                return Ok(Change::Lowered);
            }
            Ok(_) => return Ok(Change::None),
            Err(slot) => slot,
        };
        self.words_claim.cover(self.words.len() + state.len() + 1)?;
        self.slots[slot] = Self::slot_of(hash, self.words.len());
        self.words.extend_from_slice(state);
        if COSTS {
            self.words.push(cost as Word);
        }
        self.states += 1;
        if is_full(self.states, self.slots.len()) {
            self.grow()?;
        }
        Ok(Change::Added)
    }

    #[cold]
    fn grow(&mut self) -> Result<(), Exhausted> {
        // The words hold all that is needed, so the old slots go before the new ones come.
        let count = slots_for(self.states);
        self.slots_claim.cover(count)?;
        self.slots = Vec::new();
        self.slots = vec![0; count];
        let mut start = 0;
        while start < self.words.len() {
            let length = self.width.of(&self.words[start..]);
            let hash = Self::hash(&self.words[start..start + length]);
            let mut slot = hash as usize & (count - 1);
            while self.slots[slot] != 0 {
                slot = (slot + 1) & (count - 1);
            }
            self.slots[slot] = Self::slot_of(hash, start);
            start += length + usize::from(COSTS);
        }
        Ok(())
    }
}
