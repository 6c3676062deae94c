//! What the end-to-end tests share: a folder to run `fewest` in, assertions on what it says, and
//! small problems and programs.

pub mod browser;
pub mod c_program;
pub mod class;
pub mod folder;
pub mod judged;
pub mod machine;
pub mod nats;
pub mod output;
pub mod process;
pub mod puzzles;
pub mod random_definition;
pub mod shipped;
