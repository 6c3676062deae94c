//! Positions in a dense table, which is an array of 128-bit words with one bit for each board.

/// The bits in a word, and so the most boards that one word stands for.
pub(super) const WORD_BITS: u64 = 128;

/// A board's position in a table: the index of its word, times [`WORD_BITS`], plus its bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub(super) struct Slot(pub u64);

impl Slot {
    /// The slot of bit number `bit` in the word at index `word`.
    #[inline(always)]
    pub fn new(word: usize, bit: u64) -> Self {
        Self(word as u64 * WORD_BITS + bit)
    }

    /// The slot's number, for indexing an array with an entry for each slot.
    #[inline(always)]
    pub fn index(self) -> usize {
        self.0 as usize
    }

    /// The index of the word that holds the slot.
    #[inline(always)]
    pub fn word(self) -> usize {
        (self.0 / WORD_BITS) as usize
    }

    /// The number of the slot's bit within its word.
    #[inline(always)]
    pub fn bit(self) -> u64 {
        self.0 % WORD_BITS
    }

    /// A word in which only the slot's bit is set.
    #[inline(always)]
    pub fn mask(self) -> u128 {
        1 << self.bit()
    }
}

/// The numbers of the bits that are set in `bits`, lowest first.
#[inline(always)]
pub(super) fn set_bits(mut bits: u128) -> impl Iterator<Item = u64> {
    std::iter::from_fn(move || {
        if bits == 0 {
            return None;
        }
        let lowest = bits.trailing_zeros();
        bits &= bits - 1;
        Some(u64::from(lowest))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slot_is_a_word_and_a_bit() {
        let slot = Slot::new(2, 100);
        assert_eq!((slot.index(), slot.word(), slot.mask()), (356, 2, 1 << 100));
    }

    #[test]
    fn set_bits_come_lowest_first() {
        assert_eq!(set_bits(1 << 127 | 1 << 64 | 1).collect::<Vec<_>>(), [0, 64, 127]);
        assert_eq!(set_bits(0).next(), None);
    }
}
