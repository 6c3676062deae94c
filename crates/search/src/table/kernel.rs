//! The inner loop of the [`blocked_sweep`](super::blocked_sweep), in a portable and an AVX2 form.

use crate::table::planes::{Planes, matching};
use crate::table::slot::{WORD_BITS, set_bits};

const BITS: usize = WORD_BITS as usize;

/// A permutation of the bits of a word.
pub(super) struct BitShuffle {
    /// Bit `i` of the result is bit `source[i]` of the input.
    source: [u8; BITS],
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
    /// The shuffle whose result has bit `sources[i]` as bit `i`. Later bits stay in place.
    pub fn new(sources: &[u16]) -> Self {
        let mut source = [0; BITS];
        let mut target = [0; BITS];
        for (bit, entry) in source.iter_mut().enumerate() {
            let from = sources.get(bit).map_or(bit, |&from| usize::from(from));
            *entry = from as u8;
            target[from] = bit as u8;
        }
        Self {
            source,
            target,
            #[cfg(target_arch = "x86_64")]
            source_byte: source.map(|bit| bit / 8),
            #[cfg(target_arch = "x86_64")]
            source_mask: source.map(|bit| 1 << (bit % 8)),
        }
    }

    /// Shuffles `bits` one at a time. Only the bits in `wanted` are sure to be right, which lets
    /// it loop over whichever of the two words has fewer bits set.
    fn apply_portably(&self, bits: u128, wanted: u128) -> u128 {
        let mut shuffled = 0;
        if bits.count_ones() <= wanted.count_ones() {
            for bit in set_bits(bits) {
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
    /// For each word of the searched block, the word of `destination` that it leads to.
    pub word_shuffle: &'a [u16],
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
        for (boards, &word) in candidates.iter_mut().zip(self.word_shuffle) {
            if *boards == 0 {
                continue;
            }
            let frontier = matching(&self.destination[usize::from(word)], &self.frontier_code);
            if frontier != 0 {
                *boards &= !shuffle(frontier, *boards);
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
            word: [u128; 2],
            boards: u128,
            thinning: u128,
        ) {
            // A quarter of the bits are set, as in the frontier, so either may have fewer.
            let candidates = boards & thinning & (u128::MAX >> 8);
            let frontier = word[0] & !word[1];
            let mut expected = candidates;
            for (bit, source) in sources.iter().enumerate() {
                if (frontier >> source) & 1 == 1 {
                    expected &= !(1 << bit);
                }
            }

            let block_move = BlockMove {
                destination: &[word],
                word_shuffle: &[0],
                bit_shuffle: &BitShuffle::new(&sources),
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
