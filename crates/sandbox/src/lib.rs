//! One process under limits, and what it used.
//!
//! A [`Sandbox`] is two small processes, started from this same executable, which must call
//! [`serve_if_asked`] first thing. The *keeper* owns a private directory and removes it however
//! the others end. Its child, the *supervisor*, prepares every protection once and then starts
//! each program. Starting them from there keeps the judge's size out of their peak memory.

mod client;
mod confine;
mod files;
mod keeper;
mod supervisor;
mod types;
mod wire;

#[cfg(all(target_os = "linux", not(fewest_portable)))]
#[path = "linux/mod.rs"]
mod system;
// CI sets `fewest_portable`, so that what other systems get is compiled on Linux too.
#[cfg(any(not(target_os = "linux"), fewest_portable))]
#[path = "portable.rs"]
mod system;

pub use client::{Sandbox, close_all};
pub use files::{allows_programs, has_no_writer, open_to_all, read_plain_file};
pub use keeper::serve_if_asked;
pub use system::{anonymous_file, available_memory, sealed_file};
pub use types::{Exit, Job, Layers, Limits, Policy, SandboxError, Stop, Usage, describe_signal};

/// This machine's name.
pub fn host_name() -> String {
    rustix::system::uname().nodename().to_string_lossy().into_owned()
}
