//! Permutations of up to 256 points.

/// The image of each point.
pub(super) type Permutation = Vec<u8>;

/// The permutation that leaves each of `points` points in place.
pub(super) fn identity(points: usize) -> Permutation {
    (0..points).map(|point| point as u8).collect()
}

/// The list whose entry `i` is `outer[inner[i]]`.
///
/// If `outer` is a permutation, this is the product that applies `inner` first. If it is a board,
/// this is the board on which each cell `i` has received the tile of cell `inner[i]`.
pub(super) fn compose<T: Copy>(outer: &[T], inner: &[u8]) -> Vec<T> {
    inner.iter().map(|&point| outer[usize::from(point)]).collect()
}

pub(super) fn invert(permutation: &[u8]) -> Permutation {
    let mut inverse = permutation.to_vec();
    for (point, &image) in permutation.iter().enumerate() {
        inverse[usize::from(image)] = point as u8;
    }
    inverse
}

/// Whether an even number of pairs is out of order.
pub(super) fn is_even(permutation: &[u8]) -> bool {
    let mut inversions = 0;
    for (point, image) in permutation.iter().enumerate() {
        inversions += permutation[..point].iter().filter(|&earlier| earlier > image).count();
    }
    inversions.is_multiple_of(2)
}

/// For each point, the least point of its orbit: of those that `generators` can take it to.
pub(super) fn orbits(points: usize, generators: &[Permutation]) -> Vec<u8> {
    let mut orbit_of = identity(points);
    for generator in generators {
        for (point, &image) in generator.iter().enumerate() {
            let kept = orbit_of[point].min(orbit_of[usize::from(image)]);
            let merged = orbit_of[point].max(orbit_of[usize::from(image)]);
            if merged == kept {
                continue;
            }
            for orbit in &mut orbit_of {
                if *orbit == merged {
                    *orbit = kept;
                }
            }
        }
    }
    orbit_of
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_product_applies_the_inner_permutation_first() {
        assert_eq!(compose(&[1, 0, 2], &[1, 2, 0]), [0, 2, 1]);
        assert_eq!(invert(&[1, 2, 0]), [2, 0, 1]);
    }

    #[test]
    fn a_swap_is_odd_and_a_three_cycle_is_even() {
        assert!(!is_even(&[2, 1, 0]));
        assert!(is_even(&[1, 2, 0]));
    }

    #[test]
    fn orbits_are_joined_across_generators() {
        assert_eq!(orbits(5, &[vec![0, 1, 4, 3, 2], vec![0, 4, 2, 3, 1]]), [0, 1, 1, 3, 1]);
    }
}
