//! The oracle itself, which hands each question to the program that can answer it.

use std::path::{Path, PathBuf};

use fewest_problem::{Import, Problem, Programs};
use fewest_run::{BuildError, Runner, Source};
use fewest_task::{
    Answered, Comparison, Convention, Coverage, Hunter, Identity, Interactor, Judgement, Oracle,
    OracleError, PortableOracle, ProblemError, TestSink, Tolerance, Trial, Validity,
};

use crate::checking::Checking;
use crate::generation::{Generation, Progress};
use crate::imported::read_scheme;
use crate::probe::settle_convention;
use crate::referee::Referee;
use crate::scheme::Scheme;
use crate::setter::SetterPrograms;

/// The oracle of a problem with `[programs]`, or of another system's package.
///
/// Each program is built when it is first needed. Its sandboxes stay open between calls, one for
/// each thread that is running it at once, until [`Oracle::release`] is called.
pub struct ProgramsOracle {
    runner: Runner,
    referee: Referee,
    /// What makes tests. Only a problem with `[programs]` has that.
    setter: Option<SetterPrograms>,
}

impl ProgramsOracle {
    /// The oracle of `problem`, whose `[programs]` are `programs`. Their sources are read, and
    /// nothing is built yet.
    pub fn for_problem(
        runner: &Runner,
        problem: &Problem,
        programs: &Programs,
    ) -> Result<Self, ProblemError> {
        let reference = read_if_given(runner, programs.reference(), &problem.dir)?;
        let validator = read_if_given(runner, programs.validator.as_deref(), &problem.dir)?;
        let checking = Checking {
            tolerance: Tolerance {
                absolute: programs.tolerance,
                relative: programs.tolerance,
                ..Tolerance::default()
            },
            checker: read_if_given(runner, programs.checker.as_deref(), &problem.dir)?,
            interactor: read_if_given(runner, programs.interactor.as_deref(), &problem.dir)?,
            convention: Convention::Testlib,
        };
        Self::from_sources(runner, problem, reference, validator, checking)
    }

    /// The oracle of `problem`, with these programs in place of the ones that it names.
    /// Only its generators are read from the disk.
    pub fn from_sources(
        runner: &Runner,
        problem: &Problem,
        reference: Option<Source>,
        validator: Option<Source>,
        checking: Checking,
    ) -> Result<Self, ProblemError> {
        let hidden = problem.hidden_paths();
        let setter = SetterPrograms::new(runner, problem, reference, validator, &hidden)?;
        Ok(Self { setter: Some(setter), ..Self::for_checking(runner, checking, hidden) })
    }

    /// The oracle of another system's package. It can only check outputs. A checker whose
    /// convention is unknown is built and tried here, and refused if no way of calling it works.
    pub fn for_import(runner: &Runner, import: &Import) -> Result<Self, OracleError> {
        let hidden = [import.dir.clone()];
        let mut scheme = read_scheme(import, runner.languages())?;
        if import.convention == Convention::Unknown {
            settle_convention(runner, import, &mut scheme, &hidden)?;
        }
        Ok(Self::for_scheme(runner, scheme, &hidden))
    }

    /// An oracle that can only check outputs, with programs that cannot read `hidden`.
    pub fn for_checking(runner: &Runner, checking: Checking, hidden: Vec<PathBuf>) -> Self {
        Self::for_scheme(runner, checking.into(), &hidden)
    }

    /// An oracle that can only compare outputs with answers. `tolerance` holds where it compares words.
    pub fn for_comparing(runner: &Runner, comparison: Comparison, tolerance: Tolerance) -> Self {
        let mut scheme = Scheme::from(Checking { tolerance, ..Checking::default() });
        scheme.details.comparison = comparison;
        Self::for_scheme(runner, scheme, &[])
    }

    /// An oracle that checks outputs as another machine's does, given its
    /// [`PortableOracle::programs`].
    pub fn from_portable(
        runner: &Runner,
        programs: &serde_json::Value,
    ) -> Result<Self, serde_json::Error> {
        Ok(Self::for_scheme(runner, Scheme::from_json(programs)?, &[]))
    }

    fn for_scheme(runner: &Runner, scheme: Scheme, hidden: &[PathBuf]) -> Self {
        let referee = Referee::new(runner, scheme, hidden);
        Self { runner: runner.clone(), referee, setter: None }
    }

    /// Its checker, its interactor and its tolerance.
    pub fn checking(&self) -> &Checking {
        &self.referee.scheme().checking
    }

    /// The solution that makes the answers. Only a problem with `[programs]` has one.
    pub fn reference(&self) -> Option<&Source> {
        self.setter.as_ref()?.reference()
    }

    /// The program that validates inputs, if the problem has one.
    pub fn validator(&self) -> Option<&Source> {
        self.setter.as_ref()?.validator()
    }

    /// The problem that it belongs to, unless that is another system's package.
    pub fn problem(&self) -> Option<&Problem> {
        self.setter.as_ref().map(SetterPrograms::problem)
    }

    /// Whether the compiler rejects `source` as a program in the language with this id.
    pub fn is_rejected_as(&self, source: &Source, language: &str) -> bool {
        let source = Source { language: language.to_owned(), ..source.clone() };
        matches!(self.runner.build(&source, None, &[]), Err(BuildError::Rejected(_)))
    }

    /// Keeps every one of the problem's programs from reading `path`, such as a folder of tests.
    pub fn hide(&mut self, path: PathBuf) {
        let setter_pools = self.setter.iter_mut().flat_map(SetterPrograms::pools_mut);
        for pool in self.referee.pools_mut().chain(setter_pools) {
            pool.hide(path.clone());
        }
    }

    /// The programs that make tests, or else the error that this problem cannot do `action`.
    fn setter_for(&self, action: &'static str) -> Result<&SetterPrograms, OracleError> {
        self.setter.as_ref().ok_or(OracleError::Unsupported { action })
    }
}

fn read_if_given(
    runner: &Runner,
    path: Option<&Path>,
    problem_dir: &Path,
) -> Result<Option<Source>, ProblemError> {
    path.map(|path| Source::read_setter_program(path, problem_dir, runner.languages())).transpose()
}

impl Oracle for ProgramsOracle {
    fn identity(&self) -> Identity {
        let generation = self.setter.as_ref().map(SetterPrograms::key).unwrap_or_default();
        Identity::new(self.referee.scheme().key()).with_generation(generation)
    }

    fn validate(&self, input: &[u8], group: Option<&str>) -> Result<Validity, OracleError> {
        match &self.setter {
            Some(setter) => setter.validate(input, group),
            None => Ok(Validity::Unchecked),
        }
    }

    fn clean(&self, input: &[u8]) -> Result<Vec<u8>, OracleError> {
        self.setter_for("read a new input")?.clean(input)
    }

    fn answer(&self, input: &[u8]) -> Result<Answered, OracleError> {
        let setter = self.setter_for("answer a new input")?;
        let input = setter.clean(input)?;
        let answer = setter.run_reference(&input, &self.referee)?;
        Ok(Answered::new(input, answer))
    }

    fn check(&self, trial: Trial<'_>, output: &[u8]) -> Result<Judgement, OracleError> {
        self.referee.check(trial, output)
    }

    fn generate(&self, seed: u64, sink: &mut dyn TestSink) -> Result<Coverage, OracleError> {
        let setter = self.setter_for("generate tests")?;
        let (referee, runner) = (&self.referee, &self.runner);
        Generation { oracle: self, setter, referee, runner, sink, progress: Progress::default() }
            .run(seed)
    }

    fn portable(&self) -> PortableOracle {
        let definition = self.setter.as_ref().map(|setter| setter.problem().source.text.clone());
        PortableOracle::new(definition, Some(self.referee.scheme().to_json()))
    }

    /// Builds the checker and the interactor. It asks the cache each time, so that a worker that
    /// runs for days outlives a cleaning of the cache.
    fn prepare(&self) -> Result<(), OracleError> {
        for pool in self.referee.pools() {
            pool.build()?;
        }
        Ok(())
    }

    fn release(&self) {
        let setter_pools = self.setter.iter().flat_map(SetterPrograms::pools);
        for pool in self.referee.pools().chain(setter_pools) {
            pool.close_idle();
        }
    }

    fn interactor(&self) -> Option<&dyn Interactor> {
        self.referee.interactor()
    }

    fn hunter(&self) -> Option<&dyn Hunter> {
        let setter = self.setter.as_ref()?;
        Some(setter)
    }
}
