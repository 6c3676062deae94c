//! Formulas as MathML, which needs no script and no font.

use askama::filters::{Html, escape};
use pulldown_latex::config::{DisplayMode, RenderConfig};
use pulldown_latex::{Parser, Storage, push_mathml};

/// A macro could expand without end, and a quotation mark could close an attribute.
const FORBIDDEN: [&str; 4] = ["\\def", "\\let", "newcommand", "\""];

/// A character of markup, which the renderer would copy into its output as it is. So the renderer
/// is given a stand-in that no LaTeX command produces, and the entity replaces that afterwards.
struct Masked {
    character: char,
    stand_in: &'static str,
    entity: &'static str,
}

const MASKED: [Masked; 2] = [
    Masked { character: '<', stand_in: "\u{2aa6}", entity: "&lt;" },
    Masked { character: '>', stand_in: "\u{2aa7}", entity: "&gt;" },
];

/// The HTML for a formula in LaTeX. One that cannot be rendered safely is shown as code.
pub(super) fn to_html(source: &str, display_mode: DisplayMode) -> String {
    to_mathml(source, display_mode).unwrap_or_else(|| {
        let Ok(escaped) = escape(source, Html);
        format!("<code>{escaped}</code>")
    })
}

/// The MathML for a formula, or `None` if it has an error or anything forbidden.
fn to_mathml(source: &str, display_mode: DisplayMode) -> Option<String> {
    if FORBIDDEN.iter().any(|forbidden| source.contains(forbidden)) {
        return None;
    }
    let source = mask(source);
    let storage = Storage::new();
    // The renderer would put its own report of an error into the page, so errors are sought first.
    if Parser::new(&source, &storage).any(|event| event.is_err()) {
        return None;
    }
    let mut mathml = String::new();
    let config = RenderConfig { display_mode, ..RenderConfig::default() };
    push_mathml(&mut mathml, Parser::new(&source, &storage), config).ok()?;
    // The renderer escapes its own entity for the space that `~` and `\ ` give.
    Some(unmask(mathml).replace("<mtext>&amp;nbsp;</mtext>", "<mtext>&nbsp;</mtext>"))
}

fn mask(source: &str) -> String {
    let mut masked = source.to_owned();
    for Masked { character, stand_in, .. } in MASKED {
        masked = masked.replace(character, stand_in);
    }
    masked
}

/// Puts the entities in place of the stand-ins.
fn unmask(mut mathml: String) -> String {
    for Masked { stand_in, entity, .. } in MASKED {
        // The renderer takes a stand-in for a variable, but it must be spaced as an operator.
        mathml = mathml.replace(&format!("<mi>{stand_in}</mi>"), &format!("<mo>{entity}</mo>"));
        mathml = mathml.replace(stand_in, entity);
    }
    mathml
}

#[cfg(test)]
mod tests {
    use super::*;

    fn inline(source: &str) -> String {
        to_html(source, DisplayMode::Inline)
    }

    #[test]
    fn angle_brackets_are_operators_or_text_and_never_markup() {
        assert!(inline("a<b").contains("<mi>a</mi><mo>&lt;</mo><mi>b</mi>"));
        assert!(inline("\\text{<q>}").contains("<mtext>&lt;q&gt;</mtext>"));
    }

    #[test]
    fn a_fixed_space_is_shown_as_a_space() {
        assert_eq!(inline("a\\ b~c").matches("<mtext>&nbsp;</mtext>").count(), 2);
    }

    #[test]
    fn a_macro_or_an_error_is_shown_as_code() {
        assert_eq!(inline("\\def\\a{<}"), "<code>\\def\\a{&#60;}</code>");
        assert_eq!(inline("\\nosuch"), "<code>\\nosuch</code>");
    }
}
