//! From the options that several commands share to the library's forms of them.

use std::path::Path;

use fewest_app::{
    Connection, Input, Layers, LimitOverrides, Method, NamedFiles, RuleOverrides, Rulebook,
    RunOptions, SearchSettings,
};

use crate::args::{self, Common, Layer, Overrides, ProblemRules, Rules, Running, Server};
use crate::stdin;

pub fn search_settings(common: &Common) -> SearchSettings {
    let mut settings = SearchSettings::default();
    settings.max_memory = common.max_memory;
    settings.method = match common.method {
        args::Method::Auto => Method::Auto,
        args::Method::Table => Method::Table,
        args::Method::Bidirectional => Method::Bidirectional,
        args::Method::Ida => Method::Deepening,
    };
    settings
}

pub fn run_options(running: &Running) -> RunOptions {
    let is_wanted = |layer| !running.no_sandbox && !running.without.contains(&layer);
    let mut options = RunOptions::default();
    options.time_scale = running.time_scale;
    options.require_sandbox = running.require_sandbox;
    options.layers = Layers {
        other_user: is_wanted(Layer::User),
        landlock: is_wanted(Layer::Landlock),
        seccomp: is_wanted(Layer::Seccomp),
        namespaces: is_wanted(Layer::Namespaces),
    };
    options
}

pub fn limit_overrides(overrides: &Overrides) -> LimitOverrides {
    let mut limits = LimitOverrides::default();
    limits.time = overrides.time_limit;
    limits.memory = overrides.memory_limit;
    limits
}

pub fn rule_overrides(rules: &Rules, files: Option<NamedFiles>) -> RuleOverrides {
    let mut overrides = RuleOverrides::default();
    overrides.files = files;
    overrides.rulebook = rules.rulebook.map(|args::Rulebook::Noi| Rulebook::Noi);
    overrides.tolerance = rules.tolerance;
    overrides.ignores_case = rules.ignore_case;
    overrides
}

pub fn problem_rules(ProblemRules { io, rules }: &ProblemRules) -> RuleOverrides {
    rule_overrides(rules, io.clone().map(NamedFiles::Given))
}

pub fn connection(url: String, server: Server) -> Connection {
    Connection {
        url,
        credentials: server.nats_creds,
        authority: server.nats_ca,
        identity: server.nats_cert.zip(server.nats_key),
    }
}

/// The file at `path`, or standard input if there is no path or it is `-`.
pub fn input(path: Option<&Path>) -> Input {
    match path {
        Some(path) if path != Path::new("-") => Input::file(path),
        _ => Input::deferred("<stdin>", stdin::read_all),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn layers_are_left_out_one_by_one_or_all_together() {
        let without = vec![Layer::User, Layer::Seccomp];
        let mut running =
            Running { time_scale: 1.0, require_sandbox: false, no_sandbox: false, without };
        assert_eq!(run_options(&running).layers.names(), ["limits", "landlock", "namespaces"]);
        running.no_sandbox = true;
        assert_eq!(run_options(&running).layers.names(), ["limits"]);
    }
}
