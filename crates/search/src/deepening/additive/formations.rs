//! Where a group's tiles and the blank can stand, and how slides lead from one such way to another.

use std::collections::HashMap;

use fewest_task::{Cancel, Cancelled};
use foldhash::fast::FixedState;

/// A set of cells, as a bit for each.
pub(super) type CellSet = u64;
/// The most cells on a board, so that they fit in a [`CellSet`].
pub(super) const MAX_CELLS: usize = CellSet::BITS as usize;

/// Where the blank can go.
pub(super) struct Slides {
    /// For each cell, the cells to which one move takes the blank from there.
    targets: Vec<CellSet>,
    /// For each cell, the cells from which one move takes the blank there.
    sources: Vec<CellSet>,
}

/// The cells that a group's tiles stand in, and those that the blank may be in.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Formation {
    pub occupied: CellSet,
    region: CellSet,
}

/// The undoing of a slide of one of the group's tiles.
pub(super) struct Link {
    /// The number of the formation that it leads to.
    pub formation: u32,
    /// How many of the group's tiles come before the one that moves, at first and afterwards.
    pub old_position: u8,
    pub new_position: u8,
}

/// All the formations from which some others can be reached.
pub(super) struct Formations {
    all: Vec<Formation>,
    numbers: HashMap<Formation, u32, FixedState>,
    /// The links of each formation in turn, and where each formation's begin.
    links: Vec<Link>,
    link_starts: Vec<usize>,
}

impl Slides {
    /// Each of `steps` is a cell, and a cell to which a move takes the blank from there.
    pub fn new(cells: usize, steps: &[(usize, usize)]) -> Self {
        let (mut targets, mut sources) = (vec![0; cells], vec![0; cells]);
        for &(from, to) in steps {
            targets[from] |= 1 << to;
            sources[to] |= 1 << from;
        }
        Self { targets, sources }
    }

    pub fn cells(&self) -> usize {
        self.targets.len()
    }

    /// The formation whose region is all cells from which the blank gets to `blank_cell` for free.
    pub fn formation(&self, occupied: CellSet, blank_cell: usize) -> Formation {
        let mut region: CellSet = 0;
        let mut newly_flooded: CellSet = 1 << blank_cell;
        while newly_flooded != 0 {
            region |= newly_flooded;
            let neighbours = members(newly_flooded).fold(0, |all, cell| all | self.sources[cell]);
            newly_flooded = neighbours & !occupied & !region;
        }
        Formation { occupied, region }
    }
}

impl Formations {
    /// Follows every link, beginning with `goals`.
    pub fn explore(
        slides: &Slides,
        goals: impl Iterator<Item = Formation>,
        cancel: &Cancel,
    ) -> Result<Self, Cancelled> {
        let mut formations = Self {
            all: Vec::new(),
            numbers: HashMap::default(),
            links: Vec::new(),
            link_starts: vec![0],
        };
        for goal in goals {
            formations.add(goal);
        }
        while let Some(&Formation { occupied, region }) =
            formations.all.get(formations.link_starts.len() - 1)
        {
            cancel.check()?;
            for tile_cell in members(occupied) {
                // The tile and the blank change places.
                for blank_cell in members(slides.targets[tile_cell] & region) {
                    let earlier = slides
                        .formation(occupied ^ (1 << tile_cell) ^ (1 << blank_cell), tile_cell);
                    let link = Link {
                        formation: formations.add(earlier),
                        old_position: position_in(occupied, tile_cell),
                        new_position: position_in(earlier.occupied, blank_cell),
                    };
                    formations.links.push(link);
                }
            }
            formations.link_starts.push(formations.links.len());
        }
        Ok(formations)
    }

    /// The number of `formation`, which is added if it is new.
    fn add(&mut self, formation: Formation) -> u32 {
        *self.numbers.entry(formation).or_insert_with(|| {
            self.all.push(formation);
            self.all.len() as u32 - 1
        })
    }

    /// The formations, in the order of their numbers.
    pub fn all(&self) -> &[Formation] {
        &self.all
    }

    /// The number of a formation that was found.
    pub fn number_of(&self, formation: Formation) -> usize {
        self.numbers[&formation] as usize
    }

    pub fn links_from(&self, number: usize) -> &[Link] {
        &self.links[self.link_starts[number]..self.link_starts[number + 1]]
    }
}

/// How many cells of `set` come before `cell`.
fn position_in(set: CellSet, cell: usize) -> u8 {
    (set & ((1 << cell) - 1)).count_ones() as u8
}

/// The numbers of the bits that are set, lowest first.
#[inline(always)]
pub(super) fn members(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        if set == 0 {
            return None;
        }
        let lowest = set.trailing_zeros() as usize;
        set &= set - 1;
        Some(lowest)
    })
}
