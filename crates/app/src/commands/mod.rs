//! One module for each command, with its request, its report and its function.

pub(crate) mod analyze;
pub(crate) mod analyze_case;
pub(crate) mod audit;
pub(crate) mod cache;
pub(crate) mod check;
pub(crate) mod contest;
pub(crate) mod doctor;
pub(crate) mod explain;
pub(crate) mod export;
pub(crate) mod generate;
pub(crate) mod judge;
pub(crate) mod list;
pub(crate) mod listen;
pub(crate) mod new;
pub(crate) mod run;
pub(crate) mod schema;
pub(crate) mod solve;
pub(crate) mod statement;
pub(crate) mod stress;
pub(crate) mod validate;
pub(crate) mod verify;
pub(crate) mod worker;
