//! The states that a search has reached, each with its cost and the way to it.

use fewest_search::general::{Path, Width, Word};
use hashbrown::HashTable;

/// The parent of a start.
pub(super) const NO_PARENT: u32 = u32::MAX;

/// How a state was reached.
#[derive(Clone, Copy)]
pub(super) struct Way {
    pub cost: u64,
    pub parent: u32,
    /// The position of the move among its parent's, or of a start among the starts.
    pub position: u32,
}

/// A node is known by its *key*. That is its state, unless a flaw leaves a part out of it.
pub(super) struct Nodes {
    width: Width,
    /// Whether each key is followed by a state of its own.
    has_keys: bool,
    words: Vec<Word>,
    ways: Vec<Way>,
    /// Where each key begins among the words. It stays empty where that follows from the node's number.
    offsets: Vec<usize>,
    /// Each node with the hash of its key, so that the table can grow without a look at the keys.
    table: HashTable<(u32, u32)>,
}

/// States are too short for a call of `memcmp` to pay.
#[inline(always)]
pub(super) fn is_same(left: &[Word], right: &[Word]) -> bool {
    left.len() == right.len() && left.iter().zip(right).all(|(left, right)| left == right)
}

/// Keys that differ only a little in their last word get slots side by side, as the cells of a row
/// would in an array. That saves most of the waiting for memory.
#[inline(always)]
fn hash_of(key: &[Word]) -> u32 {
    const MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;
    const NEARBY: u64 = 3;
    let mix = |hash: u64, word: u64| {
        let product = u128::from(hash ^ word) * u128::from(MULTIPLIER);
        product as u64 ^ (product >> 64) as u64
    };
    let (last, rest) = key.split_last().map_or((0, key), |(&last, rest)| (last as u64, rest));
    let hash = rest.iter().fold(MULTIPLIER, |hash, &word| mix(hash, word as u64));
    // The table tells apart the keys of one neighbourhood by the top bits.
    (mix(hash, last & !NEARBY) ^ (last & NEARBY) << 30) as u32
}

/// The table finds a place by the low bits of 64, and tells keys apart by the top ones.
#[inline(always)]
fn widened(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

impl Nodes {
    pub fn new(width: Width, has_keys: bool) -> Self {
        Self {
            width,
            has_keys,
            words: Vec::new(),
            ways: Vec::new(),
            offsets: Vec::new(),
            table: HashTable::new(),
        }
    }

    pub fn len(&self) -> usize {
        self.ways.len()
    }

    /// About how many bytes it needs, with those of a queue.
    pub fn bytes(&self) -> u64 {
        8 * self.words.len() as u64 + 48 * self.len() as u64
    }

    #[inline(always)]
    fn words_at(&self, offset: usize) -> &[Word] {
        &self.words[offset..][..self.width.of(&self.words[offset..])]
    }

    #[inline(always)]
    fn offset(&self, node: u32) -> usize {
        match self.width {
            Width::Fixed(words) if !self.has_keys => node as usize * words,
            _ => self.offsets[node as usize],
        }
    }

    #[inline(always)]
    pub fn state(&self, node: u32) -> &[Word] {
        let key = self.words_at(self.offset(node));
        if self.has_keys { self.words_at(self.offset(node) + key.len()) } else { key }
    }

    #[inline(always)]
    pub fn cost(&self, node: u32) -> u64 {
        self.ways[node as usize].cost
    }

    #[inline(always)]
    pub fn find(&self, key: &[Word]) -> Option<u32> {
        let hash = hash_of(key);
        let has_key = |&(node, own): &(u32, u32)| {
            own == hash && is_same(self.words_at(self.offset(node)), key)
        };
        self.table.find(widened(hash), has_key).map(|&(node, _)| node)
    }

    /// Adds a node whose key is new.
    #[inline(always)]
    pub fn add(&mut self, key: &[Word], state: &[Word], way: Way) -> u32 {
        let (node, hash, offset) = (self.len() as u32, hash_of(key), self.store(key, state));
        if self.has_keys || self.width == Width::Stated {
            self.offsets.push(offset);
        }
        self.ways.push(way);
        self.table.insert_unique(widened(hash), (node, hash), |&(_, hash)| widened(hash));
        node
    }

    /// Records a cheaper way to a node.
    pub fn improve(&mut self, node: u32, key: &[Word], state: &[Word], way: Way) {
        if self.has_keys {
            self.offsets[node as usize] = self.store(key, state);
        }
        self.ways[node as usize] = way;
    }

    #[inline(always)]
    fn store(&mut self, key: &[Word], state: &[Word]) -> usize {
        let offset = self.words.len();
        self.words.extend(key.iter().copied());
        if self.has_keys {
            self.words.extend_from_slice(state);
        }
        offset
    }

    /// The nodes from a start to `last`.
    pub fn trail_to(&self, last: u32) -> Vec<u32> {
        let parent = |&node: &u32| {
            Some(self.ways[node as usize].parent).filter(|&parent| parent != NO_PARENT)
        };
        let mut trail: Vec<_> =
            std::iter::successors(Some(last), parent).take(self.len()).collect();
        trail.reverse();
        trail
    }

    /// The moves along a trail, which must not be empty.
    pub fn path_along(&self, trail: &[u32]) -> Path {
        let position = |&node: &u32| self.ways[node as usize].position as usize;
        Path { start: position(&trail[0]), moves: trail[1..].iter().map(position).collect() }
    }
}
