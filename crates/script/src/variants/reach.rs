//! Which parts of a rules file have a bearing on the answers, and which hold the moves.

use std::collections::HashSet;

use fewest_files::Span;
use ruff_python_ast::visitor::{Visitor, walk_comprehension, walk_stmt};
use ruff_python_ast::{Comprehension, Expr, Stmt};

use crate::parse::span_of;
use crate::resolve::names_in;

/// The names from which a plain search begins.
const ROOTS: [&str; 5] = ["start", "starts", "moves", "goal", "target"];

#[derive(Default)]
pub(super) struct Reach<'a> {
    /// The names that a plain search depends on. Those that only `draw` or `estimate` use are not here.
    needed: HashSet<&'a str>,
    /// The names whose items some loop goes through.
    pub looped_over: HashSet<&'a str>,
    /// Every `assert`.
    pub asserts: Vec<Span>,
}

impl<'a> Reach<'a> {
    pub fn of(body: &'a [Stmt]) -> Self {
        let mut reach = Self { needed: ROOTS.into(), ..Self::default() };
        reach.visit_body(body);
        let mut waiting: Vec<_> = body.iter().collect();
        while let Some(position) = waiting.iter().position(|statement| reach.needs(statement)) {
            let mut mentions = Mentions(Vec::new());
            mentions.visit_stmt(waiting.swap_remove(position));
            reach.needed.extend(mentions.0);
        }
        reach
    }

    /// Whether this statement of the top level may have a bearing on the answers.
    pub fn needs(&self, statement: &Stmt) -> bool {
        match statement {
            Stmt::Assert(_) => false,
            Stmt::FunctionDef(function) => self.needed.contains(function.name.as_str()),
            Stmt::Assign(assign) if let [Expr::Name(name)] = &assign.targets[..] => {
                self.needed.contains(name.id.as_str())
            }
            _ => true,
        }
    }

    fn note_loop_over(&mut self, items: &'a Expr) {
        match items {
            Expr::Name(name) => drop(self.looped_over.insert(name.id.as_str())),
            Expr::Attribute(method) => self.note_loop_over(&method.value),
            Expr::Call(call) => {
                let wrappers = ["enumerate", "zip", "reversed", "sorted"];
                match call.func.as_name_expr() {
                    Some(name) if wrappers.contains(&name.id.as_str()) => {
                        call.arguments.args.iter().for_each(|inner| self.note_loop_over(inner));
                    }
                    _ => self.note_loop_over(&call.func),
                }
            }
            _ => {}
        }
    }
}

impl<'a> Visitor<'a> for Reach<'a> {
    fn visit_stmt(&mut self, statement: &'a Stmt) {
        match statement {
            Stmt::Assert(_) => self.asserts.push(span_of(statement)),
            Stmt::For(repeated) => self.note_loop_over(&repeated.iter),
            _ => {}
        }
        walk_stmt(self, statement);
    }

    fn visit_comprehension(&mut self, clause: &'a Comprehension) {
        self.note_loop_over(&clause.iter);
        walk_comprehension(self, clause);
    }
}

/// The names in a statement.
struct Mentions<'a>(Vec<&'a str>);

impl<'a> Visitor<'a> for Mentions<'a> {
    fn visit_expr(&mut self, expression: &'a Expr) {
        self.0.extend(names_in(expression).into_iter().map(|name| name.id.as_str()));
    }
}
