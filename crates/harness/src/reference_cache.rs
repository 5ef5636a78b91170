//! Keeping the reference of a small setup that recurs, as in a puzzle file in random order.

use std::{
    hash::BuildHasher,
    sync::{Arc, Mutex},
};

use rustc_hash::{FxBuildHasher, FxHashMap};
use waterjug_model::Setup;
use waterjug_verify::Reference;

use crate::memory::estimate_reference_bytes;

/// The memory that all the cached references may take.
const BUDGET_BYTES: u64 = 32 << 20;
/// The number of slots for the hashes of recent setups.
const RECENT_SLOT_COUNT: usize = 1 << 14;

/// A setup's reference. It is created by the first worker that needs it.
pub(crate) type SharedReference = Arc<Mutex<Option<Reference>>>;

/// A setup is cached only when it comes a second time, so a sweep of ranges caches nothing.
pub(crate) struct ReferenceCache {
    references: FxHashMap<Setup, SharedReference>,
    recent_hashes: Vec<u64>,
    free_bytes: u64,
}

impl ReferenceCache {
    pub(crate) fn new() -> Self {
        let recent_hashes = vec![0; RECENT_SLOT_COUNT];
        Self { references: FxHashMap::default(), recent_hashes, free_bytes: BUDGET_BYTES }
    }

    #[expect(clippy::cast_possible_truncation, reason = "only the low bits select a slot")]
    pub(crate) fn get_or_create(&mut self, setup: &Setup) -> SharedReference {
        if let Some(reference) = self.references.get(setup) {
            return Arc::clone(reference);
        }
        let reference = SharedReference::default();
        let hash = FxBuildHasher.hash_one(setup);
        let slot = &mut self.recent_hashes[hash as usize % RECENT_SLOT_COUNT];
        if std::mem::replace(slot, hash) == hash
            && let Some(free_bytes) = self.free_bytes.checked_sub(estimate_reference_bytes(setup))
        {
            self.free_bytes = free_bytes;
            self.references.insert(setup.clone(), Arc::clone(&reference));
        }
        reference
    }
}
