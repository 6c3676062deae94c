//! Where the user's cache and settings live. Every Unix, macOS included, uses the XDG folders.

use std::path::PathBuf;

use etcetera::base_strategy::{BaseStrategy, Xdg};

/// The name of fewest's folder inside each XDG folder.
const APPLICATION: &str = "fewest";
/// The cache of a user who has no home directory, relative to the current directory.
const HOMELESS_CACHE: &str = ".fewest-cache";

/// Where builds, tests and tables are kept between runs, as an absolute path: `$FEWEST_CACHE`, or
/// else `$XDG_CACHE_HOME/fewest`, or else `~/.cache/fewest`.
pub fn cache_dir() -> PathBuf {
    let dir = if let Some(chosen) = path_in_variable("FEWEST_CACHE") {
        chosen
    } else if let Some(cache_home) = xdg_dir("XDG_CACHE_HOME", Xdg::cache_dir) {
        cache_home.join(APPLICATION)
    } else {
        PathBuf::from(HOMELESS_CACHE)
    };
    std::path::absolute(&dir).unwrap_or(dir)
}

/// Where the user's settings are: `$XDG_CONFIG_HOME/fewest`, or else `~/.config/fewest`. For a user
/// who has no home directory, it is `fewest` in the current directory.
pub fn config_dir() -> PathBuf {
    xdg_dir("XDG_CONFIG_HOME", Xdg::config_dir).unwrap_or_default().join(APPLICATION)
}

/// The folder that `variable` names, or else its `standard` place in the home directory.
///
/// The variable is read here because `etcetera` ignores it if it is relative, and also if the user
/// has no home directory, as is common in containers.
fn xdg_dir(variable: &str, standard: fn(&Xdg) -> PathBuf) -> Option<PathBuf> {
    path_in_variable(variable).or_else(|| Xdg::new().ok().as_ref().map(standard))
}

/// The value of an environment variable. An empty one counts as unset.
fn path_in_variable(name: &str) -> Option<PathBuf> {
    std::env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from)
}
