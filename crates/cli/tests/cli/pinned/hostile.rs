//! Text that would harm a terminal or a page is escaped, exactly once, wherever it is shown.

use crate::pinned::fixtures::{self, ring_solution, write_echo_problem};
use crate::pinned::transcript::{BAD_BYTE, Transcript, assert_calls_pinned, with_bad_bytes};
use crate::support::folder::Folder;

/// A name with a terminal escape, a bell, a backslash, markup, a change of direction and a byte
/// that is not UTF-8.
const NAME: &str = "n\u{1b}[31m\u{7}\\<b>\u{202e}¤";

/// The same kinds of character, but for the byte, as TOML and YAML spell them.
const QUOTED: &str = r"q\u001b[31m\u0007\\<b>\u202e";

/// A shell command that prints such characters, a tab, a carriage return and a second line.
const PRINT: &str = r"printf 'a\033[2J\007\\x41<i>\342\200\256\377\302\233\tb\rc\nd\000e\n'";

/// Writes a file whose name need not be UTF-8.
fn write_odd_file(folder: &Folder, name: &str, contents: impl AsRef<[u8]>) {
    folder.write(with_bad_bytes(name), contents);
}

/// Solutions that put hostile text in their output, their standard error and their compiler's log.
fn write_hostile_solutions(folder: &Folder, dir: &str) {
    write_odd_file(folder, &format!("{dir}out{NAME}.sh"), PRINT);
    write_odd_file(folder, &format!("{dir}err{NAME}.sh"), format!("{PRINT} >&2; exit 1"));
    let failing_build = format!("#compile {PRINT}; echo in main.sh; exit 1");
    write_odd_file(folder, &format!("{dir}log{NAME}.sh"), failing_build);
}

/// The puzzle `ring` with a hostile title, group, sample and solutions.
fn hostile_puzzle() -> Folder {
    let folder = fixtures::ring();
    folder.edit("ring/problem.toml", "\"Ring\"", &format!("\"{QUOTED}\""));
    folder.write("named/problem.toml", folder.read("ring/problem.toml"));
    folder.edit("named/problem.toml", "\"bulk\"", &format!("\"{QUOTED}\""));
    folder.edit("ring/problem.toml", "files = 3", "files = 1");
    folder.edit("ring/problem.toml", "\"bulk\"", r#""<b>\\&""#);
    write_hostile_solutions(&folder, "");
    write_hostile_solutions(&folder, "ring/solutions/accepted/");
    write_odd_file(&folder, &format!("t/{NAME}.in"), "1\n3 1 2\n");
    write_odd_file(&folder, &format!("{NAME}.in"), b"1\n3 \x1b[2J\xff 2\n");
    folder.write("escape.in", "1\n3 \u{1b}[2J 2\n");
    write_odd_file(&folder, &format!("{NAME}.out"), b"2\n\x1b[2J\x07\\\xff\n1\n");
    write_odd_file(&folder, &format!("{NAME}/problem.toml"), folder.read("ring/problem.toml"));
    folder.write("torn/problem.toml", format!("format = 1\n\"{QUOTED}\" = 1 # \u{202e}\n"));
    folder
}

#[test]
fn in_solutions_of_a_puzzle() {
    let calls: [&str; _] = [
        &format!("judge ring 'out{NAME}.sh' 'err{NAME}.sh' 'log{NAME}.sh' --tests t -v"),
        &format!("run ring 'out{NAME}.sh' 't/{NAME}.in'"),
        &format!("run ring 'err{NAME}.sh' good.in"),
        &format!("run ring 'log{NAME}.sh' good.in"),
        &format!("stress ring 'out{NAME}.sh' --time 5m -j 1"),
        &format!("stress ring 'err{NAME}.sh' --time 5m -j 1"),
        &format!("stress ring 'log{NAME}.sh'"),
        "verify ring torn",
    ];
    assert_calls_pinned("hostile_solutions", hostile_puzzle, &calls);
}

#[test]
fn in_definitions_files_and_arguments() {
    let calls: [&str; _] = [
        "analyze ring",
        "analyze torn",
        "gen named",
        &format!("analyze '{NAME}'"),
        &format!("verify '{NAME}'"),
        &format!("gen ring --out 'gen{NAME}'"),
        &format!("export ring --to kattis --out 'export{NAME}.zip'"),
        &format!("validate ring '{NAME}.in' 't/{NAME}.in'"),
        "solve ring escape.in",
        "solve ring --board '1 \u{1b}[2J 3'",
        &format!("check ring good.in '{NAME}.out'"),
        &format!("judge ring 'absent{NAME}.sh'"),
        "judge ring right.sh --lang '\u{1b}[2J'",
        &format!("new 'new{NAME}'"),
    ];
    assert_calls_pinned("hostile_files", hostile_puzzle, &calls);
}

/// Problems whose own programs say hostile things, and a package with hostile names.
fn hostile_programs() -> Folder {
    let folder = fixtures::programs();
    write_hostile_solutions(&folder, "");
    folder.write(
        "near/valid.sh",
        format!("read n; [ $n -lt 9 ] || {{ {PRINT} | head -n 1 >&2; exit 1; }}"),
    );
    folder.write("judged/check.sh", format!("read got < $2; {PRINT} >&2; exit $got"));
    let interactor = format!("echo 1; read reply; [ $reply = 1 ] || {{ {PRINT} >&2; exit 1; }}");
    folder.write("talk/talk.sh", interactor);
    write_echo_problem(&folder, "nogen", "");
    folder.write("nogen/gen.sh", format!("{PRINT} >&2; exit 1"));
    write_echo_problem(&folder, "nobuild", "checker = \"check.sh\"");
    folder.write("nobuild/check.sh", format!("#compile {PRINT}; exit 1"));

    let name = NAME.replace(BAD_BYTE, "");
    let settings = format!("name: \"{QUOTED}\"\nproblem_format_version: 2025-09\ntype: scoring\n");
    folder.write("kattis/problem.yaml", settings + "limits: {time_limit: 20}\n");
    folder.write(format!("kattis/data/secret/a{name}/test_group.yaml"), "max_score: 50");
    write_odd_file(&folder, &format!("kattis/data/secret/a{name}/{NAME}.in"), "1\n");
    write_odd_file(&folder, &format!("kattis/data/secret/a{name}/{NAME}.ans"), "\u{1b}[1m\\\n");
    let needs =
        format!("max_score: 50\nrequire_pass: {}", serde_json::json!(format!("secret/a{name}")));
    folder.write("kattis/data/secret/b/test_group.yaml", needs);
    folder.write("kattis/data/secret/b/1.in", "2\n");
    folder.write("kattis/data/secret/b/1.ans", "2\n");
    write_odd_file(&folder, &format!("kattis/submissions/accepted/{NAME}.sh"), "cat");
    write_odd_file(&folder, &format!("kattis/submissions/accepted/{NAME}.hs"), "");
    folder
}

#[test]
fn in_checkers_and_packages() {
    let calls: [&str; _] = [
        "validate near large.in",
        &format!("judge near 'out{NAME}.sh' --tests t"),
        "judge judged right.sh --tests t",
        "check judged t/1.in t/1.in",
        "check judged t/1.in t/2.in",
        "run talk two.sh t/1.in",
        "gen nogen",
        "judge nobuild right.sh --tests t",
        "judge kattis right.sh -v",
        "verify kattis",
    ];
    assert_calls_pinned("hostile_programs", hostile_programs, &calls);
}

/// A class whose entrants, strays and solutions are hostile.
fn hostile_class() -> Folder {
    let folder = hostile_puzzle();
    // The encoding of an entrant's name is guessed, and a single stray byte has no right guess.
    let name = NAME.replace(BAD_BYTE, "");
    folder.write(format!("class/a{name}/ring.sh"), ring_solution(2, 1));
    folder.write(format!("class/a{name}/{name}.txt"), "");
    folder.write(format!("class/{name}.txt"), "");
    folder.write("class/out/ring.sh", PRINT);
    folder.write("class/err/ring.sh", format!("{PRINT} >&2; exit 1"));
    folder.write("class/log/ring.sh", format!("#compile {PRINT}; exit 1"));
    folder.write("class/=two\nlines/ring.sh", "echo 1");
    folder.write("class/=two\nlines/ring/ring.sh", "echo 2");
    folder
}

#[test]
fn in_a_contest() {
    assert_calls_pinned("hostile_contest", hostile_class, &["contest ring class --out out"]);
}

/// The names and messages in a JUnit report, as a parser reads them.
fn junit_outline(report: &str) -> String {
    let document = roxmltree::Document::parse(report).unwrap();
    let mut outline = String::new();
    for element in document.descendants().filter(roxmltree::Node::is_element) {
        let name = element.attribute("name").unwrap_or_default();
        let text = element.text().unwrap_or_default().trim();
        outline += format!("{}: {name}{text}", element.tag_name().name()).trim_end();
        outline += "\n";
    }
    outline
}

#[test]
fn in_the_files_that_are_written() {
    let mut transcript = Transcript::new(hostile_class());
    let folder = &transcript.folder;
    folder.run("contest ring class --out out");
    // The second run writes the pages from the journal alone.
    folder.run("contest ring class --out out");
    folder.run("verify ring torn --junit verify.xml --html verify.html");

    let csv = folder.read("out/scoreboard.csv");
    let junit = junit_outline(&folder.read("verify.xml"));
    let entrant_pages = folder.list("out/entrants");

    transcript.record("out/scoreboard.csv", &csv);
    transcript.record("verify.xml", &junit);
    transcript.record_page("verify.html");
    transcript.record_page("out/scoreboard.html");
    for name in entrant_pages {
        transcript.record_page(&format!("out/entrants/{name}"));
    }
    transcript.assert_pinned("hostile_written");
}
