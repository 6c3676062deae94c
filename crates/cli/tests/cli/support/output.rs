//! What a command printed, and assertions that name the stream and match whole words.

use std::process::Command;

use serde_json::Value;

/// How a command ended, and what it printed.
pub struct Output {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Output {
    /// Runs a command to its end, with `input` on its standard input.
    pub fn of(command: Command, input: impl Into<Vec<u8>>) -> Self {
        let output = assert_cmd::Command::from_std(command).write_stdin(input).output().unwrap();
        Self {
            code: output.status.code().expect("no signal ends the command"),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    #[track_caller]
    pub fn assert_code(&self, code: i32) -> &Self {
        assert!(self.code == code, "expected exit code {code}\n{self}");
        self
    }

    /// Asserts that standard output holds the phrase, as [`has_phrase`] reads it.
    #[track_caller]
    pub fn assert_stdout_has(&self, phrase: &str) -> &Self {
        assert!(has_phrase(&self.stdout, phrase), "expected `{phrase}` in stdout\n{self}");
        self
    }

    /// Asserts that standard error holds the phrase, as [`has_phrase`] reads it.
    #[track_caller]
    pub fn assert_stderr_has(&self, phrase: &str) -> &Self {
        assert!(has_phrase(&self.stderr, phrase), "expected `{phrase}` in stderr\n{self}");
        self
    }

    /// Asserts exit code 0, and the phrase in standard output.
    #[track_caller]
    pub fn assert_success(&self, phrase: &str) -> &Self {
        self.assert_code(0).assert_stdout_has(phrase)
    }

    /// Asserts exit code 1, by which something was rejected, and the phrase in standard output.
    #[track_caller]
    pub fn assert_rejection(&self, phrase: &str) -> &Self {
        self.assert_code(1).assert_stdout_has(phrase)
    }

    /// Asserts exit code 2, by which the user made a mistake, and the phrase in standard error.
    #[track_caller]
    pub fn assert_user_error(&self, phrase: &str) -> &Self {
        self.assert_code(2).assert_stderr_has(phrase)
    }

    /// The object that `--json` printed, which must not be an error.
    #[track_caller]
    pub fn json(&self) -> Value {
        let Ok(object) = serde_json::from_str::<Value>(&self.stdout) else {
            panic!("expected JSON\n{self}");
        };
        assert!(object["format"] == 1 && object["error"].is_null(), "{self}");
        object
    }
}

impl std::fmt::Display for Output {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        let Self { code, stdout, stderr } = self;
        write!(formatter, "exit code {code}\n--- stdout\n{stdout}--- stderr\n{stderr}")
    }
}

/// Whether `text` holds `phrase`, and not merely as a part of a longer word or number. All runs of
/// white space count alike, since text is wrapped and set in columns.
pub fn has_phrase(text: &str, phrase: &str) -> bool {
    let text = with_single_spaces(text);
    let phrase = with_single_spaces(phrase);
    assert!(!phrase.is_empty(), "every text holds the empty phrase");
    text.match_indices(&phrase).any(|(start, _)| {
        let before = &text[..start];
        let after = &text[start + phrase.len()..];
        let is_negated = before.ends_with('-') && phrase.starts_with(is_digit);
        !is_negated
            && !runs_on(phrase.chars().next(), before.chars().rev())
            && !runs_on(phrase.chars().next_back(), after.chars())
    })
}

fn with_single_spaces(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn is_digit(character: char) -> bool {
    character.is_ascii_digit()
}

/// Whether the word or number at a phrase's `edge` goes on in the characters `beyond` it.
fn runs_on(edge: Option<char>, mut beyond: impl Iterator<Item = char>) -> bool {
    let (Some(edge), Some(neighbour)) = (edge, beyond.next()) else { return false };
    if is_digit(edge) && ['.', ','].contains(&neighbour) {
        return beyond.next().is_some_and(is_digit);
    }
    edge.is_alphanumeric() && neighbour.is_alphanumeric()
}

#[test]
fn a_phrase_matches_only_whole_words_and_numbers() {
    assert!(has_phrase("so 0  submissions\njudged.", "0 submissions judged"));
    assert!(has_phrase("the answer is 1.", "is 1"));
    assert!(has_phrase("12, then 1", "1"));
    assert!(!has_phrase("400 submissions judged", "0 submissions judged"));
    assert!(!has_phrase("invalid", "valid"));
    for other_number in ["12", "21", "-1", "1.5", "0.1", "1,000"] {
        assert!(!has_phrase(other_number, "1"), "{other_number}");
    }
}
