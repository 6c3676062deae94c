//! The layout of each contest system's packages. Each module has an `export` function.

mod caveats;
pub(crate) mod dmoj;
pub(crate) mod hydro;
mod hydro_referee;
pub(crate) mod kattis;
pub(crate) mod lemon;
pub(crate) mod luogu;
mod programs;
