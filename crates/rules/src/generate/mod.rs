//! Making a problem's whole set of tests: the setter's own, those that are drawn or hunted for, and
//! the saved ones.
//!
//! Each group is first planned as [`Sketch`]es, whose recipes then make the inputs. A manifest keeps
//! the recipes, so the same tests can be made again without the hunt.
//!
//! A problem and a seed must give the same files on every machine. So all planning is budgeted in
//! ticks, by a search that `--method` and free memory have no bearing on.

mod drawn;
mod filing;
mod group;
mod hunted;
mod record;
mod sketch;
mod slot;

use std::collections::HashSet;
use std::path::Path;

use fewest_fields::{Case, Format};
use fewest_files::{hash, printable_path, read};
use fewest_generate::sampler1::{test_name, test_name_width};
use fewest_problem::{Group, TestFiles};
use fewest_task::{
    Answered, Coverage, GeneratedTest, Oracle, OracleError, OwnTest, ProblemError, RecordedTest,
    TestSink, Trial, Validity,
};
use rayon::prelude::*;

use self::hunted::Inheritance;
use self::sketch::{Sketch, text_of};
use crate::answers::Solution;
use crate::case::MAX_WORK;
use crate::hunt::{Finding, Hunt, Picker};
use crate::metered::{SECOND, Ticks};
use crate::oracle::RulesOracle;

/// What planning all the groups may take, where `effort` is 1.
const PLANNING_TICKS: Ticks = 22 * SECOND;
/// The shares of that for a group with no bounds of its own, and for any other.
const WIDEST_GROUP_SHARES: u64 = 4;
const NARROWER_GROUP_SHARES: u64 = 1;
/// How many tests are made and answered side by side.
const TESTS_PER_BATCH: usize = 8;
/// The work of holding a test to its promises is cut, so that all take no more than this many would.
const FULLY_CONFIRMED_TESTS: usize = 8;

/// Whether the setter's validator, if there is one, accepts an input.
type IsValid<'v> = &'v (dyn Fn(&[u8]) -> Result<bool, OracleError> + Sync);

/// The making of one set of tests.
pub(crate) struct Generation<'a> {
    oracle: &'a RulesOracle,
    seed: u64,
    sink: &'a mut dyn TestSink,
    /// The digits in a test's name.
    name_width: usize,
    /// The group and the hash of each test so far.
    seen: HashSet<(String, String)>,
    added: usize,
    coverage: Coverage,
    /// Whether some distance is not known, or is too great for the coverage to hold.
    lacks_distances: bool,
}

impl<'a> Generation<'a> {
    pub fn new(oracle: &'a RulesOracle, seed: u64, sink: &'a mut dyn TestSink) -> Self {
        Self {
            oracle,
            seed,
            sink,
            name_width: 0,
            seen: HashSet::new(),
            added: 0,
            coverage: Coverage::default(),
            lacks_distances: false,
        }
    }

    pub fn run(mut self) -> Result<Coverage, OracleError> {
        self.oracle.engine.require_promises()?;
        let plans = self.plan()?;
        self.write(&plans)?;
        if self.lacks_distances {
            self.coverage.distances.clear();
        }
        Ok(self.coverage)
    }

    /// Makes the tests that a manifest records, and says whether its recipes could be read.
    pub fn run_again(mut self, recorded: &[RecordedTest<'_>]) -> Result<bool, OracleError> {
        let sketches_of = |group: &Group| {
            let own = recorded.iter().filter(|test| test.group == group.name);
            own.map(|test| Sketch::recorded(test.purpose, test.recipe)).collect()
        };
        let plans: Option<Vec<_>> =
            self.oracle.engine.problem.plan.groups.iter().map(sketches_of).collect();
        plans.map_or(Ok(false), |plans| self.write(&plans).map(|()| true))
    }

    /// The drawn and the hunted tests of each group. What one leaves of its budget goes to the later ones.
    fn plan(&mut self) -> Result<Vec<Vec<Sketch>>, OracleError> {
        let (oracle, problem) = (self.oracle, &self.oracle.engine.problem);
        let is_narrower =
            |group: &Group| problem.format_of(Some(&group.name)).is_some_and(Format::is_narrower);
        let shares_of = |group: &Group| match problem.subtask(&group.name) {
            Some(subtask) if !subtask.is_drawn => 0,
            _ if is_narrower(group) => NARROWER_GROUP_SHARES,
            _ => WIDEST_GROUP_SHARES,
        };
        let groups = &problem.plan.groups;
        let pickers: Vec<_> = groups
            .iter()
            .map(|group| {
                (shares_of(group) > 0).then(|| Picker::new(&oracle.engine, Some(&group.name)))
            })
            .collect();
        let samplers =
            pickers.iter().map(|picker| picker.as_ref().map(Picker::sampler).transpose());
        let samplers = samplers.collect::<Result<Vec<_>, _>>()?;

        let mut ticks_left = oracle.engine.by_effort(PLANNING_TICKS);
        let mut shares_left: u64 = groups.iter().map(shares_of).sum();
        let least_share = ticks_left / shares_left.max(1) / 2;
        let (mut plans, mut inheritance) = (Vec::new(), Inheritance::default());
        for ((group, picker), sampler) in groups.iter().zip(&pickers).zip(&samplers) {
            let Some((picker, sampler)) = picker.as_ref().zip(sampler.as_ref()) else {
                plans.push(Vec::new());
                continue;
            };
            let budget = (ticks_left / shares_left).max(least_share) * shares_of(group);
            let hunt = Hunt::new(picker, sampler, self.seed, group::hunting_ticks(budget));
            let plan = group::plan(oracle, &hunt, group, budget, &mut inheritance)?;
            ticks_left = ticks_left.saturating_sub(plan.ticks);
            shares_left -= shares_of(group);
            self.coverage.caveats.extend(plan.caveats);
            plans.push(plan.sketches);
        }
        Ok(plans)
    }

    fn write(&mut self, plans: &[Vec<Sketch>]) -> Result<(), OracleError> {
        let (engine, supply) = (&self.oracle.engine, self.oracle.supply.as_deref());
        let groups = &engine.problem.plan.groups;
        let planned: usize = plans.iter().map(Vec::len).sum();
        let supplied =
            groups.iter().map(|group| supply.map_or(Ok(0), |supply| supply.count(&group.name)));
        self.name_width = test_name_width(planned + supplied.sum::<Result<usize, _>>()?);
        for (group, sketches) in groups.iter().zip(plans) {
            self.sink.begin_group(&engine.problem.scored(group));
            if let Some(supply) = supply {
                supply.supply(&group.name, self.seed, &mut |test| self.add_own(group, &test))?;
            }
            if !sketches.is_empty() {
                self.add_sketches(group, sketches, planned.div_ceil(FULLY_CONFIRMED_TESTS) as u64)?;
            }
        }
        supply.map_or(Ok(()), |supply| supply.finish())?;
        for saved in engine.problem.saved_tests()? {
            self.add_saved(&saved).map_err(|error| error.in_file(&saved.input))?;
        }
        Ok(())
    }

    fn add_own(&mut self, group: &Group, own: &OwnTest) -> Result<(), OracleError> {
        let test = own.settle(self.oracle, &group.name)?;
        self.confirm_own(&test.input).map_err(|error| error.in_file(&own.name))?;
        if self.has_already(group, &test.input) {
            self.coverage
                .caveats
                .push(format!("{} is the same as an earlier one", printable_path(&own.name)));
        }
        self.add(
            group,
            &test,
            self.oracle.engine.problem.count_cases(&test.input),
            own.purpose.as_deref(),
            None,
        )
    }

    fn confirm_own(&self, input: &[u8]) -> Result<(), OracleError> {
        let engine = &self.oracle.engine;
        let rules = &engine.puzzle.rules;
        if engine.has_reference() || !rules.makes_promises() {
            return Ok(());
        }
        let cases = engine.cases(input)?;
        let distances = engine.each(cases.len(), |position, memory| {
            Ok(engine
                .load(&cases[position], memory)?
                .solve(None, MAX_WORK)?
                .map(|found| found.distance))
        })?;
        Ok(engine.confirm(&cases.iter().zip(distances).collect::<Vec<_>>(), 1)?)
    }

    /// Each test but the deepest gets one part in `parts` of the usual work for holding it to the promises.
    fn add_sketches(
        &mut self,
        group: &Group,
        sketches: &[Sketch],
        parts: u64,
    ) -> Result<(), OracleError> {
        let oracle = self.oracle;
        let picker = Picker::new(&oracle.engine, Some(&group.name));
        let sampler = picker.sampler()?;
        let hunt = Hunt::new(&picker, &sampler, self.seed, 0);
        // A climb is drawn to where a false promise makes an answer too great.
        let greatest = sketches.iter().map(Sketch::greatest_distance).max().flatten();
        let deepest = sketches.iter().find(|sketch| sketch.greatest_distance() == greatest);
        let make = |sketch: &Sketch| {
            let parts =
                if deepest.is_some_and(|deepest| deepest.hash == sketch.hash) { 1 } else { parts };
            let name = format!("a test of group {} ({})", group.name, sketch.purpose);
            let lost =
                || ProblemError::Whole(name.clone().into(), "its recipe makes no input".into());
            let cases = hunt.make_again(&sketch.recipe)?.ok_or_else(lost)?;
            let input = picker.format.write(&cases);
            let answer = oracle.answer_sketch(sketch, &cases, &input, parts);
            let answer = answer.map_err(|error| error.quoting(&input).in_file(Path::new(&name)))?;
            Ok::<_, OracleError>((Answered::new(input, answer), cases.len()))
        };
        for batch in sketches.chunks(TESTS_PER_BATCH) {
            let made: Vec<_> = batch.par_iter().with_max_len(1).map(make).collect();
            for (sketch, made) in batch.iter().zip(made) {
                let (test, cases) = made?;
                sketch.findings.iter().for_each(|finding| self.count(finding));
                self.add(
                    group,
                    &test,
                    cases,
                    Some(&sketch.purpose),
                    Some(&text_of(&sketch.recipe)),
                )?;
            }
        }
        Ok(())
    }

    fn count(&mut self, finding: &Finding) {
        let distance = match *finding {
            Finding::Solved(distance) if let Ok(distance) = u32::try_from(distance) => {
                Some(distance)
            }
            Finding::NoSolution => None,
            _ => return self.lacks_distances = true,
        };
        *self.coverage.distances.entry(distance).or_default() += 1;
    }

    /// Adds a saved input to each group whose bounds it keeps, unless that has it already.
    fn add_saved(&mut self, saved: &TestFiles) -> Result<(), OracleError> {
        let problem = &self.oracle.engine.problem;
        let test = self.oracle.answer(&read(&saved.input)?)?;
        self.oracle.validate(&test.input, None)?.require()?;
        let mut fits_a_group = false;
        for group in &problem.plan.groups {
            let fits = !matches!(
                self.oracle.validate(&test.input, Some(&group.name))?,
                Validity::Invalid(_)
            );
            fits_a_group |= fits;
            if fits && !self.has_already(group, &test.input) {
                self.add(
                    group,
                    &test,
                    problem.count_cases(&test.input),
                    Some(&format!("saved as {}", saved.name)),
                    None,
                )?;
            }
        }
        if !fits_a_group {
            self.coverage.caveats.push(format!(
                "{} keeps the bounds of no group, and is left out",
                printable_path(&saved.input)
            ));
        }
        Ok(())
    }

    fn has_already(&self, group: &Group, input: &[u8]) -> bool {
        self.seen.contains(&(group.name.clone(), hash(input)))
    }

    fn add(
        &mut self,
        group: &Group,
        test: &Answered,
        cases: usize,
        purpose: Option<&str>,
        recipe: Option<&str>,
    ) -> Result<(), OracleError> {
        let name = test_name(self.added, self.name_width);
        // An answer that the checker rejects would fail every solution.
        if self.oracle.setter.checker.is_some() || !self.oracle.engine.puzzle.answers.is_unique() {
            let judgement =
                self.oracle.check(Trial::new(&test.input, &test.answer), &test.answer)?;
            if !judgement.is_accepted() {
                let reason =
                    format!("the checker rejects the answer to test {name}: {}", judgement.message);
                return Err(ProblemError::Whole(
                    self.oracle.engine.problem.source.path.clone(),
                    reason,
                )
                .into());
            }
        }
        let generated = GeneratedTest::new(&name, &group.name, &test.input, &test.answer);
        self.sink
            .add_test(generated.with_cases(cases).with_purpose(purpose).with_recipe(recipe))?;
        self.seen.insert((group.name.clone(), hash(&test.input)));
        self.added += 1;
        Ok(())
    }
}

impl RulesOracle {
    /// The answer to a planned test. Where its distances are known, only a path needs another search.
    fn answer_sketch(
        &self,
        sketch: &Sketch,
        cases: &[Case],
        input: &[u8],
        parts: u64,
    ) -> Result<Vec<u8>, OracleError> {
        let engine = &self.engine;
        if sketch.findings.is_empty() {
            return Ok(self.answer(input)?.answer);
        }
        let solved = cases
            .iter()
            .zip(&sketch.findings)
            .map_while(|(case, finding)| Some((case, finding.distance()?)));
        engine.confirm(&solved.collect::<Vec<_>>(), parts)?;
        if engine.has_reference() || engine.puzzle.answers.path.is_some() {
            return Ok(self.answer(input)?.answer);
        }
        let answers = engine.each(cases.len(), |position, memory| {
            let distance = sketch.findings[position].distance().flatten();
            let solution = distance.map(|distance| Solution { distance, walk: None });
            engine.load(&cases[position], memory)?.answer(position + 1, solution.as_ref())
        })?;
        Ok(engine.joined(&answers))
    }
}
