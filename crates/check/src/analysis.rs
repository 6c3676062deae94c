//! What a setter must know of a puzzle: how many boards can be solved, why, and how hard they are.

use fewest_puzzle::{Board, Ends, Puzzle, Stock};
use fewest_search::{Argument, GroupKind, Method, SearchError};
use num_bigint::BigUint;

use crate::Reference;

/// A table that would take more nanoseconds than this is built only on request.
const PATIENCE: u64 = 180_000_000_000;
const HARDEST_SHOWN: usize = 6;

/// The facts about one puzzle.
#[derive(Clone, Debug)]
pub struct Analysis {
    /// How many legal boards there are.
    pub boards: BigUint,
    /// How many reach the goal, or are reached from the start, if that can be told.
    pub reachable: Option<BigUint>,
    /// What that rests on: `group`, `parity`, `linear`, `counted` or `unknown`.
    pub method: &'static str,
    /// The same, in words.
    pub argument: String,
    /// What distances are measured to or from, such as `to the goal`.
    pub relation: &'static str,
    /// How many boards lie at each distance, or why there is no table.
    pub layers: Result<Vec<u64>, String>,
    /// The first few boards at the greatest distance.
    pub hardest: Vec<Board>,
}

impl Reference {
    /// Analyses the puzzle, with a complete table if one fits.
    pub fn analyze(&self) -> Analysis {
        let (puzzle, solver) = (&self.rules.puzzle, &self.solver);
        let table = match solver.table_work() {
            Ok(work) if work > PATIENCE && solver.options().method != Method::Table => {
                Err(format!(
                    "a table would take about {} minutes; --method table builds it",
                    work / 60_000_000_000
                ))
            }
            _ => solver.table().map_err(|error: SearchError| error.to_string()),
        };
        let proven = solver.reach().count(puzzle.origins()).zip(solver.reach().argument());
        let (reachable, (method, argument)) = match (proven, &table) {
            (Some((count, argument)), _) => {
                (Some(count.clone()), explain(puzzle, &argument, &count))
            }
            (None, Ok(table)) => {
                let words = "No argument from algebra applies to these moves, so the boards were counted one by one.";
                (Some(table.reachable().into()), ("counted", words.into()))
            }
            (None, Err(_)) => {
                let words = "Cannot tell: no argument from algebra applies to these moves, and the boards are too many to count.";
                (None, ("unknown", words.into()))
            }
        };
        let deepest = table
            .as_ref()
            .ok()
            .and_then(|table| table.layer(table.max_distance()))
            .unwrap_or_default();
        Analysis {
            boards: puzzle.boards(),
            reachable,
            method,
            argument,
            relation: match &puzzle.ends {
                Ends::Goals(goals) if goals.len() > 1 => "to the nearest goal",
                Ends::Goals(_) => "to the goal",
                Ends::Start(_) => "from the start",
                Ends::Open(_) => "to the `tiles` board",
            },
            layers: table.map(|table| table.layers().to_vec()),
            hardest: deepest.into_iter().take(HARDEST_SHOWN).collect(),
        }
    }
}

fn explain(puzzle: &Puzzle, argument: &Argument, reachable: &BigUint) -> (&'static str, String) {
    match argument {
        Argument::Linear { modulus, factors } => {
            let mut sorted = factors.clone();
            sorted.sort_unstable();
            let powers: Vec<_> = sorted
                .chunk_by(|a, b| a == b)
                .map(|run| format!("{}^{}", run[0], run.len()))
                .collect();
            let span: BigUint = factors.iter().map(|&it| BigUint::from(it)).product();
            let mut words = format!(
                "Linear algebra: each move adds a vector modulo {modulus}, so their order does not matter. \
                 Elimination gives rank {}, and a span of {} = {span} boards.",
                factors.len(),
                if powers.is_empty() { "1".to_owned() } else { powers.join(" x ") },
            );
            if span != *reachable {
                words += &format!(" The goals lie in {} different cosets of it.", reachable / span);
            }
            ("linear", words)
        }
        Argument::Group { order, kind, cells, placings, sliding } => {
            let is_parity = *sliding && *kind == GroupKind::Alternating;
            let extent = match kind {
                GroupKind::Symmetric => format!(" = {cells}!, which is every permutation"),
                GroupKind::Alternating => {
                    format!(" = {cells}!/2, which is exactly the even permutations")
                }
                GroupKind::Other => String::new(),
            };
            let (mut words, is_whole) = (String::new(), order * *placings == *reachable);
            if is_parity && is_whole {
                words += "Parity: a slide is one swap and the blank needs an even number of steps to come back, \
                          so at most half of the boards can be solved. ";
            }
            let subject =
                if *placings > 1 { "The sequences that bring the blank back" } else { "The moves" };
            words +=
                &format!("{subject} generate a group of order {order}{extent} (Schreier-Sims).");
            if *placings > 1 {
                words += &format!(" The blank can reach {placings} places.");
            }
            if Stock::of(&puzzle.origins()[0], puzzle.stock.kinds()).boards(puzzle.shape.cells())
                < (1..=puzzle.shape.cells()).map(BigUint::from).product()
            {
                words += " Some tiles look alike, so the count is that divided by the number of its elements that leave the board looking the same.";
                if *kind == GroupKind::Alternating {
                    words += " Swapping two like tiles flips the parity unseen, so parity rules nothing out.";
                }
            }
            if puzzle.origins().len() > 1 {
                words += " Goals that cannot reach one another are counted separately.";
            }
            (if is_parity { "parity" } else { "group" }, words)
        }
    }
}
