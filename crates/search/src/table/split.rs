//! Splitting a board into an outer, a middle and an inner part, for a [`blocked`](super::blocked)
//! table.
//!
//! The split is chosen so that, once the outer part is known, a move changes each of the other two
//! parts without regard to the third.
//!
//! Where moves add to cells, the parts are simply three runs of cells.
//!
//! Where moves rearrange, each kind of tile belongs to one part. Suppose that `a` and `b` are inner
//! tiles, `c` and `d` middle tiles, and `e` an outer tile. The middle and inner parts list their
//! own tiles in reading order. The outer part is the whole board, with the placeholder `M` for
//! each middle tile and `I` for each inner one:
//!
//! ```text
//!                                  board        outer        middle   inner
//! before                           d a e b c    M I e I M    d c      a b
//! after reversing the first four   b e a d c    I e I M M    d c      b a
//! ```
//!
//! On every board with the outer part `M I e I M`, this move gives the outer part `I e I M M`,
//! keeps the order of the middle tiles, and exchanges the inner ones.

use fewest_puzzle::{Action, Board, Cell, MAX_CELLS, Tile, TileSet};

use crate::rank::Ranker;
use crate::space::Space;
use crate::table::slot::WORD_BITS;

/// The most arrangements of the middle part. Two blocks of this many words fit in a core's cache.
const MAX_MIDDLE_ARRANGEMENTS: u64 = 5040;
/// The most arrangements of the inner part, each of which needs a bit of one word.
const MAX_INNER_ARRANGEMENTS: u64 = WORD_BITS;
/// Boards of up to this many cells are split in short buffers, which are quicker to clear.
const SHORT_BOARD: usize = 16;

// The parts are numbers, and not an enum, because a hot loop indexes arrays with them.
const OUTER: usize = 0;
const MIDDLE: usize = 1;
const INNER: usize = 2;

/// What the outer part holds in place of a middle tile.
const MIDDLE_PLACEHOLDER: Tile = Tile(0);
/// What the outer part holds in place of an inner tile.
const INNER_PLACEHOLDER: Tile = Tile(1);
/// The outer part numbers its own kinds after this many placeholders.
const PLACEHOLDERS: usize = 2;

/// One number for each part of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct PerPart {
    pub outer: u64,
    pub middle: u64,
    pub inner: u64,
}

/// What one move does to all the boards that share an outer part.
pub(super) struct Effect {
    /// The rank of the outer part after the move.
    pub outer_rank: u64,
    pub on_middle: Action,
    pub on_inner: Action,
}

/// A split that has been chosen. Its size can be judged before [`Split::new`] builds its rankers.
pub(super) struct SplitPlan {
    parts: [PartShape; 3],
    rule: Rule,
}

/// The legal contents of one part, which is a small board in its own right.
struct PartShape {
    tile_set: TileSet,
    cells: usize,
}

/// What decides the part that a tile belongs to.
enum Rule {
    /// The cell that it stands in: the parts are runs of cells, in the order outer, middle, inner.
    ByCell,
    /// Its kind.
    ByKind {
        /// Where each kind of tile belongs.
        places: Vec<Place>,
        /// The kinds that belong to each part, in the order of their names there.
        members: [Vec<Tile>; 3],
    },
}

/// The part that a kind of tile belongs to, and what it is called there.
#[derive(Clone, Copy)]
struct Place {
    part: usize,
    name: Tile,
}

impl SplitPlan {
    /// Chooses a split. Returns `None` if moves both add and rearrange, which no split survives.
    pub fn new(space: &Space) -> Option<Self> {
        match &space.tile_set {
            TileSet::Counted(counts) => Self::by_kind(space, counts),
            &TileSet::Free(kinds) if space.only_advances() => {
                Some(Self::by_cell(space.cells(), kinds))
            }
            TileSet::Free(_) => None,
        }
    }

    /// Gives the inner part, and then the middle one, as many cells as it has room for.
    fn by_cell(cells: usize, kinds: usize) -> Self {
        let base = kinds.max(2) as u64;
        let inner = (MAX_INNER_ARRANGEMENTS.ilog(base) as usize).min(cells);
        let middle = (MAX_MIDDLE_ARRANGEMENTS.ilog(base) as usize).min(cells - inner);
        let outer = cells - inner - middle;
        let parts =
            [outer, middle, inner].map(|cells| PartShape { tile_set: TileSet::Free(kinds), cells });
        Self { parts, rule: Rule::ByCell }
    }

    /// Fills the inner part, and then the middle one, with the rarest kinds. Blanks stay in the
    /// outer part, so that the outer part decides what a slide does.
    fn by_kind(space: &Space, counts: &[usize]) -> Option<Self> {
        let mut kinds: Vec<usize> = (0..counts.len()).filter(|&kind| counts[kind] > 0).collect();
        kinds.sort_by_key(|&kind| counts[kind]);

        let mut part_counts = [vec![0; PLACEHOLDERS], Vec::new(), Vec::new()];
        let mut members: [Vec<Tile>; 3] = Default::default();
        let mut places = vec![Place { part: OUTER, name: Tile(0) }; counts.len()];
        for kind in kinds {
            let tile = Tile(kind as u8);
            let part = if space.is_blank(tile) {
                OUTER
            } else if has_room(&part_counts[INNER], counts[kind], MAX_INNER_ARRANGEMENTS) {
                INNER
            } else if has_room(&part_counts[MIDDLE], counts[kind], MAX_MIDDLE_ARRANGEMENTS) {
                MIDDLE
            } else {
                OUTER
            };
            let name = Tile(u8::try_from(part_counts[part].len()).ok()?);
            places[kind] = Place { part, name };
            part_counts[part].push(counts[kind]);
            members[part].push(tile);
        }
        part_counts[OUTER][MIDDLE_PLACEHOLDER.index()] = part_counts[MIDDLE].iter().sum();
        part_counts[OUTER][INNER_PLACEHOLDER.index()] = part_counts[INNER].iter().sum();
        let parts = part_counts.map(PartShape::counted);
        Some(Self { parts, rule: Rule::ByKind { places, members } })
    }

    /// How many arrangements each part has, or `None` if a count does not fit in 64 bits.
    pub fn arrangements(&self) -> Option<PerPart> {
        Some(PerPart {
            outer: self.parts[OUTER].arrangements()?,
            middle: self.parts[MIDDLE].arrangements()?,
            inner: self.parts[INNER].arrangements()?,
        })
    }
}

impl PartShape {
    /// The part that holds exactly `counts` tiles of each kind.
    fn counted(counts: Vec<usize>) -> Self {
        Self { cells: counts.iter().sum(), tile_set: TileSet::Counted(counts) }
    }

    fn arrangements(&self) -> Option<u64> {
        u64::try_from(self.tile_set.boards(self.cells)).ok()
    }
}

/// Whether a part with `counts` tiles can take `added` tiles of a new kind, and still have at most
/// `max_arrangements` arrangements.
fn has_room(counts: &[usize], added: usize, max_arrangements: u64) -> bool {
    let grown = PartShape::counted([counts, &[added]].concat());
    grown.arrangements().is_some_and(|arrangements| arrangements <= max_arrangements)
}

/// Converts between boards and the ranks of their three parts.
pub(super) struct Split {
    rankers: [Ranker; 3],
    rule: Rule,
}

impl Split {
    pub fn new(plan: SplitPlan) -> Self {
        let rankers = plan.parts.map(|part| Ranker::new(&part.tile_set, part.cells));
        Self { rankers, rule: plan.rule }
    }

    /// The ranker of the middle part.
    pub fn middle(&self) -> &Ranker {
        &self.rankers[MIDDLE]
    }

    /// The ranker of the inner part.
    pub fn inner(&self) -> &Ranker {
        &self.rankers[INNER]
    }

    /// The rank of each part of a legal board.
    #[inline]
    pub fn ranks(&self, board: &[Tile]) -> PerPart {
        match &self.rule {
            Rule::ByCell => self.rank_parts(self.runs(board)),
            Rule::ByKind { places, .. } if board.len() <= SHORT_BOARD => {
                self.ranks_by_kind::<SHORT_BOARD>(places, board)
            }
            Rule::ByKind { places, .. } => self.ranks_by_kind::<MAX_CELLS>(places, board),
        }
    }

    /// Deals the tiles of a board of at most `CELLS` cells to their parts, and ranks those.
    #[inline]
    fn ranks_by_kind<const CELLS: usize>(&self, places: &[Place], board: &[Tile]) -> PerPart {
        let mut parts = [[Tile(0); CELLS]; 3];
        let mut lengths = [0; 3];
        for (cell, tile) in board.iter().enumerate() {
            let Place { part, name } = places[tile.index()];
            // A branch on the part would be mispredicted. So every tile writes a placeholder to
            // the outer part, and an outer tile then overwrites it with its own name.
            lengths[OUTER] = cell;
            parts[OUTER][cell] = if part == INNER { INNER_PLACEHOLDER } else { MIDDLE_PLACEHOLDER };
            parts[part][lengths[part]] = name;
            lengths[part] += 1;
        }
        let filled = [OUTER, MIDDLE, INNER].map(|part| &parts[part][..self.rankers[part].cells()]);
        self.rank_parts(filled)
    }

    #[inline(always)]
    fn rank_parts(&self, parts: [&[Tile]; 3]) -> PerPart {
        PerPart {
            outer: self.rankers[OUTER].rank(parts[OUTER]),
            middle: self.rankers[MIDDLE].rank(parts[MIDDLE]),
            inner: self.rankers[INNER].rank(parts[INNER]),
        }
    }

    /// Cuts a list with an entry for each cell into the three runs of [`Rule::ByCell`].
    fn runs<'a, T>(&self, cells: &'a [T]) -> [&'a [T]; 3] {
        let (outer, rest) = cells.split_at(self.rankers[OUTER].cells());
        let (middle, inner) = rest.split_at(self.rankers[MIDDLE].cells());
        [outer, middle, inner]
    }

    /// The board whose parts have these ranks.
    pub fn board(&self, ranks: PerPart) -> Board {
        let outer = self.rankers[OUTER].board(ranks.outer);
        let middle = self.rankers[MIDDLE].board(ranks.middle);
        let inner = self.rankers[INNER].board(ranks.inner);
        let Rule::ByKind { members, .. } = &self.rule else {
            return Board([&outer[..], &middle[..], &inner[..]].concat());
        };
        let mut middle_tiles = middle.iter().map(|name| members[MIDDLE][name.index()]);
        let mut inner_tiles = inner.iter().map(|name| members[INNER][name.index()]);
        let mut tiles = Vec::with_capacity(outer.len());
        for &name in outer.iter() {
            tiles.push(match name {
                MIDDLE_PLACEHOLDER => middle_tiles.next().expect("each placeholder has a tile"),
                INNER_PLACEHOLDER => inner_tiles.next().expect("each placeholder has a tile"),
                _ => members[OUTER][name.index() - PLACEHOLDERS],
            });
        }
        Board(tiles)
    }

    /// What `action` does to the boards with this outer part, or `None` if it is impossible there.
    pub fn effect(&self, outer_rank: u64, action: &Action) -> Option<Effect> {
        let outer = self.rankers[OUTER].board(outer_rank);
        if let Action::Advance { steps, kinds } = action {
            let [on_outer, on_middle, on_inner] =
                self.runs(steps).map(|run| Action::Advance { steps: run.to_vec(), kinds: *kinds });
            let outer_rank = self.rankers[OUTER].rank(&on_outer.applied(&outer)?);
            return Some(Effect { outer_rank, on_middle, on_inner });
        }
        // The blanks are in the outer part, so any board that has it shows which cells move.
        let example = self.board(PerPart { outer: outer_rank, middle: 0, inner: 0 });
        let sources = action.sources(&example)?;
        let moved: Board = sources.iter().map(|source| outer[source.index()]).collect();
        Some(Effect {
            outer_rank: self.rankers[OUTER].rank(&moved),
            on_middle: induced_permutation(&outer, &sources, MIDDLE_PLACEHOLDER),
            on_inner: induced_permutation(&outer, &sources, INNER_PLACEHOLDER),
        })
    }
}

/// How rearranging a board by `sources` reorders the tiles that `placeholder` stands for.
fn induced_permutation(outer: &[Tile], sources: &[Cell], placeholder: Tile) -> Action {
    let mut induced = Vec::new();
    for source in sources {
        if outer[source.index()] == placeholder {
            let earlier = outer[..source.index()].iter().filter(|&&name| name == placeholder);
            induced.push(Cell::at(earlier.count()));
        }
    }
    Action::Permute(induced)
}
