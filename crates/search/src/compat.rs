//! Names from release 0.1 that are kept for its callers.

use fewest_puzzle::TileSet;

/// The former name of [`Query`](crate::solver::Query).
pub use crate::solver::Query as Want;
use crate::table::Table;

impl Table {
    /// The former name of [`tile_set`](Self::tile_set).
    #[deprecated(note = "use `Table::tile_set`")]
    pub fn stock(&self) -> &TileSet {
        self.tile_set()
    }
}
