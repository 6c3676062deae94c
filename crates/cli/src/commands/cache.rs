//! `cache`

use anyhow::Result;
use fewest_files::{FileError, cache_dir, files_under, printable_path};
use fewest_problem::format_bytes;
use serde_json::json;

use crate::args::CacheAction;
use crate::context::Context;
use crate::exit::Exit;
use crate::show::{indent, table};
use crate::terminal;

/// The folders that fewest keeps in the cache.
const PARTS: [&str; 7] = ["tables", "tests", "builds", "results", "packages", "shipped", "tools"];

/// Whether fewest made this entry. `FEWEST_CACHE` may name a folder that holds other things too.
fn is_ours(name: &str) -> bool {
    let key = name
        .split_once('-')
        .filter(|(version, _)| version.starts_with('v'))
        .map_or(name, |(_, key)| key);
    name.starts_with(".fewest-")
        || ([12, 32].contains(&key.len()) && key.bytes().all(|it| it.is_ascii_hexdigit()))
}

pub fn cache(context: &Context, action: CacheAction) -> Result<Exit> {
    let (dir, mut parts) = (cache_dir(), Vec::new());
    for part in PARTS {
        let (mut entries, mut bytes) = (0u64, 0);
        for entry in dir.join(part).read_dir().into_iter().flatten().flatten() {
            let (path, is_dir) = (entry.path(), entry.file_type().is_ok_and(|it| it.is_dir()));
            if is_ours(&entry.file_name().to_string_lossy()) {
                let files =
                    if is_dir { files_under(&path, usize::MAX)? } else { vec![path.clone()] };
                (entries, bytes) = (
                    entries + 1,
                    bytes
                        + files
                            .iter()
                            .filter_map(|it| it.metadata().ok())
                            .map(|it| it.len())
                            .sum::<u64>(),
                );
                if action == CacheAction::Clear {
                    let removed = if is_dir {
                        std::fs::remove_dir_all(&path)
                    } else {
                        std::fs::remove_file(&path)
                    };
                    removed.map_err(FileError::of("remove", &path))?;
                }
            }
        }
        parts.push((part, entries, bytes));
    }
    let (shown, total) = (printable_path(&dir), parts.iter().map(|it| it.2).sum());
    if context.json {
        let parts: Vec<_> = parts.iter().map(|(name, entries, bytes)| json!({ "name": name, "entries": entries, "bytes": bytes })).collect();
        terminal::print_json(
            json!({ "path": shown, "bytes": total, "cleared": action == CacheAction::Clear, "parts": parts }),
        );
    } else if action == CacheAction::Clear {
        terminal::print(&format!("Removed {} from {shown}.\n", format_bytes(total)));
    } else {
        let rows: Vec<_> = parts
            .iter()
            .map(|(name, entries, bytes)| {
                vec![name.to_string(), entries.to_string(), format_bytes(*bytes)]
            })
            .collect();
        terminal::print(&format!(
            "{shown}: {}\n\n{}",
            format_bytes(total),
            indent(&table(&rows, &[1, 2]), 2)
        ));
    }
    Ok(Exit::Fine)
}
