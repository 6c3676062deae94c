//! Reading the TOML, and putting its errors in a setter's words.

use fewest_files::{is_blank, name_of_lookalike};

use super::raw::{At, Definition};
use crate::{Fault, nearest};

const FORMAT: i64 = 1;

/// Text pasted from a page may be indented with spaces that TOML refuses. A file that reads
/// as it stands is left alone, since a title may hold such a space on purpose.
pub fn with_plain_spaces(text: String) -> String {
    let is_odd = |character: char| is_blank(character) && !character.is_ascii_whitespace();
    if text.contains(is_odd) && toml::de::DeTable::parse(&text).is_err() {
        text.replace(is_odd, " ")
    } else {
        text
    }
}

pub fn parse(text: &str) -> Result<Definition, Fault> {
    #[derive(serde::Deserialize)]
    struct Version {
        format: Option<At<i64>>,
    }
    let version: Version = toml::from_str(text).map_err(|error| explain_toml(&error, text))?;
    if let Some(format) = version.format.filter(|format| **format != FORMAT) {
        let message = format!("this fewest reads format {FORMAT}, not {}", *format);
        return Err(format.fault(message).help("upgrade fewest, or correct the number"));
    }
    toml::from_str(text).map_err(|error| explain_toml(&error, text))
}

/// A TOML error in plain words, with a suggestion for an unknown key.
pub fn explain_toml(error: &toml::de::Error, text: &str) -> Fault {
    let (span, message) = (error.span().unwrap_or(0..0), error.message());
    for (opening, noun) in [("unknown field `", "key"), ("unknown variant `", "value")] {
        if let Some((word, rest)) =
            message.strip_prefix(opening).and_then(|it| it.rsplit_once("`, expected"))
        {
            let known: Vec<_> = rest.split('`').skip(1).step_by(2).collect();
            let help = match nearest(word, known.iter().copied()) {
                Some(meant) => format!("did you mean `{meant}`?"),
                None => format!("the {noun}s here are `{}`", known.join("`, `")),
            };
            return Fault::new(span, format!("unknown {noun} `{word}`")).help(help);
        }
    }
    let plain = [("missing field", "missing key"), ("usize", "a whole number, 0 or more")];
    let numbers = ["u32", "u64"].map(|it| (it, plain[1].1));
    let others = [
        ("i32", "a whole number"),
        ("i64", "a whole number"),
        ("f64", "a number"),
        ("a sequence", "a list"),
    ];
    let message = (plain.iter().chain(&numbers).chain(&others))
        .fold(message.to_owned(), |it, (from, to)| it.replace(from, to));
    let line = text.get(span.start..).and_then(|rest| rest.lines().next()).unwrap_or_default();
    let lookalike =
        line.chars().take(span.len().max(1)).find_map(|it| Some((it, name_of_lookalike(it)?)));
    let fault = Fault::new(span, message);
    match lookalike {
        Some((found, (name, meant))) => {
            fault.help(format!("`{found}` is a {name}; write `{meant}`"))
        }
        None if fault.message == "missing key `format`" => {
            fault.help("begin the file with `format = 1`")
        }
        None => fault,
    }
}
