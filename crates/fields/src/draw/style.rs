//! The ways in which one case can be drawn.

use super::random::{Random, near_zero};

/// How to draw every part of a case. Whatever a format does not have is ignored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Style {
    /// For fields that decide how large others are, and sizes that the input does not state.
    pub sizes: Pick,
    /// One field that is chosen before all others, and in its own way.
    pub focus: Option<(usize, Pick)>,
    /// For the other numbers that stand alone.
    pub scalars: Pick,
    /// For sizes inside the items of a list.
    pub inner_sizes: Pick,
    pub values: Pattern,
    pub positions: Positions,
    pub graph: GraphShape,
    /// Whether a graph has only as many edges as a tree would.
    pub is_sparse: bool,
    /// Whether a graph's vertices and edges stay in the order in which it was built.
    pub is_in_order: bool,
    pub grid: GridShape,
    /// The alternative that nine queries in ten are.
    pub favourite: Option<usize>,
    /// A character that is left out wherever it may be.
    pub without: Option<u8>,
}

/// How to choose one number of a range.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pick {
    /// This far above the least.
    Least(u64),
    /// This far below the greatest.
    Greatest(u64),
    Uniform,
    /// Every number of digits is about as likely.
    Spread,
    /// At most this far from zero, or from the end that is nearest to it.
    Small(u64),
    /// The greatest, halved this many times.
    Halved(u32),
}

/// How the numbers of a list, or the characters of a word, go together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pattern {
    Uniform,
    Least,
    Greatest,
    /// Each is the least or the greatest.
    Ends,
    /// At most this far from zero, or from the end that is nearest to it.
    Small(u64),
    Negative,
    /// In the top hundredth of the range.
    Large,
    Spread,
    Equal,
    /// Three different ones.
    Few,
    Ascending,
    Descending,
    /// The least and the greatest in turn.
    Alternating,
    Periodic,
    Palindrome,
    /// All are the least, but for the last.
    AllButLast,
    /// The sequence on which polynomial hashes modulo a power of two collide.
    ThueMorse,
    /// Some are far commoner than others, and some never come.
    Skewed,
}

/// How to choose those parts of a record whose ranges depend on other values, as in `l r`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Positions {
    Uniform,
    /// The first is near its least, and the later ones near their greatest.
    Wide,
    /// The later ones are as near to the first as they may be.
    Narrow,
    Least,
    Greatest,
}

/// The tree that a graph is built around.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum GraphShape {
    Random,
    Path,
    Star,
    Caterpillar,
    Balanced,
    /// Each vertex hangs from one of the last few.
    Deep,
    /// A path with a star at its far end.
    Broom,
    Layered,
    /// Two halves, with no edge between them if that can be.
    Split,
    /// A path whose ends are joined, if that can be.
    Ring,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum GridShape {
    /// Its cells follow the pattern of values.
    Plain,
    Open,
    Cluttered,
    Winding,
    Maze,
}

impl Pick {
    pub const LEAST: Self = Self::Least(0);
    pub const GREATEST: Self = Self::Greatest(0);

    pub fn from(self, low: i64, high: i64, random: &mut Random) -> i64 {
        match self {
            Self::Least(offset) => low.saturating_add_unsigned(offset).min(high),
            Self::Greatest(offset) => high.saturating_sub_unsigned(offset).max(low),
            Self::Uniform => random.between(low, high),
            Self::Spread => random.spread(low, high),
            Self::Small(reach) => {
                let (low, high) = near_zero(low, high, reach);
                random.between(low, high)
            }
            Self::Halved(times) => (high >> times.min(63)).clamp(low, high),
        }
    }

    pub fn random(random: &mut Random) -> Self {
        random.choose(&[
            Self::Uniform,
            Self::Uniform,
            Self::Spread,
            Self::Spread,
            Self::Small(3),
            Self::LEAST,
            Self::GREATEST,
        ])
    }
}

impl Pattern {
    /// Every pattern that any list can have.
    pub const ALL: [Self; 17] = [
        Self::Uniform,
        Self::Ascending,
        Self::Descending,
        Self::Equal,
        Self::Palindrome,
        Self::Alternating,
        Self::Small(1),
        Self::Small(9),
        Self::Least,
        Self::Greatest,
        Self::Ends,
        Self::Negative,
        Self::Large,
        Self::Spread,
        Self::Few,
        Self::Periodic,
        Self::Skewed,
    ];
}

impl GraphShape {
    pub const ALL: [Self; 10] = [
        Self::Path,
        Self::Star,
        Self::Balanced,
        Self::Ring,
        Self::Random,
        Self::Caterpillar,
        Self::Deep,
        Self::Broom,
        Self::Layered,
        Self::Split,
    ];
}

impl Style {
    /// Random values with no particular shape, at these sizes.
    pub const fn plain(sizes: Pick) -> Self {
        Self {
            sizes,
            focus: None,
            scalars: Pick::Uniform,
            inner_sizes: Pick::Uniform,
            values: Pattern::Uniform,
            positions: Positions::Uniform,
            graph: GraphShape::Random,
            is_sparse: false,
            is_in_order: false,
            grid: GridShape::Plain,
            favourite: None,
            without: None,
        }
    }

    /// Keeps its sizes, and picks all else at random. The plain choice is the likeliest each time.
    pub fn varied(self, random: &mut Random) -> Self {
        let reach = if let Pick::Small(reach) = self.sizes { reach + 1 } else { 9 };
        let any_pattern = random.choose(&Pattern::ALL);
        let any_graph = random.choose(&GraphShape::ALL);
        let any_grid = random.choose(&[GridShape::Open, GridShape::Winding, GridShape::Maze]);
        let any_positions = random.choose(&[
            Positions::Wide,
            Positions::Narrow,
            Positions::Least,
            Positions::Greatest,
        ]);
        let any_scalars = Pick::random(random);
        let is_small = matches!(self.sizes, Pick::Small(_));
        Self {
            scalars: if is_small && random.one_in(2) {
                Pick::Small(2 * reach)
            } else {
                any_scalars
            },
            inner_sizes: if is_small { self.sizes } else { Pick::random(random) },
            values: random.choose(&[Pattern::Uniform, Pattern::Small(reach), any_pattern]),
            positions: random.choose(&[
                Positions::Uniform,
                Positions::Uniform,
                Positions::Uniform,
                any_positions,
            ]),
            graph: random.choose(&[GraphShape::Random, any_graph]),
            is_in_order: random.one_in(4),
            grid: random.choose(&[
                GridShape::Plain,
                GridShape::Cluttered,
                GridShape::Cluttered,
                any_grid,
            ]),
            ..self
        }
    }
}
