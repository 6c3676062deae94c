//! The arguments of the commands that judge a contest.

use std::path::PathBuf;

use clap::Args;

use super::{Overrides, Rules, Running};

#[derive(Args)]
pub struct Contest {
    /// A LemonLime .cdf file, a folder of problems, one problem, or several with commas between
    pub problems: PathBuf,
    /// A folder of NAME/PROBLEM.ext or NAME/PROBLEM/PROBLEM.ext
    pub submissions: PathBuf,
    /// Where the journal, the scoreboard and the pages go
    #[arg(long, value_name = "DIR", default_value = "results")]
    pub out: PathBuf,
    /// Solutions read NAME.in and write NAME.out, where NAME is always the problem's own
    #[arg(long, value_name = "NAME", num_args = 0..=1, default_missing_value = "NAME")]
    pub io: Option<String>,
    #[command(flatten)]
    pub rules: Rules,
    /// Build sources of these languages as these variants, such as cpp14,pypy
    #[arg(long, value_name = "ID", value_delimiter = ',')]
    pub lang: Vec<String>,
    /// Also judge a source that has the wrong name or place, if it is clear what was meant
    #[arg(long)]
    pub lenient: bool,
    /// Leave inputs, answers and outputs out of the entrants' pages
    #[arg(long)]
    pub hide_tests: bool,
    /// The round's title [default: that in the .cdf file, or the name of the round's folder]
    #[arg(long, value_name = "TEXT")]
    pub title: Option<String>,
    /// Have the workers of this NATS server do the judging
    #[arg(long, value_name = "URL")]
    pub nats: Option<String>,
    #[command(flatten)]
    pub server: Server,
    #[command(flatten)]
    pub overrides: Overrides,
    #[command(flatten)]
    pub running: Running,
}

#[derive(Args)]
pub struct Worker {
    /// The server, such as nats://user:password@host:4222
    #[arg(long, value_name = "URL", env = "FEWEST_NATS", hide_env_values = true)]
    pub nats: String,
    /// The name that its results carry [default: this machine's]
    #[arg(long)]
    pub name: Option<String>,
    /// Run even if the sandbox does not contain programs
    #[arg(long, conflicts_with = "require_sandbox")]
    pub allow_unsandboxed: bool,
    #[command(flatten)]
    pub server: Server,
    #[command(flatten)]
    pub running: Running,
}

/// How to be let in by a NATS server.
#[derive(Args)]
pub struct Server {
    /// A .creds file, or a file that holds an NKey seed
    #[arg(long, value_name = "FILE")]
    pub nats_creds: Option<PathBuf>,
    /// Use TLS, and trust this certificate authority
    #[arg(long, value_name = "FILE")]
    pub nats_ca: Option<PathBuf>,
    /// A client certificate
    #[arg(long, value_name = "FILE", requires = "nats_key")]
    pub nats_cert: Option<PathBuf>,
    /// Its private key
    #[arg(long, value_name = "FILE", requires = "nats_cert")]
    pub nats_key: Option<PathBuf>,
}
