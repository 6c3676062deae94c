//! The patterns of messages, each with its translation.

use crate::pattern::{Filler, Pattern};

/// Stands between a pattern and its translation.
const ARROW: &str = " => ";
/// Ends a noun that `counted` makes plural.
const OPTIONAL_PLURAL: &str = "(s)";
/// Messages are put together from only a few others. A checker's own could nest without end.
const MAX_NESTING: usize = 8;

/// English patterns and their translations. The first pattern that fits a message counts.
pub(crate) struct Catalogue {
    entries: Vec<(String, &'static str)>,
}

impl Catalogue {
    /// Reads one entry from each line that has an arrow and is no comment.
    pub fn parse(text: &'static str) -> Self {
        let mut entries = Vec::new();
        let lines = text.lines().filter(|line| !line.starts_with('#'));
        for (english, translation) in lines.filter_map(|line| line.split_once(ARROW)) {
            entries.extend(spellings(english).into_iter().map(|spelling| (spelling, translation)));
        }
        Self { entries }
    }

    /// Translates each line of `message` whose pattern is known.
    pub fn translate(&self, message: &str) -> String {
        let lines: Vec<_> = message.split('\n').map(|line| self.translate_line(line, 0)).collect();
        lines.join("\n")
    }

    fn translate_line(&self, message: &str, nesting: usize) -> String {
        let mut entries = self.entries.iter().filter(|_| nesting < MAX_NESTING);
        let translated = entries.find_map(|(english, translation)| {
            // Most patterns are ruled out by their first words, without being parsed.
            message.strip_prefix(english.split('{').next()?)?;
            let pattern = Pattern::parse(english);
            let fillings = pattern.fillings(message)?;
            let translation = Pattern::parse(translation);
            let mut text = translation.start.to_owned();
            for hole in &translation.holes {
                let position = pattern.holes.iter().position(|known| known.name == hole.name)?;
                text += &match pattern.holes[position].filler {
                    Filler::Message => self.translate_line(fillings[position], nesting + 1),
                    Filler::Text | Filler::Number => fillings[position].to_owned(),
                };
                text += hole.then;
            }
            Some(text)
        });
        translated.unwrap_or_else(|| message.to_owned())
    }
}

/// A pattern with each of its optional plurals in the plural and in the singular.
fn spellings(pattern: &str) -> Vec<String> {
    let Some((before, after)) = pattern.split_once(OPTIONAL_PLURAL) else {
        return vec![pattern.to_owned()];
    };
    let with_ending = |rest: &String| [format!("{before}s{rest}"), format!("{before}{rest}")];
    spellings(after).iter().flat_map(with_ending).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;
    use std::path::Path;

    use super::*;
    use crate::{CHINESE, CHINESE_TEXT};

    /// The text of every source and template of the other crates, with strings on one line.
    fn sources() -> Vec<String> {
        let crates = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
        let mut texts = Vec::new();
        for entry in walkdir::WalkDir::new(crates) {
            let path = entry.unwrap().into_path();
            let is_source = path.extension().is_some_and(|end| end == "rs" || end == "html");
            let is_test = path.iter().any(|part| part == "tests" || part == "locale");
            if is_source && !is_test {
                let text = std::fs::read_to_string(&path).unwrap();
                let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
                texts.push(code.split("\\\n").map(str::trim_start).collect());
            }
        }
        texts
    }

    fn names<'a>(pattern: &Pattern<'a>) -> BTreeSet<&'a str> {
        pattern.holes.iter().map(|hole| hole.name).collect()
    }

    #[test]
    fn every_line_is_an_entry_with_the_same_holes_on_both_sides() {
        for line in CHINESE_TEXT.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
            let (english, chinese) = line.split_once(ARROW).expect(line);
            assert_eq!(names(&Pattern::parse(english)), names(&Pattern::parse(chinese)), "{line}");
        }
    }

    #[test]
    fn no_entry_is_hidden_by_an_earlier_one() {
        let filled = |text: &str| {
            let pattern = Pattern::parse(text);
            let rest = pattern.holes.iter().flat_map(|hole| ["7", hole.then]);
            [pattern.start].into_iter().chain(rest).collect::<String>()
        };
        let mut hidden = Vec::new();
        for (english, chinese) in &CHINESE.entries {
            let translated = CHINESE.translate(&filled(english));
            if translated != filled(chinese) {
                hidden.push(translated);
            }
        }
        assert_eq!(hidden, [""; 0]);
    }

    #[test]
    fn no_entry_has_outlived_the_wording_of_its_message() {
        let sources = sources().concat().replace("\\\"", "\"");
        // A message may be put together at its punctuation, or from two pieces.
        let is_alive = |phrase: &str| {
            let is_split_at =
                |at| sources.contains(&phrase[..at]) && sources.contains(&phrase[at + 1..]);
            sources.contains(phrase) || phrase.match_indices(' ').any(|(at, _)| is_split_at(at))
        };
        let mut stale = Vec::new();
        let entries = CHINESE_TEXT.lines().filter(|line| !line.starts_with('#'));
        for (english, _) in entries.filter_map(|line| line.split_once(ARROW)) {
            let pattern = Pattern::parse(english);
            let pieces = pattern.holes.iter().map(|hole| hole.then).chain([pattern.start]);
            for phrase in pieces.flat_map(|piece| piece.split([',', ';', ':', '.', '?'])) {
                // `counted` adds the nouns.
                let phrase = phrase.rsplit(OPTIONAL_PLURAL).next().unwrap().trim();
                if !is_alive(phrase) {
                    stale.push(phrase);
                }
            }
        }
        assert_eq!(stale, [""; 0]);
    }

    #[test]
    fn every_fixed_text_that_is_said_has_a_translation() {
        let mut untranslated = Vec::new();
        for source in sources() {
            for after_call in source.split("say(\"").skip(1) {
                let (text, _) = after_call.split_once('"').unwrap();
                if CHINESE.translate(text) == text {
                    untranslated.push(text.to_owned());
                }
            }
        }
        assert_eq!(untranslated, [""; 0]);
    }

    #[test]
    fn quoted_text_stays_and_nested_messages_are_translated() {
        let catalogue =
            Catalogue::parse("{@a}; twice => {a}×2\n{#n} move(s) to {x} => {x}←{n}\nup => ↑");
        assert_eq!(catalogue.translate("1 move to up; twice\nup"), "up←1×2\n↑");
        assert_eq!(catalogue.translate("2,000 moves to {x}"), "{x}←2,000");
        assert_eq!(catalogue.translate("many moves to up"), "many moves to up");
        assert!(catalogue.translate(&format!("up{}", "; twice".repeat(9000))).starts_with("up; "));
    }
}
