//! The nearest state that has each amount, which serves every target of a sweep.

use rustc_hash::FxHashMap;
use waterjug_model::{Place, Setup};

/// Larger amounts are hashed.
const MAX_DENSE_AMOUNT: u64 = 1 << 14;
const ABSENT: u32 = u32::MAX;

/// For each amount in one place, the position of a state in a search's list of settled states.
#[derive(Debug)]
pub(super) struct AmountTable {
    dense: Vec<u32>,
    hashed: FxHashMap<u64, u32>,
    /// The length of the prefix of that list which has been entered here.
    pub(super) scanned_count: usize,
}

#[expect(clippy::cast_possible_truncation, reason = "only an amount within the array is cast")]
impl AmountTable {
    pub(super) fn new(place: Place, setup: &Setup) -> Self {
        let length = place.get_capacity(setup.capacities()).min(MAX_DENSE_AMOUNT) + 1;
        let dense = vec![ABSENT; length as usize];
        Self { dense, hashed: FxHashMap::default(), scanned_count: 0 }
    }

    #[inline]
    pub(super) fn get(&self, amount: u64) -> Option<u32> {
        let is_dense = amount < self.dense.len() as u64;
        let position =
            if is_dense { self.dense[amount as usize] } else { *self.hashed.get(&amount)? };
        (position != ABSENT).then_some(position)
    }

    /// The entry for `amount`, which is set to `position` if there is none. Positions must not fall.
    #[inline(always)]
    pub(super) fn get_or_insert(&mut self, amount: u64, position: u32) -> &mut u32 {
        if amount >= self.dense.len() as u64 {
            return self.hashed.entry(amount).or_insert(position);
        }
        let entry = &mut self.dense[amount as usize];
        *entry = position.min(*entry);
        entry
    }
}
