//! The inner loop of the [`blocked_sweep`](super::blocked_sweep), in a portable and an AVX2 form.

use crate::table::planes::{Planes, matching};
use crate::table::slot::{WORD_BITS, set_bits};

const BITS: usize = WORD_BITS as usize;

/// The words of another block that a move takes the words of one block to.
pub(super) enum WordShuffle {
    /// The other word for each word in turn.
    Whole(Vec<u16>),
    /// Only some words, each with its other word.
    Partial(Vec<(u16, u16)>),
}

/// Takes some bits of a word to other places, and drops the rest.
pub(super) struct BitShuffle {
    /// The bits of the result that come from the input. The others are 0.
    filled: u128,
    /// Whether each of those bits comes from the same place.
    is_in_place: bool,
    /// Bit `i` of the result is bit `source[i]` of the input.
    source: [u8; BITS],
    /// The bits of the input that are kept.
    kept: u128,
    /// The inverse: bit `i` of the input is bit `target[i]` of the result.
    target: [u8; BITS],
    /// For each bit of the result, the byte of the input that holds its source.
    #[cfg(target_arch = "x86_64")]
    source_byte: [u8; BITS],
    /// For each bit of the result, the mask that picks its source out of that byte.
    #[cfg(target_arch = "x86_64")]
    source_mask: [u8; BITS],
}

impl BitShuffle {
    /// Each of `pairs` is a bit of the result, and the bit of the input that it comes from.
    pub fn new(pairs: impl Iterator<Item = (u16, u16)>) -> Self {
        let (mut source, mut target) = ([0; BITS], [0; BITS]);
        let (mut filled, mut kept, mut is_in_place) = (0, 0, true);
        for (to, from) in pairs {
            source[usize::from(to)] = from as u8;
            target[usize::from(from)] = to as u8;
            filled |= 1 << to;
            kept |= 1 << from;
            is_in_place &= to == from;
        }
        Self {
            filled,
            is_in_place,
            source,
            kept,
            target,
            #[cfg(target_arch = "x86_64")]
            source_byte: source.map(|bit| bit / 8),
            #[cfg(target_arch = "x86_64")]
            source_mask: source.map(|bit| 1 << (bit % 8)),
        }
    }

    /// The bit of the input that `bit` of the result comes from, if any.
    #[cfg(test)]
    pub fn source_of(&self, bit: u64) -> Option<u64> {
        ((self.filled >> bit) & 1 == 1).then(|| u64::from(self.source[bit as usize]))
    }

    /// Shuffles `bits` one at a time. Only the bits in `wanted` are sure to be right, which lets
    /// it loop over whichever of the two words has fewer bits set.
    fn apply_portably(&self, bits: u128, wanted: u128) -> u128 {
        let mut shuffled = 0;
        if bits.count_ones() <= wanted.count_ones() {
            for bit in set_bits(bits & self.kept) {
                shuffled |= 1 << self.target[bit as usize];
            }
        } else {
            for bit in set_bits(wanted) {
                shuffled |= ((bits >> self.source[bit as usize]) & 1) << bit;
            }
        }
        shuffled
    }
}

/// One move out of the block that is being searched.
pub(super) struct BlockMove<'a, const P: usize> {
    /// The block that the move leads to.
    pub destination: &'a [Planes<P>],
    /// The words of `destination` that those of the searched block lead to.
    pub word_shuffle: &'a WordShuffle,
    /// Lines up the bits of such a word with the boards that lead to them.
    pub bit_shuffle: &'a BitShuffle,
    /// The code of the frontier, from [`uniform`](super::planes::uniform).
    pub frontier_code: Planes<P>,
}

impl<const P: usize> BlockMove<'_, P> {
    /// Removes each board that the move takes to a board with the frontier's code.
    ///
    /// `candidates` is a set of boards of the searched block, with a word for each of its words.
    #[allow(unsafe_code, reason = "AVX2 can only be chosen at run time through an unsafe call")]
    pub fn remove_hits(&self, candidates: &mut [u128]) {
        if self.bit_shuffle.is_in_place {
            return self.remove_hits_with(candidates, |bits, _wanted| bits);
        }
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2") {
            // SAFETY: the processor has just been found to have AVX2.
            return unsafe { self.remove_hits_with_avx2(candidates) };
        }
        self.remove_hits_portably(candidates);
    }

    /// The loop that both forms share. `shuffle(bits, wanted)` must apply the bit shuffle to
    /// `bits`, and be right at least in the bits of `wanted`.
    #[inline(always)]
    fn remove_hits_with(&self, candidates: &mut [u128], shuffle: impl Fn(u128, u128) -> u128) {
        let BitShuffle { filled, is_in_place, .. } = *self.bit_shuffle;
        let remove_from = |boards: &mut u128, word: u16| {
            let wanted = *boards & filled;
            // Looking first is worth its mispredicted branches only where it spares a shuffle.
            if !is_in_place && wanted == 0 {
                return;
            }
            let frontier = matching(&self.destination[usize::from(word)], &self.frontier_code);
            if is_in_place || frontier != 0 {
                *boards &= !(shuffle(frontier, wanted) & filled);
            }
        };
        match self.word_shuffle {
            WordShuffle::Whole(words) => {
                for (boards, &word) in candidates.iter_mut().zip(words) {
                    remove_from(boards, word);
                }
            }
            WordShuffle::Partial(pairs) => {
                for &(own, word) in pairs {
                    remove_from(&mut candidates[usize::from(own)], word);
                }
            }
        }
    }

    fn remove_hits_portably(&self, candidates: &mut [u128]) {
        self.remove_hits_with(candidates, |bits, wanted| {
            self.bit_shuffle.apply_portably(bits, wanted)
        });
    }

    /// AVX2 can shuffle bytes but not bits. So each of a vector's 32 bytes fetches the byte that
    /// holds its source bit and tests that bit, and the 32 results are packed back into bits. Four
    /// such rounds make a word.
    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2")]
    fn remove_hits_with_avx2(&self, candidates: &mut [u128]) {
        use std::arch::x86_64::{
            __m256i, _mm256_and_si256, _mm256_broadcastsi128_si256, _mm256_cmpeq_epi8,
            _mm256_movemask_epi8, _mm256_shuffle_epi8,
        };
        let source_bytes: [__m256i; 4] = bytemuck::cast(self.bit_shuffle.source_byte);
        let source_masks: [__m256i; 4] = bytemuck::cast(self.bit_shuffle.source_mask);
        self.remove_hits_with(candidates, |bits, _wanted| {
            let input = _mm256_broadcastsi128_si256(bytemuck::cast(bits));
            let mut shuffled = 0;
            for quarter in 0..4 {
                let fetched = _mm256_shuffle_epi8(input, source_bytes[quarter]);
                let masked = _mm256_and_si256(fetched, source_masks[quarter]);
                let is_set = _mm256_cmpeq_epi8(masked, source_masks[quarter]);
                let packed = _mm256_movemask_epi8(is_set) as u32;
                shuffled |= u128::from(packed) << (32 * quarter);
            }
            shuffled
        });
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::table::planes::uniform;

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]
        #[test]
        fn both_kernels_follow_the_definition(
            sources in Just((0..120).collect::<Vec<u16>>()).prop_shuffle(),
            filled in 100..=120usize,
            word: [u128; 2],
            boards: u128,
            thinning: u128,
        ) {
            // A quarter of the bits are set, as in the frontier, so either may have fewer.
            let candidates = boards & thinning & (u128::MAX >> 8);
            let frontier = word[0] & !word[1];
            let mut expected = candidates;
            for (bit, source) in sources[..filled].iter().enumerate() {
                if (frontier >> source) & 1 == 1 {
                    expected &= !(1 << bit);
                }
            }

            let block_move = BlockMove {
                destination: &[word],
                word_shuffle: &WordShuffle::Whole(vec![0]),
                bit_shuffle: &BitShuffle::new((0..).zip(sources[..filled].iter().copied())),
                frontier_code: uniform(0),
            };
            let mut fastest = [candidates];
            block_move.remove_hits(&mut fastest);
            prop_assert_eq!(fastest, [expected]);
            let mut portable = [candidates];
            block_move.remove_hits_portably(&mut portable);
            prop_assert_eq!(portable, [expected]);
        }
    }
}
