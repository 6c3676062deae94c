//! The mistakes that people make, derived from the definition, and what each would print.
//!
//! Cases are placed so as to expose these mistakes, so the list and its order decide bytes.

mod catalogue;
mod meet;
mod mistake;
mod unsolvable;
mod wrong_puzzle;

pub(crate) use catalogue::likely_mistakes;
pub(crate) use mistake::Mistake;
pub(crate) use wrong_puzzle::{Printed, is_worth_listing_moves, solve_for_mistakes};
