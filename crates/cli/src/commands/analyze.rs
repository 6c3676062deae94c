//! `analyze`

use std::path::Path;

use anyhow::Result;
use fewest_check::Analysis;
use fewest_files::excerpt;
use fewest_problem::Problem;
use fewest_puzzle::Ends;
use serde_json::json;

use crate::context::{self, Context};
use crate::exit::Exit;
use crate::show::{boards, chart, counted, grouped, wrap};
use crate::terminal::{self, BOLD, paint};

pub fn analyze(context: &Context, problem: &Path) -> Result<Exit> {
    let problem = context::definition(problem)?;
    let analysis = context.reference(&problem).analyze();
    if context.json {
        terminal::print_json(to_json(&problem, &analysis));
    } else {
        terminal::print(&to_text(&problem, &analysis));
    }
    Ok(Exit::Fine)
}

fn to_json(problem: &Problem, analysis: &Analysis) -> serde_json::Value {
    let mut fields = json!({
        "problem": problem.id,
        "boards": analysis.boards.to_string(),
        "reachable": analysis.reachable.as_ref().map(ToString::to_string),
        "relation": analysis.relation,
        "method": analysis.method,
        "argument": analysis.argument,
    });
    match &analysis.layers {
        Ok(layers) => {
            fields["max_distance"] = json!(layers.len() - 1);
            fields["layers"] = json!(layers);
            fields["hardest"] = analysis
                .hardest
                .iter()
                .map(|it| it.rows.iter().map(|row| row.join(" ")).collect::<Vec<_>>().join(" / "))
                .collect();
        }
        Err(why) => fields["no_table"] = json!(why),
    }
    fields
}

fn to_text(problem: &Problem, analysis: &Analysis) -> String {
    let (puzzle, boards) = (&problem.rules.puzzle, grouped(&analysis.boards));
    let verb = match puzzle.ends {
        Ends::Goals(_) => "can be solved",
        Ends::Start(_) => "can be reached",
        Ends::Open(_) => "can reach the `tiles` board",
    };
    let headline = match &analysis.reachable {
        Some(count) if *count == analysis.boards => format!("All {boards} boards {verb}."),
        Some(count) => format!("{} of {boards} boards {verb}.", grouped(count)),
        None => format!("There are {boards} boards."),
    };
    let title = paint(BOLD, excerpt(problem.title.get("en"), 200));
    let size = format!(
        "{}x{}, {}",
        puzzle.shape.rows,
        puzzle.shape.columns,
        counted(puzzle.moves.len(), "move")
    );
    let mut text =
        format!("{title} ({size})\n\n{}\n{}\n", paint(BOLD, headline), wrap(&analysis.argument, 0));
    match &analysis.layers {
        Ok(layers) => {
            let (deepest, count) = (layers.len() - 1, layers[layers.len() - 1]);
            text += &format!("Distances {}:\n\n{}\n", analysis.relation, chart::bars(layers));
            let shown = if (analysis.hardest.len() as u64) < count {
                format!(", the first {}", analysis.hardest.len())
            } else {
                String::new()
            };
            if !analysis.hardest.is_empty() {
                text += &format!(
                    "The hardest: {} at {}{shown}\n\n",
                    counted(count, "board"),
                    counted(deepest, "move")
                );
                text += &boards::frames(&analysis.hardest, false);
            }
        }
        Err(why) => text += &wrap(&format!("Distances are not shown: {why}."), 0),
    }
    text
}
