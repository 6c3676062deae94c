//! Writing a package's settings as YAML.

use fewest_files::printable;
use serde::{Serialize, Serializer};

/// A YAML document that reads alike in YAML 1.1, which the Python tools use, and in YAML 1.2.
pub(crate) fn to_yaml(settings: &impl Serialize) -> String {
    // Folded text would be harder to read and to edit than one long line.
    let options = serde_saphyr::ser_options! { prefer_block_scalars: false };
    serde_saphyr::to_string_with_options(settings, options)
        .expect("settings hold only strings, numbers, lists and maps")
}

/// A title or a file's name from the user. It is written with its control characters spelled out,
/// since other systems show it as it stands.
#[derive(Clone, Copy)]
pub(crate) struct UserText<'a>(pub &'a str);

impl Serialize for UserText<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(text) = self;
        serializer.serialize_str(&printable(text))
    }
}

/// A YAML map whose keys stay in the order in which they are given.
pub(crate) struct OrderedMap<K, V>(pub Vec<(K, V)>);

impl<K: Serialize, V: Serialize> Serialize for OrderedMap<K, V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(entries) = self;
        serializer.collect_map(entries.iter().map(|(key, value)| (key, value)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn entry(key: &str, value: &str) -> String {
        to_yaml(&OrderedMap(vec![(UserText(key), UserText(value))]))
    }

    #[test]
    fn text_that_either_version_of_yaml_would_take_for_something_else_is_quoted() {
        for title in ["no", "1e3", "0o7", "1:30", "2024-01-01", "a: b", "~", "# x", ""] {
            assert_eq!(entry("en", title), format!("en: \"{title}\"\n"));
        }
        assert_eq!(entry("no", "Åtte"), "\"no\": Åtte\n");
    }

    #[test]
    fn control_characters_are_spelled_out() {
        assert_eq!(entry("en", "a\u{1b}b"), "en: a\\x1bb\n");
    }

    #[test]
    fn keys_keep_their_order() {
        assert_eq!(to_yaml(&OrderedMap(vec![("b", 1), ("a", 2)])), "b: 1\na: 2\n");
    }
}
