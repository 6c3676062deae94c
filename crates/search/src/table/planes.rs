//! A code of `P` bits for each board, stored as `P` words side by side.
//!
//! Code 0 is a board not reached. Other codes are the distance modulo `2^P - 1`, plus one.

use super::layout::{Slot, WORD_BITS};

pub(super) type Word<const P: usize> = [u128; P];

pub(super) fn code_of(depth: u32, planes: usize) -> u32 {
    depth % ((1 << planes) - 1) + 1
}

/// For each plane, all ones if the code for `depth` has that bit.
pub(super) fn pattern<const P: usize>(depth: u32) -> Word<P> {
    std::array::from_fn(|plane| if code_of(depth, P) >> plane & 1 == 1 { u128::MAX } else { 0 })
}

#[inline(always)]
pub(super) fn matching<const P: usize>(word: &Word<P>, pattern: &Word<P>) -> u128 {
    !(0..P).fold(0, |differs, plane| differs | (word[plane] ^ pattern[plane]))
}

#[inline(always)]
pub(super) fn unseen<const P: usize>(word: &Word<P>) -> u128 {
    !word.iter().fold(0, |seen, plane| seen | plane)
}

#[inline(always)]
pub(super) fn mark<const P: usize>(word: &mut Word<P>, bits: u128, pattern: &Word<P>) {
    (0..P).for_each(|plane| word[plane] |= bits & pattern[plane]);
}

/// The word that holds `slot`, and its bit there.
#[inline(always)]
pub(super) fn place(Slot(slot): Slot) -> (usize, u128) {
    ((slot / WORD_BITS) as usize, 1 << (slot % WORD_BITS))
}

/// The slots of the set bits of the word at `index`.
#[inline(always)]
pub(super) fn slots(index: usize, mut bits: u128) -> impl Iterator<Item = Slot> {
    std::iter::from_fn(move || {
        let bit = (bits != 0).then(|| bits.trailing_zeros())?;
        bits &= bits - 1;
        Some(Slot(index as u64 * WORD_BITS + u64::from(bit)))
    })
}
