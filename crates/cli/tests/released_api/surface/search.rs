//! Every public item of `fewest_search`.

use std::error::Error;
use std::fmt::Debug;
use std::io;
use std::io::{Read, Write};
use std::sync::Arc;

use fewest_puzzle::{Board, Case, Cell, MoveId, Puzzle, Stock, Tile};
use fewest_search::{
    Argument, GroupKind, Method, Obstacle, Options, Progress, Reach, Relabelling, Route,
    SearchError, Solver, Table, TableStore, Want,
};
use num_bigint::BigUint;

use super::any;

fn method_type() {
    implements!(Method: Clone + Copy + Debug + Default + PartialEq + Eq + Send + Sync);
    let _: [Method; 4] = [Method::Auto, Method::Table, Method::Bidirectional, Method::Deepening];
}

fn progress_type() {
    implements!(Progress: Clone + Copy + Debug + Send + Sync);
    let _: [Progress; 1] = [Progress::Patterns];
    if let Progress::Layer { depth, found, expected, .. } = any() {
        let _: u32 = depth;
        let _: u64 = found;
        let _: Option<u64> = expected;
    }
    if let Progress::Cases { done, total, .. } = any() {
        let _: usize = done;
        let _: usize = total;
    }
}

fn options_type() {
    implements!(Options: Clone + Default + Send + Sync);
    let _ = Options {
        max_memory: any::<u64>(),
        method: any::<Method>(),
        store: any::<Option<Arc<dyn TableStore>>>(),
        progress: any::<Arc<dyn Fn(Progress) + Send + Sync>>(),
    };
}

fn search_error_type() {
    implements!(SearchError: Clone + Debug + Error + Send + Sync);
    let _: fn(BigUint) -> SearchError = SearchError::TooLarge;
    if let SearchError::Memory { boards, needed, allowed, .. } = any() {
        let _: BigUint = boards;
        let _: u64 = needed;
        let _: u64 = allowed;
    }
    if let SearchError::TooHard { boards, searched, .. } = any() {
        let _: BigUint = boards;
        let _: u32 = searched;
    }
    let _: fn(u32) -> SearchError = SearchError::TooDeep;
}

fn reach_type() {
    implements!(Reach: Send + Sync);
    let _: fn(&Puzzle) -> Reach = Reach::new;
    let _: fn(&Reach) -> Option<Argument> = Reach::argument;
    let _: fn(&Reach, &[Tile], &[Tile]) -> Option<Result<(), Obstacle>> = Reach::judge;
    let _: fn(&Reach, &[Tile], &[Board]) -> Option<bool> = Reach::connects;
    let _: fn(&Reach, &[Board]) -> Option<BigUint> = Reach::count;
}

fn group_kind_type() {
    implements!(GroupKind: Clone + Copy + Debug + PartialEq + Eq + Send + Sync);
    let _: [GroupKind; 3] = [GroupKind::Symmetric, GroupKind::Alternating, GroupKind::Other];
}

fn argument_type() {
    implements!(Argument: Clone + Debug + PartialEq + Eq + Send + Sync);
    if let Argument::Group { order, kind, cells, placings, sliding, .. } = any() {
        let _: BigUint = order;
        let _: GroupKind = kind;
        let _: usize = cells;
        let _: usize = placings;
        let _: bool = sliding;
    }
    if let Argument::Linear { modulus, factors, .. } = any() {
        let _: usize = modulus;
        let _: Vec<usize> = factors;
    }
}

fn obstacle_type() {
    implements!(Obstacle: Clone + Debug + PartialEq + Eq + Send + Sync);
    let _: [Obstacle; 3] =
        [Obstacle::DifferentTiles, Obstacle::BlankCutOff, Obstacle::OutsideGroup];
    let _: fn(Tile) -> Obstacle = Obstacle::Confined;
    if let Obstacle::Parity { blanks, .. } = any() {
        let _: bool = blanks;
    }
    if let Obstacle::Sum { weights, modulus, .. } = any() {
        let _: Vec<(Cell, usize)> = weights;
        let _: usize = modulus;
    }
}

fn relabelling_type() {
    implements!(Relabelling: Send + Sync);
    let _: fn(&Puzzle) -> Relabelling = Relabelling::new;
    let _: fn(&Relabelling, &Board) -> Board = Relabelling::canonical;
    let _: fn(&Relabelling, &Board, &Board, &Board) -> Board = Relabelling::carry;
}

fn want_type() {
    implements!(Want: Clone + Copy + Debug + Default + Send + Sync);
    let _ = Want { horizon: any::<Option<u32>>(), moves: any::<bool>() };
}

fn route_type() {
    implements!(Route: Clone + Debug + PartialEq + Eq + Send + Sync);
    let _ = Route { distance: any::<u32>(), moves: any::<Vec<MoveId>>() };
}

fn solver_type() {
    implements!(Solver: Send + Sync);
    let _: fn(Arc<Puzzle>, Options) -> Solver = Solver::new;
    let _: fn(&Solver) -> &Arc<Puzzle> = Solver::puzzle;
    let _: fn(&Solver) -> &Options = Solver::options;
    let _: fn(&Solver) -> &Arc<Reach> = Solver::reach;
    let _: fn(&Solver) -> &Relabelling = Solver::relabelling;
    let _: fn(&Solver) -> Result<Arc<Table>, SearchError> = Solver::table;
    let _: fn(&Solver, &Board) -> Result<Arc<Table>, SearchError> = Solver::table_to;
    let _: fn(&Solver) -> Result<u64, SearchError> = Solver::table_work;
    let _: fn(&Solver, &Case, Want) -> Result<Option<Route>, SearchError> = Solver::solve_one;
    let _: fn(&Solver, &[Case], Want) -> Result<Vec<Option<Route>>, SearchError> = Solver::solve;
}

fn table_type() {
    implements!(Table: Send + Sync);
    let _: u64 = Table::LISTED_LAYER;
    let _: fn(&Table) -> &[u64] = Table::layers;
    let _: fn(&Table) -> u32 = Table::max_distance;
    let _: fn(&Table) -> u64 = Table::reachable;
    let _: fn(&Table) -> &Stock = Table::stock;
    let _: fn(&Table, &[Tile]) -> Option<u32> = Table::distance;
    let _: fn(&Table, &[Tile], u32) -> bool = Table::steps_down_to;
    let _: fn(&Table, u32) -> Option<Vec<Board>> = Table::layer;
}

fn generic_functions(relabelling: &Relabelling, below: impl FnMut(usize) -> usize) {
    let _: Board = relabelling.disguise(any::<&Board>(), below);
}

struct OutsideStore;

impl TableStore for OutsideStore {
    fn load(&self, _key: &str) -> Option<Box<dyn Read>> {
        any()
    }

    fn save(&self, _key: &str, _write: &dyn Fn(&mut dyn Write) -> io::Result<()>) {}
}
