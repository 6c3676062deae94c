//! The breadth-first search that fills a dense table.

use fewest_task::{Cancel, Cancelled};

use crate::error::SearchError;
use crate::table::blocked_sweep::BlockedSweep;
use crate::table::dense::{Contents, Distances};
use crate::table::dense_plan::DensePlan;
use crate::table::flat_sweep::FlatSweep;
use crate::table::layout::Layout;
use crate::table::planes::{Planes, mark, uniform};
use crate::table::recorder::{Notes, Recorder, SmallLayers, UNREACHED};
use crate::table::slot::Slot;

/// Searches the whole space. `on_layer` is called after each layer, with the sizes of all so far.
pub(super) fn fill(
    plan: &DensePlan,
    on_layer: &dyn Fn(&[u64]),
    cancel: &Cancel,
) -> Result<Contents, SearchError> {
    let notes = if plan.is_exact() {
        Notes::Distances(vec![UNREACHED; plan.slot_count() as usize])
    } else {
        Notes::SmallLayers(SmallLayers::new(plan.list_limit))
    };
    let mut recorder = Recorder::new(notes, on_layer);
    // The search always works on codes, even where whole distances are kept in the end.
    let mut codes = vec![0u128; plan.plane_word_count()];
    match plan.planes {
        2 => search::<2>(plan, &mut codes, &mut recorder, cancel)?,
        _ => search::<3>(plan, &mut codes, &mut recorder, cancel)?,
    }
    let distances = match recorder.notes {
        Notes::Distances(distances) => Distances::Exact(distances),
        Notes::SmallLayers(layers) => Distances::Coded { codes, small_layers: layers.finished },
    };
    Ok(Contents { layer_sizes: recorder.layer_sizes, distances })
}

/// Writes the code of every reachable board to `codes`, which has `P` planes for each word.
fn search<const P: usize>(
    plan: &DensePlan,
    codes: &mut [u128],
    recorder: &mut Recorder,
    cancel: &Cancel,
) -> Result<(), SearchError> {
    let (table, _): (&mut [Planes<P>], _) = codes.as_chunks_mut();
    let origins: Vec<Slot> =
        plan.space.origins.iter().map(|origin| plan.layout.slot(origin)).collect();
    for origin in &origins {
        mark(&mut table[origin.word()], origin.mask(), &uniform(0));
        recorder.record(origin.word(), &[origin.mask()]);
    }
    recorder.finish_layer(origins.len() as u64)?;

    let graph = match &plan.layout {
        Layout::Blocked(blocked) => blocked.graph(),
        Layout::ByRuns(by_runs) => by_runs.graph(cancel)?,
        Layout::Flat(ranker) => {
            let mut sweep = FlatSweep::new(&plan.space, ranker, &origins);
            return add_layers(recorder, |depth, recorder| {
                sweep.next_layer(depth, table, recorder, cancel)
            });
        }
    };
    let mut sweep = BlockedSweep::new(&graph, &origins);
    add_layers(recorder, |depth, recorder| sweep.next_layer(depth, table, recorder, cancel))
}

/// Calls `next_layer` with each depth in turn, until it finds no board.
fn add_layers(
    recorder: &mut Recorder,
    mut next_layer: impl FnMut(u32, &mut Recorder) -> Result<u64, Cancelled>,
) -> Result<(), SearchError> {
    loop {
        let size = next_layer(recorder.depth(), recorder)?;
        if size == 0 {
            return Ok(());
        }
        recorder.finish_layer(size)?;
    }
}
