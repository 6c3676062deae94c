use fewest_task::Convention;

use crate::package::note::Note;
use crate::package::tests::support::{
    groups, limits, package, program, read, refusal, unsupported,
};

#[test]
fn subtasks_share_what_is_left_and_the_nearest_limits_hold() {
    let config = "\
        time: 2000\nmemory: 64\nsubtasks:\n\
        - {id: easy, score: 25, time: 1s, cases: [{input: 1.in, output: 1.ans, memory: 1g}]}\n\
        - {type: sum, cases: [{input: 2.in, output: 2.ans}, {input: 3.in, output: 3.ans}]}\n\
        - {if: [easy, 2], cases: [{input: 4.in, output: 4.ans, time: 500ms}]}\n";
    let import = read(&package("1 2 3 4", &[("config.yaml", config)]));
    assert_eq!(
        groups(&import),
        ["easy 25 All [1]", "2.1 18 Sum [2]", "2.2 19 Sum [3]", "3 38 All [4] needs easy 2.1 2.2"]
    );
    assert_eq!(limits(&import), ["1 s, 1024 MiB", "2 s, 64 MiB", "2 s, 64 MiB", "500 ms, 64 MiB"]);
}

#[test]
fn unlisted_tests_are_sorted_by_their_names() {
    let files = [
        ("config.yaml", "subtasks: [{id: 2, score: 60, time: 3s}]"),
        ("Input7.txt", ""),
        ("OUTPUT7.txt", ""),
        ("readme.txt", ""),
    ];
    let import = read(&package("a2-1 a2-2 a3_1", &files));
    assert_eq!(
        groups(&import),
        ["1 20 Sum [Input7.txt]", "2 60 All [a2-1 a2-2]", "3 20 All [a3_1]"]
    );
    assert_eq!(limits(&import)[..2], ["1 s, 256 MiB", "3 s, 256 MiB"]);
}

#[test]
fn each_line_of_the_older_settings_is_a_subtask() {
    let ini = "2\n1.in|1.ans|2|30|65536\n\n2.in | 1.ans | 0.5 | 70\n";
    let import = read(&package("1", &[("config.ini", ini), ("input/2.in", "")]));
    assert_eq!(groups(&import), ["1 30 All [1]", "2 70 All [input/2]"]);
    assert_eq!(limits(&import), ["2 s, 64 MiB", "500 ms, 256 MiB"]);
    assert_eq!(
        refusal(&package("1", &[("config.ini", "1\n\n1.in|1.ans")])),
        "config.ini: line 3: expected INPUT|OUTPUT|SECONDS|SCORE"
    );
}

#[test]
fn a_whole_problem_keeps_its_tests_in_testdata() {
    let config = "filename: sum\nchecker_type: kattis\nchecker: {file: c.cc}\ntime_limit_rate: {}";
    let files =
        [("problem.yaml", "title: 2048"), ("testdata/config.yaml", config), ("testdata/c.cc", "")];
    let import = read(&package("testdata/1", &files));
    assert_eq!(import.title, "2048");
    assert_eq!(import.streams.output.as_deref(), Some("sum.out"));
    assert_eq!(import.convention, Convention::Kattis);
    assert_eq!(program(&import, import.checker.as_deref()), "testdata/c.cc");
    assert_eq!(import.notes, [Note::LanguageLimits("time_limit_rate")]);
}

#[test]
fn values_of_the_wrong_type_count_as_missing() {
    let config = "type: 3\ntime: [2s]\nsubtasks: none\nchecker_type: {}\nunknown: 1";
    let import = read(&package("1", &[("config.yaml", config)]));
    assert_eq!(groups(&import), ["1 100 Sum [1]"]);
    assert_eq!(limits(&import), ["1 s, 256 MiB"]);
}

#[test]
fn what_cannot_be_judged_is_refused() {
    let refused = |config| refusal(&package("1", &[("config.yaml", config)]));
    assert_eq!(
        refused("type: objective"),
        unsupported("config.yaml", "problems of type `objective`")
    );
    assert_eq!(
        refused("subtasks: [{id: 1, type: max}]"),
        unsupported("config.yaml", "subtasks of type `max`")
    );
    assert_eq!(refused("subtasks: [{id: 5}]"), "config.yaml: subtask 5 has no cases");
    assert_eq!(refused("filename: ../sum"), ": its input and output files must have plain names");
}
