//! Gathering the prices that the [`policy`](super::policy) chooses between.

use fewest_puzzle::Board;

use crate::deepening::{Databases, DatabasesPlan};
use crate::options::Method;
use crate::solver::batch::Anchor;
use crate::solver::policy::{Offers, Price};
use crate::solver::resources::Resources;
use crate::solver::shelf::Key;

/// Roughly how long a survey takes on the smallest puzzle.
const LEAST_SURVEY_NANOSECONDS: u64 = 100_000;
/// Roughly how long it takes to plan pattern databases.
const PLANNING_NANOSECONDS: u64 = 500_000;
/// The first databases are put off for this long if they are unlikely to help.
const DOUBTFUL_DATABASES_NANOSECONDS: u64 = 20_000_000;
/// Building a table is offered at this many hundredths of its time. A search that comes near that time
/// mostly goes far past it, so estimates should err towards the table.
const TABLE_PRICE_PERCENT: u64 = 70;

/// The open cases that prices are wanted for.
#[derive(Clone, Copy)]
pub(super) struct Client<'a> {
    pub anchor: &'a Anchor,
    pub goals: &'a [Board],
    pub cases: usize,
    /// The databases that they have already.
    pub databases: Option<&'a Databases>,
    pub wants_table: bool,
    pub wants_databases: bool,
}

/// What the method allows for `client`.
pub(super) fn offers(resources: &Resources, client: Client) -> Offers {
    let method = resources.options.method;
    let mut offers = Offers::default();
    if method == Method::Auto {
        offers.algebra = algebra_price(resources, client);
        if let Some(table) = resources.kept_table(client.anchor) {
            let nanoseconds = table.look_up_nanoseconds() * client.cases as u64;
            return Offers::with_table_at_hand(nanoseconds, offers.algebra);
        }
    }
    if !resources.is_surveyed() {
        let paid = resources.paid_towards(&Key::Survey);
        offers.survey = Some(Price { nanoseconds: survey_nanoseconds(resources), paid });
        return offers;
    }
    let is_allowed = |price: &Price| price.nanoseconds <= resources.patience;
    if method == Method::Auto && client.wants_table {
        offers.table = table_price(resources, client).filter(is_allowed);
    }
    // Even finding the price of databases takes time.
    let has_room_for_databases = offers.might_take_databases(PLANNING_NANOSECONDS);
    if method != Method::Bidirectional && client.wants_databases && has_room_for_databases {
        offers.is_vast = method == Method::Auto && resources.size().is_vast;
        offers.databases = databases_price(resources, client).filter(is_allowed);
    }
    offers
}

/// Building uses every thread, but searching uses only one for each case. This is the searching that
/// takes as long on the clock as `nanoseconds` of building.
fn shared_between_threads(nanoseconds: u64, cases: usize) -> u64 {
    let threads = rayon::current_num_threads() as u64;
    nanoseconds / threads * threads.min(cases as u64)
}

/// The group of the moves takes longest, with a step for each two cells on each of their levels.
fn survey_nanoseconds(resources: &Resources) -> u64 {
    let cells = resources.puzzle.shape.cells() as u64;
    LEAST_SURVEY_NANOSECONDS + cells.pow(4) / 4
}

fn algebra_price(resources: &Resources, client: Client) -> Option<Price> {
    let per_case = resources.equations()?.nanoseconds_per_case();
    let nanoseconds = per_case.saturating_mul((client.cases * client.goals.len()) as u64);
    Some(Price { nanoseconds, paid: 0 })
}

/// The price of the table and of the look-ups in it, unless there can be none.
fn table_price(resources: &Resources, client: Client) -> Option<Price> {
    let cost = resources.table_cost().ok()?;
    // The store was only asked about the table of the origins.
    let to_get = match cost.loading_nanoseconds.filter(|_| *client.anchor == Anchor::Origins) {
        Some(loading) => loading,
        None => shared_between_threads(cost.nanoseconds, client.cases) / 100 * TABLE_PRICE_PERCENT,
    };
    let paid = resources.paid_towards(&Key::Table(client.anchor.clone())).min(to_get);
    let to_look_up = cost.look_up_nanoseconds * client.cases as u64;
    Some(Price { nanoseconds: to_get.saturating_add(to_look_up), paid })
}

fn databases_price(resources: &Resources, client: Client) -> Option<Price> {
    let bounds_strength = resources.bounds_strength();
    if client.databases.is_some_and(|databases| !databases.may_grow_to_rival(bounds_strength)) {
        return None;
    }
    let size = client.databases.map_or(0, Databases::size);
    let building = resources.databases_nanoseconds(size, client.goals)?;
    let is_doubtful = size == 0 && are_bounds_near_distances(resources);
    let besides = if is_doubtful { DOUBTFUL_DATABASES_NANOSECONDS } else { PLANNING_NANOSECONDS };
    Some(Price {
        nanoseconds: besides + shared_between_threads(building, client.cases),
        paid: resources.paid_towards(&Key::Databases(client.goals.to_vec())),
    })
}

/// Whether the bounds give more than the distance that most boards must have, just because few moves
/// lead to few boards. A database, which sees only a part of the board, then seldom gives as much.
fn are_bounds_near_distances(resources: &Resources) -> bool {
    let branching = resources.moves.forward.len().max(2) as f64;
    resources.bounds_strength() > resources.size().bits as f64 / branching.log2()
        && !DatabasesPlan::are_additive(&resources.puzzle)
}
