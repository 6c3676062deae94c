//! A language as it is changed for one kind of build.

use fewest_task::HouseRules;

use crate::language::definition::Language;

/// The flags that turn optimisation on, in the compilers that fewest knows.
const OPTIMISING_FLAGS: [&str; 4] = ["-O1", "-O2", "-O3", "-Ofast"];

impl Language {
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
    pub(crate) fn for_debugging(mut self) -> Self {
        let Some(debugging) = self.debug.take() else { return self };
        self.flags.extend(debugging.flags);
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
