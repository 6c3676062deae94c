//! The language in which the terminal is spoken to.

use std::sync::OnceLock;

use fewest_app::Locale;

/// The variables that choose the language of messages. The first that is set counts, as in POSIX.
const VARIABLES: [&str; 3] = ["LC_ALL", "LC_MESSAGES", "LANG"];

static LOCALE: OnceLock<Locale> = OnceLock::new();

/// Settles on the locale that was `chosen`, or else on the environment's, and gives it.
pub fn settle(chosen: Option<Locale>) -> Locale {
    let mut values = VARIABLES.iter().filter_map(|name| std::env::var(name).ok());
    let name = values.find(|value| !value.is_empty()).unwrap_or_default();
    *LOCALE.get_or_init(|| chosen.unwrap_or(Locale::from_name(&name)))
}

/// `message` in the settled language.
pub fn say(message: impl AsRef<str>) -> String {
    LOCALE.get().copied().unwrap_or_default().say(message)
}
