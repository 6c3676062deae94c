//! Each format's reader, on small packages in temporary folders.

mod archives;
mod common;
mod dmoj;
mod hydro;
mod kattis;
mod luogu;
mod polygon;
mod support;
