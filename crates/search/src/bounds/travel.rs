//! The bound from how far the tiles must travel.
//!
//! A tile needs as many moves as it is from its place in the goal, and one move carries only so many
//! tiles. For a sliding puzzle this is the Manhattan distance. Travel can be counted between cells,
//! or only between rows or between columns: these are the *zones*.
//!
//! Where tiles look alike, each counts the way to the nearest place of its kind. A place that lies
//! deep among others of its kind is further to fill, so a tile that stands there counts less than 0.

use std::collections::VecDeque;

use fewest_puzzle::Tile;

use crate::bounds::measure::{Counter, Measure};
use crate::bounds::steps::{Steps, Transfer};

/// Counts the travel between the zones of one division of the board.
pub(super) struct Travel {
    zone_of_cell: Vec<usize>,
    /// For each zone, those to which one move can carry a tile from it.
    exits: Vec<Vec<usize>>,
    /// For each zone, those from which one move can carry a tile to it.
    entrances: Vec<Vec<usize>>,
    /// For each step, the transfers that lead to another zone.
    crossings: Vec<Vec<Transfer>>,
    blanks: Vec<Tile>,
}

impl Travel {
    /// `zone_of` numbers the zones from 0, given the index of a cell.
    pub fn new(steps: &Steps, zone_of: impl Fn(usize) -> usize) -> Self {
        let zone_of_cell: Vec<usize> = (0..steps.cells).map(zone_of).collect();
        let zones = zone_of_cell.iter().max().map_or(0, |last| last + 1);
        let (mut exits, mut entrances) = (vec![Vec::new(); zones], vec![Vec::new(); zones]);
        let mut is_linked = vec![false; zones * zones];
        let mut crossings = Vec::new();
        for step in &steps.all {
            let mut of_step = Vec::new();
            for &transfer in step.carried() {
                let [from, to] =
                    [transfer.from, transfer.to].map(|cell| zone_of_cell[cell.index()]);
                if from == to {
                    continue;
                }
                of_step.push(transfer);
                if !std::mem::replace(&mut is_linked[from * zones + to], true) {
                    exits[from].push(to);
                    entrances[to].push(from);
                }
            }
            crossings.push(of_step);
        }
        Self { zone_of_cell, exits, entrances, crossings, blanks: steps.blanks.clone() }
    }

    /// Whether no step changes both counts, so that the moves that each needs add up.
    pub fn is_independent_of(&self, other: &Self) -> bool {
        let mut both = self.crossings.iter().zip(&other.crossings);
        both.all(|(own, others)| own.is_empty() || others.is_empty())
    }

    /// What a tile counts in each zone, if `is_home` marks the zones where the goal has its kind.
    /// One move lowers it by at most 1.
    fn costs_by_zone(&self, is_home: &[bool]) -> Vec<i32> {
        let way_home = distances(&self.entrances, |zone| is_home[zone]);
        if is_home.iter().filter(|&&is_home| is_home).count() == 1 {
            return way_home;
        }
        let way_in = distances(&self.exits, |zone| !is_home[zone]);
        let cost = |zone: usize| if is_home[zone] { 1 - way_in[zone] } else { way_home[zone] };
        (0..is_home.len()).map(cost).collect()
    }
}

/// How many `links` lead to each zone from the nearest source. Where none do, it is the number of
/// zones, which is more than any real distance.
fn distances(links: &[Vec<usize>], is_source: impl Fn(usize) -> bool) -> Vec<i32> {
    let unreached = links.len() as i32;
    let mut distances = vec![unreached; links.len()];
    let mut queue: VecDeque<usize> = (0..links.len()).filter(|&zone| is_source(zone)).collect();
    for &source in &queue {
        distances[source] = 0;
    }
    while let Some(zone) = queue.pop_front() {
        for &next in &links[zone] {
            if distances[next] == unreached {
                distances[next] = distances[zone] + 1;
                queue.push_back(next);
            }
        }
    }
    distances
}

impl Measure for Travel {
    fn most_per_move(&self) -> u32 {
        self.crossings.iter().map(Vec::len).max().unwrap_or(0) as u32
    }

    fn towards<'a>(&'a self, goal: &[Tile], kinds: usize) -> Box<dyn Counter + 'a> {
        let mut costs = Vec::with_capacity(kinds * goal.len());
        for kind in (0..kinds).map(|kind| Tile(kind as u8)) {
            let mut is_home = vec![false; self.exits.len()];
            for cell in (0..goal.len()).filter(|&cell| goal[cell] == kind) {
                is_home[self.zone_of_cell[cell]] = true;
            }
            // A blank travels with every slide, so it is not counted.
            if self.blanks.contains(&kind) {
                costs.resize(costs.len() + goal.len(), 0);
            } else {
                let by_zone = self.costs_by_zone(&is_home);
                costs.extend(self.zone_of_cell.iter().map(|&zone| by_zone[zone]));
            }
        }
        let mut counter = TravelCounter { measure: self, costs, cells: goal.len(), at_goal: 0 };
        counter.at_goal = counter.count(goal);
        Box::new(counter)
    }
}

struct TravelCounter<'a> {
    measure: &'a Travel,
    /// What each kind of tile counts in each cell.
    costs: Vec<i32>,
    cells: usize,
    /// The sum of the costs of the goal's own tiles.
    at_goal: i32,
}

impl Counter for TravelCounter<'_> {
    fn count(&self, board: &[Tile]) -> i32 {
        let costs = board
            .iter()
            .enumerate()
            .map(|(cell, tile)| self.costs[tile.index() * self.cells + cell]);
        costs.sum::<i32>() - self.at_goal
    }

    #[inline(always)]
    fn change(&self, board: &[Tile], step: usize) -> i32 {
        let mut change = 0;
        for Transfer { from, to } in &self.measure.crossings[step] {
            let of_tile = board[from.index()].index() * self.cells;
            change += self.costs[of_tile + to.index()] - self.costs[of_tile + from.index()];
        }
        change
    }
}
