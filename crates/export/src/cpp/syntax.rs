//! Spelling values and whole programs in C++.

use std::fmt::Display;

pub(super) use fewest_script::cpp_string as string_literal;
use fewest_task::Convention;

/// The includes, types and text helpers that every program begins with.
const PRELUDE: [&str; 2] = [include_str!("types.cpp"), include_str!("text.cpp")];

/// A whole program: a comment that gives its `title`, the prelude, and then `parts`.
pub(super) fn program(title: &str, parts: &[&str]) -> String {
    let body = [&PRELUDE, parts].concat().join("\n");
    format!("// {title}, made by fewest from the problem's definition.\n{body}")
}

/// The `main` of a checker, which takes its files and gives its verdict as Kattis expects if that
/// is the `convention`, and otherwise as testlib does.
pub(super) fn checker_main(convention: Convention) -> &'static str {
    match convention {
        Convention::Kattis => include_str!("kattis_main.cpp"),
        _ => include_str!("testlib_main.cpp"),
    }
}

/// An initializer list, such as `{1, 2}`.
pub(super) fn braced_list(items: impl IntoIterator<Item = impl Display>) -> String {
    let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    format!("{{{}}}", items.join(", "))
}

/// An initializer list for a `vector<string>`. Each item names its type, because two bare literals
/// would be taken for the ends of a range.
pub(super) fn string_list(texts: &[String]) -> String {
    braced_list(texts.iter().map(|text| format!("string({})", string_literal(text))))
}

/// The line that defines a constant. `declaration` is its type and its name.
pub(super) fn constant(declaration: &str, value: impl Display) -> String {
    format!("const {declaration} = {value};\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_literal_holds_any_bytes() {
        assert_eq!(string_literal("a\"\\??/\n"), r#""a\"\\\?\?/\n""#);
        assert_eq!(string_literal(b"\x001\xff"), r#""\0001\377""#);
    }

    #[test]
    fn strings_in_a_list_name_their_type() {
        assert_eq!(string_list(&["a".into(), String::new()]), r#"{string("a"), string("")}"#);
    }
}
