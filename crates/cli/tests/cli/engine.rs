//! Large tables, their cache, and what lies beyond them.

use std::process::Stdio;

use crate::support::{Folder, known_layers, numbered, signal, wait_until};

fn pancakes(count: usize) -> String {
    format!(
        "goal = \"{}\"\nmoves = [{{ reverse = \"prefixes\" }}]\n",
        numbered(1, count, &count.to_string())
    )
}

fn sliding(rows: usize, columns: usize) -> String {
    format!("goal = \"{}\"\nmoves = [{{ slide = \"0\" }}]\n", numbered(rows, columns, "0"))
}

fn rotating(rows: usize, columns: usize) -> String {
    format!(
        "goal = \"{}\"\nmoves = [{{ rotate = \"2x2\", turn = \"clockwise\" }}]\n",
        numbered(rows, columns, "0")
    )
}

#[test]
fn large_tables_have_their_published_layers() {
    let lights = format!(
        "goal = \"{}\"\nvalues = [\"0\", \"1\"]\nmoves = [{{ toggle = \"plus\" }}]",
        ["0 0 0 0 0"; 5].join("/")
    );
    let puzzles = [
        (pancakes(10), "pancake 10"),
        (pancakes(12), "pancake 12"),
        (sliding(2, 5), "slide 2x5, blank in a corner"),
        (sliding(3, 4), "slide 3x4, blank in a corner"),
        (rotating(3, 4), "rotate 3x4, 2x2 clockwise"),
        (lights, "lights out 5x5"),
    ];
    for (text, name) in puzzles {
        assert_eq!(
            Folder::new().puzzle(&text).json("analyze p")["layers"],
            known_layers(name),
            "{name}"
        );
    }
}

#[test]
fn a_cached_table_is_used_and_a_damaged_one_rebuilt() {
    let folder = Folder::new();
    folder.puzzle(&sliding(3, 4));
    let both =
        [(); 2].map(|()| folder.command("analyze p").stdout(Stdio::piped()).spawn().unwrap());
    let [first, second] =
        both.map(|child| String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap());
    assert_eq!(first, second);
    let [name] = &folder.list("cache/tables")[..] else { panic!("expected one table") };
    let path = folder.path(&format!("cache/tables/{name}"));
    let inode = || std::os::unix::fs::MetadataExt::ino(&path.metadata().unwrap());
    let (whole, built) = (std::fs::read(&path).unwrap(), inode());
    assert_eq!((folder.run("analyze p").out, inode()), (first.clone(), built));

    let mut flipped = whole.clone();
    flipped[whole.len() / 2] ^= 1;
    for damaged in [&flipped, &whole[..1000]] {
        std::fs::write(&path, damaged).unwrap();
        assert_eq!(folder.run("analyze p").out, first);
        assert!(std::fs::read(&path).unwrap() == whole);
    }
    folder.write("cache/tables/mine.txt", "").run("cache").says(0, "tables 1");
    folder.run("cache clear").says(0, "Removed");
    assert_eq!(folder.list("cache/tables"), ["mine.txt"]);
}

#[test]
fn what_cannot_fit_is_refused_with_its_size() {
    Folder::new()
        .puzzle(&pancakes(12))
        .run("gen p --max-memory 16MiB")
        .says(2, "479001600 boards needs 132 MiB");
    Folder::new().puzzle(&sliding(5, 5)).run("gen p").says(2, "15511210043330985984000000 boards");
    let (folder, backwards) =
        (Folder::new(), (0..36).rev().map(|tile| format!("{tile} ")).collect::<String>());
    folder
        .puzzle(&rotating(6, 6))
        .feed("solve p", backwards)
        .says(2, "371993326789901217467999448150835200000000 boards");
    folder
        .feed(
            "solve p",
            numbered(6, 6, "0").replace("1 2 3 4 5 6 / 7 8", "2 8 3 4 5 6 / 1 7").replace('/', ""),
        )
        .says(0, "1");
}

#[test]
fn a_small_memory_limit_changes_the_method_and_not_the_answer() {
    let folder = Folder::new();
    let board = "--board '5 11 2 9 12 7 1 10 4 8 3 6'";
    assert_eq!(
        folder.puzzle(&pancakes(12)).json(&format!("solve p {board} --max-memory 24MiB")),
        folder.json(&format!("solve p {board} --method table"))
    );
}

#[test]
fn tests_beyond_tables_have_their_true_distances() {
    let folder = Folder::new();
    let plan = "[input]\ncases = \"count\"\n[[tests.group]]\nname = \"g\"\nfiles = 1\ncases = 6\ndepth = [20, 25]";
    folder
        .puzzle(&(sliding(4, 4) + plan))
        .run("gen p --out t")
        .says(0, "Distances: 20-25. Note:")
        .says(0, "not promised");
    for method in ["bidirectional", "ida"] {
        assert_eq!(
            folder.run(&format!("solve p t/01.in --method {method}")).out,
            folder.read("t/01.ans")
        );
        folder.run(&format!("gen p --out {method} --method {method}")).says(0, "Wrote");
        assert_eq!(folder.read(&format!("{method}/01.in")), folder.read("t/01.in"));
    }
}

#[test]
fn an_interrupted_search_leaves_nothing() {
    let folder = Folder::new();
    let mut child = folder.puzzle(&pancakes(12)).command("gen p --out t -j 1").spawn().unwrap();
    wait_until(|| folder.list("").iter().any(|name| name.starts_with(".fewest-")));
    signal(&child, libc::SIGINT);
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert_eq!(folder.list(""), ["p", "tmp"]);
}
