//! What each command prints, as JSON and for people, and how it exits.

use crate::pinned::fixtures::{self, ring_solution};
use crate::pinned::transcript::{Transcript, assert_calls_pinned};
use crate::support::folder::Folder;

#[test]
fn questions_about_a_puzzle() {
    let calls = [
        "solve ring good.in",
        "solve ring --board 312",
        "solve ring --board 132",
        "solve ring bad.in",
        "analyze ring",
        "analyze slide2x3",
        "analyze fifteen",
        "validate ring good.in",
        "validate ring good.in bad.in",
        "check ring good.in right.out",
        "check ring good.in wrong.out",
        "check ring bad.in right.out",
        "gen ring",
        "gen ring --seed 7 --out other",
        "audit ring",
        "audit ring --tests ring/samples",
    ];
    assert_calls_pinned("puzzle", fixtures::ring, &calls);
}

#[test]
fn judging_a_puzzle() {
    let calls = [
        "judge ring right.sh",
        "judge ring reversed.sh --verbose",
        "judge ring function.py",
        "judge ring crash.sh --tests ring/samples --time-limit 9s --memory-limit 64MiB",
        "judge ring broken.sh lost.gone --time-scale 2",
        "run ring right.sh good.in",
        "run ring reversed.sh good.in",
        "run ring crash.sh good.in",
        "run ring broken.sh good.in",
        "run ring lost.gone good.in",
    ];
    assert_calls_pinned("judge", fixtures::ring, &calls);
}

#[test]
fn stressing_a_puzzle() {
    let calls = [
        "stress ring right.sh --time 5m -j 1",
        "stress ring reversed.sh --time 5m -j 1",
        "stress ring crash.sh --time 5m -j 1 --seed 3 --save",
        "stress ring broken.sh",
        "stress ring lost.gone",
    ];
    assert_calls_pinned("stress", fixtures::ring, &calls);
}

#[test]
fn a_puzzle_with_sequences_of_moves() {
    let calls = [
        "solve path one.in",
        "solve path --board x132",
        "check path one.in right.out",
        "check path one.in illegal.out",
        "check path one.in astray.out",
        "check path one.in long.out",
        "judge path down.sh",
        "run path down.sh one.in",
        "stress path down.sh --time 5m -j 1",
    ];
    assert_calls_pinned("sequences", fixtures::path, &calls);
}

#[test]
fn a_problem_with_a_tolerance() {
    let calls = [
        "solve near t/1.in",
        "validate near t/1.in large.in",
        "check near t/1.in t/2.in",
        "gen near",
        "judge near close.sh two.sh --tests t",
        "run near close.sh t/1.in",
        "stress near two.sh --time 5m -j 1",
        "analyze near",
        "audit near",
        "solve near --board 12",
    ];
    assert_calls_pinned("tolerance", fixtures::programs, &calls);
}

#[test]
fn problems_with_a_checker_or_an_interactor() {
    let calls = [
        "check judged t/1.in t/1.in",
        "check judged t/1.in t/2.in",
        "judge judged right.sh two.sh zero.sh --tests t",
        "run judged zero.sh t/1.in",
        "judge talk right.sh two.sh --tests t",
        "run talk two.sh t/2.in",
        "check talk t/1.in t/1.in",
    ];
    assert_calls_pinned("checker", fixtures::programs, &calls);
}

#[test]
fn packages_of_other_systems() {
    let calls = [
        "judge steps right.sh no_one.sh",
        "run steps right.sh steps/3.in",
        "run steps right.sh right.sh",
        "verify kattis",
        "gen steps",
    ];
    assert_calls_pinned("packages", fixtures::packages, &calls);
}

#[test]
fn exports_and_statements() {
    let calls = [
        "export ring --to kattis --out ring.zip",
        "export ring --to domjudge --out domjudge",
        "export ring --to hydro --out hydro",
        "export ring --to luogu --out luogu",
        "export ring --to dmoj --out dmoj",
        "export ring --to dmoj --out right.sh",
        "statement ring --to markdown",
        "statement ring --to latex",
        "statement ring --out ring.html",
        "statement ring --lang fr",
    ];
    assert_calls_pinned("exports", fixtures::ring, &calls);
}

/// The problem `ring` as it should be, `odd` with every kind of surprise, and `torn`, which
/// cannot be read.
fn problems_to_verify() -> Folder {
    let folder = fixtures::ring();
    folder.write("ring/solutions/accepted/right.sh", ring_solution(2, 1));
    folder.write("ring/solutions/wrong_answer/reversed.sh", ring_solution(1, 2));

    let expectation = "[expect.\"wrong_answer/reversed.sh\"]\nbulk = \"AC\"\n";
    folder.write("odd/problem.toml", folder.read("ring/problem.toml") + expectation);
    folder.write("odd/statement.en.md", "{{tim}}");
    folder.write("odd/samples/1.in", "1\n3 1 2\n");
    folder.write("odd/samples/1.ans", "1\n");
    folder.write("odd/solutions/accepted/broken.sh", folder.read("broken.sh"));
    folder.write("odd/solutions/accepted/crash.sh", folder.read("crash.sh"));
    folder.write("odd/solutions/wrong_answer/reversed.sh", ring_solution(1, 2));
    folder.write("odd/solutions/wrong_answer/right.sh", ring_solution(2, 1));

    folder.write("torn/problem.toml", "format = 1\ntitle = \"Torn\"\n[puzle]\n");
    folder
}

#[test]
fn verifying() {
    let calls = ["gen ring", "verify ring", "verify", "verify ring --baseline good.in"];
    assert_calls_pinned("verify", problems_to_verify, &calls);
}

/// A class with a right, a wrong, a missing, a doubled and a stray file, and a judge's fault.
fn class() -> Folder {
    let folder = fixtures::packages();
    folder.write("ring/problem.toml", fixtures::ring().read("ring/problem.toml"));
    folder.write("class/ann/ring.sh", ring_solution(2, 1));
    folder.write("class/ann/steps/steps.sh", "cat");
    folder.write("class/bob/ring.sh", ring_solution(1, 2));
    folder.write("class/bob/notes.txt", "");
    folder.write("class/cat/ring.sh", folder.read("broken.sh"));
    folder.write("class/cat/steps.sh", "cat");
    folder.write("class/cat/steps/steps.sh", "echo 1");
    folder.write("class/readme.txt", "");
    folder.write("faulty/dan/steps.gone", "");
    folder
}

#[test]
fn contests() {
    let calls = [
        "contest ring,steps class --out out",
        "contest ring,steps class --out out",
        "contest steps faulty --out other",
        "contest ring,ring class --out other",
        "contest ring class --out class/out",
        "contest ring nobody --out other",
        "contest ring class --out other --nats wrong://127.0.0.1",
        "worker --nats wrong://127.0.0.1 --allow-unsandboxed",
    ];
    assert_calls_pinned("contest", class, &calls);
}

#[test]
fn mistaken_calls() {
    let calls = [
        "judge",
        "judge ring right.sh --time-limit soon",
        "judge slide23 right.sh",
        "judge ring absent.sh",
        "judge ring good.in",
        "judge ring right.sh --lang shel",
        "judge ring right.sh --tests absent",
        "judge ring right.sh --require-sandbox --without user,landlock,seccomp,namespaces",
        "solve ring absent.in",
        "solve ring --board 12",
        "analyze torn",
        "analyze eight --max-memory 1KiB",
        "gen eight --max-memory 1KiB",
        "gen ring --out right.sh",
        "stress slide2x3 right.sh --save",
        "verify absent",
    ];
    assert_calls_pinned("errors", problems_to_verify, &calls);
}

/// A cache that holds a table, a build and a file of the user's.
fn filled_cache() -> Folder {
    let folder = Folder::with_own_cache();
    let key = "0123456789abcdef0123456789abcdef";
    folder.write(format!("cache/tables/v1-{key}"), [0; 3000]);
    folder.write(format!("cache/builds/{key}/program/main"), [0; 200]);
    folder.write("cache/builds/mine.txt", "mine");
    folder
}

#[test]
fn housekeeping() {
    let calls = [
        "cache",
        "cache clear",
        "cache show",
        "list",
        "new turn",
        "new turn",
        "new copy --from slide2x3",
        "new Bad-Name",
    ];
    assert_calls_pinned("housekeeping", filled_cache, &calls);
}

#[test]
fn the_doctor_on_a_machine_with_only_a_shell() {
    let mut transcript = Transcript::new(fixtures::with_shell());
    transcript.set_variable("PATH", "/nonexistent");
    transcript.call("doctor --no-sandbox --json");
    transcript.call("doctor --no-sandbox");
    transcript.assert_pinned("doctor");
}

#[test]
fn colours() {
    let mut transcript = Transcript::new(problems_to_verify());
    transcript.set_variable("NO_COLOR", "");
    transcript.set_variable("CLICOLOR_FORCE", "1");
    transcript.call("solve ring --board 312");
    transcript.call("analyze ring");
    transcript.call("audit ring --tests ring/samples");
    transcript.call("judge ring right.sh reversed.sh crash.sh lost.gone");
    transcript.call("stress ring reversed.sh --time 5m -j 1");
    transcript.call("verify ring torn");
    transcript.assert_pinned("colours");
}
