//! A problem that is ready to be judged.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use crate::house_rules::HouseRules;
use crate::limits::{LimitFactors, Limits, Streams};
use crate::oracle::Oracle;
use crate::signature::Signature;
use crate::test::{Test, TestSet};

/// Everything needed to judge solutions to one problem, whatever its kind or origin.
#[derive(Clone)]
#[non_exhaustive]
pub struct Task {
    /// What knows right outputs from wrong ones.
    pub oracle: Arc<dyn Oracle>,
    /// What a solution may use on a test that has no limits of its own.
    pub limits: Limits,
    /// The languages that have other limits, by their ids. [`for_language`](Self::for_language)
    /// applies them.
    pub language_factors: BTreeMap<String, LimitFactors>,
    /// The variants that the problem's own system uses for some languages, such as `pypy` for
    /// `python`. They are for solutions whose language the user has not named.
    pub usual_variants: BTreeMap<String, String>,
    /// How solutions are built and run, where that is not as on an online judge.
    pub house_rules: HouseRules,
    /// The size of the largest source that is built. A larger one gets CE.
    pub max_source_bytes: Option<u64>,
    /// The files that replace standard input and output.
    pub streams: Streams,
    /// Whether a solution's standard output has no buffer, so that it need not flush.
    pub is_unbuffered: bool,
    /// The function that a solution may define in place of a main program.
    pub function: Option<Signature>,
    /// The tests and their groups.
    pub tests: TestSet,
    /// Folders that no solution may read, since they hold answers or other solutions.
    pub hidden: Vec<PathBuf>,
}

impl Task {
    /// A task that uses the standard streams, and has no tests yet.
    pub fn new(oracle: Arc<dyn Oracle>, limits: Limits) -> Self {
        Self {
            oracle,
            limits,
            language_factors: BTreeMap::new(),
            usual_variants: BTreeMap::new(),
            house_rules: HouseRules::default(),
            max_source_bytes: None,
            streams: Streams::default(),
            is_unbuffered: false,
            function: None,
            tests: TestSet::default(),
            hidden: Vec::new(),
        }
    }

    /// The task with the limits that hold for solutions in the language with this id.
    /// Its tests keep their keys.
    pub fn for_language(&self, id: &str) -> Cow<'_, Self> {
        let Some(factors) = self.language_factors.get(id) else {
            return Cow::Borrowed(self);
        };
        let mut task = self.clone();
        task.language_factors.clear();
        factors.apply(&mut task.limits);
        task.tests.scale_own_limits(*factors);
        Cow::Owned(task)
    }

    /// The limits that hold on `test`: its own, or else the task's.
    pub fn limits_of(&self, test: &Test) -> Limits {
        test.limits.unwrap_or(self.limits)
    }
}
