//! Where a contest builds and runs solutions otherwise than an online judge does.

use serde::{Deserialize, Serialize};

/// How a contest that is judged offline differs from an online judge. The default is no different.
///
/// Its JSON is sent to a contest's workers and is part of keys in journals, so it must not change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct HouseRules {
    /// Whether `ONLINE_JUDGE` is left undefined. Contestants hide `freopen` behind that name.
    pub hides_online_judge: bool,
    /// Whether solutions are built without `-O2`.
    pub is_unoptimised: bool,
    /// Whether a program gets MLE if its code and static arrays together pass the memory limit,
    /// however little of them it touches.
    pub limits_static_size: bool,
}

impl HouseRules {
    /// The rules that the NOI's contests and LemonLime share.
    pub const OFFLINE: Self =
        Self { hides_online_judge: true, is_unoptimised: false, limits_static_size: true };

    /// Whether these are the rules of an online judge.
    pub fn is_usual(&self) -> bool {
        *self == Self::default()
    }
}
