//! End-to-end tests of the `fewest` binary.

mod definitions;
mod engine;
mod founding;
mod generating;
mod languages;
mod outputs;
mod protection;
mod reachability;
mod support;
mod verdicts;
mod verifying;
