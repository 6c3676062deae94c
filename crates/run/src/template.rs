//! Filling in the placeholders of a language's commands and drivers.

/// What placeholders such as `{tool}` or `@NAME@` stand for.
#[derive(Clone, Debug, Default)]
pub(crate) struct Placeholders {
    texts: Vec<(&'static str, String)>,
    lists: Vec<(&'static str, Vec<String>)>,
}

impl Placeholders {
    /// Makes `name` stand for `text` wherever it occurs.
    pub fn set(&mut self, name: &'static str, text: impl ToString) {
        self.texts.push((name, text.to_string()));
    }

    /// Makes `name` stand for any number of words, where it is a whole word of a command.
    pub fn set_list(&mut self, name: &'static str, words: impl IntoIterator<Item = String>) {
        self.lists.push((name, words.into_iter().collect()));
    }

    /// Replaces each placeholder in one pass, so that no value is itself searched for them.
    pub fn fill(&self, template: &str) -> String {
        let mut filled = String::new();
        let mut rest = template;
        while let Some(character) = rest.chars().next() {
            match self.texts.iter().find(|(name, _)| rest.starts_with(name)) {
                Some((name, text)) => {
                    filled += text;
                    rest = &rest[name.len()..];
                }
                None => {
                    filled.push(character);
                    rest = &rest[character.len_utf8()..];
                }
            }
        }
        filled
    }

    /// Fills in each word of a command. The words of a list may hold placeholders too.
    pub fn fill_command(&self, command: &[String]) -> Vec<String> {
        let mut filled = Vec::new();
        for word in command {
            match self.lists.iter().find(|(name, _)| name == word) {
                Some((_, list)) => filled.extend(list.iter().map(|listed| self.fill(listed))),
                None => filled.push(self.fill(word)),
            }
        }
        filled
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_is_not_searched_for_placeholders() {
        let mut placeholders = Placeholders::default();
        placeholders.set("{dir}", "/{entry}");
        placeholders.set("{entry}", "主.py");
        assert_eq!(placeholders.fill("{dir}/{entry} {other}"), "/{entry}/主.py {other}");
    }

    #[test]
    fn a_list_replaces_only_a_whole_word() {
        let mut placeholders = Placeholders::default();
        placeholders.set("{heap}", 64);
        placeholders.set_list("{flags}", ["-Xmx{heap}m", "-ea"].map(String::from));
        placeholders.set_list("{none}", []);
        let command = ["java", "{none}", "{flags}", "x{flags}"].map(String::from);
        assert_eq!(placeholders.fill_command(&command), ["java", "-Xmx64m", "-ea", "x{flags}"]);
    }
}
