//! The setter's side of a problem, puzzle or not: answering, validating and generating.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use fewest_check::{CheckError, Reference, Tolerance};
use fewest_files::{cache_dir, excerpt, hash, hash_parts, read};
use fewest_generate::{
    Coverage, MANIFEST_FILE, Manifest, ManifestFile, ManifestGroup, ManifestTest, Sink, Staging,
    Stream, altered_files,
};
use fewest_problem::{
    Cases, Fault, Group, Kind, Limits, Piece, Problem, ProblemError, Rules, Streams, Verdict,
};
use fewest_search::Options;

use crate::helper::HELPER_LIMITS;
use crate::task::{General, own_identity};
use crate::{
    BuildError, Checker, Event, Judge, Runner, Session, Signature, Source, Task, TaskError, Trial,
};

const DEFAULT_FILES: usize = 10;
/// Seeds for generators fit a 32-bit signed integer.
const SEEDS: u64 = 1 << 31;
/// Other seeds that must all give one output before a generator is said to ignore its seed.
const SEED_TRIALS: u64 = 12;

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
            self.session =
                Some(self.judge.session(&program, &Task { limits, ..self.task.clone() })?);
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

    /// Runs a group's generator for one file.
    fn draw(&mut self, group: &Group, seed: u64, index: u64) -> Result<Vec<u8>, TaskError> {
        let number = Stream::new(seed, &group.name, index).below(SEEDS).to_string();
        let fill = |word: &String| {
            word.replace("{seed}", &number).replace("{index}", &(index + 1).to_string())
        };
        let (source, arguments): (_, Vec<_>) = (
            self.generators[&group.generator[0]].clone(),
            group.generator[1..].iter().map(fill).collect(),
        );
        let run = self.runner(&source)?.execute(&arguments, b"")?;
        if run.result.verdict != Verdict::Accepted {
            let result = run.into_result();
            let message = format!(
                "its generator failed with the arguments `{}`: {}",
                arguments.join(" "),
                result.message
            );
            return Err(self.at(
                group,
                message,
                if result.stderr.is_empty() {
                    "run it yourself to see why"
                } else {
                    &result.stderr
                },
            ));
        }
        Ok(run.output)
    }

    fn at(&self, group: &Group, message: String, help: &str) -> TaskError {
        ProblemError::from(
            self.problem.source.locate(Fault::new(group.span.clone(), message).help(help)),
        )
        .into()
    }

    /// A valid input from a group's generator, with its answer.
    pub(crate) fn draw_test(
        &mut self,
        group: &Group,
        seed: u64,
        index: u64,
    ) -> Result<(Vec<u8>, Vec<u8>), TaskError> {
        let (input, name) = (
            self.draw(group, seed, index)?,
            PathBuf::from(format!("file {} of group {}", index + 1, group.name)),
        );
        self.validate(&name, &input)??;
        self.answer(&name, &input)
    }

    /// Makes the problem's tests for `seed`, and passes each to `sink`.
    pub fn generate(&mut self, seed: u64, sink: Sink) -> Result<(Manifest, Coverage), TaskError> {
        if let Some(reference) = self.task.checker.reference() {
            return Ok(fewest_generate::generate(&self.problem, reference, seed, sink)?);
        }
        let (groups, mut manifest) =
            (self.problem.plan.groups.clone(), Manifest::new(&self.problem, seed));
        let files = |group: &Group| {
            group.files.unwrap_or(if group.generator.iter().any(|it| it.contains('{')) {
                DEFAULT_FILES
            } else {
                1
            })
        };
        let width = groups.iter().map(files).sum::<usize>().to_string().len().max(2);
        let (mut seen, mut caveats, mut referee) =
            (HashSet::new(), Vec::new(), self.judge.referee(&self.task)?);
        let is_interactive = self
            .task
            .checker
            .general()
            .is_some_and(|it| it.interactor.is_some() && it.checker.is_none());
        let mut add =
            |manifest: &mut Manifest, group: &Group, (input, answer): (Vec<u8>, Vec<u8>)| {
                let name = format!("{:0width$}", manifest.tests.len() + 1);
                let mut result = crate::TestResult::new(Verdict::Accepted, String::new());
                if !is_interactive {
                    referee.check(
                        Trial { input: &input, answer: &answer, arguments: &[] },
                        &answer,
                        &mut result,
                    )?;
                }
                if result.verdict != Verdict::Accepted {
                    return Err(ProblemError::Whole(
                        format!("test {name}").into(),
                        format!("the checker rejects the reference's answer: {}", result.message),
                    )
                    .into());
                }
                let test = ManifestTest {
                    name,
                    group: group.name.clone(),
                    cases: 1,
                    input: ManifestFile::of(&input),
                    answer: ManifestFile::of(&answer),
                };
                sink(&test, &input, &answer)?;
                manifest.tests.push(test);
                Ok::<_, TaskError>(())
            };
        let mut firsts = Vec::new();
        for group in &groups {
            manifest.groups.push(ManifestGroup {
                name: group.name.clone(),
                score: group.score,
                scoring: group.scoring,
            });
            firsts.push((group, self.check_seeding(group, seed)?, std::time::Instant::now()));
            for index in 0..files(group) as u64 {
                self.judge.tell(Event::Step(&format!(
                    "making file {} of group {}",
                    index + 1,
                    group.name
                )));
                let test = self.draw_test(group, seed, index)?;
                if !seen.insert(hash(&test.0)) {
                    caveats.push(format!(
                        "file {} of group {} is the same as an earlier one",
                        index + 1,
                        group.name
                    ));
                }
                add(&mut manifest, group, test)?;
            }
        }
        for (group, first, made) in firsts {
            // A generator seeded from the clock repeats itself within the same second.
            std::thread::sleep(
                std::time::Duration::from_millis(1050).saturating_sub(made.elapsed()),
            );
            if hash(&self.draw(group, seed, 0)?) != first {
                return Err(self.not_deterministic(group));
            }
        }
        for saved in self.problem.saved_tests()? {
            let test = self.answer(&saved.input, &read(&saved.input)?)?;
            self.validate(&saved.input, &test.0)??;
            if let Some(last) = groups.last().filter(|_| seen.insert(hash(&test.0))) {
                add(&mut manifest, last, test)?;
            }
        }
        Ok((manifest, Coverage { caveats, ..Coverage::default() }))
    }

    fn not_deterministic(&self, group: &Group) -> TaskError {
        let message =
            "its generator is not deterministic: the same arguments gave two different inputs";
        self.at(
            group,
            message.into(),
            "seed it from {seed} alone, not from the clock or the system",
        )
    }

    /// Refuses a generator that varies by itself, or not with its seed. Gives its first file's hash.
    fn check_seeding(&mut self, group: &Group, seed: u64) -> Result<String, TaskError> {
        let first = self.draw(group, seed, 0)?;
        if self.draw(group, seed, 0)? != first {
            return Err(self.not_deterministic(group));
        }
        let takes = |field| group.generator.iter().any(|word| word.contains(field));
        if takes("{seed}") {
            for other in 1..=SEED_TRIALS {
                if self.draw(group, seed.wrapping_add(other), 0)? != first {
                    return Ok(hash(&first));
                }
            }
            let message = format!(
                "its generator ignores its seed: {SEED_TRIALS} other seeds gave the same input"
            );
            return Err(self.at(
                group,
                message,
                "use the argument, or leave {seed} out and set `files = 1`",
            ));
        } else if !takes("{index}") && group.files > Some(1) {
            return Err(self.at(
                group,
                "its generator is given no seed, so its files would all be the same".into(),
                "add {seed} to `generator`",
            ));
        }
        Ok(hash(&first))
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
