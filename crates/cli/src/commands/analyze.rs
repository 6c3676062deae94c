//! `analyze`

use anyhow::Result;
use fewest_check::{Analysis, frame};
use fewest_files::excerpt;
use fewest_problem::Problem;
use fewest_puzzle::{Ends, Puzzle};
use fewest_report::{Layers, Page};
use serde_json::json;

use crate::context::{self, Context};
use crate::exit::Exit;
use crate::show::{boards, chart, counted, grouped, wrap};
use crate::terminal::{self, BOLD, paint};
use crate::{args::Analyze, pages};

pub fn analyze(context: &Context, arguments: &Analyze) -> Result<Exit> {
    let problem = context::definition(&arguments.problem)?;
    let reference = context.reference(&problem)?;
    let analysis = reference.analyze();
    if context.json {
        terminal::print_json(to_json(&problem, &reference.rules.puzzle, &analysis));
    } else {
        terminal::print(&to_text(&problem, &reference.rules.puzzle, &analysis));
    }
    if let Some(path) = &arguments.html {
        let hardest =
            analysis.hardest.first().map(|board| reference.rules.puzzle.case_of(board.clone()));
        let hardest = hardest.and_then(|case| reference.prove(&case, None).ok());
        let mut page = Page::new(
            problem.title.get("en"),
            "How many boards can be solved, and in how many moves",
        );
        page.analysis(&analysis, hardest.as_ref());
        if let Ok(layers) = &analysis.layers {
            // A plan that cannot be met is for `gen` to report; the layers are still worth showing.
            let made = fewest_generate::generate(
                &problem,
                &reference,
                context::recorded_seed(&problem),
                &mut |_, _, _| Ok(()),
            );
            page.layers(Layers {
                boards: layers.clone(),
                cases: made.map(|it| it.1.distances).unwrap_or_default(),
            });
        }
        pages::write(path, &page)?;
    }
    Ok(Exit::Fine)
}

fn to_json(problem: &Problem, puzzle: &Puzzle, analysis: &Analysis) -> serde_json::Value {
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
            fields["hardest"] = analysis.hardest.iter().map(|it| puzzle.spell(it)).collect();
        }
        Err(why) => fields["no_table"] = json!(why),
    }
    fields
}

fn to_text(problem: &Problem, puzzle: &Puzzle, analysis: &Analysis) -> String {
    let boards = grouped(&analysis.boards);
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
                let frames: Vec<_> =
                    analysis.hardest.iter().map(|it| frame(puzzle, "", it)).collect();
                text += &boards::frames(&frames, false);
            }
        }
        Err(why) => text += &wrap(&format!("Distances are not shown: {why}."), 0),
    }
    text
}
