//! Every language, sources as people bring them, and building them.

mod building;
mod running;
