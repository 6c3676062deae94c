//! TOML as people type it, and its errors in their words.
//!
//! `toml` reports serde's errors only as English sentences, so this is the one place that must
//! read a message. The tests below fail if a new version words them differently.

use crate::characters::{is_blank, name_of_lookalike};
use crate::diagnostic::{Fault, Span, nearest};

/// Serde's words for Rust's types, and a setter's words for the same things.
const PLAIN_WORDS: [(&str, &str); 8] = [
    ("missing field", "missing key"),
    ("usize", "a whole number, 0 or more"),
    ("u32", "a whole number, 0 or more"),
    ("u64", "a whole number, 0 or more"),
    ("i32", "a whole number"),
    ("i64", "a whole number"),
    ("f64", "a number"),
    ("a sequence", "a list"),
];

/// Replaces no-break spaces and their like, which come with text pasted from a web page and which
/// TOML refuses. A file that parses is left alone, since a title may hold such a space on purpose.
pub fn with_plain_spaces(text: String) -> String {
    let is_odd_space = |character: char| is_blank(character) && !character.is_ascii_whitespace();
    if text.contains(is_odd_space) && toml::de::DeTable::parse(&text).is_err() {
        text.replace(is_odd_space, " ")
    } else {
        text
    }
}

/// Puts an error in the TOML `text` in plain words, with advice where there is some to give.
pub fn explain_toml(error: &toml::de::Error, text: &str) -> Fault {
    let span = error.span().unwrap_or(0..0);
    let unknown = unknown_word(&span, error.message(), "unknown field `", "key")
        .or_else(|| unknown_word(&span, error.message(), "unknown variant `", "value"));
    if let Some(fault) = unknown {
        return fault;
    }

    let mut message = error.message().to_owned();
    for (technical, plain) in PLAIN_WORDS {
        message = message.replace(technical, plain);
    }
    let mut help = lookalike_advice(text, &span);
    if help.is_none() && message == "missing key `format`" {
        help = Some("begin the file with `format = 1`".to_owned());
    }
    Fault { span, message, help }
}

/// Explains a message such as "unknown field `x`, expected one of `y`, `z`", if that is what
/// `message` is. `noun` is what a setter calls the unknown thing.
fn unknown_word(span: &Span, message: &str, opening: &str, noun: &str) -> Option<Fault> {
    let (word, expected) = message.strip_prefix(opening)?.rsplit_once("`, expected")?;
    // Every second piece lies between a pair of backquotes.
    let known: Vec<_> = expected.split('`').skip(1).step_by(2).collect();
    let help = match nearest(word, known.iter().copied()) {
        Some(meant) => format!("did you mean `{meant}`?"),
        None => format!("the {noun}s here are `{}`", known.join("`, `")),
    };
    Some(Fault::new(span.clone(), format!("unknown {noun} `{word}`")).help(help))
}

/// Names the first character in `span` that only looks like ASCII, such as a curly quote.
fn lookalike_advice(text: &str, span: &Span) -> Option<String> {
    let rest_of_line = text.get(span.start..)?.lines().next()?;
    rest_of_line.chars().take(span.len().max(1)).find_map(|character| {
        let (name, meant) = name_of_lookalike(character)?;
        Some(format!("`{character}` is a {name}; write `{meant}`"))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Debug, serde::Deserialize)]
    #[serde(deny_unknown_fields)]
    #[expect(dead_code, reason = "only the errors are looked at")]
    struct Settings {
        format: u32,
        turn: Option<Turn>,
        cells: Option<Vec<i64>>,
    }

    #[derive(Debug, serde::Deserialize)]
    #[serde(rename_all = "lowercase")]
    enum Turn {
        Half,
        Clockwise,
    }

    #[track_caller]
    fn assert_explained(text: &str, message: &str, help: Option<&str>) {
        let fault = explain_toml(&toml::from_str::<Settings>(text).unwrap_err(), text);
        assert_eq!((fault.message.as_str(), fault.help.as_deref()), (message, help));
    }

    #[test]
    fn unknown_words_get_a_suggestion_or_the_list() {
        assert_explained("fromat = 1", "unknown key `fromat`", Some("did you mean `format`?"));
        let values = "the values here are `half`, `clockwise`";
        assert_explained("format = 1\nturn = 'zz'", "unknown value `zz`", Some(values));
    }

    #[test]
    fn types_are_named_in_plain_words() {
        let advice = "begin the file with `format = 1`";
        assert_explained("", "missing key `format`", Some(advice));
        let number = "invalid type: string \"1\", expected a whole number, 0 or more";
        assert_explained("format = '1'", number, None);
        let list = "invalid type: integer `3`, expected a list";
        assert_explained("format = 1\ncells = 3", list, None);
    }

    #[test]
    fn a_curly_quote_is_named() {
        let text = "turn = “half”";
        let fault = explain_toml(&toml::from_str::<Settings>(text).unwrap_err(), text);
        assert_eq!(fault.help.as_deref(), Some("`“` is a curly quote; write `\"`"));
    }

    #[test]
    fn odd_spaces_are_replaced_only_where_toml_refuses_them() {
        assert_eq!(with_plain_spaces("a\u{a0}= 1".into()), "a = 1");
        assert_eq!(with_plain_spaces("a = '\u{3000}'".into()), "a = '\u{3000}'");
    }
}
