//! Splitting a sweep's cases into batches: large enough to make locking rare, and small enough to
//! share the work evenly among the threads.

use std::{
    iter::Peekable,
    sync::{Arc, Mutex},
};

use waterjug_verify::Case;

use crate::{
    BoxedSolver, Settings,
    memory::estimate_setup_bytes,
    reference_cache::{ReferenceCache, SharedReference},
};

/// A batch ends before its puzzles would have more states than this in all.
const MAX_STATES_PER_BATCH: u64 = 1 << 21;

/// What has been computed for one setup. The batches that have its cases share it, and it is
/// freed with the last of them.
pub(crate) struct SetupCache<'a> {
    pub(crate) reference: SharedReference,
    /// Sets of solvers that no batch is using, which may hold tables for these capacities.
    pub(crate) idle_solvers: Mutex<Vec<Vec<BoxedSolver<'a>>>>,
}

/// Consecutive cases, grouped by setup.
pub(crate) type Batch<'a> = Vec<(Arc<SetupCache<'a>>, Vec<Case>)>;

pub(crate) struct Batches<'a, I: Iterator> {
    cases: Peekable<I>,
    settings: Settings,
    /// Whether the solvers search a setup once for all its cases, which should then stay together.
    is_batched: bool,
    /// For the next case, if the last batch ended among the cases of its setup.
    next_cache: Option<Arc<SetupCache<'a>>>,
    reference_cache: ReferenceCache,
}

impl<I: Iterator<Item = Case>> Batches<'_, I> {
    pub(crate) fn new(cases: I, settings: &Settings, is_batched: bool) -> Self {
        let (cases, reference_cache) = (cases.peekable(), ReferenceCache::new());
        Self { cases, settings: *settings, is_batched, next_cache: None, reference_cache }
    }
}

impl<'a, I: Iterator<Item = Case>> Iterator for Batches<'a, I> {
    /// A batch, and the bytes that its largest setup may need.
    type Item = (Batch<'a>, u64);

    fn next(&mut self) -> Option<Self::Item> {
        let (mut batch, mut bytes) = (Batch::new(), 0);
        let mut remaining_case_count = self.settings.batch_size;
        let mut remaining_state_count = MAX_STATES_PER_BATCH;
        while let Some(setup) = self.cases.peek().map(|case| case.puzzle.setup().clone()) {
            let fitting_count =
                usize::try_from(remaining_state_count / setup.max_state_count()).unwrap_or(0);
            let max_case_count = fitting_count.min(remaining_case_count);
            if max_case_count == 0 && !batch.is_empty() {
                break;
            }
            let is_same = |case: &Case| *case.puzzle.setup() == setup;
            let same_setup = std::iter::from_fn(|| self.cases.next_if(is_same));
            let max_count = if self.is_batched { self.settings.batch_size } else { max_case_count };
            let cases: Vec<Case> = same_setup.take(max_count.max(1)).collect();
            let traversal_count = if self.is_batched { 1 } else { cases.len() as u64 };
            let states = setup.max_state_count().saturating_mul(traversal_count);
            remaining_case_count = remaining_case_count.saturating_sub(cases.len());
            remaining_state_count = remaining_state_count.saturating_sub(states);

            let cache = self.next_cache.take().unwrap_or_else(|| {
                let reference = self.reference_cache.get_or_create(&setup);
                Arc::new(SetupCache { reference, idle_solvers: Mutex::default() })
            });
            if self.cases.peek().is_some_and(is_same) {
                self.next_cache = Some(Arc::clone(&cache));
            }
            batch.push((cache, cases));
            bytes = bytes.max(estimate_setup_bytes(&setup, &self.settings));
        }
        (!batch.is_empty()).then_some((batch, bytes))
    }
}
