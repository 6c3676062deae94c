//! Gathering the local headers that a C or C++ file includes.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};

use fewest_files::read_text;
use regex_lite::Regex;

/// Only these are gathered, so that `#include` cannot fetch answers from beside a solution.
const HEADER_EXTENSIONS: [&str; 8] = ["h", "hh", "hpp", "hxx", "h++", "inc", "ipp", "tcc"];
/// Any more are left out, and the compiler reports them as missing.
const MAX_HEADERS: usize = 256;
const LOCAL_INCLUDE: &str = r#"(?m)^\s*#\s*include\s*"([^"\n]+)""#;

/// A file whose `#include` lines have yet to be followed.
struct Includer {
    /// Its folder, relative to that of the main file.
    subfolder: PathBuf,
    text: String,
}

/// The headers that `text` includes, directly or through each other, by their paths relative to
/// `folder`, which must be canonical. Any that lie outside it, or cannot be read, are left for the
/// compiler to report.
pub(super) fn included_headers(text: &str, folder: &Path) -> BTreeMap<String, String> {
    let local_include = Regex::new(LOCAL_INCLUDE).expect("the pattern is fixed");
    let mut headers = BTreeMap::new();
    let mut pending = vec![Includer { subfolder: PathBuf::new(), text: text.to_owned() }];
    while let Some(includer) = pending.pop() {
        for include in local_include.captures_iter(&includer.text) {
            let Some(path) = join_inside(&includer.subfolder, Path::new(&include[1])) else {
                continue;
            };
            let name = path.to_string_lossy().into_owned();
            if headers.len() < MAX_HEADERS
                && !headers.contains_key(&name)
                && let Some(text) = read_header(folder, &path)
            {
                headers.insert(name, text.clone());
                let subfolder = path.parent().unwrap_or(Path::new("")).to_owned();
                pending.push(Includer { subfolder, text });
            }
        }
    }
    headers
}

/// Joins two relative paths and resolves `..`. It is `None` if that leads out of their root.
fn join_inside(subfolder: &Path, included: &Path) -> Option<PathBuf> {
    let mut path = subfolder.to_owned();
    for component in included.components() {
        match component {
            Component::Normal(name) => path.push(name),
            Component::CurDir => {}
            Component::ParentDir => path = path.parent()?.to_owned(),
            Component::RootDir | Component::Prefix(_) => return None,
        }
    }
    Some(path)
}

/// The text of a file, if it is a header inside `folder` once symbolic links are resolved.
fn read_header(folder: &Path, relative: &Path) -> Option<String> {
    let real_path = folder.join(relative).canonicalize().ok()?;
    let extension = real_path.extension()?;
    let is_header = HEADER_EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known));
    if is_header && real_path.starts_with(folder) && real_path.is_file() {
        read_text(&real_path).ok()
    } else {
        None
    }
}

#[cfg(test)]
mod tests {
    use fewest_files::write_atomic;

    use super::*;

    #[test]
    fn only_headers_inside_the_folder_are_gathered() {
        let dir = tempfile::tempdir().unwrap();
        let folder = dir.path().canonicalize().unwrap().join("solution");
        for (name, text) in [
            ("lib/a.h", "#include \"../b.hpp\""),
            ("b.hpp", "#include \"lib/a.h\""),
            ("unused.h", ""),
            ("1.ans", ""),
            ("../outside.h", ""),
        ] {
            write_atomic(&folder.join(name), text.as_bytes()).unwrap();
        }
        std::os::unix::fs::symlink("1.ans", folder.join("link.h")).unwrap();
        let text = ["./lib/a.h", "1.ans", "link.h", "../outside.h", "missing.h"]
            .map(|name| format!("#include \"{name}\"\n"))
            .concat();
        let names: Vec<_> = included_headers(&text, &folder).into_keys().collect();
        assert_eq!(names, ["b.hpp", "lib/a.h"]);
    }
}
