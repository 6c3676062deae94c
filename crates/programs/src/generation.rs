//! Making a problem's whole set of tests: the setter's own, those that are drawn, and the saved ones.

use std::collections::HashSet;

use fewest_files::{hash, printable_path, read};
use fewest_generate::sampler1::{test_name, test_name_width};
use fewest_problem::{Group, TestFiles};
use fewest_run::Runner;
use fewest_task::{
    Answered, Coverage, GeneratedTest, Oracle, OracleError, OwnTest, TestSink, TestSupply, Trial,
    Validity, clean_test_file,
};

use crate::drawing::{Drawing, sampler};
use crate::error::SetterProgramError;
use crate::probe::{name_of_working_way, wrong_outputs};
use crate::referee::Referee;
use crate::setter::SetterPrograms;

/// The making of one set of tests.
pub(crate) struct Generation<'a> {
    pub oracle: &'a dyn Oracle,
    pub setter: &'a SetterPrograms,
    pub referee: &'a Referee,
    pub runner: &'a Runner,
    pub sink: &'a mut dyn TestSink,
    pub progress: Progress,
}

/// How far a set has got.
#[derive(Default)]
pub(crate) struct Progress {
    /// The digits in a test's name.
    name_width: usize,
    tests_added: usize,
    /// The hash of each input so far, with its group's name.
    seen: HashSet<(String, String)>,
    /// Whether the checker has been seen not to accept a wrong output.
    has_checker_objected: bool,
    coverage: Coverage,
}

impl Generation<'_> {
    /// Gives the sink the tests of each group in turn, and then the problem's saved tests.
    pub fn run(mut self, seed: u64) -> Result<Coverage, OracleError> {
        let (setter, runner) = (self.setter, self.runner);
        let problem = setter.problem();
        // A group that has no valid case is found before any time is spent on the others.
        let mut samplers = Vec::new();
        for group in &problem.plan.groups {
            let is_drawn = problem.subtask(&group.name).is_some_and(|subtask| subtask.is_drawn);
            samplers.push(if is_drawn {
                sampler(problem, Some(&group.name), runner.context().cancel())?
            } else {
                None
            });
        }
        let mut drawings = Vec::new();
        let mut planned = 0;
        for (group, sampler) in problem.plan.groups.iter().zip(&samplers) {
            let drawing =
                sampler.as_ref().map(|sampler| Drawing::new(setter, runner, group, sampler, seed));
            planned +=
                setter.tests().count(&group.name)? + drawing.as_ref().map_or(0, Drawing::planned);
            drawings.push(drawing);
        }
        self.progress.name_width = test_name_width(planned);

        self.referee.ensure_built()?;
        for (group, drawing) in problem.plan.groups.iter().zip(drawings) {
            self.sink.begin_group(&problem.scored(group));
            setter.tests().supply(&group.name, seed, &mut |test| self.add_own(group, &test))?;
            if let Some(drawing) = drawing {
                self.add_drawn(group, drawing)?;
            }
        }
        setter.tests().finish()?;
        for saved in problem.saved_tests()? {
            runner.context().cancel().check()?;
            self.add_saved(&saved).map_err(|error| error.in_file(&saved.input))?;
        }
        if self.referee.checker_alone().is_some()
            && self.progress.tests_added > 0
            && !self.progress.has_checker_objected
        {
            let caveat = "the checker accepts even nonsense on every test. It is called with \
                          INPUT OUTPUT ANSWER, and must exit 1 to reject";
            self.progress.coverage.caveats.push(caveat.to_owned());
        }
        Ok(self.progress.coverage)
    }

    /// Validates and answers one of the setter's inputs. A repeat is kept, with a caveat.
    fn add_own(&mut self, group: &Group, own: &OwnTest) -> Result<(), OracleError> {
        let test = own.settle(self.oracle, &group.name)?;
        if self.has_already(group, &test.input) {
            self.progress
                .coverage
                .caveats
                .push(format!("{} is the same as an earlier one", printable_path(&own.name)));
        }
        let cases = self.setter.problem().count_cases(&test.input);
        self.add(group, &test, cases, own.purpose.as_deref())
    }

    fn add_drawn(&mut self, group: &Group, mut drawing: Drawing<'_>) -> Result<(), OracleError> {
        loop {
            let batch = drawing.next_batch(self.referee)?;
            if batch.is_empty() {
                break;
            }
            for (drawn, answer) in batch {
                let test = Answered::new(drawn.input, answer);
                self.add(group, &test, drawn.cases, Some(&drawn.purpose))?;
            }
        }
        self.progress.coverage.caveats.extend(drawing.finish()?);
        Ok(())
    }

    /// Adds a saved input to each group whose bounds it keeps, or to the last if groups have no
    /// bounds. A group that has it already does not get it again.
    fn add_saved(&mut self, saved: &TestFiles) -> Result<(), OracleError> {
        let problem = self.setter.problem();
        let written = read(&saved.input)?;
        let test = match saved.answer.as_ref().filter(|_| self.setter.reference().is_none()) {
            Some(path) => Answered::new(
                self.oracle.clean(&written)?,
                clean_test_file(&read(path)?).into_owned(),
            ),
            None => self.oracle.answer(&written).map_err(fewest_task::explain_missing_answer)?,
        };
        if problem.fields.is_none() {
            let Some(last) = problem.plan.groups.last() else { return Ok(()) };
            self.oracle.validate(&test.input, Some(&last.name))?.require()?;
            return if self.has_already(last, &test.input) {
                Ok(())
            } else {
                self.add(last, &test, 1, None)
            };
        }
        self.oracle.validate(&test.input, None)?.require()?;
        let purpose = format!("saved as {}", saved.name);
        let mut fits_a_group = false;
        for group in &problem.plan.groups {
            if matches!(self.oracle.validate(&test.input, Some(&group.name))?, Validity::Invalid(_))
            {
                continue;
            }
            fits_a_group = true;
            if !self.has_already(group, &test.input) {
                self.add(group, &test, problem.count_cases(&test.input), Some(&purpose))?;
            }
        }
        if !fits_a_group {
            let name = printable_path(&saved.input);
            self.progress
                .coverage
                .caveats
                .push(format!("{name} keeps the bounds of no group, and is left out"));
        }
        Ok(())
    }

    /// What tells a test of `group` from the others. Groups with bounds may share an input.
    fn key_of(&self, group: &Group, input: &[u8]) -> (String, String) {
        let has_bounds = self.setter.problem().fields.is_some();
        (hash(input), if has_bounds { group.name.clone() } else { String::new() })
    }

    fn has_already(&self, group: &Group, input: &[u8]) -> bool {
        self.progress.seen.contains(&self.key_of(group, input))
    }

    /// Names a test and gives it to the sink, once the checker has accepted its own answer.
    fn add(
        &mut self,
        group: &Group,
        test: &Answered,
        cases: usize,
        purpose: Option<&str>,
    ) -> Result<(), OracleError> {
        let name = test_name(self.progress.tests_added, self.progress.name_width);
        if self.referee.checks_outputs() {
            let judgement =
                self.referee.check(Trial::new(&test.input, &test.answer), &test.answer)?;
            if !judgement.is_accepted() {
                let message = judgement.message;
                return Err(SetterProgramError::AnswerRejected { test: name, message }.into());
            }
        }
        self.try_wrong_outputs(test)?;
        let generated = GeneratedTest::new(&name, &group.name, &test.input, &test.answer);
        self.sink.add_test(generated.with_cases(cases).with_purpose(purpose))?;
        self.progress.seen.insert(self.key_of(group, &test.input));
        self.progress.tests_added += 1;
        Ok(())
    }

    /// Sees whether the checker ever objects. One that was written for another system may not,
    /// since it does not find its files, and it is refused.
    fn try_wrong_outputs(&mut self, test: &Answered) -> Result<(), OracleError> {
        let Some(checker) =
            self.referee.checker_alone().filter(|_| !self.progress.has_checker_objected)
        else {
            return Ok(());
        };
        let trial = Trial::new(&test.input, &test.answer);
        let is_accepted = |output: &Vec<u8>| {
            self.referee.check(trial, output).is_ok_and(|judgement| judgement.is_accepted())
        };
        self.progress.has_checker_objected = !wrong_outputs(&test.answer).iter().all(is_accepted);
        if !self.progress.has_checker_objected
            && self.progress.tests_added == 0
            && let Some(way) = name_of_working_way(checker, test, self.runner.context())?
        {
            let program = checker.source().name.clone();
            return Err(SetterProgramError::ForeignChecker { program, way }.into());
        }
        Ok(())
    }
}
