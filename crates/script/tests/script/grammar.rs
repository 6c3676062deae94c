//! Seeded random expressions. In a pattern, `$` and a letter stand for an expression of some type.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// For each type: its letter, its plain patterns, and its nested ones. `;` parts the patterns.
const GRAMMAR: [(char, &str, &str); 9] = [
    (
        'i',
        "n; m; n; m; 0; 1; 2; -1; -2; 7; 0x1f; 1_000",
        "$i + $i; $i - $i; $i * $i; $i // $i; $i % $i; -$i; ~$i; $i & $i; $i | $i; $i ^ $i; \
         $i ** ($i % 4); $i << $i % 9; $i >> $i; $i * (n << 59); abs($i); min($i, $i); \
         max($i, $i, $i); max($i, $i, key=abs); $b + $b; int($b); $i if $b else $i; $i or $i; \
         $i and $i; len($l); len($s); len($e); len($d); $l[$i]; $t[$i]; sum($l); sum($e); \
         sum($l, $i); sum(x * $i for x in $t if x > $i); max($l); min($l, default=$i); \
         max($l, key=lambda x: x % 3); min($e); $l.count($i); $t.index($i); $s.count($s); \
         $s.find($s); $s.rfind($s); $s.index($s); ord($s[:1]); int(str($i)); int($s); \
         $i.bit_count(); $i.bit_length(); divmod($i, $i)[1]; $d[$i]; $d.get($i, $i); \
         next((x for x in $l if x > $i), $i); next(reversed($l)); $p[$i][0]; max($p)[0]",
    ),
    (
        'b',
        "True; False; n > m",
        "$i < $i; $i <= $i < $i; $i == $i != $i; $i >= $i; not $b; not $l; not $s; $b and $b; \
         $b or $b; $b & $b; $b ^ $b; bool($i); $s < $s; $s == $s; $l <= $l; $t > $t; $p < $p; \
         $e == $e; $e <= $e; $i in $l; $i not in $e; $i in $d; $s in $s; \
         $i in range($i, $i, $i); ($i, $s) in $p; all(x != $i for x in $l); any($l); all($t); \
         any(x < y for x, y in zip($l, $t)); $s.startswith($s); $s.endswith($s); \
         $s.islower(); $s.isupper(); $s.isdigit(); $s.isalpha()",
    ),
    (
        's',
        "s; s; ''; 'a'; 'ab'; ' '; ' -12 '; '1_0'; '??/\"'",
        "$s + $s; $s * ($i % 4); $s[$i]; $s[$i:$i]; $s[::$i]; $s[$i::-1]; str($i); str($b); \
         chr(97 + $i % 26); $s.join($w); $s.join(sorted($s)); $s.replace($s, $s); $s.strip(); \
         $s.strip($s); $s.lower(); $s.upper(); f'{n}:{s}{n > m}'; max($s); min($s, $s); \
         max($w, key=len); $s if $b else $s; $s or $s; $w[$i]; $p[$i][1]",
    ),
    (
        'l',
        "list(a); [1, 2]; [m]",
        "[$i, $i]; $l + $l; $l * ($i % 3); $l[$i:]; $l[:$i]; $l[$i:$i:$i]; list($t); \
         sorted($l); sorted($e); sorted($t, reverse=$b); sorted($l, key=abs, reverse=True); \
         sorted($l, key=lambda x: (x % 2, -x)); list(reversed($l)); list(range($i % 9)); \
         list(range($i % 9, $i % 9, $i)); [x + $i for x in $l if x != $i]; \
         [x * y for x in $l for y in range(x % 3)]; [k * x for k, x in enumerate($t, $i)]; \
         [len(y) - x for x, y in $p]; [ord(c) for c in $s]; list($d); list($d.values()); \
         [k - v for k, v in $d.items()]; $l if $b else $l; $l.copy(); [n for n in $l]",
    ),
    ('t', "a", "($i, $i); tuple($l); $t + $t; $t[$i:]; divmod($i, $i); min($t, $t)"),
    ('w', "s.split(); ['b', 'a']", "$s.split(); $s.split($s); list($s); sorted($w); [$s, $s]"),
    ('p', "list(q)", "sorted($p); list(zip($l, $s)); list(enumerate($w)); [($i, $s)]"),
    ('e', "set(a); {1, 3}", "set($l); {x % 3 for x in $l}; $e | $e; $e & $e; $e - $e; $e ^ $e"),
    ('d', "{5: 1, 0: 2}", "{$i: $i, $i: $i}; {x % 3: x for x in $l}; dict(zip($l, $t))"),
];

/// The expression that `seed` picks from a pattern.
pub fn expression(pattern: &str, seed: u64) -> String {
    let random = &mut ChaCha8Rng::seed_from_u64(seed);
    let depth = random.random_range(1..=3);
    filled(pattern, depth, random)
}

fn filled(pattern: &str, depth: u32, random: &mut ChaCha8Rng) -> String {
    let mut pieces = pattern.split('$');
    let mut text = pieces.next().unwrap().to_owned();
    for piece in pieces {
        let (_, plain, nested) = GRAMMAR.iter().find(|rule| piece.starts_with(rule.0)).unwrap();
        let patterns: Vec<_> = if depth == 0 { plain } else { nested }.split("; ").collect();
        let inner_depth = if random.random_ratio(1, 3) { 0 } else { depth.saturating_sub(1) };
        let inner = filled(patterns.choose(random).unwrap(), inner_depth, random);
        text += &format!("({inner}){}", &piece[1..]);
    }
    text
}
