//! End-to-end tests of the `fewest` binary.

mod catching;
mod definitions;
mod engine;
mod founding;
mod generating;
mod languages;
mod outputs;
mod pages;
mod protection;
mod reachability;
mod support;
mod verdicts;
mod verifying;
