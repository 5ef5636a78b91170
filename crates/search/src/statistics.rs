//! The counters of a search, and the enforcement of its limits.

use waterjug_model::{Counters, Options, Progress, Setup};

/// Progress is reported each time that this many more states are stored.
const STATES_BETWEEN_REPORTS: u64 = 1 << 16;

/// The search reached its limit before it could settle the puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GaveUp;

/// The counters of one search, and its limit.
#[derive(Debug, Default)]
pub struct Statistics {
    pub(crate) expanded: u64,
    pub(crate) generated: u64,
    stored: u64,
    /// How many times an expanded node has returned to the frontier.
    pub(crate) reopened: u64,
    max_frontier: u64,
    pub(crate) max_states: u64,
    max_expansions: u64,
    /// The value of `stored` at the limit or at the next report, whichever is first, so that one
    /// comparison tests both.
    checkpoint: u64,
    on_progress: Option<fn(Progress)>,
}

impl Statistics {
    /// The statistics of a search that holds only its start.
    #[inline]
    pub(crate) fn new(setup: &Setup, options: &Options, max_states: u32) -> Self {
        let max_states = max_states.into();
        let max_expansions = options.get_work_limit(setup);
        let checkpoint = STATES_BETWEEN_REPORTS.min(max_states);
        let on_progress = options.on_progress;
        let start = Self { stored: 1, max_frontier: 1, ..Self::default() };
        Self { max_states, max_expansions, checkpoint, on_progress, ..start }
    }

    /// Counts the expansion of a state, and the successors that it generated.
    #[inline]
    pub fn count_expansion(&mut self, generated: u32) {
        self.expanded += 1;
        self.generated += u64::from(generated);
    }

    /// Records that the frontier has `size` nodes.
    #[inline]
    pub(crate) fn record_frontier(&mut self, size: u64) {
        // A new maximum is rare, so a branch is cheaper than a store.
        if size > self.max_frontier {
            std::hint::cold_path();
            self.max_frontier = size;
        }
    }

    /// The size of a frontier that holds every stored node until it is expanded, and never again.
    #[inline]
    pub(crate) fn count_open(&self) -> u64 {
        self.stored - self.expanded
    }

    /// Adds `state_count` to the stored states, or gives up if that would exceed the limit.
    #[inline]
    pub fn store(&mut self, state_count: u64) -> Result<(), GaveUp> {
        if self.stored + state_count > self.checkpoint {
            self.pass_checkpoint(state_count)?;
        }
        self.stored += state_count;
        Ok(())
    }

    #[cold]
    fn pass_checkpoint(&mut self, state_count: u64) -> Result<(), GaveUp> {
        (self.stored + state_count <= self.max_states).ok_or(GaveUp)?;
        self.checkpoint = (self.stored + STATES_BETWEEN_REPORTS).min(self.max_states);
        self.report_progress();
        Ok(())
    }

    /// Gives up if `expanded` exceeds `max_expansions`. It is for searches that expand states again.
    #[inline]
    pub(crate) fn check_expansion_limit(&self) -> Result<(), GaveUp> {
        if self.expanded > self.max_expansions { Err(GaveUp) } else { Ok(()) }
    }

    pub(crate) fn report_progress(&self) {
        let Some(report) = self.on_progress else { return };
        let Self { expanded, stored, max_states, .. } = *self;
        report(Progress { expanded, stored, max_states });
    }

    /// How many states the search holds.
    #[inline]
    pub fn stored(&self) -> u64 {
        self.stored
    }

    /// The counters as they would be if the current expansion ended after `generated` successors.
    #[inline]
    pub(crate) fn get_counters_after(&self, generated: u32) -> Counters {
        let generated = Some(self.generated + u64::from(generated));
        let max_frontier = Some(self.max_frontier.max(self.count_open() - 1));
        Counters { expanded: self.expanded + 1, generated, max_frontier, ..self.counters() }
    }

    #[inline]
    pub(crate) fn counters(&self) -> Counters {
        Counters {
            expanded: self.expanded,
            generated: Some(self.generated),
            stored: Some(self.stored),
            max_frontier: Some(self.max_frontier),
        }
    }
}
