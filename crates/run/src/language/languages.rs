//! The set of known languages, and picking one by name or by file.

use std::fmt;
use std::path::{Path, PathBuf};

use fewest_files::{nearest, printable, read_text, with_plain_spaces};
use fewest_task::ProblemError;

use crate::language::definition::Language;
use crate::language::settings_file::languages_with;

/// Every known language.
#[derive(Clone, Debug)]
pub struct Languages {
    languages: Vec<Language>,
    settings_file: PathBuf,
}

/// No language has the id that was asked for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct UnknownLanguage {
    /// What was asked for.
    pub id: String,
    /// The known id that was probably meant.
    pub suggestion: Option<String>,
    /// Every known id.
    pub known: Vec<String>,
}

impl fmt::Display for UnknownLanguage {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "unknown language `{}`; ", printable(&self.id))?;
        if let Some(suggestion) = &self.suggestion {
            write!(out, "did you mean `{suggestion}`? ")?;
        }
        write!(out, "the languages are {}", self.known.join(", "))
    }
}

impl std::error::Error for UnknownLanguage {}

impl Languages {
    /// The built-in languages, changed and added to by the settings at `path` if there are any.
    pub fn load(path: &Path) -> Result<Self, ProblemError> {
        let settings = match read_text(path) {
            Ok(text) => with_plain_spaces(text),
            Err(error) if error.is_missing() || !path.exists() => String::new(),
            Err(error) => return Err(error.into()),
        };
        let languages = languages_with(&settings).map_err(|fault| fault.locate(path, &settings))?;
        Ok(Self { languages, settings_file: path.to_owned() })
    }

    /// The built-in languages alone.
    #[cfg(test)]
    pub(crate) fn built_in() -> Self {
        Self { languages: languages_with("").unwrap(), settings_file: PathBuf::new() }
    }

    /// The path that was given to [`load`](Self::load). There may be no file there.
    pub fn settings_file(&self) -> &Path {
        &self.settings_file
    }

    /// All of them. Of several that list an extension, the first is its default.
    pub fn all(&self) -> &[Language] {
        &self.languages
    }

    /// The language with this id, or with a usual spelling of it: `C++17`, `python3` or `py`.
    pub fn find(&self, id: &str) -> Result<&Language, UnknownLanguage> {
        if let Some(language) = self.languages.iter().find(|language| language.id == id) {
            return Ok(language);
        }
        let plain = id.to_lowercase().replace("++", "pp");
        for language in &self.languages {
            if language.id == plain
                || language.id == plain.trim_end_matches('3')
                || language.extensions.contains(&plain)
            {
                return Ok(language);
            }
        }
        let known: Vec<_> = self.languages.iter().map(|language| language.id.clone()).collect();
        let suggestion = nearest(&plain, known.iter().map(String::as_str)).map(str::to_owned);
        Err(UnknownLanguage { id: id.to_owned(), suggestion, known })
    }

    /// The languages that are variants of the same one as `language`, itself and that one included.
    pub fn family_of<'a>(&'a self, language: &'a Language) -> impl Iterator<Item = &'a Language> {
        let root = self.root_of(language);
        self.languages.iter().filter(move |other| self.root_of(other).id == root.id)
    }

    fn root_of<'a>(&'a self, language: &'a Language) -> &'a Language {
        let parent = language.like.as_ref().and_then(|id| self.find(id).ok());
        parent.map_or(language, |parent| self.root_of(parent))
    }

    /// The default language for a file, by its extension.
    pub fn of(&self, path: &Path) -> Option<&Language> {
        let mut extension = path.extension()?.to_str()?;
        // To GCC a `.C` file is C++, and on Windows it is C, so only its text can tell.
        if extension == "C" && read_text(path).is_ok_and(|text| looks_like_cpp(&text)) {
            extension = "cpp";
        }
        self.languages.iter().find(|language| lists_extension(language, extension))
    }
}

fn looks_like_cpp(text: &str) -> bool {
    text.contains("using namespace") || text.contains("std::")
}

fn lists_extension(language: &Language, extension: &str) -> bool {
    let mut listed = language.extensions.iter();
    listed.any(|listed| listed.trim_start_matches('.').eq_ignore_ascii_case(extension))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_language_is_found_by_its_usual_spellings() {
        let languages = Languages::built_in();
        for (spelling, id) in
            [("C++17", "cpp17"), ("cpp23", "cpp23"), ("python3", "python"), ("rs", "rust")]
        {
            assert_eq!(languages.find(spelling).unwrap().id, id);
        }
    }

    #[test]
    fn an_unknown_language_gets_a_suggestion_and_the_list() {
        assert_eq!(
            Languages::built_in().find("pyhton").unwrap_err().to_string(),
            "unknown language `pyhton`; did you mean `python`? the languages are c, c11, c89, \
             c99, cpp, cpp11, cpp14, cpp17, cpp20, cpp23, cpp98, go, java, javascript, pascal, \
             pypy, python, rust, scripts"
        );
    }

    #[test]
    fn a_file_is_known_by_its_extension_and_a_capital_c_by_its_text() {
        let languages = Languages::built_in();
        let id_of = |path: &Path| languages.of(path).map(|language| language.id.as_str());
        assert_eq!(id_of(Path::new("A.PY")), Some("python"));
        assert_eq!(id_of(Path::new("notes.txt")), None);

        let dir = tempfile::tempdir().unwrap();
        let path = dir.path().join("A.C");
        for (text, id) in [("int main() {}", "c"), ("std::string name;", "cpp")] {
            std::fs::write(&path, text).unwrap();
            assert_eq!(id_of(&path), Some(id));
        }
    }
}
