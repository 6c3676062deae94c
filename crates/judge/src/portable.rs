//! A task as plain data, for a worker on another machine.
//!
//! The JSON of these structs is format 1 of the messages between a coordinator and its workers,
//! which may be different releases. They copy `Task`, `Group` and `Test` so that those can gain
//! fields. `Limits`, `Streams`, `Signature` and `Scoring` are sent as they are.

use std::path::PathBuf;
use std::sync::Arc;

use fewest_files::FileError;
use fewest_task::{
    Contents, Group, HouseRules, Limits, Oracle, PortableOracle, Scoring, Signature, Streams, Task,
    Test, TestSet, UngroupedTest, escaped_name,
};
use serde::{Deserialize, Serialize};

/// A [`Task`] whose test files are stored elsewhere, and named here.
#[derive(Serialize, Deserialize)]
pub struct PortableTask {
    limits: Limits,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    max_source_bytes: Option<u64>,
    streams: Streams,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    is_unbuffered: bool,
    #[serde(default, skip_serializing_if = "HouseRules::is_usual")]
    house_rules: HouseRules,
    function: Option<Signature>,
    groups: Vec<PortableGroup>,
    tests: Vec<PortableTest>,
    /// See [`PortableOracle::definition`]. The wrappers in `compat.rs` set it themselves.
    pub(crate) definition: Option<String>,
    /// See [`PortableOracle::programs`]. Format 1 calls this `general`.
    #[serde(rename = "general")]
    programs: Option<serde_json::Value>,
}

/// A [`Group`]. Its names are sent already escaped, as format 1 requires. A worker only judges
/// tests, and the coordinator scores them, so the rules that format 1 lacks are left out.
#[derive(Serialize, Deserialize)]
struct PortableGroup {
    name: String,
    score: f64,
    scoring: Scoring,
    needs: Vec<String>,
}

/// A [`Test`].
#[derive(Serialize, Deserialize)]
struct PortableTest {
    name: String,
    group: usize,
    arguments: Vec<String>,
    limits: Option<Limits>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    worth: Option<f64>,
    /// The key that the coordinator knows it by.
    key: String,
    /// The stored names of its input and of its answer.
    files: [String; 2],
}

impl PortableTask {
    /// Packs `task`, with every time limit multiplied by `time_scale`.
    /// `store` keeps a file where the worker can get it, and gives the name to fetch it by.
    pub fn pack<E: From<FileError>>(
        task: &Task,
        time_scale: f64,
        mut store: impl FnMut(&[u8]) -> Result<String, E>,
    ) -> Result<Self, E> {
        let scaled = |limits: Limits| Limits { time: limits.time.mul_f64(time_scale), ..limits };
        let mut tests = Vec::new();
        for test in task.tests.all() {
            tests.push(PortableTest {
                name: escaped_name(&test.name),
                group: test.group,
                arguments: test.arguments.clone(),
                limits: test.limits.map(scaled),
                worth: test.worth,
                key: test.key(),
                files: [store(&test.input.read()?)?, store(&test.answer.read()?)?],
            });
        }
        let oracle = task.oracle.portable();
        Ok(Self {
            limits: scaled(task.limits),
            max_source_bytes: task.max_source_bytes,
            streams: task.streams.clone(),
            is_unbuffered: task.is_unbuffered,
            house_rules: task.house_rules,
            function: task.function.clone(),
            groups: task.tests.groups().iter().map(PortableGroup::pack).collect(),
            tests,
            definition: oracle.definition,
            programs: oracle.programs,
        })
    }

    /// What the oracle for [`unpack`](Self::unpack) is to be made from.
    pub fn oracle(&self) -> PortableOracle {
        PortableOracle::new(self.definition.clone(), self.programs.clone())
    }

    /// Makes the task again. `fetch` puts the stored file of that name on this machine.
    pub fn unpack<E: From<UngroupedTest>>(
        self,
        oracle: Arc<dyn Oracle>,
        fetch: impl Fn(&str) -> Result<PathBuf, E>,
    ) -> Result<Task, E> {
        let groups = self.groups.into_iter().map(PortableGroup::unpack).collect();
        let tests: Result<_, E> = self.tests.into_iter().map(|test| test.unpack(&fetch)).collect();
        let mut task = Task::new(oracle, self.limits);
        task.max_source_bytes = self.max_source_bytes;
        task.streams = self.streams;
        task.is_unbuffered = self.is_unbuffered;
        task.house_rules = self.house_rules;
        task.function = self.function;
        task.tests = TestSet::from_parts(groups, tests?)?;
        Ok(task)
    }
}

impl PortableGroup {
    fn pack(group: &Group) -> Self {
        Self {
            name: escaped_name(&group.name),
            score: group.score,
            scoring: if group.scoring == Scoring::Sum { Scoring::Sum } else { Scoring::All },
            needs: group.needs.iter().map(|name| escaped_name(name)).collect(),
        }
    }

    fn unpack(self) -> Group {
        Group::new(self.name, self.score, self.scoring).with_needs(self.needs)
    }
}

impl PortableTest {
    fn unpack<E>(self, fetch: impl Fn(&str) -> Result<PathBuf, E>) -> Result<Test, E> {
        let [input_name, answer_name] = &self.files;
        let input_path = fetch(input_name)?;
        let input = Contents::File(input_path.clone());
        let answer = Contents::File(fetch(answer_name)?);
        let mut test = Test::restore(self.name, input_path, input, answer, self.key);
        test.group = self.group;
        test.arguments = self.arguments;
        test.limits = self.limits;
        test.worth = self.worth;
        Ok(test)
    }
}
