//! Renaming tiles so that cases with different goals share a table.

use fewest_puzzle::{Board, Puzzle, Stock, Tile};

/// The renamings of tiles that the moves of a puzzle cannot tell apart.
pub struct Relabelling(Rule);

enum Rule {
    /// Within each of these sets, kinds are interchangeable.
    Exchange {
        peers: Vec<Vec<Tile>>,
        set_of: Vec<usize>,
    },
    /// Moves only add to cells, so only the difference between two boards matters.
    Subtract {
        kinds: usize,
        home: Board,
    },
    None,
}

impl Relabelling {
    /// Finds them for `puzzle`.
    pub fn new(puzzle: &Puzzle) -> Self {
        Self(match &puzzle.stock {
            Stock::Counted(counts) => {
                let blanks = puzzle.blanks();
                let mut classes = Vec::new();
                let (mut peers, mut set_of) = (Vec::<Vec<Tile>>::new(), Vec::new());
                for (kind, count) in counts.iter().enumerate() {
                    let tile = Tile(kind as u8);
                    let class = (count, blanks.contains(&tile).then_some(tile));
                    let set = classes.iter().position(|it| *it == class).unwrap_or_else(|| {
                        classes.push(class);
                        peers.push(Vec::new());
                        peers.len() - 1
                    });
                    peers[set].push(tile);
                    set_of.push(set);
                }
                Rule::Exchange { peers, set_of }
            }
            &Stock::Free(kinds) if puzzle.moves.iter().all(|it| it.action.is_advance()) => {
                Rule::Subtract { kinds, home: puzzle.origins()[0].clone() }
            }
            Stock::Free(_) => Rule::None,
        })
    }

    /// The goal that stands for every relabelling of `goal`.
    pub fn canonical(&self, goal: &Board) -> Board {
        match &self.0 {
            Rule::Exchange { peers, set_of } => {
                let mut used = vec![0; peers.len()];
                let mut renamed = vec![None; set_of.len()];
                let rename = |tile: &Tile| {
                    *renamed[tile.index()].get_or_insert_with(|| {
                        let set = set_of[tile.index()];
                        used[set] += 1;
                        peers[set][used[set] - 1]
                    })
                };
                goal.iter().map(rename).collect()
            }
            Rule::Subtract { home, .. } => home.clone(),
            Rule::None => goal.clone(),
        }
    }

    /// The board that is to `to` as `board` is to `from`, which must have the same
    /// [`canonical`](Self::canonical) form. The same moves solve both.
    pub fn carry(&self, board: &Board, from: &Board, to: &Board) -> Board {
        match &self.0 {
            Rule::Exchange { set_of, .. } => {
                let mut renamed = vec![Tile(0); set_of.len()];
                from.iter().zip(to.iter()).for_each(|(old, &new)| renamed[old.index()] = new);
                board.iter().map(|tile| renamed[tile.index()]).collect()
            }
            Rule::Subtract { kinds, .. } => (0..board.len())
                .map(|at| (board[at].index() + to[at].index() + kinds - from[at].index()) % kinds)
                .map(|kind| Tile(kind as u8))
                .collect(),
            Rule::None => board.clone(),
        }
    }

    /// Some goal with the same canonical form as `goal`. `below(n)` chooses a number under `n`.
    pub fn disguise(&self, goal: &Board, mut below: impl FnMut(usize) -> usize) -> Board {
        match &self.0 {
            Rule::Exchange { peers, set_of } => {
                let mut unused = peers.clone();
                let mut take = |&set: &usize| {
                    let chosen = below(unused[set].len());
                    unused[set].remove(chosen)
                };
                let renamed: Vec<_> = set_of.iter().map(&mut take).collect();
                goal.iter().map(|tile| renamed[tile.index()]).collect()
            }
            Rule::Subtract { kinds, .. } => {
                goal.iter().map(|_| Tile(below(*kinds) as u8)).collect()
            }
            Rule::None => goal.clone(),
        }
    }
}
