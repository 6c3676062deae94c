//! What working an expression out may do, besides giving its value.

use crate::program::{Function, Statement, statements_in};
use crate::tree::{Builtin, Kind, Node, Operator, Place, Target, TextFunction};
use crate::types::Type;

/// A set of things that may happen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Effects(u16);

impl Effects {
    pub const NONE: Self = Self(0);
    /// It changes a container.
    pub const CHANGES: Self = Self(1);
    /// It reads a container that could be changed.
    pub const READS: Self = Self(1 << 1);
    pub const ALLOCATES: Self = Self(1 << 2);
    // The faults, as Python tells them apart. Overflow and the limits are left out.
    const INDEX: Self = Self(1 << 3);
    const KEY: Self = Self(1 << 4);
    const VALUE: Self = Self(1 << 5);
    const DIVISION: Self = Self(1 << 6);
    const UNSET: Self = Self(1 << 7);
    const NO_NEXT: Self = Self(1 << 8);
    const ASSERTION: Self = Self(1 << 9);
    const FAULTS: Self = Self(!0 << 3);

    pub fn has(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// Whether it could be told which of two expressions was worked out first.
    pub fn interferes_with(self, other: Self) -> bool {
        let faults = (self | other).0 & Self::FAULTS.0;
        let fault_unlike =
            self.has(Self::FAULTS) && other.has(Self::FAULTS) && faults.count_ones() > 1;
        self.shares_changes_with(other) || fault_unlike
    }

    /// Whether either may change a container that the other uses.
    pub fn shares_changes_with(self, other: Self) -> bool {
        let disturbs = |one: Self, other: Self| {
            one.has(Self::CHANGES) && other.has(Self::CHANGES | Self::READS)
        };
        disturbs(self, other) || disturbs(other, self)
    }
}

impl std::ops::BitOr for Effects {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// The effects of each function of a file.
#[derive(Default)]
pub(crate) struct Analysis {
    functions: Vec<Effects>,
}

impl Analysis {
    pub fn new(functions: &[Function]) -> Self {
        let mut analysis = Self { functions: vec![Effects::NONE; functions.len()] };
        loop {
            let before = analysis.functions.clone();
            for (position, function) in functions.iter().enumerate() {
                analysis.functions[position] = analysis.of_block(&function.body);
            }
            if analysis.functions == before {
                return analysis;
            }
        }
    }

    pub fn of_function(&self, position: usize) -> Effects {
        self.functions[position]
    }

    pub fn of_block(&self, block: &[Statement]) -> Effects {
        let mut effects = Effects::NONE;
        for statement in statements_in(block) {
            effects = statement.nodes().into_iter().fold(effects, |all, node| all | self.of(node));
            effects = effects | statement.target().map_or(Effects::NONE, of_target);
            effects = match statement {
                Statement::Assert(..) | Statement::MissingReturn(_) => effects | Effects::ASSERTION,
                _ => effects,
            };
        }
        effects
    }

    pub fn of(&self, node: &Node) -> Effects {
        let own = match &node.kind {
            Kind::Invoke(function, _) => self.functions[*function] | Effects::ALLOCATES,
            Kind::Arithmetic(operator, _, right) => of_operator(*operator, right.as_number()),
            Kind::Call(builtin, arguments) => of_builtin(*builtin, arguments, &node.ty),
            Kind::Generator(generator) => {
                generator.loops.iter().fold(Effects::NONE, |all, one| all | of_target(&one.target))
            }
            Kind::Display(_) if !matches!(node.ty, Type::Record(_)) => Effects::ALLOCATES,
            _ => Effects::NONE,
        };
        let children = node.children();
        let reads = children.iter().any(|child| child.ty.has(Type::is_mutable));
        let own = if reads { own | Effects::READS } else { own };
        children.into_iter().fold(own, |all, child| all | self.of(child))
    }
}

fn of_target(target: &Target) -> Effects {
    match &target.place {
        Place::Variable(_) | Place::Local(_) => Effects::NONE,
        Place::Item(_) => Effects::CHANGES | Effects::INDEX,
        Place::Parts(parts) => {
            let own =
                if matches!(target.ty, Type::Record(_)) { Effects::NONE } else { Effects::VALUE };
            parts.iter().fold(own, |all, part| all | of_target(part))
        }
    }
}

fn of_operator(operator: Operator, right: Option<i64>) -> Effects {
    match operator {
        _ if right.is_some_and(|right| right > 0) => Effects::NONE,
        Operator::FloorDivide | Operator::Modulo => Effects::DIVISION,
        Operator::Power | Operator::ShiftLeft | Operator::ShiftRight => Effects::VALUE,
        _ => Effects::NONE,
    }
}

fn of_builtin(builtin: Builtin, arguments: &[Node], ty: &Type) -> Effects {
    use Builtin::*;
    let has_literal_step = arguments.last().and_then(Node::as_number).is_some_and(|step| step != 0);
    let faults = match builtin {
        Assigned => Effects::UNSET,
        Index | Pop => Effects::INDEX,
        Lookup | PopKey => Effects::KEY,
        DivMod => Effects::DIVISION,
        Next if arguments.len() == 1 => Effects::NO_NEXT,
        Max | MaxByKey | Min | MinByKey if arguments.len() == 1 => Effects::VALUE,
        Range | Slice if !has_literal_step => Effects::VALUE,
        Splice if arguments[3].as_number() != Some(1) => Effects::VALUE,
        Chr | Ord | Position | ToRecord => Effects::VALUE,
        Text(
            TextFunction::FindOrFail
            | TextFunction::IntOfText
            | TextFunction::Pad
            | TextFunction::Split,
        ) => Effects::VALUE,
        _ => Effects::NONE,
    };
    let gives_part = matches!(builtin, Assigned | Chr | Get | Index | Lookup | Next | ToRecord);
    let allocates = !gives_part && !ty.is_flat() && !matches!(ty, Type::Iterator(_));
    let changes = if builtin.changes_object() { Effects::CHANGES } else { Effects::NONE };
    faults | changes | if allocates { Effects::ALLOCATES } else { Effects::NONE }
}
