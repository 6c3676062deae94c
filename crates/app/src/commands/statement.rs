//! `statement`: rendering a problem's statement, with its limits, boards and samples.

use std::path::PathBuf;

use fewest_export::{LatexStatement, missing_images, statement_with_heading};
use fewest_files::write_own;
use fewest_judge::load;
use fewest_problem::Statement;
use fewest_report::{Page, is_page};
use fewest_task::{Escape, Event};
use serde::Serialize;

use crate::app::App;
use crate::error::AppError;
use crate::options::RunOptions;
use crate::problems::{own, resolve};

/// The language that is rendered if none is asked for.
const DEFAULT_LANGUAGE: &str = "en";

/// What a statement is rendered as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum StatementForm {
    /// A page that needs no other file, and prints well.
    Html,
    /// What the Kattis tools read.
    Latex,
    /// Plain Markdown, for pasting on a site.
    Markdown,
}

/// What [`statement`] is to render.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct StatementRequest {
    /// A problem's directory, or a shipped problem's id.
    pub problem: PathBuf,
    /// What to render it as.
    pub form: StatementForm,
    /// The code of a language. The default is English, or else the first that there is.
    pub language: Option<String>,
    /// A file to write the text to.
    pub out: Option<PathBuf>,
}

impl StatementRequest {
    /// Asks for the text in the default language, with no file written.
    pub fn new(problem: impl Into<PathBuf>, form: StatementForm) -> Self {
        Self { problem: problem.into(), form, language: None, out: None }
    }
}

/// A rendered statement.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct StatementReport {
    /// The code of its language.
    pub language: String,
    /// The document.
    pub text: String,
}

impl Escape for StatementReport {
    /// The text is a document for other programs, so it stays as it is.
    fn escaped(&self) -> Self {
        Self { language: self.language.escaped(), text: self.text.clone() }
    }
}

/// Renders a statement, after checking its samples against the reference.
pub fn statement(app: &App, request: StatementRequest) -> Result<StatementReport, AppError> {
    let runner = app.runner(&RunOptions::default())?;
    let problem = resolve::with_files(app.cache(), &request.problem)?;
    let mut task = own::empty_task(app, &runner, &problem, &[])?;
    let statements = problem.statements()?;
    let statement = choose(&statements, &request)?;
    task.tests = load::samples(&problem, &*task.oracle)?;

    let warn = |warning: &str| runner.context().emit(Event::Warning(warning));
    let mut text = match request.form {
        StatementForm::Html => {
            for missing in missing_images(&problem, statement) {
                warn(&missing.to_string());
            }
            Page::of_statement(&problem, statement, &task.tests)?.to_string()
        }
        StatementForm::Latex => {
            let latex = LatexStatement::new(&problem, statement);
            for note in &latex.notes {
                warn(&format!("in this statement, {note}"));
            }
            latex.text
        }
        StatementForm::Markdown => statement_with_heading(&problem, statement, &task)?,
    };
    let is_html = request.form == StatementForm::Html;
    app.check_cancel()?;
    if let Some(path) = &request.out {
        // Only a page carries fewest's mark. Any other file is known to be ours by being equal.
        let is_ours =
            |found: &[u8]| if is_html { is_page(found) } else { found == text.as_bytes() };
        write_own(path, text.as_bytes(), is_ours)?;
    }
    if is_html {
        // Unlike the other forms, a page does not end with a line break of its own.
        text.push('\n');
    }
    Ok(StatementReport { language: statement.language.clone(), text })
}

/// The statement in the language that the request asks for.
fn choose<'a>(
    statements: &'a [Statement],
    request: &StatementRequest,
) -> Result<&'a Statement, AppError> {
    let language = request.language.as_deref().unwrap_or(DEFAULT_LANGUAGE);
    let mut chosen = statements.iter().find(|statement| statement.language == language);
    if request.language.is_none() {
        chosen = chosen.or(statements.first());
    }
    chosen.ok_or_else(|| AppError::NoStatement {
        problem: request.problem.clone(),
        language: language.to_owned(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Fixture;

    #[test]
    fn another_language_stands_in_for_english_only_if_none_was_asked_for() {
        let fixture = Fixture::new();
        fixture.write("ring/statement.zh.md", "转动。\n");
        let mut request = StatementRequest::new(fixture.ring(), StatementForm::Markdown);
        assert_eq!(statement(&fixture.app, request.clone()).unwrap().language, "zh");

        request.language = Some("en".into());
        let error = statement(&fixture.app, request).unwrap_err();
        assert!(matches!(error, AppError::NoStatement { language, .. } if language == "en"));
    }
}
