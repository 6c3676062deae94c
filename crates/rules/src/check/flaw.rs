//! What can be wrong with a path that was printed.

use fewest_files::{counted, excerpt};
use fewest_search::general::{Costs, Goal};

/// How many of the legal moves a message lists, and how much of each name.
const LISTED_MOVES: usize = 8;
const NAME_CHARACTERS: usize = 30;

pub(super) enum Flaw {
    /// The text before or after the path is not what it should be.
    Malformed,
    /// After this many moves comes `text`, which is none of the `legal` moves from `state`.
    Illegal {
        made: usize,
        text: String,
        state: String,
        legal: Vec<String>,
    },
    /// After this many moves comes `text`, where `separator` should.
    Unparted {
        made: usize,
        text: String,
        separator: String,
    },
    /// The path reaches the goal in `made` moves, though the answer has `stated` another number.
    Miscounted {
        made: usize,
        stated: usize,
    },
    /// All of this many moves are legal, and end in this state.
    MissesGoal {
        made: usize,
        state: String,
    },
    /// It goes on after this many moves, where a shortest path is over and the rules give no moves.
    GoesOn(usize),
    /// The moves reach the goal at this cost, which is more than the least.
    TooCostly(u64),
    NotFirst,
}

impl Flaw {
    /// `distance` is the least cost.
    pub fn describe(&self, goal: &Goal, distance: u64) -> String {
        let name = |name: &str| format!("`{}`", excerpt(name, NAME_CHARACTERS));
        match self {
            Self::Malformed => "the answer does not have the right form".to_owned(),
            Self::Illegal { made, text, state, legal } => {
                let mut listed: Vec<_> =
                    legal.iter().take(LISTED_MOVES).map(|one| name(one)).collect();
                listed.extend(
                    (legal.len() > LISTED_MOVES)
                        .then(|| format!("and {} more", legal.len() - LISTED_MOVES)),
                );
                let choice = match legal.len() {
                    0 => "there is no move".to_owned(),
                    1 => format!("the only move is {}", listed[0]),
                    _ => format!("the moves are {}", listed.join(", ")),
                };
                format!(
                    "move {} is not legal: it is {}, but in the state {state} {choice}",
                    made + 1,
                    name(text)
                )
            }
            Self::Unparted { made, text, separator } => {
                let separator = match separator.as_str() {
                    "" => "nothing".to_owned(),
                    " " => "a space".to_owned(),
                    "\n" => "a line break".to_owned(),
                    other => name(other),
                };
                format!(
                    "move {made} is followed by {}, but {separator} must stand between two moves",
                    name(text)
                )
            }
            Self::Miscounted { made, stated } => {
                format!("the path has {}, but the answer says {stated}", counted(*made, "move"))
            }
            Self::MissesGoal { made, state } => {
                format!(
                    "the path of {} ends in the state {state}, which is not the goal",
                    counted(*made, "move")
                )
            }
            Self::GoesOn(made) => {
                format!("the path goes on after move {made}, when a shortest one has ended")
            }
            Self::TooCostly(cost) if goal.costs == Costs::Unit => {
                format!(
                    "the path reaches the goal in {}, but {distance} will do",
                    counted(*cost, "move")
                )
            }
            Self::TooCostly(cost) => format!(
                "the path reaches the goal at a cost of {cost}, but the least is {distance}"
            ),
            Self::NotFirst => "the path is a shortest one, but not the first in order".to_owned(),
        }
    }
}
