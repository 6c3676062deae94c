//! Every public item of the release, with its exact type. Nothing here runs: it only has to compile.
//!
//! A struct that callers fill in is built by a literal, so it cannot gain a field. A result only has
//! its fields read, and no enum is matched in full, so those may grow.

#![allow(dead_code, clippy::type_complexity, clippy::let_unit_value)]

/// Compiles only if the type has all the listed traits.
macro_rules! implements {
    ($type:ty: $($bounds:tt)+) => {{
        fn has_bounds<T: $($bounds)+>() {}
        has_bounds::<$type>();
    }};
}

mod check;
mod contest;
mod export;
mod files;
mod generate;
mod judge;
mod problem;
mod puzzle;
mod report;
mod sandbox;
mod search;

/// Stands for a value of any type.
fn any<T>() -> T {
    unreachable!("the surface is compiled and never run")
}
