//! Slow and obvious searches that share no code with the engine.

use std::collections::{HashMap, HashSet, VecDeque};

use fewest_puzzle::{Board, Ends, MoveId, Puzzle};

/// The first shortest path from one start to every board that it reaches.
pub struct Paths {
    /// The boards, in the order of their paths.
    pub boards: Vec<Board>,
    path_to: HashMap<Board, Vec<MoveId>>,
}

impl Paths {
    /// Searches with a queue, trying moves in the order of their names.
    pub fn starting_at(puzzle: &Puzzle, start: &Board) -> Self {
        let mut indices: Vec<usize> = (0..puzzle.moves.len()).collect();
        indices.sort_by_key(|&index| &puzzle.moves[index].name);
        let mut boards = Vec::new();
        let mut path_to = HashMap::from([(start.clone(), Vec::new())]);
        let mut queue = VecDeque::from([start.clone()]);
        while let Some(board) = queue.pop_front() {
            for &index in &indices {
                let Some(next) = puzzle.moves[index].action.applied(&board) else { continue };
                if !path_to.contains_key(&next) {
                    let mut path = path_to[&board].clone();
                    path.push(MoveId(index as u16));
                    path_to.insert(next.clone(), path);
                    queue.push_back(next);
                }
            }
            boards.push(board);
        }
        Self { boards, path_to }
    }

    /// The first shortest path to any of `goals`.
    pub fn to_any(&self, goals: &[Board]) -> Option<Vec<MoveId>> {
        let goal = self.boards.iter().find(|board| goals.contains(board))?;
        Some(self.path_to[goal].clone())
    }
}

/// The boards at each distance from the puzzle's origins, sorted.
pub fn layers(puzzle: &Puzzle) -> Vec<Vec<Board>> {
    let mut outward = outward_neighbours(puzzle);
    let mut seen = HashSet::new();
    let mut layers = Vec::new();
    let mut layer = puzzle.origins().to_vec();
    loop {
        layer.retain(|board| seen.insert(board.clone()));
        if layer.is_empty() {
            return layers;
        }
        layer.sort();
        let next = layer.iter().filter_map(|board| outward.remove(board)).flatten().collect();
        layers.push(layer);
        layer = next;
    }
}

/// For each board, its neighbours on the side away from the origins. They are found by making every
/// move on every legal board, so that no move has to be inverted.
fn outward_neighbours(puzzle: &Puzzle) -> HashMap<Board, Vec<Board>> {
    let mut neighbours: HashMap<Board, Vec<Board>> = HashMap::new();
    let mut board = puzzle.stock.first(puzzle.shape.cells());
    loop {
        for next in puzzle.moves.iter().filter_map(|each_move| each_move.action.applied(&board)) {
            if matches!(puzzle.ends, Ends::Start(_)) {
                neighbours.entry(board.clone()).or_default().push(next);
            } else {
                neighbours.entry(next).or_default().push(board.clone());
            }
        }
        if !puzzle.stock.advance(&mut board) {
            return neighbours;
        }
    }
}
