//! Going through a rules file for the places at which a mistake can be made.

use fewest_files::{Span, excerpt};
use ruff_python_ast::visitor::{Visitor, walk_comprehension, walk_expr, walk_stmt};
use ruff_python_ast::{
    BoolOp, CmpOp, Comprehension, Expr, ExprCall, ExprCompare, Number, Operator, Stmt, UnaryOp,
};
use ruff_text_size::Ranged;

use super::reach::Reach;
use super::{Change, Edit, Kind, edited};
use crate::parse::span_of;

/// How much of a piece of code a name quotes.
const QUOTED_CHARACTERS: usize = 60;
/// A slip is quoted with what stands around it, if that is no longer than this.
const CONTEXT_CHARACTERS: usize = 32;
/// A constant that is this large is a bound, and may also be far too small.
const LARGE_CONSTANT: i64 = 100;
/// A longer table holds data, and not moves.
const MAX_TABLE_ITEMS: usize = 64;

pub(super) struct Finder<'a> {
    text: &'a str,
    reach: &'a Reach<'a>,
    pairs: &'a [[&'a str; 2]],
    changes: Vec<Change>,
    /// For each pair, the edits that exchange its names everywhere.
    exchanges: Vec<Vec<Edit>>,
    /// The statements and the expressions around the place that is being visited, the innermost last.
    around: Vec<Span>,
    is_in_moves: bool,
    /// The position among the changes of each that leaves out a `yield`.
    yields: Vec<usize>,
}

impl<'a> Finder<'a> {
    pub fn new(text: &'a str, reach: &'a Reach<'a>, pairs: &'a [[&'a str; 2]]) -> Self {
        Self {
            text,
            reach,
            pairs,
            changes: Vec::new(),
            exchanges: vec![Vec::new(); pairs.len()],
            around: Vec::new(),
            is_in_moves: false,
            yields: Vec::new(),
        }
    }

    pub fn finish(mut self) -> Vec<Change> {
        // Nobody forgets the only one.
        if let [only] = self.yields[..] {
            self.changes.remove(only);
        }
        let exchanges = self.pairs.iter().zip(self.exchanges).filter(|(_, edits)| edits.len() > 1);
        let change_of = |([first, second], edits): (&[&str; 2], _)| Change {
            kind: Kind::Exchange,
            edits,
            name: format!("`{first}` and `{second}` are exchanged"),
            description: format!("a solution that exchanges `{first}` and `{second}`"),
        };
        exchanges.map(change_of).chain(self.changes).collect()
    }

    fn source(&self, syntax: &impl Ranged) -> &'a str {
        &self.text[span_of(syntax)]
    }

    fn add(&mut self, kind: Kind, edit: Edit, name: String, description: String) {
        self.changes.push(Change { kind, edits: vec![edit], name, description });
    }

    /// Adds an edit that turns the code `right` into the code `wrong`.
    fn add_slip(&mut self, kind: Kind, edit: Edit, right: &str, wrong: &str) {
        let (right, wrong) = (quoted(right), quoted(wrong));
        let description = format!("a solution that has {wrong} where the rules have {right}");
        self.add(kind, edit, format!("{wrong} for {right}"), description);
    }

    /// Replaces a number or a name, which is then quoted with what stands around it.
    fn add_in_context(&mut self, kind: Kind, span: Span, replacement: &str) {
        let context = self.around.last().filter(|around| around.len() <= CONTEXT_CHARACTERS);
        let context = context.unwrap_or(&span).clone();
        let wrong = edited(self.text, context.clone(), vec![(span.clone(), replacement.into())]);
        let edit = (span, format!("({replacement})"));
        self.add_slip(kind, edit, &self.text[context], &wrong);
    }

    /// Adds an edit after which `condition` is not looked at.
    fn add_dropped(&mut self, edit: Edit, condition: &str) {
        let condition = quoted(condition);
        let description = format!("a solution that does not check {condition}");
        self.add(Kind::ConditionDropped, edit, format!("{condition} is not checked"), description);
    }

    /// Fixes the value of a condition. One that has several parts loses each of those instead.
    fn drop_condition(&mut self, test: &Expr, value: bool) {
        let has_parts = match test {
            Expr::BoolOp(_) => true,
            Expr::Compare(comparison) => comparison.ops.len() > 1,
            _ => false,
        };
        if !has_parts {
            let literal = if value { "(True)" } else { "(False)" };
            self.add_dropped((span_of(test), literal.to_owned()), self.source(test));
        }
    }

    fn change_comparison(&mut self, comparison: &ExprCompare) {
        let operands: Vec<_> =
            [&*comparison.left].into_iter().chain(&comparison.comparators).collect();
        let texts: Vec<_> = operands.iter().map(|operand| self.source(operand)).collect();
        let signs: Vec<_> = comparison.ops.iter().map(CmpOp::as_str).collect();
        let span = span_of(comparison);
        for (link, sign) in comparison.ops.iter().enumerate() {
            let right = format!("{} {sign} {}", texts[link], texts[link + 1]);
            if signs.len() > 1 && (link == 0 || link + 1 == signs.len()) {
                let rest = match link {
                    0 => chain(&texts[1..], &signs[1..]),
                    _ => chain(&texts[..=link], &signs[..link]),
                };
                self.add_dropped((span.clone(), rest), &right);
            }
            let (other_sign, is_strict) = match sign {
                CmpOp::Lt => ("<=", true),
                CmpOp::Gt => (">=", true),
                CmpOp::LtE => ("<", false),
                CmpOp::GtE => (">", false),
                _ => continue,
            };
            let mut other_signs = signs.clone();
            other_signs[link] = other_sign;
            let wrong = format!("{} {other_sign} {}", texts[link], texts[link + 1]);
            let edit = (span.clone(), chain(&texts, &other_signs));
            self.add_slip(Kind::Comparison, edit, &right, &wrong);

            // The other sign has moved the bound one way. A constant is moved by `change_constant`.
            if link + 1 == signs.len() && constant_of(operands[link + 1]).is_none() {
                let is_upper_bound = matches!(sign, CmpOp::Lt | CmpOp::LtE);
                let shift = if is_upper_bound == is_strict { "- 1" } else { "+ 1" };
                let shifted = format!("({}) {shift}", texts[link + 1]);
                let other_texts = [&texts[..=link], &[shifted.as_str()]].concat();
                let edit = (span.clone(), chain(&other_texts, &signs));
                self.add_slip(Kind::Comparison, edit, &right, &format!("{right} {shift}"));
            }
        }
    }

    fn change_constant(&mut self, span: Span, value: i64) {
        let half = (value >= LARGE_CONSTANT).then_some(value / 2);
        for other in [value.checked_sub(1), value.checked_add(1), half].into_iter().flatten() {
            self.add_in_context(Kind::Constant, span.clone(), &other.to_string());
        }
    }

    fn change_call(&mut self, call: &ExprCall) {
        let Some(function) = call.func.as_name_expr() else { return };
        let other = match (function.id.as_str(), &call.arguments.args[..]) {
            ("range", [stop]) => return self.change_range(call, stop, true),
            ("range", [_, stop]) => return self.change_range(call, stop, false),
            ("min", _) => "max",
            ("max", _) => "min",
            _ => return,
        };
        let edit = (span_of(function), other.to_owned());
        let wrong = edited(self.text, span_of(call), vec![edit.clone()]);
        self.add_slip(Kind::Operation, edit, self.source(call), &wrong);
    }

    /// Leaves out the last number of a range, and the first where no constant stands for that.
    fn change_range(&mut self, call: &ExprCall, stop: &Expr, starts_at_zero: bool) {
        let end = self.source(stop);
        let mut others = Vec::new();
        if constant_of(stop).is_none() && !has_constant_term(stop) {
            others.push((format!("({end}) - 1"), format!("{end} - 1")));
        }
        if starts_at_zero {
            others.push((format!("1, ({end})"), format!("1, {end}")));
        }
        for (code, shown) in others {
            let wrong = edited(self.text, span_of(call), vec![(span_of(stop), shown)]);
            self.add_slip(Kind::Constant, (span_of(stop), code), self.source(call), &wrong);
        }
    }

    fn exchange_name(&mut self, span: Span, name: &str) {
        for (position, pair) in self.pairs.iter().enumerate() {
            if let Some(place) = pair.iter().position(|member| *member == name) {
                let other = pair[1 - place];
                self.exchanges[position].push((span.clone(), other.to_owned()));
                self.add_in_context(Kind::Exchange, span.clone(), other);
            }
        }
    }

    /// Leaves out each item of a table that a loop goes through, such as one of directions.
    fn leave_out_items(&mut self, table: &Expr) {
        let plain = |item| (item, format!("({}),", self.source(item)));
        let (open, close, items): (_, _, Vec<(&Expr, String)>) = match table {
            Expr::Tuple(tuple) => ('(', ')', tuple.elts.iter().map(plain).collect()),
            Expr::List(list) => ('[', ']', list.elts.iter().map(plain).collect()),
            Expr::Dict(dict) => {
                let keyed = dict.items.iter().filter_map(|item| {
                    let key = item.key.as_ref()?;
                    Some((key, format!("({}): ({}),", self.source(key), self.source(&item.value))))
                });
                ('{', '}', keyed.collect())
            }
            _ => return,
        };
        if !(2..=MAX_TABLE_ITEMS).contains(&items.len()) {
            return;
        }
        for (position, (item, _)) in items.iter().enumerate() {
            let others = items[..position].iter().chain(&items[position + 1..]);
            let rest: String = others.map(|(_, code)| code.as_str()).collect();
            self.add_left_out((span_of(table), format!("{open}{rest}{close}")), item);
        }
    }

    /// Adds an edit that leaves out `item`, which may be a move with its name first.
    fn add_left_out(&mut self, edit: Edit, item: &Expr) {
        let first = item.as_tuple_expr().and_then(|tuple| tuple.elts.first()).unwrap_or(item);
        let what = match first {
            Expr::StringLiteral(name) => format!("the move {}", quoted(name.value.to_str())),
            _ => quoted(self.source(item)),
        };
        let description = format!("a solution that leaves out {what}");
        self.add(Kind::MoveLeftOut, edit, format!("{what} is left out"), description);
    }

    /// Whether a branch only gives up on what is at hand, so that forgetting it means never taking it.
    fn is_guard(body: &[Stmt]) -> bool {
        matches!(body.last(), Some(Stmt::Continue(_) | Stmt::Break(_) | Stmt::Return(_)))
    }
}

impl<'a> Visitor<'a> for Finder<'a> {
    fn visit_stmt(&mut self, statement: &'a Stmt) {
        if statement.is_assert_stmt() || (self.around.is_empty() && !self.reach.needs(statement)) {
            return;
        }
        let was_in_moves = self.is_in_moves;
        match statement {
            Stmt::FunctionDef(function) => self.is_in_moves = function.name.as_str() == "moves",
            Stmt::For(repeated) => self.leave_out_items(&repeated.iter),
            Stmt::Assign(assign)
                if let [Expr::Name(name)] = &assign.targets[..]
                    && self.reach.looped_over.contains(name.id.as_str()) =>
            {
                self.leave_out_items(&assign.value);
            }
            Stmt::If(branch) => {
                let is_always_taken =
                    !Self::is_guard(&branch.body) && branch.elif_else_clauses.is_empty();
                self.drop_condition(&branch.test, is_always_taken);
                for clause in &branch.elif_else_clauses {
                    if let Some(test) = &clause.test {
                        self.drop_condition(test, !Self::is_guard(&clause.body));
                    }
                }
            }
            Stmt::Expr(alone)
                if let Expr::Yield(given) = &*alone.value
                    && let Some(given) = &given.value
                    && self.is_in_moves =>
            {
                self.yields.push(self.changes.len());
                self.add_left_out((span_of(statement), "pass".to_owned()), given);
            }
            _ => {}
        }
        self.around.push(span_of(statement));
        walk_stmt(self, statement);
        self.around.pop();
        self.is_in_moves = was_in_moves;
    }

    fn visit_annotation(&mut self, _: &'a Expr) {}

    fn visit_comprehension(&mut self, clause: &'a Comprehension) {
        self.leave_out_items(&clause.iter);
        clause.ifs.iter().for_each(|filter| self.drop_condition(filter, true));
        walk_comprehension(self, clause);
    }

    fn visit_expr(&mut self, expression: &'a Expr) {
        if let Some(value) = constant_of(expression) {
            return self.change_constant(span_of(expression), value);
        }
        match expression {
            // Such text is nearly always the name of a move.
            Expr::FString(_) => return,
            Expr::Yield(given)
                if let Some(Expr::Tuple(parts)) = given.value.as_deref()
                    && self.is_in_moves =>
            {
                self.around.push(span_of(parts));
                parts.elts.iter().skip(1).for_each(|part| self.visit_expr(part));
                self.around.pop();
                return;
            }
            // A constant index picks a part of a record, and is not one that people get wrong.
            Expr::Subscript(item) if constant_of(&item.slice).is_some() => {
                return self.visit_expr(&item.value);
            }
            Expr::Name(name) if name.ctx.is_load() => self.exchange_name(span_of(name), &name.id),
            Expr::Compare(comparison) => self.change_comparison(comparison),
            Expr::Call(call) => self.change_call(call),
            Expr::If(choice) => self.drop_condition(&choice.test, false),
            Expr::BoolOp(joined) => {
                let neutral = if joined.op == BoolOp::And { "(True)" } else { "(False)" };
                for operand in &joined.values {
                    self.add_dropped((span_of(operand), neutral.to_owned()), self.source(operand));
                }
            }
            Expr::BinOp(both) if both.op == Operator::BitOr => {
                let (left, right) = (self.source(&*both.left), self.source(&*both.right));
                let edit = (span_of(both), format!("(({left}) ^ ({right}))"));
                self.add_slip(
                    Kind::Operation,
                    edit,
                    self.source(both),
                    &format!("{left} ^ {right}"),
                );
            }
            _ => {}
        }
        self.around.push(span_of(expression));
        walk_expr(self, expression);
        self.around.pop();
    }
}

/// Code on one line, in backticks.
fn quoted(code: &str) -> String {
    let words: Vec<_> = code.split_whitespace().collect();
    format!("`{}`", excerpt(words.join(" "), QUOTED_CHARACTERS))
}

/// The comparison of these operands, with a sign between each two.
fn chain(operands: &[&str], signs: &[&str]) -> String {
    let links =
        signs.iter().zip(&operands[1..]).map(|(sign, operand)| format!(" {sign} ({operand})"));
    format!("({}){}", operands[0], links.collect::<String>())
}

/// The value of a number that is written as a literal, its negative, or a power such as `10**9`.
fn constant_of(expression: &Expr) -> Option<i64> {
    match expression {
        Expr::NumberLiteral(literal) if let Number::Int(number) = &literal.value => number.as_i64(),
        Expr::UnaryOp(signed) if signed.op == UnaryOp::USub => {
            constant_of(&signed.operand)?.checked_neg()
        }
        Expr::BinOp(power) if power.op == Operator::Pow => {
            constant_of(&power.left)?.checked_pow(constant_of(&power.right)?.try_into().ok()?)
        }
        _ => None,
    }
}

/// Whether it ends as `n + 1` does, so that changing the constant already moves it by one.
fn has_constant_term(expression: &Expr) -> bool {
    expression.as_bin_op_expr().is_some_and(|both| {
        matches!(both.op, Operator::Add | Operator::Sub) && constant_of(&both.right).is_some()
    })
}
