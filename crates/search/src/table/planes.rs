//! Distance codes, and the bit planes that store them.
//!
//! A large table keeps only a *code* of `P` bits for each board. Code 0 means that the board has
//! not been reached. Any other code is the distance modulo `2^P - 1`, plus one. With `P = 2`, the
//! distances 0, 1, 2, 3, 4 have the codes 1, 2, 3, 1, 2. That is enough to tell which neighbour of
//! a board is one step nearer, so the whole distance can be found by walking down to an origin.
//!
//! The codes of 128 boards are stored as `P` words, called *planes*. Plane `k` holds bit `k` of
//! every code:
//!
//! ```text
//! board     3  2  1  0
//! code      0  3  2  1
//! plane 0   0  1  0  1
//! plane 1   0  1  1  0
//! ```
//!
//! A few bitwise operations then answer a question such as "which boards have code 2?" for all
//! 128 boards at once.

/// The code of a board that has not been reached.
pub(super) const UNSEEN_CODE: u32 = 0;

/// The codes of the 128 boards of one word, as `P` planes.
pub(super) type Planes<const P: usize> = [u128; P];

/// How many layers pass before the codes repeat.
pub(super) fn code_period(planes: usize) -> u32 {
    (1 << planes) - 1
}

/// The code of the boards at distance `depth`.
pub(super) fn code_of(depth: u32, planes: usize) -> u32 {
    depth % code_period(planes) + 1
}

/// The code of the layer before the one that has `code`.
pub(super) fn previous_code(code: u32, planes: usize) -> u32 {
    if code == 1 { code_period(planes) } else { code - 1 }
}

/// The planes of a word in which every board has the code for `depth`.
pub(super) fn uniform<const P: usize>(depth: u32) -> Planes<P> {
    let code = code_of(depth, P);
    std::array::from_fn(|plane| if (code >> plane) & 1 == 1 { u128::MAX } else { 0 })
}

/// The boards of `word` that have the same code as in `code`, which comes from [`uniform`].
#[inline(always)]
pub(super) fn matching<const P: usize>(word: &Planes<P>, code: &Planes<P>) -> u128 {
    let mut different = 0;
    for plane in 0..P {
        different |= word[plane] ^ code[plane];
    }
    !different
}

/// The boards of `word` that have not been reached.
#[inline(always)]
pub(super) fn unseen<const P: usize>(word: &Planes<P>) -> u128 {
    matching(word, &[0; P])
}

/// Gives `boards`, which must be unseen, the code in `code`, which comes from [`uniform`].
#[inline(always)]
pub(super) fn mark<const P: usize>(word: &mut Planes<P>, boards: u128, code: &Planes<P>) {
    for plane in 0..P {
        word[plane] |= boards & code[plane];
    }
}

/// The code of the one board in `mask`, given the planes of its word.
#[inline(always)]
pub(super) fn read_code(word: &[u128], mask: u128) -> u32 {
    let mut code = 0;
    for plane in word.iter().rev() {
        code = (code << 1) | u32::from(plane & mask != 0);
    }
    code
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn codes_repeat_and_skip_zero() {
        assert_eq!([0, 1, 2, 3, 4].map(|depth| code_of(depth, 2)), [1, 2, 3, 1, 2]);
        assert_eq!([6, 7].map(|depth| code_of(depth, 3)), [7, 1]);
        assert_eq!([1, 2, 3].map(|code| previous_code(code, 2)), [3, 1, 2]);
    }

    #[test]
    fn planes_hold_the_example_of_this_module() {
        let mut word = [0; 2];
        for depth in 0..3 {
            mark(&mut word, 1 << depth, &uniform(depth));
        }
        assert_eq!(word, [0b0101, 0b0110]);
        assert_eq!(matching(&word, &uniform(1)), 0b0010);
        assert_eq!(unseen(&word), !0b0111);
        assert_eq!([0, 1, 2, 3].map(|board| read_code(&word, 1 << board)), [1, 2, 3, 0]);
    }
}
