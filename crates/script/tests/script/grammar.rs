//! Seeded random expressions. In a pattern, `$` and a letter stand for an expression of some type.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// For each type: its letter, its plain patterns, and its nested ones. `;` parts the patterns.
const GRAMMAR: [(char, &str, &str); 11] = [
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
         next((x for x in $l if x > $i), $i); next(reversed($l)); $p[$i][0]; max($p)[0]; \
         $s.find($s, $i); $s.count($s, $i, $i); $s.rfind($s, $i, $i); $l.index($i, $i); \
         int($s, 2); int($s, 16); $r[$i]; $r[1]; len($r); sum($r); len($d.keys()); 2 ** ($i % 70); \
         range($i, $i, $i)[$i]; len(range($i, $i, $i)); $i // 4; $i % 8; $i // 3; $i % 7; \
         sum((x + 1 for x in $l), $i); sum($e, $i); len(range($i, $i, $i)[$i:$i:$i]); \
         1 << $i; max(map(abs, $l), default=0); int($b or $i); int(min($b, $i)); $g[$i][$i]",
    ),
    (
        'b',
        "True; False; n > m",
        "$i < $i; $i <= $i < $i; $i == $i != $i; $i >= $i; not $b; not $l; not $s; $b and $b; \
         $b or $b; $b & $b; $b ^ $b; bool($i); $s < $s; $s == $s; $l <= $l; $t > $t; $p < $p; \
         $e == $e; $e <= $e; $i in $l; $i not in $e; $i in $d; $s in $s; \
         $i in range($i, $i, $i); ($i, $s) in $p; all(x != $i for x in $l); any($l); all($t); \
         any(x < y for x, y in zip($l, $t)); $s.startswith($s); $s.endswith($s); \
         $s.islower(); $s.isupper(); $s.isdigit(); $s.isalpha(); $r == $t; $r < $r; \
         $i in $r; $r in [$r, $t]; $d == $d; $e < $e; $e > $e; $g == $g; $l in $g; $s[$i] in 'ab'; \
         'a' <= $s[$i] <= 'z'; $s[$i] == 'a'; $s[$i].isupper(); $s.startswith(($s, $s)); \
         $s.endswith($s, $i, $i); $i in $d.values(); $i in (x + 1 for x in $l); not $t; $i in ()",
    ),
    (
        's',
        "s; s; ''; 'a'; 'ab'; ' '; ' -12 '; '1_0'; '??/\"'",
        "$s + $s; $s * ($i % 4); $s[$i]; $s[$i:$i]; $s[::$i]; $s[$i::-1]; str($i); str($b); \
         chr(97 + $i % 26); $s.join($w); $s.join(sorted($s)); $s.replace($s, $s); $s.strip(); \
         $s.strip($s); $s.lower(); $s.upper(); f'{n}:{s}{n > m}'; max($s); min($s, $s); \
         max($w, key=len); $s if $b else $s; $s or $s; $w[$i]; $p[$i][1]; \
         str($t); str($p); str($r); str($g); f'{m:04d}{n:b}{s:>11}{m:x}{m * 7:X}{s:*^{n * 3}}'; $s.zfill($i % 9); \
         $s.lstrip($s); $s.rstrip(); $s.replace($s, $s, $i); $s.ljust($i % 9, $s); $s[$i].upper(); \
         ''.join(reversed($s)); $s.join(str(x) for x in $t); min($w, key=lambda x: x[::-1])",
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
         [k - v for k, v in $d.items()]; $l if $b else $l; $l.copy(); [n for n in $l]; \
         [*$t, $i, *$l]; $g[$i]; [x for x, _ in zip((y * 2 for y in $l), $s)]; list($r); \
         [k + x for k, x in enumerate(y for y in $t)]; list(reversed(range($i % 9, $i % 5, $i))); \
         sum($g, []); sum(([x, $i] for x in $t), []); list(range($i % 9)[::-1]); \
         list(range($i % 9, $i % 30 - 9, $i)[$i:$i:$i])",
    ),
    (
        'r',
        "(n, m); (1, 2, 3)",
        "($i, $i); $r + $r; $r[1:] + ($i,); $r[::-1]; (*$r, $i); max($r, $r)",
    ),
    ('g', "[[1], [n, m]]", "[$l, $l]; [list(x) for x in zip(*$g)]; sorted($g); [$l] * 2; $g + $g"),
    (
        't',
        "a",
        "($i, $i); tuple($l); $t + $t; $t[$i:]; divmod($i, $i); min($t, $t); $r * 2; $r + $t; $t[::$i]; \
         sum([$r, $t], ()); sum(zip($l, $t), ())",
    ),
    (
        'w',
        "s.split(); ['b', 'a']",
        "$s.split(); $s.split($s); $s.split($s, $i); list($s); sorted($w); [$s, $s]",
    ),
    ('p', "list(q)", "sorted($p); list(zip($l, $s)); list(enumerate($w)); [($i, $s)]"),
    ('e', "set(a); {1, 3}", "set($l); {x % 3 for x in $l}; $e | $e; $e & $e; $e - $e; $e ^ $e"),
    ('d', "{5: 1, 0: 2}", "{$i: $i, $i: $i}; {x % 3: x for x in $l}; dict(zip($l, $t))"),
];

/// The expression that `seed` picks from a pattern.
pub fn expression(pattern: &str, seed: u64) -> String {
    let random = &mut ChaCha8Rng::seed_from_u64(seed);
    let depth = random.random_range(1..=3);
    filled(pattern, depth, &[], random)
}

/// `more` has further patterns for some types, which are picked half of the time.
pub fn filled(
    pattern: &str,
    depth: u32,
    more: &[(char, &str, &str)],
    random: &mut ChaCha8Rng,
) -> String {
    let mut pieces = pattern.split('$');
    let mut text = pieces.next().unwrap().to_owned();
    for piece in pieces {
        let preferred = if more.is_empty() || random.random() { more } else { &[] };
        let mut rules = preferred.iter().chain(&GRAMMAR);
        let (_, plain, nested) = rules.find(|rule| piece.starts_with(rule.0)).unwrap();
        let patterns: Vec<_> = if depth == 0 { plain } else { nested }.split("; ").collect();
        let inner_depth = if random.random_ratio(1, 3) { 0 } else { depth.saturating_sub(1) };
        let inner = filled(patterns.choose(random).unwrap(), inner_depth, more, random);
        text += &format!("({inner}){}", &piece[1..]);
    }
    text
}
