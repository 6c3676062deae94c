//! The standalone programs of a problem with `[programs]`, which are the setter's own.

use fewest_programs::ProgramsOracle;
use fewest_run::Source;
use fewest_task::Convention;

use crate::standalone::{StandaloneProgram, StandalonePrograms};

impl StandalonePrograms for ProgramsOracle {
    fn input_validator(&self, _notes: &mut Vec<String>) -> Option<StandaloneProgram<'_>> {
        self.validator().map(StandaloneProgram::Testlib)
    }

    fn field_validator(&self) -> Option<String> {
        let problem = self.problem()?;
        let groups: Vec<_> =
            problem.subtasks.iter().filter_map(|subtask| subtask.format.as_deref()).collect();
        Some(problem.fields.as_ref()?.to_cpp_validator(&groups))
    }

    fn checker(&self, _convention: Convention) -> Option<StandaloneProgram<'_>> {
        self.checking().checker.as_ref().map(StandaloneProgram::Testlib)
    }

    fn interactor(&self) -> Option<&Source> {
        self.checking().interactor.as_ref()
    }

    fn builds_as(&self, source: &Source, language: &str) -> bool {
        !self.is_rejected_as(source, language)
    }

    fn tolerance(&self) -> Option<f64> {
        // A definition gives one tolerance, which is both the absolute and the relative one.
        self.checking().tolerance.absolute
    }
}
