//! Reachability for moves that add to cells: linear algebra modulo the number of values,
//! which need not be prime.

use fewest_puzzle::{Action, Cell, Tile};
use num_bigint::BigUint;

use super::{Argument, Obstacle};

pub(super) struct Lattice {
    modulus: i32,
    factors: Vec<usize>,
    /// Weights that give every move the sum 0. A difference is reachable if they all give it 0.
    invariants: Vec<Vec<i32>>,
}

/// Clears the first `columns` columns of `rows` by Euclid's algorithm, keeping every combination
/// that is zero there. Returns the order of each column's pivot.
fn eliminate(rows: &mut [Vec<i32>], columns: usize, modulus: i32) -> Vec<usize> {
    let width = rows.first().map_or(columns, Vec::len);
    let clear = |column: usize| {
        // Starting from the modulus itself also keeps the multiples of the pivot that vanish.
        let mut pivot = vec![0; width];
        pivot[column] = modulus;
        for row in rows.iter_mut() {
            while row[column] != 0 {
                let times = pivot[column] / row[column];
                for at in column..width {
                    pivot[at] = (pivot[at] - times * row[at]).rem_euclid(modulus);
                }
                std::mem::swap(&mut pivot, row);
            }
        }
        (modulus / pivot[column]) as usize
    };
    (0..columns).map(clear).collect()
}

impl Lattice {
    pub fn new(actions: &[&Action], cells: usize, kinds: usize) -> Self {
        let zero = vec![Tile(0); cells];
        let vectors: Vec<_> = actions.iter().filter_map(|action| action.applied(&zero)).collect();
        let row = |cell: usize| {
            let effects = vectors.iter().map(|vector| i32::from(vector[cell].0));
            effects.chain((0..cells).map(|other| i32::from(other == cell))).collect()
        };
        let mut rows: Vec<Vec<i32>> = (0..cells).map(row).collect();
        let modulus = kinds as i32;
        // The rows span a module of the same size as the moves do.
        let mut factors = eliminate(&mut rows, vectors.len(), modulus);
        factors.retain(|&order| order > 1);
        let mut invariants: Vec<_> = rows.iter().map(|row| row[vectors.len()..].to_vec()).collect();
        invariants.retain(|weights| weights.iter().any(|&weight| weight != 0));
        invariants.sort_by_key(|weights| weights.iter().filter(|&&weight| weight != 0).count());
        Self { modulus, factors, invariants }
    }

    pub fn argument(&self) -> Argument {
        Argument::Linear { modulus: self.modulus as usize, factors: self.factors.clone() }
    }

    pub fn size(&self) -> BigUint {
        self.factors.iter().map(|&order| BigUint::from(order)).product()
    }

    pub fn judge(&self, start: &[Tile], goal: &[Tile]) -> Result<(), Obstacle> {
        let sum = |weights: &[i32], board: &[Tile]| {
            weights.iter().zip(board).map(|(weight, tile)| weight * i32::from(tile.0)).sum::<i32>()
                % self.modulus
        };
        let Some(weights) = self.invariants.iter().find(|it| sum(it, start) != sum(it, goal))
        else {
            return Ok(());
        };
        let weighted = weights.iter().enumerate().filter(|(_, weight)| **weight != 0);
        Err(Obstacle::Sum {
            weights: weighted.map(|(cell, &weight)| (Cell::at(cell), weight as usize)).collect(),
            modulus: self.modulus as usize,
        })
    }
}
