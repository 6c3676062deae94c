//! All that a package is made from, and the views of it that several targets need.

use fewest_problem::{FUNCTION_COMMENT, Problem, Statement};
use fewest_task::{Group, SAMPLE_GROUP, Task, Test, TestSet, Verdict};

use crate::error::{ExportError, Refusal};
use crate::standalone::StandalonePrograms;

/// One of the problem's solutions, as a whole program.
pub struct Submission {
    /// Its path below `solutions/`.
    pub name: String,
    /// The verdict that it is meant to get.
    pub expected: Verdict,
    /// The name and the text of each of its files, the main one first. It is `None` if the
    /// solution cannot be made a whole program.
    pub files: Option<Vec<(String, String)>>,
}

/// A problem with everything that its package may need.
#[derive(Clone, Copy)]
pub(crate) struct Materials<'a> {
    pub problem: &'a Problem,
    pub task: &'a Task,
    pub programs: &'a dyn StandalonePrograms,
    pub statements: &'a [Statement],
    pub solutions: &'a [Submission],
}

/// A group together with its tests.
pub(crate) struct Subtask<'a> {
    pub group: &'a Group,
    pub tests: Vec<&'a Test>,
}

impl Subtask<'_> {
    /// The group's score in whole points, which is all that targets take.
    pub fn points(&self) -> u64 {
        self.group.score.round() as u64
    }

    /// The group's points, shared out among its tests.
    pub fn points_per_test(&self) -> Vec<u64> {
        share_out(self.points(), self.tests.len() as u64)
    }
}

/// Splits `total` into `count` whole shares. The later ones get whatever is left over.
fn share_out(total: u64, count: u64) -> Vec<u64> {
    let mut shares = Vec::new();
    for index in 0..count {
        let gets_extra = index >= count - total % count;
        shares.push(total / count + u64::from(gets_extra));
    }
    shares
}

/// A limit in whole MiB. It is rounded up, so that no solution gets less than the problem allows.
pub(crate) fn mebibytes(bytes: u64) -> u64 {
    bytes.div_ceil(1 << 20)
}

/// The tests of the sample group.
pub(crate) fn samples_of(tests: &TestSet) -> Vec<&Test> {
    tests.all().iter().filter(|test| tests.group_of(test).name == SAMPLE_GROUP).collect()
}

impl<'a> Materials<'a> {
    /// Every group in order, the samples' included.
    pub fn all_subtasks(&self) -> Vec<Subtask<'a>> {
        let tests = &self.task.tests;
        let mut subtasks = Vec::new();
        for (position, group) in tests.groups().iter().enumerate() {
            subtasks.push(Subtask { group, tests: tests.in_group(position).collect() });
        }
        subtasks
    }

    /// Every group but the samples'.
    pub fn secret_subtasks(&self) -> Vec<Subtask<'a>> {
        let mut subtasks = self.all_subtasks();
        subtasks.retain(|subtask| subtask.group.name != SAMPLE_GROUP);
        subtasks
    }

    pub fn samples(&self) -> Vec<&'a Test> {
        samples_of(&self.task.tests)
    }

    pub fn is_interactive(&self) -> bool {
        self.programs.interactor().is_some()
    }

    /// A line for the end of the package's YAML, which lets fewest judge bare functions on the
    /// package. Other systems see a comment. It is empty if the problem has no function.
    pub fn function_comment(&self) -> String {
        let Some(signature) = &self.task.function else {
            return String::new();
        };
        let json = serde_json::to_string(signature).expect("a signature is plain data");
        format!("{FUNCTION_COMMENT}{json}\n")
    }

    /// The error for a target that cannot take this problem.
    pub fn refuse(&self, refusal: Refusal) -> ExportError {
        ExportError::Refused { dir: self.problem.dir.clone(), refusal }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shares_add_up_and_later_tests_get_the_rest() {
        assert_eq!(share_out(10, 4), [2, 2, 3, 3]);
        assert_eq!(share_out(9, 3), [3, 3, 3]);
        assert_eq!(share_out(1, 3), [0, 0, 1]);
        assert_eq!(share_out(5, 0), [0; 0]);
    }
}
