//! Boards, and states that are lines of text, drawn side by side.

use console::{Alignment, measure_text_width, pad_str};
use fewest_files::counted;
use fewest_task::{Frame, Proof};

use crate::show::layout::{indent, screen_width, wrap};
use crate::show::style::{DIM, HIGHLIGHT, paint};
use crate::wording::say;

const MARGIN: usize = 2;
/// What stands between two boards. An arrow is just as wide.
const GAP: &str = "   ";
const ARROW: &str = " → ";

/// How some frames are related.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Relation {
    /// Each follows from the one before by a move.
    Sequence,
    Unrelated,
}

/// The lines of one frame: its label, if frames have labels, and then its rows.
type Block = Vec<String>;

/// Draws the boards along some moves, with arrows between and the tiles that changed in colour.
pub fn sequence(frames: &[Frame]) -> String {
    draw(frames, Relation::Sequence, screen_width())
}

/// Draws boards that have no moves between them.
pub fn side_by_side(frames: &[Frame]) -> String {
    draw(frames, Relation::Unrelated, screen_width())
}

/// Draws the boards along a solution, or the case and the reason why it has none.
pub fn proof(proof: &Proof) -> String {
    if let Some(reason) = &proof.reason {
        let ends: Vec<_> = proof.frames.iter().chain(&proof.goal).cloned().collect();
        let reason = wrap(&say(format!("There is no solution: {reason}.")), MARGIN);
        return format!("{}\n{reason}", side_by_side(&ends));
    }
    let mut text = sequence(&proof.frames);
    // A proof holds only the beginning of a very long solution.
    let drawn_moves = proof.frames.len().saturating_sub(1);
    let further_moves = (proof.distance.unwrap_or(0) as usize).saturating_sub(drawn_moves);
    if further_moves > 0 {
        text += &format!("\n  {}\n", say(format!("and {} more", counted(further_moves, "move"))));
    }
    text
}

/// Lays the frames out in as many bands as it takes to fit `width` columns.
fn draw(frames: &[Frame], relation: Relation, width: usize) -> String {
    let Some(first) = frames.first() else { return String::new() };
    let has_labels = frames.iter().any(|frame| !frame.label.is_empty());
    let blocks = blocks_of(frames, relation, has_labels);
    let block_width = widest(blocks.iter().flatten());
    let blocks_per_band = ((width - MARGIN) / (block_width + GAP.len())).max(1);
    let arrow_line = usize::from(has_labels) + first.rows.len().saturating_sub(1) / 2;

    let mut bands = Vec::new();
    for (band_number, band) in blocks.chunks(blocks_per_band).enumerate() {
        let height = band.iter().map(Vec::len).fold(arrow_line + 1, usize::max);
        let mut lines = vec![String::new(); height];
        for (place, block) in band.iter().enumerate() {
            let is_last = band_number * blocks_per_band + place + 1 == blocks.len();
            let has_arrow = relation == Relation::Sequence && !is_last;
            for (number, line) in lines.iter_mut().enumerate() {
                let piece = block.get(number).map_or("", String::as_str);
                *line += &pad_str(piece, block_width, Alignment::Left, None);
                *line += if has_arrow && number == arrow_line { ARROW } else { GAP };
            }
        }
        bands.push(lines.iter().map(|line| format!("{}\n", line.trim_end())).collect::<String>());
    }
    indent(&bands.join("\n"), MARGIN)
}

fn blocks_of(frames: &[Frame], relation: Relation, has_labels: bool) -> Vec<Block> {
    let tile_width = widest(frames.iter().flat_map(|frame| frame.rows.iter().flatten()));
    let mut blocks = Vec::new();
    let mut previous: Option<&Frame> = None;
    for frame in frames {
        let mut block = Block::new();
        if has_labels {
            block.push(paint(DIM, &frame.label));
        }
        let before = previous.unwrap_or(frame);
        if frame.is_text() {
            block.extend(frame.changes_since(before).into_iter().map(draw_line));
        } else {
            let rows = frame.rows.iter().zip(&before.rows);
            block.extend(rows.map(|(tiles, earlier)| draw_row(tiles, earlier, tile_width)));
        }
        blocks.push(block);
        if relation == Relation::Sequence {
            previous = Some(frame);
        }
    }
    blocks
}

/// One line of text, with each run that has changed in colour.
fn draw_line(runs: Vec<(String, bool)>) -> String {
    let draw_run = |(run, has_changed)| if has_changed { paint(HIGHLIGHT, run) } else { run };
    runs.into_iter().map(draw_run).collect()
}

/// One row of a board, with each tile that differs from `tiles_before` in colour.
fn draw_row(tiles: &[String], tiles_before: &[String], tile_width: usize) -> String {
    let mut cells = Vec::new();
    for (tile, before) in tiles.iter().zip(tiles_before) {
        let cell = pad_str(tile, tile_width, Alignment::Right, None).into_owned();
        cells.push(if tile == before { cell } else { paint(HIGHLIGHT, cell) });
    }
    cells.join(" ")
}

/// The columns that the widest of some texts takes.
fn widest<'a>(texts: impl Iterator<Item = &'a String>) -> usize {
    texts.map(|text| measure_text_width(text)).max().unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use console::strip_ansi_codes;

    use super::*;

    fn frame(label: &str, tiles: [&str; 2]) -> Frame {
        Frame { label: label.into(), rows: vec![tiles.map(String::from).to_vec()] }
    }

    #[test]
    fn a_sequence_goes_on_in_a_new_band_and_has_no_arrow_after_its_end() {
        let frames = [frame("start", ["1", "10"]), frame("a", ["10", "1"]), frame("b", ["1", "1"])];
        assert_eq!(
            strip_ansi_codes(&draw(&frames, Relation::Sequence, 18)),
            "  start   a\n   1 10 → 10  1 →\n\n  b\n   1  1\n"
        );
    }

    #[test]
    fn lines_of_text_keep_their_places_whatever_their_number_and_length() {
        let text = |label: &str, lines: &[&str]| {
            Frame::of_lines(label.into(), lines.iter().map(|&line| line.to_owned()).collect())
        };
        let frames = [text("start", &["ab"]), text("x", &["ac", "d"]), text("y", &[])];
        let drawn = draw(&frames, Relation::Sequence, 80);
        assert_eq!(
            strip_ansi_codes(&drawn),
            "  start   x       y\n  ab    → ac    →\n          d\n"
        );
        assert!(drawn.contains(&format!("a{}", paint(HIGHLIGHT, "c"))));
    }

    #[test]
    fn only_a_sequence_colours_the_tiles_that_changed() {
        let frames = [frame("", ["1", "2"]), frame("", ["1", "3"])];
        assert_eq!(draw(&frames, Relation::Unrelated, 80), "  1 2   1 3\n");
        let changed = paint(HIGHLIGHT, "3");
        assert_eq!(draw(&frames, Relation::Sequence, 80), format!("  1 2 → 1 {changed}\n"));
    }
}
