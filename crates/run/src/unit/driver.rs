//! Making a program of a solution that only defines a function, as on LeetCode.

use fewest_task::{Grids, Parameters, Signature};

use crate::language::definition::{FunctionDriver, Language, Pattern, Syntax, first_match};
use crate::template::Placeholders;
use crate::unit::fields;
use crate::unit::java::{JavaFile, SOLUTION_CLASS};

/// A solution that defines the problem's function, with the language's driver filled in for it.
pub(super) struct FunctionSolution<'a> {
    driver: &'a FunctionDriver,
    /// The solution's code, with comments and strings blanked.
    bare: &'a str,
    /// Where the driver's opening code goes.
    prelude_offset: usize,
    placeholders: Placeholders,
}

/// A driver that is a file of its own.
pub(super) struct DriverFile {
    pub name: String,
    pub text: String,
}

impl<'a> FunctionSolution<'a> {
    /// Gives `None` if the language has no driver, or if the code is a whole program or does not
    /// name the function. `java` is the code's outline, if it is Java.
    pub fn recognize(
        bare: &'a str,
        language: &'a Language,
        signature: &Signature,
        java: Option<&JavaFile<'_>>,
    ) -> Option<Self> {
        let driver = language.function.as_ref()?;
        let name = match language.syntax {
            Syntax::Rust => snake_case(signature.name()),
            _ => signature.name().to_owned(),
        };
        if is_whole_program(driver, bare) || first_match(&format!(r"\b{name}\b"), bare).is_none() {
            return None;
        }
        let (mut placeholders, reader, each_case) = match signature.parameters() {
            Parameters::Grids(grids) => {
                (grid_placeholders(driver, *grids), &driver.reader, &driver.each_case)
            }
            Parameters::Fields { fields: call } => {
                let parts = driver.fields.as_ref()?;
                (fields::placeholders(parts, call), &parts.reader, &parts.each_case)
            }
        };
        placeholders.set("@NAME@", signature.name());
        placeholders.set("@SNAKE_NAME@", snake_case(signature.name()));
        match java {
            Some(java) => placeholders.set("@CLASS@", java.class_defining(&name)),
            None => placeholders.set("@CLASS@", SOLUTION_CLASS),
        }
        placeholders.set("@CALL@", placeholders.fill(call_template(driver, bare)));
        placeholders.set("@READER@", placeholders.fill(reader.trim_end()));
        placeholders.set("@LOOP@", placeholders.fill(each_case.trim_end()));
        let prelude_offset = java.map_or(0, JavaFile::imports_offset);
        Some(Self { driver, bare, prelude_offset, placeholders })
    }

    /// Adds the driver's code around the solution's `text`.
    pub fn wrap(&self, text: &mut String) {
        if let Some(renamed) = &self.driver.rename_main
            && let Some(main) = &self.driver.main
            && let Some(place) = main.find(self.bare)
        {
            text.replace_range(place, renamed);
        }
        text.insert_str(self.prelude_offset, &self.placeholders.fill(&self.driver.before));
        text.push_str("\n\n");
        for (pattern, line) in &self.driver.unless {
            if !pattern.is_in(self.bare) {
                text.push_str(line);
                text.push('\n');
            }
        }
        text.push_str(&self.placeholders.fill(&self.driver.after));
    }

    /// The file that calls the function, in a language where that is separate from the solution.
    pub fn driver_file(&self) -> Option<DriverFile> {
        let name = self.driver.driver_name.clone()?;
        Some(DriverFile { name, text: self.placeholders.fill(&self.driver.driver) })
    }
}

/// Whether the code has a main function and reads input, as far as the language lets us tell.
/// A main function that reads nothing is only its author's own trial of the function.
fn is_whole_program(driver: &FunctionDriver, bare: &str) -> bool {
    let is_found = |pattern: &Pattern| pattern.is_in(bare);
    driver.main.as_ref().is_none_or(is_found) && driver.reads.as_ref().is_none_or(is_found)
}

fn grid_placeholders(driver: &FunctionDriver, grids: Grids) -> Placeholders {
    let mut placeholders = Placeholders::default();
    placeholders.set("@ROWS@", grids.rows);
    placeholders.set("@COLUMNS@", grids.columns);
    placeholders.set("@BOARD_COUNT@", grids.per_case);
    placeholders.set("@COUNTED@", u8::from(grids.is_counted));
    placeholders.set("@PACKED@", u8::from(grids.is_packed));
    let arguments: Vec<_> = (0..grids.per_case)
        .map(|index| placeholders.fill(&driver.board.replace("@INDEX@", &index.to_string())))
        .collect();
    placeholders.set("@BOARDS@", arguments.join(", "));
    placeholders
}

/// The driver's call of a method if the code defines one, and otherwise of a free function.
fn call_template<'a>(driver: &'a FunctionDriver, bare: &str) -> &'a str {
    let is_method = driver.method.as_ref().is_some_and(|method| method.is_in(bare));
    match driver.calls.as_slice() {
        [_, method_call, ..] if is_method => method_call,
        [function_call, ..] => function_call,
        [] => "",
    }
}

/// `slidingPuzzle` as `sliding_puzzle`.
fn snake_case(name: &str) -> String {
    let mut snake = String::new();
    for letter in name.chars() {
        if letter.is_ascii_uppercase() && !snake.is_empty() {
            snake.push('_');
        }
        snake.push(letter.to_ascii_lowercase());
    }
    snake
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::languages::Languages;

    /// The call that the driver makes, if `code` is taken for a function.
    fn call(language_id: &str, code: &str) -> Option<String> {
        let languages = Languages::built_in();
        let language = languages.find(language_id).unwrap();
        let signature = Signature::new("minMoves", Grids::new(2, 3, 2));
        let solution = FunctionSolution::recognize(code, language, &signature, None)?;
        Some(solution.placeholders.fill("@CALL@"))
    }

    #[test]
    fn a_function_and_a_method_are_called_differently() {
        assert_eq!(
            call("python", "def minMoves(s, g)").unwrap(),
            "scope['minMoves'](board(), board())"
        );
        assert_eq!(
            call("python", "class Solution: def minMoves(self, s, g)").unwrap(),
            "scope['Solution']().minMoves(board(), board())"
        );
        assert_eq!(
            call("c", "int minMoves()").unwrap(),
            "minMoves(fewest_rows[0], 2, fewest_widths, fewest_rows[1], 2, fewest_widths)"
        );
    }

    #[test]
    fn code_is_a_whole_program_only_if_its_main_reads_input() {
        assert!(call("cpp", "int minMoves(); int main() { minMoves(); }").is_some());
        assert_eq!(call("cpp", "int minMoves(); int main() { cin >> n; }"), None);
        assert_eq!(call("python", "def minMoves(): input()"), None);
    }

    #[test]
    fn the_function_must_have_its_name_in_the_style_of_the_language() {
        assert_eq!(call("cpp", "int minMoves2();"), None);
        assert_eq!(call("rust", "fn minMoves()"), None);
        assert!(call("rust", "fn min_moves()").is_some());
        assert_eq!(snake_case("MinMoves"), "min_moves");
    }
}
