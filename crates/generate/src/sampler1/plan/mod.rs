//! A definition's groups, with their defaults filled in and checked against what the puzzle has.

mod depths;
mod group_plan;
mod planner;

pub(crate) use group_plan::GroupPlan;
pub(crate) use planner::plan_groups;
