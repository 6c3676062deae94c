//! The moves as plain rearrangements, so that a bound need not tell slides from other moves.

use fewest_puzzle::{Action, Cell, Tile};

/// A tile that goes from one cell to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Transfer {
    pub from: Cell,
    pub to: Cell,
}

/// One rearrangement: a move, or a slide with its blank in one particular cell.
pub(super) struct Step {
    /// The tiles that change their cells. For a slide, the blank is the second.
    pub transfers: Vec<Transfer>,
    is_slide: bool,
}

/// Every rearrangement that the moves can make.
pub(crate) struct Steps {
    pub(super) all: Vec<Step>,
    pub(super) cells: usize,
    /// The tiles that some move slides.
    pub(super) blanks: Vec<Tile>,
    by_move: Vec<StepsOfMove>,
}

/// The indices of the steps of one move.
enum StepsOfMove {
    Always(usize),
    /// It depends on the cell of `blank`.
    ByCell {
        blank: Tile,
        steps: Vec<Option<u32>>,
    },
}

impl Step {
    /// The transfers, but for that of a sliding blank.
    pub fn carried(&self) -> &[Transfer] {
        if self.is_slide { &self.transfers[..1] } else { &self.transfers }
    }

    /// For each of `cells` cells, the cell that its tile comes from.
    pub fn sources(&self, cells: usize) -> Vec<Cell> {
        let mut sources: Vec<Cell> = (0..cells).map(Cell::at).collect();
        for transfer in &self.transfers {
            sources[transfer.to.index()] = transfer.from;
        }
        sources
    }
}

impl Steps {
    /// Returns `None` if some action adds to cells.
    pub fn new(actions: &[Action], cells: usize) -> Option<Self> {
        let mut steps = Self { all: Vec::new(), cells, blanks: Vec::new(), by_move: Vec::new() };
        for action in actions {
            let of_move = match action {
                Action::Advance { .. } => return None,
                Action::Permute(sources) => StepsOfMove::Always(steps.add_permutation(sources)),
                Action::Slide { blank, target } => {
                    steps.blanks.push(*blank);
                    let by_cell =
                        (0..cells).map(|cell| steps.add_slide(Cell::at(cell), target[cell]));
                    StepsOfMove::ByCell { blank: *blank, steps: by_cell.collect() }
                }
            };
            steps.by_move.push(of_move);
        }
        steps.blanks.sort();
        steps.blanks.dedup();
        Some(steps)
    }

    fn add_permutation(&mut self, sources: &[Cell]) -> usize {
        let all = sources.iter().enumerate().map(|(to, &from)| Transfer { from, to: Cell::at(to) });
        let transfers = all.filter(|transfer| transfer.from != transfer.to).collect();
        self.all.push(Step { transfers, is_slide: false });
        self.all.len() - 1
    }

    /// A slide that leaves the blank where it is counts as impossible, as no shortest path has it.
    fn add_slide(&mut self, blank_cell: Cell, target: Option<Cell>) -> Option<u32> {
        let target = target.filter(|&target| target != blank_cell)?;
        let transfers = vec![
            Transfer { from: target, to: blank_cell },
            Transfer { from: blank_cell, to: target },
        ];
        self.all.push(Step { transfers, is_slide: true });
        Some(self.all.len() as u32 - 1)
    }

    /// The index of the step that a move makes on `board`, or `None` if it is impossible there.
    #[inline(always)]
    pub fn of_move(&self, move_index: usize, board: &[Tile]) -> Option<usize> {
        match &self.by_move[move_index] {
            StepsOfMove::Always(step) => Some(*step),
            StepsOfMove::ByCell { blank, steps } => {
                let cell = memchr::memchr(blank.0, bytemuck::cast_slice(board))?;
                Some(steps[cell]? as usize)
            }
        }
    }
}
