//! The file patterns of a language's `keep` and `readable` keys.
//!
//! Each allows one `*`, at one end. Any other character stands for itself, so a folder with
//! brackets in its name needs no escaping in a settings file.

use std::path::{Path, PathBuf};

use globset::{GlobBuilder, GlobMatcher, escape};

/// Whether the file `name` matches a pattern that may begin with `*`, which also matches folders.
pub(crate) fn name_matches(pattern: &str, name: &str) -> bool {
    match pattern.strip_prefix('*') {
        Some(suffix) => matcher(&format!("*{}", escape(suffix))).is_match(name),
        None => pattern == name,
    }
}

/// The paths that match a pattern that may end in `*`. Any other pattern is itself the one path.
pub(crate) fn matching_paths(pattern: &str) -> Vec<PathBuf> {
    let Some(prefix) = pattern.strip_suffix('*') else {
        return vec![pattern.into()];
    };
    let Some(Ok(entries)) = Path::new(pattern).parent().map(Path::read_dir) else {
        return Vec::new();
    };
    let matcher = matcher(&format!("{}*", escape(prefix)));
    entries.flatten().map(|entry| entry.path()).filter(|path| matcher.is_match(path)).collect()
}

fn matcher(glob: &str) -> GlobMatcher {
    let glob = GlobBuilder::new(glob).backslash_escape(false).build();
    glob.expect("escaped text with one star is a valid glob").compile_matcher()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_leading_star_is_special_in_a_name() {
        assert!(name_matches("*.class", "com/example/Main.class"));
        assert!(!name_matches("*.class", "Main.classes"));
        assert!(name_matches("*{a,[?\\*", "x{a,[?\\*"));
        assert!(!name_matches("*.?", "main.c"));
        assert!(!name_matches("main*", "main.o"));
        assert!(name_matches("main", "main"));
    }

    #[test]
    fn only_a_trailing_star_is_special_in_a_path() {
        let dir = tempfile::tempdir().unwrap();
        for name in ["jdk[1]-17", "jdk1-17"] {
            std::fs::create_dir(dir.path().join(name)).unwrap();
        }
        let pattern = format!("{}/jdk[1]*", dir.path().display());
        assert_eq!(matching_paths(&pattern), [dir.path().join("jdk[1]-17")]);
        assert_eq!(matching_paths(&format!("{}/*", dir.path().display())).len(), 2);
        assert_eq!(matching_paths("/no/*/path"), [Path::new("/no/*/path")]);
    }
}
