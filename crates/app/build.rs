//! Embeds the shipped problems and their manifests, as a table that `shipped.rs` includes.
//!
//! `problems` and `testdata` here are links to the workspace's, which `cargo package` follows.

use std::error::Error;
use std::fmt::Write;
use std::path::PathBuf;

use walkdir::WalkDir;

fn main() -> Result<(), Box<dyn Error>> {
    let root = PathBuf::from(std::env::var("CARGO_MANIFEST_DIR")?);
    println!("cargo::rerun-if-changed=problems");

    let mut table = String::from("&[\n");
    for folder in ["problems", "testdata"] {
        for entry in WalkDir::new(root.join(folder)).min_depth(2).sort_by_file_name() {
            let entry = entry?;
            let name = entry.path().strip_prefix(&root)?.to_str().ok_or("a path is not UTF-8")?;
            if entry.file_type().is_file() && is_shipped(name) {
                println!("cargo::rerun-if-changed={name}");
                writeln!(table, "({name:?}, include_bytes!({:?})),", entry.path())?;
            }
        }
    }
    table.push(']');

    let out_dir = PathBuf::from(std::env::var("OUT_DIR")?);
    std::fs::write(out_dir.join("shipped.rs"), table)?;
    Ok(())
}

/// Whether the file at this path in the repository goes into the binary.
/// Of test data only the manifests do, since the tests can be made again.
fn is_shipped(name: &str) -> bool {
    let is_litter = name.contains("/.") || name.contains("__pycache__");
    !is_litter && (name.starts_with("problems/") || name.ends_with("/manifest.json"))
}
