//! Definitions that cannot work are refused at their line, and the others mean what they say.

use crate::support::{Folder, utf16};

const SLIDE: &str = "goal = \"1 2 / 3 0\"\nmoves = [{ slide = \"0\" }]\n";

#[test]
fn a_broken_definition_is_refused_at_its_line() {
    let family = |text: &str| format!("goal = \"1 2 3 / 4 5 0\"\nmoves = [{{ {text} }}]");
    let broken = [
        ("goal = \"1 2 / 3\"\nmoves = [{ slide = \"3\" }]".to_owned(), 4, "ragged: row 2 has 1"),
        ("moves = [{ slide = \"0\" }]".to_owned(), 3, "needs one of `goal`"),
        (format!("{SLIDE}start = \"1 2 / 3 0\""), 6, "only one of"),
        (
            "goal = [\"1 2\", \"1 1\"]\nmoves = [{ swap = \"orthogonal\" }]".to_owned(),
            4,
            "different tiles",
        ),
        ("goal = \"1 0 0\"\nmoves = [{ slide = \"0\" }]".to_owned(), 5, "there are 2"),
        (
            "goal = \"1 10\"\nmoves = [{ slide = \"1\" }]\n[input]\nboard = \"packed-line\""
                .to_owned(),
            7,
            "`10` is too long",
        ),
        (family("cycles = [[0, 6]]"), 5, "no cell 6"),
        (family("cycles = [[0, 1], [1, 2]]"), 5, "cell 1 is listed twice"),
        (family("slide = \"x\""), 5, "no tile `x`"),
        (family("rotate = \"2x3\", turn = \"clockwise\""), 5, "square window"),
        (family("rotate = \"3x3\", turn = \"half\""), 5, "does not fit"),
        (family("rotate = \"2x2\", turn = \"clokwise\""), 5, "did you mean `clockwise`?"),
        (family("reverse = \"prefixes\""), 5, "one row"),
        (family("toggle = \"plus\""), 5, "needs a `values` list"),
        (family("slide = \"0\", by = 2"), 5, "belongs to `shift`"),
        (family("slide = \"0\", names = [\"u\"]"), 5, "4 moves, but 1 name"),
        (
            family("slide = \"0\", names = [\"u\", \"d\", \"l\", \"r\"]")
                + "\n[input]\ncases = \"count\"\n[output]\ncase = \"{moves}\"\nseparator = \"\\n\"\nmoves = \"any\"",
            9,
            "nothing shows where a sequence of moves ends",
        ),
        (
            family("slide = \"0\", names = [\"1\", \"2\", \"3\", \"4\"]")
                + "\n[output]\ncase = \"{distance}{moves}\"",
            7,
            "put a space between",
        ),
        (
            family("slide = \"0\", names = [\"1\", \"11\", \"2\", \"3\"]")
                + "\n[output]\ncase = \"{moves}\"",
            5,
            "could also be read",
        ),
        (format!("{SLIDE}[output]\ncase = \"{{moves}}\""), 5, "have no names"),
        (format!("{SLIDE}[output]\nmax-distance = 3"), 7, "has no answer"),
        (format!("{SLIDE}[input]\nmax_cases = 3"), 7, "did you mean `max-cases`?"),
        (format!("{SLIDE}[input]\ncase = \"{{goal}}\""), 7, "only `{start}`"),
        (format!("{SLIDE}[input]\nfile = \"../x\""), 7, "plain file name"),
        (format!("{SLIDE}[limits]\ntime = 3"), 7, "with its unit"),
        (format!("{SLIDE}[limits]\ntime = “3s”"), 7, "curly quote"),
        (
            format!("{SLIDE}[[tests.group]]\nname = \"a\"\ndepth = [2, 9]"),
            8,
            "the greatest distance is 6",
        ),
        (format!("{SLIDE}[[tests.group]]\nname = \"a\"\nfiles = 13"), 7, "too few different cases"),
        (
            format!("{SLIDE}[[tests.group]]\nname = \"a\"\nboards = [\"2 1 / 3 0\"]"),
            8,
            "cannot be solved",
        ),
        (format!("{SLIDE}[[tests.group]]\nname = \"a\"\nscore = nan"), 8, "expected from 0"),
    ];
    for (text, line, words) in broken {
        let folder = Folder::new();
        folder
            .puzzle(&text)
            .run("gen p")
            .says(2, &format!("p/problem.toml:{line}:"))
            .says(2, words);
        assert_eq!(folder.list(""), ["p", "tmp"], "{text}");
    }
    Folder::new()
        .write("p/problem.toml", "format = 2\nnew = 1\n")
        .run("analyze p")
        .says(2, "upgrade fewest");
    Folder::new()
        .write("p/problem.toml", format!("a = {}", "[".repeat(100_000)))
        .run("analyze p")
        .says(2, "problem.toml:1:");
}

#[test]
fn a_definition_is_read_as_people_save_it() {
    let text = format!("format = 1\ntitle = \"滑块\"\n[puzzle]\n{SLIDE}");
    let gbk = [
        b"format = 1\r\ntitle = \"\xbb\xac\xbf\xe9\"\r\n[puzzle]\r\n".as_slice(),
        SLIDE.as_bytes(),
    ]
    .concat();
    for saved in [utf16(&text), gbk, text.replace(' ', "\u{a0}").into_bytes()] {
        Folder::new()
            .write("我的 题/problem.toml", saved)
            .run("analyze '我的 题'")
            .says(0, "滑块 (2x2, 4 moves) 12 of 24");
    }
}

#[test]
fn each_family_moves_as_documented() {
    let (grid, row) = ("start = \"1 2 3 / 4 5 6\"", "start = \"1 2 3 4 5 6\"");
    let dials = "start = \"a a a / a a a\"\nvalues = [\"a\", \"b\", \"c\"]";
    let moves = [
        (grid, "slide = \"1\"", "423156", "down"),
        (grid, "slide = \"1\", wrap = true", "321456", "left"),
        (grid, "slide = \"1\", steps = \"knight\"", "623451", "step +1,+2"),
        (grid, "swap = [[1, 1]]", "163452", "swap r1c2 r2c3"),
        (grid, "rotate = \"2x2\", turn = \"clockwise\", names = [\"L\", \"R\"]", "152463", "R"),
        (grid, "rotate = \"2x2\", turn = \"counterclockwise\"", "253146", "turn back r1c1"),
        (grid, "rotate = \"2x3\", turn = \"half\", name = \"H\"", "654321", "H"),
        (grid, "shift = \"rows\"", "123645", "shift row 2 by 1"),
        (grid, "shift = \"rows\", by = -1", "231456", "shift row 1 by -1"),
        ("start = \"1 / 2 / 3\"", "shift = \"columns\"", "312", "shift column 1 by 1"),
        (row, "reverse = \"prefixes\"", "432156", "reverse 1-4"),
        (row, "reverse = \"segments\"", "154326", "reverse 2-5"),
        (row, "cycles = [[0, 1, 2], [3, 4]], name = \"A\"", "312546", "A"),
        (row, "cycles = [[0, 1, 2]], name = \"A\", both-ways = true", "231456", "A'"),
        (dials, "toggle = \"plus\"", "bbabaa", "toggle r1c1"),
        (dials, "toggle = [[0, 1], [1, 1]]", "aabaab", "toggle r1c2"),
        (dials, "advance = [0, 5], both-ways = true", "caaaac", "advance (0 5)'"),
    ];
    for (start, family, goal, name) in moves {
        let solved = Folder::new()
            .puzzle(&format!("{start}\nmoves = [{{ {family} }}]"))
            .json(&format!("solve p --board {goal}"));
        assert_eq!(solved["moves"], serde_json::json!([name]), "{family}");
    }
}

#[test]
fn promises_are_validated() {
    let folder = Folder::new();
    folder.puzzle(&format!("{SLIDE}[input]\nmax-distance = 1\ncases = \"until-eof\"\nboard = \"packed-line\"\nmax-cases = 2"));
    folder.feed("validate p -", "1203\n1032\n").says(0, "valid");
    folder.feed("validate p -", "1203\n0213\n").says(1, "2:1: case 2 needs more than 1 move,");
    folder.feed("validate p -", "2130\n").says(1, "case 1 cannot be solved");
    folder.feed("validate p -", "1230\n1230\n1230\n").says(1, "more than 2 cases");
    folder.feed("solve p", "1230\n2130\n").says(2, "2:1: case 2 cannot be solved");
}

#[test]
fn the_schema_and_completions_name_every_key_and_command() {
    let schema = Folder::new().run("schema").out;
    assert!(
        ["\"max-cases\"", "\"both-ways\"", "\"packed-line\"", "\"additionalProperties\": false"]
            .iter()
            .all(|it| schema.contains(it))
    );
    assert!(!schema.contains("null"));
    Folder::new().run("completions bash").says(0, "--time-scale");
}

#[test]
fn a_pair_is_read_though_tiles_are_named_with_its_arrow() {
    for (tiles, pair) in
        [("-1 0 1", "0 -1 1 -> 1 0 -1"), ("o - x", "-ox->x-o"), ("< - >", "-<> -> >-<")]
    {
        let folder = Folder::new();
        folder.puzzle(&format!("tiles = \"{tiles}\"\nmoves = [{{ swap = \"orthogonal\" }}]"));
        assert_eq!(folder.json(&format!("solve p '--board={pair}'"))["distance"], 2, "{pair}");
    }
}
