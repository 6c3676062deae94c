//! Dividing the tiles into groups.

use std::cmp::Reverse;

use fewest_puzzle::{Board, Shape, Tile};

/// Which way the board is worked through. The two give different partitions.
#[derive(Clone, Copy)]
pub(super) enum Order {
    RowsFirst,
    ColumnsFirst,
}

/// How far apart two cells are.
struct Gap {
    rows: usize,
    columns: usize,
}

impl Gap {
    fn between(shape: Shape, first: usize, second: usize) -> Self {
        Self {
            rows: (first / shape.columns).abs_diff(second / shape.columns),
            columns: (first % shape.columns).abs_diff(second % shape.columns),
        }
    }

    fn squared_length(&self) -> usize {
        self.rows.pow(2) + self.columns.pow(2)
    }
}

/// Divides the tiles other than `blank` into groups of at most `group_size`.
///
/// Neighbours hinder each other most, so each group is a compact patch of `goal`. A group starts
/// from the free cell that is furthest from the blank, and grows by the nearest free cells.
pub(super) fn partition(
    shape: Shape,
    goal: &Board,
    blank: Tile,
    group_size: usize,
    order: Order,
) -> Vec<Vec<Tile>> {
    let blank_cell = goal.iter().position(|&tile| tile == blank).expect("a goal has the blank");
    let mut free: Vec<usize> = (0..goal.len()).filter(|&cell| cell != blank_cell).collect();
    free.sort_by_key(|&cell| {
        let gap = Gap::between(shape, cell, blank_cell);
        match order {
            Order::RowsFirst => Reverse([gap.rows, gap.columns]),
            Order::ColumnsFirst => Reverse([gap.columns, gap.rows]),
        }
    });

    let mut groups = Vec::new();
    while !free.is_empty() {
        let mut group = vec![free.remove(0)];
        while group.len() < group_size
            && let Some(index) = nearest(shape, &free, &group)
        {
            group.push(free.remove(index));
        }
        groups.push(group.into_iter().map(|cell| goal[cell]).collect());
    }
    groups
}

/// The index in `free` of the first cell whose squared distances to `group` have the least sum.
fn nearest(shape: Shape, free: &[usize], group: &[usize]) -> Option<usize> {
    (0..free.len()).min_by_key(|&index| {
        let gaps = group.iter().map(|&member| Gap::between(shape, member, free[index]));
        gaps.map(|gap| gap.squared_length()).sum::<usize>()
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::examples::{self, board_of};

    #[test]
    fn the_two_orders_give_different_compact_groups() {
        let puzzle = examples::sliding(2, 3);
        let groups = |order| partition(puzzle.shape, &puzzle.origins()[0], Tile(0), 2, order);
        let tiles = |kinds: &[u8]| board_of(kinds).to_vec();
        assert_eq!(groups(Order::RowsFirst), [tiles(&[5, 4]), tiles(&[3, 1]), tiles(&[2])]);
        assert_eq!(groups(Order::ColumnsFirst), [tiles(&[5, 2]), tiles(&[4, 1]), tiles(&[3])]);
    }
}
