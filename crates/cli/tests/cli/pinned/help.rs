//! The help texts, the schema and the completions.

use crate::pinned::transcript::Transcript;
use crate::support::folder::Folder;

const COMMANDS: &str = "judge run solve analyze gen validate check verify stress audit export \
    statement contest worker new list doctor cache schema completions";

#[test]
fn help_texts() {
    for (name, flag) in [("help_long", "--help"), ("help_short", "-h")] {
        let mut transcript = Transcript::new(Folder::with_own_cache());
        // The help shows this variable's value.
        transcript.set_variable("FEWEST_WITHOUT", "");
        transcript.call(flag);
        for command in COMMANDS.split(' ') {
            transcript.call(&format!("{command} {flag}"));
        }
        transcript.assert_pinned(name);
    }
}

#[test]
fn schema_and_completions() {
    let mut transcript = Transcript::new(Folder::with_own_cache());
    transcript.call("schema");
    transcript.call("schema --json");
    transcript.call("completions fish");
    transcript.assert_pinned("schema_and_completions");
}
