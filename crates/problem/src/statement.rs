//! Statements, whose limits and boards are filled in from the definition.

use std::path::PathBuf;

use fewest_files::{files_under, read_text};
use fewest_puzzle::Board;

use crate::{Fault, Problem, ProblemError, format_bytes, format_duration, nearest, parse_typed};

const FIELDS: [&str; 8] =
    ["time", "memory", "max-cases", "max-distance", "goal", "start", "board", "score"];

/// A statement in one language.
#[derive(Clone, Debug)]
pub struct Statement {
    /// The language code in the file's name.
    pub language: String,
    /// The file.
    pub path: PathBuf,
    /// Its Markdown with every `{{field}}` filled in. Boards are code blocks marked `board`.
    pub markdown: String,
}

impl Problem {
    /// Reads every `statement.LANGUAGE.md`. A plain `statement.md` counts as English.
    pub fn statements(&self) -> Result<Vec<Statement>, ProblemError> {
        let mut statements = Vec::new();
        for path in files_under(&self.dir, 1)? {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let language =
                match name.strip_prefix("statement.").and_then(|it| it.strip_suffix("md")) {
                    Some("") => "en".to_owned(),
                    Some(middle)
                        if middle.ends_with('.')
                            && middle
                                .chars()
                                .all(|it| it.is_ascii_alphanumeric() || "-_.".contains(it)) =>
                    {
                        middle.trim_end_matches('.').to_owned()
                    }
                    _ => continue,
                };
            let text = read_text(&path)?;
            let markdown = self.fill(&text).map_err(|fault| fault.locate(&path, &text))?;
            statements.push(Statement { language, path, markdown });
        }
        Ok(statements)
    }

    fn fill(&self, text: &str) -> Result<String, Fault> {
        let (mut filled, mut done) = (String::new(), 0);
        for (open, _) in text.match_indices("{{") {
            let inside = text[open + 2..].split(['}', '{', '\n']).next().unwrap_or_default();
            let end = open + inside.len() + 4;
            let (name, argument) = inside.trim().split_once(' ').unwrap_or((inside.trim(), ""));
            // Mathematics such as `x^{{n}}` has double braces too.
            let is_field = text[end - 2..].starts_with("}}")
                && name.len() > 3
                && name.chars().all(|it| it.is_ascii_lowercase() || it == '-' || it == '_');
            if is_field {
                let value = self.field(name, argument.trim());
                filled += &text[done..open];
                filled += &value.map_err(|message| Fault::new(open..end, message))?;
                done = end;
            }
        }
        Ok(filled + &text[done..])
    }

    fn field(&self, name: &str, argument: &str) -> Result<String, String> {
        let rules = || self.rules().map_err(|_| format!("`{name}` is a field for puzzles"));
        let drawn = |rules: &crate::Rules, boards: &[Board]| {
            let block = |board: &Board| {
                format!("```board\n{}\n```", rules.puzzle.spell(board).replace(" / ", "\n"))
            };
            boards.iter().map(block).collect::<Vec<_>>().join("\n\n")
        };
        Ok(match name {
            "time" => format_duration(self.limits.time),
            "memory" => format_bytes(self.limits.memory),
            "max-cases" => rules()?.input.max_cases.to_string(),
            "max-distance" => (rules()?.output.max_distance.or(rules()?.input.max_distance))
                .ok_or("problem.toml sets no `max-distance`")?
                .to_string(),
            "goal" | "start" => drawn(rules()?, rules()?.puzzle.origins()),
            "board" => drawn(
                rules()?,
                &parse_typed(&rules()?.puzzle, argument, 1).map_err(|it| it.message)?,
            ),
            "score" => (self.plan.groups.iter().find(|group| group.name == argument))
                .ok_or(format!("problem.toml has no group `{argument}`"))?
                .score
                .to_string(),
            _ => {
                let advice = nearest(name, FIELDS).map(|it| format!("did you mean `{it}`?"));
                let advice =
                    advice.unwrap_or_else(|| format!("the fields are {}", FIELDS.join(", ")));
                return Err(format!("unknown field `{name}`; {advice}"));
            }
        })
    }
}
