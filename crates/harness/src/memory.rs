//! How much memory work in parallel may use, and how much a puzzle needs.

use waterjug_model::Setup;

use crate::Settings;

/// What all the puzzles in progress may be expected to take together.
pub(crate) const BUDGET_BYTES: u64 = 2 << 30;

/// An upper estimate of what the solvers and the reference take for one setup.
pub(crate) fn estimate_setup_bytes(setup: &Setup, settings: &Settings) -> u64 {
    let tree_bytes = if settings.has_tree_search {
        settings.options.estimate_search_bytes(setup, true)
    } else {
        0
    };
    let jugs = setup.jugs() as u64;
    let bytes_per_state = 600 + 64 * jugs * jugs;
    setup.max_state_count().saturating_mul(bytes_per_state).max(tree_bytes).min(BUDGET_BYTES)
}

/// How many searches of `setup` fit in memory together.
pub(crate) fn count_parallel_searches(setup: &Setup, settings: &Settings) -> usize {
    /// 3.75 GiB. The reference needs none of it, since it begins when the searches have ended.
    const BYTES: u64 = 15 << 28;
    let count =
        BYTES / settings.options.estimate_search_bytes(setup, settings.has_tree_search).max(1);
    usize::try_from(count.max(1)).unwrap_or(usize::MAX)
}

/// An estimate of what the reference for a small setup takes once it has settled every goal.
pub(crate) fn estimate_reference_bytes(setup: &Setup) -> u64 {
    let jug_count = setup.jugs() as u64;
    let bytes_per_state = 80 + 4 * jug_count * (jug_count + 3);
    // Its tables are indexed by amount, and so do not shrink with the gcd.
    let cell_count = setup.max_state_count().saturating_mul(setup.reduced().unit);
    cell_count.saturating_mul(bytes_per_state).saturating_add(4096)
}
