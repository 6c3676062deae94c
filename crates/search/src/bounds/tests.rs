//! Every bound, whether it would be chosen or not, is held to a plain breadth-first search.

use std::collections::HashMap;

use fewest_puzzle::Family;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::examples::{self, any_puzzle, board_of, distances_to, shuffled};
use crate::moves::Moves;

#[test]
fn no_bound_passes_the_distance_and_each_update_equals_a_new_count() {
    let mut random = ChaCha8Rng::seed_from_u64(16);
    let mut exact_bounds = 0;
    for _ in 0..150 {
        let puzzle = any_puzzle(&mut random);
        let (moves, kinds) = (Moves::new(&puzzle), puzzle.stock.kinds());
        let goal = Board(shuffled(puzzle.origins()[0].to_vec(), &mut random));
        let distances = distances_to(std::slice::from_ref(&goal), &moves);
        let steps = Steps::new(&moves.forward, goal.len()).unwrap();
        let families = candidates(&steps, puzzle.shape, has_distinct_tiles(&puzzle.stock));
        for sum in families.into_iter().flatten() {
            let mut bounds: HashMap<&Board, u32> = HashMap::new();
            for measure in &sum {
                let (counter, most) = (measure.towards(&goal, kinds), measure.most_per_move());
                for board in distances.keys() {
                    let count = counter.count(board);
                    *bounds.entry(board).or_default() +=
                        (count.max(0) as u32).div_ceil(most.max(1));
                    for (index, action) in moves.forward.iter().enumerate() {
                        let Some(step) = steps.of_move(index, board) else { continue };
                        let change = counter.count(&action.applied(board).unwrap()) - count;
                        assert_eq!(counter.change(board, step), change, "{puzzle:?} {board:?}");
                        assert!(-change <= most as i32, "{puzzle:?} {board:?}");
                    }
                }
            }
            for (board, bound) in bounds {
                assert!(bound <= distances[board], "{puzzle:?} {goal:?} {board:?}");
                exact_bounds += usize::from(bound > 2 && bound == distances[board]);
            }
        }
    }
    assert!(exact_bounds > 10_000, "the bounds should often be tight, not {exact_bounds} times");
}

#[test]
fn the_length_that_the_chosen_bounds_give_never_skips_the_distance() {
    let mut random = ChaCha8Rng::seed_from_u64(17);
    for _ in 0..150 {
        let puzzle = any_puzzle(&mut random);
        let moves = Moves::new(&puzzle);
        let bounds = Bounds::new(&puzzle, &moves.forward).unwrap();
        let goal = Board(shuffled(puzzle.origins()[0].to_vec(), &mut random));
        let aim = Aim::new(&bounds, std::slice::from_ref(&goal)).unwrap();
        for (board, distance) in distances_to(std::slice::from_ref(&goal), &moves) {
            assert_eq!(aim.next_length(&board, distance), Some(distance), "{puzzle:?} {board:?}");
        }
    }
}

/// The bound for the board with these kinds.
fn bound_of(puzzle: &Puzzle, kinds: &[u8], least: u32) -> Option<u32> {
    let bounds = Bounds::new(puzzle, &Moves::new(puzzle).forward).unwrap();
    Aim::new(&bounds, puzzle.origins()).unwrap().next_length(&board_of(kinds), least)
}

#[test]
fn well_known_puzzles_get_their_well_known_bounds() {
    let mixed = [3, 7, 1, 5, 9, 0, 4, 8, 2, 6];
    assert_eq!(bound_of(&examples::pancakes(10), &mixed, 0), Some(10), "gaps");
    let reversals = examples::row(10, &[Family::ReverseSegments]);
    assert_eq!(bound_of(&reversals, &mixed, 0), Some(6), "half of the breakpoints");
    let adjacent_swaps = examples::row(10, &[Family::Swap(vec![(0, 1)])]);
    assert_eq!(bound_of(&adjacent_swaps, &mixed, 0), Some(21), "inversions");
    let any_swaps = examples::row(10, &[Family::Swap((1..10).map(|far| (0, far)).collect())]);
    assert_eq!(bound_of(&any_swaps, &mixed, 0), Some(7), "cells less cycles");
    let sliding = examples::sliding(3, 3);
    assert_eq!(bound_of(&sliding, &[0, 8, 7, 6, 5, 4, 3, 2, 1], 0), Some(16), "Manhattan distance");
}

#[test]
fn lengths_of_the_wrong_parity_are_skipped() {
    let sliding = examples::sliding(2, 2);
    let lengths = [0, 1, 2, 3].map(|least| bound_of(&sliding, &[1, 0, 2, 3], least));
    assert_eq!(lengths, [1, 1, 3, 3].map(Some));
}

#[test]
fn a_board_with_other_tiles_has_no_length() {
    assert_eq!(bound_of(&examples::pancakes(3), &[0, 0, 1], 0), None);
}
