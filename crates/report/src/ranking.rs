//! A contest's entrants in the order of their scores, and that table as CSV.

use fewest_files::on_one_line;
use fewest_task::{Escape, Verdict};

use crate::text::one_line_each;

/// Without this mark at the start of a CSV file, spreadsheets garble Chinese names.
const BYTE_ORDER_MARK: &str = "\u{feff}";
/// A spreadsheet runs a cell that begins with one of these, in plain or in full width.
const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

/// Every entrant's scores, best first. It holds no times, so the same verdicts give the same bytes.
#[derive(Clone, Debug, PartialEq)]
pub struct Ranking {
    problems: Vec<String>,
    places: Vec<Place>,
}

/// A row with its rank.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Place {
    /// One more than the number of entrants with a higher total.
    pub rank: usize,
    /// The entrant and their scores.
    pub row: Row,
}

/// One entrant's line of the table.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Row {
    /// The entrant's name.
    pub name: String,
    /// The path of their own page, relative to the table's.
    pub page: String,
    /// A cell for each problem, in the order of the problems.
    pub cells: Vec<Cell>,
    /// What the organiser should know of them.
    pub notes: Vec<String>,
}

/// How one entrant did on one problem.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Cell {
    /// Their submission was judged.
    Scored {
        /// The points that it earned.
        score: f64,
        /// Its verdict.
        verdict: Verdict,
    },
    /// The judge failed on their submission, so it has no score yet.
    JudgeError,
    /// They handed in nothing.
    Missing,
    /// What they handed in needs the organiser's eye. The word says why.
    Unclear(&'static str),
}

impl Cell {
    /// The points earned, if the submission was judged.
    pub fn score(&self) -> Option<f64> {
        match self {
            Self::Scored { score, .. } => Some(*score),
            Self::JudgeError | Self::Missing | Self::Unclear(_) => None,
        }
    }

    /// The word that is shown in place of a score, if there is no score.
    pub fn word(&self) -> Option<&'static str> {
        match self {
            Self::Scored { .. } => None,
            Self::JudgeError => Some(Verdict::JudgeError.code()),
            Self::Missing => Some("missing"),
            Self::Unclear(word) => Some(word),
        }
    }
}

impl Row {
    /// A row with no cells and no notes yet.
    pub fn new(name: impl Into<String>, page: impl Into<String>) -> Self {
        Self { name: name.into(), page: page.into(), cells: Vec::new(), notes: Vec::new() }
    }

    /// Gives it a cell for each problem.
    pub fn with_cells(self, cells: Vec<Cell>) -> Self {
        Self { cells, ..self }
    }

    /// Gives it notes for the organiser.
    pub fn with_notes(self, notes: Vec<String>) -> Self {
        Self { notes, ..self }
    }

    /// The sum of its scores, to a hundredth, so that errors of rounding cannot break a tie.
    pub fn total(&self) -> f64 {
        let sum: f64 = self.cells.iter().filter_map(Cell::score).sum();
        // An empty sum is -0.0, which would be shown as `-0`. Adding zero makes it 0.0.
        (sum * 100.0).round() / 100.0 + 0.0
    }
}

impl Ranking {
    /// Ranks the entrants on `problems`. Those with equal totals share a rank and keep their order.
    pub fn new(problems: Vec<String>, mut rows: Vec<Row>) -> Self {
        rows.sort_by(|left, right| right.total().total_cmp(&left.total()));
        let mut places: Vec<Place> = Vec::new();
        for row in rows {
            let rank = match places.last() {
                Some(above) if above.row.total() == row.total() => above.rank,
                _ => places.len() + 1,
            };
            places.push(Place { rank, row });
        }
        Self { problems, places }
    }

    /// The names of the problems, which head the columns.
    pub fn problems(&self) -> &[String] {
        &self.problems
    }

    /// Every entrant, best first.
    pub fn places(&self) -> &[Place] {
        &self.places
    }

    /// The table as CSV in UTF-8. A problem with no score has an empty cell, and the notes say why.
    ///
    /// # Panics
    /// If a row does not have one cell for each problem.
    pub fn csv(&self) -> Vec<u8> {
        let shown = self.escaped();
        let mut writer = csv::WriterBuilder::new()
            .terminator(csv::Terminator::CRLF)
            .from_writer(BYTE_ORDER_MARK.as_bytes().to_vec());
        let records = shown.places.iter().map(csv_record);
        for record in std::iter::once(csv_header(&shown.problems)).chain(records) {
            writer.write_record(record).expect("every row has a cell for each problem");
        }
        writer.into_inner().expect("writing to memory cannot fail")
    }
}

fn csv_header(problems: &[String]) -> Vec<String> {
    let mut header = vec!["rank".to_owned(), "name".to_owned(), "total".to_owned()];
    header.extend(problems.iter().map(|problem| never_a_formula(problem)));
    header.push("notes".to_owned());
    header
}

fn csv_record(Place { rank, row }: &Place) -> Vec<String> {
    let mut record = vec![rank.to_string(), never_a_formula(&row.name), row.total().to_string()];
    for cell in &row.cells {
        record.push(cell.score().map(|score| score.to_string()).unwrap_or_default());
    }
    record.push(never_a_formula(&row.notes.join("; ")));
    record
}

/// Puts an apostrophe before text that begins like a formula, so that it stays text.
fn never_a_formula(text: &str) -> String {
    if text.trim_start().starts_with(FORMULA_STARTS) { format!("'{text}") } else { text.to_owned() }
}

impl Escape for Row {
    /// The path of the page stays as it is, since it names a file.
    fn escaped(&self) -> Self {
        Self {
            name: on_one_line(&self.name),
            page: self.page.clone(),
            cells: self.cells.clone(),
            notes: one_line_each(&self.notes),
        }
    }
}

impl Escape for Place {
    fn escaped(&self) -> Self {
        Self { rank: self.rank, row: self.row.escaped() }
    }
}

impl Escape for Ranking {
    fn escaped(&self) -> Self {
        Self { problems: one_line_each(&self.problems), places: self.places.escaped() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn scored(score: f64) -> Cell {
        Cell::Scored { score, verdict: Verdict::WrongAnswer }
    }

    fn row(name: &str, cells: &[Cell]) -> Row {
        Row::new(name, "page.html").with_cells(cells.to_vec())
    }

    fn csv(problems: &[&str], rows: Vec<Row>) -> String {
        let problems = problems.iter().map(|&problem| problem.to_owned()).collect();
        String::from_utf8(Ranking::new(problems, rows).csv()).unwrap()
    }

    #[test]
    fn equal_totals_share_a_rank_and_keep_their_order() {
        let rows = vec![
            row("absent", &[Cell::Missing, Cell::JudgeError]),
            row("whole", &[scored(0.3), Cell::Missing]),
            row("best", &[scored(0.3), scored(0.01)]),
            // In floating point this sum is a little more than 0.3.
            row("parts", &[scored(0.1), scored(0.2)]),
            row("zero", &[scored(0.0), scored(0.0)]),
        ];
        let ranking = Ranking::new(vec!["a".into(), "b".into()], rows);
        let places: Vec<_> =
            ranking.places().iter().map(|place| (place.rank, place.row.name.as_str())).collect();
        assert_eq!(places, [(1, "best"), (2, "whole"), (2, "parts"), (4, "absent"), (4, "zero")]);
    }

    #[test]
    fn a_problem_with_no_score_has_an_empty_cell() {
        let rows = vec![
            row("李, \"Li\"", &[scored(12.5), scored(0.0)]),
            row("Bo", &[Cell::Missing, Cell::JudgeError]).with_notes(vec!["x".into(), "y".into()]),
        ];
        assert_eq!(
            csv(&["a", "b"], rows),
            "\u{feff}rank,name,total,a,b,notes\r\n\
             1,\"李, \"\"Li\"\"\",12.5,12.5,0,\r\n\
             2,Bo,0,,,x; y\r\n"
        );
    }

    #[test]
    fn no_text_in_the_csv_is_a_formula_or_a_control_character() {
        let rows = vec![
            row(" =1+1", &[Cell::Missing]).with_notes(vec!["＠x".into()]),
            row("\t=1\r\n", &[Cell::Missing]).with_notes(vec!["\u{1b}[2J".into()]),
        ];
        assert_eq!(
            csv(&["-p"], rows),
            "\u{feff}rank,name,total,'-p,notes\r\n\
             1,' =1+1,0,,'＠x\r\n\
             1,\\t=1\\x0d\\n,0,,\\x1b[2J\r\n"
        );
    }
}
