//! What one file's path says of its part in a test.

/// Words that mark an input, as an extension, as a part of a name, or as a folder's whole name.
const INPUT_WORDS: [&str; 4] = ["in", "inp", "input", "inputs"];
/// The same for an answer.
const ANSWER_WORDS: [&str; 8] =
    ["ans", "answer", "answers", "expected", "ou", "out", "output", "outputs"];
/// These mark an answer only as an extension, since elsewhere they mean other things.
const ANSWER_EXTENSIONS: [&str; 5] = ["a", "ok", "sol", "exp", "res"];
/// The marks that only a jury gives to a file. An `output` may be any program's.
const JURY_MARKS: [&str; 6] = ["ans", "answer", "answers", "expected", "a", "ok"];
/// Extensions that say nothing of a file's part.
const PLAIN_EXTENSIONS: [&str; 2] = ["txt", "dat"];
const SEPARATORS: [char; 4] = ['.', '_', '-', ' '];

/// The part that a file may have in a test.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Input,
    Answer,
    /// It is plain data, and is an input if some answer has its key.
    Unmarked,
    /// Its extension is that of something else, such as a source.
    Other,
}

/// What a path says.
pub(super) struct Reading {
    pub(super) role: Role,
    /// The path in small letters, without what marks its role. A test's files have the same key.
    pub(super) key: String,
}

impl Reading {
    pub(super) fn of(path: &str) -> Self {
        let path = path.to_lowercase();
        let mut parts: Vec<_> = path.split('/').collect();
        let name = parts.pop().unwrap_or_default();
        let folder_role = parts.iter().rev().find_map(|folder| role_of_word(folder));
        parts.retain(|folder| role_of_word(folder).is_none());
        let mut parts: Vec<_> = parts.into_iter().map(without_last_mark).collect();

        let (stem, extension_role) = split_extension(name);
        let (rest, name_role) = without_marks(stem);
        parts.push(&rest);
        let role = extension_role.or(name_role).or(folder_role).unwrap_or(Role::Unmarked);
        Self { role, key: parts.join("/") }
    }

    pub(super) fn is_numbered(&self) -> bool {
        self.key.contains(|character: char| character.is_ascii_digit())
    }
}

/// Whether a folder of this name holds only inputs or only answers, as `input` does.
pub(crate) fn is_marking_folder(name: &str) -> bool {
    role_of_word(&name.to_lowercase()).is_some()
}

/// Whether the file at `path` is marked as an input or an answer, even if packed as in `1.in.gz`.
pub(crate) fn looks_like_a_test(path: &str) -> bool {
    let is_marked = |path| matches!(Reading::of(path).role, Role::Input | Role::Answer);
    let name = path.rsplit('/').next().unwrap_or(path);
    let unpacked = ["gz", "xz", "bz2", "zst"].iter().find_map(|packed| stem_before(path, packed));
    // That is what a compiler calls a program by default.
    name != "a.out" && is_marked(unpacked.unwrap_or(path))
}

/// Whether the file at `path` is an archive, which may hold more tests.
pub(super) fn is_archive(path: &str) -> bool {
    ["zip", "rar", "7z", "tar", "tgz", "tar.gz"]
        .iter()
        .any(|extension| path.to_lowercase().ends_with(&format!(".{extension}")))
}

/// Whether `path` is named as file managers name a copy, or lies in a folder of samples.
pub(super) fn is_copy_or_handout(path: &str) -> bool {
    // Chinese contests keep the samples that they hand out in `down`.
    const HANDOUT_FOLDERS: [&str; 7] =
        ["down", "sample", "samples", "example", "examples", "样例", "大样例"];
    let path = path.to_lowercase();
    let mut folders = path.rsplit('/').skip(1);
    path.contains("副本")
        || path.contains(" copy")
        || folders.any(|folder| HANDOUT_FOLDERS.contains(&folder))
}

/// `path` without `extension`, if it has that in any letter case.
pub(super) fn stem_before<'a>(path: &'a str, extension: &str) -> Option<&'a str> {
    let (stem, found) = path.rsplit_once('.')?;
    found.eq_ignore_ascii_case(extension).then_some(stem)
}

/// Whether the answer at `path` is surely the jury's, and so goes before another for its test.
pub(super) fn is_marked_by_jury(path: &str) -> bool {
    let path = path.to_lowercase();
    let mut words = path.split(|character: char| !character.is_alphabetic());
    let last = words.next_back().unwrap_or_default();
    JURY_MARKS.contains(&last)
        || words.any(|word| JURY_MARKS.contains(&word) && ANSWER_WORDS.contains(&word))
}

fn role_of_word(word: &str) -> Option<Role> {
    if INPUT_WORDS.contains(&word) {
        Some(Role::Input)
    } else {
        ANSWER_WORDS.contains(&word).then_some(Role::Answer)
    }
}

/// A folder's name without a mark at its end, so that `pub_in` goes with `pub_out`.
fn without_last_mark(folder: &str) -> &str {
    match folder.rsplit_once(SEPARATORS) {
        Some((_, word)) if role_of_word(word).is_some() => &folder[..folder.len() - word.len()],
        _ => folder,
    }
}

/// A name's stem, and the role that its extension gives it. A number is no extension.
fn split_extension(name: &str) -> (&str, Option<Role>) {
    let Some((stem, extension)) = name.rsplit_once('.') else { return (name, None) };
    let is_number = extension.starts_with(|character: char| character.is_ascii_digit());
    match stem {
        // USACO's old form.
        "i" if is_number => (extension, Some(Role::Input)),
        "o" if is_number => (extension, Some(Role::Answer)),
        _ if is_number && extension != "7z" => (name, None),
        _ if PLAIN_EXTENSIONS.contains(&extension) => (stem, None),
        _ if ANSWER_EXTENSIONS.contains(&extension) => (stem, Some(Role::Answer)),
        _ => match role_of_word(extension.trim_end_matches(|digit: char| digit.is_ascii_digit())) {
            // The number of `p.in1` is part of the key.
            Some(_) if role_of_word(extension).is_none() => (name, None),
            Some(role) => (stem, Some(role)),
            None => (name, Some(Role::Other)),
        },
    }
}

/// `stem` without the words that mark a role, and the role that the last of them marks.
fn without_marks(stem: &str) -> (String, Option<Role>) {
    let characters: Vec<_> = stem.chars().collect();
    let mut rest = String::new();
    let mut role = None;
    for run in characters.chunk_by(|left, right| left.is_alphabetic() == right.is_alphabetic()) {
        let word: String = run.iter().collect();
        match role_of_word(&word) {
            Some(marked) => role = Some(marked),
            None => rest += &word,
        }
    }
    (rest.trim_matches(SEPARATORS).to_owned(), role)
}
