//! The interface of a puzzle's graph.

use std::ops::ControlFlow;

use waterjug_model::{Levels, Step};

use super::{
    interner::Interner,
    layout::Layout,
    steps::{self, ANY_NUMBER},
};
use crate::{State, Successor};

/// A start, a goal test and a successor function. A search is compiled once for each
/// implementation, and the one that suits a puzzle is chosen once for each solve.
///
/// Jugs and amounts here are those of the puzzle in its [lowest terms](waterjug_model::Reduced).
pub trait StateSpace: Copy {
    /// The number of jugs, or 0 if it is not known at compile time.
    const JUG_COUNT: usize;
    /// Whether a state holds its own levels, rather than their index in a list.
    const IS_PACKED: bool;

    #[doc(hidden)]
    fn layout(&self) -> &Layout;

    /// Calls `read` with the level of each jug.
    fn with_levels<T>(&self, state: State, read: impl FnOnce(&[u64]) -> T) -> T;

    /// The index in a table of states of `state`, which must be the result of some move.
    fn compute_rank(&self, state: State) -> u64;

    /// Calls `visit` with each successor of `state` until it breaks. The usual order is fills,
    /// empties, then pours. Moves that change nothing, or that lead to a forbidden state, are left
    /// out. Returns the number of successors generated, and the last result of `visit`.
    ///
    /// Mark `visit` `#[inline(always)]`, so that what it does not read is never computed.
    fn for_each_successor<B>(
        &self,
        state: State,
        visit: impl FnMut(Successor) -> ControlFlow<B>,
    ) -> (u32, ControlFlow<B>);

    /// The start state.
    #[inline]
    fn start(&self) -> State {
        self.layout().start
    }

    /// The start's index in a table of states.
    #[inline]
    fn start_rank(&self) -> u64 {
        self.layout().start_rank
    }

    /// The state with these levels.
    #[inline]
    fn encode(&self, levels: &[u64]) -> State {
        if Self::IS_PACKED {
            return self.layout().packing.pack(levels);
        }
        self.layout().interner.borrow_mut().intern(levels, Interner::compute_hash(levels))
    }

    /// A copy of the level of each jug.
    #[inline]
    fn get_levels(&self, state: State) -> Levels {
        self.with_levels(state, |levels| levels.iter().copied().collect())
    }

    /// The number of jugs that can hold water.
    #[inline]
    fn jug_count(&self) -> usize {
        if Self::JUG_COUNT == ANY_NUMBER { self.layout().jug_count } else { Self::JUG_COUNT }
    }

    /// Whether `state` meets the goal.
    #[inline]
    fn is_goal(&self, state: State) -> bool {
        self.layout().goal.may_be_met_by(state) && is_goal_by_levels(*self, state)
    }

    /// Whether these levels meet the goal.
    #[inline]
    fn are_goal(&self, levels: &[u64]) -> bool {
        self.layout().goal.is_met_by(levels)
    }

    /// Calls `visit` with each step that changes `levels`, in the order of the successors.
    #[inline]
    fn for_each_step<B>(
        &self,
        levels: &[u64],
        mut visit: impl FnMut(Step) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let Layout { rules, capacities, custom_moves, .. } = self.layout();
        if custom_moves.is_active {
            return custom_moves.for_each_step(capacities, levels, &mut visit);
        }
        steps::for_each_step::<ANY_NUMBER, B>(*rules, capacities, levels, visit)
    }
}

#[cold]
fn is_goal_by_levels(space: impl StateSpace, state: State) -> bool {
    space.with_levels(state, |levels| space.are_goal(levels))
}
