//! The protections that a sandbox adds to its limits, and why one may be missing.

use std::fmt;

use serde::{Deserialize, Serialize};

/// One kind of protection.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Layer {
    /// Started as root, programs run as a user of their own.
    User,
    /// Landlock confines files, and on newer kernels TCP and signals.
    Landlock,
    /// Only listed system calls work.
    Seccomp,
    /// Programs get their own view of files, processes and the network.
    Namespaces,
}

impl Layer {
    /// Every layer, in the order in which they are listed to users.
    pub const ALL: &[Self] = &[Self::User, Self::Landlock, Self::Seccomp, Self::Namespaces];

    /// The lower-case word for it in results and messages.
    pub fn name(self) -> &'static str {
        match self {
            Self::User => "user",
            Self::Landlock => "landlock",
            Self::Seccomp => "seccomp",
            Self::Namespaces => "namespaces",
        }
    }
}

/// A set of protections beyond the limits, which always apply. In a policy it says which to try,
/// and from an open sandbox which are in force.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Layers {
    /// Started as root, programs run as a user of their own.
    pub other_user: bool,
    /// Landlock confines files, and on newer kernels TCP and signals.
    pub landlock: bool,
    /// Only listed system calls work.
    pub seccomp: bool,
    /// Programs get their own view of files, processes and the network.
    pub namespaces: bool,
}

impl Layers {
    /// Every protection.
    pub const ALL: Self =
        Self { other_user: true, landlock: true, seccomp: true, namespaces: true };

    /// Whether `layer` is in the set.
    pub fn has(self, layer: Layer) -> bool {
        match layer {
            Layer::User => self.other_user,
            Layer::Landlock => self.landlock,
            Layer::Seccomp => self.seccomp,
            Layer::Namespaces => self.namespaces,
        }
    }

    /// Whether these are enough to keep a program from the user's files, processes and network.
    pub fn contains_programs(self) -> bool {
        self.namespaces || (self.landlock && self.seccomp)
    }

    /// The word `limits`, followed by the name of each layer in the set.
    pub fn names(self) -> Vec<&'static str> {
        let mut names = vec!["limits"];
        for &layer in Layer::ALL {
            if self.has(layer) {
                names.push(layer.name());
            }
        }
        names
    }
}

/// Why a protection is missing. It displays as the layer's name, a colon and the reason.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Refusal {
    /// The protection that could not be set up.
    pub layer: Layer,
    /// What the system said, for a person to read.
    pub reason: String,
}

impl Refusal {
    pub(crate) fn new(layer: Layer, reason: impl fmt::Display) -> Self {
        Self { layer, reason: reason.to_string() }
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}: {}", self.layer.name(), self.reason)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_begin_with_the_limits() {
        assert_eq!(Layers::default().names(), ["limits"]);
        let some = Layers { other_user: true, seccomp: true, ..Layers::default() };
        assert_eq!(some.names(), ["limits", "user", "seccomp"]);
        assert_eq!(Layers::ALL.names(), ["limits", "user", "landlock", "seccomp", "namespaces"]);
    }

    #[test]
    fn containment_needs_namespaces_or_both_filters() {
        let no_namespaces = Layers { namespaces: false, ..Layers::ALL };
        assert!(no_namespaces.contains_programs());
        assert!(!Layers { landlock: false, ..no_namespaces }.contains_programs());
        assert!(!Layers { seccomp: false, ..no_namespaces }.contains_programs());
        assert!(Layers { namespaces: true, ..Layers::default() }.contains_programs());
    }

    #[test]
    fn a_refusal_is_shown_after_its_layer() {
        let refusal = Refusal::new(Layer::Landlock, "only Linux has it");
        assert_eq!(refusal.to_string(), "landlock: only Linux has it");
    }
}
