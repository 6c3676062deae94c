//! Gaussian elimination modulo any number from 1 to 256, which need not be prime.

/// A list of numbers, each below the modulus.
pub(crate) type Row = Vec<u8>;

/// Arithmetic on rows, modulo one number.
#[derive(Clone, Copy)]
pub(crate) struct Modulus {
    value: u16,
    /// A little under 65,536 divided by `value`. Multiplying by it vectorises, and dividing does not.
    reciprocal: u16,
}

/// A row that is zero before one column, and has a divisor of the modulus there.
pub(crate) struct Pivot {
    pub column: usize,
    pub row: Row,
}

impl Pivot {
    /// The row's first entry that is not zero.
    pub fn entry(&self) -> usize {
        usize::from(self.row[self.column])
    }
}

impl Modulus {
    pub fn new(value: usize) -> Self {
        let value = value as u16;
        Self { value, reciprocal: u16::MAX / value }
    }

    pub fn value(self) -> usize {
        usize::from(self.value)
    }

    /// Adds `factor` times `addend` to `row`. The factor must be below the modulus.
    #[inline]
    pub fn add_multiple(self, row: &mut [u8], addend: &[u8], factor: usize) {
        // Lights that are on or off are by far the commonest case.
        if self.value == 2 && factor == 1 {
            row.iter_mut().zip(addend).for_each(|(entry, added)| *entry ^= added);
            return;
        }
        let factor = factor as u16;
        for (entry, &added) in row.iter_mut().zip(addend) {
            let sum = u16::from(*entry) + factor * u16::from(added);
            // This quotient is right, or too small by one.
            let quotient = ((u32::from(sum) * u32::from(self.reciprocal)) >> u16::BITS) as u16;
            let rest = sum - quotient * self.value;
            *entry = if rest >= self.value { rest - self.value } else { rest } as u8;
        }
    }

    /// Takes `factor` times `subtrahend` from `row`. The factor must be at most the modulus.
    #[inline]
    pub fn subtract_multiple(self, row: &mut [u8], subtrahend: &[u8], factor: usize) {
        if factor > 0 {
            self.add_multiple(row, subtrahend, self.value() - factor);
        }
    }

    /// One step of elimination, with Euclid's algorithm in place of division.
    ///
    /// The rows must be zero before `column`. Afterwards they are zero in it too, and generate every
    /// combination of the old rows that is. With the pivot they generate all that they did before.
    /// There is no pivot if the column was zero already.
    pub fn clear_column(self, rows: &mut [Row], column: usize) -> Option<Pivot> {
        let mut pivot_row = vec![0; rows.first()?.len()];
        // Starting from the modulus itself keeps the multiples of the pivot row that vanish here.
        let mut pivot = self.value();
        for row in rows {
            while row[column] != 0 {
                let entry = usize::from(row[column]);
                self.subtract_multiple(&mut pivot_row[column..], &row[column..], pivot / entry);
                std::mem::swap(&mut pivot_row, row);
                pivot = entry;
            }
        }
        (pivot < self.value()).then_some(Pivot { column, row: pivot_row })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_are_added_as_with_a_true_remainder() {
        for value in 1..=256 {
            let addend: Row = (0..value).map(|entry| entry as u8).collect();
            for factor in 0..value {
                let mut row = vec![(value - 1) as u8; value];
                Modulus::new(value).add_multiple(&mut row, &addend, factor);
                let expected = (0..value).map(|added| ((value - 1 + factor * added) % value) as u8);
                assert!(row.into_iter().eq(expected), "{factor} times, modulo {value}");
            }
        }
    }

    #[test]
    fn a_multiple_that_vanishes_in_the_column_is_kept() {
        let mut rows = vec![vec![2, 1]];
        let pivot = Modulus::new(4).clear_column(&mut rows, 0).unwrap();
        assert_eq!((pivot.entry(), pivot.row), (2, vec![2, 1]));
        assert_eq!(rows, [[0, 2]]);
        assert!(Modulus::new(4).clear_column(&mut rows, 0).is_none());
    }
}
