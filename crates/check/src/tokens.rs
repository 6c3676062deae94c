//! Output as white space and words.

/// The words of a text. Only ASCII white space parts them, as on every judge.
pub(crate) fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty())
}

/// Where `part`, a slice of `text`, begins.
pub(crate) fn offset_in(text: &[u8], part: &[u8]) -> usize {
    part.as_ptr() as usize - text.as_ptr() as usize
}

/// A number in ordinary notation. `inf` and `nan` are not numbers here.
pub(crate) fn number(word: &[u8]) -> Option<f64> {
    let is_plain = word.iter().all(|byte| byte.is_ascii_digit() || b"+-.eE".contains(byte));
    str::from_utf8(word).ok().filter(|_| is_plain)?.parse().ok().filter(|it: &f64| it.is_finite())
}

/// Whether two different words are the same number, or the same word in another letter case.
pub(crate) fn spelled_differently(got: &[u8], expected: &[u8]) -> bool {
    // Past 2^53 different integers round to one float.
    let small = |word| number(word).filter(|it| it.abs() < 9e15);
    got.eq_ignore_ascii_case(expected) || small(got).is_some_and(|it| small(expected) == Some(it))
}

/// Someone's text in a message.
pub(crate) fn quoted(text: impl AsRef<[u8]>) -> String {
    match fewest_files::excerpt(text.as_ref().trim_ascii(), 60) {
        shown if shown.is_empty() => "an empty line".to_owned(),
        shown if shown.bytes().all(|it| it.is_ascii_digit() || it == b'-') => shown,
        shown => format!("`{shown}`"),
    }
}
