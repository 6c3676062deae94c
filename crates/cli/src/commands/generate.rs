//! `gen`

use std::path::Path;

use anyhow::Result;
use fewest_files::printable_path;
use fewest_generate::{Coverage, Manifest, Staging};
use fewest_problem::format_bytes;
use serde_json::json;

use crate::args::Gen;
use crate::context::{self, Context};
use crate::exit::Exit;
use crate::show::{counted, grouped, indent, table, wrap};
use crate::terminal;

pub fn generate(context: &Context, arguments: &Gen) -> Result<Exit> {
    let problem = context::definition(&arguments.problem)?;
    let out = arguments.out.clone().unwrap_or_else(|| Path::new("testdata").join(&problem.id));
    let (staging, seed) = (Staging::new(&out)?, arguments.seed.unwrap_or(problem.plan.seed));
    let (manifest, coverage) = context
        .setter(&context.judge(&crate::args::Running::default())?, problem)?
        .generate(seed, &mut |test, input, answer| {
            terminal::progress(|| format!("writing test {}", test.name), None);
            staging.add(test, input, answer)
        })?;
    staging.commit(&manifest)?;
    if context.json {
        terminal::print_json(json!({
            "out": printable_path(&out),
            "seed": seed,
            "tests": manifest.tests,
            "distances": coverage.distances.iter().filter_map(|(it, count)| Some(((*it)?.to_string(), json!(count)))).collect::<serde_json::Map<_, _>>(),
            "unreachable": coverage.distances.get(&None).unwrap_or(&0),
            "caveats": coverage.caveats,
        }));
    } else {
        terminal::print(&summary(&out, &manifest, &coverage));
    }
    Ok(Exit::Fine)
}

fn summary(out: &Path, manifest: &Manifest, coverage: &Coverage) -> String {
    let row = |group: &fewest_generate::ManifestGroup| {
        let own: Vec<_> = manifest.tests.iter().filter(|test| test.group == group.name).collect();
        let mut names: Vec<_> =
            own.first().into_iter().chain(own.last()).map(|test| test.name.as_str()).collect();
        names.dedup();
        let bytes = own.iter().map(|test| test.input.bytes + test.answer.bytes).sum();
        let cases = counted(own.iter().map(|test| test.cases).sum::<usize>(), "case");
        vec![
            group.name.clone(),
            names.join("-"),
            cases,
            format_bytes(bytes),
            format!("{} points", (group.score * 100.0).round() / 100.0),
        ]
    };
    let groups = table(&manifest.groups.iter().map(row).collect::<Vec<_>>(), &[2, 3, 4]);
    let distances: Vec<_> = coverage.distances.keys().flatten().copied().collect();
    let run = |run: &[u32]| {
        if let [only] = run {
            only.to_string()
        } else {
            format!("{}-{}", run[0], run[run.len() - 1])
        }
    };
    let mut covered = format!(
        "Distances: {}",
        distances.chunk_by(|a, b| a + 1 == *b).map(run).collect::<Vec<_>>().join(", ")
    );
    covered += &match coverage.max_distance {
        Some(most) if distances.len() == most as usize + 1 => ", which is all of them.".to_owned(),
        Some(most) => format!("; the puzzle's greatest is {most}."),
        None => ".".to_owned(),
    };
    if let Some(unreachable) = coverage.distances.get(&None) {
        covered += &format!(" Answered as unreachable: {}.", grouped(unreachable));
    }
    if coverage.distances.is_empty() {
        covered.clear();
    }
    let caveats: String =
        coverage.caveats.iter().map(|it| wrap(&format!("Note: {it}."), 0)).collect();
    let (tests, out) = (counted(manifest.tests.len(), "test"), printable_path(out));
    format!(
        "Wrote {tests} to {out} with seed {}.\n\n{}\n{}{caveats}",
        manifest.seed,
        indent(&groups, 2),
        wrap(&covered, 0)
    )
}
