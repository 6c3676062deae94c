//! Other systems' packages, judged as they stand.

mod folders;
mod scoring;
mod systems;
