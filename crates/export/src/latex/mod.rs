//! A statement as the LaTeX that the Kattis tools need.

mod fonts;

use std::path::Path;

use fewest_files::{on_one_line, printable};
use fewest_problem::{Image, Problem, SAMPLES_PLACE, Statement};
use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, Tag, TagEnd};

use crate::images::{packaged_name, parse};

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

/// The extensions of the images that both LaTeX and the Kattis tools take.
const IMAGE_EXTENSIONS: [&str; 3] = ["png", "jpg", "jpeg"];
/// Only the width is given, since the Kattis tools' HTML would stretch an image to a height too.
const IMAGE_SIZE: &str = "width=0.5\\textwidth";

/// The text of [`LatexStatement::new`].
pub fn statement_as_latex(problem: &Problem, statement: &Statement) -> String {
    LatexStatement::new(problem, statement).text
}

/// A statement as LaTeX, under the problem's title in its language.
#[non_exhaustive]
pub struct LatexStatement {
    /// The LaTeX, which is the body of a document.
    pub text: String,
    /// What it leaves out, and what typesetting it needs. Each is a sentence without its full
    /// stop, and is safe to show.
    pub notes: Vec<String>,
    /// The images that must lie beside it, if it is for a package.
    pub(crate) images: Vec<Image>,
}

/// By which names the LaTeX refers to images.
#[derive(Clone, Copy)]
enum ImageNames {
    /// Their paths in the problem's directory.
    AsWritten,
    /// Their [`packaged_name`]s.
    Packaged,
}

impl LatexStatement {
    /// The LaTeX for a file in the problem's directory, where it finds its images.
    pub fn new(problem: &Problem, statement: &Statement) -> Self {
        let title = problem.title.get(&statement.language);
        convert(title, &statement.markdown, &problem.dir, ImageNames::AsWritten)
    }

    /// The LaTeX for a package, with the images to put beside it.
    pub(crate) fn for_package(problem: &Problem, statement: &Statement) -> Self {
        let title = problem.title.get(&statement.language);
        convert(title, &statement.markdown, &problem.dir, ImageNames::Packaged)
    }
}

fn convert(title: &str, markdown: &str, problem_dir: &Path, names: ImageNames) -> LatexStatement {
    let mut converter = Converter {
        text: format!("\\problemname{{{}}}\n\n", escape(title)),
        code_block: None,
        is_row_begun: false,
        problem_dir,
        image_names: names,
        open_images: 0,
        images: Vec::new(),
        notes: Vec::new(),
    };
    // The Kattis tools put the samples at the end by themselves.
    for event in parse(&markdown.replace(SAMPLES_PLACE, "")) {
        converter.add(event);
    }
    let Converter { text, images, mut notes, .. } = converter;
    if fonts::has_chinese(&text) {
        let needs = "LuaLaTeX, and the font Noto Serif CJK SC or Fandol";
        notes.push(format!("its Chinese needs {needs}"));
    }
    let text = format!("{}{}\n", fonts::set_up_for(&text), text.trim_end());
    LatexStatement { text, notes, images }
}

/// Turns Markdown's events into LaTeX, one at a time.
struct Converter<'a> {
    text: String,
    /// The code block that is being read. It can be set only once all of its lines are known.
    code_block: Option<CodeBlock>,
    /// Whether the current row of a table has a cell yet.
    is_row_begun: bool,
    problem_dir: &'a Path,
    image_names: ImageNames,
    /// While the description of an image that has been placed is passed over, the number of
    /// images that have begun and not ended.
    open_images: usize,
    images: Vec<Image>,
    notes: Vec<String>,
}

struct CodeBlock {
    text: String,
    /// Whether it is marked `board`, and so is drawn as a grid.
    is_board: bool,
}

impl Converter<'_> {
    fn add(&mut self, event: Event<'_>) {
        match event {
            Event::Start(Tag::Image { .. }) if self.open_images > 0 => self.open_images += 1,
            Event::End(TagEnd::Image) if self.open_images > 0 => self.open_images -= 1,
            _ if self.open_images > 0 => {}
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
            Tag::Image { dest_url, .. } => self.place_image(&dest_url),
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

    /// Places the image that `link` names. If that cannot be done, its description stands for it.
    fn place_image(&mut self, link: &str) {
        let image = match Image::read(self.problem_dir, link) {
            Ok(image) => image,
            Err(missing) => return self.notes.push(missing.to_string()),
        };
        let left_out = |cause| format!("the image `{}` is left out: {cause}", on_one_line(link));
        if !IMAGE_EXTENSIONS.contains(&image.extension) {
            return self.notes.push(left_out("LaTeX takes only PNG and JPEG"));
        }
        let name = match self.image_names {
            ImageNames::Packaged => packaged_name(&image),
            ImageNames::AsWritten if is_plain_path(link) => link.to_owned(),
            ImageNames::AsWritten => {
                return self.notes.push(left_out("for LaTeX, name it with letters and digits"));
            }
        };
        self.text += &format!("\\includegraphics[{IMAGE_SIZE}]{{{name}}}");
        self.images.push(image);
        self.open_images = 1;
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

/// Whether LaTeX takes every character of `path` as it stands.
fn is_plain_path(path: &str) -> bool {
    path.chars().all(|character| character.is_alphanumeric() || "./-_".contains(character))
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
            '≤' => latex += "$\\le$",
            '≥' => latex += "$\\ge$",
            '≠' => latex += "$\\ne$",
            '←' => latex += "$\\leftarrow$",
            '→' => latex += "$\\rightarrow$",
            '↑' => latex += "$\\uparrow$",
            '↓' => latex += "$\\downarrow$",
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

    fn convert(title: &str, markdown: &str) -> LatexStatement {
        super::convert(title, markdown, Path::new("no-such-problem"), ImageNames::Packaged)
    }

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
    fn an_image_is_placed_or_else_its_description_and_a_note() {
        let dir = tempfile::tempdir().unwrap();
        for name in ["a.png", "b}.png", "c.svg"] {
            std::fs::write(dir.path().join(name), "image").unwrap();
        }
        let markdown = "![one *1*](a.png) ![two](b}.png) ![three](c.svg) ![four](d.png)";
        let latex = super::convert("", markdown, dir.path(), ImageNames::AsWritten);
        let placed = format!("\\includegraphics[{IMAGE_SIZE}]{{a.png}}");
        assert_eq!(latex.text, format!("\\problemname{{}}\n\n{placed} two three four\n"));
        let expected = [
            "the image `b}.png` is left out: for LaTeX, name it with letters and digits",
            "the image `c.svg` is left out: LaTeX takes only PNG and JPEG",
            "the image `d.png` is left out: there is no such file in the problem's directory",
        ];
        assert_eq!(latex.notes, expected);
        assert_eq!(super::convert("", markdown, dir.path(), ImageNames::Packaged).images.len(), 2);
    }
}
