//! The part of `/dev` that Landlock and the namespaces both leave to a program.

/// Devices that any program may read and write.
pub(super) const DEVICES: [&str; 4] = ["/dev/null", "/dev/zero", "/dev/random", "/dev/urandom"];
