//! `problem.toml`, the files around it, and contest text in and out.

mod compat;
mod definition;
mod folder;
mod identity;
mod manifest;
mod model;
mod package;
mod staging;
mod statement;
mod task;
mod text;

pub use compat::*;
pub use definition::{DEFINITION_FILE, json_schema};
pub use folder::{Solution, TestFiles, find_problems, is_id, test_files};
pub use manifest::{
    MANIFEST_FILE, Manifest, ManifestBuilder, ManifestFile, ManifestGroup, ManifestTest,
};
pub use model::{Group, Kind, Pick, Plan, Problem, Programs, Rules, Title};
pub use package::import::Import;
pub use package::locate::{list_problems, open_package_folder};
pub use package::note::Note;
pub use package::yaml::FUNCTION_COMMENT;
pub use staging::{Staging, altered_files};
pub use statement::Statement;
pub use text::{
    Answer, BoardForm, Cases, Input, InputFormat, OutputFormat, Piece, Sequences, Strictness,
    Template, parse_typed,
};
