//! The result of one group.

use fewest_task::{Escape, Group, GroupScore, TestSet, Verdict, escaped_name};
use serde::{Deserialize, Serialize};

use super::points;

/// How a solution did on one group.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GroupResult {
    /// The name of the group.
    pub name: String,
    /// The verdict of its first test that failed, unless the group has another rule.
    /// It is JE if any test has that.
    pub verdict: Verdict,
    /// The points earned, to two decimals.
    #[serde(serialize_with = "points::serialize")]
    pub score: f64,
    /// The points that the group is worth, to two decimals.
    #[serde(serialize_with = "points::serialize")]
    pub max_score: f64,
    /// A group that it needs and that was not passed, so that it earns nothing.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub blocked_by: Option<String>,
    /// A group whose smaller share of its own points lowered this one's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub capped_by: Option<String>,
    /// The earlier group that it is a member of, whose score already allows for this one's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub parent: Option<String>,
    /// The failed test after which the rest of the group does not count.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stopped_at: Option<String>,
    /// Whether it earns nothing because the group around it had stopped at an earlier failure.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub skipped: bool,
}

impl GroupResult {
    /// Why it earned less than its tests alone would, if it did.
    pub fn remark(&self) -> Option<String> {
        if let Some(needed) = &self.blocked_by {
            return Some(format!("needs group {needed}"));
        }
        if let Some(capping) = &self.capped_by {
            return Some(format!("earns no greater share than group {capping}"));
        }
        if self.skipped {
            return Some("not counted, after an earlier failure".to_owned());
        }
        self.stopped_at.as_ref().map(|test| format!("nothing counts after test {test}"))
    }

    /// The result of `group`, which is one of those of `tests`, where it earned nothing.
    pub(super) fn without_points(group: &Group, tests: &TestSet, verdict: Verdict) -> Self {
        Self {
            name: group.name.clone(),
            verdict,
            score: 0.0,
            max_score: points::to_hundredths(group.score),
            blocked_by: None,
            capped_by: None,
            parent: group.parent.map(|parent| tests.groups()[parent].name.clone()),
            stopped_at: None,
            skipped: false,
        }
    }

    /// The result of `group`, which is one of those of `tests`, where it earned `score`.
    pub(super) fn scored(group: &Group, tests: &TestSet, score: &GroupScore) -> Self {
        Self {
            score: points::to_hundredths(score.points),
            blocked_by: score.blocked_by.map(|needed| tests.groups()[needed].name.clone()),
            capped_by: score.capped_by.map(|capping| tests.groups()[capping].name.clone()),
            stopped_at: score.stopped_at.map(|failed| tests.all()[failed].name.clone()),
            skipped: score.is_skipped,
            ..Self::without_points(group, tests, score.verdict)
        }
    }
}

impl Escape for GroupResult {
    fn escaped(&self) -> Self {
        Self {
            name: escaped_name(&self.name),
            blocked_by: self.blocked_by.as_deref().map(escaped_name),
            capped_by: self.capped_by.as_deref().map(escaped_name),
            parent: self.parent.as_deref().map(escaped_name),
            stopped_at: self.stopped_at.as_deref().map(escaped_name),
            ..*self
        }
    }
}
