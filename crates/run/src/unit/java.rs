//! The package and the classes of a Java file, which decide its name and how it is run.

use std::ops::Range;

use crate::language::definition::first_match;

/// The class that contest sites expect a program to have.
pub(super) const DEFAULT_CLASS: &str = "Main";
/// The class in which LeetCode expects a function.
pub(super) const SOLUTION_CLASS: &str = "Solution";

const TYPE_KEYWORDS: [&str; 4] = ["class", "interface", "enum", "record"];
const PACKAGE_LINE: &str = r"\bpackage\s[^;{]*;";
const JAVAFX_PAIR_IMPORT: &str = r"\bimport\s+javafx\.util\.(Pair|\*)\s*;";
const CLASSIC_MAIN: &str = r"\bstatic\b[^;{}()]*\bvoid\s+main\s*\([^)]*String";
const ANY_MAIN: &str = r"\bvoid\s+main\s*\(";

/// The outline of a Java file.
pub(super) struct JavaFile<'a> {
    /// Its code, with comments and strings blanked.
    bare: &'a str,
    /// Its package, if the code depends on that. Otherwise the file is built without one.
    package: Option<String>,
    types: Vec<TopLevelType<'a>>,
}

/// A class, interface, enum or record that is not inside another.
struct TopLevelType<'a> {
    name: &'a str,
    is_public: bool,
    body: &'a str,
}

impl<'a> JavaFile<'a> {
    /// Outlines code whose comments and strings have been blanked.
    pub fn new(bare: &'a str) -> Self {
        Self { bare, package: needed_package(bare), types: top_level_types(bare) }
    }

    /// The declarations to leave out: a package that is not needed, and an import of JavaFX's
    /// `Pair`, which the JDK lacks and the function driver supplies.
    pub fn unwanted_declarations(&self) -> Vec<Range<usize>> {
        let mut expressions = vec![JAVAFX_PAIR_IMPORT];
        if self.package.is_none() {
            expressions.push(PACKAGE_LINE);
        }
        expressions.iter().filter_map(|expression| first_match(expression, self.bare)).collect()
    }

    /// The first offset at which imports may be added, which is after a package that is kept.
    pub fn imports_offset(&self) -> usize {
        match self.bare.find(';') {
            Some(semicolon) if self.package.is_some() => semicolon + 1,
            _ => 0,
        }
    }

    /// The class that the file must be named after.
    pub fn public_class(&self) -> &str {
        let public = self.types.iter().find(|declared| declared.is_public);
        public.map_or(DEFAULT_CLASS, |declared| declared.name)
    }

    /// The full name of the class to run.
    pub fn main_class(&self) -> String {
        let class = self.type_holding(CLASSIC_MAIN).or_else(|| self.type_holding(ANY_MAIN));
        // Any class that exists makes Java say that `main` is missing, and not the class.
        self.qualified(class.or_else(|| self.type_holding("")).unwrap_or(DEFAULT_CLASS))
    }

    /// The full name of the class that defines the method `name`, which returns a number.
    pub fn class_defining(&self, name: &str) -> String {
        let class = self.type_holding(&format!(r"\b(int|long|Integer)\s+{name}\s*\("));
        self.qualified(class.unwrap_or(SOLUTION_CLASS))
    }

    /// A type in whose body `expression` matches. One that is public or has a usual name is
    /// preferred, since helper classes often have a `main` for trying them out.
    fn type_holding(&self, expression: &str) -> Option<&'a str> {
        let mut first_holder = None;
        for declared in &self.types {
            if first_match(expression, declared.body).is_none() {
                continue;
            }
            if declared.is_public || [DEFAULT_CLASS, SOLUTION_CLASS].contains(&declared.name) {
                return Some(declared.name);
            }
            first_holder.get_or_insert(declared.name);
        }
        first_holder
    }

    fn qualified(&self, class: &str) -> String {
        match &self.package {
            Some(package) => format!("{package}.{class}"),
            None => class.to_owned(),
        }
    }
}

fn is_identifier_character(character: char) -> bool {
    character.is_alphanumeric() || character == '_' || character == '$'
}

/// The file's package, if the code refers to something through the package's name.
fn needed_package(bare: &str) -> Option<String> {
    let (declaration, code) = bare.trim_start().strip_prefix("package")?.split_once(';')?;
    let package: String = declaration.split_whitespace().collect();
    let is_needed = code.match_indices(&format!("{package}.")).any(|(start, _)| {
        let before = &code[..start];
        !before.ends_with(is_identifier_character) && !before.ends_with('.')
    });
    is_needed.then_some(package)
}

/// Finds the types by their braces. The body of one that is never closed runs to the end.
fn top_level_types(bare: &str) -> Vec<TopLevelType<'_>> {
    let mut types = Vec::new();
    let mut rest = bare;
    while let Some(brace) = rest.find('{') {
        let header = rest[..brace].rsplit([';', '}']).next().unwrap_or_default();
        let (body, after) = rest[brace..].split_at(block_length(&rest[brace..]));
        let words: Vec<_> = header
            .split(|character| !is_identifier_character(character))
            .filter(|word| !word.is_empty())
            .collect();
        if let Some(&[_, name]) = words.windows(2).find(|pair| TYPE_KEYWORDS.contains(&pair[0])) {
            types.push(TopLevelType { name, is_public: words.contains(&"public"), body });
        }
        rest = after;
    }
    types
}

/// The offset of the brace that closes the one that `code` begins with, or else its length.
fn block_length(code: &str) -> usize {
    let mut depth = 0;
    for (offset, brace) in code.match_indices(['{', '}']) {
        depth += if brace == "{" { 1 } else { -1 };
        if depth == 0 {
            return offset;
        }
    }
    code.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    const MAIN: &str = "public static void main(String[] arguments) {}";

    #[test]
    fn the_public_class_names_the_file_and_the_one_with_main_is_run() {
        let code =
            format!("import a.b; public class Board {{ class Inner {{}} }} class Go {{ {MAIN} }}");
        let file = JavaFile::new(&code);
        assert_eq!(file.public_class(), "Board");
        assert_eq!(file.main_class(), "Go");
    }

    #[test]
    fn a_usual_name_wins_among_several_mains() {
        let code = format!("class Helper {{ {MAIN} }} class Main {{ {MAIN} }}");
        assert_eq!(JavaFile::new(&code).main_class(), "Main");
        let code = format!("class Main {{ void main() {{}} }} class Real {{ {MAIN} }}");
        assert_eq!(JavaFile::new(&code).main_class(), "Real");
    }

    #[test]
    fn a_package_is_kept_only_if_the_code_names_it() {
        let unneeded = JavaFile::new("package a.b; class Main { data.b.C c; x.a.b.C d; }");
        assert_eq!(unneeded.unwanted_declarations(), vec![Range { start: 0, end: 12 }]);
        assert_eq!(unneeded.main_class(), "Main");
        assert_eq!(unneeded.imports_offset(), 0);

        let needed = JavaFile::new("package a.b; class Own { a.b.Own own; int f() {} }");
        assert!(needed.unwanted_declarations().is_empty());
        assert_eq!(needed.class_defining("f"), "a.b.Own");
        assert_eq!(needed.imports_offset(), 12);
    }
}
