//! Seeded random rules files give the same values, or the same fault, in CPython, compiled and in C++.

use std::ops::Range;

use fewest_script::Rules;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::grammar::filled;
use crate::running::assert_all_agree;
use crate::variables::scope;

/// The variables that every block of statements has, and expressions that use or change them.
const IN_PROGRAMS: [(char, &str, &str); 8] = [
    (
        'i',
        "i; j; i; j",
        "i; mix($i, $i); push(l, $i); l.pop() if l else 0; first($l); first($t); depth($i % 5); d.pop($i, $i); d.setdefault($i, $i); sum(steps($i % 6)); next(steps($i % 4), 7); mix(*($i, $i)); mix($i, y=$i); mix($i)",
    ),
    ('s', "u", "u; first($w); first($s + 'z')"),
    (
        'l',
        "l; k",
        "l; k; list(steps($i % 5)); list(tree($i % 3)); [x + y for x, y in zip(tree(2), $l)]; [x for x, y in enumerate(steps(3)) if y]",
    ),
    ('t', "t", "t; tuple(tree($i % 3)); swapped($t); swapped($r) + t"),
    ('e', "e", "e; e.copy(); set(steps(4))"),
    ('d', "d", "d; d.copy(); dict(d)"),
    ('w', "w", "w; list(map(str, $l))"),
    ('g', "g", "g; g[:]"),
];
const VARIABLES: &str = "i, j, u, t = n, 2, s, a
l, k, w, g = list(a), [], ['w'], [[0, 1], [2]]
e, d, log = set(), {3: 4}, []";
const SHOWN: &str = "f'{i} {j} {u} {t} {l} {k} {w} {g} {sorted(e)} {list(d.items())} {log}'";

const HELPERS: &str = "
def mix(x, y=3):
    return (x * 3 + y) % 11 - 2
def push(items, item):
    items.append(item)
    return len(items)
def first(items):
    for item in items:
        return item
    return items[0]
def swapped(items):
    return items[1:] + items[:1]
def depth(level):
    return 0 if level <= 0 else 1 + depth(level - 1) * 2
def steps(count):
    for step in range(count):
        if step == 4:
            return
        yield step * step
        yield from (step, -1)[: step % 3]
def tree(level):
    yield level
    for side in 'lr'[:level]:
        for below in tree(level - 1):
            yield below + (side == 'r')
";

/// A line that ends with a colon is followed by a block, as is each further line of the pattern.
const STATEMENTS: &str = "i = $i; j = $i; i += $i; j %= $i; u = $s; u += $s; t = $t; t += $r; l = $l; k = $l; \
    l += $t; k *= $i % 3; w = $w; g = $g; e = $e; e |= $e; e -= $e; e &= $e; d = $d; i, j = j, $i; i = j = $i; \
    i, j = $t; i, *k = $l; *l, i, j = $r + $r; (i, u), j = $p[0], $i; l[$i] = $i; l[$i] += $i; l[$i], k[$i] = $i, $i; \
    g[$i][$i] = $i; g[$i] += $l; d[$i] = $i; d[$i] -= $i; l[$i:$i] = $t; k[:] = $l; \
    l[$i:$i:$i] = $l; l[::2] = l[::-2]; g[::-1] = g; l[i::j] = [$i] * len(l[i::j]); del l[$i]; del d[$i]; del k[$i:]; \
    l.append($i); k.append($i); g.append($l); g[$i].append($i); w.append($s); l.extend($l); k.extend(steps($i % 5)); \
    l.insert($i, $i); l.remove($i); l.pop($i); l.reverse(); l.sort(); k.sort(key=lambda x: x % 3, reverse=$b); w.sort(); \
    k.clear(); e.add($i); e.discard($i); e.remove($i); e.update($l); d.update($d); d.clear(); push($l, $i); \
    log.append(str($b)); log.append(str($i)); log.append($s); log.append(str($l)); assert $b or $b or $b; pass";
const BLOCKS: &str = "if $b:; if $b:\nelse:; if $i:\nelif $s:\nelse:; for i in $l:; for j in $t:\nelse:; for i in $r:; \
    for u in $s:; for i, u in $p:; for j in range($i % 5):; for i in range(3):; for i, j in $d.items():; for j in steps($i % 7):; \
    for i in tree($i % 3):\nelse:; for i, j in enumerate(tree(1), $i):; for i, j in zip(steps(5), $t):; for k in $g:; \
    for j in (x + i for x in $t if x != j):; for i in reversed($l):; while len(log) < $i % 7 and push(log, 'w'):";

struct Writer {
    random: ChaCha8Rng,
    text: String,
    can_yield: bool,
}

impl Writer {
    fn line(&mut self, pattern: &str, indent: usize) {
        let depth = *[0, 0, 1, 1, 2].choose(&mut self.random).unwrap();
        let line = filled(pattern, depth, &IN_PROGRAMS, &mut self.random);
        self.text += &format!("{}{line}\n", "    ".repeat(indent));
    }

    fn pick(&mut self, patterns: &'static str) -> &'static str {
        patterns.split("; ").collect::<Vec<_>>().choose(&mut self.random).unwrap()
    }

    fn block(&mut self, indent: usize, levels_left: usize, is_in_loop: bool) {
        for _ in 0..self.random.random_range(1..=3) {
            let pattern = match self.random.random_range(0..10) {
                0..3 if levels_left > 0 => self.pick(BLOCKS),
                3 if is_in_loop => self.pick("if $b: break; if $b: continue"),
                4 if self.can_yield => self.pick("yield $s, $t; yield 'r', $r; if $b and $b: return; yield from ((u, (x,)) for x in $l)"),
                _ => self.pick(STATEMENTS),
            };
            for (position, line) in pattern.lines().enumerate() {
                self.line(line, indent);
                if line.ends_with(':') {
                    self.block(
                        indent + 1,
                        levels_left - 1,
                        is_in_loop || (position == 0 && !line.starts_with("if")),
                    );
                }
            }
        }
    }
}

/// The statements run at the top level, in `moves`, or in a generator that must wait for `moves`.
fn program(seed: u64) -> String {
    let mut writer = Writer {
        random: ChaCha8Rng::seed_from_u64(seed),
        text: HELPERS.to_owned(),
        can_yield: !seed.is_multiple_of(3),
    };
    writer.text += "start = target = a\n";
    writer.text += ["", "def moves(state):\n", "def all_moves():\n"][seed as usize % 3];
    let indent = usize::from(writer.can_yield);
    VARIABLES.lines().for_each(|line| writer.line(line, indent));
    writer.block(indent, 2, false);
    writer.block(indent, 1, false);
    writer.text += if writer.can_yield { "" } else { "def moves(state):\n" };
    writer.line(&format!("yield {SHOWN}, t"), 1);
    if seed % 3 == 2 {
        writer.text +=
            "def moves(state):\n    for name, after in all_moves():\n        yield name, after\n";
    }
    writer.text
}

fn assert_programs_agree(seeds: Range<u64>, with_cpp: bool) {
    let count = seeds.clone().count();
    // A few are refused: literals may overflow, and a tuple of known length may not fit its names.
    let texts: Vec<_> = seeds
        .map(program)
        .filter(|text| match Rules::check(text, &scope()) {
            Ok(_) => true,
            Err(fault) => {
                let excuses = [
                    "64 bits",
                    "cannot be unpacked",
                    "at least",
                    "used earlier",
                    "first argument of `zip`",
                ];
                assert!(
                    excuses.iter().any(|excuse| fault.message.contains(excuse)),
                    "{}\n{text}",
                    fault.locate("".as_ref(), text)
                );
                false
            }
        })
        .collect();
    let outcomes = assert_all_agree(&texts, with_cpp);
    let with_values = outcomes.iter().filter(|outcome| outcome.contains('>')).count();
    assert!(
        with_values > count / 4 && outcomes.len() - with_values > count / 10,
        "{with_values} of {}",
        outcomes.len()
    );
}

#[test]
fn random_programs_do_what_cpython_does() {
    assert_programs_agree(0..300, false);
}

#[test]
fn random_programs_do_the_same_in_cpp() {
    assert_programs_agree(300..340, true);
}

#[test]
#[ignore = "slow"]
fn many_more_random_programs_agree() {
    for first in (1000..11_000).step_by(1000) {
        assert_programs_agree(first..first + 1000, false);
        assert_programs_agree(first..first + 100, true);
    }
}

/// Damages programs word by word. Whatever is still accepted must compile, and must run safely.
fn assert_damage_is_survived(seeds: Range<u64>) {
    const WORDS: &str = "( ) [ ] { } , : = * ** . - + if else for in not and or def return yield from lambda \
        del while break pass assert 0 1 -1 10**18 '' () [] {} True start starts target goal moves distance i l t d e g \
        u len tuple list set dict zip next sorted max range self é \\ \" # \n \t";
    let words: Vec<_> = WORDS.split(' ').collect();
    let (mut accepted, count) = (0, seeds.clone().count());
    for seed in seeds {
        let random = &mut ChaCha8Rng::seed_from_u64(seed);
        let text = program(seed / 4);
        let mut pieces: Vec<&str> = text
            .split_inclusive(|next: char| !next.is_alphanumeric())
            .flat_map(|piece| {
                let (word, sign) = piece.split_at(piece.len() - 1);
                [word, sign]
            })
            .filter(|piece| !piece.is_empty())
            .collect();
        let names: Vec<_> = (0..pieces.len())
            .filter(|&place| pieces[place].starts_with(char::is_alphanumeric))
            .collect();
        for _ in 0..random.random_range(1..=2) {
            let (place, other) = (*names.choose(random).unwrap(), *names.choose(random).unwrap());
            match random.random_range(0..4) {
                0 => pieces[place + 1] = words.choose(random).unwrap(),
                1 => pieces[place] = words.choose(random).unwrap(),
                _ => pieces[place] = pieces[other],
            }
        }
        let damaged = pieces.concat();
        match Rules::check(&damaged, &scope()) {
            Ok(rules) => {
                accepted += 1;
                let mut machine =
                    rules.machine().unwrap_or_else(|fault| panic!("{fault:?}\n{damaged}"));
                if machine.load(&crate::variables::values(), 1 << 20).is_ok() {
                    for start in machine.starts().unwrap_or_default() {
                        let _ = fewest_search::general::Space::names(&mut machine, &start, 0);
                    }
                }
                assert!(rules.to_cpp(Default::default()).contains("addMovesFrom"));
            }
            Err(fault) => {
                assert!(damaged.get(fault.span.clone()).is_some(), "{fault:?}\n{damaged}")
            }
        }
    }
    assert!((count / 20..count * 2 / 3).contains(&accepted), "{accepted} were accepted");
}

#[test]
fn damaged_programs_are_refused_or_run_safely() {
    assert_damage_is_survived(0..400);
}

#[test]
#[ignore = "slow"]
fn many_more_damaged_programs_are_survived() {
    assert_damage_is_survived(400..20_000);
}
