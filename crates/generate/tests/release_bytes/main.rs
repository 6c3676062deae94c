//! The same problem and seed must give the same files in every release.
//!
//! These tests compare manifests, which hold the hash of every file, with those of release
//! f6c6b96. If one fails, users' tests have changed: undo the change, and leave the hash alone.

mod pin;
mod thresholds;

use fewest_generate::GenerateError;
use fewest_search::{Method, Options};
use pin::Pin;

#[test]
fn varied_puzzles_keep_their_bytes() {
    let pins = Pin::all(include_str!("varied.txt"));
    assert_eq!(pins.len(), 200);
    for pin in pins {
        pin.assert_unchanged();
    }
}

#[test]
fn the_method_of_search_does_not_change_a_byte() {
    for pin in Pin::all(include_str!("varied.txt")).into_iter().step_by(5) {
        let options = Options { method: Method::Bidirectional, ..Options::default() };
        pin.with_options(options).assert_unchanged();
    }
}

#[test]
fn scarce_memory_gives_the_same_bytes_or_an_error() {
    let mut made = 0;
    let mut refused = 0;
    for pin in Pin::all(include_str!("varied.txt")).into_iter().step_by(3) {
        let pin = pin.with_options(Options { max_memory: 8 << 10, ..Options::default() });
        if let Err(GenerateError::Search(_)) = pin.generate() {
            refused += 1;
        } else {
            pin.assert_unchanged();
            made += 1;
        }
    }
    assert!(made > 0 && refused > 0, "the limit should suit some puzzles and not others");
}

/// Sampler 2 draws these by algebra or by ascents. Their hashes are its own, as the first release lacks it.
#[test]
fn sampler_2_keeps_its_bytes() {
    let pins = || Pin::all(include_str!("sampler2.txt"));
    assert_eq!(pins().len(), 5);
    for pin in pins() {
        pin.assert_unchanged();
    }
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    for pin in pins() {
        let pin = pin.with_options(Options { max_memory: 1 << 20, ..Options::default() });
        one_thread.install(|| pin.assert_unchanged());
    }
}
