//! A program's source code, held in memory.

use std::collections::BTreeMap;
use std::path::Path;

use fewest_files::{FileError, decode, excerpt, hash_parts, read_text};
use fewest_task::text_of;
use serde::{Deserialize, Serialize};

use crate::cut::unescaped_excerpt;
use crate::language::definition::{Language, Syntax};
use crate::language::languages::Languages;
use crate::source::folder::read_folder;
use crate::source::headers::included_headers;

/// How much of a name is shown: all of any path that the system allows.
const NAME_CHARACTERS: usize = 4096;

/// Source code, read and decoded. It needs nothing more from the disk.
///
/// Its JSON is sent to a contest's workers, so its keys must not change.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Source {
    /// What reports call it, which is usually its path. It is not escaped.
    pub name: String,
    /// The id of its language.
    pub language: String,
    /// The text of its main file.
    pub text: String,
    /// The headers at or below its folder that it includes, or the other files of a program
    /// that is a folder, by relative path.
    pub headers: BTreeMap<String, String>,
}

impl Source {
    /// Source code that has no folder, in any encoding.
    pub fn from_bytes(name: &str, language: &Language, bytes: &[u8]) -> Self {
        Self {
            name: name.to_owned(),
            language: language.id.clone(),
            text: decode(bytes).into_owned(),
            headers: BTreeMap::new(),
        }
    }

    /// Reads a file in any encoding, with the headers that it includes.
    pub fn read(path: &Path, language: &Language) -> Result<Self, FileError> {
        let text = read_text(path)?;
        let mut headers = BTreeMap::new();
        if language.syntax == Syntax::C {
            let real_path = path.canonicalize().map_err(FileError::of("read", path))?;
            headers = included_headers(&text, real_path.parent().unwrap_or(&real_path));
        }
        Ok(Self { name: name_of(path), language: language.id.clone(), text, headers })
    }

    /// Reads a package's program, which is a file or a folder of them. It is `None` if it is in
    /// no language that is known.
    pub fn read_any(path: &Path, languages: &Languages) -> Result<Option<Self>, FileError> {
        if path.is_dir() {
            return Ok(read_folder(path, languages)?.map(|folder| Self {
                name: name_of(path),
                language: folder.language.id.clone(),
                text: folder.main_text,
                headers: folder.other_files,
            }));
        }
        let Some(language) = languages.of(path) else {
            return Ok(None);
        };
        let source = Self::read(path, language)?;
        Ok(if asks_for_python_2(&source.text) { None } else { Some(source) })
    }

    /// As [`read_any`](Self::read_any), but to be built in the language `language_id`, if one is
    /// given. It is also `None` if that language is not known.
    pub fn read_as(
        path: &Path,
        language_id: Option<&str>,
        languages: &Languages,
    ) -> Result<Option<Self>, FileError> {
        let Some(mut source) = Self::read_any(path, languages)? else {
            return Ok(None);
        };
        if let Some(id) = language_id {
            let Ok(language) = languages.find(id) else {
                return Ok(None);
            };
            source.language.clone_from(&language.id);
        }
        Ok(Some(source))
    }

    /// Its name on one line, safe to show.
    pub fn shown_name(&self) -> String {
        excerpt(&self.name, NAME_CHARACTERS)
    }

    /// The last part of its name, on one line, for use in a compiler's or a program's messages.
    pub(crate) fn file_name(&self) -> String {
        let last_part = self.name.rsplit('/').next().unwrap_or_default();
        unescaped_excerpt(last_part, NAME_CHARACTERS)
    }

    /// Changes whenever its language or any of its files does. Contest journals are keyed by it,
    /// so it must be the same in every release.
    pub fn key(&self) -> String {
        let mut parts = vec![&self.language, &self.text];
        for (name, text) in &self.headers {
            parts.extend([name, text]);
        }
        hash_parts(parts)
    }
}

fn name_of(path: &Path) -> String {
    text_of(path.as_os_str().as_encoded_bytes())
}

/// Whether the `#!` line names Python 2, which shares its extension with Python 3.
fn asks_for_python_2(text: &str) -> bool {
    let first_line = text.lines().next().unwrap_or_default();
    first_line.starts_with("#!") && first_line.contains("python2")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stored_form_does_not_change() {
        let stored = r#"{"name":"a.c","language":"c","text":"x","headers":{"a.h":"y"}}"#;
        let source: Source = serde_json::from_str(stored).unwrap();
        assert_eq!(serde_json::to_string(&source).unwrap(), stored);
        assert_eq!(source.key(), hash_parts(["c", "x", "a.h", "y"]));
    }

    #[test]
    fn a_name_is_escaped_only_to_be_shown() {
        let source = Source::from_bytes("dir/a\x1b\n.c", &Language::default(), b"");
        assert_eq!(source.shown_name(), "dir/a\\x1b\\n.c");
        assert_eq!(source.file_name(), "a\x1b\\n.c");
    }

    #[test]
    fn a_package_may_name_the_language() {
        let dir = tempfile::tempdir().unwrap();
        let path = dir.path().join("a.py");
        let languages = Languages::built_in();
        let language_as = |id| {
            let source = Source::read_as(&path, id, &languages).unwrap();
            source.map(|source| source.language)
        };
        std::fs::write(&path, "print(1)").unwrap();
        assert_eq!(language_as(None).unwrap(), "python");
        assert_eq!(language_as(Some("pypy3")).unwrap(), "pypy");
        assert_eq!(language_as(Some("cobol")), None);
        std::fs::write(&path, "#!/usr/bin/env python2\nprint 1").unwrap();
        assert_eq!(language_as(None), None);
    }
}
