//! A full Polygon package, which `problem.xml` describes.

use std::path::{Path, PathBuf};

use fewest_files::read_text;
use fewest_task::{ProblemError, SAMPLE_GROUP, Scoring, Streams, Verdict};
use roxmltree::{Document, Node};

use crate::folder::{Solution, TestFiles};
use crate::package::draft::{Dependency, Draft, FULL_SCORE, ScoredTest, from_seconds};
use crate::package::locate::{file_name, named_file, named_test};
use crate::package::refusal::{Refusal, Unsupported};

const DESCRIPTOR_FILE: &str = "problem.xml";

/// Reads the package in `dir`.
pub(super) fn read(draft: &mut Draft, dir: &Path) -> Result<(), ProblemError> {
    let path = dir.join(DESCRIPTOR_FILE);
    let text = read_text(&path)?;
    let document =
        Document::parse(&text).map_err(|error| Refusal::InvalidXml(error).about(&path))?;
    let root = document.root_element();
    if let Some(title) = title(root) {
        draft.import.title = title.to_owned();
    }

    let judging =
        elements(root, "judging").next().ok_or_else(|| Refusal::NoJudging.about(&path))?;
    if judging.attribute("run-count").is_some_and(|count| count != "1") {
        return Err(Unsupported::SeveralRuns.about(&path));
    }
    if element_named(root, "asset", "solution").is_some() {
        return Err(Unsupported::CompiledGrader.about(&path));
    }
    draft.import.streams = Streams {
        input: stream_file(judging.attribute("input-file"), "stdin"),
        output: stream_file(judging.attribute("output-file"), "stdout"),
    };
    draft.import.checker = program(root, "checker", dir)?;
    draft.import.interactor = program(root, "interactor", dir)?;

    let test_set = element_named(judging, "testset", "tests")
        .or_else(|| elements(judging, "testset").next())
        .ok_or_else(|| Refusal::NoTestSet.about(&path))?;
    read_limits(draft, test_set).map_err(|refusal| refusal.about(&path))?;
    read_groups(draft, test_set, dir)?;
    draft.link_groups(&elements(test_set, "dependency").filter_map(dependency).collect::<Vec<_>>());
    draft.import.solutions = solutions(root, dir)?;
    Ok(())
}

/// The elements with this tag, at any depth below `node`.
fn elements<'a>(node: Node<'a, 'a>, tag: &'a str) -> impl Iterator<Item = Node<'a, 'a>> {
    node.descendants().filter(move |element| element.has_tag_name(tag))
}

/// The first of the [`elements`] whose attribute `name` has this value.
fn element_named<'a>(node: Node<'a, 'a>, tag: &'a str, name: &str) -> Option<Node<'a, 'a>> {
    elements(node, tag).find(|element| element.attribute("name") == Some(name))
}

/// The trimmed text of the first of the [`elements`]. It is empty if there is none.
fn element_text<'a>(node: Node<'a, 'a>, tag: &'a str) -> &'a str {
    elements(node, tag).next().and_then(|element| element.text()).unwrap_or_default().trim()
}

/// The English title, or else the first.
fn title<'a>(root: Node<'a, 'a>) -> Option<&'a str> {
    let english =
        elements(root, "name").filter(|name| name.attribute("language") == Some("english"));
    english.chain(elements(root, "name")).find_map(|name| name.attribute("value"))
}

/// The file that an attribute names, unless it is empty or names the `standard` stream.
fn stream_file(attribute: Option<&str>, standard: &str) -> Option<String> {
    attribute.filter(|name| !name.is_empty() && *name != standard).map(str::to_owned)
}

/// The path that the `<source>` of a checker, an interactor or a solution gives.
fn source_name<'a>(program: Node<'a, 'a>) -> Option<&'a str> {
    program.children().find(|child| child.has_tag_name("source"))?.attribute("path")
}

/// The source file of the first element with this tag that has one.
fn program(root: Node, tag: &str, dir: &Path) -> Result<Option<PathBuf>, ProblemError> {
    match elements(root, tag).find_map(source_name) {
        Some(name) => named_file(dir, name).map(Some),
        None => Ok(None),
    }
}

fn read_limits(draft: &mut Draft, test_set: Node) -> Result<(), Refusal> {
    let millis = element_text(test_set, "time-limit").parse::<f64>();
    let bytes = element_text(test_set, "memory-limit").parse::<u64>();
    let (Ok(millis), Ok(bytes)) = (millis, bytes) else { return Err(Refusal::LimitsNotNumbers) };
    draft.import.limits.time = from_seconds(millis / 1000.0);
    draft.import.limits.memory = bytes;
    Ok(())
}

/// A test, and the name of the group that it belongs to.
struct GroupedTest<'a> {
    group: &'a str,
    test: ScoredTest,
}

/// Adds the groups of a `<testset>`, in the order of their first tests.
fn read_groups(draft: &mut Draft, test_set: Node, dir: &Path) -> Result<(), ProblemError> {
    let mut remaining = list_tests(test_set, dir, draft.import.interactor.is_some())?;
    while let Some(first) = remaining.first() {
        let name = first.group;
        let members = remaining.extract_if(.., |member| member.group == name);
        let tests: Vec<_> = members.map(|member| member.test).collect();
        match element_named(test_set, "group", name) {
            Some(group) if group.attribute("points-policy") == Some("complete-group") => {
                let score = points(group).unwrap_or(tests.iter().map(|test| test.points).sum());
                draft.add_group(
                    name,
                    score,
                    Scoring::All,
                    tests.into_iter().map(|test| test.files),
                );
            }
            _ => draft.add_by_points(name, &tests),
        }
    }
    Ok(())
}

/// The tests of a `<testset>`. If none has points, all but the samples share the full score.
fn list_tests<'a>(
    test_set: Node<'a, 'a>,
    dir: &Path,
    is_interactive: bool,
) -> Result<Vec<GroupedTest<'a>>, ProblemError> {
    let has_points = elements(test_set, "test").any(|test| test.has_attribute("points"));
    let mut tests = Vec::new();
    for (number, element) in (1..).zip(elements(test_set, "test")) {
        let files = numbered_test(test_set, number, dir, is_interactive)?;
        let is_sample = element.attribute("sample") == Some("true");
        let default_group = if is_sample && !has_points { SAMPLE_GROUP } else { "tests" };
        tests.push(GroupedTest {
            group: element.attribute("group").unwrap_or(default_group),
            test: ScoredTest { files, points: points(element).unwrap_or(0.0) },
        });
    }
    if !has_points {
        let secret: Vec<_> = tests.iter_mut().filter(|test| test.group != SAMPLE_GROUP).collect();
        let equal_share = FULL_SCORE / secret.len() as f64;
        for member in secret {
            member.test.points = equal_share;
        }
    }
    Ok(tests)
}

/// The `points` of a test or a group.
fn points(element: Node) -> Option<f64> {
    element.attribute("points")?.parse().ok()
}

/// The files of the test with this `number`. Only an interactive problem may lack the answer.
fn numbered_test(
    test_set: Node,
    number: usize,
    dir: &Path,
    is_interactive: bool,
) -> Result<TestFiles, ProblemError> {
    let input = fill_in(element_text(test_set, "input-path-pattern"), number).unwrap_or_default();
    let answer = fill_in(element_text(test_set, "answer-path-pattern"), number).unwrap_or_default();
    let has_answer = dir.join(&answer).is_file();
    if !dir.join(&input).is_file() || !(has_answer || is_interactive) {
        return Err(Refusal::TestLeftOut(number).about(&dir.join(DESCRIPTOR_FILE)));
    }
    let files = named_test(dir, &input, has_answer.then_some(answer.as_str()))?;
    Ok(TestFiles { name: number.to_string(), ..files })
}

/// Puts `number` in a pattern such as `tests/%02d.a`.
fn fill_in(pattern: &str, number: usize) -> Option<String> {
    let (before, rest) = pattern.split_once('%')?;
    let (width, after) = rest.split_once('d')?;
    let width = usize::from(width.parse::<u8>().unwrap_or(0));
    Some(format!("{before}{number:0width$}{after}"))
}

/// What a `<dependency>` inside a `<group>` says.
fn dependency(element: Node) -> Option<Dependency> {
    let group = element.ancestors().find(|ancestor| ancestor.has_tag_name("group"))?;
    Some(Dependency {
        group: group.attribute("name")?.to_owned(),
        needs: element.attribute("group")?.to_owned(),
    })
}

/// The solutions that have a source, and a tag that says what to expect.
fn solutions(root: Node, dir: &Path) -> Result<Vec<Solution>, ProblemError> {
    let mut solutions = Vec::new();
    for element in elements(root, "solution") {
        let Some(required) = element.attribute("tag").and_then(verdicts_of_tag) else { continue };
        let Some(source) = source_name(element) else { continue };
        let path = named_file(dir, source)?;
        let mut types = elements(element, "source").filter_map(|source| source.attribute("type"));
        solutions.push(Solution {
            name: file_name(&path),
            path,
            language: types.find_map(language_of_type),
            permitted: [required, &[Verdict::Accepted]].concat(),
            required: required.to_vec(),
        });
    }
    Ok(solutions)
}

/// The verdicts of which a solution with this tag must get one.
fn verdicts_of_tag(tag: &str) -> Option<&'static [Verdict]> {
    use Verdict::{Accepted, MemoryLimit, OutputLimit, RunTimeError, TimeLimit, WrongAnswer};
    Some(match tag {
        "main" | "accepted" => &[Accepted],
        "wrong-answer" | "presentation-error" => &[WrongAnswer],
        "time-limit-exceeded" => &[TimeLimit],
        "memory-limit-exceeded" => &[MemoryLimit],
        "time-limit-exceeded-or-accepted" => &[TimeLimit, Accepted],
        "time-limit-exceeded-or-memory-limit-exceeded" => &[TimeLimit, MemoryLimit],
        "rejected" | "failed" => &[WrongAnswer, TimeLimit, MemoryLimit, RunTimeError, OutputLimit],
        _ => return None,
    })
}

/// The id of the language for a source type such as `cpp.g++11`.
/// It is `None` where the file's extension gives the right language.
fn language_of_type(source_type: &str) -> Option<String> {
    if matches!(source_type, "python.2" | "python.pypy2") {
        return Some("python2".to_owned());
    }
    if source_type.starts_with("python.pypy3") {
        return Some("pypy".to_owned());
    }
    let (_, standard) = source_type.rsplit_once("g++")?;
    match standard {
        "" => Some("cpp98".to_owned()),
        "11" | "14" | "17" | "23" => Some(format!("cpp{standard}")),
        _ => None,
    }
}
