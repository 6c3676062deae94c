//! The edges between the blocks of a table that is laid out by runs.

use fewest_puzzle::{Tile, TileSet};
use fewest_task::{Cancel, Cancelled};
use rayon::prelude::*;

use crate::table::block_graph::{Block, BlockGraph, Edge, Numbering};
use crate::table::by_runs::placings::Rearrangement;
use crate::table::by_runs::run::{Mix, Run};
use crate::table::by_runs::{ByRuns, Section};
use crate::table::kernel::{BitShuffle, WordShuffle};

/// The positions of `run` whose tiles a move with these `sources` carries out of it.
pub(super) fn leaving(run: &Run, sources: &[usize]) -> Vec<usize> {
    let elsewhere = sources[..run.positions.start].iter().chain(&sources[run.positions.end..]);
    elsewhere.copied().filter(|source| run.positions.contains(source)).collect()
}

/// What a move does to those contents of a run that have one mix, and the same tiles that leave.
#[derive(Clone, PartialEq, Eq, Hash)]
struct RunChange {
    mix: usize,
    /// Each tile that leaves, with its position in the run.
    leaving: Vec<(usize, Tile)>,
    /// Where each position of the run gets its tile.
    arrivals: Vec<Arrival>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Arrival {
    FromPosition(usize),
    /// This tile comes from another run.
    FromOutside(Tile),
}

impl RunChange {
    /// `row` must hold the tiles that enter and leave the run. Returns the change with the mix that it
    /// leads to, or `None` if the run's mix lacks the tiles that are to leave.
    fn new(
        run: &Run,
        mix: usize,
        leaving: &[usize],
        sources: &[usize],
        row: &[Tile],
    ) -> Option<(Self, Mix)> {
        let start = run.positions.start;
        let mut new_mix = run.mixes[mix].clone();
        for &position in leaving {
            let count = &mut new_mix[row[position].index()];
            *count = count.checked_sub(1)?;
        }
        let mut arrivals = Vec::with_capacity(run.positions.len());
        for &source in &sources[run.positions.clone()] {
            arrivals.push(if run.positions.contains(&source) {
                Arrival::FromPosition(source - start)
            } else {
                new_mix[row[source].index()] += 1;
                Arrival::FromOutside(row[source])
            });
        }
        let leaving = leaving.iter().map(|&position| (position - start, row[position])).collect();
        Some((Self { mix, leaving, arrivals }, new_mix))
    }

    /// The rank of each content that it applies to, with the rank that this gets.
    fn ranks(&self, run: &Run) -> Vec<(u16, u16)> {
        let mut ranks = Vec::new();
        let mut after = vec![Tile(0); self.arrivals.len()];
        for rank in 0..run.size_of(self.mix) {
            let before = run.content(self.mix, rank);
            if self.leaving.iter().any(|&(position, tile)| before[position] != tile) {
                continue;
            }
            for (tile, arrival) in after.iter_mut().zip(&self.arrivals) {
                *tile = match *arrival {
                    Arrival::FromPosition(position) => before[position],
                    Arrival::FromOutside(tile) => tile,
                };
            }
            ranks.push((rank as u16, run.place_of(&after).rank));
        }
        ranks.shrink_to_fit();
        ranks
    }
}

/// Collects edges, and the different changes that they make.
struct Connector<'a> {
    layout: &'a ByRuns,
    middle_changes: Numbering<RunChange>,
    inner_changes: Numbering<RunChange>,
}

impl Connector<'_> {
    /// Adds an edge for each way in which the tiles that `each_move` carries out of a run can be.
    fn add_edges(&mut self, section: &Section, each_move: &Rearrangement, edges: &mut Vec<Edge>) {
        let ByRuns { middle, inner, .. } = self.layout;
        let sources = &each_move.sources;
        let (from_middle, from_inner) = (leaving(middle, sources), leaving(inner, sources));
        // Only the outer run and the tiles that leave the others are ever read from this row.
        let mut row = section.outer.clone();
        row.resize(sources.len(), Tile(0));
        let any_tiles = TileSet::Free(self.layout.kinds());
        let mut carried = any_tiles.first(from_middle.len() + from_inner.len());
        loop {
            for (&position, &tile) in from_middle.iter().chain(&from_inner).zip(carried.iter()) {
                row[position] = tile;
            }
            let on_middle = RunChange::new(middle, section.middle_mix, &from_middle, sources, &row);
            let on_inner = RunChange::new(inner, section.inner_mix, &from_inner, sources, &row);
            if let (Some((on_middle, new_mix)), Some((on_inner, _))) = (on_middle, on_inner) {
                let new_outer: Vec<Tile> =
                    sources[..section.outer.len()].iter().map(|&source| row[source]).collect();
                edges.push(Edge {
                    block: self.block_of(each_move.new_placing, &new_outer, &new_mix),
                    word_shuffle: self.middle_changes.number_of(on_middle),
                    bit_shuffle: self.inner_changes.number_of(on_inner),
                });
            }
            if !any_tiles.advance(&mut carried) {
                return;
            }
        }
    }

    fn block_of(&self, placing: usize, outer: &[Tile], middle_mix: &[usize]) -> u32 {
        let layout = self.layout;
        let middle_mix =
            layout.middle.number_of_mix(middle_mix).expect("a move leads to a legal board");
        (placing * layout.sections.len()) as u32
            + layout.section_numbers[layout.entry_of(outer, middle_mix)]
    }
}

/// The graph of `layout`, whose blocks these are.
pub(super) fn connect<'a>(
    layout: &ByRuns,
    blocks: Vec<Block>,
    cancel: &Cancel,
) -> Result<BlockGraph<'a>, Cancelled> {
    let mut connector = Connector {
        layout,
        middle_changes: Numbering::default(),
        inner_changes: Numbering::default(),
    };
    let mut edges = Vec::with_capacity(blocks.len());
    for moves in &layout.moves {
        for section in &layout.sections {
            cancel.check()?;
            let mut of_block = Vec::new();
            for each_move in moves {
                connector.add_edges(section, each_move, &mut of_block);
            }
            of_block.shrink_to_fit();
            edges.push(of_block);
        }
    }
    let word_shuffle = |change: RunChange| WordShuffle::Partial(change.ranks(&layout.middle));
    let bit_shuffle = |change: RunChange| BitShuffle::new(change.ranks(&layout.inner).into_iter());
    Ok(BlockGraph {
        blocks,
        edges: edges.into(),
        word_shuffles: connector
            .middle_changes
            .into_items()
            .into_par_iter()
            .map(word_shuffle)
            .collect(),
        bit_shuffles: connector
            .inner_changes
            .into_items()
            .into_par_iter()
            .map(bit_shuffle)
            .collect(),
    })
}
