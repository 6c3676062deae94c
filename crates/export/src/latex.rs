//! A statement as the LaTeX that the Kattis tools need.

use fewest_files::printable;
use fewest_problem::{Problem, Statement};
use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, Options, Parser, Tag, TagEnd};

/// What defines a macro or begins a comment, and so could change the meaning of later text.
const REDEFINING: [&str; 4] = ["\\def", "\\let", "\\newcommand", "%"];
/// What reads or writes files, or builds another command. `^^` spells any character by its code.
const ESCAPING: [&str; 9] = [
    "^^",
    "\\input",
    "\\include",
    "\\write",
    "\\open",
    "\\read",
    "\\csname",
    "\\catcode",
    "\\directlua",
];
const END_OF_ROW: &str = " \\\\ \\hline\n";

/// A statement as LaTeX, under the problem's title in that language. Images are left out.
pub fn statement_as_latex(problem: &Problem, statement: &Statement) -> String {
    convert(problem.title.get(&statement.language), &statement.markdown).text
}

/// A converted statement.
pub(crate) struct Latex {
    pub text: String,
    /// Whether the Markdown has an image, which the LaTeX lacks.
    pub has_image: bool,
}

/// Converts a statement's Markdown.
pub(crate) fn convert(title: &str, markdown: &str) -> Latex {
    let mut converter = Converter {
        text: format!("\\problemname{{{}}}\n\n", escape(title)),
        code_block: None,
        is_row_begun: false,
        has_image: false,
    };
    for event in Parser::new_ext(markdown, Options::ENABLE_MATH | Options::ENABLE_TABLES) {
        converter.add(event);
    }
    Latex { text: format!("{}\n", converter.text.trim_end()), has_image: converter.has_image }
}

/// Turns Markdown's events into LaTeX, one at a time.
struct Converter {
    text: String,
    /// The code block that is being read. It can be set only once all of its lines are known.
    code_block: Option<CodeBlock>,
    /// Whether the current row of a table has a cell yet.
    is_row_begun: bool,
    has_image: bool,
}

struct CodeBlock {
    text: String,
    /// Whether it is marked `board`, and so is drawn as a grid.
    is_board: bool,
}

impl Converter {
    fn add(&mut self, event: Event<'_>) {
        match event {
            Event::Start(tag) => self.start(tag),
            Event::End(tag) => self.end(tag),
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => {
                match &mut self.code_block {
                    Some(block) => block.text += &text,
                    None => self.text += &escape(&text),
                }
            }
            Event::Code(text) => self.text += &typewriter(&text),
            Event::InlineMath(source) => self.text += &mathematics("$", &source, "$"),
            Event::DisplayMath(source) => self.text += &mathematics("\\[", &source, "\\]"),
            Event::SoftBreak => self.text += "\n",
            Event::HardBreak | Event::Rule => self.text += "\n\n",
            Event::FootnoteReference(_) | Event::TaskListMarker(_) => {}
        }
    }

    fn start(&mut self, tag: Tag<'_>) {
        match tag {
            Tag::CodeBlock(kind) => {
                let is_board = matches!(kind, CodeBlockKind::Fenced(name) if &*name == "board");
                self.code_block = Some(CodeBlock { text: String::new(), is_board });
            }
            Tag::Table(columns) => self.text += &begin_tabular("l", columns.len()),
            Tag::TableCell => {
                // The braces keep a row that begins with `[` from being read as an option.
                self.text += if self.is_row_begun { " & " } else { "{}" };
                self.is_row_begun = true;
            }
            Tag::Image { .. } => self.has_image = true,
            Tag::Heading { level: HeadingLevel::H1 | HeadingLevel::H2, .. } => {
                self.text += "\\section*{";
            }
            Tag::Heading { .. } => self.text += "\\subsection*{",
            Tag::Emphasis => self.text += "\\emph{",
            Tag::Strong => self.text += "\\textbf{",
            Tag::List(None) => self.text += "\\begin{itemize}\n",
            Tag::List(Some(_first_number)) => self.text += "\\begin{enumerate}\n",
            Tag::Item => self.text += "\\item{} ",
            Tag::BlockQuote(_) => self.text += "\\begin{quote}\n",
            _ => {}
        }
    }

    fn end(&mut self, tag: TagEnd) {
        match tag {
            TagEnd::CodeBlock => match self.code_block.take() {
                Some(block) if block.is_board => self.text += &board(&block.text),
                Some(block) => self.text += &listing(&block.text),
                None => {}
            },
            TagEnd::TableHead | TagEnd::TableRow => {
                self.text += END_OF_ROW;
                self.is_row_begun = false;
            }
            TagEnd::Table => self.text += "\\end{tabular}\n\n",
            TagEnd::Heading(_) => self.text += "}\n\n",
            TagEnd::Emphasis | TagEnd::Strong => self.text += "}",
            TagEnd::List(is_numbered) => {
                let environment = if is_numbered { "enumerate" } else { "itemize" };
                self.text += &format!("\\end{{{environment}}}\n\n");
            }
            TagEnd::Item => self.text += "\n",
            TagEnd::BlockQuote(_) => self.text += "\\end{quote}\n\n",
            TagEnd::Paragraph | TagEnd::HtmlBlock => self.text += "\n\n",
            _ => {}
        }
    }
}

/// LaTeX that prints `text` as it stands.
fn escape(text: &str) -> String {
    let mut latex = String::new();
    for character in printable(text).chars() {
        match character {
            '\\' => latex += "\\textbackslash{}",
            '~' => latex += "\\textasciitilde{}",
            '^' => latex += "\\textasciicircum{}",
            '×' => latex += "$\\times$",
            '#' | '$' | '%' | '&' | '_' | '{' | '}' => latex += &format!("\\{character}"),
            '<' | '>' | '|' => latex += &format!("${character}$"),
            _ => latex.push(character),
        }
    }
    latex
}

fn typewriter(text: &str) -> String {
    format!("\\texttt{{{}}}", escape(text))
}

/// A formula between its delimiters. Anything but plain mathematics is printed as text instead, so
/// that a statement cannot run other commands.
fn mathematics(open: &str, source: &str, close: &str) -> String {
    if is_plain_mathematics(source) { format!("{open}{source}{close}") } else { escape(source) }
}

fn is_plain_mathematics(source: &str) -> bool {
    let without_percent_signs = source.replace("\\%", "");
    if REDEFINING.iter().any(|command| without_percent_signs.contains(command))
        || ESCAPING.iter().any(|command| source.contains(command))
    {
        return false;
    }
    let storage = pulldown_latex::Storage::new();
    pulldown_latex::Parser::new(source, &storage).all(|event| event.is_ok())
}

/// A block of code, with its spaces and line breaks kept.
fn listing(text: &str) -> String {
    let lines: Vec<_> = text.lines().map(|line| typewriter(line).replace(' ', "~")).collect();
    format!("\\begin{{flushleft}}\n{}\n\\end{{flushleft}}\n\n", lines.join("\\\\\n"))
}

/// A board as a centred grid, with a row for each line and a cell for each word.
fn board(text: &str) -> String {
    let columns = text.lines().map(|line| line.split(' ').count()).max().unwrap_or(1);
    let mut latex = format!("\\begin{{center}}\n{}", begin_tabular("c", columns));
    for line in text.lines() {
        let cells: Vec<_> = line.split(' ').map(typewriter).collect();
        latex += &cells.join(" & ");
        latex += END_OF_ROW;
    }
    latex + "\\end{tabular}\n\\end{center}\n\n"
}

/// The start of a ruled table whose `columns` all have one `alignment`.
fn begin_tabular(alignment: &str, columns: usize) -> String {
    let layout = format!("{alignment}|").repeat(columns);
    format!("\\begin{{tabular}}{{|{layout}}} \\hline\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The LaTeX after the title.
    fn body(markdown: &str) -> String {
        convert("", markdown).text.strip_prefix("\\problemname{}\n\n").unwrap().to_owned()
    }

    #[test]
    fn text_stays_text() {
        assert_eq!(convert("50% & more", "").text, "\\problemname{50\\% \\& more}\n");
        assert_eq!(
            body("## In\n\n`x_y` \\\\end <b>"),
            "\\section*{In}\n\n\\texttt{x\\_y} \\textbackslash{}end $<$b$>$\n"
        );
    }

    #[test]
    fn only_plain_mathematics_is_passed_on() {
        assert_eq!(body("$a_1 \\le 2\\%$"), "$a_1 \\le 2\\%$\n");
        assert_eq!(body("$\\input{f}$"), "\\textbackslash{}input\\{f\\}\n");
        assert_eq!(body("$1 % 2$"), "1 \\% 2\n");
    }

    #[test]
    fn a_board_is_a_grid_and_other_code_keeps_its_spaces() {
        assert_eq!(
            body("```board\n# 1\n```"),
            "\\begin{center}\n\\begin{tabular}{|c|c|} \\hline\n\
             \\texttt{\\#} & \\texttt{1} \\\\ \\hline\n\\end{tabular}\n\\end{center}\n"
        );
        assert_eq!(
            body("```\na  b\nc\n```"),
            "\\begin{flushleft}\n\\texttt{a~~b}\\\\\n\\texttt{c}\n\\end{flushleft}\n"
        );
    }

    #[test]
    fn a_table_has_a_row_for_each_line() {
        assert_eq!(
            body("|a|b|\n|-|-|\n|1|2|"),
            "\\begin{tabular}{|l|l|} \\hline\n{}a & b \\\\ \\hline\n{}1 & 2 \\\\ \\hline\n\
             \\end{tabular}\n"
        );
    }

    #[test]
    fn an_image_is_reported() {
        assert!(convert("", "![a grid](grid.png)").has_image);
        assert!(!convert("", "[a link](grid.png)").has_image);
    }
}
