//! Test results kept in the cache between runs of `verify`.

use fewest_files::{cache_dir, read, write_atomic};
use fewest_problem::Verdict;

use crate::{Memo, TestResult};

pub(crate) struct CachedResults {
    /// Recall nothing, but still keep what is found.
    pub fresh: bool,
    /// A time-out that was not expected may be a busy machine's doing, and gets another chance.
    pub keeps_time_outs: bool,
}

impl Memo for CachedResults {
    fn recall(&self, key: &str) -> Option<TestResult> {
        let stored = (!self.fresh).then(|| read(&cache_dir().join("results").join(key)).ok())??;
        serde_json::from_slice(&stored)
            .ok()
            .filter(|it: &TestResult| self.keeps_time_outs || it.verdict != Verdict::TimeLimit)
    }

    fn keep(&self, key: &str, result: &TestResult) {
        if let Ok(bytes) = serde_json::to_vec(result) {
            let _ = write_atomic(&cache_dir().join("results").join(key), &bytes);
        }
    }
}
