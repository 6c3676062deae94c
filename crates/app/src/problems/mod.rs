//! From the name that a user gives to a problem, and from there to a task with its tests.

pub(crate) mod own;
pub(crate) mod recorded;
pub(crate) mod resolve;
pub(crate) mod shipped;
pub(crate) mod subject;
