//! Statistics for each pair of capacities (a, b), for the heatmaps.

use rustc_hash::FxHashMap;

/// Past this many cells, neighbouring capacities share one.
const MAX_CELL_COUNT: usize = 200 * 200;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct GridCell {
    pub(crate) hardest: Option<u128>,
    pub(crate) solvable: u64,
    pub(crate) impossible: u64,
    pub(crate) unsettled: u64,
}

impl GridCell {
    fn merge(&mut self, other: Self) {
        self.hardest = self.hardest.max(other.hardest);
        self.solvable += other.solvable;
        self.impossible += other.impossible;
        self.unsettled += other.unsettled;
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Grid {
    /// Along each axis, 2 to this power capacities share a cell.
    pub(crate) shifts: [u32; 2],
    pub(crate) cells: FxHashMap<[u64; 2], GridCell>,
}

impl Grid {
    pub(super) fn add(
        &mut self,
        capacities: [u64; 2],
        fewest_moves: Option<u128>,
        is_impossible: bool,
    ) {
        let key = [0, 1].map(|axis| capacities[axis] >> self.shifts[axis]);
        self.cells.entry(key).or_default().merge(GridCell {
            hardest: fewest_moves,
            solvable: fewest_moves.is_some().into(),
            impossible: is_impossible.into(),
            unsettled: (fewest_moves.is_none() && !is_impossible).into(),
        });
        while self.cells.len() > MAX_CELL_COUNT {
            self.coarsen();
        }
    }

    /// The number of cells from the first to the last along an axis.
    pub(crate) fn measure_side(&self, axis: usize) -> u64 {
        let keys = || self.cells.keys().map(|key| key[axis]);
        keys().max().unwrap_or(0) - keys().min().unwrap_or(0) + 1
    }

    /// Halves the number of cells along the longer side.
    pub(crate) fn coarsen(&mut self) {
        let axis = usize::from(self.measure_side(1) > self.measure_side(0));
        self.shifts[axis] += 1;
        for (mut key, cell) in std::mem::take(&mut self.cells) {
            key[axis] >>= 1;
            self.cells.entry(key).or_default().merge(cell);
        }
    }
}
