//! Declared input, through the crate's public interface.

mod declaring;
mod describing;
mod drawing;
mod properties;
mod reading;
mod shrinking;
mod support;
