//! Copies of an input with one small change each. Most are no longer valid, and some still are.

use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

const INSERTIONS: [&str; 14] =
    [" ", "\n", "\r", "\t", "0", "1", "-", "+", ".", "a", "#", "\0", " 1", "99999999999999999999"];

pub fn damaged(input: &[u8], random: &mut ChaCha8Rng) -> Vec<u8> {
    let mut copy = input.to_vec();
    let mut lines: Vec<&[u8]> = input.split_inclusive(|&byte| byte == b'\n').collect();
    let [position, other_position] = [(); 2].map(|()| random.random_range(0..input.len()));
    let [line, other_line] = [(); 2].map(|()| random.random_range(0..lines.len()));
    match random.random_range(0..10) {
        0 => drop(copy.remove(position)),
        1 => copy.truncate(position),
        2 => drop(copy.splice(position..position, INSERTIONS.choose(random).unwrap().bytes())),
        3 => copy.extend(INSERTIONS.choose(random).unwrap().bytes()),
        4 => copy[position] = input[other_position],
        // These keep the layout, and so reach the checks of ranges, order and structure.
        5 | 6 => {
            if let Some(digit) = copy[position..].iter_mut().find(|byte| byte.is_ascii_digit()) {
                *digit = random.random_range(b'0'..=b'9');
            }
        }
        kind => {
            match kind {
                7 => drop(lines.remove(line)),
                8 => lines.swap(line, other_line),
                _ => lines[line] = lines[line.saturating_sub(1)],
            }
            copy = lines.concat();
        }
    }
    copy
}
