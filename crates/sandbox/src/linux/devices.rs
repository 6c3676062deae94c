//! The only devices that a sandboxed program can open. `filesystem.rs` allows them in Landlock, and
//! `namespaces.rs` mounts them.

/// Devices that any program may read and write.
pub(super) const DEVICES: [&str; 4] = ["/dev/null", "/dev/zero", "/dev/random", "/dev/urandom"];
