//! The wrong solutions that a puzzle's rules suggest, each named in a student's words.
//!
//! Tests are chosen to expose them, so once released the list and its order cannot change.

mod trial;

use fewest_problem::Sequences;
use fewest_script::{Type, variants_of};
use fewest_search::general::Costs;
use rayon::prelude::*;

pub(crate) use self::trial::{Effect, Printed, Trial};
use crate::engine::Engine;
use crate::metered::{Flaw, Order};

/// One way of getting the problem wrong: a plain search, with one thing amiss in it or in its rules.
pub(crate) struct Mistake {
    /// A short name, which audits and manifests show.
    pub name: String,
    /// It completes the sentence "your answers are those of ...".
    pub description: String,
    /// The rules that it follows, if they are not the real ones.
    rules: Option<Engine>,
    pub flaw: Flaw,
    order: Order,
    /// Whether it is a copy of a listed mistake that tries the moves in another order.
    pub is_reordered: bool,
    /// What it adds to the output's `max-distance`.
    limit_shift: i64,
}

impl Mistake {
    fn of_search(flaw: Flaw, name: &str, description: &str) -> Self {
        Self {
            name: name.to_owned(),
            description: description.to_owned(),
            rules: None,
            flaw,
            order: Order::AsGiven,
            is_reordered: false,
            limit_shift: 0,
        }
    }

    pub fn changes_rules(&self) -> bool {
        self.rules.is_some()
    }

    /// Whether its answers may change with the order in which it tries the moves.
    pub fn depends_on_order(&self) -> bool {
        matches!(
            self.flaw,
            Flaw::IgnoresPart(_)
                | Flaw::FewestMoves
                | Flaw::ClosesWhenSeen
                | Flaw::StopsWhenSeen
                | Flaw::AnyCheapestPath
        )
    }

    /// The same mistake of a search, with the moves the other way round.
    pub fn in_opposite_order(&self) -> Self {
        self.in_order(if let Order::AsGiven = self.order {
            Order::Reversed
        } else {
            Order::AsGiven
        })
    }

    /// The same mistake of a search, with the moves in another order.
    pub fn in_order(&self, order: Order) -> Self {
        Self {
            order,
            is_reordered: true,
            ..Self::of_search(self.flaw, &self.name, &self.description)
        }
    }
}

impl Engine {
    /// Compiles every mistake that can be run, those of the search first.
    ///
    /// Three more are told by the right answer alone, and so are left to those who need them: a
    /// search that is cut off, a total that overflows, and a case with no solution that is mishandled.
    pub fn compile_mistakes(&self) -> Vec<Mistake> {
        let mut mistakes = self.mistakes_of_search();
        mistakes.extend(self.mistakes_of_rules());
        mistakes
    }

    fn mistakes_of_search(&self) -> Vec<Mistake> {
        let (rules, answers) = (&self.puzzle.rules, &self.puzzle.answers);
        let mut mistakes = Vec::new();
        let mut add = |flaw, name: &str, description: &str| {
            mistakes.push(Mistake::of_search(flaw, name, description));
        };
        let parts = rules.state_parts();
        // What people forget is mostly what they added to a position, and so comes last.
        for (part, (name, _)) in parts.iter().enumerate().rev().filter(|_| parts.len() > 1) {
            let description = format!("a search whose visited set ignores `{name}`");
            add(
                Flaw::IgnoresPart(part),
                &format!("the visited set ignores `{name}`"),
                &description,
            );
        }
        if rules.costs() != Costs::Unit {
            add(Flaw::CountsMoves, "costs are ignored", "a search that counts every move as 1");
            add(
                Flaw::FewestMoves,
                "the fewest moves are taken for the cheapest",
                "a breadth-first search, which adds up the costs along a path of the fewest moves",
            );
            add(
                Flaw::ClosesWhenSeen,
                "a state is closed when first seen",
                "a search that closes a state when it first sees it, though a cheaper way may come later",
            );
            add(
                Flaw::StopsWhenSeen,
                "the search ends when a goal is first seen",
                "a search that ends when it first sees a goal, though a cheaper way may come later",
            );
        }
        add(
            Flaw::SkipsStart,
            "the start is never tested as a goal",
            "a search that never tests whether the start is a goal",
        );
        if rules.has_several_starts() {
            add(
                Flaw::FirstStartOnly,
                "only the first start is tried",
                "a search from the first start alone",
            );
        }
        if answers.path == Some(Sequences::First) {
            let description = "a search that finds a cheapest path, but not the first";
            let mistake = Mistake::of_search(
                Flaw::AnyCheapestPath,
                "a cheapest path, but not the first",
                description,
            );
            mistakes.push(Mistake { order: Order::Reversed, ..mistake });
        }
        for (limit_shift, side) in [(-1, "short of"), (1, "past")] {
            if let Some(limit) =
                answers.max_distance.and_then(|limit| limit.checked_add_signed(limit_shift))
            {
                let name = format!("the search goes one {side} the limit");
                let description = format!("a search that allows a distance of up to {limit}");
                mistakes.push(Mistake {
                    limit_shift,
                    ..Mistake::of_search(Flaw::None, &name, &description)
                });
            }
        }
        mistakes
    }

    fn mistakes_of_rules(&self) -> Vec<Mistake> {
        let scope = self.format.scope();
        let numbers: Vec<_> = scope
            .names()
            .enumerate()
            .filter(|&(slot, _)| {
                self.puzzle.rules.inputs().contains(&slot)
                    && scope.type_of(slot) == Some(&Type::Int)
            })
            .map(|(_, name)| name)
            .collect();
        let pairs: Vec<_> = numbers.windows(2).map(|pair| [pair[0], pair[1]]).collect();
        let variants = variants_of(&self.puzzle.source.text, &pairs);
        let mistakes = variants.into_par_iter().filter_map(|variant| {
            self.context.cancel().check().ok()?;
            let puzzle = self.puzzle.with_rules(variant.text, &scope)?;
            puzzle.rules.counting_machine().ok()?;
            let mistake = Mistake::of_search(Flaw::None, &variant.name, &variant.description);
            Some(Mistake { rules: Some(self.with_puzzle(puzzle)), ..mistake })
        });
        mistakes.collect()
    }
}
