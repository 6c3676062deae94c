//! What Linux offers a sandbox. `portable.rs` has the same items for other systems.

mod descriptors;
mod devices;
mod filesystem;
mod filters;
mod holdings;
mod host;
mod listener;
mod namespaces;
mod privileges;
mod processes;
mod procfs;
mod sampler;
mod seccomp;
mod syscalls;

pub(crate) use descriptors::close_inherited_files;
pub use descriptors::{anonymous_file, sealed_file};
pub(crate) use filters::Filters;
pub(crate) use host::{
    ROOT_TASKS, forbids_programs, is_in_memory, own_executable, tasks_of_this_user,
};
pub use host::{available_memory, kills_for_memory, own_memory};
pub(crate) use listener::Listener;
pub(crate) use namespaces::{enter_inner_namespaces, enter_outer_namespaces};
pub(crate) use privileges::{drop_privileges, gain_insight_into, spare_user};
pub(crate) use processes::{adopt_orphans, descendants, exit_notice, longest_starvation};
pub(crate) use sampler::Sampler;
