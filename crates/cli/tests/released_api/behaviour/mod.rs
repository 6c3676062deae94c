//! Calls along the main paths, with the values that the release returned.

mod check;
mod contest;
mod export;
mod files;
mod fixtures;
mod generate;
mod judge;
mod problem;
mod puzzle;
mod report;
mod sandbox;
mod search;
mod setter;

use libtest_mimic::Trial;

/// Makes a test of each function, named by its path. A function left out is reported as unused.
macro_rules! trials {
    ($($test:path,)*) => {
        vec![$(Trial::test(stringify!($test), || {
            $test();
            Ok(())
        })),*]
    };
}

/// Every test of this program.
pub fn tests() -> Vec<Trial> {
    trials![
        check::inputs_are_answered_and_validated,
        check::a_wrong_output_gets_a_counterexample,
        check::tokens_are_compared,
        contest::a_contest_is_judged_once,
        export::every_target_is_written,
        export::standalone_programs_are_printed,
        files::text_is_decoded_and_shown,
        files::files_are_written_and_read,
        generate::a_set_is_generated_and_stored,
        generate::an_impossible_plan_is_the_problems_fault,
        generate::weak_tests_are_audited,
        generate::draws_follow_from_the_seed,
        judge::a_puzzle_task_is_judged_with_events,
        judge::a_general_task_is_judged_and_recalled,
        judge::a_session_tries_single_inputs,
        judge::a_referee_runs_the_checker,
        judge::a_rejection_is_recorded,
        judge::bad_sources_give_their_variants,
        judge::a_package_becomes_a_task,
        judge::a_task_travels_as_json,
        problem::a_folder_is_loaded,
        problem::inputs_are_read_and_written,
        problem::units_and_verdicts_are_spelled,
        problem::bad_problems_give_their_variants,
        puzzle::a_family_lays_its_moves,
        report::a_scoreboard_ranks_its_rows,
        report::a_page_escapes_its_text,
        report::junit_reports_a_broken_problem,
        sandbox::a_program_runs,
        sandbox::faults_and_layers_have_names,
        search::every_method_finds_the_route,
        search::a_table_holds_every_distance,
        search::too_little_memory_is_an_error,
        setter::a_puzzle_gets_its_tests,
        setter::programs_make_their_tests,
        setter::stress_finds_the_one_wrong_case,
        setter::a_problem_is_verified,
    ]
}
