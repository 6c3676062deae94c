//! The schema, the completions and the docs name every key, command and flag.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::support::folder::Folder;
use crate::support::machine::read_from_repository;
use crate::support::output::has_phrase;

/// Each table of `problem.toml`, as where the schema describes it, and all of its keys.
const TABLES: [(&str, &str); 11] = [
    ("", "format title limits puzzle programs fields input output function tests expect"),
    ("/definitions/Limits", "time memory output"),
    ("/definitions/Puzzle", "goal start tiles values moves rules"),
    (
        "/definitions/Family",
        "slide steps wrap swap rotate turn shift by reverse cycles toggle advance both-ways \
         name names",
    ),
    ("/definitions/Programs", "reference validator checker interactor brute"),
    (
        "/definitions/TypeTable",
        "real digits choice word grid chars marks border either list lines matrix of index \
         distinct sorted graph edges tree weight first directed connected acyclic loops repeats \
         max-degree shuffle",
    ),
    (
        "/definitions/Input",
        "cases max-cases case board max-distance file end between min-distance require total",
    ),
    ("/definitions/Output", "case unreachable max-distance moves separator tolerance file between"),
    ("/definitions/Function", "name arguments"),
    ("/definitions/Tests", "seed sampler effort group"),
    (
        "/definitions/Group",
        "name score files cases scoring pick depth unreachable boards generator inputs needs bounds \
         require total",
    ),
];

/// All that a page of the docs sets as code or as a heading, where prose cannot match by chance.
fn code_and_headings(page: &str) -> String {
    let markdown = read_from_repository(page).replace("```", "`");
    let mut parts: Vec<&str> = markdown.split('`').skip(1).step_by(2).collect();
    parts.extend(markdown.lines().filter(|line| line.starts_with('#')));
    parts.join("\n")
}

#[test]
fn the_schema_and_the_docs_name_every_key() {
    let schema_text = Folder::new().run("schema").stdout;
    let schema: Value = serde_json::from_str(&schema_text).unwrap();
    let documented = ["docs/problem-format.md", "docs/fields.md"].map(code_and_headings).join("\n");
    for (pointer, keys) in TABLES {
        let table = schema.pointer(pointer).unwrap();
        let described: Vec<&String> = table["properties"].as_object().unwrap().keys().collect();
        let keys: Vec<&str> = keys.split(' ').collect();
        assert_eq!(described, keys);
        assert_eq!(table["additionalProperties"], false, "{pointer}");
        for key in keys {
            assert!(has_phrase(&documented, key), "the docs lack `{key}`");
        }
    }
    assert!(schema_text.contains("\"packed-line\""));
    assert!(!schema_text.contains("null"), "TOML has no null");
}

/// The commands that `fewest --help` lists, but for `help` itself.
fn commands(folder: &Folder) -> Vec<String> {
    let help = folder.run("--help").stdout;
    let (_, from_list) = help.split_once("Commands:\n").unwrap();
    let (list, _) = from_list.split_once("\n  help ").unwrap();
    list.lines().map(|line| line.split_whitespace().next().unwrap().to_owned()).collect()
}

/// The words of a text that begin with `--`.
fn long_flags(text: &str) -> BTreeSet<&str> {
    let words = text.split(|character: char| !character.is_alphanumeric() && character != '-');
    words.filter(|word| word.starts_with("--")).collect()
}

/// The words that the bash completions offer after a command.
fn offered_words<'a>(completions: &'a str, command: &str) -> &'a str {
    let mut lines = completions.lines().map(str::trim);
    let is_its_branch = |line: &&str| {
        line.starts_with("fewest__")
            && line.ends_with(&format!("__{command})"))
            && !line.contains("__help__")
    };
    assert!(lines.find(is_its_branch).is_some(), "the completions lack `{command}`");
    lines.next().unwrap()
}

#[test]
fn the_completions_and_the_docs_name_every_command_and_the_completions_every_flag() {
    let folder = Folder::new();
    let commands = commands(&folder);
    assert_eq!(commands.len(), 21);
    let completions = folder.run("completions bash").stdout;
    let documented = code_and_headings("docs/commands.md");
    for command in commands {
        assert!(has_phrase(&documented, &command), "the docs lack `{command}`");

        let help = folder.run(&format!("{command} --help")).stdout;
        let offered = long_flags(offered_words(&completions, &command));
        let option_lines = help.lines().filter(|line| line.trim_start().starts_with('-'));
        for line in option_lines {
            let (option, _) = line.trim_start().split_once("  ").unwrap_or((line, ""));
            assert!(long_flags(option).is_subset(&offered), "{command} lacks {option}");
        }
    }
}
