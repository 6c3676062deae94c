use std::fs;
use std::path::PathBuf;

use fewest_task::ProblemError;
use tempfile::TempDir;

use crate::package::import::Import;
use crate::package::locate::{file_name, list_problems, open_package_folder};
use crate::package::tests::support::{archive, cache_in, groups};
use crate::testing::{folder, reason_below};

/// Saves `bytes` as `sum.zip` in `dir`, and opens that.
fn open(dir: &TempDir, bytes: &[u8]) -> Result<PathBuf, ProblemError> {
    let path = dir.path().join("sum.zip");
    fs::write(&path, bytes).unwrap();
    open_package_folder(&path, &cache_in(dir))
}

#[test]
fn an_archive_is_unpacked_once_and_unwrapped() {
    let dir = folder(&[]);
    let bytes = archive(&["outer\\inner\\1.in", "./outer/inner/1.out", "__MACOSX/junk"]);
    let inner = open(&dir, &bytes).unwrap();
    assert!(inner.starts_with(cache_in(&dir).root()) && inner.ends_with("outer/inner"));
    let import = Import::read(&dir.path().join("sum.zip"), &inner, &cache_in(&dir)).unwrap();
    assert_eq!(import.id, "sum");
    assert_eq!(groups(&import), ["tests 100 Sum [1]"]);

    fs::write(inner.join("mark"), "").unwrap();
    assert!(open(&dir, &bytes).unwrap().join("mark").exists());
}

#[test]
fn a_name_from_chinese_windows_is_decoded() {
    // The writer takes only UTF-8, so the name is put in afterwards.
    let mut bytes = archive(&["NAME.in"]);
    while let Some(start) = bytes.windows(4).rposition(|window| window == b"NAME") {
        bytes[start..start + 4].copy_from_slice(b"\xca\xfd\xbe\xdd");
    }
    let dir = folder(&[]);
    assert!(open(&dir, &bytes).unwrap().join("数据.in").is_file());
}

#[test]
fn an_unsafe_entry_stops_the_whole_archive() {
    let deep = "d/".repeat(32) + "1.in";
    let cases = [
        ("../1.in", "leaves the archive's folder"),
        ("C:/1.in", "leaves the archive's folder"),
        ("./1.in", "is there twice"),
        (&deep, "is more than 32 folders deep"),
    ];
    for (name, danger) in cases {
        let dir = folder(&[]);
        let error = open(&dir, &archive(&["1.in", name])).unwrap_err();
        let reason = format!("sum.zip: its entry `{name}` {danger}; nothing was unpacked");
        assert_eq!(reason_below(dir.path(), error), reason);
        assert!(!cache_in(&dir).root().exists());
    }
}

#[test]
fn a_folder_lists_its_problems_unless_it_is_one() {
    let dir = folder(&[("a/1.in", ""), ("b.ZIP", ""), ("notes.txt", ""), ("testdata/1.in", "")]);
    let problems = list_problems(dir.path(), &cache_in(&dir)).unwrap();
    assert_eq!(problems.iter().map(|path| file_name(path)).collect::<Vec<_>>(), ["a", "b.ZIP"]);

    fs::write(dir.path().join("problem.yaml"), "").unwrap();
    assert_eq!(list_problems(dir.path(), &cache_in(&dir)).unwrap(), [dir.path()]);
}
