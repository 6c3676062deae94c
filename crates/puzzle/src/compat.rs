//! Names from release 0.1 that are kept for its callers.

/// The former name of [`TileSet`](crate::tile_set::TileSet).
pub use crate::tile_set::TileSet as Stock;
