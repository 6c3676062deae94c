//! What the JSON of all reports has in common.

use std::path::Path;

use fewest_files::{excerpt, printable_path};
use fewest_task::text_of;

/// The version of the reports' JSON, which a front end adds to each as `format`.
pub const JSON_FORMAT: u32 = 1;
/// No real file has a longer name, but escaping can make one longer, and it is then cut.
const MAX_NAME_CHARACTERS: usize = 255;

/// A path as a report holds it. JSON cannot hold a `Path`, which need not be UTF-8.
pub(crate) fn path_text(path: &Path) -> String {
    text_of(path.as_os_str().as_encoded_bytes())
}

/// The [`path_text`] of a path, escaped and on one line.
pub(crate) fn escaped_path(text: &str) -> String {
    printable_path(Path::new(text))
}

/// The name of a file or folder among the submissions, escaped and on one line.
pub(crate) fn escaped_folder_name(name: &str) -> String {
    excerpt(name, MAX_NAME_CHARACTERS)
}
