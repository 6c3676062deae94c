//! The same problem and seed must give the same files in every release.
//!
//! These tests compare manifests, which hold the hash of every file, with those of release
//! f6c6b96. If one fails, users' tests have changed: undo the change, and leave the hash alone.

mod pin;
mod thresholds;

use pin::Pin;

#[test]
fn varied_puzzles_keep_their_bytes() {
    let pins = Pin::all(include_str!("varied.txt"));
    assert_eq!(pins.len(), 200);
    for pin in pins {
        pin.assert_unchanged();
    }
}
