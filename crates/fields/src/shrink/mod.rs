//! Making a failing input as small as it can be while it stays valid and still fails.
//!
//! Each step edits a copy of the cases, mends it, and offers it if it is valid and smaller.
//! Smaller means fewer cases, then fewer values, and then values nearer to zero.

mod leaves;
mod remove;
mod retrying;
mod simplify;

use std::collections::HashSet;

use crate::draw::{Outline, mended};
use crate::format::Format;
use crate::value::Case;
use crate::write::Writer;

/// The most chunks that anything is cut into in each of the first passes.
const COARSE_PASSES: [usize; 4] = [4, 8, 24, 100];

/// The side of shrinking that runs the solution.
pub trait Failing {
    /// Whether the solution fails in the same way on this valid input, which has so many `cases`.
    fn fails(&mut self, input: &[u8], cases: usize) -> bool;

    /// Whether to go on.
    fn has_time(&self) -> bool;
}

impl Format {
    /// Offers `failing` ever smaller valid inputs, and gives the smallest on which it failed.
    /// An `input` that is not valid is given back as it is.
    pub fn shrink(&self, input: &[u8], failing: &mut dyn Failing) -> Vec<u8> {
        let Ok(cases) = self.read_cases(input) else { return input.to_vec() };
        let mut shrinker = Shrinker {
            format: self,
            outline: Outline::new(self),
            size: leaves::size_of(self, &cases),
            cases,
            input: input.to_vec(),
            tried: HashSet::new(),
            max_chunks: usize::MAX,
            failing,
        };
        // Running out of time leaves the smallest so far, which is all that is wanted.
        let _: Step<()> = shrinker.run();
        shrinker.input
    }
}

/// Time is up.
struct Stopped;

type Step<T = bool> = Result<T, Stopped>;

struct Shrinker<'a> {
    format: &'a Format,
    outline: Outline<'a>,
    /// The smallest cases that fail, with their text and their size.
    cases: Vec<Case>,
    input: Vec<u8>,
    size: leaves::Size,
    tried: HashSet<blake3::Hash>,
    /// The most chunks that anything is cut into in this pass.
    max_chunks: usize,
    failing: &'a mut dyn Failing,
}

impl Shrinker<'_> {
    fn run(&mut self) -> Step<()> {
        // A size that must stay large takes many tries, so every size first loses what goes easily.
        for max_chunks in COARSE_PASSES {
            self.max_chunks = max_chunks;
            self.remove_all_kinds()?;
        }
        self.max_chunks = usize::MAX;
        loop {
            let before = self.size;
            self.remove_all_kinds()?;
            for case in 0..self.cases.len() {
                self.simplify_values(case)?;
            }
            if self.size == before {
                return Ok(());
            }
        }
    }

    /// Removes cases, and then the items of each.
    fn remove_all_kinds(&mut self) -> Step<()> {
        self.in_chunks(
            |shrinker| shrinker.cases.len(),
            |shrinker, chunk| {
                let mut cases = shrinker.cases.clone();
                cases.drain(chunk);
                shrinker.offer(cases)
            },
        )?;
        (0..self.cases.len()).try_for_each(|case| self.remove_items(case))
    }

    /// Calls `try_chunk` for runs of the positions below `length`: for all of them, for halves, for
    /// quarters, and so on down to each alone. A chunk that succeeds is tried again.
    fn in_chunks(
        &mut self,
        length: impl Fn(&Self) -> usize,
        mut try_chunk: impl FnMut(&mut Self, std::ops::Range<usize>) -> Step,
    ) -> Step<()> {
        let mut width = length(self);
        while width > 0 && length(self) / width <= self.max_chunks {
            let mut start = 0;
            while start < length(self) {
                if !try_chunk(self, start..length(self).min(start + width))? {
                    // Short runs are tried from every position, since a failure may need its
                    // neighbours.
                    start += if width <= 3 { 1 } else { width };
                }
            }
            width = if width <= 4 { width - 1 } else { width.div_ceil(2) };
        }
        Ok(())
    }

    /// Offers the input in which one case has been edited, and says whether it took its place.
    fn offer_edited(&mut self, position: usize, edit: impl FnOnce(&mut Case)) -> Step {
        let mut case = self.cases[position].clone();
        edit(&mut case);
        let mended = if case == self.cases[position] { None } else { mended(&self.outline, case) };
        let Some(case) = mended else { return self.check_time().map(|()| false) };
        let mut cases = self.cases.clone();
        cases[position] = case;
        self.offer(cases)
    }

    fn check_time(&self) -> Step<()> {
        if self.failing.has_time() { Ok(()) } else { Err(Stopped) }
    }

    fn offer(&mut self, cases: Vec<Case>) -> Step {
        self.check_time()?;
        let size = leaves::size_of(self.format, &cases);
        if cases.is_empty() || size >= self.size {
            return Ok(false);
        }
        let mut writer = Writer::new(self.format);
        cases.iter().for_each(|case| writer.add_case(case));
        let input = writer.finish();
        if !self.tried.insert(blake3::hash(&input)) || self.format.validate(&input).is_err() {
            return Ok(false);
        }
        if !self.failing.fails(&input, cases.len()) {
            return Ok(false);
        }
        self.cases = cases;
        self.input = input;
        self.size = size;
        Ok(true)
    }
}
