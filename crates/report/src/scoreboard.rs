//! A contest's scoreboard, as CSV and as a page, and the page of one entrant.

use askama::Template;
use fewest_contest::Entry;
use fewest_problem::Verdict;

use crate::Page;

/// Every entrant's scores. It holds no times, so the same verdicts give the same bytes.
#[derive(Template)]
#[template(path = "scoreboard.html")]
pub struct Scoreboard {
    problems: Vec<String>,
    rows: Vec<(usize, Standing)>,
}

/// One entrant's line.
pub struct Standing {
    /// The entrant.
    pub name: String,
    /// The path of their page, from the scoreboard's.
    pub page: String,
    /// For each problem, the score and verdict, or in a word why there are none.
    pub scores: Vec<Result<(f64, Verdict), &'static str>>,
    /// What the organiser should know.
    pub notes: Vec<String>,
}

impl Standing {
    /// The sum of the scores.
    pub fn total(&self) -> f64 {
        (self.scores.iter().flatten().map(|it| it.0).sum::<f64>() * 100.0).round() / 100.0 + 0.0
    }
}

/// A spreadsheet would run a cell that begins like a formula, unless an apostrophe comes first.
fn as_text(cell: &str) -> String {
    let is_formula = cell.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    if is_formula { format!("'{cell}") } else { cell.to_owned() }
}

impl Scoreboard {
    /// Ranks the entrants. Equal totals share a rank, and keep their order.
    pub fn new(problems: Vec<String>, mut standings: Vec<Standing>) -> Self {
        standings.sort_by(|a, b| b.total().total_cmp(&a.total()));
        let mut rows = Vec::<(usize, Standing)>::new();
        for standing in standings {
            let tied = rows.last().filter(|(_, above)| above.total() == standing.total());
            rows.push((tied.map_or(rows.len() + 1, |it| it.0), standing));
        }
        Self { problems, rows }
    }

    /// Each entrant with their rank.
    pub fn rows(&self) -> &[(usize, Standing)] {
        &self.rows
    }

    /// UTF-8 with a byte-order mark, without which spreadsheets garble Chinese names.
    /// A problem with no score has an empty cell, and the notes say why.
    pub fn csv(&self) -> Vec<u8> {
        let mut writer = csv::WriterBuilder::new()
            .terminator(csv::Terminator::CRLF)
            .from_writer("\u{feff}".as_bytes().to_vec());
        let header = ["rank", "name", "total"]
            .into_iter()
            .chain(self.problems.iter().map(String::as_str))
            .chain(["notes"]);
        let row = |(rank, standing): &(usize, Standing)| {
            let scores =
                standing.scores.iter().map(|it| it.map_or(String::new(), |it| it.0.to_string()));
            let first = [rank.to_string(), as_text(&standing.name), standing.total().to_string()];
            first.into_iter().chain(scores).chain([as_text(&standing.notes.join("; "))]).collect()
        };
        for record in std::iter::once(header.map(as_text).collect::<Vec<_>>())
            .chain(self.rows.iter().map(row))
        {
            writer.write_record(record).expect("memory takes any bytes");
        }
        writer.into_inner().expect("memory takes any bytes")
    }
}

#[derive(Template)]
#[template(
    ext = "html",
    source = r#"<h2>{{ title }}</h2>{% for line in lines %}<p class="quiet">{{ line }}</p>{% endfor %}"#
)]
struct Heading<'a> {
    title: &'a str,
    lines: &'a [String],
}

impl Page {
    /// The table of scores.
    pub fn scoreboard(&mut self, scoreboard: &Scoreboard) -> &mut Self {
        self.add(scoreboard)
    }

    /// A heading with some lines of text.
    pub fn remarks(&mut self, title: &str, lines: &[String]) -> &mut Self {
        self.add(Heading { title: &fewest_files::printable(title), lines })
    }

    /// An entrant's result on the problem with this title.
    pub fn entry(&mut self, title: &str, entry: &Entry) -> &mut Self {
        let judged_by: Vec<_> =
            entry.judged_by.iter().map(|it| format!("Judged by {it}")).collect();
        self.remarks(title, &judged_by).solutions(std::slice::from_ref(&entry.result))
    }
}
