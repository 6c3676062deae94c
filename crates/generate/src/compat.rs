//! Names that version 0.1.0 offered here, and that live in the crates below this one.

pub use fewest_problem::{
    MANIFEST_FILE, Manifest, ManifestFile, ManifestGroup, ManifestTest, Staging, altered_files,
};
pub use fewest_task::{Audit, Coverage, Mutant, SearchCost};
