//! The Kattis problem package format: 2025-09, and the legacy one that DOMjudge reads.

mod validators;

use fewest_problem::{Scoring, Sequences, Strictness, Verdict};
use fewest_puzzle::Case;
use fewest_search::Want;

use super::quoted;
use crate::{Bundle, Export, ExportError, latex};
use validators::add_validators;

pub fn export(
    bundle: &Bundle,
    export: &mut Export,
    is_legacy: bool,
    scoring: bool,
) -> Result<(), ExportError> {
    let problem = bundle.problem;
    if bundle.statements.is_empty() {
        return Err(bundle.refuse("this target needs a statement; write statement.en.md"));
    }
    for statement in bundle.statements {
        let (text, has_image) =
            latex::statement(problem.title.get(&statement.language), &statement.markdown);
        export.add(
            format!(
                "{}/problem.{}.tex",
                if is_legacy { "problem_statement" } else { "statement" },
                statement.language
            ),
            text,
        );
        if has_image {
            export.note(format!("images in the {} statement are left out", statement.language));
        }
    }
    let has_validator = add_validators(bundle, export, is_legacy)?;
    // Without this the default comparison ignores letter case.
    let mut flags = vec!["case_sensitive".to_owned()];
    if let Some(tolerance) = bundle.task.checker.general().and_then(|it| it.tolerance.absolute) {
        flags.extend(["float_tolerance".to_owned(), format!("{tolerance:e}")]);
    }
    let yaml = if is_legacy {
        legacy_settings(bundle, has_validator, &flags)
    } else {
        settings(bundle, scoring)
    };
    export.add("problem.yaml", yaml + &bundle.function_comment());
    if is_legacy {
        export.add(
            "domjudge-problem.ini",
            format!("timelimit = {}\n", problem.limits.time.as_secs_f64()),
        );
    } else {
        export.zip_prefix = format!("{}/", problem.id);
        // BAPCtools tries answers in other cases and spacings, unless this folder says not to.
        if has_validator && bundle.task.checker.reference().is_some() {
            flags.push("space_change_sensitive".to_owned());
        }
        export.add("data/valid_output/test_group.yaml", validator_arguments(&flags));
    }
    let arguments = if is_legacy { String::new() } else { validator_arguments(&flags) };
    add_tests(bundle, export, arguments, scoring);
    add_submissions(bundle, export);
    if !is_legacy {
        avoid_empty_first_lines(bundle, export)?;
    }
    bundle.note_streams(export);
    if !scoring
        && (bundle.secret_groups().len() > 1
            || bundle.secret_groups().iter().any(|it| it.0.scoring == Scoring::Sum))
    {
        export.note(match is_legacy {
            true => "DOMjudge judges pass or fail, so groups are kept as folders but their scores are not",
            false => "the package is pass-fail, since BAPCtools has no scoring: groups are kept as folders, and --scoring keeps their scores too",
        });
    }
    Ok(())
}

/// It depends on the id and the title alone, so that it stays the same between exports.
fn uuid(bundle: &Bundle) -> String {
    let hex = fewest_files::hash_parts([
        "fewest uuid",
        &bundle.problem.id,
        bundle.problem.title.get("en"),
    ]);
    format!("{}-{}-4{}-a{}-{}", &hex[..8], &hex[8..12], &hex[13..16], &hex[17..20], &hex[20..])
}

fn sizes(bundle: &Bundle) -> String {
    let limits = bundle.task.limits;
    format!(
        "  memory: {}\n  output: {}\n",
        limits.memory.div_ceil(1 << 20),
        limits.output.div_ceil(1 << 20)
    )
}

fn settings(bundle: &Bundle, scoring: bool) -> String {
    let name = |it: &fewest_problem::Statement| {
        format!("  {}: {}\n", quoted(&it.language), quoted(bundle.problem.title.get(&it.language)))
    };
    let kind = [if scoring { "scoring" } else { "pass-fail" }]
        .into_iter()
        .chain(bundle.interactor().map(|_| "interactive"));
    let time = bundle.task.limits.time;
    let resolution = if time.subsec_millis() == 0 { "" } else { "  time_resolution: 0.001\n" };
    format!(
        "problem_format_version: 2025-09\ntype: [{}]\nname:\n{}uuid: {}\nlimits:\n  time_limit: {:?}\n{resolution}{}",
        kind.collect::<Vec<_>>().join(", "),
        bundle.statements.iter().map(name).collect::<String>(),
        uuid(bundle),
        time.as_secs_f64(),
        sizes(bundle),
    )
}

fn legacy_settings(bundle: &Bundle, has_validator: bool, flags: &[String]) -> String {
    let validation = match (has_validator, bundle.interactor()) {
        (_, Some(_)) => "validation: custom interactive\n".to_owned(),
        (true, _) => "validation: custom\n".to_owned(),
        _ => format!("validator_flags: {}\n", flags.join(" ")),
    };
    format!(
        "name: {}\nuuid: {}\n{validation}limits:\n{}",
        quoted(bundle.problem.title.get("en")),
        uuid(bundle),
        sizes(bundle)
    )
}

/// Letters, digits, `-` and `_`, which are all that the format allows in a name.
fn plain(name: &str) -> String {
    name.replace(|it: char| !it.is_ascii_alphanumeric() && it != '-', "_")
        .trim_matches(['_', '-'])
        .to_owned()
}

fn validator_arguments(flags: &[String]) -> String {
    let listed: Vec<_> = flags.iter().map(|flag| quoted(flag)).collect();
    format!("output_validator_args: [{}]\n", listed.join(", "))
}

fn add_tests(bundle: &Bundle, export: &mut Export, arguments: String, scoring: bool) {
    let (samples, groups) = (bundle.samples(), bundle.secret_groups());
    let mut settings = vec![("data/secret".to_owned(), arguments.clone())];
    settings.extend((!samples.is_empty()).then(|| ("data/sample".to_owned(), arguments.clone())));
    let mut add = |stem: String, test: &fewest_judge::Test| {
        export.add_test(test, format!("{stem}.in"), format!("{stem}.ans"));
        if bundle.interactor().is_some()
            && bundle.task.checker.general().is_some_and(|it| it.checker.is_none())
        {
            export.add(format!("{stem}.ans"), "");
        }
    };
    for (index, test) in samples.iter().enumerate() {
        add(format!("data/sample/{:01$}", index + 1, samples.len().to_string().len()), test);
    }
    for (index, (group, tests)) in groups.iter().enumerate() {
        // Tests and folders sort as text, so the numbers are padded.
        let dir = format!(
            "data/secret/{:02$}-{}",
            index + 1,
            plain(&group.name),
            groups.len().to_string().len()
        );
        let dir = dir.trim_end_matches('-');
        tests.iter().for_each(|test| add(format!("{dir}/{}", test.name), test));
        if scoring {
            let aggregation = if group.scoring == Scoring::Sum { "sum" } else { "pass-fail" };
            settings.push((
                dir.to_owned(),
                format!(
                    "max_score: {}\nscore_aggregation: {aggregation}\n{arguments}",
                    group.score.round()
                ),
            ));
        }
    }
    if scoring {
        settings[0].1 +=
            &format!("max_score: {}\n", groups.iter().map(|it| it.0.score.round()).sum::<f64>());
        bundle.note_fractions(export);
    }
    for (dir, text) in settings.into_iter().filter(|(_, text)| !text.is_empty()) {
        export.add(format!("{dir}/test_group.yaml"), text);
    }
}

/// Why a solution would not get its verdict from the format's tools.
fn obstacle(bundle: &Bundle, files: &[(String, String)]) -> Option<&'static str> {
    let (streams, (name, text)) = (&bundle.task.streams, &files[0]);
    if [&streams.input, &streams.output].into_iter().flatten().any(|file| text.contains(file)) {
        Some("it uses the named files")
    } else {
        name.ends_with("js").then_some("BAPCtools has no JavaScript, and Node.js does not start under problemtools' memory limit")
    }
}

fn add_submissions(bundle: &Bundle, export: &mut Export) {
    if let Some(model) = bundle.model_solution(export) {
        export.add("submissions/accepted/fewest_model.cpp", model);
    }
    for solution in bundle.solutions {
        let folder = match solution.expected {
            Verdict::Accepted | Verdict::WrongAnswer | Verdict::TimeLimit => {
                Some(solution.expected.folder())
            }
            Verdict::RunTimeError | Verdict::MemoryLimit => Some(Verdict::RunTimeError.folder()),
            _ => None,
        };
        let placed = match (folder, &solution.files) {
            (None, _) => Err("the format has no folder for its verdict"),
            (_, None) => Err("its driver cannot be put in the same file"),
            (Some(folder), Some(files)) => obstacle(bundle, files).map_or(Ok((folder, files)), Err),
        };
        let (folder, files) = match placed {
            Ok(placed) => placed,
            Err(why) => {
                export.note(format!(
                    "{} is left out: {why}",
                    fewest_files::printable(&solution.name)
                ));
                continue;
            }
        };
        let own = solution.name.rsplit('/').next().unwrap_or_default();
        let (stem, main) = (plain(own.rsplit_once('.').map_or(own, |it| it.0)), &files[0].0);
        let end = main.rsplit('.').next().unwrap_or_default().replace("cjs", "js");
        // Java's file must keep its class's name.
        let is_folder = files.len() > 1 || (end == "java" && *main != format!("{stem}.java"));
        let mut paths = (1..).map(|copy| {
            if copy == 1 && !stem.is_empty() { stem.clone() } else { format!("{stem}{copy}") }
        });
        let is_free = |stem: &String| {
            !export.files.keys().any(|it| {
                it.starts_with(&format!("submissions/{folder}/{stem}/"))
                    || *it == format!("submissions/{folder}/{stem}.{end}")
            })
        };
        let base = format!("submissions/{folder}/{}", paths.find(is_free).unwrap_or_default());
        for (name, text) in files {
            export.add(
                if is_folder { format!("{base}/{name}") } else { format!("{base}.{end}") },
                text,
            );
        }
    }
    if !export.files.keys().any(|it| it.starts_with("submissions/accepted/")) {
        export.note("the package has no accepted submission, which the format requires; add one under solutions/accepted/");
    }
}

/// BAPCtools warns of an answer that begins with an empty line, as a solved board's may. Where any
/// sequence is right, a round trip takes its place.
fn avoid_empty_first_lines(bundle: &Bundle, export: &mut Export) -> Result<(), ExportError> {
    let Some(reference) = bundle.task.checker.reference().filter(|it| it.rules.output.has_moves())
    else {
        return Ok(());
    };
    let (rules, mut remains) = (&reference.rules, false);
    let names: Vec<_> = export
        .files
        .keys()
        .filter_map(|name| name.strip_suffix(".ans"))
        .map(str::to_owned)
        .collect();
    for name in names {
        let [input, answer] = ["in", "ans"]
            .map(|end| export.files[&format!("{name}.{end}")].0.read().map(|it| it.into_owned()));
        let (input, answer) = (input?, answer?);
        if !answer.starts_with(b"\n") {
            continue;
        }
        let round_trip = |id| {
            let case = rules.read_input(&input, Strictness::Lenient).ok()?.cases.swap_remove(0);
            let moved = Case { board: rules.puzzle.get(id).action.applied(&case.board)?, ..case };
            let back = reference
                .solver
                .solve_one(&moved, Want { horizon: Some(16), moves: true })
                .ok()??;
            let changed =
                [rules.write_moves(&[&[id], back.moves.as_slice()].concat()).as_bytes(), &answer]
                    .concat();
            reference
                .check(&reference.solve(name.as_ref(), &input).ok()?, &changed)
                .is_ok()
                .then_some(changed)
        };
        match rules
            .puzzle
            .moves_by_name()
            .into_iter()
            .filter(|_| rules.output.moves == Sequences::Any)
            .find_map(round_trip)
        {
            Some(changed) => export.add(format!("{name}.ans"), changed),
            None => remains = true,
        }
    }
    if remains {
        export.note(
            "a solved board's answer is an empty line, which BAPCtools warns of; run it with -S",
        );
    }
    Ok(())
}
