//! A tile puzzle as the judge sees it.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use fewest_check::{CheckError, Reference, Solved};
use fewest_files::{decode, hash_parts};
use fewest_problem::{Group, Problem, Strictness};
use fewest_task::{
    Answered, Audit, Auditor, Context, Coverage, Diagnoser, DistanceChart, Event, Hunter, Identity,
    Judgement, Objection, Observation, Oracle, OracleError, PortableOracle, StressInputs, Test,
    TestSet, TestSink, TestSupply, Trial, Validity,
};

use crate::audit::{AuditedTest, audit_for_sampler};
use crate::diagnosis::Diagnosis;
use crate::distances::count_distances;
use crate::group_bounds::hold_to_group;
use crate::sampler1::{self, OwnTests};
use crate::sampler2::NEWEST;
use crate::sampler2::cosets::size_if_summed;
use crate::stress::TileInputs;

/// A table that is expected to take this many nanoseconds or more is not built just for a chart.
const MAX_CHART_TABLE_WORK: u64 = 20_000_000_000;

/// The advice for a problem that its own sampler draws slowly, or not at every distance.
const FASTER_SAMPLER: &str = "with the line `sampler = 2` in [tests], this puzzle is drawn by algebra, \
                              which is far quicker; that changes the tests";

/// The [`Oracle`] of a tile puzzle, which is also its [`Diagnoser`], [`Hunter`] and [`Auditor`].
///
/// It looks at the context's cancellation between its own steps. A search reports progress and
/// stops halfway only if the [`Reference`] was set up to do so.
pub struct TileOracle {
    /// It is `None` for an oracle that only checks.
    problem: Option<Problem>,
    reference: Arc<Reference>,
    context: Context,
    /// The inputs that the setter supplies, if there are any.
    supply: Option<Arc<dyn TestSupply>>,
}

impl TileOracle {
    /// The oracle of `problem`. `reference` must have the problem's rules.
    pub fn new(problem: Problem, reference: Arc<Reference>, context: Context) -> Self {
        Self { problem: Some(problem), reference, context, supply: None }
    }

    /// Gives it the `inputs` and the generators of its problem's groups.
    pub fn with_supply(self, supply: Arc<dyn TestSupply>) -> Self {
        Self { supply: Some(supply), ..self }
    }

    /// An oracle that has only the rules. It cannot generate tests, and its portable form holds no
    /// definition.
    pub fn for_checking(reference: Arc<Reference>, context: Context) -> Self {
        Self { problem: None, reference, context, supply: None }
    }

    /// The puzzle's rules and solver.
    pub fn reference(&self) -> &Arc<Reference> {
        &self.reference
    }

    fn group_named(&self, name: Option<&str>) -> Option<&Group> {
        self.problem.as_ref()?.plan.groups.iter().find(|group| Some(group.name.as_str()) == name)
    }

    /// Reads and answers the cases of an input.
    fn solve(&self, input: &[u8]) -> Result<Solved, OracleError> {
        self.context.cancel().check()?;
        Ok(self.reference.solve(Path::new(Objection::UNNAMED), input)?)
    }

    /// As [`solve`](Self::solve), for a test. An error names the test's file.
    fn solve_test(&self, test: &Test) -> Result<Solved, OracleError> {
        self.solve(&test.input.read()?).map_err(|error| error.in_file(&test.path))
    }

    /// How many boards lie at each distance. It is empty if the table is slow or impossible.
    fn layer_sizes_if_quick(&self) -> Vec<u64> {
        let solver = &self.reference.solver;
        let is_quick = solver.table_work().is_ok_and(|work| work < MAX_CHART_TABLE_WORK);
        if is_quick && let Ok(table) = solver.table() {
            return table.layers().to_vec();
        }
        Vec::new()
    }
}

impl Oracle for TileOracle {
    fn identity(&self) -> Identity {
        let generation = self.supply.as_ref().map(|supply| supply.key()).unwrap_or_default();
        Identity::new(hash_parts([self.reference.rules.identity()])).with_generation(generation)
    }

    /// The bounds of a tile puzzle's group are its `depth` and its `cases`.
    fn validate(&self, input: &[u8], group: Option<&str>) -> Result<Validity, OracleError> {
        self.context.cancel().check()?;
        match self.reference.validate(Path::new(Objection::UNNAMED), input) {
            Ok(cases) => match self.group_named(group) {
                Some(group) => Ok(hold_to_group(&self.reference, group, cases)?),
                None => Ok(Validity::Valid),
            },
            Err(CheckError::Invalid(fault)) => Ok(Validity::Invalid(Objection::At(fault))),
            Err(CheckError::Search(error)) => Err(error.into()),
        }
    }

    fn clean(&self, input: &[u8]) -> Result<Vec<u8>, OracleError> {
        let text = decode(input);
        let rules = &self.reference.rules;
        let read = rules.read_input(text.as_bytes(), Strictness::Lenient);
        let read = read
            .map_err(|fault| Objection::At(fault.locate(Path::new(Objection::UNNAMED), &*text)))?;
        Ok(rules.write_input(&read.cases).into_bytes())
    }

    fn answer(&self, input: &[u8]) -> Result<Answered, OracleError> {
        let solved = self.solve(input)?;
        let clean_input = self.reference.rules.write_input(&solved.cases);
        let answer = self.reference.write_answers(&solved);
        Ok(Answered::new(clean_input.into_bytes(), answer.into_bytes()))
    }

    fn check(&self, trial: Trial<'_>, output: &[u8]) -> Result<Judgement, OracleError> {
        self.context.cancel().check()?;
        self.reference.judge(trial, output)
    }

    fn generate(&self, seed: u64, sink: &mut dyn TestSink) -> Result<Coverage, OracleError> {
        let Some(problem) = &self.problem else {
            return Err(OracleError::Unsupported { action: "generate tests" });
        };
        let puzzle = &self.reference.rules.puzzle;
        if problem.sampler < NEWEST && size_if_summed(NEWEST, puzzle).is_some() {
            self.context.emit(Event::Warning(FASTER_SAMPLER));
        }
        let own = self.supply.as_deref().map(|supply| OwnTests { supply, oracle: self });
        Ok(sampler1::generate(problem, &self.reference, seed, sink, own, Some(&self.context))?)
    }

    fn portable(&self) -> PortableOracle {
        let definition = self.problem.as_ref().map(|problem| problem.source.text.clone());
        PortableOracle::new(definition, None)
    }

    fn diagnoser(&self) -> Option<&dyn Diagnoser> {
        Some(self)
    }

    fn hunter(&self) -> Option<&dyn Hunter> {
        Some(self)
    }

    fn auditor(&self) -> Option<&dyn Auditor> {
        Some(self)
    }
}

impl Diagnoser for TileOracle {
    fn diagnose(&self, observations: &[Observation<'_>]) -> Option<String> {
        let (wrong, right): (Vec<&Observation>, Vec<&Observation>) =
            observations.iter().partition(|observation| observation.wrong_output.is_some());
        if wrong.is_empty() {
            return None;
        }
        // Wrong outputs come first, since they rule out the most.
        let runs = wrong.into_iter().chain(right).map(|observation| {
            let solved = self.solve(&observation.input.read().ok()?).ok()?;
            Some((solved, observation.wrong_output.map(str::to_owned)))
        });
        let diagnosis = Diagnosis::new(self.reference.clone()).explain(runs);
        // A cancelled search clears a suspect without reason, so what is left proves nothing.
        diagnosis.filter(|_| !self.context.cancel().is_requested())
    }
}

impl Hunter for TileOracle {
    fn inputs<'a>(
        &'a self,
        seed: u64,
        group: Option<&str>,
    ) -> Result<Box<dyn StressInputs + 'a>, OracleError> {
        self.context.cancel().check()?;
        Ok(Box::new(TileInputs::new(&self.reference, seed, self.group_named(group))?))
    }
}

impl Auditor for TileOracle {
    fn audit(&self, tests: &TestSet) -> Result<Audit, OracleError> {
        self.context.cancel().check()?;
        let audited_tests = tests.all().iter().map(|test| {
            let group = tests.group_of(test).name.clone();
            Ok(AuditedTest { name: test.name.clone(), group, solved: self.solve_test(test)? })
        });
        let announce = |name: &str| self.context.emit(Event::TryingMistake { name });
        let sampler = self.problem.as_ref().map_or(1, |problem| problem.sampler);
        let audit =
            audit_for_sampler::<OracleError>(sampler, &self.reference, audited_tests, &announce)?;
        // A cancelled search leaves a witness without its answer and its proof.
        self.context.cancel().check()?;
        Ok(audit)
    }

    fn distance_chart(&self, tests: &TestSet) -> Result<DistanceChart, OracleError> {
        let mut cases = BTreeMap::new();
        for test in tests.all() {
            count_distances(&mut cases, &self.solve_test(test)?);
        }
        let states = self.layer_sizes_if_quick();
        // A cancelled search gives no table, which must not pass for one that is too slow.
        self.context.cancel().check()?;
        Ok(DistanceChart::new(states, cases))
    }
}

#[cfg(test)]
mod tests {
    use fewest_files::Cache;
    use fewest_problem::ManifestBuilder;
    use fewest_task::{Blame, Contents, Group, Scoring, TestData, Verdict};

    use super::*;
    use crate::testing::{ADJACENT_SWAPS, problem, reference};

    fn context() -> Context {
        Context::new(Cache::at("no-such-folder"))
    }

    fn oracle() -> TileOracle {
        TileOracle::new(problem(ADJACENT_SWAPS), reference(ADJACENT_SWAPS), context())
    }

    fn one_test(input: &[u8]) -> TestSet {
        let input = TestData::from_bytes(input);
        let test = Test::new("01", "01.in".into(), input, TestData::from_bytes(b""), Vec::new());
        let mut tests = TestSet::default();
        tests.add_group(Group::new("main", 100.0, Scoring::Sum), [test]);
        tests
    }

    /// The names of the groups that `oracle` generates.
    fn generated_groups(oracle: &TileOracle) -> Result<Vec<String>, OracleError> {
        let mut builder = ManifestBuilder::new(&problem(ADJACENT_SWAPS), 0, |_, _, _| Ok(()));
        oracle.generate(0, &mut builder)?;
        Ok(builder.finish().manifest.groups.into_iter().map(|group| group.name).collect())
    }

    #[test]
    fn a_loosely_typed_input_is_answered_though_it_is_not_valid() {
        let typed = b"1\r\n 4 3   2 1";
        let answered = oracle().answer(typed).unwrap();
        assert_eq!(answered, Answered::new(b"1\n4 3 2 1\n".to_vec(), b"6\n".to_vec()));
        assert!(matches!(oracle().validate(typed, None), Ok(Validity::Invalid(_))));
        assert!(matches!(oracle().validate(&answered.input, None), Ok(Validity::Valid)));
    }

    #[test]
    fn outputs_are_checked_and_diagnosed() {
        let input = b"2\n1 2 3 4\n2 1 3 4\n";
        let trial = Trial::new(input, b"0\n1\n");
        assert_eq!(oracle().check(trial, b"0 1").unwrap().verdict, Verdict::Accepted);
        assert_eq!(oracle().check(trial, b"2\n1\n").unwrap().verdict, Verdict::WrongAnswer);

        let contents = Contents::Bytes(input.as_slice().into());
        assert_eq!(
            oracle().diagnose(&[Observation::wrong(&contents, "2\n1\n")]).unwrap(),
            "On every case, your answers are those of a solution that mishandles only the solved \
             board."
        );
        assert_eq!(oracle().diagnose(&[Observation::right(&contents)]), None);
    }

    #[test]
    fn only_an_oracle_with_its_problem_generates() {
        assert_eq!(generated_groups(&oracle()).unwrap(), ["single", "bulk"]);

        let checking = TileOracle::for_checking(reference(ADJACENT_SWAPS), context());
        assert!(matches!(generated_groups(&checking), Err(OracleError::Unsupported { .. })));
        assert_eq!(checking.portable().definition, None);
        assert_eq!(checking.identity(), oracle().identity());
    }

    #[test]
    fn a_cancelled_oracle_generates_nothing() {
        let oracle = oracle();
        oracle.context.cancel().request();
        assert_eq!(generated_groups(&oracle).unwrap_err().blame(), Blame::Cancelled);
    }

    #[test]
    fn the_chart_counts_boards_and_cases_by_distance() {
        let chart = oracle().distance_chart(&one_test(b"2\n2 1 3 4\n1 3 2 4\n")).unwrap();
        assert_eq!(chart.states, [1, 3, 5, 6, 5, 3, 1]);
        assert_eq!(chart.cases, BTreeMap::from([(Some(1), 2)]));
    }

    #[test]
    fn a_broken_test_is_reported_under_its_own_name() {
        let error = oracle().audit(&one_test(b"1\n1 2 3 9\n")).unwrap_err();
        assert!(error.to_string().starts_with("01.in:2:7: "), "{error}");
    }
}
