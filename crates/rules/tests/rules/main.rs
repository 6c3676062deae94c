//! The oracle, on the real problems in `../problems`, on the shipped ones, and on small ones that each show one thing.

mod auditing;
mod checking;
mod cpython;
mod diagnosing;
mod exhaustive;
mod faults;
mod generating;
mod hunting;
mod promises;
mod support;
