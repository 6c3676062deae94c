//! What the programs in a sandbox may see.

use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::layers::Layers;
use crate::layout::PROGRAM_DIR;

/// Where systems keep programs and libraries. `/usr` as a whole is left out: containers often
/// hold a project in `/usr/src`.
#[rustfmt::skip]
const SYSTEM_PATHS: &[&str] = &[
    "/usr/bin", "/usr/lib", "/usr/lib32", "/usr/lib64", "/usr/libexec", "/usr/include", "/usr/share",
    "/usr/local/bin", "/usr/local/lib", "/usr/local/lib64", "/usr/local/libexec", "/usr/local/include",
    "/bin", "/lib", "/lib32", "/lib64", "/nix/store",
    "/etc/alternatives", "/etc/ld.so.cache", "/etc/ld.so.conf", "/etc/ld.so.conf.d", "/etc/localtime",
];

/// What the programs in one sandbox may see.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Policy {
    /// Where to make the private directory.
    pub base: PathBuf,
    /// A folder to copy to [`Sandbox::program_dir`](crate::Sandbox::program_dir).
    pub program: Option<PathBuf>,
    /// What may be read and run, beyond the system's own programs and libraries.
    pub readable: Vec<PathBuf>,
    /// What must stay unreadable even if it lies below those.
    pub hidden: Vec<PathBuf>,
    /// The protections to try.
    pub layers: Layers,
}

impl Policy {
    /// Every existing path that programs may read in the sandbox at `dir`, sorted.
    ///
    /// A path grants all that is below it. So a folder with something hidden in it is replaced by
    /// its entries, again and again, until the hidden path itself can be left out.
    pub(crate) fn readable_paths(&self, dir: &Path) -> Vec<PathBuf> {
        let hidden: Vec<_> =
            self.hidden.iter().filter_map(|path| path.canonicalize().ok()).collect();
        let mut pending: Vec<_> = SYSTEM_PATHS.iter().map(PathBuf::from).collect();
        pending.extend_from_slice(&self.readable);

        let mut readable = vec![dir.join(PROGRAM_DIR)];
        while let Some(path) = pending.pop() {
            let Ok(real_path) = path.canonicalize() else { continue };
            let exposes_hidden = hidden.iter().any(|secret| secret.starts_with(&real_path));
            if !exposes_hidden {
                readable.push(path);
            } else if !hidden.contains(&real_path) {
                pending.extend(entries_leading_down(&path, &real_path));
            }
        }
        readable.sort();
        readable.dedup();
        readable
    }
}

/// The entries of `folder`, without broken links, and without links back up to `real_folder` or its
/// ancestors, which would be followed round for ever.
fn entries_leading_down(folder: &Path, real_folder: &Path) -> Vec<PathBuf> {
    let Ok(entries) = fs::read_dir(folder) else { return Vec::new() };
    entries
        .flatten()
        .map(|entry| entry.path())
        .filter(|path| path.canonicalize().is_ok_and(|target| !real_folder.starts_with(target)))
        .collect()
}

#[cfg(test)]
mod tests {
    use std::os::unix::fs::symlink;

    use super::*;

    #[test]
    fn a_hidden_folder_is_carved_out_even_behind_links() {
        let temporary = tempfile::tempdir().unwrap();
        let home = temporary.path();
        for folder in ["tools", "contest/answers", "contest/headers"] {
            fs::create_dir_all(home.join(folder)).unwrap();
        }
        symlink(home.join("contest/answers"), home.join("shortcut")).unwrap();
        symlink(home, home.join("contest/up")).unwrap();
        let policy = Policy {
            base: PathBuf::new(),
            program: None,
            readable: vec![home.to_owned(), home.join("missing")],
            hidden: vec![home.join("contest/answers")],
            layers: Layers::ALL,
        };

        let mut readable = policy.readable_paths(&home.join("sandbox"));
        readable.retain(|path| path.starts_with(home));
        let expected = ["contest/headers", "sandbox/program", "tools"];
        assert_eq!(readable, expected.map(|name| home.join(name)));
    }
}
