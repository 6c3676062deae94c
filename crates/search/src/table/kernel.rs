//! The inner loop of the blocked search, in a portable and a vector form.

use super::planes::{Word, matching};

/// A permutation of the bits of a word: bit `i` of the result is bit `source[i]`.
pub(super) struct BitShuffle {
    source: [u8; 128],
    target: [u8; 128],
    /// The same, as the byte to fetch and the bit to test in it.
    #[cfg(target_arch = "x86_64")]
    lanes: [[u8; 128]; 2],
}

impl BitShuffle {
    /// Bits past the end of `images` stay in place.
    pub fn new(images: &[u16]) -> Self {
        let source: [u8; 128] =
            std::array::from_fn(|bit| images.get(bit).map_or(bit as u8, |&it| it as u8));
        let mut target = source;
        source.iter().enumerate().for_each(|(bit, &from)| target[usize::from(from)] = bit as u8);
        Self {
            source,
            target,
            #[cfg(target_arch = "x86_64")]
            lanes: [source.map(|bit| bit / 8), source.map(|bit| 1 << (bit % 8))],
        }
    }

    /// The shuffle of `bits`, exact at least on `wanted`. It walks whichever has fewer ones.
    fn portable(&self, bits: u128, wanted: u128) -> u128 {
        let ones = |word| super::planes::slots(0, word).map(|slot| slot.0 as usize);
        if bits.count_ones() <= wanted.count_ones() {
            ones(bits).fold(0, |sum, bit| sum | 1 << self.target[bit])
        } else {
            ones(wanted).fold(0, |sum, bit| sum | (bits >> self.source[bit] & 1) << bit)
        }
    }
}

/// One move out of one block: where it leads, and how words and bits line up with it.
pub(super) struct Pull<'a, const P: usize> {
    pub block: &'a [Word<P>],
    pub words: &'a [u16],
    pub bits: &'a BitShuffle,
    pub frontier: Word<P>,
}

impl<const P: usize> Pull<'_, P> {
    /// Clears from `open` each board that the move takes to a board with the frontier's code.
    pub fn clear(&self, open: &mut [u128]) {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2") {
            // SAFETY: the processor has just been found to have AVX2.
            return unsafe { self.clear_avx2(open) };
        }
        self.clear_portable(open);
    }

    #[inline(always)]
    fn clear_with(&self, open: &mut [u128], shuffle: impl Fn(u128, u128) -> u128) {
        for (open, &word) in open.iter_mut().zip(self.words) {
            if *open != 0 {
                let reached = matching(&self.block[usize::from(word)], &self.frontier);
                if reached != 0 {
                    *open &= !shuffle(reached, *open);
                }
            }
        }
    }

    fn clear_portable(&self, open: &mut [u128]) {
        self.clear_with(open, |bits, wanted| self.bits.portable(bits, wanted));
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2")]
    fn clear_avx2(&self, open: &mut [u128]) {
        use std::arch::x86_64::*;
        let [bytes, masks]: [[__m256i; 4]; 2] = bytemuck::cast(self.bits.lanes);
        self.clear_with(open, |bits, _| {
            let word = _mm256_broadcastsi128_si256(bytemuck::cast(bits));
            let quarter = |at: usize| {
                let tested = _mm256_and_si256(_mm256_shuffle_epi8(word, bytes[at]), masks[at]);
                u128::from(_mm256_movemask_epi8(_mm256_cmpeq_epi8(tested, masks[at])) as u32)
            };
            quarter(0) | quarter(1) << 32 | quarter(2) << 64 | quarter(3) << 96
        });
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::table::planes::pattern;

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]
        #[test]
        fn both_kernels_follow_the_definition(
            images in Just(Vec::from_iter(0..120u16)).prop_shuffle(),
            word: [u128; 2],
            open: u128,
            thinning: u128,
        ) {
            let open = open & thinning & (u128::MAX >> 8);
            let bits = BitShuffle::new(&images);
            let pull = Pull { block: &[word], words: &[0], bits: &bits, frontier: pattern(0) };
            let reached = word[0] & !word[1];
            let expected = (0..120).fold(open, |open, bit| open & !((reached >> images[bit] & 1) << bit));
            let (mut chosen, mut portable) = ([open], [open]);
            pull.clear(&mut chosen);
            pull.clear_portable(&mut portable);
            prop_assert_eq!((chosen[0], portable[0]), (expected, expected));
        }
    }
}
