//! A solver's options: the cost to minimise, and its limits.

use crate::{Cost, Setup};

/// How a solver is asked to work.
#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// The cost to minimise, for solvers that have a choice.
    pub minimize: Option<Cost>,
    /// The maximum number of states that a search may hold; see [`Options::get_state_limit`] for the default.
    pub max_states: Option<u32>,
    /// The maximum number of expansions of a search that can expand a state again, or steps of a closed form's
    /// arithmetic; see [`Options::get_work_limit`] for the default.
    pub max_work: Option<u64>,
    /// Whether to try [`Puzzle::precheck`](crate::Puzzle::precheck) before searching.
    pub precheck: bool,
    /// Called periodically during a long search, on the thread that runs it.
    pub on_progress: Option<fn(Progress)>,
}

/// How far a search has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    /// The states that it has expanded.
    pub expanded: u64,
    /// The states that it holds.
    pub stored: u64,
    /// Its limit on states.
    pub max_states: u64,
}

impl Options {
    /// The default options, but minimising `cost`.
    pub fn minimizing(cost: Cost) -> Self {
        Self { minimize: Some(cost), ..Self::default() }
    }

    /// The maximum number of states for any search of `setup`. A search that needs less memory for
    /// each state may use [`Self::compute_state_limit`] instead.
    #[inline]
    pub fn get_state_limit(&self, setup: &Setup) -> u32 {
        self.compute_state_limit(|| estimate_bytes_per_state(setup))
    }

    /// The maximum number of states for a search that takes `get_bytes_per_state` for each. By
    /// default it is as many whole millions as fit in 3 GiB, which leaves 1 GiB for a verifier.
    #[inline]
    pub fn compute_state_limit(&self, get_bytes_per_state: impl FnOnce() -> u32) -> u32 {
        const MEMORY_BYTES: u32 = 3 << 30;
        const MILLION: u32 = 1_000_000;
        self.max_states.unwrap_or_else(|| MEMORY_BYTES / get_bytes_per_state() / MILLION * MILLION)
    }

    /// The maximum number of expansions or steps that a solver may spend on `setup`. Some can run for a long time
    /// without holding more states, so by default they get ten for each state allowed.
    #[inline]
    pub fn get_work_limit(&self, setup: &Setup) -> u64 {
        self.max_work.unwrap_or_else(|| 10 * u64::from(self.get_state_limit(setup)))
    }

    /// An upper estimate of the memory that one search of `setup` takes.
    pub fn estimate_search_bytes(&self, setup: &Setup, is_tree_search: bool) -> u64 {
        let max_node_count = if is_tree_search { u64::MAX } else { setup.max_state_count() };
        max_node_count.min(self.get_state_limit(setup).into())
            * u64::from(estimate_bytes_per_state(setup))
    }
}

/// The memory that the most demanding search takes for each state that it holds.
#[inline]
#[expect(clippy::cast_possible_truncation, reason = "there are at most 16 jugs")]
fn estimate_bytes_per_state(setup: &Setup) -> u32 {
    /// A node, its entries in hash tables that have just doubled, and its frontier entry.
    const NODE: u32 = 160;
    /// A state can be in a frontier once for each of several moves that lead to it.
    const PER_MOVE: u32 = 2;
    /// Levels that do not fit in one number together are stored one by one.
    const PER_LEVEL: u32 = 16;

    let capacities = &setup.reduced().capacities;
    let jugs = capacities.len() as u32;
    let bits: u32 = capacities.iter().map(|capacity| capacity.bit_width()).sum();
    let levels = if bits < u64::BITS { 0 } else { PER_LEVEL * jugs };
    NODE + PER_MOVE * jugs * (jugs + 1) + levels
}

impl Default for Options {
    fn default() -> Self {
        Self { minimize: None, max_states: None, max_work: None, precheck: true, on_progress: None }
    }
}
