//! The standard of C or C++ that a language's command asks for.

use crate::language::definition::Language;

/// What compilers called each standard while it was a draft, and its year.
const DRAFT_NAMES: [(&str, &str); 7] = [
    ("0x", "11"),
    ("1y", "14"),
    ("1z", "17"),
    ("2a", "20"),
    ("2b", "23"),
    ("2c", "26"),
    ("2x", "23"),
];

impl Language {
    /// The standard's last two digits, from the `-std=` flag that counts, if there is one.
    pub(crate) fn standard_year(&self) -> Option<&str> {
        let mut words = Vec::new();
        for word in &self.compile {
            match word.as_str() {
                "{standard}" => words.extend(&self.standard),
                "{flags}" => words.extend(&self.flags),
                _ => words.push(word),
            }
        }
        let last = words.iter().rev().find_map(|word| word.strip_prefix("-std="))?;
        let year = last.trim_start_matches(|character: char| !character.is_ascii_digit());
        Some(DRAFT_NAMES.iter().find(|(draft, _)| *draft == year).map_or(year, |(_, year)| year))
    }

    /// Its name, with the standard that it is really built in, as in `C++17`.
    pub(crate) fn name_with_standard(&self) -> String {
        match (self.name.as_str(), self.standard_year()) {
            ("C" | "C++", Some(year)) => format!("{}{year}", self.name),
            _ => self.name.clone(),
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::language::settings_file::languages_with;

    fn name(settings: &str, id: &str) -> String {
        let languages = languages_with(settings).unwrap();
        languages.into_iter().find(|language| language.id == id).unwrap().name
    }

    #[test]
    fn a_name_follows_the_flag_that_counts() {
        assert_eq!([name("", "cpp"), name("", "cpp23"), name("", "c")], ["C++20", "C++23", "C17"]);
        let older = "[language.cpp]\nstandard = '-std=c++14'";
        assert_eq!([name(older, "cpp"), name(older, "cpp20")], ["C++14", "C++20"]);
        assert_eq!(name("[language.cpp]\nflags = ['-std=c++1z']", "cpp11"), "C++17");
        assert_eq!(name("[language.cpp]\ncompile = ['{tool}', '{source}']", "cpp"), "C++");
        assert_eq!(name("[language.cpp]\nname = 'Mine'", "cpp"), "Mine");
    }
}
