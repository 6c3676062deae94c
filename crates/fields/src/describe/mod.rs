//! A format's constraints as a statement gives them: Markdown, with mathematics between dollar signs.

mod words;

use fewest_files::code_span;
use fewest_script::{Expression, mathematics_of_name, mathematics_of_number};

use self::words::{Words, fill, words_for};
use crate::declare::interval_of;
use crate::format::Format;
use crate::letters::spell;
use crate::types::{Graph, Letters, Limit, List, MarkPiece, Part, Range, Size, Type};
use crate::write::decimal;

/// The letters that name the parts of a record which have no names of their own.
const SPARE_LETTERS: [&str; 12] = ["x", "y", "z", "p", "q", "r", "s", "t", "a", "b", "c", "d"];
/// No expression can hold this character, since it is not ASCII.
const VERBATIM_MARK: char = '\u{e000}';

impl Format {
    /// Every constraint, each as a clause in the language with this code.
    pub fn constraints(&self, language: &str) -> Vec<String> {
        let words = words_for(language);
        let mut describer = Describer { format: self, words, clauses: Vec::new() };
        if self.framing.max_cases > 1 {
            describer.clauses.push(match self.max_cases() {
                1 => words.one_case.to_owned(),
                most => fill(words.cases, &[&inline(&mathematics_of_number(most as i64))]),
            });
        }
        for field in &self.fields {
            describer.describe(&field.ty, &Subject::named(&field.name));
        }
        let mut clauses = describer.clauses;
        clauses.extend(self.conditions.iter().map(|condition| spelled(&condition.expression)));
        for total in &self.totals {
            clauses.push(fill(
                words.total,
                &[&spelled(&total.formula.expression), &inline(&total.mathematics)],
            ));
        }
        clauses
    }

    /// The constraints that this group adds to those of its `problem`, as one phrase.
    pub fn further_constraints(&self, problem: &Self, language: &str) -> String {
        let general = problem.constraints(language);
        let mut clauses = self.constraints(language);
        clauses.retain(|clause| !general.contains(clause));
        clauses.join(words_for(language).pause)
    }

    /// The least and the greatest that the range of the field `name` allows. For a word that is its
    /// length, and for a list its items. It is `None` for any other field.
    pub fn least_and_greatest(&self, name: &str) -> Option<[String; 2]> {
        let position = self.position_of(name)?;
        let ty = &self.fields[position].ty;
        let (interval, places) = match ty.layout() {
            Type::Word { .. } => (self.extents[position].length, 0),
            _ => match ty.descendants().last()? {
                Type::Integer(range) => (interval_of(range, &self.extents), 0),
                Type::Real { range, digits } => (interval_of(range, &self.extents), *digits),
                _ => return None,
            },
        };
        let is_single = ty.descendants().iter().all(|inner| inner.children().len() <= 1);
        let trimmed = |number: i64| match decimal(number, places) {
            text if places > 0 => text.trim_end_matches('0').trim_end_matches('.').to_owned(),
            text => text,
        };
        is_single.then(|| [trimmed(interval.least), trimmed(interval.greatest)])
    }

    /// The names of the fields.
    pub fn field_names(&self) -> impl Iterator<Item = &str> {
        self.fields.iter().map(|field| field.name.as_str())
    }
}

/// What a clause is about, in LaTeX.
#[derive(Clone)]
struct Subject {
    base: String,
    /// The letters of its subscript, for an item.
    indices: Vec<String>,
}

impl Subject {
    fn named(name: &str) -> Self {
        Self { base: mathematics_of_name(name), indices: Vec::new() }
    }

    /// One of its items, whose number is called `index` or else gets the next letter.
    fn item(&self, index: Option<&str>) -> Self {
        let letter = index.map_or_else(
            || ["i", "j", "k"][self.indices.len().min(2)].to_owned(),
            mathematics_of_name,
        );
        Self { base: self.base.clone(), indices: [&self.indices[..], &[letter]].concat() }
    }

    fn latex(&self) -> String {
        match (&self.indices[..], self.base.contains("_{")) {
            ([], _) => self.base.clone(),
            (indices, false) => format!("{}_{{{}}}", self.base, indices.join(",")),
            (indices, true) => format!("{{{}}}_{{{}}}", self.base, indices.join(",")),
        }
    }

    fn inline(&self) -> String {
        inline(&self.latex())
    }
}

struct Describer<'a> {
    format: &'a Format,
    words: &'static Words,
    clauses: Vec<String>,
}

impl Describer<'_> {
    fn say(&mut self, sentence: &str, things: &[&str]) {
        self.clauses.push(fill(sentence, things));
    }

    fn describe(&mut self, ty: &Type, subject: &Subject) {
        let words = self.words;
        let name = subject.inline();
        match ty {
            Type::Integer(range) => self.clauses.push(self.between(range, &subject.latex())),
            Type::Real { range, digits } => {
                self.clauses.push(self.between(range, &subject.latex()));
                self.say(words.places, &[&name, &digits.to_string()]);
            }
            Type::Choice(choices) => self.say(words.choice, &[&name, &self.listed(choices.iter())]),
            Type::Word { length, letters } => {
                self.length(length, subject);
                self.letters(letters, &name);
            }
            Type::Grid(grid) => {
                self.lines_and_columns(&[&grid.rows, &grid.columns], &name);
                self.letters(&grid.letters, &name);
                if let Some(border) = grid.border {
                    self.say(words.border, &[&name, &code_span(&char::from(border).to_string())]);
                }
            }
            Type::Record(parts) => self.record(None, parts, subject),
            Type::Either(alternatives) => {
                let whole = Subject { indices: Vec::new(), ..subject.clone() };
                self.say(
                    words.alternatives,
                    &[&whole.inline(), &self.listed(alternatives.iter().map(|one| &one.tag))],
                );
                alternatives
                    .iter()
                    .for_each(|one| self.record(Some(&one.tag), &one.parts, subject));
            }
            Type::List(list) => self.list(list, subject),
            Type::Matrix(matrix) => {
                self.lines_and_columns(&[&matrix.rows, &matrix.columns], &name);
                self.describe(&matrix.item, &subject.item(None).item(None));
                if matrix.is_distinct {
                    self.say(words.distinct, &[&name]);
                }
            }
            Type::Graph(graph) => self.graph(graph, &name),
            Type::Shuffle { source, .. } => {
                self.say(
                    words.shuffle,
                    &[&name, &Subject::named(&self.format.fields[*source].name).inline()],
                );
            }
        }
    }

    fn listed<'w>(&self, words: impl Iterator<Item = &'w String>) -> String {
        words.map(|word| code_span(word)).collect::<Vec<_>>().join(self.words.among)
    }

    /// `low <= middle <= high`, or `middle = value`.
    fn between(&self, range: &Range, middle: &str) -> String {
        let (low, high) = self.ends(range);
        if low == high {
            inline(&format!("{middle} = {low}"))
        } else {
            inline(&format!("{low} \\le {middle} \\le {high}"))
        }
    }

    /// The ends of a range in LaTeX. A limit that another makes needless is left out.
    fn ends(&self, range: &Range) -> (String, String) {
        let interval = |limit: &Limit| limit.formula.expression.interval(&self.format.extents);
        let is_exact = |limits: &[Limit], other: &[Limit]| {
            limits.last().zip(other.last()).is_some_and(|(low, high)| low.text == high.text)
        };
        if is_exact(&range.lows, &range.highs) {
            let value = range.lows.last().map(latex_of).unwrap_or_default();
            return (value.clone(), value);
        }
        let low = tightest(&range.lows, "\\max", |own, other| {
            interval(own).least >= interval(other).greatest
        });
        let high = tightest(&range.highs, "\\min", |own, other| {
            interval(own).greatest <= interval(other).least
        });
        (low, high)
    }

    fn length(&mut self, size: &Size, subject: &Subject) {
        let length = format!("\\lvert {} \\rvert", subject.latex());
        self.clauses.push(match size {
            Size::Open(range) => self.between(range, &length),
            Size::Exact(formula) => {
                inline(&format!("{length} = {}", latex_of_expression(&formula.expression)))
            }
        });
    }

    /// Gives a number of lines, and perhaps of columns. One that is just a field goes without saying.
    fn lines_and_columns(&mut self, sizes: &[&Size], name: &str) {
        let words = self.words;
        let sentences = [(words.lines, words.exact_lines), (words.columns, words.exact_columns)];
        for (size, (open, exact)) in sizes.iter().zip(sentences) {
            match size {
                Size::Open(range) => {
                    let (low, high) = self.ends(range);
                    self.say(open, &[name, &inline(&low), &inline(&high)]);
                }
                _ if size.as_variable().is_some() => {}
                Size::Exact(formula) => self.say(exact, &[name, &spelled(&formula.expression)]),
            }
        }
    }

    fn letters(&mut self, letters: &Letters, name: &str) {
        let mut shown = letters.chars.clone();
        let names_spaces = shown.len() > 1 && shown.contains(&b' ');
        shown.retain(|&byte| byte != b' ' || !names_spaces);
        if !shown.is_empty() {
            let sentence =
                if names_spaces { self.words.chars_and_spaces } else { self.words.chars };
            let clause = fill(sentence, &[name, &code_span(&spell(&shown))]);
            let is_other = |piece: &MarkPiece| match piece {
                MarkPiece::Text(text) => !text.bytes().all(|mark| letters.has_char(mark)),
                MarkPiece::Computed(_) => true,
            };
            self.say(
                if letters.marks.iter().any(is_other) { self.words.beside_marks } else { "%" },
                &[&clause],
            );
        }
        let mut marks = String::new();
        for piece in &letters.marks {
            match piece {
                MarkPiece::Text(text) => marks += text,
                MarkPiece::Computed(expression) => marks += &format!("{{{}}}", expression.source()),
            }
        }
        let is_literal = matches!(letters.marks[..], [MarkPiece::Text(_)]);
        let (free, exact): (String, String) =
            marks.chars().partition(|&mark| is_literal && letters.has_char(mark as u8));
        let is_each_once = is_literal
            && !letters.chars.is_empty()
            && exact.chars().all(|mark| exact.matches(mark).count() == 1);
        if !exact.is_empty() && is_each_once {
            let each: Vec<_> = exact.chars().map(String::from).collect();
            let sentence =
                if each.len() == 1 { self.words.mark_once } else { self.words.marks_once };
            self.say(sentence, &[name, &self.listed(each.iter())]);
        } else if !exact.is_empty() {
            self.say(self.words.marks, &[name, &code_span(&exact)]);
        }
        if !free.is_empty() {
            self.say(self.words.mark_at_least, &[name, &code_span(&free)]);
        }
    }

    /// One clause for all the parts of a record, which begins with `tag` if it is an alternative.
    fn record(&mut self, tag: Option<&str>, parts: &[Part], subject: &Subject) {
        let scope = &self.format.names.scope;
        let is_taken = |letter: &&str| {
            (0..self.format.names.uses.len()).any(|slot| scope.name(slot) == *letter)
        };
        let mut spare = SPARE_LETTERS.into_iter().filter(|letter| !is_taken(letter));
        let mut names: Vec<String> = tag.into_iter().map(str::to_owned).collect();
        let before = self.clauses.len();
        for (position, part) in parts.iter().enumerate() {
            let unnamed =
                || spare.next().map_or_else(|| format!("x{}", position + 1), str::to_owned);
            let name = part.slot.map_or_else(unnamed, |slot| scope.name(slot).to_owned());
            self.describe(&part.ty, &Subject::named(&name));
            names.push(name);
        }
        let clauses = self.clauses.split_off(before).join(self.words.comma);
        if !clauses.is_empty() {
            self.say(
                self.words.record,
                &[&inline(&subject.base), &code_span(&names.join(" ")), &clauses],
            );
        }
    }

    fn list(&mut self, list: &List, subject: &Subject) {
        let name = subject.inline();
        if list.is_lines {
            self.lines_and_columns(&[&list.size], &name);
        } else if list.size.as_variable().is_none_or(|slot| slot >= self.format.fields.len()) {
            self.length(&list.size, subject);
        }
        let index = list.index.map(|slot| self.format.names.scope.name(slot));
        self.describe(&list.item, &subject.item(index));
        for (is_so, sentence) in
            [(list.is_distinct, self.words.distinct), (list.is_sorted, self.words.sorted)]
        {
            if is_so {
                self.say(sentence, &[&name]);
            }
        }
    }

    fn graph(&mut self, graph: &Graph, name: &str) {
        let (words, structure) = (self.words, graph.structure);
        let count = latex_of_expression(&graph.vertices.expression);
        let last = match graph.first - 1 {
            0 => count,
            shift => format!("{count} {} {}", if shift < 0 { "-" } else { "+" }, shift.abs()),
        };
        self.say(words.vertices, &[name, &inline(&graph.first.to_string()), &inline(&last)]);
        self.lines_and_columns(&Vec::from_iter(&graph.edges), name);
        let is_general = graph.edges.is_some();
        let connected =
            if structure.is_directed { words.weakly_connected } else { words.connected };
        let facts = [
            (!is_general, words.tree),
            (structure.is_directed, words.directed),
            (is_general && structure.is_connected, connected),
            (is_general && structure.is_acyclic, words.acyclic),
            (!structure.is_acyclic, if structure.has_loops { words.loops } else { words.no_loops }),
            (
                is_general && (structure.is_directed || !structure.is_acyclic),
                if structure.has_repeats { words.repeats } else { words.no_repeats },
            ),
        ];
        facts
            .into_iter()
            .filter(|(is_said, _)| *is_said)
            .for_each(|(_, sentence)| self.say(sentence, &[name]));
        if let Some(most) = structure.max_degree {
            self.say(words.degree, &[name, &inline(&most.to_string())]);
        }
        if let Some(weight) = &graph.weight {
            let before = self.clauses.len();
            self.describe(weight, &Subject::named("w"));
            let clauses = self.clauses.split_off(before).join(words.comma);
            self.say(words.record, &[name, &code_span("u v w"), &clauses]);
        }
    }
}

/// The limits as one, where `covers` says that its first argument makes its second needless.
fn tightest(limits: &[Limit], function: &str, covers: impl Fn(&Limit, &Limit) -> bool) -> String {
    match limits {
        [own, group] if covers(own, group) || own.text == group.text => latex_of(own),
        [own, group] if covers(group, own) => latex_of(group),
        [own, group] => format!("{function}({}, {})", latex_of(own), latex_of(group)),
        _ => limits.first().map(latex_of).unwrap_or_default(),
    }
}

fn latex_of(limit: &Limit) -> String {
    limit.mathematics.clone().unwrap_or_else(|| verbatim(&limit.text))
}

fn latex_of_expression(expression: &Expression) -> String {
    expression.to_mathematics().unwrap_or_else(|| verbatim(expression.source()))
}

/// Python's own text, for a place in a formula. [`inline`] moves it outside, as code.
fn verbatim(source: &str) -> String {
    format!("{VERBATIM_MARK}{source}{VERBATIM_MARK}")
}

/// An expression as mathematics, or else as code.
fn spelled(expression: &Expression) -> String {
    expression
        .to_mathematics()
        .map_or_else(|| code_span(expression.source()), |latex| inline(&latex))
}

/// LaTeX between dollar signs, with any [`verbatim`] text in it set as code.
fn inline(latex: &str) -> String {
    let pieces = latex
        .split(VERBATIM_MARK)
        .map(str::trim)
        .enumerate()
        .filter(|(_, piece)| !piece.is_empty());
    let set = |(position, piece): (usize, &str)| {
        if position % 2 == 1 { code_span(piece) } else { format!("${piece}$") }
    };
    pieces.map(set).collect::<Vec<_>>().join(" ")
}
