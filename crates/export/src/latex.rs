//! A statement as the LaTeX that the Kattis tools need.

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

fn escape(text: &str) -> String {
    let escape = |character| match character {
        '\\' => "\\textbackslash{}".to_owned(),
        '~' => "\\textasciitilde{}".to_owned(),
        '^' => "\\textasciicircum{}".to_owned(),
        '×' => "$\\times$".to_owned(),
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!("\\{character}"),
        '<' | '>' | '|' => format!("${character}$"),
        _ => character.to_string(),
    };
    fewest_files::printable(text).chars().map(escape).collect()
}

/// Only what parses as mathematics is passed on, so a statement cannot run other commands.
fn mathematics(source: &str, marks: [&str; 2]) -> String {
    let storage = pulldown_latex::Storage::new();
    let is_plain = !source.contains("^^")
        && !["\\def", "\\let", "\\newcommand", "%"]
            .iter()
            .any(|it| source.replace("\\%", "").contains(it));
    let has_stray_command = [
        "\\input",
        "\\include",
        "\\write",
        "\\open",
        "\\read",
        "\\csname",
        "\\catcode",
        "\\directlua",
    ]
    .iter()
    .any(|it| source.contains(it));
    match is_plain
        && !has_stray_command
        && pulldown_latex::Parser::new(source, &storage).all(|event| event.is_ok())
    {
        true => format!("{}{source}{}", marks[0], marks[1]),
        false => escape(source),
    }
}

fn code_block(text: &str, is_board: bool) -> String {
    if !is_board {
        let lines: Vec<_> = text
            .lines()
            .map(|line| format!("\\texttt{{{}}}", escape(line).replace(' ', "~")))
            .collect();
        return format!("\\begin{{flushleft}}\n{}\n\\end{{flushleft}}\n\n", lines.join("\\\\\n"));
    }
    let row = |line: &str| {
        line.split(' ')
            .map(|tile| format!("\\texttt{{{}}}", escape(tile)))
            .collect::<Vec<_>>()
            .join(" & ")
            + " \\\\ \\hline\n"
    };
    let columns = "c|".repeat(text.lines().map(|line| line.split(' ').count()).max().unwrap_or(1));
    format!(
        "\\begin{{center}}\n\\begin{{tabular}}{{|{columns}}} \\hline\n{}\\end{{tabular}}\n\\end{{center}}\n\n",
        text.lines().map(row).collect::<String>()
    )
}

/// The LaTeX, and whether the statement has an image, which is left out.
pub(crate) fn statement(title: &str, markdown: &str) -> (String, bool) {
    let (mut latex, mut has_image) = (format!("\\problemname{{{}}}\n\n", escape(title)), false);
    let (mut block, mut is_first_cell) = (None::<(String, bool)>, true);
    for event in Parser::new_ext(markdown, Options::ENABLE_MATH | Options::ENABLE_TABLES) {
        latex += &match event {
            Event::Start(Tag::CodeBlock(kind)) => {
                block = Some((
                    String::new(),
                    matches!(kind, CodeBlockKind::Fenced(name) if &*name == "board"),
                ));
                continue;
            }
            Event::End(TagEnd::CodeBlock) => {
                block.take().map(|(text, is_board)| code_block(&text, is_board)).unwrap_or_default()
            }
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => match &mut block {
                Some((held, _)) => (held.push_str(&text), String::new()).1,
                None => escape(&text),
            },
            Event::Code(text) => format!("\\texttt{{{}}}", escape(&text)),
            Event::InlineMath(source) => mathematics(&source, ["$", "$"]),
            Event::DisplayMath(source) => mathematics(&source, ["\\[", "\\]"]),
            Event::Start(Tag::Table(columns)) => {
                format!("\\begin{{tabular}}{{|{}}} \\hline\n", "l|".repeat(columns.len()))
            }
            Event::Start(Tag::TableCell) => {
                if std::mem::take(&mut is_first_cell) { "{}" } else { " & " }.to_owned()
            }
            Event::End(TagEnd::TableHead | TagEnd::TableRow) => {
                (is_first_cell = true, " \\\\ \\hline\n".to_owned()).1
            }
            Event::Start(Tag::Image { .. }) => (has_image = true, String::new()).1,
            other => match other {
                Event::Start(Tag::Heading { level, .. }) if level as u8 <= 2 => "\\section*{",
                Event::Start(Tag::Heading { .. }) => "\\subsection*{",
                Event::End(TagEnd::Heading(_)) => "}\n\n",
                Event::Start(Tag::Emphasis) => "\\emph{",
                Event::Start(Tag::Strong) => "\\textbf{",
                Event::End(TagEnd::Emphasis | TagEnd::Strong) => "}",
                Event::Start(Tag::List(None)) => "\\begin{itemize}\n",
                Event::Start(Tag::List(Some(_))) => "\\begin{enumerate}\n",
                Event::End(TagEnd::List(false)) => "\\end{itemize}\n\n",
                Event::End(TagEnd::List(true)) => "\\end{enumerate}\n\n",
                Event::Start(Tag::Item) => "\\item{} ",
                Event::Start(Tag::BlockQuote(_)) => "\\begin{quote}\n",
                Event::End(TagEnd::BlockQuote(_)) => "\\end{quote}\n\n",
                Event::End(TagEnd::Table) => "\\end{tabular}\n\n",
                Event::End(TagEnd::Item) | Event::SoftBreak => "\n",
                Event::End(TagEnd::Paragraph | TagEnd::HtmlBlock)
                | Event::HardBreak
                | Event::Rule => "\n\n",
                _ => "",
            }
            .to_owned(),
        };
    }
    (latex.trim_end().to_owned() + "\n", has_image)
}

#[cfg(test)]
mod tests {
    #[test]
    fn text_stays_text_and_mathematics_is_passed_on() {
        let (latex, _) = super::statement(
            "50% & more",
            "## In\n\n$a_1 \\le 2$, `x_y`, $\\input{f}$ \\\\end\n\n```board\n# 1\n```",
        );
        let expected = "\\problemname{50\\% \\& more}\n\n\\section*{In}\n\n$a_1 \\le 2$, \\texttt{x\\_y}, \\textbackslash{}input\\{f\\} \\textbackslash{}end\n\n\
            \\begin{center}\n\\begin{tabular}{|c|c|} \\hline\n\\texttt{\\#} & \\texttt{1} \\\\ \\hline\n\\end{tabular}\n\\end{center}\n";
        assert_eq!(latex, expected);
    }
}
