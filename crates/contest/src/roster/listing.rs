//! Listing a folder of submissions as a person sees it.

use std::fs::FileType;
use std::path::{Path, PathBuf};

use fewest_files::{FileError, decode, natural_order, on_one_line};

/// What macOS, Windows and Python leave in folders, besides hidden files.
const LITTER: [&str; 4] = ["__MACOSX", "Thumbs.db", "desktop.ini", "__pycache__"];

/// A file, a folder or a link.
pub(super) struct Item {
    /// Its name as text. A folder that was unpacked from a Windows archive may be named in GBK.
    pub name: String,
    pub path: PathBuf,
    /// What it is itself, not what it links to.
    pub kind: FileType,
}

/// What `dir` holds, in natural order, without hidden files and litter.
pub(super) fn list(dir: &Path) -> Result<Vec<Item>, FileError> {
    let cannot_list = || FileError::of("list", dir);
    let mut items = Vec::new();
    for entry in dir.read_dir().map_err(cannot_list())? {
        let entry = entry.map_err(cannot_list())?;
        let name = decode(entry.file_name().as_encoded_bytes()).into_owned();
        if !name.starts_with('.') && !LITTER.contains(&name.as_str()) {
            let kind = entry.file_type().map_err(cannot_list())?;
            items.push(Item { name, path: entry.path(), kind });
        }
    }
    items.sort_by(|left, right| {
        let by_name = natural_order(&on_one_line(&left.name), &on_one_line(&right.name));
        by_name.then_with(|| left.path.cmp(&right.path))
    });
    Ok(items)
}
