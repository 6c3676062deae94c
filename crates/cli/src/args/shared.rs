//! The flags that several commands take.

use std::time::Duration;

use clap::{Args, ValueEnum};
use fewest_app::Locale;
use fewest_task::{parse_bytes, parse_duration};

#[derive(Args, Clone)]
#[command(next_help_heading = "Common options")]
pub struct Common {
    /// Print one JSON object
    #[arg(long, global = true)]
    pub json: bool,
    /// Threads, and programs run at once [default: all cores]
    #[arg(short, long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub jobs: Option<u16>,
    /// The most memory that fewest itself may use, such as 2GiB [default: half of what is free]
    #[arg(long, global = true, value_name = "SIZE", value_parser = parse_bytes)]
    pub max_memory: Option<u64>,
    /// How cases are searched; every method gives the same answers
    #[arg(long, global = true, value_enum, default_value_t = Method::Auto)]
    pub method: Method,
    /// The language of verdicts' messages and of pages: en or zh [default: from LANG]
    #[arg(long, global = true, value_name = "CODE", value_parser = parse_locale)]
    pub locale: Option<Locale>,
}

fn parse_locale(name: &str) -> Result<Locale, &'static str> {
    let locale = Locale::from_name(name);
    let is_known = name.to_lowercase().starts_with(locale.code());
    if is_known { Ok(locale) } else { Err("expected en or zh") }
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Method {
    Auto,
    Table,
    Bidirectional,
    Ida,
}

/// How programs are run.
#[derive(Args, Clone)]
pub struct Running {
    /// Multiply time limits, to suit a slow machine
    #[arg(long, value_name = "X", default_value_t = 1.0, value_parser = parse_scale)]
    pub time_scale: f64,
    /// Refuse to run programs unless the sandbox contains them
    #[arg(long, conflicts_with = "no_sandbox")]
    pub require_sandbox: bool,
    /// Enforce limits only, and let programs do whatever you can
    #[arg(long)]
    pub no_sandbox: bool,
    /// Leave out these protections
    #[arg(long, value_name = "LAYERS", value_enum, value_delimiter = ',', env = "FEWEST_WITHOUT")]
    pub without: Vec<Layer>,
}

/// Limits in place of the problem's own.
#[derive(Args, Clone)]
pub struct Overrides {
    /// Use this time limit, such as 2s
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    pub time_limit: Option<Duration>,
    /// Use this memory limit, such as 512MiB
    #[arg(long, value_name = "SIZE", value_parser = parse_bytes)]
    pub memory_limit: Option<u64>,
}

/// Rules in place of the problem's own.
#[derive(Args, Clone)]
pub struct Rules {
    /// Judge as NOI, NOIP and CSP do: C++14, no ONLINE_JUDGE, named files, whole lines, and MLE for static arrays past the limit
    #[arg(long = "rules", value_enum, value_name = "RULES")]
    pub rulebook: Option<Rulebook>,
    /// Allow numbers this absolute or relative error, such as 1e-6
    #[arg(long, value_name = "ERROR", value_parser = parse_tolerance)]
    pub tolerance: Option<f64>,
    /// Take yes for YES
    #[arg(long)]
    pub ignore_case: bool,
}

/// The same, for one problem.
#[derive(Args, Clone)]
pub struct ProblemRules {
    /// Solutions read NAME.in and write NAME.out
    #[arg(long, value_name = "NAME")]
    pub io: Option<String>,
    #[command(flatten)]
    pub rules: Rules,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Rulebook {
    Noi,
}

fn parse_tolerance(text: &str) -> Result<f64, &'static str> {
    let error = text.parse().ok().filter(|error| (0.0..1.0).contains(error));
    error.ok_or("expected a number from 0 to below 1, such as 1e-6")
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Layer {
    User,
    Landlock,
    Seccomp,
    Namespaces,
}

fn parse_scale(text: &str) -> Result<f64, BadScale> {
    match text.parse() {
        Ok(scale) if (MIN_SCALE..=MAX_SCALE).contains(&scale) => Ok(scale),
        _ => Err(BadScale),
    }
}

const MIN_SCALE: f64 = 0.001;
const MAX_SCALE: f64 = 1000.0;

#[derive(Debug, thiserror::Error)]
#[error("expected a number from {MIN_SCALE} to {MAX_SCALE}")]
struct BadScale;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_scale_must_be_a_number_within_bounds() {
        assert_eq!(parse_scale("0.001").unwrap(), 0.001);
        for text in ["0", "1000.5", "NaN", "fast"] {
            let error = parse_scale(text).unwrap_err();
            assert_eq!(error.to_string(), "expected a number from 0.001 to 1000");
        }
    }
}
