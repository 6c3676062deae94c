//! A folder of tests that has no settings.

use std::path::Path;

use fewest_task::ProblemError;

use crate::package::draft::Draft;
use crate::package::import::Import;
use crate::package::locate::{entries, file_name};
use crate::package::note::Note;
use crate::package::refusal::{Refusal, Unsupported};

const SOURCE_EXTENSIONS: [&str; 4] = ["c", "cc", "cpp", "py"];

/// Reads the tests below `dir` as one group.
pub(super) fn read(draft: &mut Draft, dir: &Path) -> Result<(), ProblemError> {
    draft.import.notes.push(Note::PlainFolderLimits);
    find_programs(&mut draft.import, dir)?;
    draft.add_folder(dir)
}

/// Finds a testlib checker or interactor in `dir` by its name. One that may follow another
/// convention is refused, since comparing words in its place would misjudge.
pub(super) fn find_programs(import: &mut Import, dir: &Path) -> Result<(), ProblemError> {
    for path in entries(dir) {
        let name = file_name(&path).to_lowercase();
        let Some((stem, extension)) = name.split_once('.') else { continue };
        if !SOURCE_EXTENSIONS.contains(&extension) {
            continue;
        }
        match stem {
            "checker" => import.checker = Some(path),
            "interactor" => import.interactor = Some(path),
            "interactive_lib" => return Err(Unsupported::InteractiveLibrary.about(&path)),
            "spj" | "chk" | "check" => {
                let extension = extension.to_owned();
                return Err(Refusal::UnknownChecker { extension }.about(&path));
            }
            _ => {}
        }
    }
    Ok(())
}
