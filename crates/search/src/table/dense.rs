//! A table with a place for every legal board.

use std::collections::HashSet;

use fewest_puzzle::{Board, Tile};

use super::halves::Halves;
use super::layout::{Layout, Slot, WORD_BITS};
use super::planes::{code_of, place, slots};
use super::sweep::{BATCH_WORDS, Observer, sweep};
use crate::SearchError;
use crate::space::Space;

/// Up to this many slots, each board's whole distance is stored.
pub(crate) const MAX_EXACT_SLOTS: u64 = 1 << 23;
const MAX_DEPTH: u32 = 65_000;
const UNREACHED: u16 = u16::MAX;

pub(super) struct Dense {
    pub space: Space,
    pub layout: Layout,
    /// Bits for each board.
    pub planes: usize,
    /// Whether the neighbour with the previous code is always a step nearer. It is when any
    /// move can be undone before the codes come round again.
    codes_are_plain: bool,
    pub depths: Depths,
}

pub(super) enum Depths {
    Exact(Vec<u16>),
    /// Codes as in [`planes`](super::planes), and the members of each small layer.
    Coded {
        words: Vec<u128>,
        small_layers: Vec<Vec<Slot>>,
    },
}

struct Recorder<'a> {
    layers: Vec<u64>,
    depths: &'a mut Depths,
    current: Option<Vec<Slot>>,
    list_limit: usize,
    on_layer: &'a dyn Fn(&[u64]),
}

impl Observer for Recorder<'_> {
    fn found(&mut self, first: usize, bits: &[u128]) {
        let mut found = bits.iter().enumerate().flat_map(|(at, &bits)| slots(first + at, bits));
        if let Depths::Exact(depths) = self.depths {
            found.for_each(|slot| depths[slot.0 as usize] = self.layers.len() as u16);
        } else if let Some(current) = &mut self.current {
            current.extend(found.by_ref().take(self.list_limit - current.len()));
            if found.next().is_some() {
                self.current = None;
            }
        }
    }

    fn layer_done(&mut self, count: u64) -> bool {
        if count > 0 {
            self.layers.push(count);
            if let Depths::Coded { small_layers, .. } = self.depths {
                small_layers.push(self.current.replace(Vec::new()).unwrap_or_default());
            }
            (self.on_layer)(&self.layers);
        }
        count > 0 && self.layers.len() <= MAX_DEPTH as usize + 1
    }
}

impl Dense {
    /// Lays the table out, without filling it.
    pub fn new(space: Space) -> Self {
        let planes = if space.undoes_within(1) { 2 } else { 3 };
        let codes_are_plain = space.undoes_within((1 << planes) - 3);
        let layout = Layout::new(&space);
        Self { space, layout, planes, codes_are_plain, depths: Depths::Exact(Vec::new()) }
    }

    fn slot_count(&self) -> u64 {
        self.layout.words() as u64 * WORD_BITS
    }

    /// Whether whole distances are stored. Unused bits of a word do not count against it.
    pub fn is_exact(&self) -> bool {
        self.space.boards() <= MAX_EXACT_SLOTS.into()
    }

    fn halves_bytes(&self) -> Option<u64> {
        Halves::bytes(&self.space.stock, self.space.cells())
    }

    /// The most memory held while filling.
    pub fn bytes(&self, list_limit: u64) -> u64 {
        let words = self.layout.words() as u64;
        let working = match &self.layout {
            Layout::Flat(_) => 32 * words + self.halves_bytes().unwrap_or(0),
            Layout::Blocked(it) => {
                let edges = it.edges.len() * (48 + 16 * self.space.inward.len());
                (it.shuffle_bytes() + edges) as u64 + 16 * words.min(BATCH_WORDS as u64)
            }
        };
        // Layers grow and shrink geometrically, so the small ones add up to a few times the limit.
        let kept = if self.is_exact() { 2 * self.slot_count() } else { 8 * 8 * list_limit };
        16 * self.planes as u64 * words + working + kept
    }

    /// Roughly how many nanoseconds filling takes.
    pub fn work(&self) -> u64 {
        let each = match self.layout {
            Layout::Flat(_) if self.halves_bytes().is_some() => 6 * WORD_BITS,
            Layout::Flat(_) => 30 * WORD_BITS,
            Layout::Blocked(_) => 30,
        };
        self.layout.words() as u64 * self.space.inward.len() as u64 * each
    }

    /// Searches the whole space, and returns the size of each layer.
    pub fn fill(
        &mut self,
        list_limit: u64,
        on_layer: &dyn Fn(&[u64]),
    ) -> Result<Vec<u64>, SearchError> {
        self.depths = if self.is_exact() {
            Depths::Exact(vec![UNREACHED; self.slot_count() as usize])
        } else {
            Depths::Coded { words: Vec::new(), small_layers: Vec::new() }
        };
        let mut codes = vec![0u128; self.layout.words() * self.planes];
        let mut recorder = Recorder {
            layers: Vec::new(),
            depths: &mut self.depths,
            current: Some(Vec::new()),
            list_limit: list_limit as usize,
            on_layer,
        };
        match self.planes {
            2 => sweep::<2>(&self.space, &self.layout, codes.as_chunks_mut().0, &mut recorder),
            _ => sweep::<3>(&self.space, &self.layout, codes.as_chunks_mut().0, &mut recorder),
        }
        let layers = recorder.layers;
        if let Depths::Coded { words, .. } = &mut self.depths {
            *words = codes;
        }
        if layers.len() > MAX_DEPTH as usize + 1 {
            Err(SearchError::TooDeep(MAX_DEPTH))
        } else {
            Ok(layers)
        }
    }

    fn code(&self, words: &[u128], board: &[Tile]) -> u32 {
        let (index, bit) = place(self.layout.slot(board));
        let word = &words[index * self.planes..][..self.planes];
        word.iter().rev().fold(0, |code, plane| code << 1 | u32::from(plane & bit != 0))
    }

    #[inline]
    pub fn distance(&self, board: &[Tile]) -> Option<u32> {
        match &self.depths {
            Depths::Exact(depths) => Some(depths[self.layout.slot(board).0 as usize])
                .filter(|&it| it != UNREACHED)
                .map(u32::from),
            Depths::Coded { words, .. } => self.count_down(words, board),
        }
    }

    /// False only if the board is surely not at `depth`. Exact for a board that is one move
    /// from a board at `depth + 1`.
    pub fn may_be_at(&self, board: &[Tile], depth: u32) -> bool {
        match &self.depths {
            Depths::Coded { words, .. }
                if self.code(words, board) != code_of(depth, self.planes) =>
            {
                false
            }
            Depths::Coded { .. } if self.codes_are_plain => true,
            _ => self.distance(board) == Some(depth),
        }
    }

    /// Follows falling codes to an origin. Every shortest path is such a walk, so where a code
    /// may mislead, the shortest of all such walks still has the true length.
    fn count_down(&self, words: &[u128], board: &[Tile]) -> Option<u32> {
        let mut code = Some(self.code(words, board)).filter(|&code| code != 0)?;
        let mut layer = vec![Board::from(board)];
        let (mut next, mut seen) = (board.to_vec(), HashSet::new());
        let mut depth = 0;
        while !layer.iter().any(|board| self.space.is_origin(board)) {
            code = if code == 1 { (1 << self.planes) - 1 } else { code - 1 };
            depth += 1;
            let mut nearer = Vec::new();
            for board in &layer {
                for action in &self.space.inward {
                    if action.apply(board, &mut next) && self.code(words, &next) == code {
                        if self.codes_are_plain {
                            nearer.push(Board(next.clone()));
                            break;
                        } else if seen.insert(next.clone()) {
                            nearer.push(Board(next.clone()));
                        }
                    }
                }
            }
            assert!(!nearer.is_empty(), "a reached board has a neighbour nearer the origin");
            layer = nearer;
        }
        Some(depth)
    }

    /// The boards of a small layer, in no particular order.
    pub fn layer(&self, depth: u32) -> Vec<Board> {
        match &self.depths {
            Depths::Exact(depths) => (depths.iter().enumerate())
                .filter(|(_, found)| u32::from(**found) == depth)
                .map(|(slot, _)| self.layout.board(Slot(slot as u64)))
                .collect(),
            Depths::Coded { small_layers, .. } => {
                small_layers[depth as usize].iter().map(|&slot| self.layout.board(slot)).collect()
            }
        }
    }
}
