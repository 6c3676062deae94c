//! Answering cases from a table.

use std::collections::HashSet;

use fewest_puzzle::{Board, Tile};
use rayon::prelude::*;

use crate::error::SearchError;
use crate::moves::Path;
use crate::solver::batch::Batch;
use crate::solver::query::{Query, Route, Routes};
use crate::solver::resources::Resources;
use crate::table::Table;

/// Fewer look-ups than this are not worth sharing between threads.
const MIN_PARALLEL_CASES: usize = 4096;

/// Answers each case of `batch` from its anchor's table, which is built if need be.
pub(super) fn look_up(
    resources: &Resources,
    batch: &Batch,
    query: Query,
) -> Result<Routes, SearchError> {
    let table = resources.table(batch.anchor)?;
    let fixed_start = batch.anchor.fixed_start(&resources.puzzle);
    let reader = Reader { resources, table: &table, fixed_start, query };
    let routes = if batch.boards.len() < MIN_PARALLEL_CASES {
        batch.boards.iter().map(|board| reader.route(board)).collect()
    } else {
        batch.boards.par_iter().map(|board| reader.route(board)).collect()
    };
    // Cases that were skipped after a cancellation must not pass for unsolvable ones.
    resources.cancel.check()?;
    Ok(routes)
}

/// Reads routes out of one table.
struct Reader<'a> {
    resources: &'a Resources,
    table: &'a Table,
    /// The start, if the table holds distances from it and not distances to the goals.
    fixed_start: Option<&'a Board>,
    query: Query,
}

impl Reader<'_> {
    /// The route between `board` and the table's origins. Returns `None` if there is none within
    /// the horizon, or if the solver has been cancelled.
    fn route(&self, board: &Board) -> Option<Route> {
        if self.resources.cancel.is_requested() {
            return None;
        }
        let distance = self.table.distance(board)?;
        if self.query.horizon.is_some_and(|horizon| distance > horizon) {
            return None;
        }
        if !self.query.moves {
            return Some(Route { distance, moves: Vec::new() });
        }
        let moves = &self.resources.moves;
        let path = match self.fixed_start {
            Some(start) => self.path_from_start(start, board, distance)?,
            None => moves.first_path(board, distance, |next, moves_left| {
                self.table.steps_down_to(next, moves_left)
            }),
        };
        Some(Route { distance, moves: moves.ids_of(&path) })
    }

    /// The first shortest path to `goal`, or `None` if the solver has been cancelled.
    ///
    /// A table of distances from the start cannot say which first move leads towards this goal. So
    /// the boards on all shortest paths are collected backwards, and the path is chosen among them.
    fn path_from_start(&self, start: &Board, goal: &Board, distance: u32) -> Option<Path> {
        let moves = &self.resources.moves;
        let mut by_moves_left: Vec<HashSet<Vec<Tile>>> = vec![HashSet::from([goal.to_vec()])];
        for moves_left in 1..distance {
            let mut earlier_boards = HashSet::new();
            for later in &by_moves_left[moves_left as usize - 1] {
                self.resources.cancel.check().ok()?;
                for Board(earlier) in moves.backward.iter().filter_map(|undo| undo.applied(later)) {
                    if self.table.steps_down_to(&earlier, distance - moves_left) {
                        earlier_boards.insert(earlier);
                    }
                }
            }
            by_moves_left.push(earlier_boards);
        }
        Some(moves.first_path(start, distance, |board, moves_left| {
            by_moves_left[moves_left as usize].contains(board)
        }))
    }
}
