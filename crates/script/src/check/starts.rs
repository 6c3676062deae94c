//! Checking an iterator that is assigned to `starts`.
//!
//! Python would go through it only after the top level has ended, and here that is done at once.
//! So nothing that it reads may change in between.

use std::collections::HashSet;
use std::slice;

use fewest_files::Fault;

use crate::effects::{Analysis, Effects};
use crate::program::{Program, Statement, nodes_in, statements_in};
use crate::tree::{Kind, Node, Place, Target};

pub(super) fn refuse_later_changes(program: &Program, items: &Node) -> Result<(), Fault> {
    let top = &program.functions[program.entries.top];
    let later = statements_after(&top.body, items);
    let analysis = Analysis::new(&program.functions);
    let own = analysis.of(items);
    let others = later.iter().map(|&statement| analysis.of_block(slice::from_ref(statement)));

    let read = names_read(program, items);
    let all_later = later.iter().flat_map(|&statement| statements_in(slice::from_ref(statement)));
    let targets = all_later.filter_map(Statement::target).flat_map(Target::leaves);
    let mut assigned = targets.filter_map(|target| match target.place {
        Place::Variable(global) => Some(program.globals[global].name.as_str()),
        Place::Local(local) => Some(top.locals[local].name.as_str()),
        _ => None,
    });
    let changed = match assigned.find(|name| read.contains(name)) {
        Some(name) => format!("`{name}`"),
        None if own.shares_changes_with(others.fold(Effects::NONE, |all, one| all | one)) => {
            "a container".to_owned()
        }
        None => return Ok(()),
    };
    let message = format!("Python goes through this only at the end, when {changed} has changed");
    Err(Fault::new(items.span.clone(), message).help("put it in `list(...)`"))
}

/// The statements of `block` that may run after the one that assigns `items`.
fn statements_after<'p>(block: &'p [Statement], items: &Node) -> Vec<&'p Statement> {
    let has_items =
        |statement| nodes_in(slice::from_ref(statement)).iter().any(|node| node.span == items.span);
    let Some(position) = block.iter().position(has_items) else { return Vec::new() };
    let mut later = match &block[position] {
        repeated @ Statement::Loop(_) => vec![repeated],
        other => other.blocks().into_iter().flat_map(|one| statements_after(one, items)).collect(),
    };
    later.extend(&block[position + 1..]);
    later
}

/// The names of the top level that `items` reads, by itself or in the functions that it calls.
fn names_read<'p>(program: &'p Program, items: &'p Node) -> HashSet<&'p str> {
    let locals = &program.functions[program.entries.top].locals;
    let (mut names, mut called) = (HashSet::new(), HashSet::new());
    // Each node is paired with whether it stands at the top level.
    let mut unvisited = vec![(items, true)];
    while let Some((node, is_at_top)) = unvisited.pop() {
        match node.kind {
            Kind::Variable(global) => _ = names.insert(program.globals[global].name.as_str()),
            Kind::Local(local) if is_at_top && !locals[local].is_bound => {
                names.insert(locals[local].name.as_str());
            }
            Kind::Invoke(function, _) if called.insert(function) => {
                let statements = statements_in(&program.functions[function].body);
                let nodes = statements.into_iter().flat_map(Statement::nodes);
                unvisited.extend(nodes.map(|node| (node, false)));
            }
            _ => {}
        }
        unvisited.extend(node.children().into_iter().map(|child| (child, is_at_top)));
    }
    names
}
