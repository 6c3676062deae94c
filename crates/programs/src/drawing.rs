//! Drawing a group's tests from the problem's fields, and having the reference answer them.

use std::collections::HashMap;
use std::path::Path;

use fewest_fields::{DrawError, Drawn, GroupTests, Sampler};
use fewest_files::hash;
use fewest_problem::{Group, Problem};
use fewest_run::Runner;
use fewest_task::{Cancel, Event, Objection, OracleError, Validity};

use crate::referee::Referee;
use crate::setter::SetterPrograms;

/// A group gets a caveat if it has this many drawn tests, and this share of them have one answer.
const FEWEST_COMPARED_TESTS: usize = 8;
const ALIKE_PERCENT: usize = 75;

/// What draws from the group with this name, or from the whole problem. It is `None` unless the
/// problem declares its fields, and an error if no valid case can be found.
pub(crate) fn sampler<'a>(
    problem: &'a Problem,
    group: Option<&str>,
    cancel: &'a Cancel,
) -> Result<Option<Sampler<'a>>, OracleError> {
    let sampler = problem.format_of(group).map(|format| Sampler::new(format, cancel));
    sampler.transpose().map_err(|error| explain(problem, error))
}

pub(crate) fn explain(problem: &Problem, error: DrawError) -> OracleError {
    match error {
        DrawError::Impossible(fault) => problem.source.locate(fault).into(),
        DrawError::Cancelled(cancelled) => cancelled.into(),
    }
}

/// The drawn tests of one group, on their way to being answered.
pub(crate) struct Drawing<'a> {
    setter: &'a SetterPrograms,
    runner: &'a Runner,
    group: &'a Group,
    tests: GroupTests<'a>,
    accepted: usize,
    /// How many tests have each answer that is not empty, by its hash.
    answer_counts: HashMap<String, usize>,
    /// How many the setter's validator has rejected, and what it said of the first.
    rejected: Option<(usize, Objection)>,
}

impl<'a> Drawing<'a> {
    pub fn new(
        setter: &'a SetterPrograms,
        runner: &'a Runner,
        group: &'a Group,
        sampler: &'a Sampler<'a>,
        seed: u64,
    ) -> Self {
        let tests = GroupTests::new(sampler, seed, group.files);
        Self {
            setter,
            runner,
            group,
            tests,
            accepted: 0,
            answer_counts: HashMap::new(),
            rejected: None,
        }
    }

    /// The most tests that there will be.
    pub fn planned(&self) -> usize {
        self.tests.planned()
    }

    /// The next few tests with their answers, which are worked out side by side. There are none
    /// once all have been given.
    pub fn next_batch(&mut self, referee: &Referee) -> Result<Vec<(Drawn, Vec<u8>)>, OracleError> {
        let mut batch = Vec::new();
        while batch.len() < self.runner.settings().jobs.max(1) {
            let Some(drawn) = self.next_valid()? else { break };
            batch.push(drawn);
        }
        let answer = |drawn: &Drawn| {
            let answered = self.setter.run_reference(&drawn.input, referee);
            answered.map_err(|error| self.name_in(drawn, error))
        };
        let answers: Vec<_> = std::thread::scope(|scope| {
            let threads: Vec<_> = batch.iter().map(|drawn| scope.spawn(|| answer(drawn))).collect();
            threads
                .into_iter()
                .map(|thread| {
                    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
                })
                .collect()
        });
        for answer in answers.iter().flatten().filter(|answer| !answer.is_empty()) {
            *self.answer_counts.entry(hash(answer)).or_default() += 1;
        }
        batch.into_iter().zip(answers).map(|(drawn, answer)| Ok((drawn, answer?))).collect()
    }

    /// The next file that the setter's own validator, if there is one, does not reject.
    fn next_valid(&mut self) -> Result<Option<Drawn>, OracleError> {
        let problem = self.setter.problem();
        loop {
            self.runner
                .context()
                .emit(Event::RunningGenerator { group: &self.group.name, file: self.accepted + 1 });
            let Some(drawn) = self.tests.next_file().map_err(|error| explain(problem, error))?
            else {
                return Ok(None);
            };
            // Nothing that is drawn should break the format, and nothing that does may become a test.
            self.setter
                .check_fields(&drawn.input, Some(&self.group.name))
                .require()
                .map_err(|error| self.name_in(&drawn, error))?;
            let validity = self.setter.run_validator(&drawn.input, Some(&self.group.name))?;
            self.tests.settle(!matches!(validity, Validity::Invalid(_)));
            let Validity::Invalid(objection) = validity else {
                self.accepted += 1;
                return Ok(Some(drawn));
            };
            self.rejected.get_or_insert((0, objection)).0 += 1;
        }
    }

    /// Names a drawn input in an error that is about it, and quotes it if it is short.
    fn name_in(&self, drawn: &Drawn, error: OracleError) -> OracleError {
        let name = format!("a test of group {} ({})", self.group.name, drawn.purpose);
        error.quoting(&drawn.input).in_file(Path::new(&name))
    }

    /// What the tests cannot promise, or an error if there were none.
    pub fn finish(self) -> Result<Vec<String>, OracleError> {
        let mut caveats = self.tests.caveats();
        let alike = self.answer_counts.values().copied().max().unwrap_or(0);
        if self.accepted >= FEWEST_COMPARED_TESTS && 100 * alike >= ALIKE_PERCENT * self.accepted {
            caveats.push(format!(
                "{alike} of the {} tests drawn for group {} have the same answer, so they tell few \
                 solutions apart; add a group with `require`, or a `generator`",
                self.accepted, self.group.name
            ));
        }
        let Some((count, Objection::Whole(first))) = self.rejected else { return Ok(caveats) };
        if self.accepted == 0 {
            let message =
                format!("none of this group's {count} drawn inputs was valid, since {first}");
            return Err(self.setter.tests().error_in(
                self.group,
                &message,
                "say what the validator asks for in [fields] and `require`",
            ));
        }
        let name = &self.group.name;
        caveats.push(format!(
            "{count} of the inputs drawn for group {name} were left out, the first since {first}"
        ));
        Ok(caveats)
    }
}
