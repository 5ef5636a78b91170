//! The events of a traced search.

use crate::{Levels, Move, format_decimal};

/// One thing that a search did.
///
/// Nodes have ids, since a tree search can hold one state in many nodes. The start's is 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// It began to make the successors of a state.
    Expand {
        /// The node's id.
        node: u64,
        /// The state.
        state: Levels,
        /// The cost of the path to it, in what the search counts. Textbooks call it g.
        cost: u128,
        /// The search's estimate of the cost that is left, if it makes one. Textbooks call it h.
        estimate: Option<f64>,
        /// Backward, it makes predecessors instead, until the next expansion, and `cost` is from the goal.
        direction: Direction,
    },
    /// It made a successor.
    Generate {
        /// The id of the node being expanded.
        parent: u64,
        /// The state being expanded.
        from: Levels,
        /// The move. In a backward expansion, it leads from `to` to `from`.
        action: Move,
        /// The state that the move leads to.
        to: Levels,
        /// What the search did with it.
        visit: Visit,
    },
    /// It went back to the start, to search to this depth.
    Deepen(u64),
    /// It put a goal state in the frontier, to search backward from there.
    AddGoal(Levels, FrontierEntry),
}

/// The direction in which a search follows moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Direction {
    /// From the start.
    #[default]
    Forward,
    /// From a goal, against the moves.
    Backward,
}

/// What a search does with a successor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Visit {
    /// Adds it to the frontier.
    New(FrontierEntry),
    /// Replaces a costlier path to it in the frontier.
    Cheaper(FrontierEntry),
    /// Puts it back in the frontier, since it was expanded after a costlier path.
    Reopened(FrontierEntry),
    /// Adds it, and ends there, since the search from the other end has reached it too.
    Meeting(FrontierEntry),
    /// Evaluates it, but moves to another or to none, as a local search does.
    Discarded(FrontierEntry),
    /// Skips it.
    Duplicate,
}

impl Visit {
    /// Its entry in the frontier, unless it is discarded or skipped.
    pub fn get_frontier_entry(self) -> Option<FrontierEntry> {
        match self {
            Self::New(entry)
            | Self::Cheaper(entry)
            | Self::Reopened(entry)
            | Self::Meeting(entry) => Some(entry),
            Self::Discarded(_) | Self::Duplicate => None,
        }
    }
}

/// A state's entry in the frontier.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FrontierEntry {
    /// The node's id. A cheaper path keeps the id, and a depth-first search may reuse one.
    pub node: u64,
    /// See [`Event::Expand`].
    pub cost: u128,
    /// See [`Event::Expand`].
    pub estimate: Option<f64>,
    /// The state with the least of these is expanded first. A depth-first search has none: its
    /// frontier is a stack, of the states on its path.
    pub priority: Option<[u128; 3]>,
}

impl FrontierEntry {
    /// Its cost and any estimate, such as `g=2 h=3`.
    pub fn format_costs(self) -> String {
        format_costs(self.cost, self.estimate)
    }
}

/// A node's cost and estimate as a textbook writes them, such as `g=2 h=3`.
pub fn format_costs(cost: u128, estimate: Option<f64>) -> String {
    let Some(estimate) = estimate else { return format!("g={cost}") };
    format!("g={cost} h={}", format_decimal(estimate))
}
