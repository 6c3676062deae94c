//! A statement as a page: Markdown, with mathematics as MathML, which needs no script or font.

use std::path::Path;

use askama::Template;
use askama::filters::{Html, escape};
use base64::Engine;
use fewest_check::Frame;
use fewest_problem::{Problem, Statement, format_bytes, format_duration};
use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};
use pulldown_latex::config::{DisplayMode, RenderConfig};

use crate::Page;

const MAX_IMAGE_BYTES: u64 = 8 << 20;

#[derive(Template)]
#[template(path = "statement.html")]
struct Body<'a> {
    html: String,
    samples: &'a [(String, String)],
    /// Sample, input, output.
    words: [&'a str; 3],
}

#[derive(Template)]
#[template(
    ext = "html",
    source = r#"<table class="board">{% for row in frame.rows %}<tr>{% for tile in row %}<td>{{ tile }}</td>{% endfor %}</tr>{% endfor %}</table>"#
)]
struct Drawn {
    frame: Frame,
}

/// The renderer copies some text as it is, so `<` and `>` pass through it as two relations that
/// no command gives, and are escaped afterwards. What it cannot read is shown as code.
fn mathematics(source: &str, display_mode: DisplayMode) -> String {
    const STAND_INS: [&str; 2] = ["\u{2aa6}", "\u{2aa7}"];
    let masked = source.replace('<', STAND_INS[0]).replace('>', STAND_INS[1]);
    let (storage, mut mathml) = (pulldown_latex::Storage::new(), String::new());
    let parser = || pulldown_latex::Parser::new(&masked, &storage);
    // A macro could expand without end, and a quote could leave an attribute.
    let is_plain = !["\\def", "\\let", "newcommand", "\""].iter().any(|it| source.contains(it));
    let config = RenderConfig { display_mode, ..RenderConfig::default() };
    if is_plain
        && parser().all(|event| event.is_ok())
        && pulldown_latex::push_mathml(&mut mathml, parser(), config).is_ok()
    {
        let as_relation = |mathml: String, (stand_in, entity): (&str, &str)| {
            mathml
                .replace(&format!("<mi>{stand_in}</mi>"), &format!("<mo>{entity}</mo>"))
                .replace(stand_in, entity)
        };
        return STAND_INS.into_iter().zip(["&lt;", "&gt;"]).fold(mathml, as_relation);
    }
    format!("<code>{}</code>", escape(source, Html).map(|it| it.to_string()).unwrap_or_default())
}

/// An image inside the problem's directory, as data.
fn embedded(dir: &Path, name: &str) -> Option<String> {
    let path = dir
        .join(name)
        .canonicalize()
        .ok()
        .filter(|it| dir.canonicalize().is_ok_and(|dir| it.starts_with(dir)))?;
    let kinds = [
        ("png", "png"),
        ("jpg", "jpeg"),
        ("jpeg", "jpeg"),
        ("gif", "gif"),
        ("svg", "svg+xml"),
        ("webp", "webp"),
    ];
    let (_, kind) = kinds
        .iter()
        .find(|it| path.extension().is_some_and(|end| end.eq_ignore_ascii_case(it.0)))?;
    let bytes = fewest_files::read_limited(&path, MAX_IMAGE_BYTES).ok()?;
    Some(format!(
        "data:image/{kind};base64,{}",
        base64::engine::general_purpose::STANDARD.encode(bytes)
    ))
}

fn to_html(markdown: &str, dir: &Path) -> String {
    let mut board = None::<String>;
    let events = Parser::new_ext(markdown, Options::ENABLE_MATH | Options::ENABLE_TABLES)
        .filter_map(|event| {
            Some(match (event, &mut board) {
                (Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(name))), _)
                    if &*name == "board" =>
                {
                    return (board = Some(String::new()), None).1;
                }
                (Event::Text(text), Some(held)) => return (held.push_str(&text), None).1,
                (Event::End(TagEnd::CodeBlock), Some(_)) => {
                    let rows = board
                        .take()?
                        .lines()
                        .map(|line| line.split_whitespace().map(str::to_owned).collect())
                        .collect();
                    Event::Html(
                        Drawn { frame: Frame { label: String::new(), rows } }.to_string().into(),
                    )
                }
                (Event::Html(text) | Event::InlineHtml(text), _) => Event::Text(text),
                (Event::InlineMath(source), _) => {
                    Event::InlineHtml(mathematics(&source, DisplayMode::Inline).into())
                }
                (Event::DisplayMath(source), _) => {
                    Event::InlineHtml(mathematics(&source, DisplayMode::Block).into())
                }
                (Event::Start(Tag::Link { link_type, dest_url, title, id }), _) => {
                    let is_web =
                        ["http://", "https://", "#"].iter().any(|it| dest_url.starts_with(it));
                    Event::Start(Tag::Link {
                        link_type,
                        dest_url: if is_web { dest_url } else { "#".into() },
                        title,
                        id,
                    })
                }
                (Event::Start(Tag::Image { link_type, dest_url, title, id }), _) => {
                    Event::Start(Tag::Image {
                        link_type,
                        dest_url: embedded(dir, &dest_url).unwrap_or_default().into(),
                        title,
                        id,
                    })
                }
                (other, _) => other,
            })
        });
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, events);
    html
}

impl Page {
    /// A statement with its limits and its `samples`, each an input and an output.
    pub fn statement(
        problem: &Problem,
        statement: &Statement,
        samples: &[(String, String)],
    ) -> Self {
        let is_chinese = statement.language.starts_with("zh");
        let labels = if is_chinese {
            ["时间限制：", "内存限制：", "输入文件：", "输出文件："]
        } else {
            ["Time limit: ", "Memory limit: ", "Input file: ", "Output file: "]
        };
        let values = [
            Some(format_duration(problem.limits.time)),
            Some(format_bytes(problem.limits.memory)),
            problem.streams.input.clone(),
            problem.streams.output.clone(),
        ];
        let facts: Vec<_> = labels
            .iter()
            .zip(values)
            .filter_map(|(label, value)| Some(format!("{label}{}", value?)))
            .collect();
        let mut page = Self::new(problem.title.get(&statement.language), &facts.join(" · "));
        page.language.clone_from(&statement.language);
        let words =
            if is_chinese { ["样例", "输入", "输出"] } else { ["Sample", "Input", "Output"] };
        page.add(Body { html: to_html(&statement.markdown, &problem.dir), samples, words });
        page
    }
}
