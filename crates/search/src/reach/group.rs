//! Reachability for moves that rearrange tiles.
//!
//! Without blanks, each move is a permutation of the cells, and together they generate a group.
//! One board reaches another exactly if some element of the group maps it there.
//!
//! What a slide does depends on where the blanks stand, which is called their *placing*. The
//! placing on the puzzle's own board is *home*. The sequences of moves that start and end at home
//! are *loops*, and they do form a group. Two boards are compared by first bringing the blanks of
//! each home. In the 2x2 sliding puzzle, for example, the blank has 4 placings, and a loop round
//! the board cycles the other three tiles. So the group has order 3, and 12 boards are reachable.
//!
//! Repeating a permutation undoes it in the end. One-way moves therefore give the same group as
//! two-way moves would, as long as the blanks can always get home again.

use std::collections::{BTreeSet, HashMap};

use fewest_puzzle::{Action, Board, Cell, MAX_CELLS, Tile};
use num_bigint::BigUint;

use crate::reach::chain::Chain;
use crate::reach::explanation::{Argument, GroupKind, Obstacle};
use crate::reach::permutation::{Permutation, compose, identity, invert};

/// A puzzle with more placings and loops than this, taken together, is not analysed.
const MAX_PLACINGS_AND_LOOPS: usize = 1 << 17;

/// The cell of each blank.
type Placing = Vec<Cell>;

/// The group of a puzzle whose moves only rearrange.
pub(super) struct Group {
    blanks: Vec<Tile>,
    /// For each reachable placing, a rearrangement that takes the blanks home.
    ways_home: HashMap<Placing, Permutation>,
    /// The group of the loops.
    chain: Chain,
    /// Whether every move slides one and the same blank.
    only_slides_one_blank: bool,
}

/// What is found by following the blanks from home through every placing.
struct Exploration {
    /// For each placing, the inverse of the first rearrangement that led to it.
    ways_home: HashMap<Placing, Permutation>,
    /// A loop for each move at each placing: out to the placing, the move, and the way home.
    /// These generate all loops.
    loops: BTreeSet<Permutation>,
}

fn placing_of(blanks: &[Tile], board: &[Tile]) -> Placing {
    let cells = blanks.iter().filter_map(|blank| board.iter().position(|tile| tile == blank));
    cells.map(Cell::at).collect()
}

/// Follows `actions` from the board `home`. Returns `None` if there is too much to hold.
fn explore(actions: &[Action], blanks: &[Tile], home: &Board) -> Option<Exploration> {
    let mut ways_home = HashMap::from([(placing_of(blanks, home), identity(home.len()))]);
    let mut loops = BTreeSet::new();
    let mut unexplored = vec![identity(home.len())];
    while let Some(way_out) = unexplored.pop() {
        let board = compose(home, &way_out);
        for sources in actions.iter().filter_map(|action| action.sources(&board)) {
            let step: Permutation = sources.iter().map(|&Cell(source)| source).collect();
            let way_on = compose(&way_out, &step);
            let placing = placing_of(blanks, &compose(home, &way_on));
            let way_home = ways_home.entry(placing).or_insert_with(|| {
                unexplored.push(way_on.clone());
                invert(&way_on)
            });
            loops.insert(compose(&way_on, way_home));
        }
        if loops.len() + ways_home.len() > MAX_PLACINGS_AND_LOOPS {
            return None;
        }
    }
    Some(Exploration { ways_home, loops })
}

impl Group {
    /// Returns `None` if the blanks cannot always get home, or if the work is too great.
    pub fn new(actions: &[Action], blanks: Vec<Tile>, home: &Board) -> Option<Self> {
        let Exploration { ways_home, loops } = explore(actions, &blanks, home)?;

        // The placings that lead home must be exactly those that home leads to.
        let inverses: Vec<Action> = actions.iter().map(Action::inverse).collect();
        let leading_home = explore(&inverses, &blanks, home)?.ways_home;
        let is_two_way = leading_home.len() == ways_home.len()
            && leading_home.keys().all(|placing| ways_home.contains_key(placing));
        if !is_two_way {
            return None;
        }

        let generators: Vec<Permutation> = loops.into_iter().collect();
        let chain = Chain::new(home.len(), &generators).ok()?;
        let only_slides_one_blank =
            blanks.len() == 1 && actions.iter().all(|action| action.blank().is_some());
        Some(Self { blanks, ways_home, chain, only_slides_one_blank })
    }

    pub fn argument(&self) -> Argument {
        Argument::Group {
            order: self.chain.order(),
            kind: self.kind(),
            cells: self.plain_cells(),
            placings: self.ways_home.len(),
            sliding: self.only_slides_one_blank,
        }
    }

    /// How many boards `board` reaches, or `None` if that cannot be told.
    pub fn orbit_size(&self, board: &[Tile]) -> Option<BigUint> {
        let stabiliser_order = self.chain.stabiliser_order(&self.with_blanks_home(board)?).ok()?;
        let boards_per_placing = self.chain.order() / stabiliser_order;
        Some(boards_per_placing * self.ways_home.len())
    }

    /// `Ok` if `start` reaches `goal`, and otherwise the simplest reason why not. Returns `None` if
    /// that cannot be told.
    pub fn judge(&self, start: &[Tile], goal: &[Tile]) -> Option<Result<(), Obstacle>> {
        if !hold_the_same_tiles(start, goal) {
            return Some(Err(Obstacle::DifferentTiles));
        }
        let (start, goal) = match (self.with_blanks_home(start), self.with_blanks_home(goal)) {
            (Some(start), Some(goal)) => (start, goal),
            // The group says nothing of placings that are cut off from home.
            (None, None) => return None,
            _ => return Some(Err(Obstacle::BlankCutOff)),
        };
        if let Some(tile) = self.tile_in_wrong_orbit(&start, &goal) {
            return Some(Err(Obstacle::Confined(tile)));
        }
        if self.chain.maps(&start, &goal).ok()? {
            Some(Ok(()))
        } else if self.kind() == GroupKind::Alternating {
            Some(Err(Obstacle::Parity { blanks: !self.blanks.is_empty() }))
        } else {
            Some(Err(Obstacle::OutsideGroup))
        }
    }

    /// A board that `board` reaches and that has its blanks at home, if they can get there.
    fn with_blanks_home(&self, board: &[Tile]) -> Option<Vec<Tile>> {
        let way_home = self.ways_home.get(&placing_of(&self.blanks, board))?;
        Some(compose(board, way_home))
    }

    /// The least tile that the two boards spread differently over the orbits of the cells.
    fn tile_in_wrong_orbit(&self, start: &[Tile], goal: &[Tile]) -> Option<Tile> {
        let in_start = self.sorted_tiles_with_orbits(start);
        let in_goal = self.sorted_tiles_with_orbits(goal);
        let index = (0..in_start.len()).find(|&index| in_start[index] != in_goal[index])?;
        Some(in_start[index].tile)
    }

    fn sorted_tiles_with_orbits(&self, board: &[Tile]) -> Vec<TileInOrbit> {
        let cells = board.iter().zip(self.chain.orbit_of());
        let mut tiles: Vec<_> = cells.map(|(&tile, &orbit)| TileInOrbit { tile, orbit }).collect();
        tiles.sort_unstable();
        tiles
    }

    /// How many cells hold no blank.
    fn plain_cells(&self) -> usize {
        self.chain.points() - self.blanks.len()
    }

    fn kind(&self) -> GroupKind {
        let all_rearrangements: BigUint = (1..=self.plain_cells()).map(BigUint::from).product();
        let order = self.chain.order();
        if order == all_rearrangements {
            GroupKind::Symmetric
        } else if order * 2u8 == all_rearrangements {
            GroupKind::Alternating
        } else {
            GroupKind::Other
        }
    }
}

/// A tile, and the orbit of the cell that it stands in.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct TileInOrbit {
    tile: Tile,
    orbit: u8,
}

fn hold_the_same_tiles(first: &[Tile], second: &[Tile]) -> bool {
    let mut excess = [0i16; MAX_CELLS];
    for (in_first, in_second) in first.iter().zip(second) {
        excess[in_first.index()] += 1;
        excess[in_second.index()] -= 1;
    }
    excess == [0; MAX_CELLS]
}
