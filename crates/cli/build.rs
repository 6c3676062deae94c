//! Embeds the shipped problems and their manifests.
//!
//! `problems` and `testdata` here are links to the workspace's, which `cargo package` follows.

use std::fmt::Write;
use std::path::PathBuf;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let root = PathBuf::from(std::env::var("CARGO_MANIFEST_DIR")?);
    let mut table = String::from("&[\n");
    println!("cargo::rerun-if-changed=problems");
    for folder in ["problems", "testdata"] {
        for entry in walkdir::WalkDir::new(root.join(folder)).min_depth(2).sort_by_file_name() {
            let entry = entry?;
            let name = entry.path().strip_prefix(&root)?.to_str().ok_or("a path is not UTF-8")?;
            let is_wanted = folder == "problems" || name.ends_with("/manifest.json");
            if entry.file_type().is_file()
                && is_wanted
                && !name.contains("/.")
                && !name.contains("__pycache__")
            {
                println!("cargo::rerun-if-changed={name}");
                writeln!(table, "({name:?}, include_bytes!({:?})),", entry.path())?;
            }
        }
    }
    Ok(std::fs::write(PathBuf::from(std::env::var("OUT_DIR")?).join("shipped.rs"), table + "]")?)
}
