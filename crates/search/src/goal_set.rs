//! The goals of a batch, all of which one traversal looks for.
//!
//! The order in which BFS, DFS and uniform-cost search expand states does not depend on the goal. So
//! the node and the counters at a goal's first hit are those of a search for that goal alone. The
//! search itself sees only the last goal, and ends there as it would for one.

use waterjug_model::{Counters, Goal, GoalKind, Jug, Levels, Place, Setup};

use crate::{SparseArray, State, StateSpace, parents::NodeId};

/// The node and the counters at which a search first met a goal.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hit {
    pub(crate) node: NodeId,
    pub(crate) counters: Counters,
}

/// Goals of one [`GoalKind`]. It is empty in a search for one goal.
#[derive(Debug, Default)]
pub(crate) struct GoalSet {
    /// The kind of the goals, and the capacities, in the reduced setup.
    kind: GoalKind,
    capacities: Levels,
    /// By a goal's key, which is its amount or the number of its state, 1 + the index of the goal if it is pending, and otherwise 0.
    pending: SparseArray<u32>,
    pending_count: usize,
    /// The goals that the latest state met.
    matched: Vec<usize>,
    hits: Vec<Option<Hit>>,
}

impl GoalSet {
    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.hits.is_empty()
    }

    /// The number of keys for goals of this `kind`, unless a set cannot hold such goals.
    pub(crate) fn count_keys(setup: &Setup, kind: GoalKind) -> Option<u64> {
        let reduced = setup.reduced();
        match kind {
            GoalKind::Amount(place) => {
                Some(place.get_capacity(setup.capacities()) / reduced.unit + 1)
                    .filter(|&count| count > 1)
            }
            GoalKind::State => {
                reduced.capacities.iter().try_fold(1, |count, c| (c + 1).checked_mul(count))
            }
        }
    }

    /// Prepares for goals of this `kind`, which must have [keys](Self::count_keys).
    pub(crate) fn reset(&mut self, setup: &Setup, kind: GoalKind) {
        let reduced = setup.reduced();
        let rename = |jug| Jug::at(reduced.jugs.partition_point(|&other| other < jug));
        self.kind = match kind {
            GoalKind::Amount(Place::Jug(jug)) => GoalKind::Amount(Place::Jug(rename(jug))),
            kind => kind,
        };
        self.capacities = reduced.capacities;
        self.pending.reset(Self::count_keys(setup, kind).expect("the goals have keys"));
        self.pending_count = 0;
        self.hits.clear();
    }

    /// The key of `goal`, unless no state can meet it.
    #[inline]
    fn compute_key(&self, setup: &Setup, goal: &Goal) -> Option<u64> {
        let reduced = setup.reduced();
        match (self.kind, goal) {
            (GoalKind::Amount(place), &Goal::Amount(_, amount)) => {
                let level = amount / reduced.unit;
                (level * reduced.unit == amount && level <= place.get_capacity(&self.capacities))
                    .then_some(level)
            }
            (GoalKind::State, Goal::State(levels)) => {
                let fits = levels
                    .iter()
                    .zip(setup.capacities())
                    .all(|(level, capacity)| level <= capacity);
                let in_units = reduced.in_units(levels).filter(|_| fits)?;
                Some(compute_state_key(&in_units, &self.capacities))
            }
            _ => unreachable!("every goal of a batch is of its kind"),
        }
    }

    /// Adds `goal` unless it is there, and returns its index.
    #[expect(clippy::cast_possible_truncation, reason = "a batch is far smaller than 2^32")]
    pub(crate) fn insert(&mut self, setup: &Setup, goal: &Goal) -> usize {
        // Without the precheck, a goal that no state can meet stays pending to the end.
        let mut unused = 0;
        let entry =
            self.compute_key(setup, goal).map_or(&mut unused, |key| self.pending.get_mut(key));
        if *entry == 0 {
            self.hits.push(None);
            self.pending_count += 1;
            *entry = self.hits.len() as u32;
        }
        *entry as usize - 1
    }

    /// Ends the batch, and returns each goal's hit. A goal with none takes the search's own result.
    pub(crate) fn take_hits(&mut self) -> Vec<Option<Hit>> {
        self.pending_count = 0;
        std::mem::take(&mut self.hits)
    }

    /// Whether `state` meets the one goal of `space`, or else any pending goal. If it does, the
    /// caller must follow with [`Self::record_hit`].
    #[inline(always)]
    pub(crate) fn match_state(&mut self, space: &impl StateSpace, state: State) -> bool {
        space.layout().goal.may_be_met_by(state) && self.match_levels(*space, state)
    }

    /// In a batch, this moves the goals that `state` meets from `pending` to `matched`.
    #[cold]
    #[inline(never)]
    fn match_levels(&mut self, space: impl StateSpace, state: State) -> bool {
        space.with_levels(state, |levels| {
            if self.is_empty() {
                return space.are_goal(levels);
            }
            self.matched.clear();
            let mut match_key = |key| {
                if self.pending.get(key) != 0 {
                    self.matched.push(std::mem::take(self.pending.get_mut(key)) as usize - 1);
                }
            };
            match self.kind {
                GoalKind::Amount(place) => place.amounts(levels).for_each(match_key),
                GoalKind::State => match_key(compute_state_key(levels, &self.capacities)),
            }
            self.pending_count -= self.matched.len();
            !self.matched.is_empty()
        })
    }

    /// Returns whether the latest match was the last goal. If not, its goals get a hit.
    #[inline]
    pub(crate) fn record_hit(&mut self, create_hit: impl FnOnce() -> Hit) -> bool {
        if self.pending_count > 0 {
            let hit = create_hit();
            self.matched.iter().for_each(|&goal| self.hits[goal] = Some(hit));
        }
        self.pending_count == 0
    }
}

/// The levels as the digits of one number.
fn compute_state_key(levels: &[u64], capacities: &[u64]) -> u64 {
    levels.iter().zip(capacities).fold(0, |key, (level, capacity)| key * (capacity + 1) + level)
}
