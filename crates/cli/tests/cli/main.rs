//! End-to-end tests of the `fewest` binary.

mod catching;
mod contests;
mod definitions;
mod engine;
mod exporting;
mod founding;
mod generating;
mod languages;
mod outputs;
mod packages;
mod pages;
mod pinned;
mod programs;
mod protection;
mod reachability;
mod support;
mod verdicts;
mod verifying;
mod workers;
