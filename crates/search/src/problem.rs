//! The input of a search: the puzzle as a graph, buffers to work in, and an observer.

use std::ops::{
    ControlFlow::{Break, Continue},
    RangeInclusive,
};

use waterjug_model::{Cost, Direction, Event, Levels, MAX_JUGS, Puzzle, Visit};

use crate::{
    Action, SparseArray, State, StateSpace, Statistics,
    goal_set::GoalSet,
    open_nodes::OpenNodes,
    parents::{NodeId, Parents},
    space::DuplicateDetection,
    state_set::StateSet,
    two_trees::Side,
};

/// One puzzle, ready to be searched.
pub struct Problem<'a, S, O> {
    pub(crate) puzzle: &'a Puzzle,
    pub(crate) objective: Cost,
    pub(crate) space: S,
    pub(crate) buffers: &'a mut SearchBuffers,
    pub(crate) observer: O,
}

impl<'a, S: StateSpace, O: Observer> Problem<'a, S, O> {
    /// The puzzle. In a batch, only its setup applies.
    pub fn puzzle(&self) -> &'a Puzzle {
        self.puzzle
    }

    /// The cost to count. It is moves for a search that ignores costs.
    pub fn objective(&self) -> Cost {
        self.objective
    }

    /// The graph.
    pub fn space(&self) -> S {
        self.space
    }

    /// The graph and the counters, for a search that keeps its own tables and writes no trace.
    pub fn into_parts(self) -> (S, &'a mut Statistics) {
        (self.space, &mut self.buffers.statistics)
    }

    /// An upper bound on the rank of every state that the search can generate.
    #[inline]
    pub fn get_rank_count(&self) -> u64 {
        // The expansion that exceeds the limit may still intern all of its successors.
        const MAX_SUCCESSOR_COUNT: u64 = (MAX_JUGS * (MAX_JUGS + 1)) as u64;
        let interned_count = self.buffers.statistics.max_states + MAX_SUCCESSOR_COUNT;
        self.space.layout().get_rank_count().unwrap_or(interned_count)
    }

    /// Whether the search is to keep no visited set. For packed states, the compiler knows that it is not.
    #[inline(always)]
    pub(crate) fn is_tree_search(&self) -> bool {
        !S::IS_PACKED && self.space.layout().interner.borrow().detection != DuplicateDetection::All
    }

    /// Makes the start the only state that has been reached, and the root the only node.
    #[inline]
    pub(crate) fn reset_to_start(&mut self) {
        self.buffers.reached.reset(self.get_rank_count());
        self.buffers.reached.insert(self.space.start_rank());
        self.buffers.parents.clear();
    }

    /// A state in the puzzle's own jugs and amounts.
    pub(crate) fn get_levels(&self, state: State) -> Levels {
        self.space.with_levels(state, |in_units| self.puzzle.setup().levels_from_units(in_units))
    }

    /// Reports the successors of `state` at these `positions`, counted from 1, and before the first
    /// the expansion itself. A successor whose position is not among `children` is a duplicate.
    ///
    /// They are generated a second time here, which keeps tracing out of the successor loops. Traced
    /// states are interned, so their indices serve as the ids of nodes.
    pub(crate) fn trace_expansion(
        &mut self,
        state: State,
        cost: u128,
        estimate: Option<f64>,
        positions: RangeInclusive<u32>,
        children: &[(u32, Visit)],
    ) {
        let (space, setup, from) = (self.space, self.puzzle.setup(), self.get_levels(state));
        if *positions.start() == 1 {
            self.observer.notify(Event::Expand {
                node: state.0,
                state: from,
                cost,
                estimate,
                direction: Direction::Forward,
            });
        }
        let mut position = 0;
        let _ = space.for_each_step(&space.get_levels(state), |step| {
            position += 1;
            if positions.contains(&position) {
                let action = setup.reduced().name_move(step.action);
                let child = children.iter().find(|child| child.0 == position);
                let visit = child.map_or(Visit::Duplicate, |child| child.1);
                let mut to = from;
                action.apply(setup.capacities(), &mut to);
                self.observer.notify(Event::Generate { parent: state.0, from, action, to, visit });
            }
            if position < *positions.end() { Continue(()) } else { Break(()) }
        });
    }
}

/// Everything that a search allocates. A solver keeps it from one puzzle to the next.
#[derive(Debug, Default)]
pub(crate) struct SearchBuffers {
    pub(crate) statistics: Statistics,
    /// The states that are skipped as successors.
    pub(crate) reached: StateSet,
    pub(crate) parents: Parents,
    pub(crate) goals: GoalSet,

    /// The current path of a depth-first search.
    pub(crate) path: Vec<PathNode>,
    /// By rank, the minimum depth at which each state has been reached, or 0 if it has not been.
    pub(crate) depths: SparseArray<u32>,
    /// The ids in `parents` of a prefix of `path`. Only a path to a goal of a batch is copied there.
    pub(crate) saved_ids: Vec<NodeId>,

    pub(crate) open: OpenNodes,
    /// By rank, the node of each state that is or was tentative. The root never is, so its id
    /// means no node.
    pub(crate) ids: SparseArray<NodeId>,
    /// The states that are in `ids`. These bits stay in the cache where `ids` does not, which makes
    /// a search of millions of states of two or three jugs 1.4 to 2.4 times as fast.
    pub(crate) has_id: StateSet,

    /// The two trees of a bidirectional search, once there has been one.
    pub(crate) sides: Vec<Side>,
}

/// A node of a [`SearchPath`](crate::SearchPath).
#[derive(Clone, Copy, Debug)]
#[repr(Rust, packed(4))]
pub struct PathNode {
    pub(crate) state: State,
    /// The move from its parent. It is unused for the root.
    pub(crate) action: Action,
    /// The cursor: how many of its successors have been generated.
    pub(crate) generated: u16,
}

/// Receives a search's events. A search is compiled once for `()`, which costs nothing.
pub trait Observer {
    /// Whether events need to be created at all.
    const IS_ENABLED: bool;

    /// Receives one event.
    fn notify(&mut self, event: Event);
}

impl Observer for () {
    const IS_ENABLED: bool = false;

    fn notify(&mut self, _: Event) {}
}

impl Observer for &mut (dyn FnMut(Event) + '_) {
    const IS_ENABLED: bool = true;

    fn notify(&mut self, event: Event) {
        self(event);
    }
}
