//! Every public item of `fewest_generate`.

use std::collections::BTreeMap;
use std::error::Error;
use std::fmt::Debug;
use std::path::Path;
use std::sync::Arc;

use fewest_check::{CheckError, Counterexample, Reference, Solved};
use fewest_files::FileError;
use fewest_generate::{
    Audit, AuditedTest, Coverage, Diagnosis, GenerateError, Hunt, MANIFEST_FILE, Manifest,
    ManifestFile, ManifestGroup, ManifestTest, Mutant, SearchCost, Sink, Staging, Stream,
    altered_files, audit, count_distances, generate,
};
use fewest_problem::{Diagnostic, Problem, ProblemError, Scoring};
use fewest_puzzle::{Board, Case, Stock};
use fewest_search::SearchError;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::any;

fn functions_and_constants() {
    let _: fn(&mut BTreeMap<Option<u32>, u64>, &Solved) = count_distances;
    let _: &str = MANIFEST_FILE;
    let _: fn(&Problem, &Reference, u64, Sink) -> Result<(Manifest, Coverage), GenerateError> =
        generate;
    let _: &mut dyn FnMut(&ManifestTest, &[u8], &[u8]) -> Result<(), FileError> = any::<Sink>();
    let _: fn(&Path, &Manifest) -> Vec<(String, bool)> = altered_files;
}

fn audited_test_type() {
    implements!(AuditedTest: Send + Sync);
    let _ = AuditedTest { name: any::<String>(), group: any::<String>(), solved: any::<Solved>() };
}

fn audit_type(audit: Audit) {
    implements!(Audit: Clone + Debug + Serialize + Send + Sync);
    let _: u64 = audit.cases_compared;
    let _: bool = audit.exhaustive;
    let _: Vec<Mutant> = audit.mutants;
    let _: Vec<SearchCost> = audit.plain_search;
}

fn mutant_type(mutant: Mutant) {
    implements!(Mutant: Clone + Debug + Serialize + Send + Sync);
    let _: String = mutant.name;
    let _: u64 = mutant.differs_on;
    let _: bool = mutant.caught;
    let _: bool = mutant.equivalent;
    let _: Vec<String> = mutant.caught_by;
    let _: Option<Counterexample> = mutant.witness;
    let _: fn(&Mutant) -> bool = Mutant::survives;
}

fn search_cost_type(search_cost: SearchCost) {
    implements!(SearchCost: Clone + Debug + Serialize + Send + Sync);
    let _: String = search_cost.group;
    let _: String = search_cost.test;
    let _: u128 = search_cost.states;
}

fn hunt_type() {
    implements!(Hunt<'static>: Send + Sync);
    let _: fn(&'static Reference, u64) -> Result<Hunt<'static>, SearchError> = Hunt::new;
    let _: fn(&Hunt<'static>) -> Option<usize> = Hunt::total;
    let _: fn(&mut Hunt<'static>, usize) -> Result<Vec<Case>, SearchError> = Hunt::next_batch;
    let _: fn(&mut Hunt<'static>, u32, usize) -> Result<Vec<Case>, SearchError> = Hunt::at_depth;
}

fn generate_error_type() {
    implements!(GenerateError: Debug + Error + From<ProblemError> + From<SearchError> + From<Diagnostic> + From<FileError> + From<CheckError> + Send + Sync);
    let _: fn(ProblemError) -> GenerateError = GenerateError::Problem;
    let _: fn(SearchError) -> GenerateError = GenerateError::Search;
}

fn manifest_type() {
    implements!(Manifest: Clone + Debug + PartialEq + Serialize + DeserializeOwned + Send + Sync);
    let _ = Manifest {
        format: any::<u32>(),
        problem: any::<String>(),
        sampler: any::<u32>(),
        seed: any::<u64>(),
        default_seed: any::<u64>(),
        groups: any::<Vec<ManifestGroup>>(),
        tests: any::<Vec<ManifestTest>>(),
    };
    let _: fn(&Problem, u64) -> Manifest = Manifest::new;
    let _: fn(&Path) -> Result<Option<Manifest>, ProblemError> = Manifest::read;
    let _: fn(&Manifest) -> String = Manifest::to_json;
    let _: fn(&Manifest, &Problem) -> u64 = Manifest::seed_for;
}

fn manifest_group_type() {
    implements!(ManifestGroup: Clone + Debug + PartialEq + Serialize + DeserializeOwned + Send + Sync);
    let _ = ManifestGroup { name: any::<String>(), score: any::<f64>(), scoring: any::<Scoring>() };
}

fn manifest_test_type() {
    implements!(ManifestTest: Clone + Debug + PartialEq + Eq + Serialize + DeserializeOwned + Send + Sync);
    let _ = ManifestTest {
        name: any::<String>(),
        group: any::<String>(),
        cases: any::<usize>(),
        input: any::<ManifestFile>(),
        answer: any::<ManifestFile>(),
    };
    let _: fn(&ManifestTest) -> [(String, &ManifestFile); 2] = ManifestTest::files;
}

fn manifest_file_type() {
    implements!(ManifestFile: Clone + Debug + PartialEq + Eq + Serialize + DeserializeOwned + Send + Sync);
    let _ = ManifestFile { bytes: any::<u64>(), blake3: any::<String>() };
    let _: fn(&[u8]) -> ManifestFile = ManifestFile::of;
}

fn diagnosis_type() {
    implements!(Diagnosis: Send + Sync);
    let _: fn(Arc<Reference>) -> Diagnosis = Diagnosis::new;
}

fn coverage_type(coverage: Coverage) {
    implements!(Coverage: Clone + Debug + Default + Send + Sync);
    let _: BTreeMap<Option<u32>, u64> = coverage.distances;
    let _: Option<u32> = coverage.max_distance;
    let _: Vec<String> = coverage.caveats;
}

fn staging_type() {
    implements!(Staging: Send + Sync);
    let _: fn(&Path) -> Result<Staging, ProblemError> = Staging::new;
    let _: fn(&Staging, &ManifestTest, &[u8], &[u8]) -> Result<(), FileError> = Staging::add;
    let _: fn(Staging, &Manifest) -> Result<(), ProblemError> = Staging::commit;
}

fn stream_type() {
    implements!(Stream: Send + Sync);
    let _: fn(u64, &str, u64) -> Stream = Stream::new;
    let _: fn(&mut Stream, u64) -> u64 = Stream::below;
    let _: fn(&mut Stream, usize) -> usize = Stream::index;
    let _: fn(&mut Stream, &Stock, usize) -> Board = Stream::board;
}

fn generic_functions<T, E: From<SearchError>>(
    tests: impl Iterator<Item = Result<AuditedTest, E>>,
    runs: impl Iterator<Item = Option<(Solved, Option<String>)>>,
) {
    let _: Result<Audit, E> = audit::<E>(any::<&Reference>(), tests, any::<&dyn Fn(&str)>());
    let _: Option<String> = any::<&Diagnosis>().explain(runs);
    let _: fn(&mut Stream, &mut [T]) = Stream::shuffle::<T>;
}
