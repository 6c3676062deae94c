//! Errors that point at a place in a file.

use std::fmt;
use std::path::{Path, PathBuf};

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use fewest_files::{FileError, excerpt, printable, printable_path};

/// A range of bytes in a text.
pub type Span = std::ops::Range<usize>;

/// Characters of a long line shown on either side of the place.
const CONTEXT: usize = 60;

/// What is wrong at a place in some text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// The place.
    pub span: Span,
    /// The cause.
    pub message: String,
    /// What to do.
    pub help: Option<String>,
}

impl Fault {
    /// A fault with no advice.
    pub fn new(span: Span, message: impl Into<String>) -> Self {
        Self { span, message: message.into(), help: None }
    }

    /// Adds advice.
    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    /// Places the fault in `text`, the contents of `path`.
    pub fn locate(self, path: &Path, text: impl AsRef<[u8]>) -> Diagnostic {
        let text = text.as_ref();
        let start = self.span.start.min(text.len());
        let line_start =
            text[..start].iter().rposition(|&byte| byte == b'\n').map_or(0, |at| at + 1);
        let line_end = start + text[start..].iter().take_while(|&&byte| byte != b'\n').count();
        let end = self.span.end.clamp(start, line_end);
        let before = String::from_utf8_lossy(&text[line_start..start]);
        let column = before.chars().count() + 1;
        let kept: String = before.chars().skip(column.saturating_sub(CONTEXT)).collect();
        let before =
            format!("{}{}", if column > CONTEXT { "…" } else { "" }, excerpt(kept, 8 * CONTEXT));
        let marked = excerpt(&text[start..end], 2 * CONTEXT);
        Diagnostic(Box::new(Located {
            path: path.to_owned(),
            line: text[..start].iter().filter(|&&byte| byte == b'\n').count() + 1,
            column,
            marked: before.len()..before.len() + marked.len(),
            shown: before + &marked + &excerpt(&text[end..line_end], CONTEXT),
            fault: self,
        }))
    }
}

/// A [`Fault`] with its file, line and column. It displays with the line quoted.
#[derive(Clone, Debug)]
pub struct Diagnostic(Box<Located>);

#[derive(Clone, Debug)]
struct Located {
    path: PathBuf,
    line: usize,
    column: usize,
    shown: String,
    marked: Span,
    fault: Fault,
}

impl Diagnostic {
    /// The line and the column, both from 1.
    pub fn place(&self) -> (usize, usize) {
        (self.0.line, self.0.column)
    }

    /// The cause.
    pub fn message(&self) -> &str {
        &self.0.fault.message
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Located { path, line, column, shown, marked, fault } = &*self.0;
        let label = format!("line {line}, column {column}");
        let snippet = Snippet::source(format!("{shown} "))
            .line_start(*line)
            .annotation(AnnotationKind::Primary.span(marked.clone()).label(label));
        let mut group = annotate_snippets::Group::with_level(Level::ERROR).element(snippet);
        if let Some(help) = &fault.help {
            group = group.element(Level::HELP.message(printable(help)));
        }
        writeln!(out, "{}:{line}:{column}: {}", printable_path(path), printable(&fault.message))?;
        let quoted = Renderer::plain().render(&[group]);
        let lines: Vec<_> = quoted.lines().map(str::trim_end).collect();
        out.write_str(&lines.join("\n"))
    }
}

impl std::error::Error for Diagnostic {}

/// A definition's text, kept so that later steps can point into it.
#[derive(Clone, Debug)]
pub struct Source {
    /// The file.
    pub path: PathBuf,
    /// Its decoded contents.
    pub text: String,
}

impl Source {
    /// Places a fault in this file.
    pub fn locate(&self, fault: Fault) -> Diagnostic {
        fault.locate(&self.path, &self.text)
    }
}

/// Why a problem or its files cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum ProblemError {
    /// Something is wrong at a place in a file.
    #[error(transparent)]
    At(#[from] Diagnostic),
    /// A file cannot be read.
    #[error(transparent)]
    File(#[from] FileError),
    /// Something is wrong with a file or folder as a whole.
    #[error("{}: {}", printable_path(.0), printable(.1))]
    Whole(PathBuf, String),
}

/// The known word that `word` is most likely a slip for.
pub fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word: String = word.chars().take(80).collect::<String>().to_lowercase();
    let scored = known.into_iter().map(|it| (strsim::jaro_winkler(&word, it), it));
    scored.filter(|(score, _)| *score > 0.7).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, it)| it)
}
