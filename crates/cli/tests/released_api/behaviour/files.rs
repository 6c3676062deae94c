//! What `fewest_files` does.

use std::cmp::Ordering;
use std::path::Path;

use fewest_files::{
    Scratch, cache_dir, counted, decode, decode_unicode, excerpt, files_under, grouped, hash,
    hash_parts, natural_order, printable, read, read_text, shell_quote, write_atomic, write_own,
};

pub fn text_is_decoded_and_shown() {
    assert_eq!(decode(b"// \xd6\xd0\xce\xc4\r\n"), "// 中文\n");
    assert_eq!(*decode_unicode(b"\xff\xfe1\0\r\0"), *b"1\r");
    assert_eq!(printable(b"\x1b\xff\n"), "\\x1b\\xff\n");
    assert_eq!(excerpt("abcdef", 3), "abc…");
    assert_eq!(shell_quote("it's"), r"'it'\''s'");
    assert_eq!(grouped(1234567), "1,234,567");
    assert_eq!(counted(2, "move"), "2 moves");
    assert_eq!(natural_order("2", "10"), Ordering::Less);
    assert_eq!(hash(b""), "af1349b9f5f9a1a6a0404dea36dcc9499bcb25c9adc112b7cc9a93cae41f3262");
    assert_eq!(hash_parts(["a", "b"]), "237238bc1341a057099f91fc90c2271e");
}

pub fn files_are_written_and_read() {
    assert_eq!(cache_dir(), std::env::var_os("FEWEST_CACHE").unwrap());
    let scratch = Scratch::inside(&cache_dir()).unwrap();
    let path = scratch.path().join("deep/file");
    write_atomic(&path, b"one\r\n").unwrap();
    assert!(write_own(&path, b"two", |_| false).is_err());
    assert_eq!(read_text(&path).unwrap(), "one\n");
    assert_eq!(files_under(scratch.path(), 2).unwrap(), [path.as_path()]);
    drop(scratch);
    assert!(read(&path).unwrap_err().is_missing());

    let error = read(Path::new("no-such-file")).unwrap_err();
    assert_eq!(
        error.to_string(),
        "cannot read no-such-file: No such file or directory (os error 2)"
    );
}
