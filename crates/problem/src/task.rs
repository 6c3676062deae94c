//! What a judge needs from a problem.

use std::path::PathBuf;
use std::sync::Arc;

use fewest_task::{Grids, Oracle, Signature, Task};

use crate::model::{Kind, Problem};
use crate::text::format::Cases;
use crate::text::template::Piece;

/// Where `fewest gen` writes tests unless it is told otherwise, relative to the current directory.
const DEFAULT_TESTS_DIR: &str = "testdata";

impl Problem {
    /// The function that a solution may define in place of a main program, if there is one.
    pub fn signature(&self) -> Option<Signature> {
        let name = self.function.as_ref()?;
        let Kind::Puzzle(rules) = &self.kind else {
            return Some(Signature::of_fields(name, self.call.clone()?));
        };
        let shape = &rules.puzzle.shape;
        let input = &rules.input;
        let boards_per_case = input.case.count(&Piece::Start) + input.case.count(&Piece::Goal);
        let mut grids = Grids::new(shape.rows, shape.columns, boards_per_case);
        grids.is_counted = input.cases == Cases::Count;
        grids.is_packed = input.board.is_packed();
        Some(Signature::new(name, grids))
    }

    /// The task of judging this problem with `oracle`. It has no tests yet.
    pub fn task(&self, oracle: Arc<dyn Oracle>) -> Task {
        let mut task = Task::new(oracle, self.limits);
        task.streams = self.streams.clone();
        task.function = self.signature();
        task.hidden = self.hidden_paths();
        task
    }

    /// The folders that no program may read: the problem's own, and where its tests usually are.
    pub fn hidden_paths(&self) -> Vec<PathBuf> {
        vec![self.dir.clone(), PathBuf::from(DEFAULT_TESTS_DIR)]
    }
}
