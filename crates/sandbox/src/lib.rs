//! One process under limits, and what it used.
//!
//! A [`Sandbox`] is opened with a [`Policy`], which says what programs may read and which protective
//! [`Layers`] to try. Each layer that the machine does not allow is explained by a [`Refusal`]. The
//! sandbox then runs one [`Job`] at a time within its [`Limits`], and reports the [`Usage`]. A
//! [`SandboxError`] is always a fault of the machine, and never of the program. That includes a run
//! that the machine has spoilt by some [`Interference`].
//!
//! Behind a sandbox are two small processes, started from this same executable, which must call
//! [`serve_if_asked`] first thing. The *keeper* owns a private directory and removes it however
//! the others end. Its child, the *supervisor*, prepares every protection once and then starts
//! each program. Starting them from there keeps the judge's size out of their peak memory. While
//! they run, the keeper looks at the few system calls that could hide what they use.
//!
//! ```standalone_crate
//! use std::os::fd::AsFd;
//! use std::time::Duration;
//!
//! use fewest_sandbox::{Exit, Job, Layers, Limits, Policy, Sandbox, anonymous_file, sealed_file};
//!
//! fn main() -> Result<(), fewest_sandbox::SandboxError> {
//!     fewest_sandbox::serve_if_asked();
//!
//!     let mut sandbox = Sandbox::open(&Policy {
//!         base: std::env::temp_dir(),
//!         program: None,
//!         readable: Vec::new(),
//!         hidden: Vec::new(),
//!         layers: Layers::ALL,
//!     })?;
//!     let time = Duration::from_secs(10);
//!     let job = Job {
//!         command: vec!["/bin/sh".into(), "-c".into(), "read code; exit $code".into()],
//!         environment: Vec::new(),
//!         limits: Limits { cpu: time, wall: time, memory: 64 << 20, output: 1 << 20, tasks: 4 },
//!         ignores_broken_pipe: false,
//!     };
//!     let input = sealed_file(b"7\n")?;
//!     let output = anonymous_file()?;
//!     sandbox.start(&job, input.as_fd(), output.as_fd())?;
//!     assert_eq!(sandbox.wait()?.exit, Exit::Code(7));
//!     Ok(())
//! }
//! ```

mod client;
mod confine;
mod error;
mod files;
mod inherited;
mod interference;
mod job;
mod keeper;
mod layers;
mod layout;
mod machine;
mod pipes;
mod policy;
mod private_dir;
mod reaper;
mod stderr;
mod supervisor;
mod usage;
mod watch;
mod wire;

// Both `system` modules offer the same items.
#[cfg(all(target_os = "linux", not(fewest_portable)))]
#[path = "linux/mod.rs"]
mod system;
// CI sets `fewest_portable`, so that what other systems get is compiled on Linux too.
#[cfg(any(not(target_os = "linux"), fewest_portable))]
#[path = "portable.rs"]
mod system;

pub use client::{Sandbox, close_all};
pub use error::SandboxError;
pub use files::read_plain_file;
pub use inherited::InheritedLimits;
pub use interference::Interference;
pub use job::{Job, Limits};
pub use keeper::serve_if_asked;
pub use layers::{Layer, Layers, Refusal};
pub use machine::{allows_programs, host_name, survive_file_size_limit};
pub use pipes::{has_no_writer, open_to_all};
pub use policy::Policy;
pub use system::{anonymous_file, available_memory, kills_for_memory, own_memory, sealed_file};
pub use usage::{Exit, Stop, Usage, describe_signal};
