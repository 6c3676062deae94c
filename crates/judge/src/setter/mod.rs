//! The setter's side of a problem, puzzle or not: answering, validating and generating.

mod generators;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use fewest_check::{CheckError, Reference, Tolerance};
use fewest_files::{cache_dir, excerpt, hash, hash_parts, read};
use fewest_generate::{Coverage, MANIFEST_FILE, Manifest, Sink, Staging, altered_files};
use fewest_problem::{Cases, Kind, Limits, Piece, Problem, ProblemError, Rules, Streams, Verdict};
use fewest_search::Options;

use crate::helper::HELPER_LIMITS;
use crate::task::{General, own_identity};
use crate::{
    BuildError, Checker, Event, Judge, Runner, Session, Signature, Source, Task, TaskError, Trial,
};

/// A problem of fewest's own, with what makes and answers its tests.
pub struct Setter<'a> {
    pub(crate) judge: &'a Judge,
    /// The problem.
    pub problem: Problem,
    /// Its task. Tests are added as they are needed.
    pub task: Task,
    /// The reference solution, if the problem is not a puzzle.
    pub reference: Option<Source>,
    /// Its validator, if it has one of its own.
    pub validator: Option<Source>,
    generators: BTreeMap<String, Source>,
    /// Sandboxes that are open, by the name of their program.
    runners: BTreeMap<String, Runner<'a>>,
    session: Option<Session<'a>>,
}

fn signature(name: &str, rules: &Rules) -> Signature {
    Signature {
        name: name.to_owned(),
        rows: rules.puzzle.shape.rows,
        columns: rules.puzzle.shape.columns,
        boards: rules.input.case.count(&Piece::Start) + rules.input.case.count(&Piece::Goal),
        is_counted: rules.input.cases == Cases::Count,
        is_packed: rules.input.board.is_packed(),
    }
}

impl<'a> Setter<'a> {
    /// Reads the problem's programs. Nothing is built or searched yet.
    pub fn new(judge: &'a Judge, problem: Problem, options: Options) -> Result<Self, TaskError> {
        let helper = |path: &PathBuf| Source::read_helper(path, &problem.dir, judge.languages());
        let (mut reference, mut validator, mut generators) = (None, None, BTreeMap::new());
        let checker = match &problem.kind {
            Kind::Puzzle(rules) => {
                Checker::Puzzle(Arc::new(Reference::new(rules.clone(), options)))
            }
            Kind::Programs(programs) => {
                (reference, validator) = (
                    Some(helper(&programs.reference)?),
                    programs.validator.as_ref().map(helper).transpose()?,
                );
                for name in problem.plan.groups.iter().filter_map(|group| group.generator.first()) {
                    generators.insert(name.clone(), helper(&problem.dir.join(name))?);
                }
                Checker::General(Arc::new(General {
                    tolerance: Tolerance {
                        absolute: programs.tolerance,
                        relative: programs.tolerance,
                        ..Tolerance::default()
                    },
                    checker: programs.checker.as_ref().map(helper).transpose()?,
                    interactor: programs.interactor.as_ref().map(helper).transpose()?,
                    ..General::default()
                }))
            }
        };
        let task = Task {
            limits: problem.limits,
            streams: problem.streams.clone(),
            function: problem
                .function
                .as_ref()
                .zip(problem.rules().ok())
                .map(|(name, rules)| signature(name, rules)),
            groups: Vec::new(),
            tests: Vec::new(),
            checker,
            definition: Some(problem.source.text.clone()),
            hidden: vec![problem.dir.clone(), PathBuf::from("testdata")],
        };
        Ok(Self {
            judge,
            problem,
            task,
            reference,
            validator,
            generators,
            runners: BTreeMap::new(),
            session: None,
        })
    }

    fn runner(&mut self, source: &Source) -> Result<&mut Runner<'a>, TaskError> {
        if !self.runners.contains_key(&source.name) {
            let runner =
                self.judge.helper(source, HELPER_LIMITS, Streams::default(), &self.task.hidden);
            self.runners
                .insert(source.name.clone(), runner.map_err(|fault| self.blame(source, fault))?);
        }
        Ok(self.runners.get_mut(&source.name).expect("it has just been put there"))
    }

    /// A program that does not compile is the problem's fault; anything else is the judge's.
    fn blame(&self, source: &Source, fault: crate::JudgeFault) -> TaskError {
        match self.judge.build(source, None, &self.task.hidden) {
            Err(BuildError::Rejected(log)) => ProblemError::Whole(
                source.name.clone().into(),
                format!("it does not compile:\n{log}"),
            )
            .into(),
            _ => fault.into(),
        }
    }

    /// Holds an input to the format. The inner error says where and why it fails, if it does.
    pub fn validate(
        &mut self,
        path: &Path,
        input: &[u8],
    ) -> Result<Result<(), TaskError>, TaskError> {
        if let Some(reference) = self.task.checker.reference() {
            return match reference.validate(path, input) {
                Err(error @ CheckError::Search(_)) => Err(error.into()),
                other => Ok(other.map(drop).map_err(TaskError::from)),
            };
        }
        let Some(validator) = self.validator.clone() else { return Ok(Ok(())) };
        let runner = self.runner(&validator)?;
        let run = runner.execute(&[], input)?;
        let said = excerpt(run.stderr.trim().lines().last().unwrap_or(&run.result.message), 300);
        if run.stop.is_some() {
            return Err(ProblemError::Whole(validator.name.into(), run.result.message).into());
        }
        let objection =
            ProblemError::Whole(path.to_owned(), format!("the validator rejects it: {said}"));
        Ok(if run.result.verdict == Verdict::Accepted { Ok(()) } else { Err(objection.into()) })
    }

    /// The clean form of an input that someone wrote, and the reference's answer to it.
    pub fn answer(&mut self, path: &Path, written: &[u8]) -> Result<(Vec<u8>, Vec<u8>), TaskError> {
        if let Some(reference) = self.task.checker.reference() {
            let solved = reference.solve(path, written)?;
            return Ok((
                reference.rules.write_input(&solved.cases).into(),
                reference.write_answers(&solved).into(),
            ));
        }
        let (input, source) = (
            crate::task::clean(written).into_owned(),
            self.reference.clone().expect("a problem is a puzzle or has a reference"),
        );
        if self.session.is_none() {
            let program =
                self.judge.build(&source, None, &self.task.hidden).map_err(
                    |error| match error {
                        BuildError::Fault(fault) => TaskError::from(fault),
                        BuildError::Rejected(log) => self.blame(&source, crate::JudgeFault(log)),
                    },
                )?;
            // `verify` holds the reference to the limits; here it only has to finish.
            let limits = Limits {
                time: HELPER_LIMITS.time.max(2 * self.task.limits.time),
                memory: HELPER_LIMITS.memory.max(self.task.limits.memory),
                ..self.task.limits
            };
            self.session = Some(self.judge.session(&program, &self.task, limits)?);
        }
        let session = self.session.as_mut().expect("it has just been opened");
        let run = session.execute(Trial { input: &input, answer: b"", arguments: &[] })?;
        if run.result.verdict != Verdict::Accepted {
            let result = run.into_result();
            let cause = format!(
                "the reference {} gets {} on it: {}\n{}",
                source.name, result.verdict, result.message, result.stderr
            );
            return Err(ProblemError::Whole(path.to_owned(), cause.trim_end().to_owned()).into());
        }
        Ok((input, run.output))
    }

    /// Makes the problem's tests for `seed`, and passes each to `sink`.
    pub fn generate(&mut self, seed: u64, sink: Sink) -> Result<(Manifest, Coverage), TaskError> {
        match self.task.checker.reference() {
            Some(reference) => Ok(fewest_generate::generate(&self.problem, reference, seed, sink)?),
            None => self.run_generators(seed, sink),
        }
    }

    /// Adds the generated tests to the task, from the cache unless they are missing or damaged,
    /// or `fresh`.
    pub fn add_generated(&mut self, seed: u64, fresh: bool) -> Result<Manifest, TaskError> {
        let programs = self.reference.iter().chain(&self.validator).chain(self.generators.values());
        let mut parts = vec![
            own_identity(),
            self.problem.id.clone(),
            self.problem.source.text.clone(),
            seed.to_string(),
            self.task.checker.key(),
        ];
        parts.extend(programs.map(Source::key));
        for test in self.problem.saved_tests()? {
            parts.push(hash(&read(&test.input)?));
        }
        let dir = cache_dir().join("tests").join(hash_parts(parts));
        let whole = Manifest::read(&dir.join(MANIFEST_FILE))
            .ok()
            .flatten()
            .filter(|it| altered_files(&dir, it).is_empty());
        if whole.is_none() && dir.exists() {
            let _ = std::fs::remove_dir_all(&dir);
        }
        let manifest = match whole.filter(|_| !fresh) {
            Some(manifest) => manifest,
            None => {
                self.judge.tell(Event::Step(&format!(
                    "making the tests of {}",
                    excerpt(&self.problem.id, 60)
                )));
                fewest_files::create_dir(dir.parent().unwrap_or(&dir))?;
                let staging = Staging::new(&dir)?;
                let (manifest, _) = self
                    .generate(seed, &mut |test, input, answer| staging.add(test, input, answer))?;
                // Another process may be putting the same files there.
                staging.commit(&manifest).or_else(|error| {
                    if altered_files(&dir, &manifest).is_empty() { Ok(()) } else { Err(error) }
                })?;
                manifest
            }
        };
        self.task.add_listed(&dir, &manifest);
        Ok(manifest)
    }
}
