//! Which problem a misnamed or misplaced source was meant for.

use super::collection::Wanted;

/// An id must be this long before one wrong letter is taken for a slip, or it is found in a word.
const LEAST_TELLING_LENGTH: usize = 3;
/// What people put before a problem's number or letter.
const NUMBER_PREFIXES: [&str; 7] = ["", "t", "p", "q", "task", "problem", "第"];

/// What ties a source to a problem. The most convincing comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Clue {
    /// Its name is the id up to its first dot, as in `sum.cpp.cpp`.
    Name,
    /// A word of its name is the id, as in `T1_sum.cpp` or `sum (2).cpp`.
    WordOfName,
    /// It lies in a folder that is named for the problem.
    Folder,
    /// It opens the problem's files.
    Text,
    /// Its name is one letter off.
    Spelling,
    /// It or its folder has the problem's number or letter, as in `T1/` or `a.cpp`.
    Number,
}

/// The position of the problem that a source points to more than to any other, with the clue.
pub(super) fn guess(
    problems: &[Wanted],
    folders: &[String],
    file_name: &str,
    text: &str,
) -> Option<(usize, Clue)> {
    let mut clues = Vec::new();
    for (position, problem) in problems.iter().enumerate() {
        let clue = best_clue(&problem.id.to_lowercase(), position, folders, file_name, text);
        clues.extend(clue.map(|clue| (clue, position)));
    }
    clues.sort();
    match clues[..] {
        [(best, _), (second, _), ..] if best == second => None,
        _ => clues.first().map(|&(clue, position)| (position, clue)),
    }
}

fn best_clue(
    id: &str,
    position: usize,
    folders: &[String],
    file_name: &str,
    text: &str,
) -> Option<Clue> {
    let file_name = file_name.to_lowercase();
    let folders: Vec<_> = folders.iter().map(|folder| folder.to_lowercase()).collect();
    let stem = file_name.split('.').next().unwrap_or_default().trim();
    let whole_stem = file_name.rsplit_once('.').map_or("", |(stem, _)| stem);
    let is_telling = id.chars().count() >= LEAST_TELLING_LENGTH;
    let opens = |extension| text.contains(&format!("\"{id}.{extension}\""));
    let clues = [
        (Clue::Name, stem == id),
        (Clue::WordOfName, is_telling && has_word(whole_stem, id)),
        (Clue::Folder, folders.iter().any(|name| name == id || (is_telling && has_word(name, id)))),
        (Clue::Text, opens("in") || opens("out")),
        (Clue::Spelling, is_telling && strsim::osa_distance(stem, id) == 1),
        (
            Clue::Number,
            is_number(stem, position) || folders.iter().any(|name| is_number(name, position)),
        ),
    ];
    clues.into_iter().find(|(_, holds)| *holds).map(|(clue, _)| clue)
}

/// Whether `name` holds `word` with no Latin letter beside it.
fn has_word(name: &str, word: &str) -> bool {
    let is_letter = |character: char| character.is_ascii_alphabetic();
    name.match_indices(word).any(|(start, _)| {
        !name[..start].ends_with(is_letter) && !name[start + word.len()..].starts_with(is_letter)
    })
}

/// Whether `name` is the number or the letter of the problem at `position`.
fn is_number(name: &str, position: usize) -> bool {
    let letter = ('a'..='z').nth(position).map(String::from);
    let number = (position + 1).to_string();
    let name = name.strip_suffix('题').unwrap_or(name);
    let mut rests = NUMBER_PREFIXES.iter().filter_map(|prefix| name.strip_prefix(prefix));
    Some(name) == letter.as_deref()
        || rests.any(|rest| rest.trim_start_matches([' ', '_']) == number)
}

#[cfg(test)]
mod tests {
    use fewest_problem::Intake;

    use super::*;

    #[test]
    fn the_strongest_clue_decides_and_a_tie_decides_nothing() {
        let intake = Intake::default();
        let problems = ["sum", "tree", "sun"].map(|id| Wanted { id, intake: &intake });
        for (path, text, expected) in [
            ("张三/day1/Tree.cpp", "", Some((1, Clue::Name))),
            ("T1/tree.cpp.txt", "", Some((1, Clue::Name))),
            ("1.tree - 副本.cpp", "", Some((1, Clue::WordOfName))),
            ("tree/main.cpp", "", Some((1, Clue::Folder))),
            ("T1/未命名1.cpp", r#"freopen("tree.in""#, Some((1, Clue::Text))),
            ("tere.cpp", "", Some((1, Clue::Spelling))),
            ("T2/main.cpp", "", Some((1, Clue::Number))),
            ("C.cpp", "", Some((2, Clue::Number))),
            ("sur.cpp", "", None),
            ("street.cpp", "", None),
            ("T4.cpp", "", None),
        ] {
            let mut folders: Vec<_> = path.split('/').map(String::from).collect();
            let file_name = folders.pop().unwrap();
            assert_eq!(guess(&problems, &folders, &file_name, text), expected, "{path}");
        }
    }
}
