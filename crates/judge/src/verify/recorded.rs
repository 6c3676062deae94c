//! Holding freshly generated tests to the manifest and the files that the setter has recorded.

use std::path::Path;

use fewest_files::{excerpt, printable_path};
use fewest_problem::{FullManifest, MANIFEST_FILE, altered_files};

use super::report::Check;

const CHECK_NAME: &str = "tests";
/// How much of a list of names a message has room for.
const LIST_CHARACTERS: usize = 80;

/// Checks that the problem still gives the `recorded` tests, and that those of their files which
/// are in `dir` have not been edited. The files need not be there, as they are rarely committed.
pub(super) fn compare_with_recorded(
    regenerated: &FullManifest,
    recorded: &FullManifest,
    dir: &Path,
) -> Check {
    let manifest_path = printable_path(&dir.join(MANIFEST_FILE));
    if let Some(difference) = first_difference(regenerated, recorded) {
        let advice = "if that is meant, run `fewest gen`";
        return Check::failed(
            CHECK_NAME,
            format!("against {manifest_path}, {difference}; {advice}"),
        );
    }
    let mut edited = Vec::new();
    for (name, is_there) in altered_files(dir, recorded) {
        if is_there {
            edited.push(name);
        }
    }
    if !edited.is_empty() {
        let message = format!(
            "these files differ from {manifest_path}: {}; remove them and run `fewest gen`",
            short_list(&edited)
        );
        return Check::failed(CHECK_NAME, message);
    }
    let count = regenerated.tests.len();
    Check::passed(CHECK_NAME, format!("{count} regenerate to the manifest's hashes"))
}

/// The most striking way in which the two manifests differ, as a clause.
fn first_difference(regenerated: &FullManifest, recorded: &FullManifest) -> Option<String> {
    let count = regenerated.tests.len();
    if count != recorded.tests.len() {
        return Some(format!("there are now {count} tests, not {}", recorded.tests.len()));
    }
    let mut changed = Vec::new();
    for (now, before) in regenerated.tests.iter().zip(&recorded.tests) {
        if now != before {
            changed.push(now.name.clone());
        }
    }
    if !changed.is_empty() {
        return Some(format!("these tests now come out differently: {}", short_list(&changed)));
    }
    if regenerated.groups != recorded.groups {
        return Some("the groups' scores have changed".to_owned());
    }
    (regenerated.needs != recorded.needs).then(|| "the groups' `needs` have changed".to_owned())
}

fn short_list(names: &[String]) -> String {
    excerpt(names.join(", "), LIST_CHARACTERS)
}
