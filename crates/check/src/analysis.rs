//! What a setter must know of a puzzle: how many boards can be solved, why, and how hard they are.

use fewest_puzzle::{Board, Ends, Puzzle};
use fewest_search::{Argument, GroupKind, Method, SearchError, Solver, Table};
use num_bigint::BigUint;

const NANOSECONDS_PER_MINUTE: u64 = 60_000_000_000;
/// A table that would take longer than this is built only on request.
const SLOW_TABLE_NANOSECONDS: u64 = 3 * NANOSECONDS_PER_MINUTE;
/// How many of the hardest boards an analysis lists.
const HARDEST_LISTED: usize = 6;

/// The facts about one puzzle.
#[derive(Clone, Debug)]
pub struct Analysis {
    /// How many legal boards there are.
    pub boards: BigUint,
    /// How many reach the goal, or are reached from the start, if that can be told.
    pub reachable: Option<BigUint>,
    /// What that count rests on: `group`, `parity`, `linear`, `counted` or `unknown`.
    pub method: &'static str,
    /// The reasoning behind that count, in sentences.
    pub argument: String,
    /// What distances are measured to or from, such as `to the goal`.
    pub relation: &'static str,
    /// How many boards lie at each distance, or why there is no table.
    pub layers: Result<Vec<u64>, String>,
    /// The first few boards at the greatest distance.
    pub hardest: Vec<Board>,
}

/// Why an analysis has no table of distances.
#[derive(Debug, thiserror::Error)]
enum NoTable {
    #[error("a table would take about {minutes} minutes; --method table builds it")]
    Slow { minutes: u64 },
    #[error(transparent)]
    Search(#[from] SearchError),
}

/// How many boards can be reached, and how that is known. The fields are those of [`Analysis`].
struct Reachability {
    count: Option<BigUint>,
    method: &'static str,
    argument: String,
}

/// Analyses the solver's puzzle, with a complete table if one fits.
pub(crate) fn analyze(solver: &Solver) -> Analysis {
    let puzzle = solver.puzzle();
    let table = refuse_slow_table(solver).and_then(|()| Ok(solver.table()?));
    let reachability =
        count_by_algebra(solver).unwrap_or_else(|| count_by_table(table.as_deref().ok()));
    let hardest = table.as_deref().map(hardest_boards).unwrap_or_default();
    Analysis {
        boards: puzzle.boards(),
        reachable: reachability.count,
        method: reachability.method,
        argument: reachability.argument,
        relation: relation(&puzzle.ends),
        layers: table.map(|table| table.layers().to_vec()).map_err(|reason| reason.to_string()),
        hardest,
    }
}

/// Gives an error if a table would take minutes, unless the user asked for one.
fn refuse_slow_table(solver: &Solver) -> Result<(), NoTable> {
    if let Ok(work) = solver.table_work()
        && work > SLOW_TABLE_NANOSECONDS
        && solver.options().method != Method::Table
    {
        return Err(NoTable::Slow { minutes: work / NANOSECONDS_PER_MINUTE });
    }
    Ok(())
}

fn hardest_boards(table: &Table) -> Vec<Board> {
    let mut deepest = table.layer(table.max_distance()).unwrap_or_default();
    deepest.truncate(HARDEST_LISTED);
    deepest
}

/// The words that follow "distance".
fn relation(ends: &Ends) -> &'static str {
    match ends {
        Ends::Goals(goals) if goals.len() > 1 => "to the nearest goal",
        Ends::Goals(_) => "to the goal",
        Ends::Start(_) => "from the start",
        Ends::Open(_) => "to the `tiles` board",
    }
}

/// Counts the reachable boards without visiting any, if the moves allow that.
fn count_by_algebra(solver: &Solver) -> Option<Reachability> {
    let puzzle = solver.puzzle();
    let count = solver.reach().count(puzzle.origins())?;
    let (method, argument) = match solver.reach().argument()? {
        Argument::Linear { modulus, factors } => ("linear", explain_span(modulus, factors, &count)),
        Argument::Group { order, kind, cells, placings, sliding } => {
            let group = MoveGroup { order, kind, cells, placings, sliding };
            let method = if group.is_sliding_parity() { "parity" } else { "group" };
            (method, group.explain(puzzle, &count))
        }
    };
    Some(Reachability { count: Some(count), method, argument })
}

/// Takes the count from the table, where no argument such as parity gives it.
fn count_by_table(table: Option<&Table>) -> Reachability {
    match table {
        Some(table) => Reachability {
            count: Some(table.reachable().into()),
            method: "counted",
            argument: "No argument from algebra applies to these moves, so the boards were \
                       counted one by one."
                .into(),
        },
        None => Reachability {
            count: None,
            method: "unknown",
            argument: "Cannot tell: no argument from algebra applies to these moves, and the \
                       boards are too many to count."
                .into(),
        },
    }
}

/// Explains the count for moves that add vectors, whose span has cyclic `factors` of these orders.
fn explain_span(modulus: usize, mut factors: Vec<usize>, reachable: &BigUint) -> String {
    factors.sort_unstable();
    let mut powers = Vec::new();
    for equal in factors.chunk_by(|left, right| left == right) {
        powers.push(format!("{}^{}", equal[0], equal.len()));
    }
    let product = if powers.is_empty() { "1".to_owned() } else { powers.join(" x ") };
    let rank = factors.len();
    let span: BigUint = factors.into_iter().map(BigUint::from).product();
    let mut text = format!(
        "Linear algebra: each move adds a vector modulo {modulus}, so their order does not matter. \
         Elimination gives rank {rank}, and a span of {product} = {span} boards."
    );
    if span != *reachable {
        text += &format!(" The goals lie in {} different cosets of it.", reachable / span);
    }
    text
}

/// The permutation group that the moves generate. The fields are those of [`Argument::Group`].
struct MoveGroup {
    order: BigUint,
    kind: GroupKind,
    cells: usize,
    placings: usize,
    sliding: bool,
}

impl MoveGroup {
    /// Whether this is the well-known parity argument of the 15-puzzle.
    fn is_sliding_parity(&self) -> bool {
        self.sliding && self.kind == GroupKind::Alternating
    }

    /// Explains how the group gives the count of `reachable` boards.
    fn explain(&self, puzzle: &Puzzle, reachable: &BigUint) -> String {
        let mut sentences = Vec::new();
        if self.is_sliding_parity() && &self.order * self.placings == *reachable {
            sentences.push(
                "Parity: a slide is one swap and the blank needs an even number of steps to come \
                 back, so at most half of the boards can be solved.",
            );
        }
        let size = self.describe_size();
        sentences.push(&size);
        if has_like_tiles(&puzzle.origins()[0]) {
            sentences.push(
                "Some tiles look alike, so the count is that divided by the number of its \
                 elements that leave the board looking the same.",
            );
            if self.kind == GroupKind::Alternating {
                sentences.push(
                    "Swapping two like tiles flips the parity unseen, so parity rules nothing out.",
                );
            }
        }
        if puzzle.origins().len() > 1 {
            sentences.push("Goals that cannot reach one another are counted separately.");
        }
        sentences.join(" ")
    }

    /// Gives the group's order, and the number of places that the blank can reach if it moves.
    fn describe_size(&self) -> String {
        let Self { order, cells, placings, .. } = self;
        let extent = match self.kind {
            GroupKind::Symmetric => format!(" = {cells}!, which is every permutation"),
            GroupKind::Alternating => {
                format!(" = {cells}!/2, which is exactly the even permutations")
            }
            GroupKind::Other => String::new(),
        };
        let generate = format!("generate a group of order {order}{extent} (Schreier-Sims).");
        if *placings > 1 {
            format!(
                "The sequences that bring the blank back {generate} The blank can reach \
                 {placings} places."
            )
        } else {
            format!("The moves {generate}")
        }
    }
}

/// Whether some tile is on `board` more than once.
fn has_like_tiles(board: &Board) -> bool {
    board.iter().enumerate().any(|(cell, tile)| board[..cell].contains(tile))
}
