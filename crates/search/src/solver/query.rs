//! What a solver is asked about a case, and what it answers.

use fewest_puzzle::MoveId;

/// What to find out about each case.
#[derive(Clone, Copy, Debug, Default)]
pub struct Query {
    /// A case that needs more moves than this counts as having no solution.
    pub horizon: Option<u32>,
    /// Whether [`Route::moves`] must be filled in.
    pub moves: bool,
}

/// A shortest solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    /// The fewest moves that solve the case.
    pub distance: u32,
    /// The shortest sequence that comes first when moves are compared by name. It is empty unless
    /// [`Query::moves`] asks for it.
    pub moves: Vec<MoveId>,
}

/// The answer to each case of a list, in order. `None` means that a case has no solution.
pub(super) type Routes = Vec<Option<Route>>;
