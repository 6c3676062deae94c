//! Copies of a rules file that each have one of the small mistakes that people make.
//!
//! Generated tests are chosen to expose them, so once released the list and its order cannot change.

mod finder;
mod reach;

use std::collections::{BTreeMap, HashSet};

use fewest_files::Span;
use ruff_python_ast::visitor::Visitor;

use self::finder::Finder;
use self::reach::Reach;
use crate::parse::parse_file;
use crate::rules::on_large_stack;

/// The most variants of one kind. A file that invites more gets an even spread of them.
const MAX_OF_A_KIND: usize = 64;

/// A rules file with one mistake. It has no asserts, and may not be valid.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Variant {
    /// The mistake in a few words, with its line. No two variants of a file have the same name.
    pub name: String,
    /// It completes the sentence "your answers are those of ...".
    pub description: String,
    /// The whole file.
    pub text: String,
}

/// The kinds of mistake, the likeliest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    MoveLeftOut,
    ConditionDropped,
    Comparison,
    Exchange,
    Operation,
    Constant,
}

/// Text that takes the place of a span.
type Edit = (Span, String);

/// One mistake, as the edits that make it.
struct Change {
    kind: Kind,
    edits: Vec<Edit>,
    name: String,
    description: String,
}

/// The variants of the rules in `text`. `pairs` are the names that may be taken for each other.
///
/// ```
/// let text = "start, target = 0, n\ndef moves(x):\n    if x < n:\n        yield 'on', x + 2\n";
/// let variants = fewest_script::variants_of(text, &[]);
/// let loose = variants.iter().find(|variant| variant.name == "`x <= n` for `x < n` (line 3)");
/// assert!(loose.unwrap().text.contains("if (x) <= (n):"));
/// ```
pub fn variants_of(text: &str, pairs: &[[&str; 2]]) -> Vec<Variant> {
    let (changes, asserts) = on_large_stack(|| {
        let Ok(module) = parse_file(text) else { return (Vec::new(), Vec::new()) };
        let reach = Reach::of(&module.body);
        let mut finder = Finder::new(text, &reach, pairs);
        finder.visit_body(&module.body);
        (finder.finish(), reach.asserts)
    });
    let mut by_kind: BTreeMap<Kind, Vec<Change>> = BTreeMap::new();
    for change in changes {
        by_kind.entry(change.kind).or_default().push(change);
    }
    let mut variants = Vec::new();
    let (mut texts, mut names) = (HashSet::new(), HashSet::new());
    for changes in by_kind.into_values() {
        let step = changes.len().div_ceil(MAX_OF_A_KIND);
        for change in changes.into_iter().step_by(step) {
            let mut name = name_with_place(&change, text, false);
            if !names.insert(name.clone()) {
                name = name_with_place(&change, text, true);
            }
            let mut edits = change.edits;
            edits.extend(asserts.iter().map(|span| (span.clone(), "pass".to_owned())));
            let text = edited(text, 0..text.len(), edits);
            if texts.insert(text.clone()) {
                variants.push(Variant { name, description: change.description, text });
            }
        }
    }
    variants
}

fn name_with_place(change: &Change, text: &str, has_column: bool) -> String {
    let [(span, _)] = &change.edits[..] else { return change.name.clone() };
    let before = &text[..span.start];
    let line = before.matches('\n').count() + 1;
    let column = before.chars().rev().take_while(|&character| character != '\n').count() + 1;
    match has_column {
        true => format!("{} (line {line}, column {column})", change.name),
        false => format!("{} (line {line})", change.name),
    }
}

/// The text in `whole` after `edits`, which lie inside it. One that overlaps an earlier one is left out.
fn edited(text: &str, whole: Span, mut edits: Vec<Edit>) -> String {
    edits.sort_by_key(|(span, _)| span.start);
    let (mut result, mut done) = (String::new(), whole.start);
    for (span, replacement) in edits {
        if span.start >= done {
            result += &text[done..span.start];
            result += &replacement;
            done = span.end;
        }
    }
    result + &text[done..whole.end]
}
