//! The two searches for one case, which take strides as the [`policy`](super::policy) says.

use fewest_puzzle::Board;
use fewest_task::{Cancel, Cancelled};

use crate::bidirectional::Bidirectional;
use crate::deepening::{Deepening, Heuristic};
use crate::moves::Moves;
use crate::options::Method;
use crate::outcome::{Outcome, Stride};
use crate::solver::policy::{Search, Standing, next_search};

/// A search pauses after at most this long, so that it can be cancelled and can report.
const MAX_STRIDE_NANOSECONDS: u64 = 10_000_000;
/// It is given at least this long, as each pause takes a little time too.
const MIN_STRIDE_NANOSECONDS: u64 = 20_000;

/// How far the searches for one case have come. Its start must not be a goal.
pub(super) struct Race {
    /// Each search is `None` if the method rules it out, or if it has dropped out.
    bidirectional: Option<Bidirectional>,
    deepening: Option<Deepening>,
    bidirectional_nanoseconds: u64,
    deepening_nanoseconds: u64,
    /// No path is shorter than this.
    least_length: u32,
    /// How many times as many boards each move leads to, as far as is known.
    branching: f64,
}

/// The stride that is to be taken next.
#[derive(Clone, Copy)]
pub(super) struct NextStride {
    pub search: Search,
    /// Roughly how long that search will take to settle the length that it is at.
    pub nanoseconds: u64,
}

impl Race {
    pub fn new(method: Method, moves: &Moves, start: &Board, goals: &[Board]) -> Self {
        let goes_from_both_ends = method != Method::Deepening;
        Self {
            bidirectional: goes_from_both_ends.then(|| Bidirectional::new(moves, start, goals)),
            deepening: (method != Method::Bidirectional).then(Deepening::new),
            bidirectional_nanoseconds: 0,
            deepening_nanoseconds: 0,
            least_length: 1,
            branching: moves.forward.len() as f64,
        }
    }

    /// No path is shorter than this.
    pub fn least_length(&self) -> u32 {
        self.least_length
    }

    /// The time that both searches have taken.
    pub fn nanoseconds(&self) -> u64 {
        self.bidirectional_nanoseconds + self.deepening_nanoseconds
    }

    /// Takes up `heuristic`, which must be done before a stride is taken with it. Returns false if
    /// it shows that there is no path.
    pub fn adopt(&mut self, heuristic: Heuristic, start: &Board) -> bool {
        let Some(deepening) = &mut self.deepening else { return true };
        let may_have_path = deepening.adopt(heuristic, start);
        self.least_length = self.least_length.max(deepening.least_length());
        may_have_path
    }

    /// Gives up IDA*, where it might never end.
    pub fn drop_deepening(&mut self) {
        self.deepening = None;
    }

    /// Frees the boards of the search from both ends, which begins again if it is needed.
    pub fn forget_boards(&mut self, moves: &Moves, start: &Board, goals: &[Board]) {
        if let Some(bidirectional) = &mut self.bidirectional {
            *bidirectional = Bidirectional::new(moves, start, goals);
        }
    }

    /// About how many boards the search from both ends holds when its layer is finished.
    pub fn boards_after_layer(&self) -> u64 {
        self.bidirectional.as_ref().map_or(0, Bidirectional::boards_after_layer)
    }

    /// How each search stands with a path of `length`: that from both ends, and then IDA*.
    fn standings(&self, length: u32, max_boards: u64) -> [Option<Standing>; 2] {
        let bidirectional = self.bidirectional.as_ref().map(|search| Standing {
            spent: self.bidirectional_nanoseconds,
            outlook: search.outlook(length, max_boards),
        });
        let deepening = self.deepening.as_ref().map(|search| Standing {
            spent: self.deepening_nanoseconds,
            outlook: search.outlook(length),
        });
        [bidirectional, deepening]
    }

    /// The next stride, or `None` if neither search can go on.
    pub fn next_stride(&self, max_boards: u64, is_sure_to_end: bool) -> Option<NextStride> {
        let [bidirectional, deepening] = self.standings(self.least_length, max_boards);
        let search = next_search(bidirectional, deepening, is_sure_to_end)?;
        let standing = if search == Search::Bidirectional { bidirectional } else { deepening };
        Some(NextStride { search, nanoseconds: standing?.outlook.next_length })
    }

    /// How much longer the case will likely take, among 2^`bits` boards. It is taken to be as deep as
    /// most of those must be, or as IDA* suggests, but no deeper than `horizon`.
    pub fn likely_nanoseconds(&self, bits: u64, horizon: u32, max_boards: u64) -> u64 {
        let typical_length = (bits as f64 / self.branching.log2()) as u32;
        let likely_length =
            typical_length.max(self.deepening.as_ref().map_or(0, Deepening::likely_length));
        let length = likely_length.min(horizon).min(u32::MAX - 1).max(self.least_length);
        let standings = self.standings(length, max_boards).into_iter().flatten();
        standings.map(|standing| standing.outlook.to_length).min().unwrap_or(u64::MAX)
    }

    /// A stride is short beside the time that the case has taken.
    fn stride_nanoseconds(&self) -> u64 {
        (self.nanoseconds() / 8).clamp(MIN_STRIDE_NANOSECONDS, MAX_STRIDE_NANOSECONDS)
    }

    /// Takes a stride of the search from both ends, which drops out if it passes `max_boards`.
    pub fn grow(
        &mut self,
        moves: &Moves,
        max_boards: u64,
        cancel: &Cancel,
    ) -> Result<Stride, Cancelled> {
        let nanoseconds = self.stride_nanoseconds();
        let search = self.bidirectional.as_mut().expect("only a search that can go on is chosen");
        let stride = search.grow(moves, nanoseconds, max_boards, cancel)?;
        self.bidirectional_nanoseconds += stride.nanoseconds;
        self.least_length = self.least_length.max(search.least_length());
        if stride.outcome == Outcome::Full {
            self.bidirectional = None;
        } else {
            self.branching = search.growth();
        }
        Ok(stride)
    }

    /// Takes a stride of IDA*.
    pub fn deepen(&mut self, heuristic: Heuristic, start: &Board) -> Stride {
        let nanoseconds = self.stride_nanoseconds();
        let search = self.deepening.as_mut().expect("only a search that can go on is chosen");
        let stride = search.search(heuristic, start, nanoseconds);
        self.deepening_nanoseconds += stride.nanoseconds;
        self.least_length = self.least_length.max(search.least_length());
        stride
    }
}
