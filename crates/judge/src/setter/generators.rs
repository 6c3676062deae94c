//! Making tests with a setter's own generators.

use std::collections::HashSet;
use std::path::PathBuf;

use fewest_files::{hash, read};
use fewest_generate::{
    Coverage, Manifest, ManifestFile, ManifestGroup, ManifestTest, Sink, Stream,
};
use fewest_problem::{Fault, Group, ProblemError, Verdict};

use crate::{Event, Setter, TaskError, Trial};

const DEFAULT_FILES: usize = 10;
/// Seeds for generators fit a 32-bit signed integer.
const SEEDS: u64 = 1 << 31;
/// Other seeds that must all give one output before a generator is said to ignore its seed.
const SEED_TRIALS: u64 = 12;

impl Setter<'_> {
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

    pub(super) fn run_generators(
        &mut self,
        seed: u64,
        sink: Sink,
    ) -> Result<(Manifest, Coverage), TaskError> {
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
}
