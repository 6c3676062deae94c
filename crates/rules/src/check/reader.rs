//! Going through an output answer by answer, to see whose answers they are.

use super::form::Place;
use crate::case::Loaded;
use crate::failure::Failure;

pub(crate) struct OutputReader<'o>(Place<'o>);

impl<'o> OutputReader<'o> {
    pub fn new(output: &'o [u8]) -> Self {
        Self(Place::new(output))
    }

    pub fn is_at_end(&self) -> bool {
        self.0.rest().trim_ascii().is_empty()
    }

    /// Reads `text`, and says whether it came next.
    pub fn read_text(&mut self, text: &str) -> bool {
        self.0.after(text).map(|after| self.0 = after).is_some()
    }

    /// Reads the answer to the case with this number, and says whether it is one that the rules of
    /// `loaded` accept for this distance.
    pub fn read_path(
        &mut self,
        loaded: &mut Loaded<'_>,
        number: usize,
        distance: u64,
    ) -> Result<bool, Failure> {
        let end = loaded
            .replay(number, &[self.0], Some(distance))?
            .ok()
            .and_then(|mut accepted| accepted.ends.pop());
        Ok(end.map(|end| self.0 = end).is_some())
    }

    /// Passes over this many lines.
    pub fn skip_lines(&mut self, count: usize) {
        for _ in 0..count {
            let rest = self.0.rest();
            self.0 = Place::new(rest.splitn(2, |&byte| byte == b'\n').nth(1).unwrap_or_default());
        }
    }
}
