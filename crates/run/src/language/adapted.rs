//! A language as it is changed for one kind of build.

use fewest_task::HouseRules;

use crate::language::definition::Language;

/// The flags that turn optimisation on, in the compilers that fewest knows.
const OPTIMISING_FLAGS: [&str; 4] = ["-O1", "-O2", "-O3", "-Ofast"];

/// Which of a language's checks for debugging are turned on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Checks {
    /// Those that slow a program by a constant factor.
    Quick,
    /// Also those that may change its complexity.
    All,
}

impl Language {
    /// The builds for debugging that it has, in the order in which they are worth trying.
    pub fn checks(&self) -> &'static [Checks] {
        match &self.debug {
            None => &[],
            Some(debugging) if debugging.slow_flags.is_empty() => &[Checks::Quick],
            Some(_) => &[Checks::Quick, Checks::All],
        }
    }

    /// The language as a contest with these rules builds it.
    pub(crate) fn under(&self, rules: HouseRules) -> Self {
        let mut language = self.clone();
        if rules.hides_online_judge {
            language.hides_online_judge = true;
            language.flags.retain(|flag| !flag.to_uppercase().contains("ONLINE_JUDGE"));
        }
        if rules.is_unoptimised {
            language.flags.retain(|flag| !OPTIMISING_FLAGS.contains(&flag.as_str()));
        }
        language
    }

    /// The language with its checks for debugging turned on, if it has any.
    pub(crate) fn for_debugging(mut self, checks: Checks) -> Self {
        let Some(debugging) = self.debug.take() else { return self };
        self.flags.extend(debugging.flags);
        if checks == Checks::All {
            self.flags.extend(debugging.slow_flags);
        }
        self.environment.extend(debugging.environment);
        self.run = debugging.run.unwrap_or(self.run);
        // Sanitizers cannot be linked statically.
        self.for_one_build()
    }

    /// The language without what pays only for a program that is built and run often.
    pub(crate) fn for_one_build(self) -> Self {
        Self { optional_flags: Vec::new(), prepare: None, ..self }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::languages::Languages;

    #[test]
    fn no_language_shows_online_judge_in_an_offline_contest() {
        for language in Languages::built_in().all() {
            let offline = language.under(HouseRules::OFFLINE);
            let words = [offline.compile, offline.flags, offline.run].concat().join(" ");
            assert!(!words.to_uppercase().contains("ONLINE_JUDGE"), "{}", language.id);
        }
    }
}
