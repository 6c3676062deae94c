//! Random declarations, with every type and key. Some are not valid, or have no valid case.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

const MAX_DEPTH: usize = 3;

/// The definition that `seed` picks, in the form that `support` reads.
pub fn random_definition(seed: u64) -> String {
    let mut writer = Writer {
        random: ChaCha8Rng::seed_from_u64(seed),
        integers: Vec::new(),
        rearrangeable: Vec::new(),
        conditions: Vec::new(),
        bounds: Vec::new(),
        locals: 0,
    };
    writer.definition()
}

struct Writer {
    random: ChaCha8Rng,
    /// The names and expressions in sight whose values are small and not negative.
    integers: Vec<String>,
    /// The fields that a `shuffle` may name, each with whether it takes whole lines.
    rearrangeable: Vec<(String, bool)>,
    /// Conditions and group bounds that would make sense for the fields so far.
    conditions: Vec<String>,
    bounds: Vec<String>,
    /// How many parts and indices have been named.
    locals: usize,
}

impl Writer {
    fn one_in(&mut self, count: u32) -> bool {
        self.random.random_ratio(1, count)
    }

    fn pick(&mut self, options: &[&str]) -> String {
        (*options.choose(&mut self.random).unwrap()).to_owned()
    }

    /// The text of each of these keys, or nothing, for the end of a table.
    fn flags(&mut self, keys: &[&str]) -> String {
        keys.iter().filter(|_| self.one_in(3)).map(|key| format!(", {key}")).collect()
    }

    fn integer_in_sight(&mut self) -> String {
        self.integers.choose(&mut self.random).cloned().unwrap_or_else(|| "3".to_owned())
    }

    fn new_local(&mut self) -> String {
        self.locals += 1;
        let name = format!("p{}", self.locals);
        self.integers.push(name.clone());
        name
    }

    /// One of these patterns, with an integer in sight for each of `N` and `M`.
    fn filled(&mut self, patterns: &[&str]) -> String {
        let (first, second) = (self.integer_in_sight(), self.integer_in_sight());
        self.pick(patterns).replace('N', &first).replace('M', &second)
    }

    fn small_range(&mut self) -> String {
        self.filled(&["1..6", "0..4", "2..9", "1..N", "0..N", "N..7", "1..N + 2", "0..N * M", "3"])
    }

    fn any_range(&mut self) -> String {
        if self.one_in(2) {
            return self.small_range();
        }
        self.filled(&[
            "-9..9",
            "10..99",
            "-10**9..10**9",
            "-2**63..2**63 - 1",
            "-N..M",
            "-50..-1",
            "min(N, M)..max(N, M)",
            "0..(1 << N) - 1",
            "(N - 9) // 2..M % 3 + 1",
        ])
    }

    fn size(&mut self) -> String {
        self.filled(&["N", "N", "N", "N", "N - 1", "2 * N", "2", "1..5", "0..3", "1..N + 1"])
    }

    fn letters(&mut self) -> String {
        self.filled(&[
            "chars = 'a-c'",
            "chars = '01'",
            "chars = '.#', marks = 'ST'",
            "chars = 'ab', marks = 'aa'",
            "chars = 'a-z0-9'",
            "chars = 'x '",
            "chars = '\"\\?'",
            "chars = '.', marks = \"@{'abcdef'[:N]}\"",
        ])
    }

    fn parts(&mut self, depth: usize) -> String {
        let in_sight = self.integers.len();
        let mut parts = Vec::new();
        for _ in 0..self.random.random_range(1..=3) {
            parts.push(if self.one_in(2) {
                let range = self.small_range();
                format!("'{}: {range}'", self.new_local())
            } else {
                self.inline_type(depth + 1)
            });
        }
        self.integers.truncate(in_sight);
        parts.join(", ")
    }

    fn list(&mut self, kind: &str, depth: usize) -> String {
        let size = self.size();
        let in_sight = self.integers.len();
        let index = if self.one_in(4) {
            format!(", index = '{}'", self.new_local())
        } else {
            String::new()
        };
        let item = if kind == "lines" && depth < MAX_DEPTH && self.one_in(8) {
            self.block_type(depth + 1)
        } else {
            self.inline_type(depth + 1)
        };
        self.integers.truncate(in_sight);
        let flags = if item.contains("either") {
            String::new()
        } else {
            self.flags(&["distinct = true", "sorted = true"])
        };
        format!("{{ {kind} = '{size}', of = {item}{index}{flags} }}")
    }

    fn inline_type(&mut self, depth: usize) -> String {
        match self.random.random_range(0..if depth < MAX_DEPTH { 10 } else { 6 }) {
            0..3 => format!("'{}'", self.any_range()),
            3 => {
                let range = self.filled(&["0..1", "-2.5..2.5", "0..N", "-1000..-999.9"]);
                format!("{{ real = '{range}', digits = {} }}", self.random.random_range(1..5))
            }
            4 => {
                let words = self.pick(&["'E', 'S'", "'a', 'ab', 'abc'", "0, 10", "'是', '否'"]);
                format!("{{ choice = [{words}] }}")
            }
            5 => format!("{{ word = '{}', {} }}", self.size(), self.letters()),
            6 | 7 => format!("[{}]", self.parts(depth)),
            8 => {
                let (first, second) = (self.parts(depth), self.parts(depth));
                format!("{{ either = [[1, {first}], [12, {second}], ['ask']] }}")
            }
            _ => self.list("list", depth),
        }
    }

    fn block_type(&mut self, depth: usize) -> String {
        let sizes = format!("['{}', '{}']", self.size(), self.size());
        let weight = format!("weight = {}", self.inline_type(MAX_DEPTH - 1));
        match self.random.random_range(0..6) {
            0 => {
                format!("{{ grid = {sizes}, {}{} }}", self.letters(), self.flags(&["border = '#'"]))
            }
            1 => {
                let flags = self.flags(&["distinct = true"]);
                format!("{{ matrix = {sizes}, of = {}{flags} }}", self.inline_type(MAX_DEPTH))
            }
            2 => {
                let flags =
                    self.flags(&[&weight, "first = 0", "directed = true", "max-degree = 3"]);
                format!("{{ tree = '{}'{flags} }}", self.integer_in_sight())
            }
            3 => {
                let flags = self.flags(&[
                    &weight,
                    "first = 0",
                    "directed = true",
                    "connected = true",
                    "acyclic = true",
                    "loops = true",
                    "repeats = true",
                ]);
                let vertices = self.integer_in_sight();
                format!("{{ graph = '{vertices}', edges = '{}'{flags} }}", self.size())
            }
            _ => self.list("lines", depth),
        }
    }

    /// A field's type, and whether it takes whole lines.
    fn field(&mut self, name: &str, is_first: bool) -> (String, bool) {
        if is_first || self.one_in(4) {
            let range = self.small_range();
            let other = self.integer_in_sight();
            self.conditions.push(format!("{name} != {other}"));
            self.conditions.push(format!("{name} * {other} <= 12 and {name} % 2 == 0"));
            self.bounds.push(format!("{name} = '2..4'"));
            self.integers.push(name.to_owned());
            return (format!("'{range}'"), false);
        }
        if self.one_in(5) {
            let size = self.size();
            self.conditions.push(format!("sum({name}) <= 3"));
            self.conditions.push(format!("all(x % 2 == 1 for x in {name})"));
            self.conditions.push(format!("len(set({name})) > 1 or {name}[0] < 0"));
            self.bounds.push(format!("{name} = {{ of = '0..5', sorted = true }}"));
            self.conditions.push(format!("sum({name}) == n"));
            self.integers.push(format!("(abs(sum({name})) % 5)"));
            self.rearrangeable.push((name.to_owned(), false));
            return (format!("{{ list = '{size}', of = '-20..20' }}"), false);
        }
        if let Some((source, is_block)) = self.rearrangeable.choose(&mut self.random).cloned()
            && self.one_in(3)
        {
            self.conditions.push(format!("{name} != {source}"));
            return (format!("{{ shuffle = '{source}' }}"), is_block);
        }
        let is_block = self.one_in(2);
        let ty = if is_block { self.block_type(0) } else { self.inline_type(0) };
        if ["{ word", "{ grid", "{ matrix"].iter().any(|opening| ty.starts_with(opening)) {
            self.rearrangeable.push((name.to_owned(), is_block));
        }
        if ty.starts_with("{ tree") {
            self.bounds.push(format!("{name} = {{ max-degree = 2 }}"));
        }
        if ty.starts_with("{ graph") {
            self.bounds.push(format!("{name} = {{ connected = true, loops = false }}"));
        }
        (ty, is_block)
    }

    /// A list of at most one of the conditions.
    fn require(&mut self) -> String {
        let condition = self.conditions.choose(&mut self.random).cloned();
        let condition = condition.filter(|_| self.one_in(3));
        format!("require = [{}]\n", condition.map(|text| format!("'{text}'")).unwrap_or_default())
    }

    fn definition(&mut self) -> String {
        let mut case = String::new();
        let mut fields = String::new();
        let mut follows_block = false;
        let count = self.random.random_range(2..=5);
        // Some of these names are taken in C++.
        for name in &["n", "new", "text", "y1", "count"][..count] {
            let (ty, is_block) = self.field(name, case.is_empty());
            if !case.is_empty() {
                let on_one_line = self.pick(&["\\n", "\\n", "\\n", " ", " ", " ", ", ", ":", ""]);
                case += if is_block || follows_block { "\\n" } else { &on_one_line };
            }
            case += &format!("{{{name}}}");
            fields += &format!("{name} = {ty}\n");
            follows_block = is_block;
        }
        let mut input = format!("case = \"{case}\"\n{}", self.require());
        if self.one_in(2) {
            input += &format!("cases = '{}'\n", self.pick(&["count", "count", "until-eof", "-1"]));
            input += &self.pick(&["", "", "between = \"\\n\"\n", "between = \"--\\n\"\n"]);
            input += &self.pick(&["", "total = { n = 15 }\n", "total = { 'n * n' = 40 }\n"]);
        }
        let bound = self.bounds.choose(&mut self.random).cloned().unwrap_or_default();
        let group = format!("[group]\nbounds = {{ {bound} }}\n{}", self.require());
        format!("{input}[fields]\n{fields}{}", if self.one_in(2) { &group } else { "" })
    }
}
