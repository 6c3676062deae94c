//! A submitted file, and the files that the compiler is given for it.

use std::collections::BTreeMap;
use std::path::{Component, Path};

use fewest_files::{FileError, decode, printable_path, read_text};
use fewest_problem::Solution;
use regex_lite::Regex;
use serde::{Deserialize, Serialize};

use super::scan::{bare_code, java_package, java_types};
use crate::language::{FunctionDriver, Language, Languages, Pattern, Syntax, substitute};

/// Only these are copied for `#include`, so that it cannot fetch answers from beside a solution.
const HEADER_EXTENSIONS: [&str; 8] = ["h", "hh", "hpp", "hxx", "h++", "inc", "ipp", "tcc"];
const MAX_HEADERS: usize = 256;

/// Source code, read and decoded. It needs nothing more from the disk.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Source {
    /// What reports call it.
    pub name: String,
    /// The id of its language.
    pub language: String,
    /// Its text.
    pub text: String,
    /// The headers at or below its folder that it includes, or the other files of a program
    /// that is a folder, by relative path.
    pub headers: BTreeMap<String, String>,
}

/// The function that a solution may define in place of a main program.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Signature {
    pub(crate) name: String,
    pub(crate) rows: usize,
    pub(crate) columns: usize,
    pub(crate) boards: usize,
    pub(crate) is_counted: bool,
    pub(crate) is_packed: bool,
}

/// What is built.
#[derive(Debug, Serialize)]
pub(crate) struct Unit {
    pub files: BTreeMap<String, String>,
    /// The file that holds the submitted text.
    pub source: String,
    /// The file or class that is run.
    pub entry: String,
    pub is_function: bool,
}

impl Source {
    /// Reads a file in any encoding, with its headers.
    pub fn read(path: &Path, language: &Language) -> Result<Self, FileError> {
        let mut source = Self {
            text: read_text(path)?,
            ..Self::from_bytes(&printable_path(path), language, b"")
        };
        if language.syntax == Syntax::C {
            let folder = path.canonicalize().map_err(FileError::of("read", path))?;
            source.gather_headers(folder.parent().unwrap_or(&folder));
        }
        Ok(source)
    }

    /// Reads a package's program, which is a file or a folder of them. It is `None` if it is in
    /// no language that is known.
    pub fn read_any(path: &Path, languages: &Languages) -> Result<Option<Self>, FileError> {
        if !path.is_dir() {
            let source =
                languages.of(path).map(|language| Self::read(path, language)).transpose()?;
            return Ok(source.filter(|it| {
                !it.text
                    .lines()
                    .next()
                    .is_some_and(|line| line.starts_with("#!") && line.contains("python2"))
            }));
        }
        let mut files = BTreeMap::new();
        for file in fewest_files::files_under(path, 4)?.into_iter().take(MAX_HEADERS) {
            files.insert(
                file.strip_prefix(path).unwrap_or(&file).to_string_lossy().into_owned(),
                read_text(&file)?,
            );
        }
        let has_main = Regex::new(r"\b(int|signed|void|fn)\s+main\s*\(|__main__")
            .expect("the pattern is fixed");
        let rank = |(name, text): &(&String, &String)| {
            (
                !name.to_lowercase().trim_start_matches('_').starts_with("main"),
                !has_main.is_match(text),
            )
        };
        let main = files
            .iter()
            .filter(|(name, _)| languages.of(Path::new(name)).is_some())
            .min_by_key(rank)
            .map(|it| it.0.clone());
        let (main, language) = match main {
            _ if files.contains_key("run") => ("run".to_owned(), languages.named("scripts").ok()),
            Some(main) => (main.clone(), languages.of(Path::new(&main))),
            None => return Ok(None),
        };
        let text = files.remove(&main).unwrap_or_default();
        Ok(language.map(|it| Self {
            name: printable_path(path),
            language: it.id.clone(),
            text,
            headers: files,
        }))
    }

    /// Reads a solution in the language that its package names, or that its extension gives.
    pub fn of_solution(
        solution: &Solution,
        languages: &Languages,
    ) -> Result<Option<Self>, FileError> {
        let source = Self::read_any(&solution.path, languages)?;
        Ok(match &solution.language {
            None => source,
            Some(id) => source
                .zip(languages.named(id).ok())
                .map(|(source, language)| Self { language: language.id.clone(), ..source }),
        })
    }

    /// The files of a whole program for another judge, the main one first. A bare function gets
    /// its driver, unless that needs a file of its own which the language cannot include.
    pub fn standalone(
        &self,
        language: &Language,
        signature: Option<&Signature>,
    ) -> Option<Vec<(String, String)>> {
        let mut unit = self.unit(language, signature);
        let mut text = unit.files.remove(&unit.source)?;
        if let Some(name) = language
            .function
            .as_ref()
            .and_then(|it| it.driver_name.as_ref())
            .filter(|_| unit.is_function)
        {
            let (driver, include) =
                (unit.files.remove(name)?, format!("#include \"{}\"", unit.source));
            text = driver.contains(&include).then(|| driver.replacen(&include, &text, 1))?;
        }
        Some(std::iter::once((unit.source, text)).chain(unit.files).collect())
    }

    /// Source code that has no folder.
    pub fn from_bytes(name: &str, language: &Language, bytes: &[u8]) -> Self {
        Self {
            name: name.to_owned(),
            language: language.id.clone(),
            text: decode(bytes).into_owned(),
            headers: BTreeMap::new(),
        }
    }

    /// Changes whenever its language or any of its files does, and never between releases.
    pub fn key(&self) -> String {
        let headers = self.headers.iter().flat_map(|(name, text)| [name, text]);
        fewest_files::hash_parts([&self.language, &self.text].into_iter().chain(headers))
    }

    fn gather_headers(&mut self, folder: &Path) {
        let include =
            Regex::new(r#"(?m)^\s*#\s*include\s*"([^"\n]+)""#).expect("the pattern is fixed");
        let is_header = |path: &Path| {
            path.extension().is_some_and(|it| {
                HEADER_EXTENSIONS.iter().any(|known| it.eq_ignore_ascii_case(known))
            })
        };
        let mut pending = vec![(std::path::PathBuf::new(), self.text.clone())];
        while let Some((within, text)) = pending.pop() {
            for found in include.captures_iter(&text) {
                let mut relative = within.clone();
                let stays_inside = Path::new(&found[1]).components().all(|part| match part {
                    Component::Normal(name) => (relative.push(name), true).1,
                    Component::ParentDir => relative.pop(),
                    other => other == Component::CurDir,
                });
                let name = relative.to_string_lossy().into_owned();
                let real = folder.join(&relative).canonicalize().ok();
                if let Some(real) = real.filter(|it| {
                    stays_inside && it.starts_with(folder) && is_header(it) && it.is_file()
                }) && self.headers.len() < MAX_HEADERS
                    && !self.headers.contains_key(&name)
                    && let Ok(text) = read_text(&real)
                {
                    self.headers.insert(name, text.clone());
                    relative.pop();
                    pending.push((relative, text));
                }
            }
        }
    }

    pub(crate) fn unit(&self, language: &Language, signature: Option<&Signature>) -> Unit {
        let (mut text, bare) = (self.text.clone(), bare_code(&self.text, language.syntax));
        let find =
            |pattern: &str, text: &str| Regex::new(pattern).ok()?.find(text).map(|it| it.range());
        let package = (language.syntax == Syntax::Java).then(|| java_package(&bare)).flatten();
        // The text is now UTF-8, is built in one folder and gets its `Pair` from the driver.
        let outdated = match language.syntax {
            Syntax::Java => [r"\bpackage\s[^;{]*;", r"\bimport\s+javafx\.util\.(Pair|\*)\s*;"]
                .map(|it| find(it, &bare).filter(|_| package.is_none() || !it.contains("package"))),
            Syntax::Python => [
                find(r"\A(.*\n)?[ \t]*#.*coding[:=].*", &text)
                    .map(|it| text[..it.end].rfind('\n').map_or(0, |at| at + 1)..it.end),
                None,
            ],
            _ => [None, None],
        };
        for range in outdated.into_iter().flatten() {
            let blank: String = text[range.clone()]
                .bytes()
                .map(|it| if it == b'\n' { '\n' } else { ' ' })
                .collect();
            text.replace_range(range, &blank);
        }
        let types = if language.syntax == Syntax::Java { java_types(&bare) } else { Vec::new() };
        let holding = |pattern: &str| {
            let mut holders =
                types.iter().filter(|it| find(pattern, &bare[it.body.clone()]).is_some());
            let preferred =
                holders.clone().find(|it| it.is_public || ["Main", "Solution"].contains(&it.name));
            preferred.or(holders.next()).map(|it| it.name)
        };
        let main_class = holding(r"\bstatic\b[^;{}()]*\bvoid\s+main\s*\([^)]*String")
            .or_else(|| holding(r"\bvoid\s+main\s*\("))
            .unwrap_or("Main");
        let qualified = |class: &str| {
            package.iter().map(String::as_str).chain([class]).collect::<Vec<_>>().join(".")
        };
        let source = language
            .source
            .replace("{class}", types.iter().find(|it| it.is_public).map_or("Main", |it| it.name));
        let entry_of = |file: &str| file.strip_suffix(".java").unwrap_or(file).to_owned();
        let entry =
            if language.syntax == Syntax::Java { qualified(main_class) } else { source.clone() };
        let mut unit = Unit { files: self.headers.clone(), source, entry, is_function: false };

        if let Some((driver, signature)) = language.function.as_ref().zip(signature) {
            let name = if language.syntax == Syntax::Rust {
                snake_case(&signature.name)
            } else {
                signature.name.clone()
            };
            let has =
                |pattern: &Option<Pattern>| pattern.as_ref().map(|it| it.find(&bare).is_some());
            // A main program that reads no input is only its author's own trial of the function.
            let is_program =
                has(&driver.main).unwrap_or(true) && has(&driver.reads).unwrap_or(true);
            if !is_program && find(&format!(r"\b{name}\b"), &bare).is_some() {
                if let Some((range, renamed)) = driver
                    .main
                    .as_ref()
                    .and_then(|it| it.find(&bare))
                    .zip(driver.rename_main.as_ref())
                {
                    text.replace_range(range, renamed);
                }
                let class =
                    holding(&format!(r"\b(int|long|Integer)\s+{name}\s*\(")).unwrap_or("Solution");
                let values =
                    signature.values(driver, has(&driver.method) == Some(true), &qualified(class));
                let missing =
                    driver.unless.iter().filter(|(pattern, _)| pattern.find(&bare).is_none());
                let supplied: String = missing.map(|(_, line)| format!("{line}\n")).collect();
                let top = package.as_ref().and_then(|_| bare.find(';')).map_or(0, |at| at + 1);
                text.insert_str(top, &substitute(&driver.before, &values));
                text += &format!("\n\n{supplied}{}", substitute(&driver.after, &values));
                if let Some(file) = &driver.driver_name {
                    unit.files.insert(file.clone(), substitute(&driver.driver, &values));
                    unit.entry = entry_of(file);
                }
                unit.is_function = true;
            }
        }
        unit.files.insert(unit.source.clone(), text);
        unit
    }
}

impl Signature {
    /// The function's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    fn values(
        &self,
        driver: &FunctionDriver,
        is_method: bool,
        class: &str,
    ) -> Vec<(&'static str, String)> {
        let mut values = vec![
            ("@NAME@", self.name.clone()),
            ("@SNAKE_NAME@", snake_case(&self.name)),
            ("@CLASS@", class.to_owned()),
            ("@ROWS@", self.rows.to_string()),
            ("@COLUMNS@", self.columns.to_string()),
            ("@BOARD_COUNT@", self.boards.to_string()),
            ("@COUNTED@", u8::from(self.is_counted).to_string()),
            ("@PACKED@", u8::from(self.is_packed).to_string()),
        ];
        let board = |index: usize| {
            substitute(&driver.board.replace("@INDEX@", &index.to_string()), &values)
        };
        let boards = (0..self.boards).map(board).collect::<Vec<_>>().join(", ");
        values.push(("@BOARDS@", boards));
        let call = driver.calls.get(usize::from(is_method)).or(driver.calls.first());
        values.push(("@CALL@", substitute(call.map_or("", String::as_str), &values)));
        values
    }
}

fn snake_case(name: &str) -> String {
    let spell = |(at, letter): (usize, char)| {
        (letter.is_ascii_uppercase() && at > 0)
            .then_some('_')
            .into_iter()
            .chain([letter.to_ascii_lowercase()])
    };
    name.char_indices().flat_map(spell).collect()
}
