//! Making a whole set of tests: every file drawn, answered, and different from the others.

use std::collections::HashSet;
use std::ops::Range;
use std::path::Path;

use fewest_check::{Reference, Solved};
use fewest_files::{printable_path, read};
use fewest_problem::{Pick, Problem, Rules};
use fewest_puzzle::Case;
use fewest_task::{
    Cancel, Context, Coverage, GeneratedTest, Oracle, OracleError, OwnTest, TestSink, TestSupply,
};
use rayon::prelude::*;

use crate::distances::count_distances;
use crate::error::GenerateError;
use crate::sampler1::draw::FileDrawer;
use crate::sampler1::mistakes::Mistake;
use crate::sampler1::naming::{test_name, test_name_width};
use crate::sampler1::placement::{EXAMINED_CASES, Placement};
use crate::sampler1::plan::{GroupPlan, plan_groups};
use crate::sampler1::population::Population;
use crate::sampler1::refusal;
use crate::sampler1::stream::Stream;
use crate::sampler2::mistakes::likely_mistakes;

/// How often a file is drawn before it is given up as a repeat of others.
const MAX_ATTEMPTS: usize = 20_000;
/// The index of the stream that a group's placement draws from. No file has it.
const PLACEMENT_STREAM: u64 = u64::MAX;

/// Makes the tests of the tile puzzle `problem` for `seed`, and gives each to `sink`: first the
/// groups' files in order, and then the tests in its `saved` folder. In each group, any of the
/// setter's `own` tests come before those that are drawn.
///
/// `reference` must have the problem's rules. Its options decide how long this takes and whether
/// it fails for lack of memory, but never which tests are made. Progress goes to `context`.
pub fn generate(
    problem: &Problem,
    reference: &Reference,
    seed: u64,
    sink: &mut dyn TestSink,
    own: Option<OwnTests<'_>>,
    context: Option<&Context>,
) -> Result<Coverage, GenerateError> {
    if problem.has_own_tests() && own.is_none() {
        return Err(OracleError::Unsupported {
            action: "make its `inputs` and `generator` tests here",
        }
        .into());
    }
    let population = Population::new(reference, problem.sampler)?;
    let plans = plan_groups(problem, &population)?;
    let saved_tests = problem.saved_tests()?;
    let mut mistakes =
        likely_mistakes(problem.sampler, &reference.rules, population.deepest_answer());
    if let Some(context) = context {
        mistakes.iter_mut().for_each(|mistake| mistake.announce_to(context));
    }
    let mut planned_files: usize = plans.iter().map(|plan| plan.files).sum();
    if let Some(own) = own {
        for group in &problem.plan.groups {
            planned_files += own.supply.count(&group.name)?;
        }
    }
    let mut maker = SetMaker {
        problem,
        population: &population,
        seed,
        sink,
        cancel: context.map_or(reference.solver.cancel(), Context::cancel),
        name_width: test_name_width(planned_files),
        tests_made: 0,
        inputs: Inputs::reserving_handwritten(&reference.rules, &plans),
        coverage: Coverage {
            max_distance: population.proved_max_distance(),
            caveats: caveats(&population, &plans),
            ..Coverage::default()
        },
    };
    // A definition with no groups has default plans. One with groups may have some with no plan.
    let groups: Vec<_> = if problem.plan.groups.is_empty() {
        plans.iter().map(|plan| &plan.group).collect()
    } else {
        problem.plan.groups.iter().collect()
    };
    for group in groups {
        maker.sink.begin_group(&problem.scored(group));
        if let Some(own) = own {
            own.supply.supply(&group.name, seed, &mut |test| {
                Ok(maker.add_own(&group.name, &test, own.oracle)?)
            })?;
        }
        if let Some(plan) = plans.iter().find(|plan| plan.group.name == group.name) {
            maker.make_group(plan, &mistakes)?;
        }
    }
    if let Some(own) = own {
        own.supply.finish()?;
    }
    for test in saved_tests {
        maker.add_saved(&test.input, &plans)?;
    }
    Ok(maker.coverage)
}

/// The tests that the setter supplies, and the oracle that they are held to.
#[derive(Clone, Copy)]
pub struct OwnTests<'a> {
    pub(crate) supply: &'a dyn TestSupply,
    pub(crate) oracle: &'a dyn Oracle,
}

/// Keeps the inputs of a set different from one another.
struct Inputs<'a> {
    rules: &'a Rules,
    /// The hash of every input so far.
    taken: HashSet<blake3::Hash>,
    /// The hashes of the handwritten files of groups that have not begun.
    reserved: HashSet<blake3::Hash>,
}

impl<'a> Inputs<'a> {
    fn reserving_handwritten(rules: &'a Rules, plans: &[GroupPlan]) -> Self {
        let mut inputs = Self { rules, taken: HashSet::new(), reserved: HashSet::new() };
        for case in plans.iter().flat_map(GroupPlan::handwritten_files) {
            inputs.reserved.insert(inputs.hash(std::slice::from_ref(case)));
        }
        inputs
    }

    fn hash(&self, cases: &[Case]) -> blake3::Hash {
        blake3::hash(self.rules.write_input(cases).as_bytes())
    }

    /// Lets the handwritten files of a group be claimed.
    fn release_handwritten(&mut self, plan: &GroupPlan) {
        for case in plan.handwritten_files() {
            self.reserved.remove(&self.hash(std::slice::from_ref(case)));
        }
    }

    /// Takes the input that holds `cases`. Returns false if it is taken or reserved.
    fn claim(&mut self, cases: &[Case]) -> bool {
        let hash = self.hash(cases);
        !self.reserved.contains(&hash) && self.taken.insert(hash)
    }
}

/// The first draw of a file, with the stream from which it can be drawn again.
struct FirstDraw {
    index: usize,
    cases: Result<Vec<Case>, GenerateError>,
    stream: Stream,
}

/// What becomes of one planned file.
enum FileOutcome {
    /// It holds these cases, and differs from every other file.
    New(Vec<Case>),
    /// It is left out, because its one fixed case is a file of another group.
    LeftOut,
    /// No new file could be found, so the group ends before it.
    Exhausted,
}

/// Some consecutive files of a group.
struct Batch {
    files: Vec<Vec<Case>>,
    /// Whether the group has run out of new files.
    is_exhausted: bool,
}

/// A set of tests while it is being made.
struct SetMaker<'a, 's> {
    problem: &'a Problem,
    population: &'a Population<'a>,
    seed: u64,
    sink: &'s mut dyn TestSink,
    cancel: &'a Cancel,
    name_width: usize,
    tests_made: usize,
    inputs: Inputs<'a>,
    coverage: Coverage,
}

impl SetMaker<'_, '_> {
    fn make_group(&mut self, plan: &GroupPlan, mistakes: &[Mistake]) -> Result<(), GenerateError> {
        let group = &plan.group;
        self.inputs.release_handwritten(plan);
        let drawer = FileDrawer::new(self.problem, self.population, plan);
        let tests_before = self.tests_made;

        // The files that placement looks at must all be in memory at once.
        let mut drawn = EXAMINED_CASES.div_ceil(plan.cases_per_file).min(plan.files);
        let mut batch = self.draw_batch(plan, &drawer, 0..drawn)?;
        if group.pick == Pick::ByDepth && !self.population.is_walked() {
            let placement = Placement { population: self.population, plan, mistakes };
            let mut stream = Stream::new(self.seed, &group.name, PLACEMENT_STREAM);
            placement.improve(&mut batch.files, &mut stream, |cases| self.inputs.claim(cases))?;
        }
        loop {
            for cases in batch.files {
                self.emit(&group.name, cases)?;
            }
            if batch.is_exhausted || drawn == plan.files {
                break;
            }
            // Each file has its own stream, so the size of a batch has no bearing on the bytes.
            let end = plan.files.min(drawn + rayon::current_num_threads());
            batch = self.draw_batch(plan, &drawer, drawn..end)?;
            drawn = end;
        }
        if self.tests_made == tests_before {
            return Err(refusal::no_new_file(self.problem, plan, 0));
        }
        Ok(())
    }

    /// Draws some files side by side, and then, in order, draws again any that repeats another.
    fn draw_batch(
        &mut self,
        plan: &GroupPlan,
        drawer: &FileDrawer,
        indices: Range<usize>,
    ) -> Result<Batch, GenerateError> {
        let seed = self.seed;
        let first_draw = |index: usize| {
            let mut stream = Stream::new(seed, &plan.group.name, index as u64);
            let cases = drawer.draw_file(index, 0, &mut stream);
            FirstDraw { index, cases, stream }
        };
        // The searches for the walks of one file already use every thread.
        let first_draws: Vec<FirstDraw> = if self.population.is_walked() {
            indices.map(first_draw).collect()
        } else {
            indices.into_par_iter().map(first_draw).collect()
        };
        let mut files = Vec::new();
        for first_draw in first_draws {
            match self.redraw_until_new(plan, drawer, first_draw)? {
                FileOutcome::New(cases) => files.push(cases),
                FileOutcome::LeftOut => self.note_left_out(plan),
                FileOutcome::Exhausted => return Ok(Batch { files, is_exhausted: true }),
            }
        }
        Ok(Batch { files, is_exhausted: false })
    }

    fn redraw_until_new(
        &mut self,
        plan: &GroupPlan,
        drawer: &FileDrawer,
        first_draw: FirstDraw,
    ) -> Result<FileOutcome, GenerateError> {
        let FirstDraw { index, cases, mut stream } = first_draw;
        let cases = cases?;
        if self.inputs.claim(&cases) {
            return Ok(FileOutcome::New(cases));
        }
        let holds_fixed_case = index < plan.fixed.len();
        if holds_fixed_case && plan.cases_per_file == 1 {
            // Drawing again would give the same file.
            return match plan.group.pick {
                Pick::All => Ok(FileOutcome::LeftOut),
                _ => Err(refusal::written_twice(self.problem, plan, index)),
            };
        }
        for attempt in 1..MAX_ATTEMPTS {
            self.cancel.check()?;
            let cases = drawer.draw_file(index, attempt, &mut stream)?;
            if self.inputs.claim(&cases) {
                return Ok(FileOutcome::New(cases));
            }
        }
        if plan.may_have_fewer_files() && !holds_fixed_case {
            Ok(FileOutcome::Exhausted)
        } else {
            Err(refusal::no_new_file(self.problem, plan, index))
        }
    }

    fn note_left_out(&mut self, plan: &GroupPlan) {
        let name = &plan.group.name;
        let caveat = format!("group {name} leaves out the cases that are other groups' files");
        if !self.coverage.caveats.contains(&caveat) {
            self.coverage.caveats.push(caveat);
        }
    }

    /// Adds the saved input at `path` to the last group that allows it, unless the set has it.
    fn add_saved(&mut self, path: &Path, plans: &[GroupPlan]) -> Result<(), GenerateError> {
        let reference = self.population.reference;
        let solved = reference.solve(path, &read(path)?)?;
        reference.validate(path, reference.rules.write_input(&solved.cases).as_bytes())?;
        if !self.inputs.claim(&solved.cases) {
            return Ok(());
        }
        let fitting = plans.iter().rfind(|plan| plan.allows(&solved));
        if fitting.is_none() {
            let name = printable_path(path);
            self.coverage.caveats.push(format!(
                "{name} fits no group's `depth`, `cases` and `unreachable`, and joins the last"
            ));
        }
        // A definition with no groups has default plans, so one of these exists.
        let last = self.problem.plan.groups.last().or(plans.last().map(|plan| &plan.group));
        let group = fitting.map(|plan| &plan.group).or(last);
        self.emit(group.map_or("", |group| &group.name), solved.cases)
    }

    /// Adds one of the setter's own tests. A repeat of an earlier test is kept, with a caveat.
    fn add_own(
        &mut self,
        group: &str,
        own: &OwnTest,
        oracle: &dyn Oracle,
    ) -> Result<(), GenerateError> {
        let test = own.settle(oracle, group)?;
        let solved = self.population.reference.solve(&own.name, &test.input)?;
        if !self.inputs.taken.insert(blake3::hash(&test.input)) {
            self.coverage
                .caveats
                .push(format!("{} is the same as an earlier one", printable_path(&own.name)));
        }
        let generated = GeneratedTest::new("", group, &test.input, &test.answer);
        self.add(generated.with_purpose(own.purpose.as_deref()), &solved)
    }

    /// Answers `cases`, and gives them to the sink as the next test.
    fn emit(&mut self, group: &str, cases: Vec<Case>) -> Result<(), GenerateError> {
        self.cancel.check()?;
        let reference = self.population.reference;
        let input = reference.rules.write_input(&cases);
        let solved = reference.solve_cases(cases)?;
        let answer = reference.write_answers(&solved);
        self.add(GeneratedTest::new("", group, input.as_bytes(), answer.as_bytes()), &solved)
    }

    /// Names a test whose cases are `solved`, and gives it to the sink.
    fn add(&mut self, unnamed: GeneratedTest<'_>, solved: &Solved) -> Result<(), GenerateError> {
        let name = test_name(self.tests_made, self.name_width);
        let mut test = unnamed;
        test.name = &name;
        self.sink.add_test(test.with_cases(solved.cases.len()))?;
        self.tests_made += 1;
        count_distances(&mut self.coverage.distances, solved);
        Ok(())
    }
}

/// What a set cannot promise if its cases do not come from a table.
fn caveats(population: &Population, plans: &[GroupPlan]) -> Vec<String> {
    if population.proved_max_distance().is_some() || plans.is_empty() {
        return Vec::new();
    }
    if let Some(deepest) = population.max_distance() {
        if population.deepest_answer().is_some_and(|limit| limit < deepest) {
            // A `max-distance` keeps every answer below the greatest distance, so that does not matter.
            return Vec::new();
        }
        return vec![format!(
            "cases are drawn by algebra, and each distance is exact. The greatest that was found is \
             {deepest}, but some board may need more"
        )];
    }
    let boards = population.puzzle().boards();
    let mut caveats = vec![format!(
        "{boards} boards are too many for a table. Each case's distance is exact, but cases come \
         from random walks: the puzzle's deepest boards are not promised, nor an even draw within \
         a distance, nor that every mistake is caught"
    )];
    if plans.iter().any(|plan| plan.group.pick == Pick::Uniform) {
        let caveat = "without a table, \"uniform\" is even over the distances, not over the boards";
        caveats.push(caveat.to_owned());
    }
    caveats
}
