//! D(v): the minimum L1 norm of the capacity coefficients that give v.

use waterjug_model::Levels;
use waterjug_search::SparseArray;

/// While the capacities sum to less than this, the table may grow to hold every amount.
const MAX_DENSE_SUM: u64 = 1 << 25;
/// For a larger sum, the table stops growing before it would hold more entries than this.
const MAX_SPARSE_ENTRY_COUNT: usize = 1 << 22;

/// The table behind a [`Bound`](crate::Bound), which can be reused for the same capacities: D(v) is
/// the minimum Σ|kⱼ| with Σ kⱼ·cⱼ = v, found by breadth-first search over the integers.
///
/// D(−v) = D(v), so only v ≥ 0 is kept. The terms of a sum can always be ordered so that it stays
/// within the larger of v and the largest capacity, so the search need not exceed the sum of the
/// capacities. It grows only on demand, so an easy puzzle never pays for a large table.
#[derive(Clone, Debug, Default)]
pub struct CoefficientTable {
    capacities: Option<Levels>,
    sum: u64,
    /// D(v) + 1, for each v within `radius`.
    table: SparseArray<u32>,
    entry_count: usize,
    pub(crate) max_entry_count: usize,
    radius: u32,
    /// The amounts at exactly `radius`.
    layer: Vec<u64>,
    next_layer: Vec<u64>,
}

impl CoefficientTable {
    /// Makes this the table of `capacities`, keeping its entries if it already is.
    pub(crate) fn prepare(&mut self, capacities: &Levels) {
        if self.capacities.as_ref() == Some(capacities) {
            return;
        }
        self.capacities = Some(*capacities);
        self.sum = capacities.iter().sum();
        self.max_entry_count =
            if self.sum < MAX_DENSE_SUM { usize::MAX } else { MAX_SPARSE_ENTRY_COUNT };
        self.table.reset(self.sum + 1);
        *self.table.get_mut(0) = 1;
        self.entry_count = 1;
        self.radius = 0;
        self.layer.clear();
        self.layer.push(0);
    }

    /// Makes the next puzzle build the table again.
    pub fn clear_cache(&mut self) {
        self.capacities = None;
    }

    /// D(v), if the table has reached it. |v| is at most the sum of the capacities.
    #[inline]
    pub(crate) fn get(&self, v: i64) -> Option<u32> {
        self.table.get(v.unsigned_abs()).checked_sub(1)
    }

    /// A lower bound on D for every amount that is not in the table.
    pub(crate) fn get_missing_lower_bound(&self) -> u32 {
        if self.layer.is_empty() { u32::MAX } else { self.radius + 1 }
    }

    /// Grows the table by about a quarter. Returns false if it is complete or at its limit.
    pub(crate) fn grow(&mut self) -> bool {
        let radius_before = self.radius;
        let target_count = self.entry_count + self.entry_count / 4;
        while self.entry_count <= target_count && self.can_add_layer() {
            self.add_layer();
        }
        self.radius > radius_before
    }

    fn can_add_layer(&self) -> bool {
        let jug_count = self.capacities.as_ref().map_or(0, Levels::len);
        let max_added_count = self.layer.len() * 2 * jug_count;
        !self.layer.is_empty() && self.entry_count + max_added_count <= self.max_entry_count
    }

    fn add_layer(&mut self) {
        let capacities = self.capacities.as_deref().unwrap_or_default();
        self.radius += 1;
        self.next_layer.clear();
        for &v in &self.layer {
            for &capacity in capacities {
                for next in [v + capacity, v.abs_diff(capacity)] {
                    if next > self.sum {
                        continue;
                    }
                    let slot = self.table.get_mut(next);
                    if *slot == 0 {
                        *slot = self.radius + 1;
                        self.next_layer.push(next);
                    }
                }
            }
        }
        std::mem::swap(&mut self.layer, &mut self.next_layer);
        self.entry_count += self.layer.len();
    }
}
