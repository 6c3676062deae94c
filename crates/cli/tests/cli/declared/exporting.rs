//! Statements and packages of a problem with fields.

use std::process::Command;

use super::{LIST, TWO_GROUPS, folder_with, printing};
use crate::support::folder::Folder;
use crate::support::output::Output;

const STATEMENT: &str = "Add up {{min n}} to {{max n}} numbers.\n\n{{samples}}\n\n## Bounds\n\n{{constraints}}\nThere are two parts:\n{{groups}}\n";

fn folder() -> Folder {
    let files = "[input]\nfile = 'sum.in'\n[output]\nfile = 'sum.out'\n";
    let folder = folder_with(&format!("{files}{LIST}{TWO_GROUPS}"));
    folder.write(
        "p/sum.py",
        "n, *a = map(int, open('sum.in').read().split())\nprint(sum(a), file=open('sum.out', 'w'))",
    );
    folder.write("p/statement.en.md", STATEMENT);
    folder.write("p/statement.zh.md", STATEMENT);
    folder.write("p/samples/1.in", "2\n1 2\n");
    folder.write("p/samples/1.ans", "3\n");
    folder
}

#[test]
fn a_statement_gets_its_limits_constraints_and_subtasks_in_both_languages() {
    let folder = folder();
    let markdown = |language| {
        let statement = folder.run(&format!("statement p --to markdown --lang {language}"));
        statement.assert_code(0).stdout.clone()
    };
    insta::assert_snapshot!(["en", "zh"].map(markdown).join("\n"));
}

#[test]
fn a_bound_of_no_field_is_an_error_at_its_place() {
    let folder = folder();
    folder.write("p/statement.en.md", "Text.\n\nAt most {{max m}}.");
    folder.run("statement p --to markdown").assert_user_error("p/statement.en.md:3:9");
}

#[test]
fn a_package_has_a_validator_that_stands_alone_and_knows_the_groups() {
    let folder = folder_with(&format!("{LIST}{TWO_GROUPS}"));
    folder.write("p/statement.en.md", STATEMENT);
    folder.run("export p --to kattis --out package").assert_success("Wrote");
    let source = folder.path("package/input_validators/fields.cpp");
    let mut compile = Command::new("g++");
    compile.args(["-std=c++14", "-o"]).arg(folder.path("validator")).arg(source);
    Output::of(compile, "").assert_code(0);
    let validate = |arguments: &[&str], input: &str| {
        let mut validator = Command::new(folder.path("validator"));
        validator.args(arguments);
        Output::of(validator, input)
    };
    validate(&[], "4\n1 2 3 4\n").assert_code(42);
    validate(&["--group", "small"], "4\n1 2 3 4\n").assert_code(43);
    validate(&[], "1\n100\n").assert_code(43).assert_stderr_has("line 2");
}

#[test]
fn what_a_group_needs_reads_back_from_a_package() {
    let folder = folder_with(&format!("{LIST}{TWO_GROUPS}"));
    folder.write("p/statement.en.md", STATEMENT);
    folder.write("only_small.py", printing("sum(a[:3])"));
    folder.write("not_one.py", printing("sum(a) + (n == 1)"));
    for (target, flags) in [("kattis", "--scoring"), ("hydro", ""), ("dmoj", "")] {
        folder
            .run(&format!("export p --to {target} {flags} --out {target}"))
            .assert_success("Wrote");
        let result_of = |solution| folder.result_of(&format!("{target} {solution} --lang python"));
        result_of("only_small.py").assert_scores("WA", 40.0, 100.0);
        result_of("not_one.py").assert_scores("WA", 0.0, 100.0);
        assert_eq!(folder.run(&format!("judge {target} p/sum.py")).assert_code(0).stderr, "");
    }
    folder.run("export p --to luogu --out luogu").assert_success("needs");
}
