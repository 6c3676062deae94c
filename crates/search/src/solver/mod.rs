//! Answering cases, by whichever method suits the puzzle and the number of them.

mod one_by_one;

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use fewest_puzzle::{Board, Case, Ends, MoveId, Puzzle};
use fewest_task::Cancel;
use rayon::prelude::*;

use crate::bidirectional::Moves;
use crate::deepening::Guide;
use crate::space::Space;
use crate::table::Plan;
use crate::{Method, Options, Reach, Relabelling, SearchError, Table};

/// Tables that take fewer nanoseconds than this in all are built without trying anything else.
const CHEAP_WORK: u64 = 100_000_000;
/// Fewer look-ups than this are not worth handing to another thread.
const TASK_CASES: usize = 4096;

/// What to find out about each case.
#[derive(Clone, Copy, Debug, Default)]
pub struct Query {
    /// Treat a case that needs more moves than this as having no solution.
    pub horizon: Option<u32>,
    /// Whether [`Route::moves`] must be filled in.
    pub moves: bool,
}

/// A shortest solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    /// The fewest moves.
    pub distance: u32,
    /// If wanted, the shortest sequence that comes first, compared name by name.
    pub moves: Vec<MoveId>,
}

/// Which table answers a case.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Anchor {
    /// The one for the boards written in the definition.
    Home,
    Goal(Board),
}

/// Answers cases of one puzzle exactly, and keeps what it builds for later calls.
pub struct Solver {
    puzzle: Arc<Puzzle>,
    options: Options,
    cancel: Cancel,
    ids: Vec<MoveId>,
    moves: Moves,
    relabelling: Relabelling,
    reach: OnceLock<Arc<Reach>>,
    home_cost: OnceLock<Result<Cost, SearchError>>,
    // No lock is held while building: a waiting worker thread could be the builder's own.
    tables: Mutex<HashMap<Anchor, Arc<Table>>>,
    guides: Mutex<HashMap<Vec<Board>, Arc<Guide>>>,
}

#[derive(Clone, Copy)]
struct Cost {
    work: u64,
    certain: bool,
    stored: bool,
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Solver {
    /// Prepares to solve `puzzle`. Nothing is searched yet.
    pub fn new(puzzle: Arc<Puzzle>, options: Options) -> Self {
        let ids = puzzle.moves_by_name();
        let forward: Vec<_> = ids.iter().map(|&id| puzzle.get(id).action.clone()).collect();
        let moves = Moves { backward: forward.iter().map(|it| it.inverse()).collect(), forward };
        Self {
            relabelling: Relabelling::new(&puzzle),
            puzzle,
            options,
            cancel: Cancel::new(),
            ids,
            moves,
            reach: OnceLock::new(),
            home_cost: OnceLock::new(),
            tables: Mutex::default(),
            guides: Mutex::default(),
        }
    }

    /// Lets whoever holds a clone of `cancel` stop this solver's work, which then fails with
    /// [`SearchError::Cancelled`].
    pub fn with_cancel(self, cancel: Cancel) -> Self {
        Self { cancel, ..self }
    }

    /// The flag that stops this solver's work.
    pub fn cancel(&self) -> &Cancel {
        &self.cancel
    }

    /// The puzzle.
    pub fn puzzle(&self) -> &Arc<Puzzle> {
        &self.puzzle
    }

    /// The settings.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// The puzzle's algebra.
    pub fn reach(&self) -> &Arc<Reach> {
        self.reach.get_or_init(|| Arc::new(Reach::new(&self.puzzle)))
    }

    /// The renamings of tiles that keep distances.
    pub fn relabelling(&self) -> &Relabelling {
        &self.relabelling
    }

    /// The table for the boards written in the definition.
    pub fn table(&self) -> Result<Arc<Table>, SearchError> {
        self.table_at(&Anchor::Home)
    }

    /// The table of distances to `goal`.
    pub fn table_to(&self, goal: &Board) -> Result<Arc<Table>, SearchError> {
        self.table_at(&self.anchor_at(goal.clone()))
    }

    /// As [`table`](Self::table), but `None` if more than `max_boards` boards have a distance.
    /// No limit of the engine's own bears on that: a lack of memory is an error.
    pub fn table_within(&self, max_boards: u64) -> Result<Option<Arc<Table>>, SearchError> {
        self.small_table_at(&Anchor::Home, max_boards)
    }

    /// As [`table_within`](Self::table_within), for the table of distances to `goal`.
    pub fn table_to_within(
        &self,
        goal: &Board,
        max_boards: u64,
    ) -> Result<Option<Arc<Table>>, SearchError> {
        self.small_table_at(&self.anchor_at(goal.clone()), max_boards)
    }

    /// Roughly how many nanoseconds [`table`](Self::table) takes when nothing is stored.
    pub fn table_work(&self) -> Result<u64, SearchError> {
        self.cost().map(|cost| cost.work)
    }

    fn anchor_at(&self, goal: Board) -> Anchor {
        let is_home =
            !matches!(self.puzzle.ends, Ends::Start(_)) && *self.puzzle.origins() == [goal.clone()];
        if is_home { Anchor::Home } else { Anchor::Goal(goal) }
    }

    fn space(&self, anchor: &Anchor) -> Space {
        match (anchor, &self.puzzle.ends) {
            (Anchor::Goal(goal), _) => Space::towards(&self.puzzle, std::slice::from_ref(goal)),
            (Anchor::Home, Ends::Start(start)) => Space::away_from(&self.puzzle, start),
            (Anchor::Home, _) => Space::towards(&self.puzzle, self.puzzle.origins()),
        }
    }

    fn plan(&self, anchor: &Anchor) -> Result<Plan, SearchError> {
        Plan::new(self.space(anchor), || Some(self.reach().clone()))
    }

    /// What the home table costs, which stands for any other, or why it cannot be built.
    fn cost(&self) -> Result<Cost, SearchError> {
        let estimate = || {
            let plan = self.plan(&Anchor::Home)?;
            if plan.is_certain() && plan.bytes() > self.options.max_memory {
                return Err(plan.memory_error(self.options.max_memory));
            }
            Ok(Cost {
                work: plan.work(),
                certain: plan.is_certain(),
                stored: plan.is_stored(&self.options),
            })
        };
        self.home_cost.get_or_init(estimate).clone()
    }

    fn table_at(&self, anchor: &Anchor) -> Result<Arc<Table>, SearchError> {
        if let Some(table) = locked(&self.tables).get(anchor) {
            return Ok(table.clone());
        }
        self.cancel.check()?;
        self.build_and_keep(anchor, self.plan(anchor)?)
    }

    /// The table at `anchor`, or `None` if it holds more than `max_boards` boards.
    fn small_table_at(
        &self,
        anchor: &Anchor,
        max_boards: u64,
    ) -> Result<Option<Arc<Table>>, SearchError> {
        self.cancel.check()?;
        let kept = locked(&self.tables).get(anchor).cloned();
        let table = match kept {
            Some(table) => table,
            None => {
                match self.build_and_keep(anchor, Plan::blind(self.space(anchor), max_boards)) {
                    Err(SearchError::TooLarge(_)) => return Ok(None),
                    built => built?,
                }
            }
        };
        Ok((table.reachable() <= max_boards).then_some(table))
    }

    fn build_and_keep(&self, anchor: &Anchor, plan: Plan) -> Result<Arc<Table>, SearchError> {
        self.make_room(plan.bytes());
        let table = Arc::new(plan.build(&self.options)?);
        Ok(locked(&self.tables).entry(anchor.clone()).or_insert(table).clone())
    }

    /// Forgets the tables if they and `bytes` more would pass the limit.
    fn make_room(&self, bytes: u64) {
        let mut tables = locked(&self.tables);
        let held: u64 = tables.values().map(|table| table.bytes).sum();
        if held.saturating_add(bytes) > self.options.max_memory || tables.len() > 1024 {
            tables.clear();
        }
    }

    /// Answers one case. `None` means that it has no solution.
    pub fn solve_one(&self, case: &Case, want: Query) -> Result<Option<Route>, SearchError> {
        Ok(self.solve(std::slice::from_ref(case), want)?.pop().flatten())
    }

    /// Answers each case, in parallel. `None` means that it has no solution.
    pub fn solve(&self, cases: &[Case], want: Query) -> Result<Vec<Option<Route>>, SearchError> {
        self.cancel.check()?;
        if cases.is_empty() {
            return Ok(Vec::new());
        }
        if !matches!(self.puzzle.ends, Ends::Open(_)) {
            let boards: Vec<_> = cases.iter().map(|case| &case.board).collect();
            return Ok(self.solve_groups(&[(&Anchor::Home, boards)], want)?.remove(0));
        }
        let mut groups = std::collections::BTreeMap::<_, Vec<_>>::new();
        for (index, case) in cases.iter().enumerate() {
            let goal = &self.puzzle.goals(case)[0];
            let canonical = self.relabelling.canonical(goal);
            let start = self.relabelling.carry(&case.board, goal, &canonical);
            groups.entry(self.anchor_at(canonical)).or_default().push((index, start));
        }
        let borrowed: Vec<_> = (groups.iter())
            .map(|(anchor, members)| (anchor, members.iter().map(|(_, start)| start).collect()))
            .collect();
        let mut routes = vec![None; cases.len()];
        let found = self.solve_groups(&borrowed, want)?.into_iter().flatten();
        groups.values().flatten().zip(found).for_each(|((index, _), route)| routes[*index] = route);
        Ok(routes)
    }

    fn solve_groups(
        &self,
        groups: &[(&Anchor, Vec<&Board>)],
        want: Query,
    ) -> Result<Vec<Vec<Option<Route>>>, SearchError> {
        let is_built = |anchor: &Anchor| locked(&self.tables).contains_key(anchor);
        let unbuilt = groups.iter().filter(|(anchor, _)| !is_built(anchor)).count() as u64;
        let uses_table = |anchor: &Anchor| match self.options.method {
            Method::Table => true,
            Method::Bidirectional | Method::Deepening => false,
            Method::Auto => {
                is_built(anchor)
                    || self.cost().is_ok_and(|cost| {
                        let few = unbuilt <= self.puzzle.shape.cells() as u64;
                        (cost.certain && few && cost.work.saturating_mul(unbuilt) < CHEAP_WORK)
                            || (cost.stored && *anchor == Anchor::Home)
                    })
            }
        };
        let (tabled, searched): (Vec<_>, Vec<_>) =
            (0..groups.len()).partition(|&at| uses_table(groups[at].0));
        let mut routes = vec![Vec::new(); groups.len()];
        for at in tabled {
            routes[at] = self.look_up(groups[at].0, &groups[at].1, want)?;
        }
        let others: Vec<_> = searched.iter().map(|&at| &groups[at]).collect();
        for (at, found) in searched.iter().zip(self.search_each(&others, want)?) {
            routes[*at] = found;
        }
        Ok(routes)
    }

    fn look_up(
        &self,
        anchor: &Anchor,
        boards: &[&Board],
        want: Query,
    ) -> Result<Vec<Option<Route>>, SearchError> {
        let table = self.table_at(anchor)?;
        let route = |board: &&Board| {
            let distance =
                table.distance(board).filter(|&it| want.horizon.is_none_or(|most| it <= most))?;
            let path = match (&self.puzzle.ends, anchor) {
                _ if !want.moves => Vec::new(),
                (Ends::Start(start), Anchor::Home) => {
                    self.path_from(start, board, distance, &table)
                }
                _ => self.moves.descend(board, distance, |it, left| table.steps_down_to(it, left)),
            };
            Some(Route { distance, moves: self.named(&path) })
        };
        Ok(if boards.len() < TASK_CASES {
            boards.iter().map(route).collect()
        } else {
            boards.par_iter().map(route).collect()
        })
    }

    /// A table from the start cannot say which first move leads to this goal, so mark the boards
    /// on its shortest paths backwards, then choose among those.
    fn path_from(&self, start: &Board, goal: &Board, distance: u32, table: &Table) -> Vec<usize> {
        let mut by_moves_left = vec![HashSet::from([goal.to_vec()])];
        for depth in (1..distance).rev() {
            let later = by_moves_left[by_moves_left.len() - 1].iter();
            let earlier = later
                .flat_map(|board| self.moves.backward.iter().filter_map(|it| it.applied(board)));
            by_moves_left
                .push(earlier.filter(|it| table.steps_down_to(it, depth)).map(|it| it.0).collect());
        }
        self.moves
            .descend(start, distance, |board, left| by_moves_left[left as usize].contains(board))
    }

    fn named(&self, path: &[usize]) -> Vec<MoveId> {
        path.iter().map(|&index| self.ids[index]).collect()
    }
}
