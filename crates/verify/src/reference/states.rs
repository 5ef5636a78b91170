//! The states of a graph, each stored once.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;
use waterjug_model::{Move, Setup};

use super::{face_table::FaceTable, graph::estimate_capacity, rules};

/// Stands for the index of a state that is not in the list.
pub(crate) const ABSENT: u32 = u32::MAX;
/// The dense table replaces the hash table once it has at most this many cells for each state, so
/// that a shallow search of a large space never pays for it.
const MAX_CELLS_PER_STATE: u64 = 256;
/// A dense table of this many cells is used from the start.
const FREE_CELL_COUNT: u64 = 1 << 16;

/// A list of distinct states, in which any can be found. They lie end to end, to save allocations.
#[derive(Debug)]
pub(crate) struct States {
    setup: Setup,
    jug_count: usize,
    count: usize,
    levels: Vec<u64>,
    lookup: Lookup,
}

#[derive(Debug)]
enum Lookup {
    /// With the number of states at which to switch to a dense table.
    Hashed(HashTable<u32>, u64),
    /// It holds 1 + each index, since zeroed memory costs nothing until it is touched.
    Dense(FaceTable),
}

fn hash(state: &[u64]) -> u64 {
    state.iter().fold(0, |hash, level| FxBuildHasher.hash_one((hash, level)))
}

#[expect(clippy::cast_possible_truncation, reason = "a graph has fewer than 2^32 states")]
impl States {
    /// A list that has only the start.
    pub(crate) fn new(setup: &Setup) -> Self {
        let lookup = match FaceTable::count_cells(setup.capacities()) {
            Some(..=FREE_CELL_COUNT) => Lookup::Dense(FaceTable::new(setup.capacities())),
            Some(count) => Lookup::Hashed(HashTable::new(), count / MAX_CELLS_PER_STATE),
            None => Lookup::Hashed(HashTable::new(), u64::MAX),
        };
        let levels = Vec::with_capacity(estimate_capacity(setup) * setup.jugs());
        let mut states =
            Self { setup: setup.clone(), jug_count: setup.jugs(), count: 0, levels, lookup };
        states.add(setup.start());
        states
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.count
    }

    #[inline]
    pub(crate) fn get(&self, index: usize) -> &[u64] {
        &self.levels[index * self.jug_count..][..self.jug_count]
    }

    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = &[u64]> {
        self.levels.chunks_exact(self.jug_count)
    }

    /// The index of `state`, which may be any list of numbers.
    pub(crate) fn find(&self, state: &[u64]) -> Option<usize> {
        let capacities = self.setup.capacities();
        let fits = state.len() == capacities.len()
            && state.iter().zip(capacities).all(|(level, capacity)| level <= capacity);
        let index = fits.then(|| match &self.lookup {
            Lookup::Dense(table) => table.get(table.compute_cell(state)).wrapping_sub(1),
            Lookup::Hashed(indices, _) => self.find_hashed(indices, state),
        });
        Some(index? as usize).filter(|&index| index < self.count && self.get(index) == state)
    }

    /// Fills `row` with the index of each move's next state, or with [`ABSENT`]. `levels` are those at
    /// `own_index`. Returns the number of moves that are allowed and change something.
    #[inline(always)]
    pub(super) fn find_successors<L: Copy + AsMut<[u64]>>(
        &self,
        moves: &[Move],
        own_index: u32,
        levels: L,
        row: &mut [u32],
    ) -> usize {
        let (mut move_index, mut edge_count) = (0, 0);
        let mut store = |amount: u64, value: u32| {
            row[move_index] = value;
            move_index += 1;
            edge_count += usize::from(amount > 0);
        };
        match &self.lookup {
            Lookup::Dense(table) => {
                rules::for_each_move(
                    &self.setup,
                    moves,
                    levels,
                    #[inline(always)]
                    |_, amount, next| store(amount, table.compute_cell(next)),
                );
                // In a loop of nothing but loads, the processor overlaps their cache misses.
                for entry in row {
                    *entry = table.get(*entry).wrapping_sub(1);
                }
            }
            Lookup::Hashed(indices, _) => {
                rules::for_each_move(&self.setup, moves, levels, |_, amount, next| {
                    let index =
                        if amount > 0 { self.find_hashed(indices, next) } else { own_index };
                    store(amount, index);
                });
            }
        }
        edge_count
    }

    #[inline(never)]
    fn find_hashed(&self, indices: &HashTable<u32>, state: &[u64]) -> u32 {
        let is_state = |&index: &u32| self.get(index as usize).iter().eq(state);
        indices.find(hash(state), is_state).copied().unwrap_or(ABSENT)
    }

    /// Adds a reachable `state` that is absent, and returns its index.
    #[inline(always)]
    pub(crate) fn add(&mut self, state: &[u64]) -> u32 {
        let index = self.count as u32;
        self.count += 1;
        self.levels.extend_from_slice(state);
        match &mut self.lookup {
            Lookup::Dense(table) => table.set(state, index + 1),
            Lookup::Hashed(..) => self.insert_hashed(index),
        }
        index
    }

    #[inline(never)]
    fn insert_hashed(&mut self, index: u32) {
        if let Lookup::Hashed(indices, max_count) = &mut self.lookup
            && u64::from(index) < *max_count
        {
            let hash_at = |&index: &u32| {
                hash(&self.levels[index as usize * self.jug_count..][..self.jug_count])
            };
            indices.insert_unique(hash_at(&index), index, hash_at);
            return;
        }
        let mut table = FaceTable::new(self.setup.capacities());
        for (value, state) in (1..).zip(self.iter()) {
            table.set(state, value);
        }
        self.lookup = Lookup::Dense(table);
    }
}
