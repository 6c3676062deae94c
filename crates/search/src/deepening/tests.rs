//! IDA* with each kind of pattern database is held to a plain breadth-first search. The solver would
//! never build databases for puzzles as small as these.

use std::sync::Arc;

use fewest_puzzle::{Board, Family, KNIGHT, ORTHOGONAL, Puzzle, Shape, Tile, TileSet};
use fewest_task::Cancel;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::bounds::{Aim, Bounds};
use crate::examples::{self, any_puzzle, distances_to, shuffled};
use crate::moves::Moves;
use crate::outcome::Outcome;

/// Compares the estimates of databases of `size` entries for all boards, and some paths.
fn assert_agrees_with_plain_search(puzzle: &Puzzle, size: u64, random: &mut ChaCha8Rng) {
    let goal_count = random.random_range(1..=2);
    let goal = |_| Board(shuffled(puzzle.origins()[0].to_vec(), random));
    let goals: &Vec<Board> = &(0..goal_count).map(goal).collect();
    let moves = Arc::new(Moves::new(puzzle));
    let Some(plan) = DatabasesPlan::within(size, puzzle, goals) else { return };
    let databases = plan.build(&moves, &Cancel::new()).unwrap();
    let bounds = Bounds::new(puzzle, &moves.forward);
    let aim = bounds.as_ref().and_then(|bounds| Aim::new(bounds, goals));
    let successors = &Successors::new(Arc::clone(&moves));
    let heuristic = Heuristic {
        goals,
        actions: &moves.forward,
        successors,
        aim: aim.as_ref(),
        databases: Some(&databases),
    };

    let distances = distances_to(goals, &moves);
    let mut boards: Vec<(&Board, u32)> =
        distances.iter().map(|(board, &distance)| (board, distance)).collect();
    boards.sort();
    for &(board, distance) in &boards {
        assert!(databases.estimate(board).unwrap() <= distance, "{puzzle:?} {goals:?} {board:?}");
    }
    boards.retain(|(_, distance)| (1..=14).contains(distance));
    for (start, distance) in shuffled(boards, random).into_iter().take(5) {
        let mut search = Deepening::new();
        assert!(search.adopt(heuristic, start));
        let mut outcomes = std::iter::repeat_with(|| search.search(heuristic, start, 0).outcome);
        let is_at =
            |board: &[Tile], distance| distances.get(&Board::from(board)) == Some(&distance);
        let expected = Outcome::Found(moves.first_path(start, distance, is_at));
        assert_eq!(
            outcomes.find(|outcome| *outcome != Outcome::Open),
            Some(expected),
            "{puzzle:?}"
        );
    }
}

#[test]
fn general_databases_and_bounds_together_find_the_first_shortest_path() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for size in [30, 130, 1000].repeat(50) {
        assert_agrees_with_plain_search(&any_puzzle(&mut random), size, &mut random);
        assert_agrees_with_plain_search(&examples::lights_out(2, 4), size, &mut random);
    }
}

#[test]
fn additive_databases_find_the_first_shortest_path() {
    let mut random = ChaCha8Rng::seed_from_u64(2);
    let one_way = vec![(0, 1), (1, 0)];
    let steps = [
        (ORTHOGONAL.to_vec(), false),
        (ORTHOGONAL.to_vec(), true),
        (KNIGHT.to_vec(), true),
        (one_way.clone(), true),
        (one_way, false),
    ];
    for (steps, wrap) in steps {
        for size in [6, 36, 216, 1 << 24].repeat(3) {
            let slide = Family::Slide { blank: Tile(0), steps: steps.clone(), wrap };
            let puzzle = examples::puzzle_of(
                Shape { rows: 2, columns: 3 },
                TileSet::Counted(vec![1; 6]),
                &[slide],
            );
            assert_agrees_with_plain_search(&puzzle, size, &mut random);
        }
    }
}

#[test]
fn a_group_of_all_tiles_gives_the_distance_itself() {
    let puzzle = examples::sliding(2, 3);
    let moves = Moves::new(&puzzle);
    let plan = DatabasesPlan::within(6u64.pow(5), &puzzle, puzzle.origins()).unwrap();
    let databases = plan.build(&moves, &Cancel::new()).unwrap();
    for (board, distance) in distances_to(puzzle.origins(), &moves) {
        assert_eq!(databases.estimate(&board), Some(distance));
    }
}

#[test]
fn databases_grow_step_by_step_as_far_as_memory_allows() {
    let puzzle = examples::sliding(4, 4);
    let sizes = |max_memory| {
        let after = |size| DatabasesPlan::after(size, &puzzle, puzzle.origins(), max_memory);
        let plans = std::iter::successors(after(0), |plan| after(plan.size()));
        plans
            .inspect(|plan| assert!(plan.bytes() <= max_memory))
            .map(|plan| plan.size())
            .collect::<Vec<_>>()
    };
    assert_eq!(sizes(u64::MAX), [1 << 12, 1 << 20, 1 << 24]);
    assert_eq!(sizes(32 << 20), [1 << 12, 1 << 20]);
    assert_eq!(sizes(0), [0; 0]);
}
