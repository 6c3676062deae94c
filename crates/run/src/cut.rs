//! Cutting what programs and compilers print to a length that a person will read.
//!
//! The results keep control characters as they are. Lengths are nevertheless counted in the
//! characters that will be shown, so a result still fits once it has been escaped.

use fewest_files::printable;

const LINE_CHARACTERS: usize = 200;
const LOG_LINES: usize = 30;
/// Both ends of standard error are kept, since Java names its exception first and Python last.
const STDERR_HEAD_LINES: usize = 3;
const STDERR_TAIL_LINES: usize = 8;
const ELLIPSIS: &str = "…";

/// `text` on one line, cut where [`fewest_files::excerpt`] cuts it, but with its control characters
/// left in. [`printable`] of the result is that excerpt.
pub fn unescaped_excerpt(text: &str, most: usize) -> String {
    let mut kept = String::new();
    let mut room = most;
    for character in text.chars() {
        let mut buffer = [0; 4];
        let real: &str = match character {
            '\n' => "\\n",
            '\t' => "\\t",
            _ => character.encode_utf8(&mut buffer),
        };
        let shown = printable(real);
        let width = shown.chars().count();
        if width > room {
            // The cut may fall inside an escape, whose start can only be kept spelled out.
            kept.extend(shown.chars().take(room));
            kept += ELLIPSIS;
            break;
        }
        kept += real;
        room -= width;
    }
    kept
}

/// The lines of `text`, each of a readable length. A carriage return stays part of its line.
fn short_lines(text: &str) -> impl Iterator<Item = String> {
    text.split_terminator('\n')
        .map(|line| unescaped_excerpt(&line.replace('\t', "    "), LINE_CHARACTERS))
}

/// The first lines of a compiler's log, and a remark if there were more.
pub(crate) fn start_of_log(log: &str) -> Vec<String> {
    let mut lines = short_lines(log);
    let mut kept: Vec<String> = lines.by_ref().take(LOG_LINES).collect();
    if lines.next().is_some() {
        kept.push("[the rest of the log is cut]".to_owned());
    }
    kept
}

/// The first and the last lines of standard error, with an ellipsis for any in between.
pub(crate) fn ends_of_stderr(stderr: &str) -> String {
    let mut lines: Vec<String> = short_lines(stderr.trim_end()).collect();
    let middle = STDERR_HEAD_LINES..lines.len().saturating_sub(STDERR_TAIL_LINES);
    // An ellipsis in the place of a single line would save nothing.
    if middle.len() > 1 {
        lines.splice(middle, [ELLIPSIS.to_owned()]);
    }
    lines.join("\n")
}

#[cfg(test)]
mod tests {
    use fewest_files::excerpt;

    use super::*;

    fn numbered_lines(count: usize) -> String {
        (1..=count).map(|number| format!("{number}\n")).collect()
    }

    #[test]
    fn an_unescaped_excerpt_is_shown_as_the_escaped_one_wherever_it_is_cut() {
        let text = "a\x1b[0m\t中\r\n\u{202e}z";
        for most in 0..30 {
            assert_eq!(printable(unescaped_excerpt(text, most)), excerpt(text, most), "{most}");
        }
        assert_eq!(unescaped_excerpt(text, 6), "a\x1b[…");
        assert_eq!(unescaped_excerpt(text, 3), "a\\x…");
    }

    #[test]
    fn a_log_is_cut_after_thirty_lines() {
        assert_eq!(start_of_log(&numbered_lines(30)).last().unwrap(), "30");
        assert_eq!(start_of_log(&numbered_lines(31))[29..], ["30", "[the rest of the log is cut]"]);
        assert!(start_of_log("").is_empty());
    }

    #[test]
    fn a_line_of_a_log_keeps_its_real_text_up_to_the_cut() {
        let log = format!("\t\x1b[1merror\r\n{}", "x".repeat(201));
        assert_eq!(start_of_log(&log), ["    \x1b[1merror\r".to_owned(), "x".repeat(200) + "…"]);
    }

    #[test]
    fn long_standard_error_keeps_both_ends() {
        assert_eq!(ends_of_stderr(&numbered_lines(12)), numbered_lines(12).trim_end());
        assert_eq!(ends_of_stderr(&numbered_lines(13)), "1\n2\n3\n…\n6\n7\n8\n9\n10\n11\n12\n13");
    }
}
