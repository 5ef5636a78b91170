//! Indices for states whose levels do not fit in 64 bits, and for the nodes of a tree search.

use hashbrown::HashTable;
use waterjug_model::{MAX_JUGS, Step};

use super::steps::{compute_weighted_sum, update_weighted_sum};
use crate::State;

/// Pseudorandom odd numbers. With these as weights, a successor's hash follows from its parent's.
const HASH_WEIGHTS: [u64; MAX_JUGS] = {
    let mut weights = [0; MAX_JUGS];
    let mut weight: u64 = 0x9E37_79B9_7F4A_7C15;
    let mut jug = 0;
    while jug < MAX_JUGS {
        weight = (weight ^ (weight >> 31)).wrapping_mul(0xBF58_476D_1CE4_E5B9) | 1;
        weights[jug] = weight;
        jug += 1;
    }
    weights
};

/// Which states the interner recognises when they occur again. Any other gets a new index, so a
/// search cannot tell that it has been there before.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum DuplicateDetection {
    /// That is a graph search.
    #[default]
    All,
    /// That is a tree search.
    Nothing,
    /// Those on the path of a depth-first tree search, whose indices are their depths.
    Path,
}

/// Stores states, and gives each an index in the order of insertion.
#[derive(Debug, Default)]
pub(crate) struct Interner {
    pub(crate) detection: DuplicateDetection,
    jug_count: usize,
    /// The levels of every state, one state after another.
    levels: Vec<u64>,
    indices: HashTable<u32>,
}

impl Interner {
    pub(super) fn reset(&mut self, jug_count: usize) {
        self.detection = DuplicateDetection::All;
        self.jug_count = jug_count;
        self.levels.clear();
        self.indices.clear();
    }

    #[inline]
    #[expect(clippy::cast_possible_truncation, reason = "a state's index is below 2^32")]
    pub(super) fn get_levels(&self, state: State) -> &[u64] {
        &self.levels[state.0 as usize * self.jug_count..][..self.jug_count]
    }

    #[inline]
    pub(super) fn compute_hash(levels: &[u64]) -> u64 {
        compute_weighted_sum(levels.iter().copied().take(MAX_JUGS), |jug| HASH_WEIGHTS[jug])
    }

    /// The hash of the levels after `step`, given their `hash` before it.
    #[inline]
    pub(super) fn update_hash(hash: u64, step: Step) -> u64 {
        update_weighted_sum(hash, step, |jug| HASH_WEIGHTS[jug])
    }

    /// The state with these levels, which have this `hash`.
    #[inline(always)]
    pub(super) fn intern(&mut self, levels: &[u64], hash: u64) -> State {
        if self.detection == DuplicateDetection::Nothing {
            self.levels.extend_from_slice(levels);
            return State((self.levels.len() / self.jug_count - 1) as u64);
        }
        let is_same = |&index: &u32| {
            self.get_levels(State(index.into())).iter().zip(levels).all(|(a, b)| a == b)
        };
        if let Some(&index) = self.indices.find(mix_bits(hash), is_same) {
            return State(index.into());
        }
        // The path recognises a state only from `push_latest`, and until then its levels are replaced.
        let index = self.indices.len();
        self.levels.truncate(index * self.jug_count);
        self.levels.extend(levels.iter().copied());
        if self.detection == DuplicateDetection::All {
            self.insert_latest(hash);
        }
        State(index as u64)
    }

    #[inline(always)]
    #[expect(clippy::cast_possible_truncation, reason = "a state's index is below 2^32")]
    fn insert_latest(&mut self, hash: u64) {
        let Self { jug_count, levels, indices, .. } = self;
        indices.insert_unique(mix_bits(hash), indices.len() as u32, |&index| {
            mix_bits(Self::compute_hash(&levels[index as usize * *jug_count..][..*jug_count]))
        });
    }

    /// Adds to the path the latest state that was not on it.
    pub(crate) fn push_latest(&mut self) {
        self.insert_latest(Self::compute_hash(self.get_levels(State(self.indices.len() as u64))));
    }

    /// Removes the last state of the path, unless that is the start.
    pub(crate) fn pop(&mut self) {
        let last = self.indices.len() - 1;
        let hash = mix_bits(Self::compute_hash(self.get_levels(State(last as u64))));
        if last > 0
            && let Ok(entry) = self.indices.find_entry(hash, |&index| index as usize == last)
        {
            entry.remove();
        }
    }
}

/// The table reads a hash's lowest bits, which in a weighted sum are the least mixed.
#[inline]
fn mix_bits(hash: u64) -> u64 {
    hash ^ (hash >> 32)
}
