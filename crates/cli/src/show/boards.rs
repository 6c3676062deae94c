//! Boards drawn side by side.

use fewest_check::{Frame, Proof};

use super::{counted, indent, pad, width_of, wrap};
use crate::terminal::{self, COOL, DIM, paint};

/// Draws frames in rows that fit the terminal. In a `sequence`, arrows join them and the tiles
/// that a move changed are coloured.
pub fn frames(frames: &[Frame], sequence: bool) -> String {
    let tile_width = frames
        .iter()
        .flat_map(|it| it.rows.iter().flatten())
        .map(|it| width_of(it))
        .max()
        .unwrap_or(1);
    let has_labels = frames.iter().any(|frame| !frame.label.is_empty());
    let block = |(index, frame): (usize, &Frame)| {
        let before = frames[..index].last().filter(|_| sequence);
        let row = |(row, tiles): (usize, &Vec<String>)| {
            let tile = |(column, tile): (usize, &String)| {
                let text = " ".repeat(tile_width - width_of(tile)) + tile;
                if before.is_some_and(|it| it.rows[row][column] != *tile) {
                    paint(COOL, text)
                } else {
                    text
                }
            };
            tiles.iter().enumerate().map(tile).collect::<Vec<_>>().join(" ")
        };
        let label = has_labels.then(|| paint(DIM, &frame.label));
        label.into_iter().chain(frame.rows.iter().enumerate().map(row)).collect::<Vec<_>>()
    };
    let blocks: Vec<_> = frames.iter().enumerate().map(block).collect();
    let block_width = blocks.iter().flatten().map(|line| width_of(line)).max().unwrap_or(0);
    let across = ((terminal::width() - 2) / (block_width + 3)).max(1);
    let mut paragraphs = Vec::new();
    for (number, run) in blocks.chunks(across).enumerate() {
        let middle = usize::from(has_labels) + (frames[0].rows.len() - 1) / 2;
        let line = |line: usize| {
            let piece = |(at, block): (usize, &Vec<String>)| {
                let has_arrow =
                    sequence && line == middle && number * across + at + 1 < blocks.len();
                pad(&block[line], block_width) + if has_arrow { " → " } else { "   " }
            };
            run.iter().enumerate().map(piece).collect::<String>().trim_end().to_owned() + "\n"
        };
        paragraphs.push((0..run[0].len()).map(line).collect::<String>());
    }
    indent(&paragraphs.join("\n"), 2)
}

/// The boards of a proof, and the reason if it has no solution.
pub fn proof(proof: &Proof) -> String {
    let Some(reason) = &proof.reason else {
        let left = proof.distance.unwrap_or(0) as usize + 1 - proof.frames.len();
        let rest = if left > 0 {
            format!("\n  and {} more\n", counted(left, "move"))
        } else {
            String::new()
        };
        return frames(&proof.frames, true) + &rest;
    };
    let shown: Vec<_> = proof.frames.iter().chain(&proof.goal).cloned().collect();
    format!("{}\n{}", frames(&shown, false), wrap(&format!("There is no solution: {reason}."), 2))
}
