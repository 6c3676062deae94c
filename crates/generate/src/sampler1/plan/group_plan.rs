//! What one group of tests is to hold.

use fewest_check::Solved;
use fewest_problem::{Group, Pick};
use fewest_puzzle::Case;

use crate::sampler1::stratum::Stratum;

/// A group that is ready to be drawn.
pub(crate) struct GroupPlan {
    /// The group as the definition has it.
    pub group: Group,
    /// How many files it has.
    pub files: usize,
    /// How many cases each file has. With `holds_only_fixed`, a file may have fewer.
    pub cases_per_file: usize,
    /// The strata that are answered with a distance, in the order in which they take turns.
    pub answered: Vec<Stratum>,
    /// The strata that are answered as unreachable, likewise.
    pub unanswered: Vec<Stratum>,
    /// The share of cases that come from `unanswered`.
    pub unanswered_share: f64,
    /// The cases that must be there: those written by hand, and with [`Pick::All`], every case.
    pub fixed: Vec<Case>,
    /// Whether the files hold nothing but `fixed`.
    pub holds_only_fixed: bool,
}

impl GroupPlan {
    /// Every stratum that it holds, the answered ones first.
    pub fn strata(&self) -> Vec<Stratum> {
        [self.answered.as_slice(), &self.unanswered].concat()
    }

    /// Whether `files` is only a default, which gives way if no new file can be found.
    pub fn may_have_fewer_files(&self) -> bool {
        self.group.files.is_none()
    }

    /// The cases written by hand, if each of them is a whole file.
    pub fn handwritten_files(&self) -> &[Case] {
        if self.cases_per_file == 1 && self.group.pick != Pick::All { &self.fixed } else { &[] }
    }

    /// Whether a file with these answers could belong to the group.
    pub fn allows(&self, solved: &Solved) -> bool {
        let has_strata = solved.routes.iter().all(|route| match route {
            Some(route) => self.answered.contains(&Stratum::Depth(route.distance)),
            None => !self.unanswered.is_empty(),
        });
        has_strata && solved.routes.len() <= self.cases_per_file
    }
}
