//! Every public item of `fewest_check`.

use std::error::Error;
use std::fmt::Debug;
use std::path::Path;
use std::sync::Arc;

use fewest_check::{
    Analysis, CheckError, Counterexample, Frame, Proof, Reference, Rejection, Solved, Tolerance,
    WrongCase, compare_tokens, short_diff,
};
use fewest_problem::{Diagnostic, Rules};
use fewest_puzzle::{Board, Case, MoveId, Puzzle};
use fewest_search::{Options, Route, SearchError, Solver, Want};
use num_bigint::BigUint;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::any;

fn functions_and_constants() {
    let _: fn(&[u8], &[u8], Tolerance) -> Result<(), Rejection> = compare_tokens;
    let _: fn(&[u8], &[u8]) -> Vec<String> = short_diff;
}

fn analysis_type(analysis: Analysis) {
    implements!(Analysis: Clone + Debug + Send + Sync);
    let _: BigUint = analysis.boards;
    let _: Option<BigUint> = analysis.reachable;
    let _: &'static str = analysis.method;
    let _: String = analysis.argument;
    let _: &'static str = analysis.relation;
    let _: Result<Vec<u64>, String> = analysis.layers;
    let _: Vec<Board> = analysis.hardest;
}

fn tolerance_type() {
    implements!(Tolerance: Clone + Copy + Debug + Default + PartialEq + Serialize + DeserializeOwned + Send + Sync);
    let _ = Tolerance {
        absolute: any::<Option<f64>>(),
        relative: any::<Option<f64>>(),
        ignore_case: any::<bool>(),
        exact_spaces: any::<bool>(),
    };
    let _: fn(Tolerance, &[String]) -> Result<Tolerance, String> = Tolerance::with_flags;
}

fn counterexample_type(counterexample: Counterexample) {
    implements!(Counterexample: Clone + Debug + Default + PartialEq + Eq + Serialize + DeserializeOwned + Send + Sync);
    let _: String = counterexample.input;
    let _: String = counterexample.expected;
    let _: String = counterexample.got;
    let _: Option<(usize, usize)> = counterexample.case;
    let _: Option<Proof> = counterexample.proof;
    let _: Vec<Frame> = counterexample.attempt;
}

fn proof_type(proof: Proof) {
    implements!(Proof: Clone + Debug + PartialEq + Eq + Serialize + DeserializeOwned + Send + Sync);
    let _: Vec<Frame> = proof.frames;
    let _: Option<u32> = proof.distance;
    let _: Option<Frame> = proof.goal;
    let _: Option<String> = proof.reason;
}

fn frame_type(frame: Frame) {
    implements!(Frame: Clone + Debug + PartialEq + Eq + Serialize + DeserializeOwned + Send + Sync);
    let _: String = frame.label;
    let _: Vec<Vec<String>> = frame.rows;
    let _: fn(&Puzzle, &str, &Board) -> Frame = Frame::new;
}

fn check_error_type() {
    implements!(CheckError: Debug + Error + From<Diagnostic> + From<SearchError> + Send + Sync);
    let _: fn(Diagnostic) -> CheckError = CheckError::Invalid;
    let _: fn(SearchError) -> CheckError = CheckError::Search;
}

fn reference_type(reference: Reference) {
    implements!(Reference: Send + Sync);
    let _: Arc<Rules> = reference.rules;
    let _: Solver = reference.solver;
    let _: fn(&Reference) -> Analysis = Reference::analyze;
    let _: fn(&Reference, &Case) -> Counterexample = Reference::example;
    let _: fn(&Reference, &WrongCase) -> Counterexample = Reference::counterexample;
    let _: fn(&Reference, &Case, &[MoveId]) -> Vec<Frame> = Reference::frames;
    let _: fn(&Reference, &Case, Option<u32>) -> Result<Proof, SearchError> = Reference::prove;
    let _: fn(Arc<Rules>, Options) -> Reference = Reference::new;
    let _: fn(&Reference) -> Want = Reference::want;
    let _: fn(&Reference, Vec<Case>) -> Result<Solved, SearchError> = Reference::solve_cases;
    let _: fn(&Reference, &Path, &[u8]) -> Result<Solved, CheckError> = Reference::solve;
    let _: fn(&Reference, &Path, &[u8]) -> Result<(String, usize), CheckError> = Reference::answer;
    let _: fn(&Reference, &Path, &[u8]) -> Result<Vec<Case>, CheckError> = Reference::validate;
    let _: fn(&Reference, &[Case]) -> Result<Option<(usize, String)>, SearchError> =
        Reference::first_forbidden;
    let _: fn(&Reference, &Solved) -> String = Reference::write_answers;
    let _: fn(&Reference, &Solved, &[u8]) -> Result<(), Rejection> = Reference::check;
}

fn solved_type() {
    implements!(Solved: Clone + Debug + Send + Sync);
    let _ = Solved { cases: any::<Vec<Case>>(), routes: any::<Vec<Option<Route>>>() };
}

fn rejection_type(rejection: Rejection) {
    implements!(Rejection: Clone + Debug + Send + Sync);
    let _: String = rejection.message;
    let _: Option<Box<WrongCase>> = rejection.case;
    let _: Vec<String> = rejection.diff;
}

fn wrong_case_type(wrong_case: WrongCase) {
    implements!(WrongCase: Clone + Debug + Send + Sync);
    let _: usize = wrong_case.index;
    let _: usize = wrong_case.count;
    let _: Case = wrong_case.case;
    let _: String = wrong_case.expected;
    let _: String = wrong_case.got;
    let _: bool = wrong_case.is_surplus;
    let _: Vec<MoveId> = wrong_case.attempt;
}
