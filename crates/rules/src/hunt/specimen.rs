//! A case, with what its search has shown.

use std::hash::{DefaultHasher, Hash, Hasher};

use fewest_fields::Case;

use super::lineage::Lineage;
use crate::engine::Engine;
use crate::failure::Failure;
use crate::metered::Ticks;
use crate::mistakes::Trial;

/// What has been found out about a case.
#[derive(Clone, Debug)]
pub(crate) enum Finding {
    Solved(u64),
    NoSolution,
    /// The search could not finish it within its budget.
    TooHard,
    /// It is not valid, for this reason.
    Invalid(Failure),
}

impl Finding {
    /// The distance of a case that the search has finished. The inner `None` is no solution.
    pub fn distance(&self) -> Option<Option<u64>> {
        match *self {
            Self::Solved(distance) => Some(Some(distance)),
            Self::NoSolution => Some(None),
            Self::TooHard | Self::Invalid(_) => None,
        }
    }
}

#[derive(Clone)]
pub(crate) struct Specimen {
    pub case: Case,
    pub finding: Finding,
    /// What the search gave, even if the group does not allow that.
    pub distance: Option<Option<u64>>,
    /// Whether the group can use it.
    pub is_usable: bool,
    /// How many states the search reached, and the cost of the last that it took.
    pub states: u64,
    pub reach: u64,
    /// What solving it took.
    pub ticks: Ticks,
    /// The numbers in some of the states on its path.
    pub clues: Vec<Vec<i64>>,
    /// How it was made. It is `None` where its text is the shorter record.
    pub lineage: Option<Lineage>,
    /// What its grid looked like when it was built.
    pub shape: Option<&'static str>,
}

impl Specimen {
    /// Gets ready to try mistakes on a case that has been solved.
    pub fn trial<'a>(&'a self, engine: &'a Engine, memory: u64) -> Result<Trial<'a>, Failure> {
        Trial::new(engine, &self.case, self.distance.flatten(), self.ticks, memory)
    }
}

/// A number that tells a case from others. Only whether two are equal may decide anything.
pub(crate) fn fingerprint(case: &Case) -> u64 {
    let mut hasher = DefaultHasher::new();
    case.hash(&mut hasher);
    hasher.finish()
}
