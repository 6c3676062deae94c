//! Writing the pages and reports that flags ask for.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;
use fewest_files::write_own;
use fewest_judge::Task;
use fewest_report::{Layers, Page, is_page};

/// A table that takes more nanoseconds than this is not built just for a chart.
const CHART_PATIENCE: u64 = 20_000_000_000;

pub fn write(path: &Path, page: &Page) -> Result<()> {
    Ok(write_own(path, page.to_string().as_bytes(), is_page)?)
}

/// Adds the layers beside the coverage of the task's tests, if the problem is a puzzle.
pub fn add_layers(page: &mut Page, task: &Task) -> Result<()> {
    let Some(solver) = task.checker.reference().map(|it| &it.solver) else { return Ok(()) };
    let mut cases = BTreeMap::new();
    for test in task.solved_tests() {
        fewest_generate::count_distances(&mut cases, &test?.solved);
    }
    let table = solver
        .table_work()
        .is_ok_and(|work| work < CHART_PATIENCE)
        .then(|| solver.table().ok())
        .flatten();
    page.layers(Layers { boards: table.map(|it| it.layers().to_vec()).unwrap_or_default(), cases });
    Ok(())
}
