//! End-to-end tests of the `fewest` binary.
//!
//! A test writes a problem and some solutions into a temporary [`support::folder::Folder`], runs
//! the binary there, and asserts what it prints. Tests marked `#[ignore]` are the slow set: each
//! is a larger case of a test that always runs. CI runs those whose names end in `at_full_size`.

mod auditing;
mod commands;
mod contests;
mod declared;
mod definitions;
mod diagnosing;
mod documentation;
mod engine;
mod exporting;
mod founding;
mod generating;
mod languages;
mod outputs;
mod packages;
mod pages;
mod pinned;
mod practising;
mod programs;
mod protection;
mod reachability;
mod rules;
mod shipped;
mod stressing;
mod support;
mod verdicts;
mod verifying;
