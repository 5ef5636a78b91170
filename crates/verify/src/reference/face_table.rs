//! An array with a cell for each state that a move can lead to.
//!
//! After a move some jug is empty or full, so the state lies on a face of the grid of levels. Its
//! cell is on the face of the first such jug. The solvers number their states in another way.
//! A small grid of three or more jugs is stored whole, which spares each move the search for a face.

/// At 4 bytes each.
const MAX_CELL_COUNT: u64 = 1 << 25;
const MAX_WHOLE_GRID_CELL_COUNT: u64 = 1 << 16;

#[derive(Debug)]
pub(super) struct FaceTable {
    capacities: Vec<u64>,
    /// For each jug, a row: the offset of its two faces, whose cells alternate, and then each
    /// jug's stride on them. For the whole grid, just each jug's stride.
    strides: Vec<u64>,
    /// Each is 0 at first. The first is for all the states on no face, of which only the start is reachable.
    cells: Vec<u32>,
    is_whole_grid: bool,
}

#[expect(clippy::cast_possible_truncation, reason = "a cell's index is below MAX_CELL_COUNT")]
impl FaceTable {
    /// `None` if the table would be too large.
    pub(super) fn count_cells(capacities: &[u64]) -> Option<u64> {
        let count_face_cells = |jug: usize| {
            let others = capacities.iter().enumerate().filter(|other| other.0 != jug);
            others.fold(2_u64, |count, (_, capacity)| count.saturating_mul(capacity + 1))
        };
        let count = (0..capacities.len()).map(count_face_cells).fold(1, u64::saturating_add);
        (count <= MAX_CELL_COUNT).then_some(count)
    }

    /// [`Self::count_cells`] must allow these capacities.
    pub(super) fn new(capacities: &[u64]) -> Self {
        let mut strides = Vec::with_capacity(capacities.len() * (capacities.len() + 1));
        let mut cell_count = append_strides(&mut strides, capacities, None, 1);
        let is_whole_grid = capacities.len() > 2 && cell_count <= MAX_WHOLE_GRID_CELL_COUNT;
        if !is_whole_grid {
            strides.clear();
            cell_count = 1;
            for face_jug in 0..capacities.len() {
                strides.push(cell_count);
                cell_count += append_strides(&mut strides, capacities, Some(face_jug), 2);
            }
        }
        let cells = vec![0; cell_count as usize];
        Self { capacities: capacities.to_vec(), strides, cells, is_whole_grid }
    }

    #[inline(always)]
    pub(super) fn compute_cell(&self, levels: &[u64]) -> u32 {
        let compute_position = |strides: &[u64]| -> u64 {
            levels.iter().zip(strides).map(|(level, stride)| level * stride).sum()
        };
        // The length is a constant here, so two jugs pay nothing for this test.
        if levels.len() > 2 && self.is_whole_grid {
            return compute_position(&self.strides[..levels.len()]) as u32;
        }
        let capacities = &self.capacities[..levels.len()];
        // A mask takes no branch for each jug, which the processor could not predict.
        let [mut is_empty, mut is_full] = [0_u32; 2];
        for (jug, &level) in levels.iter().enumerate() {
            is_empty |= u32::from(level == 0) << jug;
            is_full |= u32::from(level == capacities[jug]) << jug;
        }
        let face_jug = (is_empty | is_full).trailing_zeros() as usize;
        if face_jug >= levels.len() {
            return 0;
        }
        let row = &self.strides[face_jug * (levels.len() + 1)..][..=levels.len()];
        (row[0] + compute_position(&row[1..]) + u64::from(!is_empty >> face_jug & 1)) as u32
    }

    #[inline(always)]
    pub(super) fn get(&self, cell: u32) -> u32 {
        self.cells[cell as usize]
    }

    #[inline(always)]
    pub(super) fn set(&mut self, levels: &[u64], value: u32) {
        let cell = self.compute_cell(levels);
        self.cells[cell as usize] = value;
    }
}

/// Appends each jug's stride, from `stride` on and 0 for `face_jug`. Returns the number of cells.
fn append_strides(
    strides: &mut Vec<u64>,
    capacities: &[u64],
    face_jug: Option<usize>,
    mut stride: u64,
) -> u64 {
    for (jug, capacity) in capacities.iter().enumerate() {
        let is_fixed = face_jug == Some(jug);
        strides.push(if is_fixed { 0 } else { stride });
        stride *= if is_fixed { 1 } else { capacity + 1 };
    }
    stride
}
