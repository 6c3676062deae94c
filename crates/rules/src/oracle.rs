//! The oracle itself.

use std::sync::{Arc, OnceLock};

use fewest_fields::Case;
use fewest_files::hash_parts;
use fewest_problem::{AnswerPiece, Problem, Sequences};
use fewest_search::Options;
use fewest_task::{
    Answered, Auditor, Context, Coverage, Diagnoser, Hunter, Identity, Judgement, Objection,
    Oracle, OracleError, PortableOracle, ProblemError, Promise, RecordedTest, TestSink, TestSupply,
    Trial, Validity,
};
use serde_json::json;

use crate::analysis::CaseAnalysis;
use crate::case::MAX_WORK;
use crate::engine::Engine;
use crate::explanation::Explanation;
use crate::failure::CaseFailure;
use crate::generate::Generation;
use crate::mistakes::Mistake;
use crate::setter::{Parcel, SECOND_OPINION_WORK, Setter};

/// The oracle of a puzzle with rules. They are compiled when they are first needed.
pub struct RulesOracle {
    pub(crate) engine: Engine,
    pub(crate) setter: Setter,
    pub(crate) supply: Option<Arc<dyn TestSupply>>,
    mistakes: OnceLock<Vec<Mistake>>,
}

impl RulesOracle {
    /// The oracle of `problem`, which must have rules. Of `options` it uses the memory and the method.
    pub fn new(
        problem: &Problem,
        options: Options,
        context: Context,
    ) -> Result<Self, ProblemError> {
        Ok(Self {
            engine: Engine::new(problem, &options, context)?,
            setter: Setter::default(),
            supply: None,
            mistakes: OnceLock::new(),
        })
    }

    /// Gives it the oracle that runs what the problem's `[programs]` name.
    pub fn with_programs(self, oracle: Arc<dyn Oracle>) -> Self {
        let setter =
            self.engine.puzzle.programs.as_ref().map(|programs| Setter::new(programs, oracle));
        Self { setter: setter.unwrap_or_default(), ..self }
    }

    /// Gives it the tests that the groups' `inputs` and generators supply.
    pub fn with_supply(self, supply: Arc<dyn TestSupply>) -> Self {
        Self { supply: Some(supply), ..self }
    }

    /// The mistakes that the rules suggest. The first call compiles them.
    pub(crate) fn mistakes(&self) -> &[Mistake] {
        // A thread that waits for others may take on work that needs the cell, so it is not held meanwhile.
        self.mistakes.get().unwrap_or_else(|| {
            let compiled = self.engine.compile_mistakes();
            self.mistakes.get_or_init(|| compiled)
        })
    }

    /// Whether the setter's validator accepts an input, if there is one.
    pub(crate) fn passes_validator(
        &self,
        input: &[u8],
        group: Option<&str>,
    ) -> Result<bool, OracleError> {
        let Some(validator) = &self.setter.validator else { return Ok(true) };
        Ok(!matches!(validator.validate(input, group)?, Validity::Invalid(_)))
    }

    /// The answer to an input that a person may have typed, by the rules alone, and its number of cases.
    pub fn solve(&self, input: &[u8]) -> Result<(Vec<u8>, usize), OracleError> {
        let (_, cases) = self.engine.typed_cases(input)?;
        Ok((self.engine.answers(&cases)?, cases.len()))
    }

    /// Explains each case of such an input.
    pub fn explain(&self, input: &[u8]) -> Result<Vec<Explanation>, OracleError> {
        let (engine, (_, cases)) = (&self.engine, self.engine.typed_cases(input)?);
        Ok(engine.each_of_input(cases.len(), |position, memory| {
            engine.load(&cases[position], memory)?.explain(position + 1, MAX_WORK)
        })?)
    }

    /// Analyses the case with this number, from 1, of such an input. It also gives how many there are.
    pub fn analyze(
        &self,
        input: &[u8],
        number: usize,
    ) -> Result<(CaseAnalysis, usize), OracleError> {
        let (engine, (_, cases)) = (&self.engine, self.engine.typed_cases(input)?);
        let missing = || Objection::Whole(format!("it has no case {number}, only {}", cases.len()));
        let case =
            number.checked_sub(1).and_then(|position| cases.get(position)).ok_or_else(missing)?;
        let analysis = engine.alone(|memory| engine.load(case, memory)?.analyze());
        Ok((analysis.map_err(|failure| failure.in_case(number))?, cases.len()))
    }
}

impl Engine {
    /// The whole output for these cases, each of which must keep the problem's promises.
    pub(crate) fn answers(&self, cases: &[Case]) -> Result<Vec<u8>, CaseFailure> {
        let allowed = self.allowed(None);
        let answers = self.each_of_input(cases.len(), |position, memory| {
            let mut loaded = self.load(&cases[position], memory)?;
            let solution = loaded.solution(false, MAX_WORK)?;
            allowed.check(solution.as_ref().map(|solution| solution.distance))?;
            loaded.answer(position + 1, solution.as_ref())
        })?;
        Ok(self.joined(&answers))
    }

    /// Holds each case to the asserts, the promises and the group's depth.
    pub(crate) fn validate_cases(
        &self,
        cases: &[Case],
        group: Option<&str>,
        max_work: u64,
    ) -> Result<(), CaseFailure> {
        let allowed = self.allowed(group);
        let validate = |position: usize, memory| {
            let mut loaded = self.load(&cases[position], memory)?;
            match allowed.needs_search() {
                true => allowed.check(loaded.solve(None, max_work)?.map(|found| found.distance)),
                false => Ok(()),
            }
        };
        self.each_of_input(cases.len(), |position, memory| {
            self.forgiven(validate(position, memory))
        })
        .map(drop)
    }
}

impl Oracle for RulesOracle {
    fn identity(&self) -> Identity {
        let (puzzle, answers) = (&self.engine.puzzle, &self.engine.puzzle.answers);
        let spell = |pieces: &Vec<AnswerPiece>| -> Vec<_> {
            let spell_one = |piece: &AnswerPiece| match piece {
                AnswerPiece::Text(text) => json!(text),
                AnswerPiece::Expression(expression, _) => json!([expression.source()]),
                _ => json!(["moves"]),
            };
            pieces.iter().map(spell_one).collect()
        };
        let checking = json!([
            "rules",
            puzzle.source.text,
            self.engine.format.scope().names().collect::<Vec<_>>(),
            spell(&answers.case),
            answers.unreachable.as_ref().map(spell),
            answers.max_distance,
            answers.path.map(Sequences::spelled),
            answers.separator,
            answers.between,
            self.setter.checker.as_ref().map(|checker| checker.identity().checking),
        ]);
        let sources = self.setter.all.iter().map(|programs| programs.identity().generation);
        Identity::new(hash_parts([checking.to_string()])).with_generation(hash_parts(
            sources.chain(self.supply.iter().map(|supply| supply.key())),
        ))
    }

    fn validate(&self, input: &[u8], group: Option<&str>) -> Result<Validity, OracleError> {
        let engine = &self.engine;
        let cases = match engine.problem.format_of(group).unwrap_or(&engine.format).cases(input) {
            Ok(cases) => cases,
            Err(fault) => return Ok(Validity::Invalid(Objection::At(fault))),
        };
        let max_work = if engine.has_reference() { SECOND_OPINION_WORK } else { MAX_WORK };
        match (engine.validate_cases(&cases, group, max_work), &self.setter.validator) {
            (Err(CaseFailure(position, failure)), _) if failure.is_invalid() => {
                Ok(Validity::Invalid(Objection::Whole(format!(
                    "case {}{}",
                    position + 1,
                    failure.describe()
                ))))
            }
            (Err(failure), _) => Err(failure.into()),
            (Ok(()), Some(validator)) => validator.validate(input, group),
            (Ok(()), None) => Ok(Validity::Valid),
        }
    }

    fn clean(&self, input: &[u8]) -> Result<Vec<u8>, OracleError> {
        Ok(self.engine.format.clean(input).map_err(Objection::At)?.0)
    }

    fn answer(&self, input: &[u8]) -> Result<Answered, OracleError> {
        let (input, cases) = self.engine.typed_cases(input)?;
        let answer = match &self.setter.reference {
            Some(reference) => self.engine.answer_by_reference(&**reference, &input, &cases)?,
            None => self.engine.answers(&cases)?,
        };
        Ok(Answered::new(input, answer))
    }

    fn check(&self, trial: Trial<'_>, output: &[u8]) -> Result<Judgement, OracleError> {
        let judgement = self.engine.check(trial, output)?;
        match &self.setter.checker {
            Some(checker) if judgement.is_accepted() => checker.check(trial, output),
            _ => Ok(judgement),
        }
    }

    fn generate(&self, seed: u64, sink: &mut dyn TestSink) -> Result<Coverage, OracleError> {
        Generation::new(self, seed, sink).run()
    }

    fn generate_again(
        &self,
        seed: u64,
        recorded: &[RecordedTest<'_>],
        sink: &mut dyn TestSink,
    ) -> Result<bool, OracleError> {
        Generation::new(self, seed, sink).run_again(recorded)
    }

    fn portable(&self) -> PortableOracle {
        let own_checker =
            self.setter.checker.as_ref().and_then(|checker| checker.portable().programs);
        let parcel = Parcel { rules: self.engine.puzzle.source.text.clone(), own_checker };
        PortableOracle::new(Some(self.engine.problem.source.text.clone()), Some(json!(parcel)))
    }

    fn prepare(&self) -> Result<(), OracleError> {
        self.setter.checker.iter().try_for_each(|checker| checker.prepare())
    }

    fn release(&self) {
        self.setter.all.iter().for_each(|programs| programs.release());
    }

    fn try_promises(&self) -> Result<Vec<Promise>, OracleError> {
        self.engine.try_drawing()?;
        self.engine.try_promises()
    }

    fn hunter(&self) -> Option<&dyn Hunter> {
        Some(self)
    }

    fn auditor(&self) -> Option<&dyn Auditor> {
        Some(self)
    }

    fn diagnoser(&self) -> Option<&dyn Diagnoser> {
        Some(self)
    }
}
