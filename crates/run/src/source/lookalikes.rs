//! Characters that pass for ASCII, which come with pasted code and which compilers explain badly.

use std::fmt;

use fewest_files::name_of_lookalike;

const MAX_REPORTED: usize = 5;

/// A character that only looks like ASCII. It displays as advice on what to replace.
pub(crate) struct Lookalike {
    character: char,
    name: &'static str,
    /// The ASCII character that was probably meant.
    meant: char,
    first_line: usize,
    count: usize,
}

/// The first few distinct lookalikes in code whose comments and strings have been blanked.
pub(crate) fn lookalikes(bare_code: &str) -> Vec<Lookalike> {
    let mut found: Vec<Lookalike> = Vec::new();
    for (index, line) in bare_code.lines().enumerate() {
        for character in line.chars() {
            let Some((name, meant)) = name_of_lookalike(character) else {
                continue;
            };
            match found.iter_mut().find(|known| known.character == character) {
                Some(known) => known.count += 1,
                None => found.push(Lookalike {
                    character,
                    name,
                    meant,
                    first_line: index + 1,
                    count: 1,
                }),
            }
        }
    }
    found.truncate(MAX_REPORTED);
    found
}

impl fmt::Display for Lookalike {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_space = self.meant == ' ';
        write!(out, "line {} has a {}", self.first_line, self.name)?;
        if !is_space {
            write!(out, " {}", self.character)?;
        }
        write!(out, " (U+{:04X})", u32::from(self.character))?;
        if self.count > 1 {
            write!(out, ", the first of {}", self.count)?;
        }
        if is_space {
            write!(out, "; replace it with an ordinary space")
        } else {
            write!(out, "; replace it with `{}`", self.meant)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::definition::Syntax;
    use crate::source::scan::bare_code;

    #[test]
    fn only_lookalikes_in_code_are_named() {
        let bare = bare_code("// 你好，\nint\u{a0}a；\u{a0}", Syntax::C);
        let advice: Vec<_> = lookalikes(&bare).iter().map(Lookalike::to_string).collect();
        assert_eq!(
            advice,
            [
                "line 2 has a no-break space (U+00A0), the first of 2; replace it with an ordinary space",
                "line 2 has a full-width character ； (U+FF1B); replace it with `;`"
            ]
        );
    }
}
