//! The kinds of problem, and the oracle of each.
//!
//! This is the only file in this crate that tells the kinds apart. A new kind adds an arm to each
//! `match` here.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use fewest_check::Reference;
use fewest_export::{ExportError, RulePrograms, StandalonePrograms, TilePrograms};
use fewest_generate::TileOracle;
use fewest_problem::{Import, Kind, Problem, Rules};
use fewest_programs::{ProgramsOracle, SetterTests};
use fewest_puzzle::Ends;
use fewest_rules::{Parcel, RulesOracle};
use fewest_run::Runner;
use fewest_task::{Oracle, OracleError, PortableOracle, ProblemError, Tolerance};

use crate::app::App;
use crate::error::AppError;
use crate::problems::shipped;

/// The oracle of a problem. The setter's own programs, if it has any, cannot read `hidden`.
pub(crate) fn oracle(
    app: &App,
    runner: &Runner,
    problem: &Problem,
    hidden: &[PathBuf],
) -> Result<Arc<dyn Oracle>, AppError> {
    match &problem.kind {
        Kind::Puzzle(rules) => {
            let context = app.context().clone();
            let oracle = TileOracle::new(problem.clone(), reference(app, rules), context);
            if !problem.has_own_tests() {
                return Ok(Arc::new(oracle));
            }
            let hidden = [&problem.hidden_paths(), hidden].concat();
            Ok(Arc::new(oracle.with_supply(Arc::new(SetterTests::new(runner, problem, &hidden)?))))
        }
        Kind::RulePuzzle(puzzle) => {
            let mut oracle = rules_oracle(app, problem)?;
            if puzzle.programs.is_some() || problem.has_own_tests() {
                shipped::unpack_if_shipped(app.cache(), problem)?;
            }
            if let Some(programs) = &puzzle.programs {
                let programs = ProgramsOracle::for_problem(runner, problem, programs)?;
                oracle = oracle.with_programs(hiding(programs, hidden));
            }
            if problem.has_own_tests() {
                let hidden = [&problem.hidden_paths(), hidden].concat();
                oracle = oracle.with_supply(Arc::new(SetterTests::new(runner, problem, &hidden)?));
            }
            Ok(Arc::new(oracle))
        }
        Kind::Programs(programs) => {
            shipped::unpack_if_shipped(app.cache(), problem)?;
            Ok(hiding(ProgramsOracle::for_problem(runner, problem, programs)?, hidden))
        }
    }
}

/// The oracle of another system's package, whose checker cannot read `hidden`.
pub(crate) fn package_oracle(
    runner: &Runner,
    import: &Import,
    hidden: &[PathBuf],
) -> Result<Arc<dyn Oracle>, AppError> {
    Ok(hiding(ProgramsOracle::for_import(runner, import)?, hidden))
}

/// The oracle that a contest has sent to a worker. It can only check outputs.
pub(crate) fn worker_oracle(
    app: &App,
    runner: &Runner,
    portable: &PortableOracle,
) -> Result<Arc<dyn Oracle>, OracleError> {
    let from_portable = |programs| {
        let oracle = ProgramsOracle::from_portable(runner, programs).map_err(OracleError::fault)?;
        Ok::<Arc<dyn Oracle>, OracleError>(Arc::new(oracle))
    };
    let definition = portable.definition.clone().unwrap_or_default();
    if let Some(parcel) = Parcel::of(portable) {
        let read_rules = |_: &Path| Ok(parcel.rules.clone());
        let problem = Problem::parse_with("contest", Path::new(""), definition, &read_rules)?;
        let oracle = rules_oracle(app, &problem)?;
        return Ok(Arc::new(match &parcel.own_checker {
            Some(checker) => oracle.with_programs(from_portable(checker)?),
            None => oracle,
        }));
    }
    if let Some(programs) = &portable.programs {
        return from_portable(programs);
    }
    let problem = Problem::parse("contest", Path::new(""), definition)?;
    match &problem.kind {
        Kind::Puzzle(rules) => {
            Ok(Arc::new(TileOracle::for_checking(reference(app, rules), app.context().clone())))
        }
        // A coordinator always sends the rules or the programs themselves, which were taken above.
        Kind::RulePuzzle(_) | Kind::Programs(_) => {
            Err(OracleError::Unsupported { action: "be checked without its programs" })
        }
    }
}

/// Lends `export` the validator, checker and solver that a package of the problem must carry.
pub(crate) fn with_standalone_programs<T>(
    app: &App,
    runner: &Runner,
    problem: &Problem,
    export: impl FnOnce(&dyn StandalonePrograms) -> Result<T, ExportError>,
) -> Result<T, AppError> {
    let exported = match &problem.kind {
        Kind::Puzzle(rules) => export(&TilePrograms::new(&reference(app, rules))),
        Kind::RulePuzzle(puzzle) => {
            let own = puzzle.programs.as_ref();
            let own = own.map(|programs| ProgramsOracle::for_problem(runner, problem, programs));
            export(&RulePrograms::new(problem, puzzle, own.transpose()?.as_ref()))
        }
        Kind::Programs(programs) => {
            export(&ProgramsOracle::for_problem(runner, problem, programs)?)
        }
    };
    Ok(exported?)
}

/// Whether the problem's oracle can tell valid inputs from invalid ones.
pub(crate) fn has_validator(problem: &Problem) -> bool {
    match &problem.kind {
        Kind::Puzzle(_) | Kind::RulePuzzle(_) => true,
        Kind::Programs(programs) => programs.validator.is_some() || problem.fields.is_some(),
    }
}

/// What a comparison of the problem's words overlooks. It is `None` if more than that decides.
pub(crate) fn word_tolerance(problem: &Problem) -> Option<Tolerance> {
    match &problem.kind {
        Kind::Puzzle(_) | Kind::RulePuzzle(_) => None,
        Kind::Programs(programs) => {
            let error = programs.tolerance;
            let tolerance = Tolerance { absolute: error, relative: error, ..Tolerance::default() };
            (programs.checker.is_none() && programs.interactor.is_none()).then_some(tolerance)
        }
    }
}

/// The solution that makes the problem's answers, if it has one.
pub(crate) fn reference_path(problem: &Problem) -> Option<&Path> {
    problem.programs()?.reference()
}

/// Refuses a problem whose oracle has no auditor, before any time is spent on its tests.
pub(crate) fn require_auditor(problem: &Problem) -> Result<(), ProblemError> {
    match &problem.kind {
        Kind::Puzzle(_) | Kind::RulePuzzle(_) => Ok(()),
        // Asking for the rules gives the error which says that this needs a puzzle.
        Kind::Programs(_) => problem.rules().map(drop),
    }
}

/// Whether each case of the problem is one board, and not a pair or something else.
pub(crate) fn cases_are_boards(problem: &Problem) -> bool {
    match &problem.kind {
        Kind::Puzzle(rules) => !matches!(rules.puzzle.ends, Ends::Open(_)),
        Kind::RulePuzzle(_) | Kind::Programs(_) => false,
    }
}

/// The solver, for the commands that exist for tile puzzles alone. Other kinds are an error.
pub(crate) fn tile_reference(app: &App, problem: &Problem) -> Result<Arc<Reference>, AppError> {
    Ok(reference(app, problem.rules()?))
}

/// Whether the problem is a puzzle with rules.
pub(crate) fn has_rules(problem: &Problem) -> bool {
    matches!(problem.kind, Kind::RulePuzzle(_))
}

/// The oracle of a puzzle with rules, without any program of the setter's. Other kinds are an error.
pub(crate) fn rules_oracle(app: &App, problem: &Problem) -> Result<RulesOracle, ProblemError> {
    RulesOracle::new(problem, app.search().engine_options(app.context()), app.context().clone())
}

fn hiding(mut oracle: ProgramsOracle, hidden: &[PathBuf]) -> Arc<dyn Oracle> {
    for dir in hidden {
        oracle.hide(dir.clone());
    }
    Arc::new(oracle)
}

fn reference(app: &App, rules: &Arc<Rules>) -> Arc<Reference> {
    let options = app.search().engine_options(app.context());
    Arc::new(Reference::new(rules.clone(), options).with_cancel(app.context().cancel().clone()))
}
