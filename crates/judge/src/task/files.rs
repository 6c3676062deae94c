//! Adding tests from files that someone else wrote.

use std::borrow::Cow;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use fewest_check::Tolerance;
use fewest_files::{decode, decode_unicode, excerpt, hash, hash_parts, is_blank, read};
use fewest_generate::{MANIFEST_FILE, Manifest};
use fewest_problem::{
    Package, ProblemError, SAMPLE_GROUP, Scoring, TestFiles, Verdict, test_files,
};

use super::{Checker, Contents, General, Task, TaskError, TaskGroup, Test};
use crate::verify::CachedResults;
use crate::{Judge, Setter, Source, TestResult, Thoroughness, Trial};

/// How long accepted solutions may run while a time limit is derived from them.
const MEASURING_TIME: Duration = Duration::from_secs(20);

/// A test file as it would be had it been saved on Unix. Its other bytes stay as they are.
pub(crate) fn clean(written: &[u8]) -> Cow<'_, [u8]> {
    let text = decode_unicode(written);
    if !text.contains(&b'\r') {
        return text;
    }
    // DOS's end mark, which programs on Windows never see.
    let text = text.strip_suffix(b"\x1a").unwrap_or(&text);
    let is_kept = |(at, byte): &(usize, &u8)| **byte != b'\r' || text.get(at + 1) != Some(&b'\n');
    Cow::Owned(text.iter().enumerate().filter(is_kept).map(|(_, byte)| *byte).collect())
}

impl Task {
    fn push(
        &mut self,
        name: String,
        file: &TestFiles,
        [input, answer]: [(&[u8], &[u8]); 2],
        arguments: Vec<String>,
    ) {
        let contents = |path: Option<&Path>, (on_disk, clean): (&[u8], &[u8])| match path {
            Some(path) if on_disk == clean => Contents::File(path.to_owned()),
            _ => Contents::Bytes(clean.into()),
        };
        self.tests.push(Test {
            name: excerpt(name, 200),
            group: self.groups.len(),
            path: file.input.clone(),
            input: contents(Some(&file.input), input),
            answer: contents(file.answer.as_deref(), answer),
            key: hash_parts([hash(input.1), hash(answer.1)].iter().chain(&arguments)),
            arguments,
            limits: None,
        });
    }
}

impl Setter<'_> {
    /// Adds the problem's samples, which are worth nothing.
    pub fn add_samples(&mut self) -> Result<(), TaskError> {
        let group = TaskGroup::new(SAMPLE_GROUP, 0.0, Scoring::Sum);
        self.add_files(group, "sample/", &self.problem.samples()?)
    }

    /// Adds the tests in a folder. A manifest there gives the groups; without one, they form one
    /// group worth 100.
    pub fn add_folder(&mut self, dir: &Path) -> Result<(), TaskError> {
        let mut files = test_files(dir)?;
        if files.is_empty() {
            let cause = if dir.is_dir() {
                "there are no tests here: expected NAME.in with NAME.ans or NAME.out"
            } else {
                "there is no such folder"
            };
            return Err(ProblemError::Whole(dir.to_owned(), cause.into()).into());
        }
        self.task.hidden.push(dir.to_owned());
        let manifest = Manifest::read(&dir.join(MANIFEST_FILE))?;
        for group in manifest.iter().flat_map(|it| &it.groups) {
            let listed =
                manifest.iter().flat_map(|it| &it.tests).filter(|it| it.group == group.name);
            let mut listed: std::collections::BTreeSet<_> = listed.map(|it| &it.name).collect();
            let own: Vec<_> = files.extract_if(.., |file| listed.remove(&file.name)).collect();
            if let Some(missing) = listed.first() {
                let cause = "the manifest lists this test, but it is missing; run `fewest gen`";
                return Err(
                    ProblemError::Whole(dir.join(format!("{missing}.in")), cause.into()).into()
                );
            }
            self.add_files(TaskGroup::new(&group.name, group.score, group.scoring), "", &own)?;
        }
        let (name, score) = if manifest.is_some() { ("unlisted", 0.0) } else { ("tests", 100.0) };
        self.add_files(TaskGroup::new(name, score, Scoring::Sum), "", &files)
    }

    /// Adds a group, unless it has no files. A solution is given each input in its clean form,
    /// and an answer that the reference disagrees with is refused.
    fn add_files(
        &mut self,
        group: TaskGroup,
        prefix: &str,
        files: &[TestFiles],
    ) -> Result<(), TaskError> {
        if files.is_empty() {
            return Ok(());
        }
        let is_interactive = self.task.checker.general().is_some_and(|it| it.interactor.is_some());
        let mut referee = self.judge.referee(&self.task)?;
        for file in files {
            let (written, given) =
                (read(&file.input)?, file.answer.as_deref().map(read).transpose()?);
            let (input, answer) = self.answer(&file.input, &written)?;
            if let Some((path, given)) = file
                .answer
                .as_ref()
                .zip(given.as_ref())
                .filter(|(_, given)| **given != answer && !is_interactive)
            {
                let plain = decode(given).replace(|it: char| !it.is_ascii() && is_blank(it), " ");
                let mut result = TestResult::new(Verdict::Accepted, String::new());
                referee.check(
                    Trial { input: &input, answer: &answer, arguments: &[] },
                    plain.as_bytes(),
                    &mut result,
                )?;
                if result.verdict != Verdict::Accepted {
                    let case = result
                        .counterexample
                        .and_then(|it| it.case)
                        .map(|it| format!(" in case {}", it.0))
                        .unwrap_or_default();
                    let cause = format!(
                        "the solver disagrees with this answer{case}: {}",
                        result.message.replace("you printed", "it has")
                    );
                    return Err(ProblemError::Whole(path.clone(), cause).into());
                }
            }
            self.task.push(
                format!("{prefix}{}", file.name),
                file,
                [(&written, &input), (&given.unwrap_or_default(), &answer)],
                Vec::new(),
            );
        }
        self.task.groups.push(group);
        Ok(())
    }
}

impl Judge {
    /// The task of another system's package.
    pub fn package_task(&self, package: &Package) -> Result<Task, TaskError> {
        let helper =
            |path: &std::path::PathBuf| Source::read_helper(path, &package.dir, self.languages());
        let general = General {
            tolerance: Tolerance { ignore_case: package.ignores_case, ..Tolerance::default() },
            checker: package.checker.as_ref().map(helper).transpose()?,
            interactor: package.interactor.as_ref().map(helper).transpose()?,
            convention: package.convention,
        };
        let mut task = Task {
            limits: package.limits,
            streams: package.streams.clone(),
            function: package.function.as_ref().and_then(|it| serde_json::from_str(it).ok()),
            groups: Vec::new(),
            tests: Vec::new(),
            checker: Checker::General(Arc::new(general)),
            definition: None,
            hidden: vec![package.dir.clone()],
        };
        for group in &package.groups {
            for (file, arguments) in &group.tests {
                let (input, answer) = (
                    read(&file.input)?,
                    file.answer.as_deref().map(read).transpose()?.unwrap_or_default(),
                );
                task.push(
                    file.name.clone(),
                    file,
                    [(&input, &clean(&input)), (&answer, &clean(&answer))],
                    arguments.clone(),
                );
                if let Some((test, limits)) =
                    task.tests.last_mut().zip(package.test_limits.get(&file.input))
                {
                    let spelled = format!("{} {}", limits.time.as_millis(), limits.memory);
                    (test.key, test.limits) = (hash_parts([&test.key, &spelled]), Some(*limits));
                }
            }
            task.groups.push(TaskGroup {
                name: group.name.clone(),
                score: group.score,
                scoring: group.scoring,
                needs: group.needs.clone(),
            });
        }
        Ok(task)
    }

    /// The time limit that the package's accepted solutions give, where it sets none itself.
    pub fn derived_time_limit(
        &self,
        package: &Package,
        task: &Task,
    ) -> Result<Option<Duration>, TaskError> {
        let Some(multiplier) = package.time_multiplier else { return Ok(None) };
        let roomy = Task {
            limits: fewest_problem::Limits { time: MEASURING_TIME, ..task.limits },
            ..task.clone()
        };
        let (memo, mut slowest) = (CachedResults { fresh: false, keeps_time_outs: true }, 0);
        for solution in package.solutions.iter().filter(|it| it.permitted == [Verdict::Accepted]) {
            if let Some(source) = Source::of_solution(solution, self.languages())? {
                let result = self.judge(
                    &source,
                    &roomy,
                    Thoroughness { stops_early: true, memo: Some(&memo), is_sequential: false },
                );
                slowest = slowest.max(if result.verdict == Verdict::Accepted {
                    result.max_cpu_ms()
                } else {
                    0
                });
            }
        }
        Ok(Some(Duration::from_secs((slowest as f64 * multiplier / 1000.0).ceil().max(1.0) as u64)))
    }
}
