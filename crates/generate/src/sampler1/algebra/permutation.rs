//! Permutations of a board's cells.

/// The image of each point.
pub(super) type Permutation = Vec<u8>;

pub(super) fn identity(points: usize) -> Permutation {
    (0..points).map(|point| point as u8).collect()
}

/// `outer[inner[i]]` for each `i`: a product of two permutations, or a permuted board.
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

/// Whether it is a product of an even number of swaps.
pub(super) fn is_even(permutation: &[u8]) -> bool {
    let mut inversions = 0;
    for (point, image) in permutation.iter().enumerate() {
        inversions += permutation[..point].iter().filter(|&earlier| earlier > image).count();
    }
    inversions.is_multiple_of(2)
}

/// For each point, the least point that some product of `generators` takes it to.
pub(super) fn orbit_labels(points: usize, generators: &[Permutation]) -> Vec<u8> {
    let mut labels = identity(points);
    for generator in generators {
        for (point, &image) in generator.iter().enumerate() {
            let kept = labels[point].min(labels[usize::from(image)]);
            let merged = labels[point].max(labels[usize::from(image)]);
            if kept == merged {
                continue;
            }
            for label in labels.iter_mut().filter(|label| **label == merged) {
                *label = kept;
            }
        }
    }
    labels
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cycle_of_three_is_even_and_its_inverse_undoes_it() {
        let cycle = [1, 2, 0, 3];
        assert!(is_even(&cycle));
        assert!(!is_even(&[1, 0, 2, 3]));
        assert_eq!(compose(&cycle, &invert(&cycle)), identity(4));
    }

    #[test]
    fn points_that_generators_link_share_a_label() {
        let generators = [vec![0, 3, 2, 1, 4], vec![0, 1, 2, 4, 3]];
        assert_eq!(orbit_labels(5, &generators), [0, 1, 2, 1, 1]);
    }
}
