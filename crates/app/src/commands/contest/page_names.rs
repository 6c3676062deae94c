//! The names of entrants' pages.

use std::collections::HashSet;

/// The folder of the entrants' pages.
pub(super) const ENTRANTS_DIR: &str = "entrants";
const MAX_STEM_CHARACTERS: usize = 50;

/// Gives each entrant a page whose name is safe, and differs from the others even on a file system
/// that ignores case.
#[derive(Default)]
pub(super) struct PageNames {
    /// The stems that have been given out, in lower case.
    taken: HashSet<String>,
}

impl PageNames {
    /// The path of a new page for the entrant with this name, from the output folder.
    pub fn claim(&mut self, name: &str) -> String {
        let mut plain = String::new();
        for character in name.chars().take(MAX_STEM_CHARACTERS) {
            let is_safe = character.is_alphanumeric() || character == '-';
            plain.push(if is_safe { character } else { '_' });
        }
        let mut stem = plain.clone();
        let mut copy = 1;
        while !self.taken.insert(stem.to_lowercase()) {
            copy += 1;
            stem = format!("{plain}.{copy}");
        }
        format!("{ENTRANTS_DIR}/{stem}.html")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_that_would_share_a_page_are_numbered() {
        let mut names = PageNames::default();
        assert_eq!(names.claim("Li Lei"), "entrants/Li_Lei.html");
        assert_eq!(names.claim("li/lei"), "entrants/li_lei.2.html");
        assert_eq!(names.claim("LI.LEI"), "entrants/LI_LEI.3.html");
        assert_eq!(names.claim("../韩-梅"), "entrants/___韩-梅.html");
    }
}
