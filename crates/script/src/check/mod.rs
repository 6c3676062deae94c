//! From Python's syntax to the typed tree. Whatever lies outside the subset is refused here.
//!
//! Types are inferred in rounds, as `cells` explains. A fault does not end a round: its expression
//! gets the type `Unknown`, and a later round may know enough to accept it.

mod assignments;
mod calls;
mod cells;
mod changes;
mod comparisons;
mod constants;
mod containers;
mod conversions;
mod entries;
mod formatting;
mod functions;
mod loops;
mod methods;
mod names;
mod operators;
mod ordering;
mod starts;
mod statements;
mod subscripts;
mod sums;
mod zips;

use std::collections::HashMap;

use fewest_files::Fault;
use fewest_search::general::Costs;
use ruff_python_ast::Expr;

use self::calls::{Instance, Mode, Signature};
use self::cells::{Cells, is_too_large};
use self::conversions::{ascii_text, into_integer};
use crate::parse::{MAX_DEPTH, refuse_number, span_of};
use crate::program::{Function, Variable};
use crate::resolve::Resolved;
use crate::scope::Scope;
use crate::tree::{Kind, Node};
use crate::types::Type;

/// The most expressions that are checked in one round, and in all rounds together. A helper counts
/// once for each way in which it is called.
const MAX_NODES_IN_ROUND: usize = 100_000;
const MAX_NODES: usize = 3_000_000;
/// Checking goes on in a new piece of stack when less than the first of these is left.
const STACK_BYTES: (usize, usize) = (256 << 10, 4 << 20);

pub(crate) type Checked = Result<Node, Fault>;

/// Checks one expression or one file.
pub(crate) struct Checker<'a> {
    scope: &'a Scope,
    /// The names of the file. For a lone expression there are none.
    resolved: &'a Resolved<'a>,
    cells: Cells,
    /// The number of each instance of a function, which picks its cells. The top level has 0.
    instances: HashMap<Instance, usize>,
    /// How many parts the functions of the file take a state apart into, if they do.
    state_parts: Option<usize>,
    pub frame: Frame,
    pub round: Round,
}

/// The function that is being checked.
#[derive(Default)]
pub(crate) struct Frame {
    /// Its position among the bodies of the file.
    body: usize,
    instance: usize,
    mode: Mode,
    pub locals: Vec<Variable>,
    /// The local that stands for each variable of the file that it uses.
    local_of: HashMap<usize, usize>,
    /// The names that comprehensions have bound around the place that is being checked.
    visible: Vec<usize>,
    depth: usize,
}

/// What one round of checking has made and found.
#[derive(Default)]
pub(crate) struct Round {
    /// The slots of the scope's names that a lone expression uses.
    pub slots: Vec<usize>,
    globals: Vec<Variable>,
    global_of: HashMap<usize, usize>,
    functions: Vec<Option<Function>>,
    function_of: HashMap<Signature, usize>,
    /// The body, the mode and the instance of each function whose checking has begun, and whether
    /// it is still going on.
    begun: HashMap<usize, (usize, Mode, bool)>,
    costs: Option<Costs>,
    /// The iterators that are assigned to `starts`.
    lazy_starts: Vec<Node>,
    nodes: usize,
    /// How many expressions have had a type that is not all known.
    unknowns: usize,
    first_fault: Option<Fault>,
    /// The first that no unknown type had a part in.
    first_sure_fault: Option<Fault>,
}

impl<'a> Checker<'a> {
    pub fn new(scope: &'a Scope, resolved: &'a Resolved<'a>) -> Self {
        Self {
            scope,
            resolved,
            cells: Cells::default(),
            instances: HashMap::new(),
            state_parts: None,
            frame: Frame::default(),
            round: Round::default(),
        }
    }

    /// Runs `check` until all types are known, and gives what it made in the last round.
    pub fn infer<T>(&mut self, check: impl Fn(&mut Self) -> Result<T, Fault>) -> Result<T, Fault> {
        let mut nodes = 0;
        loop {
            self.cells.begin_round();
            self.frame = Frame::default();
            self.round = Round::default();
            let made = self.attempt(&check);
            nodes += self.round.nodes + 1;
            if self.is_overwhelmed() || nodes > MAX_NODES {
                let fault = Fault::new(0..0, "the types here take too long to work out");
                return Err(
                    fault.help("call fewer helpers from helpers, or nest values less deeply")
                );
            }
            if self.cells.has_changed() {
                continue;
            }
            if let Some(fault) = self.round.first_sure_fault.take() {
                return Err(fault);
            }
            if !self.cells.settle_one() {
                return match (self.round.first_fault.take(), made) {
                    (None, Some(made)) => Ok(made),
                    (fault, _) => {
                        Err(fault.unwrap_or_else(|| Fault::new(0..0, "this has no type")))
                    }
                };
            }
        }
    }

    fn is_overwhelmed(&self) -> bool {
        self.round.nodes > MAX_NODES_IN_ROUND
    }

    /// Runs `check`. If it finds a fault, that is noted for the end of the round.
    fn attempt<T>(&mut self, check: impl FnOnce(&mut Self) -> Result<T, Fault>) -> Option<T> {
        let (unknowns, visible) = (self.round.unknowns, self.frame.visible.len());
        self.round.nodes += 1;
        if self.is_overwhelmed() {
            return None;
        }
        let checked = stacker::maybe_grow(STACK_BYTES.0, STACK_BYTES.1, || check(self));
        self.frame.visible.truncate(visible);
        let fault = match checked {
            Ok(checked) => return Some(checked),
            Err(fault) => fault,
        };
        if self.round.unknowns == unknowns {
            self.round.first_sure_fault.get_or_insert_with(|| fault.clone());
        }
        self.round.first_fault.get_or_insert(fault);
        None
    }

    /// Checks one level of an expression.
    fn nested(&mut self, syntax: &Expr, check: impl FnOnce(&mut Self) -> Checked) -> Node {
        let span = span_of(syntax);
        self.frame.depth += 1;
        let node = self.attempt(|checker| {
            if checker.frame.depth > MAX_DEPTH {
                let message = format!("an expression can be nested at most {MAX_DEPTH} deep");
                return Err(Fault::new(span.clone(), message));
            }
            let node = check(checker)?;
            if is_too_large(&node.ty) {
                let fault = Fault::new(span.clone(), "this value has too many different parts");
                return Err(fault.help("nest it less deeply, or use a list of one type"));
            }
            Ok(node)
        });
        self.frame.depth -= 1;
        let node = node.unwrap_or_else(|| Node::new(Kind::Number(0), Type::Unknown, span));
        self.round.unknowns += usize::from(node.ty.has_unknown());
        node
    }

    /// Checks an expression of any type.
    pub fn value(&mut self, syntax: &Expr) -> Node {
        self.nested(syntax, |checker| checker.value_of_form(syntax))
    }

    /// Checks an expression that must be a number.
    pub fn integer(&mut self, syntax: &Expr) -> Checked {
        into_integer(self.value(syntax))
    }

    /// Checks an expression of which only the truth matters. Here `and` and `or` may mix types.
    pub fn condition(&mut self, syntax: &Expr) -> Node {
        match syntax {
            Expr::BoolOp(logic) => self.nested(syntax, |inner| inner.logic(logic, Self::condition)),
            Expr::If(choice) => {
                self.nested(syntax, |inner| inner.conditional(choice, Self::condition))
            }
            _ => {
                let node = match syntax {
                    Expr::Call(call) => {
                        self.nested(syntax, |inner| inner.call(call, Mode::Condition))
                    }
                    _ => self.value(syntax),
                };
                let truth = self.attempt(|inner| {
                    inner.round.unknowns += usize::from(node.ty.has_unknown());
                    inner.truth_of(node)
                });
                truth.unwrap_or_else(|| Node::truth(false, span_of(syntax)))
            }
        }
    }

    fn value_of_form(&mut self, syntax: &Expr) -> Checked {
        let span = span_of(syntax);
        if let Some(number) = constants::fold(syntax)? {
            return Ok(Node::number(number, span));
        }
        match syntax {
            Expr::NumberLiteral(literal) => Err(refuse_number(&literal.value, span)),
            Expr::BooleanLiteral(literal) => Ok(Node::truth(literal.value, span)),
            Expr::StringLiteral(literal) => ascii_text(literal.value.to_str(), span),
            Expr::FString(string) => self.formatted(string, ascii_text),
            Expr::Name(name) => self.name(name.id.as_str(), span),
            Expr::UnaryOp(unary) => self.unary(unary),
            Expr::BinOp(binary) => {
                let (left, right) = (self.value(&binary.left), self.value(&binary.right));
                self.binary(binary.op, left, right, span)
            }
            Expr::Compare(chain) => self.compare(chain),
            Expr::BoolOp(logic) => self.logic(logic, Self::value),
            Expr::If(conditional) => self.conditional(conditional, Self::value),
            Expr::Subscript(subscript) => self.subscript(subscript),
            Expr::Call(call) => self.call(call, Mode::Value),
            Expr::Tuple(_)
            | Expr::List(_)
            | Expr::Set(_)
            | Expr::Dict(_)
            | Expr::Generator(_)
            | Expr::ListComp(_)
            | Expr::SetComp(_)
            | Expr::DictComp(_) => self.container(syntax),
            Expr::Lambda(_) => {
                let fault = Fault::new(span, "a `lambda` can only be a `key`");
                Err(if self.is_in_file() { fault.help("write a `def`") } else { fault })
            }
            Expr::Yield(_) | Expr::YieldFrom(_) => {
                Err(Fault::new(span, "a `yield` must be a statement of its own"))
            }
            _ => Err(Fault::new(span, "this part of Python cannot be used here")),
        }
    }

    /// Whether it checks a rules file, and not a lone expression.
    fn is_in_file(&self) -> bool {
        !self.resolved.bodies.is_empty()
    }
}
