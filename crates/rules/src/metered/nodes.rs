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

struct Node {
    /// Where its key begins among the words.
    offset: usize,
    way: Way,
}

/// A node is known by its *key*. That is its state, unless a flaw leaves a part out of it.
pub(super) struct Nodes {
    width: Width,
    /// Whether each key is followed by a state of its own.
    has_keys: bool,
    words: Vec<Word>,
    nodes: Vec<Node>,
    table: HashTable<u32>,
}

/// States are too short for a call of `memcmp` to pay.
#[inline(always)]
pub(super) fn is_same(left: &[Word], right: &[Word]) -> bool {
    left.len() == right.len() && left.iter().zip(right).all(|(left, right)| left == right)
}

/// Keys that differ only a little in their last word get slots side by side, as the cells of a row
/// would in an array. That saves most of the waiting for memory.
#[inline(always)]
fn hash_of(key: &[Word]) -> u64 {
    const MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;
    const NEARBY: u64 = 3;
    let mix = |hash: u64, word: u64| {
        let product = u128::from(hash ^ word) * u128::from(MULTIPLIER);
        product as u64 ^ (product >> 64) as u64
    };
    let (last, rest) = key.split_last().map_or((0, key), |(&last, rest)| (last as u64, rest));
    let hash = rest.iter().fold(MULTIPLIER, |hash, &word| mix(hash, word as u64));
    // The table tells apart the keys of one neighbourhood by the top bits.
    mix(hash, last & !NEARBY) ^ (last & NEARBY) << 62
}

impl Nodes {
    pub fn new(width: Width, has_keys: bool) -> Self {
        Self { width, has_keys, words: Vec::new(), nodes: Vec::new(), table: HashTable::new() }
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    /// About how many bytes it needs, with those of a queue.
    pub fn bytes(&self) -> u64 {
        8 * self.words.len() as u64 + 48 * self.nodes.len() as u64
    }

    #[inline(always)]
    fn words_at(words: &[Word], width: Width, offset: usize) -> &[Word] {
        &words[offset..][..width.of(&words[offset..])]
    }

    #[inline(always)]
    pub fn state(&self, node: u32) -> &[Word] {
        let offset = self.nodes[node as usize].offset;
        let key = Self::words_at(&self.words, self.width, offset);
        if self.has_keys {
            Self::words_at(&self.words, self.width, offset + key.len())
        } else {
            key
        }
    }

    #[inline(always)]
    pub fn cost(&self, node: u32) -> u64 {
        self.nodes[node as usize].way.cost
    }

    #[inline(always)]
    pub fn find(&self, key: &[Word]) -> Option<u32> {
        let has_key = |&node: &u32| {
            let offset = self.nodes[node as usize].offset;
            self.words.get(offset..offset + key.len()).is_some_and(|own| is_same(own, key))
        };
        self.table.find(hash_of(key), has_key).copied()
    }

    /// Adds a node whose key is new.
    #[inline(always)]
    pub fn add(&mut self, key: &[Word], state: &[Word], way: Way) -> u32 {
        let (node, offset) = (self.nodes.len() as u32, self.store(key, state));
        self.nodes.push(Node { offset, way });
        let Self { words, nodes, width, .. } = self;
        let rehash =
            |&other: &u32| hash_of(Self::words_at(words, *width, nodes[other as usize].offset));
        self.table.insert_unique(hash_of(key), node, rehash);
        node
    }

    /// Records a cheaper way to a node.
    pub fn improve(&mut self, node: u32, key: &[Word], state: &[Word], way: Way) {
        if self.has_keys {
            self.nodes[node as usize].offset = self.store(key, state);
        }
        self.nodes[node as usize].way = way;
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
            Some(self.nodes[node as usize].way.parent).filter(|&parent| parent != NO_PARENT)
        };
        let mut trail: Vec<_> =
            std::iter::successors(Some(last), parent).take(self.len()).collect();
        trail.reverse();
        trail
    }

    /// The moves along a trail, which must not be empty.
    pub fn path_along(&self, trail: &[u32]) -> Path {
        let position = |&node: &u32| self.nodes[node as usize].way.position as usize;
        Path { start: position(&trail[0]), moves: trail[1..].iter().map(position).collect() }
    }
}
