//! A full Polygon package.

use roxmltree::Node;

use super::yaml::seconds;
use super::{Package, Read, member, named_test, refuse, unsupported};
use crate::{SAMPLE_GROUP, Scoring, Solution, Verdict};

fn below<'a>(node: Node<'a, 'a>, name: &'a str) -> impl Iterator<Item = Node<'a, 'a>> {
    node.descendants().filter(move |it| it.has_tag_name(name))
}

/// Fills in a pattern such as `tests/%02d.a`.
fn numbered(pattern: &str, number: usize) -> Option<String> {
    let (before, rest) = pattern.split_once('%')?;
    let (width, after) = rest.split_once('d')?;
    let width = width.parse::<u8>().unwrap_or(0).into();
    Some(format!("{before}{number:0width$}{after}"))
}

/// The language for a type such as `cpp.g++11`, where the extension would give another.
fn language(kind: &str) -> Option<String> {
    let standard = kind.rsplit_once("g++").map(|it| it.1);
    Some(match (kind, standard) {
        ("python.2" | "python.pypy2", _) => "python2".to_owned(),
        _ if kind.starts_with("python.pypy3") => "pypy".to_owned(),
        (_, Some("")) => "cpp98".to_owned(),
        (_, Some(year @ ("11" | "14" | "17" | "23"))) => format!("cpp{year}"),
        _ => return None,
    })
}

pub(super) fn read(package: &mut Package) -> Read {
    let (dir, path) = (package.dir.clone(), package.dir.join("problem.xml"));
    let text = fewest_files::read_text(&path)?;
    let document = roxmltree::Document::parse(&text)
        .or_else(|error| refuse(&path, format!("this is not valid XML: {error}")))?;
    let root = document.root_element();
    let names = below(root, "name")
        .filter(|it| it.attribute("language") == Some("english"))
        .chain(below(root, "name"));
    package.title =
        names.into_iter().find_map(|it| it.attribute("value")).unwrap_or(&package.title).to_owned();
    let Some(judging) = below(root, "judging").next() else {
        return refuse(&path, "it has no <judging> element");
    };
    if judging.attribute("run-count").is_some_and(|it| it != "1") {
        return unsupported(&path, "problems that run a solution more than once");
    }
    if below(root, "asset").any(|it| it.attribute("name") == Some("solution")) {
        return unsupported(&path, "graders that are compiled with a solution");
    }
    let file = |key, standard| {
        judging.attribute(key).filter(|it| !it.is_empty() && *it != standard).map(str::to_owned)
    };
    (package.streams.input, package.streams.output) =
        (file("input-file", "stdin"), file("output-file", "stdout"));
    let source = |node: Node| {
        node.children()
            .find(|it| it.has_tag_name("source"))
            .and_then(|it| it.attribute("path"))
            .map(|it| member(&dir, it))
    };
    package.checker = below(root, "checker").find_map(source).transpose()?;
    package.interactor = below(root, "interactor").find_map(source).transpose()?;
    let Some(set) =
        below(judging, "testset").min_by_key(|it| it.attribute("name") != Some("tests"))
    else {
        return refuse(&path, "it has no <testset>");
    };
    read_tests(package, set)?;
    for solution in below(root, "solution") {
        let failures = [
            Verdict::WrongAnswer,
            Verdict::TimeLimit,
            Verdict::MemoryLimit,
            Verdict::RunTimeError,
            Verdict::OutputLimit,
        ];
        let required = match solution.attribute("tag").unwrap_or_default() {
            "main" | "accepted" => vec![Verdict::Accepted],
            "wrong-answer" | "presentation-error" => vec![Verdict::WrongAnswer],
            "time-limit-exceeded" => vec![Verdict::TimeLimit],
            "memory-limit-exceeded" => vec![Verdict::MemoryLimit],
            "time-limit-exceeded-or-accepted" => vec![Verdict::TimeLimit, Verdict::Accepted],
            "time-limit-exceeded-or-memory-limit-exceeded" => {
                vec![Verdict::TimeLimit, Verdict::MemoryLimit]
            }
            "rejected" | "failed" => failures.to_vec(),
            _ => continue,
        };
        if let Some(path) = source(solution).transpose()? {
            let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
            package.solutions.push(Solution {
                name,
                path,
                language: below(solution, "source").find_map(|it| language(it.attribute("type")?)),
                permitted: [required.as_slice(), &[Verdict::Accepted]].concat(),
                required,
            });
        }
    }
    Ok(())
}

fn read_tests(package: &mut Package, set: Node) -> Read {
    let (dir, path) = (package.dir.clone(), package.dir.join("problem.xml"));
    let field = |name| below(set, name).next().and_then(|it| it.text()).unwrap_or_default().trim();
    let (Ok(millis), Ok(bytes)) =
        (field("time-limit").parse::<f64>(), field("memory-limit").parse())
    else {
        return refuse(&path, "its <time-limit> and <memory-limit> must be numbers");
    };
    (package.limits.time, package.limits.memory) = (seconds(millis / 1000.0), bytes);
    let is_scored = below(set, "test").any(|test| test.has_attribute("points"));
    let mut tests = Vec::new();
    for (index, test) in below(set, "test").enumerate() {
        let [input, answer] = ["input-path-pattern", "answer-path-pattern"]
            .map(|it| numbered(field(it), index + 1).unwrap_or_default());
        if !dir.join(&input).is_file()
            || !(dir.join(&answer).is_file() || package.interactor.is_some())
        {
            return refuse(
                &path,
                format!(
                    "test {} is missing: a standard package leaves generated tests out, so download the full one",
                    index + 1
                ),
            );
        }
        let mut files =
            named_test(&dir, &input, Some(answer.as_str()).filter(|it| dir.join(it).is_file()))?;
        files.name = (index + 1).to_string();
        let plain = if test.attribute("sample") == Some("true") && !is_scored {
            SAMPLE_GROUP
        } else {
            "tests"
        };
        tests.push((
            test.attribute("group").unwrap_or(plain),
            files,
            test.attribute("points").and_then(|it| it.parse().ok()).unwrap_or(0.0),
        ));
    }
    let scored = tests.iter().filter(|it| it.0 != SAMPLE_GROUP).count() as f64;
    while let Some(&(name, ..)) = tests.first() {
        let points = |given| if is_scored || name == SAMPLE_GROUP { given } else { 100.0 / scored };
        let own: Vec<_> = tests
            .extract_if(.., |it| it.0 == name)
            .map(|(_, files, given)| (files, points(given)))
            .collect();
        let group = below(set, "group").find(|it| it.attribute("name") == Some(name));
        if group.is_some_and(|it| it.attribute("points-policy") == Some("complete-group")) {
            let stated = group.and_then(|it| it.attribute("points")?.parse().ok());
            package.add(
                name,
                stated.unwrap_or(own.iter().map(|it| it.1).sum()),
                Scoring::All,
                own.into_iter().map(|it| it.0).collect(),
            );
        } else {
            package.add_by_points(name, own);
        }
    }
    let pair = |dependency: Node| {
        let group = dependency.ancestors().find(|it| it.has_tag_name("group"))?;
        Some((group.attribute("name")?.to_owned(), dependency.attribute("group")?.to_owned()))
    };
    package.link_groups(&Vec::from_iter(below(set, "dependency").filter_map(pair)));
    Ok(())
}
