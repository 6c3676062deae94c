//! The files of one build, and which of them is run.

use std::collections::BTreeMap;
use std::ops::Range;

use fewest_task::Signature;
use serde::Serialize;

use crate::language::definition::{Language, Syntax};
use crate::source::code::Source;
use crate::source::scan::bare_code;
use crate::source::unbuffered::PYTHON_LAUNCHER_FILE;
use crate::unit::driver::FunctionSolution;
use crate::unit::java::{DEFAULT_CLASS, JavaFile};
use crate::unit::python;

/// All that a compiler is given for one source.
#[derive(Debug, Default, Serialize)]
pub(crate) struct Unit {
    /// The texts by relative path.
    pub files: BTreeMap<String, String>,
    /// The name of the file that holds the submitted text.
    pub source_file: String,
    /// The file or class that is run.
    pub entry: String,
    /// Whether the source only defines a function, which a driver calls.
    pub is_function: bool,
}

impl Unit {
    /// Lays out `source`. With a `signature`, a source that only defines that function gets a
    /// driver. The submitted lines keep their numbers, so that a compiler's messages fit them.
    pub fn new(source: &Source, language: &Language, signature: Option<&Signature>) -> Self {
        let bare = bare_code(&source.text, language.syntax);
        let java = (language.syntax == Syntax::Java).then(|| JavaFile::new(&bare));
        let class = java.as_ref().map_or(DEFAULT_CLASS, JavaFile::public_class);
        let source_file = language.source.replace("{class}", class);
        let mut entry = source_file.clone();
        let mut files = source.headers.clone();
        let mut text = source.text.clone();

        if let Some(java) = &java {
            entry = java.main_class();
            for declaration in java.unwanted_declarations() {
                blank(&mut text, declaration);
            }
        } else if language.syntax == Syntax::Python
            && let Some(line) = python::coding_line(&text)
        {
            blank(&mut text, line);
        }

        if files.contains_key(PYTHON_LAUNCHER_FILE) {
            entry = PYTHON_LAUNCHER_FILE.to_owned();
        }

        let function = signature.and_then(|signature| {
            FunctionSolution::recognize(&bare, language, signature, java.as_ref())
        });
        if let Some(function) = &function {
            function.wrap(&mut text);
            if let Some(driver) = function.driver_file() {
                // Java runs a class, where other languages run a file.
                entry = driver.name.strip_suffix(".java").unwrap_or(&driver.name).to_owned();
                files.insert(driver.name, driver.text);
            }
        }
        files.insert(source_file.clone(), text);
        Self { files, source_file, entry, is_function: function.is_some() }
    }
}

/// Overwrites a part of `text` with spaces, so that the rest keeps its offsets and lines.
fn blank(text: &mut String, part: Range<usize>) {
    let spaces: String =
        text[part.clone()].bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }).collect();
    text.replace_range(part, &spaces);
}

impl Source {
    /// The names and texts of a whole program's files, for another judge, with the main one first.
    ///
    /// A source that only defines a function gets its driver. That gives `None` if the driver is a
    /// file of its own and cannot be merged with the source, as it can where it has an `#include`.
    pub fn standalone(
        &self,
        language: &Language,
        signature: Option<&Signature>,
    ) -> Option<Vec<(String, String)>> {
        let mut unit = Unit::new(self, language, signature);
        let mut text = unit.files.remove(&unit.source_file)?;
        if unit.is_function
            && let Some(function) = &language.function
            && let Some(driver_name) = &function.driver_name
        {
            let driver = unit.files.remove(driver_name)?;
            let include = format!("#include \"{}\"", unit.source_file);
            let (before, after) = driver.split_once(&include)?;
            text = format!("{before}{text}{after}");
        }
        let mut files = vec![(unit.source_file, text)];
        files.extend(unit.files);
        Some(files)
    }
}

#[cfg(test)]
mod tests {
    use fewest_task::Grids;

    use super::*;
    use crate::language::languages::Languages;

    fn signature() -> Signature {
        Signature::new("solve", Grids::new(2, 3, 1))
    }

    fn unit(language_id: &str, text: &str) -> Unit {
        let languages = Languages::built_in();
        let language = languages.find(language_id).unwrap();
        Unit::new(&Source::from_bytes("", language, text.as_bytes()), language, Some(&signature()))
    }

    fn standalone(language_id: &str, text: &str) -> Option<Vec<(String, String)>> {
        let languages = Languages::built_in();
        let language = languages.find(language_id).unwrap();
        Source::from_bytes("", language, text.as_bytes()).standalone(language, Some(&signature()))
    }

    #[test]
    fn a_python_program_loses_only_its_coding_line() {
        let unit = unit("python", "# coding=gbk\ninput()  # solve\n");
        assert_eq!(unit.files["main.py"], "            \ninput()  # solve\n");
        assert_eq!(unit.entry, "main.py");
        assert!(!unit.is_function);
    }

    #[test]
    fn a_java_program_is_named_after_its_class_and_loses_its_package() {
        let unit = unit("java", "package a;\npublic class Go { void main() {} }");
        assert_eq!(unit.files["Go.java"], "          \npublic class Go { void main() {} }");
        assert_eq!(unit.entry, "Go");
    }

    #[test]
    fn a_java_function_gets_imports_after_its_package_and_a_driver() {
        let unit = unit("java", "package a;\nclass Own { a.Own own; int solve() {} }");
        assert!(unit.files["Main.java"].starts_with("package a;import java.util.*;"));
        assert!(unit.files["Main.java"].contains("\nclass Pair<K, V>"));
        assert!(unit.files["FewestDriver.java"].contains("Class.forName(\"a.Own\")"));
        assert_eq!(unit.entry, "FewestDriver");
        assert!(unit.is_function);
    }

    #[test]
    fn a_rust_function_has_its_own_main_renamed() {
        let unit = unit("rust", "fn main() {}\nfn solve() {}");
        let start = "fn fewest_unused_main() {}\nfn solve() {}\n\nstruct Solution;\nuse ";
        assert!(unit.files["main.rs"].starts_with(start));
        assert_eq!(unit.files.len(), 1);
    }

    #[test]
    fn a_function_stands_alone_only_where_its_driver_includes_it() {
        let files = standalone("cpp", "int solve();").unwrap();
        let [(name, text)] = files.as_slice() else { panic!("{files:?}") };
        assert_eq!(name, "main.cpp");
        assert!(text.contains("fewest_unused_main\nint solve();\n\n\n#undef main"));
        assert_eq!(standalone("python", "def solve(): pass"), None);
    }
}
