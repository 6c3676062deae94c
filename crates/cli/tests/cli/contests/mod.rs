//! `contest`, on one machine and with workers.

mod local;
mod round;
mod sharing;
mod workers;
